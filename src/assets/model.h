// A model in memory: its meshes, nodes, skins and clips. It knows nothing of the format that it came from: an
// importer fills in one that starts as all zeros, and ends with pni_model_finish.
#pragma once

#include "assets/mesh.h"
#include "assets/timeline.h"

enum {
    PNI_MAX_MODEL_NODES = 100000,
    PNI_MAX_MODEL_DEPTH = 1000,
    PNI_MAX_MODEL_WARNINGS = 100,
    PNI_NO_INDEX = -1,
};

#define PNI_MAX_MODEL_BYTES (1024 * PNI_MEBIBYTE)

/// A mesh, which any number of nodes may show.
typedef struct pni_model_part {
    const char* name;
    pni_mesh mesh;
    const char** target_names; ///< For each of the mesh's morph targets.
} pni_model_part;

/// What a node knows of the shape of a drawing that it stands for.
typedef struct pni_model_shape {
    int line;
    const char* const* groups;
    size_t group_count;
    const char* template_name; ///< Or NULL.
    int32_t solid;             ///< The part that it collides as, or PNI_NO_INDEX with a template.
    bool is_trigger;
    bool is_named; ///< By its label.
} pni_model_shape;

typedef struct pni_model_node {
    const char* name;
    const char* key;      ///< The name, with a suffix if an earlier node has it. From pni_model_finish.
    int32_t parent;       ///< An earlier node, or PNI_NO_INDEX.
    int32_t part, skin;   ///< Or PNI_NO_INDEX.
    pn_pose pose;         ///< At rest, relative to the parent.
    const float* weights; ///< At rest, for each morph target of its part.
    bool is_joint;
    pni_model_shape* shape; ///< NULL unless the model is a drawing.
} pni_model_node;

typedef struct pni_model_joint {
    int32_t node;
    pn_matrix inverse_bind;
} pni_model_joint;

/// It has at least as many joints as any mesh that it bends.
typedef struct pni_model_skin {
    pni_model_joint* joints;
    size_t joint_count;
} pni_model_skin;

typedef struct pni_model_clip {
    const char* name;
    pni_timeline timeline; ///< Its tracks have a `node`, and lie in the model's arena.
} pni_model_clip;

/// Something in the file that is left out.
typedef struct pni_model_warning {
    pn_log_level level;
    int line; ///< Or 0.
    const char* text;
    const char* text_with_line;
} pni_model_warning;

/// Another file that the model was read from.
typedef struct pni_model_source {
    const char* path;
    pni_stamp stamp;
} pni_model_source;

typedef struct pni_model {
    PNI_ARRAY(pni_model_part) parts;
    PNI_ARRAY(pni_model_node) nodes;
    PNI_ARRAY(pni_model_skin) skins;
    PNI_ARRAY(pni_model_clip) clips;
    PNI_ARRAY(pni_image*) images; ///< From pni_image_reader.
    PNI_ARRAY(pni_model_warning) warnings;
    PNI_ARRAY(pni_model_source) sources;
    pni_arena arena; ///< Holds the surfaces, and all else that those lists point to but meshes and images.

    // From pni_model_finish.
    pni_map part_by_name, node_by_key, clip_by_name;
    PNI_ARRAY(const char*) morph_names; ///< Each once.

    // Made when they are first asked for.
    pni_mesh whole;
    pn_bounds bounds;
    bool has_bounds;
} pni_model;

extern const pni_reader pni_model_reader;

/// The mesh that `part` names: by its name, by that of a node which shows it, or by its number. NULL for
/// `part` gives all that the model shows, at rest, as one mesh; that is made when it is first asked for. The
/// mesh lasts as long as the model.
const pni_mesh* pni_model_mesh(pni_model* model, const char* part, pn_error* error);

/// How much of "file#part" names the file. Either may have a "#" in it.
size_t pni_model_file_length(pn_world* world, const char* name);

/// Around all that it shows at rest. All zeros if that is nothing.
pn_bounds pni_model_bounds(pni_model* model);

/// By its key. NULL if there is none.
const pni_model_node* pni_model_find_node(const pni_model* model, const char* key);

/// By its name in any letter case, or else by its number. NULL if there is none.
const pni_model_clip* pni_model_find_clip(const pni_model* model, const char* name);

// For importers

/// A copy in the model's arena.
const char* pni_model_text(pni_model* model, const char* text);

void pni_model_warn(pni_model* model, pn_log_level level, int line, const char* format, ...) PN_PRINTF(4);

/// Makes the names of parts and clips, and the keys of nodes, unique. A part or a clip whose name is "" is
/// called by its number.
void pni_model_finish(pni_model* model);

/// Fills in `whole`.
bool pni_model_merge(pni_model* model, pn_error* error);
