// Save slots from C. tests/lua/specs/saves.lua has names, damage and versions.
#include "base/file.h"
#include "base/system.h"
#include "ecs/field.h"
#include "pinion/save.h"
#include "support/fixture.h"

#include <pwd.h>
#include <string.h>
#include <unistd.h>

typedef struct progress {
    int32_t level;
    char* name;
    pn_entity pet;
    float cache;
} progress;

static const pn_type progress_type = {
    PN_TYPE(progress, "Progress"),
    PN_FIELDS({PN_FIELD(progress, level, PN_INT)}, {PN_FIELD(progress, name, PN_TEXT)},
              {PN_FIELD(progress, pet, PN_ENTITY)},
              {PN_FIELD(progress, cache, PN_FLOAT), .flags = PN_FIELD_TRANSIENT}),
};

static void point_at(const fixture* self, const char* variable, const char* folder)
{
    char* path = pni_format("%s/%s", self->folder, folder);
    setenv(variable, path, 1);
    free(path);
}

static fixture* with_own_home(void** state)
{
    point_at(*state, "HOME", "home");
    point_at(*state, "XDG_DATA_HOME", "data");
    return *state;
}

static void assert_saves_to(const fixture* self, const char* expected)
{
    pn_error error;
    assert_true(pn_save_write(self->world, "a", &progress_type, &(progress){0}, &error));
    char* path = pni_format("%s/%s/a.save", self->folder, expected);
    assert_int_equal(pni_file_stamp(path).kind, PNI_FILE_REGULAR);
    free(path);
}

static void a_struct_comes_back_but_for_entities_and_transient_fields(void** state)
{
    pn_world* world = with_own_home(state)->world;
    pn_error error;
    progress read = {.pet = 5, .cache = 1};
    assert_false(pn_save_exists(world, "one"));
    assert_false(pn_save_read(world, "one", &progress_type, &read, &error));
    assert_string_equal(error.message, "there is no such save");

    assert_true(pn_save_write(world, "one", &progress_type, &(progress){4, "Ada", 9, 2}, &error));
    assert_true(pn_save_exists(world, "one"));
    assert_true(pn_save_read(world, "one", &progress_type, &read, &error));
    assert_int_equal(read.level, 4);
    assert_string_equal(read.name, "Ada");
    assert_int_equal(read.pet, 5);
    assert_float_equal(read.cache, 1, 0);
    pn_struct_release(&progress_type, &read);
}

static void delete_slot(pn_world* world, const char* slot, void* initials)
{
    strncat(initials, slot, 1);
    assert_true(pn_save_delete(world, slot, &(pn_error){0}));
}

static void slots_are_visited_in_order(void** state)
{
    fixture* self = with_own_home(state);
    pn_save_set_game(self->world, "Game");
    fixture_write(self, "data/pinion/Game/b.save", "");
    fixture_write(self, "data/pinion/Game/a.save", "");
    char initials[8] = "";
    pn_save_each(self->world, delete_slot, initials);
    pn_save_each(self->world, delete_slot, initials);
    assert_string_equal(initials, "ab");
}

static void a_game_without_a_title_is_named_after_its_folder(void** state)
{
    fixture* self = with_own_home(state);
    fixture_write(self, "pong/resources/game.config", "{\"game_title\": \"\"}");
    char* folder = pni_format("%s/pong/resources/.././", self->folder);
    pn_project_set(self->world, folder);
    free(folder);
    assert_saves_to(self, "data/pinion/pong");
}

static void a_title_cannot_leave_the_folder(void** state)
{
    fixture* self = with_own_home(state);
    pn_save_set_game(self->world, "../Q: é?");
    assert_saves_to(self, "data/pinion/_._Q_ é_");
}

static void home_stands_in_for_a_data_folder_that_is_not_absolute(void** state)
{
    fixture* self = with_own_home(state);
    pn_save_set_game(self->world, "Game");
    setenv("XDG_DATA_HOME", "", 1);
    assert_saves_to(self, "home/.local/share/pinion/Game");

    pn_error error;
    unsetenv("HOME");
    char* own = pni_user_folder(PNI_USER_HOME, &error);
    assert_string_equal(own, getpwuid(getuid())->pw_dir);
    free(own);

    setenv("HOME", "relative", 1);
    assert_false(pn_save_write(self->world, "a", &progress_type, &(progress){0}, &error));
    assert_contains(error.message, "neither XDG_DATA_HOME nor HOME");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_struct_comes_back_but_for_entities_and_transient_fields),
        FIXTURE_TEST(slots_are_visited_in_order),
        FIXTURE_TEST(a_game_without_a_title_is_named_after_its_folder),
        FIXTURE_TEST(a_title_cannot_leave_the_folder),
        FIXTURE_TEST(home_stands_in_for_a_data_folder_that_is_not_absolute),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
