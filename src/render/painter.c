#include "render/painter.h"

#include <epoxy/gl.h>

enum {
    // Small text is rasterised at this many offsets within a pixel, which keeps its spacing even.
    GLYPH_PHASES = 4,
    MAX_PHASED_SIZE = 48,

    // Text whose size is animated leaves glyphs behind. Past this much, the atlas starts afresh.
    GLYPH_PIXEL_BUDGET = 2 * PNI_PAGE_SIDE * PNI_PAGE_SIDE,

    // Likewise for images that have been freed.
    STALE_PIXEL_BUDGET = PNI_PAGE_SIDE * PNI_PAGE_SIDE / 4,
};

typedef struct glyph_key {
    uint32_t font, font_version;
    uint32_t glyph;
    int32_t size, phase;
} glyph_key;

typedef struct uploaded_glyph {
    pn_vec2 corner;
    pn_vec2 size; // zero for a space
    pni_region region;
} uploaded_glyph;

bool pni_painter_open(pni_painter* painter, pn_world* world, pn_error* error)
{
    painter->world = world;
    return pni_batch_open(&painter->batch, error);
}

void pni_painter_close(pni_painter* painter)
{
    for (size_t i = 0; i < painter->images.count; i++) {
        glDeleteTextures(1, &painter->images.items[i].region.own_texture);
    }
    free(painter->images.items);
    free(painter->line.items);
    pni_map_free(&painter->glyphs, free);
    pni_atlas_free(&painter->atlas);
    pni_batch_close(&painter->batch);
}

// Whatever is still in use comes back as it is drawn.
static void start_afresh(pni_painter* painter)
{
    pni_batch_flush(&painter->batch);
    pni_atlas_clear(&painter->atlas);
    pni_map_free(&painter->glyphs, free);
    painter->glyph_pixels = painter->stale_pixels = 0;
    for (size_t i = 0; i < painter->images.count; i++) {
        if (!painter->images.items[i].region.own_texture) {
            painter->images.items[i].version = 0;
        }
    }
}

static size_t pixel_count(const pni_uploaded_image* image)
{
    return image->version ? (size_t)image->size.x * (size_t)image->size.y : 0;
}

static void discard(pni_painter* painter, pni_uploaded_image* image)
{
    painter->stale_pixels += image->region.own_texture ? 0 : pixel_count(image);
    glDeleteTextures(1, &image->region.own_texture);
    *image = (pni_uploaded_image){0};
}

void pni_painter_trim(pni_painter* painter)
{
    size_t unloads = pni_assets_unloads(painter->world);
    for (size_t i = 0; unloads != painter->unloads && i < painter->images.count; i++) {
        pni_uploaded_image* image = &painter->images.items[i];
        if (image->version && !image->asset->data) {
            discard(painter, image);
        }
    }
    painter->unloads = unloads;
    if (painter->stale_pixels > STALE_PIXEL_BUDGET) {
        start_afresh(painter);
        pni_atlas_free(&painter->atlas);
    }
}

size_t pni_painter_bytes(const pni_painter* painter)
{
    size_t pixels = (size_t)painter->atlas.page_count * PNI_PAGE_SIDE * PNI_PAGE_SIDE;
    for (size_t i = 0; i < painter->images.count; i++) {
        const pni_uploaded_image* image = &painter->images.items[i];
        pixels += image->region.own_texture ? pixel_count(image) : 0;
    }
    return pixels * sizeof(pn_color);
}

static pni_region add_to_atlas(pni_painter* painter, const pni_image* image)
{
    pni_region region;
    while (!pni_atlas_add(&painter->atlas, &painter->batch, image, &region)) {
        start_afresh(painter);
    }
    return region;
}

static bool upload_image(pni_painter* painter, const pni_asset* asset, pni_uploaded_image* uploaded)
{
    const pni_image* image = asset->data;
    GLint limit = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
    if (image->width > limit || image->height > limit) {
        pn_log_at(painter->world, PN_LOG_FAULT, asset->path, 0,
                  "this graphics card takes images of up to %d pixels a side", limit);
        return false;
    }
    pn_vec2 size = {(float)image->width, (float)image->height};
    if (uploaded->version && uploaded->size.x == size.x && uploaded->size.y == size.y) {
        pni_atlas_update(&painter->atlas, image, &uploaded->region);
    } else {
        discard(painter, uploaded);
        uploaded->region = add_to_atlas(painter, image);
    }
    uploaded->asset = asset;
    uploaded->size = size;
    uploaded->version = asset->version;
    return true;
}

// What a frame drew can stay on show for many ticks. Showing it does not count as a use, which keeps the
// cache the same with a window and without.
static bool has_data(const pni_painter* painter, pni_asset* asset)
{
    if (asset->dormant) {
        pni_asset_wake(painter->world, asset);
    }
    return asset->data != NULL;
}

const pni_uploaded_image* pni_painter_image(pni_painter* painter, pni_asset* asset)
{
    if (!has_data(painter, asset)) {
        return NULL;
    }
    while (painter->images.count <= asset->index) {
        pni_push(painter->images, (pni_uploaded_image){0});
    }
    pni_uploaded_image* uploaded = &painter->images.items[asset->index];
    return uploaded->version == asset->version || upload_image(painter, asset, uploaded) ? uploaded : NULL;
}

static pni_texels mirror(pni_texels texels, pn_vec2 scale)
{
    return (pni_texels){
        .left = scale.x < 0 ? texels.right : texels.left,
        .top = scale.y < 0 ? texels.bottom : texels.top,
        .right = scale.x < 0 ? texels.left : texels.right,
        .bottom = scale.y < 0 ? texels.top : texels.bottom,
        .page = texels.page,
    };
}

// Paints the images at the start of the list that have the same picture, and returns their number.
static size_t paint_alike(pni_painter* painter, const pn_image_def* defs, size_t count, pni_view view)
{
    const pni_uploaded_image* uploaded = pni_painter_image(painter, pni_image_asset(defs->image));
    if (!uploaded) {
        return 1;
    }
    pni_batch* batch = &painter->batch;
    pni_quad* quads = pni_batch_next(batch, pni_region_texture(&painter->atlas, &uploaded->region));
    count = PNI_MIN(count, batch->capacity - batch->count);

    const pni_uploaded_image image = *uploaded;
    size_t done = 0;
    size_t seen = 0;
    for (; done < count && defs[done].image == defs->image; done++) {
        const pn_image_def* def = &defs[done];
        pn_vec2 size = {image.size.x * fabsf(def->scale.x), image.size.y * fabsf(def->scale.y)};
        pn_vec2 pivot = {def->pivot.x * size.x, def->pivot.y * size.y};
        if (pni_quad_place(&quads[seen], &view, def->position, size, pivot)) {
            quads[seen].rotation = def->rotation;
            quads[seen].color = def->color;
            quads[seen].texels = image.region.texels;
            if (def->scale.x < 0 || def->scale.y < 0) {
                quads[seen].texels = mirror(image.region.texels, def->scale);
            }
            seen++;
        }
    }
    batch->count += seen;
    painter->culled += done - seen;
    return done;
}

static void paint_run(pni_painter* painter, const pni_layer* layer, size_t index, const pni_view* view)
{
    pni_run run = layer->runs.items[index];
    if (run.count == 0) {
        const pni_draw_source* source = layer->sources.items[run.first];
        source->paint(source, painter, view);
    }
    for (size_t done = 0; done < run.count;) {
        done += paint_alike(painter, layer->images.items + run.first + done, run.count - done, *view);
    }
}

void pni_paint_layers(pni_painter* painter, const pni_layer* below, const pni_layer* above,
                      const pni_view* view)
{
    size_t next = 0;
    for (size_t i = 0; i < below->runs.count; i++) {
        int32_t order = below->runs.items[i].sorting_order;
        while (next < above->runs.count && above->runs.items[next].sorting_order < order) {
            paint_run(painter, above, next++, view);
        }
        paint_run(painter, below, i, view);
    }
    while (next < above->runs.count) {
        paint_run(painter, above, next++, view);
    }
}

static void paint_upright(pni_painter* painter, const pni_region* region, pni_quad quad)
{
    quad.texels = region->texels;
    *pni_batch_next(&painter->batch, pni_region_texture(&painter->atlas, region)) = quad;
    painter->batch.count++;
}

void pni_paint_rectangle(pni_painter* painter, pn_vec2 corner, pn_vec2 size, pn_color color)
{
    pni_asset* white = pni_asset_find(painter->world, PN_ASSET_IMAGE, "");
    paint_upright(painter, &pni_painter_image(painter, white)->region,
                  (pni_quad){.pivot = corner, .size = size, .color = color});
}

static const uploaded_glyph* find_glyph(pni_painter* painter, pni_font* font, glyph_key key)
{
    uploaded_glyph* glyph = pni_map_find(&painter->glyphs, &key, sizeof key);
    if (glyph) {
        return glyph;
    }
    if (painter->glyph_pixels > GLYPH_PIXEL_BUDGET) {
        start_afresh(painter);
    }
    glyph = pni_alloc(sizeof *glyph);
    pni_glyph_bitmap bitmap = pni_font_rasterize(font, key.size, key.glyph, (float)key.phase / GLYPH_PHASES);
    int width = bitmap.image.width;
    int height = bitmap.image.height;
    if (width > 0 && height > 0 && width <= PNI_PAGE_SIDE && height <= PNI_PAGE_SIDE) {
        glyph->corner = (pn_vec2){(float)bitmap.left, (float)bitmap.top};
        glyph->size = (pn_vec2){(float)width, (float)height};
        glyph->region = add_to_atlas(painter, &bitmap.image);
        painter->glyph_pixels += (size_t)width * (size_t)height;
    }
    free(bitmap.image.pixels);
    pni_map_insert(&painter->glyphs, &key, sizeof key, glyph);
    return glyph;
}

static void paint_glyph(pni_painter* painter, const pni_text_draw* draw, uint32_t index, pn_vec2 origin)
{
    float phases = draw->size <= MAX_PHASED_SIZE ? GLYPH_PHASES : 1;
    float x = roundf(origin.x * phases) / phases;
    pn_vec2 pixel = {floorf(x), roundf(origin.y)};
    glyph_key key = {draw->font->index, draw->font->version, index, draw->size,
                     (int32_t)((x - pixel.x) * GLYPH_PHASES)};
    const uploaded_glyph* glyph = find_glyph(painter, draw->font->data, key);
    if (glyph->size.x > 0) {
        paint_upright(
            painter, &glyph->region,
            (pni_quad){.pivot = pixel, .corner = glyph->corner, .size = glyph->size, .color = draw->color});
    }
}

void pni_paint_text(pni_painter* painter, const pni_text_draw* draw, const char* text, pn_vec2 extent)
{
    if (!has_data(painter, draw->font)) {
        return;
    }
    pni_font* font = draw->font->data;
    pni_line_metrics metrics = pni_font_metrics(font, draw->size);
    float reach = 3.0f * (float)draw->size; // of a glyph from its origin
    float baseline = (float)draw->y + (float)metrics.ascent;
    while (*text && baseline - reach < extent.y) {
        size_t length = strcspn(text, "\r\n");
        painter->line.count = 0;
        if (baseline > -reach) {
            pni_font_shape(font, draw->size, text, length, &painter->line);
        }
        for (size_t i = 0; i < painter->line.count; i++) {
            pni_shaped_glyph shaped = painter->line.items[i];
            pn_vec2 origin = {(float)draw->x + shaped.x, baseline + shaped.y};
            if (origin.x > -reach && origin.x - reach < extent.x) {
                paint_glyph(painter, draw, shaped.glyph, origin);
            }
        }
        text += length;
        text += *text == '\r';
        text += *text == '\n';
        baseline += (float)metrics.height;
    }
}
