# Writes OUTPUT, which names this build of the engine: VERSION, and a hash of FACTS and of the FILES.
foreach(path IN LISTS FILES)
    file(SHA256 ${path} hash)
    string(APPEND FACTS ${hash})
endforeach()
string(SHA256 hash "${FACTS}")
string(SUBSTRING ${hash} 0 12 hash)
file(WRITE ${OUTPUT} "${VERSION}+${hash}")
