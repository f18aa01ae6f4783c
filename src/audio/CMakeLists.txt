target_sources(pinion PRIVATE audio.c source.c space.c voices.c)

if(PINION_RENDER)
    target_sources(pinion PRIVATE mixer.c stream.c)
    pinion_depend(openal)
else()
    target_sources(pinion PRIVATE headless.c)
endif()
