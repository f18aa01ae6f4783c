// One camera's picture in one frame, and all that a drawer of something other than meshes may use.
//
// A drawer is listed in studio.c. For each camera it is asked to gather: it finds its components, places them
// with `placer`, and adds instances to `crowd`, or guests. A guest is painted with OpenGL when its turn
// comes. Keep OpenGL objects in a resource of the world, whose on_remove hook still has the context. No
// component moves until the picture has been drawn.
#pragma once

#include "render/renderer.h"
#include "render3d/backdrop.h"
#include "render3d/lighting.h"
#include "render3d/lineup.h"
#include "render3d/mesh_buffers.h"
#include "render3d/programs.h"
#include "render3d/textures.h"

typedef struct pni_shot pni_shot;

typedef struct pni_drawer {
    /// Whether the world has anything for it. If no drawer has, 3D costs nothing.
    bool (*is_used)(pn_world* world);
    void (*gather)(pni_shot* shot);

    /// Of the textures that it keeps for itself. May be NULL.
    size_t (*texture_bytes)(pn_world* world);
} pni_drawer;

/// The depth test is on, and fronts are anticlockwise. A solid guest writes depth, and backs are culled. A
/// blended one writes none, nothing is culled, and its colours are premultiplied: with no alpha they are
/// added. Whatever of that it changes is put back. It adds to `counts` what it culls.
typedef void pni_guest_fn(pni_shot* shot, void* context);

typedef struct pni_guest {
    pni_guest_fn* paint;
    void* context;
    bool casts_shadows; ///< Of a solid one: it is painted for each shadow map too.
} pni_guest;

/// Starts as all zeros.
struct pni_shot {
    pn_world* world;
    pn_camera3d camera; ///< Its numbers are within their ranges.
    pni_size size;      ///< In pixels of the framebuffer,
    float density;      ///< of which this many are one of the canvas.
    uint64_t frame;     ///< Counts from 1. The cameras of a frame have the same.

    pni_placer3d placer;
    pni_lighting lighting;
    pni_crowd crowd;
    pni_lineup lineup;
    PNI_ARRAY(pni_guest) solid_guests, blended_guests;
    PNI_ARRAY(pn_vec3) guest_places;

    size_t view; ///< Among the lighting's views, the one being painted. All but 0 are shadow maps.
    pn_render_stats counts;

    pni_programs programs;
    pni_textures textures;
    pni_mesh_buffers buffers;
    pni_backdrop backdrop;
    unsigned uniforms;    ///< The buffer behind shot.glsl.
    unsigned no_vertices; ///< A vertex array without attributes.
    struct {
        unsigned texture, framebuffer;
        int side;
    } shadows;
};

/// Of the camera, whichever view is being painted.
static inline const pni_frustum* pni_shot_camera(const pni_shot* shot)
{
    return &shot->lighting.views[0];
}

static inline const pni_frustum* pni_shot_view(const pni_shot* shot)
{
    return &shot->lighting.views[shot->view];
}

static inline void pni_shot_add_solid(pni_shot* shot, pni_guest guest)
{
    pni_push(shot->solid_guests, guest);
}

/// It takes its turn among all that is blended, from far to near, as if it were at `place`.
static inline void pni_shot_add_blended(pni_shot* shot, pni_guest guest, pn_vec3 place)
{
    pni_push(shot->blended_guests, guest);
    pni_push(shot->guest_places, place);
}

/// Uses the shader for the view that is being painted, and returns its program. 0 if that cannot be built,
/// which has ended the run. Bit n of `features` defines the shader's nth.
unsigned pni_shot_use(pni_shot* shot, const pni_shader3d* shader, uint32_t features);

/// Counts a draw call of the view that is being painted.
void pni_shot_count(pni_shot* shot, size_t instances);

// What studio.c and the shot's own files share.

/// Works out what the lens sees, with the drawers, which end with NULL. Then draws it into the framebuffer,
/// which has depth and sRGB colour.
void pni_shot_take(pni_shot* shot, pni_lens lens, const pni_drawer* const* drawers, unsigned framebuffer);
void pni_shot_free(pni_shot* shot);

/// In shot_uniforms.c.
void pni_shot_upload_uniforms(pni_shot* shot);

/// In paint_meshes.c. They paint those submeshes of the batch that are solid, or those that are blended.
void pni_paint_solid_batch(pni_shot* shot, const pni_mesh_batch* batch);
void pni_paint_blended_batch(pni_shot* shot, const pni_mesh_batch* batch);
