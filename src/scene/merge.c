// Building the entries of a merged file.
#include "base/log.h"
#include "scene/merge_state.h"

typedef struct builder {
    merger* merge;
    int depth;
    const merge_actor* too_deep;
} builder;

static pni_value build_entry(builder* self, const merge_actor* actor);

static pni_values build_children(builder* self, const merge_actor* holder)
{
    merge_rows rows = {0};
    for (size_t i = 0; i < holder->held.count; i++) {
        merge_row row = {.actor = holder->held.items[i]};
        for (pni_side side = 0; side < PNI_SIDES; side++) {
            const merge_entry* entry = row.actor->entries[side];
            row.values[side] = entry && entry->holder->actor == holder ? entry->value : NULL;
        }
        pni_push(rows, row);
    }
    const merge_row* contested = pni_merge_order(&rows, self->merge->winner);
    if (contested) {
        pni_merge_conflict(self->merge, contested->actor,
                           "order: the two sides move it to different places among its siblings");
    }
    pni_values children = {0};
    for (size_t i = 0; i < rows.count; i++) {
        pni_value child = build_entry(self, rows.items[i].actor);
        pni_push(children, child);
    }
    free(rows.items);
    return children;
}

// Something empty stays if it was written so, but goes if the merge emptied it or a side took it away.
static bool stays_when_empty(const pni_value* const values[PNI_SIDES])
{
    const pni_value* ours = values[PNI_OURS];
    const pni_value* theirs = values[PNI_THEIRS];
    bool written_empty = (ours && ours->count == 0) || (theirs && theirs->count == 0);
    return written_empty && (!values[PNI_BASE] || (ours && theirs));
}

static pni_values build_overrides(builder* self, const merge_actor* owner)
{
    merge_rows rows = {0};
    for (size_t i = 0; i < owner->overrides.count; i++) {
        merge_row row = {.actor = owner->overrides.items[i]};
        for (pni_side side = 0; side < PNI_SIDES; side++) {
            row.values[side] = pni_merge_value(row.actor, side);
        }
        pni_push(rows, row);
    }
    pni_merge_order(&rows, PNI_OURS);
    pni_values overrides = {0};
    for (size_t i = 0; i < rows.count; i++) {
        const merge_actor* actor = rows.items[i].actor;
        pni_value entry = actor->alive ? build_entry(self, actor) : (pni_value){.kind = PNI_NULL};
        if (!actor->alive || entry.count > 0 || stays_when_empty(rows.items[i].values)) {
            pni_values_put(&overrides, actor->override_key, entry);
        }
    }
    free(rows.items);
    return overrides;
}

static void build_structure(builder* self, const merge_actor* actor, const merge_row* row,
                            pni_values* members)
{
    if (strcmp(row->key, "parent") == 0) {
        const pni_value* link = pni_value_member(pni_merge_value(actor, actor->place), row->key);
        if (link) {
            pni_push(*members, *link);
        }
        return;
    }
    bool is_list = strcmp(row->key, "overrides") != 0;
    pni_values held = is_list ? build_children(self, actor) : build_overrides(self, actor);
    if (held.count > 0 || stays_when_empty(row->values) || strcmp(row->key, "actors") == 0) {
        pni_value whole = pni_values_finish(&held, is_list ? PNI_LIST : PNI_OBJECT, self->merge->arena);
        pni_values_put(members, row->key, whole);
    }
}

// A side that deleted the actor has no say in its fields.
static merge_rows members_of(const merge_actor* actor)
{
    const pni_value* values[PNI_SIDES];
    for (pni_side side = 0; side < PNI_SIDES; side++) {
        values[side] = pni_merge_value(actor, actor->exists[side] ? side : PNI_BASE);
    }
    return pni_merge_members(values);
}

static pni_value build_entry(builder* self, const merge_actor* actor)
{
    // Each side may nest one chain below another. An entry and its list are two levels.
    if (2 * self->depth >= PNI_MAX_JSON_DEPTH) {
        self->too_deep = actor;
        return (pni_value){.kind = PNI_OBJECT, .line = actor->number};
    }
    self->depth++;
    pni_values members = {0};
    merge_rows rows = members_of(actor);
    for (size_t i = 0; i < rows.count; i++) {
        if (pni_merge_is_structure(self->merge, actor->number == 0, rows.items[i].key)) {
            build_structure(self, actor, &rows.items[i], &members);
        } else {
            pni_merge_field(self->merge, actor, &rows.items[i], &members);
        }
    }
    free(rows.items);
    self->depth--;
    pni_value entry = pni_values_finish(&members, PNI_OBJECT, self->merge->arena);
    entry.line = actor->number;
    return entry;
}

static pni_value build(builder* self, pni_side winner)
{
    self->merge->winner = winner;
    pni_merge_place(self->merge);
    return build_entry(self, self->merge->actors.items[0]);
}

static bool build_result(merger* self, pn_error* error)
{
    builder building = {.merge = self};
    pni_merge_find_disputes(self);
    pni_value ours = build(&building, PNI_OURS);
    self->result->root = ours;
    if (self->result->conflicts.count > 0) {
        pni_value theirs = build(&building, PNI_THEIRS);
        self->result->root = pni_merge_mark(self, &ours, &theirs);
    }
    return !building.too_deep ||
           pni_fail(error, "the merge would nest %s more than %d actors deep",
                    pni_merge_label(self, building.too_deep), PNI_MAX_JSON_DEPTH / 2 - 1);
}

bool pni_merge(const pni_value* const versions[PNI_SIDES], const char* const paths[PNI_SIDES],
               pni_merged* merged, pn_error* error)
{
    *merged = (pni_merged){0};
    merger self = {.result = merged, .arena = &merged->arena, .top_key = "children", .winner = PNI_OURS};
    self.base_is_saved = pni_value_member(versions[PNI_BASE], "version") != NULL;
    for (pni_side side = 0; side < PNI_SIDES; side++) {
        self.top_key = pni_value_member(versions[side], "actors") ? "actors" : self.top_key;
    }
    bool built = pni_merge_match(&self, versions, paths, error) && build_result(&self, error);
    for (size_t i = 0; i < self.actors.count; i++) {
        free(self.actors.items[i]->held.items);
        free(self.actors.items[i]->overrides.items);
    }
    free(self.actors.items);
    if (!built) {
        pni_merged_free(merged);
    }
    return built;
}

void pni_merged_free(pni_merged* merged)
{
    pni_names_free(&merged->conflicts);
    pni_arena_free(&merged->arena);
}
