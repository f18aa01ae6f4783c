// Drawing with OpenGL 3.3 core, among the engine's own passes. A program brings its own OpenGL header, such
// as <epoxy/gl.h>.
#pragma once

#include "pinion/world.h"

PN_BEGIN_C

/// When a hook draws, and so on what.
typedef enum pn_render_pass {
    PN_PASS_BACKGROUND, ///< On the cleared canvas, or over 3D; in metres of the 2D world.
    PN_PASS_WORLD,      ///< Over the world's images, in metres.
    PN_PASS_SCREEN,     ///< Over the UI images, text and pixels, in pixels of the canvas.
    PN_PASS_WINDOW,     ///< On the window, over the finished canvas and in its pixels. Not in screenshots.

    /// For each Camera3D, after what is solid and before what is blended. Unlike the others it has a depth
    /// buffer, with the test on, backs culled and blending off. Colours are linear, and the size is its
    /// framebuffer's.
    PN_PASS_3D,
} pn_render_pass;

/// What a hook needs to draw where the engine does.
typedef struct pn_render_view {
    float matrix[16]; ///< From the pass's units to clip space, by columns as glUniformMatrix4fv takes it.
    int32_t width, height; ///< Of the canvas.
} pn_render_view;

/// The framebuffer and viewport are set, alpha blending is on, and no program, vertex array or array buffer
/// is bound. There is no depth buffer. The engine restores its own state afterwards.
typedef void pn_render_fn(pn_world* world, const pn_render_view* view, void* context);

/// Hooks run in each drawn frame in the order in which they were added, until they are removed. Adding one
/// twice changes nothing. A headless game has no OpenGL before its screenshot, so make OpenGL objects in the
/// hook's first call.
void pn_render_hook_add(pn_world* world, pn_render_pass pass, pn_render_fn* draw, void* context);
void pn_render_hook_remove(pn_world* world, pn_render_pass pass, pn_render_fn* draw, void* context);

/// The name of the GL_TEXTURE_2D that holds the canvas, whose first row is the top; 0 without OpenGL. It is
/// complete in PN_PASS_WINDOW and between frames, and must not be sampled in the other passes.
uint32_t pn_canvas_texture(const pn_world* world);

/// The work of one frame.
typedef struct pn_render_stats {
    size_t draw_calls;
    size_t instances;         ///< Meshes and quads that have been drawn.
    size_t culled;            ///< Those that were out of view.
    size_t shadow_draw_calls; ///< They are not among `draw_calls`.
    size_t texture_bytes;     ///< Of images, text, the sky and terrain.
} pn_render_stats;

/// Of the canvas as it was last drawn, and all zeros without OpenGL. So a game that is to be replayed may
/// only show them.
pn_render_stats pn_render_stats_of(const pn_world* world);

PN_END_C
