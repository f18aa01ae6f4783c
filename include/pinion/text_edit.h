// A widget for typing in. It raises "OnChange" when the player changes its text, and "OnSubmit" at Enter.
// Lengths and places count graphemes: what a reader takes for one character, such as a flag or "é".
#pragma once

#include "pinion/widgets.h"

PN_BEGIN_C

/// Of the lines of a TextEdit.
typedef enum pn_text_align {
    PN_TEXT_START, ///< The left, or the right in a paragraph that runs from there.
    PN_TEXT_CENTER,
    PN_TEXT_END,
} pn_text_align;

/// One line of text, or several.
typedef struct pn_text_edit {
    /// Up to 65,536 bytes, and never a key of the string tables. By the end of the tick, text that is written
    /// here is cleaned as a paste is, has the caret at its end, and has ended the history of undo.
    char* text;
    char* placeholder;
    int32_t max_length; ///< Of what the player enters; 0 for none.
    bool multiline;
    int32_t lines; ///< That a multiline one is tall, unless its Layout says otherwise; 4.
    bool password; ///< One line of dots. Its text is not copied, saved, cloned or hashed.
    bool read_only;
    bool select_on_focus;
    pn_text_align align;

    struct {
        bool disabled;
        struct pni_editor* editor;
    } internal;
} pn_text_edit;

/// The component "TextEdit".
extern const pn_type pn_text_edit_type;

/// Places count from 0, before the first grapheme. Where the two are equal nothing is selected.
typedef struct pn_text_selection {
    int32_t anchor, caret;
} pn_text_selection;

// Each of these does nothing, or gives zeros, for an entity without a TextEdit.

/// The place at the end of its text.
int32_t pn_text_edit_length(pn_world* world, pn_entity entity);

/// The anchor is at the caret while nothing is selected.
pn_text_selection pn_text_edit_selection(pn_world* world, pn_entity entity);

/// Each place is clamped to the text.
void pn_text_edit_select(pn_world* world, pn_entity entity, pn_text_selection selection);

/// As if the player had typed it, or pressed Backspace, so they are for an on-screen keyboard. They need no
/// focus.
void pn_text_edit_insert(pn_world* world, pn_entity entity, const char* text);
void pn_text_edit_backspace(pn_world* world, pn_entity entity);

PN_END_C
