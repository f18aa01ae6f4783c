// A cube that spins above a floor, in 3D. The scene has no Light, so a sun shines from the upper left.
#include <pinion/pinion.h>

static void spin(pn_world* world, pn_entity entity, void* data, float seconds)
{
    pn_transform_rotate_by(world, entity, (pn_vec3){0, 90 * seconds, 0}, PN_WORLD);
}

static const pn_type spinner_type = {.name = "Spinner", .fixed_update = spin};

static void setup(pn_world* world)
{
    pn_entity cube = pn_actor_create(world, "cube");
    pn_transform_translate_to(world, cube, (pn_vec3){0, 1, 0}, PN_WORLD);
    pn_mesh_renderer_add(world, cube, "box", (pn_color){220, 60, 60, 255});
    pn_add(world, cube, &spinner_type);

    pn_entity floor = pn_actor_create(world, "floor");
    pn_mesh_renderer_add(world, floor, "plane", (pn_color){40, 90, 200, 255})->look.size = (pn_vec3){6, 0, 6};

    pn_entity camera = pn_actor_create(world, "camera");
    pn_transform_translate_to(world, camera, (pn_vec3){0, 2.5f, 4}, PN_WORLD);
    ((pn_camera3d*)pn_add(world, camera, &pn_camera3d_type))->target = cube;
}

int main(void)
{
    pn_game_def def = pn_game_defaults();
    def.setup = setup;
    return pn_run(&def);
}
