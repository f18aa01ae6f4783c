foreach(name channels formats no_device sources space speakers stall streams)
    target_link_libraries(audio_${name} PRIVATE PkgConfig::sndfile)
endforeach()
