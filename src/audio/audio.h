// What the files of the audio layer share.
#pragma once

#include "audio/listener.h"
#include "audio/mixer.h"
#include "pinion/audio_source.h"

typedef struct pni_channel {
    int64_t started, idle_from; ///< Ticks.
    uint32_t streamed_version;  ///< Of the clip, if that is streamed; otherwise 0.
    float volume;
    pni_asset* clip; ///< The last one played.
} pni_channel;

typedef struct pni_shared_voice {
    bool is_taken;
    int64_t rings_until; ///< The tick at which to cut off a sound that the simulation has ended, or 0.
} pni_shared_voice;

typedef struct pni_ears {
    pn_vec3 position, before; ///< In this tick, and in the last.
    pn_vec3 right;
    pn_entity actor;
    uint16_t jumps;
    int64_t ticks; ///< How many had run when they were last placed.
} pni_ears;

/// What its place does to a source.
typedef struct pni_hearing {
    float gain, pan, shift;
} pni_hearing;

/// A source that plays or is paused in this tick.
typedef struct pni_playing {
    pn_audio_source* source;
    pn_entity entity; ///< Null for a sound of pn_audio_play_once.
    bool waits;
    pni_hearing heard;
    float claim; ///< On a voice.
    bool is_chosen;
} pni_playing;

typedef struct pni_audio {
    pni_channel channels[PN_AUDIO_CHANNELS];
    float bus_volumes[PN_BUS_MASTER + 1];

    pni_shared_voice voices[PNI_SHARED_VOICES];
    pn_audio_source one_shots[PNI_SHARED_VOICES]; ///< The oldest first.
    size_t one_shot_count;
    PNI_ARRAY(pni_playing) playing;
    PNI_ARRAY(pn_entity) finished;

    pni_ears ears;

    pni_mixer* mixer; ///< NULL while the world is silent.
    pn_audio_output output;
    size_t unloads; ///< Of the cache, when the mixer last followed it.
    bool opened;
    bool device_put_off; ///< Until something plays.
    pni_sound_fn* heard;
    void* heard_context;
} pni_audio;

// audio.c

pni_audio* pni_audio_of(const pn_world* world);

/// Call it for each clip that starts.
void pni_audio_announce(pn_world* world, pni_audio* self, const char* name, const pni_asset* clip);

/// Of the bus and the master together.
float pni_audio_gain(const pni_audio* self, pn_audio_bus bus);

// source.c

bool pni_source_is_active(const pn_world* world, pn_entity entity);

/// Gives a source that has no entity its clip. False if that is missing.
bool pni_source_start_alone(pn_world* world, pn_audio_source* source, const char* clip);

/// Takes in a `position` that has been written.
void pni_source_seek(pn_audio_source* source);

/// Takes in what else has been written to the source, and starts it if it is due to.
void pni_source_settle(pn_world* world, pn_audio_source* source, bool is_active);
bool pni_source_waits(const pn_world* world, const pn_audio_source* source, bool is_active);

/// Moves it on by a tick. True if its clip has ended.
bool pni_source_advance(pn_world* world, pn_audio_source* source);

// space.c

/// Works out `heard`. Call it once a tick.
void pni_source_locate(const pn_world* world, const pni_audio* self, pni_playing* playing);

// voices.c

/// The system that lends the shared voices and moves the sources on.
void pni_sources_run(pn_world* world, void* audio);

/// With `ring_out`, what the device has yet to play of a clip that has ended is still heard.
void pni_voice_release(pn_world* world, pn_audio_source* source, bool ring_out);
