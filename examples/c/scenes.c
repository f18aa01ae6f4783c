// A scene can be a function. The entities and systems that it adds go when the scene changes.
#include <pinion/pinion.h>

static void show_title(pn_world* world, void* context)
{
    pn_text_def text = pn_text_defaults();
    text.text = "Press Enter";
    text.size = 40;
    text.x = 210;
    text.y = 155;
    text.color = (pn_color){30, 30, 50, 255};
    pn_draw_text(world, &text);
    if (pn_input_key(world, PN_KEY_RETURN).pressed) {
        pn_scene_load(world, "level");
    }
}

static void build_title(pn_world* world)
{
    pn_system_add(world, &(pn_system){.name = "title", .phase = PN_PHASE_UPDATE, .run = show_title});
}

static void race(pn_world* world, void* context)
{
    pn_transform* runner = pn_get(world, pn_actor_find(world, "runner"), &pn_transform_type);
    runner->position.x += 3 * pn_world_delta(world);
    pn_draw_rectangle(world, (pn_vec2){runner->position.x, runner->position.y}, (pn_vec2){0.5f, 0.5f},
                      (pn_color){40, 90, 200, 255});
    if (runner->position.x > 3) {
        pn_scene_load(world, "title");
    }
}

static void build_level(pn_world* world)
{
    pn_transform_translate_to(world, pn_actor_create(world, "runner"), (pn_vec3){-3, 0, 0}, PN_WORLD);
    pn_system_add(world, &(pn_system){.name = "race", .phase = PN_PHASE_UPDATE, .run = race});
}

static void setup(pn_world* world)
{
    pn_scene_register(world, "title", build_title);
    pn_scene_register(world, "level", build_level);
    pn_scene_load(world, "title");
}

int main(void)
{
    pn_game_def def = pn_game_defaults();
    def.setup = setup;
    return pn_run(&def);
}
