// The inside of the collider plugin.
//
// A *proxy* is what the plugin knows of one Collider or Tilemap. A *mover* is a solid one that is not static.
#pragma once

#include "collide/form.h"
#include "collide/motion.h"
#include "collide/tree.h"
#include "scene/stage.h"
#include "tilemap/solids.h"

/// The marks of the tree.
enum {
    PNI_MARK_PRESENT = 1 << 0,
    PNI_MARK_RESTLESS = 1 << 1,
    PNI_MARK_FIXED = 1 << 2, ///< Solid and static.
    PNI_MARK_MOVER = 1 << 3,
};

/// In slops: how near two must come to touch, and how far they must then part.
enum {
    PNI_TOUCHING = 1,
    PNI_PARTED = 3,
};

enum {
    PNI_LAST_LAYER = 31,
    PNI_STEEPEST_SLOPE = 89, ///< Degrees.
};

typedef enum pni_role {
    PNI_ROLE_NONE, ///< It is disabled, gone, or has no figure.
    PNI_ROLE_TRIGGER,
    PNI_ROLE_FIXED,
    PNI_ROLE_MOVER,
} pni_role;

/// How it has moved before, which tells a fast move from a jump.
typedef enum pni_history {
    PNI_HISTORY_NONE, ///< It has only just appeared.
    PNI_HISTORY_BORN, ///< It has been put in its place, and has yet to make its first move.
    PNI_HISTORY_SWEPT,
    PNI_HISTORY_JUMPED,
} pni_history;

typedef struct pni_proxy {
    pn_entity holder, actor;
    pni_form* form;   ///< Of a Collider.
    pni_tiles* tiles; ///< Of a Tilemap.
    pni_affine map;
    pni_box bounds;   ///< Relative to the origin.
    pn_vec2 start;    ///< Where the origin's path in this tick begins.
    pn_vec2 velocity; ///< In this tick, before anything stopped it.
    float slop;       ///< Infinite for a Tilemap, so that the other's is used.
    uint32_t mask;
    uint8_t layer;
    uint8_t role;    ///< A pni_role.
    uint8_t history; ///< A pni_history.
    uint8_t sweep;   ///< A pn_sweep.
    bool is_map;
    bool one_way;
    bool restless;    ///< Its contacts may have changed.
    bool has_leader;  ///< It follows a parent.
    bool placed;      ///< It has appeared or teleported in this tick.
    bool is_new_here; ///< That, or this is its first move. It may be deep inside something.
    bool dropping;
    bool was_held; ///< A surface has stopped it in this tick.
    bool has_stood;
    bool listens; ///< Its actor has a script, a behaviour or Signals.
    bool is_seen; ///< Its component was there at the last look.

    // What `form` was made from.
    uint64_t source;
    pn_vec2 offset;
    pni_contour* contour;

    // As the last tick left it.
    pni_affine settled;
    pn_vec2 unexplained; ///< The part of a long move that no Velocity made.
    uint16_t jumps, settled_jumps;

    // Of a mover.
    float max_slope, max_step, bounciness;
    uint32_t body;
    uint32_t ground; ///< A proxy, or PNI_NO_INDEX.
    pn_footing footing;
} pni_proxy;

/// Where two proxies meet.
typedef struct pni_touch {
    pni_pair pair;
    pn_vec2 point;
    pn_vec2 normal; ///< Toward the first.
    float time;     ///< The share of the tick after which they met.
    bool trigger;
    bool is_void; ///< Its enter was never sent, or its exit has been.
} pni_touch;

typedef PNI_ARRAY(pni_touch) pni_touches;

typedef struct pni_event {
    pni_touch touch;
    uint32_t index; ///< Among the space's touches, unless it is an exit.
    pn_contact_phase phase;
} pni_event;

typedef PNI_ARRAY(pni_event) pni_events;

typedef struct pni_space {
    pn_world* world;
    PNI_ARRAY(pni_proxy) proxies; ///< From the oldest.
    size_t first_young;           ///< From here on they have yet to see a start phase.
    pni_indices maps;             ///< The proxies of Tilemaps.
    pni_indices movers;           ///< As pni_space_index last found them.
    pni_drive_fn* drive;

    pni_tree tree;
    pni_indices strays; ///< Proxies that have appeared since the tree was built.
    size_t wear;        ///< How many moves the tree has been refitted to.

    pni_touches touches; ///< In the order of their pairs.
    pni_touches blocks;  ///< Where movers were held back in this tick.
    PNI_ARRAY(pni_stop) stops;
    PNI_ARRAY(pn_collision) collisions;
    size_t early_exits; ///< So many at the end of `collisions` have been sent since the last step.

    bool has_called; ///< An actor has been told of one of them.

    // Room to work in.
    pni_touches earlier_touches;
    pni_events events;
    pni_pairs pairs, sorted_pairs;
    pni_indices found;
} pni_space;

extern const pn_type pni_space_type;

static inline pni_space* pni_space_of(const pn_world* world)
{
    return pni_plugin_resource(world, &pni_space_type, "pn_collider_plugin");
}

// space.c

/// Makes it if the collider has none. Other proxies may move in memory.
pni_proxy* pni_proxy_of(pni_space* space, pn_entity holder, pn_collider* collider);

/// NULL if the entity has no collider, or that has no proxy.
pni_proxy* pni_proxy_find(const pni_space* space, pn_entity holder);

/// Calls `visit` with the holder of each of the actor's colliders.
void pni_colliders_each(pni_space* space, pn_entity actor, void (*visit)(pni_space*, pn_entity, void*),
                        void* context);

/// Whether the component is there, enabled and active right now.
bool pni_holder_works(const pn_world* world, pn_entity holder, bool is_map);

// These bring proxies up to date with their components.
void pni_space_read_all(pni_space* space);
void pni_space_read_maps(pni_space* space);
pni_proxy* pni_space_read_one(pni_space* space, pn_entity holder);

/// Reads the colliders of an actor and of those below it, and keeps the tree fit.
void pni_space_read_family(pni_space* space, pn_entity actor);

// index.c

/// Fits the tree to the proxies, and to their paths in this tick.
void pni_space_index(pni_space* space);

/// The same for one proxy, which may become a stray.
void pni_space_index_one(pni_space* space, const pni_proxy* proxy);

/// Appends the proxies that may be in the box, from the oldest.
void pni_space_find(pni_space* space, pni_box box, uint32_t mask, uint32_t marks, pni_indices* found);

/// Drops the proxies whose components have gone, once there are many. `unseen` is their number.
void pni_space_tidy(pni_space* space, size_t unseen);

/// One piece of a proxy, in the world.
typedef struct pni_solid {
    pni_convex convex; ///< Good during the visit.
    pni_box bounds;
    bool one_way;
} pni_solid;

/// Return false to end the walk.
typedef bool pni_solid_fn(void* context, const pni_solid* solid);

/// Visits the pieces whose bounds overlap the box.
void pni_proxy_visit(const pni_proxy* proxy, pni_box box, pni_solid_fn* visit, void* context);

static inline uint32_t pni_proxy_index(const pni_space* space, const pni_proxy* proxy)
{
    return (uint32_t)(proxy - space->proxies.items);
}

static inline pni_box pni_proxy_box(const pni_proxy* proxy)
{
    return pni_box_move(proxy->bounds, proxy->map.origin);
}

static inline pn_vec2 pni_proxy_move(const pni_proxy* proxy)
{
    return pn_vec2_subtract(proxy->map.origin, proxy->start);
}

static inline pni_convex pni_piece_at(const pni_form_piece* piece, pn_vec2 origin)
{
    return (pni_convex){piece->convex.corners, piece->convex.count, piece->convex.radius, origin};
}

static inline bool pni_proxies_meet(const pni_proxy* a, const pni_proxy* b)
{
    return (a->mask >> b->layer & 1) && (b->mask >> a->layer & 1) && a->actor != b->actor;
}

/// Whether a one-way proxy is solid where its surface has this normal.
static inline bool pni_faces_up(const pni_proxy* proxy, pn_vec2 normal)
{
    return -pn_vec2_dot(normal, proxy->map.y) >= PNI_ONE_WAY_RISE * pn_vec2_length(proxy->map.y);
}

// paths.c

/// Sets where the path of each proxy starts, or of one.
void pni_paths_plan(pni_space* space);
void pni_path_plan(const pni_space* space, pni_proxy* proxy);

/// Takes the proxy's place as where its next path starts.
void pni_path_settle(pni_proxy* proxy);

/// How far the proxy has carried a point in this tick, by turning too.
pn_vec2 pni_path_carry(const pni_proxy* proxy, pn_vec2 point);

// meeting.c

/// When a piece of `a` first meets one of `b` on their paths. The normal is toward `a`. Unless `solid`,
/// one-way pieces count as any other.
bool pni_proxies_cast(const pni_proxy* a, const pni_proxy* b, bool solid, pni_impact* impact, pn_vec2* point);

/// Whether they are in contact where they now are. `touch` comes with the last normal if they `were`.
bool pni_proxies_touch(const pni_proxy* a, const pni_proxy* b, bool were, pni_touch* touch);

// solver.c

/// Takes the movers along their paths, parts them, and writes their transforms.
void pni_movers_solve(pni_space* space);

/// Works out what the movers rest against, from this proxy on.
void pni_movers_feel(pni_space* space, size_t first);

/// Both of those for one actor, with the other movers as obstacles. Without `walks` it stays where it is.
void pni_mover_solve_alone(pni_space* space, pn_entity actor, bool walks);

// contacts.c

/// Works out the touches, and the events that lead to them from those of the tick before.
void pni_contacts_find(pni_space* space);

// events.c

/// Calls the actors. Scripts may do anything meanwhile.
void pni_events_send(pni_space* space);

/// Sends the exits of what is about to end, while it can still be read.
void pni_events_send_early(pn_world* world, const pni_parts* ending);
