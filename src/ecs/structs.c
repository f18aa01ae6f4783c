// Copying and comparing whole structs, whose members need not all be fields.
#include "ecs/field.h"
#include "ecs/storage.h"

bool pni_owns_memory(const pn_type* type)
{
    for (const pn_field* field = pni_fields(type); field->name; field++) {
        if (field->kind == PN_TEXT || field->kind == PN_LIST) {
            return true;
        }
    }
    return false;
}

static const void* item_at(const pn_list* list, const pn_type* element, size_t index)
{
    return (const char*)list->items + index * element->size;
}

static pn_list duplicate_list(const pn_list* list, const pn_type* element)
{
    pn_list copy = {0};
    for (size_t i = 0; i < list->count; i++) {
        pni_duplicate(element, pn_list_add(&copy, element), item_at(list, element, i));
    }
    return copy;
}

void* pni_duplicate(const pn_type* type, void* to, const void* from)
{
    if (!from) {
        pni_fields_init(type, memset(to, 0, type->size));
        return to;
    }
    size_t copied = pni_copied_size(type);
    memcpy(to, from, copied);
    memset((char*)to + copied, 0, type->size - copied);
    for (const pn_field* field = pni_fields(type); field->name; field++) {
        void* member = (char*)to + field->offset;
        if (field->flags & PN_FIELD_ALIAS) {
            continue;
        }
        if (field->kind == PN_TEXT && *(char**)member) {
            *(char**)member = pni_copy_text(*(char**)member);
        } else if (field->kind == PN_LIST) {
            *(pn_list*)member = duplicate_list(member, field->element);
        }
    }
    return to;
}

static bool equal_text(const char* a, const char* b)
{
    return strcmp(a ? a : "", b ? b : "") == 0;
}

static bool equal_lists(const pn_list* a, const pn_list* b, const pn_type* element)
{
    bool equal = a->count == b->count;
    for (size_t i = 0; equal && i < a->count; i++) {
        equal = pni_equal(element, item_at(a, element, i), item_at(b, element, i));
    }
    return equal;
}

// Numbers are compared by their bits, so that a NaN equals itself.
static bool equal_members(const pn_field* field, const void* a, const void* b)
{
    switch (field->kind) {
    case PN_TEXT:
        return equal_text(*(char* const*)a, *(char* const*)b);
    case PN_LIST:
        return equal_lists(a, b, field->element);
    case PN_BOOL:
        return *(const bool*)a == *(const bool*)b;
    case PN_INT:
    case PN_FLOAT:
    case PN_ENUM:
    case PN_COLOR:
        return memcmp(a, b, sizeof(int32_t)) == 0;
    case PN_VEC2:
        return memcmp(a, b, sizeof(pn_vec2)) == 0;
    case PN_VEC3:
    case PN_ROTATION:
        return memcmp(a, b, sizeof(pn_vec3)) == 0;
    case PN_ENTITY:
        return *(const pn_entity*)a == *(const pn_entity*)b;
    }
    return false;
}

bool pni_equal(const pn_type* type, const void* a, const void* b)
{
    const pn_field* field = pni_fields(type);
    if (!field->name) {
        return memcmp(a, b, type->size) == 0;
    }
    while (field->name &&
           equal_members(field, (const char*)a + field->offset, (const char*)b + field->offset)) {
        field++;
    }
    return !field->name;
}

void pn_struct_init(const pn_type* type, void* data)
{
    memset(data, 0, type->size);
    pni_fields_init(type, data);
}

void* pni_struct_create(const pn_type* type)
{
    return type ? pni_duplicate(type, pni_alloc(type->size), NULL) : NULL;
}

void pni_struct_destroy(const pn_type* type, void* data)
{
    if (data) {
        pn_struct_release(type, data);
        free(data);
    }
}
