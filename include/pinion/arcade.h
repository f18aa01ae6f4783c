// The arcade kit: movement, weapons and health, on top of Collider. Any member may be written at any time.
//
// The system "players" runs before the scripts' updates. The rest follow in PN_PHASE_PHYSICS:
// "controllables", "weapons", "velocity", "colliders", "velocity_stops", "damage" and "health".
#pragma once

#include "pinion/world.h"

PN_BEGIN_C

/// Registers the components here. It brings sprites, input, Collider and Rigidbody.
extern const pn_plugin pn_arcade_plugin;

/// Moves its actor's transform, in the space of the parent. What points into a solid that stops it is lost.
typedef struct pn_velocity {
    pn_vec3 linear;       ///< Metres a second.
    pn_vec3 angular;      ///< Degrees a second, for each Euler angle.
    pn_vec3 acceleration; ///< What `linear` gains in a second, such as gravity.

    struct {
        bool disabled;
    } internal;
} pn_velocity;

/// The component "Velocity".
extern const pn_type pn_velocity_type;

/// While it is active, that player's actions set the `direction` of its actor's Controllable, and the
/// `firing` of each Weapon on its actor or below it.
typedef struct pn_player {
    int32_t number; ///< 1.
    bool active;    ///< True.

    struct {
        bool disabled;
    } internal;
} pn_player;

/// The component "Player".
extern const pn_type pn_player_type;

/// The axes of a Velocity that a Controllable sets.
typedef enum pn_steering {
    PN_STEER_XY,
    PN_STEER_X, ///< It leaves y to gravity and jumps.
    PN_STEER_Y,
} pn_steering;

/// Sets its actor's Velocity, and adds one if there is none.
typedef struct pn_controllable {
    float speed;        ///< 5 metres a second.
    float acceleration; ///< Toward that speed, and back to rest. 0 is at once.
    pn_vec2 direction;  ///< The intent. One that is longer than 1 counts as that.
    pn_steering axes;
    char* x_axis; ///< Empty for "move_x".
    char* y_axis; ///< Empty for "move_y".

    struct {
        pn_vec2 given; ///< By a Player.
        bool disabled;
    } internal;
} pn_controllable;

/// The component "Controllable".
extern const pn_type pn_controllable_type;

/// Whose projectiles a Weapon fires.
typedef enum pn_side {
    PN_SIDE_AUTO, ///< That of the nearest Collider on a ship's layer, or Player, from the actor up; or enemy.
    PN_SIDE_ALLY,
    PN_SIDE_ENEMY,
} pn_side;

/// Makes projectiles, and raises "OnFire" with each.
typedef struct pn_weapon {
    bool firing;     ///< The intent.
    char* action;    ///< Empty for "fire".
    float fire_rate; ///< 5 shots a second.
    float cooldown;  ///< Seconds until it can fire.
    int32_t damage;  ///< 1. A negative one heals.
    pn_side side;

    pn_vec2 offset; ///< Of the muzzle, in the actor's space.
    float angle;    ///< Degrees clockwise from the actor's +X.
    float speed;    ///< 10 metres a second.
    float lifetime; ///< 3 seconds. 0 is for ever.

    char* projectile; ///< A template. Without one, a projectile shows `image`, or else a circle of `radius`.
    char* image;
    float radius; ///< 0 is five pixels.

    struct {
        bool given; ///< `firing`, by a Player.

        bool disabled;
    } internal;
} pn_weapon;

/// The component "Weapon".
extern const pn_type pn_weapon_type;

/// Fires once, and returns the projectile. Null while it cools down or time stands still.
pn_entity pn_weapon_fire(pn_world* world, pn_entity entity);

/// Hurts or heals the Health that its actor's colliders meet, and raises "OnHit" with that actor.
typedef struct pn_damage {
    int32_t amount;  ///< 1. A negative one heals.
    pn_entity owner; ///< It gets the credit, and is never hit. Null stands for the actor itself.
    int32_t hits;   ///< Left until the actor is destroyed. 0 is one for projectiles and pickups, else no end.
    float interval; ///< Seconds between hits while a contact lasts. 0 is one for each contact.
    float cooldown; ///< What is left of those.
    float lifetime; ///< Seconds left until the actor is destroyed. 0 is for ever.

    struct {
        bool spent;
        bool disabled;
    } internal;
} pn_damage;

/// The component "Damage".
extern const pn_type pn_damage_type;

/// Raises "OnDamage", "OnHeal" and "OnDeath", with whoever did it. An `hp` or a `max` of 0 takes the other's
/// value, or both become 1. If both are 0 when it is added, that waits for the next system or hit that reads
/// them.
typedef struct pn_health {
    int32_t hp, max;
    float invulnerability;  ///< The seconds for which it takes no damage after a tick in which it did.
    float invulnerable_for; ///< What is left of those.
    bool destroy_on_death;  ///< True.
    int32_t reward;         ///< For the score of its killer.
    int32_t last_amount;    ///< The points that the last damage took, or the last healing gave.
    bool dead;              ///< It follows `hp`.

    struct {
        int64_t hurt_until; ///< The tick after the one in which it last took damage.
        bool is_blank;      ///< It was added with neither `hp` nor `max`.
        bool disabled;
    } internal;
} pn_health;

/// The component "Health".
extern const pn_type pn_health_type;

/// Takes points at once, or gives them if `amount` is negative. `by` may be null. Returns how many changed
/// hands, which is never negative.
int32_t pn_health_damage(pn_world* world, pn_entity entity, int32_t amount, pn_entity by);

/// Counts what its actor has done to the Health of others.
typedef struct pn_stats {
    int32_t score, damage, kills;
} pn_stats;

/// The component "Stats".
extern const pn_type pn_stats_type;

/// What a pn_combat_event reports.
typedef enum pn_combat_kind {
    PN_COMBAT_FIRE,   ///< `other` is the projectile.
    PN_COMBAT_HIT,    ///< `actor` has the Damage, and `other` is what it met.
    PN_COMBAT_DAMAGE, ///< `other` did it, here and in the next two.
    PN_COMBAT_HEAL,
    PN_COMBAT_DEATH,
    PN_COMBAT_KILL, ///< `other` has died.
} pn_combat_kind;

/// Each of the kit's signals is this event too, for C. See events.h.
typedef struct pn_combat_event {
    pn_combat_kind kind;
    pn_entity actor, other;
    int32_t amount; ///< The points taken or given, or 0.
} pn_combat_event;

/// The event "CombatEvent".
extern const pn_type pn_combat_event_type;

PN_END_C
