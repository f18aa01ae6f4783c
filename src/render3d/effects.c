// The plugin of the 3D effects, and the lines and points that are drawn without a component.
#include "render3d/effects.h"

#include "ecs/world.h"
#include "pinion/actor.h"
#include "pinion/draw.h"
#include "pinion/mesh.h"

static void free_sketch(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    pni_sketch3d* sketch = data;
    free(sketch->open.items);
    free(sketch->shown.items);
    free(sketch->frame_open.items);
    free(sketch->frame_shown.items);
}

static const pn_type sketch_type = {PN_TYPE(pni_sketch3d, "Sketch3D"), .on_remove = free_sketch};

const pni_sketch3d* pni_sketch3d_of(const pn_world* world)
{
    return pn_resource(world, &sketch_type);
}

void pn_draw_line3d(pn_world* world, pn_vec3 from, pn_vec3 to, pn_color color, float thickness)
{
    pni_sketch3d* sketch = pn_resource_add(world, &sketch_type);
    pn_phase phase = pni_world_phase(world);
    pni_marks* open =
        phase == PN_PHASE_FRAME || phase == PN_PHASE_RENDER ? &sketch->frame_open : &sketch->open;
    pni_push(*open, ((pni_mark){from, color, to, color, thickness}));
}

void pn_draw_point3d(pn_world* world, pn_vec3 point, pn_color color, float size)
{
    pn_draw_line3d(world, point, point, color, size);
}

static void publish(pn_world* world, void* context)
{
    (void)context;
    pni_sketch3d* sketch = pn_resource(world, &sketch_type);
    if (!sketch) {
        return;
    }
    bool is_frame = pni_world_phase(world) == PN_PHASE_RENDER;
    pni_marks* open = is_frame ? &sketch->frame_open : &sketch->open;
    pni_marks* shown = is_frame ? &sketch->frame_shown : &sketch->shown;
    pni_marks spare = {shown->items, 0, shown->capacity};
    *shown = *open;
    *open = spare;
}

static void build(pn_world* world)
{
    static const pn_system systems[] = {
        {"particles3d", PN_PHASE_TRANSFORM, pni_particles3d_advance, .after = {"transforms"}},
        {"publish_sketch", PN_PHASE_SEND, publish},
        {"publish_frame_sketch", PN_PHASE_RENDER, publish, .before = {"publish_frame"}},
    };
    pn_plugin_add(world, &pn_scene_plugin);
    pn_plugin_add(world, &pn_draw_plugin);
    pn_plugin_add(world, &pn_mesh_plugin);
    pn_register(world, &pn_particles3d_type);
    pn_register(world, &pn_lines_type);
    pn_register(world, &pn_points_type);
    for (size_t i = 0; i < PNI_COUNT(systems); i++) {
        pn_system_add(world, &systems[i]);
    }
}

const pn_plugin pn_effects3d_plugin = {"effects3d", build};
