#include "render/painter.h"

#include "base/numbers.h"

#include <epoxy/gl.h>

enum {
    // Images that have been freed leave their pixels behind. Past this many, the atlas starts afresh.
    STALE_PIXEL_BUDGET = PNI_PAGE_SIDE * PNI_PAGE_SIDE / 4,
};

bool pni_painter_open(pni_painter* painter, pn_world* world, pn_error* error)
{
    painter->world = world;
    pni_batch_open(&painter->batch);
    return pni_styles_open(&painter->styles, world, error);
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
    pni_styles_close(&painter->styles);
}

void pni_painter_clip(pni_painter* painter, pni_box clip)
{
    pni_box old = painter->clip;
    if (clip.min.x == old.min.x && clip.min.y == old.min.y && clip.max.x == old.max.x &&
        clip.max.y == old.max.y) {
        return;
    }
    pni_batch_flush(&painter->batch);
    painter->clip = clip;
    clip = pni_box_intersect(clip, (pni_box){{0, 0}, painter->canvas});
    GLint left = pni_truncate(roundf(fminf(clip.min.x, painter->canvas.x) * painter->density.x));
    GLint top = pni_truncate(roundf(fminf(clip.min.y, painter->canvas.y) * painter->density.y));
    GLint right = pni_truncate(roundf(fmaxf(clip.max.x, 0) * painter->density.x));
    GLint bottom = pni_truncate(roundf(fmaxf(clip.max.y, 0) * painter->density.y));
    glEnable(GL_SCISSOR_TEST);
    glScissor(left + (GLint)painter->corner.x, top + (GLint)painter->corner.y, PNI_MAX(right - left, 0),
              PNI_MAX(bottom - top, 0));
}

void pni_painter_begin(pni_painter* painter, pn_vec2 canvas, pn_vec2 framebuffer)
{
    pni_batch_flush(&painter->batch);
    pni_batch_begin(&painter->batch);
    painter->canvas = canvas;
    painter->corner = (pn_vec2){0};
    painter->density = (pn_vec2){framebuffer.x / canvas.x, framebuffer.y / canvas.y};
    painter->clip = (pni_box){{0, 0}, canvas};
    painter->turn = PNI_AFFINE_IDENTITY;
    pni_painter_restyle(painter, (pni_style){0});
}

void pni_painter_turn(pni_painter* painter, pni_affine turn)
{
    if (turn.x.x != painter->turn.x.x || turn.x.y != painter->turn.x.y ||
        turn.origin.x != painter->turn.origin.x) {
        painter->turn = turn;
        pni_painter_restyle(painter, (pni_style){0});
    }
}

void pni_painter_restyle(pni_painter* painter, pni_style style)
{
    pni_batch_flush(&painter->batch);
    painter->style = style;
    pni_styles_apply(&painter->styles, style, painter->canvas, &painter->turn);
}

void pni_painter_start_afresh(pni_painter* painter)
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
        pni_painter_start_afresh(painter);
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

pni_region pni_painter_upload(pni_painter* painter, const pni_image* image)
{
    pni_region region;
    while (!pni_atlas_add(&painter->atlas, &painter->batch, image, &region)) {
        pni_painter_start_afresh(painter);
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
        uploaded->region = pni_painter_upload(painter, image);
    }
    uploaded->asset = asset;
    uploaded->size = size;
    uploaded->version = asset->version;
    return true;
}

bool pni_painter_has_data(const pni_painter* painter, pni_asset* asset)
{
    if (asset->dormant) {
        pni_asset_wake(painter->world, asset);
    }
    return asset->data != NULL;
}

const pni_uploaded_image* pni_painter_fetch_image(pni_painter* painter, pni_asset* asset)
{
    if (!pni_painter_has_data(painter, asset)) {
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

void pni_paint_run(pni_painter* painter, const pni_layer* layer, pni_run run, const pni_view* view)
{
    const pni_draw_source* source = run.count == 0 ? layer->sources.items[run.first] : NULL;
    pni_painter_style(painter, (pni_style){.blend = source ? source->blend : PN_BLEND_ALPHA});
    if (source) {
        source->paint(source, painter, view);
    }
    for (size_t done = 0; done < run.count;) {
        done += paint_alike(painter, layer->images.items + run.first + done, run.count - done, *view);
    }
}

void pni_paint_rectangle(pni_painter* painter, pn_vec2 corner, pn_vec2 size, pn_color color)
{
    pni_asset* white = pni_asset_find(painter->world, PN_ASSET_IMAGE, "");
    pni_paint_upright(painter, &pni_painter_image(painter, white)->region, corner, size, color);
}

void pni_paint_triangle(pni_painter* painter, const pn_vec2 corners[3], const pn_color colors[3])
{
    pni_texels texels = {
        (uint16_t)(colors[1].r | colors[1].g << 8),
        (uint16_t)(colors[1].b | colors[1].a << 8),
        (uint16_t)(colors[2].r | colors[2].g << 8),
        (uint16_t)(colors[2].b | colors[2].a << 8),
        .form = PNI_FORM_TRIANGLE,
    };
    // It reads no texture, and so joins whichever quads are waiting.
    pni_batch* batch = &painter->batch;
    *pni_batch_next(batch, batch->count > 0 ? batch->texture : painter->atlas.texture) =
        (pni_quad){corners[0], corners[1], corners[2], corners[2].x, colors[0], texels, corners[2].y};
    batch->count++;
}
