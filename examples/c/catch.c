// A whole game: catch the falling coin with the mouse. Each catch makes it faster, and a miss ends the game.
#include <math.h>
#include <pinion/pinion.h>

static pn_vec2 coin = {0, -2};
static float speed = 2;

static void update(pn_world* world, float seconds)
{
    float paddle = pn_camera_to_world(world, pn_input_mouse_position(world)).x;
    coin.y += speed * seconds;
    if (coin.y > 1.4f && fabsf(coin.x - paddle) < 0.6f) {
        speed *= 1.05f;
        coin = (pn_vec2){3 * sinf(speed * 100), -2};
    } else if (coin.y > 2) {
        pn_world_stop(world, 0);
    }
    pn_draw_rectangle(world, coin, (pn_vec2){0.2f, 0.2f}, (pn_color){240, 180, 0, 255});
    pn_draw_rectangle(world, (pn_vec2){paddle, 1.6f}, (pn_vec2){1, 0.2f}, (pn_color){40, 90, 200, 255});
}

int main(void)
{
    pn_game_def def = pn_game_defaults();
    def.update = update;
    return pn_run(&def);
}
