#include "base/numbers.h"
#include "support/fixture.h"
#include "ui/text_model.h"

#define ACUTE "\xCC\x81"
#define JOINER "\xE2\x80\x8D"
#define FAMILY "👩" JOINER "👩" JOINER "👧"
#define UNKNOWN "\xEF\xBF\xBD"

static int set_up(void** state)
{
    *state = pni_alloc(sizeof(pni_text_model));
    pni_text_reset(*state, "");
    return 0;
}

static int tear_down(void** state)
{
    pni_text_free(*state);
    free(*state);
    return 0;
}

static bool paste(pni_text_model* model, const char* text)
{
    return pni_text_insert(model, text, strlen(text), PNI_EDIT_ALONE);
}

static void type(pni_text_model* model, const char* ascii)
{
    for (; *ascii; ascii++) {
        pni_text_insert(model, ascii, 1, PNI_EDIT_TYPING);
    }
}

static void assert_spans(const pni_text_model* model, pni_text_range range, const char* expected)
{
    char* text = pni_copy_span(model->text + range.start, range.end - range.start);
    assert_string_equal(text, expected);
    free(text);
}

static void a_grapheme_is_passed_and_deleted_whole(void** state)
{
    pni_text_model* model = *state;
    const char* const graphemes[] = {
        "a", "e" ACUTE ACUTE, FAMILY, "🇧🇷", "🇵🇹", "👍🏽", "\xE1\x84\x92\xE1\x85\xA1\xE1\x86\xAB", "שָׁ"};
    for (size_t i = 0; i < PNI_COUNT(graphemes); i++) {
        size_t start = model->size;
        paste(model, graphemes[i]);
        assert_int_equal(pni_text_length(model), i + 1);
        assert_int_equal(pni_text_seek(model, start, PNI_UNIT_GRAPHEME, true), model->size);
        assert_int_equal(pni_text_seek(model, model->size, PNI_UNIT_GRAPHEME, false), start);
    }
    for (size_t i = PNI_COUNT(graphemes); i-- > 0;) {
        size_t size = model->size;
        assert_true(pni_text_erase(model, PNI_UNIT_GRAPHEME, false));
        assert_int_equal(size - model->size, strlen(graphemes[i]));
    }
    assert_false(pni_text_erase(model, PNI_UNIT_GRAPHEME, false));
    assert_false(pni_text_erase(model, PNI_UNIT_GRAPHEME, true));
}

static void words_end_at_spaces_and_punctuation(void** state)
{
    pni_text_model* model = *state;
    pni_text_reset(model, "don't  café_2... שלום 'x");
    const char* const steps[] = {"don't", "  café_2", "...", " שלום", " '", "x", ""};
    size_t at = 0;
    for (size_t i = 0; i < PNI_COUNT(steps); i++) {
        size_t next = pni_text_seek(model, at, PNI_UNIT_WORD, true);
        assert_spans(model, (pni_text_range){at, next}, steps[i]);
        at = next;
    }
    const char* const left[] = {"don't  café_2... שלום '",
                                "don't  café_2... שלום ",
                                "don't  café_2... ",
                                "don't  café_2",
                                "don't  ",
                                ""};
    for (size_t i = 0; i < PNI_COUNT(left); i++) {
        pni_text_erase(model, PNI_UNIT_WORD, false);
        assert_string_equal(model->text, left[i]);
    }
}

static void the_unit_around_a_place_stays_in_its_line(void** state)
{
    pni_text_model* model = *state;
    model->rules.multiline = true;
    pni_text_reset(model, "one two \n\n three");
    assert_spans(model, pni_text_around(model, 5, PNI_UNIT_WORD), "two");
    assert_spans(model, pni_text_around(model, 8, PNI_UNIT_WORD), " ");
    assert_spans(model, pni_text_around(model, 9, PNI_UNIT_WORD), "");
    assert_spans(model, pni_text_around(model, 99, PNI_UNIT_WORD), "three");
    assert_spans(model, pni_text_around(model, 5, PNI_UNIT_PARAGRAPH), "one two ");
    assert_spans(model, pni_text_around(model, 5, PNI_UNIT_ALL), "one two \n\n three");
}

static void a_secret_is_one_word_and_has_no_history(void** state)
{
    pni_text_model* model = *state;
    model->rules.secret = true;
    type(model, "open sesame");
    assert_int_equal(pni_text_seek(model, 0, PNI_UNIT_WORD, true), 11);
    assert_spans(model, pni_text_around(model, 1, PNI_UNIT_WORD), "open sesame");
    pni_text_erase(model, PNI_UNIT_WORD, false);
    assert_false(pni_text_undo(model));
    assert_string_equal(model->text, "");
}

static void typing_is_undone_a_word_at_a_time(void** state)
{
    pni_text_model* model = *state;
    type(model, "one two");
    pni_text_erase(model, PNI_UNIT_GRAPHEME, false);
    pni_text_erase(model, PNI_UNIT_GRAPHEME, false);
    pni_text_select(model, 0, 3);
    type(model, "six");
    paste(model, "!");
    const char* const history[] = {"", "one ", "one two", "one t", "six t", "six! t"};
    for (size_t i = PNI_COUNT(history) - 1; i-- > 0;) {
        assert_true(pni_text_undo(model));
        assert_string_equal(model->text, history[i]);
        assert_spans(model, pni_text_selection(model), i == 3 ? "one" : "");
    }
    assert_false(pni_text_undo(model));
    for (size_t i = 1; i < PNI_COUNT(history); i++) {
        assert_true(pni_text_redo(model));
        assert_string_equal(model->text, history[i]);
    }
    pni_text_undo(model);
    type(model, "?");
    assert_false(pni_text_redo(model));
}

static void the_oldest_steps_are_forgotten(void** state)
{
    pni_text_model* model = *state;
    for (int i = 0; i < PNI_MAX_UNDO_STEPS + 3; i++) {
        paste(model, "x");
    }
    while (pni_text_undo(model)) {
    }
    assert_string_equal(model->text, "xxx");
}

static void the_limit_counts_graphemes(void** state)
{
    pni_text_model* model = *state;
    model->rules.max_length = 3;
    paste(model, FAMILY "🇧🇷e🇵🇹");
    assert_string_equal(model->text, FAMILY "🇧🇷e");
    assert_false(paste(model, "x"));
    assert_true(paste(model, ACUTE "x"));
    assert_string_equal(model->text, FAMILY "🇧🇷e" ACUTE);
    pni_text_select(model, 0, strlen(FAMILY));
    paste(model, "abc");
    assert_string_equal(model->text, "a🇧🇷e" ACUTE);

    pni_text_reset(model, "too long");
    assert_false(paste(model, "x"));
    pni_text_erase(model, PNI_UNIT_GRAPHEME, false);
    assert_string_equal(model->text, "too lon");
}

static void text_is_cleaned_on_its_way_in(void** state)
{
    pni_text_model* model = *state;
    const char* dirty = "\xEF\xBB\xBF"
                        "a\xFF"
                        "b\x1B\x7F\xC2\x9B"
                        "c\r\nd\te\r\xE2\x82\r\n";
    paste(model, dirty);
    assert_string_equal(model->text, "a" UNKNOWN "bc d e " UNKNOWN UNKNOWN);
    model->rules.multiline = true;
    pni_text_reset(model, dirty);
    assert_string_equal(model->text, "a" UNKNOWN "bc\nd\te\n" UNKNOWN UNKNOWN "\n");
    pni_text_select(model, 0, 1);
    assert_false(paste(model, "\x01"));
}

static void ten_megabytes_are_cut_at_a_whole_grapheme(void** state)
{
    pni_text_model* model = *state;
    const char* const fillings[] = {FAMILY, "x", ACUTE, "\xFF", "\x01"};
    const size_t lengths[] = {PNI_MAX_EDITED_BYTES / 18, PNI_MAX_EDITED_BYTES, PNI_MAX_EDITED_BYTES / 128,
                              PNI_MAX_EDITED_BYTES / 3, 0};
    for (size_t i = 0; i < PNI_COUNT(fillings); i++) {
        pni_buffer flood = {0};
        while (flood.count < 10000000) {
            pni_buffer_add(&flood, fillings[i], strlen(fillings[i]));
        }
        char* text = pni_buffer_finish(&flood).data;
        for (int limit = 0; limit <= 12; limit += 12) {
            model->rules.max_length = limit;
            pni_text_reset(model, "");
            paste(model, text);
            assert_int_equal(pni_text_length(model), limit ? PNI_MIN(lengths[i], 12) : lengths[i]);
        }
        pni_text_reset(model, text);
        assert_int_equal(pni_text_length(model), lengths[i]);
        free(text);
    }
}

static void act_at_random(pni_text_model* model, uint64_t* random)
{
    static const char* const pieces[] = {"a", "word", " ", "\n",   ACUTE, JOINER,    "👩",
                                         "🇧", "🇧🇷",   "ש", "\xFF", "'",   "\r\n\x01"};
    const char* piece = pieces[pni_random(random) % PNI_COUNT(pieces)];
    pni_text_unit unit = (pni_text_unit)(pni_random(random) % 8 % 5 % 4);
    bool forward = pni_random(random) % 2;
    size_t place = pni_random(random) % (model->size + 2);
    switch (pni_random(random) % 10) {
    case 0:
        pni_text_select(model, forward ? place : model->anchor, place);
        break;
    case 1:
        pni_text_select(model, pni_text_around(model, place, unit).start,
                        pni_text_seek(model, place, unit, forward));
        break;
    case 2:
    case 3:
        pni_text_erase(model, unit, forward);
        break;
    case 4:
        forward ? pni_text_redo(model) : pni_text_undo(model);
        break;
    default:
        pni_text_insert(model, piece, strlen(piece), unit ? PNI_EDIT_ALONE : PNI_EDIT_TYPING);
    }
}

static void assert_sound(const pni_text_model* model)
{
    assert_int_equal(strlen(model->text), model->size);
    assert_true(pni_is_utf8(model->text, model->size));
    assert_null(strpbrk(model->text, model->rules.multiline ? "\r\x01" : "\r\x01\n"));
    assert_true(!model->rules.max_length || pni_text_length(model) <= (size_t)model->rules.max_length);
    assert_int_equal(model->stops.items[pni_text_index(model, model->caret)], model->caret);
    assert_int_equal(model->stops.items[pni_text_index(model, model->anchor)], model->anchor);
}

static void any_edits_keep_the_rules_and_can_all_be_undone(void** state)
{
    pni_text_model* model = *state;
    for (uint64_t seed = 0; seed < 600; seed++) {
        uint64_t random = seed;
        model->rules = (pni_text_rules){.max_length = (int)(seed % 3) * 6, .multiline = seed % 2};
        pni_text_reset(model, "start");
        for (int i = 0; i < PNI_MAX_UNDO_STEPS; i++) {
            act_at_random(model, &random);
            assert_sound(model);
        }
        char* last = pni_copy_text(model->text);
        int steps = 0;
        for (; pni_text_undo(model); steps++) {
            assert_sound(model);
        }
        assert_string_equal(model->text, "start");
        while (steps-- > 0) {
            assert_true(pni_text_redo(model));
        }
        assert_string_equal(model->text, last);
        free(last);
    }
}

#define MODEL_TEST(function) cmocka_unit_test_setup_teardown(function, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        MODEL_TEST(a_grapheme_is_passed_and_deleted_whole),
        MODEL_TEST(words_end_at_spaces_and_punctuation),
        MODEL_TEST(the_unit_around_a_place_stays_in_its_line),
        MODEL_TEST(a_secret_is_one_word_and_has_no_history),
        MODEL_TEST(typing_is_undone_a_word_at_a_time),
        MODEL_TEST(the_oldest_steps_are_forgotten),
        MODEL_TEST(the_limit_counts_graphemes),
        MODEL_TEST(text_is_cleaned_on_its_way_in),
        MODEL_TEST(ten_megabytes_are_cut_at_a_whole_grapheme),
        MODEL_TEST(any_edits_keep_the_rules_and_can_all_be_undone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
