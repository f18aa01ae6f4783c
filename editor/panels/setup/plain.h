// What the panels for a project's plain files share.
#pragma once

#include "app/editor.h"

/// Shows a fault of the file, with a button that opens it at that line.
void ed_show_fault(ed_editor* editor, const ed_document* document, int line, const char* message);

/// True for a file that cannot be read, and its error is then shown.
bool ed_show_if_broken(ed_editor* editor, const ed_document* document);

/// The same for a member of the root that should be an object. It may be NULL.
bool ed_show_if_no_object(ed_editor* editor, const ed_document* document, const pni_value* section);

/// The same for a member whose key comes again later, where all edits go.
bool ed_show_if_repeated(ed_editor* editor, const ed_document* document, const pni_value* section,
                         const pni_value* member);

/// Whether `name` is neither empty nor taken. If not, the status line says why.
bool ed_accept_name(ed_editor* editor, const char* name, bool is_taken);

/// A field for a new name, and a button. True when either has been used.
bool ed_new_name_field(const char* name, char** text, const char* button);

/// Of the fields for names, so that they line up.
float ed_name_width(void);
