// An open project: its documents, their history, the selection and the log. Nothing in model/ needs a window.
//
// A document that has been opened stays in memory, so showing another loses nothing. Opening writes no file.
#pragma once

#include "assets/project.h"
#include "ecs/type_file.h"
#include "model/history.h"
#include "pinion/base.h"

enum {
    ED_SOURCE_SIZE = 12
};

typedef struct ed_line {
    pn_log_level level;
    char* text;                  ///< It may start with `file:line: `.
    char source[ED_SOURCE_SIZE]; ///< Such as "client 2", or "".
} ed_line;

typedef struct ed_project {
    char* folder; ///< Absolute. It holds resources/.
    pni_project files;
    PNI_ARRAY(ed_document*) documents;
    PNI_ARRAY(struct ed_scene*) scenes; ///< Those that are open.
    ed_history history;
    pni_map documents_by_path;
    PNI_ARRAY(struct ed_template_name*) template_names; ///< That have been asked for.
    pni_map templates_by_name;
    uint64_t template_version; ///< Goes up when any template changes.
    uint64_t random;           ///< For ids.

    ed_actors selection; ///< Of one scene, in the order of their choosing.
    uint64_t selection_version;

    PNI_ARRAY(ed_line) log; ///< The latest lines; see log.h.
    size_t lines_dropped;

    /// The last is in force. The others stay, since a world may still have their types.
    PNI_ARRAY(pni_type_file) native_types;
    uint64_t native_hash;

    /// If set, it is given each scene's new world, to register the project's own components.
    void (*prepare)(struct ed_project* project, pn_world* world);
} ed_project;

/// NULL unless the folder has resources/.
ed_project* ed_project_open(const char* folder, pn_error* error);
void ed_project_close(ed_project* project);

void ed_log(ed_project* project, pn_log_level level, const char* format, ...) PN_PRINTF(3);
void ed_log_error(ed_project* project, const pn_error* error);

/// Opens it unless it is open, and is never NULL. `path` is such as "resources/scenes/main.scene". A plain
/// file that is missing starts as {}, and is made when it is first saved with a change.
ed_document* ed_document_open(ed_project* project, const char* path);

/// NULL unless it is open.
ed_document* ed_document_find(const ed_project* project, const char* path);

/// The document of the template with this name, or NULL.
ed_document* ed_template_find(ed_project* project, const char* name);

/// Looks for each template again, once files have been made, removed or renamed.
void ed_templates_refresh(ed_project* project);

/// Writes it if it is dirty. A failure keeps the changes. One that is in conflict is refused.
bool ed_document_save(ed_document* document, pn_error* error);

bool ed_project_is_dirty(const ed_project* project);

/// Replaces the whole text, as a step.
bool ed_document_replace(ed_document* document, const char* text, size_t size, const char* label,
                         pn_error* error);

/// Reloads each document whose file has changed, as a step; or, if it is dirty, puts it in conflict. A file
/// that has become unreadable is logged, and its document stays. It waits while a step is open.
void ed_project_notice_files(ed_project* project);

/// Ends a conflict: with the file's text, as a step, or else so that the next save replaces the file.
/// It fails, and changes nothing, if the text to be taken cannot be read.
bool ed_document_resolve(ed_document* document, bool takes_file, pn_error* error);

/// Drops its changes, as a step. If its file is broken or gone, it is left as if it had been opened so.
void ed_document_discard(ed_document* document);

/// Makes a file that does not exist, as a step. Undoing it removes the file, and keeps its bytes for redoing.
bool ed_file_create(ed_project* project, const char* path, const void* data, size_t size, pn_error* error);

/// Brings every open scene up to its document.
void ed_project_sync(ed_project* project);

// The selection. It is no step of its own.

void ed_select_none(ed_project* project);

/// Adds it or takes it out. One of another scene replaces all.
void ed_select(struct ed_actor* actor, bool selected);
void ed_select_only(struct ed_actor* actor);

/// Drops those that have left their scene.
void ed_selection_prune(ed_project* project);
