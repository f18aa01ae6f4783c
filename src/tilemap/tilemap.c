#include "pinion/tilemap.h"

#include "pinion/actor.h"

static void build(pn_world* world)
{
    pn_plugin_add(world, &pn_scene_plugin);
}

const pn_plugin pn_tilemap_plugin = {"tilemap", build};
