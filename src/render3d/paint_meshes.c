// Draw calls for the batches of a lineup.
#include "render/gl_state.h"
#include "render3d/shot.h"

#include <epoxy/gl.h>

// The first are the maps, by their role.
enum {
    CUTOUT = 1 << PNI_MAP_ROLES,
    UNLIT = CUTOUT << 1,
    SKINNED = CUTOUT << 2,
    MORPHED = CUTOUT << 3,
};

static const pni_shader3d shader = {
    "mesh.vert",
    "mesh.frag",
    {"COLOR_MAP", "NORMAL_MAP", "METALLIC_ROUGHNESS_MAP", "EMISSIVE_MAP", "OCCLUSION_MAP", "CUTOUT", "UNLIT",
     "SKINNED", "MORPHED"},
};

/// As mesh.frag reads it.
typedef struct material {
    pn_vec3 color;
    float alpha;
    pn_vec3 emissive;
    float alpha_cutoff;
    float metallic, roughness, normal_scale, occlusion_strength;
    float keeps_alpha, hides, receives_shadows, fades;
    struct {
        pn_vec2 along_u, along_v, origin;
        float second_uv, padding;
    } maps[PNI_MAP_ROLES];
} material;

static material material_of(const pni_surface* surface, bool blends)
{
    material values = {
        .color = surface->color,
        .alpha = surface->alpha,
        .emissive = surface->emissive,
        .alpha_cutoff = surface->alpha_cutoff,
        .metallic = surface->metallic,
        .roughness = surface->roughness,
        .normal_scale = surface->normal_scale,
        .occlusion_strength = surface->occlusion_strength,
        .keeps_alpha =
            blends && surface->alpha_mode != PN_ALPHA_OPAQUE && surface->alpha_mode != PN_ALPHA_CUTOUT,
        .fades = blends,
        .hides = surface->alpha_mode != PN_ALPHA_ADD,
        .receives_shadows = !surface->ignores_shadows,
    };
    for (pni_map_role role = 0; role < PNI_MAP_ROLES; role++) {
        const pni_texture* map = &surface->maps[role];
        values.maps[role].along_u = map->along_u;
        values.maps[role].along_v = map->along_v;
        values.maps[role].origin = map->origin;
        values.maps[role].second_uv = map->second_uv;
    }
    return values;
}

static uint32_t bind_maps(pni_shot* shot, const pni_surface* surface, const pni_asset* model, bool blends)
{
    pn_alpha_mode mode = surface->alpha_mode;
    const pni_texture_use uses[PNI_MAP_ROLES] = {
        [PNI_MAP_COLOR] = mode == PN_ALPHA_OPAQUE ? PNI_AS_COLOR : PNI_AS_SEE_THROUGH,
        [PNI_MAP_EMISSIVE] = PNI_AS_COLOR,
    };
    uint32_t features = mode == PN_ALPHA_CUTOUT ? CUTOUT : 0;
    for (pni_map_role role = 0; role < (shot->view > 0 ? 1 : PNI_MAP_ROLES); role++) {
        const pni_uploaded_texture* texture = pni_textures_bind(
            &shot->textures, shot->world, &surface->maps[role], model, uses[role], (int)role);
        features |= texture ? 1u << role : 0;
        features |= texture && texture->has_alpha && mode == PN_ALPHA_AUTO && !blends ? CUTOUT : 0;
    }
    return shot->view > 0 && !(features & CUTOUT) ? 0 : features;
}

// Returns whether it can be drawn.
static bool use_material(pni_shot* shot, const pni_mesh_batch* batch, size_t index, uint32_t features,
                         bool blends)
{
    const pni_mesh* mesh = batch->outfit->mesh->data;
    const pni_surface* surface = &batch->outfit->surfaces.items[index];
    features |= bind_maps(shot, surface, batch->outfit->mesh->model, blends);
    features |= shot->view == 0 && (surface->unlit || mesh->submeshes.items[index].topology != PNI_TRIANGLES)
                    ? UNLIT
                    : 0;
    GLuint program = pni_shot_use(shot, &shader, features);
    if (program && (shot->view == 0 || features & CUTOUT)) {
        material values = material_of(surface, blends);
        glUniform4fv(glGetUniformLocation(program, "material"), sizeof values / sizeof(float[4]),
                     &values.color.x);
    }
    if (program && features & (SKINNED | MORPHED)) {
        glUniform2i(glGetUniformLocation(program, "morph_counts"), (GLint)mesh->target_count,
                    (GLint)mesh->vertices.count);
    }
    return program;
}

// `culled` is the side that is left out, or GL_NONE.
static void draw(pni_shot* shot, const pni_mesh_batch* batch, const pni_submesh* part, GLenum culled)
{
    static const GLenum modes[] = {
        [PNI_TRIANGLES] = GL_TRIANGLES, [PNI_LINES] = GL_LINES, [PNI_POINTS] = GL_POINTS};
    culled == GL_NONE ? glDisable(GL_CULL_FACE) : glEnable(GL_CULL_FACE);
    glCullFace(culled == GL_NONE ? GL_BACK : culled);
    glDrawElementsInstanced(modes[part->topology], (GLsizei)part->count, GL_UNSIGNED_INT,
                            pni_gl_offset(part->first * sizeof(uint32_t)), (GLsizei)batch->count);
    pni_shot_count(shot, 0);
}

static void paint(pni_shot* shot, const pni_mesh_batch* batch, bool blends)
{
    const pni_outfit* outfit = batch->outfit;
    const pni_mesh* mesh = outfit->mesh->data;
    const pni_uploaded_mesh* uploaded =
        pni_mesh_buffers_bind(&shot->buffers, shot->world, outfit->mesh, batch->first);
    uint32_t features = (mesh->influences ? SKINNED : 0u) | (uploaded->morphs ? MORPHED : 0u);
    glFrontFace(batch->is_mirrored ? GL_CW : GL_CCW);
    for (size_t i = 0; i < mesh->submeshes.count; i++) {
        const pni_surface* surface = &outfit->surfaces.items[i];
        const pni_submesh* part = &mesh->submeshes.items[i];
        if ((batch->is_faded || pni_surface_blends(surface, mesh)) != blends || part->count == 0 ||
            !use_material(shot, batch, i, features, blends)) {
            continue;
        }
        if (blends && surface->double_sided) {
            draw(shot, batch, part, GL_FRONT);
        }
        draw(shot, batch, part, surface->double_sided && !blends ? GL_NONE : GL_BACK);
    }
}

void pni_paint_solid_batch(pni_shot* shot, const pni_mesh_batch* batch)
{
    paint(shot, batch, false);
}

void pni_paint_blended_batch(pni_shot* shot, const pni_mesh_batch* batch)
{
    paint(shot, batch, true);
}
