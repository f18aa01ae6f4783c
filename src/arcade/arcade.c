#include "arcade/kit.h"
#include "pinion/collider.h"
#include "pinion/events.h"
#include "pinion/input.h"
#include "pinion/physics2d.h"
#include "pinion/sprite.h"
#include "scene/stage.h"

static bool holds_enabled(const pn_world* world, pn_entity holder, const pn_type* type)
{
    const char* data = pn_get(world, holder, type);
    return data && !*(const bool*)(data + type->disabled_offset);
}

pn_entity pni_next_holder(const pn_world* world, pn_entity entity, const pn_type* type, size_t* cursor)
{
    if (*cursor == 0) {
        *cursor = 1;
        if (holds_enabled(world, entity, type)) {
            return entity;
        }
    }
    const pni_actor* actor = pni_actor_get(world, entity);
    while (actor && *cursor <= actor->parts.count) {
        const pni_part* part = actor->parts.items[(*cursor)++ - 1];
        if (part->kind->type == type && part->holder != entity && holds_enabled(world, part->holder, type)) {
            return part->holder;
        }
    }
    return 0;
}

void* pni_enabled(const pn_world* world, pn_entity actor, const pn_type* type)
{
    return pn_get(world, pni_next_holder(world, actor, type, &(size_t){0}), type);
}

static const char* const combat_kinds[] = {"fire", "hit", "damage", "heal", "death", "kill", NULL};

const pn_type pn_combat_event_type = {
    PN_TYPE(pn_combat_event, "CombatEvent"),
    .doc = "Each signal of the arcade kit is this event too.",
    PN_FIELDS(
        {PN_FIELD(pn_combat_event, kind, PN_ENUM), .choices = combat_kinds, .doc = "Which signal it is."},
        {PN_FIELD(pn_combat_event, actor, PN_ENTITY), .doc = "The one that emits it."},
        {PN_FIELD(pn_combat_event, other, PN_ENTITY), .doc = "The signal's other actor."},
        {PN_FIELD(pn_combat_event, amount, PN_INT), .doc = "The points taken or given, or 0."}),
};

void pni_announce(pn_world* world, pn_combat_event event)
{
    static const char* const signals[] = {"OnFire", "OnHit", "OnDamage", "OnHeal", "OnDeath", "OnKill"};
    pni_signal_raise(world, event.actor, signals[event.kind], event.other);
    pn_event_send(world, &pn_combat_event_type, &event);
}

static void build(pn_world* world)
{
    pn_plugin_add(world, &pn_scene_plugin);
    pn_plugin_add(world, &pn_input_plugin);
    pn_plugin_add(world, &pn_sprite_plugin);
    pn_plugin_add(world, &pn_physics2d_plugin);
    pn_plugin_add(world, &pn_collider_plugin);
    pni_velocity_build(world);
    pni_control_build(world);
    pni_weapon_build(world);
    pni_damage_build(world);
    pni_health_build(world);
}

const pn_plugin pn_arcade_plugin = {"arcade", build};
