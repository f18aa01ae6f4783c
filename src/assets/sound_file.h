// Decodes a sound file piece by piece.
#pragma once

#include "pinion/base.h"

#define PNI_UNKNOWN_FRAMES SIZE_MAX

typedef struct pni_sound_file {
    int rate;
    size_t frames; ///< As the file claims, or PNI_UNKNOWN_FRAMES.
    bool is_cut;   ///< Only its start is there.

    void* decoder;
    struct pni_sound_source* source;
    size_t channels, right_channel;
} pni_sound_file;

/// `path` is the OS's.
bool pni_sound_file_open(pni_sound_file* file, const char* path, pn_error* error);
void pni_sound_file_close(pni_sound_file* file);

/// Gives left and right in turn, and returns how many frames: fewer than asked only at the end, or at damage.
/// Mono is doubled, and channels past two are dropped.
size_t pni_sound_file_read(pni_sound_file* file, int16_t* samples, size_t frames);

/// Exact, except that libsndfile 1.2 lands a few milliseconds late in the last page of a Vorbis file.
bool pni_sound_file_seek(pni_sound_file* file, size_t frame);
