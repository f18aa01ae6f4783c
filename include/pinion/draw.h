// Drawing in 2D. What a tick draws is kept, and shown until the next tick has ended. What a frame draws is
// shown in that frame alone, and is on top of what the tick drew with the same order. From the bottom up
// the layers are world images, UI images, text and pixels.
#pragma once

#include "pinion/camera.h"
#include "pinion/window.h"

PN_BEGIN_C

/// The window's settings, the camera and the list of what to draw. It needs no OpenGL.
extern const pn_plugin pn_draw_plugin;

/// Lives as long as its world, and follows its file.
typedef struct pn_image pn_image;

/// A file of resources/images, or a white square of 8 x 8 for "". One that is missing is reported once
/// and draws nothing.
const pn_image* pn_image_named(pn_world* world, const char* name);

/// Copies rows of pixels, from the top, into an image that `name` means from now on, in scenes and Lua too.
/// Making it again replaces its pixels. A size that no file could have is a fault, and gives NULL.
const pn_image* pn_image_create(pn_world* world, const char* name, int32_t width, int32_t height,
                                const pn_color* pixels);

/// Frees the pixels of an image from pn_image_create. It draws nothing until it is made again.
void pn_image_destroy(pn_world* world, const pn_image* image);

/// In pixels; zero for an image that is missing.
pn_vec2 pn_image_size(pn_world* world, const pn_image* image);

/// One image to draw. Start from pn_image_defaults.
typedef struct pn_image_def {
    const pn_image* image;
    pn_vec2 position;      ///< Of the pivot.
    float rotation;        ///< Clockwise about the pivot, in degrees.
    pn_vec2 scale;         ///< A negative one mirrors the image within the same rectangle.
    pn_vec2 pivot;         ///< From (0, 0) at the top left of the image to (1, 1).
    pn_color color;        ///< Multiplies the image.
    int32_t sorting_order; ///< Higher is on top. Equal orders draw in the order of the calls.
} pn_image_def;

/// No image; centred on the origin, unscaled and untinted.
pn_image_def pn_image_defaults(void);

/// In metres, as the camera sees it when the tick ends.
void pn_draw_image(pn_world* world, const pn_image_def* def);

/// In pixels of the canvas.
void pn_draw_ui_image(pn_world* world, const pn_image_def* def);

/// A filled rectangle among the world's images of order 0, in metres.
void pn_draw_rectangle(pn_world* world, pn_vec2 center, pn_vec2 size, pn_color color);

/// Likewise among the UI images, in pixels of the canvas.
void pn_draw_ui_rectangle(pn_world* world, pn_vec2 top_left, pn_vec2 size, pn_color color);

/// Pixels of the em.
#define PN_MAX_FONT_SIZE 1024

/// One text to draw. Start from pn_text_defaults.
typedef struct pn_text_def {
    const char* text; ///< UTF-8, where "\n" starts a line. It is copied.
    const char* font; ///< A file of resources/fonts. The built-in font stands in for "" or a missing one.
    int32_t size;     ///< Of the em, in pixels.
    int32_t x, y;     ///< The top left of the first line, in pixels of the canvas.
    pn_color color;
} pn_text_def;

/// No text; white, 16 pixels of the built-in font.
pn_text_def pn_text_defaults(void);

/// In pixels of the canvas, over every image.
void pn_draw_text(pn_world* world, const pn_text_def* def);
void pn_draw_pixel(pn_world* world, int32_t x, int32_t y, pn_color color);

PN_END_C
