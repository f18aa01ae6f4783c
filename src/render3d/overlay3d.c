#include "render3d/overlay3d.h"

#include "physics3d/physics.h"
#include "physics3d/sketch.h"
#include "render/overlay.h"
#include "render/settings.h"

// A terrain has millions of edges, so those of meshes are sketched only this far along each axis.
static const float reach_of_triangles = 25;

typedef struct overlay {
    pni_pen3d pen;
    const pni_frustum* view;
    pni_marks* marks;
} overlay;

static void line(pni_pen3d* pen, pni_ink ink, pn_vec3 from, pn_vec3 to)
{
    overlay* self = (overlay*)pen;
    if (pni_frustum_sees(self->view, pni_bounds_joined((pn_bounds){from, from}, (pn_bounds){to, to}))) {
        pni_mark mark = {from, pni_ink_color(ink), to, pni_ink_color(ink), 1};
        pni_push(*self->marks, mark);
    }
}

static pn_bounds around(pn_vec3 center, float reach)
{
    pn_vec3 half = {reach, reach, reach};
    return (pn_bounds){pn_vec3_subtract(center, half), pn_vec3_add(center, half)};
}

bool pni_overlay3d_is_shown(const pn_world* world)
{
    const pni_physics3d* physics = pni_physics3d_find(world);
    return physics && physics->space && pni_settings_of(world)->debug_draw;
}

void pni_overlay3d_trace(pn_world* world, const pni_frustum* view, pni_marks* marks)
{
    pn_vec3 eye = view->lens.pose.origin;
    pn_vec3 ahead = pn_matrix_point(view->lens.pose, (pn_vec3){0, 0, -reach_of_triangles / 2});
    overlay self = {{around(eye, 2 * view->lens.far), line, around(ahead, reach_of_triangles)}, view, marks};
    pni_physics3d_sketch(world, &self.pen);
}
