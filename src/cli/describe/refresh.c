#include "cli/describe/refresh.h"

#include "base/file.h"

#include <string.h>

bool pni_file_refresh(const char* path, const char* text, pn_error* error)
{
    pni_bytes old = {0};
    size_t size = strlen(text);
    bool is_same = pni_file_read(path, size, &old, &(pn_error){0}) && strcmp(old.data, text) == 0;
    free(old.data);
    return is_same || pni_file_write(path, text, size, error);
}
