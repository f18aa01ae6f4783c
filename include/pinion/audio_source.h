// Sounds that belong to an actor. They come with pn_audio_plugin.
//
//     pn_audio_source* music = pn_add(world, entity, &pn_audio_source_type);
//     pn_text_set(&music->clip, "theme");
//     music->bus = PN_BUS_MUSIC;
//     music->loop = true;
//     pn_audio_source_play(world, entity);
//
// Members may be written at any time, and are heard when the tick ends. A clip that plays to its end raises
// the signal "OnFinished". That is counted in ticks, so it is the same with any sound device or none.
#pragma once

#include "pinion/audio.h"

PN_BEGIN_C

/// The range of a `pitch`.
#define PN_MIN_PITCH 0.01f
#define PN_MAX_PITCH 8.0f

/// Where a source is between play, pause and stop.
typedef enum pn_audio_state {
    PN_AUDIO_READY, ///< It has never played, so `autoplay` may start it.
    PN_AUDIO_PLAYING,
    PN_AUDIO_PAUSED,
    PN_AUDIO_STOPPED,
} pn_audio_state;

/// What a source does while the game is paused.
typedef enum pn_audio_pausing {
    PN_PAUSING_AUTO, ///< Effects wait, and music plays on.
    PN_PAUSING_WAIT,
    PN_PAUSING_PLAY,
} pn_audio_pausing;

/// How a spatial source fades between its two distances.
typedef enum pn_audio_falloff {
    PN_FALLOFF_INVERSE, ///< As real sound does, to half at twice the distance; times the linear one.
    PN_FALLOFF_LINEAR,
} pn_audio_falloff;

/// Plays one clip at a time.
typedef struct pn_audio_source {
    char* clip; ///< One that changes while playing starts from its beginning.
    bool autoplay;
    bool loop;
    float volume; ///< From 0 to 1, where it starts.
    float pitch;  ///< A factor of the speed; 1 at first.
    float pan;    ///< From -1 to 1. The other side grows quieter.
    pn_audio_bus bus;
    pn_audio_pausing when_paused;
    pn_audio_state state;
    float position;   ///< Seconds into the clip. Write it to seek.
    float fade;       ///< A factor of the volume; 1 at first.
    float fade_speed; ///< What `fade` gains in a second. Fading down to 0 stops the source.

    bool spatial;       ///< It sounds from its actor's place, as the active Camera3D hears that.
    float min_distance; ///< It has its full volume up to here; 5 metres.
    float max_distance; ///< It is silent from here on; 100.
    pn_audio_falloff falloff;
    float doppler; ///< A factor of the speeds that shift its pitch; 1. `position` and the end ignore it.

    struct {
        struct pni_asset* asset;
        double position; ///< Exact. The member is its rounding, unless that has been written.
        uint32_t version;
        int voice; ///< 0 for none.
        bool has_begun;
        bool has_jumped; ///< Its voice has yet to follow.
        bool disabled;

        // Of a spatial one, while there is a device.
        pn_vec3 place;
        int64_t placed_ticks; ///< How many had run when `place` was last found.
        uint16_t jumps;
        float shift; ///< A factor of the pitch.
        float lag;   ///< The seconds by which that has left its voice behind `position`.
    } internal;
} pn_audio_source;

/// The component "AudioSource".
extern const pn_type pn_audio_source_type;

// These do nothing to an entity without an AudioSource.

/// From the beginning, unless `position` was written for it.
void pn_audio_source_play(pn_world* world, pn_entity entity);
void pn_audio_source_pause(pn_world* world, pn_entity entity);
void pn_audio_source_resume(pn_world* world, pn_entity entity);

/// Goes back to the beginning, with no signal.
void pn_audio_source_stop(pn_world* world, pn_entity entity);

/// One that is stopped starts from silence, one that is paused resumes from silence, and one that is fading
/// out turns back. `seconds` is what a whole fade takes.
void pn_audio_source_fade_in(pn_world* world, pn_entity entity, float seconds);

/// And then stops.
void pn_audio_source_fade_out(pn_world* world, pn_entity entity, float seconds);

/// False too while it waits: for an inactive actor, for being disabled, or for the game's pause.
bool pn_audio_source_playing(pn_world* world, pn_entity entity);

/// Of its clip, in seconds at pitch 1. 0 without one.
float pn_audio_source_length(pn_world* world, pn_entity entity);

PN_END_C
