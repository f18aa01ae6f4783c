// The Replicated component.
#include "ecs/field.h"
#include "net/net.h"

static void add_replicated(pn_world* world, pn_entity entity, void* data)
{
    (void)data;
    pni_net* net = pni_net_of(world);
    const pni_actor* actor = pni_actor_promote(world, entity);
    pni_owner_has_gained(net, actor ? actor->owner : 0);
    if (net->acting) {
        pni_unit_has_made(net, entity, net->acting);
    }
}

#define FIELD(member, kind) PN_FIELD(pn_replicated, member, kind)

static const char* const authorities[] = {"server", "client", "shared", NULL};

static const pn_field fields[] = {
    {FIELD(authority, PN_ENUM), .choices = authorities,
     .doc = "In a scene, `\"client\"` stands for one actor for each player. `\"shared\"` is never sent."},
    {FIELD(priority, PN_FLOAT), .initial = 1, .min = 0.1, .max = 100, .flags = PN_FIELD_LOCAL,
     .doc = "When not all fits, one that has 2 is sent twice as often."},
    {FIELD(everywhere, PN_BOOL), .flags = PN_FIELD_LOCAL, .doc = "It is sent however far away it is."},
    {FIELD(predicted, PN_BOOL), .initial = true, .flags = PN_FIELD_LOCAL,
     .doc = "Its owner's client moves it without waiting for the server."},
    {FIELD(ignored, PN_LIST), .element = &pn_text_item,
     .doc = "Types of component, or `\"transform\"`, that each peer keeps for itself."},
    {0},
};

const pn_type pn_replicated_type = {
    PN_TYPE(pn_replicated, "Replicated"),
    .doc = "The server sends its actor to the clients.",
    .fields = fields,
    .on_add = add_replicated,
    .internal_offset = offsetof(pn_replicated, internal),
    .yields = true,
    .replicated = true,
};

pn_replicated* pni_replicated_of(const pn_world* world, pn_entity actor)
{
    pn_replicated* replicated = pn_get(world, actor, &pn_replicated_type);
    return replicated && replicated->authority != PN_AUTHORITY_SHARED ? replicated : NULL;
}

pni_entities pni_replicated_actors(pn_world* world, bool (*wanted)(const pn_replicated* replicated))
{
    pni_entities found = {0};
    PN_FOR_EACH (it, world, .with = {&pn_replicated_type, &pni_actor_type}, .optional = {&pn_inactive_type}) {
        const pn_replicated* replicated = it.components[0];
        if (replicated->authority != PN_AUTHORITY_SHARED && (!wanted || wanted(replicated)) &&
            !((const pni_actor*)it.components[1])->destroyed) {
            pni_push(found, it.entity);
        }
    }
    return found;
}

void pni_pose_put(pn_world* world, pn_entity actor, pn_pose pose)
{
    pn_transform* transform = pn_get(world, actor, &pn_transform_type);
    if (transform) {
        transform->position = pose.position;
        transform->rotation = pose.rotation;
        transform->scale = pose.scale;
        pni_note_edit(world, actor);
    }
}

bool pni_is_ignored(const pn_replicated* replicated, const char* type_name)
{
    for (size_t i = 0; replicated && i < replicated->ignored.count; i++) {
        if (pni_same_word(pni_text_of(((char**)replicated->ignored.items)[i]), type_name)) {
            return true;
        }
    }
    return false;
}

void pn_net_replicate(pn_world* world, pn_entity actor, int owner)
{
    pn_replicated* replicated =
        pni_actor_promote(world, actor) ? pn_add(world, actor, &pn_replicated_type) : NULL;
    if (replicated && replicated->authority == PN_AUTHORITY_SHARED) {
        replicated->authority = PN_AUTHORITY_SERVER;
    }
    if (owner) {
        pn_net_set_owner(world, actor, owner);
    }
}
