target_sources(pinion PRIVATE file.c jobs.c json.cpp log.c map.c memory.c system.c text.c value.c)
target_sources(pinion PRIVATE base64.c beve_read.c beve_write.c json_format.c ticker.c)
pinion_depend(libutf8proc RapidJSON)
find_package(Threads REQUIRED)
target_link_libraries(pinion PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
target_sources(pinion PRIVATE easing.c series.c task.c thread.c)
target_sources(pinion PRIVATE underlay.c)
pinion_add_system_sources(*.c)

# Only an export has an archive.
if(PINION_LINUX)
    target_sources(pinion PRIVATE archive_mount.c archive_write.c folder_rights.c)
    pinion_depend(minizip)
endif()
