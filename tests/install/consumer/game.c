// Reaches Lua, the engine's C++ and its module, so that a library missing from the package shows.
#include <pinion/pinion.h>

#define GREETING(has_jolt) "print('hello from ' .. _VERSION .. ', 3D physics " has_jolt "')"

static void build(pn_world* world)
{
    pn_script_run(world, pn_physics3d_available(NULL) ? GREETING("1") : GREETING("0"));
}

const pn_plugin game_plugin = {.name = "game", .build = build};

#ifndef IN_PROJECT
int main(void)
{
    pn_game_def def = pn_game_defaults();
    def.plugins = (const pn_plugin* const[]){&game_plugin, NULL};
    def.headless = true;
    def.frames = 2;
    return pn_run(&def);
}
#endif
