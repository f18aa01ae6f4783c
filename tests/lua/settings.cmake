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
