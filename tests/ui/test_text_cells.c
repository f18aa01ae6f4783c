#include "base/numbers.h"
#include "support/fixture.h"
#include "ui/text_cells.h"

static void lay_out(pn_world* world, const pni_text_model* text, float width, pni_cells* cells)
{
    bool wraps = text->rules.multiline;
    pni_layout_text(world, &(pni_layout_def){text->text, text->size, .size = 16, .width = wraps ? width : 0},
                    &cells->layout);
    pni_cells_build(cells, text, width, wraps, 0);
}

static void a_selection_in_mixed_text_is_in_pieces(void** state)
{
    const fixture* self = *state;
    pni_text_model text = {0};
    pni_cells cells = {0};
    pni_text_reset(&text, "abאבגcd");
    lay_out(self->world, &text, 200, &cells);
    const size_t from_the_left[] = {0, 1, 4, 3, 2, 5, 6};
    for (size_t i = 1; i < PNI_COUNT(from_the_left); i++) {
        assert_float_equal(cells.cells.items[from_the_left[i - 1]].right,
                           cells.cells.items[from_the_left[i]].left, 0.01);
    }
    size_t index = 1;
    pni_box first, second;
    assert_true(pni_cells_next_box(&cells, &index, 3, &first) &&
                pni_cells_next_box(&cells, &index, 3, &second));
    assert_float_equal(first.max.x, cells.cells.items[4].left, 0.5);
    assert_float_equal(second.min.x, cells.cells.items[3].right, 0.5);
    assert_false(pni_cells_next_box(&cells, &index, 3, &first));

    pni_text_reset(&text, "אבג");
    lay_out(self->world, &text, 200, &cells);
    assert_float_equal(pni_cells_caret(&cells, (pni_caret){0}).min.x, 200, 1);
    pni_cells_free(&cells);
    pni_text_free(&text);
}

static void assert_hits_are_true(const pni_cells* cells)
{
    for (size_t i = 0; i < cells->cells.count; i++) {
        const pni_cell* cell = &cells->cells.items[i];
        assert_true(cell->left <= cell->right);
        pni_box caret = pni_cells_caret(cells, (pni_caret){i});
        float inward = (cell->right - cell->left) / (cell->right_to_left ? -4.0f : 4.0f);
        if (inward != 0) {
            assert_int_equal(pni_cells_hit(cells, (pn_vec2){caret.min.x + inward, caret.min.y + 1}).index, i);
        }
    }
}

static void assert_steps_cross_each_grapheme(const pni_cells* cells)
{
    size_t wide = 0, steps = 0;
    for (size_t i = 0; i < cells->cells.count; i++) {
        wide += cells->cells.items[i].right > cells->cells.items[i].left;
    }
    pni_caret caret = pni_cells_hit(cells, (pn_vec2){-100, 0});
    for (;; steps++) {
        pni_caret next = pni_cells_step(cells, caret, true);
        if (pni_cells_caret(cells, next).min.x <= pni_cells_caret(cells, caret).min.x) {
            break;
        }
        caret = next;
    }
    assert_int_equal(steps, wide);
}

static void every_grapheme_of_any_text_can_be_reached(void** state)
{
    static const char* const pieces[] = {"a",     "ffi", " ", "\n",       "\t", "שלום",         "لا",
                                         "مرحبا", "12",  "(", "\xCC\x81", "🇧🇷", "\xE2\x80\x8F", "日本"};
    const fixture* self = *state;
    pni_text_model text = {0};
    pni_cells cells = {0};
    for (uint64_t seed = 0; seed < 2000; seed++) {
        uint64_t random = seed;
        text.rules.multiline = seed % 2;
        pni_text_reset(&text, "");
        for (uint64_t i = 0; i < seed % 15; i++) {
            const char* piece = pieces[pni_random(&random) % PNI_COUNT(pieces)];
            pni_text_insert(&text, piece, strlen(piece), PNI_EDIT_ALONE);
        }
        lay_out(self->world, &text, pni_random_between(&random, 1, 150), &cells);
        assert_hits_are_true(&cells);
        if (!text.rules.multiline) {
            assert_steps_cross_each_grapheme(&cells);
        }
    }
    pni_cells_free(&cells);
    pni_text_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_selection_in_mixed_text_is_in_pieces),
        FIXTURE_TEST(every_grapheme_of_any_text_can_be_reached),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
