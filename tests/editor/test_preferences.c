#include "app/preferences.h"
#include "base/file.h"
#include "base/json.h"
#include "support/fixture.h"

#include <stdlib.h>

#define PREFERENCES "pinion/editor.json"

static pni_document parse(const char* path)
{
    pni_bytes bytes;
    pni_document document;
    assert_true(pni_file_read(path, PNI_MEBIBYTE, &bytes, NULL));
    assert_true(pni_json_parse(bytes.data, bytes.size, &document, NULL));
    free(bytes.data);
    return document;
}

static void version_1_opens_whole_and_is_written_back_the_same(void** state)
{
    const fixture* files = *state;
    setenv("XDG_CONFIG_HOME", FROZEN_FOLDER "/config", true);
    ed_preferences preferences = ed_preferences_load();
    assert_int_equal(preferences.window.width, 1500);
    assert_true(ed_dock_is_in_front(preferences.layout, "Console"));

    setenv("XDG_CONFIG_HOME", files->folder, true);
    ed_preferences_save(&preferences);
    char* path = pni_format("%s/" PREFERENCES, files->folder);
    pni_document frozen = parse(FROZEN_FOLDER "/config/" PREFERENCES), written = parse(path);
    for (size_t i = 0; i < frozen.root.count; i++) {
        const pni_value* member = &frozen.root.items[i];
        const pni_value* again = pni_value_member(&written.root, member->key);
        assert_non_null(again);
        assert_int_equal(pni_value_hash(0, again), pni_value_hash(0, member));
    }
    pni_document_free(&frozen);
    pni_document_free(&written);
    free(path);
    ed_preferences_free(&preferences);
}

static void a_newer_file_is_neither_read_nor_replaced(void** state)
{
    const fixture* files = *state;
    const char* newer = "{\"version\": 2, \"width\": 900}";
    fixture_write(files, PREFERENCES, newer);
    setenv("XDG_CONFIG_HOME", files->folder, true);
    ed_preferences preferences = ed_preferences_load();
    assert_int_equal(preferences.window.width, 0);
    ed_preferences_save(&preferences);
    assert_file_holds(files, PREFERENCES, newer);
    ed_preferences_free(&preferences);
}

static void a_file_that_cannot_be_written_is_left_out(void** state)
{
    const fixture* files = *state;
    fixture_write(files, "pinion", "in the way");
    setenv("XDG_CONFIG_HOME", files->folder, true);
    ed_preferences preferences = ed_preferences_load();
    ed_preferences_save(&preferences);
    assert_file_holds(files, "pinion", "in the way");
    ed_preferences_free(&preferences);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(version_1_opens_whole_and_is_written_back_the_same),
        FIXTURE_TEST(a_newer_file_is_neither_read_nor_replaced),
        FIXTURE_TEST(a_file_that_cannot_be_written_is_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
