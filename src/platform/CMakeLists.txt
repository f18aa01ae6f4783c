target_sources(pinion PRIVATE pads.c url.c window.c)
pinion_depend(sdl2)
