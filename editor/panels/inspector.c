// The Inspector shows the form of the selection.
#include "panels/inspector/values.h"
#include "scene/stage.h"

enum {
    // A large selection is compared over several frames.
    ACTORS_PER_FRAME = 48
};

// Rows

static char* describe(const ed_form_section* section, const ed_form_row* row)
{
    const pn_field* field = &row->field;
    pni_buffer text = {0};
    pni_buffer_print(&text, "%s", field->name);
    if (field->unit) {
        pni_buffer_print(&text, " (%s)", field->unit);
    }
    if (field->min < field->max) {
        pni_buffer_print(&text, ", from %g to %g", field->min, field->max);
    } else if (field->min > field->max) {
        pni_buffer_print(&text, ", at least %g", field->min);
    }
    if (field->doc) {
        pni_buffer_print(&text, "\n%s", field->doc);
    }
    if (row->is_unknown) {
        pni_buffer_print(&text, section->type ? "\nThe type has no such field. It is kept."
                                              : "\nIt has no default.");
    }
    if (row->is_override) {
        pni_buffer_print(&text, "\nIt overrides the template's. Right-click to apply it.");
    }
    return pni_buffer_finish(&text).data;
}

static void offer(ed_inspector* self, const ed_form_section* section, const ed_form_row* row,
                  const char* label, ed_form_action action, bool is_enabled)
{
    if (gui_menu_item(label, NULL, is_enabled)) {
        ed_form_do(&self->form, section, row, action);
    }
}

static void draw_label(ed_inspector* self, const ed_form_section* section, const ed_form_row* row)
{
    bool has_button = row->is_changed && section->kind != ED_SECTION_ACTOR;
    const char* reset = row->is_unknown ? "Remove Field" : "Reset to Default";
    gui_ink ink = row->is_override ? GUI_WARNING : row->is_unknown && section->type ? GUI_ERROR : GUI_TEXT;
    char* tip = describe(section, row);
    if (gui_property_in(ink, row->label, tip,
                        row->is_override ? "Revert to Template"
                        : has_button     ? reset
                                         : NULL)) {
        ed_form_do(&self->form, section, row, row->is_override ? ED_FORM_REVERT : ED_FORM_RESET);
    }
    free(tip);
    if (gui_context_menu_begin("menu")) {
        offer(self, section, row, "Revert to Template", ED_FORM_REVERT, row->is_override);
        offer(self, section, row, "Apply to Template", ED_FORM_APPLY, row->is_override);
        offer(self, section, row, reset, ED_FORM_RESET, row->is_changed);
        gui_popup_end();
    }
}

static bool is_held(void)
{
    return gui_active_id() != 0 && gui_read_input().left.is_down;
}

static void pay_what_is_owed(ed_inspector* self)
{
    if (self->owed.row && !is_held()) {
        ed_form_set(&self->form, self->owed.section, self->owed.row, &self->owed.row->value,
                    self->owed.parts);
        self->owed.row = NULL;
        self->owed.parts = 0;
    }
}

static void draw_value(ed_inspector* self, const ed_form_section* section, const ed_form_row* row)
{
    pni_value value = row->value;
    unsigned parts = ed_inspector_value(self, row, &value);
    if (!parts) {
        return;
    }
    char* label = pni_format("Set %s", row->label);
    ed_editor_edit(self->editor, label);
    free(label);
    bool is_crowd = self->editor->project->selection.count > ED_SAMPLE_SIZE;
    if (row == self->owed.row || (is_crowd && is_held() && !self->owed.row)) {
        self->owed.section = section;
        self->owed.row = (ed_form_row*)row;
        self->owed.row->value = pni_value_copy(&value, &self->form.arena);
        self->owed.row->mixed &= ~parts;
        self->owed.parts |= parts;
        ed_form_set_sample(&self->form, section, row, &value, parts);
    } else {
        ed_form_set(&self->form, section, row, &value, parts);
    }
}

static void draw_row(ed_inspector* self, const ed_form_section* section, const ed_form_row* row)
{
    if (row->field.name) {
        gui_push_name(row->field.name);
        draw_label(self, section, row);
        draw_value(self, section, row);
        gui_pop_name();
    } else if (row->kind == ED_ROW_HEADING) {
        gui_push_font(GUI_BOLD, 1);
        gui_text("%s", row->label);
        gui_pop_font();
    } else if (row->kind != ED_ROW_BUTTON) {
        gui_paragraph(row->kind == ED_ROW_NOTE ? GUI_DIM : GUI_ERROR, "%s", row->label);
    } else if (gui_button(row->label)) {
        ed_editor_edit(self->editor, row->label);
        ed_form_set_all(&self->form, section, &row->value);
    }
}

static void draw_rows(ed_inspector* self, const ed_form_section* section)
{
    // What was being typed for one actor must not go to the next.
    gui_push_id(self->form.versions[0]);
    for (size_t i = 0; i < section->rows.count; i++) {
        if (ed_form_shows(section, &section->rows.items[i])) {
            draw_row(self, section, &section->rows.items[i]);
        }
    }
    gui_pop_name();
}

// Sections

static void draw_new_field(ed_inspector* self, const ed_form_section* section)
{
    static const char* const kinds[][2] = {
        {"Number", "0"},
        {"Text", "\"\""},
        {"True or False", "false"},
        {"Actor", "null"},
        {"Vector2", "{\"" PNI_VECTOR_KEY "\": [0, 0]}"},
        {"Vector3", "{\"" PNI_VECTOR_KEY "\": [0, 0, 0]}"},
        {"Table", "[]"},
    };
    if (gui_is_appearing()) {
        pn_text_set(&self->new_field, NULL);
        gui_focus_next();
    }
    gui_text_field("name", &self->new_field, "Its name, and then its kind", 0);
    const char* name = self->new_field;
    bool is_free = name && name[0] && strcmp(name, "type") != 0 && strcmp(name, "enabled") != 0;
    for (size_t i = 0; i < PNI_COUNT(kinds); i++) {
        pni_document parsed;
        if (gui_menu_item(kinds[i][0], NULL, is_free) &&
            pni_json_parse(kinds[i][1], strlen(kinds[i][1]), &parsed, &(pn_error){0})) {
            parsed.root.key = name;
            ed_editor_edit(self->editor, "Add a field");
            ed_form_set_all(&self->form, section,
                            &(pni_value){PNI_OBJECT, .count = 1, .items = &parsed.root});
            pni_document_free(&parsed);
        }
    }
}

static void draw_section_menu(ed_inspector* self, const ed_form_section* section)
{
    if (section->script && gui_menu_item("Open Script", NULL, true)) {
        pn_text_set(&self->file_to_open, section->script);
    }
    offer(self, section, NULL, "Revert to Template", ED_FORM_REVERT, section->is_override);
    offer(self, section, NULL, "Apply to Template", ED_FORM_APPLY, section->is_override);
    offer(self, section, NULL, "Remove", ED_FORM_REMOVE, true);
}

static bool draw_header(ed_inspector* self, const ed_form_section* section)
{
    const char* type = section->key ? section->type_name : "Transform";
    const char* icon = !section->key     ? GUI_ICON_MOVE
                       : section->type   ? GUI_ICON_COMPONENT
                       : section->script ? GUI_ICON_SCRIPT
                                         : GUI_ICON_ERROR;
    char* label = section->key && strcmp(section->key, type) != 0 ? pni_format("%s (%s)", type, section->key)
                                                                  : pni_copy_text(type);
    bool is_open = gui_header(icon, label, true);
    free(label);
    gui_tooltip(section->type ? section->type->doc : section->script);
    pn_rect bar = gui_item_rect();
    if (section->is_override) {
        gui_fill(gui_cut_left(&bar, gui_points(3)), GUI_WARNING);
    }
    bool opens_menu = gui_item_is_hovered() && gui_read_input().right.released;
    if (section->key) {
        gui_same_line_right(2 * gui_row_height());
        draw_value(self, section, &section->enabled);
        gui_tooltip("Enabled");
    }
    gui_same_line_right(gui_row_height());
    if (gui_icon_button(GUI_ICON_MORE, "More") || opens_menu) {
        gui_popup_open("more");
    }
    if (gui_popup_begin("more", 0)) {
        draw_section_menu(self, section);
        gui_popup_end();
    }
    return is_open;
}

static void draw_component(ed_inspector* self, const ed_form_section* section)
{
    if (!draw_header(self, section)) {
        return;
    }
    if (!section->type && !section->script) {
        gui_paragraph(GUI_ERROR, "There is no type or script of this name. Its fields are kept. If it is in "
                                 "C, press Ctrl+B to build.");
    }
    draw_rows(self, section);
    if (!section->type && gui_button(GUI_ICON_ADD " Add Field")) {
        gui_popup_open("new field");
    }
    if (gui_popup_begin("new field", gui_points(240))) {
        draw_new_field(self, section);
        gui_popup_end();
    }
}

static void draw_section(ed_inspector* self, const ed_form_section* section)
{
    gui_push_name(section->key ? section->key : section->type ? "Transform" : "Actor");
    if (section->kind == ED_SECTION_ACTOR) {
        draw_rows(self, section);
    } else if (section->kind == ED_SECTION_REMOVED) {
        if (gui_property(section->key, "The template has this component.", true)) {
            ed_form_do(&self->form, section, NULL, ED_FORM_REVERT);
        }
        gui_text_in(GUI_DIM, "Removed");
    } else if (!section->is_lacking) {
        draw_component(self, section);
    } else if (section->kind == ED_SECTION_TRANSFORM &&
               gui_button_sized("Add Transform", gui_room().size.x, false)) {
        ed_form_add_transform(&self->form);
    }
    gui_pop_name();
}

static int by_name(const void* left, const void* right)
{
    return strcmp((*(const pn_type* const*)left)->name, (*(const pn_type* const*)right)->name);
}

static const char* offer_types(const pn_world* world)
{
    PNI_ARRAY(const pn_type*) types = {0};
    const pn_type* type;
    for (size_t i = 0; (type = pn_registered(world, i)); i++) {
        if (!pn_resource(world, type)) {
            pni_push(types, type);
        }
    }
    pni_sort(types.items, types.count, sizeof(const pn_type*), by_name);
    const char* chosen = NULL;
    for (size_t i = 0; i < types.count; i++) {
        if (gui_picker_choice(GUI_ICON_COMPONENT, types.items[i]->name, types.items[i]->doc)) {
            chosen = types.items[i]->name;
        }
    }
    free(types.items);
    return chosen;
}

// Returns the type that has been chosen, which the caller frees; or NULL.
static char* draw_adder(ed_inspector* self)
{
    if (gui_button_sized("Add Component", gui_room().size.x, false)) {
        ed_inspector_list_files(self, &pni_script_shelf);
        gui_popup_open("types");
    }
    const char* name = ed_inspector_take_file(self, &pni_script_shelf);
    if (gui_picker_begin("types")) {
        const char* type = offer_types(self->form.scene->world);
        const char* script = ed_inspector_offer_files(self, &pni_script_shelf);
        name = type ? type : script;
        gui_picker_end();
    }
    return name ? pni_copy_text(name) : NULL;
}

// Another selection is shown from its top. A component that has just been added is the last, and comes into
// view.
static void draw_sections(ed_inspector* self, uint64_t selection_version)
{
    float height = gui_room().size.y;
    gui_region_begin("sections", (pn_vec2){0}, 0);
    pn_rect last = gui_room();
    if (self->selection_version != selection_version) {
        self->selection_version = selection_version;
        gui_scroll_to((pn_rect){last.position, {1, 1}});
    }
    for (size_t i = 0; i < self->form.sections.count; i++) {
        last = gui_room();
        draw_section(self, &self->form.sections.items[i]);
    }
    if (self->has_added) {
        last.size.y = PNI_MIN(gui_room().position.y - last.position.y, height - gui_points(16));
        gui_scroll_to(last);
        self->has_added = false;
    }
    gui_region_end();
}

// The panel

static void draw(ed_editor* editor, void* state)
{
    ed_inspector* self = state;
    const ed_form* form = &self->form;
    if (!self->owed.row) {
        ed_form_update(&self->form, ACTORS_PER_FRAME);
    }
    size_t count = editor->project->selection.count;
    if (count == 0) {
        gui_placeholder("Select an actor");
        return;
    }
    if (count > 1) {
        gui_text_in(GUI_DIM, form->compared < count ? "%zu actors, being compared" : "%zu actors", count);
    }
    char* added = draw_adder(self);
    draw_sections(self, editor->project->selection_version);
    pay_what_is_owed(self);
    if (added) {
        ed_form_add_component(&self->form, added);
        self->has_added = true;
        free(added);
    }
    pni_arena_free(&self->frame);
    if (form->compared < count || form->versions[1] != form->scene->version) {
        gui_wake();
    }
    // Opening a template changes the selection, so it waits until the form has been drawn.
    if (self->file_to_open) {
        ed_editor_open(editor, self->file_to_open, 0);
        pn_text_set(&self->file_to_open, NULL);
    }
}

static void start(ed_editor* editor, void* state)
{
    *(ed_inspector*)state = (ed_inspector){editor, {editor->project}};
}

static void update(ed_editor* editor, void* state)
{
    (void)editor;
    ed_inspector* self = state;
    pay_what_is_owed(self);
    if (!self->owed.row && ed_form_notice_files(&self->form)) {
        gui_wake();
    }
}

static void release(ed_editor* editor, void* state)
{
    (void)editor;
    ed_inspector* self = state;
    ed_form_clear(&self->form);
    pni_names_free(&self->choices);
    pni_map_free(&self->pages, NULL);
    free(self->new_field);
}

const ed_panel ed_inspector_panel = {
    .name = "Inspector",
    .icon = GUI_ICON_INSPECTOR,
    .state_size = sizeof(ed_inspector),
    .start = start,
    .release = release,
    .update = update,
    .draw = draw,
};
