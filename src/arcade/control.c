// Player and Controllable. Only the system "players" reads input, and all that it does is set intents, so the
// same movement follows from a player, a script or an intent that is played again.
#include "arcade/kit.h"
#include "pinion/actions.h"
#include "pinion/physics2d.h"
#include "scene/stage.h"

#include <math.h>

// Player

// Whose actions drive the entity's actor, if that has an active Player; or 0.
static int player_of(const pn_world* world, pn_entity entity, bool or_above)
{
    for (pn_entity actor = pn_actor_of(world, entity); actor;
         actor = or_above ? pn_actor_parent(world, actor) : 0) {
        const pn_player* player = pni_enabled(world, actor, &pn_player_type);
        if (player) {
            int owner = pni_actor_owner(world, actor);
            int number = owner ? owner : player->number;
            return player->active && pni_actor_standing(world, actor) != PNI_PUPPET ? number : 0;
        }
    }
    return 0;
}

static pn_vec2 read_direction(pn_world* world, const pn_controllable* self, int player)
{
    pn_vec2 direction = {0};
    if (self->axes != PN_STEER_Y) {
        direction.x = pn_input_axis(world, self->x_axis ? self->x_axis : "move_x", player);
    }
    if (self->axes != PN_STEER_X) {
        direction.y = pn_input_axis(world, self->y_axis ? self->y_axis : "move_y", player);
    }
    return direction;
}

// A player who lets go takes their last intent with them, unless a script has set another.
static void give_direction(pn_world* world, pn_controllable* self, int player)
{
    pn_vec2 given = player ? read_direction(world, self, player) : (pn_vec2){0};
    if (player ||
        (self->direction.x == self->internal.given.x && self->direction.y == self->internal.given.y)) {
        self->direction = given;
    }
    self->internal.given = given;
}

static void give_firing(pn_world* world, pn_weapon* self, int player)
{
    bool given = player && pn_input_action(world, self->action ? self->action : "fire", player).held;
    if (player || self->internal.given) {
        self->firing = given;
    }
    self->internal.given = given;
}

static void give_intents(pn_world* world, void* context)
{
    (void)context;
    PN_FOR_EACH (it, world, .with = {&pn_controllable_type}) {
        pn_controllable* self = it.components[0];
        give_direction(world, self, self->internal.disabled ? 0 : player_of(world, it.entity, false));
    }
    PN_FOR_EACH (it, world, .with = {&pn_weapon_type}) {
        pn_weapon* self = it.components[0];
        give_firing(world, self, self->internal.disabled ? 0 : player_of(world, it.entity, true));
    }
}

void pni_intents_give(pn_world* world, pn_entity root)
{
    for (pn_entity actor = root; actor; actor = pni_actor_after(world, root, actor, true)) {
        size_t cursor = 0;
        for (pn_entity holder; (holder = pni_next_holder(world, actor, &pn_controllable_type, &cursor));) {
            give_direction(world, pn_get(world, holder, &pn_controllable_type),
                           player_of(world, holder, false));
        }
        cursor = 0;
        for (pn_entity holder; (holder = pni_next_holder(world, actor, &pn_weapon_type, &cursor));) {
            give_firing(world, pn_get(world, holder, &pn_weapon_type), player_of(world, holder, true));
        }
    }
}

const pn_type pn_player_type = {
    PN_TYPE(pn_player, "Player"),
    .doc = "Lets a player's actions drive the actor's Controllable, and each Weapon on it or below it.",
    PN_FIELDS({PN_FIELD(pn_player, number, PN_INT), .initial = 1, .min = 1, .max = PN_MAX_PLAYERS,
               .doc = "Which player, unless the actor has an owner."},
              {PN_FIELD(pn_player, active, PN_BOOL), .initial = true,
               .doc = "Otherwise a script sets `direction` and `firing`."}),
    .internal_offset = offsetof(pn_player, internal),
    .disabled_offset = offsetof(pn_player, internal.disabled),
    .yields = true,
    .replicated = true,
};

// Controllable

static pn_vec2 along(pn_steering axes, pn_vec2 vector)
{
    return (pn_vec2){axes == PN_STEER_Y ? 0 : vector.x, axes == PN_STEER_X ? 0 : vector.y};
}

static pn_vec2 at_most(pn_vec2 vector, float limit)
{
    float length = pn_vec2_length(vector);
    return length > limit ? pn_vec2_scale(vector, limit / length) : vector;
}

static void steer(const pn_controllable* self, pn_vec3* linear, float seconds)
{
    pn_vec2 goal = pn_vec2_scale(at_most(along(self->axes, self->direction), 1), self->speed);
    if (!isfinite(goal.x + goal.y)) {
        goal = (pn_vec2){0};
    }
    pn_vec2 now = along(self->axes, (pn_vec2){linear->x, linear->y});
    pn_vec2 change = pn_vec2_subtract(goal, now);
    if (self->acceleration > 0 && pn_vec2_length(change) > self->acceleration * seconds) {
        goal = pn_vec2_add(now, at_most(change, self->acceleration * seconds));
    }
    linear->x = self->axes == PN_STEER_Y ? linear->x : goal.x;
    linear->y = self->axes == PN_STEER_X ? linear->y : goal.y;
}

// A Velocity would teleport a body in each tick.
static void steer_actor(pn_world* world, const pn_controllable* self, pn_entity actor, float seconds)
{
    if (!pn_has(world, actor, &pn_velocity_type) && pn_has(world, actor, &pn_rigidbody_type)) {
        pn_vec2 now = pn_rigidbody_velocity(world, actor);
        pn_vec3 linear = {now.x, now.y, 0};
        steer(self, &linear, seconds);
        pn_rigidbody_set_velocity(world, actor, (pn_vec2){linear.x, linear.y});
        return;
    }
    pn_velocity* velocity = pni_is_remote(world, actor) ? pn_get(world, actor, &pn_velocity_type)
                                                        : pn_add(world, actor, &pn_velocity_type);
    if (velocity) {
        steer(self, &velocity->linear, seconds);
    }
}

static void steer_all(pn_world* world, void* context)
{
    (void)context;
    float seconds = pn_world_delta(world);
    PN_FOR_EACH (it, world, .with = {&pn_controllable_type}, .optional = {&pn_velocity_type}) {
        const pn_controllable* self = it.components[0];
        if (self->internal.disabled || seconds == 0) {
            continue;
        }
        if (it.optional[0]) {
            steer(self, &((pn_velocity*)it.optional[0])->linear, seconds);
        } else {
            steer_actor(world, self, pn_actor_of(world, it.entity), seconds);
        }
    }
}

void pni_controllables_step(pn_world* world, pn_entity actor)
{
    size_t cursor = 0;
    for (pn_entity holder; (holder = pni_next_holder(world, actor, &pn_controllable_type, &cursor));) {
        pn_controllable self = *(const pn_controllable*)pn_get(world, holder, &pn_controllable_type);
        steer_actor(world, &self, actor, pn_world_delta(world));
    }
}

#define FIELD(member, kind) PN_FIELD(pn_controllable, member, kind)

static const char* const steerings[] = {"xy", "x", "y", NULL};

static const pn_field controllable_fields[] = {
    {FIELD(speed, PN_FLOAT), .initial = 5, .unit = "m/s", .doc = "At full tilt, diagonally too."},
    {FIELD(acceleration, PN_FLOAT), .unit = "m/s²",
     .doc = "Toward that speed, and back to rest. 0 is at once."},
    {FIELD(direction, PN_VEC2), .precision = 0.01,
     .doc = "The intent, which an active Player sets in each tick."},
    {FIELD(axes, PN_ENUM), .choices = steerings, .doc = "Which parts of the Velocity it sets."},
    {FIELD(x_axis, PN_TEXT), .doc = "The axis that a Player steers x with. Empty for `move_x`."},
    {FIELD(y_axis, PN_TEXT), .doc = "Likewise for y. Empty for `move_y`."},
    {0},
};

const pn_type pn_controllable_type = {
    PN_TYPE(pn_controllable, "Controllable"),
    .doc = "Sets the actor's Velocity from a direction, or else its Rigidbody's. With neither, it adds a "
           "Velocity.",
    .fields = controllable_fields,
    .internal_offset = offsetof(pn_controllable, internal),
    .disabled_offset = offsetof(pn_controllable, internal.disabled),
    .yields = true,
    .replicated = true,
};

void pni_control_build(pn_world* world)
{
    pn_register(world, &pn_player_type);
    pn_register(world, &pn_controllable_type);
    pn_system_add(world, &(pn_system){"players", PN_PHASE_START, give_intents, NULL});
    pn_system_add(world, &(pn_system){"controllables", PN_PHASE_PHYSICS, steer_all,
                                      .before = {"velocity", "physics2d"}});
}
