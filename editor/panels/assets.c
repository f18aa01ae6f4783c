#include "app/editor.h"

static void draw(ed_editor* editor, void* state)
{
    (void)editor, (void)state;
    gui_placeholder("Nothing to show");
}

const ed_panel ed_assets_panel = {
    .name = "Assets",
    .icon = GUI_ICON_FOLDER,
    .draw = draw,
};
