#include "render/scenery.h"
#include "render/sprite.h"

/// The bits of an item's `part`.
enum {
    BLEND_BITS = 0xff,
    LINEAR = 1 << 8,
    ROTATED = 1 << 9,
};

/// All that is the same for sprites which differ only in their place, colour and order.
typedef struct look {
    const pn_sprite* sprite;
    bool on_screen;
    pni_asset* image; ///< NULL if it shows nothing.
    pni_rectangle area;
    uint32_t part;
    pn_vec2 corner, size; ///< Of the area, in the sprite's own units. A flip makes the size negative.
} look;

typedef struct gathering {
    pni_scenery* scenery;
    pni_cel_memo memo;
    look last;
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

static void find_look(gathering* self, const pn_sprite* sprite, bool on_screen)
{
    look* found = &self->last;
    *found = (look){sprite, on_screen};
    pni_cel cel;
    if (!pni_sprite_cel(self->scenery->world, sprite, &self->memo, &cel) || !cel.area.width ||
        !cel.area.height) {
        return;
    }
    pn_vec2 scale = pni_sprite_scale(sprite, &cel, on_screen ? 1 : 1 / self->scenery->pixels_per_meter);
    scale = (pn_vec2){sprite->flip_x ? -scale.x : scale.x, sprite->flip_y ? -scale.y : scale.y};
    pn_vec2 pivot = {cel.pivot.x * cel.size.x, cel.pivot.y * cel.size.y};
    pivot = self->scenery->snaps ? (pn_vec2){floorf(pivot.x), floorf(pivot.y)} : pivot;
    found->image = cel.image;
    found->area = cel.area;
    found->part = (sprite->blend & BLEND_BITS) | (sprite->filter == PN_FILTER_LINEAR ? LINEAR : 0) |
                  (cel.rotated ? ROTATED : 0);
    found->corner = (pn_vec2){(cel.corner.x - pivot.x) * scale.x + sprite->offset.x,
                              (cel.corner.y - pivot.y) * scale.y + sprite->offset.y};
    found->size = (pn_vec2){(float)(cel.rotated ? cel.area.height : cel.area.width) * scale.x,
                            (float)(cel.rotated ? cel.area.width : cel.area.height) * scale.y};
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

static inline void gather(gathering* self, pn_sprite* sprite, pni_placement placement)
{
    pni_scenery* scenery = self->scenery;
    const look* shown = &self->last;
    if (!shown->sprite || shown->on_screen != placement.on_screen || !look_alike(sprite, shown->sprite)) {
        find_look(self, sprite, placement.on_screen);
    }
    pni_affine own = pni_scenery_frame(scenery, &placement);
    pni_affine frame = {pn_vec2_scale(own.x, shown->size.x), pn_vec2_scale(own.y, shown->size.y),
                        pni_affine_point(&own, shown->corner)};
    pn_vec2 center = pni_affine_point(&frame, (pn_vec2){0.5f, 0.5f});
    pn_vec2 reach = {(fabsf(frame.x.x) + fabsf(frame.y.x)) / 2, (fabsf(frame.x.y) + fabsf(frame.y.y)) / 2};
    if (!shown->image ||
        !pni_scenery_shows(scenery, (pni_box){pn_vec2_subtract(center, reach), pn_vec2_add(center, reach)})) {
        return;
    }

    placement.z += sprite->sort_by_y ? placement.frame.origin.y : 0;
    pni_item* item =
        pni_scenery_add(scenery, &placement, frame, sprite->sorting_order, sprite->internal.serial);
    item->color = placement.opacity < 1 ? pni_multiply_colors(sprite->color, item->color) : sprite->color;
    item->area = shown->area;
    item->part = shown->part;
    item->paint = sprite->shader ? paint_shaded : paint_plain;
    item->data = sprite->shader ? (void*)sprite : shown->image;
}

// Each name is somewhere else in memory, and waiting for it would take as long as all the rest.
static inline void look_ahead(const pn_chunk* chunk, size_t row)
{
    enum {
        DISTANCE = 8
    };
    const pn_sprite* sprites = chunk->columns[0];
    const pni_actor* actors = chunk->optional[3];
    if (row + DISTANCE < chunk->count) {
        const pn_sprite* coming = &sprites[row + DISTANCE];
        PNI_PREFETCH(coming->image ? coming->image : coming->sheet);
        PNI_PREFETCH(actors ? &actors[row + DISTANCE].parent : NULL);
    }
}

// pni_scenery_each, without a call for each of what may be a hundred thousand.
static void gather_chunk(pn_world* world, const pn_chunk* chunk, void* context)
{
    (void)world;
    gathering* self = context;
    pni_placer* placer = &self->scenery->placer;
    pn_sprite* sprites = chunk->columns[0];
    const pn_transform* transforms = chunk->optional[0];
    for (size_t i = 0; i < chunk->count; i++) {
        look_ahead(chunk, i);
        pni_placement placement;
        if (pni_stands_alone(chunk, i)) {
            placement =
                (pni_placement){pni_local_frame(placer, chunk->entities[i], &transforms[i], false),
                                transforms[i].position.z, .opacity = 1, .visible = transforms[i].visible};
        } else {
            pni_placement found;
            found.visible = pni_place_row(placer, chunk, i, &found);
            placement = found;
        }
        if (placement.visible && !sprites[i].internal.disabled) {
            gather(self, &sprites[i], placement);
        }
    }
}

void pni_sprites_gather(pni_scenery* scenery)
{
    pn_query query = pni_placed_query(&pn_sprite_type);
    pn_each(scenery->world, &query, gather_chunk, &(gathering){scenery});
}
