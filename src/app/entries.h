// What a recording holds: a stream of entries. docs/replay.md describes their bytes.
//
// After the head, the stream is a row of *steps*. A step is whatever reached the game from outside, and then
// the entry that says what the game did with it: it opened, ticked, ran a frame or ended.
#pragma once

#include "ecs/witness.h"

/// Files hold these numbers. Each names the entry's numbers, and after a semicolon its text.
typedef enum pni_entry_kind {
    PNI_ENTRY_START,       ///< Seed, tick rate, whether full, whether strict; the engine's build.
    PNI_ENTRY_SCENE,       ///< ; the first scene, if it was chosen.
    PNI_ENTRY_ARGUMENT,    ///< ; one of Lua's `arg`.
    PNI_ENTRY_FILE,        ///< Size or -1, CRC-32; the path of a file in the project.
    PNI_ENTRY_PART,        ///< ; the name of the next part of a digest.
    PNI_ENTRY_RELOAD,      ///< ; the path of a file that was reloaded.
    PNI_ENTRY_SLOT,        ///< Whether it exists; its name, a zero byte and its contents.
    PNI_ENTRY_SAVED_SCENE, ///< Likewise.
    PNI_ENTRY_WINDOW,      ///< Width, height, whether focused, whether closing.

    PNI_ENTRY_OPENED = 16,
    PNI_ENTRY_TICK,  ///< Whether the game stopped in it; a seal.
    PNI_ENTRY_FRAME, ///< Whether the game stopped in it, its length.
    PNI_ENTRY_END,   ///< ; a seal of everything.

    PNI_ENTRY_FACT = 32,  ///< And a pni_fact. Its number; or its text.
    PNI_ENTRY_INPUT = 64, ///< And a pn_input_kind. Device, code, value, x, y; text.
    PNI_ENTRY_AXIS = 96,  ///< And a pn_pad_axis. Likewise.
    PNI_ENTRY_KINDS = PNI_ENTRY_AXIS + PN_AXIS_COUNT,
} pni_entry_kind;

enum {
    PNI_ENTRY_NUMBERS = 5
};

typedef struct pni_entry {
    int kind;
    int64_t numbers[PNI_ENTRY_NUMBERS];
    const char* text; ///< In one that has been read, a zero byte follows it.
    size_t size;
} pni_entry;

/// Each number is stored as its difference from the last entry of the same kind. Starts as all zeros.
typedef struct pni_entry_history {
    int64_t numbers[PNI_ENTRY_KINDS][PNI_ENTRY_NUMBERS];
} pni_entry_history;

void pni_entry_write(pni_buffer* stream, pni_entry_history* history, const pni_entry* entry);

/// A place in a stream. A copy reads on by itself.
typedef struct pni_entry_reader {
    const char *next, *end;
    pni_entry_history history;
} pni_entry_reader;

/// False at the end, and at bytes that are no entry, where it stays. The text is borrowed from the stream.
bool pni_entry_read(pni_entry_reader* reader, pni_entry* entry);

static inline bool pni_entry_ends_step(const pni_entry* entry)
{
    return entry->kind >= PNI_ENTRY_OPENED && entry->kind <= PNI_ENTRY_END;
}

pni_entry pni_entry_of_text(pni_entry_kind kind, const char* text);

// Both ways, these are exact.

pni_entry pni_entry_of_event(const pn_input_event* event);
pn_input_event pni_entry_event(const pni_entry* entry);

pni_entry pni_entry_of_frame(float seconds, bool stopped);
float pni_entry_seconds(const pni_entry* frame);
