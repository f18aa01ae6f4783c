// game.config and rendering.config.
#include "ecs/field.h"
#include "panels/setup/plain.h"
#include "panels/setup/setting_field.h"

#include <math.h>

typedef struct settings {
    char* search;
    pni_names files;

    /// Of each part, as the open scenes were made with it.
    uint64_t versions[ED_CONFIG_PARTS];
    uint64_t looks[ED_CONFIG_PARTS];
} settings;

// Whether a part has been saved with another look.
static bool notice_look(ed_project* project, settings* self, ed_config_part part, const char* path)
{
    const ed_document* document = ed_document_open(project, path);
    if (self->looks[part] && (ed_document_is_dirty(document) || document->version == self->versions[part])) {
        return false;
    }
    uint64_t before = self->looks[part];
    ed_config config = ed_config_open(project, part);
    self->versions[part] = document->version;
    self->looks[part] = ed_config_look(&config);
    ed_config_close(&config);
    return self->looks[part] != before;
}

static void update(ed_editor* editor, void* state)
{
    ed_project* project = editor->project;
    if (project->history.depth > 0) {
        return;
    }
    bool has_changed = notice_look(project, state, ED_GAME_SETTINGS, ED_GAME_CONFIG);
    has_changed |= notice_look(project, state, ED_RENDERING_SETTINGS, ED_RENDERING_CONFIG);
    for (size_t i = 0; has_changed && i < project->scenes.count; i++) {
        ed_scene_rebuild(project->scenes.items[i]);
        gui_wake();
    }
}

static void edit(ed_editor* editor, const char* verb, const pn_field* field)
{
    char* label = pni_format("%s %s", verb, field->name);
    ed_editor_edit(editor, label);
    free(label);
}

static bool is_refused(const ed_config* config, const pni_value* member)
{
    const pn_field* field = pni_field_find(config->type, member->key);
    void* scratch = pni_alloc(config->type->size);
    bool is_taken =
        !field || pni_field_write(NULL, config->type, field, scratch, member, config->document->path);
    pn_struct_release(config->type, scratch);
    free(scratch);
    return !is_taken;
}

static void draw_field(ed_editor* editor, settings* self, const ed_config* config, const pn_field* field)
{
    const pni_value* member = ed_config_member(config, field);
    if (gui_property(field->name, field->doc, member != NULL)) {
        edit(editor, "Reset", field);
        ed_config_reset(config, field);
    }
    gui_next_width(fminf(gui_room().size.x, gui_points(360)));
    if (ed_setting_field(config, field, &self->files)) {
        edit(editor, "Set", field);
        ed_config_store(config, field);
    }
    if (member && is_refused(config, member)) {
        gui_push_name(field->name);
        ed_show_fault(editor, config->document, member->line, "the game does not accept this value");
        gui_pop_name();
    }
}

static bool is_shown(const settings* self, const pn_field* field)
{
    return !(field->flags & PN_FIELD_ALIAS) &&
           (gui_matches(self->search, field->name) || gui_matches(self->search, pni_text_of(field->doc)));
}

static void draw_part(ed_editor* editor, settings* self, ed_config_part part, const char* icon,
                      const char* title)
{
    // A search also looks into what is folded.
    if (!gui_header(icon, title, true) && !(self->search && self->search[0])) {
        return;
    }
    ed_config config = ed_config_open(editor->project, part);
    const pni_value* section =
        config.section ? pni_value_member(ed_document_value(config.document), config.section) : NULL;
    gui_push_name(title);
    if (!ed_show_if_broken(editor, config.document) &&
        !ed_show_if_no_object(editor, config.document, section)) {
        for (const pn_field* field = pni_fields(config.type); field->name; field++) {
            if (is_shown(self, field)) {
                draw_field(editor, self, &config, field);
            }
        }
    }
    gui_pop_name();
    ed_config_close(&config);
}

static void draw(ed_editor* editor, void* state)
{
    settings* self = state;
    gui_search_field("search", &self->search);
    gui_region_begin("parts", (pn_vec2){0}, 0);
    draw_part(editor, self, ED_GAME_SETTINGS, GUI_ICON_PLAY, "Game");
    draw_part(editor, self, ED_RENDERING_SETTINGS, GUI_ICON_IMAGE, "Rendering");
    draw_part(editor, self, ED_NETWORK_SETTINGS, GUI_ICON_PLAYERS, "Network");
    gui_region_end();
}

static void release(ed_editor* editor, void* state)
{
    (void)editor;
    settings* self = state;
    free(self->search);
    pni_names_free(&self->files);
}

const ed_panel ed_settings_panel = {
    .name = "Settings",
    .icon = GUI_ICON_SETTINGS,
    .state_size = sizeof(settings),
    .start = update,
    .release = release,
    .update = update,
    .draw = draw,
};
