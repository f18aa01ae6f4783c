#include "assets/document.h"
#include "cli/shell.h"
#include "pinion/pinion.h"

static void assert_title(const shell* self, const char* path, const char* title)
{
    pn_error error;
    pni_document* config = pni_asset_decode(self->files->world, &pni_config_reader, path, &error);
    assert_non_null(config);
    assert_string_equal(pni_value_member(&config->root, "game_title")->string, title);
    pni_config_reader.release(config);
}

static void a_new_game_is_sound_and_named_after_its_folder(void** state)
{
    shell* self = *state;
    pinion(self, 0, "new", "Игры/mon \"jeu\" é/", "--template", "2d");
    assert_title(self, "Игры/mon \"jeu\" é/resources/game.config", "mon \"jeu\" é");
    pinion(self, 0, "check", "Игры/mon \"jeu\" é", "--strict");
    pinion(self, 0, "run", "Игры/mon \"jeu\" é", "--strict", "--frames", "3");
    assert_string_equal(self->last.err, "");
    pinion(self, 0, "test", "Игры/mon \"jeu\" é", "--strict");
    assert_contains(self->last.out, "2 passed, 0 failed");

    fixture_write(self->files, "tests/player.lua", "mine");
    pinion(self, 0, "new", ".");
    assert_title(self, "resources/game.config", strrchr(self->files->folder, '/') + 1);
    assert_file_holds(self->files, "tests/player.lua", "mine");
}

static void nothing_is_overwritten(void** state)
{
    shell* self = *state;
    shell_write_game(self, "game", "");
    pinion(self, 1, "new", "game");
    assert_contains(self->last.err, "game: it already has a resources folder");
    assert_title(self, "game/resources/game.config", "PinionGame");
    pinion(self, 1, "new", "game/resources/game.config");
    assert_contains(self->last.err, "cannot be written");
}

static int coins_after(pn_game* game, int64_t tick)
{
    pn_world* world = pn_game_world(game);
    while (pn_world_ticks(world) <= tick) {
        assert_true(pn_game_step(game));
    }
    int count = 0;
    for (pn_entity coin = pn_actor_find(world, "coin"); coin; coin = pn_actor_find_next(world, coin)) {
        count++;
    }
    return count;
}

// The input wins the game, and presses R in tick 400.
static void assert_won_and_started_again(shell* self, const char* kind, const char* script)
{
    pinion(self, 0, "new", ".", "--template", kind);
    fixture_write(self->files, "win.txt", script);
    char* input = pni_format("%s/win.txt", self->files->folder);
    pn_game_def def = pn_game_defaults();
    def.world = fixture_world_def(self->files);
    def.folder = self->files->folder;
    def.input = input;
    def.headless = true;
    def.frames = 500;
    pn_game* game = pn_game_open(&def);
    assert_int_equal(coins_after(game, 30), 3);
    assert_int_equal(coins_after(game, 399), 0);
    assert_int_equal(coins_after(game, 401), 3);
    assert_int_equal(pn_game_close(game), 0);
    assert_string_equal(self->files->log, "");
    free(input);
}

static void the_starter_can_be_won_and_started_again(void** state)
{
    assert_won_and_started_again(
        *state, "2d",
        "40 key_down space\n41 key_up space\n55 key_down right\n95 key_up right\n"
        "120 key_down right\n130 key_down space\n131 key_up space\n168 key_up right\n"
        "220 key_down right\n245 key_up right\n300 key_down left\n315 key_up left\n"
        "400 key_down r\n");
}

static void the_3d_starter_is_sound_and_can_be_won_too(void** state)
{
    if (!pn_physics3d_available(NULL)) {
        skip();
    }
    shell* self = *state;
    assert_won_and_started_again(
        self, "3D",
        "30 key_down w\n95 key_up w\n100 key_down a\n108 key_down space\n109 key_up space\n"
        "140 key_up a\n160 key_down w\n161 key_down space\n162 key_up space\n202 key_up w\n"
        "220 key_down d\n340 key_up d\n400 key_down r\n");
    pinion(self, 0, "check", "--strict");
    pinion(self, 0, "test", "--strict");
    assert_contains(self->last.out, "3 passed, 0 failed");
}

static void the_multiplayer_starter_says_how_to_play_and_passes_with_two_clients(void** state)
{
    shell* self = *state;
    pinion(self, 0, "new", ".", "--template", "multiplayer");
    assert_contains(self->last.out, "`pinion run --server` there, and then `pinion run --client`");
    pinion(self, 0, "check", "--strict");
    pinion(self, 0, "test", "--strict");
    assert_contains(self->last.out, "3 passed, 0 failed");
    pinion(self, 2, "new", "other", "--template", "multi");
    assert_contains(self->last.err, "the choices are: 2d, 3d, multiplayer");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(a_new_game_is_sound_and_named_after_its_folder),
        SHELL_TEST(nothing_is_overwritten),
        SHELL_TEST(the_starter_can_be_won_and_started_again),
        SHELL_TEST(the_3d_starter_is_sound_and_can_be_won_too),
        SHELL_TEST(the_multiplayer_starter_says_how_to_play_and_passes_with_two_clients),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
