// From the tick's contacts to hits. All are found before any lands, so two that kill each other both die.
#include "arcade/kit.h"
#include "base/map.h"
#include "ecs/world.h"
#include "pinion/collider.h"
#include "scene/stage.h"

typedef struct hit {
    pn_entity source, target, owner;
    int32_t amount;
    bool has_landed;
    bool is_last; // of its source
} hit;

typedef struct volley {
    pn_world* world;
    PNI_ARRAY(hit) hits;
    pni_map pairs; // that have a hit, since an actor may have several colliders
} volley;

// Finding

static int32_t layer_of(const pn_world* world, const pn_collision* contact, int side)
{
    const pn_collider* collider = pn_get(world, contact->holders[side], &pn_collider_type);
    return collider ? collider->layer : contact->layers[side];
}

static bool is_projectile(int32_t layer)
{
    return layer == PN_LAYER_ALLY_PROJECTILE || layer == PN_LAYER_ENEMY_PROJECTILE;
}

// A trigger on a numbered layer, such as a checkpoint, does not.
static bool stops_projectiles(const pn_world* world, const pn_collision* contact, int side)
{
    const pn_collider* collider = pn_get(world, contact->holders[side], &pn_collider_type);
    return !collider || !collider->trigger || collider->layer >= PN_LAYER_ALLY;
}

static bool are_related(const pn_world* world, pn_entity a, pn_entity b)
{
    return a == b || pn_actor_is_below(world, a, b) || pn_actor_is_below(world, b, a);
}

// Without an interval, only a target that paces its own hits takes more than one from a contact.
static bool is_due(const pn_damage* damage, const pn_health* health, pn_contact_phase phase)
{
    if (phase == PN_CONTACT_ENTER) {
        return true;
    }
    if (damage->interval > 0) {
        return !(damage->cooldown > 0);
    }
    return damage->amount > 0 && health->invulnerability > 0 && !(health->invulnerable_for > 0);
}

static bool is_first_of_pair(volley* self, const hit* candidate)
{
    pn_entity pair[] = {candidate->source, candidate->target};
    bool is_first = !pni_map_find(&self->pairs, pair, sizeof pair);
    pni_map_insert(&self->pairs, pair, sizeof pair, self);
    return is_first;
}

static void find_hit(volley* self, const pn_collision* contact, int side)
{
    pn_world* world = self->world;
    hit found = {contact->actors[side], contact->actors[!side]};
    pn_damage* damage = pni_enabled(world, found.source, &pn_damage_type);
    if (!damage || damage->internal.spent || !pni_is_present(world, found.source) ||
        !pni_is_present(world, found.target) || pni_is_remote(world, found.source)) {
        return;
    }
    int32_t layer = layer_of(world, contact, side);
    bool is_single = is_projectile(layer) || layer == PN_LAYER_PICKUP;
    const pn_health* health = pni_enabled(world, found.target, &pn_health_type);
    bool is_victim = health && (health->hp > 0 || health->internal.is_blank);
    bool is_wall = !health && is_projectile(layer) && stops_projectiles(world, contact, !side);
    found.owner = damage->owner ? damage->owner : found.source;
    if (!(is_wall || (is_victim && is_due(damage, health, contact->phase))) ||
        are_related(world, found.owner, found.target) || !is_first_of_pair(self, &found)) {
        return;
    }
    found.amount = damage->amount;
    found.is_last = is_wall || damage->hits == 1 || (damage->hits <= 0 && is_single);
    damage->hits -= damage->hits > 1;
    damage->internal.spent = found.is_last;
    pni_push(self->hits, found);
}

// Landing

typedef enum wave {
    WOUNDS,
    HEALING,
    DEATH_BLOWS,
    WAVE_COUNT,
} wave;

// So neither is healing wasted on one who is hurt in the same tick, nor does it come too late.
static bool belongs_to(const pn_world* world, const hit* blow, wave now)
{
    const pn_health* health = pni_enabled(world, blow->target, &pn_health_type);
    if (blow->amount < 0) {
        return now == HEALING;
    }
    return now == DEATH_BLOWS || !health || blow->amount < health->hp;
}

static void land(pn_world* world, hit* blow)
{
    blow->has_landed = true;
    pn_damage* damage = pni_enabled(world, blow->source, &pn_damage_type);
    if (damage && !(damage->cooldown > 0)) {
        damage->cooldown = damage->interval;
    }
    pn_entity holder = pni_next_holder(world, blow->target, &pn_health_type, &(size_t){0});
    int32_t amount = pn_health_damage(world, holder, blow->amount, blow->owner);
    pni_announce(world, (pn_combat_event){PN_COMBAT_HIT, blow->source, blow->target, amount});
}

static void land_all(const volley* self)
{
    for (wave now = WOUNDS; now < WAVE_COUNT; now++) {
        for (size_t i = 0; i < self->hits.count && !pn_world_stopped(self->world); i++) {
            hit* blow = &self->hits.items[i];
            if (!blow->has_landed && belongs_to(self->world, blow, now)) {
                land(self->world, blow);
            }
        }
    }
    for (size_t i = 0; i < self->hits.count; i++) {
        if (self->hits.items[i].is_last) {
            pn_entity_destroy(self->world, self->hits.items[i].source);
        }
    }
}

// The system

// Returns whether there is any Damage at all.
static bool age(pn_world* world, float seconds, pni_entities* expired)
{
    bool any = false;
    PN_FOR_EACH (it, world, .with = {&pn_damage_type}) {
        pn_damage* damage = it.components[0];
        if (damage->internal.disabled) {
            continue;
        }
        any = true;
        damage->cooldown = pni_count_down(damage->cooldown, seconds);
        if (damage->lifetime > 0) {
            damage->lifetime = pni_count_down(damage->lifetime, seconds);
            if (damage->lifetime == 0) {
                pni_push(*expired, pn_actor_of(world, it.entity));
            }
        }
    }
    return any;
}

static void deal_damage(pn_world* world, void* context)
{
    (void)context;
    float seconds = pn_world_delta(world);
    pni_entities expired = {0};
    if (seconds == 0 || !age(world, seconds, &expired)) {
        return;
    }
    volley self = {world};
    pn_collisions contacts = pn_collider_contacts(world);
    for (size_t i = 0; i < contacts.count; i++) {
        if (contacts.items[i].phase != PN_CONTACT_EXIT) {
            find_hit(&self, &contacts.items[i], 0);
            find_hit(&self, &contacts.items[i], 1);
        }
    }
    land_all(&self);
    for (size_t i = 0; i < expired.count; i++) {
        pn_entity_destroy(world, expired.items[i]);
    }
    pni_map_free(&self.pairs, NULL);
    free(self.hits.items);
    free(expired.items);
}

#define FIELD(member, kind) PN_FIELD(pn_damage, member, kind)

static const pn_field fields[] = {
    {FIELD(amount, PN_INT), .initial = 1, .doc = "The points of a hit. A negative one heals."},
    {FIELD(owner, PN_ENTITY), .doc = "Who gets the credit, and is never hit. Without one, the actor itself."},
    {FIELD(hits, PN_INT), .max = INT32_MAX,
     .doc =
         "Left until the actor is destroyed. 0 is one for a projectile or a pickup, and otherwise no end."},
    {FIELD(interval, PN_FLOAT), .unit = "s", .doc = "Between hits while a contact lasts. 0 is one for each."},
    {FIELD(cooldown, PN_FLOAT), .flags = PN_FIELD_LOCAL, .unit = "s", .doc = "What is left of the interval."},
    {FIELD(lifetime, PN_FLOAT), .flags = PN_FIELD_LOCAL, .unit = "s",
     .doc = "Left until the actor is destroyed. 0 is for ever."},
    {0},
};

const pn_type pn_damage_type = {
    PN_TYPE(pn_damage, "Damage"),
    .doc = "Hurts or heals the Health that the actor's colliders meet.",
    .fields = fields,
    .internal_offset = offsetof(pn_damage, internal),
    .disabled_offset = offsetof(pn_damage, internal.disabled),
    .yields = true,
    .replicated = true,
};

void pni_damage_build(pn_world* world)
{
    pn_register(world, &pn_damage_type);
    pn_system_add(world, &(pn_system){"damage", PN_PHASE_PHYSICS, deal_damage, .after = {"colliders"}});
}
