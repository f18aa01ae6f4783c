// A Model whose file is a drawing.
#include "assets/assets.h"
#include "pinion/pinion.h"
#include "support/fixture.h"

#include <math.h>

#define FLOOR(label) "<rect id='floor' width='20' height='20' data-label='y=-1 " label "'/>\n"
#define COIN(id, x) \
    "<circle id='" id "' cx='" #x "' cy='2' r='1' data-label='template=Coin #loot y=1 h=2'/>\n"
#define MOAT "<path id='moat' d='M2 2h16v16H2zM6 6v8h8V6z' data-label='trigger h=2'/>\n"

static void draw(const fixture* self, const char* shapes)
{
    char* text = pni_format("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 20 20'>\n%s</svg>", shapes);
    fixture_write(self, "resources/models/keep.svg", text);
    free(text);
}

static void redraw(const fixture* self, const char* shapes)
{
    draw(self, shapes);
    fixture_tick(self, PNI_POLL_TICKS + 1);
}

static pn_entity open_level(const fixture* self, const char* shapes)
{
    draw(self, shapes);
    fixture_write(
        self, "resources/actor_templates/Coin.template",
        "{\"tag\": \"coin\", \"transform\": {\"scale\": [2, 2, 2]}, \"components\": {\"MeshRenderer\": {}}}");
    pn_plugin_add(self->world, &pn_model_plugin);
    pn_entity level = pn_actor_create(self->world, "level");
    pn_model_add(self->world, level, "keep");
    return level;
}

static pn_model* model_of(const fixture* self, pn_entity level)
{
    return pn_get(self->world, level, &pn_model_type);
}

static void assert_at(const fixture* self, pn_entity actor, pn_vec3 expected)
{
    pn_vec3 at = pn_transform_world_position(self->world, actor);
    if (!actor || pn_vec3_length(pn_vec3_subtract(at, expected)) > 0.03f) {
        fail_msg("\"%s\" is at %g, %g, %g", pn_actor_name(self->world, actor), at.x, at.y, at.z);
    }
}

static void assert_children(const fixture* self, pn_entity parent, const char* expected)
{
    pni_buffer names = {0};
    for (pn_entity child = pn_actor_first_child(self->world, parent); child;
         child = pn_actor_next_sibling(self->world, child)) {
        pni_buffer_print(&names, "%s%s", names.count > 0 ? " " : "", pn_actor_name(self->world, child));
    }
    char* text = pni_buffer_finish(&names).data;
    assert_string_equal(text, expected);
    free(text);
}

// -99 where there is nothing.
static float height_at(const fixture* self, float x, float z)
{
    pn_hit3d hit;
    return pn_raycast3d(self->world, (pn_vec3){x, 50, z}, (pn_vec3){0, -1, 0}, 100, NULL, &hit) ? hit.point.y
                                                                                                : -99;
}

static pn_entity add_box(const fixture* self, pn_vec3 position)
{
    pn_entity box = pn_actor_create(self->world, "box");
    ((pn_transform*)pn_get(self->world, box, &pn_transform_type))->position = position;
    pn_add(self->world, box, &pn_collider3d_type);
    pn_add(self->world, box, &pn_rigidbody3d_type);
    return box;
}

static void each_shape_is_a_named_tagged_and_solid_child(void** state)
{
    const fixture* self = *state;
    pn_world* world = self->world;
    pn_entity level = open_level(
        self, "<g data-label='#stone'>" FLOOR(
                  "h=0") "<rect id='a#?b' x='2' y='4' width='2' height='2' data-label='#door y=1 h=3'/></g>\n"
                         "<rect x='9' width='1' height='1' data-label='h=abc'/>");
    assert_children(self, level, "floor a#?b shape3");
    pn_entity door = pn_model_find(world, level, "a#?b");
    assert_string_equal(pn_actor_tag(world, door), "door");
    assert_at(self, door, (pn_vec3){3, 1, 5});
    assert_float_equal(pn_mesh_renderer_bounds(world, door).max.y, 3, 0);
    assert_float_equal(height_at(self, 3, 5), 3, 1e-3);
    size_t cursor = 0;
    assert_int_equal(pn_model_next_in_group(world, level, "stone", &cursor), pn_actor_find(world, "floor"));
    assert_int_equal(pn_model_next_in_group(world, level, "#stone", &cursor), door);
    assert_int_equal(pn_model_next_in_group(world, level, "stone", &cursor), 0);
    assert_contains(pn_model_warning(world, level, 0), "line 4: ");
    assert_contains(self->log, "keep.svg:4: warning: ");

    pn_behaviour_set_enabled(world, level, &pn_model_type, false);
    fixture_tick(self, 1);
    assert_float_equal(height_at(self, 3, 5), -99, 0);
    pn_behaviour_set_enabled(world, level, &pn_model_type, true);
    fixture_tick(self, 1);
    assert_float_equal(height_at(self, 3, 5), 3, 1e-3);
    model_of(self, level)->colliders = false;
    fixture_tick(self, 1);
    assert_false(pn_has(world, door, &pn_collider3d_type));
    assert_int_equal(count_occurrences(self->log, "\n"), 1);
}

static void a_drawing_is_built_once_for_each_set_of_options(void** state)
{
    const fixture* self = *state;
    draw(self, FLOOR("h=0"));
    fixture_write(
        self, "resources/scenes/two.scene",
        "{\"actors\": [{\"components\": {\"Model\": {\"file\": \"keep\", \"scale\": 0.1, \"center\": true}}},"
        "{\"name\": \"b\", \"components\": {\"Model\": {\"file\": \"Keep.svg\", \"scale\": 0.1, \"center\": "
        "true},"
        "  \"Collider3D\": {}}}]}");
    pn_plugin_add(self->world, &pn_model_plugin);
    assert_true(pn_scene_add(self->world, "two", 0, NULL));
    fixture_tick(self, 1);
    assert_int_equal(pn_asset_stats_of(self->world).live, 1);
    assert_float_equal(height_at(self, -0.9f, 0), 0, 1e-3);
    assert_float_equal(height_at(self, 1.1f, 0), -99, 0);

    model_of(self, pn_actor_find(self->world, "b"))->scale = 0.2f;
    redraw(self, FLOOR("h=2"));
    assert_int_equal(pn_asset_stats_of(self->world).live, 2);
    assert_float_equal(height_at(self, 1.9f, 0), 2, 1e-3);
    assert_string_equal(self->log, "");
}

static void a_template_stands_at_its_y_whatever_its_h(void** state)
{
    const fixture* self = *state;
    pn_entity level = open_level(self, "<circle id='high' r='1' data-label='template=Coin y=6'/>"
                                       "<circle id='patched' cx='9' r='1' data-label='template=Coin'/>"
                                       "<circle cx='9' r='1' data-label='spatch y=4'/>");
    assert_at(self, pn_model_find(self->world, level, "high"), (pn_vec3){0, 6, 0});
    assert_at(self, pn_model_find(self->world, level, "patched"), (pn_vec3){9, 4, 0});
}

static void merging_joins_only_what_no_game_tells_apart(void** state)
{
    const fixture* self = *state;
    pn_entity level = open_level(
        self, "<g data-label='#wall'><rect id='a' width='1' height='1'/><rect id='b' x='2' width='1' "
              "height='1' data-label='h=2'/>"
              "<rect x='4' width='1' height='1' data-label='@door h=3'/><rect id='pane' x='6' width='1' "
              "height='1' opacity='.5'/>"
              "<rect id='old' x='8' width='1' height='1' data-label='#mossy'/></g>" COIN("coin", 3) MOAT
        "<rect id='c' x='10' width='1' height='1' data-label='#wall y=2 h=4'/>" FLOOR("h=0"));
    model_of(self, level)->merge = true;
    fixture_tick(self, 1);
    assert_children(self, level, "a door pane old moat floor coin");
    assert_float_equal(pn_mesh_renderer_bounds(self->world, pn_model_find(self->world, level, "a")).max.x, 11,
                       0);
    static const float heights[] = {1, 2, 3, 1, 1, 4, 0};
    for (size_t i = 0; i < PNI_COUNT(heights); i++) {
        assert_float_equal(height_at(self, 2 * (float)i + 0.5f, 0.5f), heights[i], 1e-3);
    }
    assert_float_equal(height_at(self, 3, 9), 2, 1e-3); // the moat
    assert_string_equal(self->log, "");
}

static void many_shapes_merge_into_a_few_compact_pieces(void** state)
{
    const fixture* self = *state;
    pni_buffer shapes = {0};
    for (int i = 0; i < 400; i++) {
        int cell = i * 7 % 400;
        pni_buffer_print(&shapes, "<rect x='%d' y='%d' width='.8' height='.8' data-label='h=%d'/>", cell % 20,
                         cell / 20, 1 + cell % 9);
    }
    char* text = pni_buffer_finish(&shapes).data;
    pn_entity level = open_level(self, text);
    free(text);
    model_of(self, level)->merge = true;
    fixture_tick(self, 1);
    int pieces = 0;
    for (pn_entity piece = pn_actor_first_child(self->world, level); piece;
         piece = pn_actor_next_sibling(self->world, piece), pieces++) {
        pn_bounds box = pn_mesh_renderer_bounds(self->world, piece);
        assert_true(box.max.x - box.min.x < 10 && box.max.z - box.min.z < 10);
    }
    assert_int_equal(pieces, 4);
    for (int cell = 0; cell < 400; cell++) {
        int row = cell / 20;
        assert_float_equal(height_at(self, (float)(cell % 20) + 0.4f, (float)row + 0.3f),
                           (float)(1 + cell % 9), 1e-3);
    }
    assert_string_equal(self->log, "");
}

static void a_collected_pickup_stays_away_and_none_is_doubled(void** state)
{
    const fixture* self = *state;
    pn_world* world = self->world;
    pn_entity level = open_level(self, FLOOR("h=0") COIN("a", 3) COIN("b", 6));
    pn_entity coin = pn_model_find(world, level, "b");
    assert_at(self, coin, (pn_vec3){6, 1, 2});
    assert_string_equal(pn_actor_tag(world, coin), "loot");
    assert_float_equal(pn_mesh_renderer_bounds(world, coin).max.y, 2, 0);
    pn_entity_destroy(world, pn_model_find(world, level, "a"));
    fixture_tick(self, 1);

    pn_entity twin = pn_actor_clone(world, level, "twin");
    assert_children(self, twin, "floor b");
    assert_int_equal(pn_actor_parent(world, pn_model_find(world, twin, "b")), twin);
    assert_true(pn_scene_save(world, "saved.scene", NULL));
    pn_scene_load(world, "saved.scene");
    fixture_tick(self, 1);
    level = pn_actor_find(world, "level");
    assert_children(self, level, "b floor");
    assert_children(self, pn_actor_find(world, "twin"), "b floor");
    assert_int_equal(pn_model_find(world, level, "b"), pn_actor_first_child(world, level));

    pn_remove(world, level, &pn_model_type);
    assert_children(self, level, "");
    assert_string_equal(self->log, "");
}

static void another_drawing_has_pickups_of_its_own(void** state)
{
    const fixture* self = *state;
    fixture_write(self, "resources/models/next.svg", "<svg>" COIN("a", 3) "</svg>");
    pn_entity level = open_level(self, COIN("a", 3) COIN("b", 6));
    pn_entity_destroy(self->world, pn_model_find(self->world, level, "a"));
    pn_model_add(self->world, level, "next");
    assert_children(self, level, "a");
    assert_children(self, pn_actor_clone(self->world, level, NULL), "a");
}

static void an_edit_moves_adds_and_takes_away_pickups(void** state)
{
    const fixture* self = *state;
    pn_world* world = self->world;
    pn_entity level = open_level(self, COIN("taken", 1) COIN("moved", 2) COIN("strayed", 3) COIN("erased", 4)
                                           COIN("held", 5) COIN("wall", 6));
    pn_entity_destroy(world, pn_model_find(world, level, "taken"));
    pn_entity moved = pn_model_find(world, level, "moved");
    pn_entity held = pn_model_find(world, level, "held");
    pn_entity strayed = pn_model_find(world, level, "strayed");
    pn_actor_set_parent(world, held, 0, true);
    ((pn_transform*)pn_get(world, strayed, &pn_transform_type))->position.z = 9;
    redraw(self, COIN("taken", 7) COIN("moved", 8) COIN("strayed", 3)
                     COIN("new", 9) "<rect id='wall' width='1' height='1'/>");
    assert_children(self, level, "moved strayed wall new");
    assert_at(self, moved, (pn_vec3){8, 1, 2});
    assert_at(self, strayed, (pn_vec3){3, 1, 9});
    assert_true(pn_actor_alive(world, held));
    redraw(self, COIN("wall", 6));
    assert_children(self, level, "wall");
    assert_false(pn_has(world, pn_model_find(world, level, "wall"), &pn_collider3d_type));
    assert_string_equal(self->log, "");
}

static void a_template_that_is_missing_or_holds_the_drawing_is_reported(void** state)
{
    const fixture* self = *state;
    fixture_write(self, "resources/actor_templates/Keep.template",
                  "{\"components\": {\"Model\": {\"file\": \"keep\", \"scale\": 0.1}}}");
    pn_entity level = open_level(self, FLOOR("h=0") "<circle id='typo' r='1' data-label='template=Coni'/>\n"
                                                    "<circle id='toy' r='1' data-label='template=Keep'/>");
    fixture_tick(self, 2);
    assert_children(self, level, "floor toy");
    assert_children(self, pn_actor_find(self->world, "toy"), "floor");
    assert_contains(self->log, "keep.svg:3: warning: there is no template \"Coni\"");
    assert_contains(self->log, "the actor \"toy\" shows this drawing inside itself");
}

static void an_edit_wakes_what_sleeps_and_a_broken_one_changes_nothing(void** state)
{
    const fixture* self = *state;
    pn_entity level = open_level(
        self, FLOOR("h=0") "<rect id='table' x='8' y='8' width='4' height='4'/>" MOAT COIN("a", 3));
    pn_entity low = add_box(self, (pn_vec3){1, 0.5f, 1});
    pn_entity high = add_box(self, (pn_vec3){10, 1.5f, 10});
    fixture_tick(self, 60);
    assert_false(pn_rigidbody3d_awake(self->world, low) || pn_rigidbody3d_awake(self->world, high));
    redraw(self, FLOOR("h=-0.5") COIN("a", 3));
    fixture_tick(self, 90);
    assert_at(self, low, (pn_vec3){1, 0, 1});
    assert_at(self, high, (pn_vec3){10, 0, 10});
    assert_string_equal(self->log, "");

    static const char* const broken[] = {"<rect width='5", ""};
    for (size_t i = 0; i < PNI_COUNT(broken); i++) {
        redraw(self, broken[i]);
        assert_int_equal(count_occurrences(self->log, "keep.svg"), i + 1);
        assert_children(self, level, "floor a");
        assert_float_equal(height_at(self, 5, 5), -0.5, 1e-3);
    }
}

typedef struct wader {
    int enters, exits;
} wader;

static void count_enter(pn_world* world, pn_entity entity, void* data, const pn_contact* contact)
{
    (void)entity;
    assert_string_equal(pn_actor_name(world, contact->other), "moat");
    ((wader*)data)->enters++;
}

static void count_exit(pn_world* world, pn_entity entity, void* data, const pn_contact* contact)
{
    (void)world, (void)entity, (void)contact;
    ((wader*)data)->exits++;
}

static const pn_type wader_type = {PN_TYPE(wader, "Wader"), .trigger_enter = count_enter,
                                   .trigger_exit = count_exit};

// At 4 m/s. The first is a character, and the second a body.
static void wade(const fixture* self, const pn_entity* waders, pn_vec2 way, int enters, int exits)
{
    pn_vec3 velocity = {copysignf(way.x != 0 ? 4 : 0, way.x), 0, copysignf(way.y != 0 ? 4 : 0, way.y)};
    for (int tick = 0; tick < 15 * (int)fabsf(way.x + way.y); tick++) {
        pn_character_move(self->world, waders[0], velocity);
        pn_rigidbody3d_set_velocity(self->world, waders[1], velocity);
        fixture_tick(self, 1);
    }
    for (int i = 0; i < 2; i++) {
        const wader* counts = pn_get(self->world, waders[i], &wader_type);
        assert_int_equal(counts->enters, enters);
        assert_int_equal(counts->exits, exits);
    }
}

static void a_moat_is_entered_once_and_its_island_is_dry(void** state)
{
    const fixture* self = *state;
    pn_world* world = self->world;
    pn_entity level = open_level(self, FLOOR("h=0") MOAT);
    assert_false(pn_has(world, pn_model_find(world, level, "moat"), &pn_mesh_renderer_type));
    pn_entity waders[] = {pn_actor_create(world, "walker"), add_box(self, (pn_vec3){1, 1, 5})};
    ((pn_transform*)pn_get(world, waders[0], &pn_transform_type))->position = (pn_vec3){1, 0, 3};
    ((pn_rigidbody3d*)pn_get(world, waders[1], &pn_rigidbody3d_type))->gravity_scale = 0;
    pn_add(world, waders[0], &pn_character_type);
    pn_add(world, waders[0], &wader_type);
    pn_add(world, waders[1], &wader_type);
    wade(self, waders, (pn_vec2){15, 0}, 1, 0);
    wade(self, waders, (pn_vec2){0, 6}, 1, 0);
    pn_rigidbody3d_set_velocity(world, waders[1], (pn_vec3){0});
    redraw(self, FLOOR("h=0") MOAT "<rect width='1' height='1'/>");
    wade(self, waders, (pn_vec2){-6, 0}, 1, 1);
    wade(self, waders, (pn_vec2){-9, 0}, 2, 2);
    assert_string_equal(self->log, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(each_shape_is_a_named_tagged_and_solid_child),
        FIXTURE_TEST(a_drawing_is_built_once_for_each_set_of_options),
        FIXTURE_TEST(a_template_stands_at_its_y_whatever_its_h),
        FIXTURE_TEST(merging_joins_only_what_no_game_tells_apart),
        FIXTURE_TEST(many_shapes_merge_into_a_few_compact_pieces),
        FIXTURE_TEST(a_collected_pickup_stays_away_and_none_is_doubled),
        FIXTURE_TEST(another_drawing_has_pickups_of_its_own),
        FIXTURE_TEST(an_edit_moves_adds_and_takes_away_pickups),
        FIXTURE_TEST(a_template_that_is_missing_or_holds_the_drawing_is_reported),
        FIXTURE_TEST(an_edit_wakes_what_sleeps_and_a_broken_one_changes_nothing),
        FIXTURE_TEST(a_moat_is_entered_once_and_its_island_is_dry),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
