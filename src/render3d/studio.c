// The 3D pictures of a frame: one for each camera that draws into an image, and then the view.
#include "geometry/cuboid.h"
#include "geometry/dresser.h"
#include "render/gl_state.h"
#include "render/hooks.h"
#include "render/painter.h"
#include "render/settings.h"
#include "render/target.h"
#include "render3d/camera3d.h"
#include "render3d/paint_effects.h"
#include "render3d/shot.h"
#include "render3d/viewpoint.h"

#include <epoxy/gl.h>

extern const pni_drawer pni_terrain_drawer;

static const pni_drawer* const drawers[] = {
    &pni_particle_drawer,
    &pni_mark_drawer,
    &pni_terrain_drawer,
    NULL,
};

/// What pictures of one size are drawn on.
typedef struct film {
    pni_target target;
    uint64_t last_frame;
} film;

typedef struct studio {
    pni_shot shot;
    PNI_ARRAY(film) films;
    GLuint framebuffer; // of whichever image is being written
} studio;

static void close_studio(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    studio* self = data;
    pni_shot_free(&self->shot);
    for (size_t i = 0; i < self->films.count; i++) {
        pni_target_free(&self->films.items[i].target);
    }
    free(self->films.items);
    glDeleteFramebuffers(1, &self->framebuffer);
}

static const pn_type studio_type = {PN_TYPE(studio, "Studio"), .on_remove = close_studio};

static const pni_target* film_for(studio* self, pni_size size)
{
    enum {
        USUAL_SAMPLES = 4
    };
    const pn_window_settings* settings = pni_settings_of(self->shot.world);
    size_t index = 0;
    while (index < self->films.count &&
           memcmp(&self->films.items[index].target.size, &size, sizeof size) != 0) {
        index++;
    }
    pni_extend(self->films, index + 1);
    film* found = &self->films.items[index];
    found->last_frame = self->shot.frame;
    found->target.is_3d = true;
    int usual = settings->pixel_art ? 0 : USUAL_SAMPLES;
    pni_target_fit(&found->target, size, settings->msaa == PN_MSAA_AUTO ? usual : settings->msaa);
    return &found->target;
}

// Returns the bytes of the textures that are left.
static size_t trim(studio* self)
{
    for (size_t i = self->films.count; i-- > 0;) {
        if (self->films.items[i].last_frame != self->shot.frame) {
            pni_target_free(&self->films.items[i].target);
            self->films.items[i] = self->films.items[--self->films.count];
        }
    }
    pni_mesh_buffers_trim(&self->shot.buffers, self->shot.world);
    size_t bytes = pni_textures_trim(&self->shot.textures) + pni_backdrop_bytes(&self->shot.backdrop);
    for (size_t i = 0; drawers[i]; i++) {
        bytes += drawers[i]->texture_bytes ? drawers[i]->texture_bytes(self->shot.world) : 0;
    }
    return bytes;
}

// `shape` is that of the canvas, which the window's pixels may miss by a fraction.
static pni_lens lens_of(pni_shot* shot, pn_entity entity, pn_vec2 shape)
{
    pn_matrix place = entity ? pni_place3d_of(&shot->placer, entity)->matrix : pni_default_camera_place();
    if (!isfinite(pni_volume_of(&place) + pni_vec3_length(place.origin))) {
        pni_report_broken_pose(shot->world, entity);
    }
    if (!pn_has(shot->world, shot->camera.target, &pn_transform_type)) {
        return pni_lens_of(&shot->camera, place, NULL, shape);
    }
    pn_vec3 target = pn_vec3_add(pni_place3d_of(&shot->placer, shot->camera.target)->matrix.origin,
                                 shot->camera.target_offset);
    return pni_lens_of(&shot->camera, place, &target, shape);
}

// With the shot's camera. Returns the texture that has the picture.
static GLuint expose(studio* self, pni_lens lens, pni_size size, pn_vec2 shape)
{
    pni_shot* shot = &self->shot;
    const pni_target* target = film_for(self, size);
    shot->size = size;
    shot->density = (float)size.height / shape.y;
    pni_shot_take(shot, lens, drawers, pni_target_drawn_to(target));
    pni_target_resolve(target);
    return target->texture;
}

static GLuint take(studio* self, pn_entity camera, pni_size size, pn_vec2 shape)
{
    self->shot.camera = pni_camera3d_of(self->shot.world, camera);
    return expose(self, lens_of(&self->shot, camera, shape), size, shape);
}

static GLuint take_from(studio* self, const pni_viewpoint3d* viewpoint, pni_size size)
{
    pn_vec2 shape = {(float)size.width, (float)size.height};
    self->shot.camera = viewpoint->camera;
    return expose(self, pni_lens_of(&viewpoint->camera, viewpoint->place, NULL, shape), size, shape);
}

// Copies a picture to the viewport, with its top as the first row.
static void print(studio* self, GLuint picture)
{
    static const pni_shader3d shader = {"screen.vert", "print.frag"};
    pni_gl_reset();
    glDisable(GL_BLEND);
    pni_texture_attach(PNI_UNIT_MAPS, GL_TEXTURE_2D, picture);
    if (pni_programs_use(&self->shot.programs, self->shot.world, &shader, 0,
                         pni_shot_camera(&self->shot)->matrix)) {
        glBindVertexArray(self->shot.no_vertices);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
}

// Materials read the image from a texture of its own, and 2D from the atlas.
static void film_image(studio* self, pni_painter* painter, pn_entity camera, pni_asset* asset)
{
    const pni_image* image = asset->data;
    pni_size size = {image->width, image->height};
    GLuint texture = pni_textures_film(&self->shot.textures, self->shot.world, asset);
    const pni_uploaded_image* flat = pni_painter_image(painter, asset);
    if (!texture || !flat) {
        return;
    }
    GLuint picture = take(self, camera, size, (pn_vec2){(float)size.width, (float)size.height});
    if (!self->framebuffer) {
        glGenFramebuffers(1, &self->framebuffer);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, self->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    glViewport(0, 0, size.width, size.height);
    print(self, picture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glGenerateMipmap(GL_TEXTURE_2D);

    pni_texels place = flat->region.texels;
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                              pni_region_texture(&painter->atlas, &flat->region), 0, place.page);
    glViewport(place.left, place.top, size.width, size.height);
    print(self, picture);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 0, 0);
}

static pn_render_stats draw(pni_painter* painter, unsigned framebuffer, pni_size size)
{
    pn_world* world = painter->world;
    studio* self = pn_resource_add(world, &studio_type);
    pni_shot* shot = &self->shot;
    shot->world = world;
    shot->frame++;
    shot->counts = (pn_render_stats){0};
    pni_placer3d_begin(&shot->placer, world);
    PN_FOR_EACH (it, world, .with = {&pn_camera3d_type}) {
        pn_camera3d camera = pni_camera3d_of(world, it.entity);
        pni_asset* image = camera.internal.disabled ? NULL : pni_camera3d_image(world, &camera);
        if (image) {
            film_image(self, painter, it.entity, image);
        }
    }
    const pni_viewpoint3d* viewpoint = pni_viewpoint3d_of(world);
    GLuint picture = viewpoint ? take_from(self, viewpoint, size)
                               : take(self, pn_camera3d_primary(world), size, pn_canvas_size(world));
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, size.width, size.height);
    print(self, picture);
    shot->counts.texture_bytes = trim(self);
    return shot->counts;
}

static bool has_any(pn_world* world)
{
    static const pn_type* const types[] = {&pn_mesh_renderer_type, &pn_instanced_mesh_type, &pn_camera3d_type,
                                           &pn_sky_type};
    bool found = pni_hooks_exist(world, PN_PASS_3D);
    for (size_t i = 0; i < PNI_COUNT(types) && !found; i++) {
        found = pni_world_has_any(world, types[i]);
    }
    for (size_t i = 0; drawers[i] && !found; i++) {
        found = drawers[i]->is_used(world);
    }
    return found;
}

static bool begin_frame(pn_world* world)
{
    studio* self = pn_resource(world, &studio_type);
    bool is_used = has_any(world);
    pni_dresser_leave_to_renderer(world);
    if (self && !is_used) {
        self->shot.frame++;
        trim(self);
    }
    return is_used;
}

const pni_solid_host pni_studio_host = {begin_frame, draw};
