target_link_libraries(compatibility_names PRIVATE pinion_commands)
target_compile_definitions(compatibility_names PRIVATE
    SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" PROJECT_VERSION="${PROJECT_VERSION}")

add_executable(compatibility_from_cpp compatibility/from_cpp.cpp)
target_link_libraries(compatibility_from_cpp PRIVATE pinion::pinion)
set_target_properties(compatibility_from_cpp PROPERTIES CXX_STANDARD 20)
add_test(NAME compatibility_from_cpp COMMAND compatibility_from_cpp)

add_test(NAME compatibility_headers COMMAND ${CMAKE_CURRENT_LIST_DIR}/headers.sh ${PROJECT_SOURCE_DIR}/include)
set_tests_properties(compatibility_headers PROPERTIES ENVIRONMENT "CC=${CMAKE_C_COMPILER};CXX=${CMAKE_CXX_COMPILER}")

add_test(NAME compatibility_files COMMAND ${CMAKE_CURRENT_LIST_DIR}/files.sh $<TARGET_FILE:pinion_cli>)
set_tests_properties(compatibility_from_cpp compatibility_headers compatibility_files PROPERTIES TIMEOUT 120)

foreach(name IN ITEMS editor_preferences editing_recovery)
    target_compile_definitions(${name} PRIVATE FROZEN_FOLDER="${CMAKE_CURRENT_LIST_DIR}/version1")
endforeach()
