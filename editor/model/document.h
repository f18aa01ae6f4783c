// An open JSON file. It is kept as its own text, cut into one *entry* for each actor, so that an edit touches
// little and a save changes only what was edited.
#pragma once

#include "base/file.h"
#include "base/map.h"
#include "model/json_text.h"

/// Each is NULL for "". In the file they follow each other, with the comma before the remark.
typedef struct ed_text {
    char* lead; ///< Spaces and comments.
    char* body; ///< The JSON. Its list of children is empty here.
    char* gap;
    char* remark;
    bool has_trailing_comma; ///< After the last of its children.
} ed_text;

/// It lasts as long as its document, even once it has been taken out.
typedef struct ed_entry {
    struct ed_document* document;
    struct ed_entry *parent, *previous, *next, *first, *last;
    ed_text text;
    int line; ///< When the file was read, or 0.

    uint64_t noted_in;   ///< The step that has its earlier text.
    bool is_changed;     ///< It is in the document's list of that name.
    bool is_moved;       ///< And not only in its text.
    bool uses_templates; ///< For a scene, like the next two.
    uint64_t shape;      ///< A hash of the tree of its actors.
    PNI_ARRAY(struct ed_actor*) actors;
} ed_entry;

typedef PNI_ARRAY(ed_entry*) ed_entries;

typedef enum ed_document_kind {
    ED_PLAIN,    ///< Such as a config: its root is its only entry.
    ED_SCENE,    ///< Its root is no actor.
    ED_TEMPLATE, ///< Its root is one.
} ed_document_kind;

/// All of a document as it was at one version. It is freed when its last user lets go.
typedef struct ed_parse {
    pni_document values;
    uint64_t version;
    int users;
} ed_parse;

void ed_parse_release(ed_parse* parse);

typedef struct ed_document {
    struct ed_project* project;
    char* path; ///< From the project's folder.
    ed_document_kind kind;
    ed_style style;

    /// NULL while the file cannot be read, and `error` says why. Such a document is never written.
    ed_entry* root;
    pn_error error;

    uint64_t version; ///< Undoing brings the earlier one back.
    uint64_t saved_version;
    pni_stamp stamp;     ///< Of the file when it was last read or written.
    uint64_t disk_hash;  ///< Likewise of its bytes.
    bool is_in_conflict; ///< It has changed both here and on disk.
    bool is_withdrawn;   ///< The making of its file has been undone.
    bool is_binary;
    bool has_steps;

    ed_entries entries; ///< Every one that it has had.
    ed_entries changed; ///< Since its scene last looked: their text or their place.
    pni_map mentions;   ///< See ed_document_mentions.
    pni_map mentioned;  ///< The same as a set of pairs.

    ed_parse* parse; ///< Or NULL. See ed_document_value.
} ed_document;

static inline bool ed_document_is_dirty(const ed_document* document)
{
    return document->root && !document->is_withdrawn && document->version != document->saved_version;
}

/// Makes entries of the whole text of a file, or of one actor's. They are in no place yet. NULL if it is no
/// JSON object, and the error has no file.
ed_entry* ed_entry_parse(ed_document* document, const char* text, size_t size, bool is_root, pn_error* error);

/// Appends the entry's body with its children.
void ed_entry_write(const ed_entry* entry, pni_buffer* text);

/// As JSON, even for a .bscene. The document must have a root.
pni_bytes ed_document_text(const ed_document* document);

/// All of it, parsed; or NULL without a root. Good until it is asked for again after a change.
const pni_value* ed_document_value(ed_document* document);

/// The entry's own members. Free it with pni_document_free.
pni_document ed_entry_read(const ed_entry* entry);

/// A member that is a string, or NULL. The caller frees it.
char* ed_entry_string(const ed_entry* entry, const char* key);

/// What references call it: its id, or else in a template what follows from its name; or NULL. The caller
/// frees it.
char* ed_entry_key(const ed_entry* entry);

/// The entries that have ever had this id, or have referred to it or into it.
ed_entries ed_document_mentions(const ed_document* document, const char* id);

/// Of the line on which it starts. Borrowed until its text changes.
const char* ed_entry_indent(const ed_entry* entry);

/// Whether it is the root, or lies below that.
bool ed_entry_is_attached(const ed_entry* entry);

/// The next in pre-order below `root`, or NULL.
ed_entry* ed_entry_after(const ed_entry* root, const ed_entry* entry);

/// "actors" or "children"; or NULL in a plain document.
const char* ed_entry_list_key(const ed_entry* entry);

void ed_document_free(ed_document* document);

// For history.c, which alone changes a document.

void ed_entry_note_change(ed_entry* entry);
void ed_entry_note_mentions(ed_entry* entry);
void ed_entry_link(ed_entry* entry, ed_entry* parent, ed_entry* next);
void ed_text_free(ed_text* text);

// edits.c. Each of these is a step, or joins the one that is open.

/// With a NULL value it removes the member, and the objects that this leaves empty but for the outermost
/// `kept`.
void ed_entry_set(ed_entry* entry, ed_path path, const pni_value* value, size_t kept);

/// In it, around it and below it.
size_t ed_entry_count_comments(const ed_entry* root);

/// Tells the user, who cannot see them in the editor. None is no message.
void ed_log_lost_comments(const ed_document* document, size_t count);

/// It takes the text over.
void ed_entry_set_body(ed_entry* entry, char* body);

/// Puts it among the children of `parent`, before `next` or last; or with a NULL parent takes it out.
void ed_entry_move(ed_entry* entry, ed_entry* parent, ed_entry* next);

/// Gives it a new id, such as "k3f9x2", unless it has one. Returns its id, which the caller frees.
char* ed_entry_give_id(ed_entry* entry);

/// One that nothing in the document has had or named. The caller frees it.
char* ed_document_new_id(ed_document* document);

/// In a template, gives it the id that its name implies, so that overrides still find it once it is renamed
/// or moved.
void ed_entry_pin_key(ed_entry* entry);
