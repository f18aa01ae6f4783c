// Draws Particles3D. A billboard goes to the GPU as the tick left it, and particle.vert works out how it
// looks.
#include "render3d/cloud.h"
#include "render3d/paint_effects.h"
#include "render3d/quad_stream.h"
#include "scene/matrix.h"

#include <epoxy/gl.h>

typedef struct easel {
    pni_quad_stream stream;
    pni_ranks ranks;
    PNI_ARRAY(pni_particle) sorted;
} easel;

static void free_easel(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    easel* self = data;
    pni_quad_stream_free(&self->stream);
    free(self->ranks.items);
    free(self->sorted.items);
}

static const pn_type easel_type = {PN_TYPE(easel, "ParticleEasel"), .on_remove = free_easel};

// By how many seconds the frame lies before the last tick's end.
static float lag_of(const pni_shot* shot, const pni_cloud* cloud)
{
    return cloud->seconds * (1 - shot->placer.blend);
}

static float largest_scale_of(const pn_matrix* place)
{
    return fmaxf(pn_vec3_length(place->x), fmaxf(pn_vec3_length(place->y), pn_vec3_length(place->z)));
}

static pn_vec2 shape_of(const pni_cloud* cloud)
{
    const pni_image* image = cloud->image ? cloud->image->data : NULL;
    return (pn_vec2){1, image ? (float)image->height / (float)image->width : 1};
}

// Billboards

static const pni_particle* from_far_to_near(easel* self, const pni_shot* shot, const pni_cloud* cloud)
{
    pn_vec3 back = pni_shot_camera(shot)->lens.pose.z;
    pn_vec3 nearer = {pn_vec3_dot(back, cloud->place.x), pn_vec3_dot(back, cloud->place.y),
                      pn_vec3_dot(back, cloud->place.z)};
    size_t count = cloud->particles.count;
    pni_reserve(self->ranks, count);
    pni_reserve(self->sorted, count);
    self->ranks.count = count;
    for (size_t i = 0; i < count; i++) {
        float nearness = pn_vec3_dot(cloud->particles.items[i].position, nearer);
        self->ranks.items[i] = (pni_rank){pni_depth_of(0, nearness), 0, (uint32_t)i};
    }
    pni_ranks_sort(&self->ranks);
    for (size_t i = 0; i < count; i++) {
        self->sorted.items[i] = cloud->particles.items[self->ranks.items[i].item];
    }
    return self->sorted.items;
}

static void set_uniforms(GLuint program, const pni_shot* shot, const pn_particles3d* emitter)
{
    _Static_assert(sizeof(pni_life_step) == 6 * sizeof(float), "particle.vert reads a step as two vec3");
    const pni_cloud* cloud = emitter->internal.cloud;
    pn_vec3 light = pn_vec3_scale(pni_linear_color(emitter->color), emitter->brightness);
    pn_vec2 extent = pn_vec2_scale(shape_of(cloud), largest_scale_of(&cloud->place));
    glUniformMatrix4x3fv(glGetUniformLocation(program, "place"), 1, GL_FALSE, &cloud->place.x.x);
    glUniform3fv(glGetUniformLocation(program, "life"), 2 * PNI_COUNT(cloud->life), cloud->life->color);
    glUniform4f(glGetUniformLocation(program, "paint"), light.x, light.y, light.z,
                (float)emitter->color.a / 255);
    glUniform2f(glGetUniformLocation(program, "extent"), extent.x, extent.y);
    glUniform1f(glGetUniformLocation(program, "lag"), lag_of(shot, cloud));
    glUniform1f(glGetUniformLocation(program, "stretch"), emitter->stretch);
    glUniform1f(glGetUniformLocation(program, "hides"), emitter->blend == PN_BLEND_ADD ? 0 : 1);
}

static void paint_billboards(pni_shot* shot, void* context)
{
    static const pni_shader3d shader = {"particle.vert", "particle.frag", {"IMAGE"}};
    static const pni_quad_layout layout = {sizeof(pni_particle),
                                           4,
                                           {{4, offsetof(pni_particle, position)},
                                            {4, offsetof(pni_particle, velocity)},
                                            {3, offsetof(pni_particle, size)},
                                            {0, offsetof(pni_particle, tint)}}};
    const pn_particles3d* emitter = context;
    const pni_cloud* cloud = emitter->internal.cloud;
    pni_texture texture = {.asset = cloud->image, .wrap_u = PNI_WRAP_CLAMP, .wrap_v = PNI_WRAP_CLAMP};
    bool has_image = pni_textures_bind(&shot->textures, shot->world, &texture, NULL, PNI_AS_SEE_THROUGH, 0);
    GLuint program = pni_shot_use(shot, &shader, has_image);
    if (program) {
        easel* self = pn_resource_add(shot->world, &easel_type);
        const pni_particle* particles =
            emitter->blend == PN_BLEND_ADD ? cloud->particles.items : from_far_to_near(self, shot, cloud);
        set_uniforms(program, shot, emitter);
        pni_quad_stream_draw(&self->stream, shot, &layout, particles, cloud->particles.count);
    }
}

// How far a billboard may reach from its particle, in the particles' space.
static float reach_of(const pni_cloud* cloud)
{
    float growth = 0;
    for (size_t i = 0; i < PNI_COUNT(cloud->life); i++) {
        growth = PNI_MAX(growth, cloud->life[i].size);
    }
    return cloud->largest * growth * pn_vec2_length(shape_of(cloud)) / 2;
}

static void add_billboards(pni_shot* shot, pn_particles3d* emitter)
{
    const pni_cloud* cloud = emitter->internal.cloud;
    pn_vec3 middle = pn_matrix_point(cloud->place, pn_vec3_scale(pn_vec3_add(cloud->low, cloud->high), 0.5f));
    float radius = pn_vec3_length(pn_vec3_subtract(cloud->high, cloud->low)) / 2 + reach_of(cloud);
    pn_vec3 half = pn_vec3_scale((pn_vec3){1, 1, 1}, radius * largest_scale_of(&cloud->place));
    pn_bounds box = {pn_vec3_subtract(middle, half), pn_vec3_add(middle, half)};
    if (emitter->stretch > 0 || pni_frustum_sees(pni_shot_camera(shot), box)) {
        pni_shot_add_blended(shot, (pni_guest){paint_billboards, emitter}, middle);
    } else {
        shot->counts.culled += cloud->particles.count;
    }
}

// Meshes

static uint8_t channel_times(uint8_t channel, uint8_t factor)
{
    return (uint8_t)(channel * factor / 255);
}

static pn_instance instance_of(const pni_cloud* cloud, const pni_particle* particle, float age, float lag)
{
    pni_life_step step = pni_cloud_life_at(cloud, age);
    float size = particle->size * step.size;
    float angle = particle->rotation + particle->spin * age / particle->aging;
    pn_color color = cloud->colors[(int)(age * PNI_LIFE_STEPS + 0.5f)];
    return (pn_instance){
        .position = pn_vec3_subtract(particle->position, pn_vec3_scale(particle->velocity, step.speed * lag)),
        .rotation = {angle, angle, angle},
        .scale = {size, size, size},
        .color = {channel_times(color.r, particle->tint.r), channel_times(color.g, particle->tint.g),
                  channel_times(color.b, particle->tint.b), channel_times(color.a, particle->tint.a)},
    };
}

static void add_meshes(pni_shot* shot, const pn_entity* entity, const pn_particles3d* emitter)
{
    pni_cloud* cloud = emitter->internal.cloud;
    float lag = lag_of(shot, cloud);
    cloud->instances.count = 0;
    for (size_t i = 0; i < cloud->particles.count; i++) {
        const pni_particle* particle = &cloud->particles.items[i];
        float age = particle->age - particle->aging * lag;
        if (age >= 0) {
            pni_push(cloud->instances, instance_of(cloud, particle, age, lag));
        }
    }
    cloud->look = (pn_appearance){.color = emitter->color, .layer = emitter->layer};
    pni_crowd_add(&shot->crowd, entity, cloud->outfit, &cloud->look, cloud->place, cloud->instances.items,
                  cloud->instances.count);
}

static void add_emitters(pn_world* world, const pn_chunk* chunk, void* context)
{
    (void)world;
    pni_shot* shot = context;
    for (size_t i = 0; i < chunk->count; i++) {
        pn_particles3d* emitter = (pn_particles3d*)chunk->columns[0] + i;
        pni_cloud* cloud = emitter->internal.cloud;
        const pni_place3d* place = pni_place3d_of(&shot->placer, chunk->entities[i]);
        if (!cloud || cloud->particles.count == 0 || emitter->internal.disabled || !place->visible ||
            !pni_mask_has(shot->camera.mask, emitter->layer)) {
            continue;
        }
        cloud->place = emitter->local_space ? place->matrix : PN_IDENTITY;
        if (cloud->outfit) {
            add_meshes(shot, &chunk->entities[i], emitter);
        } else {
            add_billboards(shot, emitter);
        }
    }
}

static void gather(pni_shot* shot)
{
    pn_each(shot->world, &(pn_query){.with = {&pn_particles3d_type}}, add_emitters, shot);
}

static bool is_used(pn_world* world)
{
    return pni_world_has_any(world, &pn_particles3d_type);
}

const pni_drawer pni_particle_drawer = {is_used, gather};
