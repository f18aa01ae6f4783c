// Actors and files that are dropped in the Hierarchy.
#include "model/cycles.h"
#include "model/listing.h"
#include "model/placing.h"
#include "panels/hierarchy/hierarchy.h"

/// Where a drop would go, and the line or box that shows it.
typedef struct landing {
    ed_spot spot;
    pn_rect mark;
} landing;

static void show(landing place)
{
    gui_draw_rect(place.mark, gui_ink_color(GUI_ACCENT), gui_points(3), gui_points(1.5F));
}

static void refuse(const char* why, ed_editor* editor, bool is_dropped)
{
    gui_set_cursor(GUI_CURSOR_FORBIDDEN);
    if (is_dropped) {
        ed_editor_say(editor, "It cannot go there: %s", why);
    }
}

// The selected ones go in the order of their rows, and then any that have none.
static void move_selection(ed_hierarchy* self, ed_spot spot)
{
    const ed_actors* selection = &self->outline.scene->project->selection;
    ed_actors ordered = {0};
    pni_map listed = {0};
    for (size_t i = 0; i < self->outline.rows.count + selection->count; i++) {
        size_t rows = self->outline.rows.count;
        ed_actor* actor = i < rows ? self->outline.rows.items[i].actor : selection->items[i - rows];
        if (actor && actor->is_selected && !pni_map_find(&listed, &actor->entity, sizeof(pn_entity))) {
            pni_map_insert(&listed, &actor->entity, sizeof(pn_entity), actor);
            pni_push(ordered, actor);
        }
    }
    pni_map_free(&listed, NULL);
    ed_actors_move(ordered.items, ordered.count, spot);
    free(ordered.items);
}

static void take_actor(ed_editor* editor, ed_hierarchy* self, landing place)
{
    bool is_dropped = false;
    ed_actor* const* dragged = (ed_actor* const*)gui_drop_hover(ED_DRAG_ACTOR, &is_dropped);
    if (!dragged || !(*dragged)->entity || (*dragged)->scene != self->outline.scene) {
        return;
    }
    ed_actor* actor = *dragged;
    pn_error why;
    if (!ed_actor_can_move(actor, place.spot, &why)) {
        refuse(why.message, editor, is_dropped && place.spot.parent != actor);
        return;
    }
    show(place);
    if (is_dropped) {
        if (!actor->is_selected) {
            ed_select_only(actor);
        }
        move_selection(self, place.spot);
        ed_hierarchy_reveal(self, actor);
    }
}

static void take_file(ed_editor* editor, ed_hierarchy* self, landing place)
{
    bool is_dropped = false;
    const char* path = gui_drop_hover(ED_DRAG_FILE, &is_dropped);
    if (!path) {
        return;
    }
    ed_scene* scene = self->outline.scene;
    pn_error why;
    if (!ed_file_is_placeable(path)) {
        refuse("no actor is made from such a file", editor, is_dropped);
    } else if (ed_file_is_kind(path, PN_ASSET_TEMPLATE) && ed_template_brings(path, scene->document, &why)) {
        refuse(why.message, editor, is_dropped);
    } else if (is_dropped) {
        ed_files_place(scene, place.spot, path, NULL);
    } else {
        show(place);
    }
}

static void take(ed_editor* editor, ed_hierarchy* self, landing place)
{
    take_actor(editor, self, place);
    take_file(editor, self, place);
}

static pn_rect line_at(pn_rect box, float y, int depth)
{
    gui_cut_left(&box, gui_points(16 * (float)depth));
    return (pn_rect){{box.position.x, y - 1}, {box.size.x, 2}};
}

// Its top quarter means before it, its bottom quarter after it, and the rest into it.
static landing landing_on(const ed_hierarchy* self, ed_outline_row row)
{
    ed_actor* actor = row.actor;
    pn_rect box = gui_item_rect();
    float down = (gui_read_input().mouse.y - box.position.y) / box.size.y;
    float edge = pn_has(actor->scene->world, actor->entity, &pn_transform_type) ? 0.25F : 0.5F;
    bool is_root = !actor->entry->parent && !ed_actor_is_born(actor);
    if (is_root || (down >= edge && down < 1 - edge)) {
        return (landing){{actor}, box};
    }
    if (down < edge) {
        return (landing){{ed_outline_parent(actor), actor}, line_at(box, box.position.y, row.depth)};
    }
    float bottom = box.position.y + box.size.y;
    ed_actor* child = ed_outline_first_child(actor);
    if (child && actor->is_expanded && !ed_outline_is_searching(&self->outline)) {
        return (landing){{actor, child}, line_at(box, bottom, row.depth + 1)};
    }
    return (landing){{ed_outline_parent(actor), ed_outline_next_sibling(actor)},
                     line_at(box, bottom, row.depth)};
}

void ed_hierarchy_drop_on_row(ed_editor* editor, ed_hierarchy* self, ed_outline_row row)
{
    if (gui_dragged(ED_DRAG_ACTOR) || gui_dragged(ED_DRAG_FILE)) {
        take(editor, self, landing_on(self, row));
    }
}

void ed_hierarchy_drop_at_end(ed_editor* editor, ed_hierarchy* self)
{
    pn_rect box = gui_item_rect();
    take(editor, self, (landing){.mark = line_at(box, box.position.y + 1, 1)});
}
