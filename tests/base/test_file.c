#include "support/fixture.h"

#include "base/file.h"

#include <stdio.h>

typedef struct path {
    char text[512];
} path;

static path in_folder(const fixture* test, const char* name)
{
    path result;
    snprintf(result.text, sizeof result.text, "%s/%s", test->folder, name);
    return result;
}

static void what_is_written_is_read_back(void** state)
{
    path file = in_folder(*state, "Игры/mon jeu é/save");
    pn_error error;
    pni_bytes bytes;
    assert_true(pni_file_write(file.text, "a\0b", 3, &error));
    assert_true(pni_file_read(file.text, 3, &bytes, &error));
    assert_int_equal(bytes.size, 3);
    assert_memory_equal(bytes.data, "a\0b", 4);
    free(bytes.data);

    assert_true(pni_file_write(file.text, NULL, 0, &error));
    assert_true(pni_file_read(file.text, 3, &bytes, &error));
    assert_string_equal(bytes.data, "");
    free(bytes.data);
}

static void failures_name_the_file_and_the_cause(void** state)
{
    fixture* test = *state;
    pn_error error;
    pni_bytes bytes;
    path absent = in_folder(test, "absent");
    assert_false(pni_file_read(absent.text, PNI_MEBIBYTE, &bytes, &error));
    assert_string_equal(error.file, absent.text);
    assert_string_equal(error.message, "cannot be read: No such file or directory");

    assert_false(pni_file_read(test->folder, PNI_MEBIBYTE, &bytes, &error));
    assert_string_equal(error.message, "cannot be read: Is a directory");

    fixture_write(test, "plain", "");
    path below_a_file = in_folder(test, "plain/file");
    assert_false(pni_file_write(below_a_file.text, "", 0, &error));
    assert_string_equal(error.message, "cannot be written: Not a directory");
}

static void a_file_over_the_limit_is_refused(void** state)
{
    fixture* test = *state;
    char* zeros = pni_alloc(PNI_MEBIBYTE + 1);
    fixture_write_bytes(test, "large", zeros, PNI_MEBIBYTE + 1);
    free(zeros);
    path large = in_folder(test, "large");
    pn_error error;
    pni_bytes bytes;
    assert_false(pni_file_read(large.text, PNI_MEBIBYTE, &bytes, &error));
    assert_string_equal(error.message, "the file is over the limit of 1 MiB");
}

static void a_folder_is_listed_in_byte_order(void** state)
{
    fixture* test = *state;
    static const char* const expected[] = {"10", "2", "B", "a", "é"};
    for (size_t i = PNI_COUNT(expected); i-- > 0;) {
        fixture_write(test, expected[i], "");
    }
    fixture_use_decimal_comma(); // which also sorts "a" before "B"
    pni_names names = pni_folder_list(test->folder);
    assert_int_equal(names.count, PNI_COUNT(expected));
    for (size_t i = 0; i < names.count; i++) {
        assert_string_equal(names.items[i], expected[i]);
    }
    pni_names_free(&names);
}

static void a_stamp_follows_its_file(void** state)
{
    fixture* test = *state;
    path file = in_folder(test, "file");
    assert_int_equal(pni_file_stamp(file.text).kind, PNI_FILE_ABSENT);
    assert_int_equal(pni_file_stamp(test->folder).kind, PNI_FILE_FOLDER);
    fixture_write(test, "file", "one");
    pni_stamp first = pni_file_stamp(file.text);
    assert_int_equal(first.kind, PNI_FILE_REGULAR);
    assert_true(pni_stamp_equal(first, pni_file_stamp(file.text)));
    fixture_write(test, "file", "two");
    assert_false(pni_stamp_equal(first, pni_file_stamp(file.text)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(what_is_written_is_read_back),     FIXTURE_TEST(failures_name_the_file_and_the_cause),
        FIXTURE_TEST(a_file_over_the_limit_is_refused), FIXTURE_TEST(a_folder_is_listed_in_byte_order),
        FIXTURE_TEST(a_stamp_follows_its_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
