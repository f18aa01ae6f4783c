// A Label's text, laid out. Nothing here knows OpenGL.
#pragma once

#include "assets/layout.h"
#include "pinion/label.h"

enum {
    PNI_DEFAULT_LABEL_SIZE = 16
};

/// Text, and all that its layout depends on. Lengths are pixels, and all is borrowed.
typedef struct pni_text_look {
    const char* text;
    const char* font;
    pn_list fallback_fonts;
    int32_t size;
    float width;
    pn_align align;
    float line_spacing;
} pni_text_look;

/// `*cache` starts as NULL. The layout is worked out again only when the look or one of its fonts has
/// changed.
const pni_layout* pni_letter(pn_world* world, struct pni_lettering** cache, pni_text_look look);
void pni_lettering_free(struct pni_lettering* lettering);

/// With its text translated.
pni_text_look pni_label_look(pn_world* world, const pn_label* label, float pixels_per_unit);

/// In pixels at zoom 1, of which `pixels_per_unit` make one of the label's own units.
const pni_layout* pni_label_layout(pn_world* world, pn_label* label, float pixels_per_unit);

/// A system: see pni_sprites_load.
void pni_labels_load(pn_world* world, void* context);
