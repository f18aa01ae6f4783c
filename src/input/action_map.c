// Which actions there are: those of resources/input.json, and those of C.
#include "assets/document.h"
#include "ecs/world.h"
#include "input/actions.h"

#define PATH "resources/input.json"

void pni_bindings_clear(pni_bindings* list)
{
    free(list->items);
    *list = (pni_bindings){0};
}

void pni_bindings_assign(pni_bindings* list, const pn_binding* bindings, size_t count)
{
    pni_bindings_clear(list);
    *list = (pni_bindings){pni_alloc(count * sizeof *bindings), count, true};
    for (size_t i = 0; i < count; i++) {
        list->items[i] = bindings[i];
    }
}

bool pni_bindings_check(const pn_binding* bindings, size_t count, pn_error* error)
{
    bool is_sound =
        count <= PN_MAX_BINDINGS || pni_fail(error, "an action can have up to %d bindings", PN_MAX_BINDINGS);
    for (size_t i = 0; is_sound && i < count; i++) {
        is_sound = pni_binding_check(&bindings[i], error);
    }
    return is_sound;
}

static void free_action(pni_action* action)
{
    for (size_t i = 0; i < PNI_COUNT(action->chosen); i++) {
        pni_bindings_clear(&action->chosen[i]);
    }
    for (size_t i = 0; i < PNI_COUNT(action->seats); i++) {
        free(action->seats[i].wires.items);
    }
    pni_bindings_clear(&action->filed);
    pni_bindings_clear(&action->coded);
    free(action->name);
    free(action);
}

static void free_map(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    pni_action_map* map = data;
    for (size_t i = 0; i < map->all.count; i++) {
        free_action(map->all.items[i]);
    }
    pni_map_free(&map->by_name, NULL);
    pni_map_free(&map->warned, NULL);
    free(map->all.items);
    free(map->filed.items);
    free(map->coded.items);
    free(map->known.items);
    free(map->chords.items);
    free(map->path);
}

const pn_type pni_action_map_type = {PN_TYPE(pni_action_map, "Actions"), .on_remove = free_map};

pni_action* pni_action_entry(pni_action_map* map, const char* name)
{
    pni_action* action = pni_map_get(&map->by_name, name);
    if (!action) {
        action = pni_alloc(sizeof *action);
        action->name = pni_copy_text(name);
        pni_map_set(&map->by_name, name, action);
        pni_push(map->all, action);
    }
    return action;
}

const pni_bindings* pni_action_bindings(const pni_action* action, int player)
{
    const pni_bindings* chosen = &action->chosen[action->chosen[player].given ? player : 0];
    if (chosen->given) {
        return chosen;
    }
    return action->filed.given ? &action->filed : &action->coded;
}

static void list_known(pni_action_map* map)
{
    map->known.count = 0;
    for (size_t i = 0; i < map->filed.count; i++) {
        pni_push(map->known, map->filed.items[i]);
    }
    for (size_t i = 0; i < map->coded.count; i++) {
        if (!map->coded.items[i]->filed.given) {
            pni_push(map->known, map->coded.items[i]);
        }
    }
}

// The file

typedef struct loader {
    pn_world* world;
    pni_action_map* map;
} loader;

#define report(self, value, ...) \
    pn_log_at((self)->world, PN_LOG_FAULT, (self)->map->path, (value)->line, __VA_ARGS__)

static void report_in(const loader* self, const pni_value* member, const pn_error* error)
{
    report(self, error, "in \"%.64s\": %s", member->key, error->message);
}

// A binding that has a fault is left out, and the others work.
static size_t read_bindings(const loader* self, const pni_value* member, pn_binding bindings[PN_MAX_BINDINGS])
{
    pni_value list;
    pn_error error;
    if (!pni_bindings_items(member, &list, &error)) {
        report_in(self, member, &error);
        list.count = PN_MAX_BINDINGS;
    }
    size_t count = 0;
    for (size_t i = 0; i < list.count; i++) {
        if (pni_binding_parse(&list.items[i], &bindings[count], &error)) {
            count++;
        } else {
            report_in(self, member, &error);
        }
    }
    return count;
}

static void read_section(const loader* self, const pni_value* section, bool is_axis)
{
    if (section->kind != PNI_OBJECT && !(section->kind == PNI_LIST && section->count == 0)) {
        report(self, section, "\"%s\" must be an object of names and their bindings, not %s", section->key,
               pni_value_noun(section->kind));
        return;
    }
    for (const pni_value* member = section->items; member < section->items + section->count; member++) {
        if (self->map->filed.count == PN_MAX_ACTIONS) {
            report(self, member, "there can be up to %d actions and axes", PN_MAX_ACTIONS);
            return;
        }
        pni_action* action = pni_action_entry(self->map, member->key);
        if (action->filed.given) {
            report(self, member, "\"%.64s\" is an %s already; put all its bindings in one list", member->key,
                   action->filed_as_axis ? "axis" : "action");
            continue;
        }
        pn_binding bindings[PN_MAX_BINDINGS];
        pni_bindings_assign(&action->filed, bindings, read_bindings(self, member, bindings));
        action->filed_as_axis = is_axis;
        pni_push(self->map->filed, action);
    }
}

static void read_root(const loader* self, const pni_value* root)
{
    for (size_t i = 0; i < root->count; i++) {
        const pni_value* member = &root->items[i];
        if (pni_same_word(member->key, "actions") || pni_same_word(member->key, "axes")) {
            read_section(self, member, pni_same_word(member->key, "axes"));
        } else if (strcmp(member->key, "version") != 0) {
            pni_nearest nearest = {.wanted = member->key};
            pni_nearest_offer(&nearest, "actions");
            pni_nearest_offer(&nearest, "axes");
            pn_log_at(self->world, PN_LOG_HINT, self->map->path, member->line, "\"%.64s\" is not used%s",
                      member->key, nearest.hint);
        }
    }
}

// A file that cannot be read at all leaves the actions as they were.
static void read_file(pn_world* world, pni_action_map* map, pn_log_level level)
{
    pn_error error;
    map->stamp = pni_project_stamp(pni_project_of(world), map->path);
    pni_document* document = pni_asset_decode(world, &pni_config_reader, map->path, &error);
    if (!document) {
        pni_report_error(world, level, &error);
        return;
    }
    while (map->filed.count > 0) {
        pni_bindings_clear(&map->filed.items[--map->filed.count]->filed);
    }
    read_root(&(loader){world, map}, &document->root);
    pni_config_reader.release(document);
    list_known(map);
    for (size_t i = 0; i < map->known.count; i++) {
        pni_action_rewire(world, map->known.items[i]);
    }
}

static bool has_file(pn_world* world, pni_action_map* map)
{
    if (!map->path && pni_sandbox_of(world)) {
        map->path = pni_project_resolve(pni_project_of(world), PATH);
    }
    return map->path != NULL;
}

pni_action_map* pni_actions_of(pn_world* world)
{
    pni_action_map* map = pni_plugin_resource(world, &pni_action_map_type, "pn_input_plugin");
    if (!map->has_read_file) {
        map->has_read_file = true;
        if (has_file(world, map)) {
            read_file(world, map, PN_LOG_ERROR);
        }
    }
    return map;
}

void pni_actions_refresh(pn_world* world)
{
    pni_action_map* map = pni_actions_of(world);
    if (pn_world_ticks(world) % PNI_POLL_TICKS == PNI_POLL_TICKS - 1 && has_file(world, map)) {
        // An editor that saves by renaming leaves the file absent for a moment.
        pni_stamp stamp = pni_project_stamp(pni_project_of(world), map->path);
        if (stamp.kind != PNI_FILE_ABSENT && !pni_stamp_equal(stamp, map->stamp)) {
            pni_project_witness(world, PNI_USE_RELOADED, map->path);
            read_file(world, map, PN_LOG_FAULT);
        }
    }
    pni_choices_load(world);
}

// From C

static bool define(pn_world* world, const char* name, bool is_axis, const pn_binding* bindings, size_t count,
                   pn_error* error)
{
    pni_action_map* map = pni_actions_of(world);
    pn_error cause;
    if (!pni_outcome(world, pni_bindings_check(bindings, count, &cause), &cause, error)) {
        return false;
    }
    pni_action* action = pni_action_entry(map, name);
    if (!action->coded.given && map->coded.count == PN_MAX_ACTIONS) {
        pni_fail(&cause, "there can be up to %d actions and axes", PN_MAX_ACTIONS);
        return pni_outcome(world, false, &cause, error);
    }
    if (!action->coded.given) {
        pni_push(map->coded, action);
    }
    pni_bindings_assign(&action->coded, bindings, count);
    action->coded_as_axis = is_axis;
    list_known(map);
    pni_action_rewire(world, action);
    return true;
}

bool pn_action_define(pn_world* world, const char* name, const pn_binding* bindings, size_t count,
                      pn_error* error)
{
    return define(world, name, false, bindings, count, error);
}

bool pn_axis_define(pn_world* world, const char* name, const pn_binding* bindings, size_t count,
                    pn_error* error)
{
    return define(world, name, true, bindings, count, error);
}

// Looking up

static pni_action* find_known(const pni_action_map* map, const char* name)
{
    pni_action* action = pni_map_get(&map->by_name, name);
    return action && (action->filed.given || action->coded.given) ? action : NULL;
}

bool pni_action_exists(pn_world* world, const char* name)
{
    return find_known(pni_actions_of(world), name) != NULL;
}

pni_action* pni_action_find(pn_world* world, const char* name, pn_error* error)
{
    const pni_action_map* map = pni_actions_of(world);
    pni_action* action = find_known(map, name);
    if (!action) {
        pni_nearest nearest = {.wanted = name};
        for (size_t i = 0; i < map->known.count; i++) {
            pni_nearest_offer(&nearest, map->known.items[i]->name);
        }
        pni_fail(error, "there is no action or axis \"%.64s\"%s", name,
                 nearest.hint[0] ? nearest.hint : "; bind it in " PATH);
    }
    return action;
}

pni_action* pni_action_use(pn_world* world, const char* name)
{
    pni_action_map* map = pni_actions_of(world);
    pni_action* action = find_known(map, name);
    if (!action && !pni_map_get(&map->warned, name)) {
        pn_error error;
        pni_map_set(&map->warned, name, map);
        pni_action_find(world, name, &error);
        pni_report_error(world, PN_LOG_WARNING, &error);
    }
    return action;
}

const char* pn_action_name(pn_world* world, size_t index)
{
    const pni_action_map* map = pni_actions_of(world);
    return index < map->known.count ? map->known.items[index]->name : NULL;
}

bool pn_action_is_axis(pn_world* world, const char* name)
{
    const pni_action* action = pni_action_use(world, name);
    return action && pni_action_is_axis(action);
}
