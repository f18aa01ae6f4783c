add_test(NAME physics3d_replay COMMAND ${CMAKE_CURRENT_LIST_DIR}/replay.sh $<TARGET_FILE:pinion_cli>)

# A Core 2 has no AVX, nor even SSE4.1. A sanitizer's shadow memory is too much for the emulator.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64 AND NOT PINION_SANITIZE AND NOT PINION_OWN_JOLT)
    add_test(NAME physics3d_old_cpu COMMAND ${CMAKE_CURRENT_LIST_DIR}/goes_without.sh "lacks AVX2"
        qemu-x86_64 -cpu Conroe $<TARGET_FILE:pinion_cli>)
endif()

# Once every folder has added its tests.
function(disable_tests_that_need_jolt)
    get_directory_property(names TESTS)
    list(FILTER names INCLUDE REGEX "physics3d|joints3d|character|island|castle|level|tutorial_3d")
    set_tests_properties(${names} PROPERTIES DISABLED ON)
endfunction()
if(NOT TARGET pinion_jolt)
    cmake_language(DEFER CALL disable_tests_that_need_jolt)
endif()
