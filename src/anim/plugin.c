#include "pinion/actor.h"
#include "pinion/tween.h"

static void build(pn_world* world)
{
    pn_plugin_add(world, &pn_scene_plugin);
}

const pn_plugin pn_anim_plugin = {"anim", build};
