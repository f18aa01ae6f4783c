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

PN_BEGIN_C

/// The C type of a field's member.
typedef enum pn_field_kind {
    PN_BOOL,     ///< bool
    PN_INT,      ///< int32_t; a fraction is truncated
    PN_FLOAT,    ///< float
    PN_ENUM,     ///< An enum the size of an int; written as one of `choices`
    PN_TEXT,     ///< char*, owned by the world, where NULL is ""; write it with pn_text_set
    PN_VEC2,     ///< pn_vec2
    PN_VEC3,     ///< pn_vec3; two numbers leave z alone
    PN_ROTATION, ///< pn_vec3 of Euler angles in degrees; one number is a turn about Z
    PN_COLOR,    ///< pn_color; three or four numbers, or "#rrggbb" with or without alpha
    PN_ENTITY,   ///< pn_entity; saving, loading and cloning keep it pointing at the right actor
    PN_LIST,     ///< pn_list of `element` structs, owned by the world
} pn_field_kind;

/// Each kind has a folder of resources/, and names of its own.
typedef enum pn_asset_kind {
    PN_ASSET_NONE,
    PN_ASSET_IMAGE,
    PN_ASSET_SOUND,
    PN_ASSET_FONT,
    PN_ASSET_TEMPLATE,
    PN_ASSET_SHEET,     ///< The JSON of a sprite sheet, in resources/images.
    PN_ASSET_SHADER,    ///< A fragment shader, in resources/shaders.
    PN_ASSET_MAP,       ///< A map from Tiled, in resources/maps.
    PN_ASSET_ANIMATION, ///< A clip of keyframes, in resources/animations.
    PN_ASSET_MODEL,     ///< A glTF, GLB or SVG file, in resources/models.
} pn_asset_kind;

/// The bits of a pn_field's `flags`.
enum {
    /// Another name for bytes that a field before it covers, as `x` is for `position`.
    PN_FIELD_ALIAS = 1 << 0,

    /// Left out of saved scenes.
    PN_FIELD_TRANSIENT = 1 << 1,

    /// It only presents, and may differ between a run and its replay. Recordings do not hash it.
    PN_FIELD_COSMETIC = 1 << 2,

    /// The only field of a list's element. Files and scripts give the item as this value, not as an object.
    PN_FIELD_BARE = 1 << 3,

    /// A PN_INT that is a uint32_t of bits. A negative number stands for its low 32 bits, so -1 is all.
    PN_FIELD_BITS = 1 << 4,

    /// A server sends it to its clients, if its actor is Replicated. See net.h.
    PN_FIELD_REPLICATED = 1 << 5,

    // These hold back a field that would be sent: from the client that predicts its actor, from the others,
    // or from all.
    PN_FIELD_SKIP_OWNER = 1 << 6,
    PN_FIELD_SKIP_OTHERS = 1 << 7,
    PN_FIELD_LOCAL = PN_FIELD_SKIP_OWNER | PN_FIELD_SKIP_OTHERS,

    // A PN_TEXT that need not name a file, and so has no `asset`. If it does name one, the editor
    // changes it when that file is moved.
    PN_FIELD_MESH = 1 << 8,      ///< See mesh.h.
    PN_FIELD_COMPONENT = 1 << 9, ///< A component's key or type, which may be a script's.
};

/// One member of a struct, as files, scripts and the editor know it. Start it with PN_FIELD.
typedef struct pn_field {
    const char* name;
    pn_field_kind kind;
    size_t offset;

    /// The default; of every axis for a vector. For a colour it is 0xRRGGBBAA, or up to 255 every channel.
    /// An alias's counts unless it is 0. Text and lists start empty.
    double initial;
    double min, max;               ///< Numbers are clamped to this, with a warning. Both zero: any.
    const char* unit;              ///< Such as "m" or "degrees", or NULL.
    const char* doc;               ///< One line.
    const char* const* choices;    ///< Lower-case words, then NULL: a PN_ENUM's, or a PN_INT's after `max`.
    pn_asset_kind asset;           ///< PN_TEXT, or a list of it: what the text names, if anything.
    const struct pn_type* element; ///< PN_LIST: its items.
    unsigned flags;
    size_t size; ///< Of the member, or 0. One that does not suit `kind` ends the process with a message.

    double precision; ///< Its floats are replicated as multiples of this, and so take fewer bits. 0 is exact.
} pn_field;

/// Starts a pn_field for a member of a struct.
#define PN_FIELD(structure, member, field_kind)                                   \
    .name = #member, .kind = (field_kind), .offset = offsetof(structure, member), \
    .size = sizeof(((structure*)0)->member)

/// A function that scripts call as `component:Name()`. Set exactly one of the function pointers.
typedef struct pn_method {
    const char* name;
    const char* doc;
    void (*act)(pn_world* world, pn_entity entity);
    float (*get_float)(pn_world* world, pn_entity entity);
    void (*set_float)(pn_world* world, pn_entity entity, float value);
    pn_vec2 (*get_vec2)(pn_world* world, pn_entity entity);
    void (*set_vec2)(pn_world* world, pn_entity entity, pn_vec2 value);
    bool (*get_bool)(pn_world* world, pn_entity entity);

    /// For any other signature. Each field of `arguments` is a parameter, and each of `results` a result.
    /// Both structs start from their defaults, and either type may be NULL.
    void (*call)(pn_world* world, pn_entity entity, const void* arguments, void* results);
    const struct pn_type *arguments, *results;
    int required; ///< How many of the arguments must be given.
} pn_method;

/// `data` is the component of `entity`, or a resource with a null entity.
typedef void pn_hook_fn(pn_world* world, pn_entity entity, void* data);

/// `seconds` is the length of the tick or of the frame.
typedef void pn_update_fn(pn_world* world, pn_entity entity, void* data, float seconds);

/// What a behaviour learns when one of its actor's colliders meets another.
typedef struct pn_contact {
    pn_entity other;
    pn_vec2 point, normal; ///< Both are (-999, -999) for exits, and for the triggers of a Rigidbody.
    pn_vec2 relative_velocity;

    /// The rest is of a contact in 3D, and the three above are then x and y of these.
    bool is_3d;
    pn_vec3 point_3d;             ///< Like the normal, (-999, -999, -999) for exits.
    pn_vec3 normal_3d;            ///< Away from the other.
    pn_vec3 relative_velocity_3d; ///< Its own less the other's, before they met; zero for exits.

    /// The actors whose colliders met first, which may lie below those of the bodies. Null for exits.
    pn_entity collider, other_collider;
} pn_contact;

/// `contact` is borrowed for the length of the call.
typedef void pn_contact_fn(pn_world* world, pn_entity entity, void* data, const pn_contact* contact);

/// The address of a pn_type is its identity, so it must outlive every world that uses it.
typedef struct pn_type {
    const char* name;
    const char* doc;
    size_t size;              ///< Zero for a tag.
    const pn_field* fields;   ///< Ends with {0}. Members without a field start as zero.
    const pn_method* methods; ///< Ends with {0}.

    /// Adds, removes and destroys made in any hook wait until it has returned, so `data` stays good.
    pn_hook_fn* on_add; ///< A behaviour's "awake". In a scene, it sees the fields of the file.
    pn_hook_fn* on_remove;

    /// Called after a file or a script has written a field.
    void (*on_set)(void* data, const pn_field* field);

    /// Called with a copy of the fields that is about to be saved, cloned or hashed, to bring it up to date.
    pn_hook_fn* on_copy;

    // A type with any of the rest is a *behaviour*. Its entity becomes an actor, and it takes turns in order
    // with the actor's scripts, while it is enabled and the actor is active.

    pn_hook_fn* start;          ///< Once, before its first update.
    pn_update_fn* fixed_update; ///< In each tick, before the physics step.
    pn_update_fn* update;       ///< In each drawn frame, after the ticks.
    pn_update_fn* late_update;  ///< Likewise, after every update.

    /// Even if it is disabled, and while the entity has all its components. When the world ends, only
    /// on_remove is called, so that is where to free memory.
    pn_hook_fn* destroy;
    pn_contact_fn *collision_enter, *collision_exit;
    pn_contact_fn *trigger_enter, *trigger_exit;
    pn_contact_fn *collision_stay, *trigger_stay; ///< In each further tick of a Collider's contact.

    /// The actor has become active or inactive; pn_actor_active says which.
    pn_hook_fn* on_activity;

    /// pn_set writes over a component that is there, and no hook runs.
    bool set_in_place;

    /// If not 0, the members from here on belong to one instance, and pn_set does not copy them.
    size_t internal_offset;

    /// If not 0, a bool here is kept true while the component is disabled, for systems that read many.
    size_t disabled_offset;

    /// A registered type of the same name wins over this one without a warning. The engine's own have it.
    bool yields;

    /// NULL, or a PN_TEXT field that names an image which the component makes. Others in its file may name it
    /// too.
    const char* makes_image;

    /// Every field is PN_FIELD_REPLICATED, unless it is an alias, transient or cosmetic.
    bool replicated;

    /// A behaviour's OnInput: in each tick, on the server and on the client of the player who owns its actor,
    /// and again in a rewind. Read that player's actions and axes, and pn_net_input.
    void (*on_input)(pn_world* world, pn_entity entity, void* data, int player);
} pn_type;

/// Starts a pn_type for a struct: `{PN_TYPE(health, "Health"), .fields = health_fields}`.
#define PN_TYPE(structure, type_name) .name = (type_name), .size = sizeof(structure)

/// Ends a pn_type with its field table. In C++, give `fields` an array that has a name instead.
#define PN_FIELDS(...) .fields = ((const pn_field[]){__VA_ARGS__, {0}})

/// The member of a PN_LIST field. Read and write its items freely, and change their number as below.
typedef struct pn_list {
    void* items;
    size_t count;
} pn_list;

/// Elements for lists of plain values: pn_vec2, pn_vec3, pn_color, int32_t, float and text.
extern const pn_type pn_vec2_item, pn_vec3_item, pn_color_item, pn_int_item, pn_float_item, pn_text_item;

/// Appends an item with its defaults, and returns it.
void* pn_list_add(pn_list* list, const pn_type* element);
void pn_list_remove(pn_list* list, const pn_type* element, size_t index);
void pn_list_clear(pn_list* list, const pn_type* element);

/// Replaces the text of a PN_TEXT field with a copy of `text`.
void pn_text_set(char** field, const char* text);

/// Gives a struct of the caller's own the defaults of its type, whatever it held. No hook runs.
void pn_struct_init(const pn_type* type, void* data);

/// Frees the text and lists of such a struct, and leaves them empty.
void pn_struct_release(const pn_type* type, void* data);

PN_END_C
