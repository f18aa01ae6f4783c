// Tweens: a door that swings open with a bounce, slides away and comes back.
#include <pinion/pinion.h>
#include <stdio.h>

static void say_done(pn_world* world, void* context)
{
    printf("the door is back after %d ticks\n", (int)pn_world_ticks(world) + 1);
    pn_world_stop(world, 0);
}

int main(void)
{
    pn_world_def def = pn_world_defaults();
    pn_world* world = pn_world_create(&def);
    pn_plugin_add(world, &pn_anim_plugin);
    pn_entity door = pn_actor_create(world, "door");

    pn_tween_def swing = {door, .field = "rotation", .to = PN_AMOUNT(90), .seconds = 0.5f,
                          .easing = PN_EASE_OUT_BOUNCE};
    pn_tween_id tween = pn_tween_start(world, &swing);
    pn_tween_then(world, tween,
                  &(pn_tween_def){door, .field = "position", .by = PN_AMOUNT(2, 0), .seconds = 1});
    pn_tween_also(world, tween, &(pn_tween_def){door, .field = "scale", .to = PN_AMOUNT(0.5), .seconds = 1});

    pn_tween_settings* settings = pn_tween_settings_of(world, tween);
    settings->yoyo = true;
    settings->on_end = say_done;
    while (pn_world_tick(world)) {
    }

    int status = pn_world_status(world);
    pn_world_destroy(world);
    return status;
}
