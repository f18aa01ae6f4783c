// The bytes here are worked out from the BEVE 1.0 specification, not taken from the writer.
#include "base/beve.h"
#include "base/numbers.h"
#include "support/fixture.h"

#include <math.h>
#include <string.h>

typedef struct sample {
    const char* json;
    const char* bytes;
    size_t size;
} sample;

#define BYTES(text) text, sizeof(text) - 1

static const sample as_written[] = {
    {"null", BYTES("\x00")},
    {"false", BYTES("\x08")},
    {"true", BYTES("\x18")},
    {"255", BYTES("\x11\xff")},
    {"256", BYTES("\x31\x00\x01")},
    {"-128", BYTES("\x09\x80")},
    {"-129", BYTES("\x29\x7f\xff")},
    {"4294967296", BYTES("\x71\x00\x00\x00\x00\x01\x00\x00\x00")},
    {"-9223372036854775808", BYTES("\x69\x00\x00\x00\x00\x00\x00\x00\x80")},
    {"1.5", BYTES("\x41\x00\x00\xc0\x3f")},
    {"0.1", BYTES("\x61\x9a\x99\x99\x99\x99\x99\xb9\x3f")},
    {"\"é\"", BYTES("\x02\x08\xc3\xa9")},
    {"[]", BYTES("\x05\x00")},
    {"[1,-2]", BYTES("\x0c\x08\x01\xfe")},
    {"[1.0]", BYTES("\x44\x04\x00\x00\x80\x3f")},
    {"[1,1.0]", BYTES("\x05\x08\x11\x01\x41\x00\x00\x80\x3f")},
    {"[\"x\",\"\"]", BYTES("\x3c\x08\x04x\x00")},
    {"{\"k\":[true]}", BYTES("\x03\x04\x04k\x05\x04\x18")},
};

static const sample from_other_writers[] = {
    {"1.5", BYTES("\x01\xc0\x3f")},
    {"-2.0", BYTES("\x21\x00\xc0")},
    {"1.0", BYTES("\x81\0\0\0\0\0\0\0\0\0\0\0\0\0\0\xff\x3f")},
    {"-1", BYTES("\x89\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff")},
    {"\"x\"", BYTES("\x02\x07\0\0\0\0\0\0\0x")},
    {"[true,false,true]", BYTES("\x1c\x0c\x05")},
    {"{\"-1\":null}", BYTES("\x0b\x04\xff\x00")},
    {"{\"index\":2,\"value\":true}", BYTES("\x0e\x08\x18")},
    {"[3,4]", BYTES("\x1e\x10\x03\x04")},
    {"{}", BYTES("\x03\x00\x06")},
};

static pni_document parse_json(const char* text)
{
    pni_document document;
    pn_error error;
    assert_true(pni_json_parse(text, strlen(text), &document, &error));
    return document;
}

// The copy has no byte to spare, so that a sanitizer sees any read past it.
static bool parse_beve(const char* bytes, size_t size, pni_document* document, pn_error* error)
{
    char* exact = memcpy(pni_alloc(size), bytes, size);
    bool parsed = pni_beve_parse(exact, size, document, error);
    free(exact);
    return parsed;
}

static void assert_reads_as(const char* bytes, size_t size, const char* json)
{
    pni_document document;
    pn_error error;
    if (!parse_beve(bytes, size, &document, &error)) {
        fail_msg("%s: %s", json, error.message);
    }
    char* text = pni_json_write(&document.root);
    assert_string_equal(text, json);
    free(text);
    pni_document_free(&document);
}

static void values_are_written_and_read_as_specified(void** state)
{
    (void)state;
    for (size_t i = 0; i < PNI_COUNT(as_written); i++) {
        pni_document document = parse_json(as_written[i].json);
        pni_bytes written = pni_beve_write(&document.root);
        assert_int_equal(written.size, as_written[i].size);
        assert_memory_equal(written.data, as_written[i].bytes, written.size);
        assert_reads_as(written.data, written.size, as_written[i].json);
        free(written.data);
        pni_document_free(&document);
    }
    for (size_t i = 0; i < PNI_COUNT(from_other_writers); i++) {
        assert_reads_as(from_other_writers[i].bytes, from_other_writers[i].size, from_other_writers[i].json);
    }
}

static void a_size_widens_at_64_and_16384(void** state)
{
    (void)state;
    static const struct {
        size_t length;
        const char* start;
        size_t start_size;
    } sizes[] = {{63, BYTES("\x02\xfc")},
                 {64, BYTES("\x02\x01\x01")},
                 {16383, BYTES("\x02\xfd\xff")},
                 {16384, BYTES("\x02\x02\x00\x01\x00")}};
    for (size_t i = 0; i < PNI_COUNT(sizes); i++) {
        char* text = pni_format("%*s", (int)sizes[i].length, "");
        pni_value value = pni_value_text(text);
        pni_bytes written = pni_beve_write(&value);
        assert_int_equal(written.size, sizes[i].start_size + sizes[i].length);
        assert_memory_equal(written.data, sizes[i].start, sizes[i].start_size);
        free(written.data);
        free(text);
    }
}

static void a_refusal_names_its_cause(void** state)
{
    (void)state;
    static const sample broken[] = {
        {"no BEVE value starts with this byte", BYTES("\x07")},
        {"it ends inside a value", BYTES("\x05\xff\xff\xff\xff\xff\xff\xff\xff")},
        {"more after its last value", BYTES("\x18\x18")},
        {"not UTF-8", BYTES("\x02\x04\xff")},
        {"a key cannot hold a zero byte", BYTES("\x03\x04\x04\x00\x00")},
        {"not finite", BYTES("\x41\x00\x00\x80\x7f")},
    };
    pni_document document;
    pn_error error;
    for (size_t i = 0; i < PNI_COUNT(broken); i++) {
        assert_false(parse_beve(broken[i].bytes, broken[i].size, &document, &error));
        assert_contains(error.message, broken[i].json);
    }
    char nested[100000];
    for (size_t i = 0; i < sizeof nested; i++) {
        nested[i] = i % 2 ? 4 : 5;
    }
    assert_false(parse_beve(nested, sizeof nested, &document, &error));
    assert_contains(error.message, "nested more than 128 deep");
}

static pni_value random_value(uint64_t* random, pni_value_kind kind, int depth, pni_arena* arena)
{
    static const char* const words[] = {"", "a", "é\n\"", "$actor", "/* // */", "\\"};
    pni_value value = {.kind = kind};
    uint64_t bits = pni_random(random);
    if (kind == PNI_BOOLEAN) {
        value.boolean = bits & 1;
    } else if (kind == PNI_INTEGER) {
        value.integer = (int64_t)bits >> pni_random(random) % 64;
    } else if (kind == PNI_NUMBER) {
        memcpy(&value.number, &bits, sizeof bits);
        value.number = bits & 1 && isfinite(value.number) ? value.number : pni_random_between(random, -9, 9);
    } else if (kind == PNI_STRING) {
        value = pni_value_text(words[bits % PNI_COUNT(words)]);
    } else if (kind >= PNI_LIST) {
        pni_values items = {0};
        for (size_t i = 0; depth < 4 && i < (bits >> 8) % PNI_COUNT(words); i++) {
            pni_value_kind inner = (bits & 1 ? bits >> 16 : pni_random(random)) % (PNI_OBJECT + 1);
            pni_value item = random_value(random, inner, depth + 1, arena);
            pni_values_put(&items, kind == PNI_OBJECT ? words[i] : NULL, item);
        }
        value = pni_values_finish(&items, kind, arena);
    }
    return value;
}

static void random_values_last_through_both_formats(void** state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 3000; seed++) {
        pni_arena arena = {0};
        pni_value value = random_value(&(uint64_t){seed}, PNI_OBJECT, 0, &arena);
        pni_bytes text = pni_json_format(&value);
        pni_document from_text = parse_json(text.data);
        assert_true(pni_value_equal(&from_text.root, &value));
        assert_false(pni_json_has_comments(text.data, text.size));

        pni_bytes bytes = pni_beve_write(&from_text.root);
        char* line = pni_json_write(&value);
        assert_true(pni_is_beve(bytes.data, bytes.size) && !pni_is_beve(text.data, text.size));
        assert_reads_as(bytes.data, bytes.size, line);
        free(line);
        free(bytes.data);
        free(text.data);
        pni_document_free(&from_text);
        pni_arena_free(&arena);
    }
}

// BEVE has no checksum, so a changed byte may give another good value. It must then be one that can be saved.
static void a_cut_file_is_refused_and_a_changed_one_is_survived(void** state)
{
    (void)state;
    int refusals = 0;
    for (uint64_t seed = 0; seed < 300; seed++) {
        pni_arena arena = {0};
        uint64_t random = seed;
        pni_value value = random_value(&random, PNI_OBJECT, 1, &arena);
        pni_bytes bytes = pni_beve_write(&value);
        pni_document document;
        pn_error error;
        for (size_t size = 0; size < bytes.size; size++) {
            assert_false(parse_beve(bytes.data, size, &document, &error));
            char kept = bytes.data[size];
            bytes.data[size] = (char)pni_random(&random);
            if (parse_beve(bytes.data, bytes.size, &document, &error)) {
                pni_bytes text = pni_json_format(&document.root);
                pni_document_free(&document);
                document = parse_json(text.data);
                pni_document_free(&document);
                free(text.data);
            } else {
                refusals++;
            }
            bytes.data[size] = kept;
        }
        free(bytes.data);
        pni_arena_free(&arena);
    }
    assert_true(refusals > 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_written_and_read_as_specified),
        cmocka_unit_test(a_size_widens_at_64_and_16384),
        cmocka_unit_test(a_refusal_names_its_cause),
        cmocka_unit_test(random_values_last_through_both_formats),
        cmocka_unit_test(a_cut_file_is_refused_and_a_changed_one_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
