#include "render3d/shot.h"

#include "render/gl_state.h"
#include "render/hooks.h"
#include "render/settings.h"

#include <epoxy/gl.h>

unsigned pni_shot_use(pni_shot* self, const pni_shader3d* shader, uint32_t features)
{
    uint32_t of_view = self->view > 0                 ? PNI_FEATURE_DEPTH
                       : self->lighting.map_count > 0 ? PNI_FEATURE_SHADOWS
                                                      : 0;
    return pni_programs_use(&self->programs, self->world, shader, features | of_view,
                            pni_shot_view(self)->matrix);
}

void pni_shot_count(pni_shot* self, size_t instances)
{
    if (self->view > 0) {
        self->counts.shadow_draw_calls++;
    } else {
        self->counts.draw_calls++;
        self->counts.instances += instances;
    }
}

static void set_state(bool blends)
{
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(!blends);
    glFrontFace(GL_CCW);
    glCullFace(GL_BACK);
    blends ? glDisable(GL_CULL_FACE) : glEnable(GL_CULL_FACE);
    blends ? glEnable(GL_BLEND) : glDisable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

// Returns the batch after those of this view.
static size_t paint_solids(pni_shot* self, size_t batch)
{
    set_state(false);
    for (; batch < self->lineup.solid.count && self->lineup.solid.items[batch].view == self->view; batch++) {
        pni_paint_solid_batch(self, &self->lineup.solid.items[batch]);
    }
    for (size_t i = 0; i < self->solid_guests.count; i++) {
        pni_guest guest = self->solid_guests.items[i];
        if (self->view == 0 || guest.casts_shadows) {
            set_state(false);
            guest.paint(self, guest.context);
        }
    }
    return batch;
}

static void paint_blended(pni_shot* self)
{
    for (size_t i = 0; i < self->lineup.blended.count; i++) {
        const pni_mesh_batch* batch = &self->lineup.blended.items[i];
        set_state(true);
        if (batch->outfit) {
            pni_paint_blended_batch(self, batch);
        } else {
            self->blended_guests.items[batch->first].paint(self,
                                                           self->blended_guests.items[batch->first].context);
        }
    }
}

// It only grows, since lights come into view and leave it all the time.
static void fit_atlas(pni_shot* self)
{
    if (!self->shadows.texture) {
        glGenTextures(1, &self->shadows.texture);
        glGenFramebuffers(1, &self->shadows.framebuffer);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, self->shadows.framebuffer);
    if (self->shadows.side == self->lighting.atlas_side) {
        return;
    }
    int side = self->shadows.side = self->lighting.atlas_side;
    glBindTexture(GL_TEXTURE_2D, self->shadows.texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, side, side, 0, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT,
                 NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, self->shadows.texture, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
}

static void paint_shadows(pni_shot* self)
{
    size_t batch = 0;
    while (batch < self->lineup.solid.count && self->lineup.solid.items[batch].view == 0) {
        batch++;
    }
    fit_atlas(self);
    glEnable(GL_SCISSOR_TEST);
    float pixels = (float)self->shadows.side;
    for (self->view = 1; self->view <= self->lighting.map_count; self->view++) {
        const pni_shadow_map* map = &self->lighting.maps[self->view - 1];
        GLint box[] = {(GLint)(map->corner.x * pixels), (GLint)(map->corner.y * pixels),
                       (GLint)(map->side * pixels)};
        glViewport(box[0], box[1], box[2], box[2]);
        glScissor(box[0], box[1], box[2], box[2]);
        glDepthMask(GL_TRUE);
        glClear(GL_DEPTH_BUFFER_BIT);
        batch = paint_solids(self, batch);
    }
    glDisable(GL_SCISSOR_TEST);
    self->view = 0;
}

typedef struct stage {
    pni_shot* shot;
    unsigned framebuffer;
} stage;

// Sets all that drawing relies on, since a hook may have changed any of it.
static void take_over(const stage* self)
{
    pni_shot* shot = self->shot;
    pni_gl_reset();
    glBindFramebuffer(GL_FRAMEBUFFER, self->framebuffer);
    glViewport(0, 0, shot->size.width, shot->size.height);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glClearDepth(1);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, shot->uniforms);
    pni_texture_attach(PNI_UNIT_SKY, GL_TEXTURE_CUBE_MAP, shot->backdrop.texture);
    pni_texture_attach(PNI_UNIT_SHADOWS, GL_TEXTURE_2D, shot->shadows.texture);
    pni_texture_attach(PNI_UNIT_POSES, GL_TEXTURE_2D, shot->buffers.poses);
    pni_programs_forget(&shot->programs);
}

static void hand_over(void* context)
{
    const stage* self = context;
    take_over(self);
    set_state(false);
    pni_textures_detach();
    glUseProgram(0);
    glBindVertexArray(0);
    glBindBuffer(GL_ARRAY_BUFFER, 0);
}

static void run_hooks(stage* self)
{
    pn_render_view view = {.width = self->shot->size.width, .height = self->shot->size.height};
    memcpy(view.matrix, pni_shot_camera(self->shot)->matrix, sizeof view.matrix);
    if (pni_hooks_run(self->shot->world, PN_PASS_3D, &view, hand_over, self)) {
        take_over(self);
    }
}

static void paint_view(stage* self)
{
    static const pni_shader3d sky = {"screen.vert", "sky.frag"};
    pni_shot* shot = self->shot;
    take_over(self);
    pn_vec3 background = pni_linear_color(pni_settings_of(shot->world)->background);
    glClearColor(background.x, background.y, background.z, 1);
    glDepthMask(GL_TRUE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    paint_solids(shot, 0);
    if (shot->backdrop.sky.visible && pni_shot_use(shot, &sky, 0)) {
        set_state(false);
        glBindVertexArray(shot->no_vertices);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        pni_shot_count(shot, 0);
    }
    run_hooks(self);
    paint_blended(shot);
}

static void gather(pni_shot* self, pni_lens lens, const pni_drawer* const* drawers)
{
    enum {
        LARGEST_ATLAS = 8192
    };
    self->solid_guests.count = self->blended_guests.count = self->guest_places.count = 0;
    pni_lighting_arrange(&self->lighting, &self->placer, lens, PNI_MIN(pni_largest_texture(), LARGEST_ATLAS));
    pni_crowd_begin(&self->crowd, &self->placer, self->lighting.views, 1 + self->lighting.map_count,
                    self->camera.mask);
    for (size_t i = 0; drawers[i]; i++) {
        drawers[i]->gather(self);
    }
    pni_crowd_work_out(&self->crowd);
    pni_lineup_arrange(&self->lineup, &self->crowd, self->guest_places.items, self->guest_places.count);
    self->counts.culled += self->crowd.shown - self->lineup.seen;
    self->counts.instances += self->lineup.seen;
}

void pni_shot_take(pni_shot* self, pni_lens lens, const pni_drawer* const* drawers, unsigned framebuffer)
{
    stage place = {self, framebuffer};
    pni_gl_reset();
    if (!self->uniforms) {
        glGenBuffers(1, &self->uniforms);
        glGenVertexArrays(1, &self->no_vertices);
    }
    gather(self, lens, drawers);
    pni_mesh_buffers_upload(&self->buffers, &self->lineup, &self->crowd);
    pni_backdrop_update(&self->backdrop, self->world);
    pni_shot_upload_uniforms(self);
    if (self->lighting.map_count > 0) {
        take_over(&place);
        paint_shadows(self);
    }
    paint_view(&place);
    pni_textures_detach();
}

void pni_shot_free(pni_shot* self)
{
    pni_placer3d_free(&self->placer);
    pni_lighting_free(&self->lighting);
    pni_crowd_free(&self->crowd);
    pni_lineup_free(&self->lineup);
    free(self->solid_guests.items);
    free(self->blended_guests.items);
    free(self->guest_places.items);
    pni_programs_free(&self->programs);
    pni_textures_free(&self->textures);
    pni_mesh_buffers_free(&self->buffers);
    glDeleteTextures(1, &self->backdrop.texture);
    glDeleteBuffers(1, &self->uniforms);
    glDeleteVertexArrays(1, &self->no_vertices);
    glDeleteTextures(1, &self->shadows.texture);
    glDeleteFramebuffers(1, &self->shadows.framebuffer);
}
