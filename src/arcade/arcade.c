#include "arcade/kit.h"
#include "pinion/actor.h"
#include "pinion/collider.h"

static void build(pn_world* world)
{
    pn_plugin_add(world, &pn_scene_plugin);
    pn_plugin_add(world, &pn_collider_plugin);
    pni_velocity_build(world);
}

const pn_plugin pn_arcade_plugin = {"arcade", build};
