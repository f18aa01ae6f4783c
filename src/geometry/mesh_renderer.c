// The MeshRenderer component.
#include "geometry/appearance.h"
#include "geometry/dresser.h"
#include "geometry/outfit.h"
#include "geometry/skin.h"
#include "pinion/actor.h"
#include "scene/matrix.h"

const char* const pni_alpha_mode_names[] = {"auto", "opaque", "cutout", "blend", "add", NULL};

static const pn_field submesh_fields[] = {
    {PN_FIELD(pn_submesh_material, submesh, PN_INT), .max = INT32_MAX,
     .doc = "Which part of the mesh it covers, from 0."},
    {PN_FIELD(pn_submesh_material, color, PN_COLOR), .initial = 255,
     .doc = "The component's colour multiplies it."},
    PNI_MATERIAL_FIELDS(offsetof(pn_submesh_material, material)),
    {0},
};

const pn_type pn_submesh_material_type = {PN_TYPE(pn_submesh_material, "a material"),
                                          .fields = submesh_fields};

static const pn_field appearance_fields[] = {PNI_APPEARANCE_FIELDS, {0}};

const pn_type pni_appearance_type = {PN_TYPE(pn_appearance, "an appearance"), .fields = appearance_fields};

pn_mesh_renderer* pn_mesh_renderer_add(pn_world* world, pn_entity entity, const char* mesh, pn_color color)
{
    pn_mesh_renderer* renderer = pn_add(world, entity, &pn_mesh_renderer_type);
    if (renderer) {
        pn_text_set(&renderer->look.mesh, mesh);
        renderer->look.color = color;
    }
    return renderer;
}

pn_bounds pn_mesh_renderer_bounds(pn_world* world, pn_entity entity)
{
    pn_mesh_renderer* renderer = pn_get(world, entity, &pn_mesh_renderer_type);
    if (!renderer) {
        return (pn_bounds){0};
    }
    pn_vec3 size = renderer->look.size;
    const pni_mesh* mesh =
        pni_outfit_put_on(world, entity, &renderer->look, &renderer->internal.outfit)->mesh->data;
    if (!mesh) {
        return (pn_bounds){0};
    }
    pn_matrix place = pn_transform_world_matrix(world, pn_actor_of(world, entity));
    pn_vec3 stretch = pni_mesh_stretch(mesh, size);
    return pni_bounds_moved((pn_bounds){pni_vec3_multiply(mesh->bounds.min, stretch),
                                        pni_vec3_multiply(mesh->bounds.max, stretch)},
                            place);
}

static void get_bounds(pn_world* world, pn_entity entity, const void* arguments, void* bounds)
{
    (void)arguments;
    *(pn_bounds*)bounds = pn_mesh_renderer_bounds(world, entity);
}

static void remove_renderer(pn_world* world, pn_entity entity, void* data)
{
    (void)entity;
    pni_outfit_take_off(world, &((pn_mesh_renderer*)data)->internal.outfit);
}

static const pn_type bounds_type = {
    PN_TYPE(pn_bounds, "GetBounds"),
    PN_FIELDS({PN_FIELD(pn_bounds, min, PN_VEC3)}, {PN_FIELD(pn_bounds, max, PN_VEC3)}),
};

static const pn_method methods[] = {
    {"GetBounds", "Two corners of a box around the mesh at rest, along the axes of the world.",
     .call = get_bounds, .results = &bounds_type},
    {0},
};

static const pn_field fields[] = {
    PNI_APPEARANCE_FIELDS,
    {PN_FIELD(pn_mesh_renderer, weights, PN_LIST), .element = &pn_float_item,
     .doc = "One for each morph target of the mesh."},
    {0},
};

const pn_type pn_mesh_renderer_type = {
    PN_TYPE(pn_mesh_renderer, "MeshRenderer"),
    .doc = "Draws a mesh. Those that differ only in colour, size and layer are one draw call.",
    .fields = fields,
    .methods = methods,
    .on_add = pni_dresser_welcome,
    .on_remove = remove_renderer,
    .internal_offset = offsetof(pn_mesh_renderer, internal),
    .disabled_offset = offsetof(pn_mesh_renderer, internal.disabled),
    .yields = true,
    .replicated = true,
};

// A clone gets only what is a field.
const pn_type pni_joint_type = {
    PN_TYPE(pni_joint, "a joint"),
    PN_FIELDS({PN_FIELD(pni_joint, bone, PN_ENTITY)},
              {PN_FIELD(pni_joint, inverse_bind.x, PN_VEC3), .flags = PN_FIELD_COSMETIC},
              {PN_FIELD(pni_joint, inverse_bind.y, PN_VEC3), .flags = PN_FIELD_COSMETIC},
              {PN_FIELD(pni_joint, inverse_bind.z, PN_VEC3), .flags = PN_FIELD_COSMETIC},
              {PN_FIELD(pni_joint, inverse_bind.origin, PN_VEC3), .flags = PN_FIELD_COSMETIC}),
};

const pn_type pni_skin_type = {
    PN_TYPE(pni_skin, "Skin"),
    PN_FIELDS({PN_FIELD(pni_skin, joints, PN_LIST), .element = &pni_joint_type}),
};
