// Draws each Terrain as instances of one square of quads, which the vertex shader lifts to its heights.
#include "ecs/field.h"
#include "geometry/cuboid.h"
#include "geometry/dresser.h"
#include "pinion/actor.h"
#include "render/gl_state.h"
#include "render3d/shot.h"
#include "render3d/terrain_chunks.h"
#include "render3d/terrain_maps.h"

#include <epoxy/gl.h>

enum {
    SIDE = PNI_CHUNK_QUADS + 1, // vertices
    INDICES = 6 * PNI_CHUNK_QUADS * PNI_CHUNK_QUADS,
};

// The images come first, and each has the feature of its number.
enum {
    SLOT_BASE,
    SLOT_BLEND,
    SLOT_RED,
    SLOT_GREEN,
    SLOT_BLUE,
    SLOT_HEIGHTS,
    SLOT_SLOPES,
    SLOT_NOISE,
};

static const pni_shader3d shader = {
    "terrain.vert", "terrain.frag", {"BASE_MAP", "BLEND_MAP", "RED_MAP", "GREEN_MAP", "BLUE_MAP"}};

typedef struct tract {
    pn_entity entity;
    pni_chunks chunks;
    pni_terrain_maps maps;

    // For the picture that is being taken.
    pn_terrain terrain; ///< A copy whose numbers are within their ranges.
    pn_matrix place, to_world;
} tract;

typedef struct estate {
    PNI_ARRAY(tract*) tracts; ///< In the order in which their components were last met.
    PNI_ARRAY(pni_chunk_span) seen;
    GLuint vertex_array, corners, indices, spans, noise;
} estate;

static void keep_tracts(estate* self, size_t count)
{
    while (self->tracts.count > count) {
        tract* gone = self->tracts.items[--self->tracts.count];
        pni_chunks_free(&gone->chunks);
        pni_terrain_maps_free(&gone->maps);
        free(gone);
    }
}

static void free_estate(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    estate* self = data;
    keep_tracts(self, 0);
    free(self->tracts.items);
    free(self->seen.items);
    glDeleteVertexArrays(1, &self->vertex_array);
    glDeleteBuffers(3, (GLuint[]){self->corners, self->indices, self->spans});
    glDeleteTextures(1, &self->noise);
}

static void add_square(estate* self)
{
    uint16_t corners[SIDE * SIDE][2];
    uint16_t indices[INDICES];
    size_t count = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        corners[i][0] = (uint16_t)(i % SIDE);
        corners[i][1] = (uint16_t)(i / SIDE);
        const int quad[] = {i, i + SIDE, i + SIDE + 1, i, i + SIDE + 1, i + 1};
        for (int j = 0; j < 6 && PNI_MAX(i % SIDE, i / SIDE) < PNI_CHUNK_QUADS; j++) {
            indices[count++] = (uint16_t)quad[j];
        }
    }
    glGenBuffers(1, &self->corners);
    glBindBuffer(GL_ARRAY_BUFFER, self->corners);
    glBufferData(GL_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW);
    glEnableVertexAttribArray(0);
    glVertexAttribIPointer(0, 2, GL_UNSIGNED_SHORT, 0, NULL);
    glGenBuffers(1, &self->indices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, self->indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
}

static void open_estate(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    estate* self = data;
    glGenVertexArrays(1, &self->vertex_array);
    glBindVertexArray(self->vertex_array);
    add_square(self);
    glGenBuffers(1, &self->spans);
    glBindBuffer(GL_ARRAY_BUFFER, self->spans);
    const size_t offsets[] = {offsetof(pni_chunk_span, column), offsetof(pni_chunk_span, side_steps)};
    for (GLuint i = 0; i < PNI_COUNT(offsets); i++) {
        glEnableVertexAttribArray(1 + i);
        glVertexAttribIPointer(1 + i, 4, GL_UNSIGNED_SHORT, sizeof(pni_chunk_span),
                               pni_gl_offset(offsets[i]));
        glVertexAttribDivisor(1 + i, 1);
    }
    glBindVertexArray(0);
    self->noise = pni_noise_texture_create();
}

static const pn_type estate_type = {PN_TYPE(estate, "Estate"), .on_add = open_estate,
                                    .on_remove = free_estate};

// Painting

static uint32_t bind_images(pni_shot* shot, const pn_terrain* terrain)
{
    const char* const names[] = {terrain->texture, terrain->blend_map, terrain->detail_red,
                                 terrain->detail_green, terrain->detail_blue};
    uint32_t features = 0;
    for (int slot = SLOT_BASE; slot <= SLOT_BLUE; slot++) {
        if (!pni_text_of(names[slot])[0]) {
            continue;
        }
        bool is_stretched = slot == SLOT_BLEND || (slot == SLOT_BASE && terrain->texture_size == 0);
        pni_wrap wrap = is_stretched ? PNI_WRAP_CLAMP : PNI_WRAP_REPEAT;
        pni_texture image = {.asset = pni_asset_find(shot->world, PN_ASSET_IMAGE, names[slot]),
                             .wrap_u = wrap,
                             .wrap_v = wrap};
        pni_texture_use use = slot == SLOT_BLEND ? PNI_AS_DATA : PNI_AS_COLOR;
        features |= pni_textures_bind(&shot->textures, shot->world, &image, NULL, use, slot) ? 1u << slot : 0;
    }
    return features;
}

/// As terrain.frag reads it.
typedef struct material {
    pn_vec3 color;
    float roughness;
    pn_vec3 ground_color;
    float receives_shadows;
    pn_vec3 cliff_color;
    float cliff_angle;
    pn_vec3 shore_color;
    float shore_level;
    pn_vec3 peak_color;
    float peak_level;
    pn_vec3 metres;
    float detail_size;
    pn_vec2 base_repeats;
    float handedness, padding;
} material;

static material material_of(const tract* land)
{
    const float never = 1e9f;
    const pn_terrain* terrain = &land->terrain;
    pn_matrix whole = pni_matrix_scaled(land->place, terrain->size);
    pn_vec3 metres = {pn_vec3_length(whole.x), pn_vec3_length(whole.y), pn_vec3_length(whole.z)};
    return (material){
        .color = pni_linear_color(terrain->color),
        .roughness = terrain->roughness,
        .ground_color = pni_linear_color(terrain->ground_color),
        .receives_shadows = terrain->receive_shadows,
        .cliff_color = pni_linear_color(terrain->cliff_color),
        .cliff_angle = terrain->cliff_angle < 90 ? terrain->cliff_angle : never,
        .shore_color = pni_linear_color(terrain->shore_color),
        .shore_level = terrain->shore_level > 0 ? terrain->shore_level : -never,
        .peak_color = pni_linear_color(terrain->peak_color),
        .peak_level = terrain->peak_level < 1 ? terrain->peak_level : never,
        .metres = metres,
        .detail_size = terrain->detail_size,
        .base_repeats = terrain->texture_size > 0
                            ? pn_vec2_scale((pn_vec2){metres.x, metres.z}, 1 / terrain->texture_size)
                            : (pn_vec2){1, 1},
        .handedness = pni_volume_of(&land->place) < 0 ? -1 : 1,
    };
}

static void cull(pni_shot* shot, estate* self, const tract* land)
{
    self->seen.count = 0;
    for (size_t i = 0; i < land->chunks.chosen.count; i++) {
        const pni_chunk* chunk = &land->chunks.chosen.items[i];
        if (pni_frustum_sees(pni_shot_view(shot), chunk->bounds)) {
            pni_push(self->seen, chunk->span);
        }
    }
    shot->counts.culled += shot->view == 0 ? land->chunks.chosen.count - self->seen.count : 0;
}

// Shadow maps get the camera's levels of detail. With others the ground would shade itself where they differ.
static void paint(pni_shot* shot, void* context)
{
    const tract* land = context;
    estate* self = pn_resource(shot->world, &estate_type);
    cull(shot, self, land);
    if (self->seen.count == 0) {
        return;
    }
    GLuint program = pni_shot_use(shot, &shader, shot->view == 0 ? bind_images(shot, &land->terrain) : 0);
    if (!program) {
        return;
    }
    pni_texture_attach(PNI_UNIT_MAPS + SLOT_HEIGHTS, GL_TEXTURE_2D, land->maps.heights);
    pni_texture_attach(PNI_UNIT_MAPS + SLOT_SLOPES, GL_TEXTURE_2D, land->maps.slopes);
    pni_texture_attach(PNI_UNIT_MAPS + SLOT_NOISE, GL_TEXTURE_3D, self->noise);
    material values = material_of(land);
    glUniform4fv(glGetUniformLocation(program, "material"), sizeof values / sizeof(float[4]),
                 &values.color.x);
    glUniformMatrix4x3fv(glGetUniformLocation(program, "to_world"), 1, GL_FALSE, &land->to_world.x.x);
    glFrontFace(values.handedness < 0 ? GL_CW : GL_CCW);

    glBindVertexArray(self->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, self->spans);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(self->seen.count * sizeof(pni_chunk_span)), self->seen.items,
                 GL_STREAM_DRAW);
    glDrawElementsInstanced(GL_TRIANGLES, INDICES, GL_UNSIGNED_SHORT, NULL, (GLsizei)self->seen.count);
    pni_shot_count(shot, self->seen.count);
}

// Gathering

// Moves the entity's to a position in the list, where it mostly is already.
static tract* tract_of(estate* self, pn_entity entity, size_t position)
{
    size_t index = position;
    while (index < self->tracts.count && self->tracts.items[index]->entity != entity) {
        index++;
    }
    if (index == self->tracts.count) {
        pni_push(self->tracts, pni_alloc(sizeof(tract)));
    }
    tract* found = self->tracts.items[index];
    found->entity = entity;
    self->tracts.items[index] = self->tracts.items[position];
    self->tracts.items[position] = found;
    return found;
}

static void show(pni_shot* shot, tract* land, const pni_ground* ground)
{
    if (!isfinite(pni_volume_of(&land->place) + pni_vec3_length(land->place.origin))) {
        pni_report_broken_pose(shot->world, land->entity);
        return;
    }
    if (!pni_terrain_maps_follow(&land->maps, ground)) {
        pn_log(shot->world, PN_LOG_FAULT,
               "the Terrain of \"%.64s\" is not drawn: this graphics card takes up to %d samples a side",
               pn_actor_name(shot->world, pn_actor_of(shot->world, land->entity)), pni_largest_texture());
        return;
    }
    land->to_world = pn_matrix_multiply(land->place, pni_ground_matrix(ground, land->terrain.size));
    pni_chunks_follow(&land->chunks, ground);
    pni_chunks_choose(&land->chunks, ground, land->to_world, &pni_shot_camera(shot)->lens,
                      land->terrain.max_error / (float)shot->size.height);
    pni_shot_add_solid(shot, (pni_guest){paint, land, land->terrain.cast_shadows});
}

static bool is_used(pn_world* world)
{
    bool has_any = pni_world_has_any(world, &pn_terrain_type);
    estate* self = pn_resource(world, &estate_type);
    if (self && !has_any) {
        keep_tracts(self, 0);
    }
    return has_any;
}

static void gather(pni_shot* shot)
{
    if (!is_used(shot->world)) {
        return;
    }
    estate* self = pn_resource_add(shot->world, &estate_type);
    size_t count = 0;
    PN_FOR_EACH (it, shot->world, .with = {&pn_terrain_type}) {
        pn_terrain* terrain = it.components[0];
        tract* land = tract_of(self, it.entity, count++);
        const pni_place3d* place = pni_place3d_of(&shot->placer, it.entity);
        const pni_ground* ground = pni_ground_of(shot->world, terrain);
        if (ground && place->visible && !terrain->internal.disabled &&
            pni_mask_has(shot->camera.mask, terrain->layer)) {
            land->place = place->matrix;
            land->terrain = *terrain;
            pni_fields_clamp(&pn_terrain_type, &land->terrain);
            show(shot, land, ground);
        }
    }
    keep_tracts(self, count);
}

static size_t texture_bytes(pn_world* world)
{
    const estate* self = pn_resource(world, &estate_type);
    size_t bytes = 0;
    for (size_t i = 0; self && i < self->tracts.count; i++) {
        bytes += self->tracts.items[i]->maps.bytes;
    }
    return bytes;
}

const pni_drawer pni_terrain_drawer = {is_used, gather, texture_bytes};
