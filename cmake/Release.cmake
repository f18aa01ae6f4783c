# The .deb and the tarball, which CPack makes of what `cmake --install` installs. Stage.cmake adds what only one has.

if(PINION_RENDER)
    install(FILES README.md TYPE DOC)
    install(DIRECTORY docs examples TYPE DOC PATTERN .* EXCLUDE PATTERN CMakeLists.txt EXCLUDE)
endif()
# The kit's licences cover what is built into the programs, and Jolt.
install(DIRECTORY ${PROJECT_BINARY_DIR}/export/licenses TYPE DOC)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "2D and 3D game engine for Lua and C")
set(CPACK_PACKAGE_DESCRIPTION "A game is a folder of JSON scenes, Lua scripts and assets, or a C program on
the library. The command makes, runs, tests, edits and exports games.")
set(CPACK_PACKAGE_CONTACT "The Pinion authors" CACHE STRING "The maintainer of the .deb, as NAME <ADDRESS>")
set(CPACK_PACKAGE_FILE_NAME pinion-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/Stage.cmake)
# CPack hands a script only the variables with its prefix.
foreach(folder IN ITEMS BINDIR DATADIR DOCDIR LIBDIR MANDIR)
    set(CPACK_PINION_${folder} ${CMAKE_INSTALL_${folder}})
endforeach()
set(CPACK_PINION_MULTIARCH ${CMAKE_LIBRARY_ARCHITECTURE})
set(CPACK_PINION_RENDER ${PINION_RENDER})
set(CPACK_PINION_STRIP ${CMAKE_STRIP})
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps cannot see what a program loads or starts as it runs.
if(PINION_RENDER)
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libgl1")
endif()
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gcc | c-compiler, libc6-dev | libc-dev, xdg-utils")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, git, libcurl4, pkgconf, tiled")

include(CPack)
