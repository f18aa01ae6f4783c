// The AudioSource component as the simulation sees it. voices.c makes it heard.
#include "assets/sound.h"
#include "audio/audio.h"
#include "ecs/world.h"
#include "pinion/actor.h"
#include "pinion/time.h"

#include <float.h>
#include <math.h>

#define NEAREST 0.01f
#define FURTHEST 1e6f
#define MOST_DOPPLER 10

static float within(float value, float low, float high, float for_nan)
{
    return isnan(value) ? for_nan : PNI_CLAMP(value, low, high);
}

static void clamp_members(pn_audio_source* self)
{
    self->volume = within(self->volume, 0, 1, 0);
    self->pitch = within(self->pitch, PN_MIN_PITCH, PN_MAX_PITCH, 1);
    self->pan = within(self->pan, -1, 1, 0);
    self->position = within(self->position, 0, FLT_MAX, 0);
    self->fade = within(self->fade, 0, 1, 1);
    self->fade_speed = within(self->fade_speed, -FLT_MAX, FLT_MAX, 0);
    self->min_distance = within(self->min_distance, NEAREST, FURTHEST, NEAREST);
    self->max_distance = within(self->max_distance, NEAREST, FURTHEST, NEAREST);
    self->doppler = within(self->doppler, 0, MOST_DOPPLER, 0);
}

static const pni_sound* sound_of(const pn_audio_source* self)
{
    return self->internal.asset ? self->internal.asset->data : NULL;
}

static double length_of(const pn_audio_source* self)
{
    const pni_sound* sound = sound_of(self);
    return sound ? (double)sound->frames / sound->rate : 0;
}

static bool is_under_way(const pn_audio_source* self)
{
    return self->state == PN_AUDIO_PLAYING || self->state == PN_AUDIO_PAUSED;
}

static bool was_moved(const pn_audio_source* self)
{
    return self->position != (float)self->internal.position;
}

static void move_to(pn_audio_source* self, double seconds)
{
    self->internal.position = seconds;
    self->position = (float)seconds;
}

static void jump_to(pn_audio_source* self, double seconds)
{
    double length = length_of(self);
    move_to(self, self->loop && length > 0 ? fmod(seconds, length) : seconds);
    self->internal.has_jumped = true;
}

static void set_fade(pn_audio_source* self, float fade, float speed)
{
    self->fade = fade;
    self->fade_speed = speed;
}

static void stop(pn_world* world, pn_audio_source* self)
{
    pni_voice_release(world, self, false);
    self->state = PN_AUDIO_STOPPED;
    self->internal.has_begun = false;
    move_to(self, 0);
    set_fade(self, 1, 0);
}

// A source keeps its clip loaded whether or not it plays.
static pni_asset* find_clip(pn_world* world, const pn_audio_source* self)
{
    pni_asset* known = self->internal.asset;
    if (!self->clip || !self->clip[0]) {
        return NULL;
    }
    if (!known || known->renamed || strcmp(known->name, self->clip) != 0) {
        return pni_asset_use(world, PN_ASSET_SOUND, self->clip);
    }
    pni_asset_touch(world, known);
    return known;
}

static void follow_clip(pn_world* world, pn_audio_source* self)
{
    pni_asset* asset = find_clip(world, self);
    if (asset != self->internal.asset && self->internal.has_begun) {
        pni_voice_release(world, self, false);
        move_to(self, was_moved(self) ? self->position : 0);
        self->internal.has_begun = false;
    }
    self->internal.asset = asset;
    if (asset && asset->version != self->internal.version) {
        self->internal.version = asset->version;
        self->internal.has_jumped = true;
    }
}

void pni_source_settle(pn_world* world, pn_audio_source* source, bool is_active)
{
    clamp_members(source);
    follow_clip(world, source);
    is_active &= !source->internal.disabled;
    if (source->state == PN_AUDIO_READY && source->autoplay && is_active && source->internal.asset) {
        source->state = PN_AUDIO_PLAYING;
    }
    if (is_under_way(source) ? !sound_of(source) : source->internal.has_begun) {
        stop(world, source);
    }
    if (source->state == PN_AUDIO_PLAYING && !source->internal.has_begun) {
        source->internal.has_begun = true;
        jump_to(source, source->position);
        pni_audio_announce(world, pni_audio_of(world), source->clip, source->internal.asset);
    }
}

bool pni_source_waits(const pn_world* world, const pn_audio_source* source, bool is_active)
{
    bool plays_on = source->when_paused == PN_PAUSING_PLAY ||
                    (source->when_paused == PN_PAUSING_AUTO && source->bus == PN_BUS_MUSIC);
    return source->state != PN_AUDIO_PLAYING || !is_active || source->internal.disabled ||
           (pn_time_paused(world) && !plays_on);
}

void pni_source_seek(pn_audio_source* source)
{
    if (was_moved(source)) {
        jump_to(source, source->position);
    }
}

bool pni_source_advance(pn_world* world, pn_audio_source* source)
{
    const double margin = 1e-5; // for the rounding of many small steps
    double seconds = 1.0 / pn_world_settings(world)->tick_rate;
    double length = length_of(source);
    double position = source->internal.position + seconds * source->pitch;
    if (length == 0 || (!source->loop && position >= length - margin)) {
        pni_voice_release(world, source, true);
        stop(world, source);
        return true;
    }
    move_to(source, fmod(position, length));

    double fade = source->fade + seconds * source->fade_speed;
    if (source->fade_speed < 0 && fade <= margin) {
        stop(world, source);
    } else if (source->fade_speed > 0 && fade >= 1 - margin) {
        set_fade(source, 1, 0);
    } else {
        source->fade = (float)fade;
    }
    return false;
}

bool pni_source_start_alone(pn_world* world, pn_audio_source* source, const char* clip)
{
    source->internal.asset = pni_asset_use(world, PN_ASSET_SOUND, clip);
    if (!sound_of(source)) {
        return false;
    }
    clamp_members(source);
    pni_audio_announce(world, pni_audio_of(world), clip, source->internal.asset);
    return true;
}

bool pni_source_is_active(const pn_world* world, pn_entity entity)
{
    return !pn_has(world, pn_actor_of(world, entity), &pn_inactive_type);
}

static pn_audio_source* settled(pn_world* world, pn_entity entity)
{
    pn_audio_source* self = pn_get(world, entity, &pn_audio_source_type);
    if (self) {
        pni_source_settle(world, self, pni_source_is_active(world, entity));
    }
    return self;
}

void pn_audio_source_play(pn_world* world, pn_entity entity)
{
    pn_audio_source* self = pn_get(world, entity, &pn_audio_source_type);
    if (!self || pni_world_is_rewinding(world)) {
        return;
    }
    if (!self->clip || !self->clip[0]) {
        pn_log(world, PN_LOG_WARNING, "the AudioSource of actor \"%.64s\" has no clip to play",
               pn_actor_name(world, pn_actor_of(world, entity)));
    }
    if (is_under_way(self) && !was_moved(self)) {
        move_to(self, 0);
    }
    self->state = PN_AUDIO_PLAYING;
    self->internal.has_begun = false;
    set_fade(self, 1, 0);
    settled(world, entity);
}

void pn_audio_source_pause(pn_world* world, pn_entity entity)
{
    pn_audio_source* self = settled(world, entity);
    if (self && self->state == PN_AUDIO_PLAYING) {
        self->state = PN_AUDIO_PAUSED;
    }
}

void pn_audio_source_resume(pn_world* world, pn_entity entity)
{
    pn_audio_source* self = settled(world, entity);
    if (self && self->state == PN_AUDIO_PAUSED) {
        self->state = PN_AUDIO_PLAYING;
    }
}

void pn_audio_source_stop(pn_world* world, pn_entity entity)
{
    pn_audio_source* self = pn_get(world, entity, &pn_audio_source_type);
    if (self) {
        stop(world, self);
    }
}

// No fade is quicker than a tick.
static float fade_speed_for(const pn_world* world, float seconds)
{
    float quickest = (float)pn_world_settings(world)->tick_rate;
    return seconds > 0 ? PNI_MIN(1 / seconds, quickest) : quickest;
}

void pn_audio_source_fade_in(pn_world* world, pn_entity entity, float seconds)
{
    pn_audio_source* self = pn_get(world, entity, &pn_audio_source_type);
    if (!self) {
        return;
    }
    float from = self->state == PN_AUDIO_PLAYING && self->internal.has_begun ? self->fade : 0;
    if (is_under_way(self)) {
        self->state = PN_AUDIO_PLAYING;
    } else {
        pn_audio_source_play(world, entity);
    }
    if (is_under_way(self)) {
        set_fade(self, from, fade_speed_for(world, seconds));
    }
}

void pn_audio_source_fade_out(pn_world* world, pn_entity entity, float seconds)
{
    pn_audio_source* self = settled(world, entity);
    if (self && self->state == PN_AUDIO_PLAYING) {
        self->fade_speed = -fade_speed_for(world, seconds);
    } else if (self) {
        stop(world, self);
    }
}

bool pn_audio_source_playing(pn_world* world, pn_entity entity)
{
    const pn_audio_source* self = settled(world, entity);
    return self && !pni_source_waits(world, self, pni_source_is_active(world, entity));
}

float pn_audio_source_length(pn_world* world, pn_entity entity)
{
    pn_audio_source* self = pn_get(world, entity, &pn_audio_source_type);
    if (!self) {
        return 0;
    }
    follow_clip(world, self);
    return (float)length_of(self);
}

static void remove_source(pn_world* world, pn_entity entity, void* data)
{
    (void)entity;
    pni_voice_release(world, data, false);
}

static const char* const buses[] = {"effects", "music", NULL};
static const char* const pausings[] = {"auto", "wait", "play", NULL};
static const char* const falloffs[] = {"inverse", "linear", NULL};
static const char* const states[] = {"ready", "playing", "paused", "stopped", NULL};

#define FIELD(member, kind) PN_FIELD(pn_audio_source, member, kind)

static const pn_field fields[] = {
    {FIELD(clip, PN_TEXT), .asset = PN_ASSET_SOUND,
     .doc = "A sound of resources/audio. A long one is streamed."},
    {FIELD(autoplay, PN_BOOL), .doc = "It plays when its actor is first active."},
    {FIELD(loop, PN_BOOL), .doc = "The clip repeats without a gap."},
    {FIELD(volume, PN_FLOAT), .initial = 1, .max = 1, .doc = "Times that of its bus and the master."},
    {FIELD(pitch, PN_FLOAT), .initial = 1, .min = PN_MIN_PITCH, .max = PN_MAX_PITCH,
     .doc = "A factor of the speed; 2 is an octave up."},
    {FIELD(pan, PN_FLOAT), .min = -1, .max = 1, .doc = "-1 is left. The other side grows quieter."},
    {FIELD(bus, PN_ENUM), .choices = buses, .doc = "Which of the player's volumes it follows."},
    {FIELD(when_paused, PN_ENUM), .choices = pausings,
     .doc = "What it does while the game is paused. With auto, effects wait and music plays."},
    {FIELD(state, PN_ENUM), .choices = states, .doc = "It is ready until it first plays or is stopped."},
    {FIELD(position, PN_FLOAT), .unit = "s", .doc = "How far into the clip it is. Write it to seek."},
    {FIELD(fade, PN_FLOAT), .initial = 1, .max = 1, .doc = "A factor of the volume, which fading moves."},
    {FIELD(fade_speed, PN_FLOAT), .unit = "1/s", .doc = "What `fade` gains. Fading down to 0 stops it."},
    {FIELD(spatial, PN_BOOL), .doc = "It sounds from its actor's place, as the active Camera3D hears that."},
    {FIELD(min_distance, PN_FLOAT), .initial = 5, .min = NEAREST, .max = FURTHEST, .unit = "m",
     .doc = "A spatial one has its full volume up to here."},
    {FIELD(max_distance, PN_FLOAT), .initial = 100, .min = NEAREST, .max = FURTHEST, .unit = "m",
     .doc = "It is silent from here on."},
    {FIELD(falloff, PN_ENUM), .choices = falloffs, .doc = "How it fades in between."},
    {FIELD(doppler, PN_FLOAT), .initial = 1, .max = MOST_DOPPLER,
     .doc = "A factor of the speeds that shift its pitch; 0 for none."},
    {0},
};

static const pn_method methods[] = {
    {"Play", "From the beginning, unless `position` was written for it.", .act = pn_audio_source_play},
    {"Pause", "Keeps its place.", .act = pn_audio_source_pause},
    {"Resume", "Goes on after `Pause`.", .act = pn_audio_source_resume},
    {"Stop", "Goes back to the beginning, with no signal.", .act = pn_audio_source_stop},
    {"FadeIn", "Plays or resumes, rising to its volume in this many seconds.",
     .set_float = pn_audio_source_fade_in},
    {"FadeOut", "Falls to silence in this many seconds, and stops.", .set_float = pn_audio_source_fade_out},
    {"IsPlaying", "False too while it waits for its actor or for the game's pause.",
     .get_bool = pn_audio_source_playing},
    {"GetLength", "Of the clip, in seconds at pitch 1.", .get_float = pn_audio_source_length},
    {0},
};

const pn_type pn_audio_source_type = {
    PN_TYPE(pn_audio_source, "AudioSource"),
    .doc = "Plays a sound or music. It raises `OnFinished` when its clip has played to the end.",
    .fields = fields,
    .methods = methods,
    .on_remove = remove_source,
    .internal_offset = offsetof(pn_audio_source, internal),
    .disabled_offset = offsetof(pn_audio_source, internal.disabled),
    .yields = true,
};
