// An OpenAL device with numbered voices. It knows nothing of ticks, and checks no arguments.
#pragma once

#include "assets/assets.h"
#include "pinion/audio.h"

enum {
    PNI_SIDES = 2, ///< Left and right.

    /// The numbered channels come first. A voice takes an OpenAL source for each side, and there are 256.
    PNI_SHARED_VOICES = 64,
    PNI_VOICES = PN_AUDIO_CHANNELS + PNI_SHARED_VOICES,
};

typedef struct pni_mixer pni_mixer;

typedef struct pni_voice_settings {
    float gains[PNI_SIDES];
    float pitch;
    bool loop;
    bool paused;
} pni_voice_settings;

/// NULL when there is no such device.
pni_mixer* pni_mixer_open(pn_audio_output output);
void pni_mixer_close(pni_mixer* mixer);

/// `asset` holds a pni_sound that is longer than `frame`. A short one is copied when it is first played and
/// after it has changed, and a long one is streamed. The voice does not start paused.
void pni_mixer_play(pni_mixer* mixer, int voice, const pni_asset* asset, size_t frame,
                    pni_voice_settings settings);

/// Costs nothing if the settings are as they were.
void pni_mixer_adjust(pni_mixer* mixer, int voice, pni_voice_settings settings);
void pni_mixer_halt(pni_mixer* mixer, int voice);

/// Deletes the copies of assets that have been collected, and returns how many copies are left.
size_t pni_mixer_trim(pni_mixer* mixer);

/// Only for PN_AUDIO_MEMORY.
void pni_mixer_render(pni_mixer* mixer, float* samples, size_t frames);
