#include "ecs/field.h"
#include "ecs/type_file.h"
#include "pinion/script.h"
#include "support/fixture.h"

#include <string.h>

static pni_bytes engine_tables(const fixture* self, const pn_type* types[PN_MAX_TYPES])
{
    pn_plugin_add(self->world, &pn_script_plugin);
    size_t count = 0;
    while ((types[count] = pn_registered(self->world, count))) {
        count++;
    }
    return pni_type_file_write(types, count);
}

static void assert_same_text(const char* a, const char* b)
{
    assert_string_equal(a ? a : "(none)", b ? b : "(none)");
}

static void assert_same_type(const pn_type* read, const pn_type* real)
{
    assert_same_text(read->name, real->name);
    assert_same_text(read->doc, real->doc);
    assert_int_equal(read->size, real->size);
    const pn_field* a = read->fields;
    for (const pn_field* b = pni_fields(real); b->name; a++, b++) {
        assert_same_text(a->name, b->name);
        assert_same_text(a->unit, b->unit);
        assert_same_text(a->doc, b->doc);
        assert_true(a->kind == b->kind && a->offset == b->offset && a->asset == b->asset &&
                    a->flags == b->flags);
        assert_true(a->initial == b->initial && a->min == b->min && a->max == b->max &&
                    a->precision == b->precision);
        for (size_t i = 0; b->choices && (i == 0 || b->choices[i - 1]); i++) {
            assert_same_text(a->choices[i], b->choices[i]);
        }
        if (b->kind == PN_LIST) {
            assert_same_type(a->element, b->element);
        }
    }
    assert_null(a->name);
}

static void every_table_of_the_engine_comes_back(void** state)
{
    const pn_type* types[PN_MAX_TYPES];
    pni_bytes text = engine_tables(*state, types);
    pni_type_file file;
    pn_error error;
    if (!pni_type_file_read(text.data, text.size, &file, &error)) {
        fail_msg("%d: %s", error.line, error.message);
    }
    assert_true(file.component_count > 20);
    assert_null(types[file.component_count]);
    for (size_t i = 0; i < file.component_count; i++) {
        assert_same_type(&file.types[i], types[i]);
    }
    pni_document_free(&file.document);
    free(text.data);
}

static void faulty_tables_are_refused(void** state)
{
    (void)state;
    static const char* const cases[][2] = {
        {"{\"name\": \"a\", \"kind\": 11}", "out of range"},
        {"{\"name\": \"a\", \"offset\": -1}", "out of range"},
        {"{\"name\": \"a\", \"kind\": 6, \"offset\": 24}", "does not fit"},
        {"{\"name\": \"a\", \"kind\": 4, \"offset\": 4}", "does not fit"},
        {"{\"name\": \"a\", \"kind\": 4}, {\"name\": \"b\", \"kind\": 1, \"flags\": 1}", "shares its bytes"},
        {"{\"name\": \"a\", \"kind\": 4}, {\"name\": \"b\", \"kind\": 4}", "shares its bytes"},
        {"{\"name\": \"a\", \"kind\": 4, \"flags\": 1}", "shares its bytes"},
        {"{\"name\": \"a\", \"kind\": 3}", "does not suit"},
        {"{\"name\": \"a\", \"kind\": 1, \"initial\": \"inf\"}", "does not suit"},
        {"{\"name\": \"a\", \"kind\": 3, \"choices\": [1]}", "must be words"},
        {"{\"name\": \"a\", \"kind\": 10, \"element\": 7}", "out of range"},
        {"{\"name\": \"a\", \"kind\": 10, \"element\": 6, \"flags\": 8}", "a list of itself"},
        {"{\"name\": \"enabled\"}", "cannot be the name"},
        {"7", "is missing"},
    };
    for (size_t i = 0; i < PNI_COUNT(cases); i++) {
        char* text = pni_format("{\"version\": 1, \"components\": 1, \"types\": "
                                "[{\"name\": \"T\", \"size\": 32, \"fields\": [%s]}]}",
                                cases[i][0]);
        pni_type_file file;
        pn_error error;
        assert_false(pni_type_file_read(text, strlen(text), &file, &error));
        assert_contains(error.message, cases[i][1]);
        free(text);
    }
}

static void assert_past_limit(int size, int fields, const char* part)
{
    pni_buffer text = {0};
    pni_buffer_print(
        &text,
        "{\"version\": 1, \"components\": 1, \"types\": [{\"name\": \"T\", \"size\": %d, \"fields\": [",
        size);
    for (int i = 0; i < fields; i++) {
        pni_buffer_print(&text, "%s{\"name\": \"f%d\", \"offset\": %d}", i > 0 ? ", " : "", i, i);
    }
    pni_buffer_print(&text, "]}]}");
    pni_bytes bytes = pni_buffer_finish(&text);
    pni_type_file file;
    pn_error error;
    assert_false(pni_type_file_read(bytes.data, bytes.size, &file, &error));
    assert_contains(error.message, part);
    free(bytes.data);
}

static void a_type_past_the_limits_is_refused(void** state)
{
    (void)state;
    assert_past_limit(1024, 513, "512");
    assert_past_limit((1 << 20) + 1, 1, "1048576");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(every_table_of_the_engine_comes_back),
        cmocka_unit_test(a_type_past_the_limits_is_refused),
        cmocka_unit_test(faulty_tables_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
