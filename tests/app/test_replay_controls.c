// Pausing, stepping, speed and taking over, without a window.
#include "app/game.h"
#include "app/replay_controls.h"
#include "support/fixture.h"

#include <stdio.h>

static void quit_on_q(pn_world* world, float seconds)
{
    (void)seconds;
    if (pn_input_key(world, PN_KEY_Q).pressed) {
        pn_world_stop(world, 0);
    }
}

// In the recording, A is held from tick 10, and Q quits after tick 199.
static pn_game* open_replay(fixture* self)
{
    static char paths[2][300];
    snprintf(paths[0], sizeof paths[0], "%s/input.txt", self->folder);
    snprintf(paths[1], sizeof paths[1], "%s/run.rec", self->folder);
    fixture_write(self, "input.txt", "10 key_down a\n199 key_down q");
    pn_game_def def = pn_game_defaults();
    def.world = fixture_world_def(self);
    def.folder = self->folder;
    def.update = quit_on_q;
    def.headless = true;
    def.frames = 1000;
    def.input = paths[0];
    def.record = paths[1];
    assert_int_equal(pn_run(&def), 0);
    def.record = NULL;
    def.replay = paths[1];
    return pn_game_open(&def);
}

static void press(pni_controls* controls, pn_key key, int times)
{
    for (int i = 0; i < times; i++) {
        pni_controls_handle(controls, &(pn_input_event){PN_INPUT_KEY_DOWN, .code = (int)key});
        pni_controls_handle(controls, &(pn_input_event){PN_INPUT_KEY_UP, .code = (int)key});
    }
}

static int64_t ticks_after(pni_controls* controls, pn_game* game, int frames)
{
    for (int i = 0; i < frames; i++) {
        pni_controls_run(controls, pn_game_world(game), 1, -1);
    }
    return pn_world_ticks(pn_game_world(game));
}

static void keys_pause_step_and_change_the_speed(void** state)
{
    pn_game* game = open_replay(*state);
    pni_controls controls = {game->replay};
    assert_int_equal(ticks_after(&controls, game, 10), 10);
    press(&controls, PN_KEY_SPACE, 1);
    assert_int_equal(ticks_after(&controls, game, 10), 10);
    press(&controls, PN_KEY_RIGHT, 3);
    assert_int_equal(ticks_after(&controls, game, 10), 13);
    assert_contains(pni_controls_caption(&controls), "tick 12 of 199, paused");
    press(&controls, PN_KEY_SPACE, 1);
    press(&controls, PN_KEY_UP, 2);
    assert_int_equal(ticks_after(&controls, game, 10), 53);
    press(&controls, PN_KEY_DOWN, 4);
    assert_int_equal(ticks_after(&controls, game, 8), 55);
    assert_contains(pni_controls_caption(&controls), "speed 1/4");
    press(&controls, PN_KEY_UP, 20);
    assert_int_equal(ticks_after(&controls, game, 1), 55 + 32);
    assert_int_equal(ticks_after(&controls, game, 10), 200);
    assert_true(pn_world_stopped(pn_game_world(game)));
    assert_int_equal(pn_game_close(game), 0);
    assert_contains(((fixture*)*state)->log, "200 of 200 ticks, and they match");
}

static void a_player_takes_over_before_the_game_quits(void** state)
{
    pn_game* game = open_replay(*state);
    pn_world* world = pn_game_world(game);
    pni_controls controls = {game->replay};
    press(&controls, PN_KEY_RETURN, 1);
    assert_int_equal(ticks_after(&controls, game, 300), 198);
    assert_false(controls.has_player);
    assert_contains(pni_controls_caption(&controls), "Press Enter to play on");
    assert_true(pn_input_key(world, PN_KEY_A).held);
    press(&controls, PN_KEY_RETURN, 1);
    assert_true(controls.has_player);

    pn_input_send(world, &(pn_input_event){PN_INPUT_KEY_DOWN, .code = PN_KEY_B});
    for (int i = 0; i < 10; i++) {
        assert_true(pn_game_step(game));
    }
    assert_false(pn_input_key(world, PN_KEY_A).held);
    assert_true(pn_input_key(world, PN_KEY_B).held);
    assert_int_equal(pn_game_close(game), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(keys_pause_step_and_change_the_speed),
        FIXTURE_TEST(a_player_takes_over_before_the_game_quits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
