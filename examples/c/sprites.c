// A ball that bounces between walls, made of components: the program only says what a contact does.
#include <pinion/pinion.h>

static pn_entity place(pn_world* world, const char* name, float x, float y)
{
    pn_entity actor = pn_actor_create(world, name);
    pn_transform_translate_to(world, actor, (pn_vec3){x, y, 0}, PN_WORLD);
    return actor;
}

static void add_wall(pn_world* world, float x)
{
    pn_entity wall = place(world, "wall", x, 0);
    pn_shape* shape = pn_add(world, wall, &pn_shape_type);
    shape->figure.size = (pn_vec2){0.4f, 2};
    shape->color = (pn_color){60, 110, 200, 255};
    ((pn_collider*)pn_add(world, wall, &pn_collider_type))->is_static = true;
}

static void bounce(pn_world* world, pn_entity ball, void* data, const pn_contact* contact)
{
    pn_velocity* velocity = pn_get(world, ball, &pn_velocity_type);
    velocity->linear.x = 4 * contact->normal.x;
    pn_camera2d_shake(world, pn_camera2d_primary(world), 0.05f, 0.2f);
}

static const pn_type bouncer_type = {.name = "Bouncer", .collision_enter = bounce};

static void setup(pn_world* world)
{
    add_wall(world, -2.4f);
    add_wall(world, 2.4f);
    pn_add(world, place(world, "camera", 0, 0), &pn_camera2d_type);

    pn_entity ball = place(world, "ball", 0, 0);
    pn_sprite* sprite = pn_add(world, ball, &pn_sprite_type);
    sprite->size = (pn_vec2){0.4f, 0.4f};
    sprite->color = (pn_color){220, 60, 60, 255};
    ((pn_collider*)pn_add(world, ball, &pn_collider_type))->radius = 0.2f;
    ((pn_velocity*)pn_add(world, ball, &pn_velocity_type))->linear.x = 4;
    pn_add(world, ball, &bouncer_type);

    pn_label* label = pn_add(world, ball, &pn_label_type);
    pn_text_set(&label->text, "Boing");
    label->offset.y = -0.4f;
    label->color = (pn_color){30, 30, 50, 255};
}

int main(void)
{
    pn_game_def def = pn_game_defaults();
    def.setup = setup;
    return pn_run(&def);
}
