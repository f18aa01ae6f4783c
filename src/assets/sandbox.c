#include "assets/sandbox.h"

#include "assets/document.h"

bool pni_sandbox_open(pni_sandbox* sandbox, pn_error* error)
{
    sandbox->folder = pni_folder_make_temporary(error);
    return sandbox->folder != NULL;
}

void pni_sandbox_close(pni_sandbox* sandbox)
{
    if (sandbox->folder) {
        pni_folder_remove(sandbox->folder);
    }
    pni_map_free(&sandbox->stand_ins, free);
    free(sandbox->folder);
    sandbox->folder = NULL;
}

// The spellings that a project takes for one file have one key.
static char* key_of(const char* path)
{
    char* folded = pni_fold(path);
    pni_buffer key = {0};
    for (const char* name = folded; *name;) {
        size_t length = strcspn(name, "/\\");
        if (length > 1 || (length == 1 && name[0] != '.') || (length == 0 && name == folded)) {
            pni_buffer_add(&key, name, length);
            pni_push(key, '/');
        }
        name += length + (name[length] != '\0');
    }
    free(folded);
    return pni_buffer_finish(&key).data;
}

const char* pni_sandbox_find(const pni_sandbox* sandbox, const char* path)
{
    if (sandbox->stand_ins.count == 0) {
        return path;
    }
    char* key = key_of(path);
    const char* stand_in = pni_map_get(&sandbox->stand_ins, key);
    free(key);
    return stand_in ? stand_in : path;
}

const char* pni_sandbox_claim(pni_sandbox* sandbox, const char* path)
{
    const char* found = pni_sandbox_find(sandbox, path);
    pni_file_kind kind = pni_file_stamp(path).kind;
    if (!sandbox->folder || found != path || kind == PNI_FILE_SPECIAL) {
        return found;
    }
    // It keeps its name, whose extension may choose its format.
    const char* slash = strrchr(path, '/');
    char* stand_in =
        pni_format("%s/%zu/%s", sandbox->folder, sandbox->stand_ins.count, slash ? slash + 1 : path);
    pni_make_parents(stand_in);
    pni_bytes bytes;
    pn_error ignored;
    if (kind == PNI_FILE_REGULAR && pni_file_read(path, PNI_DOCUMENT_LIMIT, &bytes, &ignored)) {
        pni_file_write(stand_in, bytes.data, bytes.size, &ignored);
        free(bytes.data);
    }
    char* key = key_of(path);
    pni_map_set(&sandbox->stand_ins, key, stand_in);
    free(key);
    return stand_in;
}
