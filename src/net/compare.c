// Whether a client has what its server has, for tests. It reads the actors as a save does, and so shares
// nothing with the code that sends them.
#include "base/json.h"
#include "ecs/field.h"
#include "net/net.h"
#include "pinion/physics2d.h"
#include "pinion/physics3d.h"

#include <math.h>

typedef struct pairing {
    pn_world *server, *client;
    pn_entity original, copy;
    pni_arena arena;
    pn_error* error;
} pairing;

static uint32_t id_of(const pn_world* world, pn_entity actor)
{
    const pn_replicated* replicated = pn_get(world, actor, &pn_replicated_type);
    return replicated && pn_actor_alive(world, actor) ? replicated->internal.id : 0;
}

// A reference to an actor that is neither replicated nor of the scene is nil on a client.
static bool are_twins(const pairing* self, pn_entity original, pn_entity copy)
{
    original = pn_actor_alive(self->server, original) ? original : 0;
    copy = pn_actor_alive(self->client, copy) ? copy : 0;
    if (original && !copy) {
        return !id_of(self->server, original) && !pni_cast_mark(pni_net_of(self->server), original);
    }
    return !original == !copy && id_of(self->server, original) == id_of(self->client, copy) &&
           strcmp(pn_actor_name(self->server, original), pn_actor_name(self->client, copy)) == 0;
}

static bool values_match(const pairing* self, const pni_value* a, const pni_value* b, double tolerance)
{
    double x = 0, y = 0;
    if (pni_value_entity(a) || pni_value_entity(b)) {
        return are_twins(self, pni_value_entity(a), pni_value_entity(b));
    }
    if (pni_value_to_number(a, &x) && pni_value_to_number(b, &y)) {
        return x == y || fabs(x - y) <= tolerance;
    }
    bool match = a->kind == b->kind && a->count == b->count && (a->kind >= PNI_LIST || pni_value_equal(a, b));
    for (size_t i = 0; match && a->kind >= PNI_LIST && i < a->count; i++) {
        match = values_match(self, &a->items[i], &b->items[i], tolerance);
    }
    return match;
}

static const char* name_of(const pairing* self)
{
    return pn_actor_name(self->server, self->original);
}

static bool compare_field(const pairing* self, const char* kind, const char* field, const pni_value* a,
                          const pni_value* b, double tolerance)
{
    if (values_match(self, a, b, tolerance)) {
        return true;
    }
    char* wanted = pni_json_write(a);
    char* found = pni_json_write(b);
    pni_fail(self->error, "%s.%s of the actor \"%.64s\" is %.*s, not %.*s", kind, field, name_of(self),
             (int)PNI_MIN(strcspn(found, "\n"), 80), found, (int)PNI_MIN(strcspn(wanted, "\n"), 80), wanted);
    free(found);
    free(wanted);
    return false;
}

static double tolerance_of(const pairing* self, const pn_type* type, const pn_field* field)
{
    const double half_a_step = 0.51;
    const pni_net* net = pni_net_of(self->server);
    if (type == &pn_transform_type && field->offset == offsetof(pn_transform, position)) {
        return half_a_step * net->precision;
    }
    bool is_angle = type == &pn_transform_type && field->kind == PN_ROTATION;
    return half_a_step * (is_angle ? net->angle_precision : field->precision);
}

static bool is_sent(const pn_type* type, const pn_field* field)
{
    const unsigned unsent = PN_FIELD_ALIAS | PN_FIELD_TRANSIENT | PN_FIELD_COSMETIC | PN_FIELD_LOCAL;
    bool is_body = type == &pn_rigidbody_type || type == &pn_rigidbody3d_type;
    return (type->replicated || field->flags & PN_FIELD_REPLICATED) && !(field->flags & unsent) &&
           !(is_body && strcmp(field->name, "body_type") == 0);
}

static bool compare_structs(pairing* self, const pn_type* type, const void* original, const void* copy)
{
    bool match = true;
    for (const pn_field* field = pni_fields(type); match && field->name; field++) {
        if (is_sent(type, field)) {
            pni_value a = pni_field_capture(field, original, &self->arena);
            pni_value b = pni_field_capture(field, copy, &self->arena);
            match = compare_field(self, type->name, field->name, &a, &b, tolerance_of(self, type, field));
        }
    }
    return match;
}

static bool compare_scripts(pairing* self, const pni_part* original, const pni_part* copy)
{
    const pni_script_host* ours = &pni_stage_of(self->server)->host;
    const pni_script_host* theirs = &pni_stage_of(self->client)->host;
    pni_names fields = {0};
    bool match = ours->replicated(ours->context, original->kind, &fields, self->error);
    for (size_t i = 0; match && i < fields.count; i++) {
        pni_value a, b;
        match = ours->read(ours->context, original, fields.items[i], &self->arena, &a, self->error) &&
                theirs->read(theirs->context, copy, fields.items[i], &self->arena, &b, self->error) &&
                compare_field(self, original->kind->name, fields.items[i], &a, &b, 0);
    }
    pni_names_free(&fields);
    return match;
}

// The `rank`th of the actor's parts of this name, from 0; or NULL.
static const pni_part* nth_part(pn_world* world, pn_entity actor, const char* name, size_t rank)
{
    pni_actor_adopt(pni_stage_of(world), actor);
    pni_parts parts = pni_actor_get(world, actor)->parts;
    for (size_t i = 0; i < parts.count; i++) {
        if (!parts.items[i]->removed && strcmp(parts.items[i]->kind->name, name) == 0 && rank-- == 0) {
            return parts.items[i];
        }
    }
    return NULL;
}

static bool check_same(const pairing* self, bool is_same, const char* what)
{
    return is_same || pni_fail(self->error, "the actor \"%.64s\" differs in its %s", name_of(self), what);
}

static bool compare_parts(pairing* self, const pni_part* a, const pni_part* b)
{
    const pn_type* type = a->kind->type;
    if (!type) {
        return compare_scripts(self, a, b);
    }
    return (a->enabled == b->enabled ||
            pni_fail(self->error, "%s.enabled of the actor \"%.64s\" differs", type->name, name_of(self))) &&
           compare_structs(self, type, pn_get(self->server, a->holder, type),
                           pn_get(self->client, b->holder, type));
}

static bool compare_kind(pairing* self, const char* kind)
{
    for (size_t rank = 0;; rank++) {
        const pni_part* a = nth_part(self->server, self->original, kind, rank);
        const pni_part* b = nth_part(self->client, self->copy, kind, rank);
        if (!a || !b) {
            return a == b || pni_fail(self->error, "the actor \"%.64s\" has a %s too %s", name_of(self), kind,
                                      a ? "few" : "many");
        }
        if (!compare_parts(self, a, b)) {
            return false;
        }
    }
}

static bool is_kept(const pairing* self, const char* kind)
{
    return pni_is_ignored(pni_replicated_of(self->server, self->original), kind);
}

static bool has_sent_fields(const pn_type* type)
{
    bool has = type->replicated;
    for (const pn_field* field = pni_fields(type); field->name; field++) {
        has |= is_sent(type, field);
    }
    return has;
}

static bool compare_kinds_of(pairing* self, pn_world* world, pn_entity actor)
{
    bool match = true;
    pn_attachment each;
    for (size_t i = 0; match && pn_actor_attachment(world, actor, i, &each); i++) {
        if ((!each.type || has_sent_fields(each.type)) && !is_kept(self, each.type_name)) {
            match = compare_kind(self, each.type_name);
        }
    }
    return match;
}

static bool compare_transforms(pairing* self)
{
    const pn_transform* a = pn_get(self->server, self->original, &pn_transform_type);
    const pn_transform* b = pn_get(self->client, self->copy, &pn_transform_type);
    return is_kept(self, pn_transform_type.name) || (check_same(self, !a == !b, "transform") &&
                                                     (!a || compare_structs(self, &pn_transform_type, a, b)));
}

static bool compare_actors(pairing* self)
{
    pn_world *server = self->server, *client = self->client;
    pn_entity a = self->original, b = self->copy;
    return check_same(self, strcmp(name_of(self), pn_actor_name(client, b)) == 0, "name") &&
           check_same(self, strcmp(pn_actor_tag(server, a), pn_actor_tag(client, b)) == 0, "tag") &&
           check_same(self, pn_actor_enabled(server, a) == pn_actor_enabled(client, b), "being enabled") &&
           check_same(self, pn_net_owner(server, a) == pn_net_owner(client, b), "owner") &&
           check_same(self, are_twins(self, pn_actor_parent(server, a), pn_actor_parent(client, b)),
                      "parent") &&
           compare_transforms(self) && compare_kinds_of(self, server, a) && compare_kinds_of(self, client, b);
}

static pni_entities sent_actors(pn_world* world)
{
    pni_entities found = {0};
    for (pn_entity actor = pn_actor_first_child(world, 0); actor;
         actor = pni_actor_after(world, 0, actor, true)) {
        if (pni_replicated_of(world, actor)) {
            pni_push(found, actor);
        }
    }
    return found;
}

// Each copy that is found is struck off its list.
static pn_entity take_copy(const pairing* self, pni_entities* copies, size_t likely)
{
    uint32_t id = id_of(self->server, self->original);
    for (size_t i = 0; id != 0 && i < copies->count; i++) {
        pn_entity* place = &copies->items[(likely + i) % copies->count];
        pn_entity copy = *place;
        if (copy && id_of(self->client, copy) == id) {
            *place = 0;
            return copy;
        }
    }
    return 0;
}

static bool compare_lists(pairing* self, pni_entities originals, pni_entities copies)
{
    for (size_t i = 0; i < originals.count; i++) {
        self->original = originals.items[i];
        self->copy = take_copy(self, &copies, i);
        if (!self->copy) {
            return pni_fail(self->error, "the actor \"%.64s\" is missing", name_of(self));
        }
        if (!compare_actors(self)) {
            return false;
        }
    }
    for (size_t i = 0; i < copies.count; i++) {
        if (copies.items[i]) {
            return pni_fail(self->error, "there is an actor \"%.64s\" that the server lacks",
                            pn_actor_name(self->client, copies.items[i]));
        }
    }
    return true;
}

bool pni_net_compare(pn_world* server, pn_world* client, pn_error* error)
{
    pairing self = {server, client, .error = error};
    pni_entities originals = sent_actors(server), copies = sent_actors(client);
    bool match = compare_lists(&self, originals, copies);
    free(originals.items);
    free(copies.items);
    pni_arena_free(&self.arena);
    return match;
}
