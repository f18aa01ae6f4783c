#include "anim/rig.h"

#include "anim/clip.h"
#include "anim/sample.h"
#include "base/numbers.h"
#include "base/text.h"

// A field, however many tracks drive it.
typedef struct channel {
    pni_port port;
    uint64_t key[5];
    pni_amount value;
    pni_amount rest; // of a model's node, which shows it wherever no clip drives the field
    size_t layers;   // that `value` has taken in
    bool has_rest;
    bool rotation;
    bool posed;
} channel;

typedef PNI_ARRAY(channel*) channel_list;

typedef struct tie {
    const pni_track* track;
    channel* channel;
    bool words, rotation;
} tie;

typedef struct layer {
    pni_clip clip; // whose asset is held
    uint32_t version;
    PNI_ARRAY(tie) ties;
} layer;

struct pni_rig {
    uint64_t names; // a hash of the clips', or 0
    layer layers[PNI_MAX_LAYERS];
    size_t layer_count;
    pni_arena channels;
    channel_list posed;
    channel_list resting;         // those that have a rest
    PNI_ARRAY(uint64_t) reported; // versions of clips
    bool busy;
};

// Finding fields

static pn_entity find_child(const pn_world* world, pn_entity parent, const char* name, size_t length,
                            pn_error* error)
{
    pn_entity first = pn_actor_first_child(world, parent);
    for (pn_entity child = first; child; child = pn_actor_next_sibling(world, child)) {
        const char* own = pn_actor_name(world, child);
        if (strncmp(own, name, length) == 0 && !own[length]) {
            return child;
        }
    }
    char* wanted = pni_copy_span(name, length);
    pni_nearest nearest = {.wanted = wanted};
    for (pn_entity child = first; child; child = pn_actor_next_sibling(world, child)) {
        pni_nearest_offer(&nearest, pn_actor_name(world, child));
    }
    pni_fail(error, "actor \"%.64s\" has no child \"%.64s\"%s", pn_actor_name(world, parent), wanted,
             nearest.hint);
    free(wanted);
    return 0;
}

bool pni_track_find_subject(const pn_world* world, pn_entity actor, const pni_track* track,
                            pni_subject* subject, pn_error* error)
{
    for (const char* path = track->path; actor && *path; path += *path == '/') {
        size_t length = strcspn(path, "/");
        bool stays = length == 0 || (length == 1 && *path == '.');
        actor = stays ? actor : find_child(world, actor, path, length, error);
        path += length;
    }
    return actor && pni_subject_find(world, actor, track->component, subject, error);
}

static bool drives_words(const pni_track* track, const pni_port* port)
{
    return track->texts && (track->width == 0 || port->kind == PNI_WORDS);
}

bool pni_track_open(pn_world* world, const pni_subject* subject, const pni_track* track, pni_port* port,
                    pn_error* error)
{
    if (!pni_port_open(world, subject, track->field, port, error)) {
        return false;
    }
    bool words = drives_words(track, port);
    for (size_t i = 0; i < (words ? track->count : 1); i++) {
        pni_amount key = pni_track_key(track, i, words);
        if (!pni_port_accept(port, &key, error)) {
            return false;
        }
    }
    return true;
}

// Tying

pni_rig* pni_rig_create(void)
{
    return pni_alloc(sizeof(pni_rig));
}

static void untie(pni_rig* rig)
{
    while (rig->layer_count > 0) {
        layer* last = &rig->layers[--rig->layer_count];
        last->clip.asset->holds -= last->clip.asset->holds > 0;
        free(last->ties.items);
    }
}

void pni_rig_destroy(pni_rig* rig)
{
    if (rig) {
        untie(rig);
        pni_arena_free(&rig->channels);
        free(rig->resting.items);
        free(rig->posed.items);
        free(rig->reported.items);
        free(rig);
    }
}

static channel* channel_for(pni_rig* rig, pni_map* channels, const pni_port* port)
{
    const pni_subject* subject = &port->subject;
    uint64_t key[] = {subject->holder, (uintptr_t)subject->type, (uint64_t)subject->table,
                      pni_mix_text(0, port->name), port->count};
    channel* found = pni_map_find(channels, key, sizeof key);
    if (!found) {
        found = pni_arena_alloc(&rig->channels, sizeof *found);
        *found = (channel){*port, .rotation = pni_port_is_rotation(port)};
        memcpy(found->key, key, sizeof found->key);
        pni_map_insert(channels, key, sizeof key, found);
    }
    return found;
}

static channel* tie_track(pni_rig* rig, layer* to, pni_map* channels, const pni_track* track,
                          const pni_port* port)
{
    tie added = {track, channel_for(rig, channels, port), drives_words(track, port)};
    added.rotation = track->width > port->count || track->way == PNI_WAY_SHORTEST ||
                     (track->way == PNI_WAY_OF_FIELD && pni_port_is_rotation(port));
    added.channel->rotation |= added.rotation;
    pni_push(to->ties, added);
    return added.channel;
}

// A node that has been destroyed, or that only another model has, is no fault.
static void tie_nodes(pn_world* world, pni_rig* rig, layer* to, pni_map* channels)
{
    for (size_t i = 0; to->clip.timeline && i < to->clip.timeline->track_count; i++) {
        const pni_track* track = &to->clip.timeline->tracks[i];
        pni_port port;
        pni_amount rest;
        if (!pni_clip_open(world, &to->clip, track, &port, &rest)) {
            continue;
        }
        channel* field = tie_track(rig, to, channels, track, &port);
        if (!field->has_rest) {
            field->has_rest = true;
            field->rest = rest;
            pni_push(rig->resting, field);
        }
    }
}

// Whether every track has found its field.
static bool tie_layer(pn_world* world, pni_rig* rig, layer* to, pn_entity actor, pni_map* channels,
                      bool patient)
{
    const pni_timeline* timeline = to->clip.timeline;
    uint64_t mark = pni_mix(to->clip.asset->index, to->version);
    bool is_quiet = patient;
    for (size_t i = 0; i < rig->reported.count; i++) {
        is_quiet |= rig->reported.items[i] == mark;
    }
    for (size_t i = 0; timeline && i < timeline->track_count; i++) {
        const pni_track* track = &timeline->tracks[i];
        pni_subject subject;
        pni_port port;
        pn_error error;
        if (pni_track_find_subject(world, actor, track, &subject, &error) &&
            pni_track_open(world, &subject, track, &port, &error)) {
            tie_track(rig, to, channels, track, &port);
        } else if (!is_quiet) {
            pn_log_at(world, PN_LOG_FAULT, to->clip.asset->path, track->line, "%s", error.message);
        }
    }
    bool is_whole = !timeline || to->ties.count == timeline->track_count;
    if (!is_whole && !is_quiet) {
        pni_push(rig->reported, mark);
    }
    return is_whole;
}

// The nodes that only the clips before had come to rest.
static bool tie_layers(pn_world* world, pni_rig* rig, pn_entity actor, bool patient)
{
    pni_arena old_channels = rig->channels;
    channel_list old_resting = rig->resting;
    rig->channels = (pni_arena){0};
    rig->resting = (channel_list){0};
    pni_map channels = {0};
    bool is_whole = true;
    for (layer* each = rig->layers; each < rig->layers + rig->layer_count; each++) {
        if (each->clip.figure.model) {
            tie_nodes(world, rig, each, &channels);
        } else {
            is_whole &= tie_layer(world, rig, each, actor, &channels, patient);
        }
    }
    for (size_t i = 0; i < old_resting.count; i++) {
        const channel* old = old_resting.items[i];
        if (!pni_map_find(&channels, old->key, sizeof old->key)) {
            pni_port_write(world, &old->port, &old->rest, PNI_ALL_AXES);
        }
    }
    pni_map_free(&channels, NULL);
    free(old_resting.items);
    pni_arena_free(&old_channels);
    return is_whole;
}

bool pni_rig_tie(pn_world* world, pni_rig* rig, pn_entity actor, const char* const* clips, size_t count,
                 bool patient)
{
    uint64_t names = 0;
    bool is_current = count == rig->layer_count;
    for (size_t i = 0; i < count; i++) {
        names = pni_mix_text(names, clips[i]);
        is_current = is_current && rig->layers[i].version == rig->layers[i].clip.asset->version;
    }
    if (is_current && names == rig->names) {
        return false;
    }
    untie(rig);
    rig->busy = true;
    for (; rig->layer_count < count; rig->layer_count++) {
        pni_clip clip = pni_clip_find(world, actor, clips[rig->layer_count]);
        rig->layers[rig->layer_count] = (layer){clip, clip.asset->version};
        clip.asset->holds++;
    }
    bool is_whole = tie_layers(world, rig, actor, patient);
    rig->busy = false;
    rig->names = is_whole || !patient ? names : 0;
    return true;
}

void pni_rig_forget(pni_rig* rig)
{
    rig->resting.count = 0;
    pni_rig_loosen(rig);
}

bool pni_rig_poses_nodes(const pni_rig* rig)
{
    return rig->resting.count > 0;
}

void pni_rig_loosen(pni_rig* rig)
{
    rig->names = 0;
}

const pni_timeline* pni_rig_timeline(const pni_rig* rig, size_t layer_index)
{
    return rig->layers[layer_index].clip.timeline;
}

bool pni_rig_is_busy(const pni_rig* rig)
{
    return rig->busy;
}

// Posing

static void blend_in(pn_world* world, pni_rig* rig, const tie* one, const pni_layer_pose* pose)
{
    channel* field = one->channel;
    pni_amount sample = pni_track_sample(one->track, pose->time, one->words, one->rotation);
    sample = pni_port_spread(&field->port, &sample, false);
    if (field->posed) {
        field->value = pni_amount_mix(&field->value, &sample, pose->weight, field->rotation);
        return;
    }
    pni_amount present;
    if (sample.kind != PNI_NUMBERS && pose->weight < 0.5) {
        return;
    }
    if (sample.kind == PNI_NUMBERS && pose->weight < 1 && pni_port_read(world, &field->port, &present)) {
        sample = pni_amount_mix(&present, &sample, pose->pull, field->rotation);
    }
    field->value = sample;
    field->posed = true;
    pni_push(rig->posed, field);
}

static void start_from_rest(pni_rig* rig)
{
    for (size_t i = 0; i < rig->resting.count; i++) {
        channel* field = rig->resting.items[i];
        field->value = field->rest;
        field->layers = 0;
        field->posed = true;
        pni_push(rig->posed, field);
    }
}

static void blend_layer(pn_world* world, pni_rig* rig, size_t index, const pni_layer_pose* pose)
{
    const layer* self = &rig->layers[index];
    for (size_t i = 0; i < self->ties.count; i++) {
        blend_in(world, rig, &self->ties.items[i], pose);
        self->ties.items[i].channel->layers = index + 1;
    }
    for (size_t i = 0; index > 0 && i < rig->resting.count; i++) {
        channel* field = rig->resting.items[i];
        if (field->layers <= index) {
            field->value = pni_amount_mix(&field->value, &field->rest, pose->weight, field->rotation);
        }
    }
}

void pni_rig_pose(pn_world* world, pni_rig* rig, const pni_layer_pose* poses)
{
    rig->busy = true;
    start_from_rest(rig);
    for (size_t i = 0; i < rig->layer_count; i++) {
        blend_layer(world, rig, i, &poses[i]);
    }
    for (size_t i = 0; i < rig->posed.count; i++) {
        channel* field = rig->posed.items[i];
        field->posed = false;
        pni_port_write(world, &field->port, &field->value, PNI_ALL_AXES);
    }
    rig->posed.count = 0;
    rig->busy = false;
}
