#include "app/editor.h"

static void draw(ed_editor* editor, void* state)
{
    (void)editor, (void)state;
    gui_placeholder("Nothing to show");
}

const ed_panel ed_console_panel = {
    .name = "Console",
    .icon = GUI_ICON_CONSOLE,
    .draw = draw,
};
