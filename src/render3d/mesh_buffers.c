#include "render3d/mesh_buffers.h"

#include "render/gl_state.h"
#include "render3d/textures.h"

#include <epoxy/gl.h>

// As in mesh.vert.
enum {
    POSITION,
    NORMAL,
    TANGENT,
    UVS,
    VERTEX_COLOR,
    JOINTS,
    WEIGHTS,
    MATRIX, // and the next three
    MEMBER_COLOR = MATRIX + 4,
    POSE,
};

enum {
    TABLE_WIDTH = 2048 // of a texture that is a list of numbers
};

static void point_at(GLuint attribute, GLint count, GLenum type, size_t stride, size_t offset)
{
    glEnableVertexAttribArray(attribute);
    glVertexAttribPointer(attribute, count, type, type == GL_UNSIGNED_BYTE, (GLsizei)stride,
                          pni_gl_offset(offset));
}

// `numbers` are in each texel.
static void upload_table(GLuint* texture, const float* values, size_t texels, size_t numbers)
{
    GLenum format = numbers == 4 ? GL_RGBA : GL_RGB;
    size_t rows = texels / TABLE_WIDTH;
    if (!*texture) {
        glGenTextures(1, texture);
    }
    glBindTexture(GL_TEXTURE_2D, *texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, numbers == 4 ? GL_RGBA32F : GL_RGB32F, TABLE_WIDTH, (GLsizei)rows + 1, 0,
                 format, GL_FLOAT, NULL);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, TABLE_WIDTH, (GLsizei)rows, format, GL_FLOAT, values);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, (GLint)rows, (GLsizei)(texels % TABLE_WIDTH), 1, format, GL_FLOAT,
                    values + rows * TABLE_WIDTH * numbers);
}

static void upload_morphs(pni_uploaded_mesh* uploaded, pn_world* world, const pni_shared_mesh* mesh)
{
    size_t texels = 2 * mesh->data->target_count * mesh->data->vertices.count;
    if (texels / TABLE_WIDTH >= (size_t)pni_largest_texture()) {
        pn_log(world, PN_LOG_FAULT, "the morph targets of \"%.64s\" are too large for this graphics card",
               mesh->name);
    } else if (texels > 0) {
        upload_table(&uploaded->morphs, &mesh->data->morphs->position.x, texels, 3);
    }
}

static void fill(GLenum target, GLuint buffer, const void* data, size_t size)
{
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)size, data, GL_STATIC_DRAW);
}

static void upload_mesh(pni_uploaded_mesh* uploaded, const pni_mesh* mesh)
{
    glGenVertexArrays(1, &uploaded->vertex_array);
    glGenBuffers(PNI_COUNT(uploaded->buffers), uploaded->buffers);
    glBindVertexArray(uploaded->vertex_array);
    fill(GL_ELEMENT_ARRAY_BUFFER, uploaded->buffers[0], mesh->indices.items,
         mesh->indices.count * sizeof(uint32_t));
    fill(GL_ARRAY_BUFFER, uploaded->buffers[1], mesh->vertices.items,
         mesh->vertices.count * sizeof(pni_vertex));
    point_at(POSITION, 3, GL_FLOAT, sizeof(pni_vertex), offsetof(pni_vertex, position));
    point_at(NORMAL, 3, GL_FLOAT, sizeof(pni_vertex), offsetof(pni_vertex, normal));
    point_at(TANGENT, 4, GL_FLOAT, sizeof(pni_vertex), offsetof(pni_vertex, tangent));
    point_at(UVS, 4, GL_FLOAT, sizeof(pni_vertex), offsetof(pni_vertex, uv));
    point_at(VERTEX_COLOR, 4, GL_UNSIGNED_BYTE, sizeof(pni_vertex), offsetof(pni_vertex, color));
    if (mesh->influences) {
        fill(GL_ARRAY_BUFFER, uploaded->buffers[2], mesh->influences,
             mesh->vertices.count * sizeof(pni_influence));
        point_at(JOINTS, 4, GL_UNSIGNED_SHORT, sizeof(pni_influence), offsetof(pni_influence, joints));
        point_at(WEIGHTS, 4, GL_FLOAT, sizeof(pni_influence), offsetof(pni_influence, weights));
    }
    for (GLuint attribute = MATRIX; attribute <= POSE; attribute++) {
        glEnableVertexAttribArray(attribute);
        glVertexAttribDivisor(attribute, 1);
    }
}

static void discard(pni_uploaded_mesh* mesh)
{
    if (mesh->serial) {
        glDeleteVertexArrays(1, &mesh->vertex_array);
        glDeleteBuffers(PNI_COUNT(mesh->buffers), mesh->buffers);
        glDeleteTextures(1, &mesh->morphs);
    }
    *mesh = (pni_uploaded_mesh){0};
}

void pni_mesh_buffers_trim(pni_mesh_buffers* self, const pn_world* world)
{
    uint64_t version = pni_meshes_version(world);
    for (size_t i = 0; version != self->version && i < self->meshes.count; i++) {
        const pni_shared_mesh* mesh = pni_mesh_at(world, (uint32_t)i);
        if (!mesh || mesh->serial != self->meshes.items[i].serial) {
            discard(&self->meshes.items[i]);
        }
    }
    self->version = version;
}

void pni_mesh_buffers_upload(pni_mesh_buffers* self, const pni_lineup* lineup, pni_crowd* crowd)
{
    size_t count = lineup->order.count;
    if (!self->members) {
        glGenBuffers(1, &self->members);
    }
    glBindBuffer(GL_ARRAY_BUFFER, self->members);
    if (count > self->capacity || count < self->capacity / 8) {
        self->capacity = count + count / 4;
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(self->capacity * sizeof(pni_member)), NULL,
                     GL_STREAM_DRAW);
    }
    pni_member* members = count > 0
                              ? glMapBufferRange(GL_ARRAY_BUFFER, 0, (GLsizeiptr)(count * sizeof(pni_member)),
                                                 GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT)
                              : NULL;
    if (members) {
        pni_lineup_write(lineup, crowd, members);
        glUnmapBuffer(GL_ARRAY_BUFFER);
    } else if (count > 0) {
        pn_log(crowd->placer->world, PN_LOG_ERROR, "the graphics card has no memory for %zu instances",
               count);
    }
    if (crowd->poses.count > 0) {
        upload_table(&self->poses, crowd->poses.items->numbers, crowd->poses.count, 4);
    }
}

const pni_uploaded_mesh* pni_mesh_buffers_bind(pni_mesh_buffers* self, pn_world* world,
                                               const pni_shared_mesh* mesh, size_t first)
{
    pni_extend(self->meshes, (size_t)mesh->index + 1);
    pni_uploaded_mesh* uploaded = &self->meshes.items[mesh->index];
    if (uploaded->serial != mesh->serial) {
        discard(uploaded);
        uploaded->serial = mesh->serial;
        upload_mesh(uploaded, mesh->data);
        upload_morphs(uploaded, world, mesh);
    }
    glBindVertexArray(uploaded->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, self->members);
    size_t start = first * sizeof(pni_member);
    for (GLuint column = 0; column < 4; column++) {
        point_at(MATRIX + column, 3, GL_FLOAT, sizeof(pni_member), start + column * sizeof(pn_vec3));
    }
    point_at(MEMBER_COLOR, 4, GL_UNSIGNED_BYTE, sizeof(pni_member), start + offsetof(pni_member, color));
    glVertexAttribIPointer(POSE, 1, GL_INT, sizeof(pni_member),
                           pni_gl_offset(start + offsetof(pni_member, pose)));
    if (uploaded->morphs) {
        pni_texture_attach(PNI_UNIT_MORPHS, GL_TEXTURE_2D, uploaded->morphs);
    }
    return uploaded;
}

void pni_mesh_buffers_free(pni_mesh_buffers* self)
{
    for (size_t i = 0; i < self->meshes.count; i++) {
        discard(&self->meshes.items[i]);
    }
    free(self->meshes.items);
    glDeleteBuffers(1, &self->members);
    glDeleteTextures(1, &self->poses);
}
