#include "render/scenery.h"
#include "render/sprite.h"

enum {
    BLEND_BITS = 0xff,
    LINEAR = 1 << 8,
    ROTATED = 1 << 9,
};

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
    pni_painter_style(scenery->painter, style_of(item));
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

// From the unit square to the area of the cel, in the sprite's own units.
static inline pni_box spread(const pn_sprite* sprite, const pni_cel* cel, float natural, bool snaps)
{
    pn_vec2 scale = pni_sprite_scale(sprite, cel, natural);
    scale = (pn_vec2){sprite->flip_x ? -scale.x : scale.x, sprite->flip_y ? -scale.y : scale.y};
    pn_vec2 pivot = {cel->pivot.x * cel->size.x, cel->pivot.y * cel->size.y};
    pivot = snaps ? (pn_vec2){floorf(pivot.x), floorf(pivot.y)} : pivot;
    pn_vec2 area = cel->rotated ? (pn_vec2){cel->area.height, cel->area.width}
                                : (pn_vec2){cel->area.width, cel->area.height};
    pn_vec2 corner = {(cel->corner.x - pivot.x) * scale.x + sprite->offset.x,
                      (cel->corner.y - pivot.y) * scale.y + sprite->offset.y};
    return (pni_box){corner, {area.x * scale.x, area.y * scale.y}};
}

static inline void gather(gathering* self, pn_sprite* sprite, pni_placement* placement)
{
    pni_scenery* scenery = self->scenery;
    pni_cel cel;
    if (!pni_sprite_cel(scenery->world, sprite, &self->memo, &cel) || cel.area.width == 0 ||
        cel.area.height == 0) {
        return;
    }
    pni_box local =
        spread(sprite, &cel, placement->on_screen ? 1 : 1 / scenery->pixels_per_meter, scenery->snaps);
    pni_affine own = pni_scenery_frame(scenery, placement);
    pni_affine frame = {pn_vec2_scale(own.x, local.max.x), pn_vec2_scale(own.y, local.max.y),
                        pni_affine_point(&own, local.min)};
    pn_vec2 center = pni_affine_point(&frame, (pn_vec2){0.5f, 0.5f});
    pn_vec2 reach = {(fabsf(frame.x.x) + fabsf(frame.y.x)) / 2, (fabsf(frame.x.y) + fabsf(frame.y.y)) / 2};
    if (!pni_scenery_shows(scenery, (pni_box){pn_vec2_subtract(center, reach), pn_vec2_add(center, reach)})) {
        return;
    }

    placement->z += sprite->sort_by_y ? placement->frame.origin.y : 0;
    pni_item* item =
        pni_scenery_add(scenery, placement, frame, sprite->sorting_order, sprite->internal.serial);
    uint8_t alpha = pni_multiply_channel(sprite->color.a, item->color.a);
    item->color = sprite->color;
    item->color.a = alpha;
    item->area = cel.area;
    item->part = (sprite->blend & BLEND_BITS) | (sprite->filter == PN_FILTER_LINEAR ? LINEAR : 0) |
                 (cel.rotated ? ROTATED : 0);
    item->paint = sprite->shader ? paint_shaded : paint_plain;
    item->data = sprite->shader ? (void*)sprite : cel.image;
}

// pni_scenery_each, without a call for each of what may be a hundred thousand.
static void gather_chunk(pn_world* world, const pn_chunk* chunk, void* context)
{
    (void)world;
    gathering* self = context;
    pn_sprite* sprites = chunk->columns[0];
    for (size_t i = 0; i < chunk->count; i++) {
        pni_placement placement;
        if (!sprites[i].internal.disabled && pni_place_row(&self->scenery->placer, chunk, i, &placement)) {
            gather(self, &sprites[i], &placement);
        }
    }
}

void pni_sprites_gather(pni_scenery* scenery)
{
    pn_query query = pni_placed_query(&pn_sprite_type);
    pn_each(scenery->world, &query, gather_chunk, &(gathering){scenery});
}
