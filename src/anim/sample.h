// The value of a track at a time.
#pragma once

#include "anim/amount.h"
#include "assets/timeline.h"

/// With `words`, the key's text.
pni_amount pni_track_key(const pni_track* track, size_t key, bool words);

/// Before the first key it is that key's value, and likewise after the last. A `rotation` takes the short
/// way.
pni_amount pni_track_sample(const pni_track* track, double time, bool words, bool rotation);
