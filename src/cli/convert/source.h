// A scene or a template that a command reads in order to write it again.
#pragma once

#include "assets/document.h"

typedef struct pni_source {
    const char* path;
    pni_document document;
    pni_encoding encoding;
    bool has_comments;
} pni_source;

/// With `may_be_empty`, a file with nothing in it counts as {}. Release the document with pni_document_free.
bool pni_source_read(pni_source* source, const char* path, bool may_be_empty, pn_error* error);

/// Says on stderr what the file has that a copy written from its values does not.
void pni_source_report_losses(const pni_source* source, const char* name);
