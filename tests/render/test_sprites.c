#include "base/numbers.h"
#include "scenery.h"

static void a_sprite_covers_the_pixels_that_image_draw_does(void** state)
{
    const fixture* self = *state;
    const pn_color pixels[] = {RED, GREEN, BLUE, YELLOW, RED, GREEN, BLUE, YELLOW, RED};
    pn_image_create(self->world, "odd", 3, 3, pixels);
    const pni_image* picture = canvas_draw(self, "Image.Draw('odd', 0, 0)");
    pn_color by_hand[CANVAS_WIDTH * CANVAS_HEIGHT];
    memcpy(by_hand, picture->pixels, sizeof by_hand);
    assert_memory_equal(canvas_actor(self, "'Sprite': {'image': 'odd'}")->pixels, by_hand, sizeof by_hand);
}

static void a_sprite_has_a_pivot_an_offset_flips_a_size_and_a_tint(void** state)
{
    const fixture* self = *state;
    assert_filled(canvas_actor(self, "'Sprite': {'image': 'quarters'}"), RED, 90, 45, 10, 5);
    assert_filled(canvas_draw(self, IT("Sprite") ".pivot = {0, 0}"), RED, 100, 50, 10, 5);
    assert_filled(canvas_draw(self, IT("Sprite") ".flip_x = true"), RED, 90, 50, 10, 5);
    assert_filled(canvas_draw(self, IT("Sprite") ".flip_y = true"), RED, 90, 45, 10, 5);
    assert_filled(canvas_draw(self, IT("Sprite") ".offset = {0.3, 0.1}"), RED, 120, 55, 10, 5);
    assert_filled(canvas_draw(self, IT("Sprite") ".size = {0.4, 0}"), RED, 110, 50, 20, 10);
    pn_vec2 size = pn_sprite_size(self->world, pn_actor_find(self->world, "it"));
    assert_float_equal(size.y, 0.2f, 1e-6f);
    assert_filled(canvas_draw(self, IT("Sprite") ".color = {0, 255, 0}"), GREEN, 90, 40, 20, 20);
}

// A sprite for each pixel. Rare odd ones break the runs that threads take.
static void a_crowd_is_drawn_whole_and_in_order(void** state)
{
    const fixture* self = *state;
    pn_image_create(self->world, "dot", 1, 1, &(pn_color){255, 255, 255, 255});
    const pni_image* picture = canvas_draw(
        self, "local parent = Actor.Create('parent')\n"
              "for i = 0, 20000 do\n"
              "  local actor, at = Actor.Create('dot'), i % 20000\n"
              "  local sprite = actor:AddComponent('Sprite')\n"
              "  sprite.image, sprite.pivot, sprite.color = 'dot', {0, 0}, {i % 200, i // 200, 9}\n"
              "  actor.transform.position = Vector2(at % 200 - 100, at // 200 - 50) / 100\n"
              "  if i % 11 == 5 then actor.transform.x = 50 end\n"
              "  if i % 13 == 5 then sprite.enabled = false end\n"
              "  if i % 3001 == 900 then sprite.sort_by_y = true end\n"
              "  if i % 4001 == 1250 then actor:SetParent(parent) end\n"
              "end");
    assert_pixel(picture, 0, 0, ((pn_color){0, 100, 9, 255})); // the last lies on the first
    for (int i = 1; i < CANVAS_WIDTH * CANVAS_HEIGHT; i++) {
        pn_color shown = {(uint8_t)(i % CANVAS_WIDTH), (uint8_t)(i / CANVAS_WIDTH), 9, 255};
        assert_pixel(picture, i % CANVAS_WIDTH, i / CANVAS_WIDTH, i % 11 == 5 || i % 13 == 5 ? BLACK : shown);
    }
}

static void a_sprite_follows_its_ancestors_and_is_hidden_with_them(void** state)
{
    const fixture* self = *state;
    const pni_image* picture = canvas_scene(
        self,
        "{'name': 'top', 'transform': {'position': [0.2, 0], 'rotation': 90, 'scale': [2, 1]}, 'children': ["
        "{'name': 'it', 'transform': {'position': [0.1, 0]}, 'components': {'Sprite': {'image': "
        "'quarters'}}}]}");
    assert_filled(picture, RED, 120, 50, 5, 20);
    static const char* const switches[][2] = {
        {"Actor.Find('top').transform.visible = false", "Actor.Find('top').transform.visible = true"},
        {"Actor.Find('top'):SetEnabled(false)", "Actor.Find('top'):SetEnabled(true)"},
        {IT("Sprite") ".enabled = false", IT("Sprite") ".enabled = true"},
    };
    for (size_t i = 0; i < PNI_COUNT(switches); i++) {
        assert_int_equal(pixels_of(canvas_draw(self, switches[i][0]), BLACK).count, 0);
        assert_filled(canvas_draw(self, switches[i][1]), RED, 120, 50, 5, 20);
    }
    assert_filled(canvas_draw(self, "Actor.Find('it').transform.relative = false"), RED, 100, 45, 10, 5);
}

static void a_grid_and_a_source_rectangle_choose_part_of_the_image(void** state)
{
    const fixture* self = *state;
    assert_filled(canvas_actor(self, "'Sprite': {'image': 'quarters', 'columns': 2, 'rows': 2, 'frame': 2}"),
                  BLUE, 95, 47, 10, 5);
    const pni_image* picture = canvas_actor(
        self, "'Sprite': {'image': 'quarters', 'frame_size': [8, 3], 'margin': 1, 'spacing': 2, 'frame': 3}");
    assert_int_equal(pixels_of(picture, YELLOW).count, 24);
    assert_int_equal(pn_sprite_frame_count(self->world, pn_actor_find(self->world, "it")), 4);
    picture = canvas_actor(
        self, "'Sprite': {'image': 'quarters', 'source_position': [10, 0], 'source_size': [4, 4]}");
    assert_filled(picture, GREEN, 98, 48, 4, 4);
    assert_string_equal(self->log, "");
    assert_int_equal(pixels_of(canvas_draw(self, IT("Sprite") ".frame = 1"), BLACK).count, 0);
    assert_contains(self->log, "frame 1 of the image \"quarters\", which has 0 to 0");
}

static void a_linear_filter_blends_within_the_frame_alone(void** state)
{
    const fixture* self = *state;
    const pni_image* picture = canvas_actor(
        self, "'Sprite': {'image': 'quarters', 'filter': 'linear', 'size': [2, 1], 'source_size': [0, 5]}");
    assert_about(pixel_at(picture, 99, 50), (pn_color){140, 115, 0});
    assert_pixel(picture, 0, 99, RED);
}

static void a_trimmed_and_rotated_frame_stands_where_the_whole_one_would(void** state)
{
    const fixture* self = *state;
    fixture_write(
        self, "resources/images/pack.json",
        "{\"frames\": {\"a.png\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 10, \"h\": 20}, \"rotated\": true,"
        "\"spriteSourceSize\": {\"x\": 4, \"y\": 6}, \"sourceSize\": {\"w\": 40, \"h\": 40},"
        "\"pivot\": {\"x\": 0, \"y\": 0}}}, \"meta\": {\"image\": \"C:\\\\art\\\\Quarters.png\"}}");
    const pni_image* picture = canvas_actor(self, "'Sprite': {'sheet': 'pack', 'frame_name': 'A'}");
    assert_filled(picture, GREEN, 104, 56, 5, 10);
    assert_filled(picture, YELLOW, 109, 56, 5, 10);
    assert_filled(picture, RED, 104, 66, 5, 10);
    canvas_draw(self, IT("Sprite") ".frame_name = 'b'");
    assert_contains(self->log, "pack.json: warning: there is no frame \"b\"");
}

static void a_sheet_that_is_named_by_its_path_finds_the_image_beside_it(void** state)
{
    const fixture* self = *state;
    char* path = pni_format("%s/resources/knight/knight.png", self->folder);
    assert_true(pni_image_write_png(
        &(pni_image){.width = 1, .height = 1, .pixels = &(pn_color){0, 255, 0, 255}}, path, NULL));
    free(path);
    fixture_write(self, "resources/knight/knight.json",
                  "{\"frames\": [{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 1, \"h\": 1}}]}");
    assert_pixel(canvas_actor(self, "'Sprite': {'sheet': 'knight/knight.json', 'size': [1, 1]}"), 100, 50,
                 GREEN);
    assert_string_equal(self->log, "");
}

static void order_goes_by_sorting_order_then_z_then_creation(void** state)
{
    const fixture* self = *state;
    enum {
        COUNT = 300
    };
    uint64_t random = 5;
    canvas_actor(self, "'Sprite': {}"); // making the atlas takes a draw call
    for (int round = 0; round < 20; round++) {
        canvas_scene(self, "");
        int top = -1;
        float top_depth = -1e9f;
        for (int i = 0; i < COUNT; i++) {
            int32_t order = round % 4 == 0 ? 0 : (int32_t)(pni_random(&random) % 600) - 300;
            float z = round % 2 ? (float)(pni_random(&random) % 5) - 2 : 0;
            pn_color color = {(uint8_t)i, (uint8_t)(i >> 8), 9, 255};
            pn_entity entity = pn_entity_create(self->world);
            ((pn_transform*)pn_add(self->world, entity, &pn_transform_type))->position.z = z;
            if (pni_random(&random) % 2) {
                pn_sprite* sprite = pn_add(self->world, entity, &pn_sprite_type);
                sprite->sorting_order = order;
                sprite->color = color;
            } else {
                pn_shape* shape = pn_add(self->world, entity, &pn_shape_type);
                shape->sorting_order = order;
                shape->color = color;
            }
            if ((float)order * 10 + z >= top_depth) {
                top_depth = (float)order * 10 + z;
                top = i;
            }
        }
        assert_pixel(canvas_draw(self, ""), 100, 50, ((pn_color){(uint8_t)top, (uint8_t)(top >> 8), 9, 255}));
        assert_int_equal(pn_render_stats_of(self->world).draw_calls, 1);
    }
}

static void images_drawn_by_hand_sort_in_among_components(void** state)
{
    const fixture* self = *state;
    const char* lua = "Image.DrawEx('', 0, 0, 0, 1, 1, 0.5, 0.5, 0, 255, 0, 255, 3)";
    canvas_actor(self, "'Sprite': {'color': '#ff0000', 'sorting_order': 3}");
    assert_pixel(canvas_draw(self, lua), 100, 50, GREEN);
    canvas_draw(self, "Actor.Find('it').transform.z = 1");
    assert_pixel(canvas_draw(self, lua), 100, 50, RED);
    canvas_draw(self, IT("Sprite") ".sorting_order = 2");
    assert_pixel(canvas_draw(self, lua), 100, 50, GREEN);
}

static void sprites_can_sort_by_their_height(void** state)
{
    const pni_image* picture =
        canvas_scene(*state, "{'transform': {'position': [0, 0.02]}, 'components': {'Sprite': {'color': "
                             "'#ff0000', 'sort_by_y': true}}},"
                             "{'components': {'Sprite': {'color': '#00ff00', 'sort_by_y': true}}}");
    assert_filled(picture, RED, 96, 48, 8, 8);
}

static void what_lies_outside_the_canvas_is_culled(void** state)
{
    const fixture* self = *state;
    canvas_scene(self, "{'transform': {'position': [1.03, 0]}, 'components': {'Sprite': {}}},"
                       "{'transform': {'position': [2, 0]}, 'components': {'Sprite': {}, 'Shape': {}, "
                       "'Label': {'text': 'a'}}}");
    assert_int_equal(pn_render_stats_of(self->world).instances, 1);
    assert_int_equal(pn_render_stats_of(self->world).culled, 3);
}

static void an_actor_may_have_several_sprites(void** state)
{
    const pni_image* picture = canvas_scene(
        *state,
        "{'transform': {'position': [0.5, 0]}, 'components': {'a': {'type': 'Sprite', 'color': '#ff0000'},"
        "'b': {'type': 'Sprite', 'color': '#00ff00', 'offset': [0.04, 0]}}}");
    assert_filled(picture, GREEN, 150, 46, 8, 8);
    assert_filled(picture, RED, 146, 46, 4, 8);
}

static void opacity_is_inherited_unless_it_says_otherwise(void** state)
{
    const fixture* self = *state;
    const pni_image* picture = canvas_scene(
        self,
        "{'name': 'it', 'components': {'Sprite': {}, 'Opacity': {'alpha': 0.5}}, 'children': ["
        "{'transform': {'position': [0.2, 0]}, 'components': {'Sprite': {}, 'Opacity': {'alpha': 0.5}}}]}");
    assert_about(pixel_at(picture, 100, 50), (pn_color){128, 128, 128});
    assert_about(pixel_at(picture, 120, 50), (pn_color){64, 64, 64});
    picture = canvas_draw(self, IT("Opacity") ".inherit = false");
    assert_about(pixel_at(picture, 100, 50), (pn_color){128, 128, 128});
    assert_about(pixel_at(picture, 120, 50), (pn_color){128, 128, 128});
}

static void screen_space_is_in_pixels_over_the_world_whatever_the_camera(void** state)
{
    const fixture* self = *state;
    canvas_scene(self, "{'name': 'it', 'transform': {'position': [-20, 10]}, 'components': {'ScreenSpace': "
                       "{'anchor': [1, 0]}},"
                       "'children': [{'components': {'Sprite': {'image': 'quarters'}}}]},"
                       "{'components': {'Shape': {'size': [99, 99], 'sorting_order': 99}}}");
    assert_filled(canvas_draw(self, "Camera.SetPosition(3, 3) Camera.SetZoom(2)"), RED, 170, 5, 10, 5);
}

static void each_blend_mode_has_its_sum(void** state)
{
    static const struct {
        const char* mode;
        pn_color expected;
    } modes[] = {
        {"alpha", {150, 50, 100}},   {"add", {200, 100, 200}},    {"multiply", {89, 50, 100}},
        {"screen", {161, 100, 200}}, {"subtract", {0, 100, 200}},
    };
    for (size_t i = 0; i < PNI_COUNT(modes); i++) {
        char* components = pni_format("'Shape': {'color': [100, 100, 200]},"
                                      "'Sprite': {'color': [200, 0, 0, 128], 'blend': '%s'}",
                                      modes[i].mode);
        assert_about(pixel_at(canvas_actor(*state, components), 100, 50), modes[i].expected);
        free(components);
    }
}

static void a_headless_world_reports_an_image_that_a_script_names(void** state)
{
    const fixture* self = *state;
    pn_plugin_add(self->world, &pn_script_plugin);
    pn_script_run(self->world, "Actor.Create('it'):AddComponent('Sprite').image = 'absent'");
    fixture_tick(self, 3);
    assert_int_equal(count_occurrences(self->log, "there is no image \"absent\""), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(a_sprite_covers_the_pixels_that_image_draw_does),
        CANVAS_TEST(a_sprite_has_a_pivot_an_offset_flips_a_size_and_a_tint),
        CANVAS_TEST(a_sprite_follows_its_ancestors_and_is_hidden_with_them),
        CANVAS_TEST(a_grid_and_a_source_rectangle_choose_part_of_the_image),
        CANVAS_TEST(a_linear_filter_blends_within_the_frame_alone),
        CANVAS_TEST(a_trimmed_and_rotated_frame_stands_where_the_whole_one_would),
        CANVAS_TEST(a_sheet_that_is_named_by_its_path_finds_the_image_beside_it),
        CANVAS_TEST(order_goes_by_sorting_order_then_z_then_creation),
        CANVAS_TEST(images_drawn_by_hand_sort_in_among_components),
        CANVAS_TEST(sprites_can_sort_by_their_height),
        CANVAS_TEST(a_crowd_is_drawn_whole_and_in_order),
        CANVAS_TEST(what_lies_outside_the_canvas_is_culled),
        CANVAS_TEST(an_actor_may_have_several_sprites),
        CANVAS_TEST(opacity_is_inherited_unless_it_says_otherwise),
        CANVAS_TEST(screen_space_is_in_pixels_over_the_world_whatever_the_camera),
        CANVAS_TEST(each_blend_mode_has_its_sum),
        FIXTURE_TEST(a_headless_world_reports_an_image_that_a_script_names),
    };
    return cmocka_run_group_tests(tests, canvas_open_window, canvas_close_window);
}
