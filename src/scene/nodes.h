// A *node* is an actor that a Model has made, and makes again when it is loaded. Saving, cloning and
// animation lie below the model layer, and this is all that they know of it.
#pragma once

#include "assets/assets.h"

typedef struct pni_node_mark {
    pn_entity maker;    ///< Holds the Model.
    pn_entity original; ///< The same, but no field, so a clone does not change it.
    char* key;          ///< Of its node in the model.
    bool collides;      ///< The Model has given it a Collider3D.
} pni_node_mark;

extern const pn_type pni_node_mark_type;

/// One Model, as it is now.
typedef struct pni_figure {
    pni_asset* asset;              ///< NULL if it names no file.
    const struct pni_model* model; ///< NULL unless that could be read.
    const pn_entity* nodes;        ///< For each node of the model. Some may have been destroyed.
} pni_figure;

/// All NULL in a world without pn_model_plugin.
typedef struct pni_model_host {
    const pn_type* model_type;
    const pn_type* bone_type; ///< Its first field is the key of a node.

    /// Lists the actor's Models. False past the end.
    bool (*figure)(pn_world* world, pn_entity actor, size_t index, pni_figure* figure);
} pni_model_host;

/// False for one that has been taken out of its model, which is an actor like any other.
bool pni_is_node(const pn_world* world, pn_entity actor);

/// The nearest ancestor that is no node.
pn_entity pni_parent_past_nodes(const pn_world* world, pn_entity actor);

/// Lists the actors that have `parent` as that ancestor, and are no nodes themselves. Start with null.
pn_entity pni_child_past_nodes(const pn_world* world, pn_entity parent, pn_entity previous);
