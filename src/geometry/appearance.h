// The fields that MeshRenderer and InstancedMesh share.
#pragma once

#include "geometry/meshes.h"

#define PNI_MEMBER_AT(base, structure, member, field_kind)                                 \
    .name = #member, .kind = (field_kind), .offset = (base) + offsetof(structure, member), \
    .size = sizeof(((structure*)0)->member)

#define PNI_MATERIAL_FIELD(base, member, kind) PNI_MEMBER_AT(base, pn_material, member, kind)
#define PNI_MAP_FIELD(base, member) PNI_MATERIAL_FIELD(base, member, PN_TEXT), .asset = PN_ASSET_IMAGE
#define PNI_LOOK_FIELD(member, kind) PNI_MEMBER_AT(0, pn_appearance, member, kind)

extern const char* const pni_alpha_mode_names[];

// clang-format off

/// Of a pn_material that lies `base` bytes into a struct.
#define PNI_MATERIAL_FIELDS(base)                                                                             \
    {PNI_MAP_FIELD(base, texture), .doc = "An image that multiplies the colour."},                            \
    {PNI_MATERIAL_FIELD(base, metallic, PN_FLOAT), .max = 1, .doc = "1 for bare metal."},                     \
    {PNI_MATERIAL_FIELD(base, roughness, PN_FLOAT), .initial = 0.6, .max = 1,                                 \
     .doc = "From a mirror at 0 to chalk at 1."},                                                             \
    {PNI_MATERIAL_FIELD(base, emissive, PN_COLOR), .doc = "The light that it gives off. Alpha is ignored."},  \
    {PNI_MATERIAL_FIELD(base, emissive_strength, PN_FLOAT), .initial = 1, .max = 1e4,                         \
     .doc = "Multiplies that."},                                                                              \
    {PNI_MAP_FIELD(base, normal_map), .doc = "In tangent space, with green up."},                             \
    {PNI_MAP_FIELD(base, metallic_roughness_map),                                                             \
     .doc = "Its green multiplies `roughness`, and its blue `metallic`."},                                    \
    {PNI_MAP_FIELD(base, emissive_map), .doc = "Multiplies `emissive`, or stands alone if that is black."},   \
    {PNI_MAP_FIELD(base, occlusion_map), .doc = "Its red multiplies the ambient light."},                     \
    {PNI_MATERIAL_FIELD(base, tiling, PN_VEC2), .initial = 1, .doc = "How often the maps repeat."},           \
    {PNI_MATERIAL_FIELD(base, texture_offset, PN_VEC2), .doc = "Shifts the maps; 1 is a whole image."},       \
    {PNI_MATERIAL_FIELD(base, pixelated, PN_BOOL), .doc = "The maps are magnified without smoothing."},       \
    {PNI_MATERIAL_FIELD(base, alpha_mode, PN_ENUM), .choices = pni_alpha_mode_names,                          \
     .doc = "`auto` blends where a colour has alpha, and cuts out where the texture has."},                   \
    {PNI_MATERIAL_FIELD(base, alpha_cutoff, PN_FLOAT), .initial = 0.5, .max = 1,                              \
     .doc = "What has less alpha is cut out."},                                                               \
    {PNI_MATERIAL_FIELD(base, double_sided, PN_BOOL), .doc = "The backs of its triangles are drawn too."},    \
    {PNI_MATERIAL_FIELD(base, unlit, PN_BOOL), .doc = "It shows its colour as it is, whatever the light."},   \
    {PNI_MATERIAL_FIELD(base, receive_shadows, PN_BOOL), .initial = true, .doc = "Shadows fall on it."}

/// Of a pn_appearance at the start of a struct.
#define PNI_APPEARANCE_FIELDS                                                                                 \
    {PNI_LOOK_FIELD(mesh, PN_TEXT), .flags = PN_FIELD_MESH,                                                                           \
     .doc = "box, sphere, plane, cylinder, capsule, cone, torus, a model, `model#part`, or a mesh made in "   \
            "code. Empty is a box."},                                                                         \
    {PNI_LOOK_FIELD(color, PN_COLOR), .initial = 255, .doc = "Multiplies every material's."},                 \
    {PNI_LOOK_FIELD(size, PN_VEC3), .unit = "m",                                                              \
     .doc = "Before the actor's scale. A zero leaves that axis as the mesh has it."},                         \
    {PNI_LOOK_FIELD(segments, PN_INT), .max = PNI_MAX_SEGMENTS,                                               \
     .doc = "Around a round primitive, or across a plane; 0 for 32, or 1."},                                  \
    {PNI_LOOK_FIELD(rings, PN_INT), .max = PNI_MAX_SEGMENTS,                                                  \
     .doc = "From pole to pole of a sphere or a capsule, rounded up to even; or around a torus's tube, to a " \
            "multiple of 4. 0 for half of `segments`."},                                                      \
    PNI_MATERIAL_FIELDS(offsetof(pn_appearance, material)),                                                   \
    {PNI_LOOK_FIELD(override, PN_BOOL), .doc = "The fields above replace the materials of a model too."},     \
    {PNI_LOOK_FIELD(materials, PN_LIST), .element = &pn_submesh_material_type,                                \
     .doc = "For single submeshes. Each has a `submesh` from 0, a `color`, and the fields from `texture` to " \
            "`receive_shadows`."},                                                                            \
    {PNI_LOOK_FIELD(cast_shadows, PN_BOOL), .initial = true, .doc = "What is blended casts none."},           \
    {PNI_LOOK_FIELD(layer, PN_INT), .max = 31,                                                               \
     .doc = "A Camera3D shows it if its `mask` has this bit."}

// clang-format on

/// A pn_appearance by itself.
extern const pn_type pni_appearance_type;
