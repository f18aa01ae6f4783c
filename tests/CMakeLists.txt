pkg_check_modules(cmocka REQUIRED QUIET IMPORTED_TARGET cmocka)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test_support PUBLIC pinion PkgConfig::cmocka)

# A locale with a decimal comma, for fixture_use_decimal_comma. Few machines have one installed.
set(locales ${CMAKE_CURRENT_BINARY_DIR}/locales)
file(MAKE_DIRECTORY ${locales})
add_custom_command(
    OUTPUT ${locales}/de_DE/LC_NUMERIC
    COMMAND localedef --inputfile=de_DE --charmap=ISO-8859-1 ${locales}/de_DE
    VERBATIM)
target_sources(test_support PRIVATE ${locales}/de_DE/LC_NUMERIC)
target_compile_definitions(test_support PRIVATE FIXTURE_LOCALES="${locales}")

# tests/LAYER/test_NAME.c becomes the program and the test LAYER_NAME.
file(GLOB test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.c)
foreach(source IN LISTS test_sources)
    string(REGEX REPLACE "(.*)/test_(.*)\\.c" "\\1_\\2" name ${source})
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE test_support)
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 300)
endforeach()

# A folder whose tests need more says so in a file of its own.
file(GLOB test_settings CONFIGURE_DEPENDS */settings.cmake)
foreach(settings IN LISTS test_settings)
    include(${settings})
endforeach()
