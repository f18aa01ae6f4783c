# Run by CPack on the installed tree, before it packs that.
cmake_minimum_required(VERSION 3.22)
include(${CMAKE_CURRENT_LIST_DIR}/Gather.cmake)

# CPack strips only what the build made with a target.
function(strip_libraries folder)
    file(GLOB libraries ${folder}/editor/*.so* ${folder}/export/lib/*)
    execute_process(COMMAND ${CPACK_PINION_STRIP} ${libraries} COMMAND_ERROR_IS_FATAL ANY)
    file(CHMOD ${libraries} PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
endfunction()

# Debian's names and forms for the licence and the manual pages.
function(follow_debian_policy prefix)
    file(RENAME ${prefix}/${CPACK_PINION_DOCDIR}/LICENSE ${prefix}/${CPACK_PINION_DOCDIR}/copyright)
    file(CREATE_LINK copyright ${prefix}/${CPACK_PINION_DOCDIR}/LICENSE SYMBOLIC)
    file(GLOB pages ${prefix}/${CPACK_PINION_MANDIR}/*/*)
    execute_process(COMMAND gzip --best --no-name ${pages} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# Lets the programs find the libraries that are there for exports. `result` gets their names.
function(link_to_export_kit result folder kind)
    file(STRINGS ${folder}/export/${kind}.files own REGEX ^lib/)
    file(STRINGS ${folder}/export/sound.files decoders REGEX ^lib/)
    set(names ${own} ${decoders})
    list(TRANSFORM names REPLACE ^lib/ "")
    foreach(name IN LISTS names)
        file(CREATE_LINK export/lib/${name} ${folder}/${name} SYMBOLIC)
    endforeach()
    set(${result} ${names} PARENT_SCOPE)
endfunction()

# SDL is linked to the clients of ALSA, PulseAudio and Wayland. A machine's own must win, since they go with its
# plugins and its graphics driver. Ours, in spare/, only let SDL start where there are none.
function(bundle_sdl folder)
    set(sdl ${folder}/libSDL2-2.0.so.0)
    file(RENAME ${folder}/spare/libSDL2-2.0.so.0 ${sdl})
    file(GLOB spares ${folder}/spare/*)
    set(prefer_machine patchelf --force-rpath --set-rpath /usr/lib/${CPACK_PINION_MULTIARCH}:/usr/lib64:/usr/lib)
    execute_process(COMMAND ${prefer_machine}:$ORIGIN/spare ${sdl} COMMAND_ERROR_IS_FATAL ANY)
    # The linker, unlike the loader, does not pass a run path on to what a library needs.
    execute_process(COMMAND ${prefer_machine}:$ORIGIN ${spares} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# Adds each library that a desktop may lack, and its licence.
function(bundle_libraries prefix)
    set(folder ${prefix}/${CPACK_PINION_LIBDIR}/pinion)
    if(NOT CPACK_PINION_RENDER)
        link_to_export_kit(linked ${folder} server)
        return()
    endif()
    link_to_export_kit(linked ${folder} game)
    file(STRINGS ${folder}/export/game.assumed assumed)
    pinion_gather_libraries(spares ${folder}/spare "${assumed};${linked}" ${prefix}/${CPACK_PINION_BINDIR}/pinion)
    bundle_sdl(${folder})
    if(EXISTS ${folder}/editor)
        pinion_gather_libraries(for_imgui ${folder}/editor "${assumed};libSDL2;libglfw" ${folder}/editor/libimgui.so)
    endif()
    pinion_gather_licenses(licenses ${prefix}/${CPACK_PINION_DOCDIR}/licenses ${spares} ${for_imgui})
endfunction()

if(CPACK_GENERATOR STREQUAL DEB)
    set(prefix ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX})
    follow_debian_policy(${prefix})
else()
    set(prefix ${CPACK_TEMPORARY_DIRECTORY})
    bundle_libraries(${prefix})
endif()
strip_libraries(${prefix}/${CPACK_PINION_LIBDIR}/pinion)
