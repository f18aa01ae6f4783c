// The tree of splits and tabs, without a window.
#include "app/dock.h"
#include "app/panel.h"
#include "base/json.h"
#include "support/fixture.h"

#include <string.h>

// Such as "(A *B | C)", with a star on a tab that is in front of others, and a slash between rows.
static void sketch(const ed_dock* dock, pni_buffer* text)
{
    if (dock->halves[0]) {
        pni_buffer_print(text, "(");
        sketch(dock->halves[0], text);
        pni_buffer_print(text, dock->is_stacked ? " / " : " | ");
        sketch(dock->halves[1], text);
        pni_buffer_print(text, ")");
    }
    for (size_t i = 0; i < dock->tabs.count; i++) {
        pni_buffer_print(text, "%s%s%s", i ? " " : "", i == dock->front && dock->tabs.count > 1 ? "*" : "",
                         dock->tabs.items[i]);
    }
}

static char* sketch_of(const ed_dock* root)
{
    pni_buffer text = {0};
    sketch(root, &text);
    return pni_buffer_finish(&text).data;
}

static void assert_layout(const ed_dock* root, const char* expected)
{
    char* text = sketch_of(root);
    assert_string_equal(text, expected);
    free(text);
}

static ed_dock* parse(const char* json)
{
    pni_document document;
    assert_true(pni_json_parse(json, strlen(json), &document, NULL));
    ed_dock* root = ed_dock_read(&document.root);
    pni_document_free(&document);
    return root;
}

static void every_panel_has_a_place_by_default(void** state)
{
    (void)state;
    ed_dock* root = ed_dock_default();
    for (const ed_panel* const* panel = ed_panels; *panel; panel++) {
        assert_int_equal(ed_dock_find(root, (*panel)->name) != NULL, (*panel)->draw != NULL);
        ed_dock_close(root, (*panel)->name);
    }
    assert_layout(root, "");
    ed_dock_free(root);
}

static void tabs_are_reordered_split_off_and_joined(void** state)
{
    (void)state;
    ed_dock* root = parse("{\"tabs\": [\"Scene\", \"Assets\", \"State\"]}");
    ed_dock_put(root, "Scene", root, ED_AMONG, 2);
    assert_layout(root, "Assets *Scene State");
    ed_dock_put(root, "State", root, ED_AMONG, 0);
    assert_layout(root, "*State Assets Scene");
    ed_dock_put(root, "Assets", root, ED_BELOW, 0);
    assert_layout(root, "(*State Scene / Assets)");
    ed_dock_put(root, "Assets", ed_dock_find(root, "Assets"), ED_LEFT, 0);
    assert_layout(root, "(*State Scene / Assets)");
    ed_dock_put(root, "Assets", ed_dock_find(root, "Scene"), ED_LEFT, 0);
    assert_layout(root, "(Assets | *State Scene)");
    ed_dock_put(root, "Assets", ed_dock_find(root, "Scene"), ED_AMONG, 99);
    assert_layout(root, "State Scene *Assets");
    ed_dock_close(root, "Assets");
    assert_layout(root, "State *Scene");
    ed_dock_free(root);
}

static void a_closed_panel_comes_back_beside_its_neighbours(void** state)
{
    (void)state;
    ed_dock* root = parse("{\"tabs\": [\"Console\"]}");
    ed_dock_show(root, "Inspector");
    ed_dock_show(root, "Hierarchy");
    ed_dock_show(root, "Assets");
    assert_layout(root, "(Hierarchy | (*Assets Console | Inspector))");
    ed_dock_free(root);
}

static void a_damaged_layout_keeps_what_makes_sense(void** state)
{
    (void)state;
    ed_dock* root =
        parse("{\"share\": 7, \"rows\": [{\"front\": 2, \"tabs\": [\"Scene\", \"Gone\", \"State\", 3]},"
              "{\"columns\": [{\"tabs\": [\"Scene\"]}, {\"front\": -1, \"tabs\": [\"Assets\"]}]}]}");
    assert_layout(root, "(Scene *State / Assets)");
    assert_true(root->share < 1);
    ed_dock_free(root);
    root = parse("{\"rows\": [1, []]}");
    assert_non_null(ed_dock_find(root, "Inspector"));
    ed_dock_free(root);
}

static size_t roll(uint64_t* seed, size_t sides)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(*seed >> 33) % sides;
}

static void any_moves_leave_each_tab_once_and_survive_a_save(void** state)
{
    (void)state;
    const char* names[] = {"Scene", "Assets", "State", "Console", "Hierarchy", "Inspector"};
    uint64_t seed = 1;
    ed_dock* root = ed_dock_default();
    for (int i = 0; i < 3000; i++) {
        const char* tab = names[roll(&seed, PNI_COUNT(names))];
        ed_dock* target = ed_dock_find(root, names[roll(&seed, PNI_COUNT(names))]);
        if (roll(&seed, 5) == 0) {
            ed_dock_close(root, tab);
            assert_null(ed_dock_find(root, tab));
            continue;
        }
        if (target) {
            ed_side side = (ed_side)roll(&seed, ED_BELOW + 1);
            ed_dock_put(root, tab, target, side, roll(&seed, 4));
        } else {
            ed_dock_show(root, tab);
        }
        assert_true(ed_dock_is_in_front(root, tab));

        // Reading drops empty groups and repeated tabs, so this also shows that there are none.
        pni_arena arena = {0};
        pni_value written = ed_dock_write(root, &arena);
        ed_dock* copy = ed_dock_read(&written);
        pni_value again = ed_dock_write(copy, &arena);
        assert_true(pni_value_equal(&written, &again));
        ed_dock_free(copy);
        pni_arena_free(&arena);
    }
    ed_dock_free(root);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_panel_has_a_place_by_default),
        cmocka_unit_test(tabs_are_reordered_split_off_and_joined),
        cmocka_unit_test(a_closed_panel_comes_back_beside_its_neighbours),
        cmocka_unit_test(a_damaged_layout_keeps_what_makes_sense),
        cmocka_unit_test(any_moves_leave_each_tab_once_and_survive_a_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
