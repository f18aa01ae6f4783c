// Scenes on the test canvas, whose centre is at (100, 50) and whose metre is 100 pixels.
#pragma once

#include "ecs/world.h"
#include "pinion/pinion.h"
#include "render/renderer.h"
#include "support/canvas.h"

/// Loads a scene of these actors, in which ' stands for ", and draws its first tick.
static inline const pni_image* canvas_scene(const fixture* self, const char* actors)
{
    char* text = pni_format("{\"actors\": [%s]}", actors);
    for (char* quote = text; (quote = strchr(quote, '\'')); quote++) {
        *quote = '"';
    }
    fixture_write(self, "resources/scenes/test.scene", text);
    free(text);
    return canvas_draw(self, "Scene.Load('test')");
}

/// One actor at the origin, named "it".
static inline const pni_image* canvas_actor(const fixture* self, const char* components)
{
    char* actor = pni_format("{'name': 'it', 'components': {%s}}", components);
    const pni_image* picture = canvas_scene(self, actor);
    free(actor);
    return picture;
}

static inline void assert_about(pn_color actual, pn_color expected)
{
    if (abs(actual.r - expected.r) > 2 || abs(actual.g - expected.g) > 2 || abs(actual.b - expected.b) > 2) {
        fail_msg("expected about %d %d %d, got %d %d %d", expected.r, expected.g, expected.b, actual.r,
                 actual.g, actual.b);
    }
}

#define IT(type) "Actor.Find('it'):GetComponent('" type "')"
