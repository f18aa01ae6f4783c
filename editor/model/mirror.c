// Keeps a scene's world like its document. The entries that have changed go through four passes, and each
// pass may add to them: those that have gone leave, the others get their actors, then their places, and last
// their components, when all that they may refer to is there.
#include "base/numbers.h"
#include "model/blueprint.h"
#include "pinion/ui.h"

static pn_entity entity_of(const ed_entry* entry)
{
    return entry->actors.count > 0 ? entry->actors.items[0]->entity : 0;
}

// Unlike ed_actor_of, a hidden one too.
static ed_actor* any_actor_of(const ed_scene* scene, pn_entity entity)
{
    return (uint32_t)entity < scene->by_entity.count ? scene->by_entity.items[(uint32_t)entity] : NULL;
}

static bool is_actor(const ed_entry* entry)
{
    return entry->parent || entry->document->kind == ED_TEMPLATE;
}

static void note_move(ed_entry* entry)
{
    entry->is_moved = true;
    ed_entry_note_change(entry);
}

static void note_children(ed_entry* entry)
{
    for (ed_entry* child = entry->first; child; child = child->next) {
        note_move(child);
    }
}

// Ids

static void note_mentions(const ed_scene* scene, const char* id)
{
    ed_entries entries = ed_document_mentions(scene->document, id);
    for (size_t i = 0; i < entries.count; i++) {
        ed_entry_note_change(entries.items[i]);
    }
}

static void set_id(ed_actor* actor, const char* id)
{
    ed_scene* scene = actor->scene;
    bool is_same = id && actor->id && strcmp(id, actor->id) == 0;
    if (actor->id && !is_same && pni_map_get(&scene->by_id, actor->id) == &actor->entity) {
        pni_map_erase(&scene->by_id, actor->id, strlen(actor->id));
        note_mentions(scene, actor->id);
    }
    pn_text_set(&actor->id, id);
    const pn_entity* holder = id ? pni_map_get(&scene->by_id, id) : NULL;
    if (id && !holder) {
        pni_map_set(&scene->by_id, id, &actor->entity);
        note_mentions(scene, id);
    } else if (id && holder != &actor->entity && !ed_actor_is_born(actor)) {
        pn_log_at(scene->world, PN_LOG_WARNING, scene->document->path, actor->entry->line,
                  "the id \"%.64s\" is used twice; references lead to the first", id);
    }
}

// Leaving

// The children that other entries have put there are placed anew. What its components have made stays.
static void free_children(const ed_actor* actor)
{
    const ed_scene* scene = actor->scene;
    for (pn_entity entity = pn_actor_first_child(scene->world, actor->entity), next; entity; entity = next) {
        next = pn_actor_next_sibling(scene->world, entity);
        ed_actor* child = any_actor_of(scene, entity);
        if (child) {
            pn_actor_set_parent(scene->world, entity, 0, false);
            child->entry->shape = ed_actor_is_born(child) ? 0 : child->entry->shape;
            note_move(child->entry);
        }
    }
}

static void remove_actor(ed_actor* actor)
{
    if (!actor->entity) {
        return;
    }
    ed_scene* scene = actor->scene;
    free_children(actor);
    set_id(actor, NULL);
    pn_entity_destroy(scene->world, actor->entity);
    scene->by_entity.items[(uint32_t)actor->entity] = NULL;
    actor->entity = 0;
    scene->structure_version++;
}

static void remove_entries(ed_entry* root)
{
    for (ed_entry* entry = root; entry; entry = ed_entry_after(root, entry)) {
        for (size_t i = entry->actors.count; i-- > 0;) {
            remove_actor(entry->actors.items[i]);
        }
    }
}

// Actors

// Brings the actor for a node to that node's index among the entry's.
static ed_actor* claim_actor(ed_entry* entry, size_t node, pni_names* place)
{
    size_t found = node;
    while (found < entry->actors.count && !ed_places_equal(&entry->actors.items[found]->place, place)) {
        found++;
    }
    if (found == entry->actors.count) {
        ed_actor* actor = pni_alloc(sizeof *actor);
        *actor =
            (ed_actor){.entry = entry, .place = *place, .is_hidden = place->count > 0 && !place->items[0][0]};
        *place = (pni_names){0};
        entry->actors.items = pni_resize(entry->actors.items, (found + 1) * sizeof actor);
        entry->actors.items[found] = actor;
        entry->actors.count = entry->actors.capacity = found + 1;
    }
    ed_actor* actor = entry->actors.items[found];
    entry->actors.items[found] = entry->actors.items[node];
    entry->actors.items[node] = actor;
    return actor;
}

static void make_entity(ed_scene* scene, ed_actor* actor, const char* name)
{
    actor->scene = scene;
    actor->entity = pni_actor_create(pni_stage_of(scene->world), name);
    actor->outfit = 0;
    actor->entry->shape = 0;
    pni_extend(scene->by_entity, (uint32_t)actor->entity + (size_t)1);
    scene->by_entity.items[(uint32_t)actor->entity] = actor;
    scene->structure_version++;
}

static void load_transform(pni_plan* plan, int node, const ed_actor* actor)
{
    pn_world* world = actor->scene->world;
    pn_transform wanted;
    bool is_wanted = pni_plan_load_transform(plan, node, &wanted);
    const pn_transform* present = pn_get(world, actor->entity, &pn_transform_type);
    wanted.visible |= node == 0 && !actor->entry->parent; // a template that starts hidden can still be edited
    wanted.internal.jumps = present ? (uint16_t)(present->internal.jumps + 1) : 0;
    if (is_wanted != (present != NULL)) {
        free_children(actor);
        note_move(actor->entry);
        note_children(actor->entry);
        note_mentions(actor->scene, actor->id ? actor->id : "");
        actor->entry->shape = 0;
    }
    if (is_wanted) {
        pn_set(world, actor->entity, &pn_transform_type, &wanted);
    } else {
        pn_remove(world, actor->entity, &pn_transform_type);
    }
    pni_note_edit(world, actor->entity);
}

static char* id_of(const pni_plan* plan, int index, const ed_entry* entry)
{
    const pni_plan_node* node = &plan->nodes.items[index];
    if (index == 0 || node->scope == PNI_NO_NODE) {
        return index == 0 ? ed_entry_key(entry) : node->key ? pni_copy_text(node->key) : NULL;
    }
    const char* outer = entry->actors.items[node->scope]->id;
    return outer && node->key ? pni_format("%s/%s", outer, node->key) : NULL;
}

static void load_actor(ed_scene* scene, ed_blueprint* blueprint, int node, ed_entry* entry)
{
    pn_world* world = scene->world;
    pni_plan* plan = &blueprint->plan;
    ed_actor* actor = claim_actor(entry, (size_t)node, &blueprint->places.items[node]);
    const char* name = pni_plan_text(plan, node, "name");
    bool enabled = pni_plan_flag(plan, node, "enabled", true);
    if (!actor->entity) {
        make_entity(scene, actor, name);
        note_move(entry);
        note_children(entry);
    }
    if (strcmp(name, pn_actor_name(world, actor->entity)) != 0 ||
        enabled != pn_actor_enabled(world, actor->entity)) {
        pn_actor_set_name(world, actor->entity, name);
        pn_actor_set_enabled(world, actor->entity, enabled);
        scene->structure_version++;
    }
    pn_actor_set_tag(world, actor->entity, pni_plan_text(plan, node, "tag"));
    char* id = id_of(plan, node, entry);
    set_id(actor, id);
    free(id);
    load_transform(plan, node, actor);
    plan->nodes.items[node].entity = actor->entity;
}

// Those that a template brings come before the entry's own children.
static void arrange_born(ed_scene* scene, const pni_plan* plan, ed_entry* entry)
{
    const pni_plan_node* nodes = plan->nodes.items;
    uint64_t shape = 1;
    for (size_t i = 1; i < plan->nodes.count; i++) {
        shape = pni_mix(pni_mix(shape, nodes[i].entity), nodes[nodes[i].parent].entity);
    }
    if (shape == entry->shape) {
        return;
    }
    entry->shape = shape;
    scene->structure_version++;
    for (size_t i = 1; i < plan->nodes.count; i++) {
        pn_actor_set_parent(scene->world, nodes[i].entity, 0, false);
    }
    for (size_t i = plan->nodes.count; i-- > 1;) {
        if (pn_actor_set_parent(scene->world, nodes[i].entity, nodes[nodes[i].parent].entity, false)) {
            pn_actor_set_index(scene->world, nodes[i].entity, 0);
        }
    }
}

static void load_actors(ed_scene* scene, ed_entry* entry, ed_blueprint* blueprint)
{
    pni_plan* plan = &blueprint->plan;
    entry->uses_templates = strstr(entry->text.body, "\"template\"") != NULL;
    for (int node = 0; node < (int)plan->nodes.count; node++) {
        load_actor(scene, blueprint, node, entry);
    }
    for (size_t i = plan->nodes.count; i < entry->actors.count; i++) {
        remove_actor(entry->actors.items[i]);
    }
    arrange_born(scene, plan, entry);
    for (size_t i = 0; i < plan->components.count; i++) {
        pni_plan_promise_image(plan, &plan->components.items[i]);
    }
}

// Places

// Only one at the top of a scene can name its parent.
static char* parent_id(const ed_entry* entry)
{
    return entry->parent && !is_actor(entry->parent) ? ed_entry_string(entry, "parent") : NULL;
}

static pn_entity wanted_parent(const ed_scene* scene, const ed_entry* entry)
{
    char* id = parent_id(entry);
    const pn_entity* named = id ? pni_map_get(&scene->by_id, id) : NULL;
    free(id);
    return named ? *named : entry->parent ? entity_of(entry->parent) : 0;
}

static bool is_child_of(const ed_scene* scene, const ed_entry* entry, pn_entity parent)
{
    return entity_of(entry) && pn_actor_parent(scene->world, entity_of(entry)) == parent;
}

// Children that name their parent come after those that are nested in it.
static pn_entity first_to_name(const ed_scene* scene, const ed_entry* entry, pn_entity parent)
{
    pn_entity first = 0;
    for (pn_entity entity = pn_actor_previous_sibling(scene->world, entity_of(entry)); parent && entity;
         entity = pn_actor_previous_sibling(scene->world, entity)) {
        const ed_actor* sibling = ed_actor_of(scene, entity);
        if (sibling && (ed_actor_is_born(sibling) || sibling->entry->parent == entry->parent)) {
            break;
        }
        first = sibling ? entity : first;
    }
    return first;
}

// `later` is the first entry after it that is in its place, or NULL.
static void place(ed_scene* scene, ed_entry* entry, const ed_entry* later)
{
    pn_entity entity = entity_of(entry);
    pn_entity parent = wanted_parent(scene, entry);
    char* named = parent_id(entry);
    if ((parent && !pn_actor_set_parent(scene->world, entity, parent, false)) || (named && !parent)) {
        pn_log_at(scene->world, PN_LOG_FAULT, scene->document->path, entry->line,
                  "this actor's parent is missing or lies below it, or one of the two has no transform");
        parent = 0;
    }
    while (later && (later->is_moved || !is_child_of(scene, later, parent))) {
        later = later->next;
    }
    pn_entity next = later ? entity_of(later) : named ? 0 : first_to_name(scene, entry, parent);
    pni_actor_put_before(pni_stage_of(scene->world), entity, next);
    scene->structure_version++;
    free(named);
}

// With the moved ones that follow it, so that a long run of them costs no more than its length.
static void place_run(ed_scene* scene, ed_entry* first)
{
    ed_entry* end = first;
    while (end && end->is_moved) {
        end = end->next;
    }
    for (ed_entry* entry = first; entry != end; entry = entry->next) {
        if (entity_of(entry)) {
            place(scene, entry, end);
        }
        entry->is_moved = false;
    }
}

// All leave their parents first, since two may be trading places.
static void place_all(ed_scene* scene, const ed_entries* changed)
{
    for (size_t i = 0; i < changed->count; i++) {
        ed_entry* entry = changed->items[i];
        entry->is_moved =
            entity_of(entry) && (entry->is_moved || !is_child_of(scene, entry, wanted_parent(scene, entry)));
        if (entry->is_moved) {
            pn_actor_set_parent(scene->world, entity_of(entry), 0, false);
        }
    }
    for (size_t i = 0; i < changed->count; i++) {
        if (changed->items[i]->is_moved) {
            place_run(scene, changed->items[i]);
        }
    }
}

// Components

static uint64_t outfit_of(pni_plan* plan, const pni_plan_node* node)
{
    uint64_t hash = PNI_HASH_START;
    for (size_t i = 0; i < node->components.count; i++) {
        const pni_plan_component* component = &plan->components.items[node->components.first + i];
        for (size_t j = 0; j < component->sources.count; j++) {
            const pni_plan_source* source = &plan->sources.items[component->sources.first + j];
            pni_value resolved = pni_plan_resolve(plan, source, source->value);
            hash = component->kind->type ? pni_value_hash(hash, &resolved) : hash;
        }
    }
    return hash;
}

// What they have made below it goes too, such as the objects of a map.
static void remove_parts(const ed_scene* scene, pn_entity entity)
{
    pni_stage* stage = pni_stage_of(scene->world);
    pni_parts parts = pni_actor_get(scene->world, entity)->parts;
    bool may_have_made = false;
    for (size_t i = 0; i < parts.count; i++) {
        may_have_made |= parts.items[i]->kind->type->on_add != NULL;
        pni_part_remove(stage, parts.items[i]);
    }
    pni_turns_end_doomed(stage);
    pn_remove(scene->world, entity, &pn_layout_type); // A widget may have brought one that is no part.
    for (pn_entity child = may_have_made ? pn_actor_first_child(scene->world, entity) : 0, next; child;
         child = next) {
        next = pn_actor_next_sibling(scene->world, child);
        if (!any_actor_of(scene, child)) {
            pn_entity_destroy(scene->world, child);
        }
    }
}

// Many a component reads its fields once, so they are made again and not written to.
static void make_parts(pni_plan* plan, const pni_plan_node* node)
{
    pn_world* world = plan->stage->world;
    pni_lock(world);
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < node->components.count; i++) {
            pni_plan_component* component = &plan->components.items[node->components.first + i];
            const pn_type* type = component->kind->type;
            if (type && pass == 0) {
                component->part = pni_part_create(plan->stage, node->entity, component->kind, component->key);
                component->part->started = true; // or a body would take over its place
            } else if (type) {
                void* data = pn_get(world, component->part->holder, type);
                pni_part_set_enabled(world, component->part,
                                     pni_plan_load_component(plan, component, type, data));
            }
        }
    }
    pni_unlock(world);
}

static void load_components(ed_scene* scene, const ed_entry* entry, pni_plan* plan)
{
    plan->elders = scene->by_id;
    for (size_t i = 0; i < plan->nodes.count; i++) {
        plan->nodes.items[i].entity = entry->actors.items[i]->entity;
    }
    for (size_t i = 0; i < plan->nodes.count; i++) {
        ed_actor* actor = entry->actors.items[i];
        uint64_t outfit = outfit_of(plan, &plan->nodes.items[i]);
        if (outfit != actor->outfit) {
            actor->outfit = outfit;
            remove_parts(scene, actor->entity);
            make_parts(plan, &plan->nodes.items[i]);
        }
    }
}

// The passes

// Returns the ids of the selection, which outlasts a reload.
static pni_names replace_root(ed_scene* scene)
{
    pni_names selected = {0};
    const ed_actors* selection = &scene->project->selection;
    for (size_t i = 0; i < selection->count; i++) {
        if (selection->items[i]->scene == scene && selection->items[i]->id) {
            pni_push(selected, pni_copy_text(selection->items[i]->id));
        }
    }
    if (scene->root) {
        remove_entries(scene->root);
    }
    scene->root = scene->document->root;
    scene->structure_version++;
    scene->version++;
    for (ed_entry* entry = scene->root; entry; entry = ed_entry_after(scene->root, entry)) {
        note_move(entry);
    }
    return selected;
}

static void follow_templates(ed_scene* scene)
{
    scene->template_version = scene->project->template_version;
    for (ed_entry* entry = scene->root; entry; entry = ed_entry_after(scene->root, entry)) {
        if (entry->uses_templates) {
            ed_entry_note_change(entry);
        }
    }
}

// Most often one entry has changed, and its blueprint then serves both passes.
typedef struct drafting {
    const ed_entry* entry; ///< Or NULL.
    ed_blueprint blueprint;
} drafting;

static ed_blueprint* draft(drafting* self, ed_scene* scene, const ed_entry* entry)
{
    if (self->entry && self->entry != entry) {
        ed_blueprint_close(&self->blueprint);
    }
    if (entry && self->entry != entry) {
        ed_blueprint_open(&self->blueprint, scene, entry);
    }
    self->entry = entry;
    return &self->blueprint;
}

static void follow_changes(ed_scene* scene, ed_entries* changed)
{
    drafting drafts = {0};
    for (size_t i = 0; i < changed->count; i++) {
        if (entity_of(changed->items[i]) && !ed_entry_is_attached(changed->items[i])) {
            remove_entries(changed->items[i]);
        }
    }
    for (size_t i = 0; i < changed->count; i++) {
        if (is_actor(changed->items[i]) && ed_entry_is_attached(changed->items[i])) {
            load_actors(scene, changed->items[i], draft(&drafts, scene, changed->items[i]));
        }
    }
    place_all(scene, changed);
    for (size_t i = 0; i < changed->count; i++) {
        if (entity_of(changed->items[i])) {
            load_components(scene, changed->items[i], &draft(&drafts, scene, changed->items[i])->plan);
        }
        changed->items[i]->is_changed = false;
    }
    draft(&drafts, scene, NULL);
    changed->count = 0;
    scene->version++;
}

void ed_scene_sync(ed_scene* scene)
{
    uint64_t structure_version = scene->structure_version;
    pni_names selected = scene->root != scene->document->root ? replace_root(scene) : (pni_names){0};
    if (scene->template_version != scene->project->template_version) {
        follow_templates(scene);
    }
    if (scene->document->changed.count > 0) {
        follow_changes(scene, &scene->document->changed);
    }
    if (scene->structure_version != structure_version) {
        ed_selection_prune(scene->project);
    }
    for (size_t i = 0; i < selected.count; i++) {
        ed_actor* actor = ed_actor_with_id(scene, selected.items[i]);
        if (actor) {
            ed_select(actor, true);
        }
    }
    pni_names_free(&selected);
}
