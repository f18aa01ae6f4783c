if(PROJECT_IS_TOP_LEVEL)
    add_test(NAME install_package
        COMMAND ${CMAKE_CURRENT_LIST_DIR}/package.sh ${PROJECT_BINARY_DIR} ${CMAKE_INSTALL_LIBDIR})
    set_tests_properties(install_package PROPERTIES ENVIRONMENT CC=${CMAKE_C_COMPILER} TIMEOUT 300)
endif()
