// A fire of particles, which follows the mouse while its left button is down.
#include <pinion/pinion.h>

static pn_entity fire;

static void setup(pn_world* world)
{
    fire = pn_actor_create(world, "fire");
    pn_particle_system* flames = pn_add(world, fire, &pn_particle_system_type);
    flames->y = 1;
    flames->burst_quantity = 30;
    flames->duration_frames = 60;
    flames->emit_radius_max = 0.25f;
    flames->start_speed_max = 0.015f;
    flames->gravity_scale_y = -0.0012f;
    flames->start_color_g = 220;
    flames->start_color_b = 40;
    flames->end_color_g = 0;
    flames->end_color_a = 0;
}

static void update(pn_world* world, float seconds)
{
    if (pn_input_mouse(world, PN_MOUSE_LEFT).held) {
        pn_vec2 mouse = pn_camera_to_world(world, pn_input_mouse_position(world));
        pn_particle_system* flames = pn_get(world, fire, &pn_particle_system_type);
        flames->x = mouse.x;
        flames->y = mouse.y;
    }
}

int main(void)
{
    pn_game_def def = pn_game_defaults();
    def.window.background = (pn_color){30, 30, 50, 255};
    def.setup = setup;
    def.update = update;
    return pn_run(&def);
}
