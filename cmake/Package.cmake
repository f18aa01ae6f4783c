# What a program outside this build needs in order to use the engine, and `cmake --install`.
#
# The CMake package, the pkg-config file and `pinion run` all get the same flags, and find their files by
# relative paths, so an installed tree can be moved.

# Names each shared library as a running program does, so that linking needs no -dev package.
function(pinion_use_sonames result)
    set(flags)
    foreach(flag IN LISTS ARGN)
        if(flag MATCHES "^-l([^:].*)")
            execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=lib${CMAKE_MATCH_1}.so
                OUTPUT_VARIABLE library OUTPUT_STRIP_TRAILING_WHITESPACE)
            execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${library} OUTPUT_VARIABLE headers ERROR_QUIET)
            if(headers MATCHES "SONAME +([^\n]+)")
                set(flag -l:${CMAKE_MATCH_1})
            endif()
        endif()
        list(APPEND flags ${flag})
    endforeach()
    set(${result} ${flags} PARENT_SCOPE)
endfunction()

# Turns what the layers linked into plain flags, which need neither pkg-config nor a C++ project.
function(pinion_list_link_flags result)
    get_target_property(libraries pinion LINK_LIBRARIES)
    get_property(flags TARGET pinion PROPERTY INTERFACE_LINK_OPTIONS)
    foreach(library IN LISTS libraries)
        if(library MATCHES "^PkgConfig::(.*)")
            list(APPEND flags ${${CMAKE_MATCH_1}_LDFLAGS})
        elseif(library STREQUAL "Threads::Threads")
            list(APPEND flags -pthread)
        elseif(library MATCHES "^(/.*)/(.*)")
            list(APPEND flags -L${CMAKE_MATCH_1} -l:${CMAKE_MATCH_2})
        elseif(library MATCHES "^-")
            list(APPEND flags ${library})
        elseif(NOT library MATCHES "^::@") # CMake's own marks, around what another folder added
            list(APPEND flags -l${library})
        endif()
    endforeach()
    list(TRANSFORM CMAKE_C_IMPLICIT_LINK_DIRECTORIES PREPEND -L OUTPUT_VARIABLE needless)
    list(REMOVE_ITEM flags -lm ${needless})
    list(REMOVE_DUPLICATES flags)

    set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
    list(REMOVE_ITEM cxx_runtime m ${CMAKE_C_IMPLICIT_LINK_LIBRARIES})
    list(TRANSFORM cxx_runtime PREPEND -l)
    pinion_use_sonames(flags ${flags} ${cxx_runtime})
    set(${result} ${flags} -lm PARENT_SCOPE)
endfunction()

# A game's own arithmetic must be as repeatable as the engine's.
set(compile_flags -ffp-contract=off)
pinion_list_link_flags(link_flags)

# Each way of linking also tells the program where the engine's modules are. A sanitizer's dlopen searches only
# the old kind of run path.
if(PINION_LINUX)
    list(APPEND link_flags -Wl,--disable-new-dtags)
    target_link_options(pinion INTERFACE LINKER:--disable-new-dtags)
endif()
if(NOT WIN32)
    set(run_path LINKER:-rpath,${PROJECT_BINARY_DIR})
endif()
set(is_installed $<IN_LIST:$<TARGET_PROPERTY:NAME>,pinion_installed$<SEMICOLON>pinion_edit>)
target_link_options(pinion INTERFACE "$<$<NOT:${is_installed}>:${run_path}>")
if(PINION_SANITIZE)
    list(APPEND compile_flags -fsanitize=${PINION_SANITIZE})
    list(APPEND link_flags -fsanitize=${PINION_SANITIZE})
endif()
list(JOIN compile_flags " " PINION_COMPILE_FLAGS)
list(JOIN link_flags " " PINION_LINK_FLAGS)

# The command, for a home in `folder` and with the kit for projects' C code at these paths.
function(pinion_add_program target folder headers commands engine)
    foreach(path IN ITEMS headers commands engine)
        file(RELATIVE_PATH ${path} ${folder} ${${path}})
    endforeach()
    configure_file(src/cli/native_kit.c.in ${target}_kit.c @ONLY)
    add_executable(${target} ${PROJECT_BINARY_DIR}/${target}_kit.c)
    target_link_libraries(${target} PRIVATE pinion_commands)
endfunction()

# `pinion` learns its own folder with links resolved, so the way from there must start likewise.
file(REAL_PATH ${PROJECT_BINARY_DIR} built)
file(REAL_PATH ${PROJECT_SOURCE_DIR}/include headers)
pinion_add_program(pinion_cli ${built} ${headers} ${built}/libpinion_commands.a ${built}/libpinion.a)
set_target_properties(pinion_cli PROPERTIES OUTPUT_NAME pinion RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set_target_properties(pinion pinion_commands PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# A parent project gets the archive as a file. The target would have it linked as C++, which it may not have enabled.
if(NOT PROJECT_IS_TOP_LEVEL)
    add_library(pinion_for_parent INTERFACE)
    add_library(pinion::pinion ALIAS pinion_for_parent)
    add_dependencies(pinion_for_parent pinion)
    target_include_directories(pinion_for_parent SYSTEM INTERFACE ${headers})
    target_compile_features(pinion_for_parent INTERFACE c_std_11)
    target_compile_options(pinion_for_parent INTERFACE ${compile_flags})
    target_link_options(pinion_for_parent INTERFACE ${run_path})
    target_link_libraries(pinion_for_parent INTERFACE $<TARGET_FILE:pinion> ${PINION_MANIFEST} ${link_flags})
    set_directory_properties(PROPERTIES EXCLUDE_FROM_ALL ON)
    return()
endif()

add_library(pinion::pinion ALIAS pinion)
if(NOT PINION_LINUX)
    return() # only Linux can install
endif()

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(lib ${CMAKE_INSTALL_FULL_LIBDIR})
pinion_add_program(pinion_installed ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR}
    ${lib}/pinion/libpinion_commands.a ${lib}/libpinion.a)
file(RELATIVE_PATH bin_to_modules ${CMAKE_INSTALL_FULL_BINDIR} ${lib}/pinion)
set_target_properties(pinion_installed PROPERTIES OUTPUT_NAME pinion RUNTIME_OUTPUT_DIRECTORY package
    BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN/${bin_to_modules})

file(RELATIVE_PATH lib_to_headers ${lib} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/pinion.pc.in package/pinion.pc @ONLY)
configure_file(cmake/pinion-config.cmake.in package/pinion-config.cmake @ONLY)
write_basic_package_version_file(package/pinion-config-version.cmake COMPATIBILITY AnyNewerVersion)

set(package ${PROJECT_BINARY_DIR}/package)
install(TARGETS pinion_installed pinion)
install(TARGETS pinion_commands DESTINATION ${CMAKE_INSTALL_LIBDIR}/pinion)
install(FILES ${PINION_LUA_LIBRARY} DESTINATION ${CMAKE_INSTALL_LIBDIR}/pinion)
if(TARGET pinion_jolt)
    install(TARGETS pinion_jolt DESTINATION ${CMAKE_INSTALL_LIBDIR}/pinion)
    get_target_property(jolt_kind Jolt::Jolt TYPE)
    if(jolt_kind STREQUAL SHARED_LIBRARY)
        # Nine tenths of conda's build are debug information.
        set(stripped ${package}/$<TARGET_SONAME_FILE_NAME:Jolt::Jolt>)
        add_custom_command(TARGET pinion_installed POST_BUILD
            COMMAND ${CMAKE_STRIP} $<TARGET_FILE:Jolt::Jolt> -o ${stripped} VERBATIM)
        install(FILES ${stripped} DESTINATION ${CMAKE_INSTALL_LIBDIR}/pinion)
    endif()
endif()
install(DIRECTORY include/pinion TYPE INCLUDE)
install(FILES ${package}/pinion.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(FILES ${package}/pinion-config.cmake ${package}/pinion-config-version.cmake
    DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/pinion)
install(FILES LICENSE TYPE DOC)
