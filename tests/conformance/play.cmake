# Plays GAME with PROGRAM, and compares what it prints with its expected.txt.
if(EXISTS ${GAME}/input.txt)
    set(input --input ${GAME}/input.txt)
endif()
execute_process(
    COMMAND ${PROGRAM} run ${GAME} --headless --frames 2000 ${input}
    OUTPUT_VARIABLE printed
    COMMAND_ERROR_IS_FATAL ANY)
file(READ ${GAME}/expected.txt expected)
if(NOT printed STREQUAL expected)
    message(NOTICE "--- expected\n${expected}--- printed\n${printed}")
    message(FATAL_ERROR "The game printed something else.")
endif()
