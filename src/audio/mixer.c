#include "audio/mixer.h"

#include "audio/stream.h"
#include "base/system.h"
#include "base/ticker.h"

#define AL_ALEXT_PROTOTYPES
#include <AL/alc.h>
#include <AL/alext.h>

// Streams are fed this often, which keeps up with the highest pitch.
static const double feeding_seconds = 0.01;

typedef struct sides {
    ALuint of[PNI_SIDES];
} sides;

typedef struct clip {
    const pni_asset* asset;
    sides buffers;
    uint32_t version; // of the asset when it was copied, or 0
} clip;

typedef struct voice_state {
    sides sources;
    sides buffers;  // 0 when halted or streaming
    uint32_t asset; // the index that the buffers came from
    pni_stream* stream;
    pni_voice_settings settings; // which the feeder only reads
} voice_state;

struct pni_mixer {
    ALCdevice* device;
    ALCcontext* context;
    pni_ticker* feeder; // NULL for memory, where mixing feeds the streams
    voice_state voices[PNI_VOICES];
    PNI_ARRAY(clip) clips; // by the asset's index
};

// Worlds take turns on a thread and move between threads, so a context is current for one call only.

static void enter(const pni_mixer* self)
{
    pni_ticker_lock(self->feeder);
    alcSetThreadContext(self->context);
}

static void leave(const pni_mixer* self)
{
    alcSetThreadContext(NULL);
    pni_ticker_unlock(self->feeder);
}

static void close_stream(voice_state* voice)
{
    if (voice->stream) {
        pni_stream_close(voice->stream);
        voice->stream = NULL;
    }
}

static void feed_streams(void* mixer)
{
    pni_mixer* self = mixer;
    alcSetThreadContext(self->context);
    for (int i = 0; i < PNI_VOICES; i++) {
        voice_state* voice = &self->voices[i];
        if (voice->stream && !pni_stream_feed(voice->stream, voice->settings.paused)) {
            close_stream(voice);
        }
    }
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

static void create_sources(pni_mixer* self)
{
    enter(self);
    for (int i = 0; i < PNI_VOICES; i++) {
        alGenSources(PNI_SIDES, self->voices[i].sources.of);
        for (int side = 0; side < PNI_SIDES; side++) {
            // Left goes to the left speaker alone, not to a place in a simulated room.
            alSourcei(self->voices[i].sources.of[side], AL_DIRECT_CHANNELS_SOFT, AL_TRUE);
        }
    }
    leave(self);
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
    create_sources(self);
    if (output == PN_AUDIO_SPEAKERS) {
        self->feeder = pni_ticker_start(feed_streams, self, feeding_seconds);
        if (!self->feeder) {
            pni_mixer_close(self);
            return NULL;
        }
    }
    return self;
}

// The buffers of a clip that has been reloaded or collected last until no voice holds them.
static void delete_if_unused(const pni_mixer* self, sides buffers, uint32_t asset)
{
    if (buffers.of[0] == 0 || buffers.of[0] == self->clips.items[asset].buffers.of[0]) {
        return;
    }
    for (int i = 0; i < PNI_VOICES; i++) {
        if (self->voices[i].buffers.of[0] == buffers.of[0]) {
            return;
        }
    }
    alDeleteBuffers(PNI_SIDES, buffers.of);
}

static void silence(pni_mixer* self, voice_state* voice)
{
    close_stream(voice);
    alSourceStopv(PNI_SIDES, voice->sources.of);
    for (int side = 0; side < PNI_SIDES; side++) {
        alSourcei(voice->sources.of[side], AL_BUFFER, 0);
    }
    sides held = voice->buffers;
    voice->buffers = (sides){0};
    delete_if_unused(self, held, voice->asset);
}

void pni_mixer_close(pni_mixer* mixer)
{
    pni_ticker_stop(mixer->feeder);
    mixer->feeder = NULL;
    enter(mixer);
    for (int i = 0; i < PNI_VOICES; i++) {
        silence(mixer, &mixer->voices[i]);
        alDeleteSources(PNI_SIDES, mixer->voices[i].sources.of);
    }
    for (size_t i = 0; i < mixer->clips.count; i++) {
        alDeleteBuffers(PNI_SIDES, mixer->clips.items[i].buffers.of);
    }
    leave(mixer);
    alcDestroyContext(mixer->context);
    alcCloseDevice(mixer->device);
    free(mixer->clips.items);
    free(mixer);
}

static sides buffers_of(pni_mixer* self, const pni_asset* asset)
{
    while (self->clips.count <= asset->index) {
        pni_push(self->clips, (clip){0});
    }
    clip* copy = &self->clips.items[asset->index];
    if (copy->version != asset->version) {
        const pni_sound* sound = asset->data;
        sides outdated = copy->buffers;
        copy->asset = asset;
        copy->version = asset->version;
        alGenBuffers(PNI_SIDES, copy->buffers.of);
        pni_fill_sides(copy->buffers.of, sound->samples, sound->frames, sound->rate);
        delete_if_unused(self, outdated, asset->index);
    }
    return copy->buffers;
}

// The sides change together, or a new pitch would put them out of step.
static void apply(voice_state* voice, pni_voice_settings settings)
{
    voice->settings = settings;
    alDeferUpdatesSOFT();
    for (int side = 0; side < PNI_SIDES; side++) {
        ALuint source = voice->sources.of[side];
        alSourcef(source, AL_GAIN, settings.gains[side]);
        alSourcef(source, AL_PITCH, settings.pitch);
        alSourcei(source, AL_LOOPING, settings.loop && voice->buffers.of[side]);
    }
    alProcessUpdatesSOFT();
}

void pni_mixer_play(pni_mixer* mixer, int voice, const pni_asset* asset, size_t frame,
                    pni_voice_settings settings)
{
    voice_state* playing = &mixer->voices[voice];
    const pni_sound* sound = asset->data;
    enter(mixer);
    silence(mixer, playing);
    if (sound->path) {
        apply(playing, settings);
        playing->stream = pni_stream_open(sound, frame, playing->sources.of, settings.loop);
    } else {
        playing->buffers = buffers_of(mixer, asset);
        playing->asset = asset->index;
        apply(playing, settings);
        for (int side = 0; side < PNI_SIDES; side++) {
            alSourcei(playing->sources.of[side], AL_BUFFER, (ALint)playing->buffers.of[side]);
            alSourcei(playing->sources.of[side], AL_SAMPLE_OFFSET, (ALint)frame);
        }
        alSourcePlayv(PNI_SIDES, playing->sources.of);
    }
    leave(mixer);
}

static bool are_same(pni_voice_settings a, pni_voice_settings b)
{
    return a.gains[0] == b.gains[0] && a.gains[1] == b.gains[1] && a.pitch == b.pitch && a.loop == b.loop &&
           a.paused == b.paused;
}

void pni_mixer_adjust(pni_mixer* mixer, int voice, pni_voice_settings settings)
{
    voice_state* playing = &mixer->voices[voice];
    pni_voice_settings before = playing->settings;
    if (are_same(before, settings)) {
        return;
    }
    enter(mixer);
    apply(playing, settings);
    if (playing->stream && settings.loop != before.loop) {
        pni_stream_set_loop(playing->stream, settings.loop);
        pni_stream_feed(playing->stream, settings.paused);
    }
    if (settings.paused) {
        alSourcePausev(PNI_SIDES, playing->sources.of);
    } else if (pni_source_number(playing->sources.of[0], AL_SOURCE_STATE) == AL_PAUSED) {
        alSourcePlayv(PNI_SIDES, playing->sources.of);
    }
    leave(mixer);
}

void pni_mixer_halt(pni_mixer* mixer, int voice)
{
    enter(mixer);
    silence(mixer, &mixer->voices[voice]);
    leave(mixer);
}

size_t pni_mixer_trim(pni_mixer* mixer)
{
    enter(mixer);
    // A voice that has run out still holds its buffers.
    for (int i = 0; i < PNI_VOICES; i++) {
        voice_state* voice = &mixer->voices[i];
        if (!voice->stream && pni_source_number(voice->sources.of[0], AL_SOURCE_STATE) == AL_STOPPED) {
            silence(mixer, voice);
        }
    }
    size_t left = 0;
    for (uint32_t i = 0; i < mixer->clips.count; i++) {
        clip copy = mixer->clips.items[i];
        if (copy.asset && !copy.asset->data) {
            mixer->clips.items[i] = (clip){0};
            delete_if_unused(mixer, copy.buffers, i);
        }
        left += copy.buffers.of[0] != 0 && alIsBuffer(copy.buffers.of[0]);
    }
    leave(mixer);
    return left;
}

void pni_mixer_render(pni_mixer* mixer, float* samples, size_t frames)
{
    size_t step = (size_t)(feeding_seconds * PN_AUDIO_MIX_RATE);
    for (size_t done = 0; done < frames; done += step) {
        feed_streams(mixer);
        alcRenderSamplesSOFT(mixer->device, samples + done * 2, (ALCsizei)PNI_MIN(frames - done, step));
    }
    for (size_t i = 0; i < frames * 2; i++) {
        samples[i] = PNI_CLAMP(samples[i], -1.0f, 1.0f);
    }
}
