#include "support/lan.h"

#include "base/json.h"
#include "ecs/field.h"
#include "pinion/actions.h"
#include "pinion/physics2d.h"
#include "pinion/physics3d.h"
#include "scene/stage.h"

#include <math.h>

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

// Comparing. It reads the actors as a save does, and so shares nothing with the code that sends them.

typedef struct pairing {
    pn_world *server, *client;
    pni_arena arena;
} pairing;

static uint32_t id_of(const pn_world* world, pn_entity actor)
{
    const pn_replicated* replicated = pn_get(world, actor, &pn_replicated_type);
    return replicated && pn_actor_alive(world, actor) ? replicated->internal.id : 0;
}

static bool are_twins(const pairing* self, pn_entity original, pn_entity copy)
{
    original = pn_actor_alive(self->server, original) ? original : 0;
    copy = pn_actor_alive(self->client, copy) ? copy : 0;
    return !original == !copy && id_of(self->server, original) == id_of(self->client, copy) &&
           strcmp(pn_actor_name(self->server, original), pn_actor_name(self->client, copy)) == 0;
}

static bool values_match(const pairing* self, const pni_value* a, const pni_value* b, double tolerance)
{
    double x = 0, y = 0;
    if (pni_value_entity(a) || pni_value_entity(b)) {
        return are_twins(self, pni_value_entity(a), pni_value_entity(b));
    }
    if (pni_value_to_number(a, &x) && pni_value_to_number(b, &y)) {
        return fabs(x - y) <= tolerance;
    }
    bool match = a->kind == b->kind && a->count == b->count && (a->kind >= PNI_LIST || pni_value_equal(a, b));
    for (size_t i = 0; match && a->kind >= PNI_LIST && i < a->count; i++) {
        match = values_match(self, &a->items[i], &b->items[i], tolerance);
    }
    return match;
}

static void compare_structs(pairing* self, const pn_type* type, const void* original, const void* copy,
                            const char* name)
{
    const unsigned unsent = PN_FIELD_ALIAS | PN_FIELD_TRANSIENT | PN_FIELD_COSMETIC | PN_FIELD_LOCAL;
    bool is_body = type == &pn_rigidbody_type || type == &pn_rigidbody3d_type;
    for (const pn_field* field = pni_fields(type); field->name; field++) {
        bool is_sent = (type->replicated || field->flags & PN_FIELD_REPLICATED) && !(field->flags & unsent);
        pni_value a = pni_field_capture(field, original, &self->arena);
        pni_value b = pni_field_capture(field, copy, &self->arena);
        if (is_sent && !(is_body && strcmp(field->name, "body_type") == 0) &&
            !values_match(self, &a, &b, 0.51 * field->precision)) {
            fail_msg("\"%s\" of %s of actor \"%s\" differs", field->name, type->name, name);
        }
    }
}

static void compare_scripts(pairing* self, const pni_part* original, const pni_part* copy, const char* name)
{
    const pni_script_host* ours = &pni_stage_of(self->server)->host;
    const pni_script_host* theirs = &pni_stage_of(self->client)->host;
    pni_names fields = {0};
    pn_error error;
    assert_true(ours->replicated(ours->context, original->kind, &fields, &error));
    for (size_t i = 0; i < fields.count; i++) {
        pni_value a, b;
        assert_true(ours->read(ours->context, original, fields.items[i], &self->arena, &a, &error));
        assert_true(theirs->read(theirs->context, copy, fields.items[i], &self->arena, &b, &error));
        if (!values_match(self, &a, &b, 0)) {
            fail_msg("\"%s\" of %s of actor \"%s\" is %s, not %s", fields.items[i], original->kind->name,
                     name, pni_json_write(&b), pni_json_write(&a));
        }
    }
    pni_names_free(&fields);
}

// The `rank`th of the actor's parts of this name, from 0; or NULL.
static const pni_part* nth_part(pn_world* world, pn_entity actor, const char* name, size_t rank)
{
    pni_actor_adopt(pni_stage_of(world), actor);
    pni_parts parts = pni_actor_get(world, actor)->parts;
    for (size_t i = 0; i < parts.count; i++) {
        if (!parts.items[i]->removed && strcmp(parts.items[i]->kind->name, name) == 0 && rank-- == 0) {
            return parts.items[i];
        }
    }
    return NULL;
}

static void compare_kind(pairing* self, pn_entity original, pn_entity copy, const char* kind)
{
    const char* name = pn_actor_name(self->server, original);
    for (size_t rank = 0;; rank++) {
        const pni_part* a = nth_part(self->server, original, kind, rank);
        const pni_part* b = nth_part(self->client, copy, kind, rank);
        if (!a != !b) {
            fail_msg("only the %s's actor \"%s\" has a %s", a ? "server" : "client", name, kind);
        }
        if (!a || !b) {
            return;
        }
        const pn_type* type = a->kind->type;
        if (type) {
            assert_int_equal(a->enabled, b->enabled);
            compare_structs(self, type, pn_get(self->server, a->holder, type),
                            pn_get(self->client, b->holder, type), name);
        } else {
            compare_scripts(self, a, b, name);
        }
    }
}

static void compare_actors(pairing* self, pn_entity original, pn_entity copy)
{
    const char* name = pn_actor_name(self->server, original);
    assert_string_equal(name, pn_actor_name(self->client, copy));
    assert_string_equal(pn_actor_tag(self->server, original), pn_actor_tag(self->client, copy));
    assert_int_equal(pn_actor_enabled(self->server, original), pn_actor_enabled(self->client, copy));
    assert_int_equal(pn_net_owner(self->server, original), pn_net_owner(self->client, copy));
    assert_true(
        are_twins(self, pn_actor_parent(self->server, original), pn_actor_parent(self->client, copy)));
    const pn_transform* transform = pn_get(self->server, original, &pn_transform_type);
    assert_int_equal(transform != NULL, pn_has(self->client, copy, &pn_transform_type));
    if (transform) {
        compare_structs(self, &pn_transform_type, transform, pn_get(self->client, copy, &pn_transform_type),
                        name);
    }
    for (int side = 0; side < 2; side++) {
        pn_attachment each;
        for (size_t i = 0;
             pn_actor_attachment(side ? self->client : self->server, side ? copy : original, i, &each); i++) {
            if (!each.type || each.type->replicated || pni_fields(each.type)->flags & PN_FIELD_REPLICATED) {
                compare_kind(self, original, copy, each.type_name);
            }
        }
    }
}

static pni_entities sent_actors(pn_world* world)
{
    pni_entities found = {0};
    for (pn_entity actor = pn_actor_first_child(world, 0); actor;
         actor = pni_actor_after(world, 0, actor, true)) {
        const pn_replicated* replicated = pn_get(world, actor, &pn_replicated_type);
        if (replicated && replicated->authority != PN_AUTHORITY_SHARED) {
            pni_push(found, actor);
        }
    }
    return found;
}

static void compare_worlds(pairing* self)
{
    pni_entities originals = sent_actors(self->server), copies = sent_actors(self->client);
    for (size_t i = 0; i < originals.count; i++) {
        size_t j = 0;
        while (j < copies.count &&
               id_of(self->client, copies.items[j]) != id_of(self->server, originals.items[i])) {
            j++;
        }
        if (j == copies.count) {
            fail_msg("player %d lacks actor \"%s\"", pn_net_player(self->client),
                     pn_actor_name(self->server, originals.items[i]));
            break;
        }
        compare_actors(self, originals.items[i], copies.items[j]);
    }
    assert_int_equal(copies.count, originals.count);
    free(originals.items);
    free(copies.items);
    pni_arena_free(&self->arena);
}

void assert_clients_equal_server(const lan* self)
{
    size_t compared = 0;
    for (size_t i = 0; i < self->count; i++) {
        if (self->clients[i] && pn_net_role_of(self->clients[i]) == PN_NET_CLIENT) {
            compare_worlds(&(pairing){self->server, self->clients[i]});
            compared++;
        }
    }
    assert_true(compared > 0);
}
