// WAV and Ogg files, decoded whole.
#pragma once

#include "assets/assets.h"

typedef struct pni_sound {
    int rate;
    size_t frames;
    int16_t* samples; ///< Left and right in turn. Mono is doubled, and channels past two are dropped.
} pni_sound;

extern const pni_reader pni_sound_reader;
