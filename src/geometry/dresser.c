#include "geometry/dresser.h"

#include "ecs/world.h"
#include "geometry/cuboid.h"
#include "geometry/outfit.h"
#include "pinion/actor.h"

typedef struct dresser {
    pni_entities newcomers; // MeshRenderers of this tick
    bool has_renderer;
} dresser;

static void free_dresser(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    free(((dresser*)data)->newcomers.items);
}

static const pn_type dresser_type = {PN_TYPE(dresser, "Dresser"), .on_remove = free_dresser};

static dresser* dresser_of(const pn_world* world)
{
    return pni_plugin_resource(world, &dresser_type, "pn_mesh_plugin");
}

void pni_dresser_welcome(pn_world* world, pn_entity entity, void* data)
{
    (void)data;
    pni_push(dresser_of(world)->newcomers, entity);
}

void pni_dresser_leave_to_renderer(pn_world* world)
{
    dresser_of(world)->has_renderer = true;
}

static const char* name_of(const pn_world* world, pn_entity entity)
{
    const char* name = pn_actor_name(world, pn_actor_of(world, entity));
    return name[0] ? name : "an actor without a name";
}

void pni_report_broken_pose(pn_world* world, pn_entity entity)
{
    pn_log(world, PN_LOG_FAULT,
           "\"%.64s\" cannot be drawn: its position, rotation, scale or size is not finite",
           name_of(world, entity));
}

static bool is_finite(const pn_transform* transform)
{
    pn_vec3 sum = pn_vec3_add(pn_vec3_add(transform->position, transform->rotation), transform->scale);
    return isfinite(sum.x + sum.y + sum.z);
}

static const pni_outfit* dress(pn_world* world, pn_entity entity, const pn_appearance* look,
                               pni_outfit** outfit)
{
    if (!pni_outfit_fits(*outfit, look)) {
        pni_meshes_blame(world, entity);
        pni_outfit_put_on(world, look, outfit);
        pni_meshes_blame(world, 0);
    }
    return *outfit;
}

static void dress_renderers(pn_world* world, const pn_chunk* chunk, void* context)
{
    (void)context;
    pn_mesh_renderer* renderers = chunk->columns[0];
    const pn_transform* transforms = chunk->optional[0];
    for (size_t i = 0; i < chunk->count; i++) {
        dress(world, chunk->entities[i], &renderers[i].look, &renderers[i].internal.outfit);
        if (transforms && !is_finite(&transforms[i])) {
            pni_report_broken_pose(world, chunk->entities[i]);
        }
    }
}

void pni_dress_all(pn_world* world)
{
    pn_query renderers = {.with = {&pn_mesh_renderer_type},
                          .optional = {&pn_transform_type, &pn_inactive_type}};
    pn_each(world, &renderers, dress_renderers, NULL);
    PN_FOR_EACH (it, world, .with = {&pn_instanced_mesh_type}, .optional = {&pn_inactive_type}) {
        pn_instanced_mesh* instanced = it.components[0];
        dress(world, it.entity, &instanced->look, &instanced->internal.outfit);
    }
}

// Shrinking to nothing is how things vanish, so only one that still has no size after its first tick is a
// mistake.
static void greet(pn_world* world, pn_entity entity)
{
    const pn_transform* transform = pn_get(world, pn_actor_of(world, entity), &pn_transform_type);
    pn_mesh_renderer* renderer = pn_get(world, entity, &pn_mesh_renderer_type);
    const pni_mesh* mesh =
        renderer ? dress(world, entity, &renderer->look, &renderer->internal.outfit)->mesh->data : NULL;
    if (!mesh || !transform || !transform->visible || renderer->internal.disabled) {
        return;
    }
    pn_vec3 scale = transform->scale;
    pn_vec3 half = pni_cuboid_of(mesh->bounds).half;
    if ((scale.x == 0 && half.x > 0) || (scale.y == 0 && half.y > 0) || (scale.z == 0 && half.z > 0)) {
        pn_log(world, PN_LOG_WARNING,
               "\"%.64s\" has a scale of zero, which flattens its mesh; `visible` hides it",
               name_of(world, entity));
    }
}

// A mesh that has been destroyed must last equally long with a window and without.
static void load_meshes(pn_world* world, void* context)
{
    dresser* self = context;
    if (!self->has_renderer || pni_meshes_are_withdrawn(world)) {
        pni_dress_all(world);
    }
    for (size_t i = 0; i < self->newcomers.count; i++) {
        greet(world, self->newcomers.items[i]);
    }
    self->newcomers.count = 0;
    pni_meshes_let_go(world);
}

void pni_dresser_build(pn_world* world)
{
    dresser* self = pn_resource_add(world, &dresser_type);
    pn_system_add(
        world, &(pn_system){"load_meshes", PN_PHASE_SEND, load_meshes, self, .before = {"collect_assets"}});
}
