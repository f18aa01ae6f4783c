// What a struct owns through its fields, and copies of it.
#include "base/json.h"
#include "ecs/field.h"

#include <math.h>
#include <string.h>

#define BARE(structure, field_kind, noun)                                             \
    {                                                                                 \
        PN_TYPE(structure, "a list"),                                                 \
            PN_FIELDS({.name = (noun), .kind = (field_kind), .flags = PN_FIELD_BARE}) \
    }

const pn_type pn_vec2_item = BARE(pn_vec2, PN_VEC2, "point");
const pn_type pn_vec3_item = BARE(pn_vec3, PN_VEC3, "point");
const pn_type pn_color_item = BARE(pn_color, PN_COLOR, "color");
const pn_type pn_int_item = BARE(int32_t, PN_INT, "number");
const pn_type pn_float_item = BARE(float, PN_FLOAT, "number");
const pn_type pn_text_item = BARE(char*, PN_TEXT, "text");

static void* item_at(const pn_list* list, const pn_type* element, size_t index)
{
    return (char*)list->items + index * element->size;
}

// The capacity is the count rounded up to a power of two, so it needs no member.
void* pn_list_add(pn_list* list, const pn_type* element)
{
    if ((list->count & (list->count - 1)) == 0) {
        list->items = pni_resize(list->items, PNI_MAX(2 * list->count, 1) * element->size);
    }
    void* item = memset(item_at(list, element, list->count++), 0, element->size);
    pni_fields_init(element, item);
    return item;
}

void pn_list_remove(pn_list* list, const pn_type* element, size_t index)
{
    if (index < list->count) {
        pn_struct_release(element, item_at(list, element, index));
        list->count--;
        memmove(item_at(list, element, index), item_at(list, element, index + 1),
                (list->count - index) * element->size);
    }
}

void pn_list_clear(pn_list* list, const pn_type* element)
{
    for (size_t i = 0; i < list->count; i++) {
        pn_struct_release(element, item_at(list, element, i));
    }
    free(list->items);
    *list = (pn_list){0};
}

void pn_struct_release(const pn_type* type, void* data)
{
    for (const pn_field* field = pni_fields(type); field->name; field++) {
        void* target = (char*)data + field->offset;
        if (field->kind == PN_TEXT) {
            pn_text_set(target, NULL);
        } else if (field->kind == PN_LIST) {
            pn_list_clear(target, field->element);
        }
    }
}

void pni_fields_copy(const pn_type* type, void* to, const void* from)
{
    for (const pn_field* field = pni_fields(type); field->name; field++) {
        void* target = (char*)to + field->offset;
        const void* source = (const char*)from + field->offset;
        if (field->kind == PN_TEXT) {
            pn_text_set(target, *(char* const*)source);
        } else if (field->kind == PN_LIST) {
            pn_list_clear(target, field->element);
            for (size_t i = 0; i < ((const pn_list*)source)->count; i++) {
                pni_fields_copy(field->element, pn_list_add(target, field->element),
                                item_at(source, field->element, i));
            }
        } else {
            memcpy(target, source, pni_field_size(field->kind));
        }
    }
}

void pni_fields_remap(const pn_type* type, void* data, pn_entity (*map)(void* context, pn_entity entity),
                      void* context)
{
    for (const pn_field* field = pni_fields(type); field->name; field++) {
        void* target = (char*)data + field->offset;
        if (field->kind == PN_ENTITY) {
            *(pn_entity*)target = map(context, *(pn_entity*)target);
        }
        for (size_t i = 0; field->kind == PN_LIST && i < ((pn_list*)target)->count; i++) {
            pni_fields_remap(field->element, item_at(target, field->element, i), map, context);
        }
    }
}

static pni_value tidy_number(pni_value value)
{
    if (value.kind != PNI_NUMBER) {
        return value;
    }
    bool is_whole = value.number == trunc(value.number) && fabs(value.number) < 1e7;
    return is_whole ? (pni_value){.kind = PNI_INTEGER, .integer = (int64_t)value.number}
                    : (pni_value){.kind = PNI_NUMBER, .number = pni_shortest_float((float)value.number)};
}

static pni_value capture_item(const pn_type* element, const void* item, pni_arena* arena)
{
    if (pni_is_bare(element)) {
        return pni_field_capture(element->fields, item, arena);
    }
    pni_values members = {0};
    for (const pn_field* field = pni_fields(element); field->name; field++) {
        if (!(field->flags & (PN_FIELD_ALIAS | PN_FIELD_TRANSIENT))) {
            pni_values_put(&members, field->name, pni_field_capture(field, item, arena));
        }
    }
    return pni_values_finish(&members, PNI_OBJECT, arena);
}

pni_value pni_field_capture(const pn_field* field, const void* data, pni_arena* arena)
{
    const void* source = (const char*)data + field->offset;
    if (field->kind == PN_ENTITY) {
        return pni_value_reference(*(const pn_entity*)source, arena);
    }
    pni_value axes[3];
    pni_value read = pni_field_read(field, data, axes);
    if (read.kind != PNI_LIST && read.kind != PNI_NULL) {
        return read.kind == PNI_STRING ? pni_value_copy(&read, arena) : tidy_number(read);
    }
    pni_values items = {0};
    for (size_t i = 0; i < read.count; i++) {
        pni_push(items, tidy_number(read.items[i]));
    }
    for (size_t i = 0; field->kind == PN_COLOR && i < sizeof(pn_color); i++) {
        pni_push(items, ((pni_value){.kind = PNI_INTEGER, .integer = ((const uint8_t*)source)[i]}));
    }
    for (size_t i = 0; field->kind == PN_LIST && i < ((const pn_list*)source)->count; i++) {
        pni_push(items, capture_item(field->element, item_at(source, field->element, i), arena));
    }
    return pni_values_finish(&items, PNI_LIST, arena);
}
