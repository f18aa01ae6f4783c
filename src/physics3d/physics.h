// A world's 3D simulation.
//
// Components are plain data that the game writes freely, so each has a *record* that keeps a copy of what
// Jolt was last given. Before a step, all are compared with their copies. No script runs while Jolt does, so
// anything may be done to Jolt's world at any time.
#pragma once

#include "base/vectors.h"
#include "geometry/meshes.h"
#include "physics3d/jolt.h"
#include "pinion/model.h"
#include "pinion/physics3d.h"
#include "pinion/terrain.h"
#include "scene/stage.h"

#include <math.h>

// Within these, nothing that Jolt computes overflows a float.
#define PNI_MAX_POSITION3D 1e7f
#define PNI_MAX_SIZE3D 1e5f
#define PNI_MIN_SIZE3D 1e-3f
#define PNI_MAX_AMOUNT3D 1e9f

/// An actor whose transform matters to the simulation.
typedef struct pni_node {
    struct pni_node* parent; ///< The one that it follows.
    pn_transform* transform; ///< Good only in the step, until a callback runs. NULL if it has none.
    pn_transform seen;       ///< As the game or the simulation last left it.

    uint64_t version; ///< Goes up when the game has moved it or an ancestor,
    uint64_t jump;    ///< and this too if that was a teleport.
    uint64_t stirred; ///< The last step that moved it or an ancestor.

    pn_entity actor;
    struct pni_body3d* body;
    struct pni_collider3d* colliders; ///< The first of the actor's own.
    size_t holds;
    size_t depth;

    /// It moves without a Rigidbody3D, and what is below it is of its family. After a change, call
    /// pni_colliders3d_refresh_below.
    bool is_character;
} pni_node;

/// A shape of Jolt's, shared by all that ask for the same.
typedef struct pni_shape3d pni_shape3d;

/// What a collider's shape is made from, besides its own fields.
typedef struct pni_fitting {
    pni_shared_mesh* mesh; ///< Held, or NULL.
    pn_vec3 size;          ///< Of the MeshRenderer or the Terrain.
    uint64_t mesh_serial;
    uint64_t ground_version; ///< 0 without a Terrain.
    uint64_t points_hash;
} pni_fitting;

typedef struct pni_collider3d {
    // Like a node's transform.
    pn_collider3d* data;
    const pn_mesh_renderer* renderer;
    const pn_model* model;
    pn_terrain* terrain;

    pni_node* node;   ///< NULL once the component is gone.
    uint64_t version; ///< Of the node, when it was last placed.
    bool active;      ///< Its actor is.
    bool present;     ///< It was also enabled, when it was last looked at.
    bool stale;       ///< Something has changed that no comparison would show.
    pn_collider3d seen;
    pni_fitting fitting;

    pn_entity holder;
    struct pni_collider3d* next; ///< Of the same actor.
    struct pni_body3d* body;     ///< That it belongs to, or NULL.
    size_t member_index;
    pni_shape3d* shape;
    pni_jolt_piece piece; ///< Its shape is NULL while the collider is left out.
    pni_jolt_body* own;   ///< Of a trigger, or of one that belongs to no body.
    bool own_is_trigger;
} pni_collider3d;

typedef struct pni_body3d {
    pn_rigidbody3d* data; ///< Like a node's transform.
    pni_node* node;       ///< NULL once the component is gone.
    pni_jolt_body* jolt;  ///< NULL until it is made, and for all but an actor's first.
    uint64_t version, jump;
    uint64_t moved;  ///< The last step that moved it,
    uint64_t turned; ///< and that turned it.
    bool active, present;
    bool misplaced; ///< Its transform is out of range.
    bool simulated;
    bool stepped; ///< It has been simulated for a step since it last joined.
    bool steered; ///< Its motion is what takes it to its transform.
    bool dirty;   ///< It is in the simulation's list of that name.
    pn_rigidbody3d seen;

    pn_entity holder;
    PNI_ARRAY(pni_collider3d*) members;
} pni_body3d;

/// A callback for one of the two actors of a touch.
typedef struct pni_notice3d {
    pn_entity actor;
    pni_callback callback;
    pn_contact contact;
} pni_notice3d;

typedef struct pni_physics3d {
    pn_world* world;
    pni_stage* stage;
    const pni_jolt* jolt; ///< Both are NULL until the module has been opened.
    pni_jolt_world* space;
    bool unavailable;
    uint64_t steps;
    uint64_t clock; ///< The source of versions.

    PNI_ARRAY(pni_node*) nodes; ///< Parents before their children.
    pni_map node_by_actor;
    bool nodes_shuffled; ///< Some parent may come after its child.
    bool nodes_released;
    uint64_t hierarchy_version;

    /// The layout of the world at which the records' pointers to components were taken.
    uint64_t layout_version;
    bool pointers_good;

    // In the order of their creation. Those past the admitted ones have not been looked at.
    PNI_ARRAY(pni_body3d*) bodies;
    PNI_ARRAY(pni_collider3d*) colliders;
    size_t admitted_bodies, admitted_colliders;
    bool records_ended;

    PNI_ARRAY(pni_body3d*) dirty; ///< Their fields or their members have changed.
    PNI_ARRAY(pni_jolt_piece) pieces;
    pni_map shapes;

    pni_map touches;                   ///< How many pairs of bodies touch, for each pair of actors.
    PNI_ARRAY(pni_notice3d) postponed; ///< For actors that have not started.
    bool delivering;

    PNI_ARRAY(struct pni_joint3d*) joints;
    pni_entities breaks; ///< The holder of each joint that has broken in this step, and its other actor.
    PNI_ARRAY(struct pni_character*) characters;
    bool characters_arrived;

    // For queries.
    PNI_ARRAY(struct pni_find3d) finds;
    PNI_ARRAY(pn_hit3d) hits;
    pni_entities actors;
} pni_physics3d;

/// False for NaN.
static inline bool pni_within3d(pn_vec3 vector, float limit)
{
    return fabsf(vector.x) <= limit && fabsf(vector.y) <= limit && fabsf(vector.z) <= limit;
}

// physics.c

/// Adds the plugin to a world that lacks it.
pni_physics3d* pni_physics3d_of(pn_world* world);

/// NULL in a world that lacks it.
pni_physics3d* pni_physics3d_find(const pn_world* world);

/// Gives Jolt the colliders and bodies that are new. False if it has no world.
bool pni_physics3d_admit(pni_physics3d* physics);

/// For `pinion check`: makes the shapes of new colliders for the sake of their warnings, if there is Jolt.
void pni_physics3d_check(pn_world* world);

/// NULL, with a fault, if the world is full.
pni_jolt_body* pni_physics3d_create_body(pni_physics3d* physics, pni_jolt_body_def def);

// module.c

/// Loads the module unless it is loaded.
const pni_jolt* pni_jolt_load(pn_error* error);

// checks.c

/// Warns that `the TYPE of "ACTOR"` does what the format says.
void pni_physics3d_warn(pn_world* world, pn_entity entity, const pn_type* type, const char* format, ...)
    PN_PRINTF(4);

/// Files and scripts are checked as they write, but C code writes straight to the struct. This mends `data`,
/// and leaves a copy in `seen`.
void pni_physics3d_take_fields(pn_world* world, pn_entity entity, const pn_type* type, void* data,
                               void* seen);

/// Whether the value is within PNI_MAX_AMOUNT3D. If not it warns, in the name of the entity unless that is
/// null.
bool pni_physics3d_accepts(pn_world* world, pn_entity entity, const char* what, pn_vec3 value);

// nodes.c

/// The actor's node, which lasts while it is held.
pni_node* pni_node_acquire(pni_physics3d* physics, pn_entity actor);
void pni_node_release(pni_physics3d* physics, pni_node* node);

/// NULL if the actor has none.
pni_node* pni_node_find(const pni_physics3d* physics, pn_entity actor);

/// Takes note of what the game has done to the node and its ancestors, or to all nodes.
void pni_node_refresh(pni_physics3d* physics, pni_node* node);
void pni_nodes_refresh(pni_physics3d* physics);

/// Where it is in the world. False, with a warning in the name of `type`, if that is out of range.
bool pni_node_pose(const pni_physics3d* physics, const pni_node* node, const pn_type* type,
                   pni_jolt_pose* pose);
pn_vec3 pni_node_scale(const pni_physics3d* physics, const pni_node* node);

// shapes.c
//
// Each result is held, even if Jolt could make no shape of the input.

pni_shape3d* pni_shape3d_primitive(pni_physics3d* physics, pni_jolt_primitive kind, pn_vec3 size, bool sharp);
pni_shape3d* pni_shape3d_of_mesh(pni_physics3d* physics, const pni_shared_mesh* mesh, bool hull,
                                 pn_vec3 scale);
pni_shape3d* pni_shape3d_of_points(pni_physics3d* physics, pn_list points, uint64_t hash, pn_vec3 scale);

/// `previous` may be NULL. If it is of the same terrain, only what has been edited since is worked out again.
pni_shape3d* pni_shape3d_of_terrain(pni_physics3d* physics, pn_terrain* terrain, const pni_shape3d* previous,
                                    pn_vec3 scale);

/// Both take NULL.
pni_jolt_shape* pni_shape3d_jolt(const pni_shape3d* shape);
void pni_shape3d_release(pni_physics3d* physics, pni_shape3d* shape);

// fitting.c

/// Brings `fitting` up to date, and returns whether it has changed.
bool pni_collider3d_follow_sources(pni_physics3d* physics, pni_collider3d* collider);

/// The collider's shape at this scale, or NULL with a warning. `center` gets where that lies, before the
/// scale and the collider's own offset and rotation.
pni_shape3d* pni_collider3d_fit(pni_physics3d* physics, const pni_collider3d* collider, pn_vec3 scale,
                                pn_vec3* center);

// colliders.c

/// Gives the component a record unless it has one.
void pni_collider3d_enlist(pn_world* world, pn_entity entity, void* data);
void pni_collider3d_end(pni_physics3d* physics, pni_collider3d* collider);

/// Takes note of what has changed, in one collider, in those that a body at this node may have, or in all.
void pni_collider3d_refresh(pni_physics3d* physics, pni_collider3d* collider);
void pni_colliders3d_refresh_below(pni_physics3d* physics, pni_node* node);
void pni_colliders3d_refresh(pni_physics3d* physics);

/// Puts a collider that has a body of its own where its actor is.
void pni_collider3d_place(pni_physics3d* physics, pni_collider3d* collider);

// bodies.c

void pni_body3d_enlist(pn_world* world, pn_entity entity, void* data);
void pni_body3d_end(pni_physics3d* physics, pni_body3d* body);
void pni_body3d_mark_dirty(pni_physics3d* physics, pni_body3d* body);

/// The body of the entity's Rigidbody3D, made and brought up to date; or NULL. Its `jolt` is never NULL.
pni_body3d* pni_body3d_current(pn_world* world, pn_entity entity);

// The colliders are seen to between either of the first two and the third.

void pni_bodies3d_admit(pni_physics3d* physics);
void pni_bodies3d_refresh(pni_physics3d* physics);
void pni_bodies3d_rebuild(pni_physics3d* physics);

// poses.c

/// Shows queries the actor's bodies and colliders where its transform is, or else where they really are
/// again.
void pni_bodies3d_displace(pn_world* world, pn_entity actor, bool displaced);

/// Follows what the game has done to the body's transform. A kinematic body waits for the step instead.
void pni_body3d_place(pni_physics3d* physics, pni_body3d* body);
void pni_bodies3d_before_step(pni_physics3d* physics, float seconds);
void pni_bodies3d_after_step(pni_physics3d* physics, pni_jolt_outcome outcome);

// contacts.c

/// Sends the callbacks of all touches that have begun or ended, unless one is running.
void pni_contacts3d_deliver(pni_physics3d* physics);
