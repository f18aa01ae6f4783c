target_sources(pinion PRIVATE file.c json.cpp log.c map.c memory.c process.c system.c text.c value.c)
target_sources(pinion PRIVATE beve_read.c beve_write.c file_replace.c json_format.c)
pinion_depend(libutf8proc RapidJSON)
