#include "render/style.h"

#include "assets/image.h"
#include "ecs/field.h"
#include "ecs/world.h"
#include "pinion/time.h"
#include "render/renderer.h"
#include "render/uniforms.h"

#include <epoxy/gl.h>

typedef struct pni_effect {
    pni_program programs[2]; ///< Nearest and linear.
    uint32_t versions[2];    ///< Of the asset, when each was last tried.
} effect;

typedef struct pni_texture {
    GLuint name;
    uint32_t version;
} texture;

typedef struct blending {
    GLenum equation, source, destination;
    bool premultiplies;
} blending;

static const blending blendings[] = {
    [PN_BLEND_ALPHA] = {GL_FUNC_ADD, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA},
    [PN_BLEND_ADD] = {GL_FUNC_ADD, GL_SRC_ALPHA, GL_ONE},
    [PN_BLEND_MULTIPLY] = {GL_FUNC_ADD, GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, true},
    [PN_BLEND_SCREEN] = {GL_FUNC_ADD, GL_ONE, GL_ONE_MINUS_SRC_COLOR, true},
    [PN_BLEND_SUBTRACT] = {GL_FUNC_REVERSE_SUBTRACT, GL_SRC_ALPHA, GL_ONE},
};

bool pni_styles_open(pni_styles* self, pn_world* world, pn_error* error)
{
    self->world = world;
    pn_error cause;
    return pni_program_build(&self->plain[false], NULL, false, &cause) ||
           pni_fail(error, "the graphics driver cannot build the 2D shaders: %.600s", cause.message);
}

void pni_styles_close(pni_styles* self)
{
    for (int linear = 0; linear < 2; linear++) {
        pni_program_free(&self->plain[linear]);
        for (size_t i = 0; i < self->effects.count; i++) {
            pni_program_free(&self->effects.items[i].programs[linear]);
        }
    }
    for (size_t i = 0; i < self->textures.count; i++) {
        glDeleteTextures(1, &self->textures.items[i].name);
    }
    free(self->effects.items);
    free(self->textures.items);
}

static void build_effect(pn_world* world, const pni_asset* shader, bool linear, pni_program* program)
{
    pn_error error;
    if (!pni_program_build(program, shader->data, linear, &error)) {
        pn_log_at(world, PN_LOG_FAULT, shader->path, error.line,
                  "the shader does not compile, so the default is used: %s", error.message);
    }
}

void pni_shader_try(pn_world* world, const pni_asset* shader)
{
    if (shader->data) {
        pni_program program;
        build_effect(world, shader, false, &program);
        pni_program_free(&program);
    }
}

// NULL if the shader is missing or does not compile.
static const pni_program* effect_program(pni_styles* self, const pni_asset* shader, bool linear)
{
    while (self->effects.count <= shader->index) {
        pni_push(self->effects, (effect){0});
    }
    effect* own = &self->effects.items[shader->index];
    if (shader->data && own->versions[linear] != shader->version) {
        own->versions[linear] = shader->version;
        pni_program_free(&own->programs[linear]);
        build_effect(self->world, shader, linear, &own->programs[linear]);
    }
    return shader->data && own->programs[linear].name ? &own->programs[linear] : NULL;
}

static const pni_program* plain_program(pni_styles* self, bool linear)
{
    if (linear && !self->plain[true].name &&
        !pni_program_build(&self->plain[true], NULL, true, &(pn_error){0})) {
        return &self->plain[false];
    }
    return &self->plain[linear];
}

// Unlike those of the atlas, these repeat.
static void bind_image(pni_styles* self, const char* name, bool linear)
{
    const pni_asset* asset = pni_asset_use(self->world, PN_ASSET_IMAGE, name);
    const pni_image* image = asset->data;
    while (self->textures.count <= asset->index) {
        pni_push(self->textures, (texture){0});
    }
    texture* own = &self->textures.items[asset->index];
    if (!own->name) {
        glGenTextures(1, &own->name);
    }
    glBindTexture(GL_TEXTURE_2D, own->name);
    if (image && own->version != asset->version) {
        own->version = asset->version;
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->width, image->height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     image->pixels);
    }
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, linear ? GL_LINEAR : GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, linear ? GL_LINEAR : GL_NEAREST);
}

// Between the last two ticks, as everything else in the frame is.
static float shown_time(const pn_world* world)
{
    return (float)(pn_time_elapsed(world) - pni_world_tick_seconds(world) * (1 - pni_world_blend(world)));
}

static void set_numbers(const pni_styles* self, pni_style style, const pni_program_uniform* uniform,
                        const pn_uniform* given, pn_vec2 canvas)
{
    if (given && given->value.count == uniform->numbers) {
        pni_program_set(uniform, given->value.items);
        return;
    }
    if (given) {
        pn_log_at(self->world, PN_LOG_FAULT, style.shader->path, 0,
                  "the uniform \"%.64s\" takes %zu number%s, not %zu", uniform->name, uniform->numbers,
                  uniform->numbers == 1 ? "" : "s", given->value.count);
    }
    if (uniform->numbers == 1 && strcmp(uniform->name, "time") == 0) {
        pni_program_set(uniform, (float[]){shown_time(self->world)});
    } else if (uniform->numbers == 2 && strcmp(uniform->name, "canvas_size") == 0) {
        pni_program_set(uniform, (float[]){canvas.x, canvas.y});
    } else {
        pni_program_set(uniform, uniform->initial);
    }
}

static void set_uniforms(pni_styles* self, pni_style style, const pni_program* program, pn_vec2 canvas)
{
    pn_list shared = pni_shared_uniforms(self->world, style.shader);
    pni_uniforms_check(self->world, style.shader, &shared);
    if (style.uniforms) {
        pni_uniforms_check(self->world, style.shader, style.uniforms);
    }
    GLuint unit = 0;
    for (size_t i = 0; i < program->uniforms.count; i++) {
        const pni_program_uniform* uniform = &program->uniforms.items[i];
        const pn_uniform* given = style.uniforms ? pni_uniform_find(style.uniforms, uniform->name) : NULL;
        given = given ? given : pni_uniform_find(&shared, uniform->name);
        if (uniform->numbers > 0) {
            set_numbers(self, style, uniform, given, canvas);
            continue;
        }
        glActiveTexture(GL_TEXTURE0 + ++unit);
        glBindSampler(unit, 0);
        bind_image(self, given ? pni_text_of(given->image) : "", style.linear);
        glUniform1i(uniform->location, (GLint)unit);
    }
    glActiveTexture(GL_TEXTURE0);
}

void pni_styles_apply(pni_styles* self, pni_style style, pn_vec2 canvas, const pni_affine* turn)
{
    const pni_program* own = style.shader ? effect_program(self, style.shader, style.linear) : NULL;
    const pni_program* program = own ? own : plain_program(self, style.linear);
    blending blend = blendings[(unsigned)style.blend < PNI_COUNT(blendings) ? style.blend : PN_BLEND_ALPHA];
    glUseProgram(program->name);
    glUniform2f(program->canvas, canvas.x, canvas.y);
    glUniformMatrix3x2fv(
        program->turn, 1, GL_FALSE,
        (float[]){turn->x.x, turn->x.y, turn->y.x, turn->y.y, turn->origin.x, turn->origin.y});
    glUniform1i(program->premultiply, blend.premultiplies);
    glBlendEquationSeparate(blend.equation, GL_FUNC_ADD);
    glBlendFuncSeparate(blend.source, blend.destination, GL_ZERO, GL_ONE);
    if (own) {
        set_uniforms(self, style, own, canvas);
    }
}
