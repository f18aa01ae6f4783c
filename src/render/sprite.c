// The Sprite component, and which part of which image it shows.
#include "render/sprite.h"

#include "assets/image.h"
#include "base/numbers.h"
#include "ecs/field.h"
#include "pinion/shader.h"
#include "render/drawing.h"
#include "scene/shape.h"

/// One direction of a sprite's grid, in pixels.
typedef struct grid_axis {
    int32_t start, cell, count;
} grid_axis;

typedef struct grid {
    grid_axis x, y;
    int32_t spacing;
} grid;

static int32_t whole_pixels(float pixels, int32_t most)
{
    return PNI_CLAMP(pni_truncate(pixels), 0, most);
}

static grid_axis divide(const pn_sprite* sprite, int32_t side, float position, float size, float cell,
                        int32_t count)
{
    int32_t margin = PNI_CLAMP(sprite->margin, 0, PNI_MAX_IMAGE_SIDE);
    int32_t spacing = PNI_CLAMP(sprite->spacing, 0, PNI_MAX_IMAGE_SIDE);
    int32_t start = whole_pixels(position, side);
    int32_t room = (size >= 1 ? whole_pixels(size, side - start) : side - start) - margin + spacing;
    grid_axis axis = {start + margin, whole_pixels(cell, PNI_MAX_IMAGE_SIDE), PNI_MAX(count, 1)};
    if (axis.cell == 0) {
        axis.cell = (room - margin) / axis.count - spacing;
    } else {
        int32_t fitting = room / (axis.cell + spacing);
        axis.count = count > 1 ? PNI_MIN(count, fitting) : fitting;
    }
    axis.count = axis.cell > 0 ? PNI_MAX(axis.count, 0) : 0;
    return axis;
}

static grid grid_of(const pn_sprite* sprite, const pni_image* image)
{
    return (grid){
        divide(sprite, image->width, sprite->source_position.x, sprite->source_size.x, sprite->frame_size.x,
               sprite->columns),
        divide(sprite, image->height, sprite->source_position.y, sprite->source_size.y, sprite->frame_size.y,
               sprite->rows),
        PNI_CLAMP(sprite->spacing, 0, PNI_MAX_IMAGE_SIDE),
    };
}

static bool has_frame(pn_world* world, const pni_asset* asset, int32_t frame, int32_t count)
{
    if (count == 0) {
        pn_log(world, PN_LOG_FAULT, "a Sprite's source rectangle or grid does not fit in the image \"%.64s\"",
               asset->name);
    } else if (frame < 0 || frame >= count) {
        pn_log(world, PN_LOG_FAULT, "a Sprite asks for frame %d of the %s \"%.64s\", which has 0 to %d",
               frame, asset->reader->shelf.noun, asset->name, count - 1);
    }
    return frame >= 0 && frame < count;
}

static bool is_whole_image(const pn_sprite* sprite)
{
    return sprite->frame == 0 && sprite->columns <= 1 && sprite->rows <= 1 && sprite->margin == 0 &&
           sprite->source_position.x == 0 && sprite->source_position.y == 0 && sprite->source_size.x == 0 &&
           sprite->source_size.y == 0 && sprite->frame_size.x == 0 && sprite->frame_size.y == 0;
}

static bool find_cell(pn_world* world, const pn_sprite* sprite, pni_cel* cel)
{
    const pni_image* image = cel->image->data;
    cel->area = (pni_rectangle){0, 0, (uint16_t)image->width, (uint16_t)image->height};
    if (!is_whole_image(sprite)) {
        grid cells = grid_of(sprite, image);
        if (!has_frame(world, cel->image, sprite->frame, cells.x.count * cells.y.count)) {
            return false;
        }
        int32_t x = cells.x.start + sprite->frame % cells.x.count * (cells.x.cell + cells.spacing);
        int32_t y = cells.y.start + sprite->frame / cells.x.count * (cells.y.cell + cells.spacing);
        cel->area = (pni_rectangle){(uint16_t)x, (uint16_t)y, (uint16_t)cells.x.cell, (uint16_t)cells.y.cell};
    }
    cel->size = (pn_vec2){cel->area.width, cel->area.height};
    return true;
}

static bool is_remembered(const char** remembered, const char* name)
{
    if (*remembered && strcmp(*remembered, name) == 0) {
        return true;
    }
    *remembered = name;
    return false;
}

static pni_asset* named_image(pn_world* world, const pn_sprite* sprite, pni_cel_memo* memo)
{
    if (!is_remembered(&memo->image_name, pni_text_of(sprite->image))) {
        memo->image = pni_asset_use(world, PN_ASSET_IMAGE, memo->image_name);
    }
    return memo->image;
}

static const pni_sheet_frame* chosen_frame(pn_world* world, const pn_sprite* sprite, const pni_asset* asset)
{
    const pni_sheet* sheet = asset->data;
    if (!sprite->frame_name) {
        bool exists = has_frame(world, asset, sprite->frame, (int32_t)sheet->frames.count);
        return exists ? &sheet->frames.items[sprite->frame] : NULL;
    }
    int32_t index = pni_sheet_frame_named(sheet, sprite->frame_name);
    if (index >= 0) {
        return &sheet->frames.items[index];
    }
    enum {
        MOST_OFFERED = 1000 // since this comes again in every frame
    };
    pni_nearest nearest = {.wanted = sprite->frame_name};
    for (size_t i = 0; i < PNI_MIN(sheet->frames.count, (size_t)MOST_OFFERED); i++) {
        pni_nearest_offer(&nearest, sheet->frames.items[i].name);
    }
    pn_log_at(world, PN_LOG_FAULT, asset->path, 0, "there is no frame \"%.64s\"%s", nearest.wanted,
              nearest.hint);
    return NULL;
}

static bool find_frame(pn_world* world, const pn_sprite* sprite, pni_cel_memo* memo, pni_cel* cel)
{
    if (!is_remembered(&memo->sheet_name, sprite->sheet)) {
        memo->sheet = pni_asset_use(world, PN_ASSET_SHEET, sprite->sheet);
        memo->page_name = NULL;
    }
    const pni_sheet_frame* frame = memo->sheet->data ? chosen_frame(world, sprite, memo->sheet) : NULL;
    if (!frame) {
        return false;
    }
    if (!sprite->image && !is_remembered(&memo->page_name, pni_text_of(frame->image))) {
        memo->page = pni_sheet_image(world, memo->sheet, frame);
    }
    bool has_own_pivot = sprite->pivot.x != 0.5f || sprite->pivot.y != 0.5f;
    *cel = (pni_cel){sprite->image ? named_image(world, sprite, memo) : memo->page,
                     frame->area,
                     frame->rotated,
                     frame->size,
                     frame->corner,
                     has_own_pivot ? sprite->pivot : frame->pivot};
    const pni_image* image = cel->image->data;
    if (image && (frame->area.x + frame->area.width > image->width ||
                  frame->area.y + frame->area.height > image->height)) {
        pn_log_at(world, PN_LOG_FAULT, memo->sheet->path, 0,
                  "frames lie outside the image \"%.64s\" of %d x %d; export both again", cel->image->name,
                  image->width, image->height);
        return false;
    }
    return image && frame->size.x > 0 && frame->size.y > 0;
}

bool pni_sprite_cel(pn_world* world, const pn_sprite* sprite, pni_cel_memo* memo, pni_cel* cel)
{
    if (sprite->sheet) {
        return find_frame(world, sprite, memo, cel);
    }
    *cel = (pni_cel){.image = named_image(world, sprite, memo), .pivot = sprite->pivot};
    return cel->image->data && find_cell(world, sprite, cel);
}

const pni_sheet* pni_sprite_sheet(pn_world* world, const pn_sprite* sprite)
{
    return sprite->sheet ? pni_asset_use(world, PN_ASSET_SHEET, sprite->sheet)->data : NULL;
}

int32_t pn_sprite_frame_count(pn_world* world, pn_entity entity)
{
    const pn_sprite* sprite = pn_get(world, entity, &pn_sprite_type);
    if (!sprite) {
        return 0;
    }
    if (sprite->sheet) {
        const pni_sheet* sheet = pni_sprite_sheet(world, sprite);
        return sheet ? (int32_t)sheet->frames.count : 0;
    }
    const pni_image* image = pni_asset_use(world, PN_ASSET_IMAGE, pni_text_of(sprite->image))->data;
    grid cells = image ? grid_of(sprite, image) : (grid){0};
    return cells.x.count * cells.y.count;
}

pn_vec2 pn_sprite_size(pn_world* world, pn_entity entity)
{
    const pn_sprite* sprite = pn_get(world, entity, &pn_sprite_type);
    pni_cel cel;
    if (!sprite || !pni_sprite_cel(world, sprite, &(pni_cel_memo){0}, &cel)) {
        return (pn_vec2){0};
    }
    pn_vec2 scale = pni_sprite_scale(sprite, &cel, pni_units_per_pixel(world, entity));
    return (pn_vec2){cel.size.x * scale.x, cel.size.y * scale.y};
}

static void load_chunk(pn_world* world, const pn_chunk* chunk, void* memo)
{
    const pn_sprite* sprites = chunk->columns[0];
    for (size_t i = 0; i < chunk->count; i++) {
        pni_sprite_cel(world, &sprites[i], memo, &(pni_cel){0});
        if (sprites[i].shader) {
            pni_asset_use(world, PN_ASSET_SHADER, sprites[i].shader);
        }
    }
}

// Where nothing is drawn, what sprites name must still be loaded, and be reported if it is missing.
void pni_sprites_load(pn_world* world, void* context)
{
    (void)context;
    if (!pni_drawing_of(world)->has_renderer) {
        pn_each(world, &(pn_query){.with = {&pn_sprite_type}}, load_chunk, &(pni_cel_memo){0});
    }
}

static void add_sprite(pn_world* world, pn_entity entity, void* data)
{
    (void)entity;
    ((pn_sprite*)data)->internal.serial = pni_next_draw_serial(world);
}

static void set_uniform(pn_world* world, pn_entity entity, const void* arguments, void* results)
{
    (void)results;
    const pn_uniform* given = arguments;
    pn_sprite_set_uniform(world, entity, pni_text_of(given->name), given->value.items, given->value.count);
}

static void get_frame_count(pn_world* world, pn_entity entity, const void* arguments, void* count)
{
    (void)arguments;
    *(int32_t*)count = pn_sprite_frame_count(world, entity);
}

static const pn_type uniform_arguments = {
    PN_TYPE(pn_uniform, "SetUniform"),
    PN_FIELDS({PN_FIELD(pn_uniform, name, PN_TEXT)},
              {PN_FIELD(pn_uniform, value, PN_LIST), .element = &pn_float_item}),
};

static const pn_method methods[] = {
    {"GetSize", "The size of the frame that it shows, before the actor's scale.", .get_vec2 = pn_sprite_size},
    {"GetFrameCount", "How many frames its sheet or grid has.", .call = get_frame_count,
     .results = &pn_int_item},
    {"SetUniform", "As `Shader.SetUniform`, for this sprite alone.", .call = set_uniform,
     .arguments = &uniform_arguments, .required = 2},
    {0},
};

#define FIELD(member, kind) PN_FIELD(pn_sprite, member, kind)
#define PIXELS .max = PNI_MAX_IMAGE_SIDE, .unit = "pixels"

static const pn_field fields[] = {
    {FIELD(image, PN_TEXT), .asset = PN_ASSET_IMAGE,
     .doc = "Empty for the sheet's, or else a white square of 8 x 8."},
    {FIELD(color, PN_COLOR), .initial = 255, .doc = "Multiplies the image."},
    {FIELD(size, PN_VEC2), .unit = "m", .doc = "A zero follows the other side, or else the pixels."},
    {FIELD(pivot, PN_VEC2), .initial = 0.5,
     .doc = "The point that is at the actor, from [0, 0] at the top left to [1, 1]."},
    {FIELD(offset, PN_VEC2), .unit = "m", .doc = "From the actor to the pivot."},
    {FIELD(flip_x, PN_BOOL), .doc = "Mirrors it about the pivot."},
    {FIELD(flip_y, PN_BOOL), .doc = "Likewise, upside down."},
    {FIELD(filter, PN_ENUM), .choices = (const char* const[]){"nearest", "linear", NULL},
     .doc = "How it is scaled."},
    {FIELD(blend, PN_ENUM), .choices = pni_blend_names, .doc = "How it combines with what lies behind it."},
    {FIELD(sorting_order, PN_INT), .doc = "Higher is on top."},
    {FIELD(sort_by_y, PN_BOOL), .doc = "Its y is added to its z, so that what is lower stands in front."},
    {FIELD(frame, PN_INT), .max = INT32_MAX, .doc = "Of the sheet, or of the grid in reading order."},
    {FIELD(sheet, PN_TEXT), .asset = PN_ASSET_SHEET, .doc = "A JSON file from Aseprite or TexturePacker."},
    {FIELD(frame_name, PN_TEXT), .doc = "A frame of the sheet, in place of `frame`."},
    {FIELD(source_position, PN_VEC2), PIXELS, .doc = "The top left of the part of the image that is used."},
    {FIELD(source_size, PN_VEC2), PIXELS, .doc = "Of that part. A zero reaches to the image's edge."},
    {FIELD(columns, PN_INT), .initial = 1, .min = 1, .max = PNI_MAX_IMAGE_SIDE,
     .doc = "Of a grid of frames in that part."},
    {FIELD(rows, PN_INT), .initial = 1, .min = 1, .max = PNI_MAX_IMAGE_SIDE, .doc = "Likewise."},
    {FIELD(frame_size, PN_VEC2), PIXELS, .doc = "The other way to give a grid."},
    {FIELD(margin, PN_INT), PIXELS, .doc = "Around the grid."},
    {FIELD(spacing, PN_INT), PIXELS, .doc = "Between its frames."},
    {FIELD(shader, PN_TEXT), .asset = PN_ASSET_SHADER, .doc = "A fragment shader of resources/shaders."},
    {FIELD(uniforms, PN_LIST), .element = &pn_uniform_type, .flags = PN_FIELD_COSMETIC,
     .doc = "For that shader. Each has a `name`, and a `value` or an `image`."},
    {0},
};

const pn_type pn_sprite_type = {
    PN_TYPE(pn_sprite, "Sprite"),
    .doc = "Draws an image, or one frame of it.",
    .fields = fields,
    .methods = methods,
    .on_add = add_sprite,
    .internal_offset = offsetof(pn_sprite, internal),
    .disabled_offset = offsetof(pn_sprite, internal.disabled),
    .yields = true,
    .replicated = true,
};
