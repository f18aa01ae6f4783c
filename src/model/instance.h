// An *instance* is what one Model has made of its file.
#pragma once

#include "assets/model.h"
#include "pinion/model.h"
#include "scene/stage.h"

typedef struct pni_model_instance {
    pn_model shown;     ///< The fields that the nodes have been given.
    pni_asset* asset;   ///< Held; or NULL.
    uint32_t version;   ///< Of the asset.
    pni_entities nodes; ///< For each node of its model.
    bool has_changed;   ///< Its nodes have been made again, and scripts have yet to be told.
} pni_model_instance;

// instance.c

/// Brings the nodes into line with the Model's fields and its file, and returns them. `entity` holds it, and
/// the world is locked.
pni_figure pni_model_follow(pn_world* world, pn_entity entity, pn_model* model);

/// The same by the entity alone. All zeros if it has no Model.
pni_figure pni_figure_of(pn_world* world, pn_entity entity);

/// Destroys the nodes. What was attached to them passes to the Model's actor.
void pni_model_end(pn_world* world, pn_entity entity, pn_model* model);

/// The weight in a node's MeshRenderer, for the morph target of this name; or NULL.
float* pni_figure_weight(pn_world* world, const pni_figure* figure, size_t node, const char* name);

/// Writes it for every node. An unknown name is a fault, and gives false.
bool pni_figure_set_morph(pn_world* world, const pni_figure* figure, const char* name, float weight);

void pni_figure_report_morph(pn_world* world, const pni_figure* figure, const char* name);

// bone.c

/// Gives a joint's actor its Bone.
void pni_bone_mark(pn_world* world, pn_entity actor, const char* key);

/// Moves an actor without changing its local values, or what its template says of it.
void pni_bone_hang(pn_world* world, pn_entity actor, pn_entity parent);

/// Has the actor's Bone, if it has one, look for its node again.
void pni_bone_unsettle(pn_world* world, pn_entity actor);

/// Attaches those whose names have changed.
void pni_bones_settle(pn_world* world);

// shapes.c

/// Gives `internal.source` the name of the asset that the fields ask for.
void pni_model_name_source(pn_world* world, pn_model* model);

/// Whether the two would make different nodes of one drawing.
bool pni_model_options_differ(const pn_model* a, const pn_model* b);

/// Gives a node's actor the tag and the collider of its shape, or takes away those that it had as one.
void pni_shape_equip(pn_world* world, const pn_model* model, pn_entity actor, const pni_model_node* node);
void pni_shape_strip(pn_world* world, pn_entity actor);

// placements.c

extern const pn_type pni_placement_type;

static inline bool pni_is_placeholder(const pni_model_node* node)
{
    return node->shape && node->shape->template_name;
}

/// Makes, moves and destroys the actors of a drawing's templates, and puts them among the instance's nodes.
void pni_placements_follow(pn_world* world, pn_entity entity, pn_model* model);

/// Only the last of those.
void pni_placements_link(pn_model* model);

/// Destroys those that are still children of the Model's actor.
void pni_placements_end(pn_world* world, pn_entity entity, pn_model* model);

// methods.c

extern const pn_method pni_model_methods[];
