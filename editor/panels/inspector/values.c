#include "panels/inspector/values.h"

#include "assets/assets.h"
#include "ecs/field.h"
#include "geometry/primitives.h"
#include "model/listing.h"

#include <math.h>
#include <stdio.h>

#define MIXED "\u2014"

enum {
    PAGE_LENGTH = 16
};

static unsigned all_if(bool has_changed)
{
    return has_changed ? ED_ALL_PARTS : 0;
}

static pni_value kept_text(ed_inspector* self, const char* text)
{
    return pni_value_text(pni_arena_text(&self->frame, text, strlen(text)));
}

static unsigned take_text(ed_inspector* self, const char* text, pni_value* value)
{
    *value = text ? kept_text(self, text) : *value;
    return all_if(text);
}

static const char* text_of(const ed_form_row* row)
{
    return row->value.kind == PNI_STRING && !row->mixed ? row->value.string : "";
}

static double number_at(const pni_value* list, size_t index)
{
    double number = 0;
    if (list->kind == PNI_LIST && index < list->count) {
        pni_value_to_number(&list->items[index], &number);
    }
    return number;
}

// Leaves room for icon buttons at the right of the next field.
static void leave_room(int buttons)
{
    gui_next_width(fmaxf(gui_room().size.x - (float)buttons * gui_row_height(), 1));
}

static bool end_button(int from_right, const char* icon, const char* tip)
{
    gui_same_line_right((float)from_right * gui_row_height());
    return gui_icon_button(icon, tip);
}

// Numbers

static gui_number_def number_def(const ed_form_row* row)
{
    const pn_field* field = &row->field;
    bool is_bounded = field->min < field->max;
    gui_number_def def = {field->min,
                          field->max < field->min ? INFINITY : field->max,
                          .unit = field->unit,
                          .is_integer = field->kind == PN_INT,
                          .is_slider = is_bounded && row->is_slider,
                          .mixed = row->mixed};
    // A script may count with a whole number, so a drag keeps it whole.
    bool may_count =
        !row->declared && !is_bounded && row->initial.kind == PNI_INTEGER && row->initial.integer > 1;
    bool is_angle = field->unit && strncmp(field->unit, "degrees", strlen("degrees")) == 0;
    def.speed = may_count || is_angle ? 1 : 0;
    return def;
}

static unsigned edit_number(const ed_form_row* row, pni_value* value)
{
    gui_number_def def = number_def(row);
    double number = 0;
    pni_value_to_number(value, &number);
    bool has_changed = gui_number(row->label, &number, &def);
    *value = ed_form_number(number);
    return all_if(has_changed);
}

static unsigned edit_vector(ed_inspector* self, const ed_form_row* row, pni_value* value)
{
    int count = row->field.kind == PN_VEC2 ? 2 : 3;
    float axes[3];
    for (int i = 0; i < count; i++) {
        axes[i] = (float)number_at(value, (size_t)i);
    }
    gui_number_def def = number_def(row);
    def.unit = NULL; // there is room only in the tip
    unsigned parts = gui_vector(row->label, axes, count, &def);
    pni_values items = {0};
    for (int i = 0; i < count; i++) {
        pni_push(items,
                 ed_form_number(parts >> i & 1 ? pni_shortest_float(axes[i]) : number_at(value, (size_t)i)));
    }
    *value = pni_values_finish(&items, PNI_LIST, &self->frame);
    return parts;
}

static char* describe_bits(uint32_t bits)
{
    if (bits == 0 || bits == UINT32_MAX) {
        return pni_copy_text(bits ? "All" : "None");
    }
    int count = 0;
    for (int bit = 0; bit < 32; bit++) {
        count += (int)(bits >> bit & 1);
    }
    pni_buffer text = {0};
    const char* before = count > 16 ? "All but " : "";
    for (int bit = 0; bit < 32; bit++) {
        if ((bits >> bit & 1) != (count > 16)) {
            pni_buffer_print(&text, "%s%d", before, bit);
            before = ", ";
        }
    }
    return pni_buffer_finish(&text).data;
}

static unsigned edit_bits(const ed_form_row* row, pni_value* value)
{
    uint32_t bits = (uint32_t)value->integer;
    char* shown = describe_bits(bits);
    unsigned parts = 0;
    if (gui_combo_begin(row->label, row->mixed ? MIXED : shown)) {
        for (int bit = 0; bit < 32; bit++) {
            char name[12];
            snprintf(name, sizeof name, "%d", bit);
            bool is_on = (bits & ~row->mixed) >> bit & 1;
            if (bit % 8 != 0) {
                gui_same_line();
            }
            if (gui_tool_button(row->mixed >> bit & 1 ? MIXED : name, name, is_on)) {
                parts = 1u << bit;
                bits = is_on ? bits & ~parts : bits | parts;
            }
        }
        for (int is_all = 1; is_all >= 0; is_all--) {
            if (gui_menu_item(is_all ? "All" : "None", NULL, true)) {
                parts = ED_ALL_PARTS;
                bits = is_all ? UINT32_MAX : 0;
            }
        }
        gui_combo_end();
    }
    free(shown);
    value->integer = bits;
    return parts;
}

// An integer that has words is either one of them or a number.
static unsigned edit_choice(const ed_form_row* row, pni_value* value)
{
    bool is_number = row->field.kind == PN_INT && value->kind != PNI_STRING;
    unsigned parts = 0;
    if (is_number) {
        gui_next_width(gui_room().size.x - 1.5F * gui_row_height() - gui_gap());
        parts = edit_number(row, value);
        gui_same_line();
    }
    if (gui_combo_begin(is_number ? "words" : row->label, row->mixed && !is_number ? MIXED : text_of(row))) {
        if (row->field.kind == PN_INT && gui_menu_check("a number", NULL, is_number) && !is_number) {
            *value = ed_form_number(row->field.min);
            parts = ED_ALL_PARTS;
        }
        for (const char* const* choice = row->field.choices; *choice; choice++) {
            if (gui_menu_check(*choice, NULL, strcmp(*choice, text_of(row)) == 0)) {
                *value = pni_value_text(*choice);
                parts = ED_ALL_PARTS;
            }
        }
        gui_combo_end();
    }
    return parts;
}

static unsigned edit_color(ed_inspector* self, const ed_form_row* row, pni_value* value)
{
    pn_color color = {(uint8_t)number_at(value, 0), (uint8_t)number_at(value, 1),
                      (uint8_t)number_at(value, 2), (uint8_t)number_at(value, 3)};
    pni_parse_color(value->kind == PNI_STRING ? value->string : "", &color);
    bool has_changed = gui_color(row->label, &color, row->mixed);
    char text[10];
    snprintf(text, sizeof text, "#%02x%02x%02x%02x", color.r, color.g, color.b, color.a);
    text[color.a == UINT8_MAX ? 7 : 9] = '\0';
    return take_text(self, has_changed ? text : NULL, value);
}

// Text

static unsigned edit_text(ed_inspector* self, const ed_form_row* row, pni_value* value)
{
    bool has_lines = strchr(text_of(row), '\n');
    leave_room(row->declared && !has_lines);
    const char* typed =
        gui_text_value(row->label, text_of(row), row->mixed ? MIXED : NULL, has_lines ? GUI_MULTILINE : 0);
    unsigned parts = take_text(self, typed, value);
    if (row->declared && !has_lines && end_button(1, GUI_ICON_LIST, "Edit Lines")) {
        gui_popup_open("lines");
    }
    if (gui_popup_begin("lines", gui_points(360))) {
        parts |= take_text(self, gui_text_value("lines", text_of(row), NULL, GUI_MULTILINE), value);
        gui_popup_end();
    }
    return parts;
}

static unsigned edit_json(ed_inspector* self, const ed_form_row* row, pni_value* value)
{
    char* text = pni_json_write(value);
    const char* typed =
        gui_text_value(row->label, row->mixed ? "" : text, row->mixed ? MIXED : "JSON", GUI_WHEN_DONE);
    free(text);
    pni_document document;
    pn_error error;
    if (typed && pni_json_parse(typed, strlen(typed), &document, &error)) {
        *value = pni_value_copy(&document.root, &self->frame);
        pni_document_free(&document);
        return ED_ALL_PARTS;
    }
    if (typed) {
        ed_log(self->editor->project, PN_LOG_ERROR, "\"%s\" is left as it was, since %s is not JSON: %s",
               row->label, typed, error.message);
    }
    return 0;
}

// Files

void ed_inspector_list_files(ed_inspector* self, const pni_shelf* shelf)
{
    pni_names_free(&self->choices);
    self->choices = ed_shelf_names(self->editor->project, shelf);
}

static const char* name_of_file(ed_inspector* self, const pni_shelf* shelf, const char* path)
{
    char* name = ed_form_name_of_file(self->editor->project, shelf, path);
    const char* kept = name ? kept_text(self, name).string : NULL;
    free(name);
    return kept;
}

const char* ed_inspector_offer_files(ed_inspector* self, const pni_shelf* shelf)
{
    const char* name = NULL;
    for (size_t i = 0; i < self->choices.count; i++) {
        const char* file = self->choices.items[i];
        if (gui_picker_choice(ed_file_icon(file), file, NULL)) {
            char* path = pni_project_find(&self->editor->project->files, shelf, file);
            name = path ? name_of_file(self, shelf, path) : NULL;
            free(path);
        }
    }
    return name;
}

const char* ed_inspector_take_file(ed_inspector* self, const pni_shelf* shelf)
{
    const char* path = gui_dragged(ED_DRAG_FILE);
    const char* name = path ? name_of_file(self, shelf, path) : NULL;
    return name && gui_drop(ED_DRAG_FILE) ? name : NULL;
}

static void open_asset(ed_inspector* self, const pni_shelf* shelf, const char* name)
{
    char* path = pni_project_find(&self->editor->project->files, shelf, name);
    if (path) {
        pn_text_set(&self->file_to_open, path);
    }
    free(path);
}

static unsigned edit_asset(ed_inspector* self, const ed_form_row* row, pni_value* value)
{
    const pni_shelf* shelf = &pni_reader_of(row->field.asset)->shelf;
    const char* name = text_of(row);
    leave_room(name[0] ? 2 : 1);
    const char* typed = gui_text_value(row->label, name, row->mixed ? MIXED : "None", GUI_WHEN_DONE);
    unsigned parts = take_text(self, typed, value);
    parts |= take_text(self, ed_inspector_take_file(self, shelf), value);
    if (ed_form_asset_is_missing(&self->form, row->field.asset, name)) {
        gui_draw_rect(gui_item_rect(), gui_ink_color(GUI_ERROR), gui_points(3), gui_points(1.5F));
        gui_tooltip("The project has no such file.");
        gui_mark("missing", gui_item_rect());
    }
    if (name[0] && end_button(2, GUI_ICON_EXTERNAL, "Open")) {
        open_asset(self, shelf, name);
    }
    if (end_button(1, GUI_ICON_FOLDER_OPEN, "Choose")) {
        ed_inspector_list_files(self, shelf);
        gui_popup_open("files");
    }
    if (gui_picker_begin("files")) {
        parts |= take_text(self, ed_inspector_offer_files(self, shelf), value);
        parts |= take_text(self, gui_picker_choice(GUI_ICON_CLOSE, "None", NULL) ? "" : NULL, value);
        gui_picker_end();
    }
    return parts;
}

// A name that is neither a primitive nor a model may be that of a mesh which the game makes.
static unsigned edit_mesh(ed_inspector* self, const ed_form_row* row, pni_value* value)
{
    const pni_shelf* shelf = &pni_reader_of(PN_ASSET_MODEL)->shelf;
    leave_room(1);
    const char* typed = gui_text_value(row->label, text_of(row), row->mixed ? MIXED : "", GUI_WHEN_DONE);
    unsigned parts = take_text(self, typed, value);
    parts |= take_text(self, ed_inspector_take_file(self, shelf), value);
    if (end_button(1, GUI_ICON_FOLDER_OPEN, "Choose")) {
        ed_inspector_list_files(self, shelf);
        gui_popup_open("meshes");
    }
    if (gui_picker_begin("meshes")) {
        for (pni_primitive primitive = PNI_BOX; primitive <= PNI_TORUS; primitive++) {
            const char* name = pni_primitive_names[primitive];
            parts |= take_text(self, gui_picker_choice(GUI_ICON_MODEL, name, NULL) ? name : NULL, value);
        }
        parts |= take_text(self, ed_inspector_offer_files(self, shelf), value);
        gui_picker_end();
    }
    return parts;
}

// Actors

static const char* name_of_actor(const ed_scene* scene, pn_entity entity)
{
    const char* name = pn_actor_name(scene->world, entity);
    return name && name[0] ? name : "(unnamed)";
}

static bool pick_actor(const ed_scene* scene, pn_entity* chosen)
{
    bool has_chosen = gui_picker_choice(GUI_ICON_CLOSE, "None", NULL);
    for (size_t i = 0; i < scene->by_entity.count; i++) {
        const ed_actor* actor = scene->by_entity.items[i];
        if (actor && actor->entity && !actor->is_hidden &&
            gui_picker_choice(GUI_ICON_ACTOR, name_of_actor(scene, actor->entity), actor->id)) {
            *chosen = actor->entity;
            has_chosen = true;
        }
    }
    return has_chosen;
}

static unsigned edit_actor(ed_inspector* self, const ed_form_row* row, pni_value* value)
{
    const ed_scene* scene = self->form.scene;
    pn_entity target = pni_value_entity(value);
    pn_entity chosen = 0;
    bool has_chosen = false;
    const char* shown = row->mixed ? MIXED : target ? name_of_actor(scene, target) : "None";
    ed_actor* const* dragged = gui_dragged(ED_DRAG_ACTOR);
    if (gui_picker_field(row->label, GUI_ICON_ACTOR, shown)) {
        has_chosen = pick_actor(scene, &chosen);
        gui_picker_end();
    } else if (dragged && (*dragged)->scene == scene) {
        chosen = (*dragged)->entity;
        has_chosen = gui_drop(ED_DRAG_ACTOR);
    }
    *value = pni_value_reference(chosen, &self->frame);
    return all_if(has_chosen);
}

// Lists

static bool edit_part(ed_inspector* self, const pn_field* field, const char* label, pni_value* value)
{
    ed_form_row row = {.label = label, *field, field, *value};
    pni_value changed = *value;
    gui_push_name(label);
    bool has_changed = ed_inspector_value(self, &row, &changed);
    gui_pop_name();
    *value = has_changed ? changed : *value;
    return has_changed;
}

static bool edit_members(ed_inspector* self, const pn_type* element, pni_value* item)
{
    pni_value* members = pni_arena_alloc(&self->frame, (item->count + 1) * sizeof *members);
    bool has_changed = false;
    gui_indent(gui_points(10));
    for (size_t i = 0; i < item->count; i++) {
        const pn_field* field = pni_field_find(element, item->items[i].key);
        members[i] = item->items[i];
        if (!field) {
            gui_property_in(GUI_ERROR, members[i].key, "The type has no such field. It is kept.", NULL);
            char* text = pni_json_write(&members[i]);
            gui_text_in(GUI_DIM, "%s", text);
            free(text);
            continue;
        }
        gui_property(field->name, field->doc, false);
        has_changed |= edit_part(self, field, field->name, &members[i]);
        members[i].key = field->name;
    }
    gui_indent(-gui_points(10));
    item->items = members;
    return has_changed;
}

static bool rearrange(pni_values* items, size_t index)
{
    pni_value* item = &items->items[index];
    pni_value moved = *item;
    int step = -(int)gui_menu_item("Move Up", NULL, index > 0);
    step += gui_menu_item("Move Down", NULL, index + 1 < items->count);
    *item = item[step];
    item[step] = moved;
    if (gui_menu_item("Remove", NULL, true)) {
        memmove(item, item + 1, (--items->count - index) * sizeof *item);
        return true;
    }
    return step != 0;
}

static bool edit_item(ed_inspector* self, const pn_field* list, pni_values* items, size_t index)
{
    char label[24];
    snprintf(label, sizeof label, "%zu", index + 1);
    gui_push_name(label);
    if (gui_tool_button(label, "Move or Remove", false)) {
        gui_popup_open("item");
    }
    bool has_changed = false;
    if (pni_is_bare(list->element)) {
        pn_field field = *list->element->fields;
        field.asset = list->asset ? list->asset : field.asset;
        gui_same_line();
        has_changed = edit_part(self, &field, "value", &items->items[index]);
    } else {
        has_changed = edit_members(self, list->element, &items->items[index]);
    }
    if (gui_popup_begin("item", 0)) {
        has_changed |= rearrange(items, index);
        gui_popup_end();
    }
    gui_pop_name();
    return has_changed;
}

// Returns the first item that shows.
static size_t turn_pages(ed_inspector* self, const char* name, size_t count, bool goes_to_end)
{
    size_t last = (PNI_MAX(count, 1) - 1) / PAGE_LENGTH;
    if (last == 0) {
        return 0;
    }
    size_t page = goes_to_end ? last : PNI_MIN((uintptr_t)pni_map_get(&self->pages, name), last);
    page -= end_button(3, GUI_ICON_BACK, "Earlier Items") && page > 0;
    page += end_button(2, GUI_ICON_FORWARD, "Later Items") && page < last;
    pni_map_set(&self->pages, name, (void*)(uintptr_t)page);
    return page * PAGE_LENGTH;
}

static unsigned edit_list(ed_inspector* self, const ed_form_row* row, pni_value* value)
{
    if (row->mixed) {
        return all_if(gui_button(MIXED " Make All Like the First"));
    }
    pni_values items = {0};
    for (size_t i = 0; i < value->count; i++) {
        pni_push(items, value->items[i]);
    }
    char count[40];
    snprintf(count, sizeof count, items.count == 1 ? "%zu item" : "%zu items", items.count);
    gui_space((pn_vec2){gui_text_size(count).x, gui_row_height()});
    gui_draw_label(gui_item_rect(), 0, gui_ink_color(GUI_DIM), count);
    bool has_changed = end_button(1, GUI_ICON_ADD, "Add Item");
    if (has_changed) {
        pni_push(items, ed_form_new_item(row->field.element, &self->frame));
    }
    size_t first = turn_pages(self, row->field.name, items.count, has_changed);
    gui_indent(gui_points(10));
    for (size_t i = first; i < PNI_MIN(items.count, first + PAGE_LENGTH); i++) {
        has_changed |= edit_item(self, &row->field, &items, i);
    }
    gui_indent(-gui_points(10));
    *value = pni_values_finish(&items, PNI_LIST, &self->frame);
    return all_if(has_changed);
}

unsigned ed_inspector_value(ed_inspector* self, const ed_form_row* row, pni_value* value)
{
    const pn_field* field = &row->field;
    switch (field->kind) {
    case PN_BOOL:
        *value = (pni_value){PNI_BOOLEAN, .boolean = value->kind == PNI_BOOLEAN && value->boolean};
        return all_if(gui_check_field(row->label, &value->boolean, row->mixed));
    case PN_INT:
    case PN_FLOAT:
    case PN_ENUM:
        return field->flags & PN_FIELD_BITS ? edit_bits(row, value)
               : field->choices             ? edit_choice(row, value)
                                            : edit_number(row, value);
    case PN_TEXT:
        return field->flags & PN_FIELD_MESH ? edit_mesh(self, row, value)
               : field->asset               ? edit_asset(self, row, value)
                                            : edit_text(self, row, value);
    case PN_VEC2:
    case PN_VEC3:
    case PN_ROTATION:
        return edit_vector(self, row, value);
    case PN_COLOR:
        return edit_color(self, row, value);
    case PN_ENTITY:
        return edit_actor(self, row, value);
    case PN_LIST:
        return row->kind == ED_ROW_JSON ? edit_json(self, row, value) : edit_list(self, row, value);
    }
    return 0;
}
