#include "cli/convert/source.h"

#include "base/beve.h"

#include <stdio.h>

bool pni_source_read(pni_source* source, const char* path, bool may_be_empty, pn_error* error)
{
    *source = (pni_source){.path = path, .document.root.kind = PNI_OBJECT};
    pni_bytes bytes;
    if (!pni_file_read(path, PNI_DOCUMENT_LIMIT, &bytes, error)) {
        return false;
    }
    bool is_empty = strspn(bytes.data, " \t\r\n") == bytes.size;
    bool read = (is_empty && may_be_empty) || pni_document_parse(&bytes, &source->document, error);
    if (!read) {
        snprintf(error->file, sizeof error->file, "%s", path);
    }
    source->encoding = pni_is_beve(bytes.data, bytes.size) ? PNI_BEVE : PNI_JSON;
    source->has_comments = source->encoding == PNI_JSON && pni_json_has_comments(bytes.data, bytes.size);
    free(bytes.data);
    return read;
}

void pni_source_report_losses(const pni_source* source, const char* name)
{
    if (source->has_comments) {
        fprintf(stderr, "%s: warning: its comments are dropped\n", name);
    }
    if (source->document.has_rounded_numbers) {
        fprintf(stderr, "%s: warning: numbers that do not fit 64 bits with a sign are rounded\n", name);
    }
}
