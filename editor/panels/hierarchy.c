#include "app/editor.h"

static void draw(ed_editor* editor, void* state)
{
    (void)editor, (void)state;
    gui_placeholder("Nothing to show");
}

const ed_panel ed_hierarchy_panel = {
    .name = "Hierarchy",
    .icon = GUI_ICON_HIERARCHY,
    .draw = draw,
};
