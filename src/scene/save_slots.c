#include "scene/save_slots.h"

#include "assets/document.h"
#include "base/log.h"
#include "base/system.h"
#include "ecs/field.h"
#include "ecs/world.h"

#include <errno.h>
#include <stdio.h>

#define EXTENSION ".save"
#define FORBIDDEN "/\\:*?\"<>|"

enum {
    VERSION = 1,
    LONGEST_NAME = 100,
};

typedef struct slots {
    char* game; // the name of its folder, once that has been needed
} slots;

static const pn_type slots_type = {
    PN_TYPE(slots, "SaveSlots"),
    PN_FIELDS({PN_FIELD(slots, game, PN_TEXT), .flags = PN_FIELD_COSMETIC}),
};

// These are what no common file system takes, so that a game's saves can move between them.
static bool may_stand(const char* name, size_t index)
{
    unsigned char byte = (unsigned char)name[index];
    return byte >= ' ' && byte != 0x7f && !strchr(FORBIDDEN, byte) && (index > 0 || byte != '.');
}

static bool is_slot_name(const char* name)
{
    size_t length = 0;
    while (may_stand(name, length)) {
        length++;
    }
    return !name[length] && length > 0 && length <= LONGEST_NAME && pni_is_utf8(name, length);
}

void pn_save_set_game(pn_world* world, const char* title)
{
    size_t length = PNI_MIN(strlen(title), LONGEST_NAME);
    while (length > 0 && (title[length] & 0xc0) == 0x80) {
        length--; // not in the middle of a character
    }
    char* name = pni_copy_span(title, length);
    for (size_t i = 0; i < length; i++) {
        if (!may_stand(name, i)) {
            name[i] = '_';
        }
    }
    pn_text_set(&((slots*)pn_resource_add(world, &slots_type))->game, name);
    free(name);
}

char* pni_project_name(const pni_project* project)
{
    pni_bytes kept;
    if (pni_project_read(project, PNI_NAME_FILE, PNI_MEBIBYTE, &kept, &(pn_error){0})) {
        return kept.data;
    }
    // The project may have been given as "." or "..".
    char* folder = pni_project_full_path(project, "");
    char* path = pni_path_absolute(folder);
    const char* name = "_";
    int levels_up = 0;
    for (char* slash; levels_up >= 0 && (slash = strrchr(path, '/')); *slash = '\0') {
        if (strcmp(slash, "/..") == 0) {
            levels_up++;
        } else if (slash[1] && strcmp(slash, "/.") != 0 && --levels_up < 0) {
            name = slash + 1;
        }
    }
    char* copy = pni_copy_text(name);
    free(path);
    free(folder);
    return copy;
}

static void name_after_title(pn_world* world)
{
    char* path = pni_project_resolve(pni_project_of(world), "resources/game.config");
    pni_document* config = path ? pni_asset_decode(world, &pni_config_reader, path, &(pn_error){0}) : NULL;
    if (config) {
        const pni_value* title = pni_value_member(&config->root, "game_title");
        pn_save_set_game(world, title && title->kind == PNI_STRING ? title->string : "");
        pni_config_reader.release(config);
    }
    free(path);
}

static const char* game_name(pn_world* world)
{
    const slots* self = pn_resource_add(world, &slots_type);
    if (!self->game) {
        name_after_title(world);
    }
    if (!self->game) {
        char* name = pni_project_name(pni_project_of(world));
        pn_save_set_game(world, name);
        free(name);
    }
    return self->game;
}

static char* game_folder(pn_world* world, pn_error* error)
{
    const pni_sandbox* sandbox = pni_sandbox_of(world);
    if (sandbox && sandbox->folder) {
        return pni_format("%s/saves", sandbox->folder);
    }
    pn_error cause;
    char* data = pni_user_folder(PNI_USER_DATA, &cause);
    if (!data) {
        pni_fail(error, "there is no folder for saves, since %.200s", cause.message);
        return NULL;
    }
    char* folder = pni_format("%s/pinion/%s", data, game_name(world));
    free(data);
    return folder;
}

static char* slot_path(pn_world* world, const char* slot, pn_error* error)
{
    if (!is_slot_name(slot)) {
        pni_fail(error,
                 "\"%.100s\" cannot name a save slot; use 1 to %d bytes of UTF-8, with no dot in front and "
                 "none of " FORBIDDEN,
                 slot, LONGEST_NAME);
        return NULL;
    }
    char* folder = game_folder(world, error);
    char* path = folder ? pni_format("%s/%s" EXTENSION, folder, slot) : NULL;
    free(folder);
    if (path) {
        pni_witness_file(world, PNI_USE_SLOT, slot, path);
    }
    return path;
}

void pni_slot_plant(pn_world* world, const char* slot, const char* contents, size_t size)
{
    pn_error ignored;
    char* path = slot_path(world, slot, &ignored);
    if (path) {
        contents ? (void)pni_file_write(path, contents, size, &ignored) : (void)remove(path);
    }
    free(path);
}

bool pni_is_saved_scene(const char* path)
{
    char* folded = pni_fold(path);
    bool is_shipped = strstr(folded, "resources/") || strstr(folded, "resources\\");
    free(folded);
    return !is_shipped && (pni_has_suffix(path, ".scene") || pni_has_suffix(path, ".bscene"));
}

// Ends an operation that may have changed the slot, and frees the path.
static bool finish_change(pn_world* world, const char* slot, char* path, bool done, pn_error* error)
{
    if (path) {
        pni_witness_file(world, PNI_USE_SAVED, slot, path);
    }
    free(path);
    return pni_witness_outcome(world, done, error);
}

static bool parse(const pni_bytes* bytes, pni_document* document, pn_error* error)
{
    if (!pni_document_parse(bytes, document, error)) {
        return false;
    }
    const pni_value* data = pni_value_member(&document->root, "data");
    if (!data || data->kind < PNI_LIST) {
        pni_document_free(document);
        return pni_fail(error, "it has no list or object \"data\"");
    }
    document->root = *data;
    return true;
}

static bool read_file(const char* path, pni_document* document, pn_error* error)
{
    *document = (pni_document){0};
    pni_bytes bytes;
    if (pni_file_stamp(path).kind == PNI_FILE_ABSENT) {
        return true;
    }
    if (!pni_file_read(path, PNI_DOCUMENT_LIMIT, &bytes, error)) {
        return false;
    }
    pn_error cause;
    bool parsed = parse(&bytes, document, &cause);
    free(bytes.data);
    return parsed || pni_fail_at(error, path, cause.line, "this save cannot be read, and is left alone: %s",
                                 cause.message);
}

static bool read_witnessed(pn_world* world, const char* path, pni_document* document, pn_error* error)
{
    bool read = read_file(path, document, error);
    if (pni_witness_outcome(world, read, error)) {
        return true;
    }
    if (read) {
        pni_document_free(document);
    }
    return false;
}

bool pni_slot_read(pn_world* world, const char* slot, pni_document* document, pn_error* error)
{
    char* path = slot_path(world, slot, error);
    bool read = path && read_witnessed(world, path, document, error);
    free(path);
    return read;
}

// A game that cannot read a save starts afresh. Its next write must not destroy what could still be mended.
static bool may_replace(const char* path, pn_error* error)
{
    pni_document old;
    if (!read_file(path, &old, error)) {
        return false;
    }
    pni_document_free(&old);
    return true;
}

bool pni_slot_write(pn_world* world, const char* slot, const pni_value* data, pn_error* error)
{
    pni_value members[] = {{.kind = PNI_INTEGER, .key = "version", .integer = VERSION}, *data};
    members[1].key = "data";
    pni_value root = {.kind = PNI_OBJECT, .items = members, .count = PNI_COUNT(members)};
    char* path = slot_path(world, slot, error);
    bool written = path && may_replace(path, error) && pni_document_write(&root, path, error);
    return finish_change(world, slot, path, written, error);
}

pni_names pni_slot_list(pn_world* world)
{
    char* folder = game_folder(world, &(pn_error){0});
    pni_names files = folder ? pni_folder_list(folder) : (pni_names){0};
    pni_names names = {0};
    for (size_t i = 0; i < files.count; i++) {
        char* dot = strrchr(files.items[i], '.');
        if (dot && strcmp(dot, EXTENSION) == 0) {
            *dot = '\0';
            if (strcmp(files.items[i], PNI_BINDINGS_SLOT) != 0 && pn_save_exists(world, files.items[i])) {
                pni_push(names, pni_copy_text(files.items[i]));
            }
        }
    }
    pni_names_sort(&names);
    pni_names_free(&files);
    free(folder);
    return names;
}

static pn_entity no_entity(void* context, pn_entity entity)
{
    (void)context, (void)entity;
    return 0;
}

static bool is_saved(const pn_field* field)
{
    return field->kind != PN_ENTITY && !(field->flags & (PN_FIELD_ALIAS | PN_FIELD_TRANSIENT));
}

bool pn_save_write(pn_world* world, const char* slot, const pn_type* type, const void* data, pn_error* error)
{
    pni_type_check(type);

    // An entity in a list's item would name another in the next run.
    void* copy = pni_alloc(type->size);
    pni_fields_copy(type, copy, data);
    pni_fields_remap(type, copy, no_entity, NULL);

    pni_arena arena = {0};
    pni_values members = {0};
    for (const pn_field* field = pni_fields(type); field->name; field++) {
        if (is_saved(field)) {
            pni_values_put(&members, field->name, pni_field_capture(field, copy, &arena));
        }
    }
    pni_value object = pni_values_finish(&members, PNI_OBJECT, &arena);
    pn_error cause;
    bool written = pni_outcome(world, pni_slot_write(world, slot, &object, &cause), &cause, error);
    pni_arena_free(&arena);
    pn_struct_release(type, copy);
    free(copy);
    return written;
}

static bool store(pn_world* world, const char* path, const pn_type* type, void* data, pn_error* error)
{
    pni_document document;
    if (!read_witnessed(world, path, &document, error)) {
        return false;
    }
    pni_value_kind kind = document.root.kind;
    for (const pn_field* field = pni_fields(type); field->name; field++) {
        const pni_value* member = pni_value_member(&document.root, field->name);
        if (member && is_saved(field)) {
            pni_field_write(world, type, field, data, member, path);
        }
    }
    pni_document_free(&document);
    return kind == PNI_OBJECT ||
           pni_fail_at(error, path, 0, kind == PNI_NULL ? "there is no such save" : "this save is a list");
}

bool pn_save_read(pn_world* world, const char* slot, const pn_type* type, void* data, pn_error* error)
{
    pni_type_check(type);
    pn_error cause;
    char* path = slot_path(world, slot, &cause);
    bool is_empty = path && pni_file_stamp(path).kind == PNI_FILE_ABSENT; // as on every first launch
    bool read = path && store(world, path, type, data, &cause);
    free(path);
    return (error || !is_empty) && pni_outcome(world, read, &cause, error);
}

bool pn_save_exists(pn_world* world, const char* slot)
{
    char* path = slot_path(world, slot, &(pn_error){0});
    bool exists = path && pni_file_stamp(path).kind == PNI_FILE_REGULAR;
    free(path);
    return exists;
}

bool pn_save_delete(pn_world* world, const char* slot, pn_error* error)
{
    pn_error cause;
    char* path = slot_path(world, slot, &cause);
    bool gone = path && (remove(path) == 0 || errno == ENOENT ||
                         pni_fail_at(&cause, path, 0, "cannot be deleted: %s", strerror(errno)));
    return pni_outcome(world, finish_change(world, slot, path, gone, &cause), &cause, error);
}

void pn_save_each(pn_world* world, pn_slot_fn* visit, void* context)
{
    pni_names names = pni_slot_list(world);
    for (size_t i = 0; i < names.count; i++) {
        visit(world, names.items[i], context);
    }
    pni_names_free(&names);
}
