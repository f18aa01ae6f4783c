// A component with a field table can be saved. A click plants a flower, S writes garden.scene in the current
// folder, and L loads it.
#include <pinion/pinion.h>

typedef struct flower {
    pn_vec2 place;
    float height;
} flower;

static void grow(pn_world* world, pn_entity entity, void* data, float seconds)
{
    flower* self = data;
    self->height += (1 - self->height) * seconds;
    float x = self->place.x, top = self->place.y - self->height;
    pn_draw_rectangle(world, (pn_vec2){x, top + self->height / 2}, (pn_vec2){0.06f, self->height},
                      (pn_color){60, 160, 80, 255});
    pn_draw_rectangle(world, (pn_vec2){x, top}, (pn_vec2){0.3f, 0.3f}, (pn_color){220, 60, 60, 255});
}

static const pn_type flower_type = {
    PN_TYPE(flower, "Flower"),
    PN_FIELDS({PN_FIELD(flower, place, PN_VEC2)}, {PN_FIELD(flower, height, PN_FLOAT)}),
    .fixed_update = grow,
};

static void plant_one(pn_world* world)
{
    pn_set(world, pn_actor_create(world, "flower"), &flower_type, &(flower){.place = {0, 1.5f}});
}

static void setup(pn_world* world)
{
    pn_register(world, &flower_type);
    pn_scene_register(world, "new garden", plant_one);
    pn_scene_load(world, "new garden");
}

static void update(pn_world* world, float seconds)
{
    if (pn_input_mouse(world, PN_MOUSE_LEFT).pressed) {
        pn_vec2 place = pn_camera_to_world(world, pn_input_mouse_position(world));
        pn_set(world, pn_actor_create(world, "flower"), &flower_type, &(flower){.place = place});
    }
    pn_error error;
    if (pn_input_key(world, PN_KEY_S).pressed && !pn_scene_save(world, "garden.scene", &error)) {
        pn_log_at(world, PN_LOG_WARNING, error.file, error.line, "%s", error.message);
    }
    if (pn_input_key(world, PN_KEY_L).pressed) {
        pn_scene_load(world, "garden.scene");
    }
    pn_text_def help = pn_text_defaults();
    help.text = "Click to plant. S saves, and L loads.";
    help.x = help.y = 10;
    help.color = (pn_color){30, 30, 50, 255};
    pn_draw_text(world, &help);
}

int main(void)
{
    pn_game_def def = pn_game_defaults();
    def.setup = setup;
    def.update = update;
    return pn_run(&def);
}
