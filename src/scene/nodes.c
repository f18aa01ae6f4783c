#include "scene/stage.h"

const pn_type pni_node_mark_type = {
    PN_TYPE(pni_node_mark, "Node"),
    PN_FIELDS({PN_FIELD(pni_node_mark, maker, PN_ENTITY)}, {PN_FIELD(pni_node_mark, key, PN_TEXT)},
              {PN_FIELD(pni_node_mark, collides, PN_BOOL)}),
};

bool pni_is_node(const pn_world* world, pn_entity actor)
{
    const pni_node_mark* node = pn_get(world, actor, &pni_node_mark_type);
    if (!node) {
        return false;
    }
    for (const pni_node_mark* above = node; above && above->maker == node->maker;) {
        actor = pn_actor_parent(world, actor);
        above = pn_get(world, actor, &pni_node_mark_type);
    }
    return actor && actor == pn_actor_of(world, node->maker);
}

pn_entity pni_parent_past_nodes(const pn_world* world, pn_entity actor)
{
    pn_entity parent = pn_actor_parent(world, actor);
    while (pni_is_node(world, parent)) {
        parent =
            pn_actor_of(world, ((const pni_node_mark*)pn_get(world, parent, &pni_node_mark_type))->maker);
    }
    return parent;
}

pn_entity pni_child_past_nodes(const pn_world* world, pn_entity parent, pn_entity previous)
{
    pn_entity next = pni_actor_after(world, parent, previous ? previous : parent, !previous);
    while (pni_is_node(world, next)) {
        next = pni_actor_after(world, parent, next, true);
    }
    return next;
}
