#include "app/editor.h"

static void draw(ed_editor* editor, void* state)
{
    (void)editor, (void)state;
    gui_placeholder("Nothing to show");
}

const ed_panel ed_input_map_panel = {
    .name = "Input Map",
    .icon = GUI_ICON_PAD,
    .draw = draw,
};
