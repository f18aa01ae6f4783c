# The kit, from which `pinion export` only has to copy: a program for games and one for servers, the libraries
# that they need, and the licences. A project with C code links its own program as these two are linked.
set(kit ${PROJECT_BINARY_DIR}/export)
set(player ${PROJECT_SOURCE_DIR}/src/cli/player)

# What an export takes from the machine. A desktop's graphics driver loads these too, and may need newer ones than
# ours, so a game must not bring them along.
set(server_assumed ld-linux libc. libm. libdl. libpthread. librt.)
set(game_assumed ${server_assumed} libstdc++. libgcc_s. libz. libzstd. libexpat.
    libGL. libGLX libGLdispatch. libGLES libEGL libOpenGL libdrm libgbm.
    libX11 libXext. libXfixes. libXau. libXdmcp. libxcb libbsd. libmd.)

add_library(pinion_player STATIC ${player}/main.c ${player}/sndfile.c)
target_include_directories(pinion_player PRIVATE src ${sndfile_INCLUDE_DIRS})
target_link_libraries(pinion_player PRIVATE pinion)
set_target_properties(pinion_player PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${kit})

# These define all that the engine calls in its files for SDL, OpenGL and OpenAL, so the linker takes none of those.
file(GLOB headless_sources ${PROJECT_SOURCE_DIR}/src/*/headless.c)
add_library(pinion_headless STATIC ${headless_sources} ${player}/server.c)
target_include_directories(pinion_headless PRIVATE src)
target_link_libraries(pinion_headless PRIVATE pinion)
set_target_properties(pinion_headless PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${kit})

set(own_flags -s -Wl,--as-needed -Wl,--gc-sections -Wl,-rpath=$ORIGIN/lib)
set(server_flags ${own_flags} ${link_flags})
set(game_flags ${server_flags})
set(built_in ${PINION_LUA_LIBRARY} ${PINION_FONT_FOLDER}/DejaVuSans.ttf ${stb_INCLUDEDIR}/stb_image.h
    ${RapidJSON_INCLUDEDIR}/rapidjson/rapidjson.h)
set(kinds server)

if(PINION_RENDER)
    list(APPEND kinds game)

    # The shared SDL needs 6 MB of libraries for its own sound, for Wayland and for the bare console, and some of them
    # cannot be moved between machines. Its archive does not, once those drivers are other names of the dummy ones.
    # Only its sound would call the resampler.
    find_library(PINION_SDL_ARCHIVE libSDL2.a)
    if(PINION_SDL_ARCHIVE)
        configure_file(${PINION_SDL_ARCHIVE} ${kit}/libSDL2.a COPYONLY)
        set(renamed ALSA PIPEWIRE PULSEAUDIO SNDIO)
        list(TRANSFORM renamed REPLACE ".+" "-Wl,--defsym=\\0_bootstrap=DUMMYAUDIO_bootstrap")
        set(resampler delete new process reset simple strerror)
        list(TRANSFORM resampler REPLACE ".+" "-Wl,--defsym=src_\\0=DUMMYAUDIO_bootstrap")
        pinion_use_sonames(x11 -lX11 -lXext -lXcursor -lXi -lXfixes -lXrandr -lXss)
        list(FILTER game_flags EXCLUDE REGEX libSDL2)
        list(INSERT game_flags 0 ${renamed} ${resampler} -Wl,--defsym=KMSDRM_bootstrap=DUMMY_bootstrap
            -Wl,--defsym=Wayland_bootstrap=DUMMY_bootstrap -l:libSDL2.a)
        list(APPEND game_flags ${x11})
    endif()

    add_library(pinion_no_sndio MODULE ${player}/sndio.c)
    set_target_properties(pinion_no_sndio PROPERTIES LIBRARY_OUTPUT_DIRECTORY player)
endif()

foreach(kind IN LISTS kinds)
    foreach(list IN ITEMS flags assumed)
        list(JOIN ${kind}_${list} "\n" lines)
        file(CONFIGURE OUTPUT ${kit}/${kind}.${list} CONTENT "${lines}\n" @ONLY)
    endforeach()
    set(archives $<TARGET_FILE:pinion_player> $<$<STREQUAL:${kind},server>:$<TARGET_FILE:pinion_headless>>)
    add_custom_command(
        OUTPUT ${kit}/${kind}
        COMMAND ${CMAKE_C_COMPILER} -I${PROJECT_SOURCE_DIR}/include -I${PROJECT_SOURCE_DIR}/src ${player}/no_plugins.c
            -Wl,--whole-archive ${archives} -Wl,--no-whole-archive $<TARGET_FILE:pinion_commands> $<TARGET_FILE:pinion>
            -L${kit} @${kit}/${kind}.flags -o ${kit}/${kind}
        DEPENDS pinion_player pinion_headless pinion_commands pinion ${kit}/${kind}.flags ${player}/no_plugins.c
        COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND programs ${kit}/${kind})
endforeach()

foreach(module IN ITEMS pinion_jolt pinion_no_sndio)
    if(TARGET ${module})
        list(APPEND modules ${module})
        list(APPEND module_paths -D${module}=$<TARGET_FILE:${module}>)
    endif()
endforeach()
add_custom_command(
    OUTPUT ${kit}/server.files
    COMMAND ${CMAKE_COMMAND} -DKIT=${kit} "-DKINDS=${kinds}" "-DBUILT_IN=${built_in}" -DSDL=${PINION_SDL_ARCHIVE}
        -DSNDFILE=${pkgcfg_lib_sndfile_sndfile} -DSOURCE=${PROJECT_SOURCE_DIR} -DCMAKE_STRIP=${CMAKE_STRIP}
        -DCMAKE_OBJDUMP=${CMAKE_OBJDUMP} ${module_paths} -P ${CMAKE_CURRENT_LIST_DIR}/ExportKit.cmake
    DEPENDS ${programs} ${modules} cmake/ExportKit.cmake cmake/Gather.cmake
    VERBATIM)
add_custom_target(export_kit ALL DEPENDS ${kit}/server.files)
add_dependencies(pinion_installed export_kit)

install(DIRECTORY ${kit} DESTINATION ${CMAKE_INSTALL_LIBDIR}/pinion USE_SOURCE_PERMISSIONS)
