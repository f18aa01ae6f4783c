// The Connections panel: the signal connections of the subject, and a dialog for one of them.
#include "app/editor.h"
#include "ecs/field.h"
#include "model/outline.h"
#include "model/wiring.h"

enum {
    MOST_CHOICES = 200, ///< Of actors. A search reaches the rest.
};

/// What the dialog holds.
typedef struct draft {
    ed_wire former; ///< Without an emitter for a new one.
    ed_actor *emitter, *target;
    char *signal, *method;
} draft;

typedef struct connections {
    ed_scene* scene;
    uint64_t version, selection_version;
    bool is_stale;
    bool of_selection;
    ed_wires wires;
    draft draft;
    bool opens_dialog;
    bool is_picking; ///< A list is open over the dialog, and Escape is meant for that.
} connections;

// The caller frees it.
static char* label_of(const ed_actor* actor, const char* if_none)
{
    return actor ? ed_outline_label(actor) : pni_copy_text(if_none);
}

static void release(ed_editor* editor, void* state)
{
    (void)editor;
    connections* self = state;
    free(self->wires.items);
    free(self->draft.signal);
    free(self->draft.method);
    *self = (connections){.of_selection = self->of_selection, .is_stale = true};
}

static void hear(ed_editor* editor, void* state, const ed_request* request)
{
    if (request->kind == ED_CLOSING_SCENE && request->scene == ((connections*)state)->scene) {
        release(editor, state);
    }
}

static void refresh(connections* self)
{
    uint64_t selection_version = self->of_selection ? self->scene->project->selection_version : 0;
    if (self->is_stale || self->version != self->scene->version ||
        self->selection_version != selection_version) {
        free(self->wires.items);
        self->wires = ed_wires_of(self->scene, self->of_selection);
        self->version = self->scene->version;
        self->selection_version = selection_version;
        self->is_stale = false;
    }
}

// The dialog

static void open_dialog(connections* self, ed_wire former, ed_actor* emitter, ed_actor* target)
{
    const pn_connection* connection = former.emitter ? ed_wire_read(former) : NULL;
    free(self->draft.signal);
    free(self->draft.method);
    self->draft =
        (draft){former, emitter, target, pni_copy_text(connection ? pni_text_of(connection->signal) : ""),
                pni_copy_text(connection ? pni_text_of(connection->method) : "")};
    self->opens_dialog = true;
}

static void choose_actor(connections* self, const char* label, ed_actor** chosen)
{
    *chosen = *chosen && (*chosen)->entity ? *chosen : NULL;
    gui_property(label, NULL, false);
    char* shown = label_of(*chosen, "(none)");
    bool is_open = gui_picker_field(label, GUI_ICON_ACTOR, shown);
    free(shown);
    if (!is_open) {
        return;
    }
    self->is_picking = true;
    const ed_scene* scene = self->scene;
    float limit = gui_room().position.y + MOST_CHOICES * gui_row_height();
    for (size_t i = 0; i < scene->by_entity.count && gui_room().position.y < limit; i++) {
        ed_actor* actor = scene->by_entity.items[i];
        char* name = actor && !actor->is_hidden ? ed_outline_label(actor) : NULL;
        if (name && gui_picker_choice(GUI_ICON_ACTOR, name, actor->id)) {
            *chosen = actor;
        }
        free(name);
    }
    gui_picker_end();
}

// It is typed, or taken from a list.
static void choose_name(connections* self, const char* label, char** text, ed_actor* actor,
                        pni_names (*list)(ed_actor*))
{
    gui_property(label, NULL, false);
    gui_next_width(-gui_row_height() - gui_gap());
    gui_text_field(label, text, NULL, 0);
    gui_same_line();
    gui_push_name(label);
    if (gui_icon_button(GUI_ICON_EXPANDED, "Choose")) {
        gui_popup_open("names");
    }
    if (gui_picker_begin("names")) {
        self->is_picking = true;
        pni_names names = actor ? list(actor) : (pni_names){0};
        for (size_t i = 0; i < names.count; i++) {
            if (gui_picker_choice(NULL, names.items[i], NULL)) {
                free(*text);
                *text = pni_copy_text(names.items[i]);
            }
        }
        pni_names_free(&names);
        gui_picker_end();
    }
    gui_pop_name();
}

static void draw_dialog(connections* self)
{
    draft* made = &self->draft;
    self->is_picking = false;
    choose_actor(self, "Emitter", &made->emitter);
    choose_name(self, "Signal", &made->signal, made->emitter, ed_signal_names);
    choose_actor(self, "Target", &made->target);
    choose_name(self, "Method", &made->method, made->target, ed_method_names);

    pn_connection connection = {made->signal, made->target ? made->target->entity : 0, made->method};
    bool is_whole = made->emitter && made->target && made->signal[0] && made->method[0];
    const char* fault = is_whole ? ed_wire_fault(self->scene, &connection) : "It needs all four";
    gui_text_in(is_whole ? GUI_WARNING : GUI_DIM, "%s", pni_text_of(fault));
    int answer =
        gui_modal_buttons((const char* const[]){made->former.emitter ? "Apply" : "Connect", "Cancel", NULL});
    if (answer == 0 && is_whole) {
        ed_wire_put(made->former.emitter ? &made->former : NULL, made->emitter, connection);
        gui_popup_close();
    } else if (answer == 1 && !self->is_picking) {
        gui_popup_close();
    }
}

// The list

// A click selects its actor. True for a double click.
static bool draw_end(ed_editor* editor, ed_actor* actor, const char* member, gui_row_def def)
{
    char* name = label_of(actor, "(missing)");
    char* label = pni_format("%s: %s", name, pni_text_of(member));
    free(name);
    def.label = label;
    def.is_selected = actor && actor->is_selected;
    gui_row_events events = gui_row(&def);
    free(label);
    if (events.clicked && actor) {
        ed_editor_reveal(editor, actor);
    }
    return events.double_clicked;
}

// It takes two rows: the emitter with its signal, and the target with its method.
static void draw_wire(ed_editor* editor, connections* self, ed_wire wire, const pn_connection* connection)
{
    float side = gui_row_height();
    bool edits =
        draw_end(editor, wire.emitter, connection->signal,
                 (gui_row_def){.icon = GUI_ICON_CONNECTIONS, .icon_ink = GUI_ACCENT, .spare = 2 * side});
    gui_same_line_right(2 * side);
    edits = gui_icon_button(GUI_ICON_RENAME, "Edit") || edits;
    gui_same_line_right(side);
    bool removes = gui_icon_button(GUI_ICON_DELETE, "Remove");

    ed_actor* target = ed_actor_of(self->scene, connection->target);
    const char* fault = ed_wire_fault(self->scene, connection);
    gui_row_def def = {.icon = fault ? GUI_ICON_WARNING : GUI_ICON_FORWARD,
                       .ink = fault ? GUI_WARNING : GUI_TEXT,
                       .icon_ink = fault ? GUI_WARNING : GUI_DIM,
                       .depth = 1};
    edits = draw_end(editor, target, connection->method, def) || edits;
    if (fault) {
        gui_tooltip(fault);
        gui_mark(fault, gui_item_rect());
    }
    if (removes) {
        ed_wire_remove(wire);
    } else if (edits) {
        open_dialog(self, wire, wire.emitter, target);
    }
}

static void draw_wires(ed_editor* editor, connections* self)
{
    gui_region_begin("list", (pn_vec2){0, 0}, 0);
    gui_range range = gui_list_begin(self->wires.count, 2 * gui_row_height());
    for (size_t i = range.first; i < range.end; i++) {
        const pn_connection* connection = ed_wire_read(self->wires.items[i]);
        gui_push_id(i);
        if (connection) {
            draw_wire(editor, self, self->wires.items[i], connection);
        }
        gui_pop_name();
    }
    gui_list_end();
    gui_region_end();
}

static void draw_bar(const ed_editor* editor, connections* self)
{
    const ed_actors* selection = &editor->project->selection;
    if (gui_button("Add Connection")) {
        bool has_any = selection->count > 0;
        open_dialog(self, (ed_wire){0}, has_any ? selection->items[0] : NULL,
                    has_any ? selection->items[selection->count - 1] : NULL);
    }
    gui_same_line();
    self->is_stale = gui_checkbox("Of the selection", &self->of_selection) || self->is_stale;
}

static void draw(ed_editor* editor, void* state)
{
    connections* self = state;
    if (self->scene != editor->subject) {
        release(editor, self);
        self->scene = editor->subject;
    }
    if (self->scene) {
        draw_bar(editor, self);
        refresh(self);
    }
    if (self->wires.count > 0) {
        draw_wires(editor, self);
    } else {
        gui_placeholder(self->scene ? "No connections" : "No scene is open");
    }
    if (self->opens_dialog) {
        self->opens_dialog = false;
        gui_popup_open("Connection");
    }
    if (gui_modal_begin("Connection", gui_points(440))) {
        // A change of the subject has taken the draft away.
        self->draft.signal ? draw_dialog(self) : gui_popup_close();
        gui_popup_end();
    }
    if (self->scene && self->version != self->scene->version) {
        gui_wake();
    }
}

const ed_panel ed_connections_panel = {
    .name = "Connections",
    .icon = GUI_ICON_CONNECTIONS,
    .state_size = sizeof(connections),
    .release = release,
    .draw = draw,
    .hear = hear,
};
