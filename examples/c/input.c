// The arrow keys or a gamepad's stick move the square, a click puts it at the mouse, and Space turns it red.
#include <pinion/pinion.h>

static pn_vec2 position;

static float keys(const pn_world* world, pn_key negative, pn_key positive)
{
    return (float)(pn_input_key(world, positive).held - pn_input_key(world, negative).held);
}

static void update(pn_world* world, float seconds)
{
    float x = keys(world, PN_KEY_LEFT, PN_KEY_RIGHT) + pn_input_pad_axis(world, 1, PN_AXIS_LEFT_X);
    float y = keys(world, PN_KEY_UP, PN_KEY_DOWN) + pn_input_pad_axis(world, 1, PN_AXIS_LEFT_Y);
    position.x += 3 * x * seconds;
    position.y += 3 * y * seconds;
    if (pn_input_mouse(world, PN_MOUSE_LEFT).pressed) {
        position = pn_camera_to_world(world, pn_input_mouse_position(world));
    }

    pn_color red = {220, 60, 60, 255};
    pn_color blue = {40, 90, 200, 255};
    pn_draw_rectangle(world, position, (pn_vec2){0.5f, 0.5f},
                      pn_input_key(world, PN_KEY_SPACE).held ? red : blue);
}

int main(void)
{
    pn_game_def def = pn_game_defaults();
    def.window.escape_quits = true;
    def.update = update;
    return pn_run(&def);
}
