// Joining the result in which our side wins and the one in which theirs does.
#include "scene/merge_state.h"

typedef struct marker {
    merger* merge;
    const pni_value** theirs; // their entry for each actor, while its list is being joined
} marker;

typedef enum level {
    TOP,
    ENTRY,
    OVERRIDES,
    FIELDS,
} level;

static void put_only(pni_values* items, const pni_value* value, int side)
{
    if (value) {
        pni_push(*items, *value);
        items->items[items->count - 1].line = side;
    }
}

static pni_value join_objects(marker* self, const pni_value* ours, const pni_value* theirs, level at);

// Where their list has each of our entries, or 0.
static uintptr_t* find_counterparts(marker* self, const pni_value* ours, const pni_value* theirs)
{
    uintptr_t* places = pni_alloc(ours->count * sizeof *places);
    for (size_t i = 0; i < theirs->count; i++) {
        self->theirs[theirs->items[i].line] = &theirs->items[i];
    }
    for (size_t i = 0; i < ours->count; i++) {
        places[i] = (uintptr_t)self->theirs[ours->items[i].line];
    }
    for (size_t i = 0; i < theirs->count; i++) {
        self->theirs[theirs->items[i].line] = NULL;
    }
    return places;
}

static pni_value join_lists(marker* self, const pni_value* ours, const pni_value* theirs)
{
    uintptr_t* places = find_counterparts(self, ours, theirs);
    bool* in_step = pni_merge_rising(places, ours->count);
    pni_values items = {0};
    size_t next = 0;
    for (size_t i = 0; i < ours->count; i++) {
        if (!in_step[i] || !places[i]) {
            put_only(&items, &ours->items[i], PNI_ONLY_OURS);
            continue;
        }
        while ((uintptr_t)&theirs->items[next] != places[i]) {
            put_only(&items, &theirs->items[next++], PNI_ONLY_THEIRS);
        }
        pni_value entry = join_objects(self, &ours->items[i], &theirs->items[next++], ENTRY);
        pni_push(items, entry);
    }
    while (next < theirs->count) {
        put_only(&items, &theirs->items[next++], PNI_ONLY_THEIRS);
    }
    free(in_step);
    free(places);
    return pni_values_finish(&items, PNI_LIST, self->merge->arena);
}

static void join_member(marker* self, const merge_row* row, level at, pni_values* members)
{
    const pni_value* ours = row->values[PNI_OURS];
    const pni_value* theirs = row->values[PNI_THEIRS];
    bool is_entry = at == TOP || at == ENTRY;
    if (is_entry && ours && theirs && strcmp(row->key, pni_merge_list_key(self->merge, at == TOP)) == 0) {
        pni_values_put(members, row->key, join_lists(self, ours, theirs));
    } else if (pni_merge_is_divisible(ours) && pni_merge_is_divisible(theirs)) {
        level inner = at == OVERRIDES                                  ? ENTRY
                      : is_entry && strcmp(row->key, "overrides") == 0 ? OVERRIDES
                                                                       : FIELDS;
        pni_values_put(members, row->key, join_objects(self, ours, theirs, inner));
    } else if (pni_merge_same(ours, theirs)) {
        pni_push(*members, *ours);
    } else {
        put_only(members, ours, PNI_ONLY_OURS);
        put_only(members, theirs, PNI_ONLY_THEIRS);
    }
}

static pni_value join_objects(marker* self, const pni_value* ours, const pni_value* theirs, level at)
{
    pni_values members = {0};
    merge_rows rows = pni_merge_members((const pni_value* const[]){NULL, ours, theirs});
    for (size_t i = 0; i < rows.count; i++) {
        join_member(self, &rows.items[i], at, &members);
    }
    free(rows.items);
    return pni_values_finish(&members, PNI_OBJECT, self->merge->arena);
}

pni_value pni_merge_mark(merger* self, const pni_value* ours, const pni_value* theirs)
{
    marker marking = {self, pni_alloc(self->actors.count * sizeof(pni_value*))};
    pni_value joined = join_objects(&marking, ours, theirs, TOP);
    free(marking.theirs);
    return joined;
}
