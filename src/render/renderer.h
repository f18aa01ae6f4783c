// Draws a world's canvas with OpenGL in the render phase, and shows it in a window.
#pragma once

#include "assets/image.h"
#include "render/drawing.h"

/// A context must be current from now until the world has been destroyed.
bool pni_renderer_open(pn_world* world, pn_error* error);

/// Draws what the last completed tick and frame asked for. The render phase calls this.
void pni_renderer_draw(pn_world* world);

/// Draws the last tick as a tool sees it. Returns the framebuffer, whose first row is the top.
unsigned pni_renderer_draw_from(pn_world* world, const pni_viewpoint* viewpoint);

/// Tells it the size of the surface on which the next frames will be shown, or zero for none.
void pni_renderer_expect(pn_world* world, pni_size surface);

/// The canvas as it was last drawn for no surface. The caller frees the pixels.
pni_image pni_renderer_read(pn_world* world);

/// Writes lines of text over the canvas: in a box at the top left, or else across the foot.
void pni_renderer_overlay(pn_world* world, const char* text, bool at_foot);

/// Copies the canvas to the window's surface, between black bars, and runs the hooks of PN_PASS_WINDOW.
void pni_renderer_show(pn_world* world, pni_size surface);

/// The point of the canvas that pni_renderer_show puts at this point of the surface.
pn_vec2 pni_surface_to_canvas(const pn_world* world, pni_size surface, pn_vec2 point);
pn_vec2 pni_canvas_to_surface(const pn_world* world, pni_size surface, pn_vec2 point);

/// Reports the shader if it does not compile. It needs a context, but no renderer.
void pni_shader_try(pn_world* world, const pni_asset* shader);
