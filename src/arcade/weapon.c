#include "arcade/kit.h"
#include "ecs/field.h"
#include "ecs/world.h"
#include "pinion/collider.h"
#include "pinion/shape.h"
#include "pinion/sprite.h"
#include "scene/matrix.h"
#include "scene/plane.h"
#include "scene/stage.h"
#include "scene/units.h"

enum {
    MAX_FIRE_RATE = 1000,
    RADIUS_IN_PIXELS = 5,
};

// Projectiles

static bool is_ally(const pn_world* world, pn_side side, pn_entity shooter)
{
    for (pn_entity actor = shooter; actor && side == PN_SIDE_AUTO; actor = pn_actor_parent(world, actor)) {
        const pn_collider* collider = pn_get(world, actor, &pn_collider_type);
        if (collider && (collider->layer == PN_LAYER_ALLY || collider->layer == PN_LAYER_ENEMY)) {
            return collider->layer == PN_LAYER_ALLY;
        }
        if (pn_has(world, actor, &pn_player_type)) {
            return true;
        }
    }
    return side == PN_SIDE_ALLY;
}

// A turret's kills are its ship's.
static pn_entity owner_of(const pn_world* world, pn_entity shooter)
{
    for (pn_entity actor = shooter; actor; actor = pn_actor_parent(world, actor)) {
        if (pn_has(world, actor, &pn_stats_type)) {
            return actor;
        }
    }
    return shooter;
}

// `weapon` is a copy, here and below: a template's scripts are loaded, and may do anything.
static pn_entity create_projectile(pn_world* world, const pn_weapon* weapon)
{
    if (weapon->projectile) {
        return pn_actor_instantiate(world, weapon->projectile, NULL);
    }
    pn_entity projectile = pn_actor_create(world, "projectile");
    if (weapon->image) {
        pn_text_set(&((pn_sprite*)pn_add(world, projectile, &pn_sprite_type))->image, weapon->image);
    } else {
        pn_shape* shape = pn_add(world, projectile, &pn_shape_type);
        shape->figure.kind = PN_SHAPE_CIRCLE;
        shape->figure.radius = weapon->radius;
    }
    return projectile;
}

// It takes the outline of what shows.
static void add_trigger(pn_world* world, const pn_weapon* weapon, pn_entity projectile)
{
    bool has_shape = pn_has(world, projectile, &pn_shape_type);
    bool has_sprite = pn_has(world, projectile, &pn_sprite_type);
    pn_vec2 size = has_sprite && !has_shape ? pn_sprite_size(world, projectile) : (pn_vec2){0};
    pn_collider* collider = pn_add(world, projectile, &pn_collider_type);
    collider->trigger = true;
    collider->size = size;
    collider->radius = has_shape || size.x > 0 ? 0 : weapon->radius;
}

static void arm(pn_world* world, const pn_weapon* weapon, pn_entity shooter, pn_entity projectile)
{
    if (!pn_has(world, projectile, &pn_collider_type)) {
        add_trigger(world, weapon, projectile);
    }
    int32_t layer =
        is_ally(world, weapon->side, shooter) ? PN_LAYER_ALLY_PROJECTILE : PN_LAYER_ENEMY_PROJECTILE;
    size_t cursor = 0;
    for (pn_entity holder; (holder = pni_next_holder(world, projectile, &pn_collider_type, &cursor));) {
        pn_collider* collider = pn_get(world, holder, &pn_collider_type);
        collider->layer = collider->layer == PN_LAYER_PICKUP ? PN_LAYER_PICKUP : layer;
    }
    pn_damage* damage = pn_add(world, projectile, &pn_damage_type);
    damage->amount = weapon->damage;
    damage->owner = owner_of(world, shooter);
    damage->lifetime = weapon->lifetime;
}

static void aim(pn_world* world, const pn_weapon* weapon, pn_entity shooter, pn_entity projectile)
{
    pn_matrix matrix = pn_transform_world_matrix(world, shooter);
    pni_affine space = pni_affine_of(matrix);
    pn_vec2 muzzle = pni_affine_point(&space, weapon->offset);
    pn_vec2 heading =
        pn_vec2_normalize(pni_affine_vector(&space, pn_vec2_rotate((pn_vec2){1, 0}, weapon->angle)));

    pn_transform* transform = pn_add(world, projectile, &pn_transform_type);
    transform->position = (pn_vec3){muzzle.x, muzzle.y, matrix.origin.z};
    transform->rotation.z += pni_angle_of(heading.x, heading.y);
    pn_velocity* velocity = pn_add(world, projectile, &pn_velocity_type);
    velocity->linear = (pn_vec3){heading.x * weapon->speed, heading.y * weapon->speed, 0};
}

static pn_entity shoot(pn_world* world, pn_entity holder)
{
    const pn_weapon* original = pn_get(world, holder, &pn_weapon_type);
    pn_entity shooter = pn_actor_of(world, holder);
    if (!original || original->internal.disabled || !pni_is_present(world, shooter) ||
        pni_actor_standing(world, shooter) == PNI_PUPPET || pni_world_is_rewinding(world)) {
        return 0;
    }
    pn_weapon weapon = {0};
    pni_fields_copy(&pn_weapon_type, &weapon, original);
    pni_fields_clamp(&pn_weapon_type, &weapon);
    weapon.radius = weapon.radius > 0 ? weapon.radius : RADIUS_IN_PIXELS / pni_pixels_per_meter(world);
    pn_entity projectile = create_projectile(world, &weapon);
    if (pn_actor_alive(world, projectile)) {
        aim(world, &weapon, shooter, projectile);
        arm(world, &weapon, shooter, projectile);
        pni_announce(world, (pn_combat_event){PN_COMBAT_FIRE, shooter, projectile});
    }
    pn_struct_release(&pn_weapon_type, &weapon);
    return projectile;
}

// Timing

static bool is_ready(const pn_weapon* weapon)
{
    return !weapon->internal.disabled && weapon->fire_rate > 0 && !(weapon->cooldown > PNI_TIME_SLACK);
}

static float period_of(const pn_weapon* weapon)
{
    return 1 / fminf(weapon->fire_rate, MAX_FIRE_RATE);
}

// While it fires, what is left over of a tick counts toward the next shot, so that any rate is kept.
static int shots_due(pn_weapon* weapon, float seconds)
{
    int shots = 0;
    weapon->cooldown = isnan(weapon->cooldown) ? 0 : fmaxf(weapon->cooldown, -seconds);
    while (weapon->firing && is_ready(weapon)) {
        weapon->cooldown += period_of(weapon);
        shots++;
    }
    bool keeps_on = weapon->firing && weapon->fire_rate > 0 && !weapon->internal.disabled;
    weapon->cooldown = keeps_on ? weapon->cooldown - seconds : pni_count_down(weapon->cooldown, seconds);
    return shots;
}

static void fire_all(pn_world* world, void* context)
{
    (void)context;
    float seconds = pn_world_delta(world);
    if (seconds == 0) {
        return;
    }
    pni_entities shots = {0};
    PN_FOR_EACH (it, world, .with = {&pn_weapon_type}) {
        for (int count = shots_due(it.components[0], seconds); count > 0; count--) {
            pni_push(shots, it.entity);
        }
    }
    for (size_t i = 0; i < shots.count && !pn_world_stopped(world); i++) {
        shoot(world, shots.items[i]);
    }
    free(shots.items);
}

void pni_weapons_step(pn_world* world, pn_entity actor)
{
    size_t cursor = 0;
    for (pn_entity holder; (holder = pni_next_holder(world, actor, &pn_weapon_type, &cursor));) {
        shots_due(pn_get(world, holder, &pn_weapon_type), pn_world_delta(world));
    }
}

pn_entity pn_weapon_fire(pn_world* world, pn_entity entity)
{
    pn_weapon* weapon = pn_get(world, entity, &pn_weapon_type);
    if (!weapon || !is_ready(weapon) || pn_world_delta(world) == 0 || !pn_actor_active(world, entity)) {
        return 0;
    }
    weapon->cooldown = period_of(weapon);
    return shoot(world, entity);
}

// The component

static const pn_type projectile_type = {
    PN_TYPE(pn_entity, "projectile"),
    PN_FIELDS({.name = "projectile", .kind = PN_ENTITY}),
};

static void call_fire(pn_world* world, pn_entity entity, const void* arguments, void* results)
{
    (void)arguments;
    *(pn_entity*)results = pn_weapon_fire(world, entity);
}

static const pn_method methods[] = {
    {"Fire", "Fires once, and gives the projectile; or nil while it cools down.", .call = call_fire,
     .results = &projectile_type},
    {0},
};

#define FIELD(member, kind) PN_FIELD(pn_weapon, member, kind)

static const char* const sides[] = {"auto", "ally", "enemy", NULL};

static const pn_field fields[] = {
    {FIELD(firing, PN_BOOL), .doc = "The intent, which an active Player sets in each tick."},
    {FIELD(action, PN_TEXT), .doc = "What a Player fires it with. Empty for `fire`."},
    {FIELD(fire_rate, PN_FLOAT), .initial = 5, .max = MAX_FIRE_RATE, .unit = "shots/s",
     .doc = "At 0 it cannot fire."},
    {FIELD(cooldown, PN_FLOAT), .flags = PN_FIELD_SKIP_OTHERS, .unit = "s", .doc = "Until it can fire."},
    {FIELD(damage, PN_INT), .initial = 1, .doc = "Of each projectile. A negative one heals."},
    {FIELD(side, PN_ENUM), .choices = sides, .doc = "Whose projectiles they are."},
    {FIELD(offset, PN_VEC2), .unit = "m", .doc = "From the actor to the muzzle."},
    {FIELD(angle, PN_FLOAT), .unit = "degrees", .doc = "Clockwise from the actor's +X, so -90 is up."},
    {FIELD(speed, PN_FLOAT), .initial = 10, .unit = "m/s", .doc = "Of a projectile."},
    {FIELD(lifetime, PN_FLOAT), .initial = 3, .unit = "s", .doc = "Of a projectile. 0 is for ever."},
    {FIELD(projectile, PN_TEXT), .asset = PN_ASSET_TEMPLATE, .doc = "The template that it fires."},
    {FIELD(image, PN_TEXT), .asset = PN_ASSET_IMAGE, .doc = "Of a projectile without a template."},
    {FIELD(radius, PN_FLOAT), .unit = "m", .doc = "Of one without an image either. 0 is five pixels."},
    {0},
};

const pn_type pn_weapon_type = {
    PN_TYPE(pn_weapon, "Weapon"),
    .doc = "Fires projectiles that carry its damage.",
    .fields = fields,
    .methods = methods,
    .internal_offset = offsetof(pn_weapon, internal),
    .disabled_offset = offsetof(pn_weapon, internal.disabled),
    .yields = true,
    .replicated = true,
};

void pni_weapon_build(pn_world* world)
{
    pn_register(world, &pn_weapon_type);
    pn_system_add(world, &(pn_system){"weapons", PN_PHASE_PHYSICS, fire_all, .before = {"velocity"}});
}
