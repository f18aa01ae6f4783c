#include "render3d/programs.h"

#include "base/embedded.h"
#include "render/program.h"
#include "render3d/textures.h"

#include <epoxy/gl.h>
#include <stdio.h>

extern const pni_embedded pni_shaders3d[];

typedef struct variant_key {
    const pni_shader3d* shader;
    uintptr_t features;
} variant_key;

typedef struct pni_variant {
    variant_key key;
    GLuint name; // 0 if it could not be built
    GLint view_matrix;
} variant;

static const char* source_named(const char* name)
{
    const pni_embedded* file = pni_shaders3d;
    while (strcmp(file->name, name) != 0) {
        file++;
    }
    return (const char*)file->data;
}

static char* head_of(variant_key key)
{
    char* head =
        pni_format("#version 330 core\n%s%s", key.features & PNI_FEATURE_DEPTH ? "#define DEPTH_ONLY\n" : "",
                   key.features & PNI_FEATURE_SHADOWS ? "#define SHADOWS\n" : "");
    for (int i = 0; i < PNI_MAX_FEATURES; i++) {
        if (key.features >> i & 1) {
            char* longer = pni_format("%s#define %s\n", head, key.shader->features[i]);
            free(head);
            head = longer;
        }
    }
    return head;
}

static void connect(GLuint program)
{
    static const struct {
        const char* name;
        GLint unit;
    } samplers[] = {{"sky", PNI_UNIT_SKY},
                    {"shadows", PNI_UNIT_SHADOWS},
                    {"poses", PNI_UNIT_POSES},
                    {"morphs", PNI_UNIT_MORPHS}};
    glUseProgram(program);
    for (size_t i = 0; i < PNI_COUNT(samplers); i++) {
        glUniform1i(glGetUniformLocation(program, samplers[i].name), samplers[i].unit);
    }
    for (int slot = 0; slot < PNI_MAP_SLOTS; slot++) {
        char name[16];
        snprintf(name, sizeof name, "map%d", slot);
        glUniform1i(glGetUniformLocation(program, name), PNI_UNIT_MAPS + slot);
    }
    GLuint block = glGetUniformBlockIndex(program, "Shot");
    if (block != GL_INVALID_INDEX) {
        glUniformBlockBinding(program, block, 0);
    }
}

static variant* build(pn_world* world, variant_key key)
{
    char* head = head_of(key);
    const char* shared = source_named("shot.glsl");
    const char* line = "#line 1\n";
    const char* vertex[] = {head, shared, line, source_named(key.shader->vertex), NULL};
    const char* fragment[] = {
        head, shared, source_named("shading.glsl"), line, source_named(key.shader->fragment), NULL};
    pn_error error;
    variant* made = pni_alloc(sizeof *made);
    *made = (variant){key, pni_program_link(vertex, fragment, &error)};
    free(head);
    if (made->name) {
        connect(made->name);
        made->view_matrix = glGetUniformLocation(made->name, "view_matrix");
    } else {
        pn_log(world, PN_LOG_ERROR, "this graphics driver refuses the engine's %s or %s, at line %d: %s",
               key.shader->vertex, key.shader->fragment, error.line, error.message);
    }
    return made;
}

unsigned pni_programs_use(pni_programs* self, pn_world* world, const pni_shader3d* shader, uint32_t features,
                          const float* matrix)
{
    const variant* old = self->current;
    if (old && old->key.shader == shader && old->key.features == features && self->matrix == matrix) {
        return old->name;
    }
    variant_key key = {shader, features};
    variant* found = pni_map_find(&self->variants, &key, sizeof key);
    if (!found) {
        found = build(world, key);
        pni_map_insert(&self->variants, &key, sizeof key, found);
    }
    self->current = found;
    self->matrix = matrix;
    if (found->name) {
        glUseProgram(found->name);
        glUniformMatrix4fv(found->view_matrix, 1, GL_FALSE, matrix);
    }
    return found->name;
}

void pni_programs_forget(pni_programs* self)
{
    self->current = NULL;
}

static void free_variant(void* data)
{
    glDeleteProgram(((variant*)data)->name);
    free(data);
}

void pni_programs_free(pni_programs* self)
{
    pni_map_free(&self->variants, free_variant);
}
