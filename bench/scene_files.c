// Loading one saved world from BEVE and from JSON: from the file's name to live actors.
#include "bench.h"
#include "pinion/scene.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    FAMILY = 4, // A parent and its children.
};

typedef struct unit {
    pn_vec2 velocity;
    float speed;
    int32_t health;
} unit;

static const pn_type unit_type = {
    PN_TYPE(unit, "Unit"),
    PN_FIELDS({PN_FIELD(unit, velocity, PN_VEC2)}, {PN_FIELD(unit, speed, PN_FLOAT)},
              {PN_FIELD(unit, health, PN_INT)}),
};

static pn_world* make_world(void)
{
    pn_world_def def = pn_world_defaults();
    pn_world* world = pn_world_create(&def);
    pn_plugin_add(world, &pn_scene_plugin);
    pn_register(world, &unit_type);
    return world;
}

static void save_scene(const char* path, int size)
{
    pn_world* world = make_world();
    pn_entity parent = 0;
    for (int i = 0; i < size; i++) {
        float share = (float)i / (float)size;
        pn_entity actor = pn_actor_create(world, "unit");
        pn_transform_translate_to(world, actor, (pn_vec3){100 * share, 7 - share, 0}, PN_LOCAL);
        pn_transform_rotate_to(world, actor, (pn_vec3){0, 0, 360 * share}, PN_LOCAL);
        pn_set(world, actor, &unit_type, &(unit){{share, -share}, 3 + share, 1 + i % 100});
        pn_actor_set_parent(world, actor, i % FAMILY == 0 ? 0 : parent, false);
        parent = i % FAMILY == 0 ? actor : parent;
    }
    pn_error error;
    if (!pn_scene_save(world, path, &error)) {
        give_up(error.message);
    }
    pn_world_destroy(world);
}

static measurement load_scene(const char* extension, int size)
{
    char folder[] = "/tmp/pinion-bench-XXXXXX";
    char path[64];
    if (!mkdtemp(folder)) {
        give_up("no temporary folder could be made");
    }
    snprintf(path, sizeof path, "%s/units.%s", folder, extension);
    save_scene(path, size);

    pn_world* world = make_world();
    pn_error error;
    double start = milliseconds_now();
    bool loaded = pn_scene_add(world, path, 0, &error);
    measurement result = {.value = milliseconds_now() - start};
    remove(path);
    rmdir(folder);
    if (!loaded) {
        give_up(error.message);
    }
    PN_FOR_EACH (it, world, .with = {&unit_type}) {
        const unit* self = it.components[0];
        result.result += (double)self->speed + self->health + pn_transform_world_position(world, it.entity).x;
    }
    pn_world_destroy(world);
    return result;
}

measurement binary_scene(int size)
{
    return load_scene("bscene", size);
}

measurement text_scene(int size)
{
    return load_scene("scene", size);
}
