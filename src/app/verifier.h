// Holds a replay to its recording, and says what it finds.
#pragma once

#include "app/playback.h"

/// Starts as all zeros but for the first three.
typedef struct pni_verifier {
    pn_world* world;
    const pni_recording* recording;
    const char* path;

    bool checks;         ///< The recording is from this build.
    bool expects_change; ///< The project is not what it was when the recording began.
    bool has_diverged;
    bool has_seen_all; ///< The last seal was a whole one.
    int64_t ticks;     ///< That have been replayed.
    pni_seal seal;
} pni_verifier;

/// Says what is known before the first tick: another build, a cut, changed files and hot reloads.
void pni_verifier_begin(pni_verifier* verifier);

/// Call it when the playback's step has run. Only the first divergence is reported.
void pni_verifier_check(pni_verifier* verifier, const pni_playback* playback);

/// Gives the verdict on the ticks that were replayed.
void pni_verifier_conclude(const pni_verifier* verifier);

void pni_verifier_free(pni_verifier* verifier);
