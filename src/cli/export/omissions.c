#include "cli/export/omissions.h"

#include "assets/document.h"
#include "assets/stray.h"
#include "base/log.h"
#include "cli/script_tokens.h"

typedef struct search {
    pni_project project;
    pni_map packed;
    pni_map tried;
} search;

static bool is_omitted(const search* self, const char* path)
{
    return path && !pni_map_get(&self->packed, path) && pni_file_stamp(path).kind == PNI_FILE_REGULAR;
}

// A script may finish the path, as in "levels/" .. name or "levels/map%d.txt". The caller frees the result.
static char* omitted_starting_with(search* self, const char* text, const char* name)
{
    char* spelled = pni_copy_span(text, (size_t)(name - 1 - text));
    char* folder = pni_project_resolve(&self->project, spelled);
    char* key = pni_format("%s/", folder ? folder : "");
    pni_names names = folder && !pni_map_get(&self->packed, key) ? pni_folder_list(folder) : (pni_names){0};
    char* found = NULL;
    for (size_t i = 0; i < names.count && !found; i++) {
        if (!pni_is_stray(names.items[i]) && strncmp(names.items[i], name, strcspn(name, "%")) == 0) {
            char* path = pni_format("%s%s", key, names.items[i]);
            found = is_omitted(self, path) ? pni_copy_text(path) : NULL;
            free(path);
        }
    }
    pni_names_free(&names);
    free(key);
    free(folder);
    free(spelled);
    return found;
}

// A bare word is not taken for a file, since "LICENSE" may be a button's text.
static char* omitted_file(search* self, const char* text)
{
    text += strncmp(text, "./", 2) == 0 ? 2 : 0;
    if (pni_path_is_absolute(text) || !strpbrk(text, "./") || pni_map_get(&self->tried, text)) {
        return NULL;
    }
    pni_map_set(&self->tried, text, self);
    char* path = pni_project_resolve(&self->project, text);
    const char* slash = strrchr(text, '/');
    if (is_omitted(self, path)) {
        return path;
    }
    bool is_packed = path && pni_map_get(&self->packed, path);
    free(path);
    return slash && !is_packed ? omitted_starting_with(self, text, slash + 1) : NULL;
}

static void warn_if_omitted(search* self, const char* file, int line, const char* text)
{
    char* path = omitted_file(self, text);
    if (path) {
        char* place = pni_place(file, line);
        fprintf(stderr,
                "%swarning: %s is left out of the export; if the game reads it, move it into resources/\n",
                place, path);
        free(place);
    }
    free(path);
}

static void search_script(search* self, const char* file, const char* source)
{
    pni_scanner scanner = {source, 1};
    for (pni_token token; (token = pni_token_next(&scanner)).kind != PNI_TOKEN_END;) {
        if (token.kind == PNI_TOKEN_PLAIN_STRING) {
            char* text = pni_copy_span(token.text + 1, token.length - 2);
            warn_if_omitted(self, file, token.line, text);
            free(text);
        }
    }
}

// Nothing says which fields of a script or of the game's C hold paths.
static void search_value(search* self, const char* file, const pni_value* value)
{
    if (value->kind == PNI_STRING) {
        warn_if_omitted(self, file, value->line, value->string);
    }
    for (size_t i = 0; value->kind >= PNI_LIST && i < value->count; i++) {
        search_value(self, file, &value->items[i]);
    }
}

static void search_file(search* self, const char* file)
{
    bool is_script = pni_has_suffix(file, ".lua");
    bool is_document =
        pni_shelf_takes(&pni_scene_reader.shelf, file) || pni_shelf_takes(&pni_template_reader.shelf, file);
    pni_bytes bytes;
    if ((!is_script && !is_document) || !pni_file_read(file, PNI_DOCUMENT_LIMIT, &bytes, &(pn_error){0})) {
        return;
    }
    pni_document document;
    if (is_script) {
        search_script(self, file, bytes.data);
    } else if (pni_document_parse(&bytes, &document, &(pn_error){0})) {
        search_value(self, file, &document.root);
        pni_document_free(&document);
    }
    free(bytes.data);
}

void pni_warn_of_omissions(const pni_names* packed)
{
    search self = {0};
    for (size_t i = 0; i < packed->count; i++) {
        pni_map_set(&self.packed, packed->items[i], &self);
    }
    for (size_t i = 0; i < packed->count; i++) {
        search_file(&self, packed->items[i]);
    }
    pni_map_free(&self.packed, NULL);
    pni_map_free(&self.tried, NULL);
    pni_project_free(&self.project);
}
