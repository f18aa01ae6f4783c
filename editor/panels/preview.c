#include "app/editor.h"

static void draw(ed_editor* editor, void* state)
{
    (void)editor, (void)state;
    gui_placeholder("Nothing to show");
}

const ed_panel ed_preview_panel = {
    .name = "Preview",
    .icon = GUI_ICON_PREVIEW,
    .draw = draw,
};
