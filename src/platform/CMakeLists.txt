pinion_add_system_sources(interrupt.c)

if(PINION_RENDER)
    target_sources(pinion PRIVATE desktop.c fingers.c pads.c url.c window.c)
    pinion_add_system_sources(url.c)
    pinion_depend(sdl2)
else()
    target_sources(pinion PRIVATE headless.c)
endif()
