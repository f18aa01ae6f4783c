// Children follow their parents: a moon goes round a planet that goes round a sun.
#include <pinion/pinion.h>

static pn_entity add_body(pn_world* world, const char* name, pn_entity parent, float distance, float scale)
{
    pn_entity body = pn_actor_create(world, name);
    pn_actor_set_parent(world, body, parent, false);
    pn_transform_translate_to(world, body, (pn_vec3){distance, 0, 0}, PN_LOCAL);
    pn_transform_scale_to(world, body, (pn_vec3){scale, scale, 1}, PN_LOCAL);
    return body;
}

static void setup(pn_world* world)
{
    pn_entity sun = add_body(world, "sun", 0, 0, 1);
    pn_entity planet = add_body(world, "planet", sun, 1.2f, 0.4f);
    add_body(world, "moon", planet, 1.1f, 0.4f);

    // A clone has its own moon.
    pn_entity twin = pn_actor_clone(world, planet, "twin");
    pn_transform_translate_to(world, twin, (pn_vec3){-1.2f, 0, 0}, PN_LOCAL);
}

static bool turn_and_draw(pn_world* world, pn_entity body, void* context)
{
    pn_transform_rotate_by(world, body, (pn_vec3){0, 0, 45 * pn_world_delta(world)}, PN_LOCAL);

    pn_vec3 position = pn_transform_world_position(world, body);
    float scale = 10 * pn_transform_world_scale(world, body).x;
    pn_image_def square = pn_image_defaults();
    square.image = pn_image_named(world, "");
    square.position = (pn_vec2){position.x, position.y};
    square.rotation = pn_transform_world_rotation(world, body).z;
    square.scale = (pn_vec2){scale, scale};
    square.color = pn_actor_parent(world, body) ? (pn_color){40, 90, 200, 255} : (pn_color){240, 180, 0, 255};
    pn_draw_image(world, &square);
    return true;
}

static void update(pn_world* world, float seconds)
{
    pn_actor_walk(world, 0, NULL, turn_and_draw, NULL);
}

int main(void)
{
    pn_game_def def = pn_game_defaults();
    def.setup = setup;
    def.update = update;
    return pn_run(&def);
}
