#include "base/beve.h"
#include "editing/desk.h"

#include <stdio.h>

#define ONE "{\"actors\": [{\"id\": \"a\", \"name\": \"one\"}]}"
#define TWO "{\"actors\": [{\"id\": \"a\", \"name\": \"two\"}]}"
#define MINE "{\"actors\": [{\"id\": \"a\", \"name\": \"mine\"}]}"

static void rename_to_mine(desk* self)
{
    ed_actor_set(ed_actor_with_id(self->scene, "a"), ED_PATH("name"), json(self, "\"mine\""));
}

static void a_file_changed_outside_reloads(void** state)
{
    desk* self = *state;
    ed_scene* scene = desk_open(self, ONE);
    ed_select_only(named(scene, "one"));
    fixture_write(self->files, MAIN_SCENE, TWO);
    ed_project_notice_files(self->project);
    assert_true(named(scene, "two")->is_selected);
    assert_false(ed_project_is_dirty(self->project));
}

static void a_change_on_both_sides_is_not_saved_until_one_is_chosen(void** state)
{
    desk* self = *state;
    ed_scene* scene = desk_open(self, ONE);
    rename_to_mine(self);
    fixture_write(self->files, MAIN_SCENE, TWO);
    assert_false(ed_project_save(self->project));
    assert_true(scene->document->is_in_conflict);
    assert_file_holds(self->files, MAIN_SCENE, TWO);

    assert_true(ed_document_resolve(scene->document, true, &(pn_error){0}));
    assert_string_equal(outline(self, scene), "two");
    ed_undo(self->project);
    assert_string_equal(outline(self, scene), "mine");
    fixture_write(self->files, MAIN_SCENE, ONE);
    ed_project_notice_files(self->project);
    assert_true(scene->document->is_in_conflict);
    assert_true(ed_document_resolve(scene->document, false, &(pn_error){0}));
    assert_true(ed_project_save(self->project));
    assert_file_holds(self->files, MAIN_SCENE, MINE);
}

static void a_broken_scene_shows_its_error_and_is_never_written(void** state)
{
    desk* self = *state;
    ed_scene* scene = desk_open(self, "{\"actors\": [\n{]}");
    assert_contains(log_of(self), MAIN_SCENE ":2: ");
    assert_null(ed_actor_add(scene, (ed_spot){0}, json(self, "{}")));
    assert_false(ed_actors_paste(scene, (ed_spot){0}, ONE));
    assert_true(ed_project_save(self->project));
    assert_file_holds(self->files, MAIN_SCENE, "{\"actors\": [\n{]}");

    fixture_write(self->files, MAIN_SCENE, ONE);
    ed_project_notice_files(self->project);
    assert_string_equal(outline(self, scene), "one");
    fixture_write(self->files, MAIN_SCENE, "{");
    ed_project_notice_files(self->project);
    rename_to_mine(self);
    assert_false(ed_project_save(self->project));
    assert_file_holds(self->files, MAIN_SCENE, "{");
}

static void a_failed_save_keeps_the_changes(void** state)
{
    desk* self = *state;
    desk_open(self, ONE);
    rename_to_mine(self);
    char* path = pni_project_full_path(&self->project->files, MAIN_SCENE);
    remove(path);
    fixture_write(self->files, MAIN_SCENE "/in_the_way", "");
    assert_false(ed_project_save(self->project));
    assert_contains(log_of(self), MAIN_SCENE ": cannot be written");
    assert_true(ed_project_is_dirty(self->project));
    pni_folder_remove(path);
    assert_true(ed_project_save(self->project));
    assert_file_holds(self->files, MAIN_SCENE, MINE);
    free(path);
}

static void a_missing_template_is_shown_once_it_is_there(void** state)
{
    desk* self = *state;
    ed_scene* scene = desk_open(self, "{\"actors\": [{\"name\": \"a\", \"template\": \"Late\"}, 3]}");
    assert_contains(log_of(self), "no template \"Late\"");
    fixture_write(self->files, "resources/actor_templates/Late.template",
                  "{\"children\": [{\"name\": \"b\"}]}");
    ed_project_notice_files(self->project);
    assert_string_equal(outline(self, scene), "a(b)");
    fixture_write(self->files, "resources/actor_templates/Late.template",
                  "{\"children\": [{\"name\": \"c\"}]}");
    ed_project_notice_files(self->project);
    assert_string_equal(outline(self, scene), "a(c)");
}

static void a_binary_scene_stays_binary(void** state)
{
    desk* self = *state;
    pni_bytes bytes = pni_beve_write(json(self, ONE));
    fixture_write_bytes(self->files, "resources/scenes/b.bscene", bytes.data, bytes.size);
    free(bytes.data);
    self->scene = ed_scene_open(self->project, "resources/scenes/b.bscene");
    rename_to_mine(self);
    assert_like_a_game(self, self->scene);
    assert_true(
        pni_project_read(&self->project->files, "resources/scenes/b.bscene", 1000, &bytes, &(pn_error){0}));
    assert_true(pni_is_beve(bytes.data, bytes.size));
    free(bytes.data);
}

static void a_missing_config_is_made_only_by_a_change(void** state)
{
    desk* self = *state;
    ed_document* input = ed_document_open(self->project, "resources/input.json");
    ed_project_save(self->project);
    assert_int_equal(pni_project_stamp(&self->project->files, input->path).kind, PNI_FILE_ABSENT);
    ed_entry_set(input->root, ED_PATH("actions", "jump"), json(self, "[]"), 0);
    ed_project_save(self->project);
    assert_file_holds(self->files, input->path, "{\n  \"actions\": {\n    \"jump\": []\n  }\n}\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DESK_TEST(a_file_changed_outside_reloads),
        DESK_TEST(a_change_on_both_sides_is_not_saved_until_one_is_chosen),
        DESK_TEST(a_broken_scene_shows_its_error_and_is_never_written),
        DESK_TEST(a_failed_save_keeps_the_changes),
        DESK_TEST(a_missing_template_is_shown_once_it_is_there),
        DESK_TEST(a_binary_scene_stays_binary),
        DESK_TEST(a_missing_config_is_made_only_by_a_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
