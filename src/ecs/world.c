// A world's life, its types and resources, and its diagnostics.
#include "base/blocks.h"
#include "base/jobs.h"
#include "base/numbers.h"
#include "ecs/field.h"
#include "ecs/table.h"
#include "pinion/states.h"

#include <stdio.h>

pn_world_def pn_world_defaults(void)
{
    return (pn_world_def){.tick_rate = 60};
}

pn_world* pn_world_create(const pn_world_def* def)
{
    pn_world* world = pni_alloc(sizeof *world);
    world->settings = *def;
    world->settings.tick_rate = PNI_MAX(def->tick_rate, 1);
    world->log = (pni_log){.sink = def->log, .context = def->log_context, .unabridged = def->hints};
    world->random = pni_hash(PNI_HASH_START, &def->seed, sizeof def->seed); // unlike the particles' numbers
    world->first_free = PNI_NONE;
    world->phase = PNI_PHASE_COUNT;
    world->time = (pni_time){.scale = 1, .next_scale = 1, .blend = 1};
    pni_table_for(world, &(pni_mask){0});
    pn_event_register(world, &pn_state_changed_type);
    return world;
}

static void release_components(pn_world* world, const pni_table* table)
{
    for (uint32_t i = 0; i < table->type_count; i++) {
        int type = table->types[i];
        for (uint32_t row = 0; world->types[type].needs_release && row < table->count; row++) {
            pni_release(world, world->types[type].type, table->entities[row],
                        pni_table_cell(world, table, type, row));
        }
    }
}

void pn_world_destroy(pn_world* world)
{
    world->stopped = true;
    pni_iterators_close(world);
    world->overseer = (pni_overseer){0};
    pni_lock(world);
    for (size_t i = 0; i < world->tables.count; i++) {
        release_components(world, world->tables.items[i]);
    }

    // From here every entity is dead, so a resource's hook cannot reach a released component.
    world->records.count = 0;
    world->first_free = PNI_NONE;
    for (size_t i = 0; i < world->tables.count; i++) {
        world->tables.items[i]->count = 0;
    }
    while (world->resources.count > 0) {
        pni_type_info* info =
            &world->types[pni_type_find(world, world->resources.items[--world->resources.count])];
        pni_release(world, info->type, 0, info->resource);
        free(info->resource);
        info->resource = NULL;
    }
    pni_iterators_close(world);
    pni_unlock(world);

    for (size_t i = 0; i < world->tables.count; i++) {
        pni_table_free(world, world->tables.items[i]);
    }
    for (size_t i = 0; i < world->type_count; i++) {
        if (world->types[i].stand_in) {
            pn_struct_release(world->types[i].type, world->types[i].stand_in);
        }
        free(world->types[i].stand_in);
        free(world->types[i].defaults);
    }
    for (int phase = 0; phase < PNI_PHASE_COUNT; phase++) {
        free(world->systems[phase].items);
    }
    pni_jobs_destroy(world->jobs);
    pni_trackers_free(world);
    pni_events_free(world);
    pni_states_free(world);
    pni_log_close(&world->log);
    pni_map_free(&world->table_by_mask, NULL);
    free(world->tables.items);
    pni_block_free(world->records.items, world->records.capacity * sizeof(pni_record));
    free(world->changes.items);
    free(world->newest_change.items);
    free(world->doomed.items);
    free(world->edits.entities.items);
    free(world->registered.items);
    free(world->resources.items);
    free(world->plugins.items);
    free(world);
}

const pn_world_def* pn_world_settings(const pn_world* world)
{
    return &world->settings;
}

uint64_t pn_random(pn_world* world)
{
    return pni_random(&world->random);
}

float pn_random_between(pn_world* world, float from, float to)
{
    return pni_random_between(&world->random, from, to);
}

int pni_type_learn(pn_world* world, const pn_type* type)
{
    size_t slot = pni_type_slot(world, type);
    if (world->slot_types[slot]) {
        return world->slot_ids[slot];
    }
    if (world->type_count == PN_MAX_TYPES) {
        pni_die("%s is one type too many; a world holds %d", type->name, PN_MAX_TYPES);
    }
    pni_type_check(type);

    pni_type_info* info = &world->types[world->type_count];
    *info = (pni_type_info){.type = type, .size = type->size, .defaults = pni_alloc(type->size)};
    pni_fields_init(type, info->defaults);
    info->needs_release = type->on_remove || pni_owns_memory(type);
    info->is_plain =
        !info->needs_release && !type->on_add && !type->internal_offset && !pni_is_behaviour(type);
    world->slot_types[slot] = type;
    world->slot_ids[slot] = (uint8_t)world->type_count++;
    return world->slot_ids[slot];
}

void pni_release(pn_world* world, const pn_type* type, pn_entity entity, void* data)
{
    if (type->on_remove) {
        type->on_remove(world, entity, data);
    }
    pn_struct_release(type, data);
}

bool pni_is_registered(const pn_world* world, const pn_type* type)
{
    int id = pni_type_find(world, type);
    return id >= 0 && world->types[id].registered;
}

void pn_register(pn_world* world, const pn_type* type)
{
    if (pni_is_registered(world, type)) {
        return;
    }
    if (pni_field_find(type, "type") || pni_field_find(type, "enabled")) {
        pni_die("a field of %s is named \"%s\", which has another meaning in a scene; rename it", type->name,
                pni_field_find(type, "type") ? "type" : "enabled");
    }
    size_t place = 0;
    while (place < world->registered.count && strcmp(world->registered.items[place]->name, type->name) != 0) {
        place++;
    }
    const pn_type* earlier = pn_registered(world, place);
    if (earlier && type->yields) {
        return;
    }
    world->types[pni_type_learn(world, type)].registered = true;
    if (!earlier) {
        pni_push(world->registered, type);
        return;
    }
    if (!earlier->yields) {
        pn_log(world, PN_LOG_WARNING,
               "two types are registered as \"%s\"; files and scripts get the later one", type->name);
    }
    world->types[pni_type_find(world, earlier)].registered = false;
    world->registered.items[place] = type;
}

const pn_type* pni_registered_named(const pn_world* world, const char* name)
{
    for (size_t i = 0; i < world->registered.count; i++) {
        if (strcmp(world->registered.items[i]->name, name) == 0) {
            return world->registered.items[i];
        }
    }
    return NULL;
}

const pn_type* pn_registered(const pn_world* world, size_t index)
{
    return index < world->registered.count ? world->registered.items[index] : NULL;
}

void* pn_resource_add(pn_world* world, const pn_type* type)
{
    pni_type_info* info = &world->types[pni_type_learn(world, type)];
    if (!info->resource) {
        info->resource = memcpy(pni_alloc(type->size), info->defaults, type->size);
        pni_push(world->resources, type);
        if (type->on_add) {
            type->on_add(world, 0, info->resource);
        }
    }
    return info->resource;
}

void* pn_resource(const pn_world* world, const pn_type* type)
{
    int id = pni_type_find(world, type);
    return id < 0 ? NULL : world->types[id].resource;
}

void* pni_plugin_resource(const pn_world* world, const pn_type* type, const char* plugin)
{
    void* resource = pn_resource(world, type);
    if (!resource && !world->stopped) {
        pni_die("this call needs pn_plugin_add(world, &%s) first", plugin);
    }
    return resource;
}

pni_log* pni_world_log(pn_world* world)
{
    return &world->log;
}

void pni_report(pn_world* world, pn_log_level level, const char* file, int line, const char* message,
                const char* detail)
{
    if (level == PN_LOG_HINT && !world->settings.hints) {
        return;
    }
    pni_log_write(&world->log, level, file, line, message, detail);
    if (level >= (world->settings.strict ? PN_LOG_FAULT : PN_LOG_ERROR) && !world->log.forgiving) {
        pn_world_stop(world, 1);
    }
}

void pni_report_error(pn_world* world, pn_log_level level, const pn_error* error)
{
    if (error->file[0]) {
        pni_report(world, level, error->file, error->line, error->message, NULL);
    } else {
        pn_log(world, level, "%s", error->message);
    }
}

bool pni_outcome(pn_world* world, bool done, const pn_error* cause, pn_error* error)
{
    if (!done && error) {
        *error = *cause;
    } else if (!done) {
        pni_report_error(world, PN_LOG_FAULT, cause);
    }
    return done;
}

void pn_log(pn_world* world, pn_log_level level, const char* format, ...)
{
    pn_error place = {0};
    if (world->log.locate) {
        world->log.locate(world->log.locate_context, &place);
    }
    va_list arguments;
    va_start(arguments, format);
    char* message = pni_format_list(format, arguments);
    va_end(arguments);
    pni_report(world, level, place.file, place.line, message, NULL);
    free(message);
}

void pn_log_at(pn_world* world, pn_log_level level, const char* file, int line, const char* format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char* message = pni_format_list(format, arguments);
    va_end(arguments);
    pni_report(world, level, file, line, message, NULL);
    free(message);
}

void pni_die(const char* format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("pinion: ", stderr);
    vfprintf(stderr, format, arguments);
    fputs("\n", stderr);
    va_end(arguments);
    exit(1);
}

pni_edits* pni_world_edits(pn_world* world)
{
    return &world->edits;
}

// Past one edit for each entity, looking at them all is quicker.
void pni_tell_edit(pn_world* world, pn_entity entity)
{
    if (world->edits.listen) {
        world->edits.listen(world->edits.listener, entity);
    }
}

void pni_note_edit(pn_world* world, pn_entity entity)
{
    pni_tell_edit(world, entity);
    if (world->edits.watched) {
        pni_push(world->edits.entities, entity);
        world->edits.watched = world->edits.entities.count <= world->entity_count;
    }
}
