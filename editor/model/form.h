// A *form* is what the Inspector shows of the selection: sections of rows, each with a value.
//
// A value is as a file has it, but that a vector has all its axes, an item of a list all its fields, and a
// reference its live form.
#pragma once

#include "model/commands.h"

#define ED_ALL_PARTS (~0u)

typedef enum ed_form_row_kind {
    ED_ROW_FIELD,
    ED_ROW_JSON, ///< A value that no kind of field fits.
    ED_ROW_HEADING,
    ED_ROW_NOTE,
    ED_ROW_PROBLEM,
    ED_ROW_BUTTON, ///< Its value is an object of the fields that it sets.
} ed_form_row_kind;

typedef struct ed_form_row {
    ed_form_row_kind kind;
    const char* label;
    pn_field field;           ///< How it is shown.
    const pn_field* declared; ///< In the type's table, or NULL.
    pni_value value;          ///< Of the first actor.
    pni_value initial;
    const pni_value* when; ///< NULL, or the values that other rows must have for it to show.

    unsigned mixed; ///< The *parts* in which actors differ: the axes of a vector, the bits of a mask, or all.
    bool is_override; ///< For any of the actors, like the next.
    bool is_changed;  ///< From `initial`.
    bool is_unknown;  ///< Neither the type nor the script has it.
    bool is_slider, is_hidden;
} ed_form_row;

typedef enum ed_form_section_kind {
    ED_SECTION_ACTOR,
    ED_SECTION_TRANSFORM,
    ED_SECTION_COMPONENT,
    ED_SECTION_REMOVED, ///< A component of the template that the only actor does without.
} ed_form_section_kind;

typedef struct ed_form_section {
    ed_form_section_kind kind;
    const char *key, *type_name; ///< Of a component, on the first actor.
    size_t rank;                 ///< Among that actor's components of the type.
    const pn_type* type;         ///< Or NULL.
    const char* script;          ///< Its path, or NULL.
    bool is_lacking;             ///< Some actor has none.
    bool is_override;
    ed_form_row enabled;
    PNI_ARRAY(ed_form_row) rows;
} ed_form_section;

typedef struct ed_form_file {
    const char* path;
    pni_stamp stamp;
} ed_form_file;

/// Starts as all zeros but for `project`. It owns its values, so an edit leaves it good.
typedef struct ed_form {
    ed_project* project;
    ed_scene* scene; ///< NULL with no selection.
    PNI_ARRAY(ed_form_section) sections;
    size_t compared; ///< How many of the selection it stands for so far.

    uint64_t versions[3];
    PNI_ARRAY(ed_form_file) files;
    pni_arena arena;
} ed_form;

// form.c

/// Starts again if the scene or the selection has changed, and then looks at up to `budget` more actors.
void ed_form_update(ed_form* form, size_t budget);

/// Empties it, and gives true, if a script or a layout that it was made from has changed.
bool ed_form_notice_files(ed_form* form);
void ed_form_clear(ed_form* form);

/// NULL if there is none.
ed_form_row* ed_form_find(const ed_form_section* section, const char* name);
bool ed_form_shows(const ed_form_section* section, const ed_form_row* row);

/// A new item for a list.
pni_value ed_form_new_item(const pn_type* element, pni_arena* arena);

/// The list with those members of the other's items that their type has no field for. `other` may be NULL.
pni_value ed_form_with_unknown(const pn_field* field, pni_value list, const pni_value* other,
                               pni_arena* arena);

/// A whole one is an integer.
pni_value ed_form_number(double number);

/// One actor's side of a section, for the files that make and edit forms.
typedef struct ed_form_side {
    const ed_sheet* sheet;
    const ed_form_section* section;
    const char* key; ///< Of its component, or NULL.
    void* data;      ///< A struct of the section's type, or NULL.
    const char* path[4];
} ed_form_side;

/// False, with nothing to close, if the actor lacks it.
bool ed_form_side_open(ed_form_side* side, const ed_sheet* sheet, const ed_form_section* section);
void ed_form_side_close(ed_form_side* side);

/// Of a member, or with NULL of the section. It is good until the next.
ed_path ed_form_side_path(ed_form_side* side, const char* name);

/// Counts from 0 through the names by which the actor's own layer gives the row, and then is NULL.
const char* ed_form_side_spelling(ed_form_side* side, const ed_form_row* row, size_t index);
pni_value ed_form_side_read(ed_form_side* side, const ed_form_row* row, pni_arena* arena);

/// NULL if it cannot be read. The caller frees it.
char* ed_form_read_file(ed_form* form, const char* path);

// form_layout.c

/// Orders and dresses the rows of a component as the project's editor/TYPE.json says, if there is one.
void ed_form_lay_out(ed_form* form, ed_form_section* section);

// form_edits.c. Each is one step, for every selected actor that has the section.

/// Leaves each actor the parts that are not among these.
void ed_form_set(const ed_form* form, const ed_form_section* section, const ed_form_row* row,
                 const pni_value* value, unsigned parts);

/// The same for the first ED_SAMPLE_SIZE actors.
void ed_form_set_sample(const ed_form* form, const ed_form_section* section, const ed_form_row* row,
                        const pni_value* value, unsigned parts);

/// Sets each member of an object, which is as a file has it.
void ed_form_set_all(const ed_form* form, const ed_form_section* section, const pni_value* fields);

typedef enum ed_form_action {
    ED_FORM_REVERT, ///< To the template's.
    ED_FORM_APPLY,  ///< To the template.
    ED_FORM_RESET,  ///< A row, to its default.
    ED_FORM_REMOVE, ///< A section.
} ed_form_action;

/// With a NULL row it is done to the section.
void ed_form_do(const ed_form* form, const ed_form_section* section, const ed_form_row* row,
                ed_form_action action);

void ed_form_add_transform(const ed_form* form);
void ed_form_add_component(const ed_form* form, const char* type_name);

/// The shortest name by which a field means this file, or NULL if it cannot. The caller frees it.
char* ed_form_name_of_file(ed_project* project, const pni_shelf* shelf, const char* path);

/// Whether a field of the first actor that has this text would find nothing.
bool ed_form_asset_is_missing(const ed_form* form, pn_asset_kind kind, const char* name);
