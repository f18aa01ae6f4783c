#include "assets/model.h"

#include "assets/drawing.h"
#include "assets/gltf.h"
#include "base/log.h"

const char* pni_model_text(pni_model* model, const char* text)
{
    return pni_arena_text(&model->arena, text, strlen(text));
}

static const char* keep_text(pni_model* model, char* text)
{
    const char* kept = pni_model_text(model, text);
    free(text);
    return kept;
}

void pni_model_warn(pni_model* model, pn_log_level level, int line, const char* format, ...)
{
    if (model->warnings.count == PNI_MAX_MODEL_WARNINGS) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    pni_model_warning warning = {level, line, keep_text(model, pni_format_list(format, arguments))};
    va_end(arguments);
    warning.text_with_line =
        line ? keep_text(model, pni_format("line %d: %s", line, warning.text)) : warning.text;
    pni_push(model->warnings, warning);
}

// Names

static void offer_name(pni_map* names, const char* name, void* item)
{
    if (name[0] && !pni_map_get(names, name)) {
        pni_map_set(names, name, item);
    }
}

// Once every name has been offered, so that none which is made up takes one from the file.
static const char* settle_name(pni_model* model, pni_map* names, const char* name, void* item, size_t number)
{
    while (pni_map_get(names, name) != item) {
        name = keep_text(model, pni_format("%s%s%zu", name, name[0] ? "." : "", number));
        offer_name(names, name, item);
    }
    return name;
}

#define settle_names(model, list, member, names)                                                           \
    do {                                                                                                   \
        for (size_t i = 0; i < (list).count; i++) {                                                        \
            offer_name(names, (list).items[i].name, &(list).items[i]);                                     \
        }                                                                                                  \
        for (size_t i = 0; i < (list).count; i++) {                                                        \
            (list).items[i].member = settle_name(model, names, (list).items[i].name, &(list).items[i], i); \
        }                                                                                                  \
    } while (0)

static void list_morphs(pni_model* model)
{
    pni_map listed = {0};
    for (size_t i = 0; i < model->parts.count; i++) {
        const pni_model_part* part = &model->parts.items[i];
        for (size_t target = 0; target < part->mesh.target_count; target++) {
            if (!pni_map_get(&listed, part->target_names[target])) {
                pni_map_set(&listed, part->target_names[target], model);
                pni_push(model->morph_names, part->target_names[target]);
            }
        }
    }
    pni_map_free(&listed, NULL);
}

void pni_model_finish(pni_model* model)
{
    list_morphs(model);
    settle_names(model, model->parts, name, &model->part_by_name);
    settle_names(model, model->nodes, key, &model->node_by_key);
    settle_names(model, model->clips, name, &model->clip_by_name);
}

// SIZE_MAX for text that is not all digits.
static size_t number_of(const char* text)
{
    return text[0] && !text[strspn(text, "0123456789")] ? strtoul(text, NULL, 10) : SIZE_MAX;
}

const pni_model_node* pni_model_find_node(const pni_model* model, const char* key)
{
    return pni_map_get(&model->node_by_key, key);
}

const pni_model_clip* pni_model_find_clip(const pni_model* model, const char* name)
{
    const pni_model_clip* clip = pni_map_get(&model->clip_by_name, name);
    for (size_t i = 0; !clip && i < model->clips.count; i++) {
        clip = pni_same_word(model->clips.items[i].name, name) ? &model->clips.items[i] : NULL;
    }
    return clip || number_of(name) >= model->clips.count ? clip : &model->clips.items[number_of(name)];
}

static const pni_model_part* find_part(const pni_model* model, const char* name)
{
    const pni_model_part* part = pni_map_get(&model->part_by_name, name);
    if (part) {
        return part;
    }
    const pni_model_node* node = pni_model_find_node(model, name);
    size_t number = node && node->part != PNI_NO_INDEX ? (size_t)node->part : number_of(name);
    return number < model->parts.count ? &model->parts.items[number] : NULL;
}

const pni_mesh* pni_model_mesh(pni_model* model, const char* part, pn_error* error)
{
    if (!part) {
        return model->whole.submeshes.count > 0 || pni_model_merge(model, error) ? &model->whole : NULL;
    }
    const pni_model_part* found = find_part(model, part);
    if (found) {
        return &found->mesh;
    }
    pni_nearest nearest = {.wanted = part};
    for (size_t i = 0; i < model->parts.count; i++) {
        pni_nearest_offer(&nearest, model->parts.items[i].name);
    }
    pni_fail(error, "the model has no mesh \"%.64s\"%s", part, nearest.hint);
    return NULL;
}

size_t pni_model_file_length(pn_world* world, const char* name)
{
    for (size_t length = strcspn(name, "#");; length += 1 + strcspn(name + length + 1, "#")) {
        char* file = pni_copy_span(name, length);
        const pni_asset* asset = pni_asset_find(world, PN_ASSET_MODEL, file);
        free(file);
        if (asset->path || asset->data) {
            return length;
        }
        if (!name[length]) {
            return strcspn(name, "#");
        }
    }
}

// The reader

static void release(void* data)
{
    pni_model* model = data;
    for (size_t i = 0; i < model->parts.count; i++) {
        pni_mesh_free(&model->parts.items[i].mesh);
    }
    for (size_t i = 0; i < model->images.count; i++) {
        pni_image_reader.release(model->images.items[i]);
    }
    pni_mesh_free(&model->whole);
    free(model->parts.items);
    free(model->nodes.items);
    free(model->skins.items);
    free(model->clips.items);
    free(model->images.items);
    free(model->warnings.items);
    free(model->sources.items);
    free(model->morph_names.items);
    pni_map_free(&model->part_by_name, NULL);
    pni_map_free(&model->node_by_key, NULL);
    pni_map_free(&model->clip_by_name, NULL);
    pni_arena_free(&model->arena);
    free(model);
}

static bool read_drawing(const char* variant, const pni_bytes* bytes, pni_model* model, pn_error* error)
{
    pni_extrude_options options;
    return pni_drawing_parse_variant(variant, &options, error) &&
           pni_drawing_read(bytes, &options, PNI_ABOUT_CENTERS, model, error);
}

static void* import_variant(pn_world* world, const char* path, const char* variant, const pni_bytes* bytes,
                            pn_error* error)
{
    pni_model* model = pni_alloc(sizeof *model);
    if (pni_is_drawing(path) ? !read_drawing(variant, bytes, model, error)
                             : !pni_gltf_read(world, path, bytes, model, error)) {
        release(model);
        return NULL;
    }
    pni_model_finish(model);
    for (size_t i = 0; i < model->warnings.count; i++) {
        const pni_model_warning* warning = &model->warnings.items[i];
        pn_log_at(world, warning->level, path, warning->line, "%s", warning->text);
    }
    return model;
}

static void* import(pn_world* world, const char* path, const pni_bytes* bytes, pn_error* error)
{
    return import_variant(world, path, "", bytes, error);
}

static bool notice_changes(pn_world* world, void* data)
{
    pni_model* model = data;
    bool has_changed = false;
    for (size_t i = 0; i < model->sources.count; i++) {
        pni_model_source* source = &model->sources.items[i];
        has_changed |= pni_project_notice(pni_project_of(world), source->path, &source->stamp);
    }
    return has_changed;
}

static size_t measure(const void* data)
{
    const pni_model* model = data;
    size_t bytes = pni_mesh_bytes(&model->whole) + model->nodes.count * sizeof(pni_model_node);
    for (size_t i = 0; i < model->parts.count; i++) {
        bytes += pni_mesh_bytes(&model->parts.items[i].mesh);
    }
    for (size_t i = 0; i < model->images.count; i++) {
        bytes += pni_image_reader.measure(model->images.items[i]);
    }
    for (size_t i = 0; i < model->clips.count; i++) {
        const pni_timeline* timeline = &model->clips.items[i].timeline;
        for (size_t track = 0; track < timeline->track_count; track++) {
            bytes += timeline->tracks[track].count * (size_t)timeline->tracks[track].width * sizeof(double);
        }
    }
    return bytes;
}

const pni_reader pni_model_reader = {
    .shelf =
        {"model", "resources/models", {".glb", ".gltf", ".svg"}, 512 * PNI_MEBIBYTE, .takes_paths = true},
    .import = import,
    .import_variant = import_variant,
    .notice_changes = notice_changes,
    .release = release,
    .measure = measure,
};
