// Glyphs on the GPU, and the painting of text.
#include "render/paint_text.h"

enum {
    // Small text is rasterised at this many offsets within a pixel, which keeps its spacing even.
    GLYPH_PHASES = 4,
    MAX_PHASED_SIZE = 48,

    // In place of a phase: with a clear pixel all round, into which a linear filter fades its edges.
    BORDERED = GLYPH_PHASES,

    // Text whose size is animated leaves glyphs behind. Past this much, the atlas starts afresh.
    GLYPH_PIXEL_BUDGET = 2 * PNI_PAGE_SIDE * PNI_PAGE_SIDE,
};

// Larger text is stretched from this size, unless it asks for more.
#define LARGEST_ZOOMED 256.0f

typedef struct glyph_look {
    const pni_asset* font; // with its data
    uint32_t glyph;
    int32_t size;
    pn_color color;
} glyph_look;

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

static void add_border(pni_glyph_bitmap* bitmap)
{
    pni_image inner = bitmap->image;
    size_t width = (size_t)inner.width + 2;
    pn_color* pixels = pni_alloc(width * ((size_t)inner.height + 2) * sizeof *pixels);
    for (size_t row = 0; row < (size_t)inner.height; row++) {
        memcpy(pixels + (row + 1) * width + 1, inner.pixels + row * (size_t)inner.width,
               (size_t)inner.width * sizeof *pixels);
    }
    free(inner.pixels);
    *bitmap =
        (pni_glyph_bitmap){{inner.width + 2, inner.height + 2, pixels}, bitmap->left - 1, bitmap->top - 1};
}

static const uploaded_glyph* find_glyph(pni_painter* painter, pni_font* font, glyph_key key)
{
    uploaded_glyph* glyph = pni_map_find(&painter->glyphs, &key, sizeof key);
    if (glyph) {
        return glyph;
    }
    if (painter->glyph_pixels > GLYPH_PIXEL_BUDGET) {
        pni_painter_start_afresh(painter);
    }
    glyph = pni_alloc(sizeof *glyph);
    pni_glyph_bitmap bitmap =
        pni_font_rasterize(font, key.size, key.glyph, (float)(key.phase % GLYPH_PHASES) / GLYPH_PHASES);
    if (key.phase == BORDERED && bitmap.image.width > 0) {
        add_border(&bitmap);
    }
    int width = bitmap.image.width;
    int height = bitmap.image.height;
    if (width > 0 && height > 0 && width <= PNI_PAGE_SIDE && height <= PNI_PAGE_SIDE) {
        glyph->corner = (pn_vec2){(float)bitmap.left, (float)bitmap.top};
        glyph->size = (pn_vec2){(float)width, (float)height};
        glyph->region = pni_painter_upload(painter, &bitmap.image);
        painter->glyph_pixels += (size_t)width * (size_t)height;
    }
    free(bitmap.image.pixels);
    pni_map_insert(&painter->glyphs, &key, sizeof key, glyph);
    return glyph;
}

// Upright, and pixel for pixel in the framebuffer. `look` has the size that it has on the canvas.
static void paint_glyph(pni_painter* painter, glyph_look look, pn_vec2 origin)
{
    pn_vec2 density = painter->density;
    density = (float)look.size * density.y > PN_MAX_FONT_SIZE ? (pn_vec2){1, 1}
                                                              : density; // it would not fit a page
    int32_t size = (int32_t)fmaxf(roundf((float)look.size * density.y), 1);
    float phases = size <= MAX_PHASED_SIZE ? GLYPH_PHASES : 1;
    float x = roundf(origin.x * density.x * phases) / phases;
    pn_vec2 pixel = {floorf(x), roundf(origin.y * density.y)};
    glyph_key key = {look.font->index, look.font->version, look.glyph, size,
                     (int32_t)((x - pixel.x) * GLYPH_PHASES)};
    const uploaded_glyph* glyph = find_glyph(painter, look.font->data, key);
    if (glyph->size.x > 0) {
        pn_vec2 corner = pn_vec2_add(pixel, glyph->corner);
        pni_paint_upright(painter, &glyph->region, (pn_vec2){corner.x / density.x, corner.y / density.y},
                          (pn_vec2){glyph->size.x / density.x, glyph->size.y / density.y}, look.color);
    }
}

// `frame` takes its pixels, from its origin, to the canvas. It needs a linear filter.
static void paint_turned_glyph(pni_painter* painter, glyph_look look, const pni_affine* frame)
{
    glyph_key key = {look.font->index, look.font->version, look.glyph, look.size, BORDERED};
    const uploaded_glyph* glyph = find_glyph(painter, look.font->data, key);
    pn_vec2 corners[4];
    for (int i = 0; i < 4; i++) {
        pn_vec2 along = {i & 1 ? glyph->size.x : 0, i & 2 ? glyph->size.y : 0};
        corners[i] = pni_affine_point(frame, pn_vec2_add(glyph->corner, along));
    }
    if (glyph->size.x > 0) {
        pni_rectangle whole = {0, 0, (uint16_t)glyph->size.x, (uint16_t)glyph->size.y};
        pni_paint_area(painter, &glyph->region, whole, corners, look.color);
    }
}

void pni_paint_text(pni_painter* painter, const pni_text_draw* draw, const char* text, pn_vec2 extent)
{
    if (!pni_painter_has_data(painter, draw->font)) {
        return;
    }
    pni_font* font = draw->font->data;
    pni_line_metrics metrics = pni_font_metrics(font, draw->size);
    float reach = PNI_GLYPH_REACH * (float)draw->size;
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
                paint_glyph(painter, (glyph_look){draw->font, shaped.glyph, draw->size, draw->color}, origin);
            }
        }
        text += length;
        text += *text == '\r';
        text += *text == '\n';
        baseline += (float)metrics.height;
    }
}

// Glyphs are rasterised at the size at which they appear. While that is changing they are stretched from a
// few sizes, so that they neither shimmer nor flood the atlas.
typedef struct fit {
    int32_t size;
    bool is_exact;
} fit;

static fit fit_of(const pni_affine* frame, float size, float density)
{
    const float tolerance = 0.01f;
    float shown = size * fmaxf(pn_vec2_length(frame->x), pn_vec2_length(frame->y));
    float largest = fmaxf(size, LARGEST_ZOOMED);
    bool is_upright = frame->x.y == 0 && frame->y.x == 0 && frame->x.x > 0 &&
                      fabsf(frame->x.x - frame->y.y) * size < tolerance;
    if (is_upright && fabsf(shown - roundf(shown)) < tolerance && shown > 0.5f &&
        shown < largest + tolerance) {
        return (fit){(int32_t)roundf(shown), true};
    }
    const float steps_per_doubling = 4;
    float stepped = exp2f(ceilf(log2f(shown * density) * steps_per_doubling) / steps_per_doubling);
    return (fit){
        (int32_t)fminf(fmaxf(ceilf(stepped), 1), fminf(largest * fmaxf(density, 1), PN_MAX_FONT_SIZE))};
}

void pni_paint_layout(pni_painter* painter, const pni_layout* layout, int32_t em, pni_affine frame,
                      pn_color color, pn_blend blend)
{
    float size = (float)PNI_CLAMP(em, 1, PN_MAX_FONT_SIZE);
    fit best = fit_of(&frame, size, painter->density.y);
    pni_box seen = pni_box_grow(painter->clip,
                                PNI_GLYPH_REACH * size * (pn_vec2_length(frame.x) + pn_vec2_length(frame.y)));
    if (best.is_exact) {
        frame.origin = pni_painter_snap(painter, frame.origin);
    }
    pni_affine own = {pn_vec2_scale(frame.x, size / (float)best.size),
                      pn_vec2_scale(frame.y, size / (float)best.size)};
    pni_painter_style(painter, (pni_style){.blend = blend, .linear = !best.is_exact});
    for (size_t i = 0; i < layout->glyphs.count; i++) {
        const pni_layout_glyph* glyph = &layout->glyphs.items[i];
        glyph_look look = {glyph->font, glyph->glyph, best.size, color};
        own.origin = pni_affine_point(&frame, glyph->position);
        if (pni_box_holds(seen, own.origin) && pni_painter_has_data(painter, glyph->font)) {
            best.is_exact ? paint_glyph(painter, look, own.origin) : paint_turned_glyph(painter, look, &own);
        }
    }
}
