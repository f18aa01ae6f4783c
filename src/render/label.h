// A Label's text, laid out. Nothing here knows OpenGL.
#pragma once

#include "assets/layout.h"
#include "pinion/label.h"

/// In pixels at zoom 1, of which `pixels_per_unit` make one of the label's own units. It is worked out again
/// only when the label or one of its fonts has changed.
const pni_layout* pni_label_layout(pn_world* world, pn_label* label, float pixels_per_unit);

/// A system: see pni_sprites_load.
void pni_labels_load(pn_world* world, void* context);
