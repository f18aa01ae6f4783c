foreach(name IN ITEMS net_storm net_meddling)
    target_compile_definitions(${name} PRIVATE SCRIPTS="${CMAKE_CURRENT_LIST_DIR}")
endforeach()
