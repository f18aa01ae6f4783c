#include "pinion/collider.h"

#include "pinion/actor.h"

static void build(pn_world* world)
{
    pn_plugin_add(world, &pn_scene_plugin);
}

const pn_plugin pn_collider_plugin = {"collider", build};
