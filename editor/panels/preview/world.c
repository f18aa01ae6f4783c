// Models, SVG levels and maps, each as the only actor of a world.
#include "assets/assets.h"
#include "model/listing.h"
#include "panels/preview/viewer.h"
#include "scene/plan.h"
#include "view/view.h"

typedef struct world_state {
    pn_world* world;
    ed_view* view;
} world_state;

static bool spawn(pn_world* world, const char* text, pn_error* error)
{
    pni_document entry;
    if (!pni_json_parse(text, strlen(text), &entry, error)) {
        return false;
    }
    pni_plan plan = {pni_stage_of(world), PN_LOG_FAULT, error};
    pni_plan_add(&plan, (pni_source){&entry.root, "preview"});
    bool is_sound = !plan.failed;
    if (is_sound) {
        pni_plan_build(&plan, 0);
    }
    pni_plan_free(&plan);
    pni_document_free(&entry);
    return is_sound;
}

static bool open_world(ed_project* project, const char* path, void* state, pn_error* error)
{
    world_state* self = state;
    self->world = ed_world_create(project);
    self->view = ed_view_create();
    bool is_model = pni_shelf_takes(&pni_reader_of(PN_ASSET_MODEL)->shelf, path);
    pn_asset_kind kind = is_model ? PN_ASSET_MODEL : PN_ASSET_MAP;
    pn_asset_file(self->world, kind, "preview", path);
    const pni_asset* asset = pni_asset_get(self->world, kind, "preview");
    if (!asset->data) {
        *error = *asset->error;
        return false;
    }
    return spawn(self->world,
                 is_model ? "{\"transform\": {}, \"components\": {\"Model\": {\"file\": \"preview\"}}}"
                          : "{\"transform\": {}, \"components\": {\"Tilemap\": {\"map\": \"preview\"}}}",
                 error);
}

static void draw_world(void* state)
{
    world_state* self = state;
    ed_view_show(self->view, self->world);
}

static void release_world(void* state)
{
    world_state* self = state;
    ed_view_destroy(self->view);
    pn_world_destroy(self->world);
}

const ed_viewer ed_world_viewer = {sizeof(world_state), open_world, draw_world, release_world};
