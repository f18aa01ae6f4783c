// A scene or a template as the editor shows it: its document, and a world that follows that.
//
// Only the document is ever edited. The world has the engine's own components and no script, and no time
// passes in it. The hierarchy is the world's: walk it with pn_actor_first_child, and pass over entities that
// have no ed_actor, such as the nodes of a model.
#pragma once

#include "model/project.h"
#include "pinion/actor.h"

/// An entry's own actor, or one that its template brings. It lasts as long as its document.
typedef struct ed_actor {
    struct ed_scene* scene;
    ed_entry* entry;

    /// Where in the entry its members are written: nothing for the entry's own, and else keys such as
    /// "overrides" and "gun".
    pni_names place;

    pn_entity entity; ///< Null while it is not in the scene. It is another when it comes back.
    char* id;         ///< What references call it, or NULL.
    uint64_t outfit;  ///< A hash of what its components were made from.
    bool is_hidden;   ///< An override has it among its "children", where no path of keys leads.
    bool is_selected;
    bool is_expanded; ///< For the hierarchy.
} ed_actor;

typedef struct ed_scene {
    ed_project* project;
    ed_document* document;
    pn_world* world;
    uint64_t world_version; ///< Goes up when `world` is replaced.

    uint64_t version;           ///< Goes up with every change to the world,
    uint64_t structure_version; ///< and this with one to the hierarchy or a name.

    ed_entry* root; ///< That the world was made from.
    uint64_t template_version;
    PNI_ARRAY(ed_actor*) by_entity;
    pni_map by_id; ///< Each leads to an ed_actor's `entity`.
} ed_scene;

/// Opens it unless it is open. A document that cannot be read gives an empty world.
ed_scene* ed_scene_open(ed_project* project, const char* path);

/// Frees its world. The document stays, with its changes.
void ed_scene_close(ed_scene* scene);

/// A world as a scene has it: with the project's files and components, and a log that goes to the project's.
/// Tick it before drawing: only the systems that load and lay out are on.
pn_world* ed_world_create(ed_project* project);

/// Brings the world up to the document, at a cost that follows from what has changed. Commands and undo call
/// it.
void ed_scene_sync(ed_scene* scene);

/// Makes a new world, as for a change of the project's components.
void ed_scene_rebuild(ed_scene* scene);

/// NULL for an entity that the document does not name.
ed_actor* ed_actor_of(const ed_scene* scene, pn_entity entity);

/// The same for it or its nearest ancestor that has one, as for picking.
ed_actor* ed_actor_above(const ed_scene* scene, pn_entity entity);

/// What {"$actor": id} leads to, or NULL.
ed_actor* ed_actor_with_id(const ed_scene* scene, const char* id);

static inline bool ed_actor_is_born(const ed_actor* actor)
{
    return actor->place.count > 0;
}

/// The keys that lead from its entry to a member of its own. The caller frees the list.
const char** ed_actor_path(const ed_actor* actor, ed_path path);

// sheet.c. A *sheet* is all that the files say of one actor. It does not follow later edits.

typedef struct ed_component {
    const char* key;
    const char* type_name;
    const pn_type* type; ///< NULL for a script, and for a type that is unknown.
    bool is_script;
    bool is_inherited; ///< A template has it.
} ed_component;

typedef struct ed_sheet {
    ed_actor* actor;
    const char* template_name; ///< Or NULL.
    bool has_template;         ///< It has one, or comes with one. What it says itself are then overrides.
    PNI_ARRAY(ed_component) components; ///< In the order of the files.

    PNI_ARRAY(const pni_value*) layers; ///< Its own first, which may be NULL, and then its templates'.
    struct ed_blueprint* blueprint;
} ed_sheet;

ed_sheet ed_sheet_open(ed_actor* actor);
void ed_sheet_close(ed_sheet* sheet);

/// The value that counts, such as of ED_PATH("components", "gun", "speed"); or NULL for the default.
const pni_value* ed_sheet_get(const ed_sheet* sheet, ed_path path);

/// Whether the actor's own layer has it.
bool ed_sheet_is_own(const ed_sheet* sheet, ed_path path);

/// Fills a struct that has its defaults with a component's fields, or with the transform's if `key` is NULL.
void ed_sheet_load(const ed_sheet* sheet, const char* key, const pn_type* type, void* data);
