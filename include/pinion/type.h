// A component or resource is a plain struct, described once. Scene files, Lua and `pinion check`
// all work from that description:
//
//     typedef struct health { int32_t points; } health;
//
//     static const pn_field health_fields[] = {
//         {PN_FIELD(health, points, PN_INT), .initial = 100, .max = 999, .doc = "Hits left."},
//         {0},
//     };
//     static const pn_type health_type = {.name = "Health", .size = sizeof(health), .fields = health_fields};
#pragma once

#include "pinion/base.h"

typedef enum pn_field_kind {
    PN_BOOL,     ///< bool
    PN_INT,      ///< int32_t; a fraction is truncated
    PN_FLOAT,    ///< float
    PN_ENUM,     ///< An enum the size of an int; written as one of `choices`
    PN_TEXT,     ///< char*, owned by the world, where NULL is ""; write it with pn_text_set
    PN_VEC2,     ///< pn_vec2
    PN_VEC3,     ///< pn_vec3; two numbers leave z alone
    PN_ROTATION, ///< pn_vec3 of Euler angles in degrees; one number is a turn about Z
} pn_field_kind;

typedef enum pn_asset_kind {
    PN_ASSET_NONE,
    PN_ASSET_IMAGE,
    PN_ASSET_SOUND,
    PN_ASSET_FONT,
    PN_ASSET_TEMPLATE,
} pn_asset_kind;

enum {
    /// Another name for bytes that a field before it covers, as `x` is for `position`.
    PN_FIELD_ALIAS = 1 << 0,
};

typedef struct pn_field {
    const char* name;
    pn_field_kind kind;
    size_t offset;
    double initial;             ///< The default; of every axis for a vector. Text starts empty.
    double min, max;            ///< Numbers are clamped to this, with a warning. Both zero: any.
    const char* unit;           ///< Such as "m" or "degrees", or NULL.
    const char* doc;            ///< One line.
    const char* const* choices; ///< PN_ENUM: lower-case words in the enum's order, then NULL.
    pn_asset_kind asset;        ///< PN_TEXT: what the text names, if anything.
    unsigned flags;
} pn_field;

/// Starts a pn_field for a member of a struct.
#define PN_FIELD(structure, member, field_kind) \
    .name = #member, .kind = (field_kind), .offset = offsetof(structure, member)

/// A function that scripts call as `component:Name()`. Set exactly one of the pointers.
typedef struct pn_method {
    const char* name;
    const char* doc;
    void (*act)(pn_world* world, pn_entity entity);
    float (*get_float)(pn_world* world, pn_entity entity);
    void (*set_float)(pn_world* world, pn_entity entity, float value);
    pn_vec2 (*get_vec2)(pn_world* world, pn_entity entity);
    void (*set_vec2)(pn_world* world, pn_entity entity, pn_vec2 value);
} pn_method;

/// `data` is the component of `entity`, or a resource with a null entity.
typedef void pn_hook_fn(pn_world* world, pn_entity entity, void* data);

/// The address of a pn_type is its identity, so it must outlive every world that uses it.
typedef struct pn_type {
    const char* name;
    const char* doc;
    size_t size;              ///< Zero for a tag.
    const pn_field* fields;   ///< Ends with {0}. Members without a field start as zero.
    const pn_method* methods; ///< Ends with {0}.

    /// Structural changes made in these two wait until the hook has returned.
    pn_hook_fn* on_add;
    pn_hook_fn* on_remove;

    /// Called after a file or a script has written a field.
    void (*on_set)(void* data, const pn_field* field);

    /// The turns of a component that is attached to an actor, in order with the actor's scripts.
    /// Structural changes wait here too, so `data` stays good while a turn spawns actors.
    pn_hook_fn* start;
    pn_hook_fn* update;
    pn_hook_fn* destroy;
} pn_type;

/// Replaces the text of a PN_TEXT field with a copy of `text`.
void pn_text_set(char** field, const char* text);
