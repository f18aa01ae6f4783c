// The outline of a stroke.
#pragma once

#include "extrude/region.h"

/// Adds loops that the nonzero rule fills, with a point on each side of every node. Arcs take steps of
/// `degrees`. False, having stopped, once there are more than `most_points`.
bool pni_stroke_outline(const pni_svg_stroke* stroke, double degrees, size_t most_points, pni_loops* loops);
