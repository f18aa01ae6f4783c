#include "base/value.h"

#include "base/numbers.h"

#include <string.h>

const pni_value* pni_value_member(const pni_value* object, const char* key)
{
    if (!object || object->kind != PNI_OBJECT) {
        return NULL;
    }
    for (size_t i = object->count; i-- > 0;) {
        // Loading a scene asks for many keys that are absent, and the first letter settles most of those.
        if (object->items[i].key[0] == key[0] && strcmp(object->items[i].key, key) == 0) {
            return &object->items[i];
        }
    }
    return NULL;
}

bool pni_value_to_number(const pni_value* value, double* number)
{
    if (value->kind != PNI_INTEGER && value->kind != PNI_NUMBER) {
        return false;
    }
    *number = value->kind == PNI_INTEGER ? (double)value->integer : value->number;
    return true;
}

const char* pni_value_noun(pni_value_kind kind)
{
    static const char* const nouns[] = {
        [PNI_NULL] = "null",        [PNI_BOOLEAN] = "true or false", [PNI_INTEGER] = "a number",
        [PNI_NUMBER] = "a number",  [PNI_STRING] = "a string",       [PNI_LIST] = "a list",
        [PNI_OBJECT] = "an object",
    };
    return nouns[kind];
}

static int compare_members(const void* left, const void* right)
{
    const pni_value* a = *(const pni_value* const*)left;
    const pni_value* b = *(const pni_value* const*)right;
    int by_key = strcmp(a->key, b->key);
    return by_key ? by_key : (a > b) - (a < b);
}

static bool members_equal(const pni_value* a, const pni_value* b)
{
    const pni_value** sorted = pni_alloc(2 * a->count * sizeof(pni_value*));
    const pni_value** others = sorted + a->count;
    for (size_t i = 0; i < a->count; i++) {
        sorted[i] = &a->items[i];
        others[i] = &b->items[i];
    }
    pni_sort(sorted, a->count, sizeof(pni_value*), compare_members);
    pni_sort(others, a->count, sizeof(pni_value*), compare_members);
    bool equal = true;
    for (size_t i = 0; equal && i < a->count; i++) {
        equal = strcmp(sorted[i]->key, others[i]->key) == 0 && pni_value_equal(sorted[i], others[i]);
    }
    free(sorted);
    return equal;
}

bool pni_value_equal(const pni_value* a, const pni_value* b)
{
    if (a->kind >= PNI_LIST && b->kind >= PNI_LIST && (a->count == 0 || b->count == 0)) {
        return a->count == b->count;
    }
    if (a->kind != b->kind || (a->kind >= PNI_STRING && a->count != b->count)) {
        return false;
    }
    switch (a->kind) {
    case PNI_NULL:
        return true;
    case PNI_BOOLEAN:
        return a->boolean == b->boolean;
    case PNI_INTEGER:
    case PNI_NUMBER:
        return a->integer == b->integer; // a number's bits, which tell 0.0 from -0.0
    case PNI_STRING:
        return memcmp(a->string, b->string, a->count) == 0;
    case PNI_OBJECT:
        return members_equal(a, b);
    case PNI_LIST:
        break;
    }
    for (size_t i = 0; i < a->count; i++) {
        if (!pni_value_equal(&a->items[i], &b->items[i])) {
            return false;
        }
    }
    return true;
}

uint64_t pni_value_hash(uint64_t hash, const pni_value* value)
{
    hash = pni_hash(hash, &value->kind, sizeof value->kind);
    if (value->key) {
        hash = pni_hash(hash, value->key, strlen(value->key) + 1);
    }
    if (value->kind == PNI_BOOLEAN) {
        hash = pni_hash(hash, &value->boolean, sizeof value->boolean);
    } else if (value->kind == PNI_INTEGER || value->kind == PNI_NUMBER) {
        hash = pni_hash(hash, &value->integer, sizeof value->integer);
    } else if (value->kind == PNI_STRING) {
        hash = pni_hash(hash, value->string, value->count);
    }
    for (size_t i = 0; value->kind >= PNI_LIST && i < value->count; i++) {
        hash = pni_value_hash(hash, &value->items[i]);
    }
    return hash;
}

pni_value pni_value_text(const char* text)
{
    return (pni_value){.kind = PNI_STRING, .string = text, .count = strlen(text)};
}

pni_value pni_value_copy(const pni_value* value, pni_arena* arena)
{
    pni_value copy = *value;
    copy.key = value->key ? pni_arena_text(arena, value->key, strlen(value->key)) : NULL;
    if (value->kind == PNI_STRING) {
        copy.string = pni_arena_text(arena, value->string, value->count);
    } else if (value->kind >= PNI_LIST) {
        pni_value* items = pni_arena_alloc(arena, value->count * sizeof *items);
        for (size_t i = 0; i < value->count; i++) {
            items[i] = pni_value_copy(&value->items[i], arena);
        }
        copy.items = items;
    }
    return copy;
}

void pni_values_put(pni_values* members, const char* key, pni_value value)
{
    value.key = key;
    pni_push(*members, value);
}

pni_value pni_values_finish(pni_values* items, pni_value_kind kind, pni_arena* arena)
{
    pni_value whole = {.kind = kind, .count = items->count};
    if (items->count > 0) {
        size_t size = items->count * sizeof(pni_value);
        whole.items = memcpy(pni_arena_alloc(arena, size), items->items, size);
    }
    free(items->items);
    *items = (pni_values){0};
    return whole;
}

pni_value pni_value_reference(pn_entity entity, pni_arena* arena)
{
    if (!entity) {
        return (pni_value){0};
    }
    pni_value* member = pni_arena_alloc(arena, sizeof *member);
    *member = (pni_value){.kind = PNI_INTEGER, .key = PNI_ACTOR_KEY, .integer = (int64_t)entity};
    return (pni_value){.kind = PNI_OBJECT, .items = member, .count = 1};
}

pn_entity pni_value_entity(const pni_value* value)
{
    const pni_value* member = pni_value_member(value, PNI_ACTOR_KEY);
    return member && member->kind == PNI_INTEGER ? (pn_entity)member->integer : 0;
}
