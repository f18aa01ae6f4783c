#include "render/renderer.h"

#include "ecs/field.h"
#include "render/painter.h"

#include <epoxy/gl.h>

typedef struct renderer {
    pni_painter painter;
    GLuint framebuffer;
    GLuint color_buffer;
    pni_size size;
    pni_render_counts counts;
} renderer;

static void close_renderer(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    renderer* self = data;
    pni_painter_close(&self->painter);
    glDeleteFramebuffers(1, &self->framebuffer);
    glDeleteRenderbuffers(1, &self->color_buffer);
}

static const pn_type renderer_type = {
    .name = "Renderer", .size = sizeof(renderer), .on_remove = close_renderer};

static void bind_canvas(renderer* self, const pn_canvas* canvas)
{
    glBindFramebuffer(GL_FRAMEBUFFER, self->framebuffer);
    if (self->size.width != canvas->x_resolution || self->size.height != canvas->y_resolution) {
        self->size = (pni_size){canvas->x_resolution, canvas->y_resolution};
        glBindRenderbuffer(GL_RENDERBUFFER, self->color_buffer);
        glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, self->size.width, self->size.height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, self->color_buffer);
    }
}

static pn_vec2 extent_of(const renderer* self)
{
    return (pn_vec2){(float)self->size.width, (float)self->size.height};
}

static void paint_world(pni_painter* painter, const pni_draw_list* list, const pn_canvas* canvas)
{
    float zoom = list->camera.zoom;
    if (zoom >= PNI_MIN_ZOOM && zoom <= PNI_MAX_ZOOM) {
        pn_vec2 extent = {(float)canvas->x_resolution * (1 / zoom), (float)canvas->y_resolution * (1 / zoom)};
        pn_vec2 centre = {extent.x / 2, extent.y / 2};
        pni_view view = {list->camera.position, canvas->pixels_per_meter, centre, extent, zoom};
        pni_paint_layer(painter, &list->world, &view);
    }
}

static void paint_screen(pni_painter* painter, const pni_draw_list* list, pn_vec2 extent)
{
    pni_paint_layer(painter, &list->ui, &(pni_view){.pixels_per_unit = 1, .extent = extent, .zoom = 1});
    for (size_t i = 0; i < list->texts.count; i++) {
        const pni_text_draw* draw = &list->texts.items[i];
        pni_paint_text(painter, draw, list->characters.items + draw->first, extent);
    }
    for (size_t i = 0; i < list->pixels.count; i++) {
        pni_pixel_draw pixel = list->pixels.items[i];
        pni_paint_rectangle(painter, (pn_vec2){(float)pixel.x, (float)pixel.y}, (pn_vec2){1, 1}, pixel.color);
    }
}

void pni_renderer_draw(pn_world* world)
{
    renderer* self = pn_resource(world, &renderer_type);
    pn_canvas* canvas = pn_resource(world, &pn_canvas_type);
    pni_fields_clamp(&pn_canvas_type, canvas);
    bind_canvas(self, canvas);
    glClearColor((float)canvas->clear_color_r / 255, (float)canvas->clear_color_g / 255,
                 (float)canvas->clear_color_b / 255, 1);
    glClear(GL_COLOR_BUFFER_BIT);

    pni_painter* painter = &self->painter;
    const pni_draw_list* list = &pni_drawing_of(world)->shown;
    painter->culled = 0;
    pni_batch_begin(&painter->batch, self->size.width, self->size.height);
    paint_world(painter, list, canvas);
    paint_screen(painter, list, extent_of(self));
    pni_batch_flush(&painter->batch);
    self->counts = (pni_render_counts){painter->batch.draw_calls, painter->batch.instances, painter->culled};
}

static void render(pn_world* world, void* context)
{
    (void)context;
    pni_renderer_draw(world);
}

bool pni_renderer_open(pn_world* world, pn_error* error)
{
    pn_plugin_add(world, &pn_draw_plugin);
    renderer* self = pn_resource_add(world, &renderer_type);
    glGenFramebuffers(1, &self->framebuffer);
    glGenRenderbuffers(1, &self->color_buffer);
    if (!pni_painter_open(&self->painter, world, error)) {
        return false;
    }
    pn_system_add(world, &(pn_system){"render", PN_PHASE_RENDER, render, NULL});
    return true;
}

pni_image pni_renderer_read(pn_world* world)
{
    const renderer* self = pn_resource(world, &renderer_type);
    pni_image image = {self->size.width, self->size.height, NULL};
    image.pixels = pni_alloc((size_t)image.width * (size_t)image.height * sizeof(pn_color));
    glBindFramebuffer(GL_READ_FRAMEBUFFER, self->framebuffer);
    glReadPixels(0, 0, image.width, image.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels);
    return image;
}

void pni_renderer_overlay(pn_world* world, const char* text)
{
    enum {
        FONT_SIZE = 11,
        MARGIN = 4,
        WIDTH = 190,
    };
    renderer* self = pn_resource(world, &renderer_type);
    pni_text_draw draw = {
        .font = pni_asset_use(world, PN_ASSET_FONT, ""),
        .size = FONT_SIZE,
        .x = MARGIN,
        .y = MARGIN,
        .color = PN_WHITE,
    };
    int height = 2 * MARGIN;
    for (const char* end = strchr(text, '\n'); end; end = strchr(end + 1, '\n')) {
        height += pni_font_metrics(draw.font->data, FONT_SIZE).height;
    }
    pni_paint_rectangle(&self->painter, (pn_vec2){0}, (pn_vec2){WIDTH, (float)height}, (pn_color){.a = 190});
    pni_paint_text(&self->painter, &draw, text, extent_of(self));
    pni_batch_flush(&self->painter.batch);
}

typedef struct letterbox {
    int left, top, width, height;
} letterbox;

static letterbox fit(pni_size canvas, pni_size surface)
{
    double scale = fmin((double)surface.width / canvas.width, (double)surface.height / canvas.height);
    int width = (int)fmax(round(canvas.width * scale), 1);
    int height = (int)fmax(round(canvas.height * scale), 1);
    return (letterbox){(surface.width - width) / 2, (surface.height - height) / 2, width, height};
}

void pni_renderer_show(pn_world* world, pni_size surface)
{
    const renderer* self = pn_resource(world, &renderer_type);
    letterbox box = fit(self->size, surface);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, self->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    if (box.width != surface.width || box.height != surface.height) {
        glClearColor(0, 0, 0, 1);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    // The surface counts its rows from the bottom.
    int top = surface.height - box.top;
    bool whole_multiple = box.width % self->size.width == 0 && box.height % self->size.height == 0;
    glBlitFramebuffer(0, 0, self->size.width, self->size.height, box.left, top, box.left + box.width,
                      top - box.height, GL_COLOR_BUFFER_BIT, whole_multiple ? GL_NEAREST : GL_LINEAR);
}

pn_vec2 pni_surface_to_canvas(const pn_world* world, pni_size surface, pn_vec2 point)
{
    const pn_canvas* canvas = pn_resource(world, &pn_canvas_type);
    letterbox box = fit((pni_size){canvas->x_resolution, canvas->y_resolution}, surface);
    return (pn_vec2){
        floorf((point.x + 0.5f - (float)box.left) * (float)canvas->x_resolution / (float)box.width),
        floorf((point.y + 0.5f - (float)box.top) * (float)canvas->y_resolution / (float)box.height),
    };
}

pni_render_counts pni_renderer_counts(const pn_world* world)
{
    const renderer* self = pn_resource(world, &renderer_type);
    return self ? self->counts : (pni_render_counts){0};
}
