#include "render/renderer.h"

#include "ecs/world.h"
#include "render/gl_state.h"
#include "render/hooks.h"
#include "render/overlay.h"
#include "render/paint_text.h"
#include "render/scenery.h"
#include "render/settings.h"
#include "render/target.h"

#include <epoxy/gl.h>

typedef struct box {
    int left, top, width, height;
} box;

typedef struct renderer {
    pni_painter painter;
    pni_scenery scenery;
    pni_target target;
    pni_target sharp;    // as large as the window shows the canvas
    pni_target* current; // of those two
    pni_size surface;    // of the window, or zero
    pn_render_stats counts;
    GLuint framebuffer; // of the running pass
    box viewport;       // likewise; on the window, `top` is the distance from the bottom
} renderer;

static void close_renderer(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    renderer* self = data;
    pni_painter_close(&self->painter);
    pni_scenery_free(&self->scenery);
    pni_target_free(&self->target);
    pni_target_free(&self->sharp);
}

static const pn_type renderer_type = {
    .name = "Renderer", .size = sizeof(renderer), .on_remove = close_renderer};

static pn_vec2 extent_of(const renderer* self)
{
    return (pn_vec2){(float)self->target.size.width, (float)self->target.size.height};
}

static void take_over(renderer* self, GLuint framebuffer)
{
    pni_size size = self->current->size;
    self->framebuffer = framebuffer;
    self->viewport = (box){0, 0, size.width, size.height};
    pni_gl_reset();
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, size.width, size.height);
    pni_painter_begin(&self->painter, extent_of(self), (pn_vec2){(float)size.width, (float)size.height});
}

static void hand_over(void* context)
{
    renderer* self = context;
    pni_batch_flush(&self->painter.batch);
    pni_gl_reset();
    glBindFramebuffer(GL_FRAMEBUFFER, self->framebuffer);
    glViewport(self->viewport.left, self->viewport.top, self->viewport.width, self->viewport.height);
    glUseProgram(0);
    glBindVertexArray(0);
    glBindBuffer(GL_ARRAY_BUFFER, 0);
}

// `map` takes the pass's units to pixels of the canvas.
static void run_hooks(renderer* self, pn_render_pass pass, pni_affine map)
{
    // The canvas has its first row at the top, and the window at the bottom.
    float down = pass == PN_PASS_WINDOW ? -1 : 1;
    pni_affine to_clip = {{2 / extent_of(self).x, 0}, {0, down * 2 / extent_of(self).y}, {-1, -down}};
    map = pni_affine_multiply(&to_clip, &map);
    pn_render_view given = {
        .matrix = {map.x.x, map.x.y, 0, 0, map.y.x, map.y.y, 0, 0, 0, 0, 1, 0, map.origin.x, map.origin.y, 0,
                   1},
        .width = self->target.size.width,
        .height = self->target.size.height,
    };
    if (pni_hooks_run(self->painter.world, pass, &given, hand_over, self)) {
        take_over(self, self->framebuffer);
    }
}

// What is drawn by hand is placed upright, on a canvas that covers the real one when the camera has turned
// it.
static void paint_layers(renderer* self, const pni_drawing* drawing)
{
    pni_scenery* scenery = &self->scenery;
    pni_camera camera = scenery->camera;
    pn_vec2 canvas = scenery->extent;
    pni_affine turn = PNI_AFFINE_IDENTITY;
    if (camera.rotation != 0) {
        canvas.x = canvas.y = 2 * ceilf(pn_vec2_length(canvas) / 2);
        turn.x = pn_vec2_rotate(turn.x, -camera.rotation);
        turn.y = pn_vec2_rotate(turn.y, -camera.rotation);
        turn.origin =
            pn_vec2_scale(pn_vec2_subtract(scenery->extent, pni_affine_vector(&turn, canvas)), 0.5f);
    }
    pn_vec2 extent = pn_vec2_scale(canvas, 1 / camera.zoom);
    pni_view view = {camera.position, scenery->pixels_per_meter, pn_vec2_scale(extent, 0.5f), extent,
                     camera.zoom};
    pni_painter_turn(&self->painter, turn);
    pni_scenery_paint(scenery, &scenery->in_world, &drawing->shown.world, &drawing->frame_shown.world, &view);
    pni_painter_turn(&self->painter, PNI_AFFINE_IDENTITY);
}

static void paint_world(renderer* self, const pni_drawing* drawing)
{
    float zoom = self->scenery.camera.zoom;
    if (zoom >= (float)PNI_MIN_ZOOM && zoom <= (float)PNI_MAX_ZOOM) {
        run_hooks(self, PN_PASS_BACKGROUND, self->scenery.to_canvas);
        paint_layers(self, drawing);
        run_hooks(self, PN_PASS_WORLD, self->scenery.to_canvas);
        if (pni_settings_of(self->painter.world)->debug_draw) {
            pni_overlay_paint(&self->scenery);
        }
    }
}

static void paint_texts(renderer* self, const pni_draw_list* list)
{
    for (size_t i = 0; i < list->texts.count; i++) {
        const pni_text_draw* draw = &list->texts.items[i];
        pni_paint_text(&self->painter, draw, list->characters.items + draw->first, extent_of(self));
    }
}

static void paint_pixels(renderer* self, const pni_draw_list* list)
{
    for (size_t i = 0; i < list->pixels.count; i++) {
        pni_pixel_draw pixel = list->pixels.items[i];
        pni_paint_rectangle(&self->painter, (pn_vec2){(float)pixel.x, (float)pixel.y}, (pn_vec2){1, 1},
                            pixel.color);
    }
}

static void paint_screen(renderer* self, const pni_drawing* drawing)
{
    pni_view view = {.pixels_per_unit = 1, .extent = extent_of(self), .zoom = 1};
    pni_scenery_paint(&self->scenery, &self->scenery.on_screen, &drawing->shown.ui, &drawing->frame_shown.ui,
                      &view);
    pni_painter_style(&self->painter, (pni_style){0});
    paint_texts(self, &drawing->shown);
    paint_texts(self, &drawing->frame_shown);
    paint_pixels(self, &drawing->shown);
    paint_pixels(self, &drawing->frame_shown);
    run_hooks(self, PN_PASS_SCREEN, PNI_AFFINE_IDENTITY);
}

static void shade_canvas(renderer* self, const char* shader)
{
    pni_painter* painter = &self->painter;
    pni_size size = self->current->size;
    pni_region copy = {pni_target_copy(self->current), {0, 0, (uint16_t)size.width, (uint16_t)size.height}};
    pni_painter_restyle(
        painter,
        (pni_style){.linear = true, .shader = pni_asset_use(painter->world, PN_ASSET_SHADER, shader)});
    pni_paint_upright(painter, &copy, (pn_vec2){0}, extent_of(self), PN_WHITE);
    pni_batch_flush(&painter->batch);
}

static box letterbox(const pn_world* world, pni_size canvas, pni_size surface)
{
    double scale = fmin((double)surface.width / canvas.width, (double)surface.height / canvas.height);
    scale = pni_settings_of(world)->pixel_art && scale > 1 ? floor(scale) : scale;
    int width = (int)fmax(round(canvas.width * scale), 1);
    int height = (int)fmax(round(canvas.height * scale), 1);
    return (box){(surface.width - width) / 2, (surface.height - height) / 2, width, height};
}

static GLenum filter_between(pni_size from, box to)
{
    return to.width % from.width == 0 && to.height % from.height == 0 ? GL_NEAREST : GL_LINEAR;
}

// Whether to draw in the window's pixels, not the canvas's. A hook on the window may sample the canvas, which
// must then be whole.
static bool may_sharpen(const renderer* self, const pn_window_settings* settings, box* place)
{
    *place = letterbox(self->painter.world, self->target.size, self->surface);
    return settings->sharp_ui && self->surface.width > 0 && place->width != self->target.size.width &&
           !pni_hooks_exist(self->painter.world, PN_PASS_WINDOW);
}

// Scales the finished world up to the window now, so that what lies on the screen is drawn in the window's
// pixels.
static void sharpen(renderer* self, const pn_window_settings* settings)
{
    pni_size size = self->target.size;
    box place;
    if (self->current == &self->sharp || !self->scenery.has_screen_text ||
        !may_sharpen(self, settings, &place)) {
        return;
    }
    pni_batch_flush(&self->painter.batch);
    pni_target_resolve(&self->target);
    pni_target_fit(&self->sharp, (pni_size){place.width, place.height}, 0);
    self->current = &self->sharp;
    take_over(self, self->sharp.framebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, self->target.framebuffer);
    glBlitFramebuffer(0, 0, size.width, size.height, 0, 0, place.width, place.height, GL_COLOR_BUFFER_BIT,
                      filter_between(size, place));
}

void pni_renderer_expect(pn_world* world, pni_size surface)
{
    ((renderer*)pn_resource(world, &renderer_type))->surface = surface;
}

static int samples_of(const pn_window_settings* settings)
{
    return settings->msaa == PN_MSAA_AUTO ? 0 : settings->msaa;
}

static void fit_target(renderer* self, const pn_window_settings* settings)
{
    self->current = &self->target;
    pni_gl_reset();
    pni_target_fit(&self->target, (pni_size){settings->width, settings->height}, samples_of(settings));
}

static void clear(renderer* self, pn_color background)
{
    take_over(self, pni_target_drawn_to(self->current));
    glClearColor((float)background.r / 255, (float)background.g / 255, (float)background.b / 255, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

// 3D has no pixels of its own to keep, unless the game is pixel art.
static pn_render_stats paint_solids(renderer* self, const pn_window_settings* settings,
                                    const pni_solid_host* host)
{
    box place;
    if (!settings->pixel_art && may_sharpen(self, settings, &place)) {
        pni_target_fit(&self->sharp, (pni_size){place.width, place.height}, samples_of(settings));
        self->current = &self->sharp;
    }
    pn_render_stats counts =
        host->draw(&self->painter, pni_target_drawn_to(self->current), self->current->size);
    take_over(self, pni_target_drawn_to(self->current));
    return counts;
}

void pni_renderer_draw(pn_world* world)
{
    renderer* self = pn_resource(world, &renderer_type);
    const pn_window_settings* settings = pni_settings_of(world);
    fit_target(self, settings);
    pni_painter* painter = &self->painter;
    pni_batch* batch = &painter->batch;
    painter->culled = batch->draw_calls = batch->instances = 0;
    pni_painter_trim(painter);
    pni_lock(world);
    const pni_solid_host* solids = pni_drawing_of(world)->solids;
    self->counts = (pn_render_stats){0};
    if (solids && solids->begin_frame(world)) {
        self->counts = paint_solids(self, settings, solids);
    } else {
        clear(self, settings->background);
    }
    pni_scenery_gather(&self->scenery);
    paint_world(self, pni_drawing_of(world));
    sharpen(self, settings);
    paint_screen(self, pni_drawing_of(world));
    pni_batch_flush(batch);
    pni_unlock(world);
    pni_target_resolve(self->current);
    if (settings->canvas_shader) {
        shade_canvas(self, settings->canvas_shader);
    }
    self->counts.draw_calls += batch->draw_calls;
    self->counts.instances += batch->instances;
    self->counts.culled += painter->culled;
}

// The canvas is a viewport within the picture, and is left out when it is larger than one may be.
static void paint_screen_within(renderer* self, const pni_viewpoint* viewpoint)
{
    pni_painter* painter = &self->painter;
    pn_vec2 canvas = pn_canvas_size(painter->world);
    pn_vec2 size = {roundf(canvas.x * viewpoint->canvas_scale), roundf(canvas.y * viewpoint->canvas_scale)};
    pn_vec2 corner = {roundf(viewpoint->canvas_corner.x), roundf(viewpoint->canvas_corner.y)};
    GLint largest[2];
    glGetIntegerv(GL_MAX_VIEWPORT_DIMS, largest);
    if (fminf(size.x, size.y) >= 1 && size.x <= (float)largest[0] && size.y <= (float)largest[1] &&
        pni_boxes_overlap((pni_box){corner, pn_vec2_add(corner, size)}, (pni_box){{0, 0}, extent_of(self)})) {
        pni_painter_begin(painter, canvas, size);
        painter->corner = corner;
        glViewport((GLint)corner.x, (GLint)corner.y, (GLsizei)size.x, (GLsizei)size.y);
        self->scenery.extent = canvas;
        pni_layer none = {0};
        pni_view view = {.pixels_per_unit = 1, .extent = canvas, .zoom = 1};
        pni_scenery_paint(&self->scenery, &self->scenery.on_screen, &none, &none, &view);
    }
}

unsigned pni_renderer_draw_from(pn_world* world, const pni_viewpoint* viewpoint)
{
    renderer* self = pn_resource(world, &renderer_type);
    pni_drawing* drawing = pni_drawing_of(world);
    drawing->viewpoint = viewpoint;
    self->current = &self->target;
    pni_gl_reset();
    pni_target_fit(&self->target, viewpoint->size, 0);
    pni_painter_trim(&self->painter);
    pni_lock(world);
    clear(self, pni_settings_of(world)->background);
    if (viewpoint->solid && drawing->solids) {
        drawing->solids->begin_frame(world);
        drawing->solids->draw(&self->painter, self->target.framebuffer, viewpoint->size);
    } else {
        pni_scenery_gather(&self->scenery);
        paint_layers(self, drawing);
        paint_screen_within(self, viewpoint);
        pni_batch_flush(&self->painter.batch);
    }
    pni_unlock(world);
    drawing->viewpoint = NULL;
    return self->target.framebuffer;
}

uint32_t pn_canvas_texture(const pn_world* world)
{
    const renderer* self = pn_resource(world, &renderer_type);
    return self ? self->target.texture : 0;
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
    fit_target(self, pni_settings_of(world));
    if (!pni_painter_open(&self->painter, world, error)) {
        return false;
    }
    self->scenery = (pni_scenery){world, &self->painter};
    pni_drawing_of(world)->has_renderer = true;
    pn_system_add(world, &(pn_system){"render", PN_PHASE_RENDER, render, NULL});
    return true;
}

pni_image pni_renderer_read(pn_world* world)
{
    const renderer* self = pn_resource(world, &renderer_type);
    pni_image image = {self->target.size.width, self->target.size.height, NULL};
    size_t count = (size_t)image.width * (size_t)image.height;
    image.pixels = pni_alloc(count * sizeof(pn_color));
    glBindFramebuffer(GL_READ_FRAMEBUFFER, self->target.framebuffer);
    glReadPixels(0, 0, image.width, image.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels);
    // A hook may have written alpha, which the window ignores.
    for (size_t i = 0; i < count; i++) {
        image.pixels[i].a = 255;
    }
    return image;
}

void pni_renderer_overlay(pn_world* world, const char* text, bool at_foot)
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
    take_over(self, self->current->framebuffer);
    int top = at_foot ? self->target.size.height - height : 0;
    draw.y += top;
    pni_paint_rectangle(&self->painter, (pn_vec2){0, (float)top},
                        (pn_vec2){at_foot ? extent_of(self).x : WIDTH, (float)height}, (pn_color){.a = 190});
    pni_paint_text(&self->painter, &draw, text, extent_of(self));
    pni_batch_flush(&self->painter.batch);
}

void pni_renderer_show(pn_world* world, pni_size surface)
{
    renderer* self = pn_resource(world, &renderer_type);
    pni_size size = self->current->size;
    box place = letterbox(world, self->target.size, surface);
    take_over(self, 0);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, self->current->framebuffer);
    if (place.width != surface.width || place.height != surface.height) {
        glClearColor(0, 0, 0, 1);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    // The surface counts its rows from the bottom.
    int top = surface.height - place.top;

    glBlitFramebuffer(0, 0, size.width, size.height, place.left, top, place.left + place.width,
                      top - place.height, GL_COLOR_BUFFER_BIT, filter_between(size, place));

    self->viewport = (box){place.left, top - place.height, place.width, place.height};
    run_hooks(self, PN_PASS_WINDOW, PNI_AFFINE_IDENTITY);
}

pn_vec2 pni_surface_to_canvas(const pn_world* world, pni_size surface, pn_vec2 point)
{
    const pn_window_settings* canvas = pni_settings_of(world);
    box place = letterbox(world, (pni_size){canvas->width, canvas->height}, surface);
    return (pn_vec2){
        floorf((point.x + 0.5f - (float)place.left) * (float)canvas->width / (float)place.width),
        floorf((point.y + 0.5f - (float)place.top) * (float)canvas->height / (float)place.height),
    };
}

pn_vec2 pni_canvas_to_surface(const pn_world* world, pni_size surface, pn_vec2 point)
{
    const pn_window_settings* canvas = pni_settings_of(world);
    box place = letterbox(world, (pni_size){canvas->width, canvas->height}, surface);
    return (pn_vec2){(float)place.left + point.x * (float)place.width / (float)canvas->width,
                     (float)place.top + point.y * (float)place.height / (float)canvas->height};
}

pn_render_stats pn_render_stats_of(const pn_world* world)
{
    const renderer* self = pn_resource(world, &renderer_type);
    if (!self) {
        return (pn_render_stats){0};
    }
    pn_render_stats counts = self->counts;
    counts.texture_bytes += pni_painter_bytes(&self->painter);
    return counts;
}
