# Writes OUTPUT, which holds what follows `//:` or `--:` on each line of the FILES that starts with one.
set(all "")
foreach(path IN LISTS FILES)
    file(READ ${path} text)
    # The lines are never a CMake list, in which their semicolons and brackets would have a meaning.
    string(REGEX REPLACE "\n *(//|--): " "\n>" text "\n${text}")
    string(REGEX REPLACE "\n[^>\n][^\n]*|\r" "" text "${text}")
    string(APPEND all "${text}")
endforeach()
string(REGEX REPLACE "\n+>?" "\n" all "${all}")
string(STRIP "${all}" all)
file(WRITE ${OUTPUT} "${all}\n")
