// What C and scripts ask of a Model.
#include "ecs/field.h"
#include "model/instance.h"
#include "scene/matrix.h"

pn_model* pn_model_add(pn_world* world, pn_entity entity, const char* file)
{
    pn_add(world, pn_actor_of(world, entity), &pn_transform_type);
    pn_model* model = pn_add(world, entity, &pn_model_type);
    if (model) {
        pn_text_set(&model->file, file);
        pni_figure_of(world, entity);
    }
    return pn_get(world, entity, &pn_model_type);
}

pn_entity pn_model_find(pn_world* world, pn_entity entity, const char* node)
{
    pni_figure figure = pni_figure_of(world, entity);
    const pni_model_node* found = figure.model ? pni_model_find_node(figure.model, pni_text_of(node)) : NULL;
    pn_entity actor = found ? figure.nodes[found - figure.model->nodes.items] : 0;
    return pn_actor_alive(world, actor) ? actor : 0;
}

static bool is_in_group(const pni_model_shape* shape, const char* group)
{
    bool found = false;
    for (size_t i = 0; shape && !found && i < shape->group_count; i++) {
        found = strcmp(shape->groups[i], group) == 0;
    }
    return found;
}

pn_entity pn_model_next_in_group(pn_world* world, pn_entity entity, const char* group, size_t* cursor)
{
    pni_figure figure = pni_figure_of(world, entity);
    group = pni_text_of(group) + (pni_text_of(group)[0] == '#');
    while (figure.model && *cursor < figure.model->nodes.count) {
        size_t index = (*cursor)++;
        if (is_in_group(figure.model->nodes.items[index].shape, group) &&
            pn_actor_alive(world, figure.nodes[index])) {
            return figure.nodes[index];
        }
    }
    return 0;
}

const char* pn_model_clip_name(pn_world* world, pn_entity entity, size_t index)
{
    const pni_model* model = pni_figure_of(world, entity).model;
    return model && index < model->clips.count ? model->clips.items[index].name : NULL;
}

const char* pn_model_morph_name(pn_world* world, pn_entity entity, size_t index)
{
    const pni_model* model = pni_figure_of(world, entity).model;
    return model && index < model->morph_names.count ? model->morph_names.items[index] : NULL;
}

const char* pn_model_warning(pn_world* world, pn_entity entity, size_t index)
{
    const pni_model* model = pni_figure_of(world, entity).model;
    return model && index < model->warnings.count ? model->warnings.items[index].text_with_line : NULL;
}

static void put_morph(pn_list* morphs, const char* name, float weight)
{
    pn_morph* morph = NULL;
    for (size_t i = 0; i < morphs->count; i++) {
        pn_morph* other = (pn_morph*)morphs->items + i;
        morph = strcmp(pni_text_of(other->name), name) == 0 ? other : morph;
    }
    if (!morph) {
        morph = pn_list_add(morphs, &pn_morph_type);
        pn_text_set(&morph->name, name);
    }
    morph->weight = weight;
}

// The list that has been shown gets it too, or the other weights would be put to rest.
void pn_model_set_morph(pn_world* world, pn_entity entity, const char* name, float weight)
{
    pni_figure figure = pni_figure_of(world, entity);
    if (figure.model && pni_figure_set_morph(world, &figure, pni_text_of(name), weight)) {
        pn_model* model = pn_get(world, entity, &pn_model_type);
        put_morph(&model->morphs, name, weight);
        put_morph(&model->internal.instance->shown.morphs, name, weight);
    }
}

float pn_model_morph(pn_world* world, pn_entity entity, const char* name)
{
    pni_figure figure = pni_figure_of(world, entity);
    for (size_t i = 0; figure.model && i < figure.model->nodes.count; i++) {
        const float* weight = pni_figure_weight(world, &figure, i, pni_text_of(name));
        if (weight) {
            return *weight;
        }
    }
    if (figure.model) {
        pni_figure_report_morph(world, &figure, pni_text_of(name));
    }
    return 0;
}

pn_bounds pn_model_bounds(pn_world* world, pn_entity entity)
{
    pni_figure figure = pni_figure_of(world, entity);
    pn_bounds box = figure.model ? pni_model_bounds(figure.asset->data) : (pn_bounds){0};
    if (pni_vec3_is_zero(box.min) && pni_vec3_is_zero(box.max)) {
        return box;
    }
    return pni_bounds_moved(box, pn_transform_world_matrix(world, pn_actor_of(world, entity)));
}

// For scripts. All arguments and results have one struct, of which each table describes a part.

typedef struct slots {
    char* name;
    float weight;
    pn_entity node;
    pn_list names, actors;
    pn_vec3 min, max;
} slots;

static void find(pn_world* world, pn_entity entity, const void* arguments, void* results)
{
    ((slots*)results)->node = pn_model_find(world, entity, ((const slots*)arguments)->name);
}

static const pn_type actor_item = {
    PN_TYPE(pn_entity, "a list"),
    PN_FIELDS({.name = "actor", .kind = PN_ENTITY, .flags = PN_FIELD_BARE}),
};

static void find_group(pn_world* world, pn_entity entity, const void* arguments, void* results)
{
    size_t cursor = 0;
    for (pn_entity actor;
         (actor = pn_model_next_in_group(world, entity, ((const slots*)arguments)->name, &cursor));) {
        *(pn_entity*)pn_list_add(&((slots*)results)->actors, &actor_item) = actor;
    }
}

static void list(pn_world* world, pn_entity entity, const char* (*name_at)(pn_world*, pn_entity, size_t),
                 slots* results)
{
    for (const char* name; (name = name_at(world, entity, results->names.count));) {
        pn_text_set(pn_list_add(&results->names, &pn_text_item), name);
    }
}

static void get_clips(pn_world* world, pn_entity entity, const void* arguments, void* results)
{
    (void)arguments;
    list(world, entity, pn_model_clip_name, results);
}

static void get_morphs(pn_world* world, pn_entity entity, const void* arguments, void* results)
{
    (void)arguments;
    list(world, entity, pn_model_morph_name, results);
}

static void get_warnings(pn_world* world, pn_entity entity, const void* arguments, void* results)
{
    (void)arguments;
    list(world, entity, pn_model_warning, results);
}

static void get_morph(pn_world* world, pn_entity entity, const void* arguments, void* results)
{
    ((slots*)results)->weight = pn_model_morph(world, entity, ((const slots*)arguments)->name);
}

static void set_morph(pn_world* world, pn_entity entity, const void* arguments, void* results)
{
    (void)results;
    const slots* in = arguments;
    pn_model_set_morph(world, entity, in->name, in->weight);
}

static void get_bounds(pn_world* world, pn_entity entity, const void* arguments, void* results)
{
    (void)arguments;
    pn_bounds box = pn_model_bounds(world, entity);
    *(slots*)results = (slots){.min = box.min, .max = box.max};
}

#define SLOT(member, kind) PN_FIELD(slots, member, kind)
#define SLOTS(...) (&(const pn_type){PN_TYPE(slots, "slots"), PN_FIELDS(__VA_ARGS__)})
#define NAMES SLOTS({SLOT(names, PN_LIST), .element = &pn_text_item})

const pn_method pni_model_methods[] = {
    {"Find", "The actor of a node, or nil.", .call = find, .arguments = SLOTS({SLOT(name, PN_TEXT)}),
     .results = SLOTS({SLOT(node, PN_ENTITY)}), .required = 1},
    {"FindGroup", "The actors of a drawing's shapes that have this among their groups.", .call = find_group,
     .arguments = SLOTS({SLOT(name, PN_TEXT)}),
     .results = SLOTS({SLOT(actors, PN_LIST), .element = &actor_item}), .required = 1},
    {"GetClips", "Those that an Animation can play.", .call = get_clips, .results = NAMES},
    {"GetMorphs", "Those of its morph targets.", .call = get_morphs, .results = NAMES},
    {"GetMorph", "As it is now, whoever has set it.", .call = get_morph,
     .arguments = SLOTS({SLOT(name, PN_TEXT)}), .results = SLOTS({SLOT(weight, PN_FLOAT)}), .required = 1},
    {"SetMorph", "For every morph target of this name. It is kept in `morphs`.", .call = set_morph,
     .arguments = SLOTS({SLOT(name, PN_TEXT)}, {SLOT(weight, PN_FLOAT)}), .required = 2},
    {"GetBounds", "Two corners of a box around the model at rest, along the axes of the world.",
     .call = get_bounds, .results = SLOTS({SLOT(min, PN_VEC3)}, {SLOT(max, PN_VEC3)})},
    {"GetWarnings", "What the file has that was left out.", .call = get_warnings, .results = NAMES},
    {0},
};
