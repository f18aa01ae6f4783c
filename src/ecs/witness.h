// What reaches a simulation from outside passes its witness, if it has one. A recording writes it down there,
// and a replay puts the recorded thing in its place.
#pragma once

#include "base/file.h"
#include "pinion/input.h"

/// Recordings hold these numbers, so new ones go at the end.
typedef enum pni_fact {
    PNI_FACT_TIME,      ///< Seconds since 1970.
    PNI_FACT_CLOCK,     ///< Microseconds of processor time.
    PNI_FACT_NUMBER,    ///< Any other.
    PNI_FACT_DATE,      ///< A time as the player's zone shows it.
    PNI_FACT_FAILURE,   ///< Why a file could not be used, or nothing.
    PNI_FACT_LANGUAGE,  ///< The project's that suits the player's system, or nothing.
    PNI_FACT_CLIPBOARD, ///< Its text and a zero, or nothing if that has not changed.
    PNI_FACT_ROLE,      ///< Whether the game opens as a server or a client.
    PNI_FACT_NETWORK,   ///< What has arrived for a tick, or why a server could not start.
    PNI_FACT_COUNT,
} pni_fact;

typedef enum pni_file_use {
    PNI_USE_READ,     ///< A file of the project is about to be read.
    PNI_USE_RELOADED, ///< One has changed under the running game.
    PNI_USE_SLOT,     ///< A save slot is about to be used.
    PNI_USE_SCENE,    ///< Likewise a scene that the game may have saved.
    PNI_USE_SAVED,    ///< One of those two has just been written or deleted.
    PNI_USE_CLAIMED,  ///< A script is about to write a file itself.
} pni_file_use;

typedef struct pni_witness {
    void* context;
    bool rehearses; ///< Nobody is playing, so nothing is to wait for them or open on their desktop.

    int64_t (*number)(void* context, pni_fact fact, int64_t live);
    void (*text)(void* context, pni_fact fact, pni_buffer* live);

    /// False keeps the event from the game.
    bool (*admits)(void* context, const pn_input_event* event);

    /// `name` is the game's for the file, and `path` the OS's.
    void (*file)(void* context, pni_file_use use, const char* name, const char* path);
} pni_witness;

/// NULL takes it away.
void pni_witness_set(pn_world* world, const pni_witness* witness);

// Each of these does nothing in a world without a witness.

int64_t pni_witness_number(pn_world* world, pni_fact fact, int64_t live);
void pni_witness_text(pn_world* world, pni_fact fact, pni_buffer* live);
bool pni_witness_admits(pn_world* world, const pn_input_event* event);
void pni_witness_file(pn_world* world, pni_file_use use, const char* name, const char* path);
bool pni_witness_rehearses(const pn_world* world);

/// Of an operation on a file. One that failed on the player's disk fails in a replay, with the same words.
bool pni_witness_outcome(pn_world* world, bool done, pn_error* error);
