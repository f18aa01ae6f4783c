#include "cli/export/contents.h"

#include "assets/document.h"
#include "assets/sound.h"
#include "assets/stray.h"
#include "base/archive.h"
#include "base/folder_rights.h"
#include "base/log.h"
#include "cli/export/folder.h"
#include "scene/save_slots.h"

#include <ctype.h>

// What ZIP's directory can hold, less room for itself. minizip 1.1 cannot read back its own 64-bit form.
enum {
    MAX_PATHS = 65000,
    MAX_MEGABYTES = 4000,
};

typedef struct finder {
    pni_contents* contents;
    pni_map seen;
    pni_names above; // the folders that lead to the one being read, since a link may lead back to one
} finder;

static void add(finder* self, const char* path)
{
    if (!pni_map_get(&self->seen, path)) {
        pni_map_set(&self->seen, path, self);
        pni_push(self->contents->paths, pni_copy_text(path));
    }
}

static bool leads_back(const finder* self, const char* folder)
{
    for (size_t i = 0; i < self->above.count; i++) {
        if (pni_same_file(self->above.items[i], folder)) {
            return true;
        }
    }
    return false;
}

// `folder` is empty or ends in a slash. Outside resources/, `require` reaches only Lua.
static bool add_folder(finder* self, const char* folder, bool takes_all, pn_error* error)
{
    const char* here = folder[0] ? folder : ".";
    if (leads_back(self, here) || pni_is_export(here)) {
        return true;
    }
    if (takes_all && !pni_folder_check_readable(here, error)) {
        return false;
    }
    if (takes_all) {
        add(self, folder);
    }
    pni_push(self->above, pni_copy_text(here));
    pni_names names = pni_folder_list(here);
    bool added = true;
    for (size_t i = 0; i < names.count && added; i++) {
        const char* name = names.items[i];
        char* path = pni_format("%s%s", folder, name);
        pni_file_kind kind = pni_is_stray(name) ? PNI_FILE_ABSENT : pni_file_stamp(path).kind;
        if (kind == PNI_FILE_FOLDER && !pni_same_word(path, "tests")) {
            char* below = pni_format("%s/", path);
            added = add_folder(self, below, takes_all || pni_same_word(path, "resources"), error);
            free(below);
        } else if (kind == PNI_FILE_REGULAR && (takes_all || pni_has_suffix(name, ".lua"))) {
            add(self, path);
        }
        free(path);
    }
    pni_names_free(&names);
    free(self->above.items[--self->above.count]);
    return added;
}

// A map or a model may keep its pictures anywhere.
static bool add_used(finder* self, const char* path, pn_error* error)
{
    char* top = pni_copy_span(path, strcspn(path, "/"));
    bool is_test = pni_same_word(top, "tests") && pni_has_suffix(path, ".lua");
    bool is_outside = strcmp(top, "..") == 0 || pni_path_is_absolute(path);
    free(top);
    if (is_test || pni_file_stamp(path).kind != PNI_FILE_REGULAR) {
        return true;
    }
    if (is_outside) {
        return pni_fail_at(error, path, 0,
                           "the game uses this file, which is outside its folder; move it into resources/");
    }
    add(self, path);
    return true;
}

static bool mentions(const pni_bytes* text, const char* word)
{
    size_t length = strlen(word);
    for (size_t at = 0; at + length <= text->size; at++) {
        size_t same = 0;
        while (same < length && tolower((unsigned char)text->data[at + same]) == word[same]) {
            same++;
        }
        if (same == length) {
            return true;
        }
    }
    return false;
}

// It errs on the side of yes: a comment is enough.
static bool may_use_physics3d(const char* path)
{
    static const char* const texts[] = {".scene", ".bscene", ".template", ".btemplate", ".prefab",
                                        ".lua",   ".json",   ".tmx",      ".tmj",       ".tx",
                                        ".tj",    ".c",      ".h",        NULL};
    static const char* const words[] = {"collider3d",          "rigidbody3d",  "joint3d", "physics3d",
                                        "charactercontroller", "pn_character", NULL};
    pni_bytes text = {0};
    bool found = pni_has_suffix(path, ".svg"); // its shapes get colliders unasked
    if (pni_has_any_suffix(path, texts) && pni_file_read(path, PNI_DOCUMENT_LIMIT, &text, &(pn_error){0})) {
        for (const char* const* word = words; *word && !found; word++) {
            found = mentions(&text, *word);
        }
    }
    free(text.data);
    return found;
}

static void find_needs(pni_contents* contents)
{
    for (size_t i = 0; i < contents->paths.count; i++) {
        const char* path = contents->paths.items[i];
        contents->has_sound |= pni_has_any_suffix(path, pni_sound_reader.shelf.extensions);
        contents->has_physics3d = contents->has_physics3d || may_use_physics3d(path);
    }
    pni_names sources = pni_folder_list("system");
    for (size_t i = 0; i < sources.count && !contents->has_physics3d; i++) {
        char* path = pni_format("system/%s", sources.items[i]);
        contents->has_physics3d = may_use_physics3d(path);
        free(path);
    }
    pni_names_free(&sources);
}

static bool fits_an_archive(const pni_names* paths, pn_error* error)
{
    if (paths->count > MAX_PATHS) {
        return pni_fail(error, "the game has %zu files and folders, and an export holds up to %d",
                        paths->count, MAX_PATHS);
    }
    double megabytes = 0;
    for (size_t i = 0; i < paths->count; i++) {
        pni_stamp stamp = pni_file_stamp(paths->items[i]);
        megabytes += (double)(stamp.kind == PNI_FILE_REGULAR ? stamp.size : 0) / 1e6;
    }
    return megabytes <= MAX_MEGABYTES ||
           pni_fail(error, "the game's files have %.0f MB, and an export holds up to %d", megabytes,
                    MAX_MEGABYTES);
}

bool pni_contents_find(const pni_names* used, pni_contents* contents, pn_error* error)
{
    finder self = {contents};
    bool found = add_folder(&self, "", false, error);
    for (size_t i = 0; i < used->count && found; i++) {
        found = add_used(&self, used->items[i], error);
    }
    found = found && fits_an_archive(&contents->paths, error);
    pni_names_sort(&contents->paths);
    if (found) {
        find_needs(contents);
    }
    pni_names_free(&self.above);
    pni_map_free(&self.seen, NULL);
    return found;
}

bool pni_contents_pack(const pni_contents* contents, const char* name, const char* archive, pn_error* error)
{
    pni_archive_writer* writer = pni_archive_create(archive, error);
    if (!writer) {
        return false;
    }
    bool packed = pni_archive_add_text(writer, PNI_NAME_FILE, name, error);
    for (size_t i = 0; i < contents->paths.count && packed; i++) {
        packed = pni_archive_add(writer, contents->paths.items[i], contents->paths.items[i], error);
    }
    return pni_archive_finish(writer, packed ? error : NULL);
}
