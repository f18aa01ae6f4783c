// What the steps of a merge share. It matches the entries of the three versions to actors, and builds the
// result with our side winning each conflict. If there was any, it builds it again with theirs winning, and
// marks where the two differ.
#pragma once

#include "base/map.h"
#include "scene/merge.h"

/// An actor as one version has it. The root of the file is one too, and so is each member of "overrides".
typedef struct merge_entry {
    const pni_value* value;
    const char* id;
    const char* link; ///< Its "parent".
    bool is_override;
    struct merge_entry* holder; ///< The entry inside which it is written.
    struct merge_entry* parent; ///< The holder, or what the link names.
    struct merge_entry* children;
    size_t child_count;
    struct merge_entry* overrides;
    size_t override_count;
    struct merge_actor* actor;
    size_t walk; ///< The search for cycles that first came by.
} merge_entry;

typedef PNI_ARRAY(struct merge_actor*) merge_actors;

typedef struct merge_actor {
    int number;
    merge_entry* entries[PNI_SIDES];
    bool exists[PNI_SIDES];

    // An override exists wherever its owner does, with or without an entry, unless the entry is null.
    struct merge_actor* owner;
    const char* override_key;
    merge_actors overrides;

    // Actors that one side deleted together are kept or lost together. The topmost speaks for them.
    struct merge_actor* deleted_with;
    bool disputed;

    // In the result that is being built.
    bool alive;
    bool on_path;
    bool rooted;
    pni_side place; ///< The version that says where it goes.
    merge_actors held;
} merge_actor;

typedef struct merger {
    pni_merged* result;
    pni_arena* arena;
    const char* top_key; ///< "actors" in a scene, and "children" in a template.
    merge_actors actors; ///< The root is first, and an owner comes before its overrides.
    pni_side winner;
    bool base_is_saved; ///< Pinion wrote it.
} merger;

// merge_match.c

bool pni_merge_match(merger* self, const pni_value* const versions[], const char* const paths[],
                     pn_error* error);

/// The key under which the actor lists those that it holds.
const char* pni_merge_list_key(const merger* self, bool is_root);

/// Whether a member of an entry says how actors nest, and so is not merged as a field.
bool pni_merge_is_structure(const merger* self, bool is_root, const char* key);

// merge_place.c

/// Finds the deletions that the other side disagrees with.
void pni_merge_find_disputes(merger* self);

/// Decides which actors live and what each holds.
void pni_merge_place(merger* self);

// merge_order.c

typedef struct merge_row {
    const char* key;
    const pni_value* values[PNI_SIDES]; ///< NULL where it is absent.
    merge_actor* actor;

    // Used while ordering.
    bool moved[PNI_SIDES];
    uintptr_t rank[2];
} merge_row;

/// The items of three lists or objects, one row for each that is the same item in them.
typedef PNI_ARRAY(merge_row) merge_rows;

/// Sorts the rows so that the moves and insertions of both sides hold. Returns a row that the sides moved to
/// different places, where `winner` has its way, or NULL.
const merge_row* pni_merge_order(merge_rows* rows, pni_side winner);

/// Rows for the members of objects, in their merged order. Whatever is no object has no members.
merge_rows pni_merge_members(const pni_value* const objects[PNI_SIDES]);

/// Rows for the items of lists of strings, in no order.
merge_rows pni_merge_strings(const pni_value* const lists[PNI_SIDES]);

/// Which of the numbers are in a longest rising run, not all adjacent. The caller frees it.
bool* pni_merge_rising(const uintptr_t* numbers, size_t count);

// merge_fields.c

/// Records a conflict, unless the first build has done so.
void pni_merge_conflict(merger* self, const merge_actor* actor, const char* format, ...) PN_PRINTF(3);

/// Such as `actor "ship" (id k3f9x2)`. It lasts as long as the result.
const char* pni_merge_label(merger* self, const merge_actor* actor);

/// Adds the merged member to `members`, unless it is to be absent.
void pni_merge_field(merger* self, const merge_actor* actor, const merge_row* row, pni_values* members);

/// The path of a field that `side` changed, such as "transform.position", or NULL.
const char* pni_merge_changed_field(merger* self, const merge_actor* actor, pni_side side);

/// Whether it is an object whose members are merged one by one, as those of a reference are not.
bool pni_merge_is_divisible(const pni_value* value);

// merge_mark.c

/// Both results as one. The `line` of each entry in them is the number of its actor.
pni_value pni_merge_mark(merger* self, const pni_value* ours, const pni_value* theirs);

static inline pni_side pni_other_side(pni_side side)
{
    return side == PNI_OURS ? PNI_THEIRS : PNI_OURS;
}

static inline const char* pni_side_name(pni_side side)
{
    return side == PNI_OURS ? "ours" : "theirs";
}

static inline const pni_value* pni_merge_value(const merge_actor* actor, pni_side side)
{
    return actor->entries[side] ? actor->entries[side]->value : NULL;
}

/// Either may be absent.
static inline bool pni_merge_same(const pni_value* a, const pni_value* b)
{
    return a && b ? pni_value_equal(a, b) : a == b;
}
