#include "scenery.h"

#define FLAT \
    "uniform vec3 ink = vec3(0.0, 0.0, 1.0);\nvec4 effect(vec2 uv, vec4 color) { return vec4(ink, 1.0); }"

static void a_uniform_is_the_sprites_own_or_the_shared_one_or_the_initial_one(void** state)
{
    const fixture* self = *state;
    fixture_write(self, "resources/shaders/flat.frag", FLAT);
    const pni_image* picture = canvas_scene(
        self, "{'name': 'it', 'components': {'Sprite': {'shader': 'flat', 'uniforms': [{'name': 'ink', "
              "'value': [1, 0, 0]}]}}},"
              "{'transform': {'position': [0.2, 0]}, 'components': {'Sprite': {'shader': 'flat'}}},"
              "{'transform': {'position': [0.4, 0]}, 'components': {'Sprite': {}}}");
    assert_filled(picture, RED, 96, 46, 8, 8);
    assert_filled(picture, BLUE, 116, 46, 8, 8);
    assert_filled(picture, PN_WHITE, 136, 46, 8, 8);
    picture = canvas_draw(self, "Shader.SetUniform('flat', 'ink', {0, 1, 0})" IT(
                                    "Sprite") ":SetUniform('ink', Vector3(1, 1, 0))");
    assert_filled(picture, YELLOW, 96, 46, 8, 8);
    assert_filled(picture, GREEN, 116, 46, 8, 8);
    assert_string_equal(self->log, "");

    canvas_draw(self, "Shader.SetUniform('flat', 'ink', 1) Shader.SetUniform('flat', 'inck', 1)");
    assert_contains(self->log, "the uniform \"ink\" takes 3 numbers, not 1");
    assert_contains(self->log, "there is no uniform \"inck\"; did you mean \"ink\"?");
}

static void part_of_a_uniforms_name_is_a_mistake_too(void** state)
{
    const fixture* self = *state;
    fixture_write(self, "resources/shaders/flat.frag", FLAT);
    canvas_actor(self, "'Sprite': {'shader': 'flat', 'uniforms': [{'name': 'in', 'value': 1}]}");
    assert_contains(self->log, "there is no uniform \"in\"; did you mean \"ink\"?");
}

static void a_sprite_takes_booleans_and_images_as_its_shader_does(void** state)
{
    const fixture* self = *state;
    fixture_write(self, "resources/shaders/swap.frag",
                  "uniform bool on; uniform sampler2D palette;\n"
                  "vec4 effect(vec2 uv, vec4 color) { return on ? texture(palette, vec2(0.9)) : color; }");
    canvas_actor(self, "'Sprite': {'shader': 'swap'}");
    canvas_draw(self, IT("Sprite") ":SetUniform('on', true)");
    assert_filled(canvas_draw(self, IT("Sprite") ":SetUniform('palette', 'quarters')"), YELLOW, 96, 46, 8, 8);
    assert_string_equal(self->log, "");
}

static void every_kind_of_uniform_arrives(void** state)
{
    const fixture* self = *state;
    fixture_write(
        self, "resources/shaders/all.frag",
        "uniform float f; uniform ivec2 i; uniform bool b; uniform mat2 m; uniform float list[3];\n"
        "uniform sampler2D other; uniform float time; uniform vec2 canvas_size;\n"
        "vec4 effect(vec2 uv, vec4 color) {\n"
        "  bool good = f == 0.5 && i == ivec2(3, -4) && b && m[1].x == 3.0 && list[2] == 9.0;\n"
        "  good = good && abs(time - 2.0 / 60.0) < 1e-4 && canvas_size.x == 200.0 && image_size().x == 8.0;\n"
        "  return good ? texture(other, vec2(0.9, 0.9)) : vec4(1.0);\n}");
    canvas_actor(self, "'Sprite': {'shader': 'all'}");
    const pni_image* picture = canvas_draw(
        self,
        "for name, value in pairs({f = 0.5, i = Vector2(3, -4), b = true, m = {1, 2, 3, 4}, list = {7, 8, 9},"
        "other = 'quarters'}) do Shader.SetUniform('all', name, value) end");
    assert_filled(picture, YELLOW, 96, 46, 8, 8);
}

static void the_whole_canvas_can_pass_through_a_shader(void** state)
{
    const fixture* self = *state;
    fixture_write(self, "resources/shaders/mirror.glsl",
                  "\xef\xbb\xbf#version 330 core\r\n// é\r\nvec4 effect(vec2 uv, vec4 color)\r\n"
                  "{ return sample_image(vec2(1.0 - uv.x, uv.y)).bgra; }");
    const char* draw = "Image.DrawUI('quarters', 0, 0)";
    canvas_draw(self, "Shader.SetCanvas('Mirror')");
    assert_filled(canvas_draw(self, draw), BLUE, 190, 0, 10, 5);
    canvas_draw(self, "Window.Set('msaa', 4) Window.Set('width', 100)");
    assert_filled(canvas_draw(self, draw), BLUE, 90, 0, 10, 5);
    canvas_draw(self, "Shader.SetCanvas(nil)");
    assert_filled(canvas_draw(self, draw), RED, 0, 0, 10, 5);
    assert_string_equal(self->log, "");
}

static void a_broken_shader_is_reported_and_the_default_stays_until_it_is_mended(void** state)
{
    const fixture* self = *state;
    fixture_write(self, "resources/shaders/flat.frag",
                  "vec4 effect(vec2 uv, vec4 color)\n{\n    return nothing;\n}");
    assert_filled(canvas_actor(self, "'Sprite': {'shader': 'flat', 'image': 'quarters'}"), RED, 90, 45, 10,
                  5);
    assert_contains(self->log, "resources/shaders/flat.frag:3: warning: the shader does not compile");
    assert_contains(self->log, "nothing");
    fixture_write(self, "resources/shaders/flat.frag", FLAT);
    fixture_tick(self, 15);
    assert_filled(canvas_draw(self, ""), BLUE, 90, 45, 20, 10);
    fixture_write(self, "resources/shaders/flat.frag", "void main() {}");
    fixture_tick(self, 15);
    assert_filled(canvas_draw(self, ""), RED, 90, 45, 10, 5);
    assert_contains(self->log, "a shader must define `vec4 effect(vec2 uv, vec4 color)`");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(a_uniform_is_the_sprites_own_or_the_shared_one_or_the_initial_one),
        CANVAS_TEST(part_of_a_uniforms_name_is_a_mistake_too),
        CANVAS_TEST(a_sprite_takes_booleans_and_images_as_its_shader_does),
        CANVAS_TEST(every_kind_of_uniform_arrives),
        CANVAS_TEST(the_whole_canvas_can_pass_through_a_shader),
        CANVAS_TEST(a_broken_shader_is_reported_and_the_default_stays_until_it_is_mended),
    };
    return cmocka_run_group_tests(tests, canvas_open_window, canvas_close_window);
}
