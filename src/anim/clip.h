// What the name of a clip means to an actor: a clip of one of its Models; "file#clip", which is another
// model's clip for nodes of the same names; or a file of resources/animations.
#pragma once

#include "anim/port.h"
#include "assets/timeline.h"

typedef struct pni_clip {
    pni_asset* asset;             ///< Never NULL. The timeline lasts until its version changes.
    const pni_timeline* timeline; ///< NULL if it is missing or broken, which has been reported.
    pni_figure figure;            ///< That it poses; all zeros for a file of resources/animations.
} pni_clip;

pni_clip pni_clip_find(pn_world* world, pn_entity actor, const char* name);

/// Opens the field of a track of a model's clip, and gives its value at rest. False if the figure lacks it.
bool pni_clip_open(pn_world* world, const pni_clip* clip, const pni_track* track, pni_port* port,
                   pni_amount* rest);
