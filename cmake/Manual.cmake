# Installs the man page and the shells' completions. The program prints them, so a cross build has none.
if(NOT TARGET pinion_installed OR CMAKE_CROSSCOMPILING)
    return()
endif()

set(manual ${PROJECT_BINARY_DIR}/package)
add_custom_command(TARGET pinion_installed POST_BUILD
    COMMAND $<TARGET_FILE:pinion_installed> --man > ${manual}/pinion.1
    COMMAND $<TARGET_FILE:pinion_installed> --completions bash > ${manual}/pinion.bash
    COMMAND $<TARGET_FILE:pinion_installed> --completions zsh > ${manual}/pinion.zsh
    VERBATIM)

install(FILES ${manual}/pinion.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${manual}/pinion.bash RENAME pinion DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

# Debian's zsh looks in another folder under /usr than elsewhere, and the prefix is known only when installing.
install(CODE [[
    set(zsh_folder site-functions)
    if(CMAKE_INSTALL_PREFIX MATCHES "/usr/?$")
        set(zsh_folder vendor-completions)
    endif()]])
install(FILES ${manual}/pinion.zsh RENAME _pinion DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/\${zsh_folder}")
