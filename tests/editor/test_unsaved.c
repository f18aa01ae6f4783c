// No work is lost by closing, by a failed save, by a kill or by another program.
#include "base/file.h"
#include "editor/driver.h"
#include "model/recovery.h"

#include <stdio.h>
#include <string.h>

#define SCENE "resources/scenes/main.scene"
#define SAVED "{\"actors\": [{\"name\": \"saved\"}]}"
#define EDITED "{\"actors\": [{\"name\": \"edited\"}]}"
#define THEIRS "{\"actors\": [{\"name\": \"theirs\"}]}"

// By way of what a killed editor has left, so that it depends on no panel.
static driver* start_with_a_change(void** state)
{
    driver* self = *state;
    driver_write_project(self, SAVED);
    ed_project* project = ed_project_open(self->files->folder, NULL);
    char* folder = pni_format("%s/.home/.local/state/pinion/unsaved", self->files->folder);
    ed_recovery recovery = ed_recovery_open(project, folder);
    assert_true(ed_document_replace(ed_document_open(project, SCENE), EDITED, strlen(EDITED), "Edit", NULL));
    assert_true(ed_recovery_keep(&recovery, NULL));
    ed_recovery_free(&recovery);
    ed_project_close(project);
    free(folder);

    driver_start(self, NULL);
    driver_click(self, "Recover Unsaved Work/Recover");
    return self;
}

static void assert_nothing_is_offered(driver* self)
{
    driver_start(self, NULL);
    driver_find(self, "scenes/main.scene");
    assert_false(driver_has(self, "Recover"));
    driver_quit(self);
}

static void closing_asks_and_can_be_cancelled_or_save(void** state)
{
    driver* self = start_with_a_change(state);
    char* title = pni_format("* main.scene - %s - Pinion", strrchr(self->files->folder, '/') + 1);
    assert_title(title);
    free(title);
    driver_close_window(self);
    driver_find(self, "Unsaved Changes/" SCENE);
    driver_keys(self, "Escape");
    assert_false(driver_has(self, "Unsaved Changes/Save"));
    assert_file_holds(self->files, SCENE, SAVED);

    driver_keys(self, "ctrl+q");
    assert_int_equal(driver_click_last(self, "Unsaved Changes/Save"), 0);
    assert_file_holds(self->files, SCENE, EDITED);
    assert_nothing_is_offered(self);
}

static void work_outlives_a_kill_but_not_a_discard(void** state)
{
    driver* self = start_with_a_change(state);
    driver_start(self, NULL); // which kills the first
    driver_click(self, "Recover Unsaved Work/Recover");
    driver_close_window(self);
    assert_int_equal(driver_click_last(self, "Unsaved Changes/Discard"), 0);
    assert_file_holds(self->files, SCENE, SAVED);
    assert_nothing_is_offered(self);
}

static void a_failed_save_says_so_and_keeps_the_changes(void** state)
{
    driver* self = start_with_a_change(state);
    char* scenes = pni_format("%s/resources/scenes", self->files->folder);
    pni_folder_remove(scenes);
    fixture_write(self->files, "resources/scenes", "a file in the folder's way");
    driver_close_window(self);
    driver_click(self, "Unsaved Changes/Save");
    driver_await_text(self, "your changes are still here");
    driver_click(self, "Error/OK");

    remove(scenes);
    free(scenes);
    driver_keys(self, "ctrl+s");
    assert_file_holds(self->files, SCENE, EDITED);
    driver_quit(self);
}

static void a_change_on_both_sides_asks_and_reloading_can_be_undone(void** state)
{
    driver* self = start_with_a_change(state);
    fixture_write(self->files, SCENE, "{");
    driver_find(self, "Changed on Disk/Reload");
    driver_keys(self, "Escape"); // decides nothing
    driver_click(self, "Changed on Disk/Reload");
    driver_click(self, "Error/OK");
    fixture_write(self->files, SCENE, THEIRS);
    driver_click(self, "Changed on Disk/Reload");
    driver_click(self, "menus/Edit");
    driver_click(self, "Undo Reload");
    assert_file_holds(self->files, SCENE, THEIRS);
    driver_click(self, "scenes/main.scene/Close");
    driver_click(self, "Unsaved Scene/Save");
    assert_file_holds(self->files, SCENE, EDITED);
    assert_false(driver_has(self, "scenes/main.scene"));
    driver_quit(self);
}

static void a_tab_whose_file_is_gone_can_be_discarded(void** state)
{
    driver* self = start_with_a_change(state);
    char* path = pni_format("%s/" SCENE, self->files->folder);
    remove(path);
    driver_keys(self, "ctrl+w");
    driver_click(self, "Unsaved Scene/Discard");
    driver_await_gone(self, "scenes/main.scene");
    driver_quit(self);
    assert_int_equal(pni_file_stamp(path).kind, PNI_FILE_ABSENT);
    free(path);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DRIVER_TEST(closing_asks_and_can_be_cancelled_or_save),
        DRIVER_TEST(work_outlives_a_kill_but_not_a_discard),
        DRIVER_TEST(a_failed_save_says_so_and_keeps_the_changes),
        DRIVER_TEST(a_change_on_both_sides_asks_and_reloading_can_be_undone),
        DRIVER_TEST(a_tab_whose_file_is_gone_can_be_discarded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
