#include "model/configs.h"

#include "app/config.h"
#include "ecs/field.h"
#include "net/host.h"
#include "physics2d/physics.h"

#include <string.h>

ed_config ed_config_open(ed_project* project, ed_config_part part)
{
    static const pn_type* const types[] = {&pni_game_config_type, &pn_window_settings_type,
                                           &pni_net_def_type};
    ed_config self = {
        .document =
            ed_document_open(project, part == ED_RENDERING_SETTINGS ? ED_RENDERING_CONFIG : ED_GAME_CONFIG),
        .type = types[part],
        .section = part == ED_NETWORK_SETTINGS ? "network" : NULL,
        .data = pni_alloc(types[part]->size),
    };
    const pni_value* root = ed_document_value(self.document);
    const pni_value* members = self.section ? pni_value_member(root, self.section) : root;
    self.members = members && members->kind == PNI_OBJECT ? members : NULL;
    pni_fields_init(self.type, self.data);
    if (part == ED_GAME_SETTINGS) {
        ((pni_game_config*)self.data)->gravity = pni_default_gravity;
    }
    if (self.members && part == ED_RENDERING_SETTINGS) {
        pni_config_read_rendering(NULL, self.data, self.members, self.document->path);
    } else if (self.members) {
        pni_fields_load(NULL, self.type, self.data, self.members, self.document->path,
                        (const char* const[]){NULL});
    }
    return self;
}

void ed_config_close(ed_config* config)
{
    pn_struct_release(config->type, config->data);
    free(config->data);
}

static bool is_channel_of(const ed_config* config, const pn_field* field, const char* key)
{
    bool found = false;
    for (size_t i = 0; i < PNI_BACKGROUND_KEYS; i++) {
        found |= strcmp(key, pni_rendering_other_keys[i]) == 0;
    }
    return found && config->type == &pn_window_settings_type && strcmp(field->name, "background") == 0;
}

static bool is_name_of(const ed_config* config, const pn_field* field, const char* key)
{
    const pn_field* named = pni_field_find(config->type, key);
    return named ? named->offset == field->offset : is_channel_of(config, field, key);
}

const pni_value* ed_config_member(const ed_config* config, const pn_field* field)
{
    for (size_t i = config->members ? config->members->count : 0; i-- > 0;) {
        if (is_name_of(config, field, config->members->items[i].key)) {
            return &config->members->items[i];
        }
    }
    return NULL;
}

static void set(const ed_config* config, const char* key, const pni_value* value)
{
    const char* path[] = {config->section, key, NULL};
    ed_entry_set(config->document->root, path + !config->section, value, 0);
}

// With a NULL key, it is left under none.
static void keep_only(const ed_config* config, const pn_field* field, const char* key, const pni_value* value)
{
    ed_begin(config->document->project, "Change a setting");
    if (key) {
        set(config, key, value);
    }
    for (size_t i = 0; config->members && i < config->members->count; i++) {
        const char* other = config->members->items[i].key;
        if (is_name_of(config, field, other) && (!key || strcmp(key, other) != 0)) {
            set(config, other, NULL);
        }
    }
    ed_end(config->document->project);
}

void ed_config_store(const ed_config* config, const pn_field* field)
{
    const pni_value* member = ed_config_member(config, field);
    const char* key = member && pni_field_find(config->type, member->key) ? member->key : field->name;
    pni_arena arena = {0};
    pni_value value = pni_field_capture(field, config->data, &arena);
    // Empty text is the default, and is no address or file.
    keep_only(config, field, value.kind == PNI_STRING && value.count == 0 ? NULL : key, &value);
    pni_arena_free(&arena);
}

void ed_config_reset(const ed_config* config, const pn_field* field)
{
    keep_only(config, field, NULL, NULL);
}

uint64_t ed_config_look(const ed_config* config)
{
    static const char* const names[] = {"width",         "height",           "background",      "msaa",
                                        "zoom_factor",   "pixels_per_meter", "pixel_art",       "debug_draw",
                                        "canvas_shader", "sharp_ui",         "default_language"};
    pni_arena arena = {0};
    uint64_t hash = 0;
    for (size_t i = 0; i < PNI_COUNT(names); i++) {
        const pn_field* field = pni_field_find(config->type, names[i]);
        if (field) {
            pni_value value = pni_field_capture(field, config->data, &arena);
            hash = pni_value_hash(hash, &value);
        }
    }
    pni_arena_free(&arena);
    return hash;
}
