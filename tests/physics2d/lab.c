#include "physics2d/lab.h"

#include "base/json.h"

static const pni_kind script_kind = {.name = "Script"};

static size_t call_script(void* context, pni_part* const* parts, size_t count, pni_callback callback,
                          const pn_contact* contact)
{
    (void)count;
    lab* self = context;
    event happened = {parts[0]->actor, callback, contact ? *contact : (pn_contact){0}};
    bool is_contact = contact && parts[0]->enabled;
    if (is_contact) {
        pni_push(self->events, happened);
    }
    if (self->react && (is_contact || callback == PNI_CALL_DESTROY)) {
        self->react(self, happened);
    }
    return 1;
}

// The stand-in has no instance of its own to make.
static void create_script(void* context, pni_part* part)
{
    (void)context, (void)part;
}

// Nor has it methods for signals.
static bool invoke_script(void* context, pni_part* part, const char* method, pn_entity emitter,
                          pn_entity other)
{
    (void)context, (void)part, (void)method, (void)emitter, (void)other;
    return false;
}

int lab_set_up(void** state)
{
    fixture_set_up(state);
    lab* self = pni_alloc(sizeof *self);
    self->fixture = *state;
    self->world = self->fixture->world;
    pn_plugin_add(self->world, &pn_physics2d_plugin);
    pni_stage_of(self->world)->host = (pni_script_host){
        .context = self, .create = create_script, .invoke = invoke_script, .call = call_script};
    *state = self;
    return 0;
}

int lab_tear_down(void** state)
{
    lab* self = *state;
    *state = self->fixture;
    int failed = fixture_tear_down(state);
    free(self->events.items);
    free(self);
    return failed;
}

pn_entity lab_actor(lab* self, const char* entry)
{
    pni_stage* stage = pni_stage_of(self->world);
    pni_document document;
    pn_error error;
    if (!pni_json_parse(entry, strlen(entry), &document, &error)) {
        fail_msg("%s in %s", error.message, entry);
    }
    pn_entity actor = pni_spawn(stage, (pni_source){&document.root, "test.scene"}, PN_LOG_ERROR, NULL);
    pni_document_free(&document);
    pni_part_create(stage, actor, &script_kind, "z");
    return actor;
}

pn_entity lab_body(lab* self, const char* name, const char* members)
{
    char* entry = pni_format("{\"name\": \"%s\", \"components\": {\"Rigidbody\": {%s}}}", name, members);
    pn_entity actor = lab_actor(self, entry);
    free(entry);
    return actor;
}

pn_rigidbody* lab_rigidbody(const lab* self, pn_entity entity)
{
    return pn_get(self->world, entity, &pn_rigidbody_type);
}

pn_transform* lab_transform(const lab* self, pn_entity actor)
{
    return pn_get(self->world, actor, &pn_transform_type);
}

pni_part* lab_part(const lab* self, pn_entity actor, const char* key)
{
    const pni_actor* record = pn_get(self->world, actor, &pni_actor_type);
    for (size_t i = 0; i < record->parts.count; i++) {
        if (strcmp(record->parts.items[i]->key, key) == 0) {
            return record->parts.items[i];
        }
    }
    fail_msg("the actor has no component \"%s\"", key);
    return NULL;
}

void lab_tick(const lab* self, int ticks)
{
    fixture_tick(self->fixture, ticks);
}

event lab_tick_until(lab* self, pni_callback callback)
{
    size_t seen = self->events.count;
    for (int tick = 0; tick < 600; tick++) {
        lab_tick(self, 1);
        for (; seen < self->events.count; seen++) {
            if (self->events.items[seen].callback == callback) {
                return self->events.items[seen];
            }
        }
    }
    fail_msg("ten seconds passed without callback %d", callback);
    return (event){0};
}

int lab_count(const lab* self, pn_entity actor, pni_callback callback)
{
    int count = 0;
    for (size_t i = 0; i < self->events.count; i++) {
        count += self->events.items[i].actor == actor && self->events.items[i].callback == callback;
    }
    return count;
}
