#include "base/numbers.h"
#include "editing/desk.h"

static void check_set(desk* self, const char* text, ed_path path, const char* value, const char* expected)
{
    ed_style style = ed_style_of(text);
    char* changed = ed_json_set(text, path, json(self, value), &style, "");
    assert_string_equal(changed, expected);
    free(changed);
}

static void check_remove(const char* text, ed_path path, size_t kept, const char* expected)
{
    char* changed = ed_json_remove(text, path, kept);
    assert_string_equal(changed, expected);
    free(changed);
}

static void a_value_is_replaced_where_it_stands(void** state)
{
    check_set(*state, "{ \"a\" :1.50 /* a */, \"b\": 2}", ED_PATH("b"), "[1,2]",
              "{ \"a\" :1.50 /* a */, \"b\": [1, 2]}");
    check_set(*state, "{\"a\": 1, \"\\u0061\": 2}", ED_PATH("a"), "3", "{\"a\": 1, \"\\u0061\": 3}");
    check_set(*state, "{\"a\": 1}", ED_PATH("a", "b"), "\"x\\\"\"", "{\"a\": {\"b\": \"x\\\"\"}}");
}

static void a_new_member_is_laid_out_like_its_neighbours(void** state)
{
    check_set(*state, "{\"a\": 1}", ED_PATH("b", "c"), "2", "{\"a\": 1, \"b\": {\"c\": 2}}");
    check_set(*state, "{\r\n\t\"a\": 1 // one\r\n}", ED_PATH("b", "c"), "2",
              "{\r\n\t\"a\": 1, // one\r\n\t\"b\": {\r\n\t\t\"c\": 2\r\n\t}\r\n}");
    check_set(*state, "{\n    \"a\": 1,\n}", ED_PATH("b"), "2", "{\n    \"a\": 1,\n    \"b\": 2,\n}");
    check_set(*state, "{\"name\": \"a\"}", ED_PATH("id"), "\"x\"", "{\"id\": \"x\", \"name\": \"a\"}");
    check_set(*state, "{}", ED_PATH("a"), "1", "{\n  \"a\": 1\n}");
    check_set(*state, "{/* none */}", ED_PATH("a"), "1", "{\"a\": 1/* none */}");
}

static void removing_takes_what_it_empties_and_leaves_comments(void** state)
{
    (void)state;
    check_remove("{\"a\": 1, \"b\": 2}", ED_PATH("a"), 0, "{\"b\": 2}");
    check_remove("{\n  \"a\": 1,\n  \"b\": {\"c\": 2}\n}", ED_PATH("b", "c"), 0, "{\n  \"a\": 1\n}");
    check_remove("{\"b\": {\n\"c\": 2\n}}", ED_PATH("b", "c"), 1, "{\"b\": {}}");
    check_remove("{\"a\": 1, // one\n\"b\": 2}", ED_PATH("b"), 0, "{\"a\": 1 // one\n}");
    check_remove("{\"a\": 1, \"a\": 2, \"b\": 3}", ED_PATH("a"), 0, "{\"b\": 3}");
    check_remove("{\"a\": {}}", ED_PATH("a", "b"), 0, "{\"a\": {}}");
}

static const char* const keys[] = {"id", "name", "a", "b"};

static void add_filler(pni_buffer* out, uint64_t* random)
{
    static const char* const fillers[] = {"",      "", " ", "\n  ", "\r\n\t", " /* }, */ ", " // \"note\"\n",
                                          "/*\n*/"};
    pni_buffer_print(out, "%s", fillers[pni_random(random) % PNI_COUNT(fillers)]);
}

static void add_object(pni_buffer* out, uint64_t* random, int depth)
{
    pni_buffer_print(out, "{");
    for (size_t i = pni_random(random) % 5; i < PNI_COUNT(keys); i++) {
        add_filler(out, random);
        pni_buffer_print(out, "\"%s\":", keys[i]);
        depth > 0 && pni_random(random) % 2 ? add_object(out, random, depth - 1) : pni_buffer_print(out, "7");
        add_filler(out, random);
        pni_buffer_print(out, i + 1 < PNI_COUNT(keys) || pni_random(random) % 3 == 0 ? "," : "");
    }
    add_filler(out, random);
    pni_buffer_print(out, "}");
}

static void any_layout_stays_json_and_keeps_its_comments(void** state)
{
    for (uint64_t seed = 0; seed < 20000; seed++) {
        uint64_t random = seed;
        pni_buffer out = {0};
        add_object(&out, &random, 1);
        char* text = pni_buffer_finish(&out).data;
        ed_path path = ED_PATH(keys[pni_random(&random) % 4], keys[pni_random(&random) % 4]);
        ed_style style = ed_style_of(text);
        char* changed = seed % 2 ? ed_json_set(text, path, json(*state, "true"), &style, "")
                                 : ed_json_remove(text, path, 0);

        const pni_value* before = json(*state, text);
        const pni_value* after = json(*state, changed);
        const pni_value* value = pni_value_member(pni_value_member(after, path[0]), path[1]);
        assert_true(seed % 2 ? value && value->kind == PNI_BOOLEAN : !value);
        for (size_t i = 0; i < before->count; i++) {
            const char* key = before->items[i].key;
            assert_true(strcmp(key, path[0]) == 0 ||
                        pni_value_equal(&before->items[i], pni_value_member(after, key)));
        }
        assert_int_equal(count_occurrences(changed, "/"), count_occurrences(text, "/"));
        free(changed);
        free(text);
    }
}

static void a_replaced_value_keeps_its_comments(void** state)
{
    check_set(*state, "{\"a\": [\n  [1, 2], // left\n  {\"b\": /* c */ 3}\n]}", ED_PATH("a"),
              "[[4, 5], {\"b\": 6}]", "{\"a\": [\n  [4, 5], // left\n  {\"b\": /* c */ 6}\n]}");
    check_set(*state, "{\r\n  \"a\": [1, // x\r\n  \"//\" /* y */]\r\n}", ED_PATH("a"), "[1, 2, 3]",
              "{\r\n  // x\r\n  /* y */ \"a\": [1, 2, 3]\r\n}");
    check_set(*state, "{\"a\": {\"b\": 1 /* c */}}", ED_PATH("a"), "null", "{/* c */ \"a\": null}");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DESK_TEST(a_value_is_replaced_where_it_stands),
        DESK_TEST(a_new_member_is_laid_out_like_its_neighbours),
        cmocka_unit_test(removing_takes_what_it_empties_and_leaves_comments),
        DESK_TEST(any_layout_stays_json_and_keeps_its_comments),
        DESK_TEST(a_replaced_value_keeps_its_comments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
