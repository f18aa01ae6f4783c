#include "pinion/actor.h"
#include "pinion/ui.h"

static void build(pn_world* world)
{
    pn_plugin_add(world, &pn_scene_plugin);
}

const pn_plugin pn_ui_plugin = {"ui", build};
