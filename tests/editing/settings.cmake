# These test the editor's model, which needs no window.
add_library(editing_support STATIC editing/desk.c)
target_link_libraries(editing_support PUBLIC test_support editor_model)
file(GLOB editing_tests RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/editing editing/test_*.c)
foreach(source IN LISTS editing_tests)
    string(REGEX REPLACE "test_(.*)\\.c" "editing_\\1" name ${source})
    target_link_libraries(${name} PRIVATE editing_support)
endforeach()
