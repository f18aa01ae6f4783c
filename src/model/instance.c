// Making the nodes of a Model. When its file changes, a node whose key is still there keeps its actor, and
// with that all that is attached to it or refers to it.
#include "model/instance.h"

#include "anim/components.h"
#include "ecs/field.h"
#include "geometry/outfit.h"
#include "geometry/skin.h"
#include "pinion/physics3d.h"

static pni_figure figure_of(const pni_model_instance* self)
{
    return self->asset ? (pni_figure){self->asset, self->asset->data, self->nodes.items} : (pni_figure){0};
}

// Morphs

float* pni_figure_weight(pn_world* world, const pni_figure* figure, size_t node, const char* name)
{
    int32_t index = figure->model->nodes.items[node].part;
    const pni_model_part* part = index == PNI_NO_INDEX ? NULL : &figure->model->parts.items[index];
    for (size_t i = 0; part && i < part->mesh.target_count; i++) {
        if (strcmp(part->target_names[i], name) == 0) {
            pn_mesh_renderer* renderer = pn_get(world, figure->nodes[node], &pn_mesh_renderer_type);
            return renderer && i < renderer->weights.count ? (float*)renderer->weights.items + i : NULL;
        }
    }
    return NULL;
}

void pni_figure_report_morph(pn_world* world, const pni_figure* figure, const char* name)
{
    pni_nearest nearest = {.wanted = name};
    for (size_t i = 0; i < figure->model->morph_names.count; i++) {
        pni_nearest_offer(&nearest, figure->model->morph_names.items[i]);
    }
    pn_log_at(world, PN_LOG_FAULT, figure->asset->path, 0, "the model has no morph target \"%.64s\"%s", name,
              nearest.hint);
}

bool pni_figure_set_morph(pn_world* world, const pni_figure* figure, const char* name, float weight)
{
    bool is_known = false;
    for (size_t i = 0; i < figure->model->nodes.count; i++) {
        float* own = pni_figure_weight(world, figure, i, name);
        if (own) {
            *own = weight;
            is_known = true;
        }
    }
    if (!is_known) {
        pni_figure_report_morph(world, figure, name);
    }
    return is_known;
}

static void rest_weights(pn_mesh_renderer* renderer, const pni_model* model, const pni_model_node* node)
{
    pn_list_clear(&renderer->weights, &pn_float_item);
    for (size_t i = 0; i < model->parts.items[node->part].mesh.target_count; i++) {
        *(float*)pn_list_add(&renderer->weights, &pn_float_item) = node->weights[i];
    }
}

// The fields for the whole model

// Only what has changed is written, so that a node keeps what a script has given it alone.
static void show_fields(pn_world* world, const pn_model* now, const pn_model* before, pn_entity node)
{
    pn_mesh_renderer* renderer = pn_get(world, node, &pn_mesh_renderer_type);
    if (!renderer) {
        return;
    }
    if (!before || memcmp(&now->color, &before->color, sizeof now->color) != 0) {
        renderer->look.color = now->color;
    }
    if (!before || now->layer != before->layer) {
        renderer->look.layer = now->layer;
    }
    if (!before || now->cast_shadows != before->cast_shadows) {
        renderer->look.cast_shadows = now->cast_shadows;
    }
    if (!before || now->receive_shadows != before->receive_shadows) {
        renderer->look.material.receive_shadows = now->receive_shadows;
    }
    if (now->internal.disabled != (before && before->internal.disabled)) {
        pn_behaviour_set_enabled(world, node, &pn_mesh_renderer_type, !now->internal.disabled);
    }
}

static void show_all_fields(pn_world* world, const pn_model* now, const pni_model_instance* self)
{
    for (size_t i = 0; i < self->nodes.count; i++) {
        const pni_model_node* node = &figure_of(self).model->nodes.items[i];
        pn_entity actor = self->nodes.items[i];
        if (pni_is_placeholder(node)) {
            continue;
        }
        show_fields(world, now, &self->shown, actor);
        if (node->shape && now->internal.disabled != self->shown.internal.disabled &&
            pn_get(world, actor, &pn_collider3d_type)) {
            pn_behaviour_set_enabled(world, actor, &pn_collider3d_type, !now->internal.disabled);
        }
    }
}

static bool looks_the_same(const pn_model* a, const pn_model* b)
{
    return memcmp(&a->color, &b->color, sizeof a->color) == 0 && a->layer == b->layer &&
           a->cast_shadows == b->cast_shadows && a->receive_shadows == b->receive_shadows &&
           a->internal.disabled == b->internal.disabled;
}

// A weight that C has made NaN must not count as a change in every tick.
static bool same_morphs(const pn_list* a, const pn_list* b)
{
    bool same = a->count == b->count;
    for (size_t i = 0; same && i < a->count; i++) {
        const pn_morph* left = (const pn_morph*)a->items + i;
        const pn_morph* right = (const pn_morph*)b->items + i;
        same = !(left->weight < right->weight) && !(left->weight > right->weight) &&
               strcmp(pni_text_of(left->name), pni_text_of(right->name)) == 0;
    }
    return same;
}

static void show_morphs(pn_world* world, const pni_figure* figure, const pn_list* morphs)
{
    for (size_t i = 0; i < figure->model->nodes.count; i++) {
        const pni_model_node* node = &figure->model->nodes.items[i];
        pn_mesh_renderer* renderer = pn_get(world, figure->nodes[i], &pn_mesh_renderer_type);
        if (renderer && node->part != PNI_NO_INDEX) {
            rest_weights(renderer, figure->model, node);
        }
    }
    for (size_t i = 0; i < morphs->count; i++) {
        const pn_morph* morph = (const pn_morph*)morphs->items + i;
        pni_figure_set_morph(world, figure, pni_text_of(morph->name), morph->weight);
    }
}

// The nodes

// Those that are still in the model, parents first.
static pni_entities present_nodes(const pn_world* world, pn_entity entity)
{
    pni_entities found = {0};
    pn_entity actor = pn_actor_of(world, entity);
    for (pn_entity next = pn_actor_first_child(world, actor); next;) {
        const pni_node_mark* node = pn_get(world, next, &pni_node_mark_type);
        bool is_own = node && node->maker == entity;
        if (is_own) {
            pni_push(found, next);
        }
        next = pni_actor_after(world, actor, next, is_own);
    }
    return found;
}

// Fills `nodes` with those of the present ones that the model has, and returns the others.
static pni_entities match_nodes(const pn_world* world, pn_entity entity, pni_model_instance* self)
{
    const pni_model* model = figure_of(self).model;
    size_t count = model ? model->nodes.count : 0;
    free(self->nodes.items);
    self->nodes = (pni_entities){pni_alloc(count * sizeof(pn_entity)), count, count};
    pni_entities present = present_nodes(world, entity);
    size_t others = 0;
    for (size_t i = 0; i < present.count; i++) {
        const pni_node_mark* mark = pn_get(world, present.items[i], &pni_node_mark_type);
        const pni_model_node* node = model ? pni_model_find_node(model, pni_text_of(mark->key)) : NULL;
        if (node && !pni_is_placeholder(node)) {
            self->nodes.items[node - model->nodes.items] = present.items[i];
        } else {
            present.items[others++] = present.items[i];
        }
    }
    present.count = others;
    return present;
}

static void destroy_nodes(pn_world* world, pn_entity entity, pni_entities nodes)
{
    for (size_t i = nodes.count; i-- > 0;) {
        for (pn_entity child; (child = pn_actor_first_child(world, nodes.items[i]));) {
            pni_bone_hang(world, child, pn_actor_of(world, entity));
            pni_bone_unsettle(world, child);
        }
        pn_remove(world, nodes.items[i], &pn_mesh_renderer_type); // or it would ask for its mesh once more
        pni_shape_strip(world, nodes.items[i]);
        pni_actor_destroy(world, nodes.items[i]);
    }
    free(nodes.items);
}

static void give_mesh(pn_world* world, pn_model* model, pn_entity actor, const pni_model_node* node)
{
    const pni_model* data = model->internal.instance->asset->data;
    if (node->part == PNI_NO_INDEX) {
        pn_remove(world, actor, &pn_mesh_renderer_type);
        return;
    }
    bool is_new = !pn_get(world, actor, &pn_mesh_renderer_type);
    pn_mesh_renderer* renderer = pn_add(world, actor, &pn_mesh_renderer_type);
    free(renderer->look.mesh);
    renderer->look.mesh = pni_format("%s#%s", model->internal.source, data->parts.items[node->part].name);
    show_fields(world, model, is_new ? NULL : &model->internal.instance->shown, actor);
}

static void make_node(pn_world* world, pn_entity entity, pn_model* model, size_t index)
{
    pn_entity* nodes = model->internal.instance->nodes.items;
    const pni_model_node* node = &figure_of(model->internal.instance).model->nodes.items[index];
    if (pni_is_placeholder(node)) {
        return;
    }
    if (!nodes[index]) {
        nodes[index] = pn_actor_create(world, node->name);
        pni_node_mark* mark = pn_add(world, nodes[index], &pni_node_mark_type);
        mark->maker = mark->original = entity;
        pn_text_set(&mark->key, node->key);
    }
    pn_transform* transform = pn_add(world, nodes[index], &pn_transform_type);
    transform->position = node->pose.position;
    transform->rotation = node->pose.rotation;
    transform->scale = node->pose.scale;
    pni_bone_hang(world, nodes[index],
                  node->parent == PNI_NO_INDEX ? pn_actor_of(world, entity) : nodes[node->parent]);
    give_mesh(world, model, nodes[index], node);
    pni_shape_equip(world, model, nodes[index], node);
    if (node->is_joint) {
        pni_bone_mark(world, nodes[index], node->key);
    } else if (pn_get(world, nodes[index], &pn_bone_type)) {
        pn_remove(world, nodes[index], &pn_bone_type);
    }
}

static void give_skin(pn_world* world, const pni_figure* figure, size_t index)
{
    int32_t number = figure->model->nodes.items[index].skin;
    if (number == PNI_NO_INDEX) {
        if (pn_get(world, figure->nodes[index], &pni_skin_type)) {
            pn_remove(world, figure->nodes[index], &pni_skin_type);
        }
        return;
    }
    const pni_model_skin* from = &figure->model->skins.items[number];
    pni_skin* skin = pn_add(world, figure->nodes[index], &pni_skin_type);
    pn_list_clear(&skin->joints, &pni_joint_type);
    for (size_t i = 0; i < from->joint_count; i++) {
        *(pni_joint*)pn_list_add(&skin->joints, &pni_joint_type) =
            (pni_joint){figure->nodes[from->joints[i].node], from->joints[i].inverse_bind};
    }
}

// The store would report each mesh that an edited file has lost, if a node still held it.
static void let_go_of_meshes(pn_world* world, const pni_entities* nodes)
{
    for (size_t i = 0; i < nodes->count; i++) {
        pn_mesh_renderer* renderer = pn_get(world, nodes->items[i], &pn_mesh_renderer_type);
        if (renderer) {
            pni_outfit_take_off(world, &renderer->internal.outfit);
        }
    }
}

static void make_nodes(pn_world* world, pn_entity entity, pn_model* model)
{
    pni_model_instance* self = model->internal.instance;
    let_go_of_meshes(world, &self->nodes);
    pni_entities surplus = match_nodes(world, entity, self);
    pni_figure figure = figure_of(self);
    for (size_t i = 0; i < self->nodes.count; i++) {
        make_node(world, entity, model, i);
    }
    for (size_t i = 0; i < self->nodes.count; i++) {
        give_skin(world, &figure, i);
    }
    destroy_nodes(world, entity, surplus);
    pni_placements_follow(world, entity, model);
    pni_animations_forget(world, pn_actor_of(world, entity));
}

// The file

static void hold(pni_model_instance* self, pni_asset* asset)
{
    if (self->asset && self->asset->holds > 0) {
        self->asset->holds--;
    }
    self->asset = asset;
    if (asset) {
        asset->holds++;
        self->version = asset->version;
    }
}

static void open_file(pn_world* world, pn_model* model)
{
    bool has_file = pni_text_of(model->file)[0];
    pni_model_name_source(world, model);
    hold(model->internal.instance,
         has_file ? pni_asset_use(world, PN_ASSET_MODEL, model->internal.source) : NULL);
}

static void remember_fields(pni_model_instance* self, const pn_model* model)
{
    pn_model fields = *model;
    fields.placed = (pn_list){0}; // it is long, and never compared
    pni_fields_copy(&pn_model_type, &self->shown, &fields);
    self->shown.internal.disabled = model->internal.disabled;
}

static bool has_other_file(const pn_model* model, const pni_model_instance* self)
{
    return strcmp(pni_text_of(model->file), pni_text_of(self->shown.file)) != 0 ||
           (self->asset &&
            (self->asset->version != self->version || pni_model_options_differ(model, &self->shown)));
}

// A clone comes with nodes, and takes up where its original is, so that they keep all that was done to them.
static pni_model_instance* begin(pn_world* world, pn_entity entity, pn_model* model)
{
    pni_model_instance* self = model->internal.instance = pni_alloc(sizeof *self);
    pni_entities present = present_nodes(world, entity);
    const pni_node_mark* first =
        present.count > 0 ? pn_get(world, present.items[0], &pni_node_mark_type) : NULL;
    const pn_model* original = first ? pn_get(world, first->original, &pn_model_type) : NULL;
    const pni_model_instance* copied = original ? original->internal.instance : NULL;
    if (copied) {
        hold(self, copied->asset);
        free(match_nodes(world, entity, self).items);
        pni_placements_link(model);
        pn_text_set(&model->internal.source, original->internal.source);
        remember_fields(self, &copied->shown);
        self->version = copied->version;
    }
    for (size_t i = 0; i < present.count; i++) {
        pni_node_mark* mark = pn_get(world, present.items[i], &pni_node_mark_type);
        mark->original = entity;
        if (pn_get(world, present.items[i], &pn_bone_type)) {
            pni_bone_mark(world, present.items[i], mark->key);
        }
    }
    free(present.items);
    return self;
}

pni_figure pni_model_follow(pn_world* world, pn_entity entity, pn_model* model)
{
    pni_model_instance* self =
        model->internal.instance ? model->internal.instance : begin(world, entity, model);
    bool is_other = has_other_file(model, self);
    bool has_other_morphs = !same_morphs(&model->morphs, &self->shown.morphs);
    if (!is_other && !has_other_morphs && looks_the_same(model, &self->shown)) {
        return figure_of(self);
    }
    pn_entity actor = pn_actor_of(world, entity);
    if (!pn_get(world, actor, &pn_transform_type) || !pni_actor_promote(world, actor)) {
        return is_other ? (pni_figure){self->asset} : figure_of(self);
    }
    if (is_other) {
        self->has_changed = self->asset != NULL;
        open_file(world, model);
        make_nodes(world, entity, model);
    } else {
        show_all_fields(world, model, self);
    }
    pni_figure figure = figure_of(self);
    if (figure.model && (is_other || has_other_morphs)) {
        show_morphs(world, &figure, &model->morphs);
    }
    remember_fields(self, model);
    return figure;
}

pni_figure pni_figure_of(pn_world* world, pn_entity entity)
{
    pni_lock(world);
    pn_model* model = pn_get(world, entity, &pn_model_type);
    pni_figure figure = model ? pni_model_follow(world, entity, model) : (pni_figure){0};
    pni_unlock(world);
    return figure;
}

void pni_model_end(pn_world* world, pn_entity entity, pn_model* model)
{
    pni_model_instance* self = model->internal.instance;
    if (!self) {
        return;
    }
    pn_entity actor = pn_actor_of(world, entity);
    if (pn_actor_alive(world, actor) && !pn_world_stopped(world)) {
        destroy_nodes(world, entity, present_nodes(world, entity));
        pni_placements_end(world, entity, model);
        pni_animations_forget(world, actor);
    }
    pn_text_set(&model->internal.source, NULL);
    hold(self, NULL);
    pn_struct_release(&pn_model_type, &self->shown);
    free(self->nodes.items);
    free(self);
    model->internal.instance = NULL;
}
