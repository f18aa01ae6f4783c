// Text that belongs to an entity, in the world or on the screen. It comes with pn_sprite_plugin.
#pragma once

#include "pinion/world.h"

PN_BEGIN_C

/// Of lines within their block of text.
typedef enum pn_align {
    PN_ALIGN_LEFT,
    PN_ALIGN_CENTER,
    PN_ALIGN_RIGHT,
} pn_align;

/// Draws text at its entity.
typedef struct pn_label {
    char* text; ///< UTF-8, where "\n" starts a line.
    char* font; ///< Empty for the built-in one.

    /// Of pn_text_item: fonts for the characters that `font` lacks. The built-in one comes last.
    pn_list fallback_fonts;

    int32_t size;   ///< Of the em, in pixels at zoom 1; 16.
    pn_color color; ///< White.
    float width;    ///< At which lines wrap, in metres; 0 for never.
    pn_align align;
    float line_spacing;    ///< 1.
    pn_vec2 pivot;         ///< (0.5, 0.5), within the block of text.
    pn_vec2 offset;        ///< In metres.
    pn_color shadow_color; ///< Clear.
    pn_vec2 shadow_offset; ///< In pixels; (1, 1).
    int32_t sorting_order;
    pn_blend blend;

    struct {
        struct pni_lettering* lettering;
        uint32_t serial;
        bool disabled;
    } internal;
} pn_label;

/// The component "Label".
extern const pn_type pn_label_type;

/// Of its block of text, in the entity's own units.
pn_vec2 pn_label_size(pn_world* world, pn_entity entity);

PN_END_C
