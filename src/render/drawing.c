#include "render/drawing.h"

#include "ecs/world.h"
#include "render/camera.h"
#include "render/settings.h"

#include <math.h>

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
    free_list(&drawing->frame_open);
    free_list(&drawing->frame_shown);
}

static const pn_type drawing_type = {
    .name = "Drawing", .size = sizeof(pni_drawing), .on_remove = free_drawing};

pni_drawing* pni_drawing_of(const pn_world* world)
{
    return pni_plugin_resource(world, &drawing_type, "pn_draw_plugin");
}

static pni_draw_list* open_list(const pn_world* world)
{
    pn_phase phase = pni_world_phase(world);
    pni_drawing* drawing = pni_drawing_of(world);
    return phase == PN_PHASE_FRAME || phase == PN_PHASE_RENDER ? &drawing->frame_open : &drawing->open;
}

static void publish(pni_draw_list* open, pni_draw_list* shown)
{
    close_layer(&open->world);
    close_layer(&open->ui);

    pni_draw_list next = *shown;
    clear_layer(&next.world);
    clear_layer(&next.ui);
    next.texts.count = next.characters.count = next.pixels.count = 0;
    *shown = *open;
    *open = next;
}

static void publish_tick(pn_world* world, void* context)
{
    (void)world;
    pni_drawing* drawing = context;
    publish(&drawing->open, &drawing->shown);
    pni_camera now = pni_camera_now(drawing);
    drawing->earlier_camera = drawing->camera_cuts ? now : drawing->shown_camera;
    drawing->shown_camera = now;
    drawing->camera_cuts = false;
}

static void publish_frame(pn_world* world, void* context)
{
    (void)world;
    pni_drawing* drawing = context;
    publish(&drawing->frame_open, &drawing->frame_shown);

    // A camera that frames move is smooth already.
    pni_camera now = pni_camera_now(drawing);
    const pni_camera* shown = &drawing->shown_camera;
    if (now.position.x != shown->position.x || now.position.y != shown->position.y ||
        now.zoom != shown->zoom) {
        drawing->earlier_camera = drawing->shown_camera = now;
    }
}

static void build(pn_world* world)
{
    pn_plugin_add(world, &pni_assets_plugin);
    pn_plugin_add(world, &pni_window_plugin);
    pni_drawing* drawing = pn_resource_add(world, &drawing_type);
    drawing->camera.zoom = drawing->shown_camera.zoom = drawing->earlier_camera.zoom = 1;
    drawing->camera_cuts = true;
    pn_system_add(world, &(pn_system){"publish_drawing", PN_PHASE_SEND, publish_tick, drawing});
    pn_system_add(world, &(pn_system){"publish_frame", PN_PHASE_RENDER, publish_frame, drawing});
}

const pn_plugin pn_draw_plugin = {"draw", build};

pn_image_def pn_image_defaults(void)
{
    return (pn_image_def){.scale = {1, 1}, .pivot = {0.5f, 0.5f}, .color = PN_WHITE};
}

static void add_image(pn_world* world, pni_layer* layer, const pn_image_def* def)
{
    if (def->image) {
        pni_asset_touch(world, pni_image_asset(def->image));
        *pni_layer_add_image(layer, def->sorting_order) = *def;
    }
}

void pn_draw_image(pn_world* world, const pn_image_def* def)
{
    add_image(world, &open_list(world)->world, def);
}

void pn_draw_ui_image(pn_world* world, const pn_image_def* def)
{
    add_image(world, &open_list(world)->ui, def);
}

// Images are cut to whole pixels, which would take one from a size that is a hair short.
static pn_image_def rectangle(pn_world* world, pn_vec2 position, pn_vec2 pixels, pn_color color)
{
    const pn_image* square = pn_image_named(world, "");
    float side = pn_image_size(world, square).x;
    pn_vec2 scale = {roundf(pixels.x) / side, roundf(pixels.y) / side};
    return (pn_image_def){.image = square, .position = position, .scale = scale, .color = color};
}

void pn_draw_rectangle(pn_world* world, pn_vec2 center, pn_vec2 size, pn_color color)
{
    float scale = pni_settings_of(world)->pixels_per_meter;
    pn_image_def def = rectangle(world, center, (pn_vec2){size.x * scale, size.y * scale}, color);
    def.pivot = (pn_vec2){0.5f, 0.5f};
    pn_draw_image(world, &def);
}

void pn_draw_ui_rectangle(pn_world* world, pn_vec2 top_left, pn_vec2 size, pn_color color)
{
    pn_image_def def = rectangle(world, top_left, size, color);
    pn_draw_ui_image(world, &def);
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
    pni_asset* font = pni_asset_use(world, PN_ASSET_FONT, def->font);
    if (!font->data) {
        font = pni_asset_use(world, PN_ASSET_FONT, "");
    }
    pni_draw_list* list = open_list(world);
    size_t first = list->characters.count;
    size_t length = strlen(def->text);
    pni_reserve(list->characters, first + length + 1);
    memcpy(list->characters.items + first, def->text, length + 1);
    list->characters.count += length + 1;
    pni_push(list->texts, ((pni_text_draw){font, first, def->size, def->x, def->y, def->color}));
}

void pn_draw_pixel(pn_world* world, int32_t x, int32_t y, pn_color color)
{
    pni_draw_list* list = open_list(world);
    pni_push(list->pixels, ((pni_pixel_draw){x, y, color}));
}
