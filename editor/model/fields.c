#include "ecs/field.h"
#include "model/commands.h"
#include "model/cycles.h"

#include <math.h>

static bool is_inherited(ed_actor* actor, const char* key)
{
    ed_sheet sheet = ed_sheet_open(actor);
    bool found = false;
    for (size_t i = 0; i < sheet.components.count; i++) {
        found |= sheet.components.items[i].is_inherited && strcmp(sheet.components.items[i].key, key) == 0;
    }
    ed_sheet_close(&sheet);
    return found;
}

static void set(ed_actor* actor, ed_path path, const pni_value* value)
{
    // A component of its own is still there when it has no field left.
    bool keeps_component = !value && ed_path_length(path) > 2 && strcmp(path[0], "components") == 0 &&
                           !is_inherited(actor, path[1]);
    if (!ed_actor_is_born(actor) && strcmp(path[0], "name") == 0) {
        ed_entry_pin_key(actor->entry);
    }
    const char** keys = ed_actor_path(actor, path);
    ed_entry_set(actor->entry, keys, value, keeps_component ? actor->place.count + 2 : 0);
    free(keys);
}

// As in a game, its children pass to its parent, and it goes to the top.
static void leave_hierarchy(ed_actor* actor)
{
    const ed_scene* scene = actor->scene;
    ed_actor* parent = ed_actor_of(scene, pn_actor_parent(scene->world, actor->entity));
    ed_actors children = {0};
    for (pn_entity entity = pn_actor_first_child(scene->world, actor->entity); entity;
         entity = pn_actor_next_sibling(scene->world, entity)) {
        ed_actor* child = ed_actor_of(scene, entity);
        if (child && !ed_actor_is_born(child)) {
            pni_push(children, child);
        }
    }
    ed_actors_move(children.items, children.count, (ed_spot){parent, actor});
    ed_actors_move(&actor, parent && !ed_actor_is_born(actor), (ed_spot){0});
    free(children.items);
}

void ed_actor_set(ed_actor* actor, ed_path path, const pni_value* value)
{
    pn_error why;
    if (value && value->kind == PNI_STRING && !path[1] && strcmp(path[0], "template") == 0 &&
        ed_template_brings(value->string, actor->entry->document, &why)) {
        ed_log_error(actor->scene->project, &why);
        return;
    }
    char* label = pni_format(value ? "Set %s" : "Revert %s", path[ed_path_length(path) - 1]);
    ed_begin(actor->scene->project, label);
    if (value && value->kind == PNI_NULL && !path[1] && strcmp(path[0], "transform") == 0) {
        leave_hierarchy(actor);
    }
    set(actor, path, value);
    ed_finish(actor->scene->project);
    free(label);
}

// References

pni_value ed_reference(ed_actor* target, pni_arena* arena)
{
    if (!target) {
        return (pni_value){0};
    }
    char* id = ed_entry_give_id(target->entry);
    pni_buffer path = {0};
    pni_buffer_print(&path, "%s", id);
    for (size_t i = 1; i < target->place.count; i += 2) {
        pni_buffer_print(&path, "/%s", target->place.items[i]);
    }
    pni_values members = {0};
    pni_values_put(&members, PNI_ACTOR_KEY, pni_value_text(pni_arena_text(arena, path.items, path.count)));
    free(path.items);
    free(id);
    return pni_values_finish(&members, PNI_OBJECT, arena);
}

// The value is a fresh capture, and so can be written to.
static void name_references(const ed_scene* scene, pni_value* value, pni_arena* arena)
{
    pn_entity entity = pni_value_entity(value);
    if (entity) {
        const char* key = value->key;
        *value = ed_reference(ed_actor_of(scene, entity), arena);
        value->key = key;
    }
    for (size_t i = 0; !entity && value->kind >= PNI_LIST && i < value->count; i++) {
        name_references(scene, (pni_value*)&value->items[i], arena);
    }
}

// Fields

// A colour stays in hexadecimal, and a vector without a z stays without one while it can.
static pni_value in_manner_of(const pni_value* old, pni_value value, const pn_field* field, bool has_template,
                              pni_arena* arena)
{
    double z;
    if (field->kind == PN_COLOR && old && old->kind == PNI_STRING) {
        pni_buffer text = {0};
        for (size_t i = 0; i < 3 || (i == 3 && value.items[3].integer != 255); i++) {
            pni_buffer_print(&text, "%s%02x", i == 0 ? "#" : "", (unsigned)value.items[i].integer);
        }
        value = pni_value_text(pni_arena_text(arena, text.items, text.count));
        free(text.items);
    } else if (field->kind == PN_VEC3 && !has_template && old && old->count == 2 &&
               pni_value_to_number(&value.items[2], &z) && z == field->initial) {
        value.count = 2;
    }
    return value;
}

static bool overlaps(const pn_field* a, const pn_field* b)
{
    return a->offset < b->offset + pni_field_size(b->kind) && b->offset < a->offset + pni_field_size(a->kind);
}

static bool is_finite(const pni_value* value)
{
    bool finite = value->kind != PNI_NUMBER || isfinite(value->number);
    for (size_t i = 0; value->kind >= PNI_LIST && i < value->count; i++) {
        finite &= is_finite(&value->items[i]);
    }
    return finite;
}

static void set_member(ed_actor* actor, const char* key, const char* name, const pni_value* value)
{
    set(actor, key ? ED_PATH("components", key, name) : ED_PATH("transform", name), value);
}

void ed_sheet_set_field(const ed_sheet* sheet, const char* key, const pn_type* type, const pn_field* field,
                        const void* data)
{
    ed_actor* actor = sheet->actor;
    ed_project* project = actor->scene->project;
    char* label = pni_format("Set %s", field->name);
    ed_begin(project, label);
    pni_arena arena = {0};
    pni_value value = pni_field_capture(field, data, &arena);
    name_references(actor->scene, &value, &arena);

    const pni_value* old = ed_sheet_get(sheet, key ? ED_PATH("components", key, field->name)
                                                   : ED_PATH("transform", field->name));
    value = in_manner_of(old, value, field, sheet->has_template, &arena);
    if (is_finite(&value)) {
        set_member(actor, key, field->name, &value);
    }
    for (const pn_field* alias = pni_fields(type); alias->name && !(field->flags & PN_FIELD_ALIAS); alias++) {
        if ((alias->flags & PN_FIELD_ALIAS) && overlaps(alias, field) &&
            strstr(actor->entry->text.body, alias->name)) {
            set_member(actor, key, alias->name, NULL);
        }
    }
    pni_arena_free(&arena);
    ed_finish(project);
    free(label);
}

void ed_actor_set_field(ed_actor* actor, const char* key, const pn_type* type, const pn_field* field,
                        const void* data)
{
    ed_sheet sheet = ed_sheet_open(actor);
    ed_sheet_set_field(&sheet, key, type, field, data);
    ed_sheet_close(&sheet);
}

// Arithmetic leaves digits that nobody meant. Returns whether it differs.
static bool take_vector(pn_vec3* present, pn_vec3 wanted)
{
    float* axes[] = {&present->x, &present->y, &present->z};
    const float values[] = {wanted.x, wanted.y, wanted.z};
    bool differs = false;
    for (size_t i = 0; i < PNI_COUNT(axes); i++) {
        double step = fabsf(values[i]) < 10 ? 1e-5 : 1e-3;
        if (fabs((double)values[i] - *axes[i]) > step / 2) {
            *axes[i] = (float)(round(values[i] / step) * step) + 0.0f;
            differs = true;
        }
    }
    return differs;
}

void ed_actor_set_pose(ed_actor* actor, pn_pose local)
{
    pn_transform transform = {0};
    ed_sheet sheet = ed_sheet_open(actor);
    ed_sheet_load(&sheet, NULL, &pn_transform_type, &transform);
    const struct {
        const char* name;
        bool differs;
    } members[] = {
        {"position", take_vector(&transform.position, local.position)},
        {"rotation", take_vector(&transform.rotation, local.rotation)},
        {"scale", take_vector(&transform.scale, local.scale)},
    };
    ed_begin(actor->scene->project, "Transform");
    for (size_t i = 0; i < PNI_COUNT(members); i++) {
        if (members[i].differs) {
            ed_sheet_set_field(&sheet, NULL, &pn_transform_type,
                               pni_field_find(&pn_transform_type, members[i].name), &transform);
        }
    }
    ed_sheet_close(&sheet);
    ed_finish(actor->scene->project);
}

// Components

static bool is_taken(const ed_sheet* sheet, const char* key)
{
    bool taken = false;
    for (size_t i = 0; i < sheet->layers.count; i++) {
        taken |= pni_value_member(pni_value_member(sheet->layers.items[i], "components"), key) != NULL;
    }
    return taken;
}

char* ed_component_add(ed_actor* actor, const char* type_name, const pni_value* fields)
{
    ed_sheet sheet = ed_sheet_open(actor);
    char* key = pni_copy_text(type_name);
    for (int number = 2; is_taken(&sheet, key); number++) {
        free(key);
        key = pni_format("%s%d", type_name, number);
    }
    pni_values members = {0};
    if (strcmp(key, type_name) != 0) {
        pni_values_put(&members, "type", pni_value_text(type_name));
    }
    for (size_t i = 0; fields && i < fields->count; i++) {
        pni_push(members, fields->items[i]);
    }
    char* label = pni_format("Add %s", type_name);
    ed_begin(actor->scene->project, label);
    set(actor, ED_PATH("components", key),
        &(pni_value){PNI_OBJECT, .items = members.items, .count = members.count});
    ed_sheet_close(&sheet);
    ed_finish(actor->scene->project);
    free(label);
    free(members.items);
    return key;
}

void ed_component_remove(ed_actor* actor, const char* key)
{
    char* label = pni_format("Remove %s", key);
    ed_begin(actor->scene->project, label);
    set(actor, ED_PATH("components", key), is_inherited(actor, key) ? &(pni_value){0} : NULL);
    ed_finish(actor->scene->project);
    free(label);
}
