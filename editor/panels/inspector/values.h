// The widget for each kind of field.
#pragma once

#include "app/editor.h"
#include "model/form.h"

typedef struct ed_inspector {
    ed_editor* editor;
    ed_form form;
    pni_arena frame;   ///< For the values that widgets give.
    pni_names choices; ///< The paths in the picker that is open.
    pni_map pages;     ///< The first item that shows, by the name of a list.
    char* new_field;
    char* file_to_open;
    uint64_t selection_version;

    /// While a value is dragged for a large selection, only a sample gets it, and the form stands still.
    struct {
        const ed_form_section* section;
        ed_form_row* row; ///< NULL at other times. It has the latest value.
        unsigned parts;
    } owed;

    bool has_added; ///< A component, in the last frame.
} ed_inspector;

/// Shows the row's value. Returns the parts that the user has changed, and then `value` is the new one.
unsigned ed_inspector_value(ed_inspector* self, const ed_form_row* row, pni_value* value);

/// Fills `choices`.
void ed_inspector_list_files(ed_inspector* self, const pni_shelf* shelf);

/// Offers them in the picker that is open. Returns the name of the one that is chosen, or NULL.
const char* ed_inspector_offer_files(ed_inspector* self, const pni_shelf* shelf);

/// Makes the last widget take files of the shelf. Returns the name of one that is dropped, or NULL.
const char* ed_inspector_take_file(ed_inspector* self, const pni_shelf* shelf);
