// Parents and children, and the activity that passes from one to the other. Nothing here recurses.
#include "scene/stage.h"

// NULL for a parent that has ended.
static pni_children* children_of(const pn_world* world, pn_entity parent)
{
    if (!parent) {
        return &pni_stage_of(world)->top_level;
    }
    pni_actor* actor = pni_actor_get(world, parent);
    return actor ? &actor->children : NULL;
}

static void note_children(pni_stage* stage, pn_entity parent)
{
    pni_actor* actor = parent ? pni_actor_get(stage->world, parent) : NULL;
    stage->hierarchy_version += parent != 0;
    if (actor) {
        actor->children_version++;
        pni_tell_edit(stage->world, parent);
    }
}

// `next` is null for the end of the list.
static void link_before(pni_stage* stage, pn_entity entity, pn_entity parent, pn_entity next)
{
    const pn_world* world = stage->world;
    pni_children* siblings = children_of(world, parent);
    pn_entity* back_link = next ? &pni_actor_get(world, next)->previous_sibling : &siblings->last;
    pn_entity previous = *back_link;
    *back_link = entity;
    *(previous ? &pni_actor_get(world, previous)->next_sibling : &siblings->first) = entity;

    pni_actor* actor = pni_actor_get(world, entity);
    actor->parent = parent;
    actor->previous_sibling = previous;
    actor->next_sibling = next;
    actor->listed = true;
    note_children(stage, parent);
    while (stage->has_parent.count <= (uint32_t)entity) {
        pni_push(stage->has_parent, false);
    }
    stage->has_parent.items[(uint32_t)entity] = parent != 0;
}

void pni_actor_link(pni_stage* stage, pn_entity actor, pn_entity parent)
{
    link_before(stage, actor, parent, 0);
}

void pni_actor_unlink(pni_stage* stage, pni_actor* actor)
{
    if (!actor->listed) {
        return;
    }
    pni_children orphans;
    pni_children* siblings = children_of(stage->world, actor->parent);
    siblings = siblings ? siblings : &orphans;
    pni_actor* previous = pni_actor_get(stage->world, actor->previous_sibling);
    pni_actor* next = pni_actor_get(stage->world, actor->next_sibling);
    *(previous ? &previous->next_sibling : &siblings->first) = actor->next_sibling;
    *(next ? &next->previous_sibling : &siblings->last) = actor->previous_sibling;
    actor->previous_sibling = actor->next_sibling = 0;
    actor->listed = false;
    note_children(stage, actor->parent);
}

void pni_actor_put_before(pni_stage* stage, pn_entity entity, pn_entity sibling)
{
    pni_actor* actor = pni_actor_get(stage->world, entity);
    pni_actor_unlink(stage, actor);
    link_before(stage, entity, actor->parent, sibling);
}

pn_entity pn_actor_parent(const pn_world* world, pn_entity entity)
{
    const pni_actor* actor = pni_actor_get(world, entity);
    return actor ? actor->parent : 0;
}

pn_entity pn_actor_first_child(const pn_world* world, pn_entity actor)
{
    const pni_children* children = children_of(world, actor);
    return children ? children->first : 0;
}

pn_entity pn_actor_last_child(const pn_world* world, pn_entity actor)
{
    const pni_children* children = children_of(world, actor);
    return children ? children->last : 0;
}

pn_entity pn_actor_next_sibling(const pn_world* world, pn_entity entity)
{
    const pni_actor* actor = pni_actor_get(world, entity);
    return actor ? actor->next_sibling : 0;
}

pn_entity pn_actor_previous_sibling(const pn_world* world, pn_entity entity)
{
    const pni_actor* actor = pni_actor_get(world, entity);
    return actor ? actor->previous_sibling : 0;
}

pn_entity pn_actor_root(const pn_world* world, pn_entity actor)
{
    while (pn_actor_parent(world, actor)) {
        actor = pn_actor_parent(world, actor);
    }
    return pn_entity_alive(world, actor) ? actor : 0;
}

pn_entity pni_actor_after(const pn_world* world, pn_entity root, pn_entity actor, bool descend)
{
    pn_entity next = descend ? pn_actor_first_child(world, actor) : 0;
    for (; !next && actor && actor != root; actor = pn_actor_parent(world, actor)) {
        next = pn_actor_next_sibling(world, actor);
    }
    return next;
}

// The way up from a descendant is never longer than the ancestor's subtree is large. Counting both at once
// keeps a long chain cheap to build from either end.
bool pn_actor_is_below(const pn_world* world, pn_entity actor, pn_entity ancestor)
{
    if (!ancestor) {
        return pn_actor_alive(world, actor);
    }
    for (pn_entity counted = ancestor; actor && counted;
         counted = pni_actor_after(world, ancestor, counted, true)) {
        actor = pn_actor_parent(world, actor);
        if (actor == ancestor) {
            return true;
        }
    }
    return false;
}

size_t pn_actor_index(const pn_world* world, pn_entity actor)
{
    size_t index = 0;
    while ((actor = pn_actor_previous_sibling(world, actor))) {
        index++;
    }
    return index;
}

void pn_actor_set_index(pn_world* world, pn_entity entity, size_t index)
{
    pni_actor* actor = pni_actor_promote(world, entity);
    if (!actor) {
        return;
    }
    pni_actor_unlink(pni_stage_of(world), actor);
    pn_entity next = index < pn_entity_count(world) ? pn_actor_first_child(world, actor->parent) : 0;
    for (; next && index > 0; index--) {
        next = pn_actor_next_sibling(world, next);
    }
    link_before(pni_stage_of(world), entity, actor->parent, next);
}

static void move_under(pn_world* world, pn_entity entity, pn_entity parent, bool keep_world)
{
    pni_actor* actor = pni_actor_get(world, entity);
    bool stays = actor->parent == parent;
    pn_matrix pose = keep_world && !stays ? pn_transform_world_matrix(world, entity) : (pn_matrix){0};
    if (actor->born && !stays) {
        actor->born = false;
        pn_text_set(&actor->file_id, NULL);
    }
    pni_actor_unlink(pni_stage_of(world), actor);
    pni_actor_link(pni_stage_of(world), entity, parent);
    if (keep_world && !stays) {
        pn_transform_set_world_matrix(world, entity, pose);
    }
    pn_transform* transform = pn_get(world, entity, &pn_transform_type);
    if (transform && !stays) {
        transform->internal.jumps++; // its local values have another meaning now
    }
    pni_actor_refresh_activity(pni_stage_of(world), entity);
}

bool pn_actor_set_parent(pn_world* world, pn_entity actor, pn_entity parent, bool keep_world)
{
    bool parent_fits = !parent || (pn_get(world, parent, &pn_transform_type) && parent != actor &&
                                   !pn_actor_is_below(world, parent, actor));
    if (!parent_fits || !pn_get(world, actor, &pn_transform_type) || !pni_actor_promote(world, actor) ||
        (parent && !pni_actor_promote(world, parent))) {
        return false;
    }
    move_under(world, actor, parent, keep_world);
    pni_note_edit(world, actor);
    return true;
}

void pni_transform_removed(pn_world* world, pn_entity entity, void* data)
{
    (void)data;
    if (!pn_actor_alive(world, entity) || pn_world_stopped(world)) {
        return;
    }
    pn_entity parent = pn_actor_parent(world, entity);
    while (pn_actor_first_child(world, entity)) {
        move_under(world, pn_actor_first_child(world, entity), parent, true);
    }
    if (parent) {
        move_under(world, entity, 0, false);
    }
}

static void set_tag(pn_world* world, pn_entity entity, bool inactive)
{
    if (inactive) {
        pn_add(world, entity, &pn_inactive_type);
    } else {
        pn_remove(world, entity, &pn_inactive_type);
    }
}

// Parts whose on_activity hook is due go into `told`.
static void set_inactive(pni_stage* stage, pn_entity entity, pni_actor* actor, bool inactive, pni_parts* told)
{
    actor->inactive = inactive;
    set_tag(stage->world, entity, inactive);
    for (size_t i = 0; i < actor->parts.count; i++) {
        pni_part* part = actor->parts.items[i];
        part->dormant = inactive || part->start_due;
        if (part->start_due && !inactive) {
            pni_push(stage->awakened, part);
        }
        if (part->holder && part->holder != entity) {
            set_tag(stage->world, part->holder, inactive);
        }
        if (part->holder && part->started && part->kind->type->on_activity) {
            pni_push(*told, part);
        }
    }
}

void pni_actor_refresh_activity(pni_stage* stage, pn_entity root)
{
    pn_world* world = stage->world;
    pni_parts told = {0};
    pni_note_edit(world, root);
    pni_lock(world);
    for (pn_entity entity = root; entity;) {
        pni_actor* actor = pni_actor_get(world, entity);
        const pni_actor* parent = pni_actor_get(world, actor->parent);
        bool inactive = actor->disabled || (parent && parent->inactive);
        bool changes = inactive != actor->inactive;
        if (changes) {
            set_inactive(stage, entity, actor, inactive, &told);
        }
        entity = pni_actor_after(world, root, entity, changes);
    }
    // Only now, since a hook may change the hierarchy.
    for (size_t i = 0; i < told.count; i++) {
        const pni_part* part = told.items[i];
        void* data = pn_get(world, part->holder, part->kind->type);
        if (data) {
            part->kind->type->on_activity(world, part->holder, data);
        }
    }
    free(told.items);
    pni_unlock(world);
}

bool pn_actor_enabled(const pn_world* world, pn_entity entity)
{
    const pni_actor* actor = pni_actor_get(world, entity);
    return actor ? !actor->disabled : pn_entity_alive(world, entity);
}

bool pn_actor_active(const pn_world* world, pn_entity entity)
{
    const pni_actor* actor = pni_actor_get(world, pn_actor_of(world, entity));
    return actor ? !actor->inactive : pn_entity_alive(world, entity);
}

void pn_actor_set_enabled(pn_world* world, pn_entity entity, bool enabled)
{
    pni_actor* actor = pni_actor_promote(world, entity);
    if (actor) {
        actor->disabled = !enabled;
        pni_actor_refresh_activity(pni_stage_of(world), entity);
    }
}

static bool has_component(pni_stage* stage, pn_entity entity, const char* name)
{
    pni_actor_adopt(stage, entity);
    const pni_kind* kind = pni_kind_find(stage, name, strlen(name));
    const pni_actor* actor = pni_actor_get(stage->world, entity);
    for (size_t i = 0; i < actor->parts.count; i++) {
        if (actor->parts.items[i]->kind == kind && pni_part_visible(actor->parts.items[i])) {
            return true;
        }
    }
    return false;
}

static bool matches(pn_world* world, pn_entity actor, const pn_search* search)
{
    for (int i = 0; search && i < PN_MAX_TERMS && search->with[i]; i++) {
        if (!pn_get(world, actor, search->with[i])) {
            return false;
        }
    }
    return !search || ((!search->name || strcmp(pn_actor_name(world, actor), search->name) == 0) &&
                       (!search->tag || strcmp(pn_actor_tag(world, actor), search->tag) == 0) &&
                       (!search->component || has_component(pni_stage_of(world), actor, search->component)));
}

static pn_entity next_match(pn_world* world, pn_entity root, pn_entity actor, const pn_search* search)
{
    do {
        actor = pni_actor_after(world, root, actor, true);
    } while (actor && !matches(world, actor, search));
    return actor;
}

pn_entity pn_actor_search(pn_world* world, pn_entity root, const pn_search* search)
{
    return next_match(world, root, root, search);
}

void pn_actor_walk(pn_world* world, pn_entity root, const pn_search* search, pn_visit_fn* visit,
                   void* context)
{
    pni_entities found = {0};
    for (pn_entity actor = root; (actor = next_match(world, root, actor, search));) {
        pni_push(found, actor);
    }
    for (size_t i = 0; i < found.count; i++) {
        if (pn_actor_alive(world, found.items[i]) && !visit(world, found.items[i], context)) {
            break;
        }
    }
    free(found.items);
}
