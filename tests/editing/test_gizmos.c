// The editor's camera, picking, dragging and dropping.
#include "assets/mesh.h"
#include "base/numbers.h"
#include "editing/desk.h"
#include "model/gizmo.h"
#include "model/hull.h"
#include "model/outlines.h"
#include "model/placing.h"
#include "pinion/physics3d.h"
#include "render/sprite.h"

#define ARM 100.0f

// The origin is at the pixel (400, 300). In 2D a metre is 100 pixels, as on the game's canvas.
static ed_eye eye_of(bool is_3d)
{
    ed_eye eye = ED_DEFAULT_EYE;
    eye.is_3d = is_3d;
    eye.area.size = (pn_vec2){800, 600};
    return eye;
}

static pn_vec2 pixel_of(const ed_eye* eye, pn_vec3 point)
{
    pn_vec2 pixel;
    assert_true(ed_eye_project(eye, point, &pixel));
    return pixel;
}

#define assert_near(point, ...) \
    assert_true(pn_vec3_length(pn_vec3_subtract(point, (pn_vec3){__VA_ARGS__})) < 0.01f)

static ed_scene* open_ticked(desk* self, const char* actors)
{
    char* text = pni_format("{\"actors\": [%s]}", actors);
    for (char* quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    ed_scene* scene = desk_open(self, text);
    free(text);
    pn_world_tick(scene->world);
    return scene;
}

static pn_pose pose_of(const ed_scene* scene, const char* name)
{
    return pn_transform_world_pose(scene->world, named(scene, name)->entity);
}

static void drag(ed_scene* scene, ed_gizmo gizmo, ed_handle handle, pn_vec2 from, pn_vec2 to, float step)
{
    ed_drag held;
    ed_drag_begin(&held, scene, &gizmo, handle, from);
    ed_drag_to(&held, pn_vec2_scale(pn_vec2_add(from, to), 0.5f), step);
    ed_drag_to(&held, to, step);
    ed_drag_end(&held, true);
    pn_world_tick(scene->world);
}

static void zooming_keeps_what_is_under_the_mouse(void** state)
{
    (void)state;
    for (int is_3d = 0; is_3d < 2; is_3d++) {
        ed_eye eye = eye_of(is_3d);
        pn_vec2 mouse = {620, 130};
        pn_vec3 point;
        assert_true(
            ed_eye_meet(&eye, mouse, eye.target, is_3d ? ed_eye_place(&eye).z : (pn_vec3){0, 0, 1}, &point));
        float grain = ed_eye_grain(&eye, point);
        ed_eye_zoom(&eye, mouse, 2);
        assert_float_equal(pn_vec2_length(pn_vec2_subtract(pixel_of(&eye, point), mouse)), 0, 0.05);
        assert_float_equal(ed_eye_grain(&eye, point), grain / 2, 1e-5);
    }
}

static void a_click_takes_what_is_in_front(void** state)
{
    ed_scene* scene = open_ticked(
        *state,
        "{'name': 'small', 'components': {'Shape': {}}},"
        "{'name': 'large', 'components': {'Shape': {'size': [4, 4]}}},"
        "{'name': 'bar', 'transform': {'x': 0.4, 'rotation': 90},"
        " 'components': {'Shape': {'size': [3, 0.1], 'sorting_order': 1}}},"
        "{'name': 'hidden', 'transform': {'visible': false}, 'components': {'Shape': {'sorting_order': 9}}},"
        "{'name': 'empty', 'transform': {'x': -1}}");
    ed_eye eye = eye_of(false);
    assert_ptr_equal(ed_pick(scene, &eye, (pn_vec2){400, 300}, 10), named(scene, "small"));
    assert_ptr_equal(ed_pick(scene, &eye, (pn_vec2){440, 300}, 10), named(scene, "bar"));
    assert_ptr_equal(ed_pick(scene, &eye, (pn_vec2){500, 300}, 10), named(scene, "large"));
    assert_ptr_equal(ed_pick(scene, &eye, (pn_vec2){305, 300}, 10), named(scene, "empty"));
    assert_null(ed_pick(scene, &eye, (pn_vec2){700, 300}, 10));

    ed_select_within(scene, &eye, (pn_vec2){460, 360}, (pn_vec2){280, 240});
    assert_int_equal(scene->project->selection.count, 2);
    assert_true(named(scene, "small")->is_selected && named(scene, "empty")->is_selected);
}

static void a_ray_takes_the_nearest_triangle(void** state)
{
    ed_scene* scene = open_ticked(
        *state,
        "{'name': 'ball', 'transform': {'scale': [2, 2, 2]}, 'components': {'MeshRenderer': {'mesh': "
        "'sphere'}}},"
        "{'name': 'wall', 'transform': {'z': -3}, 'components': {'MeshRenderer': {'size': [8, 8, 2]}}}");
    ed_eye eye = eye_of(true);
    eye.yaw = eye.pitch = 0;
    assert_true(ed_world_is_3d(scene->world));
    assert_ptr_equal(ed_pick(scene, &eye, pixel_of(&eye, (pn_vec3){0.3f, 0.2f}), 10), named(scene, "ball"));
    assert_ptr_equal(ed_pick(scene, &eye, pixel_of(&eye, (pn_vec3){0.9f, 0.9f}), 10), named(scene, "wall"));
    ed_stage stage = ed_stage_of(scene->world, true);
    assert_near(ed_drop_point(&stage, &eye, pixel_of(&eye, (pn_vec3){3, 1, -2})), 3, 1, -2);
}

static void a_move_is_one_step_that_may_be_cancelled(void** state)
{
    desk* self = *state;
    ed_scene* scene = open_ticked(self, "{'name': 'a', 'transform': {'rotation': 90, 'scale': [2, 2, 2]},"
                                        " 'children': [{'name': 'b', 'transform': {'x': 0.1}}]}");
    char* before = pni_copy_text(text_of(self, scene->document));
    ed_eye eye = eye_of(false);
    ed_select_only(named(scene, "b"));
    ed_gizmo world = ed_gizmo_of(scene, &eye, ED_MOVE_TOOL, false, ARM);
    assert_int_equal(ed_handle_at(&world, (pn_vec2){470, 323}), ED_AXIS_X);
    assert_int_equal(ed_handle_at(&world, (pn_vec2){470, 370}), ED_NO_HANDLE);
    drag(scene, world, ED_AXIS_X, (pn_vec2){470, 320}, (pn_vec2){600, 390}, 0);
    assert_near(pose_of(scene, "b").position, 1.3f, 0.2f, 0);
    assert_true(ed_undo(self->project));
    assert_string_equal(text_of(self, scene->document), before);

    ed_drag held;
    ed_drag_begin(&held, scene, &world, ED_CENTER, (pn_vec2){400, 320});
    ed_drag_to(&held, (pn_vec2){530, 390}, 0.5f);
    assert_near(pose_of(scene, "b").position, 1.5f, 1, 0);
    ed_drag_end(&held, false);
    assert_string_equal(text_of(self, scene->document), before);
    free(before);

    drag(scene, ed_gizmo_of(scene, &eye, ED_MOVE_TOOL, true, ARM), ED_AXIS_X, (pn_vec2){400, 390},
         (pn_vec2){450, 490}, 0);
    assert_near(pose_of(scene, "b").position, 0, 1.2f, 0);
}

static void several_turn_and_scale_about_their_middle(void** state)
{
    ed_scene* scene =
        open_ticked(*state, "{'name': 'a', 'transform': {'x': -1}}, {'name': 'b', 'transform': {'x': 1}}");
    ed_eye eye = eye_of(false);
    ed_select(named(scene, "a"), true);
    ed_select(named(scene, "b"), true);
    drag(scene, ed_gizmo_of(scene, &eye, ED_SCALE_TOOL, false, ARM), ED_AXIS_X, (pn_vec2){500, 300},
         (pn_vec2){600, 300}, 0);
    assert_near(pose_of(scene, "a").position, -2, 0, 0);
    assert_near(pose_of(scene, "a").scale, 2, 1, 1);
    drag(scene, ed_gizmo_of(scene, &eye, ED_ROTATE_TOOL, false, ARM), ED_AXIS_Z, (pn_vec2){485, 300},
         (pn_vec2){405, 385}, 1);
    assert_near(pose_of(scene, "b").position, 0, 2, 0);
    assert_near(pose_of(scene, "b").rotation, 0, 0, 90);
}

static void handles_follow_the_mouse_in_3d(void** state)
{
    ed_scene* scene = open_ticked(*state, "{'name': 'a', 'transform': {'rotation': [0, 90, 0]}}");
    ed_eye eye = eye_of(true);
    ed_select_only(named(scene, "a"));

    // A quarter turn about X takes Y to Z.
    drag(scene, ed_gizmo_of(scene, &eye, ED_ROTATE_TOOL, false, ARM), ED_AXIS_X,
         pixel_of(&eye, (pn_vec3){0, 1, 0}), pixel_of(&eye, (pn_vec3){0, 0, 1}), 0);
    pn_vec3 up = pn_transform_up(scene->world, named(scene, "a")->entity);
    assert_true(up.z > 0.5f && fabsf(up.x) < 1e-3f);

    drag(scene, ed_gizmo_of(scene, &eye, ED_MOVE_TOOL, false, ARM), ED_AXIS_Z,
         pixel_of(&eye, (pn_vec3){0, 0, 1}), pixel_of(&eye, (pn_vec3){0, 0, 3}), 0);
    assert_near(pose_of(scene, "a").position, 0, 0, 2);
    drag(scene, ed_gizmo_of(scene, &eye, ED_MOVE_TOOL, false, ARM), ED_PLANE_ZX,
         pixel_of(&eye, (pn_vec3){1, 0, 2}), pixel_of(&eye, (pn_vec3){-2, 0, 1}), 0);
    assert_near(pose_of(scene, "a").position, -3, 0, 1);
}

static void a_widget_is_reshaped_through_its_layout(void** state)
{
    ed_scene* scene =
        open_ticked(*state, "{'name': 'pinned', 'components': {'Picture': {}, 'Layout': {'preset': 'center', "
                            "'size': [100, 40]}}},"
                            "{'name': 'wide', 'components': {'Picture': {}, 'Layout': {'preset': 'fill'}}},"
                            "{'name': 'plain', 'components': {'Button': {'text': 'Go'}}}");
    ed_eye eye = eye_of(false);
    assert_ptr_equal(ed_pick(scene, &eye, (pn_vec2){400, 300}, 10), named(scene, "pinned"));
    eye.hides_screen = true;
    assert_null(ed_pick(scene, &eye, (pn_vec2){400, 300}, 10));
    const char* const names[] = {"pinned", "wide", "plain"};
    for (size_t i = 0; i < PNI_COUNT(names); i++) {
        ed_actor* actor = named(scene, names[i]);
        ed_select_only(actor);
        pn_rect before = pn_ui_rect(scene->world, actor->entity);
        ed_gizmo gizmo = ed_gizmo_of(scene, &eye, ED_MOVE_TOOL, false, ARM);
        pn_vec2 corner = {80 + before.position.x, 120 + before.position.y};
        assert_int_equal(ed_handle_at(&gizmo, corner), ED_TOP_LEFT);
        drag(scene, gizmo, ED_TOP_LEFT, corner, pn_vec2_add(corner, (pn_vec2){-20, 6}), 0);
        drag(scene, gizmo, ED_CENTER, corner, pn_vec2_add(corner, (pn_vec2){50, 4}), 0);
        pn_rect after = pn_ui_rect(scene->world, actor->entity);
        assert_float_equal(after.position.x, before.position.x + 30, 0.6);
        assert_float_equal(after.position.y, before.position.y + 10, 0.6);
        assert_float_equal(after.size.x, before.size.x + 20, 0.6);
        assert_float_equal(after.size.y, before.size.y - 6, 0.6);
    }
}

static void grow(const ed_pen* pen, pn_vec3 from, pn_vec3 to)
{
    pn_bounds* box = *(pn_bounds* const*)pen->context;
    *box = pni_bounds_joined(*box, pni_bounds_joined((pn_bounds){from, from}, (pn_bounds){to, to}));
}

static void outlines_have_the_size_of_their_colliders(void** state)
{
    ed_scene* scene = open_ticked(
        *state, "{'name': '0', 'transform': {'scale': [2, 2, 2]}, 'components': {'Shape': {'size': [1, 2]}, "
                "'Collider': {}}},"
                "{'name': '1', 'transform': {'scale': [2, 2, 2]}, 'components': {'Rigidbody': {'width': 2, "
                "'height': 4}}},"
                "{'name': '2', 'components': {'MeshRenderer': {'size': [2, 4, 1]}, 'Collider3D': {}}},"
                "{'name': '3', 'components': {'CharacterController': {'radius': 1, 'height': 2}}}");
    for (int i = 0; i < 4; i++) {
        pn_bounds box = ED_NO_BOUNDS;
        ed_stage stage = ed_stage_of(scene->world, i >= 2);
        ed_trace_actor((ed_pen){grow, &(pn_bounds*){&box}}, &stage,
                       named(scene, (char[]){(char)('0' + i), 0})->entity, true);
        assert_float_equal(box.max.x, 1, 1e-3);
        assert_float_equal(box.max.y, 2, 1e-3);
    }
}

static void a_dropped_file_becomes_an_actor(void** state)
{
    desk* self = *state;
    fixture_write(self->files, "resources/actor_templates/foes/Bat.template",
                  "{\"children\": [{\"name\": \"wing\"}]}");
    ed_scene* scene = open_ticked(self, "");
    pni_arena arena = {0};
    pni_value entry = ed_file_entry("resources/images/art/Hero.PNG", &arena);
    assert_true(pni_value_equal(
        &entry,
        json(self, "{\"name\": \"Hero\", \"components\": {\"Sprite\": {\"image\": \"art/Hero.PNG\"}}}")));
    entry = ed_file_entry("resources/foes/Rat.prefab", &arena);
    assert_true(pni_value_equal(
        &entry, json(self, "{\"name\": \"Rat\", \"template\": \"resources/foes/Rat.prefab\"}")));
    pni_arena_free(&arena);
    assert_false(ed_file_is_placeable("resources/images/sheet.json"));

    ed_actor* bat =
        ed_file_place(scene, (ed_spot){0}, "resources/actor_templates/foes/Bat.template", &(pn_vec3){1, 2});
    assert_near(pose_of(scene, "wing").position, 1, 2, 0);
    assert_ptr_equal(ed_actor_whole(named(scene, "wing")), bat);
    assert_true(ed_undo(self->project));
    assert_string_equal(outline(self, scene), "");

    ed_scene* alone = ed_scene_open(self->project, "resources/actor_templates/foes/Bat.template");
    assert_null(ed_file_place(alone, (ed_spot){0}, alone->document->path, NULL));
    assert_false(ed_document_is_dirty(alone->document));
}

static void an_orthographic_eye_sees_no_depth_and_behind_itself(void** state)
{
    ed_scene* scene =
        open_ticked(*state, "{'name': 'low', 'components': {'MeshRenderer': {'size': [4, 1, 4]}}},"
                            "{'name': 'high', 'transform': {'position': [1, 50, 1]},"
                            " 'components': {'MeshRenderer': {}}}");
    ed_eye eye = eye_of(true);
    ed_eye_set_bearing(&eye, ED_FROM_TOP);
    pn_vec2 pixel = pixel_of(&eye, (pn_vec3){1, 0, 1});
    assert_true(pixel.x > 400 && pixel.y > 300);
    assert_float_equal(pixel_of(&eye, (pn_vec3){1, 50, 1}).x, pixel.x, 0.01);
    assert_ptr_equal(ed_pick(scene, &eye, pixel, 10), named(scene, "high"));
    assert_ptr_equal(ed_pick(scene, &eye, (pn_vec2){400, 300}, 10), named(scene, "low"));
    ed_select_within(scene, &eye, (pn_vec2){400, 300}, pixel_of(&eye, (pn_vec3){3, 0, 3}));
    assert_true(named(scene, "high")->is_selected && !named(scene, "low")->is_selected);
    drag(scene, ed_gizmo_of(scene, &eye, ED_MOVE_TOOL, false, ARM), ED_CENTER, pixel,
         pixel_of(&eye, (pn_vec3){-2, 0, 3}), 0);
    assert_near(pose_of(scene, "high").position, -2, 50, 3);

    ed_eye_set_bearing(&eye, ED_FROM_SIDE);
    ed_stage stage = ed_stage_of(scene->world, true);
    assert_near(ed_drop_point(&stage, &eye, pixel_of(&eye, (pn_vec3){7, 2, -3})), 0, 2, -3);
    ed_eye_orbit(&eye, (pn_vec2){5, 0});
    assert_int_equal(ed_eye_bearing(&eye), ED_ORTHOGRAPHIC);
}

typedef struct tally {
    int lines;
    float least_radius; ///< Of an end, from the Y axis.
    pn_bounds box;
} tally;

static void count_line(const ed_pen* pen, pn_vec3 from, pn_vec3 to)
{
    tally* self = *(tally* const*)pen->context;
    self->lines++;
    self->least_radius = fminf(self->least_radius, hypotf(from.x, from.z));
    grow(&(ed_pen){.context = &(pn_bounds*){&self->box}}, from, to);
}

static tally trace(const ed_scene* scene, const char* name)
{
    tally result = {0, INFINITY, ED_NO_BOUNDS};
    ed_stage stage = ed_stage_of(scene->world, true);
    ed_trace_actor((ed_pen){count_line, &(tally*){&result}}, &stage, named(scene, name)->entity, true);
    return result;
}

static void hulls_and_meshes_are_outlined_by_their_edges(void** state)
{
    ed_scene* scene =
        open_ticked(*state, "{'name': 'pyramid', 'components': {'Collider3D': {'size': [0, 6, 0], 'points':"
                            " [[1, 0, 1], [0, 1, 0], [-1, 0, 1], [1, 0, -1], [-1, 0, -1], [0, 2, 0]]}}},"
                            "{'name': 'ring', 'components': {'MeshRenderer': {'mesh': 'torus', 'size': [4, "
                            "1, 4]}, 'Collider3D': {}}},"
                            "{'name': 'loose', 'components': {'Collider3D': {'mesh': 'torus', 'size': [4, 1, "
                            "4]}, 'Rigidbody3D': {}}}");
    assert_int_equal(trace(scene, "pyramid").lines, 8);
    assert_near(trace(scene, "pyramid").box.max, 1, 6, 1);
    assert_near(trace(scene, "ring").box.max, 2, 0.5f, 2);
    assert_float_equal(trace(scene, "ring").least_radius, 1, 0.01);
    assert_near(trace(scene, "loose").box.max, 2, 0.5f, 2);
    assert_float_equal(trace(scene, "loose").least_radius, 1.5, 0.01);

    tally boxed = {0};
    ed_stage stage = ed_stage_of(scene->world, true);
    ed_trace_actor((ed_pen){count_line, &(tally*){&boxed}, .edges_left = &(size_t){100}}, &stage,
                   named(scene, "ring")->entity, true);
    assert_int_equal(boxed.lines, 12);
}

// No two share an edge.
static void create_loose_triangles(pn_world* world, const char* name, size_t count)
{
    pn_vec3* corners = pni_alloc(3 * count * sizeof *corners);
    for (size_t i = 0; i < 3 * count; i++) {
        size_t triangle = i / 3;
        corners[i] = (pn_vec3){(float)triangle, i % 3 == 1, i % 3 == 2};
    }
    assert_true(pn_mesh_create(world, name, &(pn_mesh_def){corners, .vertex_count = 3 * count}, NULL));
    free(corners);
}

static void a_mesh_past_the_limits_has_fewer_edges_or_a_box(void** state)
{
    ed_scene* scene = desk_open(*state, "{\"actors\": [{\"name\": \"it\"}]}");
    pn_entity actor = named(scene, "it")->entity;
    create_loose_triangles(scene->world, "huge", 100001);
    create_loose_triangles(scene->world, "large", 1334);
    pn_collider3d* collider = pn_add(scene->world, actor, &pn_collider3d_type);
    pn_text_set(&collider->mesh, "huge");
    assert_int_equal(trace(scene, "it").lines, 12);
    pn_text_set(&collider->mesh, "large");
    assert_int_equal(trace(scene, "it").lines, 4000);

    tally view = {0};
    ed_pen pen = {count_line, &(tally*){&view}, .edges_left = &(size_t){20000}};
    ed_stage stage = ed_stage_of(scene->world, true);
    for (int i = 0; i < 6; i++) {
        ed_trace_actor(pen, &stage, actor, true);
    }
    assert_int_equal(view.lines, 20000 + 12);
}

// Points on a coarse grid have many that coincide, or lie in a line or a plane.
static void a_hull_is_closed_and_holds_all_its_points(void** state)
{
    (void)state;
    uint64_t random = 1;
    for (uint64_t round = 0; round < 200; round++) {
        pn_vec3 points[100];
        uint64_t steps = round % 2 ? 4 : 10000;
        for (size_t i = 0; i < PNI_COUNT(points); i++) {
            points[i] = (pn_vec3){(float)(pni_random(&random) % steps), (float)(pni_random(&random) % steps),
                                  (float)(pni_random(&random) % steps)};
        }
        ed_triangles hull = ed_hull_of(points, PNI_COUNT(points));
        assert_true(hull.count >= 12);
        pn_vec3 areas = {0};
        for (size_t i = 0; i < hull.count; i += 3) {
            pn_vec3 corner = points[hull.items[i]];
            pn_vec3 area = pn_vec3_cross(pn_vec3_subtract(points[hull.items[i + 1]], corner),
                                         pn_vec3_subtract(points[hull.items[i + 2]], corner));
            areas = pn_vec3_add(areas, area);
            for (size_t j = 0; j < PNI_COUNT(points); j++) {
                assert_true(pn_vec3_dot(pn_vec3_normalize(area), pn_vec3_subtract(points[j], corner)) <
                            1e-3f * (float)steps);
            }
        }
        assert_true(pn_vec3_length(areas) < 1e-4f * (float)(steps * steps));
        free(hull.items);
    }
    assert_int_equal(ed_hull_of((pn_vec3[]){{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}}, 4).count, 0);
}

static void a_crowd_follows_a_drag_and_is_written_at_its_end(void** state)
{
    desk* self = *state;
    pni_buffer actors = {0};
    for (int i = 0; i < 300; i++) {
        pni_buffer_print(&actors,
                         "{'name': '%d', 'transform': {'position': [%d, 0]}, 'components': {'Shape': {}}},",
                         i, i);
    }
    char* text = pni_buffer_finish(&actors).data;
    ed_scene* scene = open_ticked(self, text);
    free(text);
    ed_eye eye = eye_of(false);
    ed_select_within(scene, &eye, (pn_vec2){0, 0}, (pn_vec2){40000, 600});
    assert_int_equal(self->project->selection.count, 300);
    for (int keeps = 0; keeps < 2; keeps++) {
        ed_gizmo gizmo = ed_gizmo_of(scene, &eye, ED_MOVE_TOOL, false, ARM);
        ed_drag held;
        ed_drag_begin(&held, scene, &gizmo, ED_CENTER, (pn_vec2){0});
        ed_drag_to(&held, (pn_vec2){0, 200}, 0);
        assert_near(pose_of(scene, "299").position, 299, 2, 0);
        ed_drag_end(&held, keeps);
        assert_near(pose_of(scene, "299").position, 299, keeps ? 2 : 0, 0);
        assert_like_a_game(self, scene);
    }
    assert_true(ed_undo(self->project));
    assert_near(pose_of(scene, "299").position, 299, 0, 0);
    assert_null(ed_next_undo(self->project));
}

static void check_body(const ed_body* body, void* context)
{
    const ed_stage* stage = context;
    pn_matrix place = ed_stage_place(stage, body->entity);
    pn_vec3 point = pn_matrix_point(place, (pn_vec3){1, 2, 3});
    assert_near(pn_matrix_point(body->place, (pn_vec3){1, 2, 3}), point.x, point.y, point.z);
    assert_int_equal(body->is_on_screen, pni_is_on_screen(stage->world, body->entity));
    assert_true(pn_transform_visible(stage->world, body->entity));
    pn_actor_set_tag(stage->world, body->entity, "seen");
}

static void add_random_actors(pni_buffer* text, uint64_t* random, int depth)
{
    for (int i = 0; i < 3; i++) {
        uint64_t bits = pni_random(random);
        pni_buffer_print(
            text,
            "{'transform': {'x': %d, 'rotation': %d, 'scale': [%d, 2], 'visible': %s, 'relative': %s},"
            " 'components': {'Shape': {}%s}, 'children': [",
            i + 1, bits & 1 ? 30 : 0, bits & 2 ? -1 : 1, bits & 28 ? "true" : "false",
            bits & 96 ? "true" : "false", bits & 896 ? "" : ", 'ScreenSpace': {}");
        if (depth > 0) {
            add_random_actors(text, random, depth - 1);
        }
        pni_buffer_print(text, "]},");
    }
}

static void a_sweep_finds_each_body_where_it_is(void** state)
{
    pni_buffer actors = {0};
    add_random_actors(&actors, &(uint64_t){1}, 4);
    char* text = pni_buffer_finish(&actors).data;
    ed_scene* scene = open_ticked(*state, text);
    free(text);
    ed_stage stage = ed_stage_of(scene->world, false);
    ed_bodies_each(&stage, check_body, &stage);
    PN_FOR_EACH (it, scene->world, .with = {&pn_transform_type}) {
        assert_string_equal(pn_actor_tag(scene->world, it.entity),
                            pn_transform_visible(scene->world, it.entity) ? "seen" : "");
    }
}

static void a_box_takes_nothing_that_is_behind_the_eye(void** state)
{
    ed_scene* scene =
        open_ticked(*state, "{'name': 'ahead', 'components': {'MeshRenderer': {}}},"
                            "{'name': 'edge', 'transform': {'x': 3.4}, 'components': {'MeshRenderer': {}}},"
                            "{'name': 'behind', 'transform': {'z': 20}, 'components': {'MeshRenderer': {}}}");
    ed_eye eye = eye_of(true);
    eye.yaw = eye.pitch = 0;
    ed_select_within(scene, &eye, (pn_vec2){200, 100}, (pn_vec2){200, 500});
    assert_int_equal(scene->project->selection.count, 0);
    ed_select_within(scene, &eye, (pn_vec2){600, 100}, (pn_vec2){200, 500});
    assert_int_equal(scene->project->selection.count, 1);
    assert_true(named(scene, "ahead")->is_selected);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zooming_keeps_what_is_under_the_mouse),
        DESK_TEST(a_click_takes_what_is_in_front),
        DESK_TEST(a_ray_takes_the_nearest_triangle),
        DESK_TEST(a_move_is_one_step_that_may_be_cancelled),
        DESK_TEST(several_turn_and_scale_about_their_middle),
        DESK_TEST(handles_follow_the_mouse_in_3d),
        DESK_TEST(a_widget_is_reshaped_through_its_layout),
        DESK_TEST(outlines_have_the_size_of_their_colliders),
        DESK_TEST(a_dropped_file_becomes_an_actor),
        DESK_TEST(an_orthographic_eye_sees_no_depth_and_behind_itself),
        DESK_TEST(hulls_and_meshes_are_outlined_by_their_edges),
        DESK_TEST(a_mesh_past_the_limits_has_fewer_edges_or_a_box),
        DESK_TEST(a_hull_is_closed_and_holds_all_its_points),
        DESK_TEST(a_crowd_follows_a_drag_and_is_written_at_its_end),
        DESK_TEST(a_sweep_finds_each_body_where_it_is),
        DESK_TEST(a_box_takes_nothing_that_is_behind_the_eye),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
