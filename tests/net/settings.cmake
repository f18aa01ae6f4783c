target_compile_definitions(net_storm PRIVATE STORM_SCRIPT="${CMAKE_CURRENT_LIST_DIR}/Storm.lua")
