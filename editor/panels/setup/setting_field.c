#include "panels/setup/setting_field.h"

#include "app/editor.h"
#include "assets/document.h"
#include "assets/image.h"
#include "assets/shader.h"
#include "assets/string_table.h"
#include "ecs/field.h"
#include "model/listing.h"

#include <stdio.h>
#include <string.h>

// NULL for text that names no file.
static const pni_shelf* shelf_of(const pn_field* field)
{
    if (strcmp(field->name, "initial_scene") == 0) {
        return &pni_scene_reader.shelf;
    }
    if (strcmp(field->name, "default_language") == 0) {
        return &pni_string_table_reader.shelf;
    }
    if (field->asset == PN_ASSET_SHADER) {
        return &pni_shader_reader.shelf;
    }
    return field->asset == PN_ASSET_IMAGE ? &pni_image_reader.shelf : NULL;
}

// Those on the shelf go without their extensions.
static pni_names list_names(const ed_project* project, const pni_shelf* shelf)
{
    ed_project bare = {.files = {.root = pni_copy_text(project->folder)}};
    pni_names names = ed_shelf_names(&bare, shelf);
    for (size_t i = 0; i < names.count; i++) {
        if (pni_project_stamp(&bare.files, names.items[i]).kind == PNI_FILE_ABSENT) {
            *strrchr(names.items[i], '.') = '\0';
        }
    }
    pni_project_free(&bare.files);
    return names;
}

static bool pick_file(const ed_project* project, const pn_field* field, char** text, pni_names* files)
{
    const pni_shelf* shelf = shelf_of(field);
    const char* icon = ed_file_icon(shelf->extensions[0]);
    if (!gui_picker_field(field->name, icon, *text && **text ? *text : "None")) {
        return false;
    }
    if (gui_is_appearing()) {
        pni_names_free(files);
        *files = list_names(project, shelf);
    }
    const char* chosen = NULL;
    for (size_t i = 0; i < files->count; i++) {
        chosen = gui_picker_choice(icon, files->items[i], NULL) ? files->items[i] : chosen;
    }
    chosen = gui_picker_choice(GUI_ICON_CLOSE, "None", NULL) ? "" : chosen;
    gui_picker_end();
    if (chosen) {
        pn_text_set(text, chosen);
    }
    return chosen != NULL;
}

static bool type_text(const pn_field* field, char** text)
{
    const char* typed = gui_text_value(field->name, *text, NULL, 0);
    if (typed) {
        pn_text_set(text, typed);
    }
    return typed != NULL;
}

static pni_digits choice_label(const pn_field* field, int32_t number)
{
    pni_digits label;
    int32_t word = number - pni_first_choice(field);
    if (word >= 0) {
        snprintf(label.text, sizeof label.text, "%s", field->choices[word]);
    } else {
        snprintf(label.text, sizeof label.text, "%d", number);
    }
    return label;
}

// The numbers of its range, and then its words.
static bool choose(const pn_field* field, int32_t* number)
{
    int32_t before = *number;
    if (gui_combo_begin(field->name, choice_label(field, before).text)) {
        int32_t first_word = pni_first_choice(field);
        for (int32_t i = (int32_t)field->min; i < first_word || field->choices[i - first_word]; i++) {
            *number = gui_menu_check(choice_label(field, i).text, NULL, i == before) ? i : *number;
        }
        gui_combo_end();
    }
    return *number != before;
}

bool ed_setting_field(const ed_config* config, const pn_field* field, pni_names* files)
{
    void* value = (char*)config->data + field->offset;
    gui_number_def def = {field->min, field->max, .unit = field->unit};
    switch (field->kind) {
    case PN_BOOL:
        return gui_check_field(field->name, value, false);
    case PN_INT:
    case PN_ENUM:
        return field->choices ? choose(field, value) : gui_int(field->name, value, &def);
    case PN_FLOAT:
        return gui_float(field->name, value, &def);
    case PN_VEC2:
        return gui_vector(field->name, value, 2, &def) != 0;
    case PN_COLOR:
        return gui_color(field->name, value, false);
    case PN_TEXT:
        return shelf_of(field) ? pick_file(config->document->project, field, value, files)
                               : type_text(field, value);
    default:
        gui_text_in(GUI_DIM, "Set this in the file");
        return false;
    }
}
