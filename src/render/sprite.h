// What a Sprite shows. Nothing here knows OpenGL.
#pragma once

#include "assets/sheet.h"
#include "pinion/sprite.h"

typedef struct pni_cel {
    pni_asset* image;
    pni_rectangle area; ///< Within the image.
    bool rotated;       ///< It lies there turned a quarter clockwise.

    // In pixels of the upright frame, before its empty edges were trimmed.

    pn_vec2 size;
    pn_vec2 corner; ///< Of the area.
    pn_vec2 pivot;  ///< From 0 to 1.
} pni_cel;

/// Saves looking the same names up for one sprite after another. It starts as all zeros, and is good while no
/// sprite changes.
typedef struct pni_cel_memo {
    const char* image_name;
    pni_asset* image;
    const char* sheet_name;
    const pni_asset* sheet;
    const char* page_name;
    pni_asset* page;
} pni_cel_memo;

/// False if it shows nothing. What is missing or out of range is reported.
bool pni_sprite_cel(pn_world* world, const pn_sprite* sprite, pni_cel_memo* memo, pni_cel* cel);

/// NULL if it has none, or that is missing.
const pni_sheet* pni_sprite_sheet(pn_world* world, const pn_sprite* sprite);

/// The units that a pixel of the cel covers, where `natural` is that of a sprite without a size.
static inline pn_vec2 pni_sprite_scale(const pn_sprite* sprite, const pni_cel* cel, float natural)
{
    if (sprite->size.x == 0 && sprite->size.y == 0) {
        return (pn_vec2){natural, natural};
    }
    pn_vec2 scale = {sprite->size.x / cel->size.x, sprite->size.y / cel->size.y};
    return (pn_vec2){scale.x != 0 ? scale.x : scale.y, scale.y != 0 ? scale.y : scale.x};
}

/// Whether the entity, or the actor that holds it, has a ScreenSpace or lies below one.
bool pni_is_on_screen(const pn_world* world, pn_entity entity);

/// The entity's own units in a pixel at zoom 1.
float pni_units_per_pixel(const pn_world* world, pn_entity entity);

/// Reports what the animation would come to miss: its Sprite, its clip, or a frame of any of its own clips.
void pni_sprite_animation_check(pn_world* world, pn_entity entity, const pn_sprite_animation* animation);

/// Systems.
void pni_sprites_load(pn_world* world, void* context);
void pni_sprites_animate(pn_world* world, void* context);
