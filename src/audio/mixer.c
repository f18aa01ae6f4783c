#include "audio/mixer.h"

#include "assets/sound.h"
#include "base/system.h"

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>

typedef struct clip {
    const pni_asset* asset;
    ALuint buffer;
    uint32_t version; // of the asset when it was copied, or 0
} clip;

typedef struct voice {
    ALuint source;
    ALuint buffer;  // 0 when halted
    uint32_t asset; // the index that the buffer came from
} voice;

struct pni_mixer {
    ALCdevice* device;
    ALCcontext* context;
    voice voices[PN_AUDIO_CHANNELS];
    PNI_ARRAY(clip) clips; // by the asset's index
};

// Worlds take turns on a thread and move between threads, so a context is current for one call only.

static void enter(const pni_mixer* self)
{
    alcSetThreadContext(self->context);
}

static void leave(void)
{
    alcSetThreadContext(NULL);
}

static ALCcontext* create_context(ALCdevice* device, pn_audio_output output)
{
    // Clips sound as they were made: a limiter would duck the music under every loud effect.
    // clang-format off
    const ALCint for_speakers[] = {
        ALC_OUTPUT_LIMITER_SOFT, ALC_FALSE,
        ALC_HRTF_SOFT, ALC_FALSE,
        0};
    const ALCint for_memory[] = {
        ALC_OUTPUT_LIMITER_SOFT, ALC_FALSE,
        ALC_HRTF_SOFT, ALC_FALSE,
        ALC_FREQUENCY, PN_AUDIO_MIX_RATE,
        ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT,
        ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT,
        0};
    // clang-format on
    return alcCreateContext(device, output == PN_AUDIO_MEMORY ? for_memory : for_speakers);
}

static bool open_device(pni_mixer* self, pn_audio_output output)
{
    self->device = output == PN_AUDIO_MEMORY ? alcLoopbackOpenDeviceSOFT(NULL) : alcOpenDevice(NULL);
    self->context = self->device ? create_context(self->device, output) : NULL;
    if (self->device && !self->context) {
        alcCloseDevice(self->device);
    }
    return self->context != NULL;
}

pni_mixer* pni_mixer_open(pn_audio_output output)
{
    pni_mixer* self = pni_alloc(sizeof *self);

    // Each sound system that is tried and not found complains on its own.
    int saved = pni_stderr_mute();
    bool opened = open_device(self, output);
    pni_stderr_restore(saved);
    if (!opened) {
        free(self);
        return NULL;
    }

    enter(self);
    for (int i = 0; i < PN_AUDIO_CHANNELS; i++) {
        alGenSources(1, &self->voices[i].source);
        // Left goes to the left speaker alone, not to a place in a simulated room.
        alSourcei(self->voices[i].source, AL_DIRECT_CHANNELS_SOFT, AL_TRUE);
    }
    leave();
    return self;
}

// The buffer of a clip that has been reloaded or collected lasts until no voice holds it.
static void delete_if_unused(const pni_mixer* self, ALuint buffer, uint32_t asset)
{
    if (buffer == 0 || buffer == self->clips.items[asset].buffer) {
        return;
    }
    for (int i = 0; i < PN_AUDIO_CHANNELS; i++) {
        if (self->voices[i].buffer == buffer) {
            return;
        }
    }
    alDeleteBuffers(1, &buffer);
}

static void silence(pni_mixer* self, int channel)
{
    voice before = self->voices[channel];
    alSourceStop(before.source);
    alSourcei(before.source, AL_BUFFER, 0);
    self->voices[channel].buffer = 0;
    delete_if_unused(self, before.buffer, before.asset);
}

void pni_mixer_close(pni_mixer* mixer)
{
    enter(mixer);
    for (int i = 0; i < PN_AUDIO_CHANNELS; i++) {
        silence(mixer, i);
        alDeleteSources(1, &mixer->voices[i].source);
    }
    for (size_t i = 0; i < mixer->clips.count; i++) {
        alDeleteBuffers(1, &mixer->clips.items[i].buffer);
    }
    leave();
    alcDestroyContext(mixer->context);
    alcCloseDevice(mixer->device);
    free(mixer->clips.items);
    free(mixer);
}

static ALuint buffer_of(pni_mixer* self, const pni_asset* asset)
{
    while (self->clips.count <= asset->index) {
        pni_push(self->clips, (clip){0});
    }
    clip* copy = &self->clips.items[asset->index];
    if (copy->version != asset->version) {
        const pni_sound* sound = asset->data;
        ALuint outdated = copy->buffer;
        copy->asset = asset;
        copy->version = asset->version;
        alGenBuffers(1, &copy->buffer);
        alBufferData(copy->buffer, AL_FORMAT_STEREO16, sound->samples,
                     (ALsizei)(sound->frames * 2 * sizeof *sound->samples), sound->rate);
        delete_if_unused(self, outdated, asset->index);
    }
    return copy->buffer;
}

void pni_mixer_play(pni_mixer* mixer, int channel, const pni_asset* asset, bool loop)
{
    enter(mixer);
    silence(mixer, channel);
    voice* playing = &mixer->voices[channel];
    playing->buffer = buffer_of(mixer, asset);
    playing->asset = asset->index;
    alSourcei(playing->source, AL_BUFFER, (ALint)playing->buffer);
    alSourcei(playing->source, AL_LOOPING, loop);
    alSourcePlay(playing->source);
    leave();
}

void pni_mixer_halt(pni_mixer* mixer, int channel)
{
    enter(mixer);
    silence(mixer, channel);
    leave();
}

void pni_mixer_set_volume(pni_mixer* mixer, int channel, float volume)
{
    enter(mixer);
    alSourcef(mixer->voices[channel].source, AL_GAIN, volume);
    leave();
}

size_t pni_mixer_trim(pni_mixer* mixer)
{
    enter(mixer);
    // A voice that has run out still holds its buffer.
    for (int i = 0; i < PN_AUDIO_CHANNELS; i++) {
        ALint state = 0;
        alGetSourcei(mixer->voices[i].source, AL_SOURCE_STATE, &state);
        if (state == AL_STOPPED) {
            silence(mixer, i);
        }
    }
    size_t left = 0;
    for (uint32_t i = 0; i < mixer->clips.count; i++) {
        clip copy = mixer->clips.items[i];
        if (copy.asset && !copy.asset->data) {
            mixer->clips.items[i] = (clip){0};
            delete_if_unused(mixer, copy.buffer, i);
        }
        left += copy.buffer != 0 && alIsBuffer(copy.buffer);
    }
    leave();
    return left;
}

void pni_mixer_render(pni_mixer* mixer, float* samples, size_t frames)
{
    // OpenAL counts frames in an int.
    for (size_t done = 0; done < frames; done += PN_AUDIO_MIX_RATE) {
        size_t count = PNI_MIN(frames - done, PN_AUDIO_MIX_RATE);
        alcRenderSamplesSOFT(mixer->device, samples + done * 2, (ALCsizei)count);
    }
    for (size_t i = 0; i < frames * 2; i++) {
        samples[i] = PNI_CLAMP(samples[i], -1.0f, 1.0f);
    }
}
