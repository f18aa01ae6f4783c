# The command of Debian's python3-jsonschema.
foreach(name schemas_fields schemas_formats schemas_projects)
    target_link_libraries(${name} PRIVATE pinion_commands)
    target_compile_definitions(${name} PRIVATE VALIDATOR="/usr/bin/jsonschema" ROOT="${PROJECT_SOURCE_DIR}")
endforeach()
add_dependencies(schemas_formats pinion_cli)

add_test(NAME schemas_keys COMMAND ${CMAKE_CURRENT_LIST_DIR}/keys.sh ${PROJECT_SOURCE_DIR}/src)
