// A world with no window, no Lua and no clock, as a server or a test would step it.
#include <pinion/pinion.h>
#include <stdio.h>

int main(void)
{
    pn_world_def def = pn_world_defaults();
    pn_world* world = pn_world_create(&def);
    pn_plugin_add(world, &pn_physics2d_plugin);

    pn_entity stone = pn_actor_create(world, "stone");
    pn_add(world, stone, &pn_rigidbody_type);
    for (int second = 1; second <= 3; second++) {
        for (int tick = 0; tick < def.tick_rate; tick++) {
            pn_world_tick(world);
        }
        printf("after %d s the stone has fallen %.0f m\n", second, pn_rigidbody_position(world, stone).y);
    }

    int status = pn_world_status(world);
    pn_world_destroy(world);
    return status;
}
