#include "anim/tweens.h"

static void build(pn_world* world)
{
    pn_plugin_add(world, &pn_scene_plugin);
    pni_tweens_build(world);
}

const pn_plugin pn_anim_plugin = {"anim", build};
