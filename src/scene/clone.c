// Copying a subtree.
#include "ecs/field.h"
#include "scene/stage.h"

typedef struct copied_struct {
    const pn_type* type;
    void* data;
} copied_struct;

typedef struct cloning {
    pni_stage* stage;
    pni_clone pairs;
    pni_map copy_of; // by entity
    PNI_ARRAY(copied_struct) structs;
    pni_arena arena;
} cloning;

static void note_copy(cloning* self, pn_entity original, pn_entity copy)
{
    pn_entity* boxed = memcpy(pni_arena_alloc(&self->arena, sizeof copy), &copy, sizeof copy);
    pni_map_insert(&self->copy_of, &original, sizeof original, boxed);
}

static pn_entity copy_or_same(void* context, pn_entity entity)
{
    const pn_entity* copy = pni_map_find(&((cloning*)context)->copy_of, &entity, sizeof entity);
    return copy ? *copy : entity;
}

// `to` has its defaults, and so owns nothing yet.
static void copy_struct(cloning* self, pn_entity holder, const pn_type* type, void* to)
{
    pn_world* world = self->stage->world;
    const void* from = pn_get(world, holder, type);
    if (!type->on_remove && !type->destroy) {
        memcpy(to, from, pni_copied_size(type));
        for (const pn_field* field = pni_fields(type); field->name; field++) {
            if (field->kind == PN_TEXT || field->kind == PN_LIST) {
                memset((char*)to + field->offset, 0,
                       field->kind == PN_TEXT ? sizeof(char*) : sizeof(pn_list));
            }
        }
    }
    pni_fields_copy(type, to, from);
    if (type->on_copy) {
        type->on_copy(world, holder, to);
    }
    pni_push(self->structs, ((copied_struct){type, to}));
}

static void copy_parts(cloning* self, const pni_actor* original, pn_entity copy)
{
    pn_world* world = self->stage->world;
    for (size_t i = 0; i < original->parts.count; i++) {
        pni_part* part = original->parts.items[i];
        const pn_type* type = part->kind->type;
        if (part->doomed || (type && !pn_get(world, part->holder, type))) {
            continue;
        }
        pni_part* twin = pni_part_create(self->stage, copy, part->kind, part->key);

        pni_push(self->pairs.parts, part);
        pni_push(self->pairs.parts, twin);
        if (type) {
            copy_struct(self, part->holder, type, pn_get(world, twin->holder, type));
        }
        pni_part_set_enabled(world, twin, part->enabled);
        if (type && part->holder != part->actor) {
            note_copy(self, part->holder, twin->holder);
        }
    }
}

// A node that is cloned without its Model is an actor like any other.
static bool is_left_behind(cloning* self, pn_entity original, const pn_type* type)
{
    const pni_node_mark* node =
        type == &pni_node_mark_type ? pn_get(self->stage->world, original, type) : NULL;
    return type == &pn_inactive_type || (node && copy_or_same(self, node->maker) == node->maker);
}

static void copy_other_components(cloning* self, pn_entity original, pn_entity copy)
{
    pn_world* world = self->stage->world;
    const pn_type* type;
    for (size_t i = 0; (type = pn_type_at(world, original, i)); i++) {
        if (!is_left_behind(self, original, type) && !pni_part_holding(world, original, type) &&
            !pn_get(world, copy, type)) {
            copy_struct(self, original, type, pn_add(world, copy, type));
        }
    }
}

static void copy_actor(cloning* self, pn_entity entity, bool is_root, const char* name)
{
    pn_world* world = self->stage->world;
    const pni_actor* original = pni_actor_get(world, entity);
    pn_entity copy = pni_actor_create(self->stage, name ? name : pn_actor_name(world, entity));
    note_copy(self, entity, copy);
    pni_push(self->pairs.actors, entity);
    pni_push(self->pairs.actors, copy);

    pni_actor* actor = pni_actor_get(world, copy);
    pn_text_set(&actor->tag, original->tag);
    actor->template_name = original->template_name;
    actor->edition = original->edition;
    actor->mark = is_root ? 0 : original->mark;
    actor->born = original->born && !is_root;
    pn_text_set(&actor->file_id, actor->born ? original->file_id : NULL);
    actor->disabled = original->disabled;
    pni_actor_unlink(self->stage, actor);
    pni_actor_link(self->stage, copy, copy_or_same(self, original->parent));
    pni_actor_refresh_activity(self->stage, copy);
    copy_parts(self, original, copy);
    copy_other_components(self, entity, copy);
}

pn_entity pn_actor_clone(pn_world* world, pn_entity root, const char* name)
{
    if (!pni_actor_promote(world, root)) {
        return 0;
    }
    cloning self = {.stage = pni_stage_of(world)};
    pni_lock(world);
    for (pn_entity actor = root; actor; actor = pni_actor_after(world, root, actor, true)) {
        copy_actor(&self, actor, actor == root, actor == root ? name : NULL);
    }
    for (size_t i = 0; i < self.structs.count; i++) {
        pni_fields_remap(self.structs.items[i].type, self.structs.items[i].data, copy_or_same, &self);
    }
    if (self.stage->host.copy) {
        self.stage->host.copy(self.stage->host.context, &self.pairs);
    }
    pni_unlock(world);

    pn_entity copy = copy_or_same(&self, root);
    free(self.pairs.actors.items);
    free(self.pairs.parts.items);
    free(self.structs.items);
    pni_map_free(&self.copy_of, NULL);
    pni_arena_free(&self.arena);
    return copy;
}
