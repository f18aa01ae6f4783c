// What --stats shows.
#pragma once

#include "pinion/world.h"

/// Starts as all zeros.
typedef struct pni_stats {
    int64_t frames;
    double busy_seconds; ///< In all frames, without the waits between them.

    char overlay[1024];
    double overlay_time;
    int64_t overlay_frames;
    double overlay_busy_seconds;
    double overlay_system_seconds[64];
} pni_stats;

/// Lines of text, renewed twice a second with the means since the last time.
const char* pni_stats_overlay(pni_stats* stats, const pn_world* world);

/// Writes one line of JSON to stderr, with the means of the whole run.
void pni_stats_print(const pni_stats* stats, const pn_world* world);
