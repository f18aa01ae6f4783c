// The plugin, its buses, and the channels as the simulation sees them, which is the same with a mixer and
// without.
#include "audio/audio.h"

#include "assets/sound.h"
#include "ecs/world.h"
#include "pinion/actor.h"

#include <math.h>

static void free_audio(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    pni_audio* self = data;
    if (self->mixer) {
        pni_mixer_close(self->mixer);
    }
    free(self->playing.items);
    free(self->finished.items);
}

static const pn_type audio_type = {.name = "Audio", .size = sizeof(pni_audio), .on_remove = free_audio};

bool pni_audio_is_heard(const pn_world* world)
{
    const pni_audio* self = pn_resource(world, &audio_type);
    return self && (self->mixer || self->device_put_off);
}

pni_audio* pni_audio_of(const pn_world* world)
{
    return pni_plugin_resource(world, &audio_type, "pn_audio_plugin");
}

static bool is_busy(const pn_world* world, const pni_audio* self, int channel)
{
    return pn_world_ticks(world) < self->channels[channel].idle_from;
}

float pni_audio_gain(const pni_audio* self, pn_audio_bus bus)
{
    return self->bus_volumes[PN_BUS_MASTER] *
           self->bus_volumes[bus == PN_BUS_MUSIC ? PN_BUS_MUSIC : PN_BUS_EFFECTS];
}

static pni_voice_settings channel_settings(const pni_audio* self, int channel)
{
    float gain = self->channels[channel].volume * pni_audio_gain(self, PN_BUS_EFFECTS);
    return (pni_voice_settings){
        .gains = {gain, gain}, .pitch = 1, .loop = self->channels[channel].idle_from == INT64_MAX};
}

static void sound_channel(const pn_world* world, pni_audio* self, int index)
{
    pni_channel* channel = &self->channels[index];
    const pni_sound* sound = channel->clip->data;
    channel->streamed_version = sound->path ? channel->clip->version : 0;
    if (self->mixer && sound->frames > 0) {
        int64_t frame =
            (pn_world_ticks(world) - channel->started) * sound->rate / pn_world_settings(world)->tick_rate;
        pni_mixer_play(self->mixer, index, channel->clip, (size_t)frame % sound->frames,
                       channel_settings(self, index));
    }
}

// A short clip plays on from its copy, but a stream's old file may have been written over.
static void follow_file(const pn_world* world, pni_audio* self, int index)
{
    const pni_channel* channel = &self->channels[index];
    if (channel->streamed_version && channel->streamed_version != channel->clip->version &&
        channel->clip->data) {
        sound_channel(world, self, index);
    }
}

static void keep_clips(pn_world* world, void* context)
{
    pni_audio* self = context;
    for (int i = 0; i < PN_AUDIO_CHANNELS; i++) {
        if (is_busy(world, self, i)) {
            pni_asset_touch(world, self->channels[i].clip);
            follow_file(world, self, i);
        }
    }
    if (self->mixer && self->unloads != pni_assets_unloads(world)) {
        self->unloads = pni_assets_unloads(world);
        pni_mixer_trim(self->mixer);
    }
}

static void build(pn_world* world)
{
    pn_plugin_add(world, &pn_scene_plugin);
    pni_audio* self = pn_resource_add(world, &audio_type);
    for (int i = 0; i < PN_AUDIO_CHANNELS; i++) {
        self->channels[i].volume = 1.0f;
    }
    for (size_t i = 0; i < PNI_COUNT(self->bus_volumes); i++) {
        self->bus_volumes[i] = 1.0f;
    }
    self->ears.right = PN_IDENTITY.x;
    pn_register(world, &pn_audio_source_type);
    pn_system_add(world, &(pn_system){.name = "audio_sources",
                                      .phase = PN_PHASE_TRANSFORM,
                                      .run = pni_sources_run,
                                      .context = self,
                                      .before = {"transforms"}});
    pn_system_add(
        world,
        &(pn_system){.name = "keep_clips", .phase = PN_PHASE_CLEANUP, .run = keep_clips, .context = self});
}

const pn_plugin pn_audio_plugin = {"audio", build};

static void open_device(pn_world* world, pni_audio* self)
{
    self->device_put_off = false;
    self->mixer = pni_mixer_open(self->output);
    if (!self->mixer) {
        pn_log_at(world, PN_LOG_NOTE, NULL, 0, "no sound device was found, so the game is silent");
    }
}

void pni_audio_announce(pn_world* world, pni_audio* self, const char* name, const pni_asset* clip)
{
    if (self->heard) {
        self->heard(self->heard_context, name, clip);
    }
    if (self->device_put_off) {
        open_device(world, self);
    }
}

static void adjust_channel(pni_audio* self, int channel)
{
    if (self->mixer) {
        pni_mixer_adjust(self->mixer, channel, channel_settings(self, channel));
    }
}

static bool has_sound_folder(const pn_world* world)
{
    char* folder = pni_project_resolve(pni_project_of(world), pni_sound_reader.shelf.folder);
    bool found = folder != NULL;
    free(folder);
    return found;
}

void pn_audio_open(pn_world* world, pn_audio_output output)
{
    pni_audio* self = pni_audio_of(world);
    if (self->opened) {
        pn_log(world, PN_LOG_WARNING, "pn_audio_open was called twice; the first output stays");
        return;
    }
    self->opened = true;
    self->output = output;

    // Opening a device takes long enough to drop frames. A game with sounds pays for that as it starts,
    // and one without them never does.
    self->device_put_off = output == PN_AUDIO_SPEAKERS && !has_sound_folder(world);
    if (!self->device_put_off) {
        open_device(world, self);
    }
}

// The channels from `first` up to `end`.
typedef struct span {
    int first, end;
} span;

static span channels_meant(int channel)
{
    if (channel == PN_ANY_CHANNEL) {
        return (span){0, PN_AUDIO_CHANNELS};
    }
    return channel >= 0 && channel < PN_AUDIO_CHANNELS ? (span){channel, channel + 1} : (span){0, 0};
}

static span channels_checked(pn_world* world, int channel)
{
    span meant = channels_meant(channel);
    if (meant.first == meant.end) {
        pn_log(world, PN_LOG_WARNING, "there is no sound channel %d; channels go from 0 to %d", channel,
               PN_AUDIO_CHANNELS - 1);
    }
    return meant;
}

static int first_idle(const pn_world* world, const pni_audio* self)
{
    for (int i = 0; i < PN_AUDIO_CHANNELS; i++) {
        if (!is_busy(world, self, i)) {
            return i;
        }
    }
    return -1;
}

// Rounded up, so that a channel is not handed on before its clip has ended.
static int64_t length_in_ticks(const pn_world* world, const pni_sound* sound)
{
    return ((int64_t)sound->frames * pn_world_settings(world)->tick_rate + sound->rate - 1) / sound->rate;
}

int pn_audio_play(pn_world* world, int channel, const char* clip, bool loop)
{
    span meant = channels_checked(world, channel);
    if (meant.first == meant.end || pni_world_is_rewinding(world)) {
        return -1;
    }
    pni_audio* self = pni_audio_of(world);
    pni_asset* asset = pni_asset_use(world, PN_ASSET_SOUND, clip ? clip : "");
    const pni_sound* sound = asset->data;
    int chosen = channel == PN_ANY_CHANNEL ? first_idle(world, self) : channel;
    if (!sound || chosen < 0) {
        return -1;
    }
    if (sound->frames == 0) {
        pn_audio_halt(world, chosen);
        return -1;
    }

    self->channels[chosen].clip = asset;
    self->channels[chosen].started = pn_world_ticks(world);
    self->channels[chosen].idle_from =
        loop ? INT64_MAX : pn_world_ticks(world) + length_in_ticks(world, sound);
    pni_audio_announce(world, self, clip, asset);
    sound_channel(world, self, chosen);
    return chosen;
}

void pni_audio_listen(pn_world* world, pni_sound_fn* heard, void* context)
{
    pni_audio_of(world)->heard = heard;
    pni_audio_of(world)->heard_context = context;
}

void pn_audio_halt(pn_world* world, int channel)
{
    pni_audio* self = pni_audio_of(world);
    span meant = channels_checked(world, channel);
    for (int i = meant.first; i < meant.end; i++) {
        self->channels[i].idle_from = 0;
        if (self->mixer) {
            pni_mixer_halt(self->mixer, i);
        }
    }
}

static bool is_volume(pn_world* world, float volume)
{
    if (isnan(volume)) {
        pn_log(world, PN_LOG_WARNING, "the volume is NaN, so it stays as it was");
    }
    return !isnan(volume);
}

void pn_audio_set_volume(pn_world* world, int channel, float volume)
{
    if (!is_volume(world, volume)) {
        return;
    }
    pni_audio* self = pni_audio_of(world);
    span meant = channels_checked(world, channel);
    for (int i = meant.first; i < meant.end; i++) {
        self->channels[i].volume = PNI_CLAMP(volume, 0.0f, 1.0f);
        adjust_channel(self, i);
    }
}

static bool is_bus(pn_audio_bus bus)
{
    return (unsigned)bus <= PN_BUS_MASTER;
}

// Sources follow when the tick ends.
void pn_audio_set_bus_volume(pn_world* world, pn_audio_bus bus, float volume)
{
    if (!is_bus(bus)) {
        pn_log(world, PN_LOG_WARNING, "%d is not a sound bus", (int)bus);
    } else if (is_volume(world, volume)) {
        pni_audio* self = pni_audio_of(world);
        self->bus_volumes[bus] = PNI_CLAMP(volume, 0.0f, 1.0f);
        for (int i = 0; i < PN_AUDIO_CHANNELS; i++) {
            adjust_channel(self, i);
        }
    }
}

float pn_audio_bus_volume(const pn_world* world, pn_audio_bus bus)
{
    return is_bus(bus) ? pni_audio_of(world)->bus_volumes[bus] : 0;
}

bool pn_audio_playing(const pn_world* world, int channel)
{
    const pni_audio* self = pni_audio_of(world);
    span meant = channels_meant(channel);
    for (int i = meant.first; i < meant.end; i++) {
        if (is_busy(world, self, i)) {
            return true;
        }
    }
    return false;
}

void pn_audio_mix(pn_world* world, float* samples, size_t frames)
{
    const pni_audio* self = pni_audio_of(world);
    if (self->mixer && self->output == PN_AUDIO_MEMORY) {
        pni_mixer_render(self->mixer, samples, frames);
    } else {
        memset(samples, 0, frames * 2 * sizeof *samples);
    }
}
