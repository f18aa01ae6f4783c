target_sources(pinion PRIVATE audio.c mixer.c)
pinion_depend(openal)
