// Shows the splits and tabs, and lets them be dragged.
#include "app/workspace.h"

#include <math.h>

#define DRAG_TAB "tab"

typedef struct view {
    ed_editor* editor;
    const ed_panel* closed;

    // Where the tab that is being dragged would go.
    ed_dock* target;
    ed_side side;
    size_t index;
    pn_rect outline;
} view;

static float tab_width(const ed_panel* panel, bool is_front)
{
    return gui_text_size(panel->name).x + gui_points(is_front ? 60 : 42);
}

static void draw_tab(view* self, const ed_panel* panel, pn_rect box, bool is_front)
{
    gui_move_to(box.position);
    bool is_released = gui_area(panel->name, box.size);
    bool is_hovered = gui_item_is_hovered();
    gui_input input = gui_read_input();
    gui_tooltip(box.size.x < tab_width(panel, is_front) - 1 ? panel->name : NULL);
    gui_drag(DRAG_TAB, &panel, sizeof panel, panel->name);
    if (is_front || is_hovered) {
        gui_fill((pn_rect){box.position, {box.size.x, box.size.y + gui_points(6)}},
                 is_front ? GUI_PANEL : GUI_FIELD);
    }
    if (is_front && self->editor->focused == panel) {
        gui_fill((pn_rect){box.position, {box.size.x, gui_points(2)}}, GUI_ACCENT);
    }

    pn_color ink = gui_ink_color(is_front ? GUI_TEXT : GUI_DIM);
    pn_rect cross = gui_cut_right(&box, gui_points(is_front ? 24 : 4));
    gui_cut_left(&box, gui_points(6));
    gui_draw_label(gui_cut_left(&box, gui_points(22)), 0, ink, panel->icon);
    gui_draw_label(box, 0, ink, panel->name);
    if (is_front) {
        gui_push_name(panel->name);
        gui_mark("close", cross);
        gui_pop_name();
        gui_draw_label(
            cross, 0.3F,
            gui_ink_color(is_hovered && gui_rect_contains(cross, input.mouse) ? GUI_TEXT : GUI_HOVERED),
            GUI_ICON_CLOSE);
    }

    // A tab comes forward on release, so that it can be dragged beside the one that is in front.
    bool clicked = is_released && !input.left.has_dragged;
    if ((clicked && is_front && gui_rect_contains(cross, input.left.start)) ||
        (is_hovered && input.middle.released)) {
        self->closed = panel;
    } else if (clicked) {
        ed_editor_show(self->editor, panel);
    }
}

static void aim(view* self, ed_dock* group, ed_side side, size_t index, pn_rect outline)
{
    self->target = group;
    self->side = side;
    self->index = index;
    self->outline = outline;
}

static void draw_tabs(view* self, ed_dock* group, pn_rect strip)
{
    float total = 0;
    for (size_t i = 0; i < group->tabs.count; i++) {
        total += tab_width(ed_panel_named(group->tabs.items[i]), i == group->front);
    }
    // Where there is too little room, those behind show only their icons.
    float front_width = tab_width(ed_panel_named(group->tabs.items[group->front]), true);
    float icon_width = total > strip.size.x ? gui_points(30) : 0;
    total = icon_width > 0 ? front_width + icon_width * (float)(group->tabs.count - 1) : total;
    float squeeze = fminf(strip.size.x / total, 1);
    pn_vec2 mouse = gui_read_input().mouse;
    bool is_aimed_at = gui_rect_contains(strip, mouse);
    pn_rect caret = {strip.position, {gui_points(3), strip.size.y}};
    size_t index = 0;

    gui_push_name("tabs");
    for (size_t i = 0; i < group->tabs.count; i++) {
        const ed_panel* panel = ed_panel_named(group->tabs.items[i]);
        float width = i != group->front && icon_width > 0 ? icon_width : tab_width(panel, i == group->front);
        pn_rect box = gui_cut_left(&strip, fmaxf(floorf(width * squeeze), 1));
        draw_tab(self, panel, box, i == group->front);
        if (mouse.x > box.position.x + box.size.x / 2) {
            index = i + 1;
            caret.position.x = strip.position.x;
        }
    }
    gui_pop_name();
    if (is_aimed_at) {
        aim(self, group, ED_AMONG, index, caret);
    }
}

static void aim_at_body(view* self, ed_dock* group, pn_rect body)
{
    pn_vec2 mouse = gui_read_input().mouse;
    float across = (mouse.x - body.position.x) / body.size.x;
    float down = (mouse.y - body.position.y) / body.size.y;
    float to_side = fminf(across, 1 - across);
    float to_end = fminf(down, 1 - down);
    if (fminf(to_side, to_end) > 0.25F) {
        aim(self, group, ED_AMONG, group->tabs.count, body);
    } else if (to_side < to_end) {
        aim(self, group, across < 0.5F ? ED_LEFT : ED_RIGHT, 0,
            (across < 0.5F ? gui_cut_left : gui_cut_right)(&body, body.size.x / 2));
    } else {
        aim(self, group, down < 0.5F ? ED_ABOVE : ED_BELOW, 0,
            (down < 0.5F ? gui_cut_top : gui_cut_bottom)(&body, body.size.y / 2));
    }
}

static void draw_panel(ed_editor* editor, const ed_panel* panel, pn_rect body)
{
    gui_fill(body, GUI_PANEL);
    gui_move_to(body.position);
    gui_region_begin(panel->name, body.size, panel->is_bare ? GUI_FIXED : GUI_PADDED);
    if (editor->workspace->to_focus == panel && !gui_any_popup_is_open()) {
        gui_take_focus();
    }
    if (gui_has_focus()) {
        editor->focused = panel;
    }
    panel->draw(editor, ed_editor_state(editor, panel));
    gui_region_end();
}

static void draw_group(view* self, ed_dock* group, pn_rect body)
{
    if (group->tabs.count == 0) {
        gui_draw_label(body, 0.5F, gui_ink_color(GUI_DIM), "The View menu opens panels");
        return;
    }
    draw_tabs(self, group, gui_cut_top(&body, gui_row_height() + gui_points(3)));
    if (body.size.x >= 1 && body.size.y >= 1) {
        draw_panel(self->editor, ed_panel_named(group->tabs.items[group->front]), body);
    }
    if (gui_rect_contains(body, gui_read_input().mouse)) {
        aim_at_body(self, group, body);
    }
}

// The room that it needs across, or down.
static float least_length(const ed_dock* dock, bool is_down)
{
    if (!dock->halves[0]) {
        return gui_points(is_down ? 70 : 120);
    }
    float first = least_length(dock->halves[0], is_down);
    float second = least_length(dock->halves[1], is_down);
    return dock->is_stacked == is_down ? first + second : fmaxf(first, second);
}

static const char* first_tab(const ed_dock* dock)
{
    return dock->halves[0] ? first_tab(dock->halves[0]) : dock->tabs.items[0];
}

// It is named after the first tab that follows it.
static void drag_splitter(ed_dock* split, pn_rect bar, pn_rect whole)
{
    bool is_down = split->is_stacked;
    gui_push_name("splitters");
    gui_move_to(bar.position);
    gui_area(first_tab(split->halves[1]), bar.size);
    gui_pop_name();
    if (gui_item_is_hovered() || gui_item_is_active()) {
        gui_set_cursor(is_down ? GUI_CURSOR_UP_DOWN : GUI_CURSOR_ACROSS);
        gui_fill(gui_rect_inset(bar, gui_points(1)), gui_item_is_active() ? GUI_ACCENT : GUI_HOVERED);
    }
    gui_input input = gui_read_input();
    float length = is_down ? whole.size.y : whole.size.x;
    float low = least_length(split->halves[0], is_down);
    float high = length - least_length(split->halves[1], is_down);
    if (gui_item_is_active() && input.left.has_dragged && low < high) {
        float at = is_down ? input.mouse.y - whole.position.y : input.mouse.x - whole.position.x;
        split->share = PNI_CLAMP(at, low, high) / length;
    }
}

static void draw_node(view* self, ed_dock* dock, pn_rect whole)
{
    if (!dock->halves[0]) {
        draw_group(self, dock, whole);
        return;
    }
    pn_rect (*cut)(pn_rect*, float) = dock->is_stacked ? gui_cut_top : gui_cut_left;
    float thickness = floorf(gui_points(6));
    float length = dock->is_stacked ? whole.size.y : whole.size.x;
    pn_rect rest = whole;
    pn_rect first = cut(&rest, floorf(length * dock->share - thickness / 2));
    drag_splitter(dock, cut(&rest, thickness), whole);
    draw_node(self, dock->halves[0], first);
    draw_node(self, dock->halves[1], rest);
}

static void drop_tab(const view* self, ed_dock* root)
{
    const ed_panel* const* dragged = gui_dragged(DRAG_TAB);
    gui_button_state left = gui_read_input().left;
    if (!dragged || !self->target) {
        return;
    }
    if (left.released) {
        ed_dock_put(root, (*dragged)->name, self->target, self->side, self->index);
        ed_editor_show(self->editor, *dragged);
    } else if (left.is_down) {
        pn_color tint = gui_ink_color(GUI_ACCENT);
        gui_draw_on_top(true);
        gui_draw_rect(self->outline, tint, gui_points(3), gui_points(2));
        tint.a = 48;
        gui_draw_rect(self->outline, tint, gui_points(3), 0);
        gui_draw_on_top(false);
    }
}

void ed_draw_panels(ed_editor* editor, pn_rect room)
{
    ed_dock* root = editor->workspace->preferences->layout;
    view self = {editor};
    draw_node(&self, root, room);
    editor->workspace->to_focus = NULL;
    drop_tab(&self, root);
    if (self.closed) {
        ed_dock_close(root, self.closed->name);
    }
}
