// Health and Stats.
#include "arcade/kit.h"
#include "base/numbers.h"
#include "scene/stage.h"

// Stats

const pn_type pn_stats_type = {
    PN_TYPE(pn_stats, "Stats"),
    .doc = "Counts what the actor has done to the Health of others.",
    PN_FIELDS({PN_FIELD(pn_stats, score, PN_INT), .doc = "Each kill adds the victim's `reward`."},
              {PN_FIELD(pn_stats, damage, PN_INT), .doc = "The points that it has taken from others."},
              {PN_FIELD(pn_stats, kills, PN_INT), .doc = "How many it has brought to 0."}),
    .yields = true,
    .replicated = true,
};

static void increase(int32_t* total, int32_t amount)
{
    *total = pni_truncate((double)*total + amount);
}

// One who has been destroyed in this tick still has them.
static void credit(pn_world* world, pn_entity by, pn_entity victim, pn_stats earned)
{
    pn_stats* stats = by == victim ? NULL : pn_get(world, by, &pn_stats_type);
    if (stats) {
        increase(&stats->score, earned.score);
        increase(&stats->damage, earned.damage);
        increase(&stats->kills, earned.kills);
    }
}

// Health

static void fill(pn_health* health)
{
    health->internal.is_blank = false;
    if (health->max <= 0) {
        health->max = PNI_MAX(health->hp, 1);
    }
    if (health->hp == 0 && !health->dead) {
        health->hp = health->max;
    }
}

// Whoever adds a blank one is about to give it `hp` or `max`.
static void add_health(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    pn_health* health = data;
    health->internal.is_blank = health->hp == 0 && health->max == 0;
    if (!health->internal.is_blank) {
        fill(health);
    }
}

static pn_health* filled(pn_health* health)
{
    if (health && health->internal.is_blank) {
        fill(health);
    }
    return health;
}

static void fill_all(pn_world* world, void* context)
{
    (void)context;
    PN_FOR_EACH (it, world, .with = {&pn_health_type}) {
        filled(it.components[0]);
    }
}

// A script may have put points back, in OnDamage or in OnDeath.
static pn_health* if_empty(const pn_world* world, pn_entity holder)
{
    pn_health* health = pn_get(world, holder, &pn_health_type);
    return health && health->hp <= 0 ? health : NULL;
}

static void die(pn_world* world, pn_entity holder, pn_entity by)
{
    pn_entity actor = pn_actor_of(world, holder);
    pn_health* health = if_empty(world, holder);
    if (!health || health->dead) {
        return;
    }
    health->hp = 0;
    health->dead = true;
    credit(world, by, actor, (pn_stats){.score = health->reward, .kills = 1});
    pni_announce(world, (pn_combat_event){PN_COMBAT_DEATH, actor, by});
    if (by && by != actor) {
        pni_announce(world, (pn_combat_event){PN_COMBAT_KILL, by, actor});
    }
    health = if_empty(world, holder);
    if (health && health->destroy_on_death) {
        pn_entity_destroy(world, actor);
    }
}

static int32_t heal(pn_world* world, pn_entity holder, pn_health* health, int64_t amount, pn_entity by)
{
    int32_t given = (int32_t)PNI_MAX(PNI_MIN(amount, (int64_t)health->max - health->hp), 0);
    if (given > 0) {
        health->hp += given;
        health->last_amount = given;
        pni_announce(world, (pn_combat_event){PN_COMBAT_HEAL, pn_actor_of(world, holder), by, given});
    }
    return given;
}

static int32_t hurt(pn_world* world, pn_entity holder, pn_health* health, int32_t amount, pn_entity by)
{
    int64_t tick = pn_world_ticks(world);
    if (health->invulnerable_for > 0 && tick >= health->internal.hurt_until) {
        return 0;
    }
    int32_t taken = PNI_MIN(amount, health->hp);
    health->hp -= taken;
    health->last_amount = taken;
    if (health->invulnerability > 0) {
        health->invulnerable_for = health->invulnerability;
        health->internal.hurt_until = tick + 1;
    }
    pn_entity actor = pn_actor_of(world, holder);
    credit(world, by, actor, (pn_stats){.damage = taken});
    pni_announce(world, (pn_combat_event){PN_COMBAT_DAMAGE, actor, by, taken});
    die(world, holder, by);
    return taken;
}

int32_t pn_health_damage(pn_world* world, pn_entity entity, int32_t amount, pn_entity by)
{
    pn_health* health = filled(pn_get(world, entity, &pn_health_type));
    if (!health || health->internal.disabled || health->hp <= 0 || amount == 0 ||
        !pni_is_present(world, pn_actor_of(world, entity)) || pni_is_remote(world, entity)) {
        return 0;
    }
    health->dead = false;
    return amount < 0 ? heal(world, entity, health, -(int64_t)amount, by)
                      : hurt(world, entity, health, amount, by);
}

// Catches up with those whose `hp` has been written.
static void watch_health(pn_world* world, void* context)
{
    (void)context;
    float seconds = pn_world_delta(world);
    pni_entities dying = {0};
    PN_FOR_EACH (it, world, .with = {&pn_health_type}) {
        pn_health* health = filled(it.components[0]);
        if (health->internal.disabled) {
            continue;
        }
        health->invulnerable_for = pni_count_down(health->invulnerable_for, seconds);
        health->dead &= health->hp <= 0;
        if (health->hp <= 0 && !health->dead && !pni_is_remote(world, it.entity)) {
            pni_push(dying, it.entity);
        }
    }
    for (size_t i = 0; i < dying.count && !pn_world_stopped(world); i++) {
        die(world, dying.items[i], 0);
    }
    free(dying.items);
}

typedef struct change {
    int32_t amount;
    pn_entity by;
} change;

static const pn_type change_type = {
    PN_TYPE(change, "a change"),
    PN_FIELDS({PN_FIELD(change, amount, PN_INT), .min = -INT32_MAX, .max = INT32_MAX},
              {PN_FIELD(change, by, PN_ENTITY)}),
};

static const pn_type points_type = {
    PN_TYPE(int32_t, "points"),
    PN_FIELDS({.name = "points", .kind = PN_INT}),
};

static void call_damage(pn_world* world, pn_entity entity, const void* arguments, void* results)
{
    const change* asked = arguments;
    *(int32_t*)results = pn_health_damage(world, entity, asked->amount, asked->by);
}

static void call_heal(pn_world* world, pn_entity entity, const void* arguments, void* results)
{
    const change* asked = arguments;
    *(int32_t*)results = pn_health_damage(world, entity, -asked->amount, asked->by);
}

static const pn_method methods[] = {
    {"Damage", "Takes points at once, and gives how many it took. `by` gets the credit.", .call = call_damage,
     .arguments = &change_type, .results = &points_type, .required = 1},
    {"Heal", "Gives points, up to `max`, to one that is alive.", .call = call_heal, .arguments = &change_type,
     .results = &points_type, .required = 1},
    {0},
};

#define FIELD(member, kind) PN_FIELD(pn_health, member, kind)

static const pn_field fields[] = {
    {FIELD(hp, PN_INT), .doc = "Its points. It dies at 0. Left out, it starts at `max`."},
    {FIELD(max, PN_INT), .max = INT32_MAX,
     .doc = "Where healing ends. Left out, it is the first `hp`, or 1."},
    {FIELD(invulnerability, PN_FLOAT), .unit = "s",
     .doc = "How long it takes no damage after a tick in which it did."},
    {FIELD(invulnerable_for, PN_FLOAT), .precision = 0.01, .unit = "s", .doc = "What is left of that."},
    {FIELD(destroy_on_death, PN_BOOL), .initial = true, .doc = "The actor is destroyed after `OnDeath`."},
    {FIELD(reward, PN_INT), .doc = "For the `score` of its killer's Stats."},
    {FIELD(last_amount, PN_INT), .doc = "The points that the last damage took, or the last healing gave."},
    {FIELD(dead, PN_BOOL), .doc = "It has died. Setting `hp` above 0 revives it."},
    {0},
};

const pn_type pn_health_type = {
    PN_TYPE(pn_health, "Health"),
    .doc = "Points that damage takes away.",
    .fields = fields,
    .methods = methods,
    .on_add = add_health,
    .internal_offset = offsetof(pn_health, internal),
    .disabled_offset = offsetof(pn_health, internal.disabled),
    .yields = true,
    .replicated = true,
};

void pni_health_build(pn_world* world)
{
    pn_register(world, &pn_health_type);
    pn_register(world, &pn_stats_type);
    pn_system_add(world, &(pn_system){"health_starts", PN_PHASE_START, fill_all, .after = {"start"}});
    pn_system_add(world, &(pn_system){"health", PN_PHASE_PHYSICS, watch_health, .after = {"damage"}});
}
