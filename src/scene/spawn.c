// From a plan to actors. First come all the actors, then all their parts, and then the fields, so that a
// reference may lead anywhere.
#include "base/numbers.h"
#include "ecs/field.h"
#include "scene/plan.h"

static const char* intern_template_name(pni_stage* stage, const char* name)
{
    char* kept = pni_map_get(&stage->template_names, name);
    if (!kept) {
        kept = pni_copy_text(name);
        pni_map_set(&stage->template_names, name, kept);
    }
    return kept;
}

static void warn_of_parent(const pni_plan* plan, int node, const char* problem)
{
    pni_plan_source entry = plan->sources.items[plan->nodes.items[node].layers.first];
    pn_log_at(plan->stage->world, PN_LOG_FAULT, entry.file, entry.value->line,
              "%s, so it is left at the top level", problem);
}

// 0 for an actor that has an id, or no entry in a file.
static uint64_t fingerprint_of(const pni_plan* plan, const pni_plan_node* node)
{
    pni_plan_source entry = plan->sources.items[node->layers.first];
    if (node->key || !entry.file) {
        return 0;
    }
    uint64_t hash = PNI_HASH_START;
    for (size_t i = 0; i < entry.value->count; i++) {
        const pni_value* member = &entry.value->items[i];
        hash = strcmp(member->key, "children") == 0 ? hash : pni_value_hash(hash, member);
    }
    if (node->parent != PNI_NO_NODE) {
        const pni_actor* parent = pni_actor_get(plan->stage->world, plan->nodes.items[node->parent].entity);
        hash = parent->file_id ? pni_hash(hash, parent->file_id, strlen(parent->file_id))
                               : pni_hash(hash, &parent->fingerprint, sizeof parent->fingerprint);
    }
    return hash;
}

// It follows from the ids that lead to the actor, or else from its place. An instance that a game makes has
// none.
static uint32_t mark_of(const pni_plan* plan, int index)
{
    const pni_plan_node* node = &plan->nodes.items[index];
    if (!plan->sources.items[node->layers.first].file) {
        return 0;
    }
    const pni_actor* scope = node->scope == PNI_NO_NODE
                                 ? NULL
                                 : pni_actor_get(plan->stage->world, plan->nodes.items[node->scope].entity);
    uint64_t above = scope ? scope->mark : 0;
    return (uint32_t)(node->key ? pni_mix_text(above, node->key)
                                : pni_mix(above, (uint64_t)(index - node->scope))) |
           1;
}

static bool has_member(const pni_plan* plan, const pni_plan_node* node, const char* key)
{
    for (size_t i = 0; i < node->layers.count; i++) {
        if (pni_value_member(plan->sources.items[node->layers.first + i].value, key)) {
            return true;
        }
    }
    return false;
}

static void make_actor(pni_plan* plan, int index, pn_entity top_parent)
{
    pni_stage* stage = plan->stage;
    pn_world* world = stage->world;
    pni_plan_node* node = &plan->nodes.items[index];
    node->entity = pni_actor_create(stage, pni_plan_text(plan, index, "name"));
    pn_transform transform;
    if (pni_plan_load_transform(plan, index, &transform)) {
        *(pn_transform*)pn_add(world, node->entity, &pn_transform_type) = transform;
    }
    pn_entity parent = node->parent == PNI_NO_NODE ? top_parent : plan->nodes.items[node->parent].entity;
    if (parent && !pn_actor_set_parent(world, node->entity, parent, false) && node->parent != PNI_NO_NODE) {
        warn_of_parent(plan, index, "a child and its parent must both have a transform");
    }
    if (!pni_plan_flag(plan, index, "enabled", true)) {
        pn_actor_set_enabled(world, node->entity, false);
    }

    pni_actor* actor = pni_actor_get(world, node->entity);
    pn_text_set(&actor->tag, pni_plan_text(plan, index, "tag"));
    actor->kept = pni_plan_flag(plan, index, "kept", false);
    actor->born = node->scope != PNI_NO_NODE;
    pni_plan_text(plan, index, "id"); // reports one that is no string
    pn_text_set(&actor->file_id, node->key);
    actor->fingerprint = fingerprint_of(plan, node);
    actor->mark = mark_of(plan, index);
    actor->edition = pni_assets_edition(world);
    node->is_rearranged = has_member(plan, node, "parent") || has_member(plan, node, "child_order");
    actor->template_name = node->template_name ? intern_template_name(stage, node->template_name) : NULL;
}

static void follow_parent_id(pni_plan* plan, int node)
{
    pni_plan_source id = pni_plan_member(plan, node, "parent", PNI_STRING);
    if (!id.value) {
        return;
    }
    int parent = pni_plan_find(plan, id.scope, id.value->string);
    if (parent == PNI_NO_NODE) {
        warn_of_parent(plan, node, "no actor has the id that this one gives as its \"parent\"");
    } else if (!pn_actor_set_parent(plan->stage->world, plan->nodes.items[node].entity,
                                    plan->nodes.items[parent].entity, false)) {
        warn_of_parent(plan, node,
                       "this actor's \"parent\" lies below it, or one of the two has no transform");
    }
}

// Children that the list leaves out, such as one that their template has gained, come first.
static void order_children(pni_plan* plan, int node)
{
    const pni_value* order = pni_plan_member(plan, node, "child_order", PNI_LIST).value;
    if (!order) {
        return;
    }
    pn_world* world = plan->stage->world;
    pni_map by_id = {0};
    pn_entity child = pn_actor_first_child(world, plan->nodes.items[node].entity);
    for (; child; child = pn_actor_next_sibling(world, child)) {
        const char* id = pni_actor_get(world, child)->file_id;
        pn_entity* boxed = memcpy(pni_arena_alloc(&plan->arena, sizeof child), &child, sizeof child);
        pni_map_set(&by_id, id ? id : "", boxed);
    }
    for (size_t i = 0; i < order->count; i++) {
        const pn_entity* named =
            order->items[i].kind == PNI_STRING ? pni_map_get(&by_id, order->items[i].string) : NULL;
        if (named) {
            pn_actor_set_index(world, *named, SIZE_MAX);
        }
    }
    pni_map_free(&by_id, NULL);
}

static void make_parts(pni_plan* plan, const pni_plan_node* node)
{
    for (size_t i = 0; i < node->components.count; i++) {
        pni_plan_component* component = &plan->components.items[node->components.first + i];
        component->part = pni_part_create(plan->stage, node->entity, component->kind, component->key);
    }
}

static void load_script(pni_plan* plan, const pni_plan_component* component)
{
    const pni_script_host* host = &plan->stage->host;
    for (size_t source = 0; source < component->sources.count; source++) {
        const pni_plan_source* from = &plan->sources.items[component->sources.first + source];
        for (size_t i = 0; i < from->value->count; i++) {
            const char* key = from->value->items[i].key;
            if (strcmp(key, "type") == 0 || strcmp(key, "key") == 0 || strcmp(key, "actor") == 0) {
                continue;
            }
            pni_value member = pni_plan_resolve(plan, from, &from->value->items[i]);
            if (member.kind == PNI_NULL && strcmp(key, "enabled") == 0) {
                member = (pni_value){.kind = PNI_BOOLEAN, .key = key, .boolean = true};
            }
            host->assign(host->context, component->part, &member);
        }
    }
}

static void load_part(pni_plan* plan, const pni_plan_component* component)
{
    const pn_type* type = component->kind->type;
    if (type) {
        void* data = pn_get(plan->stage->world, component->part->holder, type);
        bool enabled = pni_plan_load_component(plan, component, type, data);
        pni_part_set_enabled(plan->stage->world, component->part, enabled);
    } else {
        load_script(plan, component);
    }
}

// The lock holds back the on_add hooks until everything is whole, since a hook may do anything.
void pni_plan_build(pni_plan* plan, pn_entity parent)
{
    int count = (int)plan->nodes.count;
    pni_lock(plan->stage->world);
    for (int node = 0; node < count; node++) {
        make_actor(plan, node, parent);
    }
    for (int node = 0; node < count; node = plan->nodes.items[node].end) {
        if (plan->nodes.items[node].is_rearranged) { // asking the file again would be a cache miss each
            follow_parent_id(plan, node);
        }
    }
    for (int node = 0; node < count; node++) {
        if (plan->nodes.items[node].is_rearranged) {
            order_children(plan, node);
        }
        make_parts(plan, &plan->nodes.items[node]);
    }
    for (size_t i = 0; i < plan->components.count; i++) {
        pni_plan_promise_image(plan, &plan->components.items[i]);
    }
    for (size_t i = 0; i < plan->components.count; i++) {
        load_part(plan, &plan->components.items[i]);
    }
    pni_unlock(plan->stage->world);
}

// When every fault is wanted, what is good is built for the sake of its own faults.
static bool should_build(const pni_plan* plan)
{
    return !plan->failed || !plan->error;
}

static pn_entity build_one(pni_plan* plan)
{
    pn_entity actor = 0;
    if (plan->nodes.count > 0 && should_build(plan)) {
        pni_plan_build(plan, 0);
        actor = plan->nodes.items[0].entity;
    }
    pni_plan_free(plan);
    return actor;
}

pn_entity pni_spawn(pni_stage* stage, pni_source entry, pn_log_level level, pn_error* error)
{
    pni_plan plan = {.stage = stage, .level = level, .error = error};
    pni_plan_add(&plan, entry);
    return build_one(&plan);
}

pn_entity pn_actor_instantiate(pn_world* world, const char* template_name, pn_error* error)
{
    pn_error cause;
    pni_plan plan = {.stage = pni_stage_of(world), .error = &cause};
    pni_plan_add_instance(&plan, template_name);
    pn_entity actor = build_one(&plan);
    pni_outcome(world, actor != 0, &cause, error);
    return actor;
}

// Unlike a component, a resource does not start from its defaults.
static void clear_null_references(const pni_value* object, const pn_type* type, void* resource)
{
    for (const pn_field* field = pni_fields(type); field->name; field++) {
        const pni_value* member = field->kind == PN_ENTITY ? pni_value_member(object, field->name) : NULL;
        if (member && member->kind == PNI_NULL) {
            *(pn_entity*)((char*)resource + field->offset) = 0;
        }
    }
}

static void load_resource(pni_plan* plan, const pni_plan_source* source)
{
    pn_world* world = plan->stage->world;
    pni_nearest nearest = {.wanted = source->value->key};
    const pn_type* type;
    for (size_t i = 0; (type = pn_registered(world, i)) && strcmp(type->name, nearest.wanted) != 0; i++) {
        pni_nearest_offer(&nearest, type->name);
    }
    if (type) {
        void* resource = pn_resource_add(world, type);
        clear_null_references(source->value, type, resource);
        pni_plan_load(plan, source, 1, type, resource);
    } else {
        pn_log_at(world, PN_LOG_FAULT, source->file, source->value->line,
                  "no type \"%.64s\" is registered, so this resource is ignored%s", nearest.wanted,
                  nearest.hint);
    }
}

static size_t count_of(pni_plan* plan, pni_source member, pni_value_kind kind, const char* what)
{
    return member.value && pni_plan_expect(plan, member, kind, what) ? member.value->count : 0;
}

bool pni_spawn_scene(pni_stage* stage, pni_source root, pn_entity parent, pn_error* error)
{
    static const pn_type scene_type = {.name = "a scene"};
    static const char* const keys[] = {"actors", "resources", "version", NULL};
    pni_fields_load(stage->world, &scene_type, NULL, root.value, root.file, keys);

    pni_plan plan = {.stage = stage, .level = PN_LOG_ERROR, .error = error};
    const pni_value* actors = pni_value_member(root.value, "actors");
    for (size_t i = 0, count = count_of(&plan, (pni_source){actors, root.file}, PNI_LIST, "\"actors\"");
         i < count; i++) {
        pni_plan_add(&plan, (pni_source){&actors->items[i], root.file});
    }
    const pni_value* resources = pni_value_member(root.value, "resources");
    size_t resource_count = count_of(&plan, (pni_source){resources, root.file}, PNI_OBJECT, "\"resources\"");
    for (size_t i = 0; i < resource_count; i++) {
        pni_plan_expect(&plan, (pni_source){&resources->items[i], root.file}, PNI_OBJECT, "a resource");
    }
    if (should_build(&plan)) {
        pni_plan_build(&plan, parent);
    }
    for (size_t i = 0; i < resource_count && !plan.failed; i++) {
        load_resource(&plan, &(pni_plan_source){&resources->items[i], root.file, PNI_NO_NODE, NULL});
    }
    bool whole = !plan.failed;
    pni_plan_free(&plan);
    return whole;
}
