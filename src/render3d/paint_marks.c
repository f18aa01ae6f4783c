// Draws lines and points. Core OpenGL has no wide lines, so mark.vert makes a quad of each.
#include "render3d/effects.h"
#include "render3d/overlay3d.h"
#include "render3d/paint_effects.h"
#include "render3d/quad_stream.h"
#include "render3d/viewpoint.h"
#include "scene/matrix.h"

#include <epoxy/gl.h>

// Marks that are one draw call.
typedef struct sheet {
    size_t first, count;
    pn_matrix place;
    pn_color color;
    bool on_top, in_meters, square;
} sheet;

typedef struct easel {
    pni_quad_stream stream;
    pni_marks marks;
    PNI_ARRAY(sheet) sheets;
} easel;

static void free_easel(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    easel* self = data;
    pni_quad_stream_free(&self->stream);
    free(self->marks.items);
    free(self->sheets.items);
}

static const pn_type easel_type = {PN_TYPE(easel, "MarkEasel"), .on_remove = free_easel};

static void paint(pni_shot* shot, void* context)
{
    static const pni_shader3d shader = {"mark.vert", "mark.frag", {"IN_METERS", "SQUARE"}};
    static const pni_quad_layout layout = {sizeof(pni_mark),
                                           5,
                                           {{3, offsetof(pni_mark, from)},
                                            {0, offsetof(pni_mark, from_color)},
                                            {3, offsetof(pni_mark, to)},
                                            {0, offsetof(pni_mark, to_color)},
                                            {1, offsetof(pni_mark, size)}}};
    const sheet* page = context;
    GLuint program = pni_shot_use(shot, &shader, page->in_meters | (uint32_t)page->square << 1);
    if (!program) {
        return;
    }
    easel* self = pn_resource(shot->world, &easel_type);
    pn_vec3 light = pni_linear_color(page->color);
    glUniformMatrix4x3fv(glGetUniformLocation(program, "place"), 1, GL_FALSE, &page->place.x.x);
    glUniform4f(glGetUniformLocation(program, "paint"), light.x, light.y, light.z,
                (float)page->color.a / 255);
    glDepthFunc(page->on_top ? GL_ALWAYS : GL_LEQUAL);
    pni_quad_stream_draw(&self->stream, shot, &layout, self->marks.items + page->first, page->count);
}

// The sheet is of the marks since the last one.
static void close_sheet(easel* self, sheet page)
{
    const sheet* last = self->sheets.count > 0 ? &self->sheets.items[self->sheets.count - 1] : NULL;
    page.first = last ? last->first + last->count : 0;
    page.count = self->marks.count - page.first;
    if (page.count > 0) {
        pni_push(self->sheets, page);
    }
}

// False if the camera does not show it.
static bool open_sheet(pni_shot* shot, pn_entity entity, const pn_plot* plot, sheet* page)
{
    const pni_place3d* place = pni_place3d_of(&shot->placer, entity);
    *page = (sheet){.place = place->matrix, .color = plot->color, .on_top = plot->on_top};
    return place->visible && pni_mask_has(shot->camera.mask, plot->layer);
}

static void add_components(easel* self, pni_shot* shot)
{
    sheet page;
    PN_FOR_EACH (it, shot->world, .with = {&pn_lines_type}) {
        const pn_lines* lines = it.components[0];
        if (!lines->internal.disabled && open_sheet(shot, it.entity, &lines->plot, &page)) {
            pni_lines_trace(lines, &self->marks);
            close_sheet(self, page);
        }
    }
    PN_FOR_EACH (it, shot->world, .with = {&pn_points_type}) {
        const pn_points* points = it.components[0];
        if (!points->internal.disabled && open_sheet(shot, it.entity, &points->plot, &page)) {
            page.in_meters = points->in_meters;
            page.square = !points->round;
            pni_points_trace(points, &self->marks);
            close_sheet(self, page);
        }
    }
}

static void add_sketch(easel* self, const pni_marks* marks)
{
    for (size_t i = 0; i < marks->count; i++) {
        pni_push(self->marks, marks->items[i]);
    }
    close_sheet(self, (sheet){.place = PN_IDENTITY, .color = PN_WHITE});
}

// Marks without alpha write depth, so that they hide each other and need no order.
static void hand_in(const easel* self, pni_shot* shot, sheet* page)
{
    uint8_t alpha = page->color.a;
    pn_vec3 sum = {0};
    for (const pni_mark* mark = self->marks.items + page->first;
         mark < self->marks.items + page->first + page->count; mark++) {
        alpha &= mark->from_color.a & mark->to_color.a;
        sum = pn_vec3_add(sum, pn_vec3_add(mark->from, mark->to));
    }
    pni_guest guest = {paint, page};
    if (page->on_top) {
        const pn_matrix* eye = &pni_shot_camera(shot)->lens.pose;
        pni_shot_add_blended(shot, guest,
                             pn_matrix_point(*eye, (pn_vec3){0, 0, pni_shot_camera(shot)->lens.far}));
    } else if (alpha < UINT8_MAX) {
        pni_shot_add_blended(shot, guest,
                             pn_matrix_point(page->place, pn_vec3_scale(sum, 0.5f / (float)page->count)));
    } else {
        pni_shot_add_solid(shot, guest);
    }
}

static bool is_used(pn_world* world)
{
    const pni_sketch3d* sketch = pni_sketch3d_of(world);
    return pni_viewpoint3d_of(world) || pni_overlay3d_is_shown(world) ||
           (sketch && sketch->shown.count + sketch->frame_shown.count > 0) ||
           pni_world_has_any(world, &pn_lines_type) || pni_world_has_any(world, &pn_points_type);
}

static void gather(pni_shot* shot)
{
    if (!is_used(shot->world)) {
        return;
    }
    easel* self = pn_resource_add(shot->world, &easel_type);
    self->marks.count = self->sheets.count = 0;
    add_components(self, shot);
    const pni_sketch3d* sketch = pni_sketch3d_of(shot->world);
    if (sketch) {
        add_sketch(self, &sketch->shown);
        add_sketch(self, &sketch->frame_shown);
    }
    if (pni_viewpoint3d_of(shot->world)) {
        add_sketch(self, &pni_viewpoint3d_of(shot->world)->marks);
    }
    if (pni_overlay3d_is_shown(shot->world)) {
        pni_overlay3d_trace(shot->world, pni_shot_camera(shot), &self->marks);
        close_sheet(self, (sheet){.place = PN_IDENTITY, .color = PN_WHITE, .on_top = true});
    }
    for (size_t i = 0; i < self->sheets.count; i++) {
        hand_in(self, shot, &self->sheets.items[i]);
    }
}

const pni_drawer pni_mark_drawer = {is_used, gather};
