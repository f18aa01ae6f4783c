#include "cli/check/drawing.h"

#include "assets/shader.h"
#include "ecs/world.h"
#include "geometry/dresser.h"
#include "physics3d/physics.h"
#include "render/renderer.h"
#include "render/settings.h"
#include "render/sprite.h"
#include "render/uniforms.h"
#include "render3d/effects.h"
#include "render3d/light.h"

// Only a graphics driver can say whether a shader compiles.
static void check_shaders(pn_world* world)
{
    pni_names names = pni_project_list(pni_project_of(world), &pni_shader_reader.shelf);
    pn_error error;
    pni_window_def hidden = {"Pinion", 1, 1, .hidden = true};
    pni_window* window = names.count > 0 ? pni_window_open(&hidden, &error) : NULL;
    if (names.count > 0 && !window) {
        pn_log(world, PN_LOG_WARNING, "the shaders are not checked: %s", error.message);
    }
    for (size_t i = 0; window && i < names.count; i++) {
        pni_shader_try(world, pni_asset_use(world, PN_ASSET_SHADER, names.items[i]));
    }
    pni_window_close(window);
    pni_names_free(&names);
}

static bool place_in_file(void* path, pn_error* place)
{
    pni_fail_at(place, path, 0, "in this file");
    return true;
}

void pni_check_meshes(pn_world* world, const char* path)
{
    pni_log* log = pni_world_log(world);
    pni_log usual = *log;
    log->locate = place_in_file;
    log->locate_context = (void*)path;
    pni_dress_all(world);
    PN_FOR_EACH (it, world, .with = {&pn_particles3d_type}, .optional = {&pn_inactive_type}) {
        pni_particles3d_load(world, it.entity, it.components[0]);
    }
    PN_FOR_EACH (it, world, .with = {&pn_sky_type}, .optional = {&pn_inactive_type}) {
        pni_sky_images_of(world, it.components[0]);
    }
    pni_physics3d_check(world);
    log->locate = usual.locate;
    log->locate_context = usual.locate_context;
}

void pni_check_drawing(pn_world* world)
{
    if (pni_settings_of(world)->canvas_shader) {
        pni_asset_use(world, PN_ASSET_SHADER, pni_settings_of(world)->canvas_shader);
    }
    PN_FOR_EACH (it, world, .with = {&pn_sprite_type}, .optional = {&pn_inactive_type}) {
        const pn_sprite* sprite = it.components[0];
        pni_sprite_cel(world, sprite, &(pni_cel_memo){0}, &(pni_cel){0});
        if (sprite->shader) {
            pni_uniforms_check(world, pni_asset_use(world, PN_ASSET_SHADER, sprite->shader),
                               &sprite->uniforms);
        }
    }
    PN_FOR_EACH (it, world, .with = {&pn_sprite_animation_type}, .optional = {&pn_inactive_type}) {
        pni_sprite_animation_check(world, it.entity, it.components[0]);
    }
    check_shaders(world);
}
