// An OpenAL device with a voice for each channel. It knows nothing of ticks, and checks no arguments.
#pragma once

#include "assets/assets.h"
#include "pinion/audio.h"

typedef struct pni_mixer pni_mixer;

/// NULL when there is no such device.
pni_mixer* pni_mixer_open(pn_audio_output output);
void pni_mixer_close(pni_mixer* mixer);

/// `asset` holds a pni_sound, which is copied when it is first played and after it has changed.
void pni_mixer_play(pni_mixer* mixer, int channel, const pni_asset* asset, bool loop);
void pni_mixer_halt(pni_mixer* mixer, int channel);
void pni_mixer_set_volume(pni_mixer* mixer, int channel, float volume);

/// Deletes the copies of assets that have been collected, and returns how many copies are left.
size_t pni_mixer_trim(pni_mixer* mixer);

/// Only for PN_AUDIO_MEMORY.
void pni_mixer_render(pni_mixer* mixer, float* samples, size_t frames);
