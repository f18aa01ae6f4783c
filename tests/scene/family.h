// A component with every kind of field, and a picture of a subtree as text.
#pragma once

#include "probe.h"

typedef struct slot {
    char* label;
    pn_entity holder;
} slot;

static const pn_type slot_type = {PN_TYPE(slot, "a slot"), PN_FIELDS({PN_FIELD(slot, label, PN_TEXT)},
                                                                     {PN_FIELD(slot, holder, PN_ENTITY)})};

typedef struct cargo {
    int32_t count;
    float weight;
    bool sealed;
    char* label;
    pn_vec2 size;
    pn_color color;
    pn_entity owner;
    pn_list slots;
    int32_t scratch;
    int32_t undescribed;
} cargo;

static const pn_type cargo_type = {
    PN_TYPE(cargo, "Cargo"),
    PN_FIELDS({PN_FIELD(cargo, count, PN_INT), .initial = 1}, {PN_FIELD(cargo, weight, PN_FLOAT)},
              {PN_FIELD(cargo, sealed, PN_BOOL)}, {PN_FIELD(cargo, label, PN_TEXT)},
              {PN_FIELD(cargo, size, PN_VEC2)}, {PN_FIELD(cargo, color, PN_COLOR), .initial = 255},
              {PN_FIELD(cargo, owner, PN_ENTITY)}, {PN_FIELD(cargo, slots, PN_LIST), .element = &slot_type},
              {PN_FIELD(cargo, scratch, PN_INT), .flags = PN_FIELD_TRANSIENT}),
};

static inline pn_entity child_of(pn_world* world, pn_entity parent, const char* name)
{
    pn_entity child = pn_actor_create(world, name);
    assert_true(pn_actor_set_parent(world, child, parent, false));
    return child;
}

static inline cargo* cargo_of(const pn_world* world, pn_entity entity)
{
    cargo* found = pn_get(world, entity, &cargo_type);
    assert_non_null(found);
    return found;
}

static inline pn_entity below(pn_world* world, pn_entity root, const char* name)
{
    return pn_actor_search(world, root, &(pn_search){.name = name});
}

/// Such as "a(b c) d". The caller frees it.
static inline char* outline(const pn_world* world, pn_entity root)
{
    char* text = pni_copy_text("");
    for (pn_entity child = pn_actor_first_child(world, root); child;
         child = pn_actor_next_sibling(world, child)) {
        char* inner = outline(world, child);
        char* longer = pni_format("%s%s%s%s%s%s", text, text[0] ? " " : "", pn_actor_name(world, child),
                                  inner[0] ? "(" : "", inner, inner[0] ? ")" : "");
        free(inner);
        free(text);
        text = longer;
    }
    return text;
}

#define assert_outline(world, expected)         \
    do {                                        \
        char* drawn = outline(world, 0);        \
        assert_string_equal(drawn, (expected)); \
        free(drawn);                            \
    } while (0)
