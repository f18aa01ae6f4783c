#include "base/log.h"
#include "model/blueprint.h"
#include "model/commands.h"
#include "model/cycles.h"

enum {
    /// Entries nest no deeper, since JSON has its own limit. Further down, they name their parent.
    MOST_NESTING = 48
};

ed_actors ed_actor_family(ed_actor* root)
{
    const ed_scene* scene = root->scene;
    ed_actors family = {0};
    for (pn_entity entity = root->entity; entity;
         entity = pni_actor_after(scene->world, root->entity, entity, true)) {
        if (ed_actor_of(scene, entity)) {
            pni_push(family, ed_actor_of(scene, entity));
        }
    }
    return family;
}

ed_actors ed_actors_topmost(ed_actor* const* actors, size_t count)
{
    pni_map given = {0};
    for (size_t i = 0; i < count; i++) {
        pni_map_insert(&given, &actors[i]->entity, sizeof(pn_entity), actors[i]);
    }
    ed_actors topmost = {0};
    for (size_t i = 0; i < count; i++) {
        pn_entity above = actors[i]->entity ? pn_actor_parent(actors[i]->scene->world, actors[i]->entity) : 0;
        while (above && !pni_map_find(&given, &above, sizeof above)) {
            above = pn_actor_parent(actors[i]->scene->world, above);
        }
        if (actors[i]->entity && !above) {
            pni_push(topmost, actors[i]);
        }
    }
    pni_map_free(&given, NULL);
    return topmost;
}

// Spots

static int height_of(const ed_entry* entry)
{
    int height = 0;
    for (const ed_entry* child = entry->first; child; child = child->next) {
        int below = 1 + height_of(child);
        height = PNI_MAX(height, below);
    }
    return height;
}

static bool must_name_parent(const ed_entry* entry, const ed_actor* parent)
{
    int depth = parent ? height_of(entry) : 0;
    for (const ed_entry* above = parent ? parent->entry : NULL; above; above = above->parent) {
        depth++;
    }
    return depth > MOST_NESTING || (parent && ed_actor_is_born(parent));
}

static bool has_transform(const ed_actor* actor)
{
    return pn_has(actor->scene->world, actor->entity, &pn_transform_type);
}

static bool has_room(const ed_entry* entry, ed_spot spot, pn_error* why)
{
    if (spot.parent && !has_transform(spot.parent)) {
        return pni_fail(why, "an actor without a transform can have no children");
    }
    if (entry->document->kind == ED_TEMPLATE && must_name_parent(entry, spot.parent)) {
        return pni_fail(why, ed_actor_is_born(spot.parent)
                                 ? "in a template, an actor that another template brings can get no children"
                                 : "a template cannot nest so deep");
    }
    return true;
}

// Those that a template brings stay first.
static ed_entry* entry_after_spot(const ed_entry* parent, ed_spot spot)
{
    if (spot.next && ed_actor_is_born(spot.next)) {
        return parent->parent || parent->document->kind == ED_TEMPLATE ? parent->first : NULL;
    }
    return spot.next && spot.next->entry->parent == parent ? spot.next->entry : NULL;
}

static bool lacks_transform(ed_scene* scene, const ed_entry* entry)
{
    ed_blueprint blueprint;
    ed_blueprint_open(&blueprint, scene, entry);
    bool lacks = !pni_plan_load_transform(&blueprint.plan, 0, &(pn_transform){0});
    ed_blueprint_close(&blueprint);
    return lacks;
}

bool ed_entry_put(ed_entry* entry, ed_spot spot)
{
    ed_document* document = entry->document;
    if (spot.parent && lacks_transform(spot.parent->scene, entry)) {
        spot = (ed_spot){0};
    }
    pn_error why;
    if (!has_room(entry, spot, &why) || (!entry->parent && ed_entry_brings(entry, document, &why))) {
        ed_log_error(document->project, &why);
        return false;
    }
    bool names_parent = must_name_parent(entry, spot.parent);
    ed_entry* parent = spot.parent && !names_parent ? spot.parent->entry : document->root;
    pni_arena arena = {0};
    pni_value reference = ed_reference(names_parent ? spot.parent : NULL, &arena);
    ed_entry_move(entry, parent, entry_after_spot(parent, spot));
    ed_entry_set(entry, ED_PATH("parent"), pni_value_member(&reference, PNI_ACTOR_KEY), 0);
    pni_arena_free(&arena);
    return true;
}

// Adding

ed_actor* ed_actor_add(ed_scene* scene, ed_spot spot, const pni_value* members)
{
    ed_document* document = scene->document;
    if (!document->root) {
        ed_log_error(scene->project, &document->error);
        return NULL;
    }
    char* id = ed_document_new_id(document);
    pni_values all = {0};
    pni_values_put(&all, "id", pni_value_text(id));
    for (size_t i = 0; i < members->count; i++) {
        pni_push(all, members->items[i]);
    }
    char* text = ed_json_format(&(pni_value){PNI_OBJECT, .items = all.items, .count = all.count},
                                &document->style, "");
    pn_error error;
    ed_entry* entry = ed_entry_parse(document, text, strlen(text), false, &error);
    free(text);
    free(all.items);
    free(id);

    ed_begin(scene->project, "Add an actor");
    if (!entry) {
        ed_log_error(scene->project, &error);
    }
    bool is_put = entry && ed_entry_put(entry, spot);
    ed_project_sync(scene->project);
    if (is_put) {
        ed_select_only(entry->actors.items[0]);
    }
    ed_end(scene->project);
    return is_put ? entry->actors.items[0] : NULL;
}

// Deleting

static bool is_root(const ed_actor* actor)
{
    return !ed_actor_is_born(actor) && !actor->entry->parent;
}

static char* unless_gone(void* gone, const char* id)
{
    return pni_map_get(gone, id) ? NULL : pni_copy_text(id);
}

// Those below it that are entries at the top of the scene go too. Returns how many comments do.
static size_t take_out(const ed_actors* family)
{
    size_t comments = 0;
    ed_actor* head = family->items[0];
    if (ed_actor_is_born(head)) {
        const char** place = ed_actor_path(head, (const char* const[]){NULL});
        ed_entry_set(head->entry, place, &(pni_value){0}, 0);
        free(place);
    }
    for (size_t i = 0; i < family->count; i++) {
        ed_entry* entry = family->items[i]->entry;
        if (!ed_actor_is_born(family->items[i]) && (i == 0 || entry->parent == entry->document->root)) {
            ed_entry_pin_key(entry);
            ed_entry_move(entry, NULL, NULL);
            comments += ed_entry_count_comments(entry);
        }
    }
    return comments;
}

static void drop_references(ed_document* document, const pni_names* ids)
{
    pni_map gone = {0};
    for (size_t i = 0; i < ids->count; i++) {
        pni_map_set(&gone, ids->items[i], &gone);
    }
    for (size_t i = 0; i < ids->count; i++) {
        for (size_t j = 0; j < ed_document_mentions(document, ids->items[i]).count; j++) {
            ed_entry* entry = ed_document_mentions(document, ids->items[i]).items[j];
            if (ed_entry_is_attached(entry)) {
                ed_entry_set_body(entry, ed_json_redirect(entry->text.body, unless_gone, &gone));
            }
        }
    }
    pni_map_free(&gone, NULL);
}

void ed_actors_delete(ed_actor* const* actors, size_t count)
{
    ed_actors topmost = ed_actors_topmost(actors, count);
    if (topmost.count == 0) {
        return;
    }
    ed_scene* scene = topmost.items[0]->scene;
    ed_begin(scene->project, "Delete");
    pni_names ids = {0};
    size_t comments = 0;
    for (size_t i = 0; i < topmost.count; i++) {
        if (is_root(topmost.items[i])) {
            ed_log(scene->project, PN_LOG_ERROR, "a template's root cannot be deleted");
            continue;
        }
        ed_actors family = ed_actor_family(topmost.items[i]);
        for (size_t j = 0; j < family.count; j++) {
            if (family.items[j]->id && ed_actor_with_id(scene, family.items[j]->id) == family.items[j]) {
                pni_push(ids, pni_copy_text(family.items[j]->id));
            }
        }
        comments += take_out(&family);
        free(family.items);
    }
    ed_log_lost_comments(scene->document, comments);
    drop_references(scene->document, &ids);
    pni_names_free(&ids);
    free(topmost.items);
    ed_finish(scene->project);
}

// Moving

bool ed_actor_can_move(const ed_actor* actor, ed_spot spot, pn_error* why)
{
    why = why ? why : &(pn_error){0};
    const ed_actor* parent = spot.parent;
    if (ed_actor_is_born(actor)) {
        return pni_fail(why, "an actor that a template brings keeps its place; move it in the template");
    }
    if (is_root(actor)) {
        return pni_fail(why, "a template's root cannot be moved");
    }
    if (parent && (parent->scene != actor->scene || parent == actor ||
                   pn_actor_is_below(actor->scene->world, parent->entity, actor->entity))) {
        return pni_fail(why, "an actor cannot go below itself, or into another scene");
    }
    if (parent && !has_transform(actor)) {
        return pni_fail(why, "an actor without a transform can have no parent");
    }
    return has_room(actor->entry, spot, why);
}

static void keep_in_place(ed_actor* actor, pn_matrix matrix)
{
    pn_world* world = actor->scene->world;
    pn_transform_set_world_matrix(world, actor->entity, matrix);
    const pn_transform* local = pn_get(world, actor->entity, &pn_transform_type);
    ed_entry_note_change(actor->entry);
    ed_actor_set_pose(actor, (pn_pose){local->position, local->rotation, local->scale});
}

static void move(ed_actor* actor, ed_spot spot)
{
    pn_world* world = actor->scene->world;
    pn_entity former = pn_actor_parent(world, actor->entity);
    pn_matrix matrix = pn_transform_world_matrix(world, actor->entity);
    ed_entry_pin_key(actor->entry);
    ed_entry_put(actor->entry, spot);
    ed_scene_sync(actor->scene);
    if (pn_actor_parent(world, actor->entity) != former) {
        keep_in_place(actor, matrix);
    }
}

static bool is_among(const ed_actor* actor, const ed_actors* actors)
{
    bool found = false;
    for (size_t i = 0; i < actors->count && !found; i++) {
        found = actors->items[i] == actor;
    }
    return found;
}

void ed_actors_move(ed_actor* const* actors, size_t count, ed_spot spot)
{
    ed_actors topmost = ed_actors_topmost(actors, count);
    if (topmost.count == 0) {
        return;
    }
    ed_scene* scene = topmost.items[0]->scene;
    while (is_among(spot.next, &topmost)) {
        spot.next = ed_actor_of(scene, pn_actor_next_sibling(scene->world, spot.next->entity));
    }
    pn_error why;
    bool can = true;
    for (size_t i = 0; i < topmost.count && can; i++) {
        can = ed_actor_can_move(topmost.items[i], spot, &why);
    }
    if (!can) {
        ed_log_error(scene->project, &why);
    }
    ed_begin(scene->project, "Move in the hierarchy");
    for (size_t i = 0; i < topmost.count && can; i++) {
        move(topmost.items[i], spot);
    }
    ed_finish(scene->project);
    free(topmost.items);
}
