// A server and its clients in this process, 100 ms apart. Each result is the number of actors that a client
// ends up showing where the server has them.
#include "bench.h"
#include "pinion/pinion.h"

#include <stdio.h>

enum {
    TICK_RATE = 60,
    MOST_CLIENTS = 64,
    JOINING_TICKS = 60,
    TIMED_TICKS = 120,
};

typedef struct match {
    pn_world* server;
    pn_world* clients[MOST_CLIENTS];
    int count;
    pn_net_def def;
    double server_milliseconds;
} match;

static pn_world* make_world(void)
{
    pn_world_def def = pn_world_defaults();
    def.threads = 1;
    pn_world* world = pn_world_create(&def);
    pn_plugin_add(world, &pn_net_plugin);
    pn_axis_define(world, "move_x", NULL, 0, NULL);
    pn_axis_define(world, "move_y", NULL, 0, NULL);
    return world;
}

static match prepare(void)
{
    match self = {make_world()};
    self.def = pn_net_defaults(self.server);
    self.def.in_process = self.def.dedicated = true;
    return self;
}

static void step(match* self, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        double start = milliseconds_now();
        pn_world_tick(self->server);
        self->server_milliseconds += milliseconds_now() - start;
        for (int i = 0; i < self->count; i++) {
            pn_world_tick(self->clients[i]);
        }
    }
}

static void begin(match* self, int clients)
{
    pn_net_host(self->server, &self->def, NULL);
    self->def.sim.latency = 100;
    for (; self->count < clients; self->count++) {
        self->clients[self->count] = make_world();
        pn_net_join_world(self->clients[self->count], self->server, &self->def, NULL);
    }

    // All but the last only read and answer their snapshots, or they would push the server out of the cache.
    step(self, JOINING_TICKS / 4);
    for (int i = 0; i + 1 < clients; i++) {
        pn_system_set_enabled(self->clients[i], "net_show", false);
        pn_system_set_enabled(self->clients[i], "net_deliver", false);
        pn_system_set_enabled(self->clients[i], "net_hold", false);
        pn_system_set_enabled(self->clients[i], "net_settle", false);
    }
    step(self, JOINING_TICKS);
}

static double finish(match* self)
{
    pn_time_set_paused(self->server, true);
    step(self, TIMED_TICKS);
    const pn_world* client = self->clients[self->count - 1];
    int right = 0;
    for (pn_entity actor = pn_actor_first_child(self->server, 0); actor;
         actor = pn_actor_next_sibling(self->server, actor)) {
        const char* name = pn_actor_name(self->server, actor);
        pn_entity copy = name[0] ? pn_actor_find(client, name) : 0;
        pn_vec3 miss = pn_vec3_subtract(pn_transform_world_position(self->server, actor),
                                        pn_transform_world_position(client, copy));
        right += copy && pn_vec3_length(miss) < 0.002f;
    }
    for (int i = 0; i < self->count; i++) {
        pn_world_destroy(self->clients[i]);
    }
    pn_world_destroy(self->server);
    return right;
}

static pn_entity add_cube(pn_world* world, int index)
{
    char name[16];
    snprintf(name, sizeof name, "%d", index);
    pn_entity cube = pn_actor_create(world, name);
    int row = index / 30;
    pn_transform_translate_to(world, cube, (pn_vec3){(float)(index % 30) - 15, 0.25f, (float)row - 15},
                              PN_LOCAL);
    pn_mesh_renderer_add(world, cube, "box", PN_WHITE)->look.size = (pn_vec3){0.5f, 0.5f, 0.5f};
    pn_net_replicate(world, cube, 0);
    return cube;
}

static pn_vec3 any_vector(pn_world* world, float most)
{
    float x = pn_random_between(world, -most, most);
    float y = pn_random_between(world, -most, most);
    return (pn_vec3){x, y, pn_random_between(world, -most, most)};
}

// Cubes

// Each is thrown up every second and a half, spinning, and then bounces and rolls among the others.
static void toss(pn_world* world, void* context)
{
    (void)context;
    int64_t turn = pn_world_ticks(world);
    PN_FOR_EACH (it, world, .with = {&pn_rigidbody3d_type}) {
        if (turn++ % (TICK_RATE + TICK_RATE / 2) == 0 && !pn_time_paused(world)) {
            pn_rigidbody3d_set_velocity(world, it.entity,
                                        pn_vec3_add(any_vector(world, 2), (pn_vec3){0, 5, 0}));
            pn_rigidbody3d_set_angular_velocity(world, it.entity, any_vector(world, 360));
        }
    }
}

// Fiedler's rotations have 9 bits for each part of a quaternion, which is a step of 0.32 degrees.
static match begin_cubes(int size, bool tumble)
{
    match self = prepare();
    self.def.bandwidth = 0;
    self.def.angle_precision = 0.32f;
    pn_entity floor = pn_actor_create(self.server, "");
    pn_transform_translate_to(self.server, floor, (pn_vec3){0, -1, 0}, PN_LOCAL);
    ((pn_collider3d*)pn_add(self.server, floor, &pn_collider3d_type))->size = (pn_vec3){200, 2, 200};
    for (int i = 0; i < size; i++) {
        pn_entity cube = add_cube(self.server, i);
        ((pn_collider3d*)pn_add(self.server, cube, &pn_collider3d_type))->size = (pn_vec3){0.5f, 0.5f, 0.5f};
        pn_add(self.server, cube, &pn_rigidbody3d_type);
    }
    if (tumble) {
        pn_system_add(self.server, &(pn_system){"toss", PN_PHASE_UPDATE, toss});
    }
    begin(&self, 1);
    step(&self, TIMED_TICKS);
    return self;
}

static pn_net_stats count_traffic(match* self)
{
    pn_net_stats before = pn_net_stats_of(self->server);
    step(self, TIMED_TICKS);
    pn_net_stats after = pn_net_stats_of(self->server);
    return (pn_net_stats){after.bytes_sent - before.bytes_sent, .updates = after.updates - before.updates};
}

measurement pinion_moving_cubes(int size)
{
    match self = begin_cubes(size, true);
    pn_net_stats traffic = count_traffic(&self);
    if ((double)traffic.updates < 0.8 * size * TIMED_TICKS) {
        give_up("too few of the cubes were moving");
    }
    return (measurement){(double)traffic.bytes_sent / (double)traffic.updates, finish(&self)};
}

measurement pinion_resting_cubes(int size)
{
    match self = begin_cubes(size, false);
    double bits = 8 * (double)count_traffic(&self).bytes_sent;
    return (measurement){bits / 1000 * TICK_RATE / TIMED_TICKS, finish(&self)};
}

measurement published_moving_cubes(int size)
{
    return (measurement){7, size};
}

measurement published_resting_cubes(int size)
{
    return (measurement){15, size};
}

// A full server

static void give_ship(pn_world* world, const void* event, void* context)
{
    (void)context;
    pn_entity ship = pn_actor_create(world, "");
    pn_add(world, ship, &pn_player_type);
    pn_add(world, ship, &pn_controllable_type);
    pn_net_replicate(world, ship, ((const pn_player_joined*)event)->player);
}

measurement pinion_server(int size)
{
    match self = prepare();
    for (int i = 0; i < size; i++) {
        pn_velocity velocity = {any_vector(self.server, 3), any_vector(self.server, 90)};
        pn_set(self.server, add_cube(self.server, i), &pn_velocity_type, &velocity);
    }
    pn_event_listen(self.server, &pn_player_joined_type, give_ship, NULL);
    begin(&self, MOST_CLIENTS);
    for (int i = 0; i < self.count; i++) {
        pn_input_send(self.clients[i], &(pn_input_event){PN_INPUT_ACTION, 1, .value = 1, .text = "move_x"});
    }
    step(&self, TIMED_TICKS);
    self.server_milliseconds = 0;
    step(&self, TIMED_TICKS / 2);
    measurement result = {self.server_milliseconds / (TIMED_TICKS / 2.0)};
    result.result = finish(&self);
    return result;
}

measurement server_budget(int size)
{
    return (measurement){1000.0 / TICK_RATE, size};
}
