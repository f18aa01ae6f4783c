if(PROJECT_IS_TOP_LEVEL)
    add_test(NAME install_package
        COMMAND ${CMAKE_CURRENT_LIST_DIR}/package.sh ${PROJECT_BINARY_DIR} ${CMAKE_INSTALL_LIBDIR}
            $<TARGET_EXISTS:pinion_jolt> $<TARGET_EXISTS:pinion_edit>)
    set_tests_properties(install_package PROPERTIES ENVIRONMENT CC=${CMAKE_C_COMPILER} TIMEOUT 300)
endif()

# It makes a build of its own, which sanitizers would only repeat.
if(NOT PINION_SANITIZE)
    add_test(NAME install_server
        COMMAND ${CMAKE_CURRENT_LIST_DIR}/server.sh ${CMAKE_CURRENT_BINARY_DIR}/server ${PROJECT_BINARY_DIR})
    set_tests_properties(install_server PROPERTIES
        ENVIRONMENT "CC=${CMAKE_C_COMPILER};CXX=${CMAKE_CXX_COMPILER}" TIMEOUT 900)
endif()

if(TARGET pinion_jolt AND TARGET pinion_edit AND NOT PINION_SANITIZE)
    add_test(NAME install_release COMMAND ${CMAKE_CURRENT_LIST_DIR}/release.sh ${PROJECT_BINARY_DIR})
    set_tests_properties(install_release PROPERTIES ENVIRONMENT CC=${CMAKE_C_COMPILER} TIMEOUT 600)
endif()
