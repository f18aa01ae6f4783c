// Follows docs/tutorial.md: a paragraph that starts with a `path` is followed by that file's contents.
#include "base/file.h"
#include "pinion/pinion.h"
#include "support/fixture.h"

#include <string.h>

static void save_files(const fixture* self, const char* step, const char* end)
{
    for (const char* name = strstr(step, "\n\n`"); name && name < end; name = strstr(name, "\n\n`")) {
        name += strlen("\n\n`");
        const char* code = strchr(strstr(name, "\n```") + 1, '\n') + 1;
        const char* code_end = strstr(code, "```");
        char* path = pni_copy_span(name, strcspn(name, "`"));
        fixture_write_bytes(self, path, code, (size_t)(code_end - code));
        free(path);
        name = code_end;
    }
}

// Plays the game as it stands, with `watch` run after every tick and `verdict` at the end.
static void play(fixture* self, const char* input, const char* watch, const char* verdict)
{
    pn_game_def def = {.world = fixture_world_def(self),
                       .window = pn_window_defaults(),
                       .folder = self->folder,
                       .headless = true,
                       .frames = 1200,
                       .input = input};
    def.world.seed = 1;
    def.world.hints = true;
    pn_game* game = pn_game_open(&def);
    pn_world* world = pn_game_world(game);
    while (pn_game_step(game)) {
        pn_script_run(world, watch);
    }
    pn_script_run(world, verdict);
    assert_int_equal(pn_game_close(game), 0);
    assert_string_equal(self->log, "");
}

static void each_step_does_what_it_says(void** state)
{
    static const struct {
        const char* input;
        const char* watch;
        const char* verdict;
    } steps[] = {
        {"left.txt", "", "assert(Actor.Find('basket'):GetComponent('Block').width == 0.9)"},
        {"left.txt", "", "assert(math.abs(Actor.Find('basket').transform.x + 2.75) < 0.1)"},
        {"left.txt", "most = math.max(most or 0, #Actor.FindAll('star'))", "assert(most == 3)"},
        {"left.txt",
         "local star = Actor.Find('star') if star then Actor.Find('basket').transform.x = star.transform.x "
         "end",
         "local score = Actor.Find('score'):GetComponent('Score') assert(score.caught > 20 and score.lives "
         "== 3)"},
        {"play.txt", "Debug.Log = function(text) said = text end", "assert(said:find('Final score'))"},
    };
    fixture* self = *state;
    fixture_write(self, "left.txt", "0 key_down left");
    pni_bytes page;
    pn_error error;
    assert_true(pni_file_read(DOCS_FOLDER "/tutorial.md", PNI_MEBIBYTE, &page, &error));
    const char* step = strstr(page.data, "\n## ");
    for (size_t i = 0; i < PNI_COUNT(steps); i++) {
        assert_non_null(step);
        const char* next = strstr(step + 1, "\n## ");
        save_files(self, step, next ? next : page.data + page.size);
        char* input = pni_format("%s/%s", self->folder, steps[i].input);
        play(self, input, steps[i].watch, steps[i].verdict);
        free(input);
        step = next;
    }
    assert_null(step);
    free(page.data);
}

int main(void)
{
    const struct CMUnitTest tests[] = {FIXTURE_TEST(each_step_does_what_it_says)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
