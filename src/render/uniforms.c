#include "render/uniforms.h"

#include "ecs/field.h"
#include "pinion/sprite.h"

#include <ctype.h>
#include <stdio.h>

/// By the index of the shader's asset.
typedef PNI_ARRAY(pn_list) shared;

const pn_type pn_uniform_type = {
    PN_TYPE(pn_uniform, "a uniform"),
    PN_FIELDS(
        {PN_FIELD(pn_uniform, name, PN_TEXT), .doc = "As the shader declares it."},
        {PN_FIELD(pn_uniform, value, PN_LIST), .element = &pn_float_item, .doc = "One number or several."},
        {PN_FIELD(pn_uniform, image, PN_TEXT), .asset = PN_ASSET_IMAGE, .doc = "For a sampler2D."}),
};

static void free_shared(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    shared* lists = data;
    for (size_t i = 0; i < lists->count; i++) {
        pn_list_clear(&lists->items[i], &pn_uniform_type);
    }
    free(lists->items);
}

static const pn_type shared_type = {PN_TYPE(shared, "Uniforms"), .on_remove = free_shared};

pn_uniform* pni_uniform_find(const pn_list* uniforms, const char* name)
{
    pn_uniform* items = uniforms->items;
    for (size_t i = 0; i < uniforms->count; i++) {
        if (strcmp(pni_text_of(items[i].name), name) == 0) {
            return &items[i];
        }
    }
    return NULL;
}

static bool is_in_word(char character)
{
    return isalnum((unsigned char)character) || character == '_';
}

// Of "light.color" or "lights[1]", only the first word stands in the text as it is.
static bool mentions(const char* text, const char* name)
{
    size_t length = strcspn(name, ".[");
    for (const char* at = text; length > 0 && (at = strchr(at, name[0])); at++) {
        if (strncmp(at, name, length) == 0 && (at == text || !is_in_word(at[-1])) &&
            !is_in_word(at[length])) {
            return true;
        }
    }
    return false;
}

static void offer_declared(pni_nearest* nearest, const char* text)
{
    for (const char* at = text; (at = strstr(at, "uniform ")); at++) {
        char name[64];
        if (sscanf(at, "uniform %*s %63[A-Za-z0-9_]", name) == 1) {
            pni_nearest_offer(nearest, name);
        }
    }
}

// A driver drops the uniforms that a shader declares and never reads, so it is the text that counts.
void pni_uniforms_check(pn_world* world, const pni_asset* shader, const pn_list* uniforms)
{
    for (size_t i = 0; shader->data && i < uniforms->count; i++) {
        const char* name = pni_text_of(((const pn_uniform*)uniforms->items)[i].name);
        if (!mentions(shader->data, name)) {
            pni_nearest nearest = {.wanted = name};
            offer_declared(&nearest, shader->data);
            pn_log_at(world, PN_LOG_WARNING, shader->path, 0, "there is no uniform \"%.64s\"%s", name,
                      nearest.hint);
        }
    }
}

pn_list pni_shared_uniforms(const pn_world* world, const pni_asset* shader)
{
    const shared* lists = pn_resource(world, &shared_type);
    return lists && shader->index < lists->count ? lists->items[shader->index] : (pn_list){0};
}

static pn_list* list_of(pn_world* world, const char* shader)
{
    shared* lists = pn_resource_add(world, &shared_type);
    uint32_t index = pni_asset_use(world, PN_ASSET_SHADER, shader)->index;
    while (lists->count <= index) {
        pni_push(*lists, (pn_list){0});
    }
    return &lists->items[index];
}

static pn_uniform* find_or_add(pn_list* uniforms, const char* name)
{
    pn_uniform* uniform = pni_uniform_find(uniforms, name);
    if (!uniform) {
        uniform = pn_list_add(uniforms, &pn_uniform_type);
        pn_text_set(&uniform->name, name);
    }
    return uniform;
}

static void set_numbers(pn_uniform* uniform, const float* numbers, size_t count)
{
    pn_list value = {0};
    for (size_t i = 0; i < count; i++) {
        *(float*)pn_list_add(&value, &pn_float_item) = numbers[i];
    }
    pn_list_clear(&uniform->value, &pn_float_item);
    uniform->value = value;
}

void pn_shader_set(pn_world* world, const char* shader, const char* uniform, const float* numbers,
                   size_t count)
{
    set_numbers(find_or_add(list_of(world, shader), uniform), numbers, count);
}

void pn_shader_set_image(pn_world* world, const char* shader, const char* uniform, const char* image)
{
    pni_asset_use(world, PN_ASSET_IMAGE, image);
    pn_text_set(&find_or_add(list_of(world, shader), uniform)->image, image);
}

void pn_sprite_set_uniform(pn_world* world, pn_entity entity, const char* uniform, const float* numbers,
                           size_t count)
{
    pn_sprite* sprite = pn_get(world, entity, &pn_sprite_type);
    if (sprite) {
        set_numbers(find_or_add(&sprite->uniforms, uniform), numbers, count);
    }
}

void pn_sprite_set_uniform_image(pn_world* world, pn_entity entity, const char* uniform, const char* image)
{
    pn_sprite* sprite = pn_get(world, entity, &pn_sprite_type);
    if (sprite) {
        pni_asset_use(world, PN_ASSET_IMAGE, image);
        pn_text_set(&find_or_add(&sprite->uniforms, uniform)->image, image);
    }
}
