// The debug overlay: colliders, bodies, joints and contacts, as the last tick left them.
#pragma once

#include "render/scenery.h"

void pni_overlay_paint(pni_scenery* scenery);
