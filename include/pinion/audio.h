// Sound: clips of resources/audio, played once or on numbered channels. See audio_source.h for those of
// actors.
#pragma once

#include "pinion/world.h"

PN_BEGIN_C

/// Silent until pn_audio_open is called. Clips are loaded and channels kept either way.
extern const pn_plugin pn_audio_plugin;

/// Channels count from 0.
#define PN_AUDIO_CHANNELS 50

/// Stands for the first idle channel in pn_audio_play, and for all channels elsewhere.
#define PN_ANY_CHANNEL (-1)

/// Replaces what the channel was playing. Returns the channel, or -1 if nothing plays. A clip that
/// is missing leaves the channel as it was. A channel that does not exist gets a warning.
int pn_audio_play(pn_world* world, int channel, const char* clip, bool loop);

/// Harmless on a channel that is idle.
void pn_audio_halt(pn_world* world, int channel);

/// From 0 to 1. A channel starts at 1, and keeps its volume from clip to clip.
void pn_audio_set_volume(pn_world* world, int channel, float volume);

/// A clip's end is counted in ticks, so the answer is the same with any sound device or none.
bool pn_audio_playing(const pn_world* world, int channel);

/// Plays a clip to its end as an effect, whatever becomes of the caller. `volume` is from 0 to 1, `pitch` 1
/// as it was made, and `pan` from -1 (left) to 1. False if the clip is missing.
bool pn_audio_play_once(pn_world* world, const char* clip, float volume, float pitch, float pan);

/// Likewise from a place in the world, as a spatial AudioSource with its usual distances.
bool pn_audio_play_at(pn_world* world, const char* clip, pn_vec3 place, float volume, float pitch);

/// A volume that the player may set.
typedef enum pn_audio_bus {
    PN_BUS_EFFECTS, ///< The numbered channels are on it too.
    PN_BUS_MUSIC,
    PN_BUS_MASTER, ///< The others pass through it.
} pn_audio_bus;

/// From 0 to 1. Each starts at 1, and lasts from scene to scene.
void pn_audio_set_bus_volume(pn_world* world, pn_audio_bus bus, float volume);
float pn_audio_bus_volume(const pn_world* world, pn_audio_bus bus);

/// Where a world's sound goes.
typedef enum pn_audio_output {
    PN_AUDIO_SPEAKERS, ///< Without a sound device the world stays silent, and says so once.
    PN_AUDIO_MEMORY,   ///< For pn_audio_mix.
} pn_audio_output;

/// Of PN_AUDIO_MEMORY, in frames a second.
#define PN_AUDIO_MIX_RATE 44100

/// Call it once, before anything plays. A project without resources/audio leaves the speakers alone
/// until a clip does play.
void pn_audio_open(pn_world* world, pn_audio_output output);

/// Mixes the next frames of a world that plays into memory: left and right in turn, from -1 to 1.
void pn_audio_mix(pn_world* world, float* samples, size_t frames);

PN_END_C
