target_sources(pinion PRIVATE
    base64.c beve_read.c beve_write.c easing.c file.c jobs.c json.cpp json_format.c log.c map.c memory.c series.c
    system.c task.c text.c thread.c ticker.c underlay.c value.c)
pinion_add_system_sources(*.c)
pinion_depend(libutf8proc RapidJSON)
find_package(Threads REQUIRED)
target_link_libraries(pinion PRIVATE Threads::Threads ${CMAKE_DL_LIBS})

# Only an export has an archive.
if(PINION_LINUX)
    target_sources(pinion PRIVATE archive_mount.c archive_write.c)
    pinion_depend(minizip)
endif()
