// Each animation becomes a timeline. A channel is one track, or for morph weights one for each target.
#include "assets/gltf.h"

#include <stdio.h>

static const double longest_clip = 1e6; // in seconds

// What a channel drives. Its keys have `tracks` values of `width` numbers each.
typedef struct target {
    pni_track track;
    size_t tracks;
} target;

typedef struct clip_reading {
    pni_gltf_import* in;
    const double** times; // by accessor, since most channels share theirs
    PNI_ARRAY(pni_track) tracks;
} clip_reading;

// It has no tracks if it drives nothing that the model has.
static target target_of(const pni_gltf_import* in, const pni_gltf_channel* channel)
{
    static const struct {
        const char *path, *field;
        int width;
    } fields[] = {{"translation", "position", 3}, {"rotation", "rotation", 4}, {"scale", "scale", 3}};
    int32_t place = in->places[channel->node];
    if (place == PNI_NO_INDEX) {
        return (target){0};
    }
    target found = {{.path = "", .component = "", .node = (uint32_t)place + 1}};
    for (size_t i = 0; i < PNI_COUNT(fields); i++) {
        if (strcmp(channel->path, fields[i].path) == 0) {
            found.track.field = fields[i].field;
            found.track.width = fields[i].width;
            found.tracks = 1;
        }
    }
    int32_t part = in->model->nodes.items[place].part;
    if (strcmp(channel->path, "weights") == 0 && part != PNI_NO_INDEX) {
        found.track.component = "MeshRenderer";
        found.track.width = 1;
        found.tracks = in->model->parts.items[part].mesh.target_count;
    }
    return found;
}

static bool read_interpolation(pni_gltf_import* in, const char* name, pni_interpolation* interpolation)
{
    static const char* const names[] = {
        [PNI_LINEAR] = "LINEAR", [PNI_STEP] = "STEP", [PNI_CUBIC] = "CUBICSPLINE"};
    for (size_t i = 0; i < PNI_COUNT(names); i++) {
        if (pni_same_word(name, names[i])) {
            *interpolation = (pni_interpolation)i;
            return true;
        }
    }
    return pni_gltf_fail(in, "there is no interpolation \"%.32s\"", name);
}

static const double* read_times(clip_reading* self, int accessor, size_t count)
{
    float* numbers = pni_gltf_unpack(self->in, "\"input\"", accessor, count, 1);
    double* times = numbers ? pni_arena_alloc(&self->in->model->arena, count * sizeof *times) : NULL;
    for (size_t i = 0; times && i < count; i++) {
        times[i] = numbers[i];
        if (times[i] > longest_clip || (i > 0 && times[i] < times[i - 1])) {
            pni_gltf_fail(self->in, "the time %g of key %zu is out of order, or beyond %.0f seconds",
                          times[i], i, longest_clip);
            times = NULL;
        }
    }
    free(numbers);
    self->times[accessor] = times;
    return times;
}

// `values` starts at this track's first. A cubic key is the slopes into it, the values, and the slopes out.
static void add_track(clip_reading* self, pni_track track, const float* values, size_t stride)
{
    pni_arena* arena = &self->in->model->arena;
    size_t width = (size_t)track.width;
    bool is_cubic = track.interpolation == PNI_CUBIC;
    double* numbers = pni_arena_alloc(arena, track.count * width * sizeof *numbers);
    double* tangents = is_cubic ? pni_arena_alloc(arena, 2 * track.count * width * sizeof *tangents) : NULL;
    for (size_t key = 0; key < track.count; key++) {
        for (size_t i = 0; i < width; i++) {
            numbers[key * width + i] = values[(is_cubic ? 3 * key + 1 : key) * stride + i];
            if (is_cubic) {
                tangents[2 * key * width + i] = values[3 * key * stride + i];
                tangents[(2 * key + 1) * width + i] = values[(3 * key + 2) * stride + i];
            }
        }
    }
    track.numbers = numbers;
    track.tangents = tangents;
    pni_push(self->tracks, track);
}

static bool read_curve(clip_reading* self, const pni_gltf_curve* curve, target driven)
{
    pni_gltf_import* in = self->in;
    pni_track track = driven.track;
    const pni_gltf_accessor* keys = pni_gltf_accessor_at(in, curve->times);
    if (!keys || !read_interpolation(in, curve->interpolation, &track.interpolation)) {
        return false;
    }
    track.count = keys->count;
    size_t elements = track.count * driven.tracks * (track.interpolation == PNI_CUBIC ? 3 : 1);
    double numbers = (double)elements * track.width + (double)track.count;
    if (!pni_gltf_spend(in, numbers * sizeof(double) + (double)(driven.tracks * sizeof track))) {
        return false;
    }
    track.times =
        self->times[curve->times] ? self->times[curve->times] : read_times(self, curve->times, track.count);
    float* values =
        track.times ? pni_gltf_unpack(in, "\"output\"", curve->values, elements, track.width) : NULL;
    if (!values) {
        return false;
    }
    for (size_t i = 0; i < driven.tracks; i++) {
        if (!driven.track.field) {
            char field[32];
            snprintf(field, sizeof field, "weights.%zu", i + 1);
            track.field = pni_model_text(in->model, field);
        }
        add_track(self, track, values + i, driven.tracks * (size_t)track.width);
    }
    free(values);
    return true;
}

static bool read_channel(clip_reading* self, const pni_gltf_animation* animation,
                         const pni_gltf_channel* channel)
{
    if (!pni_gltf_has(self->in, "node", channel->node, self->in->file->nodes.count) ||
        !pni_gltf_has(self->in, "sampler", channel->curve, animation->curves.count)) {
        return false;
    }
    target driven = target_of(self->in, channel);
    return driven.tracks == 0 || read_curve(self, &animation->curves.items[channel->curve], driven);
}

static void add_clip(clip_reading* self, const char* name)
{
    pni_model* model = self->in->model;
    pni_timeline timeline = {.tracks = pni_arena_alloc(&model->arena, self->tracks.count * sizeof(pni_track)),
                             .track_count = self->tracks.count};
    for (size_t i = 0; i < self->tracks.count; i++) {
        const pni_track* track = &self->tracks.items[i];
        timeline.tracks[i] = *track;
        timeline.length = PNI_MAX(timeline.length, track->times[track->count - 1]);
    }
    pni_model_clip clip = {pni_model_text(model, name), timeline};
    pni_push(model->clips, clip);
    self->tracks.count = 0;
}

bool pni_gltf_read_clips(pni_gltf_import* in)
{
    clip_reading self = {in, pni_alloc(in->file->accessors.count * sizeof *self.times)};
    bool is_read = true;
    for (size_t i = 0; is_read && i < in->file->animations.count; i++) {
        const pni_gltf_animation* animation = &in->file->animations.items[i];
        pni_gltf_turn_to(in, "animation", i, animation->name);
        for (size_t channel = 0; is_read && channel < animation->channels.count; channel++) {
            is_read = read_channel(&self, animation, &animation->channels.items[channel]);
        }
        add_clip(&self, animation->name);
    }
    free(self.times);
    free(self.tracks.items);
    return is_read;
}
