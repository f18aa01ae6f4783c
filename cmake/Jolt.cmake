# The module that wraps Jolt. The engine loads it when a scene first needs 3D physics, so only the module has
# Jolt's instruction set, and a game without 3D physics needs neither file.
set(PINION_OWN_JOLT "" CACHE PATH "Where your own build of Jolt 5.5 is installed; the CPU is then not checked")
option(PINION_REQUIRE_JOLT "Fail without Jolt, rather than leave 3D physics out" OFF)

# Jolt's package picks its definitions by the configuration of its user, but they must be the library's own.
function(pinion_use_jolt_as_built)
    get_target_property(built Jolt::Jolt IMPORTED_CONFIGURATIONS)
    list(GET built 0 built)
    get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
    string(TOUPPER "${definitions}" definitions)
    string(REGEX REPLACE "\\$<CONFIG:([^>]*,)?${built}(,[^>]*)?>" 1 definitions "${definitions}")
    string(REGEX REPLACE "\\$<CONFIG:[^>]*>" 0 definitions "${definitions}")
    set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions}")
endfunction()

function(pinion_add_jolt_module)
    set(prefix ${PROJECT_SOURCE_DIR}/.deps/jolt)
    if(PINION_OWN_JOLT)
        set(prefix ${PINION_OWN_JOLT})
    endif()
    unset(Jolt_DIR CACHE)
    find_package(Jolt CONFIG QUIET PATHS ${prefix} NO_DEFAULT_PATH)
    if(NOT Jolt_FOUND)
        set(advice "With micromamba, mamba or conda on the PATH, `${PROJECT_SOURCE_DIR}/tools/setup build` installs it.")
        if(PINION_REQUIRE_JOLT OR PINION_OWN_JOLT)
            message(FATAL_ERROR "Jolt is not in ${prefix}. ${advice}")
        endif()
        message(WARNING "3D physics is left out, since Jolt is not installed. ${advice}")
        return()
    endif()
    set_target_properties(Jolt::Jolt PROPERTIES IMPORTED_GLOBAL ON)
    pinion_use_jolt_as_built()

    add_library(pinion_jolt MODULE ${ARGN})
    target_include_directories(pinion_jolt PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(pinion_jolt PRIVATE Jolt::Jolt)
    target_compile_definitions(pinion_jolt PRIVATE NDEBUG)
    target_compile_options(pinion_jolt PRIVATE -fno-rtti -fno-exceptions) # as Jolt is built
    if(PINION_LINUX AND NOT PINION_SANITIZE)
        target_link_options(pinion_jolt PRIVATE LINKER:--no-undefined)
    endif()
    set_target_properties(pinion_jolt PROPERTIES
        CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} INSTALL_RPATH $ORIGIN)
    add_dependencies(pinion pinion_jolt)
    set(definitions PNI_HAS_JOLT)
    if(NOT PINION_OWN_JOLT AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
        list(APPEND definitions PNI_JOLT_NEEDS_AVX2)
    endif()
    set_source_files_properties(${CMAKE_CURRENT_SOURCE_DIR}/module.c TARGET_DIRECTORY pinion PROPERTIES
        COMPILE_DEFINITIONS "${definitions}")
endfunction()
