// Undo. A project has one history, so that a step may reach over several files.
//
// Every change is a *swap* of what is with what was, and so undoing and redoing are the same thing.
#pragma once

#include "model/document.h"

typedef PNI_ARRAY(struct ed_actor*) ed_actors;

typedef struct ed_change {
    /// It may fail only where it touches the disk.
    bool (*swap)(struct ed_change* change, pn_error* error);
    void (*release)(struct ed_change* change); ///< May be NULL.

    ed_document* document; ///< May be NULL. Its version is swapped too.
    uint64_t version;
    union {
        struct {
            ed_entry* entry;
            ed_text text;
        } text;
        struct {
            ed_entry *entry, *parent, *next;
        } place;
        ed_entry* root;
        void* context; ///< Of any other kind.
    };
} ed_change;

typedef struct ed_step {
    char* label; ///< Such as "Move".
    PNI_ARRAY(ed_change) changes;
    ed_actors selections[2]; ///< Before and after.
} ed_step;

/// Starts as all zeros.
typedef struct ed_history {
    PNI_ARRAY(ed_step) steps;
    size_t done; ///< The rest have been undone.
    ed_step open;
    int depth;
    uint64_t serial;  ///< Of the open step.
    uint64_t version; ///< The last that has been given out.
} ed_history;

struct ed_project;

/// All that is changed between these is one step, with the outermost label. They nest, and may be frames
/// apart, as for a drag. A step without a change is dropped.
void ed_begin(struct ed_project* project, const char* label);
void ed_end(struct ed_project* project);

/// ed_end for a command: it brings the scenes up to date even while an outer step stays open.
void ed_finish(struct ed_project* project);

/// In place of the outermost ed_end: takes the step back.
void ed_cancel(struct ed_project* project);

/// Swaps the change in, as part of the open step, or else of one of its own. On failure it is released.
bool ed_perform(struct ed_project* project, ed_change change, pn_error* error);

/// The step that would be undone or redone, or NULL.
const ed_step* ed_next_undo(const struct ed_project* project);
const ed_step* ed_next_redo(const struct ed_project* project);

/// False if there is none, or a step is open. A failure is logged, and leaves the step as it was.
bool ed_undo(struct ed_project* project);
bool ed_redo(struct ed_project* project);

void ed_history_free(ed_history* history);

// The three changes that a document has. Each takes over what it is given.

void ed_change_text(ed_entry* entry, ed_text text);
void ed_change_place(ed_entry* entry, ed_entry* parent, ed_entry* next);
void ed_change_root(ed_document* document, ed_entry* root);
