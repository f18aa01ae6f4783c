// The InstancedMesh component.
#include "ecs/field.h"
#include "geometry/appearance.h"
#include "geometry/dresser.h"
#include "geometry/outfit.h"

#define INSTANCE_FIELDS(base)                                                                     \
    {PNI_MEMBER_AT(base, pn_instance, position, PN_VEC3), .doc = "Relative to the actor."},       \
        {PNI_MEMBER_AT(base, pn_instance, rotation, PN_ROTATION),                                 \
         .doc = "Degrees about Z, or three Euler angles."},                                       \
        {PNI_MEMBER_AT(base, pn_instance, scale, PN_VEC3), .initial = 1, .doc = "Of this copy."}, \
    {                                                                                             \
        PNI_MEMBER_AT(base, pn_instance, color, PN_COLOR), .initial = 255,                        \
                                                           .doc = "Multiplies the component's."   \
    }

const pn_type pn_instance_type = {PN_TYPE(pn_instance, "an instance"), PN_FIELDS(INSTANCE_FIELDS(0))};

typedef struct numbered {
    int32_t index; ///< From 1.
    pn_instance instance;
} numbered;

static const pn_type numbered_type = {
    PN_TYPE(numbered, "SetInstance"),
    PN_FIELDS({PN_FIELD(numbered, index, PN_INT)}, INSTANCE_FIELDS(offsetof(numbered, instance))),
};

static pn_list* instances_of(pn_world* world, pn_entity entity)
{
    return &((pn_instanced_mesh*)pn_get(world, entity, &pn_instanced_mesh_type))->instances;
}

static pn_instance* instance_at(pn_world* world, pn_entity entity, int32_t index)
{
    const pn_list* list = instances_of(world, entity);
    if (index < 1 || (size_t)index > list->count) {
        pn_log(world, PN_LOG_FAULT, "an InstancedMesh has no instance %d; it has %zu, which count from 1",
               index, list->count);
        return NULL;
    }
    return (pn_instance*)list->items + index - 1;
}

static void get_count(pn_world* world, pn_entity entity, const void* arguments, void* count)
{
    (void)arguments;
    *(int32_t*)count = (int32_t)instances_of(world, entity)->count;
}

static void add(pn_world* world, pn_entity entity, const void* instance, void* index)
{
    *(pn_instance*)pn_list_add(instances_of(world, entity), &pn_instance_type) =
        *(const pn_instance*)instance;
    get_count(world, entity, NULL, index);
}

static void get(pn_world* world, pn_entity entity, const void* index, void* result)
{
    const pn_instance* instance = instance_at(world, entity, *(const int32_t*)index);
    if (instance) {
        *(pn_instance*)result = *instance;
    }
}

static void set(pn_world* world, pn_entity entity, const void* arguments, void* results)
{
    (void)results;
    const numbered* given = arguments;
    pn_instance* instance = instance_at(world, entity, given->index);
    if (instance) {
        *instance = given->instance;
    }
}

static void remove_one(pn_world* world, pn_entity entity, const void* index, void* results)
{
    (void)results;
    pn_instance* instance = instance_at(world, entity, *(const int32_t*)index);
    if (instance) {
        pn_list* list = instances_of(world, entity);
        *instance = ((pn_instance*)list->items)[list->count - 1];
        pn_list_remove(list, &pn_instance_type, list->count - 1);
    }
}

static void clear(pn_world* world, pn_entity entity)
{
    pn_instanced_mesh* crowd = pn_get(world, entity, &pn_instanced_mesh_type);
    if (crowd) {
        pn_list_clear(&crowd->instances, &pn_instance_type);
    }
}

static void remove_crowd(pn_world* world, pn_entity entity, void* data)
{
    (void)entity;
    pni_outfit_take_off(world, &((pn_instanced_mesh*)data)->internal.outfit);
}

static const pn_method methods[] = {
    {"AddInstance", "Returns its index. Indices count from 1.", .call = add, .arguments = &pn_instance_type,
     .results = &pn_int_item, .required = 1},
    {"SetInstance", "What is left out goes back to its default.", .call = set, .arguments = &numbered_type,
     .required = 2},
    {"GetInstance", "The values of one.", .call = get, .arguments = &pn_int_item,
     .results = &pn_instance_type, .required = 1},
    {"RemoveInstance", "The last one takes its index.", .call = remove_one, .arguments = &pn_int_item,
     .required = 1},
    {"GetInstanceCount", "How many there are.", .call = get_count, .results = &pn_int_item},
    {"Clear", "Removes them all.", .act = clear},
    {0},
};

static const pn_field fields[] = {
    {PN_FIELD(pn_instanced_mesh, instances, PN_LIST), .element = &pn_instance_type,
     .doc = "Each has a `position`, a `rotation` and a `scale` relative to the actor, and a `color`."},
    PNI_APPEARANCE_FIELDS,
    {0},
};

const pn_type pn_instanced_mesh_type = {
    PN_TYPE(pn_instanced_mesh, "InstancedMesh"),
    .doc = "Draws many copies of a mesh, each culled by itself.",
    .fields = fields,
    .methods = methods,
    .on_add = pni_dresser_welcome,
    .on_remove = remove_crowd,
    .internal_offset = offsetof(pn_instanced_mesh, internal),
    .disabled_offset = offsetof(pn_instanced_mesh, internal.disabled),
    .yields = true,
};
