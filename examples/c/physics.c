// Boxes fall on a floor, and turn red when they first touch something. A click drops another.
#include <pinion/pinion.h>

static void turn_red(pn_world* world, pn_entity entity, void* data, const pn_contact* contact)
{
    *(pn_color*)data = (pn_color){220, 60, 60, 255};
}

static const pn_type paint_type = {PN_TYPE(pn_color, "Paint"), .collision_enter = turn_red};

static void add_box(pn_world* world, pn_vec2 position, float width, pn_body_type type)
{
    pn_entity box = pn_actor_create(world, "box");
    pn_transform_translate_to(world, box, (pn_vec3){position.x, position.y, 0}, PN_WORLD);
    pn_set(world, box, &paint_type, &(pn_color){40, 90, 200, 255});
    pn_rigidbody* body = pn_add(world, box, &pn_rigidbody_type);
    body->body_type = type;
    body->width = width;
    body->height = 0.4f;
    body->has_trigger = false;
}

static void setup(pn_world* world)
{
    add_box(world, (pn_vec2){0, 1.6f}, 6, PN_BODY_STATIC);
    for (int i = 0; i < 12; i++) {
        add_box(world, (pn_vec2){(float)(i % 3) * 0.25f, (float)-i}, 0.4f, PN_BODY_DYNAMIC);
    }
}

static void update(pn_world* world, float seconds)
{
    if (pn_input_mouse(world, PN_MOUSE_LEFT).pressed) {
        add_box(world, pn_camera_to_world(world, pn_input_mouse_position(world)), 0.4f, PN_BODY_DYNAMIC);
    }
    PN_FOR_EACH (it, world, .with = {&pn_transform_type, &pn_rigidbody_type, &paint_type}) {
        const pn_transform* transform = it.components[0];
        const pn_rigidbody* body = it.components[1];
        pn_image_def square = pn_image_defaults();
        square.image = pn_image_named(world, ""); // 0.08 m wide
        square.position = (pn_vec2){transform->position.x, transform->position.y};
        square.rotation = transform->rotation.z;
        square.scale = (pn_vec2){body->width / 0.08f, body->height / 0.08f};
        square.color = *(const pn_color*)it.components[2];
        pn_draw_image(world, &square);
        if (transform->position.y > 5) {
            pn_entity_destroy(world, it.entity); // it has fallen off the floor
        }
    }
}

int main(void)
{
    pn_game_def def = pn_game_defaults();
    def.setup = setup;
    def.update = update;
    return pn_run(&def);
}
