// The plugin of meshes and the components that name them.
#include "geometry/dresser.h"
#include "geometry/outfit.h"
#include "geometry/terrain.h"
#include "pinion/scene.h"

static void build(pn_world* world)
{
    pn_plugin_add(world, &pn_scene_plugin);
    pni_meshes_build(world);
    pni_outfits_build(world);
    pni_dresser_build(world);
    pni_terrains_build(world);
    pn_register(world, &pn_mesh_renderer_type);
    pn_register(world, &pn_instanced_mesh_type);
    pn_system_add(world, &(pn_system){"follow_models", PN_PHASE_CLEANUP, pni_meshes_follow_models,
                                      .after = {"reload_assets"}});
}

const pn_plugin pn_mesh_plugin = {"mesh", build};
