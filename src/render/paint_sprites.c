#include "base/jobs.h"
#include "ecs/parallel.h"
#include "ecs/world.h"
#include "render/scenery.h"
#include "render/sprite.h"

/// The bits of an item's `part`.
enum {
    BLEND_BITS = 0xff,
    LINEAR = 1 << 8,
    ROTATED = 1 << 9,
};

enum {
    LONGEST_RUN = 32, // which is then still in the cache
    SLICES = 16,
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

// Rows of a chunk, with room for an item and a rank each.
typedef struct slice {
    size_t next, end;
    look shown;
    size_t first_item;
    pni_rank* ranks;
    size_t placed, culled;
} slice;

// gather_one for sprites that look alike and stand alone, of which there may be a hundred thousand. What the
// loop reads is copied first, or else each store would make the compiler read it again.
static void place_run(const pni_scenery* scenery, const pn_chunk* chunk, slice* part, size_t end)
{
    pn_sprite* sprites = chunk->columns[0];
    const pn_transform* transforms = chunk->optional[0];
    const look shown = part->shown;
    const pni_placer placer = scenery->placer;
    const pni_affine to_canvas = scenery->to_canvas;
    const pn_vec2 extent = scenery->extent;
    const bool snaps = scenery->snaps;
    const size_t first_item = part->first_item;
    pni_item* items = scenery->in_world.items.items + first_item;
    pni_rank* ranks = part->ranks;
    size_t count = part->placed;
    size_t culled = 0;
    for (size_t i = part->next; shown.image && i < end; i++) {
        // Waiting for the next runs, and their names, would take as long as all the rest.
        if (i + 2 * LONGEST_RUN < chunk->count) {
            const pn_sprite* next = &sprites[i + LONGEST_RUN];
            PNI_PREFETCH(next->image ? next->image : next->sheet);
            pni_prefetch_all(next + LONGEST_RUN, sizeof *next);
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
        ranks[count] = (pni_rank){pni_depth_of(sprites[i].sorting_order, z), sprites[i].internal.serial,
                                  (uint32_t)(first_item + count)};
        items[count++] = item_of(&sprites[i], &shown, frame, sprites[i].color);
    }
    part->next = end;
    part->placed = count;
    part->culled += culled;
}

// Of those that stand alone and look like the row `model`.
static size_t end_of_run(const pni_placer* placer, const pn_chunk* chunk, size_t model, size_t first,
                         size_t last)
{
    const pn_sprite* sprites = chunk->columns[0];
    size_t end = first;
    while (end < PNI_MIN(first + LONGEST_RUN, last) && pni_stands_alone(placer, chunk, end) &&
           (end == model || look_alike(&sprites[end], &sprites[model]))) {
        end++;
    }
    return end;
}

static void make_room(pni_item_list* list, size_t rows)
{
    pni_reserve(list->items, list->items.count + rows);
    pni_reserve(list->ranks, list->ranks.count + rows);
}

// Its room starts `offset` after the lists' ends.
static slice slice_of(gathering* self, const pn_chunk* chunk, size_t first, size_t end, size_t offset)
{
    pni_item_list* list = &self->scenery->in_world;
    look shown = look_of(self, (const pn_sprite*)chunk->columns[0] + first, false);
    return (slice){first, end, shown, list->items.count + offset,
                   list->ranks.items + list->ranks.count + offset};
}

// Items are reached through the ranks, so only those must have no gaps.
static void adopt(pni_scenery* scenery, const slice* part)
{
    pni_item_list* list = &scenery->in_world;
    if (part->ranks != list->ranks.items + list->ranks.count) {
        memmove(list->ranks.items + list->ranks.count, part->ranks, part->placed * sizeof(pni_rank));
    }
    list->ranks.count += part->placed;
    list->items.count = part->first_item + part->placed;
    scenery->painter->culled += part->culled;
}

static void gather_rows(gathering* self, const pn_chunk* chunk, size_t row, size_t last)
{
    while (row < last) {
        size_t end = end_of_run(&self->scenery->placer, chunk, row, row, last);
        if (end > row) {
            make_room(&self->scenery->in_world, end - row);
            slice run = slice_of(self, chunk, row, end, 0);
            place_run(self->scenery, chunk, &run, end);
            adopt(self->scenery, &run);
        } else {
            gather_one(self, chunk, row);
        }
        row = PNI_MAX(end, row + 1);
    }
}

typedef struct crowd {
    const pni_scenery* scenery;
    const pn_chunk* chunk;
    slice slices[SLICES];
} crowd;

// Only the world's thread may look up an asset, so this stops at a sprite that is unlike its slice's first.
static void place_slice(void* context, size_t index)
{
    crowd* self = context;
    slice part = self->slices[index];
    const pni_placer* placer = &self->scenery->placer;
    size_t model = part.next;
    for (size_t end; (end = end_of_run(placer, self->chunk, model, part.next, part.end)) > part.next;) {
        place_run(self->scenery, self->chunk, &part, end);
    }
    self->slices[index] = part;
}

static void gather_crowd(gathering* self, const pn_chunk* chunk)
{
    crowd all = {self->scenery, chunk};
    make_room(&self->scenery->in_world, chunk->count);
    for (size_t i = 0; i < SLICES; i++) {
        size_t first = chunk->count * i / SLICES;
        size_t end = chunk->count * (i + 1) / SLICES;
        all.slices[i] = slice_of(self, chunk, first, end, first);
    }
    pni_jobs_run(pni_world_jobs(self->scenery->world), SLICES, place_slice, &all);
    for (size_t i = 0; i < SLICES; i++) {
        adopt(self->scenery, &all.slices[i]);
    }
    for (size_t i = 0; i < SLICES; i++) {
        gather_rows(self, chunk, all.slices[i].next, all.slices[i].end);
    }
}

static void gather_chunk(pn_world* world, const pn_chunk* chunk, void* context)
{
    (void)world;
    chunk->count >= PNI_WORTH_THREADS ? gather_crowd(context, chunk)
                                      : gather_rows(context, chunk, 0, chunk->count);
}

void pni_sprites_gather(pni_scenery* scenery)
{
    pn_query query = pni_placed_query(&scenery->placer, &pn_sprite_type);
    pn_each(scenery->world, &query, gather_chunk, &(gathering){scenery});
}
