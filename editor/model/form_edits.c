#include "assets/assets.h"
#include "ecs/field.h"
#include "model/form.h"
#include "scene/stage.h"

typedef struct request {
    const ed_form_row* row;
    const pni_value* value;
    unsigned parts;
    ed_form_action action;
    bool is_for_sample;
} request;

typedef void edit_fn(ed_form_side* side, const request* asked, pni_arena* arena);

static const ed_form_section whole_actor = {ED_SECTION_ACTOR};

static void edit_each(const ed_form* form, const ed_form_section* section, const char* label, edit_fn* edit,
                      request asked)
{
    // An edit may take actors out of the selection.
    ed_actors actors = {0};
    size_t count = PNI_MIN(form->project->selection.count, asked.is_for_sample ? ED_SAMPLE_SIZE : SIZE_MAX);
    for (size_t i = 0; i < count; i++) {
        pni_push(actors, form->project->selection.items[i]);
    }
    ed_begin(form->project, label);
    for (size_t i = 0; i < actors.count; i++) {
        if (!actors.items[i]->entity) {
            continue;
        }
        ed_sheet sheet = ed_sheet_open(actors.items[i]);
        ed_form_side side;
        pni_arena arena = {0};
        if (ed_form_side_open(&side, &sheet, section)) {
            edit(&side, &asked, &arena);
            ed_form_side_close(&side);
        }
        pni_arena_free(&arena);
        ed_sheet_close(&sheet);
    }
    ed_finish(form->project);
    free(actors.items);
}

// Setting

static pni_value merged(ed_form_side* side, const request* asked, pni_arena* arena)
{
    pni_value value = *asked->value;
    if (asked->parts == ED_ALL_PARTS) {
        return value;
    }
    pni_value old = ed_form_side_read(side, asked->row, arena);
    if (value.kind == PNI_INTEGER) {
        value.integer = (value.integer & asked->parts) | (old.integer & ~asked->parts);
    } else if (old.kind == PNI_LIST) {
        pni_value* axes = pni_arena_alloc(arena, value.count * sizeof *axes);
        for (size_t i = 0; i < value.count; i++) {
            axes[i] = (asked->parts >> i & 1) || i >= old.count ? value.items[i] : old.items[i];
        }
        value.items = axes;
    }
    return value;
}

static pni_value as_in_a_file(const ed_scene* scene, const ed_form_row* row, pni_value value,
                              pni_arena* arena)
{
    if (row->field.kind == PN_ENTITY) {
        return ed_reference(ed_actor_of(scene, pni_value_entity(&value)), arena);
    }
    if (row->field.kind == PN_VEC2 || row->field.kind == PN_VEC3) {
        pni_values members = {0};
        pni_values_put(&members, PNI_VECTOR_KEY, value);
        return pni_values_finish(&members, PNI_OBJECT, arena);
    }
    return value;
}

// A list that has just been written from a struct lacks them.
static void restore_unknown(ed_form_side* side, const pn_field* field, const pni_value* list,
                            pni_arena* arena)
{
    ed_sheet sheet = ed_sheet_open(side->sheet->actor);
    ed_path path = ed_form_side_path(side, field->name);
    const pni_value* written = ed_sheet_get(&sheet, path);
    pni_value whole = written ? ed_form_with_unknown(field, *written, list, arena) : *list;
    if (written && !pni_value_equal(&whole, written)) {
        ed_actor_set(sheet.actor, path, &whole);
    }
    ed_sheet_close(&sheet);
}

static void set_row(ed_form_side* side, const request* asked, pni_arena* arena)
{
    const ed_form_row* row = asked->row;
    const ed_form_section* section = side->section;
    ed_actor* actor = side->sheet->actor;
    pni_value value = merged(side, asked, arena);
    if (row->declared) {
        if (pni_field_write(NULL, section->type, row->declared, side->data, &value, NULL)) {
            ed_sheet_set_field(side->sheet, side->key, section->type, row->declared, side->data);
            if (row->declared->kind == PN_LIST) {
                restore_unknown(side, row->declared, &value, arena);
            }
        }
        return;
    }
    bool is_member = section->kind == ED_SECTION_ACTOR;
    bool is_template = is_member && row->field.asset == PN_ASSET_TEMPLATE;
    bool goes_without_saying = (is_member || row == &section->enabled) &&
                               pni_value_equal(&value, &row->initial) &&
                               (is_template || !side->sheet->has_template);
    if (!is_template || !ed_actor_is_born(actor)) {
        value = as_in_a_file(actor->scene, row, value, arena);
        ed_actor_set(actor, ed_form_side_path(side, row->field.name), goes_without_saying ? NULL : &value);
    }
}

void ed_form_set(const ed_form* form, const ed_form_section* section, const ed_form_row* row,
                 const pni_value* value, unsigned parts)
{
    edit_each(form, section, "Set a field", set_row, (request){row, value, parts});
}

void ed_form_set_sample(const ed_form* form, const ed_form_section* section, const ed_form_row* row,
                        const pni_value* value, unsigned parts)
{
    edit_each(form, section, "Set a field", set_row, (request){row, value, parts, .is_for_sample = true});
}

static void set_members(ed_form_side* side, const request* asked, pni_arena* arena)
{
    (void)arena;
    for (size_t i = 0; i < asked->value->count; i++) {
        const pni_value* member = &asked->value->items[i];
        ed_actor_set(side->sheet->actor, ed_form_side_path(side, member->key), member);
    }
}

void ed_form_set_all(const ed_form* form, const ed_form_section* section, const pni_value* fields)
{
    edit_each(form, section, "Set fields", set_members, (request){.value = fields});
}

// Reverting, applying, resetting and removing

static void act_at(ed_actor* actor, ed_path path, ed_form_action action)
{
    if (action == ED_FORM_APPLY) {
        ed_override_apply(actor, path);
    } else {
        ed_actor_set(actor, path, NULL);
    }
}

// A null in a component hides what its template says.
static void hide_inherited(ed_form_side* side, const ed_form_row* row, pni_arena* arena)
{
    ed_sheet sheet = ed_sheet_open(side->sheet->actor);
    ed_form_side fresh;
    if (ed_form_side_open(&fresh, &sheet, side->section)) {
        pni_value value = ed_form_side_read(&fresh, row, arena);
        bool is_explicit =
            side->section->kind == ED_SECTION_ACTOR || side->section->kind == ED_SECTION_TRANSFORM;
        if (!pni_value_equal(&value, &row->initial)) {
            ed_actor_set(sheet.actor, ed_form_side_path(side, row->field.name),
                         is_explicit ? &row->initial : &(pni_value){0});
        }
        ed_form_side_close(&fresh);
    }
    ed_sheet_close(&sheet);
}

static void act(ed_form_side* side, const request* asked, pni_arena* arena)
{
    ed_actor* actor = side->sheet->actor;
    if (asked->action == ED_FORM_REMOVE) {
        if (side->key) {
            ed_component_remove(actor, side->key);
        } else {
            ed_actor_set(actor, ED_PATH("transform"), &(pni_value){0});
        }
        return;
    }
    if (asked->action != ED_FORM_RESET && !side->sheet->has_template &&
        side->section->kind != ED_SECTION_REMOVED) {
        return;
    }
    if (!asked->row) {
        if (ed_sheet_is_own(side->sheet, ed_form_side_path(side, NULL))) {
            act_at(actor, side->path, asked->action);
        }
        return;
    }
    const char* name;
    for (size_t i = 0; (name = ed_form_side_spelling(side, asked->row, i)); i++) {
        act_at(actor, ed_form_side_path(side, name), asked->action);
    }
    if (asked->action == ED_FORM_RESET && side->sheet->has_template) {
        hide_inherited(side, asked->row, arena);
    }
}

void ed_form_do(const ed_form* form, const ed_form_section* section, const ed_form_row* row,
                ed_form_action action)
{
    static const char* const verbs[] = {"Revert", "Apply", "Reset", "Remove"};
    char* label = pni_format("%s %s", verbs[action],
                             row            ? row->label
                             : section->key ? section->key
                                            : "transform");
    edit_each(form, section, label, act, (request){row, .action = action});
    free(label);
}

// Adding

static void add_transform(ed_form_side* side, const request* asked, pni_arena* arena)
{
    (void)asked, (void)arena;
    ed_actor* actor = side->sheet->actor;
    const pni_value* steps[] = {NULL,
                                &(pni_value){PNI_OBJECT}}; // the second, if its template has none either
    for (size_t i = 0;
         i < PNI_COUNT(steps) && !pn_has(actor->scene->world, actor->entity, &pn_transform_type); i++) {
        ed_actor_set(actor, ED_PATH("transform"), steps[i]);
    }
}

void ed_form_add_transform(const ed_form* form)
{
    edit_each(form, &whole_actor, "Add transform", add_transform, (request){0});
}

static void add_component(ed_form_side* side, const request* asked, pni_arena* arena)
{
    (void)arena;
    free(ed_component_add(side->sheet->actor, asked->value->string, NULL));
}

void ed_form_add_component(const ed_form* form, const char* type_name)
{
    char* label = pni_format("Add %s", type_name);
    pni_value name = pni_value_text(type_name);
    edit_each(form, &whole_actor, label, add_component, (request){.value = &name});
    free(label);
}

// Files

char* ed_form_name_of_file(ed_project* project, const pni_shelf* shelf, const char* path)
{
    const char* name = pni_path_on_shelf(shelf, path);
    name = name ? name : path;
    const char* dot = strrchr(name, '.');
    const size_t lengths[] = {dot ? (size_t)(dot - name) : 0, strlen(name)};
    for (size_t i = 0; dot && i < PNI_COUNT(lengths); i++) {
        char* candidate = pni_copy_span(name, lengths[i]);
        char* found = pni_project_find(&project->files, shelf, candidate);
        bool leads_there = found && strcmp(found, path) == 0;
        free(found);
        if (leads_there) {
            return candidate;
        }
        free(candidate);
    }
    return NULL;
}

bool ed_form_asset_is_missing(const ed_form* form, pn_asset_kind kind, const char* name)
{
    // Beside a Model, the name of a clip may be one of the model's.
    pn_world* world = form->scene->world;
    const pn_type* model = pni_stage_of(world)->models.model_type;
    const ed_actors* selection = &form->project->selection;
    if (!name[0] || (kind == PN_ASSET_ANIMATION && model && selection->count > 0 &&
                     pn_has(world, selection->items[0]->entity, model))) {
        return false;
    }
    const pni_reader* reader = pni_reader_of(kind);
    char* file = pni_copy_span(name, strcspn(name, reader->import_variant ? "?" : ""));
    char* path = pni_project_find(&form->project->files, &reader->shelf, file);
    bool is_missing = !path && !pni_asset_find(world, kind, name)->made;
    free(path);
    free(file);
    return is_missing;
}
