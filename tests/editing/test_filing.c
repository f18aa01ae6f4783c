// Renaming, deleting and bringing in files, and opening them elsewhere.
#include "editing/desk.h"
#include "model/external.h"
#include "model/filing.h"
#include "model/listing.h"

#define GUN "resources/actor_templates/Gun.template"
#define SHIP "resources/images/ship.png"
#define DOOR "resources/component_types/Door.lua"
#define PATHS(...) (&(pni_names){(char*[]){__VA_ARGS__}, PNI_COUNT(((char*[]){__VA_ARGS__}))})

static bool exists(const desk* self, const char* path)
{
    return pni_project_stamp(&self->project->files, path).kind != PNI_FILE_ABSENT;
}

static void move(desk* self, const char* from, const char* to)
{
    pn_error error;
    if (!ed_file_move(self->project, from, to, &error)) {
        fail_msg("%s", error.message);
    }
    assert_true(exists(self, to) && !exists(self, from));
    assert_false(ed_project_is_dirty(self->project));
}

static void refuse(desk* self, const char* from, const char* to, const char* cause)
{
    pn_error error;
    size_t steps = self->project->history.done;
    assert_false(ed_file_move(self->project, from, to, &error));
    assert_contains(error.message, cause);
    assert_true(exists(self, from));
    assert_int_equal(self->project->history.done, steps);
}

// clang-format off
#define WITH_IMAGE(short, long)                                                                             \
    "\xEF\xBB\xBF{\"actors\": [ // ship\r\n"                                                                \
    "{\"name\": \"ship\", \"components\": {\"Sprite\": {\"image\" : \"" short "\",},"                       \
    " \"Label\": {\"text\": \"ship\"}, \"Door\": {\"skin\": \"ship\"}}},\r\n"                               \
    "{\"template\": \"Gun\", \"overrides\": {\"tip\": {\"components\": {\"look\": {\"image\": \"" long "\"," \
    " \"uniforms\": [{\"name\": \"ship\", \"image\": \"" short "\"}]}}}}}]}"
// clang-format on

#define THREE(a, b, c) "{\"actors\": [" SPRITE(a) ", " SPRITE(b) ", " SPRITE(c) "]}"
#define SPRITE(image) "{\"components\": {\"Sprite\": {\"image\": \"" image "\"}}}"

static void several_files_move_as_one_step_or_not_at_all(void** state)
{
    desk* self = *state;
    fixture_write(self->files, SHIP, "");
    fixture_write(self->files, "resources/images/foes/orc.png", "");
    fixture_write(self->files, "resources/images/old/Ship.jpg", "");
    fixture_write(self->files, DOOR,
                  "Image.Draw('SHIP') Image.Draw('ship')\n-- \xff\nImage.Draw('Foes/orc')");
    desk_open(self, THREE("ship", "foes/orc", "old/Ship"));

    pn_error error;
    const char* sea = "resources/images/sea";
    assert_false(ed_files_move(self->project, PATHS(SHIP, "resources/images/old/Ship.jpg"), sea, &error));
    assert_contains(error.message, "would have one name");
    assert_true(exists(self, SHIP));
    assert_file_holds(self->files, MAIN_SCENE, THREE("ship", "foes/orc", "old/Ship"));

    assert_true(ed_files_move(
        self->project, PATHS("resources/images/foes/orc.png", SHIP, "resources/images/foes"), sea, &error));
    assert_file_holds(self->files, MAIN_SCENE, THREE("sea/ship", "sea/foes/orc", "old/Ship"));
    assert_contains(log_of(self), "Door.lua:1: this still mentions \"ship\"");
    assert_contains(log_of(self), "Door.lua:3: this still mentions \"foes\"");
    assert_true(ed_undo(self->project));
    assert_true(exists(self, SHIP) && exists(self, "resources/images/foes/orc.png"));
    assert_file_holds(self->files, MAIN_SCENE, THREE("ship", "foes/orc", "old/Ship"));

    assert_false(ed_files_delete(self->project, PATHS(SHIP, "resources/images/absent.png"), &error));
    assert_true(exists(self, SHIP));
}

static void an_image_is_renamed_where_a_field_names_it(void** state)
{
    desk* self = *state;
    fixture_write(self->files, SHIP, "");
    fixture_write(self->files, DOOR, "local shipment\nImage.Draw('Ship')\n");
    fixture_write(self->files, "resources/rendering.config", "{\"icon\": \"ship\"}");
    fixture_write(
        self->files, GUN,
        "{\"children\": [{\"name\": \"tip\", \"components\": {\"look\": {\"type\": \"Sprite\"}}}]}");
    desk_open(self, WITH_IMAGE("ship", "SHIP.png"));

    move(self, SHIP, "resources/images/sea/boat.png");
    assert_file_holds(self->files, MAIN_SCENE, WITH_IMAGE("sea/boat", "sea/boat.png"));
    assert_file_holds(self->files, "resources/rendering.config", "{\"icon\": \"sea/boat\"}");
    assert_contains(log_of(self), "Door.lua:2: this still mentions \"ship\"");
    assert_int_equal(count_occurrences(log_of(self), "Door.lua:1"), 0);
    assert_contains(log_of(self), "main.scene:2: \"ship\" may mean the image");

    move(self, "resources/images/sea", "resources/images/lake");
    assert_file_holds(self->files, MAIN_SCENE, WITH_IMAGE("lake/boat", "lake/boat.png"));
    assert_true(ed_undo(self->project) && ed_undo(self->project) && exists(self, SHIP));
    assert_file_holds(self->files, MAIN_SCENE, WITH_IMAGE("ship", "SHIP.png"));
    assert_true(ed_redo(self->project) && !exists(self, SHIP));
    assert_file_holds(self->files, MAIN_SCENE, WITH_IMAGE("sea/boat", "sea/boat.png"));
}

#define WITH_TYPES(script, template)                                                                         \
    "{\"actors\": [{\"id\": \"a\", \"template\": \"" template "\", \"components\": {\"" script "\": {}}},"   \
                                                              "{\"template\": \"" template "\", "            \
                                                                                           "\"components\":" \
                                                                                           " {\"" script     \
                                                                                           "\": null, "      \
                                                                                           "\"back\": "      \
                                                                                           "{\"type\": "     \
                                                                                           "\"" script       \
                                                                                           "\", \"twin\": "  \
                                                                                           "{\"$actor\": "   \
                                                                                           "\"a\", "         \
                                                                                           "\"$component\":" \
                                                                                           " \"" script      \
                                                                                           "\"}}}}]}"

static void scripts_templates_and_scenes_are_renamed(void** state)
{
    desk* self = *state;
    fixture_write(self->files, DOOR, "Door = {}\n");
    fixture_write(self->files, GUN, "{\"name\": \"gun\", \"components\": {\"Door\": {}}}");
    fixture_write(self->files, "resources/game.config", "{\"initial_scene\": \"main\"}");
    ed_scene* scene = desk_open(self, WITH_TYPES("Door", "Gun"));

    move(self, DOOR, "resources/component_types/Gate.lua");
    assert_contains(log_of(self), "Gate.lua:1: this still mentions \"Door\"");
    assert_file_holds(self->files, GUN, "{\"name\": \"gun\", \"components\": {\"Gate\": {}}}");
    move(self, GUN, "resources/actor_templates/Bow.template");
    move(self, MAIN_SCENE, "resources/scenes/first.scene");
    assert_file_holds(self->files, "resources/scenes/first.scene", WITH_TYPES("Gate", "Bow"));
    assert_file_holds(self->files, "resources/game.config", "{\"initial_scene\": \"first\"}");
    assert_string_equal(scene->document->path, "resources/scenes/first.scene");
    assert_string_equal(outline(self, scene), "gun gun");

    while (ed_undo(self->project)) {
    }
    assert_file_holds(self->files, MAIN_SCENE, WITH_TYPES("Door", "Gun"));
    assert_string_equal(outline(self, scene), "gun gun");
}

#define WITH_MODEL(name)                                                         \
    "{\"actors\": [{\"components\": {\"Model\": {\"file\": \"" name "?merge\"}," \
    "\"MeshRenderer\": {\"mesh\": \"" name "#top\"}, \"Collider3D\": {\"mesh\": \"box\"}}}]}"

static void a_model_keeps_its_part_and_its_options(void** state)
{
    desk* self = *state;
    fixture_write(self->files, "resources/models/Box.svg", "<svg>\n<g label=\"template=Gun\"/></svg>");
    fixture_write(self->files, GUN, "{}");
    fixture_write(self->files, MAIN_SCENE, WITH_MODEL("Box"));
    move(self, "resources/models/Box.svg", "resources/models/crate.svg");
    assert_file_holds(self->files, MAIN_SCENE, WITH_MODEL("crate"));
    move(self, GUN, "resources/actor_templates/Bow.template");
    assert_contains(log_of(self), "crate.svg:2: this still mentions \"Gun\"");
}

static void an_asset_that_leaves_its_shelf_is_named_by_its_path(void** state)
{
    desk* self = *state;
    const char* gun = "resources/guns/Gun.template";
    fixture_write(self->files, SHIP, "");
    fixture_write(self->files, GUN, "{\"components\": {\"Sprite\": {\"image\": \"ship\"}}}");
    fixture_write(self->files, MAIN_SCENE, "{\"actors\": [{\"template\": \"Gun\"}]}");
    move(self, GUN, gun);
    move(self, SHIP, "resources/guns/ship.png");
    assert_file_holds(self->files, MAIN_SCENE,
                      "{\"actors\": [{\"template\": \"resources/guns/Gun.template\"}]}");
    assert_file_holds(self->files, gun,
                      "{\"components\": {\"Sprite\": {\"image\": \"resources/guns/ship.png\"}}}");
    move(self, gun, GUN);
    assert_file_holds(self->files, MAIN_SCENE, "{\"actors\": [{\"template\": \"Gun.template\"}]}");
}

static void a_move_that_would_break_something_is_refused(void** state)
{
    desk* self = *state;
    fixture_write(self->files, SHIP, "");
    fixture_write(self->files, "resources/images/Rock.jpg", "");
    fixture_write(self->files, DOOR, "");
    ed_scene* scene = desk_open(
        self, "{\"actors\": [{\"name\": \"a\", \"components\": {\"Sprite\": {\"image\": \"ship\"}}}]}");
    fixture_write(self->files, "resources/game.config", "{\"initial_scene\": \"main\"}");
    refuse(self, MAIN_SCENE, "resources/main.scene", "must stay in resources/scenes");
    refuse(self, SHIP, "resources/images/rock.png", "Rock.jpg has that name");
    refuse(self, DOOR, "resources/component_types/Sprite.lua", "there is a component");
    refuse(self, "resources/images", "resources/images/inner", "into itself");
    refuse(self, MAIN_SCENE, "resources/scenes/main.bscene", "extension");

    ed_actor_set(named(scene, "a"), ED_PATH("tag"), json(self, "\"mine\""));
    fixture_write(self->files, MAIN_SCENE, "{\"actors\": []}");
    refuse(self, SHIP, "resources/images/boat.png", "changed on disk");
}

static void deleting_is_undone_with_the_unsaved_changes(void** state)
{
    desk* self = *state;
    fixture_write(self->files, GUN, "{\"name\": \"gun\"}");
    ed_scene* scene = desk_open(self, "{\"actors\": [{\"template\": \"Gun\"}]}");
    ed_entry_set(ed_document_open(self->project, GUN)->root, ED_PATH("name"), json(self, "\"bow\""), 0);
    pn_error error;
    assert_true(ed_files_delete(self->project, PATHS("resources/actor_templates"), &error));
    assert_contains(log_of(self), "main.scene: it uses resources/actor_templates");
    assert_true(save_all(self->project) && !exists(self, GUN));
    assert_true(ed_undo(self->project));
    assert_file_holds(self->files, GUN, "{\"name\": \"gun\"}");
    assert_string_equal(outline(self, scene), "bow");
    assert_false(ed_files_delete(self->project, PATHS("resources"), &error));
}

static void a_file_is_brought_to_where_games_look(void** state)
{
    desk* self = *state;
    desk_open(self, "{}");
    fixture_write(self->files, ".desktop/ship.png", "pixels");
    char* source = ed_path_in(self->files->folder, ".desktop/ship.png");
    pn_error error;
    char* path = ed_file_import(self->project, source, "resources/scenes", &error);
    assert_string_equal(path, SHIP);
    assert_file_holds(self->files, SHIP, "pixels");
    assert_null(ed_file_import(self->project, source, "resources/images", &error));
    assert_true(ed_folder_create(self->project, "resources/more", &error) && exists(self, "resources/more"));
    assert_true(ed_undo(self->project) && ed_undo(self->project));
    assert_false(exists(self, SHIP) || exists(self, "resources/more"));
    free(path);
    free(source);
}

static void assert_words(const char* editor, int line, const char* expected)
{
    pni_names words = ed_external_words(editor, "/a 'b' {line}", line);
    pni_buffer joined = {0};
    for (size_t i = 0; i < words.count; i++) {
        pni_buffer_print(&joined, "[%s]", words.items[i]);
    }
    char* text = pni_buffer_finish(&joined).data;
    assert_string_equal(text, expected);
    free(text);
    pni_names_free(&words);
}

static void an_editor_gets_the_line_in_its_own_manner(void** state)
{
    (void)state;
    assert_words(NULL, 3, "[xdg-open][/a 'b' {line}]");
    assert_words("/bin/code -w", 3, "[/bin/code][-w][--goto][/a 'b' {line}:3]");
    assert_words("gvim", 3, "[gvim][+3][/a 'b' {line}]");
    assert_words("gvim", 0, "[gvim][/a 'b' {line}]");
    assert_words("'my editor' -l{line} {file}", 0, "[my editor][-l1][/a 'b' {line}]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DESK_TEST(several_files_move_as_one_step_or_not_at_all),
        DESK_TEST(an_image_is_renamed_where_a_field_names_it),
        DESK_TEST(scripts_templates_and_scenes_are_renamed),
        DESK_TEST(a_model_keeps_its_part_and_its_options),
        DESK_TEST(an_asset_that_leaves_its_shelf_is_named_by_its_path),
        DESK_TEST(a_move_that_would_break_something_is_refused),
        DESK_TEST(deleting_is_undone_with_the_unsaved_changes),
        DESK_TEST(a_file_is_brought_to_where_games_look),
        cmocka_unit_test(an_editor_gets_the_line_in_its_own_manner),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
