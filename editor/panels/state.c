#include "app/editor.h"

static void draw(ed_editor* editor, void* state)
{
    (void)editor, (void)state;
    gui_placeholder("Nothing to show");
}

const ed_panel ed_state_panel = {
    .name = "State",
    .icon = GUI_ICON_STATE,
    .draw = draw,
};
