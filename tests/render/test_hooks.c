// A program's own OpenGL.
#include "pinion/pinion.h"
#include "render/renderer.h"
#include "support/canvas.h"

#include <epoxy/gl.h>

typedef struct shape {
    pn_vec2 corner;
    pn_vec2 size;
    pn_color color;
} shape;

static void attach(GLuint program, GLenum stage, const char* source)
{
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static void draw_shape(pn_world* world, const pn_render_view* view, void* context)
{
    (void)world;
    const shape* box = context;
    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER,
           "#version 330 core\nuniform mat4 view; uniform vec4 box; void main() {"
           "gl_Position = view * vec4(box.xy + box.zw * vec2(gl_VertexID & 1, gl_VertexID >> 1), 0, 1); }");
    attach(
        program, GL_FRAGMENT_SHADER,
        "#version 330 core\nuniform vec3 tint; out vec4 color; void main() { color = vec4(tint / 255, 1); }");
    glLinkProgram(program);
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "view"), 1, GL_FALSE, view->matrix);
    glUniform4f(glGetUniformLocation(program, "box"), box->corner.x, box->corner.y, box->size.x, box->size.y);
    glUniform3f(glGetUniformLocation(program, "tint"), box->color.r, box->color.g, box->color.b);
    GLuint vertices;
    glGenVertexArrays(1, &vertices);
    glBindVertexArray(vertices);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    glDeleteVertexArrays(1, &vertices);
    glDeleteProgram(program);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

static void the_world_pass_follows_the_camera_and_the_screen_pass_does_not(void** state)
{
    const fixture* self = *state;
    shape in_world = {{1.1f, 2.1f}, {0.1f, 0.05f}, RED};
    shape on_screen = {{3, 4}, {5, 6}, GREEN};
    pn_render_hook_add(self->world, PN_PASS_WORLD, draw_shape, &in_world);
    pn_render_hook_add(self->world, PN_PASS_SCREEN, draw_shape, &on_screen);
    const pni_image* picture = canvas_draw(self, "Camera.SetPosition(1, 2) Camera.SetZoom(2)");
    assert_filled(picture, RED, 120, 70, 20, 10);
    assert_filled(picture, GREEN, 3, 4, 5, 6);
    assert_float_equal(pn_camera_to_canvas(self->world, in_world.corner).x, 120, 1e-3);
    assert_float_equal(pn_camera_to_world(self->world, (pn_vec2){120, 70}).y, 2.1f, 1e-5);
}

static void passes_take_their_places_among_the_layers(void** state)
{
    const fixture* self = *state;
    const char* lua = "Image.DrawEx('', 0, 0, 0, 1, 1, 0, 0, 255, 255, 255, 255, 0)"
                      "Image.DrawPixel(100, 50, 255, 255, 0, 255)";
    shape cover = {{-500, -500}, {1000, 1000}, RED};
    const pn_color expected[][2] = {[PN_PASS_BACKGROUND] = {PN_WHITE, YELLOW},
                                    [PN_PASS_WORLD] = {RED, YELLOW},
                                    [PN_PASS_SCREEN] = {RED, RED}};
    for (pn_render_pass pass = 0; pass <= PN_PASS_SCREEN; pass++) {
        pn_render_hook_add(self->world, pass, draw_shape, &cover);
        const pni_image* picture = canvas_draw(self, lua);
        assert_pixel(picture, 0, 0, RED);
        assert_pixel(picture, 101, 51, expected[pass][0]);
        assert_pixel(picture, 100, 50, expected[pass][1]);
        pn_render_hook_remove(self->world, pass, draw_shape, &cover);
    }
    assert_pixel(canvas_draw(self, ""), 0, 0, BLACK);
}

static void leave_a_mess(pn_world* world, const pn_render_view* view, void* context)
{
    (void)world, (void)view, (void)context;
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, 1, 1);
    glScissor(0, 0, 1, 1);
    glEnable(GL_SCISSOR_TEST);
    glEnable(GL_RASTERIZER_DISCARD);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glBlendEquation(GL_MIN);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    glActiveTexture(GL_TEXTURE3);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 1);
    glPixelStorei(GL_PACK_ROW_LENGTH, 1);
}

static void what_a_hook_leaves_behind_harms_neither_the_engine_nor_the_next_hook(void** state)
{
    const fixture* self = *state;
    shape own = {{50, 50}, {5, 6}, PN_WHITE};
    for (pn_render_pass pass = 0; pass <= PN_PASS_SCREEN; pass++) {
        pn_render_hook_add(self->world, pass, leave_a_mess, NULL);
    }
    pn_render_hook_add(self->world, PN_PASS_SCREEN, draw_shape, &own);
    pn_render_hook_add(self->world, PN_PASS_SCREEN, leave_a_mess, &own);
    const pni_image* picture = canvas_draw(self, "Image.DrawUI('quarters', 0, 0)");
    assert_filled(picture, YELLOW, 10, 5, 10, 5);
    assert_filled(picture, PN_WHITE, 50, 50, 5, 6);
}

static void run_once(pn_world* world, const pn_render_view* view, void* count)
{
    assert_int_equal(view->width, CANVAS_WIDTH);
    ++*(int*)count;
    pn_render_hook_remove(world, PN_PASS_SCREEN, run_once, count);
}

static void a_hook_is_added_once_and_may_remove_itself(void** state)
{
    const fixture* self = *state;
    int counts[2] = {0};
    for (int i = 0; i < 4; i++) {
        pn_render_hook_add(self->world, PN_PASS_SCREEN, run_once, &counts[i % 2]);
    }
    canvas_draw(self, "");
    canvas_draw(self, "");
    assert_true(counts[0] == 1 && counts[1] == 1);
    pn_render_hook_add(self->world, PN_PASS_SCREEN, NULL, NULL);
    assert_contains(self->log, "a render hook needs a function");
}

static void the_window_pass_is_upright_and_leaves_the_canvas_texture_alone(void** state)
{
    const fixture* self = *state;
    shape own = {{0, 0}, {20, 10}, PN_WHITE};
    pn_render_hook_add(self->world, PN_PASS_WINDOW, draw_shape, &own);
    canvas_draw(self, "Image.DrawUI('quarters', 0, 0)");
    pni_renderer_show(self->world, (pni_size){CANVAS_WIDTH / 2, CANVAS_HEIGHT});

    static pn_color pixels[CANVAS_HEIGHT][CANVAS_WIDTH];
    pni_image picture = {CANVAS_WIDTH, CANVAS_HEIGHT, pixels[0]};
    glReadPixels(0, 0, CANVAS_WIDTH, CANVAS_HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    assert_filled(&picture, PN_WHITE, 0, 70, 10, 5); // rows from the bottom, below a bar of 25
    glBindTexture(GL_TEXTURE_2D, pn_canvas_texture(self->world));
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    assert_filled(&picture, RED, 0, 0, 10, 5);
}

static void widgets_have_the_pixels_of_the_window_unless_a_hook_needs_the_canvas(void** state)
{
    const fixture* self = *state;
    pni_size surface = {CANVAS_WIDTH, CANVAS_HEIGHT};
    static pn_color pixels[CANVAS_HEIGHT][CANVAS_WIDTH];
    pni_image picture = {CANVAS_WIDTH, CANVAS_HEIGHT, pixels[0]};
    pni_renderer_expect(self->world, surface);
    canvas_draw(self, "Window.Set('width', 50) Window.Set('height', 25)"
                      "local it = Actor.Create('it')"
                      "it:AddComponent('Layout').size = {2.25, 25}"
                      "it:AddComponent('Picture').color = {255, 0, 0}");
    pni_renderer_show(self->world, surface);
    glReadPixels(0, 0, CANVAS_WIDTH, CANVAS_HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    assert_filled(&picture, RED, 0, 0, 9, CANVAS_HEIGHT);

    shape own = {{0, 0}, {1, 1}, PN_WHITE};
    pn_render_hook_add(self->world, PN_PASS_WINDOW, draw_shape, &own);
    assert_filled(canvas_draw(self, ""), RED, 0, 0, 2, 25);
}

static void msaa_softens_edges_and_can_be_switched(void** state)
{
    const fixture* self = *state;
    const int samples[] = {0, 4, 32, 1};
    for (size_t i = 0; i < PNI_COUNT(samples); i++) {
        pn_window_settings settings = pn_window_get(self->world);
        settings.msaa = samples[i];
        pn_window_set(self->world, &settings);
        const pni_image* picture =
            canvas_draw(self, "Image.DrawEx('', 0, 0, 30, 5, 5, 0.5, 0.5, 255, 0, 0, 255, 0)");
        assert_pixel(picture, 100, 50, RED);
        assert_int_equal(pixels_of(picture, BLACK).count > pixels_of(picture, RED).count, samples[i] > 1);
        assert_int_equal(glGetError(), GL_NO_ERROR);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(the_world_pass_follows_the_camera_and_the_screen_pass_does_not),
        CANVAS_TEST(passes_take_their_places_among_the_layers),
        CANVAS_TEST(what_a_hook_leaves_behind_harms_neither_the_engine_nor_the_next_hook),
        CANVAS_TEST(a_hook_is_added_once_and_may_remove_itself),
        CANVAS_TEST(the_window_pass_is_upright_and_leaves_the_canvas_texture_alone),
        CANVAS_TEST(widgets_have_the_pixels_of_the_window_unless_a_hook_needs_the_canvas),
        CANVAS_TEST(msaa_softens_edges_and_can_be_switched),
    };
    return cmocka_run_group_tests(tests, canvas_open_window, canvas_close_window);
}
