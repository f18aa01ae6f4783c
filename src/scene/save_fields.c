// The components of an actor that is being saved. Only what differs from its template, or else from the
// type's defaults, is written.
#include "ecs/field.h"
#include "scene/saving.h"

// Turns references from their live form into ids. Those that lead out of what is saved become null.
static pni_value with_ids(pni_saving* saving, pni_value value)
{
    if (value.kind < PNI_LIST) {
        return value;
    }
    pn_entity entity = pni_value_entity(&value);
    const pni_saved* target = entity ? pni_saved_of(saving, entity) : NULL;
    if (entity && !target) {
        return (pni_value){.key = value.key};
    }
    pni_value* items = pni_arena_alloc(&saving->arena, value.count * sizeof *items);
    for (size_t i = 0; i < value.count; i++) {
        bool is_id = target && strcmp(value.items[i].key, PNI_ACTOR_KEY) == 0;
        items[i] = is_id ? pni_value_text(target->path) : with_ids(saving, value.items[i]);
        items[i].key = value.items[i].key;
    }
    value.items = items;
    return value;
}

static pni_value field_value(pni_saving* saving, const pn_field* field, const void* data)
{
    return with_ids(saving, pni_field_capture(field, data, &saving->arena));
}

// `entity` is null for a resource. That outlives a load, and so needs even the fields that have their
// defaults.
static void put_fields(pni_saving* saving, pn_entity entity, const pn_type* type, const void* inherited,
                       pni_values* members)
{
    void* copy = pni_struct_create(type);
    void* defaults = pni_struct_create(type);
    pni_fields_copy(type, copy,
                    entity ? pn_get(saving->world, entity, type) : pn_resource(saving->world, type));
    if (type->on_copy) {
        type->on_copy(saving->world, entity, copy);
    }
    pni_fields_clamp(type, copy);
    for (const pn_field* field = pni_fields(type); field->name; field++) {
        if (field->flags & (PN_FIELD_ALIAS | PN_FIELD_TRANSIENT)) {
            continue;
        }
        pni_value value = field_value(saving, field, copy);
        pni_value before = field_value(saving, field, inherited ? inherited : defaults);
        if (entity && pni_value_equal(&value, &before)) {
            continue;
        }
        // A type that watches its writes can tell a default that was given from one that was not.
        pni_value initial = field_value(saving, field, defaults);
        pni_values_put(members, field->name,
                       entity && type->on_set && pni_value_equal(&value, &initial) ? (pni_value){0} : value);
    }
    pni_struct_destroy(type, copy);
    pni_struct_destroy(type, defaults);
}

static void put_transform(pni_saving* saving, const pni_saved* actor, pni_values* entry)
{
    pn_transform inherited;
    bool has_template = actor->node != PNI_NO_NODE;
    bool inherits = !has_template || pni_plan_load_transform(&saving->plan, actor->node, &inherited);
    if (!pn_get(saving->world, actor->entity, &pn_transform_type)) {
        if (inherits) {
            pni_values_put(entry, "transform", (pni_value){0});
        }
        return;
    }
    pni_values members = {0};
    put_fields(saving, actor->entity, &pn_transform_type, has_template ? &inherited : NULL, &members);
    if (members.count > 0 || !inherits) {
        pni_values_put(entry, "transform", pni_values_finish(&members, PNI_OBJECT, &saving->arena));
    }
}

// A component of the actor. One that C code added with pn_add may have no part.
typedef struct component {
    const char* key;
    const pni_kind* kind;
    pni_part* part;
    pn_entity holder;
} component;

typedef PNI_ARRAY(component) components;

static void put_struct(pni_saving* saving, const component* live, const pni_plan_component* inherited,
                       pni_values* members)
{
    const pn_type* type = live->kind->type;
    void* before = pni_struct_create(type);
    bool was_enabled = !inherited || pni_plan_load_component(&saving->plan, inherited, type, before);
    bool enabled = !live->part || live->part->enabled;
    if (enabled != was_enabled) {
        pni_values_put(members, "enabled", (pni_value){.kind = PNI_BOOLEAN, .boolean = enabled});
    }
    put_fields(saving, live->holder, type, before, members);
    pni_struct_destroy(type, before);
}

static int compare_keys(const void* left, const void* right)
{
    const pni_value* a = left;
    const pni_value* b = right;
    int by_key = strcmp(a->key, b->key);
    return by_key ? by_key : b->line - a->line;
}

// The fields that the template gives a script, by key. Of two with one key, the one that wins comes first.
static pni_values inherited_fields(pni_saving* saving, const pni_plan_component* inherited)
{
    pni_values fields = {0};
    for (size_t source = 0; inherited && source < inherited->sources.count; source++) {
        const pni_plan_source* from = &saving->plan.sources.items[inherited->sources.first + source];
        for (size_t i = 0; i < from->value->count; i++) {
            pni_value field = with_ids(saving, pni_plan_resolve(&saving->plan, from, &from->value->items[i]));
            field.line = (int)fields.count;
            if (strcmp(field.key, "enabled") == 0 && field.kind == PNI_BOOLEAN && field.boolean) {
                field.kind = PNI_NULL;
            }
            if (strcmp(field.key, "type") != 0) {
                pni_push(fields, field);
            }
        }
    }
    pni_sort(fields.items, fields.count, sizeof(pni_value), compare_keys);
    return fields;
}

static void put_script(pni_saving* saving, const component* live, const pni_plan_component* inherited,
                       pni_values* members)
{
    static const pni_value absent = {0};
    const pni_script_host* host = &saving->plan.stage->host;
    pni_value own;
    if (saving->problem.message[0] ||
        !host->capture(host->context, live->part, &saving->arena, &own, &saving->problem)) {
        return;
    }
    own = with_ids(saving, own);
    pni_values before = inherited_fields(saving, inherited);
    for (size_t i = 0, j = 0; i < own.count || j < before.count;) {
        bool own_first =
            j == before.count || (i < own.count && strcmp(own.items[i].key, before.items[j].key) <= 0);
        const char* key = own_first ? own.items[i].key : before.items[j].key;
        const pni_value* now = own_first ? &own.items[i++] : &absent;
        const pni_value* then =
            j < before.count && strcmp(before.items[j].key, key) == 0 ? &before.items[j] : &absent;
        while (j < before.count && strcmp(before.items[j].key, key) == 0) {
            j++;
        }
        if (!pni_value_equal(now, then)) {
            pni_values_put(members, key, *now);
        }
    }
    free(before.items);
}

// An instance's own component always has a "type", by which a merge tells it from an override.
static void put_component(pni_saving* saving, const pni_saved* actor, const component* live,
                          const pni_plan_component* inherited, pni_values* all)
{
    pni_values members = {0};
    const char* type_name = live->kind->name;
    if (inherited ? inherited->kind != live->kind
                  : actor->node != PNI_NO_NODE || strcmp(live->key, type_name) != 0) {
        pni_values_put(&members, "type", pni_value_text(type_name));
    }
    (live->kind->type ? put_struct : put_script)(saving, live, inherited, &members);
    if (members.count > 0 || !inherited) {
        pni_values_put(all, live->key, pni_values_finish(&members, PNI_OBJECT, &saving->arena));
    }
}

static int compare_components(const void* left, const void* right)
{
    return strcmp(((const component*)left)->key, ((const component*)right)->key);
}

// By key.
static components components_of(pni_saving* saving, pn_entity entity)
{
    pn_world* world = saving->world;
    components found = {0};
    pni_actor_adopt(saving->plan.stage, entity);
    const pni_actor* actor = pni_actor_get(world, entity);
    for (size_t i = 0; actor && i < actor->parts.count; i++) {
        pni_part* part = actor->parts.items[i];
        if (!part->doomed && (!part->kind->type || pni_is_registered(world, part->kind->type))) {
            pni_push(found, ((component){part->key, part->kind, part, part->holder}));
        }
    }
    const pn_type* type;
    for (size_t i = 0; !actor && (type = pn_type_at(world, entity, i)); i++) {
        if (pni_is_registered(world, type)) {
            pni_push(found,
                     ((component){type->name, pni_kind_of_type(saving->plan.stage, type), NULL, entity}));
        }
    }
    pni_sort(found.items, found.count, sizeof(component), compare_components);
    return found;
}

// What hangs from a node is written as a child of the Model's actor, and a Bone will hang it there again.
static void put_bone(pni_saving* saving, pn_entity entity, pni_values* all)
{
    const pn_type* type = saving->plan.stage->models.bone_type;
    pn_entity parent = pn_actor_parent(saving->world, entity);
    if (!pni_is_node(saving->world, parent) || pn_get(saving->world, entity, type) ||
        !pni_saved_of(saving, pni_parent_past_nodes(saving->world, entity))) {
        return;
    }
    const pni_node_mark* node = pn_get(saving->world, parent, &pni_node_mark_type);
    pni_values members = {0};
    pni_values_put(&members, "type", pni_value_text(type->name));
    pni_values_put(&members, type->fields->name, pni_value_text(node->key));
    pni_values_put(all, "bone", pni_values_finish(&members, PNI_OBJECT, &saving->arena));
}

void pni_save_components(pni_saving* saving, const pni_saved* actor, pni_values* entry)
{
    put_transform(saving, actor, entry);
    components live = components_of(saving, actor->entity);
    pni_plan_span span =
        actor->node == PNI_NO_NODE ? (pni_plan_span){0} : saving->plan.nodes.items[actor->node].components;
    pni_values all = {0};
    for (size_t i = 0, j = 0; i < live.count || j < span.count;) {
        const pni_plan_component* inherited =
            j < span.count ? &saving->plan.components.items[span.first + j] : NULL;
        int order = !inherited ? -1 : i == live.count ? 1 : strcmp(live.items[i].key, inherited->key);
        if (order > 0) {
            pni_values_put(&all, inherited->key, (pni_value){0});
        } else {
            put_component(saving, actor, &live.items[i++], order == 0 ? inherited : NULL, &all);
        }
        j += order >= 0;
    }
    put_bone(saving, actor->entity, &all);
    if (all.count > 0) {
        pni_values_put(entry, "components", pni_values_finish(&all, PNI_OBJECT, &saving->arena));
    }
    free(live.items);
}

pni_value pni_save_resources(pni_saving* saving)
{
    pni_values all = {0};
    const pn_type* type;
    for (size_t i = 0; (type = pn_registered(saving->world, i)); i++) {
        if (pn_resource(saving->world, type)) {
            pni_values members = {0};
            put_fields(saving, 0, type, NULL, &members);
            pni_values_put(&all, type->name, pni_values_finish(&members, PNI_OBJECT, &saving->arena));
        }
    }
    return pni_values_finish(&all, PNI_OBJECT, &saving->arena);
}
