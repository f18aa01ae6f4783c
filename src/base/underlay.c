#include "base/underlay.h"

#include <string.h>

static const pni_underlay* underlay;

void pni_underlay_set(const pni_underlay* files)
{
    underlay = files;
}

pni_stamp pni_underlay_stamp(const char* path)
{
    return underlay ? underlay->stamp(path) : (pni_stamp){.kind = PNI_FILE_ABSENT};
}

bool pni_underlay_serves(const char* path)
{
    return pni_underlay_stamp(path).kind != PNI_FILE_ABSENT && pni_disk_stamp(path).kind == PNI_FILE_ABSENT;
}

FILE* pni_underlay_open(const char* path)
{
    return underlay->open(path);
}

void pni_underlay_list(const char* path, pni_names* names)
{
    if (underlay) {
        underlay->list(path, names);
    }
    pni_names_sort(names);
    size_t kept = 0;
    for (size_t i = 0; i < names->count; i++) {
        if (kept > 0 && strcmp(names->items[kept - 1], names->items[i]) == 0) {
            free(names->items[i]);
        } else {
            names->items[kept++] = names->items[i];
        }
    }
    names->count = kept;
}

void pni_underlay_copy_up(const char* path)
{
    const char* slash = strrchr(path, '/');
    char* folder = pni_copy_span(path, slash ? (size_t)(slash - path) : 0);
    if (pni_underlay_serves(folder)) {
        pni_make_parents(path);
    }
    free(folder);

    pni_bytes bytes;
    pn_error ignored;
    if (pni_underlay_serves(path) && pni_file_read(path, SIZE_MAX, &bytes, &ignored)) {
        pni_file_replace(path, bytes.data, bytes.size, &ignored);
        free(bytes.data);
    }
}
