// Plays sources into memory, a tick at a time.
#pragma once

#include "audio/clips.h"
#include "pinion/audio_source.h"

typedef struct stereo {
    float left, right;
} stereo;

static inline pn_audio_source* source_of(const fixture* self, pn_entity entity)
{
    return pn_get(self->world, entity, &pn_audio_source_type);
}

static inline pn_entity start_source(const fixture* self, const char* clip, bool loop)
{
    pn_entity entity = pn_entity_create(self->world);
    pn_audio_source* source = pn_add(self->world, entity, &pn_audio_source_type);
    pn_text_set(&source->clip, clip);
    source->loop = loop;
    source->autoplay = true;
    return entity;
}

/// The caller frees the frames.
static inline stereo* record(const fixture* self, int ticks)
{
    stereo* frames = pni_alloc((size_t)ticks * TICK * sizeof *frames);
    for (int i = 0; i < ticks; i++) {
        fixture_tick(self, 1);
        pn_audio_mix(self->world, (float*)(frames + i * TICK), TICK);
    }
    return frames;
}

/// The last frame of these ticks.
static inline stereo heard_after(const fixture* self, int ticks)
{
    stereo* frames = record(self, ticks);
    stereo last = frames[ticks * TICK - 1];
    free(frames);
    return last;
}

#define assert_heard(self, ticks, left_level, right_level)   \
    do {                                                     \
        stereo last = heard_after(self, ticks);              \
        assert_float_equal(last.left, left_level, 0.002f);   \
        assert_float_equal(last.right, right_level, 0.002f); \
    } while (0)

/// A quarter of a cosine, so that each level belongs to one moment.
static inline void write_slope(const fixture* self, const char* name, int format, int seconds)
{
    write_tone(
        self, name,
        (tone){format, PN_AUDIO_MIX_RATE, 1, PN_AUDIO_MIX_RATE * seconds, 0.25f / (float)seconds, {0.5f}});
}

static inline float slope_at(float share)
{
    return 0.5f * cosf(share * PNI_PI / 2);
}

#define assert_on_slope(self, ticks, share) assert_heard(self, ticks, slope_at(share), slope_at(share))
