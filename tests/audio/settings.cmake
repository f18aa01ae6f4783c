foreach(name channels formats no_device speakers)
    target_link_libraries(audio_${name} PRIVATE PkgConfig::sndfile)
endforeach()
