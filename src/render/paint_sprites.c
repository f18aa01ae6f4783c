#include "render/scenery.h"
#include "render/sprite.h"

/// The bits of an item's `part`.
enum {
    BLEND_BITS = 0xff,
    LINEAR = 1 << 8,
    ROTATED = 1 << 9,
};

enum {
    CACHE_LINE = 64,
    LONGEST_RUN = 32, // which is then still in the cache
};

/// All that is the same for sprites which differ only in their place, colour and order.
typedef struct look {

    pni_asset* image; ///< NULL if it shows nothing.
    pni_rectangle area;
    uint32_t part;
    pn_vec2 corner, size; ///< Of the area, in the sprite's own units. A flip makes the size negative.
} look;

typedef struct gathering {
    pni_scenery* scenery;
    pni_cel_memo memo;

} gathering;

static pni_style style_of(const pni_item* item)
{
    return (pni_style){.blend = (pn_blend)(item->part & BLEND_BITS), .linear = item->part & LINEAR};
}

// The item's frame takes the unit square to the upright area.
static inline void paint_area(pni_painter* painter, const pni_item* item, pni_asset* image)
{
    const pni_uploaded_image* uploaded = pni_painter_image(painter, image);
    if (!uploaded) {
        return;
    }
    pn_vec2 top_left = item->frame.origin;
    pn_vec2 top_right = pn_vec2_add(top_left, item->frame.x);
    pn_vec2 bottom_left = pn_vec2_add(top_left, item->frame.y);
    pn_vec2 bottom_right = pn_vec2_add(top_right, item->frame.y);
    if (item->part & ROTATED) {
        pn_vec2 corners[] = {bottom_left, top_left, bottom_right, top_right};
        pni_paint_area(painter, &uploaded->region, item->area, corners, item->color);
    } else {
        pn_vec2 corners[] = {top_left, top_right, bottom_left, bottom_right};
        pni_paint_area(painter, &uploaded->region, item->area, corners, item->color);
    }
}

static void paint_plain(pni_scenery* scenery, const pni_item* item)
{
    const pni_style* style = &scenery->painter->style;
    if (style->shader ||
        (item->part & (BLEND_BITS | LINEAR)) != (style->blend | (style->linear ? LINEAR : 0u))) {
        pni_painter_restyle(scenery->painter, style_of(item));
    }
    paint_area(scenery->painter, item, item->data);
}

static void paint_shaded(pni_scenery* scenery, const pni_item* item)
{
    const pn_sprite* sprite = item->data;
    pni_cel cel;
    if (sprite->shader && pni_sprite_cel(scenery->world, sprite, &(pni_cel_memo){0}, &cel)) {
        pni_style style = style_of(item);
        style.shader = pni_asset_use(scenery->world, PN_ASSET_SHADER, sprite->shader);
        style.uniforms = sprite->uniforms.count > 0 ? &sprite->uniforms : NULL;
        pni_painter_style(scenery->painter, style);
        paint_area(scenery->painter, item, cel.image);
    }
}

static look look_of(gathering* self, const pn_sprite* sprite, bool on_screen)
{
    pni_cel cel;
    if (!pni_sprite_cel(self->scenery->world, sprite, &self->memo, &cel) || !cel.area.width ||
        !cel.area.height) {
        return (look){0};
    }
    pn_vec2 scale = pni_sprite_scale(sprite, &cel, on_screen ? 1 : 1 / self->scenery->pixels_per_meter);
    scale = (pn_vec2){sprite->flip_x ? -scale.x : scale.x, sprite->flip_y ? -scale.y : scale.y};
    pn_vec2 pivot = {cel.pivot.x * cel.size.x, cel.pivot.y * cel.size.y};
    pivot = self->scenery->snaps ? (pn_vec2){floorf(pivot.x), floorf(pivot.y)} : pivot;
    pn_vec2 area =
        cel.rotated ? (pn_vec2){cel.area.height, cel.area.width} : (pn_vec2){cel.area.width, cel.area.height};
    return (look){
        .image = cel.image,
        .area = cel.area,
        .part = (sprite->blend & BLEND_BITS) | (sprite->filter == PN_FILTER_LINEAR ? LINEAR : 0) |
                (cel.rotated ? ROTATED : 0),
        .corner = {(cel.corner.x - pivot.x) * scale.x + sprite->offset.x,
                   (cel.corner.y - pivot.y) * scale.y + sprite->offset.y},
        .size = {area.x * scale.x, area.y * scale.y},
    };
}

static inline bool same_name(const char* a, const char* b)
{
    return a == b || (a && b && strcmp(a, b) == 0);
}

// Bytes that differ for no reason only cost a second look.
static inline bool look_alike(const pn_sprite* a, const pn_sprite* b)
{
    const size_t first = offsetof(pn_sprite, size);
    return memcmp((const char*)a + first, (const char*)b + first, offsetof(pn_sprite, uniforms) - first) ==
               0 &&
           same_name(a->image, b->image) && same_name(a->sheet, b->sheet);
}

// Takes the unit square to the look's area, where `own` takes the sprite's units to the canvas.
static inline pni_affine frame_of(const look* shown, pni_affine own)
{
    return (pni_affine){pn_vec2_scale(own.x, shown->size.x), pn_vec2_scale(own.y, shown->size.y),
                        pni_affine_point(&own, shown->corner)};
}

static inline bool is_seen(const pni_affine* frame, pn_vec2 extent)
{
    // Twice the distance between the centres, against the sum of the sizes.
    pn_vec2 apart = {2 * frame->origin.x + frame->x.x + frame->y.x - extent.x,
                     2 * frame->origin.y + frame->x.y + frame->y.y - extent.y};
    return fabsf(apart.x) <= fabsf(frame->x.x) + fabsf(frame->y.x) + extent.x &&
           fabsf(apart.y) <= fabsf(frame->x.y) + fabsf(frame->y.y) + extent.y;
}

static inline pni_item item_of(pn_sprite* sprite, const look* shown, pni_affine frame, pn_color color)
{
    return (pni_item){frame,
                      color,
                      shown->part,
                      shown->area,
                      sprite->shader ? paint_shaded : paint_plain,
                      sprite->shader ? (void*)sprite : shown->image};
}

static void gather_one(gathering* self, const pn_chunk* chunk, size_t row)
{
    pni_scenery* scenery = self->scenery;
    pn_sprite* sprite = (pn_sprite*)chunk->columns[0] + row;
    pni_placement placement;
    if (sprite->internal.disabled || !pni_place_row(&scenery->placer, chunk, row, &placement)) {
        return;
    }
    look shown = look_of(self, sprite, placement.on_screen);
    pni_affine frame = frame_of(&shown, pni_scenery_frame(scenery, &placement));
    if (shown.image && is_seen(&frame, scenery->extent)) {
        placement.z += sprite->sort_by_y ? placement.frame.origin.y : 0;
        pni_item* item =
            pni_scenery_add(scenery, &placement, frame, sprite->sorting_order, sprite->internal.serial);
        *item = item_of(sprite, &shown, frame, pni_multiply_colors(sprite->color, item->color));
    } else {
        scenery->painter->culled += shown.image != NULL;
    }
}

// gather_one for sprites that look alike and stand alone, of which there may be a hundred thousand. What the
// loop reads is copied first, or else each store would make the compiler read it again.
static void gather_run(gathering* self, const pn_chunk* chunk, size_t first, size_t end)
{
    pn_sprite* sprites = chunk->columns[0];
    const pn_transform* transforms = chunk->optional[0];
    const look shown = look_of(self, &sprites[first], false);
    const pni_placer placer = self->scenery->placer;
    const pni_affine to_canvas = self->scenery->to_canvas;
    const pn_vec2 extent = self->scenery->extent;
    const bool snaps = self->scenery->snaps;
    pni_item_list* list = &self->scenery->in_world;
    size_t count = list->items.count;
    pni_reserve(list->items, count + end - first);
    pni_reserve(list->ranks, count + end - first);
    size_t culled = 0;
    for (size_t i = first; shown.image && i < end; i++) {
        // Waiting for the next runs, and their names, would take as long as all the rest.
        if (i + 2 * LONGEST_RUN < chunk->count) {
            const pn_sprite* next = &sprites[i + LONGEST_RUN];
            PNI_PREFETCH(next->image ? next->image : next->sheet);
            for (size_t byte = 0; byte < sizeof *next; byte += CACHE_LINE) {
                PNI_PREFETCH((const char*)(next + LONGEST_RUN) + byte);
            }
        }
        if (sprites[i].internal.disabled || !transforms[i].visible) {
            continue;
        }
        pni_affine local = pni_local_frame(&placer, chunk->entities[i], &transforms[i], false);
        pni_affine frame = frame_of(&shown, pni_snap(pni_affine_multiply(&to_canvas, &local), snaps));
        if (!is_seen(&frame, extent)) {
            culled++;
            continue;
        }
        float z = transforms[i].position.z + (sprites[i].sort_by_y ? local.origin.y : 0);
        list->ranks.items[count] = (pni_rank){pni_depth_of(sprites[i].sorting_order, z),
                                              sprites[i].internal.serial, (uint32_t)count};
        list->items.items[count++] = item_of(&sprites[i], &shown, frame, sprites[i].color);
    }
    list->items.count = list->ranks.count = count;
    self->scenery->painter->culled += culled;
}

static size_t end_of_run(const pni_placer* placer, const pn_chunk* chunk, size_t first)
{
    const pn_sprite* sprites = chunk->columns[0];
    size_t end = first;
    while (end < PNI_MIN(first + LONGEST_RUN, chunk->count) && pni_stands_alone(placer, chunk, end) &&
           (end == first || look_alike(&sprites[end], &sprites[first]))) {

        end++;
    }
    return end;
}

static void gather_chunk(pn_world* world, const pn_chunk* chunk, void* context)
{
    (void)world;
    gathering* self = context;
    for (size_t row = 0; row < chunk->count;) {
        size_t end = end_of_run(&self->scenery->placer, chunk, row);
        end > row ? gather_run(self, chunk, row, end) : gather_one(self, chunk, row);
        row = PNI_MAX(end, row + 1);
    }
}

void pni_sprites_gather(pni_scenery* scenery)
{
    pn_query query = pni_placed_query(&scenery->placer, &pn_sprite_type);
    pn_each(scenery->world, &query, gather_chunk, &(gathering){scenery});
}
