#include "assets/plurals.h"
#include "assets/strings.h"
#include "base/memory.h"
#include "support/fixture.h"

static void text_names_a_key_only_in_a_project_with_tables(void** state)
{
    const fixture* self = *state;
    assert_string_equal(pni_translate(self->world, NULL), "");
    assert_string_equal(pni_translate(self->world, "@play"), "@play");
    assert_string_equal(pni_translate(self->world, "@@play"), "@@play");

    uint32_t version = pni_strings_version(self->world);
    fixture_write(self, "resources/strings/fr.json", "{\"play\": \"Jouer\"}");
    fixture_tick(self, 15);
    assert_int_not_equal(pni_strings_version(self->world), version);
    assert_string_equal(pni_translate(self->world, "@play"), "Jouer");
    assert_string_equal(pni_translate(self->world, "@@play"), "@play");
    assert_string_equal(pni_translate(self->world, "play"), "play");
    assert_string_equal(pni_translate(self->world, "@"), "@");
    assert_string_equal(self->log, "");
    assert_string_equal(pni_translate(self->world, "@stop"), "@stop");
    assert_string_equal(pni_translate(self->world, "@stop"), "@stop");
    assert_int_equal(count_occurrences(self->log, "stop"), 1);
}

static void numbers_are_spelled_alike_in_any_locale(void** state)
{
    const fixture* self = *state;
    fixture_use_decimal_comma();
    fixture_write(self, "resources/strings/en.json",
                  "{\"far\": {\"one\": \"a mile\", \"other\": \"{count} {unit}\"}}");
    char* text = pn_string_format(self->world, "far",
                                  (pn_string_value[]){{"count", .number = 1.5}, {"unit", "miles"}, {0}});
    assert_string_equal(text, "1.5 miles");
    free(text);
}

// The forms are those that ICU gives, with CLDR 48: zero, one, two, few, many and other as 0, 1, 2, f, m and
// o.
static void plural_forms_are_those_of_cldr(void** state)
{
    (void)state;
    const char* const numbers[] = {"0",  "1",   "2",   "3",   "6",       "7",   "11",  "12",  "21",
                                   "22", "101", "102", "111", "1000000", "0.1", "1.0", "1.5", "2.21"};
    const char* const expected[][2] = {
        {"en", "o1oooooooooooooooo"}, {"ar", "012fffmmmmoomoo1oo"},    {"hy", "11oooooooooooo111o"},
        {"be", "m1ffmmmm1f1fmmo1oo"}, {"ja", "oooooooooooooooooo"},    {"hr", "o1ffoooo1f1foo1oo1"},
        {"cs", "o1ffoooooooooommmm"}, {"da", "o1oooooooooooo111o"},    {"fil", "1111o1111111111111"},
        {"fr", "11ooooooooooom111o"}, {"pt-br", "11ooooooooooom111o"}, {"pt-pt", "o1ooooooooooomoooo"},
        {"he", "o12ooooooooooo1ooo"}, {"hi", "11oooooooooooo11oo"},    {"is", "o1oooooo1o1ooo11o1"},
        {"ga", "o12ffmooooooooo1oo"}, {"lv", "01oooo001o1o0011o1"},    {"lt", "o1ffffoo1f1foom1mm"},
        {"mk", "o1oooooo1o1ooo1oo1"}, {"pl", "m1ffmmmmmfmfmmoooo"},    {"pa", "11ooooooooooooo1oo"},
        {"ro", "f1ffffffoofffoffff"}, {"ru", "m1ffmmmm1f1fmmoooo"},    {"si", "11oooooooooooo11oo"},
        {"sl", "o12foooooo12ooffff"}, {"es", "o1ooooooooooomo1oo"},    {"tr", "o1ooooooooooooo1oo"},
        {"cy", "012fmoooooooooo1oo"},
    };
    for (size_t i = 0; i < PNI_COUNT(expected); i++) {
        char forms[PNI_COUNT(numbers) + 1] = {0};
        for (size_t j = 0; j < PNI_COUNT(numbers); j++) {
            forms[j] = "012fmo"[pni_plural_of(expected[i][0], numbers[j])];
        }
        assert_string_equal(forms, expected[i][1]);
    }
    assert_int_equal(pni_plural_of("ru", "several"), PNI_PLURAL_OTHER);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(text_names_a_key_only_in_a_project_with_tables),
        FIXTURE_TEST(numbers_are_spelled_alike_in_any_locale),
        cmocka_unit_test(plural_forms_are_those_of_cldr),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
