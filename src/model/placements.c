// The actors that stand for a drawing's shapes with a template. Unlike nodes they are saved, like any other
// child. The Model keeps a *placement* for each, even after the game has destroyed it, so none is made twice.
#include "ecs/field.h"
#include "model/instance.h"
#include "scene/plan.h"

typedef struct placement {
    char* file;
    char* shape;
    char* template_name;
    pn_vec3 position; ///< Where the drawing had it.
    pn_entity actor;
} placement;

const pn_type pni_placement_type = {
    PN_TYPE(placement, "a placement"),
    PN_FIELDS({PN_FIELD(placement, file, PN_TEXT), .doc = "The drawing."},
              {PN_FIELD(placement, shape, PN_TEXT), .doc = "Which of its shapes asked for the actor."},
              {PN_FIELD(placement, template_name, PN_TEXT), .doc = "What the actor was made from."},
              {PN_FIELD(placement, position, PN_VEC3), .doc = "Where the drawing had it."},
              {PN_FIELD(placement, actor, PN_ENTITY), .doc = "The one that was made."}),
};

// NULL if the drawing no longer asks for it.
static const pni_model_node* node_of(const pni_asset* asset, const placement* record)
{
    const pni_model_node* node =
        asset && asset->data ? pni_model_find_node(asset->data, pni_text_of(record->shape)) : NULL;
    return node && pni_is_placeholder(node) && strcmp(pni_text_of(record->file), asset->path) == 0 &&
                   strcmp(pni_text_of(record->template_name), node->shape->template_name) == 0
               ? node
               : NULL;
}

static size_t index_of(const pni_asset* asset, const pni_model_node* node)
{
    return (size_t)(node - ((const pni_model*)asset->data)->nodes.items);
}

void pni_placements_link(pn_model* model)
{
    pni_model_instance* self = model->internal.instance;
    const placement* records = model->placed.items;
    for (size_t i = 0; i < model->placed.count; i++) {
        const pni_model_node* node = node_of(self->asset, &records[i]);
        if (node) {
            self->nodes.items[index_of(self->asset, node)] = records[i].actor;
        }
    }
}

// One that the game has taken elsewhere, into a hand perhaps, is the game's.
static bool is_at_home(const pn_world* world, pn_entity entity, const placement* record)
{
    return pn_actor_alive(world, record->actor) &&
           pn_actor_parent(world, record->actor) == pn_actor_of(world, entity);
}

static void withdraw(pn_world* world, pn_entity entity, placement* record)
{
    if (is_at_home(world, entity, record)) {
        pni_actor_destroy(world, record->actor);
    }
    pn_struct_release(&pni_placement_type, record);
}

void pni_placements_end(pn_world* world, pn_entity entity, pn_model* model)
{
    for (size_t i = 0; i < model->placed.count; i++) {
        withdraw(world, entity, (placement*)model->placed.items + i);
    }
    model->placed.count = 0;
}

// A centre is rounded a little differently when something else in the drawing has changed.
static void follow_shape(pn_world* world, pn_entity entity, placement* record, const pni_model_node* node)
{
    const float least_move = 1e-3f;
    if (pn_vec3_length(pn_vec3_subtract(record->position, node->pose.position)) < least_move) {
        return;
    }
    record->position = node->pose.position;
    if (is_at_home(world, entity, record)) {
        pn_transform* transform = pn_get(world, record->actor, &pn_transform_type);
        transform->position = record->position;
        transform->internal.jumps++;
    }
}

// Marks the nodes that have a placement.
static void review(pn_world* world, pn_entity entity, pn_model* model, bool* is_placed)
{
    const pni_asset* asset = model->internal.instance->asset;
    placement* records = model->placed.items;
    size_t kept = 0;
    for (size_t i = 0; i < model->placed.count; i++) {
        const pni_model_node* node = node_of(asset, &records[i]);
        if (node) {
            is_placed[index_of(asset, node)] = true;
            follow_shape(world, entity, &records[i], node);
            records[kept++] = records[i];
        } else {
            withdraw(world, entity, &records[i]);
        }
    }
    model->placed.count = kept;
}

// Spawning

static bool lies_in_same_drawing(pn_world* world, pn_entity actor, const char* path)
{
    pn_attachment part;
    while ((actor = pn_actor_parent(world, actor))) {
        for (size_t i = 0; pn_actor_attachment(world, actor, i, &part); i++) {
            const pn_model* outer =
                part.type == &pn_model_type ? pn_get(world, part.holder, part.type) : NULL;
            if (outer && outer->placed.count > 0 &&
                strcmp(pni_text_of(((const placement*)outer->placed.items)->file), path) == 0) {
                return true;
            }
        }
    }
    return false;
}

static void put(pni_values* members, const char* key, pni_value value, int line)
{
    value.line = line;
    pni_values_put(members, key, value);
}

static const pni_value* entry_for(pni_arena* arena, const pni_model_node* node)
{
    const pni_model_shape* shape = node->shape;
    pni_values transform = {0};
    const pn_field* position = pni_field_find(&pn_transform_type, "position");
    put(&transform, "position",
        pni_field_capture(position, &(pn_transform){.position = node->pose.position}, arena), shape->line);
    pni_values members = {0};
    put(&members, "name", pni_value_text(node->name), shape->line);
    put(&members, "template", pni_value_text(shape->template_name), shape->line);
    put(&members, "transform", pni_values_finish(&transform, PNI_OBJECT, arena), shape->line);
    if (shape->group_count > 0) {
        put(&members, "tag", pni_value_text(shape->groups[0]), shape->line);
    }
    pni_value* entry = pni_arena_alloc(arena, sizeof *entry);
    *entry = pni_values_finish(&members, PNI_OBJECT, arena);
    entry->line = shape->line;
    return entry;
}

static void spawn(pn_world* world, pn_entity actor, pn_model* model, const pni_model_node* node)
{
    const char* path = model->internal.instance->asset->path;
    pni_plan plan = {.stage = pni_stage_of(world), .level = PN_LOG_FAULT};
    int root = pni_plan_add(&plan, (pni_source){entry_for(&plan.arena, node), path});
    if (!plan.failed) {
        pni_plan_build(&plan, actor);
        *(placement*)pn_list_add(&model->placed, &pni_placement_type) = (placement){
            pni_copy_text(path), pni_copy_text(node->key), pni_copy_text(node->shape->template_name),
            node->pose.position, plan.nodes.items[root].entity};
    }
    pni_plan_free(&plan);
}

static void spawn_the_rest(pn_world* world, pn_entity actor, pn_model* model, const bool* is_placed)
{
    const pni_model_instance* self = model->internal.instance;
    for (size_t i = 0; i < self->nodes.count; i++) {
        const pni_model_node* node = &((const pni_model*)self->asset->data)->nodes.items[i];
        if (!pni_is_placeholder(node) || is_placed[i]) {
            continue;
        }
        if (lies_in_same_drawing(world, actor, self->asset->path)) {
            pn_log_at(
                world, PN_LOG_FAULT, self->asset->path, node->shape->line,
                "the actor \"%.64s\" shows this drawing inside itself, so its templates are left out there",
                pn_actor_name(world, actor));
            return;
        }
        spawn(world, actor, model, node);
    }
}

// A file that cannot be read says nothing about them.
void pni_placements_follow(pn_world* world, pn_entity entity, pn_model* model)
{
    const pni_model_instance* self = model->internal.instance;
    if (self->asset && !self->asset->data) {
        return;
    }
    bool* is_placed = pni_alloc(self->nodes.count * sizeof *is_placed);
    review(world, entity, model, is_placed);
    spawn_the_rest(world, pn_actor_of(world, entity), model, is_placed);
    pni_placements_link(model);
    free(is_placed);
}
