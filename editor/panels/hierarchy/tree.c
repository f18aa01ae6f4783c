// The rows of the Hierarchy, and choosing among them.
#include "panels/hierarchy/hierarchy.h"

#include <math.h>
#include <string.h>

enum {
    DEEPEST_INDENT = 12
};

void ed_hierarchy_reveal(ed_hierarchy* self, ed_actor* actor)
{
    ed_outline_unfold(&self->outline, actor);
    self->to_reveal = actor;
}

void ed_hierarchy_rename(ed_hierarchy* self, ed_actor* actor)
{
    ed_hierarchy_reveal(self, actor);
    self->renamed = actor;
    self->rename_begins = true;
    gui_wake();
}

// Choosing

static void choose(ed_hierarchy* self, ed_actor* actor, bool adds, bool spans)
{
    const ed_outline* outline = &self->outline;
    ed_project* project = outline->scene->project;
    size_t from = ed_outline_find(outline, self->anchor);
    size_t to = ed_outline_find(outline, actor);
    bool is_wanted = !adds || !actor->is_selected;
    if (!adds) {
        ed_select_none(project);
    }
    if (spans && PNI_MAX(from, to) < outline->rows.count) {
        for (size_t i = PNI_MIN(from, to); i <= PNI_MAX(from, to); i++) {
            if (outline->rows.items[i].actor) {
                ed_select(outline->rows.items[i].actor, true);
            }
        }
    } else {
        ed_select(actor, is_wanted);
        self->anchor = actor;
    }
    self->cursor = actor;
    self->selection_version = project->selection_version;
    gui_wake();
}

static void go_to(ed_hierarchy* self, ed_actor* actor, bool spans)
{
    if (actor) {
        choose(self, actor, false, spans);
        self->to_reveal = actor;
    }
}

// The actor in the next row that has one, or NULL.
static ed_actor* neighbour(const ed_hierarchy* self, bool is_down)
{
    const ed_outline_rows* rows = &self->outline.rows;
    size_t index = ed_outline_find(&self->outline, self->cursor);
    if (index == rows->count && is_down) {
        index = SIZE_MAX;
    }
    do {
        index = is_down ? index + 1 : index - 1;
    } while (index < rows->count && !rows->items[index].actor);
    return index < rows->count ? rows->items[index].actor : NULL;
}

static void go_sideways(ed_hierarchy* self, bool is_inward)
{
    ed_actor* actor = self->cursor;
    if (!actor || !actor->entity || ed_outline_is_searching(&self->outline)) {
        return;
    }
    ed_actor* child = ed_outline_first_child(actor);
    if (child && actor->is_expanded != is_inward) {
        actor->is_expanded = is_inward;
        self->outline.is_stale = true;
    } else {
        go_to(self, is_inward ? child : ed_outline_parent(actor), false);
    }
}

void ed_hierarchy_read_keys(ed_hierarchy* self)
{
    bool spans = gui_read_input().shift;
    bool is_down = gui_shortcut_repeats(spans ? "Shift+DownArrow" : "DownArrow");
    if (is_down || gui_shortcut_repeats(spans ? "Shift+UpArrow" : "UpArrow")) {
        go_to(self, neighbour(self, is_down), spans);
    }
    bool is_inward = gui_shortcut_repeats("RightArrow");
    if (is_inward || gui_shortcut_repeats("LeftArrow")) {
        go_sideways(self, is_inward);
    }
}

// A row

const char* ed_hierarchy_icon(const char* type_name)
{
    static const struct {
        const char* icon;
        const char* types[13];
    } kinds[] = {
        {GUI_ICON_CAMERA, {"Camera2D", "Camera3D"}},
        {GUI_ICON_LIGHT, {"Light", "Sky"}},
        {GUI_ICON_IMAGE, {"Sprite"}},
        {GUI_ICON_SHAPE, {"Shape"}},
        {GUI_ICON_FONT, {"Label"}},
        {GUI_ICON_MODEL, {"MeshRenderer", "InstancedMesh", "Model"}},
        {GUI_ICON_MAP, {"Tilemap"}},
        {GUI_ICON_TERRAIN, {"Terrain"}},
        {GUI_ICON_PARTICLES, {"ParticleSystem", "Particles3D"}},
        {GUI_ICON_SOUND, {"AudioSource"}},
        {GUI_ICON_WIDGET,
         {"Panel", "Container", "Picture", "Button", "Checkbox", "Slider", "Dropdown", "TextEdit",
          "Scrollbar", "Progressbar"}},
    };
    for (size_t i = 0; type_name && i < PNI_COUNT(kinds); i++) {
        for (const char* const* type = kinds[i].types; *type; type++) {
            if (strcmp(*type, type_name) == 0) {
                return kinds[i].icon;
            }
        }
    }
    return NULL;
}

static const char* icon_of(const ed_actor* actor)
{
    const char* icon = NULL;
    pn_attachment part;
    for (size_t i = 0; !icon && pn_actor_attachment(actor->scene->world, actor->entity, i, &part); i++) {
        icon = ed_hierarchy_icon(part.type_name);
    }
    return icon ? icon : GUI_ICON_ACTOR;
}

static void set_enabled(ed_actor* actor, bool enabled)
{
    ed_begin(actor->scene->project, enabled ? "Enable" : "Disable");
    ed_actor_set(actor, ED_PATH("enabled"), NULL);
    if (pn_actor_enabled(actor->scene->world, actor->entity) != enabled) {
        ed_actor_set(actor, ED_PATH("enabled"), &(pni_value){PNI_BOOLEAN, .boolean = enabled});
    }
    ed_finish(actor->scene->project);
}

static void draw_switch(ed_actor* actor, const char* label)
{
    bool enabled = pn_actor_enabled(actor->scene->world, actor->entity);
    gui_same_line_right(gui_row_height());
    gui_push_name(label);
    bool clicked = gui_area(enabled ? "Disable" : "Enable", (pn_vec2){gui_row_height(), gui_row_height()});
    gui_pop_name();
    gui_draw_label(gui_item_rect(), 0.5F, gui_ink_color(gui_item_is_hovered() ? GUI_TEXT : GUI_DIM),
                   enabled ? GUI_ICON_SHOWN : GUI_ICON_HIDDEN);
    gui_tooltip(enabled ? "Disable" : "Enable");
    if (clicked) {
        set_enabled(actor, !enabled);
    }
}

static void draw_name_field(ed_hierarchy* self, ed_outline_row row)
{
    pn_vec2 start = gui_room().position;
    gui_move_to((pn_vec2){start.x + gui_points(16 * (float)row.depth), start.y});
    if (self->rename_begins) {
        gui_focus_next();
        self->rename_begins = false;
    }
    const char* name = pn_actor_name(row.actor->scene->world, row.actor->entity);
    const char* typed = gui_text_value("name", name, NULL, GUI_WHEN_DONE);
    if (gui_item_ended()) {
        self->renamed = NULL;
    }
    if (typed) {
        pni_value value = pni_value_text(typed);
        ed_actor_set(row.actor, ED_PATH("name"), &value);
    }
}

// An instance has its template's name beside it, and one that a template brings has a link.
static gui_row_events draw_label(ed_hierarchy* self, ed_outline_row row, const char* label)
{
    ed_actor* actor = row.actor;
    char* template_name = actor->entry->uses_templates ? ed_entry_string(actor->entry, "template") : NULL;
    bool is_born = ed_actor_is_born(actor);
    bool is_instance = template_name && !is_born;
    bool is_active = pn_actor_active(actor->scene->world, actor->entity);
    bool can_fold = !ed_outline_is_searching(&self->outline) && ed_outline_first_child(actor);
    gui_ink ink = !is_active ? GUI_DIM : template_name ? GUI_ACCENT : GUI_TEXT;
    gui_row_events events =
        gui_row(&(gui_row_def){label, is_instance ? GUI_ICON_TEMPLATE : icon_of(actor),
                               is_born ? GUI_ICON_LINK : template_name, can_fold ? &actor->is_expanded : NULL,
                               ink, ink, row.depth, actor->is_selected, .spare = gui_row_height()});
    if (template_name && !gui_read_input().left.is_down && gui_tooltip_begin()) {
        gui_text(is_born ? "It comes with the template %s" : "An instance of %s", template_name);
        gui_tooltip_end();
    }
    free(template_name);
    return events;
}

// A press selects nothing until it is let go, so that an actor can be dragged to a field of the selected one.
static void draw_actor(ed_editor* editor, ed_hierarchy* self, ed_outline_row row)
{
    ed_actor* actor = row.actor;
    char* label = ed_outline_label(actor);
    gui_row_events events = draw_label(self, row, label);
    gui_input input = gui_read_input();
    self->outline.is_stale = self->outline.is_stale || events.toggled;
    if (events.clicked) {
        choose(self, actor, input.ctrl, input.shift);
    } else if (events.double_clicked && actor == self->cursor && !input.ctrl && !input.shift) {
        ed_hierarchy_rename(self, actor);
    } else if (input.right.released && gui_item_is_hovered()) {
        if (!actor->is_selected) {
            choose(self, actor, false, false);
        }
        self->cursor = actor;
        self->to_open = ED_ACTOR_MENU;
    }
    gui_drag(ED_DRAG_ACTOR, (const void*)&actor, sizeof(ed_actor*), label);
    ed_hierarchy_drop_on_row(editor, self, row);
    draw_switch(actor, label);
    free(label);
}

static void draw_heading(void)
{
    static const char heading[] = "Without a transform";
    gui_space((pn_vec2){gui_room().size.x, gui_row_height()});
    pn_rect box = gui_item_rect();
    gui_draw_rect((pn_rect){box.position, {box.size.x, 1}}, gui_ink_color(GUI_RAISED), 0, 0);
    gui_cut_left(&box, gui_points(4));
    gui_draw_label(box, 0, gui_ink_color(GUI_DIM), heading);
    gui_mark(heading, box);
}

// The list

static void draw_rows(ed_editor* editor, ed_hierarchy* self, gui_range range)
{
    // The field waits for the end of the double click.
    bool waits = self->rename_begins && gui_read_input().left.is_down;
    bool keeps_renaming = waits;
    for (size_t i = range.first; i < range.end; i++) {
        ed_outline_row row = self->outline.rows.items[i];
        row.depth = PNI_MIN(row.depth, DEEPEST_INDENT);
        gui_push_id((uintptr_t)row.actor);
        if (!row.actor) {
            draw_heading();
        } else if (!row.actor->entity) {
            gui_space((pn_vec2){0, gui_row_height()});
        } else if (row.actor == self->renamed && !waits) {
            keeps_renaming = true;
            draw_name_field(self, row);
        } else {
            draw_actor(editor, self, row);
        }
        gui_pop_name();
    }
    self->renamed = keeps_renaming || self->to_reveal ? self->renamed : NULL;
}

static void draw_rest(ed_editor* editor, ed_hierarchy* self)
{
    bool is_clicked = gui_area("rest", (pn_vec2){0, fmaxf(gui_room().size.y, gui_row_height())});
    gui_input input = gui_read_input();
    bool opens_menu = input.right.released && gui_item_is_hovered();
    if ((is_clicked || opens_menu) && !input.ctrl && !input.shift) {
        ed_select_none(editor->project);
    }
    if (opens_menu) {
        self->to_open = ED_ACTOR_MENU;
    }
    if (self->outline.rows.count == 0 && !self->outline.is_walking) {
        gui_draw_label(gui_item_rect(), 0.5F, gui_ink_color(GUI_DIM),
                       ed_outline_is_searching(&self->outline) ? "Nothing matches" : "Add an actor with +");
    }
    ed_hierarchy_drop_at_end(editor, self);
}

// Near the top or the bottom, a drag scrolls.
static void follow_drag(void)
{
    if ((gui_dragged(ED_DRAG_ACTOR) || gui_dragged(ED_DRAG_FILE)) && gui_is_under_mouse()) {
        pn_vec2 mouse = gui_read_input().mouse;
        gui_scroll_to((pn_rect){{mouse.x, mouse.y - gui_row_height() / 2}, {1, gui_row_height()}});
    }
}

void ed_hierarchy_draw_tree(ed_editor* editor, ed_hierarchy* self)
{
    ed_outline* outline = &self->outline;
    bool is_current = ed_outline_update(outline);
    if (!is_current) {
        gui_wake();
    }
    gui_region_begin("tree", (pn_vec2){0, 0}, 0);
    gui_range range = gui_list_begin(outline->rows.count, gui_row_height());
    ed_actor* revealed = is_current ? self->to_reveal : NULL;
    size_t index = ed_outline_find(outline, revealed);
    if (index < outline->rows.count) {
        gui_list_reveal(index);
    }
    draw_rows(editor, self, range);
    self->to_reveal = self->to_reveal == revealed ? NULL : self->to_reveal;
    gui_list_end();
    gui_move_to(gui_item_rect().position);
    draw_rest(editor, self);
    follow_drag();
    gui_region_end();
}
