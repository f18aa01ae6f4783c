// Groups of states, and their transitions.
#include "pinion/states.h"

#include "base/numbers.h"
#include "base/text.h"
#include "ecs/storage.h"

// The three states point into `values`, which never loses a name.
typedef struct pni_state_group {
    char* name;
    pni_names values;
    const char *previous, *current, *next;
} pni_state_group;

static const pn_field state_changed_fields[] = {
    {PN_FIELD(pn_state_changed, group, PN_TEXT), .doc = "The group whose state has changed."},
    {PN_FIELD(pn_state_changed, from, PN_TEXT), .doc = "The value that it had."},
    {PN_FIELD(pn_state_changed, to, PN_TEXT), .doc = "The value that it has now."},
    {0},
};

const pn_type pn_state_changed_type = {
    PN_TYPE(pn_state_changed, "StateChanged"),
    .doc = "A group of states has a new value.",
    .fields = state_changed_fields,
};

static pni_state_group* find_group(const pn_world* world, const char* name)
{
    for (size_t i = 0; i < world->states.count; i++) {
        if (strcmp(world->states.items[i]->name, name) == 0) {
            return world->states.items[i];
        }
    }
    return NULL;
}

static const char* find_value(const pni_state_group* group, const char* name)
{
    for (size_t i = 0; i < group->values.count; i++) {
        if (strcmp(group->values.items[i], name) == 0) {
            return group->values.items[i];
        }
    }
    return NULL;
}

static pni_state_group* known_group(pn_world* world, const char* name)
{
    pni_state_group* group = find_group(world, name);
    if (!group) {
        pni_nearest nearest = {.wanted = name};
        for (size_t i = 0; i < world->states.count; i++) {
            pni_nearest_offer(&nearest, world->states.items[i]->name);
        }
        pn_log(world, PN_LOG_FAULT, "there is no state group \"%s\"%s", name, nearest.hint);
    }
    return group;
}

static const char* known_value(pn_world* world, const pni_state_group* group, const char* name)
{
    const char* value = find_value(group, name);
    if (!value) {
        pni_nearest nearest = {.wanted = name};
        for (size_t i = 0; i < group->values.count; i++) {
            pni_nearest_offer(&nearest, group->values.items[i]);
        }
        pn_log(world, PN_LOG_FAULT, "state group \"%s\" has no value \"%s\"%s", group->name, name,
               nearest.hint);
    }
    return value;
}

void pn_state_define(pn_world* world, const char* group, const char* const* values)
{
    if (!values || !values[0]) {
        pn_log(world, PN_LOG_FAULT, "state group \"%s\" needs at least one value", group);
        return;
    }
    pni_state_group* self = find_group(world, group);
    if (!self) {
        self = pni_alloc(sizeof *self);
        self->name = pni_copy_text(group);
        pni_push(self->values, pni_copy_text(values[0]));
        self->previous = self->current = self->next = self->values.items[0];
        pni_push(world->states, self);
    }
    for (; *values; values++) {
        if (!find_value(self, *values)) {
            pni_push(self->values, pni_copy_text(*values));
        }
    }
}

bool pn_state_set(pn_world* world, const char* group, const char* value)
{
    pni_state_group* self = known_group(world, group);
    const char* next = self ? known_value(world, self, value) : NULL;
    if (next) {
        self->next = next;
    }
    return next != NULL;
}

const char* pn_state_current(pn_world* world, const char* group)
{
    const pni_state_group* self = known_group(world, group);
    return self ? self->current : NULL;
}

const char* pn_state_next(pn_world* world, const char* group)
{
    const pni_state_group* self = known_group(world, group);
    return self && self->next != self->current ? self->next : NULL;
}

bool pn_state_is(pn_world* world, const char* group, const char* value)
{
    const pni_state_group* self = known_group(world, group);
    return self && known_value(world, self, value) == self->current;
}

void pni_states_apply(pn_world* world)
{
    for (size_t i = 0; i < world->states.count; i++) {
        pni_state_group* group = world->states.items[i];
        group->previous = group->current;
        group->current = group->next;
    }
    for (size_t i = 0; i < world->states.count; i++) {
        const pni_state_group* group = world->states.items[i];
        if (group->previous != group->current) {
            pn_event_send(world, &pn_state_changed_type,
                          &(pn_state_changed){group->name, group->previous, group->current});
        }
    }
}

uint64_t pni_states_hash(const pn_world* world)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < world->states.count; i++) {
        hash =
            pni_mix_text(pni_mix_text(hash, world->states.items[i]->current), world->states.items[i]->next);
    }
    return hash;
}

void pni_states_free(pn_world* world)
{
    for (size_t i = 0; i < world->states.count; i++) {
        pni_state_group* group = world->states.items[i];
        pni_names_free(&group->values);
        free(group->name);
        free(group);
    }
    free(world->states.items);
}
