target_sources(pinion PRIVATE file.c json.cpp log.c map.c memory.c process.c system.c text.c value.c)
pinion_depend(libutf8proc RapidJSON)
