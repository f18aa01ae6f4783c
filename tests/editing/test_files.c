#include "assets/document.h"
#include "base/beve.h"
#include "editing/desk.h"
#include "model/filing.h"
#include "model/listing.h"
#include "model/log.h"
#include "model/placing.h"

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
    assert_false(save_all(self->project));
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
    assert_true(save_all(self->project));
    assert_file_holds(self->files, MAIN_SCENE, MINE);
}

static void a_broken_scene_shows_its_error_and_is_never_written(void** state)
{
    desk* self = *state;
    ed_scene* scene = desk_open(self, "{\"actors\": [\n{]}");
    assert_contains(log_of(self), MAIN_SCENE ":2: ");
    assert_null(ed_actor_add(scene, (ed_spot){0}, json(self, "{}")));
    assert_false(ed_actors_paste(scene, (ed_spot){0}, ONE));
    assert_true(save_all(self->project));
    assert_file_holds(self->files, MAIN_SCENE, "{\"actors\": [\n{]}");

    fixture_write(self->files, MAIN_SCENE, ONE);
    ed_project_notice_files(self->project);
    assert_string_equal(outline(self, scene), "one");
    fixture_write(self->files, MAIN_SCENE, "{");
    ed_project_notice_files(self->project);
    rename_to_mine(self);
    assert_false(save_all(self->project));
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
    assert_false(save_all(self->project));
    assert_contains(log_of(self), MAIN_SCENE ": cannot be written");
    assert_true(ed_project_is_dirty(self->project));
    pni_folder_remove(path);
    assert_true(save_all(self->project));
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
    save_all(self->project);
    assert_int_equal(pni_project_stamp(&self->project->files, input->path).kind, PNI_FILE_ABSENT);
    ed_entry_set(input->root, ED_PATH("actions", "jump"), json(self, "[]"), 0);
    save_all(self->project);
    assert_file_holds(self->files, input->path,
                      "{\n  \"version\": 1,\n  \"actions\": {\n    \"jump\": []\n  }\n}\n");
}

static void changes_are_discarded_though_the_file_is_broken_or_gone(void** state)
{
    desk* self = *state;
    ed_scene* scene = desk_open(self, ONE);
    char* path = pni_project_full_path(&self->project->files, MAIN_SCENE);
    for (int is_gone = 0; is_gone < 2; is_gone++) {
        rename_to_mine(self);
        is_gone ? (void)remove(path) : fixture_write(self->files, MAIN_SCENE, "{");
        ed_project_notice_files(self->project);
        ed_document_discard(scene->document);
        assert_true(ed_undo(self->project));
        assert_string_equal(outline(self, scene), "mine");
        assert_true(ed_project_is_dirty(self->project));
        assert_true(ed_redo(self->project));

        ed_project_notice_files(self->project);
        assert_false(ed_project_is_dirty(self->project) || scene->document->is_in_conflict);
        assert_string_equal(scene->document->error.file, MAIN_SCENE);
        assert_string_equal(outline(self, scene), "");
        fixture_write(self->files, MAIN_SCENE, ONE);
        ed_project_notice_files(self->project);
        assert_string_equal(outline(self, scene), "one");
    }
    free(path);
}

static void a_binary_template_is_edited_like_any_other(void** state)
{
    desk* self = *state;
    const char* path = "resources/actor_templates/Car.btemplate";
    pni_bytes bytes = pni_beve_write(json(
        self, "{\"children\": [{\"name\": \"wheel\", \"components\": {\"Sprite\": {\"image\": \"old\"}}}]}"));
    fixture_write_bytes(self->files, path, bytes.data, bytes.size);
    free(bytes.data);
    fixture_write(self->files, "resources/images/old.png", "");
    ed_scene* scene = desk_open(self, "{\"actors\": []}");
    assert_non_null(ed_file_place(scene, (ed_spot){0}, path, NULL));
    ed_scene* car = ed_scene_open(self->project, path);
    ed_actor_add(car, (ed_spot){0}, json(self, "{\"name\": \"door\"}"));
    ed_actor_set(named(scene, "wheel"), ED_PATH("tag"), json(self, "\"round\""));
    assert_true(ed_override_apply(named(scene, "wheel"), ED_PATH("tag")));
    assert_string_equal(outline(self, scene), "Car(wheel door)");
    assert_like_a_game(self, scene);

    const char* moved = "resources/cars/Van.btemplate";
    assert_true(
        ed_file_move(self->project, "resources/images/old.png", "resources/images/new.png", &(pn_error){0}));
    assert_true(ed_file_move(self->project, path, moved, &(pn_error){0}));
    assert_contains(text_of(self, scene->document), moved);
    assert_like_a_game(self, scene);
    assert_true(pni_project_read(&self->project->files, moved, 1000, &bytes, &(pn_error){0}));
    assert_true(pni_is_beve(bytes.data, bytes.size));
    free(bytes.data);
    assert_contains(text_of(self, car->document), "\"round\"");
    assert_contains(text_of(self, car->document), "\"new\"");
}

static void comments_that_go_are_told_of_and_come_back(void** state)
{
    desk* self = *state;
    const char* text =
        "{\"actors\": [\n  // Foes\n  {\"name\": \"a//\", \"children\": [/* b */ {}]}, // first\n"
        "  {\"name\": \"c\", \"components\": {\"Shape\": {/* round */ \"radius\": 1}}}\n]}";
    ed_scene* scene = desk_open(self, text);
    ed_actors_delete((ed_actor*[]){named(scene, "a//")}, 1);
    assert_contains(log_of(self), MAIN_SCENE ": 3 comments went");
    ed_component_remove(named(scene, "c"), "Shape");
    assert_contains(log_of(self), MAIN_SCENE ": 1 comment went");
    assert_true(save_all(self->project) && ed_undo(self->project) && ed_undo(self->project));
    assert_string_equal(text_of(self, scene->document), text);
}

static void no_template_comes_to_contain_itself(void** state)
{
    desk* self = *state;
    fixture_write(self->files, "resources/actor_templates/A.template",
                  "{\"children\": [{\"name\": \"leaf\"}]}");
    fixture_write(self->files, "resources/actor_templates/B.template",
                  "{\"children\": [{\"template\": \"a\"}]}");
    fixture_write(self->files, "resources/actor_templates/C.template", "{\"template\": \"B\"}");
    fixture_write(self->files, "resources/actor_templates/D.template",
                  "{\"children\": [{\"template\": \"Late\"}]}");
    ed_scene* a = ed_scene_open(self->project, "resources/actor_templates/A.template");
    assert_null(ed_file_place(a, (ed_spot){0}, "resources/actor_templates/C.template", NULL));
    assert_contains(log_of(self), "a template cannot contain itself: a -> C -> B -> a");
    assert_false(ed_actors_paste(a, (ed_spot){0}, "{\"actors\": [{\"children\": [{\"template\": \"B\"}]}]}"));
    ed_actor_set(named(a, "leaf"), ED_PATH("template"), json(self, "\"B\""));
    assert_false(ed_project_is_dirty(self->project));

    ed_scene* scene = desk_open(self, "{\"actors\": [{\"name\": \"d\", \"template\": \"D\"}]}");
    assert_false(ed_template_make(named(scene, "d"), "Late"));
    assert_null(ed_template_find(self->project, "Late"));
    assert_false(ed_project_is_dirty(self->project));
    assert_non_null(ed_file_place(a, (ed_spot){0}, "resources/actor_templates/D.template", NULL));
}

static void c_that_is_not_built_is_not_taken_for_a_misspelling(void** state)
{
    desk* self = *state;
    ed_scene* scene = desk_open(self, "{\"actors\": [{\"components\": {\"Spite\": {}}}]}");
    assert_contains(log_of(self), "did you mean \"Sprite\"?");
    ed_log_clear(self->project);
    fixture_write(self->files, "system/spite.c", "");
    ed_scene_rebuild(scene);
    assert_string_equal(log_of(self),
                        MAIN_SCENE ":1: \"Spite\" is not known yet; press Ctrl+B to build the project's C\n");
    ed_log_clear(self->project);
    fixture_write(self->files, PNI_TYPE_FILE, "");
    ed_scene_rebuild(scene);
    assert_contains(log_of(self), "did you mean \"Sprite\"?");
}

static void a_template_anywhere_is_listed_and_follows_a_rename(void** state)
{
    desk* self = *state;
    fixture_write(self->files, "resources/actor_templates/Wing.template", "{}");
    fixture_write(self->files, "foes/Bat.prefab", "{\"template\": \"Wing\"}");
    fixture_write(self->files, ".trash/Old.prefab", "{}");
    pni_names names = ed_shelf_names(self->project, &pni_template_reader.shelf);
    assert_int_equal(names.count, 2);
    assert_string_equal(names.items[0], "Wing.template");
    assert_string_equal(names.items[1], "foes/Bat.prefab");
    pni_names_free(&names);
    assert_true(ed_file_move(self->project, "resources/actor_templates/Wing.template",
                             "resources/actor_templates/Fin.template", &(pn_error){0}));
    assert_file_holds(self->files, "foes/Bat.prefab", "{\"template\": \"Fin\"}");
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
        DESK_TEST(changes_are_discarded_though_the_file_is_broken_or_gone),
        DESK_TEST(a_binary_template_is_edited_like_any_other),
        DESK_TEST(comments_that_go_are_told_of_and_come_back),
        DESK_TEST(no_template_comes_to_contain_itself),
        DESK_TEST(c_that_is_not_built_is_not_taken_for_a_misspelling),
        DESK_TEST(a_template_anywhere_is_listed_and_follows_a_rename),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
