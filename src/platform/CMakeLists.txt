target_sources(pinion PRIVATE interrupt.c pads.c url.c window.c)
pinion_depend(sdl2)
