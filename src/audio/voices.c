// Lends the shared voices to the sources that matter most. The others keep time in silence, and come in at
// the right place when a voice is free.
#include "assets/sound.h"
#include "audio/audio.h"
#include "ecs/field.h"
#include "pinion/time.h"
#include "scene/stage.h"

#include <math.h>

// A device runs a little behind the ticks.
static const float ring_out_seconds = 0.25f;

static float loudness_of(const pni_playing* playing)
{
    return playing->source->volume * playing->source->fade * playing->heard.gain;
}

static pni_voice_settings settings_of(const pni_audio* self, const pni_playing* playing)
{
    const pn_audio_source* source = playing->source;
    float gain = loudness_of(playing) * pni_audio_gain(self, source->bus);
    float pan = PNI_CLAMP(source->pan + playing->heard.pan, -1.0f, 1.0f);
    return (pni_voice_settings){
        .gains = {gain * PNI_MIN(1 - pan, 1), gain * PNI_MIN(1 + pan, 1)},
        .pitch = PNI_CLAMP(source->pitch * playing->heard.shift, PN_MIN_PITCH, PN_MAX_PITCH),
        .loop = source->loop,
        .paused = playing->waits,
    };
}

void pni_voice_release(pn_world* world, pn_audio_source* source, bool ring_out)
{
    int voice = source->internal.voice;
    if (!voice) {
        return;
    }
    pni_audio* self = pni_audio_of(world);
    // What doppler has held back is still played at its lower pitch, which is at least half.
    float seconds = ring_out_seconds + 2 * PNI_MAX(source->internal.lag, 0);
    int64_t ticks = (int64_t)(seconds * (float)pn_world_settings(world)->tick_rate) + 1;
    self->voices[voice - PN_AUDIO_CHANNELS] =
        (pni_shared_voice){.rings_until = ring_out ? pn_world_ticks(world) + ticks : 0};
    source->internal.voice = 0;
    if (!ring_out) {
        pni_mixer_halt(self->mixer, voice);
    }
}

// An idle one, or else the one that has been ringing out for longest. There is always one.
static int take_voice(pni_audio* self)
{
    int best = 0;
    for (int i = 1; i < PNI_SHARED_VOICES; i++) {
        const pni_shared_voice* voice = &self->voices[i];
        if (!voice->is_taken &&
            (self->voices[best].is_taken || voice->rings_until < self->voices[best].rings_until)) {
            best = i;
        }
    }
    self->voices[best] = (pni_shared_voice){.is_taken = true};
    return PN_AUDIO_CHANNELS + best;
}

static void sound(pn_world* world, pni_audio* self, const pni_playing* playing)
{
    pn_audio_source* source = playing->source;
    if (source->internal.has_jumped) {
        source->internal.has_jumped = false;
        pni_voice_release(world, source, false);
    }
    pni_voice_settings settings = settings_of(self, playing);
    const pni_sound* clip = source->internal.asset->data;
    double frame = source->internal.position * clip->rate + 0.5;
    if (source->loop && clip->frames > 0) {
        frame = fmod(frame, (double)clip->frames);
    }
    if (source->internal.voice) {
        pni_mixer_adjust(self->mixer, source->internal.voice, settings);
    } else if (!playing->waits && frame < (double)clip->frames) {
        source->internal.voice = take_voice(self);
        source->internal.lag = 0;
        pni_mixer_play(self->mixer, source->internal.voice, source->internal.asset, (size_t)frame, settings);
    }
}

// Music comes before effects, and the loud before the quiet. What waits keeps only a voice that is spare.
static float claim_of(const pni_playing* playing)
{
    const pn_audio_source* source = playing->source;
    const float music_bonus = 2;
    const float holder_bonus = 0.01f; // so that near equals do not trade a voice back and forth
    float holding = source->internal.voice ? holder_bonus : 0;
    if (playing->waits) {
        return holding - 1;
    }
    return loudness_of(playing) + holding + (source->bus == PN_BUS_MUSIC ? music_bonus : 0);
}

// Keeps the strongest claims in `chosen`, strongest first, without disturbing the order of the simulation.
static size_t choose(const pni_audio* self, pni_playing* chosen[PNI_SHARED_VOICES])
{
    size_t count = 0;
    for (size_t i = 0; i < self->playing.count; i++) {
        pni_playing* playing = &self->playing.items[i];
        playing->claim = claim_of(playing);
        size_t place = count < PNI_SHARED_VOICES ? count++ : count;
        for (; place > 0 && chosen[place - 1]->claim < playing->claim; place--) {
            if (place < PNI_SHARED_VOICES) {
                chosen[place] = chosen[place - 1];
            }
        }
        if (place < PNI_SHARED_VOICES) {
            chosen[place] = playing;
        }
    }
    return count;
}

static void lend_voices(pn_world* world, pni_audio* self)
{
    for (size_t i = 0; i < self->playing.count; i++) {
        pni_source_locate(world, self, &self->playing.items[i]);
    }
    pni_playing* chosen[PNI_SHARED_VOICES];
    size_t count = choose(self, chosen);
    for (size_t i = 0; i < count; i++) {
        chosen[i]->is_chosen = true;
    }
    for (size_t i = 0; i < self->playing.count; i++) {
        if (!self->playing.items[i].is_chosen) {
            pni_voice_release(world, self->playing.items[i].source, false);
        }
    }
    for (size_t i = 0; i < count; i++) {
        sound(world, self, chosen[i]);
    }
}

static void cut_off_ended_sounds(const pn_world* world, pni_audio* self)
{
    for (int i = 0; i < PNI_SHARED_VOICES; i++) {
        if (self->voices[i].rings_until && self->voices[i].rings_until <= pn_world_ticks(world)) {
            self->voices[i].rings_until = 0;
            pni_mixer_halt(self->mixer, PN_AUDIO_CHANNELS + i);
        }
    }
}

static void list_if_under_way(const pn_world* world, pni_audio* self, pn_audio_source* source,
                              pn_entity entity, bool is_active)
{
    if (source->state == PN_AUDIO_PLAYING || source->state == PN_AUDIO_PAUSED) {
        pni_source_seek(source);
        pni_playing playing = {source, entity, .waits = pni_source_waits(world, source, is_active)};
        pni_push(self->playing, playing);
    }
}

static void list_sources(pn_world* world, const pn_chunk* chunk, void* audio)
{
    pn_audio_source* sources = chunk->columns[0];
    for (size_t i = 0; i < chunk->count; i++) {
        bool is_active = pni_source_is_active(world, chunk->entities[i]);
        pni_source_settle(world, &sources[i], is_active);
        list_if_under_way(world, audio, &sources[i], chunk->entities[i], is_active);
    }
}

static void list_one_shots(pn_world* world, pni_audio* self)
{
    size_t kept = 0;
    for (size_t i = 0; i < self->one_shot_count; i++) {
        if (self->one_shots[i].state == PN_AUDIO_PLAYING) {
            pn_audio_source* source = &self->one_shots[kept++];
            *source = self->one_shots[i];
            pni_asset_touch(world, source->internal.asset);
            if (source->internal.asset->data) {
                list_if_under_way(world, self, source, 0, true);
            }
        }
    }
    self->one_shot_count = kept;
}

void pni_sources_run(pn_world* world, void* audio)
{
    pni_audio* self = audio;
    self->playing.count = 0;
    self->finished.count = 0;
    pn_each(world, &(pn_query){.with = {&pn_audio_source_type}, .optional = {&pn_inactive_type}},
            list_sources, self);
    list_one_shots(world, self);
    if (self->mixer) {
        cut_off_ended_sounds(world, self);
        lend_voices(world, self);
    }
    for (size_t i = 0; i < self->playing.count; i++) {
        const pni_playing* playing = &self->playing.items[i];
        if (!playing->waits && pni_source_advance(world, playing->source) && playing->entity) {
            pni_push(self->finished, playing->entity);
        }
    }
    for (size_t i = 0; i < self->finished.count; i++) {
        if (pn_has(world, self->finished.items[i], &pn_audio_source_type)) {
            pni_signal_raise(world, self->finished.items[i], "OnFinished", 0);
        }
    }
}

static pn_audio_source one_shot(const pn_world* world, float volume, float pitch)
{
    pn_audio_source source = {0};
    pni_fields_init(&pn_audio_source_type, &source);
    source.volume = volume;
    source.pitch = pitch;
    source.state = PN_AUDIO_PLAYING;
    // One that starts in a pause belongs to a menu.
    source.when_paused = pn_time_paused(world) ? PN_PAUSING_PLAY : PN_PAUSING_WAIT;
    return source;
}

static bool play_alone(pn_world* world, const char* clip, pn_audio_source source)
{
    if (!pni_source_start_alone(world, &source, clip ? clip : "")) {
        return false;
    }
    pni_audio* self = pni_audio_of(world);
    if (self->one_shot_count == PNI_COUNT(self->one_shots)) {
        pni_voice_release(world, &self->one_shots[0], false);
        memmove(self->one_shots, self->one_shots + 1, --self->one_shot_count * sizeof source);
    }
    self->one_shots[self->one_shot_count++] = source;
    return true;
}

bool pn_audio_play_once(pn_world* world, const char* clip, float volume, float pitch, float pan)
{
    pn_audio_source source = one_shot(world, volume, pitch);
    source.pan = pan;
    return play_alone(world, clip, source);
}

bool pn_audio_play_at(pn_world* world, const char* clip, pn_vec3 place, float volume, float pitch)
{
    pn_audio_source source = one_shot(world, volume, pitch);
    source.spatial = true;
    source.internal.place = place;
    return play_alone(world, clip, source);
}
