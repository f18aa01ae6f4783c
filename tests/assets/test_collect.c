// What the cache keeps, and what it frees.
#include "pinion/pinion.h"
#include "support/canvas.h"

#include <stdio.h>

enum {
    IMAGE_BYTES = 10 * 10 * 4
};

static int set_up(void** state)
{
    fixture_set_up(state);
    const fixture* self = *state;
    pn_plugin_add(self->world, &pn_script_plugin);
    fixture_write(self, "resources/scenes/empty.scene", "{}");
    for (const char* name = "abc"; *name; name++) {
        canvas_write_image(self, (char[]){*name, 0}, 10, 10, RED);
    }
    return 0;
}

static bool is_live(const fixture* self, const char* name)
{
    return pni_asset_find(self->world, PN_ASSET_IMAGE, name)->data != NULL;
}

static size_t collect_later(const fixture* self)
{
    fixture_tick(self, 2);
    return pn_assets_collect(self->world);
}

static void names_share_one_decoding_and_are_counted(void** state)
{
    const fixture* self = *state;
    pn_asset_alias(self->world, PN_ASSET_IMAGE, "hero", "a");
    pn_asset_alias(self->world, PN_ASSET_IMAGE, "player", "hero");
    assert_int_equal(pn_asset_stats_of(self->world).live, 0);
    assert_true(pn_asset_preload(self->world, PN_ASSET_IMAGE, "player"));
    assert_ptr_equal(pn_image_named(self->world, "hero"), pn_image_named(self->world, "A"));
    pn_asset_stats expected = {.live = 1, .bytes = IMAGE_BYTES, .hits = 2, .misses = 1};
    pn_asset_stats stats = pn_asset_stats_of(self->world);
    assert_memory_equal(&stats, &expected, sizeof stats);
}

static void what_is_held_or_on_show_is_not_collected(void** state)
{
    const fixture* self = *state;
    pn_asset_hold(self->world, PN_ASSET_IMAGE, "a");
    pn_asset_hold(self->world, PN_ASSET_IMAGE, "a");
    assert_true(pn_script_run(self->world, "Image.Draw('b', 0, 0)"));
    fixture_tick(self, 1);
    assert_int_equal(pn_assets_collect(self->world), 0);
    assert_int_equal(collect_later(self), 1);
    pn_asset_release(self->world, PN_ASSET_IMAGE, "a");
    assert_int_equal(collect_later(self), 0);
    pn_asset_release(self->world, PN_ASSET_IMAGE, "a");
    assert_int_equal(collect_later(self), 1);
    assert_int_equal(pn_asset_stats_of(self->world).bytes, 0);
    assert_int_equal(pn_asset_stats_of(self->world).freed, 2);
    assert_string_equal(self->log, "");
}

static void a_collected_file_is_read_again_only_when_it_is_used(void** state)
{
    const fixture* self = *state;
    const pn_image* changed = pn_image_named(self->world, "a");
    const pn_image* deleted = pn_image_named(self->world, "b");
    assert_int_equal(collect_later(self), 2);
    canvas_write_image(self, "a", 3, 4, RED);
    char* path = pni_format("%s/resources/images/b.png", self->folder);
    assert_int_equal(remove(path), 0);
    free(path);
    fixture_tick(self, 2 * PNI_POLL_TICKS);
    assert_int_equal(pn_asset_stats_of(self->world).live, 0);
    assert_float_equal(pn_image_size(self->world, changed).y, 4, 0);
    assert_float_equal(pn_image_size(self->world, deleted).y, 0, 0);
    assert_int_equal(count_occurrences(self->log, "b.png"), 1);
}

static void change_scene(const fixture* self)
{
    fixture_tick(self, 1);
    pn_scene_load(self->world, "empty");
    fixture_tick(self, 2);
}

static void a_scene_change_frees_the_longest_unused_beyond_the_budget(void** state)
{
    const fixture* self = *state;
    for (const char* name = "bac"; *name; name++) {
        pn_image_named(self->world, (char[]){*name, 0});
        change_scene(self);
    }
    assert_int_equal(pn_asset_stats_of(self->world).freed, 0);
    pn_assets_set_budget(self->world, 2 * (size_t)IMAGE_BYTES);
    fixture_tick(self, 100);
    assert_true(is_live(self, "b"));
    change_scene(self);
    assert_true(!is_live(self, "b") && is_live(self, "a") && is_live(self, "c"));

    pn_assets_set_budget(self->world, 0);
    pn_image_named(self->world, "a");
    fixture_tick(self, 100);
    change_scene(self);
    assert_true(is_live(self, "a") && !is_live(self, "c"));
    change_scene(self);
    assert_false(is_live(self, "a"));
}

static void misuse_is_named(void** state)
{
    const fixture* self = *state;
    assert_false(pn_asset_preload(self->world, PN_ASSET_NONE, "a"));
    assert_false(pn_asset_hold(self->world, PN_ASSET_IMAGE, NULL));
    assert_false(pn_asset_preload(self->world, PN_ASSET_SOUND, "absent"));
    pn_asset_alias(self->world, PN_ASSET_IMAGE, "", "a");
    pn_asset_release(self->world, PN_ASSET_IMAGE, "a");
    assert_contains(self->log, "0 is not a kind of asset");
    assert_contains(self->log, "cannot be NULL");
    assert_contains(self->log, "absent");
    assert_contains(self->log, "an alias of \"a\" cannot be empty");
    assert_contains(self->log, "the image \"a\" is not held");
}

static void lua_has_the_same_calls(void** state)
{
    const fixture* self = *state;
    pn_script_run(self->world,
                  "Assets.Alias('image', 'hero', 'a') Assets.SetBudget(math.huge)\n"
                  "assert(Assets.Hold('image', 'hero') and Assets.Preload('image', 'b'))\n"
                  "assert(select(2, Image.GetSize('hero')) == 10)\n"
                  "assert(not pcall(Assets.Preload, 'picture', 'a'))\n"
                  "assert(not pcall(Assets.SetBudget, -1) and not pcall(Assets.SetBudget, 0 / 0))");
    fixture_tick(self, 2);
    pn_script_run(self->world, "assert(Assets.Collect() == 1)\n"
                               "Assets.Release('image', 'a') assert(Assets.Collect() == 1)\n"
                               "for _ = 1, 3 do Image.Draw('hero', 0, 0) end\n"
                               "local stats = Assets.GetStats()\n"
                               "assert(stats.live == 1 and stats.bytes == 400 and stats.freed == 2)\n"
                               "assert(stats.hits == 3 and stats.misses == 3)");
    assert_string_equal(self->log, "");
}

#define TEST(function) cmocka_unit_test_setup_teardown(function, set_up, fixture_tear_down)

static void a_name_can_mean_a_file_anywhere(void** state)
{
    const fixture* self = *state;
    char* absolute = pni_format("%s/resources/images/b.png", self->folder);
    pn_asset_file(self->world, PN_ASSET_IMAGE, "near", "resources/images/a.png");
    pn_asset_file(self->world, PN_ASSET_IMAGE, "far", absolute);
    pn_asset_file(self->world, PN_ASSET_SOUND, "noise", "resources/images/c.png");
    pn_asset_file(self->world, PN_ASSET_IMAGE, "lost", "lost.png");
    assert_ptr_equal(pn_image_named(self->world, "near"), pn_image_named(self->world, "a"));
    assert_true(pn_image_size(self->world, pn_image_named(self->world, "far")).x == 10);
    assert_false(pn_asset_preload(self->world, PN_ASSET_SOUND, "noise"));
    assert_true(pn_asset_preload(self->world, PN_ASSET_IMAGE, "c"));
    assert_false(pn_asset_preload(self->world, PN_ASSET_IMAGE, "lost"));
    assert_contains(self->log, "lost.png: ");
    free(absolute);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(names_share_one_decoding_and_are_counted),
        TEST(what_is_held_or_on_show_is_not_collected),
        TEST(a_collected_file_is_read_again_only_when_it_is_used),
        TEST(a_scene_change_frees_the_longest_unused_beyond_the_budget),
        TEST(misuse_is_named),
        TEST(lua_has_the_same_calls),
        TEST(a_name_can_mean_a_file_anywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
