foreach(name docs_lua_api docs_lua_index docs_reference)
    target_compile_definitions(${name} PRIVATE DOCS_FOLDER="${PROJECT_SOURCE_DIR}/docs")
endforeach()

target_link_libraries(docs_lua_index PRIVATE pinion_commands)
target_link_libraries(docs_lua_api PRIVATE pinion_commands)
target_compile_definitions(docs_lua_api PRIVATE API_GAME="${CMAKE_CURRENT_LIST_DIR}/lua_api"
                                                JOLT=$<TARGET_EXISTS:pinion_jolt>)
add_dependencies(docs_lua_api pinion_cli)

find_program(PINION_LUA_SERVER lua-language-server HINTS ${PROJECT_SOURCE_DIR}/.deps/luals/bin)
add_test(NAME docs_language_server
         COMMAND ${CMAKE_CURRENT_LIST_DIR}/language_server.sh ${PINION_LUA_SERVER} $<TARGET_FILE:pinion_cli>
                 ${CMAKE_CURRENT_LIST_DIR}/mistakes 3d)
set_tests_properties(docs_language_server PROPERTIES TIMEOUT 120)
if(NOT PINION_LUA_SERVER)
    set_tests_properties(docs_language_server PROPERTIES DISABLED ON)
endif()

# The program in docs/c.md.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/c.md)
file(READ ${PROJECT_SOURCE_DIR}/docs/c.md page)
string(REGEX REPLACE ".*```c\n([^`]*)```.*" "\\1" program "${page}")
file(CONFIGURE OUTPUT docs_program.c CONTENT "${program}" @ONLY)
add_executable(docs_program ${CMAKE_CURRENT_BINARY_DIR}/docs_program.c)
target_link_libraries(docs_program PRIVATE pinion::pinion)
if(PINION_SANITIZE)
    target_sources(docs_program PRIVATE support/sanitized/leak_check.c)
endif()
add_test(NAME docs_program COMMAND docs_program)
set_tests_properties(docs_program PROPERTIES
    ENVIRONMENT "PINION_MAX_FRAMES=10;SDL_VIDEODRIVER=offscreen" TIMEOUT 60)

add_test(NAME docs_git COMMAND ${CMAKE_CURRENT_LIST_DIR}/git.sh ${PROJECT_SOURCE_DIR}/docs/git.md
                               $<TARGET_FILE_DIR:pinion_cli>)
set_tests_properties(docs_git PROPERTIES TIMEOUT 60)

foreach(name IN ITEMS tutorial tutorial_3d tutorial_c tutorial_multiplayer)
    add_test(NAME docs_${name} COMMAND ${CMAKE_CURRENT_LIST_DIR}/tutorial.sh ${PROJECT_SOURCE_DIR}/docs/${name}.md
                                       $<TARGET_FILE_DIR:pinion_cli>)
    set_tests_properties(docs_${name} PROPERTIES ENVIRONMENT CC=${CMAKE_C_COMPILER} TIMEOUT 300)
endforeach()

add_test(NAME docs_links COMMAND ${CMAKE_CURRENT_LIST_DIR}/links.sh ${PROJECT_SOURCE_DIR})
add_test(NAME docs_c_names COMMAND ${CMAKE_CURRENT_LIST_DIR}/c_names.sh ${PROJECT_SOURCE_DIR})
