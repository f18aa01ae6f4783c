# How a layer adds to libpinion.
find_package(PkgConfig REQUIRED)

# Links the engine to the pkg-config packages named.
function(pinion_depend)
    foreach(package IN LISTS ARGN)
        if(NOT package IN_LIST PINION_FOUND_BY_NAME)
            pkg_check_modules(${package} REQUIRED QUIET IMPORTED_TARGET GLOBAL ${package})
        endif()
        target_link_libraries(pinion PRIVATE PkgConfig::${package})
    endforeach()
endfunction()

# Gives the engine the headers of the pkg-config packages named, and links nothing.
function(pinion_depend_on_headers)
    foreach(package IN LISTS ARGN)
        if(NOT package IN_LIST PINION_FOUND_BY_NAME)
            pkg_check_modules(${package} REQUIRED QUIET ${package})
        endif()
        target_include_directories(pinion SYSTEM PRIVATE ${${package}_INCLUDE_DIRS})
    endforeach()
endfunction()

# Compiles files into `target` as `const pni_embedded symbol[]`, named by their paths under `root`.
function(pinion_embed target symbol root)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Embed.cmake)
    list(TRANSFORM ARGN PREPEND ${root}/ OUTPUT_VARIABLE paths)
    add_custom_command(
        OUTPUT ${source}
        COMMAND ${CMAKE_COMMAND} -DSYMBOL=${symbol} -DROOT=${root} "-DFILES=${ARGN}" -DOUTPUT=${source} -P ${script}
        DEPENDS ${paths} ${script}
        VERBATIM)
    add_library(${symbol} OBJECT ${source})
    target_include_directories(${symbol} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${symbol}>)
endfunction()
