// Where a replay or a test keeps what its game writes. A file gets a stand-in when it is first written, and
// from then on the game finds that in its place.
#pragma once

#include "base/file.h"
#include "base/map.h"

/// Starts as all zeros, which is no sandbox.
typedef struct pni_sandbox {
    char* folder; ///< A temporary one.
    pni_map stand_ins;
} pni_sandbox;

bool pni_sandbox_open(pni_sandbox* sandbox, pn_error* error);

/// Removes the folder.
void pni_sandbox_close(pni_sandbox* sandbox);

/// The file's stand-in, or else `path`.
const char* pni_sandbox_find(const pni_sandbox* sandbox, const char* path);

/// The same for a file that is about to be written or removed. A new stand-in starts as a copy, and the
/// folders that lead to it get stand-ins too if they are missing.
const char* pni_sandbox_claim(pni_sandbox* sandbox, const char* path);
