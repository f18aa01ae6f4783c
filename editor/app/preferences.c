#include "app/preferences.h"

#include "assets/document.h"
#include "base/system.h"

#include <stdio.h>
#include <string.h>

enum {
    VERSION = 1,
    MAX_RECENT = 24,
    MAX_WINDOW_SIDE = 16384,
    USUAL_CLIENTS = 2,
};

static char* user_path(pni_user_folder_kind kind, const char* name)
{
    char* folder = pni_user_folder(kind, &(pn_error){0});
    char* path = folder ? pni_format("%s/pinion/%s", folder, name) : NULL;
    free(folder);
    return path;
}

static char* preferences_path(void)
{
    return user_path(PNI_USER_SETTINGS, "editor.json");
}

char* ed_recovery_folder(void)
{
    return user_path(PNI_USER_STATE, "unsaved");
}

// 0 unless it is in range.
static double read_number(const pni_value* root, const char* key, double low, double high)
{
    const pni_value* member = pni_value_member(root, key);
    double number;
    return member && pni_value_to_number(member, &number) && number >= low && number <= high ? number : 0;
}

static ed_play_def read_multiplayer(const pni_value* object)
{
    int clients = (int)read_number(object, "clients", 1, ED_MOST_CLIENTS);
    const pni_value* headless = pni_value_member(object, "headless");
    return (ed_play_def){
        .clients = clients ? clients : USUAL_CLIENTS,
        .is_server_headless = !headless || headless->kind != PNI_BOOLEAN || headless->boolean,
        .latency = (int)read_number(object, "lag", 0, ED_MOST_LATENCY),
    };
}

static pni_value write_multiplayer(ed_play_def def, pni_arena* arena)
{
    pni_values members = {0};
    pni_values_put(&members, "clients", (pni_value){.kind = PNI_INTEGER, .integer = def.clients});
    pni_values_put(&members, "headless", (pni_value){.kind = PNI_BOOLEAN, .boolean = def.is_server_headless});
    pni_values_put(&members, "lag", (pni_value){.kind = PNI_INTEGER, .integer = def.latency});
    return pni_values_finish(&members, PNI_OBJECT, arena);
}

static ed_preferences read_preferences(const pni_value* root)
{
    ed_preferences self = {
        .layout = ed_dock_read(pni_value_member(root, "layout")),
        .window = {(int)read_number(root, "width", 1, MAX_WINDOW_SIDE),
                   (int)read_number(root, "height", 1, MAX_WINDOW_SIDE)},
        .scale = (float)read_number(root, "scale", 0.5, 4),
        .multiplayer = read_multiplayer(pni_value_member(root, "multiplayer")),
    };
    const pni_value* recent = pni_value_member(root, "recent");
    for (size_t i = 0; recent && recent->kind == PNI_LIST && i < PNI_MIN(recent->count, MAX_RECENT); i++) {
        if (recent->items[i].kind == PNI_STRING) {
            pni_push(self.recent, pni_copy_text(recent->items[i].string));
        }
    }
    return self;
}

static pni_value write_preferences(const ed_preferences* self, pni_arena* arena)
{
    pni_values recent = {0};
    for (size_t i = 0; i < self->recent.count; i++) {
        pni_push(recent, pni_value_text(self->recent.items[i]));
    }
    pni_values members = {0};
    pni_values_put(&members, "version", (pni_value){.kind = PNI_INTEGER, .integer = VERSION});
    pni_values_put(&members, "width", (pni_value){.kind = PNI_INTEGER, .integer = self->window.width});
    pni_values_put(&members, "height", (pni_value){.kind = PNI_INTEGER, .integer = self->window.height});
    pni_values_put(&members, "scale",
                   (pni_value){.kind = PNI_NUMBER, .number = pni_shortest_float(self->scale)});
    pni_values_put(&members, "recent", pni_values_finish(&recent, PNI_LIST, arena));
    pni_values_put(&members, "multiplayer", write_multiplayer(self->multiplayer, arena));
    pni_values_put(&members, "layout", ed_dock_write(self->layout, arena));
    return pni_values_finish(&members, PNI_OBJECT, arena);
}

ed_preferences ed_preferences_load(void)
{
    char* path = preferences_path();
    pni_bytes bytes = {0};
    pni_document document;
    pn_error ignored;
    bool is_read = path && pni_file_read(path, PNI_MEBIBYTE, &bytes, &ignored) &&
                   pni_document_parse(&bytes, &document, &ignored);
    ed_preferences self = read_preferences(is_read ? &document.root : NULL);
    if (is_read) {
        pni_document_free(&document);
    }
    free(bytes.data);
    free(path);
    return self;
}

void ed_preferences_save(ed_preferences* preferences)
{
    pni_arena arena = {0};
    pni_value root = write_preferences(preferences, &arena);
    uint64_t hash = pni_value_hash(0, &root);
    char* path = hash != preferences->hash ? preferences_path() : NULL;
    pn_error error;
    if (path && !pni_document_write(&root, path, &error)) {
        fprintf(stderr, "%s: %s\n", path, error.message);
    }
    preferences->hash = hash;
    free(path);
    pni_arena_free(&arena);
}

void ed_preferences_free(ed_preferences* preferences)
{
    ed_dock_free(preferences->layout);
    pni_names_free(&preferences->recent);
}

void ed_preferences_forget(ed_preferences* preferences, const char* folder)
{
    pni_names kept = {0};
    for (size_t i = 0; i < preferences->recent.count; i++) {
        if (strcmp(preferences->recent.items[i], folder) != 0) {
            pni_push(kept, pni_copy_text(preferences->recent.items[i]));
        }
    }
    pni_names_free(&preferences->recent);
    preferences->recent = kept;
}

void ed_preferences_remember(ed_preferences* preferences, const char* folder)
{
    pni_names latest = {0};
    pni_push(latest, pni_copy_text(folder));
    ed_preferences_forget(preferences, latest.items[0]);
    for (size_t i = 0; i < preferences->recent.count && latest.count < MAX_RECENT; i++) {
        pni_push(latest, pni_copy_text(preferences->recent.items[i]));
    }
    pni_names_free(&preferences->recent);
    preferences->recent = latest;
}
