// Models from resources/models. Each node of a model is an actor below the one with the Model, and those that
// have a mesh have a MeshRenderer. An Animation beside the Model plays its clips by their names. The nodes of
// an SVG drawing are its shapes, which have a Collider3D too.
#pragma once

#include "pinion/mesh.h"

PN_BEGIN_C

/// Model and Bone. It needs no OpenGL.
extern const pn_plugin pn_model_plugin;

/// The weight of the morph targets that have this name.
typedef struct pn_morph {
    char* name;
    float weight;
} pn_morph;

/// For pn_list_add.
extern const pn_type pn_morph_type;

/// Shows a file. Its nodes follow a change within the tick, and at once for the functions below.
typedef struct pn_model {
    char* file;
    pn_list morphs; ///< Of pn_morph: weights in place of the file's.

    // A change of one of these is written to the MeshRenderer of every node.
    pn_color color;       ///< White.
    int32_t layer;        ///< From 0 to 31. A Camera3D shows it if its `mask` has that bit.
    bool cast_shadows;    ///< True.
    bool receive_shadows; ///< True.

    // For a drawing. A change of one of the first five builds it again.
    float scale;        ///< Metres in one of its units; 1. Heights are metres already.
    float smooth_angle; ///< Walls look smooth across edges that bend by fewer degrees; 30.
    float tolerance;    ///< How far a flattened curve may stray, in its units; 0 chooses for each shape.
    bool center;        ///< Its middle is at the actor.
    bool merge;         ///< Neighbouring shapes with the same groups are one node, unless a label names them.
    bool colliders;     ///< True.
    pn_list placed;     ///< The engine's own: the actors that its templates have given.

    struct {
        bool disabled;
        char* source; ///< The file with its options, as the name of a mesh.
        struct pni_model_instance* instance;
    } internal;
} pn_model;

/// The component "Model".
extern const pn_type pn_model_type;

/// Adds a Model, or changes the one that is there, and makes its nodes. The entity gets a transform if it has
/// none.
pn_model* pn_model_add(pn_world* world, pn_entity entity, const char* file);

/// The actor of a node, or null.
pn_entity pn_model_find(pn_world* world, pn_entity entity, const char* node);

/// Lists the actors of a drawing's shapes that are in a group, and then null. Start with `*cursor` at 0.
pn_entity pn_model_next_in_group(pn_world* world, pn_entity entity, const char* group, size_t* cursor);

// Each of these lists names in the order of the file, and then NULL. They are good until the tick ends.

/// What pn_animation_play can play.
const char* pn_model_clip_name(pn_world* world, pn_entity entity, size_t index);

/// Its morph targets.
const char* pn_model_morph_name(pn_world* world, pn_entity entity, size_t index);

/// What the file has that was left out. It starts with "line 12: " if the line is known.
const char* pn_model_warning(pn_world* world, pn_entity entity, size_t index);

/// Of every morph target that has this name. An unknown name is a fault.
void pn_model_set_morph(pn_world* world, pn_entity entity, const char* name, float weight);

/// The weight that the first of them has now, whoever has set it.
float pn_model_morph(pn_world* world, pn_entity entity, const char* name);

/// Around the model at rest, along the axes of the world. All zeros if it shows nothing.
pn_bounds pn_model_bounds(pn_world* world, pn_entity entity);

/// Each joint of a model has one. Any other actor that has one becomes a child of the node that it names, in
/// the nearest Model above it, and keeps its local values.
typedef struct pn_bone {
    char* name;

    struct {
        bool disabled;
        uint64_t settled;
    } internal;
} pn_bone;

/// The component "Bone".
extern const pn_type pn_bone_type;

PN_END_C
