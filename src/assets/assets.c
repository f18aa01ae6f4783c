#include "assets/assets.h"

#include "assets/cache.h"
#include "assets/document.h"
#include "assets/font.h"
#include "assets/image.h"
#include "assets/languages.h"
#include "assets/model.h"
#include "assets/shader.h"
#include "assets/sheet.h"
#include "assets/sound.h"
#include "assets/tiled.h"
#include "assets/timeline.h"
#include "ecs/world.h"

#include <stdio.h>

static const pni_reader* const readers[] = {
    [PN_ASSET_IMAGE] = &pni_image_reader, [PN_ASSET_SOUND] = &pni_sound_reader,
    [PN_ASSET_FONT] = &pni_font_reader,   [PN_ASSET_TEMPLATE] = &pni_template_reader,
    [PN_ASSET_SHEET] = &pni_sheet_reader, [PN_ASSET_SHADER] = &pni_shader_reader,
    [PN_ASSET_MAP] = &pni_tiled_reader,   [PN_ASSET_ANIMATION] = &pni_timeline_reader,
    [PN_ASSET_MODEL] = &pni_model_reader,
};

static void free_cache(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    pni_cache* self = data;
    for (size_t i = 0; i < self->assets.count; i++) {
        pni_asset* asset = self->assets.items[i];
        if (asset->data) {
            asset->reader->release(asset->data);
        }
        for (size_t old = 0; old < asset->past.count; old++) {
            asset->reader->release(asset->past.items[old].data);
        }
        free(asset->past.items);
        free(asset->name);
        free(asset->path);
        free(asset->variant);
        free(asset->error);
        free(asset);
    }
    for (size_t i = 0; i < PNI_COUNT(readers); i++) {
        pni_map_free(&self->by_name[i], NULL);
    }
    pni_map_free(&self->by_path, NULL);
    pni_map_free(&self->variants, NULL);
    free(self->assets.items);
    pni_project_free(&self->project);
    pni_sandbox_close(&self->project.sandbox);
}

static const pn_type cache_type = {.name = "Assets", .size = sizeof(pni_cache), .on_remove = free_cache};

pni_cache* pni_cache_of(const pn_world* world)
{
    return pni_plugin_resource(world, &cache_type, "pn_scene_plugin");
}

pni_project* pni_project_of(const pn_world* world)
{
    return &pni_cache_of(world)->project;
}

const pni_sandbox* pni_sandbox_of(const pn_world* world)
{
    const pni_cache* cache = pn_resource(world, &cache_type);
    return cache ? &cache->project.sandbox : NULL;
}

void pni_project_witness(pn_world* world, pni_file_use use, const char* path)
{
    char* full = pni_project_full_path(pni_project_of(world), path);
    pni_witness_file(world, use, path, full);
    free(full);
}

const pni_reader* pni_reader_of(pn_asset_kind kind)
{
    return readers[kind];
}

static void* read_file(pn_world* world, const pni_reader* reader, const char* path, const char* variant,
                       pn_error* error)
{
    const pni_project* project = pni_project_of(world);
    void* data = NULL;
    pni_bytes bytes;
    *error = (pn_error){0};
    if (reader->open) {
        char* full = pni_project_full_path(project, path);
        data = reader->open(full, error);
        free(full);
    } else if (pni_project_read(project, path, reader->shelf.size_limit, &bytes, error)) {
        if (variant) {
            data = reader->import_variant(world, path, variant, &bytes, error);
        } else {
            data =
                reader->import ? reader->import(world, path, &bytes, error) : reader->decode(&bytes, error);
        }
        free(bytes.data);
    }
    return data;
}

static void* decode(pn_world* world, const pni_reader* reader, const char* path, const char* variant,
                    pn_error* error)
{
    pni_project_witness(world, PNI_USE_READ, path);
    void* data = read_file(world, reader, path, variant, error);
    snprintf(error->file, sizeof error->file, "%s", path);
    if (data && error->message[0]) {
        pni_report_error(world, reader->flaw_level, error);
    }
    return data;
}

void* pni_asset_decode(pn_world* world, const pni_reader* reader, const char* path, pn_error* error)
{
    return decode(world, reader, path, NULL, error);
}

static void set_error(pni_asset* asset, const pn_error* error)
{
    free(asset->error);
    asset->error = error ? memcpy(pni_alloc(sizeof *error), error, sizeof *error) : NULL;
    asset->reported = false;
}

static void set_data(pni_asset* asset, void* data)
{
    if (asset->data) {
        asset->reader->release(asset->data);
    }
    asset->data = data;
    asset->version++;
    set_error(asset, NULL);
}

uint32_t pni_assets_edition(const pn_world* world)
{
    return pni_cache_of(world)->edition;
}

const void* pni_asset_as_of(pni_asset* asset, uint32_t edition)
{
    const void* data = asset->data;
    for (size_t i = asset->past.count; edition && i-- > 0 && asset->past.items[i].last_edition >= edition;) {
        data = asset->past.items[i].data;
    }
    asset->pinned |= edition == 0;
    return data;
}

static void retire_pinned_data(pni_cache* self, pni_asset* asset)
{
    if (asset->pinned) {
        pni_push(asset->past, ((pni_past_data){asset->data, self->edition++}));
        asset->data = NULL;
        asset->pinned = false;
    }
}

// A file that has stopped being readable leaves its old data in use.
static void load(pn_world* world, pni_asset* asset)
{
    asset->stamp = pni_project_stamp(pni_project_of(world), asset->path);
    pn_error error;
    void* data = decode(world, asset->reader, asset->path, asset->variant, &error);
    if (data) {
        retire_pinned_data(pni_cache_of(world), asset);
        set_data(asset, data);
    } else if (asset->data) {
        pni_report_error(world, PN_LOG_FAULT, &error);
    } else {
        set_error(asset, &error);
    }
}

static void wake(pn_world* world, pni_asset* asset)
{
    asset->dormant = false;
    pni_cache_of(world)->misses++;
    if (asset->path) {
        load(world, asset);
    } else if (!asset->name[0] && asset->reader->built_in) {
        set_data(asset, asset->reader->built_in());
    } else {
        pn_error error;
        pni_project_missing(pni_project_of(world), &asset->reader->shelf, asset->name, &error);
        set_error(asset, &error);
    }
}

static void report_once(pn_world* world, pni_asset* asset)
{
    if (!asset->data && !asset->reported) {
        asset->reported = true;
        pni_report_error(world, PN_LOG_FAULT, asset->error);
    }
}

void pni_asset_wake(pn_world* world, pni_asset* asset)
{
    wake(world, asset);
    report_once(world, asset);
}

static pni_asset* add_asset(pni_cache* self, pn_asset_kind kind, const char* name, char* path)
{
    pni_asset* asset = pni_alloc(sizeof *asset);
    *asset = (pni_asset){
        .index = (uint32_t)self->assets.count,
        .reader = readers[kind],
        .name = pni_copy_text(name),
        .path = path,
        .dormant = true,
    };
    pni_push(self->assets, asset);
    if (path) {
        pni_map_set(&self->by_path, path, asset);
    }
    return asset;
}

static pni_asset* find_variant(pn_world* world, pn_asset_kind kind, const char* name, const char* mark)
{
    pni_cache* self = pni_cache_of(world);
    char* file = pni_copy_span(name, (size_t)(mark - name));
    const pni_asset* plain = pni_asset_find(world, kind, file);
    char* key = pni_format("%u%s", plain->index, mark);
    pni_asset* asset = pni_map_get(&self->variants, key);
    if (!asset) {
        asset = add_asset(self, kind, plain->name, NULL);
        asset->path = plain->path ? pni_copy_text(plain->path) : NULL;
        asset->variant = pni_copy_text(mark + 1);
        pni_map_set(&self->variants, key, asset);
    }
    free(key);
    free(file);
    return asset;
}

pni_asset* pni_asset_find(pn_world* world, pn_asset_kind kind, const char* name)
{
    pni_cache* self = pni_cache_of(world);
    pni_asset* asset = pni_map_get(&self->by_name[kind], name);
    if (asset) {
        return asset;
    }
    char* path = name[0] ? pni_project_find(&self->project, &readers[kind]->shelf, name) : NULL;
    asset = path ? pni_map_get(&self->by_path, path) : NULL;
    if (asset && asset->reader == readers[kind]) {
        free(path);
    } else if (!path && readers[kind]->import_variant && strchr(name, '?')) {
        asset = find_variant(world, kind, name, strrchr(name, '?'));
    } else {
        asset = add_asset(self, kind, name, path);
    }
    pni_map_set(&self->by_name[kind], name, asset);
    return asset;
}

pni_asset* pni_asset_at(pn_world* world, pn_asset_kind kind, const char* path)
{
    pni_cache* self = pni_cache_of(world);
    pni_asset* asset = pni_map_get(&self->by_path, path);
    return asset && asset->reader == readers[kind] ? asset : add_asset(self, kind, path, pni_copy_text(path));
}

pni_asset* pni_asset_get(pn_world* world, pn_asset_kind kind, const char* name)
{
    pni_asset* asset = pni_asset_find(world, kind, name);
    asset->last_used = pn_world_ticks(world);
    asset->hits += asset->data != NULL;
    if (asset->dormant) {
        wake(world, asset);
    }
    return asset;
}

pni_asset* pni_asset_use(pn_world* world, pn_asset_kind kind, const char* name)
{
    pni_asset* asset = pni_asset_get(world, kind, name);
    report_once(world, asset);
    return asset;
}

void pni_asset_name(pn_world* world, pn_asset_kind kind, const char* name, pni_asset* asset)
{
    pni_map* names = &pni_cache_of(world)->by_name[kind];
    pni_asset* before = pni_map_get(names, name);
    if (before && before != asset) {
        before->renamed = true;
    }
    pni_map_set(names, name, asset);
}

pni_asset* pni_asset_make(pn_world* world, pn_asset_kind kind, const char* name, void* data)
{
    pni_cache* self = pni_cache_of(world);
    pni_asset* asset = pni_map_get(&self->by_name[kind], name);
    // One that was missing is taken over, so that whatever has named it already gets the data.
    if (!asset || asset->path || strcmp(asset->name, name) != 0) {
        asset = add_asset(self, kind, name, NULL);
        pni_asset_name(world, kind, name, asset);
    }
    asset->made = true;
    asset->dormant = false;
    set_data(asset, data);
    return asset;
}

void pni_asset_unmake(pn_world* world, pni_asset* asset)
{
    pn_error error;
    pni_fail(&error, "the %s \"%.64s\" has been destroyed", asset->reader->shelf.noun, asset->name);
    set_data(asset, NULL);
    set_error(asset, &error);
    pni_cache_of(world)->unloads++;
}

// A search costs several system calls, so each poll makes only a few.
static void look_for_missing_files(pn_world* world, pni_cache* self)
{
    enum {
        SEARCHES_PER_POLL = 16
    };
    int searches = 0;
    for (size_t i = 0; i < self->assets.count && searches < SEARCHES_PER_POLL; i++) {
        pni_asset* asset = self->assets.items[self->next_missing++ % self->assets.count];
        if (!asset->path && !asset->data && !asset->made && !asset->dormant) {
            searches++;
            asset->path = pni_project_find(&self->project, &asset->reader->shelf, asset->name);
            if (asset->path) {
                if (!asset->variant) {
                    pni_map_set(&self->by_path, asset->path, asset);
                }
                pni_project_witness(world, PNI_USE_RELOADED, asset->path);
                self->reloads++;
                load(world, asset);
            }
        }
    }
}

void pni_assets_poll(pn_world* world)
{
    pni_cache* self = pni_cache_of(world);
    for (size_t i = 0; i < self->assets.count; i++) {
        pni_asset* asset = self->assets.items[i];
        if (!asset->path || asset->dormant) {
            continue;
        }
        // An editor that saves by renaming leaves the file absent for a moment.
        pni_stamp stamp = pni_project_stamp(&self->project, asset->path);
        bool is_stale =
            asset->data && asset->reader->notice_changes && asset->reader->notice_changes(world, asset->data);
        if (stamp.kind != PNI_FILE_ABSENT && (is_stale || !pni_stamp_equal(stamp, asset->stamp))) {
            pni_project_witness(world, PNI_USE_RELOADED, asset->path);
            self->reloads++;
            load(world, asset);
        }
    }
    look_for_missing_files(world, self);
    pni_languages_poll(world);
}

static void reload_changed_files(pn_world* world, void* context)
{
    (void)context;
    if (pn_world_ticks(world) % PNI_POLL_TICKS == PNI_POLL_TICKS - 1) {
        pni_assets_poll(world);
    }
}

static void build(pn_world* world)
{
    pni_cache* self = pn_resource_add(world, &cache_type);
    self->budget = 128 * PNI_MEBIBYTE;
    self->edition = 1;
    pni_languages_add(world);
    pn_system_add(world, &(pn_system){.name = "reload_assets",
                                      .phase = PN_PHASE_CLEANUP,
                                      .run = reload_changed_files,
                                      .context = self});
    pn_system_add(world, &(pn_system){.name = "collect_assets",
                                      .phase = PN_PHASE_SEND,
                                      .run = pni_collect_after_scene_change,
                                      .context = self});
}

const pn_plugin pni_assets_plugin = {"assets", build};

void pni_asset_reload(pn_world* world, pni_asset* asset)
{
    asset->dormant = true;
    wake(world, asset);
}

void pni_assets_load_named(pn_world* world, pn_asset_kind kind, const pni_value* name, const char* file)
{
    for (size_t i = 0; name->kind == PNI_LIST && i < name->count; i++) {
        pni_assets_load_named(world, kind, &name->items[i], file);
    }
    if (name->kind != PNI_STRING || name->count == 0) {
        return;
    }
    // Only its user knows which variant is wanted.
    if (readers[kind]->import_variant && pni_asset_find(world, kind, name->string)->path) {
        return;
    }
    pni_asset* asset = pni_asset_get(world, kind, name->string);
    if (!asset->data && !asset->path) {
        asset->reported = true;
        pn_log_at(world, PN_LOG_FAULT, file, name->line, "%s", asset->error->message);
    }
}

uint32_t pni_assets_reloads(const pn_world* world)
{
    return pni_cache_of(world)->reloads;
}
