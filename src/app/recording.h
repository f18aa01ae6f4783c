// A recording's file: a signature, a version, and the entries as one zlib stream in checked blocks. Each
// block is whole when it is written, so a file that is cut short holds all the blocks before the cut.
#pragma once

#include "app/entries.h"
#include "base/embedded.h"

#define PNI_RECORDING_SIGNATURE "\x89Pinion recording\r\n\x1a\n"

/// Of the file, and of its entries once they are unpacked.
#define PNI_RECORDING_LIMIT (256 * PNI_MEBIBYTE)

enum {
    PNI_RECORDING_VERSION = 1,
    PNI_SIGNATURE_SIZE = sizeof PNI_RECORDING_SIGNATURE - 1,
    PNI_WORD = 4, ///< The bytes of the version, and of each number in a block's head.

    /// Its size, the CRC-32 of the contents of all blocks up to its own, and the CRC-32 of those two.
    PNI_BLOCK_HEAD_SIZE = 3 * PNI_WORD,
};

/// One file, whose text names this build of the engine.
extern const pni_embedded pni_build_name[];

// recording_write.c

typedef struct pni_recording_writer pni_recording_writer;

/// NULL on failure. It replaces a recording or an empty file, and no other.
pni_recording_writer* pni_recording_create(const char* path, pn_error* error);

void pni_recording_add(pni_recording_writer* writer, const pni_entry* entry);

/// Hands what has been added to the OS. After a failure the file holds the blocks before it.
bool pni_recording_flush(pni_recording_writer* writer, pn_error* error);

/// Does not flush.
void pni_recording_close(pni_recording_writer* writer);

// recording_read.c

typedef struct pni_recording {
    pni_bytes entries; ///< Every one of them can be read. The texts below are borrowed from here.

    const char* build;
    uint64_t seed;
    int tick_rate;
    bool is_full;
    bool is_strict;
    const char* scene; ///< NULL for the game's own choice.
    PNI_ARRAY(const char*) arguments;

    int64_t ticks;     ///< Those that began.
    int64_t quit_tick; ///< The tick in or after which the game stopped itself, or -1.
    bool is_cut_short;
} pni_recording;

/// On failure there is nothing to free.
bool pni_recording_read(const char* path, pni_recording* recording, pn_error* error);
void pni_recording_free(pni_recording* recording);

static inline pni_entry_reader pni_recording_entries(const pni_recording* recording)
{
    return (pni_entry_reader){recording->entries.data, recording->entries.data + recording->entries.size};
}
