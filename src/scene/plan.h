// A plan is what a scene or a template comes to once its templates and overrides have been looked up. All
// that can fail is done in making it. Spawning builds it, and saving compares live actors with it.
#pragma once

#include "scene/stage.h"

/// The index of no node. As a scope, it is the file that the plan began with.
#define PNI_NO_NODE (-1)

/// A JSON object, and where the ids in it are looked up.
typedef struct pni_plan_source {
    const pni_value* value;
    const char* file;
    int scope; ///< The node whose template it is written in.
    const struct pni_template_chain* chain;
} pni_plan_source;

typedef struct pni_plan_span {
    uint32_t first, count;
} pni_plan_span;

typedef struct pni_plan_component {
    const char* key;
    const pni_kind* kind;
    pni_plan_span sources; ///< In the plan's `sources`, the deepest template first.
    pni_part* part;        ///< Once it is built.
} pni_plan_component;

/// One actor.
typedef struct pni_plan_node {
    int parent;
    int scope;
    int end;                   ///< The index after its subtree.
    const char* key;           ///< Its name in its scope, or NULL.
    const char* template_name; ///< Or NULL.
    pni_plan_span layers;      ///< In `sources`: overrides from the outermost in, its entry, its templates.
    pni_plan_span components;  ///< By key.
    pn_entity entity;          ///< The actor that it stands for, once there is one.
    bool is_rearranged;        ///< It has a "parent" or a "child_order". Known once its actor has been made.
} pni_plan_node;

/// Start it with the first three members, and the rest zero.
typedef struct pni_plan {
    pni_stage* stage;
    pn_log_level level; ///< At which every fault is logged, if `error` is NULL.
    pn_error* error;    ///< Gets the first fault.
    bool failed;
    uint32_t edition; ///< Of the templates to be opened; see pni_asset_as_of.

    /// If set, templates come from here and not from their files. On failure the value is NULL.
    pni_source (*find_template)(void* context, const char* name, pn_error* error);
    void* context;

    PNI_ARRAY(pni_plan_node) nodes; ///< In pre-order.
    PNI_ARRAY(pni_plan_component) components;
    PNI_ARRAY(pni_plan_source) sources;
    size_t born_count;
    bool has_removals;
    pni_map names;  ///< What each scope knows by each name.
    pni_map elders; ///< A pn_entity* by id, for the actors that an earlier plan has made of the same file.
    pni_arena arena;
} pni_plan;

/// Adds an entry and all that comes with it. Returns its node, or PNI_NO_NODE if it is no object.
int pni_plan_add(pni_plan* plan, pni_source entry);

/// The same for an instance of a template.
int pni_plan_add_instance(pni_plan* plan, const char* template_name);
void pni_plan_free(pni_plan* plan);

/// Refuses the plan unless the value is of this kind. `what` starts the message.
bool pni_plan_expect(pni_plan* plan, pni_source at, pni_value_kind kind, const char* what);

/// The node that an id, or a path of ids into templates, leads to from a scope; or PNI_NO_NODE.
int pni_plan_find(const pni_plan* plan, int scope, const char* path);

/// A template is not at fault for naming an actor that an instance has removed.
static inline bool pni_plan_may_lack(const pni_plan* plan, const pni_plan_source* source)
{
    return plan->has_removals && source->scope != PNI_NO_NODE;
}

// spawn.c

/// Makes its actors, below `parent` unless that is null, and sets the `entity` of each node.
void pni_plan_build(pni_plan* plan, pn_entity parent);

// plan_values.c

/// The member that wins among the node's layers, or one with a NULL value. One of another kind is a fault.
pni_plan_source pni_plan_member(const pni_plan* plan, int node, const char* key, pni_value_kind kind);
const char* pni_plan_text(const pni_plan* plan, int node, const char* key);

/// `node` may be PNI_NO_NODE.
bool pni_plan_flag(const pni_plan* plan, int node, const char* key, bool otherwise);

/// The value with its references in their live form.
pni_value pni_plan_resolve(pni_plan* plan, const pni_plan_source* source, const pni_value* value);

/// Writes the sources, the deepest first, to a struct that has its defaults.
void pni_plan_load(pni_plan* plan, const pni_plan_source* sources, size_t count, const pn_type* type,
                   void* data);

/// The same for a built-in component. Returns whether it is enabled.
bool pni_plan_load_component(pni_plan* plan, const pni_plan_component* component, const pn_type* type,
                             void* data);

/// Stands in for the image that the component will make, if any, so that it is not reported as missing.
void pni_plan_promise_image(pni_plan* plan, const pni_plan_component* component);

/// False if the node has no transform.
bool pni_plan_load_transform(pni_plan* plan, int node, pn_transform* transform);
