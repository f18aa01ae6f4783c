#include "render/uniforms.h"

#include "ecs/field.h"
#include "pinion/sprite.h"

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
        pni_list_clear(&lists->items[i], &pn_uniform_type);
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
    pni_list_clear(&uniform->value, &pn_float_item);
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
