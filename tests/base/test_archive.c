#include "base/archive.h"
#include "base/underlay.h"
#include "support/fixture.h"

#include <string.h>

static pn_error error;

static void pack(const fixture* self)
{
    assert_true(pni_folder_enter(self->folder, &error));
    fixture_write(self, "source", "0123456789");
    pni_archive_writer* archive = pni_archive_create("game.zip", &error);
    assert_true(pni_archive_add(archive, "resources/maps/digits é", "source", &error));
    assert_true(pni_archive_add(archive, "resources/saves/", NULL, &error));
    assert_true(pni_archive_add_text(archive, "resources/empty", "", &error));
    assert_true(pni_archive_finish(archive, &error));
}

static void assert_lists(const char* folder, const char* expected)
{
    pni_names names = pni_folder_list(folder);
    pni_buffer all = {0};
    for (size_t i = 0; i < names.count; i++) {
        pni_buffer_print(&all, "%s;", names.items[i]);
    }
    assert_string_equal(pni_buffer_finish(&all).data, expected);
    free(all.items);
    pni_names_free(&names);
}

static void members_are_files_by_any_path(void** state)
{
    pack(*state);
    assert_true(pni_archive_mount("game.zip", &error));
    assert_file_holds(*state, "resources/maps/digits é", "0123456789");
    assert_file_holds(*state, "resources/empty", "");
    assert_int_equal(pni_file_stamp("./resources//saves/../maps/digits é").size, 10);
    assert_int_equal(pni_file_stamp("resources/saves").kind, PNI_FILE_FOLDER);
    assert_int_equal(pni_file_stamp("../resources").kind, PNI_FILE_ABSENT);
    assert_int_equal(pni_file_stamp("/resources").kind, PNI_FILE_ABSENT);
    assert_lists(".", "game.zip;resources;source;");

    FILE* file = pni_file_open("resources/maps/digits é");
    assert_int_equal(fseek(file, -3, SEEK_END), 0);
    assert_int_equal(fgetc(file), '7');
    assert_int_not_equal(fseek(file, -11, SEEK_END), 0);
    assert_int_equal(fseek(file, 50, SEEK_SET), 0);
    assert_int_equal(fgetc(file), EOF);
    fclose(file);
    pni_archive_unmount();
    assert_int_equal(pni_file_stamp("resources").kind, PNI_FILE_ABSENT);
}

static void the_disk_comes_first(void** state)
{
    pack(*state);
    assert_true(pni_archive_mount("game.zip", &error));
    fixture_write(*state, "resources/empty", "full");
    assert_file_holds(*state, "resources/empty", "full");
    assert_lists("resources", "empty;maps;saves;");

    pni_underlay_copy_up("resources/maps/digits é");
    pni_underlay_copy_up("resources/saves/new");
    pni_underlay_copy_up("resources/nowhere/new");
    pni_archive_unmount();
    assert_file_holds(*state, "resources/maps/digits é", "0123456789");
    assert_lists("resources", "empty;maps;saves;");
}

static bool is_refused(const fixture* self, const char* bytes, size_t size)
{
    fixture_write_bytes(self, "damaged.zip", bytes, size);
    pni_bytes read = {0};
    if (pni_archive_mount("damaged.zip", &error)) {
        if (pni_file_read("resources/maps/digits é", 100, &read, &error)) {
            assert_string_equal(read.data, "0123456789");
        }
        pni_archive_unmount();
    }
    bool refused = !read.data;
    free(read.data);
    return refused;
}

static void damage_is_an_error_and_never_other_contents(void** state)
{
    pack(*state);
    pni_bytes whole;
    assert_true(pni_file_read("game.zip", PNI_MEBIBYTE, &whole, &error));
    assert_false(is_refused(*state, whole.data, whole.size));
    assert_true(is_refused(*state, whole.data, whole.size / 2));
    assert_contains(error.message, "cut off or damaged");
    for (size_t at = 0; at < whole.size; at++) {
        is_refused(*state, whole.data, at);
        whole.data[at] ^= 0x55;
        is_refused(*state, whole.data, whole.size);
        whole.data[at] ^= 0x55;
    }
    free(whole.data);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(members_are_files_by_any_path),
        FIXTURE_TEST(the_disk_comes_first),
        FIXTURE_TEST(damage_is_an_error_and_never_other_contents),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
