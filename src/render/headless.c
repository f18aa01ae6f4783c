// Stands in for OpenGL in a build without rendering: every world is one without a renderer.
#include "base/log.h"
#include "pinion/render.h"
#include "render/brush.h"
#include "render/painter.h"
#include "render/renderer.h"

bool pni_renderer_open(pn_world* world, pn_error* error)
{
    (void)world;
    return pni_fail(error, "this engine was built without rendering");
}

uint32_t pn_canvas_texture(const pn_world* world)
{
    (void)world;
    return 0;
}

pn_render_stats pn_render_stats_of(const pn_world* world)
{
    (void)world;
    return (pn_render_stats){0};
}

// The rest are called only once a renderer is open.

void pni_shader_try(pn_world* world, const pni_asset* shader)
{
    (void)world, (void)shader;
}

void pni_renderer_draw(pn_world* world)
{
    (void)world;
}

unsigned pni_renderer_draw_from(pn_world* world, const pni_viewpoint* viewpoint)
{
    (void)world, (void)viewpoint;
    return 0;
}

pni_image pni_renderer_read(pn_world* world)
{
    (void)world;
    return (pni_image){0};
}

void pni_renderer_overlay(pn_world* world, const char* text, bool at_foot)
{
    (void)world, (void)text, (void)at_foot;
}

void pni_renderer_show(pn_world* world, pni_size surface)
{
    (void)world, (void)surface;
}

pn_vec2 pni_surface_to_canvas(const pn_world* world, pni_size surface, pn_vec2 point)
{
    (void)world, (void)surface;
    return point;
}

pn_vec2 pni_canvas_to_surface(const pn_world* world, pni_size surface, pn_vec2 point)
{
    (void)world, (void)surface;
    return point;
}

const pni_uploaded_image* pni_painter_fetch_image(pni_painter* painter, pni_asset* asset)
{
    (void)painter, (void)asset;
    return NULL;
}

void pni_batch_restart(pni_batch* batch, unsigned texture)
{
    (void)batch, (void)texture;
}

void pni_renderer_expect(pn_world* world, pni_size surface)
{
    (void)world, (void)surface;
}

void pni_brush_use(const pni_brush* brush)
{
    (void)brush;
}

pni_brush pni_brush_within(const pni_brush* brush, pni_box box)
{
    (void)box;
    return *brush;
}

void pni_brush_put_down(struct pni_scenery* scenery)
{
    (void)scenery;
}

void pni_brush_fill(const pni_brush* brush, pni_box box, float radius, pn_color color)
{
    (void)brush, (void)box, (void)radius, (void)color;
}

void pni_brush_outline(const pni_brush* brush, pni_box box, float radius, float thickness, pn_color color)
{
    (void)brush, (void)box, (void)radius, (void)thickness, (void)color;
}

void pni_brush_line(const pni_brush* brush, pn_vec2 from, pn_vec2 to, float thickness, pn_color color)
{
    (void)brush, (void)from, (void)to, (void)thickness, (void)color;
}

void pni_brush_patch(const pni_brush* brush, pni_box box, pni_patch patch)
{
    (void)brush, (void)box, (void)patch;
}

void pni_brush_text(const pni_brush* brush, const pni_layout* layout, int32_t size, pn_vec2 corner,
                    pn_color color)
{
    (void)brush, (void)layout, (void)size, (void)corner, (void)color;
}
