// Which objects become actors, and which actor came from which.
#include "ecs/field.h"
#include "tilemap/entries.h"

bool pni_object_has_template(pn_world* world, const pni_tiled_object* object)
{
    return object->class_name[0] && pni_asset_get(world, PN_ASSET_TEMPLATE, object->class_name)->path;
}

int32_t pni_referred_object(const pni_value* property)
{
    const pni_value* id = pni_value_member(property, PNI_ACTOR_KEY);
    size_t start = strlen(PNI_OBJECT_ID_PREFIX);
    bool is_id = id && id->kind == PNI_STRING && strncmp(id->string, PNI_OBJECT_ID_PREFIX, start) == 0;
    return is_id ? (int32_t)strtol(id->string + start, NULL, 10) : 0;
}

char* pni_property_component(const pni_value* property)
{
    size_t length = strcspn(property->key, ".");
    bool is_class = property->kind == PNI_OBJECT && !pni_referred_object(property);
    return property->key[length] || is_class ? pni_copy_span(property->key, length) : NULL;
}

// Scripts are found in any letter case, but a property "door" is not meant to add the script Door.
const pni_kind* pni_component_named(pni_entries* entries, const char* name)
{
    if (pni_map_get(&entries->unknown_types, name)) {
        return NULL;
    }
    const pni_kind* kind = pni_kind_load(pni_stage_of(entries->tiles->world), name, &entries->ignored);
    if (!kind || (kind->path && strncmp(pni_path_name(kind->path), name, strlen(name)) != 0)) {
        pni_map_set(&entries->unknown_types, name, entries);
        return NULL;
    }
    return kind;
}

static int compare_objects(const void* left, const void* right)
{
    const pni_object_actor* a = left;
    const pni_object_actor* b = right;
    return (a->object > b->object) - (a->object < b->object);
}

static const pni_object_actor* record_of(const pn_tilemap* tilemap, int32_t object)
{
    return tilemap->actors.count == 0
               ? NULL
               : bsearch(&(pni_object_actor){.object = object}, tilemap->actors.items, tilemap->actors.count,
                         sizeof(pni_object_actor), compare_objects);
}

pn_entity pni_tilemap_actor_of(const pn_tilemap* tilemap, int32_t object)
{
    const pni_object_actor* record = record_of(tilemap, object);
    return record ? record->actor : 0;
}

void pni_tiles_forget_records(pni_tiles* tiles)
{
    pni_map_free(&tiles->records, NULL);
    tiles->indexed = (pn_list){0};
}

static void index_records(pni_tiles* tiles, const pn_list* actors)
{
    pni_object_actor* records = actors->items;
    pni_tiles_forget_records(tiles);
    for (size_t i = 0; i < actors->count; i++) {
        pni_map_insert(&tiles->records, &records[i].actor, sizeof(pn_entity), &records[i]);
    }
    tiles->indexed = *actors;
}

const pni_tiled_object* pni_tilemap_object_of(const pn_tilemap* tilemap, pn_entity actor)
{
    pni_tiles* tiles = tilemap->internal.tiles;
    if (tiles->indexed.items != tilemap->actors.items || tiles->indexed.count != tilemap->actors.count) {
        index_records(tiles, &tilemap->actors);
    }
    const pni_object_actor* record = actor ? pni_map_find(&tiles->records, &actor, sizeof actor) : NULL;
    return record ? pni_map_find(&tiles->map->objects_by_id, &record->object, sizeof record->object) : NULL;
}

// Spawning

typedef struct planned {
    int32_t object;
    int node;
} planned;

typedef struct spawning {
    pn_world* world;
    const pn_tilemap* tilemap;
    pni_entries entries;
    pni_plan plan;
    PNI_ARRAY(planned) planned;
    pni_map referred; // the ids of objects that a property leads to
    pni_map hinted;   // classes
} spawning;

static void note_references(spawning* self, const pni_value* value)
{
    int32_t id = pni_referred_object(value);
    if (id) {
        pni_map_insert(&self->referred, &id, sizeof id, self);
    }
    for (size_t i = 0; value->kind >= PNI_LIST && i < value->count; i++) {
        note_references(self, &value->items[i]);
    }
}

static void note_all_references(spawning* self, const pni_tiled_map* map)
{
    note_references(self, &map->properties);
    for (size_t i = 0; i < map->layers.count; i++) {
        const pni_tiled_layer* layer = &map->layers.items[i];
        note_references(self, &layer->properties);
        for (size_t object = 0; object < layer->objects.count; object++) {
            for (size_t source = 0; source < PNI_OBJECT_PROPERTY_SOURCES; source++) {
                note_references(self, &layer->objects.items[object].properties[source]);
            }
        }
    }
}

static bool names_a_component(spawning* self, const pni_value* properties)
{
    bool found = false;
    for (size_t i = 0; i < properties->count && !found; i++) {
        char* name = pni_property_component(&properties->items[i]);
        found = name && pni_component_named(&self->entries, name);
        free(name);
    }
    return found;
}

// Walls and scenery come by the thousand, and nothing could find their actors.
static bool needs_actor(spawning* self, const pni_tiled_object* object)
{
    bool is_needed = object->name[0] || object->class_name[0] || object->shape == PNI_TILED_TEXT ||
                     pni_map_find(&self->referred, &object->id, sizeof object->id);
    for (size_t source = 0; source < PNI_OBJECT_PROPERTY_SOURCES && !is_needed; source++) {
        is_needed = names_a_component(self, &object->properties[source]);
    }
    return is_needed;
}

static void hint_at_template(spawning* self, const pni_tiled_layer* layer, const pni_tiled_object* object)
{
    if (!pn_world_settings(self->world)->hints || !object->class_name[0] ||
        pni_map_get(&self->hinted, object->class_name) || pni_object_has_template(self->world, object)) {
        return;
    }
    pni_map_set(&self->hinted, object->class_name, self);
    pn_error error;
    pni_project_missing(pni_project_of(self->world), &pni_reader_of(PN_ASSET_TEMPLATE)->shelf,
                        object->class_name, &error);
    pn_log_at(self->world, PN_LOG_HINT, self->entries.tiles->map->path, object->line,
              "layer \"%.64s\": an object's class gives only a marker, since %s", layer->name, error.message);
}

static void plan_layer(spawning* self, const pni_tiled_layer* layer)
{
    for (size_t i = 0; i < layer->objects.count; i++) {
        const pni_tiled_object* object = &layer->objects.items[i];
        if (record_of(self->tilemap, object->id) || !needs_actor(self, object)) {
            continue;
        }
        hint_at_template(self, layer, object);
        pni_source entry = {pni_entry_for(&self->entries, layer, object), self->entries.tiles->map->path};
        int node = pni_plan_add(&self->plan, entry);
        if (node != PNI_NO_NODE) {
            pni_push(self->planned, ((planned){object->id, node}));
        }
    }
}

// After a reload, a new object may refer to one that has its actor already.
static void note_elders(spawning* self)
{
    pni_object_actor* records = self->tilemap->actors.items;
    for (size_t i = 0; i < self->tilemap->actors.count; i++) {
        pni_value id = pni_tiled_actor_id(&self->plan.arena, records[i].object, 0);
        pni_map_set(&self->plan.elders, id.string, &records[i].actor);
    }
}

static bool lies_in_same_map(pn_world* world, pn_entity actor, const pni_asset* map)
{
    pn_attachment part;
    while ((actor = pn_actor_parent(world, actor))) {
        for (size_t i = 0; pn_actor_attachment(world, actor, i, &part); i++) {
            const pn_tilemap* outer =
                part.type == &pn_tilemap_type ? pn_get(world, part.holder, part.type) : NULL;
            if (outer && outer->actors.count > 0 && outer->internal.tiles &&
                outer->internal.tiles->asset == map) {
                return true;
            }
        }
    }
    return false;
}

static void spawn(pn_world* world, pn_entity actor, pn_tilemap* tilemap, const pni_tiles* tiles)
{
    spawning self = {world, tilemap, {tiles, tilemap}, {.stage = pni_stage_of(world), .level = PN_LOG_FAULT}};
    const pni_tiled_map* map = tiles->map;
    pni_sort(tilemap->actors.items, tilemap->actors.count, sizeof(pni_object_actor), compare_objects);
    note_all_references(&self, map);
    for (size_t i = 0; i < map->layers.count; i++) {
        plan_layer(&self, &map->layers.items[i]);
    }
    if (self.planned.count > 0 && lies_in_same_map(world, actor, tiles->asset)) {
        pn_log_at(world, PN_LOG_FAULT, map->path, 0,
                  "the actor \"%.64s\" shows this map inside itself, so its objects are left out; turn off "
                  "its spawn_objects",
                  pn_actor_name(world, actor));
    } else if (self.planned.count > 0) {
        bool can_parent = pn_has(world, actor, &pn_transform_type) && pni_actor_promote(world, actor);
        note_elders(&self);
        pni_plan_build(&self.plan, can_parent ? actor : 0);
        for (size_t i = 0; i < self.planned.count; i++) {
            pni_object_actor* record = pn_list_add(&tilemap->actors, &pni_object_actor_type);
            record->object = self.planned.items[i].object;
            record->actor = self.plan.nodes.items[self.planned.items[i].node].entity;
        }
        pni_sort(tilemap->actors.items, tilemap->actors.count, sizeof(pni_object_actor), compare_objects);
    }
    pni_plan_free(&self.plan);
    pni_entries_free(&self.entries);
    pni_map_free(&self.referred, NULL);
    pni_map_free(&self.hinted, NULL);
    free(self.planned.items);
}

void pni_tilemap_populate(pn_world* world, pn_entity entity, pn_tilemap* tilemap)
{
    pni_tilemap_follow(world, tilemap);
    pni_tiles* tiles = pni_tiles_of(world, tilemap);
    if (tiles && tilemap->spawn_objects && !tilemap->internal.disabled && tiles->populated != tiles->source) {
        tiles->populated = tiles->source;
        spawn(world, pn_actor_of(world, entity), tilemap, tiles);
        pni_tiles_forget_records(tiles);
    }
}
