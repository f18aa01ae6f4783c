#include "support/fixture.h"

#include "base/json.h"
#include "base/numbers.h"

#include <math.h>
#include <string.h>

// The text is copied without its final zero, so that a sanitizer sees any read past the end.
static bool parse_span(const char* text, size_t size, pni_document* document, pn_error* error)
{
    char* exact = memcpy(pni_alloc(size), text, size);
    bool parsed = pni_json_parse(exact, size, document, error);
    free(exact);
    return parsed;
}

static pni_document parse(const char* text)
{
    pni_document document;
    pn_error error;
    if (!parse_span(text, strlen(text), &document, &error)) {
        fail_msg("line %d: %s, in:\n%s", error.line, error.message, text);
    }
    return document;
}

static void assert_reads_as(const char* text, const char* expected)
{
    pni_document document = parse(text);
    char* written = pni_json_write(&document.root);
    assert_string_equal(written, expected);
    free(written);
    pni_document_free(&document);
}

static void assert_span_refused(const char* text, size_t size, int line, const char* cause)
{
    pni_document document;
    pn_error error;
    assert_false(parse_span(text, size, &document, &error));
    assert_contains(error.message, cause);
    if (error.line != line) {
        fail_msg("the error is on line %d, not %d, of:\n%.200s", error.line, line, text);
    }
}

static void assert_refused(const char* text, int line, const char* cause)
{
    assert_span_refused(text, strlen(text), line, cause);
}

static void reads_files_as_people_save_them(void** state)
{
    (void)state;
    assert_reads_as("\xEF\xBB\xBF{\"a\": 1}", "{\"a\":1}");
    assert_reads_as("{\r\n\t\"a\": 1\r\n}\r\n", "{\"a\":1}");
    assert_reads_as("{\"a\": [1, 2,], \"b\": {\"c\": null,},}", "{\"a\":[1,2],\"b\":{\"c\":null}}");
    assert_reads_as("// first\n{/** a **/ \"a\" /* b */ : // c\n true, // d\n}", "{\"a\":true}");
    assert_reads_as("{} // no newline follows", "{}");
    assert_reads_as("[\"// text\", \"/* text */\"]", "[\"// text\",\"/* text */\"]");
    assert_reads_as("[\"\\u00e9 \\ud83d\\ude00 Игры\"]", "[\"é 😀 Игры\"]");
}

static void keeps_integers_apart_from_other_numbers(void** state)
{
    (void)state;
    pni_document document = parse("[3, 3.0, 1e2, 0.1, -9223372036854775808, 9223372036854775808, 5e-324]");
    const pni_value* items = document.root.items;
    assert_true(items[0].kind == PNI_INTEGER && items[0].integer == 3);
    assert_true(items[1].kind == PNI_NUMBER && items[1].number == 3);
    assert_true(items[2].kind == PNI_NUMBER && items[2].number == 100);
    assert_true(items[3].kind == PNI_NUMBER && items[3].number == 0.1);
    assert_true(items[4].kind == PNI_INTEGER && items[4].integer == INT64_MIN);
    assert_true(items[5].kind == PNI_NUMBER && items[5].number == 0x1p63);
    assert_true(items[6].kind == PNI_NUMBER && items[6].number == 0x1p-1074);
    pni_document_free(&document);
}

static void every_finite_number_comes_back_exactly(void** state)
{
    (void)state;
    uint64_t random = 1;
    for (int i = 0; i < 20000; i++) {
        pni_value value = {.kind = PNI_NUMBER};
        uint64_t bits = pni_random(&random);
        memcpy(&value.number, &bits, sizeof bits);
        char* text = pni_json_write(&value);
        pni_document document = parse(text);
        assert_int_equal(document.root.kind, isfinite(value.number) ? PNI_NUMBER : PNI_NULL);
        assert_true(!isfinite(value.number) || document.root.number == value.number);
        pni_document_free(&document);
        free(text);
    }
}

static void values_know_their_lines(void** state)
{
    (void)state;
    pni_document document = parse("/*\n*/ {\"a\": 1\r\n,\"b\": [\n\"text\"\n],\n\"a\": 2.5\n}");
    assert_int_equal(document.root.line, 2);
    assert_int_equal(document.root.items[0].line, 2);
    assert_int_equal(pni_value_member(&document.root, "b")->line, 3);
    assert_int_equal(pni_value_member(&document.root, "b")->items[0].line, 4);
    assert_int_equal(pni_value_member(&document.root, "a")->line, 6);
    assert_null(pni_value_member(&document.root, "c"));
    pni_document_free(&document);
}

static void mistakes_get_their_line_and_cause(void** state)
{
    (void)state;
    assert_refused("", 1, "empty");
    assert_refused("\xEF\xBB\xBF", 1, "empty");
    assert_refused("// only this\n\n", 1, "empty");
    assert_refused("{\n\"a\": 1\n\"b\": 2\n}", 3, "is a comma missing");
    assert_refused("[1\r\n2]", 2, "is a comma missing");
    assert_refused("{\n'a': 1}", 2, "straight double quotes");
    assert_refused("{\"a\":\n“b”}", 2, "straight double quotes");
    assert_refused("{\n\"a\" 1}", 2, "expected ':'");
    assert_refused("{\n\"a\": .5}", 2, "such as 0.5");
    assert_refused("{\n\"a\": True}", 2, "expected a value");
    assert_refused("{\n\"a\": NaN}", 2, "expected a value");
    assert_refused("{\n\"a\": 1.}", 2, "not complete");
    assert_refused("{\n\"a\": \"open,\n\"b\": 1}", 2, "closing quote");
    assert_refused("{\n\"a\": \"C:\\games\"}", 2, "lone backslash");
    assert_refused("{\n\"a\": \"\\ud83d\"}", 2, "\\u escape");
    assert_refused("{}\n}\n", 2, "more text after");
    assert_refused("{\n/ half\n}", 2, "comment");
    assert_refused("{\n/* open", 2, "comment");
    assert_refused("{\"a\": [\n1,\n2\n\n\n", 3, "ends too early");
    assert_refused("{\r// an old Mac's\r}\r", 1, "these lines end in CR");
    assert_refused("{\n\"a\": \"cut", 2, "ends too early");
}

static void numbers_out_of_range_are_refused(void** state)
{
    (void)state;
    assert_refused("[\n1e999]", 2, "too large");
    assert_refused("[\n2e308]", 2, "too large");
    assert_refused("[\n1e-99999999999]", 2, "too small");
    assert_refused("[\n0.00000000001e99999999999]", 2, "too large");
}

static void other_encodings_are_named(void** state)
{
    (void)state;
    assert_span_refused("\xFF\xFE{\0}\0", 6, 1, "UTF-16");
    assert_span_refused("{\0}\0", 4, 1, "zero byte");
    assert_span_refused("{}\n\0{}", 6, 2, "zero byte");

    pni_document document = parse("[\"é\",\n\"caf\xE9\",\n\"\xFF\"]");
    assert_int_equal(document.first_non_utf8_line, 2);
    assert_string_equal(document.root.items[1].string, "caf\xE9");
    pni_document_free(&document);
}

static char* nested(size_t opening, size_t closing)
{
    char* text = memset(pni_alloc(opening + closing + 1), '[', opening);
    memset(text + opening, ']', closing);
    return text;
}

static void nesting_has_a_limit(void** state)
{
    (void)state;
    char* deepest = nested(PNI_MAX_JSON_DEPTH, PNI_MAX_JSON_DEPTH);
    char* too_deep = nested(PNI_MAX_JSON_DEPTH + 1, PNI_MAX_JSON_DEPTH + 1);
    char* endless = nested(200000, 0);
    assert_reads_as(deepest, deepest);
    assert_refused(too_deep, 1, "nested more than 128 deep");
    assert_refused(endless, 1, "nested more than 128 deep");
    free(deepest);
    free(too_deep);
    free(endless);
}

static const char sample[] =
    "{\"a\": [1, -2.5e3, true, null], // note\n \"b\": {\"c\": \"\\u00e9\\n\"}, /* note */\n \"d\": []}";

static void a_file_cut_anywhere_is_refused(void** state)
{
    (void)state;
    for (size_t size = 0; size < strlen(sample); size++) {
        pni_document document;
        pn_error error;
        assert_false(parse_span(sample, size, &document, &error));
        assert_in_range(error.line, 1, 3);
    }
}

static void a_damaged_file_is_read_or_gets_a_line(void** state)
{
    (void)state;
    static const char replacements[] = "{}[]\",:/*\\u0e-.\n \xFF";
    uint64_t random = 2;
    for (int i = 0; i < 20000; i++) {
        char text[sizeof sample];
        memcpy(text, sample, sizeof sample);
        text[pni_random(&random) % strlen(sample)] = replacements[pni_random(&random) % sizeof replacements];
        text[pni_random(&random) % strlen(sample)] = replacements[pni_random(&random) % sizeof replacements];
        pni_document document;
        pn_error error;
        if (parse_span(text, strlen(sample), &document, &error)) {
            char* written = pni_json_write(&document.root);
            assert_reads_as(written, written);
            free(written);
            pni_document_free(&document);
        } else {
            assert_in_range(error.line, 1, 5);
            assert_true(error.message[0]);
        }
    }
}

static void numbers_ignore_a_decimal_comma(void** state)
{
    (void)state;
    fixture_use_decimal_comma();
    assert_reads_as("[0.5, 1,25]", "[0.5,1,25]");
    double number = 0;
    assert_true(pni_parse_number("-0.25", &number) && number == -0.25);
    assert_false(pni_parse_number("0,25", &number));
    assert_false(pni_parse_number("", &number));
    assert_false(pni_parse_number("inf", &number));
    assert_false(pni_parse_number("nan", &number));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_files_as_people_save_them),
        cmocka_unit_test(keeps_integers_apart_from_other_numbers),
        cmocka_unit_test(every_finite_number_comes_back_exactly),
        cmocka_unit_test(values_know_their_lines),
        cmocka_unit_test(mistakes_get_their_line_and_cause),
        cmocka_unit_test(numbers_out_of_range_are_refused),
        cmocka_unit_test(other_encodings_are_named),
        cmocka_unit_test(nesting_has_a_limit),
        cmocka_unit_test(a_file_cut_anywhere_is_refused),
        cmocka_unit_test(a_damaged_file_is_read_or_gets_a_line),
        FIXTURE_TEST(numbers_ignore_a_decimal_comma),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
