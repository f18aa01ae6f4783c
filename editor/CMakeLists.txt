# The editor is a program of its own, so that games never link ImGui. Its model needs no ImGui.
option(PINION_REQUIRE_EDITOR "Fail without Dear ImGui, rather than leave the editor out" OFF)

add_subdirectory(model)

# ImGui's own CMake package asks for the Vulkan SDK.
set(imgui ${PROJECT_SOURCE_DIR}/.deps/imgui)
find_library(PINION_IMGUI_LIBRARY imgui PATHS ${imgui}/lib NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
if(NOT PINION_IMGUI_LIBRARY)
    set(advice "With micromamba, mamba or conda on the PATH, tools/setup build installs it.")
    if(PINION_REQUIRE_EDITOR)
        message(FATAL_ERROR "Dear ImGui is not in ${imgui}. ${advice}")
    endif()
    message(WARNING "The editor is left out, since Dear ImGui is not installed. ${advice}")
    add_custom_target(editor)
    return()
endif()

file(GLOB gui_sources CONFIGURE_DEPENDS gui/*.c gui/*.cpp)
add_library(editor_gui STATIC ${gui_sources})
target_include_directories(editor_gui PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_include_directories(editor_gui SYSTEM PRIVATE ${imgui}/include)
target_link_libraries(editor_gui PUBLIC pinion PRIVATE ${PINION_IMGUI_LIBRARY} PkgConfig::sdl2 PkgConfig::epoxy)

find_path(PINION_INTER_FOLDER Inter-Regular.otf PATHS /usr/share/fonts/opentype/inter REQUIRED)
find_path(PINION_ICONS_FOLDER MaterialIcons-Regular.ttf
    PATHS /usr/share/fonts/truetype/material-design-icons-iconfont REQUIRED)
pinion_embed(editor_gui gui_text_fonts ${PINION_INTER_FOLDER} Inter-Regular.otf Inter-SemiBold.otf)
pinion_embed(editor_gui gui_mono_font ${PINION_FONT_FOLDER} DejaVuSansMono.ttf)
pinion_embed(editor_gui gui_icon_font ${PINION_ICONS_FOLDER} MaterialIcons-Regular.ttf)

file(GLOB_RECURSE app_sources CONFIGURE_DEPENDS app/*.c view/*.c panels/*.c)
list(FILTER app_sources EXCLUDE REGEX /app/main\\.c$)
add_library(editor_app STATIC ${app_sources})
target_link_libraries(editor_app PUBLIC editor_model editor_gui pinion_commands)

add_executable(pinion_edit app/main.c)
target_link_libraries(pinion_edit PRIVATE editor_app)
add_custom_target(editor DEPENDS pinion_edit pinion_cli)

set_target_properties(pinion_edit PROPERTIES OUTPUT_NAME pinion-edit RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
    BUILD_RPATH ${PROJECT_BINARY_DIR})
if(NOT PINION_LINUX)
    return() # only Linux can install
endif()

set(libraries ${CMAKE_INSTALL_FULL_LIBDIR}/pinion)
file(RELATIVE_PATH libraries ${CMAKE_INSTALL_FULL_BINDIR} ${libraries})
set_target_properties(pinion_edit PROPERTIES INSTALL_RPATH "$ORIGIN/${libraries};$ORIGIN/${libraries}/editor")
install(TARGETS pinion_edit)
file(GLOB imgui_libraries ${imgui}/lib/libimgui.so ${imgui}/lib/libglfw.so.*)
install(FILES ${imgui_libraries} DESTINATION ${CMAKE_INSTALL_LIBDIR}/pinion/editor)
set(licenses ${CMAKE_INSTALL_DOCDIR}/licenses)
foreach(package IN ITEMS imgui glfw)
    install(FILES ${imgui}/licenses/${package} DESTINATION ${licenses} RENAME ${package}.txt)
endforeach()
foreach(package IN ITEMS fonts-inter fonts-material-design-icons-iconfont)
    install(FILES /usr/share/doc/${package}/copyright DESTINATION ${licenses} RENAME ${package}.txt OPTIONAL)
endforeach()
install(FILES /usr/share/common-licenses/Apache-2.0 DESTINATION ${licenses} RENAME Apache-2.0.txt OPTIONAL) # of the icons
