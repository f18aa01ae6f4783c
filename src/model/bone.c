// The Bone component. It acts once for each name that it is given, so a script may take its actor elsewhere.
#include "base/numbers.h"
#include "ecs/field.h"
#include "model/instance.h"

static uint64_t mark_of(const pn_bone* self)
{
    return pni_mix_text(0, self->name);
}

void pni_bone_mark(pn_world* world, pn_entity actor, const char* key)
{
    pn_bone* self = pn_add(world, actor, &pn_bone_type);
    pn_text_set(&self->name, key);
    self->internal.settled = mark_of(self);
}

void pni_bone_hang(pn_world* world, pn_entity actor, pn_entity parent)
{
    pni_stage* stage = pni_stage_of(world);
    if (pn_actor_parent(world, actor) != parent) {
        pni_actor_unlink(stage, pni_actor_get(world, actor));
        pni_actor_link(stage, actor, parent);
        ((pn_transform*)pn_get(world, actor, &pn_transform_type))->internal.jumps++;
        pni_actor_refresh_activity(stage, actor);
    }
}

void pni_bone_unsettle(pn_world* world, pn_entity actor)
{
    pn_bone* self = pn_get(world, actor, &pn_bone_type);
    if (self) {
        self->internal.settled = 0;
    }
}

typedef struct search {
    const char* name;
    pn_entity node;
    pni_figure nearest; // the first that has a model
    bool is_waiting;    // for a Model that has none
} search;

static search find_node(pn_world* world, pn_entity actor, const char* name)
{
    search found = {name};
    for (pn_entity above = actor; !found.node && (above = pni_parent_past_nodes(world, above));) {
        pni_figure figure;
        for (size_t i = 0; !found.node && pni_stage_of(world)->models.figure(world, above, i, &figure); i++) {
            const pni_model_node* node = figure.model ? pni_model_find_node(figure.model, name) : NULL;
            found.node = node ? figure.nodes[node - figure.model->nodes.items] : 0;
            found.nearest = found.nearest.model ? found.nearest : figure;
            found.is_waiting |= !figure.model;
        }
    }
    return found;
}

static void report(pn_world* world, pn_entity actor, const search* found)
{
    const pni_model* model = found->nearest.model;
    pni_nearest nearest = {.wanted = found->name};
    for (size_t i = 0; model && i < model->nodes.count; i++) {
        pni_nearest_offer(&nearest, model->nodes.items[i].key);
    }
    if (model) {
        pn_log_at(world, PN_LOG_FAULT, found->nearest.asset->path, 0,
                  "the model has no node \"%.64s\" for the Bone of actor \"%.64s\"%s", found->name,
                  pn_actor_name(world, actor), nearest.hint);
    } else {
        pn_log(world, PN_LOG_FAULT, "actor \"%.64s\" has a Bone, so it must lie below an actor with a Model",
               pn_actor_name(world, actor));
    }
}

// While `patient`, the actor may yet be given its parent.
static void settle(pn_world* world, pn_entity entity, pn_bone* self, bool patient)
{
    if (self->internal.settled == mark_of(self) || self->internal.disabled) {
        return;
    }
    pn_entity actor = pn_actor_of(world, entity);
    if (pni_text_of(self->name)[0] && !pn_get(world, actor, &pni_node_mark_type)) {
        search found = find_node(world, actor, self->name);
        if (pn_actor_alive(world, found.node) && !pn_actor_is_below(world, found.node, actor)) {
            pni_bone_hang(world, actor, found.node);
        } else if (found.is_waiting || (patient && !found.nearest.model)) {
            return;
        } else {
            report(world, actor, &found);
        }
    }
    self->internal.settled = mark_of(self);
}

// Joints come by the thousand, and are passed over by their table.
void pni_bones_settle(pn_world* world)
{
    PN_FOR_EACH (it, world, .with = {&pn_bone_type}, .without = {&pni_node_mark_type}) {
        settle(world, it.entity, it.components[0], false);
    }
}

static void add_bone(pn_world* world, pn_entity entity, void* data)
{
    settle(world, entity, data, true);
}

// A copy must end up where the actor is now. That of a joint is named again if its Model is copied too.
static void copy_bone(pn_world* world, pn_entity entity, void* data)
{
    const pn_bone* self = pn_get(world, entity, &pn_bone_type);
    pn_entity actor = pn_actor_of(world, entity);
    pn_entity parent = pn_actor_parent(world, actor);
    if (self->internal.settled == mark_of(self)) {
        bool hangs = !pn_get(world, actor, &pni_node_mark_type) && pni_is_node(world, parent);
        const pni_node_mark* node = hangs ? pn_get(world, parent, &pni_node_mark_type) : NULL;
        pn_text_set(&((pn_bone*)data)->name, node ? node->key : NULL);
    }
}

const pn_type pn_bone_type = {
    PN_TYPE(pn_bone, "Bone"),
    .doc = "Hangs its actor from a node of the nearest Model above it. Each joint of a model has one too.",
    PN_FIELDS({PN_FIELD(pn_bone, name, PN_TEXT), .doc = "Of a joint, or of any other node."}),
    .on_add = add_bone,
    .on_copy = copy_bone,
    .internal_offset = offsetof(pn_bone, internal),
    .disabled_offset = offsetof(pn_bone, internal.disabled),
    .yields = true,
    .replicated = true,
};
