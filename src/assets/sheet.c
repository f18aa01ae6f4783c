#include "assets/sheet.h"

#include "assets/image.h"
#include "base/json.h"
#include "base/log.h"
#include "base/numbers.h"

#include <ctype.h>

enum {
    MAX_FRAMES = 65536,
    MAX_CLIP_STEPS = 16 * MAX_FRAMES, // of all clips together
};

typedef PNI_ARRAY(int32_t) frame_list;

typedef struct reading {
    pni_sheet* sheet;
    size_t steps;
    pn_error* error;
} reading;

static double number_or(const pni_value* object, const char* key, double otherwise)
{
    const pni_value* member = pni_value_member(object, key);
    double number = otherwise;
    if (member && member->kind == PNI_STRING) {
        return pni_parse_number(member->string, &number) ? number : otherwise; // as Aseprite writes "repeat"
    }
    return member && pni_value_to_number(member, &number) ? number : otherwise;
}

static const char* text_or(pni_sheet* sheet, const pni_value* object, const char* key, const char* otherwise)
{
    const pni_value* member = pni_value_member(object, key);
    const char* text = member && member->kind == PNI_STRING ? member->string : otherwise;
    return text ? pni_arena_text(&sheet->arena, text, strlen(text)) : NULL;
}

static pn_vec2 pair_or(const pni_value* object, const char* x, const char* y, pn_vec2 otherwise)
{
    return (pn_vec2){(float)number_or(object, x, otherwise.x), (float)number_or(object, y, otherwise.y)};
}

static size_t count_of(const pni_value* value)
{
    return value && (value->kind == PNI_LIST || value->kind == PNI_OBJECT) ? value->count : 0;
}

// The length of a name without its extension. "walk.1" has none.
static size_t stem_length(const char* name)
{
    const char* dot = strrchr(name, '.');
    return dot && isalpha((unsigned char)dot[1]) ? (size_t)(dot - name) : strlen(name);
}

static char* key_of(const char* name)
{
    char* stem = pni_copy_span(name, stem_length(name));
    char* key = pni_fold(stem);
    free(stem);
    return key;
}

int32_t pni_sheet_frame_named(const pni_sheet* sheet, const char* name)
{
    const pni_sheet_frame* frame = pni_map_get(&sheet->by_name, name);
    if (!frame) {
        char* key = key_of(name);
        frame = pni_map_get(&sheet->by_name, key);
        free(key);
    }
    return frame ? (int32_t)(frame - sheet->frames.items) : -1;
}

static void index_names(pni_sheet* sheet)
{
    for (size_t i = sheet->frames.count; i-- > 0;) {
        char* key = key_of(sheet->frames.items[i].name);
        pni_map_set(&sheet->by_name, key, &sheet->frames.items[i]);
        free(key);
    }
    for (size_t i = sheet->frames.count; i-- > 0;) {
        pni_map_set(&sheet->by_name, sheet->frames.items[i].name, &sheet->frames.items[i]);
    }
}

static bool fits_an_image(pn_vec2 pair)
{
    return pair.x >= 0 && pair.y >= 0 && pair.x <= PNI_MAX_IMAGE_SIDE && pair.y <= PNI_MAX_IMAGE_SIDE;
}

static bool read_frame(reading* self, const pni_value* entry, const char* image)
{
    pni_sheet* sheet = self->sheet;
    pni_sheet_frame frame = {.name = text_or(sheet, entry, "filename", entry->key ? entry->key : ""),
                             .image = image};
    const pni_value* area = pni_value_member(entry, "frame");
    pn_vec2 corner = pair_or(area, "x", "y", (pn_vec2){-1, -1});
    pn_vec2 size = pair_or(area, "w", "h", (pn_vec2){-1, -1});
    if (!fits_an_image(corner) || !fits_an_image(size)) {
        return pni_fail_at(self->error, NULL, entry->line,
                           "frame %zu needs a \"frame\" with \"x\", \"y\", \"w\" and \"h\" from 0 to %d",
                           sheet->frames.count, PNI_MAX_IMAGE_SIDE);
    }
    if (sheet->frames.count == MAX_FRAMES) {
        return pni_fail_at(self->error, NULL, entry->line, "a sheet may have %d frames", MAX_FRAMES);
    }

    // The size is that of the upright frame even when it is rotated.
    const pni_value* rotated = pni_value_member(entry, "rotated");
    frame.rotated = rotated && rotated->kind == PNI_BOOLEAN && rotated->boolean;
    frame.area =
        (pni_rectangle){(uint16_t)corner.x, (uint16_t)corner.y, (uint16_t)(frame.rotated ? size.y : size.x),
                        (uint16_t)(frame.rotated ? size.x : size.y)};
    frame.size = pair_or(pni_value_member(entry, "sourceSize"), "w", "h", size);
    frame.corner = pair_or(pni_value_member(entry, "spriteSourceSize"), "x", "y", (pn_vec2){0});
    frame.pivot = pair_or(pni_value_member(entry, "anchor"), "x", "y", (pn_vec2){0.5f, 0.5f});
    frame.pivot = pair_or(pni_value_member(entry, "pivot"), "x", "y", frame.pivot);
    frame.seconds = (float)(PNI_MAX(number_or(entry, "duration", 0), 0) / 1000);
    pni_push(sheet->frames, frame);
    return true;
}

// `page` holds the frames, and `about` names their image.
static bool read_frames(reading* self, const pni_value* page, const pni_value* about)
{
    const pni_value* frames = pni_value_member(page, "frames");
    const char* image = text_or(self->sheet, about, "image", NULL);
    for (size_t i = 0; i < count_of(frames); i++) {
        if (!read_frame(self, &frames->items[i], image)) {
            return false;
        }
    }
    return true;
}

// Takes over `frames`.
static bool add_clip(reading* self, const char* name, frame_list* frames, int32_t repeats)
{
    size_t size = frames->count * sizeof(int32_t);
    if (size > 0) {
        pni_sheet_clip clip = {pni_arena_text(&self->sheet->arena, name, strlen(name)),
                               memcpy(pni_arena_alloc(&self->sheet->arena, size), frames->items, size),
                               frames->count, repeats};
        pni_push(self->sheet->clips, clip);
    }
    free(frames->items);
    self->steps += frames->count;
    return self->steps <= MAX_CLIP_STEPS ||
           pni_fail(self->error, "the clips of a sheet may show %d frames in all", MAX_CLIP_STEPS);
}

// A ping-pong does not show an end twice where it turns. Aseprite counts each of its ways as one repeat.
static frame_list list_tag(int32_t from, int32_t to, const char* direction, int32_t ways)
{
    int32_t step = strstr(direction, "reverse") ? -1 : 1;
    int32_t frame = step > 0 ? from : to;
    int64_t count = to - from + 1;
    if (strstr(direction, "pingpong") && to > from) {
        count = ways > 0 ? (int64_t)ways * (to - from) + 1 : 2 * (int64_t)(to - from);
    }
    frame_list frames = {0};
    for (int64_t i = 0; i < PNI_MIN(count, MAX_CLIP_STEPS + 1); i++, frame += step) {
        pni_push(frames, frame);
        step = frame + step < from || frame + step > to ? -step : step;
    }
    return frames;
}

static bool read_tag(reading* self, const pni_value* tag)
{
    const char* name = text_or(self->sheet, tag, "name", "");
    int32_t from = pni_truncate(number_or(tag, "from", -1));
    int32_t to = pni_truncate(number_or(tag, "to", -1));
    if (from < 0 || to < from || (size_t)to >= self->sheet->frames.count) {
        return pni_fail_at(
            self->error, NULL, tag->line,
            "the tag \"%.64s\" goes from frame %d to %d, but the sheet has 0 to %zu; export it "
            "with all its frames, empty ones too",
            name, from, to, self->sheet->frames.count - 1);
    }
    const char* direction = text_or(self->sheet, tag, "direction", "forward");
    int32_t repeats = PNI_MAX(pni_truncate(number_or(tag, "repeat", 0)), 0);
    frame_list frames = list_tag(from, to, direction, repeats);
    return add_clip(self, name, &frames, strstr(direction, "pingpong") ? PNI_MIN(repeats, 1) : repeats);
}

static bool read_animation(reading* self, const pni_value* animation)
{
    frame_list frames = {0};
    for (size_t i = 0; i < count_of(animation); i++) {
        const pni_value* name = &animation->items[i];
        int32_t frame = name->kind == PNI_STRING ? pni_sheet_frame_named(self->sheet, name->string) : -1;
        if (frame < 0) {
            free(frames.items);
            return pni_fail_at(self->error, NULL, name->line,
                               "the animation \"%.64s\" lists the frame \"%.64s\", which this file lacks; "
                               "export a multipack for Phaser 3, which has all its pages in one file",
                               animation->key, name->kind == PNI_STRING ? name->string : "");
        }
        pni_push(frames, frame);
    }
    return add_clip(self, animation->key, &frames, 0);
}

typedef struct numbered {
    const char* series;
    long number;
    int32_t frame;
} numbered;

static int compare_numbered(const void* left, const void* right)
{
    const numbered* a = left;
    const numbered* b = right;
    int by_series = strcmp(a->series, b->series);
    int by_number = (a->number > b->number) - (a->number < b->number);
    return by_series ? by_series : (by_number ? by_number : a->frame - b->frame);
}

// "walk_1.png" or "walk (1).png" and so on become the clip "walk". Bare numbers become the first clip, with
// no name.
static void find_series(reading* self)
{
    pni_sheet* sheet = self->sheet;
    PNI_ARRAY(numbered) found = {0};
    for (size_t i = 0; i < sheet->frames.count; i++) {
        const char* name = sheet->frames.items[i].name;
        size_t digits = stem_length(name);
        digits -= digits > 0 && name[digits - 1] == ')';
        while (digits > 0 && isdigit((unsigned char)name[digits - 1])) {
            digits--;
        }
        size_t length = digits;
        while (length > 0 && strchr(" _-./(", name[length - 1])) {
            length--;
        }
        if (isdigit((unsigned char)name[digits])) {
            const char* series = pni_arena_text(&sheet->arena, name, length);
            pni_push(found, ((numbered){series, strtol(name + digits, NULL, 10), (int32_t)i}));
        }
    }
    pni_sort(found.items, found.count, sizeof(numbered), compare_numbered);
    for (size_t i = 0; i < found.count;) {
        const char* series = found.items[i].series;
        frame_list frames = {0};
        for (; i < found.count && strcmp(found.items[i].series, series) == 0; i++) {
            pni_push(frames, found.items[i].frame);
        }
        add_clip(self, series, &frames, 0);
    }
    free(found.items);
}

static bool read_clips(reading* self, const pni_value* root)
{
    const pni_value* tags = pni_value_member(pni_value_member(root, "meta"), "frameTags");
    const pni_value* animations = pni_value_member(root, "animations");
    bool is_sound = true;
    for (size_t i = 0; is_sound && i < count_of(tags); i++) {
        is_sound = read_tag(self, &tags->items[i]);
    }
    for (size_t i = 0; is_sound && i < count_of(animations) && animations->kind == PNI_OBJECT; i++) {
        is_sound = read_animation(self, &animations->items[i]);
    }
    if (is_sound && self->sheet->clips.count == 0) {
        find_series(self);
    }
    return is_sound;
}

static bool read_sheet(reading* self, const pni_value* root)
{
    const pni_value* pages = pni_value_member(root, "textures");
    bool is_sound = read_frames(self, root, pni_value_member(root, "meta"));
    for (size_t i = 0; is_sound && i < count_of(pages); i++) {
        is_sound = read_frames(self, &pages->items[i], &pages->items[i]);
    }
    if (is_sound && self->sheet->frames.count == 0) {
        return pni_fail_at(
            self->error, NULL, root->line,
            "there are no \"frames\"; export the sheet from Aseprite or TexturePacker as JSON");
    }
    index_names(self->sheet);
    return is_sound && read_clips(self, root);
}

static void release(void* data)
{
    pni_sheet* sheet = data;
    free(sheet->frames.items);
    free(sheet->clips.items);
    pni_map_free(&sheet->by_name, NULL);
    pni_arena_free(&sheet->arena);
    free(sheet);
}

static void* decode(pni_bytes* bytes, pn_error* error)
{
    pni_document document;
    if (!pni_json_parse(bytes->data, bytes->size, &document, error)) {
        return NULL;
    }
    reading self = {.sheet = pni_alloc(sizeof(pni_sheet)), .error = error};
    bool is_sound = read_sheet(&self, &document.root);
    pni_document_free(&document);
    if (!is_sound) {
        release(self.sheet);
    }
    return is_sound ? self.sheet : NULL;
}

const pni_reader pni_sheet_reader = {
    .shelf = {"sprite sheet", "resources/images", {".json"}, 64 * PNI_MEBIBYTE, .takes_paths = true},
    .decode = decode,
    .release = release,
};

// Aseprite may write the image's whole path on the artist's machine, so only its file name counts.
pni_asset* pni_sheet_image(pn_world* world, const pni_asset* sheet, const pni_sheet_frame* frame)
{
    const char* on_shelf = pni_path_on_shelf(&pni_sheet_reader.shelf, sheet->path);
    const char* own = on_shelf ? on_shelf : sheet->path;
    const char* slash = strrchr(own, '/');
    const char* file = frame->image;
    for (const char* at = file; at && *at; at++) {
        file = *at == '/' || *at == '\\' ? at + 1 : file;
    }
    // A path, unlike a name, needs its extension.
    char* name = file ? pni_format("%.*s%s", slash ? (int)(slash + 1 - own) : 0, own, file)
                      : pni_format("%.*s%s", (int)stem_length(own), own, on_shelf ? "" : ".png");
    pni_asset* image = pni_asset_use(world, PN_ASSET_IMAGE, name);
    free(name);
    return image;
}
