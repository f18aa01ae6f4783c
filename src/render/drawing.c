#include "render/drawing.h"

#include <math.h>

#define FIELD(member, kind) PN_FIELD(pn_canvas, member, kind)
#define SIDE .min = 1, .max = 8192, .unit = "pixels"
#define CHANNEL .initial = 255, .max = 255

static const pn_field canvas_fields[] = {
    {FIELD(x_resolution, PN_INT), .initial = 640, SIDE, .doc = "The width of the canvas."},
    {FIELD(y_resolution, PN_INT), .initial = 360, SIDE, .doc = "The height of the canvas."},
    {FIELD(clear_color_r, PN_INT), CHANNEL, .doc = "The background's red."},
    {FIELD(clear_color_g, PN_INT), CHANNEL, .doc = "The background's green."},
    {FIELD(clear_color_b, PN_INT), CHANNEL, .doc = "The background's blue."},
    {FIELD(zoom_factor, PN_FLOAT), .initial = 1, .min = PNI_MIN_ZOOM, .max = PNI_MAX_ZOOM,
     .doc = "The camera's zoom when the game opens."},
    {FIELD(pixels_per_meter, PN_FLOAT), .initial = 100, .min = 0.001, .max = 1e6,
     .doc = "The size of a world unit at zoom 1."},
    {0},
};

const pn_type pn_canvas_type = {
    .name = "rendering.config",
    .doc = "The picture that the game draws into.",
    .size = sizeof(pn_canvas),
    .fields = canvas_fields,
};

void pni_layer_add_source(pni_layer* layer, pni_draw_source* source, int32_t sorting_order)
{
    source->references++;
    pni_push(layer->runs, ((pni_run){sorting_order, (uint32_t)layer->sources.count, 0}));
    pni_push(layer->sources, source);
}

void pni_draw_source_drop(pni_draw_source* source)
{
    if (--source->references == 0) {
        source->release(source);
    }
}

static size_t digit_of(pni_run run, int shift)
{
    return ((uint32_t)run.sorting_order ^ 0x80000000u) >> shift & 0xff;
}

static void sort_by_digit(const pni_run* from, pni_run* to, size_t count, int shift)
{
    size_t starts[257] = {0};
    for (size_t i = 0; i < count; i++) {
        starts[digit_of(from[i], shift) + 1]++;
    }
    for (size_t digit = 1; digit < 256; digit++) {
        starts[digit] += starts[digit - 1];
    }
    for (size_t i = 0; i < count; i++) {
        to[starts[digit_of(from[i], shift)]++] = from[i];
    }
}

// A radix sort: it is stable, and a game that orders by height has as many runs as images.
static void sort_runs(pni_layer* layer)
{
    size_t count = layer->runs.count;
    pni_reserve(layer->runs, 2 * count);
    pni_run* runs = layer->runs.items;
    for (int shift = 0; count > 1 && shift < 32; shift += 16) {
        sort_by_digit(runs, runs + count, count, shift);
        sort_by_digit(runs + count, runs, count, shift + 8);
    }
}

static void close_layer(pni_layer* layer)
{
    for (size_t i = 0; i < layer->sources.count; i++) {
        layer->sources.items[i]->settle(layer->sources.items[i]);
    }
    sort_runs(layer);
}

static void clear_layer(pni_layer* layer)
{
    for (size_t i = 0; i < layer->sources.count; i++) {
        pni_draw_source_drop(layer->sources.items[i]);
    }
    layer->images.count = layer->sources.count = layer->runs.count = 0;
}

static void free_layer(pni_layer* layer)
{
    clear_layer(layer);
    free(layer->images.items);
    free(layer->sources.items);
    free(layer->runs.items);
}

static void free_list(pni_draw_list* list)
{
    free_layer(&list->world);
    free_layer(&list->ui);
    free(list->texts.items);
    free(list->characters.items);
    free(list->pixels.items);
}

static void free_drawing(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    pni_drawing* drawing = data;
    free_list(&drawing->open);
    free_list(&drawing->shown);
}

static const pn_type drawing_type = {
    .name = "Drawing", .size = sizeof(pni_drawing), .on_remove = free_drawing};

pni_drawing* pni_drawing_of(const pn_world* world)
{
    return pn_resource(world, &drawing_type);
}

static void publish(pn_world* world, void* context)
{
    (void)world;
    pni_drawing* drawing = context;
    close_layer(&drawing->open.world);
    close_layer(&drawing->open.ui);

    pni_draw_list next = drawing->shown;
    clear_layer(&next.world);
    clear_layer(&next.ui);
    next.texts.count = next.characters.count = next.pixels.count = 0;
    next.camera = drawing->open.camera;
    drawing->shown = drawing->open;
    drawing->open = next;
}

static void build(pn_world* world)
{
    pn_plugin_add(world, &pni_assets_plugin);
    pn_resource_add(world, &pn_canvas_type);
    pni_drawing* drawing = pn_resource_add(world, &drawing_type);
    drawing->open.camera.zoom = 1;
    pn_system_add(world, &(pn_system){"publish_drawing", PN_PHASE_SEND, publish, drawing});
}

const pn_plugin pn_draw_plugin = {"draw", build};

pn_vec2 pn_camera_position(const pn_world* world)
{
    return pni_drawing_of(world)->open.camera.position;
}

void pn_camera_set_position(pn_world* world, pn_vec2 position)
{
    if (!isfinite(position.x) || !isfinite(position.y)) {
        pn_log(world, PN_LOG_WARNING, "the camera's position is NaN or infinite, so the camera stays put");
        return;
    }
    pni_drawing_of(world)->open.camera.position = position;
}

float pn_camera_zoom(const pn_world* world)
{
    return pni_drawing_of(world)->open.camera.zoom;
}

void pn_camera_set_zoom(pn_world* world, float zoom)
{
    if (!(zoom >= PNI_MIN_ZOOM && zoom <= PNI_MAX_ZOOM)) {
        pn_log(world, PN_LOG_WARNING, "the zoom is outside %g to %g, so nothing of the world is seen",
               (double)PNI_MIN_ZOOM, (double)PNI_MAX_ZOOM);
    }
    pni_drawing_of(world)->open.camera.zoom = zoom;
}

const pn_image* pn_image_named(pn_world* world, const char* name)
{
    return (const pn_image*)pni_asset_use(world, PN_ASSET_IMAGE, name);
}

pn_image_def pn_image_defaults(void)
{
    return (pn_image_def){.scale = {1, 1}, .pivot = {0.5f, 0.5f}, .color = PN_WHITE};
}

void pn_draw_image(pn_world* world, const pn_image_def* def)
{
    if (def->image) {
        *pni_layer_add_image(&pni_drawing_of(world)->open.world, def->sorting_order) = *def;
    }
}

void pn_draw_ui_image(pn_world* world, const pn_image_def* def)
{
    if (def->image) {
        *pni_layer_add_image(&pni_drawing_of(world)->open.ui, def->sorting_order) = *def;
    }
}

pn_text_def pn_text_defaults(void)
{
    return (pn_text_def){.text = "", .font = "", .size = 16, .color = PN_WHITE};
}

void pn_draw_text(pn_world* world, const pn_text_def* def)
{
    if (def->size < 1 || def->size > PN_MAX_FONT_SIZE) {
        pn_log(world, PN_LOG_WARNING, "a font size must be from 1 to %d, so this text is not drawn",
               PN_MAX_FONT_SIZE);
        return;
    }
    const pni_asset* font = pni_asset_use(world, PN_ASSET_FONT, def->font);
    if (!font->data) {
        font = pni_asset_use(world, PN_ASSET_FONT, "");
    }
    pni_draw_list* list = &pni_drawing_of(world)->open;
    size_t first = list->characters.count;
    size_t length = strlen(def->text);
    pni_reserve(list->characters, first + length + 1);
    memcpy(list->characters.items + first, def->text, length + 1);
    list->characters.count += length + 1;
    pni_push(list->texts, ((pni_text_draw){font, first, def->size, def->x, def->y, def->color}));
}

void pn_draw_pixel(pn_world* world, int32_t x, int32_t y, pn_color color)
{
    pni_draw_list* list = &pni_drawing_of(world)->open;
    pni_push(list->pixels, ((pni_pixel_draw){x, y, color}));
}
