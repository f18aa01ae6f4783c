// The log, and real games and builds that print to it.
#include "base/process.h"
#include "base/system.h"
#include "ecs/field.h"
#include "editing/desk.h"
#include "model/log.h"
#include "model/native_types.h"
#include "model/runner.h"

#include <string.h>
#include <sys/wait.h>

static ed_runner* create_runner(desk* self, const char* script)
{
    fixture_write(self->files, "resources/game.config", "{\"initial_scene\": \"main\"}");
    fixture_write(self->files, "resources/component_types/Talker.lua", script);
    desk_open(self, "{\"actors\": [{\"name\": \"a\", \"components\": {\"Talker\": {}}}]}");
    return ed_runner_create(self->project, PROGRAM_PATH);
}

static const ed_line* await_line(desk* self, ed_runner* runner, const char* source, const char* part)
{
    for (double deadline = pni_now() + 60; pni_now() < deadline; pni_sleep(0.002)) {
        ed_runner_update(runner);
        for (size_t i = 0; i < self->project->log.count; i++) {
            const ed_line* line = &self->project->log.items[i];
            if (strcmp(line->source, source) == 0 && strstr(line->text, part)) {
                return line;
            }
        }
    }
    ed_runner_destroy(runner);
    fail_msg("\"%s\" is missing from:\n%s", part, log_of(self));
    return NULL;
}

static void destroy_runner(ed_runner* runner)
{
    ed_runner_destroy(runner);
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
}

static void a_game_plays_restarts_and_stops(void** state)
{
    desk* self = *state;
    ed_runner* runner = create_runner(
        self, "return {OnStart = function(self)\nprint('I am ' .. self.actor:GetName())\nerror('oops') end}");
    ed_runner_play(runner, (ed_play_def){.is_headless = true});
    assert_int_equal(await_line(self, runner, "", "I am a")->level, PN_LOG_NOTE);
    const ed_line* error = await_line(self, runner, "", "oops");
    assert_int_equal(error->level, PN_LOG_ERROR);
    int line = 0;
    char* path = ed_place_in(self->project, error->text, &line);
    assert_string_equal(path, "resources/component_types/Talker.lua");
    assert_int_equal(line, 3);
    free(path);

    const char* other = "resources/scenes/more/level two.scene";
    fixture_write(self->files, other, "{\"actors\": [{\"name\": \"b\", \"components\": {\"Talker\": {}}}]}");
    ed_runner_play(runner, (ed_play_def){other, .is_headless = true});
    await_line(self, runner, "", "I am b");
    assert_contains(log_of(self), "The game was stopped.");
    ed_log_clear(self->project);
    ed_runner_stop(runner);
    await_line(self, runner, "", "The game was stopped.");
    assert_false(ed_runner_is_playing(runner));
    destroy_runner(runner);
}

static void clients_join_a_server(void** state)
{
    desk* self = *state;
    ed_runner* runner = create_runner(
        self,
        "return {OnUpdate = function(self)\n"
        "if not self.said then self.said = true; print('server: ' .. tostring(Net.IsServer())) end end}");
    ed_runner_play(runner, (ed_play_def){.is_headless = true, .clients = 2, .latency = 20});
    await_line(self, runner, "server", "server: true");
    await_line(self, runner, "client 1", "server: false");
    await_line(self, runner, "client 2", "server: false");
    destroy_runner(runner);
}

static void a_flood_is_bounded(void** state)
{
    desk* self = *state;
    ed_runner* runner = create_runner(
        self, "return {OnStart = function()\nfor i = 1, 30000 do print(i) end\n"
              "print(('x'):rep(1000000)); print('a\\0b\\27'); io.write('no end'); Application.Quit() end}");
    ed_runner_play(runner, (ed_play_def){.is_headless = true});
    await_line(self, runner, "", "The game has ended.");
    assert_in_range(self->project->log.count, ED_MOST_LINES / 2, ED_MOST_LINES);
    assert_int_equal(ed_log_total(self->project), 30005);
    assert_contains(log_of(self), "x\u2026\nab?\nno end\n");
    assert_int_equal(count_occurrences(log_of(self), "x"), ED_LONGEST_LINE);
    destroy_runner(runner);
}

static void a_missing_program_is_reported(void** state)
{
    desk* self = *state;
    char* path = pni_format("%s/absent", self->files->folder);
    ed_runner* runner = ed_runner_create(self->project, path);
    ed_runner_play(runner, (ed_play_def){0});
    await_line(self, runner, "", "cannot start");
    assert_false(ed_runner_is_playing(runner));
    destroy_runner(runner);
    free(path);
}

static const pn_type* first_type(desk* self)
{
    ed_sheet sheet = ed_sheet_open(named(self->scene, "a"));
    const pn_type* type = sheet.components.items[0].type;
    ed_sheet_close(&sheet);
    return type;
}

static void c_code_is_built_shown_and_may_crash(void** state)
{
    desk* self = *state;
    fixture_write(self->files, "system/Fuse.c", "int broken(void)\n{ return missing; }\n");
    desk_open(self, "{\"actors\": [{\"name\": \"a\", \"components\": {\"Fuse\": {\"length\": 4}}}]}");
    ed_runner* runner = ed_runner_create(self->project, PROGRAM_PATH);
    ed_runner_play(runner, (ed_play_def){MAIN_SCENE, .is_headless = true});
    assert_int_equal(await_line(self, runner, "", "system/Fuse.c:2:")->level, PN_LOG_ERROR);
    await_line(self, runner, "", "The build failed");
    assert_false(ed_runner_is_playing(runner));
    assert_null(first_type(self));

    fixture_write(self->files, "system/Fuse.c",
                  "#include <pinion/world.h>\n#include <signal.h>\n"
                  "typedef struct fuse { int hidden; float length; } fuse;\n"
                  "static void burn(pn_world* world, pn_entity entity, void* data) { raise(SIGKILL); }\n"
                  "static const pn_type type = {PN_TYPE(fuse, \"Fuse\"), .start = burn,\n"
                  "    PN_FIELDS({PN_FIELD(fuse, length, PN_FLOAT), .unit = \"m\"})};\n"
                  "static void build(pn_world* world) { pn_register(world, &type); }\n"
                  "const pn_plugin Fuse_plugin = {\"Fuse\", build};\n");
    ed_runner_play(runner, (ed_play_def){MAIN_SCENE, .is_headless = true});
    assert_int_equal(await_line(self, runner, "", "The game crashed")->level, PN_LOG_ERROR);
    destroy_runner(runner);
    const pn_type* type = first_type(self);
    assert_string_equal(type->fields->unit, "m");
    const float* data = pn_get(self->scene->world, named(self->scene, "a")->entity, type);
    assert_true(data[1] == 4);

    ed_project_close(self->project);
    self->project = ed_project_open(self->files->folder, &(pn_error){0});
    self->scene = ed_scene_open(self->project, MAIN_SCENE);
    assert_non_null(first_type(self));
    fixture_write(self->files, PNI_TYPE_FILE, "{\"version\": 99}");
    ed_native_types_load(self->project);
    assert_contains(log_of(self), "components.json:1: \"version\" is not this engine's");
    assert_non_null(first_type(self));
}

static void lines_lead_to_files_and_actors(void** state)
{
    desk* self = *state;
    desk_open(self, "{\"actors\": [\n"
                    "  {\"name\": \"a\", \"children\": [\n"
                    "    {\"name\": \"b\"}],\n"
                    "   \"components\": {}},\n"
                    "  {\"name\": \"c\"}\n]}");
    assert_null(ed_actor_at_line(self->scene, 1));
    const char* const owners[] = {"a", "b", "a", "c"};
    for (int i = 0; i < 4; i++) {
        assert_ptr_equal(ed_actor_at_line(self->scene, i + 2), named(self->scene, owners[i]));
    }
    fixture_write(self->files, "resources/my file.lua", "");
    int line = 0;
    char* path = ed_place_in(self->project, "at 12:30 in <resources/my file.lua:7>", &line);
    assert_string_equal(path, "resources/my file.lua");
    assert_int_equal(line, 7);
    assert_null(ed_place_in(self->project, "resources/none.lua:7: resources:3 :4", &line));
    free(path);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DESK_TEST(a_game_plays_restarts_and_stops),
        DESK_TEST(clients_join_a_server),
        DESK_TEST(a_flood_is_bounded),
        DESK_TEST(a_missing_program_is_reported),
        DESK_TEST(c_code_is_built_shown_and_may_crash),
        DESK_TEST(lines_lead_to_files_and_actors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
