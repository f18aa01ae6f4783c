#include "editing/desk.h"
#include "model/recovery.h"
#include "support/fixture.h"

#include <string.h>

#define SCENE "resources/scenes/main.scene"
#define CONFIG "resources/game.config"
#define SAVED "{\"actors\": []}"
#define EDITED "\xef\xbb\xbf// mine\r\n{\"actors\": [{\"name\": \"caf\xe9\"},]}"

// One run of the editor.
static ed_recovery start(const fixture* files, const char* spelling)
{
    char* folder = pni_format("%s/%s", files->folder, spelling);
    char* state = pni_format("%s/state", files->folder);
    ed_recovery recovery = ed_recovery_open(ed_project_open(folder, NULL), state);
    free(state);
    free(folder);
    return recovery;
}

static void end(ed_recovery* run)
{
    ed_recovery_free(run);
    ed_project_close(run->project);
}

static void edit(ed_recovery* run, const char* path, const char* text)
{
    assert_true(ed_document_replace(ed_document_open(run->project, path), text, strlen(text), "Edit", NULL));
    assert_true(ed_recovery_keep(run, NULL));
}

static void edit_and_be_killed(const fixture* files)
{
    fixture_write(files, SCENE, SAVED);
    ed_recovery run = start(files, "");
    edit(&run, SCENE, EDITED);
    edit(&run, CONFIG, "{\"game_title\": \"New\"}");
    end(&run);
}

static size_t count_offers(const fixture* files, const char* spelling)
{
    ed_recovery run = start(files, spelling);
    size_t count = run.found.count;
    end(&run);
    return count;
}

static void work_comes_back_to_the_byte_as_one_step(void** state)
{
    edit_and_be_killed(*state);
    ed_recovery run = start(*state, "resources/..");
    assert_int_equal(run.found.count, 1);
    pni_names paths = ed_recovery_list(&run);
    assert_int_equal(paths.count, 2);
    assert_string_equal(paths.items[0], SCENE);
    pni_names_free(&paths);

    assert_true(ed_recovery_restore(&run, NULL));
    assert_file_holds(*state, SCENE, SAVED);
    assert_int_equal(count_offers(*state, ""), 1);
    assert_true(ed_undo(run.project));
    assert_false(ed_project_is_dirty(run.project));
    assert_true(ed_redo(run.project));
    assert_true(save_all(run.project));
    assert_file_holds(*state, SCENE, EDITED);
    assert_file_holds(*state, CONFIG, "{\"game_title\": \"New\"}");
    assert_true(ed_recovery_keep(&run, NULL));
    assert_int_equal(count_offers(*state, ""), 0);
    end(&run);
}

static void a_file_that_changed_meanwhile_is_not_overwritten(void** state)
{
    edit_and_be_killed(*state);
    fixture_write(*state, SCENE, "{}");
    ed_recovery run = start(*state, "");
    assert_true(ed_recovery_restore(&run, NULL));
    ed_project_notice_files(run.project);
    assert_true(ed_document_find(run.project, SCENE)->is_in_conflict);
    assert_false(ed_document_find(run.project, CONFIG)->is_in_conflict);
    assert_false(save_all(run.project));
    assert_file_holds(*state, SCENE, "{}");
    end(&run);
}

static void editors_and_projects_keep_apart(void** state)
{
    fixture_write(*state, SCENE, SAVED);
    fixture_write(*state, "other/" SCENE, SAVED);
    ed_recovery first = start(*state, "");
    edit(&first, SCENE, EDITED);
    assert_int_equal(count_offers(*state, "other"), 0);

    ed_recovery second = start(*state, "");
    ed_recovery_discard(&second);
    assert_int_equal(count_offers(*state, ""), 0);
    edit(&second, SCENE, "{}");
    assert_true(ed_recovery_keep(&first, NULL));
    assert_int_equal(count_offers(*state, ""), 2);
    ed_recovery_drop(&second);
    assert_int_equal(count_offers(*state, ""), 1);
    end(&first);
    end(&second);
}

static void a_file_that_is_cut_short_gives_what_it_has_and_stays(void** state)
{
    edit_and_be_killed(*state);
    ed_recovery run = start(*state, "");
    char* path = pni_copy_text(run.found.items[0]);
    pni_bytes bytes;
    assert_true(pni_file_read(path, PNI_MEBIBYTE, &bytes, NULL));
    for (size_t size = 0; size < bytes.size; size++) {
        assert_true(pni_file_write(path, bytes.data, size, NULL));
        pni_names paths = ed_recovery_list(&run);
        assert_in_range(paths.count, 0, 1);
        pni_names_free(&paths);
    }
    pn_error error;
    assert_false(ed_recovery_restore(&run, &error));
    assert_contains(error.message, "damaged");
    assert_true(ed_document_is_dirty(ed_document_find(run.project, SCENE)));
    assert_int_equal(pni_file_stamp(path).kind, PNI_FILE_REGULAR);
    free(bytes.data);
    free(path);
    end(&run);
}

static void version_1_comes_back_and_a_newer_one_stays(void** state)
{
    const fixture* files = *state;
    fixture_write(files, SCENE, SAVED);
    ed_recovery run = start(files, "");
    pni_bytes bytes;
    assert_true(pni_file_read(FROZEN_FOLDER "/work.unsaved", PNI_MEBIBYTE, &bytes, NULL));
    fixture_write_bytes(files, "first", bytes.data, bytes.size);
    bytes.data[0] = 2;
    fixture_write_bytes(files, "second", bytes.data, bytes.size);
    pni_push(run.found, pni_format("%s/first", files->folder));
    pni_push(run.found, pni_format("%s/second", files->folder));

    pn_error error;
    assert_false(ed_recovery_restore(&run, &error));
    assert_contains(error.message, "it has version 2, and this Pinion reads version 1");
    assert_int_equal(pni_file_stamp(error.file).kind, PNI_FILE_REGULAR);
    assert_true(ed_recovery_restore(&run, &error));
    pni_bytes text = ed_document_text(ed_document_find(run.project, SCENE));
    assert_string_equal(text.data, EDITED);
    free(text.data);
    free(bytes.data);
    end(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(work_comes_back_to_the_byte_as_one_step),
        FIXTURE_TEST(a_file_that_changed_meanwhile_is_not_overwritten),
        FIXTURE_TEST(editors_and_projects_keep_apart),
        FIXTURE_TEST(a_file_that_is_cut_short_gives_what_it_has_and_stays),
        FIXTURE_TEST(version_1_comes_back_and_a_newer_one_stays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
