// Where a clip is, and the events that it passes on its way.
#pragma once

#include "assets/timeline.h"

typedef struct pni_playhead {
    const pni_timeline* timeline;
    double time; ///< Into the pass. With `yoyo` it counts on through the way back.
    bool loop, yoyo;
} pni_playhead;

/// A signal that is due.
typedef struct pni_notice {
    pn_entity entity;
    const char* signal;
} pni_notice;

typedef PNI_ARRAY(pni_notice) pni_notices;

/// The seconds of one pass.
double pni_playhead_span(const pni_playhead* head);

/// The time of the pose that it shows.
double pni_playhead_place(const pni_playhead* head);

/// Moves on by `seconds`, or back if they are negative. Unless `due` is NULL, the events on the way and a
/// signal for each loop are added to it. True if the clip is at its end, and does not loop.
bool pni_playhead_move(pni_playhead* head, double seconds, pn_entity entity, pni_notices* due);

/// Adds all the clip's events, for one that has no length.
void pni_playhead_raise_all(const pni_playhead* head, pn_entity entity, pni_notices* due);
