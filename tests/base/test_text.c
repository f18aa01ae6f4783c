#include "support/fixture.h"

#include "base/text.h"

#include <string.h>

static bool fold_alike(const char* a, const char* b)
{
    char* folded_a = pni_fold(a);
    char* folded_b = pni_fold(b);
    bool alike = strcmp(folded_a, folded_b) == 0;
    free(folded_a);
    free(folded_b);
    return alike;
}

static void folding_ignores_case_and_composition(void** state)
{
    (void)state;
    assert_true(fold_alike("Hero.PNG", "hero.png"));
    assert_true(fold_alike("ИГРЫ", "игры"));
    assert_true(fold_alike("CAFÉ", "cafe\xCC\x81"));
    assert_true(fold_alike("", ""));
    assert_false(fold_alike("café", "cafe"));
}

static void folding_ignores_case_in_names_that_are_not_utf8(void** state)
{
    (void)state;
    assert_true(fold_alike("Caf\xE9.PNG", "caf\xE9.png"));
    assert_false(fold_alike("caf\xE9", "caf\xE8"));
}

static void words_and_suffixes_ignore_case(void** state)
{
    (void)state;
    assert_true(pni_same_word("Dynamic", "dYNAMIC"));
    assert_false(pni_same_word("dyn", "dynamic"));
    assert_false(pni_same_word("dynamic", "dyn"));
    assert_true(pni_has_suffix("a.PNG", ".png"));
    assert_false(pni_has_suffix("png", ".png"));
}

static void the_nearest_name_is_the_first_with_the_fewest_edits(void** state)
{
    (void)state;
    pni_nearest nearest = {.wanted = "plyer"};
    assert_string_equal(nearest.hint, "");
    pni_nearest_offer(&nearest, "Enemy");
    pni_nearest_offer(&nearest, "PLAYER");
    pni_nearest_offer(&nearest, "flyer");
    assert_string_equal(nearest.hint, "; did you mean \"PLAYER\"?");
}

static void a_long_name_still_gets_a_whole_hint(void** state)
{
    (void)state;
    char* name = memset(pni_alloc(100001), 'a', 100000);
    pni_nearest nearest = {.wanted = name};
    pni_nearest_offer(&nearest, name);
    assert_true(pni_has_suffix(nearest.hint, "aaa\"?"));
    free(name);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(folding_ignores_case_and_composition),
        cmocka_unit_test(folding_ignores_case_in_names_that_are_not_utf8),
        cmocka_unit_test(words_and_suffixes_ignore_case),
        cmocka_unit_test(the_nearest_name_is_the_first_with_the_fewest_edits),
        cmocka_unit_test(a_long_name_still_gets_a_whole_hint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
