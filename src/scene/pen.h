// How a layer below the renderer sketches its state for the debug overlay.
#pragma once

#include "scene/plane.h"

typedef enum pni_ink {
    PNI_INK_SOLID,  ///< A shape that moves.
    PNI_INK_STATIC, ///< One that does not, or a solid tile.
    PNI_INK_ASLEEP, ///< A body at rest.
    PNI_INK_TRIGGER,
    PNI_INK_JOINT,
    PNI_INK_CONTACT,
} pni_ink;

/// In metres of the world. Sketching changes nothing that the simulation can see.
typedef struct pni_pen {
    pni_box seen; ///< What lies outside it need not be sketched.
    void (*line)(struct pni_pen* pen, pni_ink ink, pn_vec2 from, pn_vec2 to);
    void (*circle)(struct pni_pen* pen, pni_ink ink, pn_vec2 center, float radius);

    /// A dot, with a stroke of fixed length along `normal` unless that is zero.
    void (*mark)(struct pni_pen* pen, pni_ink ink, pn_vec2 point, pn_vec2 normal);
} pni_pen;
