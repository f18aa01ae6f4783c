// Play and Build, which have the toolbar and no tab.
#include "app/editor.h"

static void toolbar(ed_editor* editor, void* state)
{
    (void)editor, (void)state;
    gui_push_disabled(true);
    gui_icon_button(GUI_ICON_BUILD, "Build");
    gui_same_line();
    gui_icon_button(GUI_ICON_PLAY, "Play");
    gui_pop_disabled();
}

const ed_panel ed_play_panel = {
    .name = "Play",
    .toolbar = toolbar,
};
