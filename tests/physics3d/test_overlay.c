// The debug overlay, in pictures.
#include "render3d/set.h"

static const pn_color static_ink = {48, 128, 255, 255};
static const pn_color trigger_ink = {255, 192, 0, 255};

// In the row through the origin; or -1.
static int first_column_of(const pni_image* picture, pn_color ink)
{
    for (int x = 0; x < picture->width; x++) {
        if (is_about(pixel_at(picture, x, 50), ink)) {
            return x;
        }
    }
    return -1;
}

static void colliders_are_outlined_through_what_hides_them(void** state)
{
    const fixture* self = *state;
    canvas_scene(
        self,
        FROM_THE_FRONT MESH(
            "",
            "'size': [30, 30, 9]") "{'components': {"
                                   "'wall': {'type': 'Collider3D', 'size': [8.1, 4, 1]},"
                                   "'zone': {'type': 'Collider3D', 'size': [4.1, 2, 1], 'trigger': true}}}");
    assert_int_equal(first_column_of(canvas_draw(self, "Window.Set('msaa', 0)"), static_ink), -1);
    const pni_image* picture = canvas_draw(self, "Window.Set('debug_draw', true)");
    assert_int_equal(first_column_of(picture, static_ink), 59);
    assert_int_equal(first_column_of(picture, trigger_ink), 79);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(colliders_are_outlined_through_what_hides_them),
    };
    return cmocka_run_group_tests(tests, canvas_open_window, canvas_close_window);
}
