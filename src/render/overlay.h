// The debug overlay: colliders, bodies, joints and contacts, as the last tick left them.
#pragma once

#include "render/scenery.h"
#include "scene/pen.h"

pn_color pni_ink_color(pni_ink ink);

void pni_overlay_paint(pni_scenery* scenery);
