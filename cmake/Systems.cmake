# How the build differs between Linux, Windows and macOS. docs/platforms.md says how far each has been tried.
if(MSVC)
    message(FATAL_ERROR "On Windows, Pinion is built with MinGW-w64; see docs/platforms.md")
endif()

# The folders of a layer that hold this system's code. `generic` has what Linux does in a better way of its own.
if(WIN32)
    set(PINION_SYSTEM_FOLDERS windows generic)
elseif(APPLE)
    set(PINION_SYSTEM_FOLDERS macos posix generic)
else()
    set(PINION_SYSTEM_FOLDERS linux posix)
endif()

# Adds the files of these names from each of those folders that has them.
function(pinion_add_system_sources)
    foreach(name IN LISTS ARGN)
        list(TRANSFORM PINION_SYSTEM_FOLDERS APPEND /${name} OUTPUT_VARIABLE patterns)
        file(GLOB sources CONFIGURE_DEPENDS ${patterns})
        target_sources(pinion PRIVATE ${sources})
    endforeach()
endfunction()

if(PINION_LINUX)
    return()
endif()

# Leaves what pkg-config would have, for a package whose own file is missing or unfit. Without a `library` it is only
# a header.
function(pinion_find_by_name package header)
    cmake_parse_arguments(PARSE_ARGV 2 "" "" "LIBRARY;FOLDER" "")
    find_path(${package}_INCLUDE_DIRS ${header} PATH_SUFFIXES ${_FOLDER} REQUIRED)
    if(_LIBRARY)
        find_library(${package}_LDFLAGS ${_LIBRARY} REQUIRED)
        add_library(PkgConfig::${package} INTERFACE IMPORTED GLOBAL)
        target_include_directories(PkgConfig::${package} INTERFACE ${${package}_INCLUDE_DIRS})
        target_link_libraries(PkgConfig::${package} INTERFACE ${${package}_LDFLAGS})
    endif()
    set(PINION_FOUND_BY_NAME ${PINION_FOUND_BY_NAME} ${package} PARENT_SCOPE)
endfunction()

# It is Debian that gives these a pkg-config file.
pinion_find_by_name(box2d box2d/b2_world.h LIBRARY box2d)
pinion_find_by_name(tinygltf tiny_gltf.h LIBRARY tinygltf)
pinion_find_by_name(stb stb_image.h FOLDER stb)

if(NOT WIN32)
    return()
endif()

# SDL's would take over main, and leave the program without a console.
if(PINION_RENDER)
    pinion_find_by_name(sdl2 SDL.h FOLDER SDL2 LIBRARY SDL2)
endif()
target_link_options(pinion INTERFACE -Wl,--stack,8388608) # as on Linux, and for every thread

# Every program needs the manifest, and the linker would never take it from an archive.
set(folder ${PROJECT_SOURCE_DIR}/src/base/windows)
set(PINION_MANIFEST ${PROJECT_BINARY_DIR}/pinion_manifest.o)
execute_process(COMMAND ${CMAKE_RC_COMPILER} manifest.rc ${PINION_MANIFEST}
    WORKING_DIRECTORY ${folder} COMMAND_ERROR_IS_FATAL ANY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/manifest.rc ${folder}/pinion.manifest)
target_link_libraries(pinion INTERFACE ${PINION_MANIFEST})
