// A C component that writes down its turns, for the tests of this folder.
#pragma once

#include "support/fixture.h"

#include "base/memory.h"
#include "scene/stage.h"

typedef struct probe {
    char* label;
    int32_t number;
    char* image;
    pn_hook_fn* on_update; ///< What a test wants done in the next such turn.
    pn_hook_fn* on_destroy;
} probe;

typedef struct trace {
    char* text;
} trace;

static const pn_field trace_fields[] = {{PN_FIELD(trace, text, PN_TEXT)}, {0}};
static const pn_type trace_type = {.name = "Trace", .size = sizeof(trace), .fields = trace_fields};

static inline void trace_turn(pn_world* world, const char* turn, const probe* self)
{
    trace* so_far = pn_resource_add(world, &trace_type);
    char* longer = pni_format("%s%s%s:%s", so_far->text ? so_far->text : "", so_far->text ? " " : "", turn,
                              self->label ? self->label : "");
    pn_text_set(&so_far->text, longer);
    free(longer);
}

static inline void probe_start(pn_world* world, pn_entity entity, void* data)
{
    (void)entity;
    trace_turn(world, "start", data);
}

static inline void probe_update(pn_world* world, pn_entity entity, void* data, float seconds)
{
    (void)seconds;
    probe* self = data;
    trace_turn(world, "update", self);
    if (self->on_update) {
        self->on_update(world, entity, data);
        self->on_update = NULL;
    }
}

static inline void probe_destroy(pn_world* world, pn_entity entity, void* data)
{
    probe* self = data;
    trace_turn(world, "destroy", self);
    if (self->on_destroy) {
        self->on_destroy(world, entity, data);
    }
}

static const pn_field probe_fields[] = {
    {PN_FIELD(probe, label, PN_TEXT)},
    {PN_FIELD(probe, number, PN_INT), .initial = 5},
    {PN_FIELD(probe, image, PN_TEXT), .asset = PN_ASSET_IMAGE},
    {0},
};

static const pn_type probe_type = {
    .name = "Probe",
    .size = sizeof(probe),
    .fields = probe_fields,
    .start = probe_start,
    .fixed_update = probe_update,
    .destroy = probe_destroy,
};

/// Writes a file under resources/, with each ' as a ", which spares the tests their backslashes.
static inline void write_json(const fixture* test, const char* path, const char* text)
{
    char* full_path = pni_format("resources/%s", path);
    char* json = pni_copy_text(text);
    for (char* quote = strchr(json, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    fixture_write(test, full_path, json);
    free(json);
    free(full_path);
}

/// Makes scenes/main.scene of these actors, to be loaded by the next tick.
static inline void stage_actors(const fixture* test, const char* actors)
{
    char* scene = pni_format("{'actors': [%s]}", actors);
    write_json(test, "scenes/main.scene", scene);
    free(scene);
    pn_register(test->world, &probe_type);
    pn_scene_load(test->world, "main");
}

/// An entry for an actor with one probe, both called `name`.
#define PROBED(name) "{'name': '" name "', 'components': {'Probe': {'label': '" name "'}}}"

static inline probe* probe_of(const pn_world* world, const char* actor_name)
{
    probe* found = pn_get(world, pn_actor_find(world, actor_name), &probe_type);
    assert_non_null(found);
    return found;
}

static inline probe* attach_probe(pn_world* world, pn_entity actor, const char* label)
{
    probe* attached = pn_get(world, pn_actor_attach(world, actor, &probe_type), &probe_type);
    pn_text_set(&attached->label, label);
    return attached;
}

/// Runs one tick, and compares its turns with those expected.
#define assert_tick(test, turns)                                      \
    do {                                                              \
        trace* taken = pn_resource_add((test)->world, &trace_type);   \
        pn_text_set(&taken->text, NULL);                              \
        fixture_tick(test, 1);                                        \
        assert_string_equal(taken->text ? taken->text : "", (turns)); \
    } while (0)
