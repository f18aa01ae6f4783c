#include "geometry/dresser.h"

#include "ecs/world.h"
#include "geometry/cuboid.h"
#include "geometry/outfit.h"
#include "pinion/actor.h"
#include "pinion/terrain.h"
#include "scene/nodes.h"
#include "scene/transforms.h"

typedef struct dresser {
    pni_entities newcomers; // that got a MeshRenderer, an InstancedMesh or a Terrain in this tick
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

static void dress_renderers(pn_world* world, const pn_chunk* chunk, void* context)
{
    (void)context;
    pn_mesh_renderer* renderers = chunk->columns[0];
    const pn_transform* transforms = chunk->optional[0];
    for (size_t i = 0; i < chunk->count; i++) {
        pni_outfit_put_on(world, chunk->entities[i], &renderers[i].look, &renderers[i].internal.outfit);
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
        pni_outfit_put_on(world, it.entity, &instanced->look, &instanced->internal.outfit);
    }
}

static pn_vec3 extents_of_mesh(pn_world* world, pn_entity entity, const pn_appearance* look,
                               pni_outfit** outfit)
{
    const pni_mesh* mesh = pni_outfit_put_on(world, entity, look, outfit)->mesh->data;
    return mesh ? pni_cuboid_of(mesh->bounds).half : (pn_vec3){0};
}

// Above zero on the axes along which the entity shows something.
static pn_vec3 extents_of(pn_world* world, pn_entity entity)
{
    pn_mesh_renderer* renderer = pn_get(world, entity, &pn_mesh_renderer_type);
    if (renderer && !renderer->internal.disabled) {
        return extents_of_mesh(world, entity, &renderer->look, &renderer->internal.outfit);
    }
    pn_instanced_mesh* instanced = pn_get(world, entity, &pn_instanced_mesh_type);
    if (instanced && !instanced->internal.disabled) {
        return extents_of_mesh(world, entity, &instanced->look, &instanced->internal.outfit);
    }
    const pn_terrain* terrain = pn_get(world, entity, &pn_terrain_type);
    return terrain && !terrain->internal.disabled ? terrain->size : (pn_vec3){0};
}

static bool flattens(pn_vec3 scale, pn_vec3 extents)
{
    return (scale.x == 0 && extents.x > 0) || (scale.y == 0 && extents.y > 0) ||
           (scale.z == 0 && extents.z > 0);
}

// A node's name may be one that its file never gave it, so the actor with the Model is named too.
static void report_flat(pn_world* world, pn_entity actor)
{
    const pni_node_mark* node = pn_get(world, actor, &pni_node_mark_type);
    char* owner = node ? pni_format("in the Model of \"%.64s\", ", name_of(world, node->maker)) : NULL;
    pn_log(world, PN_LOG_WARNING,
           "%s\"%.64s\" has a scale of zero, which flattens its mesh; `visible` hides it", owner ? owner : "",
           name_of(world, actor));
    free(owner);
}

// Shrinking to nothing is how things vanish, so only what still has no size after its first tick is a
// mistake. `met` keeps the parents that have been looked at, which a deep tree shares.
static void greet(pn_world* world, pn_entity entity, pni_map* met)
{
    pn_vec3 extents = extents_of(world, entity);
    pn_entity actor = pn_actor_of(world, entity);
    const pn_transform* transform = pn_get(world, actor, &pn_transform_type);
    while (transform && transform->visible) {
        if (flattens(transform->scale, extents) && pn_transform_visible(world, actor)) {
            report_flat(world, actor);
            return;
        }
        actor = pni_transform_leader(world, actor, transform);
        if (!actor || pni_map_find(met, &actor, sizeof actor)) {
            return;
        }
        pni_map_insert(met, &actor, sizeof actor, met);
        transform = pn_get(world, actor, &pn_transform_type);
    }
}

// A mesh that has been destroyed must last equally long with a window and without.
static void load_meshes(pn_world* world, void* context)
{
    dresser* self = context;
    if (!self->has_renderer || pni_meshes_are_withdrawn(world)) {
        pni_dress_all(world);
    }
    pni_map met = {0};
    for (size_t i = 0; i < self->newcomers.count; i++) {
        greet(world, self->newcomers.items[i], &met);
    }
    pni_map_free(&met, NULL);
    self->newcomers.count = 0;
    pni_meshes_let_go(world);
}

void pni_dresser_build(pn_world* world)
{
    dresser* self = pn_resource_add(world, &dresser_type);
    pn_system_add(
        world, &(pn_system){"load_meshes", PN_PHASE_SEND, load_meshes, self, .before = {"collect_assets"}});
}
