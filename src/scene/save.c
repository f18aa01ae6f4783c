// From live actors to a scene or a template. First every actor gets an id and is matched with what its
// template says of it, and then each is written.
#include "assets/document.h"
#include "base/numbers.h"
#include "pinion/scene.h"
#include "scene/saving.h"

enum {
    // Deeper actors are written at the top level, with a "parent". That keeps any file within the limit on
    // nesting, and this code's recursion short.
    MAX_NESTING = 24,
    ID_LENGTH = 8,
};

typedef struct saver {
    pni_saving base;
    pn_error template_error; // An instance whose template has gone is written in full.
    bool is_scene;
    pni_map ids;
    pni_map generators; // of ids, by their first state
    pni_map born_nodes; // by their parent's node and their key
    PNI_ARRAY(pni_saved*) roots;
    PNI_ARRAY(pni_saved*) too_deep;
    pni_values* overrides; // by node
} saver;

static const char* keep_text(saver* self, char* text)
{
    const char* kept = pni_arena_text(&self->base.arena, text, strlen(text));
    free(text);
    return kept;
}

// Ids

// Two people who save one hand-written scene must give its actors the same ids, and the actors that each of
// them adds must get different ones, even if both run with one seed.
static uint64_t seed_of_id(const pn_world* world, pn_entity entity)
{
    const pni_actor* actor = pni_actor_get(world, entity);
    if (actor && actor->fingerprint) {
        return actor->fingerprint;
    }
    const char* name = pn_actor_name(world, entity);
    const char* template_name = actor && actor->template_name ? actor->template_name : "";
    const pn_transform* transform = pn_get(world, entity, &pn_transform_type);
    uint64_t hash = pni_hash(PNI_HASH_START, &pn_world_settings(world)->seed, sizeof(uint64_t));
    hash = pni_hash(hash, &entity, sizeof entity);
    hash = pni_hash(hash, name, strlen(name) + 1);
    hash = pni_hash(hash, template_name, strlen(template_name));
    return transform ? pni_hash(hash, &transform->position, sizeof transform->position) : hash;
}

static const char* new_id(saver* self, pn_entity entity)
{
    static const char letters[] = "0123456789abcdefghjkmnpqrstvwxyz";
    uint64_t seed = seed_of_id(self->base.world, entity);
    uint64_t* state = pni_map_find(&self->generators, &seed, sizeof seed); // twins share one
    if (!state) {
        state = memcpy(pni_arena_alloc(&self->base.arena, sizeof seed), &seed, sizeof seed);
        pni_map_insert(&self->generators, &seed, sizeof seed, state);
    }
    char* id = pni_arena_alloc(&self->base.arena, ID_LENGTH + 1);
    do {
        uint64_t bits = pni_random(state);
        for (int i = 0; i < ID_LENGTH; i++, bits >>= 5) {
            id[i] = letters[bits & 31];
        }
    } while (pni_map_get(&self->ids, id));
    return id;
}

static pni_saved* enlist(saver* self, pn_entity entity)
{
    pni_saved* saved = pni_arena_alloc(&self->base.arena, sizeof *saved);
    *saved = (pni_saved){.entity = entity, .node = PNI_NO_NODE};
    pni_map_insert(&self->base.saved, &entity, sizeof entity, saved);

    // Ids that are there already are claimed before any new one is made.
    const pni_actor* actor = pni_actor_get(self->base.world, entity);
    if (actor && !actor->born && actor->file_id && !pni_map_get(&self->ids, actor->file_id)) {
        saved->id = actor->file_id;
        pni_map_set(&self->ids, saved->id, saved);
    }
    return saved;
}

static void give_id(saver* self, pni_saved* saved)
{
    pni_actor* actor = pni_actor_get(self->base.world, saved->entity);
    if (!saved->id) {
        // An actor that is parted from its template keeps the name by which other files override it.
        bool keeps_key = actor && actor->file_id && !pni_map_get(&self->ids, actor->file_id);
        saved->id = keeps_key ? actor->file_id : new_id(self, saved->entity);
        pni_map_set(&self->ids, saved->id, saved);
        if (actor && !actor->born) {
            pn_text_set(&actor->file_id, saved->id);
        }
    }
    saved->path = saved->id;
}

// Templates

static bool draws_on(const pni_plan* plan, size_t first_source, const pni_asset* template)
{
    for (size_t i = first_source; template && template->path && i < plan->sources.count; i++) {
        const char* file = plan->sources.items[i].file;
        if (file && strcmp(file, template->path) == 0) {
            return true;
        }
    }
    return false;
}

// As it was when the actor was made, or else each later edit of it would be saved as an override that undoes
// it.
static void plan_template(saver* self, pni_saved* saved, const pni_actor* actor, const pni_asset* shunned)
{
    pni_plan* plan = &self->base.plan;
    size_t first_source = plan->sources.count;
    plan->failed = false;
    plan->born_count = 0;
    plan->edition = actor->edition;
    int root = pni_plan_add_instance(plan, actor->template_name);
    if (plan->failed || draws_on(plan, first_source, shunned)) {
        return;
    }
    saved->node = root;
    plan->nodes.items[root].entity = saved->entity;
    for (int node = root + 1; node < (int)plan->nodes.count; node++) {
        if (plan->nodes.items[node].key) {
            char* key = pni_format("%d %s", plan->nodes.items[node].parent, plan->nodes.items[node].key);
            pni_map_set(&self->born_nodes, key,
                        memcpy(pni_arena_alloc(&self->base.arena, sizeof node), &node, sizeof node));
            free(key);
        }
    }
}

static bool match_with_template(saver* self, pni_saved* saved, const pni_actor* actor)
{
    const pni_saved* parent =
        pni_saved_of(&self->base, pni_parent_past_nodes(self->base.world, saved->entity));
    if (!actor->born || !actor->file_id || !parent) {
        return false;
    }
    char* key = pni_format("%d %s", parent->node, actor->file_id);
    const int* index = pni_map_get(&self->born_nodes, key);
    free(key);
    pni_plan_node* nodes = self->base.plan.nodes.items;
    if (!index || nodes[*index].entity) {
        return false;
    }
    nodes[*index].entity = saved->entity;
    const pni_saved* owner = pni_saved_of(&self->base, nodes[nodes[*index].scope].entity);
    saved->node = *index;
    saved->born = true;
    saved->id = actor->file_id;
    saved->path = keep_text(self, pni_format("%s/%s", owner->path, saved->id));
    return true;
}

// `shunned` is a template that must not be used, even by way of another, because it is the one being written.
static void identify(saver* self, pni_saved* saved, const pni_asset* shunned)
{
    pn_world* world = self->base.world;
    const pni_actor* actor = pni_actor_get(world, saved->entity);
    if (actor && match_with_template(self, saved, actor)) {
        return;
    }
    give_id(self, saved);
    if (actor && actor->template_name) {
        plan_template(self, saved, actor, shunned);
    }
}

// Writing

static pni_value write_actor(saver* self, const pni_saved* saved, int depth, bool with_parent);

static void put_text(saver* self, const pni_saved* saved, const char* key, const char* text,
                     pni_values* entry)
{
    const char* inherited =
        saved->node == PNI_NO_NODE ? "" : pni_plan_text(&self->base.plan, saved->node, key);
    if (strcmp(text, inherited) != 0) {
        pni_values_put(entry, key, pni_value_text(text));
    }
}

static void put_items(saver* self, pni_values* entry, const char* key, pni_values* items, pni_value_kind kind)
{
    if (items->count > 0) {
        pni_values_put(entry, key, pni_values_finish(items, kind, &self->base.arena));
    }
}

static void override_removed_children(saver* self, int parent)
{
    const pni_plan_node* nodes = self->base.plan.nodes.items;
    for (int child = parent + 1; child < nodes[parent].end; child = nodes[child].end) {
        if (!nodes[child].entity && nodes[child].key) {
            pni_values_put(&self->overrides[nodes[child].scope], nodes[child].key, (pni_value){0});
        }
    }
}

// By itself a file gives the template's children in their order, and then the actor's own.
static void put_child_order(saver* self, const pni_saved* saved, pni_values* entry)
{
    pn_world* world = self->base.world;
    pni_values order = {0};
    bool needed = pni_plan_member(&self->base.plan, saved->node, "child_order", PNI_LIST).value != NULL;
    int last_node = 0;
    for (pn_entity next = pni_child_past_nodes(world, saved->entity, 0); next;
         next = pni_child_past_nodes(world, saved->entity, next)) {
        const pni_saved* child = pni_saved_of(&self->base, next);
        int node = child->born ? child->node : INT32_MAX;
        needed |= node < last_node;
        last_node = node;
        pni_push(order, pni_value_text(child->id));
    }
    order.count = needed ? order.count : 0;
    put_items(self, entry, "child_order", &order, PNI_LIST);
    free(order.items);
}

static void put_children(saver* self, const pni_saved* saved, int depth, pni_values* entry)
{
    pn_world* world = self->base.world;
    pni_values children = {0};
    for (pn_entity next = pni_child_past_nodes(world, saved->entity, 0); next;
         next = pni_child_past_nodes(world, saved->entity, next)) {
        pni_saved* child = pni_saved_of(&self->base, next);
        if (child->born) {
            pni_value changes = write_actor(self, child, depth + 1, false);
            if (changes.count > 0) {
                pni_values_put(&self->overrides[self->base.plan.nodes.items[child->node].scope], child->id,
                               changes);
            }
        } else if (depth < MAX_NESTING) {
            pni_value own = write_actor(self, child, depth + 1, false);
            pni_push(children, own);
        } else {
            pni_push(self->too_deep, child);
        }
    }
    put_items(self, entry, "children", &children, PNI_LIST);
    if (saved->node != PNI_NO_NODE) {
        override_removed_children(self, saved->node);
        put_items(self, entry, "overrides", &self->overrides[saved->node], PNI_OBJECT);
        put_child_order(self, saved, entry);
    }
}

static pni_value write_actor(saver* self, const pni_saved* saved, int depth, bool with_parent)
{
    pn_world* world = self->base.world;
    const pni_plan* plan = &self->base.plan;
    pni_values entry = {0};
    if (!saved->born) {
        pni_values_put(&entry, "id", pni_value_text(saved->id));
    }
    put_text(self, saved, "name", pn_actor_name(world, saved->entity), &entry);
    put_text(self, saved, "tag", pn_actor_tag(world, saved->entity), &entry);
    if (saved->node != PNI_NO_NODE && !saved->born) {
        pni_values_put(&entry, "template", pni_value_text(plan->nodes.items[saved->node].template_name));
    }
    bool enabled = pn_actor_enabled(world, saved->entity);
    if (enabled != pni_plan_flag(plan, saved->node, "enabled", true)) {
        pni_values_put(&entry, "enabled", (pni_value){.kind = PNI_BOOLEAN, .boolean = enabled});
    }
    const pni_actor* actor = pni_actor_get(world, saved->entity);
    if (self->is_scene && actor && actor->kept && !pni_plan_flag(plan, saved->node, "kept", false)) {
        pni_values_put(&entry, "kept", (pni_value){.kind = PNI_BOOLEAN, .boolean = true});
    }
    if (with_parent) {
        const pni_saved* parent = pni_saved_of(&self->base, pni_parent_past_nodes(world, saved->entity));
        pni_values_put(&entry, "parent", pni_value_text(parent->path));
    }
    pni_save_components(&self->base, saved, &entry);
    put_children(self, saved, depth, &entry);
    return pni_values_finish(&entry, PNI_OBJECT, &self->base.arena);
}

// The whole

static bool is_worth_saving(const pn_world* world, pn_entity entity)
{
    if (pn_get(world, entity, &pni_actor_type) || pn_actor_of(world, entity) != entity) {
        return false;
    }
    const pn_type* type;
    size_t i = 0;
    while ((type = pn_type_at(world, entity, i)) && type != &pn_transform_type &&
           !pni_is_registered(world, type)) {
        i++;
    }
    return type != NULL;
}

// `root` is null for the whole world.
static void open_saver(saver* self, pn_world* world, pn_entity root, const pni_asset* shunned)
{
    *self = (saver){.base = {world, {.stage = pni_stage_of(world), .error = &self->template_error}},
                    .is_scene = !root};
    pni_lock(world);
    PNI_ARRAY(pni_saved*) all = {0};
    for (pn_entity actor = root ? root : pn_actor_first_child(world, 0); actor;) {
        // During a scene change, the actors that are ending are still in the hierarchy.
        bool alive = pn_actor_alive(world, actor);
        if (alive && !pni_is_node(world, actor)) {
            pni_saved* saved = enlist(self, actor);
            pni_push(all, saved);
        }
        actor = pni_actor_after(world, root, actor, alive);
    }
    pni_entities entities = root ? (pni_entities){0} : pni_world_entities(world);
    for (size_t i = 0; i < entities.count; i++) {
        if (is_worth_saving(world, entities.items[i])) {
            pni_saved* saved = enlist(self, entities.items[i]);
            pni_push(all, saved);
        }
    }
    for (size_t i = 0; i < all.count; i++) {
        identify(self, all.items[i], shunned);
        if (!pni_saved_of(&self->base, pni_parent_past_nodes(world, all.items[i]->entity))) {
            pni_push(self->roots, all.items[i]);
        }
    }
    self->overrides = pni_alloc(self->base.plan.nodes.count * sizeof(pni_values));
    free(entities.items);
    free(all.items);
}

static void close_saver(saver* self)
{
    pni_plan_free(&self->base.plan);
    pni_map_free(&self->base.saved, NULL);
    pni_map_free(&self->ids, NULL);
    pni_map_free(&self->generators, NULL);
    pni_map_free(&self->born_nodes, NULL);
    pni_arena_free(&self->base.arena);
    free(self->roots.items);
    free(self->too_deep.items);
    free(self->overrides);
    pni_unlock(self->base.world);
}

static bool write_file(saver* self, pni_values* members, const char* path, pn_error* error)
{
    pni_value root = pni_values_finish(members, PNI_OBJECT, &self->base.arena);
    if (self->base.problem.message[0]) {
        return pni_fail_at(error, path, 0, "cannot be written: %s", self->base.problem.message);
    }
    // A file whose name differs only in letter case is the one that a load would have found.
    pni_project* project = pni_project_of(self->base.world);
    char* existing = pni_path_is_absolute(path) ? NULL : pni_project_resolve(project, path);
    char* full_path = pni_project_path_to_write(project, existing ? existing : path);
    bool written = pni_witness_outcome(self->base.world, pni_document_write(&root, full_path, error), error);
    pni_witness_file(self->base.world, PNI_USE_SAVED, path, full_path);
    free(full_path);
    free(existing);
    return written;
}

// Under any other name it could not be loaded, and might replace a script.
static bool check_extension(const char* path, const pni_shelf* shelf, pn_error* error)
{
    if (pni_shelf_takes(shelf, path)) {
        return true;
    }
    pni_buffer list = {0};
    for (const char* const* each = shelf->extensions; *each; each++) {
        pni_buffer_print(&list, "%s%s", list.count == 0 ? "" : each[1] ? ", " : " or ", *each);
    }
    char* endings = pni_buffer_finish(&list).data;
    pni_fail_at(error, path, 0, "the path of a %s ends in %s, as in \"%s/name%s\"", shelf->noun, endings,
                shelf->folder, shelf->extensions[0]);
    free(endings);
    return false;
}

static pni_values versioned(void)
{
    pni_values members = {0};
    pni_values_put(&members, "version", (pni_value){.kind = PNI_INTEGER, .integer = 1});
    return members;
}

static bool save_scene(pn_world* world, const char* path, pn_error* error)
{
    if (!check_extension(path, &pni_scene_reader.shelf, error)) {
        return false;
    }
    saver self;
    open_saver(&self, world, 0, NULL);
    pni_values actors = {0};
    for (size_t root = 0, deep = 0; root < self.roots.count || deep < self.too_deep.count;) {
        bool is_deep = deep < self.too_deep.count;
        pni_value entry =
            write_actor(&self, is_deep ? self.too_deep.items[deep++] : self.roots.items[root++], 0, is_deep);
        pni_push(actors, entry);
    }
    pni_values members = versioned();
    pni_values_put(&members, "actors", pni_values_finish(&actors, PNI_LIST, &self.base.arena));
    pni_value resources = pni_save_resources(&self.base);
    if (resources.count > 0) {
        pni_values_put(&members, "resources", resources);
    }
    bool written = write_file(&self, &members, path, error);
    close_saver(&self);
    const pni_stage* stage = pni_stage_of(world);
    for (size_t i = 0; written && i < stage->kinds.count; i++) {
        if (stage->kinds.items[i]->handle) {
            stage->host.warn_of_unsaved(stage->host.context, stage->kinds.items[i]);
        }
    }
    return written;
}

bool pn_scene_save(pn_world* world, const char* path, pn_error* error)
{
    pn_error cause;
    return pni_outcome(world, save_scene(world, path, &cause), &cause, error);
}

// The template that the file is, if the project has it already.
static pni_asset* template_at(pn_world* world, const char* path)
{
    char* known = pni_project_follow(pni_project_of(world), "file", path);
    const char* on_shelf =
        pni_path_is_absolute(known) ? strstr(known, pni_template_reader.shelf.folder) : NULL;
    char* own = on_shelf ? pni_project_full_path(pni_project_of(world), on_shelf) : NULL;
    on_shelf = own && pni_same_file(own, known) ? on_shelf : NULL;
    free(own);
    bool exists = pni_project_stamp(pni_project_of(world), path).kind != PNI_FILE_ABSENT;
    pni_asset* template = exists ? pni_asset_at(world, PN_ASSET_TEMPLATE, on_shelf ? on_shelf : known) : NULL;
    if (template && template->dormant) {
        pni_asset_reload(world, template);
    }
    free(known);
    return template;
}

// The template now has what this instance had added to the old one, which must not be saved as its own again.
static void follow_new_template(pn_world* world, pni_asset* template, pn_entity entity)
{
    pni_asset_reload(world, template);
    pni_asset_as_of(template, 0);
    for (pni_actor* actor; (actor = pni_actor_get(world, entity)); entity = actor->born ? actor->parent : 0) {
        actor->edition = pni_assets_edition(world);
    }
}

static bool save_template(pn_world* world, pn_entity actor, const char* path, pn_error* error)
{
    if (!check_extension(path, &pni_template_reader.shelf, error)) {
        return false;
    }
    if (!pni_actor_promote(world, actor)) {
        return pni_fail_at(error, path, 0, "the actor to be saved has been destroyed");
    }
    if (pni_is_node(world, actor)) {
        return pni_fail_at(error, path, 0, "the actor to be saved is a node of a Model; save a clone of it");
    }
    saver self;
    pni_asset* template = template_at(world, path);
    open_saver(&self, world, actor, template);
    pni_value entry = write_actor(&self, self.roots.items[0], 0, false);
    bool written = false;
    if (self.too_deep.count > 0) {
        pni_fail_at(error, path, 0, "a template's own children nest %d deep at most; save a scene instead",
                    MAX_NESTING);
    } else {
        pni_values members = versioned();
        for (size_t i = 0; i < entry.count; i++) {
            pni_push(members, entry.items[i]);
        }
        written = write_file(&self, &members, path, error);
    }
    close_saver(&self);
    if (written && template) {
        follow_new_template(world, template, actor);
    }
    return written;
}

bool pn_template_save(pn_world* world, pn_entity actor, const char* path, pn_error* error)
{
    pn_error cause;
    return pni_outcome(world, save_template(world, actor, path, &cause), &cause, error);
}
