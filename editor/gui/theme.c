#include "gui/gui.h"

pn_color gui_ink_color(gui_ink ink)
{
    static const pn_color colors[] = {
        [GUI_TEXT] = {220, 223, 228, 255},    [GUI_DIM] = {143, 150, 162, 255},
        [GUI_ACCENT] = {112, 176, 250, 255},  [GUI_GOOD] = {125, 207, 143, 255},
        [GUI_WARNING] = {240, 198, 106, 255}, [GUI_ERROR] = {247, 125, 120, 255},
        [GUI_AXIS_X] = {238, 96, 108, 255},   [GUI_AXIS_Y] = {140, 206, 84, 255},
        [GUI_AXIS_Z] = {84, 152, 245, 255},   [GUI_BACKDROP] = {24, 26, 31, 255},
        [GUI_PANEL] = {41, 45, 53, 255},      [GUI_FIELD] = {30, 33, 39, 255},
        [GUI_RAISED] = {55, 60, 71, 255},     [GUI_HOVERED] = {70, 77, 90, 255},
        [GUI_SELECTED] = {52, 88, 134, 255},
    };
    return colors[ink];
}
