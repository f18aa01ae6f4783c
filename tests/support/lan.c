#include "support/lan.h"

#include "base/memory.h"
#include "net/host.h"
#include "pinion/actions.h"
#include "scene/stage.h"

int lan_set_up(void** state)
{
    lan* self = pni_alloc(sizeof *self);
    fixture_set_up((void**)&self->files);
    fixture_write(self->files, "resources/input.json",
                  "{\"actions\": {\"fire\": [{\"key\": \"space\"}], \"jump\": [{\"key\": \"w\"}]},"
                  " \"axes\": {\"move_x\": [{\"pad\": \"leftx\"}], \"move_y\": [{\"pad\": \"lefty\"}]}}");
    lan_scene(self, "main", "");
    *state = self;
    return 0;
}

int lan_tear_down(void** state)
{
    lan* self = *state;
    for (size_t i = 0; i < self->count; i++) {
        lan_end(self, self->clients[i]);
    }
    if (self->server) {
        pn_world_destroy(self->server);
    }
    fixture_tear_down((void**)&self->files);
    free(self);
    return 0;
}

// Files

static void write_json(const lan* self, char* path, char* text)
{
    for (char* quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    fixture_write(self->files, path, text);
    free(path);
    free(text);
}

void lan_scene(const lan* self, const char* name, const char* actors)
{
    write_json(self, pni_format("resources/scenes/%s.scene", name), pni_format("{'actors': [%s]}", actors));
}

void lan_template(const lan* self, const char* name, const char* entry)
{
    write_json(self, pni_format("resources/actor_templates/%s.template", name), pni_copy_text(entry));
}

void lan_script(const lan* self, const char* name, const char* text)
{
    char* path = pni_format("resources/component_types/%s.lua", name);
    fixture_write(self->files, path, text);
    free(path);
}

// Worlds

pn_world* lan_world(lan* self)
{
    pn_world_def def = fixture_world_def(self->files);
    def.seed += self->count + (self->server != NULL);
    def.threads = 1;
    def.strict = self->is_strict;
    def.tick_rate = self->tick_rate ? self->tick_rate : def.tick_rate;
    pn_world* world = pn_world_create(&def);
    pn_project_set(world, self->files->folder);
    pn_plugin_add(world, &pn_script_plugin);
    if (self->prepare) {
        self->prepare(world);
    }
    pn_scene_load(world, "main");
    return world;
}

pn_net_def lan_def(void)
{
    pn_world_def settings = pn_world_defaults();
    pn_world* world = pn_world_create(&settings);
    pn_plugin_add(world, &pn_net_plugin);
    pn_net_def def = pn_net_defaults(world);
    pn_world_destroy(world);
    def.in_process = def.dedicated = true;
    return def;
}

pn_world* lan_host(lan* self, const pn_net_def* def)
{
    pn_net_def usual = lan_def();
    self->server = lan_world(self);
    assert_true(pn_net_host(self->server, def ? def : &usual, NULL));
    lan_step(self, 1);
    return self->server;
}

pn_world* lan_add(lan* self, const pn_net_def* def)
{
    assert_in_range(self->count, 0, LAN_MOST_CLIENTS - 1);
    pn_world* client = lan_world(self);
    self->clients[self->count++] = client;
    assert_true(pn_net_join_world(client, self->server, def, NULL));
    return client;
}

pn_world* lan_join(lan* self, pn_net_sim sim)
{
    pn_net_def def = lan_def();
    def.sim = sim;
    pn_world* client = lan_add(self, &def);
    for (int tick = 0; tick < 300 && pn_net_role_of(client) == PN_NET_JOINING; tick++) {
        lan_step(self, 1);
    }
    lan_step(self, 20 + (int)(sim.latency * 0.25f));
    if (pn_net_role_of(client) != PN_NET_CLIENT) {
        fail_msg("the client is not in:\n%s", self->files->log);
    }
    return client;
}

long lan_seeds(long usual)
{
    const char* wanted = getenv("PINION_SEEDS");
    return wanted ? strtol(wanted, NULL, 10) : usual;
}

void lan_end(lan* self, pn_world* client)
{
    for (size_t i = 0; client && i < self->count; i++) {
        if (self->clients[i] == client) {
            pn_world_destroy(client);
            self->clients[i] = NULL;
        }
    }
}

void lan_step(const lan* self, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        if (self->server) {
            pn_world_tick(self->server);
        }
        for (size_t i = 0; i < self->count; i++) {
            if (self->clients[i]) {
                pn_world_tick(self->clients[i]);
            }
        }
    }
}

void lan_run(const lan* self, pn_world* world, const char* text)
{
    if (pn_world_stopped(world) || !pn_script_run(world, text)) {
        fail_msg("%s\n%s", text, self->files->log);
    }
}

void lan_hold(pn_world* world, const char* action, float value)
{
    pn_input_send(world, &(pn_input_event){PN_INPUT_ACTION, 1, .value = value, .text = action});
}

pn_vec3 lan_position(const pn_world* world, const char* actor_name)
{
    pn_entity actor = pn_actor_find(world, actor_name);
    if (!actor) {
        fail_msg("there is no actor \"%s\"", actor_name);
    }
    return pn_transform_world_position(world, actor);
}

void assert_clients_equal_server(const lan* self)
{
    size_t compared = 0;
    for (size_t i = 0; i < self->count; i++) {
        if (self->clients[i] && pn_net_role_of(self->clients[i]) == PN_NET_CLIENT) {
            pn_error error;
            if (!pni_net_compare(self->server, self->clients[i], &error)) {
                fail_msg("for player %d, %s", pn_net_player(self->clients[i]), error.message);
            }
            compared++;
        }
    }
    assert_true(compared > 0);
}
