// The plugin of the components that are drawn, and the two that change how a subtree is.
#include "pinion/actor.h"
#include "render/camera.h"
#include "render/label.h"
#include "render/settings.h"
#include "render/sprite.h"
#include "render/trail.h"
#include "scene/stage.h"

const pn_type pn_opacity_type = {
    PN_TYPE(pn_opacity, "Opacity"),
    .doc = "Fades its actor's sprites, shapes, labels and tilemaps.",
    PN_FIELDS(
        {PN_FIELD(pn_opacity, alpha, PN_FLOAT), .initial = 1, .max = 1, .doc = "Multiplies their alpha."},
        {PN_FIELD(pn_opacity, inherit, PN_BOOL), .initial = true, .doc = "It fades the whole subtree."}),
    .internal_offset = offsetof(pn_opacity, internal),
    .disabled_offset = offsetof(pn_opacity, internal.disabled),
    .yields = true,
    .replicated = true,
};

const pn_type pn_screen_space_type = {
    PN_TYPE(pn_screen_space, "ScreenSpace"),
    .doc =
        "Draws its actor and the subtree over the world. Their units are pixels of the canvas, not metres.",
    PN_FIELDS({PN_FIELD(pn_screen_space, anchor, PN_VEC2),
               .doc = "Where the origin is, from [0, 0] at the top left of the canvas to [1, 1]."}),
    .internal_offset = offsetof(pn_screen_space, internal),
    .disabled_offset = offsetof(pn_screen_space, internal.disabled),
    .yields = true,
    .replicated = true,
};

bool pni_is_on_screen(const pn_world* world, pn_entity entity)
{
    const pn_type* marker = pni_widget_marker(world);
    for (pn_entity actor = pn_actor_of(world, entity); actor; actor = pn_actor_parent(world, actor)) {
        const pn_screen_space* space = pn_get(world, actor, &pn_screen_space_type);
        if ((space && !space->internal.disabled) || (marker && pn_has(world, actor, marker))) {
            return true;
        }
    }
    return false;
}

float pni_units_per_pixel(const pn_world* world, pn_entity entity)
{
    return pni_is_on_screen(world, entity) ? 1 : 1 / pni_settings_of(world)->pixels_per_meter;
}

static void build(pn_world* world)
{
    static const pn_type* const types[] = {&pn_sprite_type,  &pn_sprite_animation_type, &pn_label_type,
                                           &pn_opacity_type, &pn_screen_space_type,     &pn_camera2d_type};
    static const pn_system systems[] = {
        {"place_cameras", PN_PHASE_START, pni_cameras_place, .before = {"start"}},
        {"animate_sprites", PN_PHASE_TRANSFORM, pni_sprites_animate, .before = {"transforms"}},
        {"move_cameras", PN_PHASE_TRANSFORM, pni_cameras_move, .before = {"transforms"}},
        {"load_sprites", PN_PHASE_SEND, pni_sprites_load, .before = {"collect_assets"}},
        {"load_labels", PN_PHASE_SEND, pni_labels_load, .before = {"collect_assets"}},
        {"keep_trails", PN_PHASE_SEND, pni_trails_keep},
    };
    pn_plugin_add(world, &pn_scene_plugin);
    pn_plugin_add(world, &pn_draw_plugin);
    pni_stage_of(world)->is_on_screen = pni_is_on_screen;
    for (size_t i = 0; i < PNI_COUNT(types); i++) {
        pn_register(world, types[i]);
    }
    for (size_t i = 0; i < PNI_COUNT(systems); i++) {
        pn_system_add(world, &systems[i]);
    }
}

const pn_plugin pn_sprite_plugin = {"sprite", build};
