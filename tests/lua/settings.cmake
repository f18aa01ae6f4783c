# tests/lua/specs/NAME.lua becomes the test lua_NAME.
add_executable(lua_specs lua/specs.c)
target_link_libraries(lua_specs PRIVATE test_support)
target_include_directories(lua_specs SYSTEM PRIVATE ${lua5.4_INCLUDE_DIRS})

file(GLOB specs CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/specs/*.lua)
foreach(spec IN LISTS specs)
    cmake_path(GET spec STEM name)
    add_test(NAME lua_${name} COMMAND lua_specs ${CMAKE_CURRENT_LIST_DIR}/spec.lua ${spec})
    set_tests_properties(lua_${name} PROPERTIES TIMEOUT 300)
endforeach()

target_include_directories(lua_abuse SYSTEM PRIVATE ${lua5.4_INCLUDE_DIRS})
target_compile_definitions(lua_abuse PRIVATE
    SCRIPTS="${CMAKE_CURRENT_LIST_DIR}/abuse" EXAMPLES="${PROJECT_SOURCE_DIR}/examples")

file(GLOB pages CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/docs/*.md)
list(JOIN pages " " pages)
set_tests_properties(lua_limits PROPERTIES ENVIRONMENT "PINION_PAGES=${pages}")
if(NOT TARGET pinion_jolt)
    set_property(TEST lua_limits APPEND PROPERTY ENVIRONMENT PINION_NO_JOLT=1)
endif()
