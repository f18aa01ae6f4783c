#include <pinion/pinion.h>
#include <stdio.h>

static void build(pn_world* world)
{
    for (size_t i = 0; pn_registered(world, i); i++) {
        puts(pn_registered(world, i)->name);
    }
}

const pn_plugin list_types_plugin = {.name = "list_types", .build = build};
