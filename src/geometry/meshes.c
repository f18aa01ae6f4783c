#include "geometry/meshes.h"

#include "assets/model.h"
#include "base/text.h"
#include "ecs/world.h"
#include "geometry/mesh_def.h"
#include "geometry/primitives.h"
#include "pinion/actor.h"

#include <math.h>

typedef struct recipe {
    pn_mesh_build_fn* build;
    void* context;
} recipe;

typedef struct store {
    PNI_ARRAY(pni_shared_mesh*) meshes; // by their index; NULL where one has been freed
    PNI_ARRAY(uint32_t) free_indices;
    pni_map by_key;
    pni_map recipes;
    PNI_ARRAY(pni_shared_mesh*) leaving; // destroyed in this tick, and held until its end
    size_t withdrawn;                    // destroyed, and still in use
    pn_entity user;
    uint64_t version;
    uint32_t reloads; // of the asset cache, when it was last followed
    pn_mesh_stats stats;
} store;

static void free_mesh(pni_shared_mesh* mesh)
{
    pni_mesh_free(&mesh->own);
    free(mesh->name);
    free(mesh->key);
    free(mesh);
}

static void free_store(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    store* self = data;
    for (size_t i = 0; i < self->meshes.count; i++) {
        if (self->meshes.items[i]) {
            free_mesh(self->meshes.items[i]);
        }
    }
    free(self->meshes.items);
    free(self->free_indices.items);
    free(self->leaving.items);
    pni_map_free(&self->by_key, NULL);
    pni_map_free(&self->recipes, free);
}

static const pn_type store_type = {PN_TYPE(store, "Meshes"), .on_remove = free_store};

static store* store_of(const pn_world* world)
{
    return pni_plugin_resource(world, &store_type, "pn_mesh_plugin");
}

static const char* name_of(pni_mesh_request request)
{
    return request.name && request.name[0] ? request.name : pni_primitive_names[PNI_BOX];
}

// "Box" is the primitive too, unless a model or a game's own mesh has that name.
static pni_primitive primitive_named(pn_world* world, const char* name)
{
    store* self = store_of(world);
    for (pni_primitive primitive = PNI_BOX; primitive <= PNI_TORUS; primitive++) {
        const char* word = pni_primitive_names[primitive];
        if (strcmp(name, word) == 0 ||
            (pni_same_word(name, word) && !pni_map_get(&self->by_key, name) &&
             !pni_map_get(&self->recipes, name) && !pni_asset_find(world, PN_ASSET_MODEL, name)->path)) {
            return primitive;
        }
    }
    return PNI_NO_PRIMITIVE;
}

static void set_data(store* self, pni_shared_mesh* mesh, const pni_mesh* data)
{
    mesh->data = data;
    mesh->serial = ++self->version;
}

// Takes over `key`.
static pni_shared_mesh* add_mesh(store* self, const char* name, char* key)
{
    if (self->free_indices.count == 0) {
        pni_push(self->free_indices, (uint32_t)self->meshes.count);
        pni_push(self->meshes, NULL);
    }
    pni_shared_mesh* mesh = pni_alloc(sizeof *mesh);
    mesh->index = self->free_indices.items[--self->free_indices.count];
    mesh->name = pni_copy_text(name);
    mesh->key = key;
    self->meshes.items[mesh->index] = mesh;
    self->stats.live++;
    pni_map_set(&self->by_key, key, mesh);
    set_data(self, mesh, NULL);
    return mesh;
}

void pni_meshes_blame(pn_world* world, pn_entity user)
{
    store_of(world)->user = user;
}

static void report_missing(pn_world* world, const pni_shared_mesh* mesh)
{
    pni_nearest nearest = {.wanted = pni_same_word(mesh->name, "cube") ? "box" : mesh->name};
    for (pni_primitive primitive = PNI_BOX; primitive <= PNI_TORUS; primitive++) {
        pni_nearest_offer(&nearest, pni_primitive_names[primitive]);
    }
    enum {
        SLIP = 2 // letters
    };
    const char* name = pn_actor_name(world, pn_actor_of(world, store_of(world)->user));
    char* user = name[0] ? pni_format(" of \"%.64s\"", name) : pni_copy_text("");
    if (nearest.hint[0] && nearest.distance <= SLIP) {
        pn_log(world, PN_LOG_FAULT, "the mesh \"%.64s\"%s is unknown%s", mesh->name, user, nearest.hint);
    } else {
        pn_log(world, PN_LOG_FAULT, "the mesh \"%.64s\"%s is no primitive and has not been created, and %s",
               mesh->name, user, mesh->model->error->message);
    }
    free(user);
}

static void read_model(pn_world* world, pni_shared_mesh* mesh)
{
    pni_asset* model = mesh->model;
    size_t length = mesh->file_length;
    const char* part = mesh->name[length] ? mesh->name + length + 1 : NULL;
    pn_error error = {0};
    mesh->model_version = model->version;
    set_data(store_of(world), mesh, model->data ? pni_model_mesh(model->data, part, &error) : NULL);
    if (model->data && !mesh->data) {
        pn_log_at(world, PN_LOG_FAULT, model->path, 0, "%s", error.message);
    }
}

static void open_model(pn_world* world, pni_shared_mesh* mesh)
{
    mesh->file_length = pni_model_file_length(world, mesh->name);
    char* file = pni_copy_span(mesh->name, mesh->file_length);
    mesh->model = pni_asset_get(world, PN_ASSET_MODEL, file);
    mesh->model->holds++;
    if (mesh->model->path || mesh->model->data) {
        pni_asset_use(world, PN_ASSET_MODEL, file);
    } else {
        report_missing(world, mesh);
    }
    free(file);
    read_model(world, mesh);
}

static void close_model(pni_shared_mesh* mesh)
{
    if (mesh->model && mesh->model->holds > 0) {
        mesh->model->holds--;
    }
    mesh->model = NULL;
}

static void follow_recipe(pn_world* world, pni_shared_mesh* mesh, recipe known)
{
    known.build(world, mesh->name, known.context);
    if (mesh->created) {
        mesh->created = false;
        mesh->holds--;
    } else {
        pn_log(world, PN_LOG_FAULT, "the function that defines the mesh \"%.64s\" has not created it",
               mesh->name);
    }
}

static void fill(pn_world* world, pni_shared_mesh* mesh)
{
    store* self = store_of(world);
    const recipe* known = pni_map_get(&self->recipes, mesh->name);
    if (mesh->primitive) {
        pni_primitive_build(&mesh->own, mesh->primitive, mesh->def);
        set_data(self, mesh, &mesh->own);
    } else if (known) {
        follow_recipe(world, mesh, *known);
    } else {
        open_model(world, mesh);
    }
}

pni_shared_mesh* pni_mesh_acquire(pn_world* world, pni_mesh_request request)
{
    store* self = store_of(world);
    const char* name = name_of(request);
    pni_primitive primitive = primitive_named(world, name);
    pni_primitive_def def = pni_primitive_def_of(primitive, request);
    char* key = primitive ? pni_format("%s\n%d %d %a %a", name, def.segments, def.rings, (double)def.width,
                                       (double)def.height)
                          : pni_copy_text(name);
    pni_shared_mesh* mesh = pni_map_get(&self->by_key, key);
    if (mesh) {
        free(key);
        self->stats.hits++;
        mesh->holds++;
        return mesh;
    }
    self->stats.misses++;
    mesh = add_mesh(self, name, key);
    mesh->primitive = primitive;
    mesh->def = def;
    mesh->holds = 1;
    fill(world, mesh);
    return mesh;
}

void pni_meshes_count_hit(pn_world* world)
{
    store_of(world)->stats.hits++;
}

void pni_mesh_release(pn_world* world, pni_shared_mesh* mesh)
{
    if (!mesh || --mesh->holds > 0) {
        return;
    }
    store* self = store_of(world);
    self->meshes.items[mesh->index] = NULL;
    pni_push(self->free_indices, mesh->index);
    pni_map_erase(&self->by_key, mesh->key, strlen(mesh->key));
    self->withdrawn -= mesh->withdrawn;
    self->stats.live--;
    self->version++;
    close_model(mesh);
    free_mesh(mesh);
}

bool pni_mesh_answers(const pni_shared_mesh* mesh, pni_mesh_request request)
{
    pni_primitive_def def = pni_primitive_def_of(mesh->primitive, request);
    return def.segments == mesh->def.segments && def.rings == mesh->def.rings &&
           def.width == mesh->def.width && def.height == mesh->def.height &&
           strcmp(name_of(request), mesh->name) == 0;
}

static float stretch_between(float from, float to, float wanted)
{
    return wanted != 0 && to > from ? wanted / (to - from) : 1;
}

pn_vec3 pni_mesh_stretch(const pni_mesh* mesh, pn_vec3 size)
{
    pn_bounds box = mesh->bounds;
    return (pn_vec3){stretch_between(box.min.x, box.max.x, size.x),
                     stretch_between(box.min.y, box.max.y, size.y),
                     stretch_between(box.min.z, box.max.z, size.z)};
}

const pni_shared_mesh* pni_mesh_at(const pn_world* world, uint32_t index)
{
    const store* self = store_of(world);
    return index < self->meshes.count ? self->meshes.items[index] : NULL;
}

uint64_t pni_meshes_version(const pn_world* world)
{
    return store_of(world)->version;
}

void pni_meshes_follow_models(pn_world* world, void* context)
{
    (void)context;
    store* self = store_of(world);
    uint32_t reloads = pni_assets_reloads(world);
    for (size_t i = 0; reloads != self->reloads && i < self->meshes.count; i++) {
        pni_shared_mesh* mesh = self->meshes.items[i];
        if (mesh && mesh->model && mesh->model_version != mesh->model->version) {
            read_model(world, mesh);
        }
    }
    self->reloads = reloads;
}

static bool check_name(const char* name, pn_error* error)
{
    if (!name || !name[0]) {
        return pni_fail(error, "a mesh needs a name");
    }
    for (pni_primitive primitive = PNI_BOX; primitive <= PNI_TORUS; primitive++) {
        if (strcmp(name, pni_primitive_names[primitive]) == 0) {
            return pni_fail(error, "\"%s\" is a primitive; give your own mesh another name", name);
        }
    }
    return true;
}

bool pn_mesh_create(pn_world* world, const char* name, const pn_mesh_def* def, pn_error* error)
{
    pn_error cause = {0};
    pn_error flaw = {0};
    pni_mesh data = {0};
    if (!check_name(name, &cause) ||
        !(pni_mesh_from_def(&data, def, &flaw) ||
          pni_fail(&cause, "the mesh \"%.64s\" cannot be made: %.600s", name, flaw.message))) {
        return pni_outcome(world, false, &cause, error);
    }
    store* self = store_of(world);
    pni_shared_mesh* mesh = pni_map_get(&self->by_key, name);
    mesh = mesh ? mesh : add_mesh(self, name, pni_copy_text(name));
    close_model(mesh);
    pni_mesh_free(&mesh->own);
    mesh->own = data;
    mesh->holds += !mesh->created;
    mesh->created = true;
    self->withdrawn -= mesh->withdrawn;
    mesh->withdrawn = false;
    set_data(self, mesh, &mesh->own);
    return true;
}

void pn_mesh_define(pn_world* world, const char* name, pn_mesh_build_fn* build, void* context)
{
    pn_error cause = {0};
    if (!check_name(name, &cause) || !(build || pni_fail(&cause, "pn_mesh_define needs a function"))) {
        pni_report_error(world, PN_LOG_FAULT, &cause);
        return;
    }
    store* self = store_of(world);
    recipe* known = pni_map_get(&self->recipes, name);
    known = known ? known : pni_alloc(sizeof *known);
    *known = (recipe){build, context};
    pni_map_set(&self->recipes, name, known);
    pni_shared_mesh* waiting = pni_map_get(&self->by_key, name);
    if (waiting && !waiting->data) {
        follow_recipe(world, waiting, *known);
    }
}

void pn_mesh_destroy(pn_world* world, const char* name)
{
    store* self = store_of(world);
    name = name ? name : "";
    free(pni_map_get(&self->recipes, name));
    pni_map_erase(&self->recipes, name, strlen(name));
    pni_shared_mesh* mesh = pni_map_get(&self->by_key, name);
    if (mesh && mesh->created) {
        mesh->created = false;
        mesh->withdrawn = true;
        self->withdrawn++;
        pni_push(self->leaving, mesh);
    }
}

bool pni_meshes_are_withdrawn(const pn_world* world)
{
    return store_of(world)->withdrawn > 0;
}

void pni_meshes_let_go(pn_world* world)
{
    store* self = store_of(world);
    while (self->leaving.count > 0) {
        pni_mesh_release(world, self->leaving.items[--self->leaving.count]);
    }
}

pn_mesh_stats pn_mesh_stats_of(pn_world* world)
{
    return store_of(world)->stats;
}

void pni_meshes_build(pn_world* world)
{
    pn_resource_add(world, &store_type);
}
