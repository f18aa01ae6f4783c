// Widgets that are drawn on an area: icon buttons, rows, headers and properties.
#include "base/memory.h"
#include "gui/private.h"

#include <math.h>
#include <string.h>

bool gui_rect_contains(pn_rect rect, pn_vec2 point)
{
    return point.x >= rect.position.x && point.x < rect.position.x + rect.size.x &&
           point.y >= rect.position.y && point.y < rect.position.y + rect.size.y;
}

pn_rect gui_rect_inset(pn_rect rect, float margin)
{
    return (pn_rect){{rect.position.x + margin, rect.position.y + margin},
                     {rect.size.x - 2 * margin, rect.size.y - 2 * margin}};
}

pn_rect gui_cut_left(pn_rect* rect, float width)
{
    pn_rect part = {rect->position, {width, rect->size.y}};
    rect->position.x += width;
    rect->size.x -= width;
    return part;
}

pn_rect gui_cut_right(pn_rect* rect, float width)
{
    rect->size.x -= width;
    return (pn_rect){{rect->position.x + rect->size.x, rect->position.y}, {width, rect->size.y}};
}

pn_rect gui_cut_top(pn_rect* rect, float height)
{
    pn_rect part = {rect->position, {rect->size.x, height}};
    rect->position.y += height;
    rect->size.y -= height;
    return part;
}

pn_rect gui_cut_bottom(pn_rect* rect, float height)
{
    rect->size.y -= height;
    return (pn_rect){{rect->position.x, rect->position.y + rect->size.y}, {rect->size.x, height}};
}

void gui_fill(pn_rect rect, gui_ink ink)
{
    gui_draw_rect(rect, gui_ink_color(ink), gui_points(3), 0);
}

static void draw_icon(pn_rect box, gui_ink ink, const char* icon)
{
    gui_draw_label(box, 0.5F, gui_ink_color(ink), icon);
}

void gui_placeholder(const char* text)
{
    gui_draw_label(gui_room(), 0.5F, gui_ink_color(GUI_DIM), text);
    gui_mark(text, gui_room());
}

void gui_image(gui_picture picture, pn_vec2 size)
{
    gui_space(size);
    gui_draw_picture(picture, gui_item_rect(), PN_WHITE);
}

bool gui_tool_button(const char* icon, const char* tip, bool is_on)
{
    const char* keys = strstr(tip, " (");
    char* name = pni_copy_span(tip, keys ? (size_t)(keys - tip) : strlen(tip));
    bool clicked = gui_area(name, (pn_vec2){gui_row_height(), gui_row_height()});
    free(name);
    if (is_on || gui_item_is_hovered()) {
        gui_fill(gui_item_rect(), is_on || gui_item_is_active() ? GUI_SELECTED : GUI_HOVERED);
    }
    draw_icon(gui_item_rect(), GUI_TEXT, icon);
    gui_tooltip(tip);
    return clicked;
}

bool gui_icon_button(const char* icon, const char* tip)
{
    return gui_tool_button(icon, tip, false);
}

bool gui_toggle(const char* icon, const char* tip, bool* is_on)
{
    bool clicked = gui_tool_button(icon, tip, *is_on);
    *is_on = *is_on != clicked;
    return clicked;
}

static void draw_row_text(const gui_row_def* def, pn_rect rest)
{
    if (def->icon) {
        draw_icon(gui_cut_left(&rest, gui_points(20)), def->icon_ink, def->icon);
    }
    gui_cut_left(&rest, gui_points(4));
    gui_cut_right(&rest, gui_points(6) + def->spare);
    pn_rect label = gui_cut_left(&rest, fminf(gui_text_size(def->label).x, rest.size.x));
    gui_draw_label(label, 0, gui_ink_color(def->ink), def->label);
    gui_cut_left(&rest, gui_points(12));
    if (def->detail && rest.size.x > gui_points(24)) {
        gui_draw_label(rest, 1, gui_ink_color(GUI_DIM), def->detail);
    }
}

gui_row_events gui_row(const gui_row_def* def)
{
    gui_next_is_below();
    bool clicked = gui_area(def->label, (pn_vec2){0, gui_row_height()});
    bool is_hovered = gui_item_is_hovered();
    pn_rect rest = gui_item_rect();
    if (def->is_selected || is_hovered) {
        gui_fill(rest, def->is_selected ? GUI_SELECTED : GUI_RAISED);
    }
    gui_cut_left(&rest, gui_points(2 + 16 * (float)PNI_MAX(def->depth - 1, 0)));
    pn_rect arrow = gui_cut_left(&rest, def->depth > 0 || def->is_expanded ? gui_points(16) : 0);
    draw_row_text(def, rest);

    gui_button_state left = gui_read_input().left;
    bool pressed = left.pressed && gui_item_began();
    if (def->is_expanded) {
        draw_icon(arrow, GUI_DIM, *def->is_expanded ? GUI_ICON_EXPANDED : GUI_ICON_COLLAPSED);
        gui_report_push(def->label);
        gui_mark("arrow", arrow);
        gui_report_pop();
        if (gui_rect_contains(arrow, left.start)) {
            *def->is_expanded = *def->is_expanded != pressed;
            return (gui_row_events){.toggled = pressed};
        }
    }
    return (gui_row_events){pressed, clicked && !left.has_dragged, pressed && left.double_clicked};
}

bool gui_header(const char* icon, const char* label, bool starts_open)
{
    gui_next_is_below();
    bool clicked = gui_area(label, (pn_vec2){0, gui_row_height()});
    bool* is_open = gui_stored_flag(label, starts_open);
    *is_open = *is_open != clicked;
    pn_rect rest = gui_item_rect();
    gui_fill(rest, gui_item_is_hovered() ? GUI_HOVERED : GUI_RAISED);
    draw_icon(gui_cut_left(&rest, gui_points(20)), GUI_DIM,
              *is_open ? GUI_ICON_EXPANDED : GUI_ICON_COLLAPSED);
    gui_push_font(GUI_BOLD, 1);
    draw_row_text(&(gui_row_def){.label = label, .icon = icon, .icon_ink = GUI_ACCENT}, rest);
    gui_pop_font();
    return *is_open;
}

bool gui_property(const char* label, const char* tip, bool can_revert)
{
    return gui_property_in(can_revert ? GUI_WARNING : GUI_TEXT, label, tip, can_revert ? "Revert" : NULL);
}

bool gui_property_in(gui_ink ink, const char* label, const char* tip, const char* button)
{
    pn_rect room = gui_room();
    pn_rect box = {room.position, {floorf(fminf(room.size.x * 0.38F, gui_points(220))), gui_row_height()}};
    pn_rect text = box;
    bool reverts = false;
    gui_push_name(label);
    if (button) {
        gui_move_to(gui_cut_right(&text, box.size.y).position);
        reverts = gui_icon_button(GUI_ICON_REVERT, button);
        gui_move_to(box.position);
    }
    gui_area("label", (pn_vec2){fmaxf(text.size.x, 1), text.size.y});
    gui_pop_name();
    gui_cut_left(&text, gui_points(4));
    gui_draw_label(text, 0, gui_ink_color(ink), label);
    gui_tooltip(tip ? tip : gui_text_size(label).x > text.size.x ? label : NULL);
    gui_same_line();
    gui_move_to((pn_vec2){box.position.x + box.size.x + gui_points(4), box.position.y});
    return reverts;
}
