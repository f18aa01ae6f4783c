// Reading a .anim file.
#include "assets/timeline.h"

#include "assets/document.h"
#include "base/easing.h"
#include "base/json.h"
#include "base/log.h"
#include "base/text.h"
#include "ecs/field.h"

#include <math.h>

enum {
    MAX_WIDTH = 4,
    MAX_SECONDS = 1000000,
};

typedef struct reading {
    pni_timeline* timeline;
    pn_error* error;
} reading;

typedef struct keyframe {
    double time;
    size_t place; // in the file
    int line;
    const char* text;
    double numbers[MAX_WIDTH];
    int width;
    bool is_flag, is_whole;
    pn_easing easing;
    const pni_value* slopes[2];
} keyframe;

static bool refuse(const reading* self, int line, const char* format, ...) PN_PRINTF(3);

static bool refuse(const reading* self, int line, const char* format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    pni_fail_list(self->error, NULL, line, format, arguments);
    va_end(arguments);
    return false;
}

static void* allocate(const reading* self, size_t count, size_t size)
{
    return pni_arena_alloc(&self->timeline->arena, PNI_MAX(count, 1) * size);
}

// Members

// Null counts as absent.
static const pni_value* member_of(const pni_value* object, const char* key)
{
    const pni_value* member = pni_value_member(object, key);
    return member && member->kind != PNI_NULL ? member : NULL;
}

// The place of a word in a list that ends with NULL, or -1 with a hint.
static int find_word(const char* const* words, pni_nearest* nearest, bool any_case)
{
    for (int i = 0; words[i]; i++) {
        if (any_case ? pni_same_word(words[i], nearest->wanted) : strcmp(words[i], nearest->wanted) == 0) {
            return i;
        }
    }
    for (int i = 0; words[i]; i++) {
        pni_nearest_offer(nearest, words[i]);
    }
    return -1;
}

// A misspelt member would silently change how the clip plays.
static bool check_object(const reading* self, const pni_value* object, const char* noun,
                         const char* const* members)
{
    if (object->kind != PNI_OBJECT) {
        return refuse(self, object->line, "%s must be an object, not %s", noun, pni_value_noun(object->kind));
    }
    for (size_t i = 0; i < object->count; i++) {
        pni_nearest nearest = {.wanted = object->items[i].key};
        if (find_word(members, &nearest, false) < 0) {
            return refuse(self, object->items[i].line, "%s has no \"%.64s\"%s", noun, nearest.wanted,
                          nearest.hint);
        }
    }
    return true;
}

static bool check_kind(const reading* self, const pni_value* member, pni_value_kind kind)
{
    return !member || member->kind == kind ||
           refuse(self, member->line, "\"%s\" must be %s, not %s", member->key ? member->key : "easing",
                  pni_value_noun(kind), pni_value_noun(member->kind));
}

// Each of these leaves its result alone if the member is absent.

static bool read_flag(const reading* self, const pni_value* member, bool* flag)
{
    *flag = member && member->kind == PNI_BOOLEAN ? member->boolean : *flag;
    return check_kind(self, member, PNI_BOOLEAN);
}

static bool read_text(const reading* self, const pni_value* member, const char** text)
{
    if (member && member->kind == PNI_STRING) {
        *text = pni_arena_text(&self->timeline->arena, member->string, member->count);
    }
    return check_kind(self, member, PNI_STRING);
}

static bool read_time(const reading* self, const pni_value* member, double* time)
{
    return !member || (pni_value_to_number(member, time) && *time >= 0 && *time <= MAX_SECONDS) ||
           refuse(self, member->line, "a time must be a number of seconds from 0 to %d", MAX_SECONDS);
}

static bool read_easing(const reading* self, const pni_value* member, pn_easing* easing)
{
    if (!member || !check_kind(self, member, PNI_STRING)) {
        return !member;
    }
    pn_error unknown;
    return pni_easing_find(member->string, easing, &unknown) ||
           refuse(self, member->line, "%s", unknown.message);
}

// Keys

// Returns how many there are, or 0 for any other value.
static int read_numbers(const pni_value* value, double numbers[MAX_WIDTH], bool* is_whole)
{
    const pni_value* items = value->kind == PNI_LIST ? value->items : value;
    size_t count = value->kind == PNI_LIST ? value->count : 1;
    *is_whole = true;
    for (size_t i = 0; i < count; i++) {
        if (i == MAX_WIDTH || !pni_value_to_number(&items[i], &numbers[i]) || !isfinite(numbers[i])) {
            return 0;
        }
        *is_whole &= items[i].kind == PNI_INTEGER;
    }
    return (int)count;
}

static bool read_value(const reading* self, const pni_value* value, keyframe* key)
{
    pn_color color;
    if (value->kind == PNI_BOOLEAN) {
        key->numbers[key->width++] = value->boolean;
        key->is_flag = true;
    } else if (value->kind != PNI_STRING) {
        key->width = read_numbers(value, key->numbers, &key->is_whole);
    } else if (read_text(self, value, &key->text) && pni_parse_color(key->text, &color)) {
        memcpy(key->numbers, (double[]){color.r, color.g, color.b, color.a}, sizeof key->numbers);
        key->width = (int)sizeof color - (strlen(key->text) == strlen("#rrggbb"));
        key->is_whole = true;
    }
    return key->text || key->width > 0 ||
           refuse(self, value->line,
                  "the value of a key must be up to four numbers, a string, true or false");
}

static bool read_key(const reading* self, const pni_value* entry, keyframe* key)
{
    static const char* const members[] = {"time", "value", "easing", "in", "out", NULL};
    const pni_value* parts[3];
    for (size_t i = 0; i < PNI_COUNT(parts); i++) {
        parts[i] =
            entry->kind == PNI_LIST && i < entry->count ? &entry->items[i] : member_of(entry, members[i]);
    }
    if (entry->kind == PNI_OBJECT && !check_object(self, entry, "a key", members)) {
        return false;
    }
    if (!parts[0] || !parts[1] || (entry->kind == PNI_LIST && entry->count > PNI_COUNT(parts)) ||
        (entry->kind == PNI_LIST && parts[2] && parts[2]->kind != PNI_STRING)) {
        return refuse(self, entry->line,
                      "a key must be [time, value], [time, value, \"easing\"], or an object with those");
    }
    key->line = entry->line;
    key->slopes[0] = member_of(entry, "in");
    key->slopes[1] = member_of(entry, "out");
    return read_time(self, parts[0], &key->time) && read_value(self, parts[1], key) &&
           read_easing(self, parts[2], &key->easing);
}

static int compare_keys(const void* left, const void* right)
{
    const keyframe* a = left;
    const keyframe* b = right;
    return a->time != b->time ? (a->time > b->time) - (a->time < b->time)
                              : (a->place > b->place) - (a->place < b->place);
}

// A colour may leave out its alpha where others have one.
static bool settle_form(const reading* self, keyframe* keys, pni_track* track, bool* has_texts)
{
    bool has_words = false;
    bool may_be_color = strcmp(track->field, "rotation") != 0;
    *has_texts = track->whole = true;
    track->flags = keys->is_flag;
    for (size_t i = 0; i < track->count; i++) {
        track->width = PNI_MAX(track->width, keys[i].width);
        track->whole &= keys[i].is_whole;
        *has_texts &= keys[i].text != NULL;
        has_words |= keys[i].width == 0;
    }
    if (*has_texts && has_words) {
        track->width = 0;
        return true;
    }
    for (size_t i = 0; i < track->count; i++) {
        if (keys[i].width == MAX_WIDTH - 1 && track->width == MAX_WIDTH && may_be_color) {
            keys[i].numbers[keys[i].width++] = UINT8_MAX;
        }
        if (keys[i].width != track->width || keys[i].is_flag != track->flags) {
            return refuse(self, keys[i].line, "all the keys of \"%.64s\" must have values of one form",
                          track->field);
        }
    }
    return true;
}

static bool store_tangents(const reading* self, const keyframe* keys, pni_track* track)
{
    size_t width = (size_t)track->width;
    double* tangents = allocate(self, 2 * track->count * width, sizeof(double));
    track->tangents = tangents;
    for (size_t i = 0; i < 2 * track->count; i++) {
        const pni_value* given = keys[i / 2].slopes[i % 2];
        double slopes[MAX_WIDTH] = {NAN, NAN, NAN, NAN};
        bool is_whole;
        if (given && (track->interpolation != PNI_CUBIC || width == 0 ||
                      read_numbers(given, slopes, &is_whole) != track->width)) {
            return refuse(self, given->line, "\"%s\" needs a cubic track, and as many numbers as the value",
                          given->key);
        }
        memcpy(tangents + i * width, slopes, width * sizeof(double));
    }
    return true;
}

static bool store_keys(const reading* self, keyframe* keys, pni_track* track)
{
    bool has_texts, has_slopes = false;
    if (!settle_form(self, keys, track, &has_texts)) {
        return false;
    }
    pni_sort(keys, track->count, sizeof *keys, compare_keys);
    size_t width = (size_t)track->width;
    double* times = allocate(self, track->count, sizeof(double));
    double* numbers = allocate(self, track->count * width, sizeof(double));
    uint8_t* easings = allocate(self, track->count, sizeof(uint8_t));
    const char** texts = has_texts ? allocate(self, track->count, sizeof(char*)) : NULL;
    for (size_t i = 0; i < track->count; i++) {
        times[i] = keys[i].time;
        memcpy(numbers + i * width, keys[i].numbers, width * sizeof(double));
        easings[i] = (uint8_t)keys[i].easing;
        has_slopes |= keys[i].slopes[0] || keys[i].slopes[1];
        if (texts) {
            texts[i] = keys[i].text;
        }
    }
    track->times = times;
    track->numbers = numbers;
    track->easings = easings;
    track->texts = texts;
    self->timeline->length = fmax(self->timeline->length, times[track->count - 1]);
    return !has_slopes || store_tangents(self, keys, track);
}

static bool read_keys(const reading* self, const pni_value* list, pn_easing easing, pni_track* track)
{
    keyframe* keys = pni_alloc(list->count * sizeof *keys);
    bool is_sound = true;
    for (size_t i = 0; is_sound && i < list->count; i++) {
        keys[i] = (keyframe){.place = i, .easing = easing};
        is_sound = read_key(self, &list->items[i], &keys[i]);
    }
    track->count = list->count;
    is_sound = is_sound && store_keys(self, keys, track);
    free(keys);
    return is_sound;
}

// Tracks and events

static bool read_interpolation(const reading* self, const pni_value* member, pni_track* track)
{
    static const char* const words[] = {
        [PNI_LINEAR] = "linear", [PNI_STEP] = "step", [PNI_CUBIC] = "cubic", NULL};
    pni_nearest nearest = {.wanted = words[PNI_LINEAR]};
    if (!read_text(self, member, &nearest.wanted)) {
        return false;
    }
    int place = find_word(words, &nearest, true);
    track->interpolation = (pni_interpolation)PNI_MAX(place, 0);
    return place >= 0 || refuse(self, member ? member->line : 0, "\"interpolation\" cannot be \"%.64s\"%s",
                                nearest.wanted, nearest.hint);
}

static bool read_track(const reading* self, const pni_value* entry, pni_track* track)
{
    static const char* const members[] = {"path",   "component", "field", "interpolation",
                                          "easing", "shortest",  "keys",  NULL};
    *track = (pni_track){"", "", "", entry->line};
    const pni_value* keys = member_of(entry, "keys");
    const pni_value* shortest = member_of(entry, "shortest");
    pn_easing easing = PN_EASE_LINEAR;
    bool is_shortest = false;
    if (!check_object(self, entry, "a track", members) ||
        !read_text(self, member_of(entry, "path"), &track->path) ||
        !read_text(self, member_of(entry, "component"), &track->component) ||
        !read_text(self, member_of(entry, "field"), &track->field) ||
        !read_interpolation(self, member_of(entry, "interpolation"), track) ||
        !read_easing(self, member_of(entry, "easing"), &easing) || !read_flag(self, shortest, &is_shortest) ||
        !check_kind(self, keys, PNI_LIST)) {
        return false;
    }
    if (!track->field[0] || !keys || keys->count == 0) {
        return refuse(self, entry->line, "a track needs a \"field\", and at least one of \"keys\"");
    }
    if (shortest) {
        track->way = is_shortest ? PNI_WAY_SHORTEST : PNI_WAY_DIRECT;
    }
    return read_keys(self, keys, easing, track);
}

static bool read_event(const reading* self, const pni_value* entry, double limit, keyframe* event)
{
    static const char* const members[] = {"time", "signal", NULL};
    const pni_value* time = member_of(entry, "time");
    if (!check_object(self, entry, "an event", members) || !read_time(self, time, &event->time) ||
        !read_text(self, member_of(entry, "signal"), &event->text)) {
        return false;
    }
    if (!time || !event->text || !event->text[0]) {
        return refuse(self, entry->line, "an event needs a \"time\" and a \"signal\"");
    }
    return event->time <= limit ||
           refuse(self, entry->line, "the event \"%.64s\" lies past the clip's \"length\"", event->text);
}

static bool read_events(const reading* self, const pni_value* list, double limit)
{
    pni_timeline* timeline = self->timeline;
    keyframe* events = pni_alloc((list->count + 1) * sizeof *events);
    bool is_sound = true;
    for (size_t i = 0; is_sound && i < list->count; i++) {
        events[i].place = i;
        is_sound = read_event(self, &list->items[i], limit, &events[i]);
    }
    pni_sort(events, is_sound ? list->count : 0, sizeof *events, compare_keys);
    timeline->cues = allocate(self, list->count, sizeof(pni_cue));
    for (size_t i = 0; is_sound && i < list->count; i++) {
        timeline->cues[timeline->cue_count++] = (pni_cue){events[i].time, events[i].text};
        timeline->length = fmax(timeline->length, events[i].time);
    }
    free(events);
    return is_sound;
}

static bool read_timeline(const reading* self, const pni_value* root)
{
    static const char* const members[] = {"tracks", "events", "length", "loop", "yoyo", "version", NULL};
    pni_timeline* timeline = self->timeline;
    const pni_value* tracks = member_of(root, "tracks");
    const pni_value* events = member_of(root, "events");
    double length = INFINITY;
    bool is_sound = pni_document_check_version(root, self->error) &&
                    check_object(self, root, "an animation", members) && check_kind(self, tracks, PNI_LIST) &&
                    check_kind(self, events, PNI_LIST) &&
                    read_time(self, member_of(root, "length"), &length) &&
                    read_flag(self, member_of(root, "loop"), &timeline->loop) &&
                    read_flag(self, member_of(root, "yoyo"), &timeline->yoyo);
    timeline->track_count = is_sound && tracks ? tracks->count : 0;
    timeline->tracks = allocate(self, timeline->track_count, sizeof(pni_track));
    for (size_t i = 0; is_sound && i < timeline->track_count; i++) {
        is_sound = read_track(self, &tracks->items[i], &timeline->tracks[i]);
    }
    is_sound = is_sound && (!events || read_events(self, events, length));
    timeline->length = isfinite(length) ? length : timeline->length;
    return is_sound;
}

static void release(void* data)
{
    pni_arena_free(&((pni_timeline*)data)->arena);
    free(data);
}

static void* decode(pni_bytes* bytes, pn_error* error)
{
    pni_document document;
    if (!pni_json_parse(bytes->data, bytes->size, &document, error)) {
        return NULL;
    }
    reading self = {pni_alloc(sizeof(pni_timeline)), error};
    bool is_sound = document.first_non_utf8_line == 0 ? read_timeline(&self, &document.root)
                                                      : refuse(&self, document.first_non_utf8_line,
                                                               "this is not UTF-8; save the file as that");
    pni_document_free(&document);
    if (!is_sound) {
        release(self.timeline);
    }
    return is_sound ? self.timeline : NULL;
}

const pni_reader pni_timeline_reader = {
    .shelf =
        {"animation", "resources/animations", {".anim", ".json"}, 64 * PNI_MEBIBYTE, .takes_paths = true},
    .decode = decode,
    .release = release,
};
