#include "model/blueprint.h"

static const pni_value* follow(const pni_value* value, ed_path path)
{
    for (; value && *path; path++) {
        value = pni_value_member(value, *path);
    }
    return value;
}

static const pni_plan_node* node_of(const ed_sheet* sheet)
{
    for (size_t i = 0; i < sheet->blueprint->places.count; i++) {
        if (ed_places_equal(&sheet->blueprint->places.items[i], &sheet->actor->place)) {
            return &sheet->blueprint->plan.nodes.items[i];
        }
    }
    return NULL;
}

static ed_component* find_component(const ed_sheet* sheet, const char* key)
{
    for (size_t i = 0; i < sheet->components.count; i++) {
        if (strcmp(sheet->components.items[i].key, key) == 0) {
            return &sheet->components.items[i];
        }
    }
    return NULL;
}

static void add_component(ed_sheet* sheet, const char* key, bool is_inherited)
{
    const pni_value* fields = ed_sheet_get(sheet, ED_PATH("components", key));
    if (!fields || fields->kind != PNI_OBJECT || find_component(sheet, key)) {
        return;
    }
    const pni_value* type = ed_sheet_get(sheet, ED_PATH("components", key, "type"));
    ed_component component = {key, type && type->kind == PNI_STRING ? type->string : key,
                              .is_inherited = is_inherited};
    const pni_kind* kind = pni_kind_load(sheet->blueprint->plan.stage, component.type_name, &(pn_error){0});
    component.type = kind ? kind->type : NULL;
    component.is_script = kind && !kind->type;
    pni_push(sheet->components, component);
}

ed_sheet ed_sheet_open(ed_actor* actor)
{
    ed_sheet sheet = {actor, .blueprint = pni_alloc(sizeof(ed_blueprint))};
    ed_blueprint_open(sheet.blueprint, actor->scene, actor->entry);
    const char** place = ed_actor_path(actor, (const char* const[]){NULL});
    const pni_value* own = follow(&sheet.blueprint->members.root, place);
    free(place);
    pni_push(sheet.layers, own);

    const pni_plan_node* node = node_of(&sheet);
    for (size_t i = 0; node && i < node->layers.count; i++) {
        const pni_value* layer = sheet.blueprint->plan.sources.items[node->layers.first + i].value;
        if (layer != own) {
            pni_push(sheet.layers, layer);
        }
    }
    sheet.template_name = node ? node->template_name : NULL;
    sheet.has_template = sheet.template_name || ed_actor_is_born(actor);
    for (size_t layer = sheet.layers.count; layer-- > 0;) {
        const pni_value* components = pni_value_member(sheet.layers.items[layer], "components");
        for (size_t i = 0; components && components->kind == PNI_OBJECT && i < components->count; i++) {
            add_component(&sheet, components->items[i].key, layer > 0);
        }
    }
    return sheet;
}

void ed_sheet_close(ed_sheet* sheet)
{
    ed_blueprint_close(sheet->blueprint);
    free(sheet->blueprint);
    free(sheet->layers.items);
    free(sheet->components.items);
    *sheet = (ed_sheet){0};
}

// A null on the way hides what the deeper layers say.
static bool is_hidden_by(const pni_value* layer, ed_path path)
{
    for (; layer && layer->kind != PNI_NULL && *path; path++) {
        layer = pni_value_member(layer, *path);
    }
    return layer && layer->kind == PNI_NULL;
}

const pni_value* ed_sheet_get(const ed_sheet* sheet, ed_path path)
{
    for (size_t i = 0; i < sheet->layers.count && !is_hidden_by(sheet->layers.items[i], path); i++) {
        const pni_value* value = follow(sheet->layers.items[i], path);
        if (value) {
            return value;
        }
    }
    return NULL;
}

bool ed_sheet_is_own(const ed_sheet* sheet, ed_path path)
{
    return follow(sheet->layers.items[0], path) != NULL;
}

void ed_sheet_load(const ed_sheet* sheet, const char* key, const pn_type* type, void* data)
{
    pni_plan* plan = &sheet->blueprint->plan;
    const pni_plan_node* node = node_of(sheet);
    if (!node) {
        return;
    }
    const ed_entry* entry = sheet->actor->entry;
    plan->elders = sheet->actor->scene->by_id;
    for (size_t i = 0; i < PNI_MIN(plan->nodes.count, entry->actors.count); i++) {
        plan->nodes.items[i].entity = entry->actors.items[i]->entity;
    }
    if (!key) {
        pni_plan_load_transform(plan, (int)(node - plan->nodes.items), data);
    }
    for (size_t i = 0; key && i < node->components.count; i++) {
        const pni_plan_component* component = &plan->components.items[node->components.first + i];
        if (strcmp(component->key, key) == 0) {
            pni_plan_load(plan, plan->sources.items + component->sources.first, component->sources.count,
                          type, data);
        }
    }
}
