// A world that draws, and the pixels that it has drawn.
#pragma once

#include "assets/image.h"
#include "pinion/script.h"
#include "support/fixture.h"

#define RED ((pn_color){255, 0, 0, 255})
#define GREEN ((pn_color){0, 255, 0, 255})
#define BLUE ((pn_color){0, 0, 255, 255})
#define YELLOW ((pn_color){255, 255, 0, 255})
#define BLACK ((pn_color){0, 0, 0, 255})

enum {
    CANVAS_WIDTH = 200,
    CANVAS_HEIGHT = 100,
};

/// For a group of tests: one hidden window.
int canvas_open_window(void** state);
int canvas_close_window(void** state);

/// The fixture's world gets scripts, a renderer and a black canvas. The image "quarters" is 20 x 10, and red,
/// green, blue and yellow in reading order.
int canvas_set_up(void** state);

#define CANVAS_TEST(function) cmocka_unit_test_setup_teardown(function, canvas_set_up, fixture_tear_down)

void canvas_write_image(const fixture* self, const char* name, int width, int height, pn_color color);

/// Runs the Lua and one tick, and draws. The picture is good until the next.
const pni_image* canvas_draw(const fixture* self, const char* lua);

pn_color pixel_at(const pni_image* picture, int x, int y);

typedef struct pixel_box {
    int left, top, right, bottom; ///< The last two are just outside it.
    int count;
} pixel_box;

/// Around the pixels of this colour, or with `color` black, around all that are not.
pixel_box pixels_of(const pni_image* picture, pn_color color);

/// Exactly this rectangle has the colour.
#define assert_filled(picture, color, x, y, width, height) \
    do {                                                   \
        pixel_box box = pixels_of(picture, color);         \
        assert_int_equal(box.count, (width) * (height));   \
        assert_int_equal(box.left, x);                     \
        assert_int_equal(box.top, y);                      \
        assert_int_equal(box.right, (x) + (width));        \
        assert_int_equal(box.bottom, (y) + (height));      \
    } while (0)

#define assert_pixel(picture, x, y, color)                         \
    do {                                                           \
        pn_color both[] = {pixel_at(picture, x, y), color};        \
        assert_memory_equal(&both[0], &both[1], sizeof(pn_color)); \
    } while (0)
