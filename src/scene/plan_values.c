// The values that a plan's layers come to.
#include "assets/image.h"
#include "ecs/field.h"
#include "scene/plan.h"

// A value of the wrong type is a fault, and counts as absent.
static bool holds(const pni_plan* plan, const char* file, const pni_value* member, pni_value_kind kind)
{
    if (member && member->kind != kind) {
        pn_log_at(plan->stage->world, PN_LOG_FAULT, file, member->line,
                  "\"%s\" must be %s, not %s; it is ignored", member->key, pni_value_noun(kind),
                  pni_value_noun(member->kind));
    }
    return member && member->kind == kind;
}

pni_plan_source pni_plan_member(const pni_plan* plan, int node, const char* key, pni_value_kind kind)
{
    pni_plan_span layers = plan->nodes.items[node].layers;
    for (size_t i = 0; i < layers.count; i++) {
        pni_plan_source member = plan->sources.items[layers.first + i];
        member.value = pni_value_member(member.value, key);
        if (holds(plan, member.file, member.value, kind)) {
            return member;
        }
    }
    return (pni_plan_source){0};
}

const char* pni_plan_text(const pni_plan* plan, int node, const char* key)
{
    const pni_value* member = pni_plan_member(plan, node, key, PNI_STRING).value;
    return member ? member->string : "";
}

bool pni_plan_flag(const pni_plan* plan, int node, const char* key, bool otherwise)
{
    const pni_value* member =
        node == PNI_NO_NODE ? NULL : pni_plan_member(plan, node, key, PNI_BOOLEAN).value;
    return member ? member->boolean : otherwise;
}

static bool has_references(const pni_value* value)
{
    for (size_t i = 0; value->kind >= PNI_LIST && i < value->count; i++) {
        const pni_value* item = &value->items[i];
        if ((value->kind == PNI_OBJECT && strcmp(item->key, PNI_ACTOR_KEY) == 0) || has_references(item)) {
            return true;
        }
    }
    return false;
}

static pn_entity referent(const pni_plan* plan, const pni_plan_source* source, const pni_value* id)
{
    if (!holds(plan, source->file, id, PNI_STRING)) {
        return 0;
    }
    const pn_entity* elder = source->scope == PNI_NO_NODE ? pni_map_get(&plan->elders, id->string) : NULL;
    if (elder) {
        return pn_entity_alive(plan->stage->world, *elder) ? *elder : 0;
    }
    int node = pni_plan_find(plan, source->scope, id->string);
    if (node == PNI_NO_NODE && !pni_plan_may_lack(plan, source)) {
        pn_log_at(plan->stage->world, PN_LOG_WARNING, source->file, id->line,
                  "no actor has the id \"%.64s\", so this reference is null", id->string);
    }
    return node == PNI_NO_NODE ? 0 : plan->nodes.items[node].entity;
}

pni_value pni_plan_resolve(pni_plan* plan, const pni_plan_source* source, const pni_value* value)
{
    if (!has_references(value)) {
        return *value;
    }
    const pni_value* id = pni_value_member(value, PNI_ACTOR_KEY);
    pn_entity entity = id ? referent(plan, source, id) : 0;
    if (id && !entity) {
        return (pni_value){.key = value->key, .line = value->line};
    }
    pni_value* items = pni_arena_alloc(&plan->arena, value->count * sizeof *items);
    for (size_t i = 0; i < value->count; i++) {
        items[i] = &value->items[i] == id
                       ? (pni_value){.kind = PNI_INTEGER, .key = id->key, .integer = (int64_t)entity}
                       : pni_plan_resolve(plan, source, &value->items[i]);
    }
    pni_value resolved = *value;
    resolved.items = items;
    return resolved;
}

// A null drops what the sources before it have said.
static bool is_dropped(const pni_plan_source* sources, size_t count, const char* key)
{
    for (size_t i = 0; i < count; i++) {
        const pni_value* member = pni_value_member(sources[i].value, key);
        if (member && member->kind == PNI_NULL) {
            return true;
        }
    }
    return false;
}

static void load_member(pni_plan* plan, const pni_plan_source* source, const pni_value* member,
                        const pn_type* type, void* data)
{
    static const char* const other_keys[] = {"type", "enabled", NULL};
    pn_world* world = plan->stage->world;
    const pn_field* field = pni_field_find(type, member->key);
    if (!field) {
        pni_value alone = {.kind = PNI_OBJECT, .items = member, .count = 1};
        pni_fields_load(world, type, data, &alone, source->file,
                        other_keys + (type == &pn_transform_type ? 2 : 0));
        return;
    }
    bool may_refer = field->kind == PN_ENTITY || field->kind == PN_LIST;
    pni_value value = may_refer ? pni_plan_resolve(plan, source, member) : *member;
    pni_field_write(world, type, field, data, &value, source->file);
}

void pni_plan_load(pni_plan* plan, const pni_plan_source* sources, size_t count, const pn_type* type,
                   void* data)
{
    for (size_t source = 0; source < count; source++) {
        for (size_t i = 0; i < sources[source].value->count; i++) {
            const pni_value* member = &sources[source].value->items[i];
            if (member->kind != PNI_NULL &&
                !is_dropped(sources + source + 1, count - source - 1, member->key)) {
                load_member(plan, &sources[source], member, type, data);
            }
        }
    }
}

// The last source that has the key. Its value is NULL if none has.
static pni_plan_source last_member(const pni_plan_source* sources, size_t count, const char* key)
{
    pni_plan_source member = {0};
    while (count > 0 && !member.value) {
        member = sources[--count];
        member.value = pni_value_member(member.value, key);
    }
    return member;
}

// Beside a Model, the name of a clip may be one of the model's. A component that is only being compared for a
// save has no part.
static bool names_a_file(const pni_plan* plan, const pni_plan_component* component, const pn_field* field)
{
    const pn_type* model = plan->stage->models.model_type;
    if (field->asset != PN_ASSET_ANIMATION || !model) {
        return field->asset != PN_ASSET_NONE;
    }
    return component->part && !pn_get(plan->stage->world, component->part->actor, model);
}

void pni_plan_promise_image(pni_plan* plan, const pni_plan_component* component)
{
    const pn_type* type = component->kind->type;
    if (!type || !type->makes_image) {
        return;
    }
    pn_world* world = plan->stage->world;
    const pni_value* name = last_member(plan->sources.items + component->sources.first,
                                        component->sources.count, type->makes_image)
                                .value;
    if (name && name->kind == PNI_STRING && name->count > 0 &&
        !pni_asset_find(world, PN_ASSET_IMAGE, name->string)->data) {
        pni_image_make_blank(world, name->string, 1, 1);
    }
}

bool pni_plan_load_component(pni_plan* plan, const pni_plan_component* component, const pn_type* type,
                             void* data)
{
    const pni_plan_source* sources = plan->sources.items + component->sources.first;
    size_t count = component->sources.count;
    pni_plan_load(plan, sources, count, type, data);
    for (const pn_field* field = pni_fields(type); field->name; field++) {
        pni_plan_source name = names_a_file(plan, component, field) ? last_member(sources, count, field->name)
                                                                    : (pni_plan_source){0};
        if (name.value) {
            pni_assets_load_named(plan->stage->world, field->asset, name.value, name.file);
        }
    }
    bool enabled = true;
    for (size_t i = 0; i < count; i++) {
        const pni_value* member = pni_value_member(sources[i].value, "enabled");
        if (member && (member->kind == PNI_NULL || holds(plan, sources[i].file, member, PNI_BOOLEAN))) {
            enabled = member->kind == PNI_NULL || member->boolean;
        }
    }
    return enabled;
}

bool pni_plan_load_transform(pni_plan* plan, int node, pn_transform* transform)
{
    *transform = (pn_transform){0};
    pni_fields_init(&pn_transform_type, transform);
    pni_plan_span layers = plan->nodes.items[node].layers;
    PNI_ARRAY(pni_plan_source) sources = {0};
    bool present = true;
    for (size_t i = layers.count; i-- > 0;) {
        pni_plan_source source = plan->sources.items[layers.first + i];
        source.value = pni_value_member(source.value, "transform");
        if (source.value && source.value->kind == PNI_NULL) {
            present = false;
            sources.count = 0;
        } else if (holds(plan, source.file, source.value, PNI_OBJECT)) {
            present = true;
            pni_push(sources, source);
        }
    }
    pni_plan_load(plan, sources.items, sources.count, &pn_transform_type, transform);
    free(sources.items);
    return present;
}
