// Text that is being edited: its selection, its limits and its history. It knows nothing of fonts or keys.
// Offsets are in bytes, and those that come out of here always lie between two graphemes.
#pragma once

#include "base/file.h"

enum {
    PNI_MAX_EDITED_BYTES = 1 << 16,
    PNI_MAX_UNDO_STEPS = 200,
};

typedef struct pni_text_range {
    size_t start, end;
} pni_text_range;

typedef struct pni_text_rules {
    int max_length; ///< In graphemes, or 0. Text that is longer already can be shortened.
    bool multiline;
    bool secret; ///< It is all one word, and no history is kept.
} pni_text_rules;

/// Edits of one kind that follow each other are undone together, except those that stand alone.
typedef enum pni_edit_kind {
    PNI_EDIT_ALONE,
    PNI_EDIT_TYPING,
    PNI_EDIT_BACKSPACE,
    PNI_EDIT_DELETE,
} pni_edit_kind;

typedef struct pni_text_step {
    size_t at;
    char *removed, *inserted;
    size_t anchor, caret; ///< Before it.
} pni_text_step;

/// Starts as all zeros but for the rules, and then needs a pni_text_reset.
typedef struct pni_text_model {
    pni_text_rules rules;
    char* text; ///< Valid UTF-8, with no control character but for line feeds and tabs in multiline text.
    size_t size;
    size_t anchor, caret;      ///< The selection lies between them.
    PNI_ARRAY(uint32_t) stops; ///< Where each grapheme starts, and then `size`.
    uint32_t version;          ///< Goes up whenever the text changes.

    PNI_ARRAY(pni_text_step) steps;
    size_t done;             ///< The steps after these have been undone.
    pni_edit_kind open_kind; ///< Of the last step, while more can join it.
} pni_text_model;

/// A copy that a model can hold, cut to `limit` bytes. A byte that is not UTF-8 becomes U+FFFD. In a single
/// line, line endings and tabs become spaces, and line endings at the end are dropped.
pni_bytes pni_text_clean(const char* text, size_t size, bool multiline, size_t limit);

/// Replaces the text, whatever `max_length` is, puts the caret at its end and forgets the history.
void pni_text_reset(pni_text_model* self, const char* text);
void pni_text_free(pni_text_model* self);

static inline size_t pni_text_length(const pni_text_model* self)
{
    return self->stops.count - 1;
}

/// How many whole graphemes come before the offset.
size_t pni_text_index(const pni_text_model* self, size_t offset);

pni_text_range pni_text_selection(const pni_text_model* self);

/// Each is moved back to the start of its grapheme.
void pni_text_select(pni_text_model* self, size_t anchor, size_t caret);

typedef enum pni_text_unit {
    PNI_UNIT_GRAPHEME,
    PNI_UNIT_WORD,
    PNI_UNIT_PARAGRAPH,
    PNI_UNIT_ALL,
} pni_text_unit;

/// The end of the unit that follows the offset, or the start of the one before it. Spaces are no word.
size_t pni_text_seek(const pni_text_model* self, size_t offset, pni_text_unit unit, bool forward);

/// The unit that holds the grapheme at the offset, or at the end of a line the one before it.
pni_text_range pni_text_around(const pni_text_model* self, size_t offset, pni_text_unit unit);

// These return whether the text has changed.

/// Replaces the selection with as many whole graphemes of the cleaned text as the limits allow.
bool pni_text_insert(pni_text_model* self, const char* text, size_t size, pni_edit_kind kind);

/// Removes the selection, or without one the unit beside the caret.
bool pni_text_erase(pni_text_model* self, pni_text_unit unit, bool forward);

bool pni_text_undo(pni_text_model* self);
bool pni_text_redo(pni_text_model* self);
