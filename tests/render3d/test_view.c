// Cameras, instancing, culling, and what lies between ticks.
#include "render3d/set.h"

#include <epoxy/gl.h>
#include <math.h>

#define RED_BOX "'unlit': true, 'color': '#ff0000'"

static void assert_stats(const fixture* self, size_t draw_calls, size_t instances, size_t culled)
{
    pn_render_stats stats = pn_render_stats_of(self->world);
    assert_int_equal(stats.draw_calls, draw_calls);
    assert_int_equal(stats.instances, instances);
    assert_int_equal(stats.culled, culled);
}

static void a_mesh_is_drawn_where_the_camera_projects_it(void** state)
{
    const fixture* self = *state;
    const pni_image* picture =
        canvas_scene(self, "{'transform': {'position': [0, 0, 5.5], 'scale': [2, 3, 4]}, 'components': "
                           "{'Camera3D': {'fov': 90}}}," MESH("'position': [0, 2, 0]", RED_BOX));
    assert_pixel(picture, 100, 30, RED);
    assert_int_equal(pixels_of(picture, RED).left, 95);
    assert_int_equal(pixels_of(picture, RED).top, 25);
    pn_vec3 corner = pn_camera3d_project(self->world, 0, (pn_vec3){-0.5f, 2.5f, 0.5f});
    assert_float_equal(corner.x, 95, 1e-3f);
    assert_float_equal(corner.y, 25, 1e-3f);
    assert_float_equal(corner.z, 5, 1e-5f);
}

static void what_shares_a_mesh_and_material_is_one_call(void** state)
{
    const fixture* self = *state;
    canvas_scene(self, FROM_THE_FRONT);
    canvas_draw(
        self, "meshes = {}\n"
              "for i = 1, 5000 do\n"
              "  local actor = Actor.Create('cube'); actor.transform.x = i <= 3000 and i % 19 - 9 or 12 + i\n"
              "  meshes[i] = actor:AddComponent('MeshRenderer'); meshes[i].unlit = true\n"
              "  meshes[i].color = {i % 256, 0, 0}; meshes[i].size = {1, 1 + i / 5000, 1}\n"
              "end");
    assert_stats(self, 1, 3000, 2000);
    canvas_draw(self, "for i = 1, 5000, 2 do meshes[i].mesh = 'sphere'; meshes[i].segments = 4 end; "
                      "meshes[2].mesh = 'box'");
    assert_stats(self, 2, 3000, 2000);
    canvas_draw(self,
                "local trees = Actor.Create('trees'):AddComponent('InstancedMesh'); trees.unlit = true\n"
                "for i = 0, 4999 do trees:AddInstance({i, 0, 0}) end");
    assert_stats(self, 2, 3011, 6989);
    assert_int_equal(pn_mesh_stats_of(self->world).live, 2);
    canvas_draw(self, "for i = 1, 5000, 2 do meshes[i].segments = 0; meshes[i].mesh = '' end");
    assert_stats(self, 1, 3011, 6989);
    assert_int_equal(pn_mesh_stats_of(self->world).live, 1);
}

// The cubes are sheared and mirrored. A view five times as wide culls next to none.
static void culling_never_changes_the_picture(void** state)
{
    const fixture* self = *state;
    canvas_scene(self, FROM_THE_FRONT "{'name': 'it', 'transform': {'scale': [3, -0.5, 1], 'rotation': 20}}");
    const pni_image* picture = canvas_draw(
        self,
        "math.randomseed(7); local function r(a) return (math.random() * 2 - 1) * a end\n"
        "for i = 1, 150 do\n"
        "  local cube = Actor.Create('cube'); cube:SetParent(Actor.Find('it'))\n"
        "  cube.transform.position = {r(8), r(30), r(5)}; cube.transform.rotation = {r(180), r(180), "
        "r(180)}\n"
        "  cube.transform.scale = {r(5), r(1), r(1)}\n"
        "  local mesh = cube:AddComponent('MeshRenderer'); mesh.unlit = true; mesh.color = {i, 255 - i, 0}\n"
        "end");
    assert_true(pn_render_stats_of(self->world).culled > 50);
    pn_color* culled = copy_of(picture);
    picture = canvas_draw(self, "Window.Set('width', 1000); Window.Set('height', 500); "
                                "Actor.Find('eye'):GetComponent('Camera3D').size = 50");
    pni_image middle = {CANVAS_WIDTH, CANVAS_HEIGHT,
                        pni_alloc((size_t)CANVAS_WIDTH * CANVAS_HEIGHT * sizeof(pn_color))};
    for (int i = 0; i < CANVAS_WIDTH * CANVAS_HEIGHT; i++) {
        middle.pixels[i] = pixel_at(picture, 400 + i % CANVAS_WIDTH, 200 + i / CANVAS_WIDTH);
    }
    assert_in_range(pn_render_stats_of(self->world).culled, 0, 5);
    assert_in_range(differences_from(culled, &middle), 0, 40); // a few samples on edges
    free(middle.pixels);
}

static void hidden_disabled_and_masked_meshes_are_left_out(void** state)
{
    const fixture* self = *state;
    const pni_image* picture = canvas_scene(
        self, FROM_THE_FRONT
        "{'name': 'parent', 'transform': {'position': [2, 0]}, 'children': [{'name': 'it', 'components': {"
        "'a': {'type': 'MeshRenderer', " RED_BOX "}, 'b': {'type': 'MeshRenderer', 'unlit': true, 'color': "
        "'#00ff00', 'size': [4, 2, 0.5], 'layer': 1}}}]}");
    assert_filled(picture, RED, 115, 45, 10, 10);
    assert_int_equal(pixels_of(picture, GREEN).count, 40 * 20 - 100);
    picture = canvas_draw(self, "Actor.Find('eye'):GetComponent('Camera3D').mask = 2");
    assert_filled(picture, GREEN, 100, 40, 40, 20);
    picture = canvas_draw(self, "Actor.Find('it').transform.relative = false");
    assert_filled(picture, GREEN, 80, 40, 40, 20);
    assert_int_equal(
        pixels_of(canvas_draw(self, "Actor.Find('parent').transform.visible = false"), BLACK).count, 0);
    picture = canvas_draw(
        self, "Actor.Find('parent').transform.visible = true; Actor.Find('parent'):SetEnabled(false)");
    assert_int_equal(pixels_of(picture, BLACK).count, 0);
}

static const pni_image* half_way(const fixture* self, const char* lua)
{
    pni_world_set_blend(self->world, 0.5f);
    return canvas_draw(self, lua);
}

static void a_frame_shows_a_mesh_between_the_last_two_ticks(void** state)
{
    const fixture* self = *state;
    canvas_scene(self,
                 FROM_THE_FRONT "{'name': 'arm', 'children': [" MESH("'position': [4, 0, 0]", RED_BOX) "]}");
    half_way(self, "arm = Actor.Find('arm').transform; it = Actor.Find('it').transform");
    half_way(self, "");
    assert_filled(half_way(self, "it.y = 2"), RED, 135, 35, 10, 10);
    assert_filled(half_way(self, "it:Teleport({4, 0, 0})"), RED, 135, 45, 10, 10);

    // The same rotation in other angles is no turn, and the way from 350 to 50 degrees is short.
    half_way(self, "arm.rotation = {180, 180, 180}");
    assert_filled(half_way(self, "arm.rotation = {0, 0, 0}"), RED, 135, 45, 10, 10);
    half_way(self, "arm.rotation = {0, 0, 350}");
    assert_pixel(half_way(self, "arm.rotation = {0, 0, 50}"), 137, 36, RED);
}

static void a_camera_draws_into_an_image_for_meshes_and_sprites(void** state)
{
    const fixture* self = *state;
    const pni_image* picture = canvas_scene(
        self, FROM_THE_FRONT MESH("'position': [-5, 0, 0]",
                                  "'size': [4, 4, 1], 'unlit': true, 'texture': 'monitor', 'pixelated': "
                                  "true") "{'transform': {'position': [0.5, 0]}, 'components': "
                                          "{'Sprite': {'image': 'monitor'}}},"
                                          "{'transform': {'position': [99, 1, 0]}, 'components': "
                                          "{'MeshRenderer': {" RED_BOX ", 'size': [2, 2, 2]}}},"
                                          "{'name': 'spy', 'transform': {'position': [100, 0, 5]}, "
                                          "'components': {'Camera3D': {'projection': 'orthographic', "
                                          "'size': 4,"
                                          "'image': 'monitor', 'image_width': 40, 'image_height': 40}}}");
    assert_int_equal(pixels_of(picture, RED).count, 2 * 20 * 20);
    assert_pixel(picture, 30, 30, RED);
    assert_pixel(picture, 130, 30, RED);
    picture = canvas_draw(self, "Actor.Find('spy').transform.y = 2");
    assert_pixel(picture, 30, 69, RED);
    assert_pixel(picture, 130, 69, RED);
    assert_pixel(picture, 130, 30, BLACK);
    assert_string_equal(self->log, "");
}

static void sprites_are_drawn_over_3d_whose_edges_are_smoothed(void** state)
{
    const fixture* self = *state;
    const pni_image* picture =
        canvas_scene(self, FROM_THE_FRONT MESH("'position': [0.05, 0, 10], 'scale': [4, 4, 4]",
                                               RED_BOX) "{'components': {'Sprite': {'color': '#00ff00'}}}");
    assert_filled(picture, GREEN, 96, 46, 8, 8);
    assert_float_equal(light_at(picture, 80, 50), 0.5f, 0.3f);
    picture = canvas_draw(self, "Window.Set('msaa', 0); Actor.Find('it').transform.x = 0.03");
    assert_pixel(picture, 80, 50, RED);
    assert_filled(canvas_draw(self, "Window.Set('msaa', 8)"), GREEN, 96, 46, 8, 8);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

static void a_broken_pose_names_its_actor_and_spares_the_rest(void** state)
{
    const fixture* self = *state;
    canvas_scene(
        self, FROM_THE_FRONT SUN("[0, 0, 0]")
                  MESH("", "") "{'transform': {'position': [3, 0]}, 'components': {'MeshRenderer': {" RED_BOX
                               "}}}");
    const char* const names[] = {"it", "sun", "eye"};
    for (size_t i = 0; i < PNI_COUNT(names); i++) {
        pn_transform* transform =
            pn_get(self->world, pn_actor_find(self->world, names[i]), &pn_transform_type);
        transform->rotation.y = i == 0 ? INFINITY : NAN;
        assert_filled(canvas_draw(self, ""), RED, 125, 45, 10, 10);
        char* message = pni_format("\"%s\" cannot be drawn", names[i]);
        assert_contains(self->log, message);
        free(message);
    }
}

// It clears a patch's colour, and then leaves OpenGL in disorder.
static void meddle(pn_world* world, const pn_render_view* view, void* seen)
{
    (void)world;
    *(pn_render_view*)seen = *view;
    assert_true(glIsEnabled(GL_DEPTH_TEST));
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 100, 50);
    glClearColor(0, 1, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glDepthFunc(GL_NEVER);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

static void a_hook_draws_between_what_is_solid_and_what_is_blended(void** state)
{
    const fixture* self = *state;
    pn_render_view view;
    pn_render_hook_add(self->world, PN_PASS_3D, meddle, &view);
    const pni_image* picture = canvas_scene(self, FROM_THE_FRONT MESH("", RED_BOX ", 'alpha_mode': 'add'"));
    assert_filled(picture, YELLOW, 95, 50, 5, 5);
    assert_float_equal(view.matrix[0], 0.1f, 1e-6f);
    assert_int_equal(view.width, CANVAS_WIDTH);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(a_mesh_is_drawn_where_the_camera_projects_it),
        CANVAS_TEST(what_shares_a_mesh_and_material_is_one_call),
        CANVAS_TEST(culling_never_changes_the_picture),
        CANVAS_TEST(hidden_disabled_and_masked_meshes_are_left_out),
        CANVAS_TEST(a_frame_shows_a_mesh_between_the_last_two_ticks),
        CANVAS_TEST(a_camera_draws_into_an_image_for_meshes_and_sprites),
        CANVAS_TEST(sprites_are_drawn_over_3d_whose_edges_are_smoothed),
        CANVAS_TEST(a_broken_pose_names_its_actor_and_spares_the_rest),
        CANVAS_TEST(a_hook_draws_between_what_is_solid_and_what_is_blended),
    };
    return cmocka_run_group_tests(tests, canvas_open_window, canvas_close_window);
}
