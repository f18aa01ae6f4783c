// Deciding which actors a merge keeps, and the parent of each.
#include "scene/merge_state.h"

// For an actor that exists on that side, and is not the root.
static merge_actor* parent_on(const merge_actor* actor, pni_side side)
{
    return actor->owner ? actor->owner : actor->entries[side]->parent->actor;
}

static bool exists_on(const merge_actor* actor, pni_side side)
{
    const pni_value* value = pni_merge_value(actor, side);
    if (!actor->owner) {
        return value != NULL;
    }
    // An instance that both sides added started with all that its template has.
    const bool* owner = actor->owner->exists;
    bool has_owner = owner[side] || (side == PNI_BASE && owner[PNI_OURS] && owner[PNI_THEIRS]);
    return has_owner && !(value && value->kind == PNI_NULL);
}

static bool only_kept_by(const merge_actor* actor, pni_side side)
{
    return actor->exists[PNI_BASE] && actor->exists[side] && !actor->exists[pni_other_side(side)];
}

static merge_actor* top_of_deletion(merge_actor* actor, pni_side keeper)
{
    merge_actor* top = actor;
    while (!top->deleted_with && only_kept_by(parent_on(top, keeper), keeper)) {
        top = parent_on(top, keeper);
    }
    if (!top->deleted_with) {
        top->deleted_with = top;
    }
    for (merge_actor* below = actor; !below->deleted_with; below = parent_on(below, keeper)) {
        below->deleted_with = top->deleted_with;
    }
    return actor->deleted_with;
}

static void find_dispute(merger* self, merge_actor* actor, pni_side side)
{
    const char* keeper = pni_side_name(side);
    const char* deleter = pni_side_name(pni_other_side(side));
    merge_actor* parent = parent_on(actor, side);
    bool placed = !actor->exists[PNI_BASE] || parent != parent_on(actor, PNI_BASE);
    if (only_kept_by(actor, side)) {
        merge_actor* top = top_of_deletion(actor, side);
        const char* field = placed ? "parent" : pni_merge_changed_field(self, actor, side);
        if (field) {
            top->disputed = true;
            pni_merge_conflict(self, actor, "%s: %s changes it, and %s deletes the actor", field, keeper,
                               deleter);
        }
    }
    if (placed && only_kept_by(parent, side)) {
        top_of_deletion(parent, side)->disputed = true;
        pni_merge_conflict(self, actor, "parent: %s puts it under %s, which %s deletes", keeper,
                           pni_merge_label(self, parent), deleter);
    }
}

void pni_merge_find_disputes(merger* self)
{
    for (size_t i = 0; i < self->actors.count; i++) {
        for (pni_side side = 0; side < PNI_SIDES; side++) {
            self->actors.items[i]->exists[side] = exists_on(self->actors.items[i], side);
        }
    }
    for (size_t i = 1; i < self->actors.count; i++) {
        for (pni_side side = PNI_OURS; side < PNI_SIDES; side++) {
            if (self->actors.items[i]->exists[side]) {
                find_dispute(self, self->actors.items[i], side);
            }
        }
    }
}

// A link may lead into the parent's template, as in "ship/gun". Otherwise it is only a way of writing.
static const char* inner_link(const merge_entry* entry)
{
    const char* id = entry->parent->id;
    return !entry->link ? "" : entry->link + (id ? strlen(id) : 0);
}

static bool same_place(const merge_actor* actor, pni_side a, pni_side b)
{
    return actor->exists[a] && parent_on(actor, a) == parent_on(actor, b) &&
           strcmp(inner_link(actor->entries[a]), inner_link(actor->entries[b])) == 0;
}

static pni_side choose_place(merger* self, const merge_actor* actor)
{
    if (actor->owner || !actor->exists[PNI_OURS] || !actor->exists[PNI_THEIRS]) {
        return actor->exists[PNI_OURS] ? PNI_OURS : PNI_THEIRS;
    }
    if (same_place(actor, PNI_OURS, PNI_THEIRS)) {
        const merge_entry* base = actor->entries[PNI_BASE];
        bool only_they_rewrote = base && !base->link == !actor->entries[PNI_OURS]->link &&
                                 !base->link != !actor->entries[PNI_THEIRS]->link;
        return only_they_rewrote ? PNI_THEIRS : PNI_OURS;
    }
    if (same_place(actor, PNI_BASE, PNI_OURS)) {
        return PNI_THEIRS;
    }
    if (same_place(actor, PNI_BASE, PNI_THEIRS)) {
        return PNI_OURS;
    }
    pni_merge_conflict(self, actor, "parent: ours puts it under %s, and theirs under %s",
                       pni_merge_label(self, parent_on(actor, PNI_OURS)),
                       pni_merge_label(self, parent_on(actor, PNI_THEIRS)));
    return self->winner;
}

static bool survives(const merger* self, const merge_actor* actor)
{
    if (actor->deleted_with) {
        return actor->deleted_with->disputed && actor->exists[self->winner];
    }
    return actor->exists[PNI_OURS] || actor->exists[PNI_THEIRS];
}

static void revive(const merger* self, merge_actor* actor)
{
    actor->alive = actor->exists[self->winner];
    for (size_t i = 0; i < actor->overrides.count; i++) {
        revive(self, actor->overrides.items[i]);
    }
}

static bool can_go_back(const merger* self, const merge_actor* actor)
{
    return actor->exists[self->winner] && parent_on(actor, actor->place) != parent_on(actor, self->winner);
}

static void leave_path(merge_actors* path)
{
    path->items[--path->count]->on_path = false;
}

// The winner's own version has no cycle, so one of these actors is where the other side put it.
static void break_cycle(merger* self, merge_actors* path)
{
    while (!can_go_back(self, path->items[path->count - 1])) {
        leave_path(path);
    }
    merge_actor* actor = path->items[path->count - 1];
    pni_merge_conflict(self, actor,
                       "parent: a cycle, since theirs puts it under %s, which ours puts below it",
                       pni_merge_label(self, parent_on(actor, actor->place)));
    actor->place = self->winner;
}

// Climbs to the root, and mends in the winner's favour whatever is in the way.
static void settle(merger* self, merge_actors* path)
{
    while (path->count > 0) {
        merge_actor* actor = path->items[path->count - 1];
        merge_actor* parent = parent_on(actor, actor->place);
        if (parent->rooted) {
            actor->rooted = true;
            leave_path(path);
        } else if (parent->on_path) {
            break_cycle(self, path);
        } else if (parent->alive) {
            parent->on_path = true;
            pni_push(*path, parent);
        } else if (can_go_back(self, actor)) {
            actor->place = self->winner;
        } else if (actor->exists[self->winner]) {
            revive(self, parent);
        } else {
            actor->alive = false;
            leave_path(path);
        }
    }
}

void pni_merge_place(merger* self)
{
    for (size_t i = 0; i < self->actors.count; i++) {
        merge_actor* actor = self->actors.items[i];
        actor->alive = survives(self, actor);
        actor->rooted = i == 0;
        actor->place = i == 0 ? PNI_OURS : choose_place(self, actor);
        actor->held.count = 0;
    }
    merge_actors path = {0};
    for (size_t i = 1; i < self->actors.count; i++) {
        merge_actor* actor = self->actors.items[i];
        if (actor->alive && !actor->rooted) {
            actor->on_path = true;
            pni_push(path, actor);
            settle(self, &path);
        }
    }
    free(path.items);
    for (size_t i = 1; i < self->actors.count; i++) {
        merge_actor* actor = self->actors.items[i];
        if (actor->alive && !actor->owner) {
            pni_push(actor->entries[actor->place]->holder->actor->held, actor);
        }
    }
}
