add_dependencies(arcade_shooter pinion_cli)
target_compile_definitions(arcade_shooter PRIVATE SHOOTER="${CMAKE_CURRENT_LIST_DIR}/shooter")
