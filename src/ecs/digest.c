#include "ecs/digest.h"

#include "base/numbers.h"
#include "ecs/field.h"
#include "ecs/table.h"

void pni_digest_clear(pni_digest* digest)
{
    digest->total = digest->sum = digest->moment = 0;
    for (size_t i = 0; i < digest->parts.count; i++) {
        digest->parts.items[i]->sum = 0;
    }
}

static void free_part(void* part)
{
    free(((pni_digest_part*)part)->name);
    free(part);
}

void pni_digest_free(pni_digest* digest)
{
    pni_map_free(&digest->by_name, free_part);
    free(digest->parts.items);
}

static pni_digest_part* part_named(pni_digest* digest, const char* name)
{
    pni_digest_part* part = pni_map_get(&digest->by_name, name);
    if (!part) {
        part = pni_alloc(sizeof *part);
        *part = (pni_digest_part){pni_copy_text(name), pni_mix_text(0, name)};
        pni_map_set(&digest->by_name, name, part);
        pni_push(digest->parts, part);
    }
    return part;
}

// Odd, so that no difference is lost in the product.
static uint32_t weight_of(pn_entity entity)
{
    return (uint32_t)entity * 2 + 1;
}

void pni_digest_add(pni_digest* digest, const char* name, pn_entity entity, uint64_t hash)
{
    pni_digest_part* part = part_named(digest, name);
    uint32_t share = (uint32_t)pni_mix(pni_mix(part->salt, entity), hash);
    part->sum += share;
    digest->total += share;
    if (entity) {
        digest->sum += share;
        digest->moment += share * weight_of(entity);
    }
}

pn_entity pni_digest_blame(const pni_digest* digest, const pn_world* world, uint32_t sum, uint32_t moment)
{
    pni_entities entities = pni_world_entities(world);
    pn_entity blamed = 0;
    size_t suspects = 0;
    for (size_t i = 0; sum != digest->sum && i < entities.count; i++) {
        if ((digest->sum - sum) * weight_of(entities.items[i]) == digest->moment - moment) {
            blamed = entities.items[i];
            suspects++;
        }
    }
    free(entities.items);
    return suspects == 1 ? blamed : 0;
}

// Only fields are read: any other member may be padding, or an address.
static uint64_t hash_fields(const pn_type* type, const void* data)
{
    uint64_t hash = 0;
    for (const pn_field* field = pni_fields(type); field->name; field++) {
        const void* member = (const char*)data + field->offset;
        if (field->flags & (PN_FIELD_ALIAS | PN_FIELD_COSMETIC)) {
            continue;
        }
        if (field->kind == PN_TEXT) {
            hash = pni_mix_text(hash, *(const char* const*)member);
        } else if (field->kind == PN_LIST) {
            const pn_list* list = member;
            hash = pni_mix(hash, list->count);
            for (size_t i = 0; i < list->count; i++) {
                const void* item = (const char*)list->items + i * field->element->size;
                hash = pni_mix(hash, hash_fields(field->element, item));
            }
        } else {
            hash = pni_mix_bytes(hash, member, pni_field_size(field->kind));
        }
    }
    return hash;
}

// As a save would have it, since some state lies elsewhere, as a body's velocity does.
static uint64_t hash_struct(pn_world* world, const pn_type* type, pn_entity entity, const void* data)
{
    if (!type->on_copy) {
        return hash_fields(type, data);
    }
    void* copy = pni_alloc(type->size);
    pni_fields_copy(type, copy, data);
    type->on_copy(world, entity, copy);
    uint64_t hash = hash_fields(type, copy);
    pn_struct_release(type, copy);
    free(copy);
    return hash;
}

static const char* name_of(const pn_type* type)
{
    return type->name ? type->name : "a type without a name";
}

void pni_digest_world(pni_digest* digest, const pn_world* world)
{
    pni_digest_add(digest, "pn_random", 0, world->random);
    pni_digest_add(digest, "the states", 0, pni_states_hash(world));
    pni_digest_add(digest, "the number of entities", 0, world->entity_count);
    if (world->time.paused || world->time.next_scale != 1) {
        uint64_t hash = pni_mix_bytes(world->time.paused, &world->time.next_scale, sizeof(float));
        pni_digest_add(digest, "the time scale", 0, hash);
    }
}

// Which resources there are depends on whether there is a window, so one without fields does not count.
void pni_digest_resources(pni_digest* digest, pn_world* world)
{
    for (size_t i = 0; i < world->resources.count; i++) {
        const pn_type* type = world->resources.items[i];
        uint64_t hash = hash_struct(world, type, 0, pn_resource(world, type));
        if (hash != 0) {
            pni_digest_add(digest, name_of(type), 0, hash);
        }
    }
}

void pni_digest_entities(pni_digest* digest, pn_world* world, size_t first, size_t stride,
                         pni_digest_fn* more)
{
    pni_lock(world);
    for (size_t index = first; index < world->records.count; index += stride) {
        pni_record record = world->records.items[index];
        if (record.generation <= 0) {
            continue;
        }
        const pni_table* table = world->tables.items[record.table];
        pn_entity entity = table->entities[record.row];
        for (uint32_t i = 0; i < table->type_count; i++) {
            const pn_type* type = world->types[table->types[i]].type;
            const void* data = pni_table_cell(world, table, table->types[i], record.row);
            pni_digest_add(digest, name_of(type), entity, hash_struct(world, type, entity, data));
        }
        more(digest, world, entity);
    }
    pni_unlock(world);
}
