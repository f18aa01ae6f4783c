#include "anim/components.h"
#include "anim/tweens.h"

static void build(pn_world* world)
{
    // Of two that drive one field, the later has the last word.
    static const pn_system systems[] = {
        {"animations", PN_PHASE_LATE, pni_animations_run, .before = {"tween_components"},
         .after = {"timers"}},
        {"tween_components", PN_PHASE_LATE, pni_tween_components_run, .before = {"tweens"}},
    };
    pn_plugin_add(world, &pn_scene_plugin);
    pn_register(world, &pn_tween_type);
    pn_register(world, &pn_animation_type);
    pni_tweens_build(world);
    for (size_t i = 0; i < PNI_COUNT(systems); i++) {
        pn_system_add(world, &systems[i]);
    }
}

const pn_plugin pn_anim_plugin = {"anim", build};
