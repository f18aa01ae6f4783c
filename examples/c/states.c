// A system can run in one state alone. Space pauses the game, and goes on with it.
#include <math.h>
#include <pinion/pinion.h>
#include <stdio.h>

static float angle;

static void circle(pn_world* world, void* context)
{
    angle += 2 * pn_world_delta(world);
}

static void announce(pn_world* world, const void* event, void* context)
{
    const pn_state_changed* change = event;
    printf("%s -> %s\n", change->from, change->to);
}

static void setup(pn_world* world)
{
    pn_state_define(world, "game", (const char*[]){"playing", "paused", NULL});
    pn_system_add(world, &(pn_system){"circle", PN_PHASE_UPDATE, circle, .when = {"game", "playing"}});
    pn_event_listen(world, &pn_state_changed_type, announce, NULL);
}

static void update(pn_world* world, float seconds)
{
    bool paused = pn_state_is(world, "game", "paused");
    if (pn_input_key(world, PN_KEY_SPACE).pressed) {
        pn_state_set(world, "game", paused ? "playing" : "paused");
    }
    pn_color color = paused ? (pn_color){160, 160, 160, 255} : (pn_color){40, 90, 200, 255};
    pn_draw_rectangle(world, (pn_vec2){cosf(angle), sinf(angle)}, (pn_vec2){0.5f, 0.5f}, color);
}

int main(void)
{
    pn_game_def def = pn_game_defaults();
    def.setup = setup;
    def.update = update;
    return pn_run(&def);
}
