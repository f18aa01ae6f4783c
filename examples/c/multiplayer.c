// A square for each player, moved with the arrow keys. Start one `multiplayer --server`, and others as
// `multiplayer --client --host ADDRESS`. With no argument it plays alone.
#include <pinion/pinion.h>

// It runs on the server, and at once on the player's own client.
static void walk(pn_world* world, pn_entity entity, void* data, int player)
{
    pn_transform* transform = pn_get(world, entity, &pn_transform_type);
    transform->position.x += 3 * pn_input_axis(world, "move", player) * pn_world_delta(world);
    transform->position.y = 0.5f * (float)(pn_net_player_info(world, player).slot - 1);
}

static const pn_type walker_type = {.name = "Walker", .replicated = true, .on_input = walk};

static void build_field(pn_world* world)
{
    pn_entity square = pn_actor_create(world, "square");
    pn_add(world, square, &pn_transform_type);
    pn_add(world, square, &walker_type);
    pn_shape* shape = pn_add(world, square, &pn_shape_type);
    shape->figure.size = (pn_vec2){0.4f, 0.4f};
    shape->color = (pn_color){40, 90, 200, 255};
    ((pn_replicated*)pn_add(world, square, &pn_replicated_type))->authority = PN_AUTHORITY_CLIENT;
}

static void setup(pn_world* world)
{
    pn_binding arrows = {{PN_CONTROL_KEY, PN_KEY_RIGHT}, .negative = {PN_CONTROL_KEY, PN_KEY_LEFT}};
    pn_axis_define(world, "move", &arrows, 1, NULL);
    pn_register(world, &walker_type);
    pn_scene_register(world, "field", build_field);
    pn_scene_load(world, "field");
}

int main(int count, char** arguments)
{
    pn_game_def def = pn_game_defaults();
    def.setup = setup;
    return pn_run_command_line(&def, count, arguments);
}
