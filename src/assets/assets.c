#include "assets/assets.h"

#include "assets/document.h"
#include "assets/font.h"
#include "assets/image.h"
#include "assets/sound.h"
#include "ecs/world.h"

#include <stdio.h>

static const pni_reader* const readers[] = {
    [PN_ASSET_IMAGE] = &pni_image_reader,
    [PN_ASSET_SOUND] = &pni_sound_reader,
    [PN_ASSET_FONT] = &pni_font_reader,
    [PN_ASSET_TEMPLATE] = &pni_template_reader,
};

typedef struct cache {
    pni_project project;
    PNI_ARRAY(pni_asset*) assets;
    pni_map by_name[PNI_COUNT(readers)];
    pni_map by_path;
    size_t next_missing; // where the search for missing files goes on
} cache;

static void free_cache(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    cache* self = data;
    for (size_t i = 0; i < self->assets.count; i++) {
        pni_asset* asset = self->assets.items[i];
        if (asset->data) {
            asset->reader->release(asset->data);
        }
        free(asset->name);
        free(asset->path);
        free(asset->error);
        free(asset);
    }
    for (size_t i = 0; i < PNI_COUNT(readers); i++) {
        pni_map_free(&self->by_name[i], NULL);
    }
    pni_map_free(&self->by_path, NULL);
    free(self->assets.items);
    pni_project_free(&self->project);
}

static const pn_type cache_type = {.name = "Assets", .size = sizeof(cache), .on_remove = free_cache};

pni_project* pni_project_of(const pn_world* world)
{
    return &((cache*)pn_resource(world, &cache_type))->project;
}

const pni_reader* pni_reader_of(pn_asset_kind kind)
{
    return readers[kind];
}

void* pni_asset_decode(pn_world* world, const pni_reader* reader, const char* path, pn_error* error)
{
    pni_bytes bytes;
    if (!pni_project_read(pni_project_of(world), path, reader->shelf.size_limit, &bytes, error)) {
        return NULL;
    }
    *error = (pn_error){0};
    void* data = reader->decode(&bytes, error);
    free(bytes.data);
    snprintf(error->file, sizeof error->file, "%s", path);
    if (data && error->message[0]) {
        pni_report_error(world, reader->flaw_level, error);
    }
    return data;
}

static void set_error(pni_asset* asset, const pn_error* error)
{
    free(asset->error);
    asset->error = error ? memcpy(pni_alloc(sizeof *error), error, sizeof *error) : NULL;
    asset->reported = false;
}

// A file that has stopped being readable leaves its old data in use.
static void load(pn_world* world, pni_asset* asset)
{
    asset->stamp = pni_project_stamp(pni_project_of(world), asset->path);
    pn_error error;
    void* data = pni_asset_decode(world, asset->reader, asset->path, &error);
    if (data) {
        if (asset->data) {
            asset->reader->release(asset->data);
        }
        asset->data = data;
        asset->version++;
        set_error(asset, NULL);
    } else if (asset->data) {
        pni_report_error(world, PN_LOG_FAULT, &error);
    } else {
        set_error(asset, &error);
    }
}

static pni_asset* add_asset(pn_world* world, cache* self, const pni_reader* reader, const char* name,
                            char* path)
{
    pni_asset* asset = pni_alloc(sizeof *asset);
    *asset = (pni_asset){
        .index = (uint32_t)self->assets.count,
        .reader = reader,
        .name = pni_copy_text(name),
        .path = path,
    };
    pni_push(self->assets, asset);
    if (path) {
        pni_map_set(&self->by_path, path, asset);
        load(world, asset);
    } else if (!name[0] && reader->built_in) {
        asset->data = reader->built_in();
        asset->version = 1;
    } else {
        pn_error error;
        pni_project_missing(&self->project, &reader->shelf, name, &error);
        set_error(asset, &error);
    }
    return asset;
}

pni_asset* pni_asset_get(pn_world* world, pn_asset_kind kind, const char* name)
{
    cache* self = pn_resource(world, &cache_type);
    pni_asset* asset = pni_map_get(&self->by_name[kind], name);
    if (asset) {
        return asset;
    }
    char* path = name[0] ? pni_project_find(&self->project, &readers[kind]->shelf, name) : NULL;
    asset = path ? pni_map_get(&self->by_path, path) : NULL;
    if (asset) {
        free(path);
    } else {
        asset = add_asset(world, self, readers[kind], name, path);
    }
    pni_map_set(&self->by_name[kind], name, asset);
    return asset;
}

const pni_asset* pni_asset_use(pn_world* world, pn_asset_kind kind, const char* name)
{
    pni_asset* asset = pni_asset_get(world, kind, name);
    if (!asset->data && !asset->reported) {
        asset->reported = true;
        pni_report_error(world, PN_LOG_FAULT, asset->error);
    }
    return asset;
}

// A search costs several system calls, so each poll makes only a few.
static void look_for_missing_files(pn_world* world, cache* self)
{
    enum {
        SEARCHES_PER_POLL = 16
    };
    int searches = 0;
    for (size_t i = 0; i < self->assets.count && searches < SEARCHES_PER_POLL; i++) {
        pni_asset* asset = self->assets.items[self->next_missing++ % self->assets.count];
        if (!asset->path && !asset->data) {
            searches++;
            asset->path = pni_project_find(&self->project, &asset->reader->shelf, asset->name);
            if (asset->path) {
                pni_map_set(&self->by_path, asset->path, asset);
                load(world, asset);
            }
        }
    }
}

static void reload_changed_files(pn_world* world, void* context)
{
    cache* self = context;
    if (pn_world_ticks(world) % PNI_POLL_TICKS != PNI_POLL_TICKS - 1) {
        return;
    }
    for (size_t i = 0; i < self->assets.count; i++) {
        pni_asset* asset = self->assets.items[i];
        if (!asset->path) {
            continue;
        }
        // An editor that saves by renaming leaves the file absent for a moment.
        pni_stamp stamp = pni_project_stamp(&self->project, asset->path);
        if (stamp.kind != PNI_FILE_ABSENT && !pni_stamp_equal(stamp, asset->stamp)) {
            load(world, asset);
        }
    }
    look_for_missing_files(world, self);
}

static void build(pn_world* world)
{
    cache* self = pn_resource_add(world, &cache_type);
    pn_system_add(world, &(pn_system){"reload_assets", PN_PHASE_CLEANUP, reload_changed_files, self});
}

const pn_plugin pni_assets_plugin = {"assets", build};
