// WAV, Ogg, FLAC and MP3 files. A short one is decoded whole, and a long one is left on the disk.
#pragma once

#include "assets/assets.h"

enum {
    PNI_MAX_WHOLE_SECONDS = 5
};

typedef struct pni_sound {
    int rate;
    size_t frames;
    int16_t* samples; ///< Of a short one: left and right in turn.
    char* path;       ///< Of a long one, for pni_sound_file_open; otherwise NULL.
} pni_sound;

extern const pni_reader pni_sound_reader;
