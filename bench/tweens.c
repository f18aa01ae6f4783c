// Whole ticks of a world in which actors ease to new places: by tweens, or by the loop that a script would
// need.
#include "bench.h"
#include "pinion/pinion.h"

enum {
    TICKS = 120
};

static measurement play(int size, const char* script)
{
    pn_world_def def = pn_world_defaults();
    pn_world* world = pn_world_create(&def);
    pn_plugin_add(world, &pn_script_plugin);
    for (int i = 0; i < size; i++) {
        pn_actor_create(world, "mover");
    }
    pn_world_tick(world);
    if (!pn_script_run(world, script)) {
        give_up("the tweens did not start");
    }
    double start = milliseconds_now();
    for (int tick = 0; tick < TICKS; tick++) {
        pn_world_tick(world);
    }
    measurement result = {(milliseconds_now() - start) / TICKS, 0};
    PN_FOR_EACH (it, world, .with = {&pn_transform_type}) {
        result.result += ((const pn_transform*)it.components[0])->position.x;
    }
    pn_world_destroy(world);
    return result;
}

measurement pinion_tweens(int size)
{
    return play(size, "for i, actor in ipairs(Actor.FindAll('mover')) do\n"
                      "  Tween.To(actor, {x = i}, 2, 'out_quad')\n"
                      "end");
}

measurement scripted_tweens(int size)
{
    return play(size, "local moves = {}\n"
                      "for i, actor in ipairs(Actor.FindAll('mover')) do\n"
                      "  moves[i] = {target = actor.transform, from = 0, to = i, ticks = 0}\n"
                      "end\n"
                      "Time.Every(0, function() for i = 1, #moves do\n"
                      "  local move = moves[i]\n"
                      "  move.ticks = move.ticks + 1\n"
                      "  local rest = 1 - move.ticks / 120\n"
                      "  move.target.x = move.from + (move.to - move.from) * (1 - rest * rest)\n"
                      "end end)");
}
