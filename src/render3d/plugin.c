// The plugin of the 3D view.
#include "pinion/draw.h"
#include "render/drawing.h"
#include "render3d/camera3d.h"
#include "render3d/light.h"
#include "render3d/placer.h"

/// In studio.c, or in headless.c.
extern const pni_solid_host pni_studio_host;

static void build(pn_world* world)
{
    static const pn_type* const types[] = {&pn_camera3d_type, &pn_light_type, &pn_sky_type, &pn_fog_type};
    static const pn_system systems[] = {
        {"aim_cameras", PN_PHASE_TRANSFORM, pni_cameras3d_aim, .before = {"transforms"}},
        {"place_listener", PN_PHASE_TRANSFORM, pni_cameras3d_listen, .before = {"audio_sources"}},
        {"load_sky", PN_PHASE_SEND, pni_sky_load, .before = {"collect_assets"}},
        {"keep_trails3d", PN_PHASE_SEND, pni_trails3d_keep},
    };
    pn_plugin_add(world, &pn_mesh_plugin);
    pn_plugin_add(world, &pn_draw_plugin);
    pni_drawing_of(world)->solids = &pni_studio_host;
    for (size_t i = 0; i < PNI_COUNT(types); i++) {
        pn_register(world, types[i]);
    }
    for (size_t i = 0; i < PNI_COUNT(systems); i++) {
        pn_system_add(world, &systems[i]);
    }
}

const pn_plugin pn_render3d_plugin = {"render3d", build};
