#include "model/form.h"

#include "ecs/field.h"
#include "model/blueprint.h"
#include "model/bodies.h"
#include "model/script_fields.h"

#include <math.h>

static const pn_field actor_fields[] = {
    {"name", PN_TEXT, .doc = "What scripts find it by."},
    {"tag", PN_TEXT, .doc = "A word that it shares with others of its kind."},
    {"enabled", PN_BOOL, .initial = true, .doc = "It and all below it take part in the game."},
    {"kept", PN_BOOL, .doc = "It lives through scene changes."},
    {"template", PN_TEXT, .asset = PN_ASSET_TEMPLATE, .doc = "What it is an instance of."},
};

static const char* keep(ed_form* form, const char* text)
{
    return pni_arena_text(&form->arena, text, strlen(text));
}

// Values

pni_value ed_form_number(double number)
{
    return number == trunc(number) && fabs(number) < 0x1p53
               ? (pni_value){PNI_INTEGER, .integer = (int64_t)number}
               : (pni_value){PNI_NUMBER, .number = number};
}

static bool is_listed(const pn_field* field)
{
    return !(field->flags & (PN_FIELD_ALIAS | PN_FIELD_TRANSIENT));
}

static pni_value capture(const pn_field* field, const void* data, pni_arena* arena);

static pni_value capture_item(const pn_type* element, const void* item, pni_arena* arena)
{
    if (pni_is_bare(element)) {
        return capture(element->fields, item, arena);
    }
    pni_values members = {0};
    for (const pn_field* field = pni_fields(element); field->name; field++) {
        if (is_listed(field)) {
            pni_values_put(&members, field->name, capture(field, item, arena));
        }
    }
    return pni_values_finish(&members, PNI_OBJECT, arena);
}

static pni_value capture(const pn_field* field, const void* data, pni_arena* arena)
{
    if (field->kind != PN_LIST) {
        pn_field plain = *field;
        plain.kind = field->kind == PN_ROTATION ? PN_VEC3 : field->kind;
        return pni_field_capture(&plain, data, arena);
    }
    const pn_list* list = (const pn_list*)((const char*)data + field->offset);
    pni_values items = {0};
    for (size_t i = 0; i < list->count; i++) {
        pni_push(items, capture_item(field->element, (char*)list->items + i * field->element->size, arena));
    }
    return pni_values_finish(&items, PNI_LIST, arena);
}

pni_value ed_form_new_item(const pn_type* element, pni_arena* arena)
{
    void* item = pni_struct_create(element);
    pni_value value = capture_item(element, item, arena);
    pni_struct_destroy(element, item);
    return value;
}

static pni_value item_with_unknown(const pn_type* element, pni_value item, const pni_value* other,
                                   pni_arena* arena)
{
    pni_values members = {0};
    for (size_t i = 0; i < item.count; i++) {
        const char* key = item.items[i].key;
        pni_values_put(&members, key,
                       ed_form_with_unknown(pni_field_find(element, key), item.items[i],
                                            pni_value_member(other, key), arena));
    }
    for (size_t i = 0; other->kind == PNI_OBJECT && i < other->count; i++) {
        if (!pni_field_find(element, other->items[i].key)) {
            pni_push(members, pni_value_copy(&other->items[i], arena));
        }
    }
    return pni_values_finish(&members, PNI_OBJECT, arena);
}

pni_value ed_form_with_unknown(const pn_field* field, pni_value list, const pni_value* other,
                               pni_arena* arena)
{
    if (field->kind != PN_LIST || pni_is_bare(field->element) || !other || other->kind != PNI_LIST ||
        other->count != list.count) {
        return list;
    }
    pni_values items = {0};
    for (size_t i = 0; i < list.count; i++) {
        pni_push(items, item_with_unknown(field->element, list.items[i], &other->items[i], arena));
    }
    return pni_values_finish(&items, PNI_LIST, arena);
}

static bool is_same(const pni_value* a, const pni_value* b)
{
    double x, y;
    return pni_value_to_number(a, &x) && pni_value_to_number(b, &y) ? x == y : pni_value_equal(a, b);
}

static unsigned differing_parts(const ed_form_row* row, const pni_value* a, const pni_value* b)
{
    if (row->field.flags & PN_FIELD_BITS) {
        return (unsigned)(a->integer ^ b->integer);
    }
    pn_field_kind kind = row->field.kind;
    if ((kind != PN_VEC2 && kind != PN_VEC3 && kind != PN_ROTATION) || a->kind != PNI_LIST ||
        b->kind != PNI_LIST || a->count != b->count || a->count > 3) {
        return is_same(a, b) ? 0 : ED_ALL_PARTS;
    }
    unsigned parts = 0;
    for (size_t i = 0; i < a->count; i++) {
        parts |= (unsigned)!is_same(&a->items[i], &b->items[i]) << i;
    }
    return parts;
}

// Of a script's vector, or NULL.
static const pni_value* axes_of(const pni_value* value)
{
    const pni_value* axes = pni_value_member(value, PNI_VECTOR_KEY);
    return axes && axes->kind == PNI_LIST && (axes->count == 2 || axes->count == 3) ? axes : NULL;
}

static bool is_reference(const pni_value* value)
{
    return value->count == 1 && pni_value_member(value, PNI_ACTOR_KEY);
}

// One actor's side

static const char* key_on(const ed_sheet* sheet, const ed_form_section* section)
{
    const char* key = NULL;
    for (size_t i = 0, rank = 0; i < sheet->components.count; i++) {
        const ed_component* component = &sheet->components.items[i];
        if (strcmp(component->type_name, section->type_name) != 0) {
            continue;
        }
        if (strcmp(component->key, section->key) == 0) {
            return component->key;
        }
        key = rank++ == section->rank ? component->key : key;
    }
    return key;
}

bool ed_form_side_open(ed_form_side* side, const ed_sheet* sheet, const ed_form_section* section)
{
    const ed_actor* actor = sheet->actor;
    bool is_component = section->kind == ED_SECTION_COMPONENT;
    *side = (ed_form_side){sheet, section, is_component ? key_on(sheet, section) : section->key};
    if ((is_component && !side->key) || (section->kind == ED_SECTION_TRANSFORM &&
                                         !pn_has(actor->scene->world, actor->entity, &pn_transform_type))) {
        return false;
    }
    side->data = pni_struct_create(section->type);
    if (side->data) {
        ed_sheet_load(sheet, side->key, section->type, side->data);
    }
    return true;
}

void ed_form_side_close(ed_form_side* side)
{
    if (side->data) {
        pni_struct_destroy(side->section->type, side->data);
    }
}

ed_path ed_form_side_path(ed_form_side* side, const char* name)
{
    const char** next = side->path;
    if (side->section->kind != ED_SECTION_ACTOR) {
        *next++ = side->key ? "components" : "transform";
    }
    if (side->key) {
        *next++ = side->key;
    }
    next[0] = name;
    next[1] = NULL;
    return side->path;
}

const char* ed_form_side_spelling(ed_form_side* side, const ed_form_row* row, size_t index)
{
    if (ed_sheet_is_own(side->sheet, ed_form_side_path(side, row->field.name)) && index-- == 0) {
        return row->field.name;
    }
    const pn_field* field = row->declared;
    for (const pn_field* alias = field; alias && alias->name; alias++) {
        if ((alias->flags & PN_FIELD_ALIAS) && alias->offset >= field->offset &&
            alias->offset < field->offset + pni_field_size(field->kind) &&
            ed_sheet_is_own(side->sheet, ed_form_side_path(side, alias->name)) && index-- == 0) {
            return alias->name;
        }
    }
    return NULL;
}

// Its id is looked up in the file that gives it.
static pni_value follow_reference(const ed_sheet* sheet, const pni_value* reference)
{
    pn_transform unused;
    ed_sheet_load(sheet, NULL, &pn_transform_type, &unused); // which gives the plan its entities
    pni_plan* plan = &sheet->blueprint->plan;
    for (size_t i = 0; i < plan->sources.count; i++) {
        if (pni_value_member(plan->sources.items[i].value, reference->key) == reference) {
            return pni_plan_resolve(plan, &plan->sources.items[i], reference);
        }
    }
    return (pni_value){0};
}

static bool is_template_row(const ed_form_side* side, const ed_form_row* row)
{
    return side->section->kind == ED_SECTION_ACTOR && row->field.asset == PN_ASSET_TEMPLATE;
}

pni_value ed_form_side_read(ed_form_side* side, const ed_form_row* row, pni_arena* arena)
{
    const pni_value* given = ed_sheet_get(side->sheet, ed_form_side_path(side, row->field.name));
    if (row->declared) {
        return ed_form_with_unknown(row->declared, capture(row->declared, side->data, arena), given, arena);
    }
    if (!given) {
        return row->initial;
    }
    bool is_plain = row->kind == ED_ROW_JSON;
    pni_value value = !is_plain && is_reference(given) ? follow_reference(side->sheet, given)
                      : !is_plain && axes_of(given)    ? *axes_of(given)
                                                       : *given;
    return pni_value_copy(&value, arena);
}

// Rows

ed_form_row* ed_form_find(const ed_form_section* section, const char* name)
{
    for (size_t i = 0; i < section->rows.count; i++) {
        ed_form_row* row = &section->rows.items[i];
        if (row->field.name && strcmp(row->field.name, name) == 0) {
            return row;
        }
    }
    return NULL;
}

bool ed_form_shows(const ed_form_section* section, const ed_form_row* row)
{
    bool shows = !row->is_hidden;
    for (size_t i = 0; row->when && i < row->when->count; i++) {
        const ed_form_row* other = ed_form_find(section, row->when->items[i].key);
        shows &= !other || other->mixed || is_same(&other->value, &row->when->items[i]);
    }
    return shows;
}

static ed_form_row member_row(const pn_field* field)
{
    pni_value flag = {PNI_BOOLEAN, .boolean = field->initial != 0};
    return (ed_form_row){
        .label = field->name, *field, .initial = field->kind == PN_BOOL ? flag : pni_value_text("")};
}

// Where a metre is one pixel, "m/s" is "px/s".
static const char* unit_of(ed_form* form, const pn_field* field)
{
    const char* unit = field->unit;
    pn_world* world = form->scene->world;
    if (!unit || unit[0] != 'm' || (unit[1] && unit[1] != '/') || ed_world_pixel_scale(world) != 1 ||
        ed_world_is_3d(world)) {
        return unit;
    }
    char* text = pni_format("px%s", unit + 1);
    unit = keep(form, text);
    free(text);
    return unit;
}

static void add_declared_rows(ed_form* form, ed_form_section* section)
{
    void* defaults = pni_struct_create(section->type);
    for (const pn_field* field = pni_fields(section->type); field->name; field++) {
        if (is_listed(field)) {
            ed_form_row row = {
                .label = field->name, *field, field, .initial = capture(field, defaults, &form->arena)};
            row.field.unit = unit_of(form, field);
            pni_push(section->rows, row);
        }
    }
    pni_struct_destroy(section->type, defaults);
}

// NULL unless it is a list of texts alone, or of numbers alone.
static const pn_type* element_of(const pni_value* list)
{
    size_t texts = 0, numbers = 0;
    for (size_t i = 0; list->kind == PNI_LIST && i < list->count; i++) {
        texts += list->items[i].kind == PNI_STRING;
        numbers += pni_value_to_number(&list->items[i], &(double){0});
    }
    return list->count == 0         ? NULL
           : texts == list->count   ? &pn_text_item
           : numbers == list->count ? &pn_float_item
                                    : NULL;
}

// With no table to say so, the kind of a field follows from a value of it.
static void choose_kind(ed_form_row* row, const pni_value* sample)
{
    pn_field* field = &row->field;
    field->element = element_of(sample);
    if (sample->kind == PNI_NULL || is_reference(sample)) {
        field->kind = PN_ENTITY;
    } else if (sample->kind == PNI_STRING) {
        field->kind = pni_parse_color(sample->string, &(pn_color){0}) ? PN_COLOR : PN_TEXT;
    } else if (sample->kind < PNI_STRING) {
        field->kind = sample->kind == PNI_BOOLEAN ? PN_BOOL : PN_FLOAT;
    } else if (axes_of(sample)) {
        field->kind = axes_of(sample)->count == 2 ? PN_VEC2 : PN_VEC3;
    } else {
        field->kind = PN_LIST;
        row->kind = field->element ? ED_ROW_FIELD : ED_ROW_JSON;
    }
}

static void add_loose_row(ed_form_section* section, ed_form_side* side, ed_script_field field,
                          bool is_unknown)
{
    if (strcmp(field.name, "enabled") == 0 && side->key) {
        section->enabled.initial = field.value.kind == PNI_BOOLEAN ? field.value : section->enabled.initial;
        return;
    }
    const pni_value* given = ed_sheet_get(side->sheet, ed_form_side_path(side, field.name));
    bool is_like_default = !given || (given->kind == PNI_STRING && field.value.kind == PNI_STRING) ||
                           (given->kind == PNI_LIST && given->count == 0 && field.value.kind == PNI_LIST);
    ed_form_row row = {.label = field.name, {field.name, .doc = field.doc}, .is_unknown = is_unknown};
    row.initial = axes_of(&field.value) ? *axes_of(&field.value) : field.value;
    choose_kind(&row, is_like_default ? &field.value : given);
    ed_form_row* earlier = ed_form_find(section, field.name);
    if (earlier) {
        *earlier = row;
    } else {
        pni_push(section->rows, row);
    }
}

char* ed_form_read_file(ed_form* form, const char* path)
{
    const pni_project* files = &form->project->files;
    pni_push(form->files, ((ed_form_file){keep(form, path), pni_project_stamp(files, path)}));
    pni_bytes bytes = {0};
    return pni_project_read(files, path, pni_script_shelf.size_limit, &bytes, &(pn_error){0}) ? bytes.data
                                                                                              : NULL;
}

static void add_script_rows(ed_form* form, ed_form_section* section, ed_form_side* side)
{
    char* path = pni_project_find(&form->project->files, &pni_script_shelf, section->type_name);
    char* text = path ? ed_form_read_file(form, path) : NULL;
    if (text) {
        section->script = keep(form, path);
        const char* file = pni_path_name(path);
        char* name = pni_copy_span(file, strlen(file) - strlen(".lua"));
        ed_script_fields fields = ed_script_fields_read(text, name, &form->arena);
        for (size_t i = 0; i < fields.count; i++) {
            if (strcmp(fields.items[i].name, "type") != 0) {
                add_loose_row(section, side, fields.items[i], false);
            }
        }
        free(fields.items);
        free(name);
    }
    free(text);
    free(path);
}

static void add_unknown_rows(ed_form* form, ed_form_section* section, ed_form_side* side)
{
    for (size_t layer = side->sheet->layers.count; layer-- > 0;) {
        const pni_value* fields = side->sheet->layers.items[layer];
        for (ed_path key = ed_form_side_path(side, NULL); *key; key++) {
            fields = pni_value_member(fields, *key);
        }
        for (size_t i = 0; fields && fields->kind == PNI_OBJECT && i < fields->count; i++) {
            const char* name = fields->items[i].key;
            if (strcmp(name, "type") != 0 && strcmp(name, "enabled") != 0 && !ed_form_find(section, name) &&
                !(section->type && pni_field_find(section->type, name))) {
                add_loose_row(section, side, (ed_script_field){keep(form, name)}, true);
            }
        }
    }
}

// Sections

static void add_section(ed_form* form, const ed_sheet* sheet, ed_form_section section)
{
    section.enabled = member_row(&actor_fields[2]);
    ed_form_side side = {sheet, &section, section.key};
    if (section.type) {
        add_declared_rows(form, &section);
    } else {
        add_script_rows(form, &section, &side);
    }
    add_unknown_rows(form, &section, &side);
    if (section.key) {
        ed_form_lay_out(form, &section);
    }
    pni_push(form->sections, section);
}

static void add_removed_sections(ed_form* form, const ed_sheet* sheet)
{
    const pni_value* own = pni_value_member(sheet->layers.items[0], "components");
    for (size_t i = 0; own && own->kind == PNI_OBJECT && i < own->count; i++) {
        if (own->items[i].kind == PNI_NULL) {
            pni_push(form->sections, ((ed_form_section){ED_SECTION_REMOVED, keep(form, own->items[i].key)}));
        }
    }
}

static void add_sections(ed_form* form, const ed_sheet* sheet)
{
    ed_form_section actor = {ED_SECTION_ACTOR};
    for (size_t i = 0; i < PNI_COUNT(actor_fields); i++) {
        pni_push(actor.rows, member_row(&actor_fields[i]));
    }
    pni_push(form->sections, actor);
    add_section(form, sheet, (ed_form_section){ED_SECTION_TRANSFORM, .type = &pn_transform_type});
    const ed_component* components = sheet->components.items;
    for (size_t i = 0; i < sheet->components.count; i++) {
        ed_form_section section = {ED_SECTION_COMPONENT, keep(form, components[i].key),
                                   keep(form, components[i].type_name), .type = components[i].type};
        for (size_t j = 0; j < i; j++) {
            section.rank += strcmp(components[j].type_name, section.type_name) == 0;
        }
        add_section(form, sheet, section);
    }
    if (form->project->selection.count == 1) {
        add_removed_sections(form, sheet);
    }
}

// Comparing the actors

static void compare_row(ed_form* form, ed_form_side* side, ed_form_row* row, pni_arena* scratch)
{
    pni_value value = ed_form_side_read(side, row, form->compared == 0 ? &form->arena : scratch);
    row->value = form->compared == 0 ? value : row->value;
    row->mixed |= differing_parts(row, &row->value, &value);
    if (!is_template_row(side, row)) {
        row->is_changed |= row->is_unknown || differing_parts(row, &row->initial, &value);
        row->is_override |= side->sheet->has_template && ed_form_side_spelling(side, row, 0);
    }
}

static void compare_section(ed_form* form, const ed_sheet* sheet, ed_form_section* section,
                            pni_arena* scratch)
{
    ed_form_side side;
    section->is_lacking = section->is_lacking || !ed_form_side_open(&side, sheet, section);
    if (section->is_lacking) {
        return;
    }
    if (section->kind != ED_SECTION_ACTOR) {
        section->is_override |= sheet->has_template && ed_sheet_is_own(sheet, ed_form_side_path(&side, NULL));
    }
    if (section->kind == ED_SECTION_COMPONENT) {
        compare_row(form, &side, &section->enabled, scratch);
    }
    for (size_t i = 0; i < section->rows.count; i++) {
        if (section->rows.items[i].field.name) {
            compare_row(form, &side, &section->rows.items[i], scratch);
        }
    }
    ed_form_side_close(&side);
}

void ed_form_update(ed_form* form, size_t budget)
{
    const ed_actors* selection = &form->project->selection;
    ed_scene* scene = selection->count > 0 ? selection->items[0]->scene : NULL;
    const uint64_t versions[] = {form->project->selection_version, scene ? scene->version : 0,
                                 scene ? scene->world_version : 0};
    if (scene != form->scene || memcmp(versions, form->versions, sizeof versions) != 0) {
        ed_form_clear(form);
        form->scene = scene;
        memcpy(form->versions, versions, sizeof versions);
    }
    for (; budget > 0 && form->compared < selection->count; budget--, form->compared++) {
        ed_sheet sheet = ed_sheet_open(selection->items[form->compared]);
        if (form->compared == 0) {
            add_sections(form, &sheet);
        }
        pni_arena scratch = {0};
        for (size_t i = 0; i < form->sections.count; i++) {
            compare_section(form, &sheet, &form->sections.items[i], &scratch);
        }
        pni_arena_free(&scratch);
        ed_sheet_close(&sheet);
    }
}

bool ed_form_notice_files(ed_form* form)
{
    for (size_t i = 0; i < form->files.count; i++) {
        const ed_form_file* file = &form->files.items[i];
        if (!pni_stamp_equal(file->stamp, pni_project_stamp(&form->project->files, file->path))) {
            ed_form_clear(form);
            return true;
        }
    }
    return false;
}

void ed_form_clear(ed_form* form)
{
    for (size_t i = 0; i < form->sections.count; i++) {
        free(form->sections.items[i].rows.items);
    }
    free(form->sections.items);
    free(form->files.items);
    pni_arena_free(&form->arena);
    *form = (ed_form){form->project};
}
