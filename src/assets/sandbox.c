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

// All the ways to write one file's path give one key.
static char* key_of(const char* path)
{
    size_t length;
    char* known = pni_path_known_part(path, &length);
    pni_buffer key = {0};
    pni_buffer_add(&key, known, strlen(known));
    char* rest = pni_fold(path + length);
    for (const char* name = rest; *name; name += length + (name[length] != '\0')) {
        length = strcspn(name, "/\\");
        if (length > 1 || (length == 1 && name[0] != '.')) {
            pni_push(key, '/');
            pni_buffer_add(&key, name, length);
        }
    }
    free(rest);
    free(known);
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

// It keeps its name, whose extension may choose its format. A folder's is empty.
static const char* add_stand_in(pni_sandbox* sandbox, const char* path, pni_file_kind kind)
{
    char* stand_in = pni_format("%s/%zu/%s%s", sandbox->folder, sandbox->stand_ins.count, pni_path_name(path),
                                kind == PNI_FILE_FOLDER ? "/" : "");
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

static void add_missing_folders(pni_sandbox* sandbox, const char* path)
{
    for (const char* slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        char* folder = pni_copy_span(path, (size_t)(slash - path));
        if (pni_sandbox_find(sandbox, folder) == folder && pni_file_stamp(folder).kind == PNI_FILE_ABSENT) {
            add_stand_in(sandbox, folder, PNI_FILE_FOLDER);
        }
        free(folder);
    }
}

const char* pni_sandbox_claim(pni_sandbox* sandbox, const char* path)
{
    const char* found = pni_sandbox_find(sandbox, path);
    if (!sandbox->folder || found != path || pni_file_stamp(path).kind == PNI_FILE_SPECIAL) {
        return found;
    }
    add_missing_folders(sandbox, path);
    return add_stand_in(sandbox, path, pni_file_stamp(path).kind);
}
