#include "assets/font.h"

#include "base/log.h"

#include <freetype/freetype.h>
#include <freetype/ftoutln.h>
#include <hb.h>
#include <math.h>

enum {
    UNITS_PER_PIXEL = 64,
    MAX_GLYPH_SIDE = 4096,
    MAX_EM_SIZE = 65535, // FreeType's own limit
};

extern const pni_embedded pni_default_font[];

// HarfBuzz places the glyphs, from unhinted advances, and FreeType draws them.
struct pni_font {
    char* owned_bytes;
    FT_Library library;
    FT_Face face;
    int face_size;
    hb_font_t* shaper;
    hb_buffer_t* buffer;
};

static void release(void* data)
{
    pni_font* font = data;
    hb_buffer_destroy(font->buffer);
    hb_font_destroy(font->shaper);
    FT_Done_FreeType(font->library);
    free(font->owned_bytes);
    free(font);
}

static pni_font* open_font(const void* data, size_t size)
{
    pni_font* font = pni_alloc(sizeof *font);
    if (FT_Init_FreeType(&font->library) ||
        FT_New_Memory_Face(font->library, data, (FT_Long)size, 0, &font->face) ||
        !FT_IS_SCALABLE(font->face) || !FT_IS_SFNT(font->face) || font->face->units_per_EM == 0) {
        release(font);
        return NULL;
    }
    hb_blob_t* blob = hb_blob_create(data, (unsigned)size, HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t* face = hb_face_create(blob, 0);
    font->shaper = hb_font_create(face);
    font->buffer = hb_buffer_create();
    hb_face_destroy(face);
    hb_blob_destroy(blob);
    return font;
}

static size_t big_endian(const uint8_t* bytes, size_t count)
{
    size_t value = 0;
    for (size_t i = 0; i < count; i++) {
        value = value << 8 | bytes[i];
    }
    return value;
}

// FreeType passes over a table that runs off the end of the file, and the font then draws nothing.
static bool tables_fit(const uint8_t* data, size_t size)
{
    enum {
        FIRST_FONT = 12,
        TABLE_COUNT = 4,
        FIRST_RECORD = 12,
        RECORD_SIZE = 16,
        RECORD_OFFSET = 8,
        RECORD_LENGTH = 12,
    };
    if (size < FIRST_RECORD + RECORD_SIZE || memcmp(data, "wOF", 3) == 0) {
        return false;
    }
    // Of a collection, the first font is used.
    size_t start = memcmp(data, "ttcf", 4) == 0 ? big_endian(data + FIRST_FONT, 4) : 0;
    if (start + FIRST_RECORD > size) {
        return false;
    }
    size_t count = big_endian(data + start + TABLE_COUNT, 2);
    for (size_t at = start + FIRST_RECORD; count > 0; count--, at += RECORD_SIZE) {
        if (at + RECORD_SIZE > size ||
            big_endian(data + at + RECORD_OFFSET, 4) + big_endian(data + at + RECORD_LENGTH, 4) > size) {
            return false;
        }
    }
    return true;
}

static void* decode(pni_bytes* bytes, pn_error* error)
{
    pni_font* font =
        tables_fit((uint8_t*)bytes->data, bytes->size) ? open_font(bytes->data, bytes->size) : NULL;
    if (!font) {
        pni_fail(error, "the font is cut off or damaged, or is not a TrueType or OpenType outline font");
        return NULL;
    }
    font->owned_bytes = bytes->data;
    *bytes = (pni_bytes){0};
    return font;
}

static void* default_font(void)
{
    return open_font(pni_default_font[0].data, pni_default_font[0].size);
}

static size_t measure(const void* data)
{
    const pni_font* font = data;
    return font->face->stream->size;
}

const pni_reader pni_font_reader = {
    .shelf = {"font", "resources/fonts", {".ttf", ".otf"}, 64 * PNI_MEBIBYTE, .takes_paths = true},
    .decode = decode,
    .release = release,
    .measure = measure,
    .built_in = default_font,
};

pni_line_metrics pni_font_metrics(const pni_font* font, int size)
{
    double em = PNI_CLAMP(size, 0, MAX_EM_SIZE);
    double units = font->face->units_per_EM;
    return (pni_line_metrics){
        .ascent = (int)ceil(font->face->ascender * em / units),
        .height = (int)ceil(font->face->height * em / units),
    };
}

static void shape_buffer(pni_font* font, int size)
{
    int scale = PNI_CLAMP(size, 0, MAX_EM_SIZE) * UNITS_PER_PIXEL;
    hb_font_set_scale(font->shaper, scale, scale);
    // Left alone, the language would come from the player's locale.
    hb_buffer_set_language(font->buffer, hb_language_from_string("und", -1));
    hb_buffer_guess_segment_properties(font->buffer);
    hb_shape(font->shaper, font->buffer, NULL, 0);
}

void pni_font_shape(pni_font* font, int size, const char* text, size_t length, pni_shaped_line* line)
{
    hb_buffer_clear_contents(font->buffer);
    hb_buffer_add_utf8(font->buffer, text, (int)length, 0, (int)length);
    shape_buffer(font, size);

    unsigned count = 0;
    const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(font->buffer, &count);
    const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(font->buffer, NULL);
    pni_reserve(*line, count);
    line->count = count;
    int64_t pen = 0;
    for (unsigned i = 0; i < count; i++) {
        line->items[i] = (pni_shaped_glyph){
            .glyph = glyphs[i].codepoint,
            .x = (float)(pen + positions[i].x_offset) / UNITS_PER_PIXEL,
            .y = (float)-positions[i].y_offset / UNITS_PER_PIXEL,
        };
        pen += positions[i].x_advance;
    }
}

void pni_font_shape_run(pni_font* font, int size, const pni_text_run* run, pni_run_glyphs* glyphs)
{
    hb_buffer_clear_contents(font->buffer);
    hb_buffer_add_utf32(font->buffer, run->characters, (int)run->count, (unsigned)run->start,
                        (int)(run->end - run->start));
    hb_buffer_set_script(font->buffer, (hb_script_t)run->script);
    hb_buffer_set_direction(font->buffer, run->right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    shape_buffer(font, size);

    unsigned count = 0;
    const hb_glyph_info_t* shaped = hb_buffer_get_glyph_infos(font->buffer, &count);
    const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(font->buffer, NULL);
    pni_reserve(*glyphs, glyphs->count + count);
    for (unsigned i = 0; i < count; i++) {
        glyphs->items[glyphs->count++] = (pni_run_glyph){
            .glyph = shaped[i].codepoint,
            .cluster = shaped[i].cluster,
            .offset = {(float)positions[i].x_offset / UNITS_PER_PIXEL,
                       -(float)positions[i].y_offset / UNITS_PER_PIXEL},
            .advance = (float)positions[i].x_advance / UNITS_PER_PIXEL,
        };
    }
}

bool pni_font_covers(pni_font* font, const uint32_t* characters, size_t count)
{
    hb_codepoint_t glyph = 0;
    if (count == 1 && hb_font_get_nominal_glyph(font->shaper, characters[0], &glyph)) {
        return true;
    }
    // Shaping composes and decomposes accents, makes up spaces and hides joiners, so only it can tell.
    hb_buffer_clear_contents(font->buffer);
    hb_buffer_add_utf32(font->buffer, characters, (int)count, 0, (int)count);
    shape_buffer(font, 1);
    unsigned glyph_count = 0;
    const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(font->buffer, &glyph_count);
    for (unsigned i = 0; i < glyph_count; i++) {
        if (glyphs[i].codepoint == 0) {
            return false;
        }
    }
    return true;
}

pni_glyph_bitmap pni_font_rasterize(pni_font* font, int size, uint32_t glyph, float shift)
{
    if (font->face_size != size) {
        font->face_size = FT_Set_Pixel_Sizes(font->face, 0, (FT_UInt)size) ? 0 : size;
    }
    if (font->face_size <= 0) {
        return (pni_glyph_bitmap){0};
    }
    // Light hinting moves outlines only up and down, so they still fit the unhinted advances.
    FT_GlyphSlot slot = font->face->glyph;
    if (FT_Load_Glyph(font->face, glyph, FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP) ||
        slot->format != FT_GLYPH_FORMAT_OUTLINE ||
        PNI_MAX(slot->metrics.width, slot->metrics.height) > (FT_Pos)MAX_GLYPH_SIDE * UNITS_PER_PIXEL) {
        return (pni_glyph_bitmap){0};
    }
    FT_Outline_Translate(&slot->outline, (FT_Pos)(shift * UNITS_PER_PIXEL), 0);
    if (FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL)) {
        return (pni_glyph_bitmap){0};
    }

    const FT_Bitmap* bitmap = &slot->bitmap;
    pn_color* pixels = pni_alloc(sizeof(pn_color) * bitmap->width * bitmap->rows);
    for (size_t y = 0; y < bitmap->rows; y++) {
        for (size_t x = 0; x < bitmap->width; x++) {
            pixels[y * bitmap->width + x] =
                (pn_color){255, 255, 255, bitmap->buffer[y * (size_t)bitmap->pitch + x]};
        }
    }
    return (pni_glyph_bitmap){
        .image = {(int)bitmap->width, (int)bitmap->rows, pixels},
        .left = slot->bitmap_left,
        .top = -slot->bitmap_top,
    };
}
