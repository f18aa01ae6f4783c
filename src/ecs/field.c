#include "ecs/field.h"

#include "base/numbers.h"
#include "base/text.h"

#include <float.h>
#include <math.h>
#include <string.h>

void pn_text_set(char** field, const char* text)
{
    char* copy = text && text[0] ? pni_copy_text(text) : NULL;
    free(*field);
    *field = copy;
}

const pn_field* pni_fields(const pn_type* type)
{
    static const pn_field none = {0};
    return type->fields ? type->fields : &none;
}

const pn_field* pni_field_find(const pn_type* type, const char* name)
{
    for (const pn_field* field = pni_fields(type); field->name; field++) {
        if (field->name[0] == name[0] && strcmp(field->name, name) == 0) {
            return field;
        }
    }
    return NULL;
}

// The least mask is ~0xFFFFFFFF, as Lua's wider integers have it.
double pni_field_clamp(const pn_field* field, double number)
{
    if (field->flags & PN_FIELD_BITS) {
        return PNI_CLAMP(number, -1.0 - UINT32_MAX, UINT32_MAX);
    }
    if (field->max < field->min) {
        number = PNI_MAX(number, field->min); // only a positive minimum was given
    } else if (field->min != 0 || field->max != 0) {
        number = PNI_CLAMP(number, field->min, field->max);
    }
    return field->kind == PN_INT ? PNI_CLAMP(number, INT32_MIN, INT32_MAX)
                                 : PNI_CLAMP(number, -FLT_MAX, FLT_MAX);
}

static pn_color initial_color(uint32_t initial)
{
    uint32_t rgba = initial > UINT8_MAX ? initial : initial * 0x01010101u;
    return (pn_color){(uint8_t)(rgba >> 24), (uint8_t)(rgba >> 16), (uint8_t)(rgba >> 8), (uint8_t)rgba};
}

void pni_fields_init(const pn_type* type, void* data)
{
    for (const pn_field* field = pni_fields(type); field->name; field++) {
        void* target = (char*)data + field->offset;
        if (field->flags & PN_FIELD_ALIAS && field->initial == 0) {
            continue;
        }
        if (field->kind == PN_BOOL) {
            *(bool*)target = field->initial != 0;
        } else if (field->kind == PN_INT || field->kind == PN_ENUM) {
            pni_put_integer(target, field->initial);
        } else if (field->kind == PN_COLOR) {
            *(pn_color*)target = initial_color((uint32_t)field->initial);
        }
        for (size_t i = 0; i < pni_float_count(field); i++) {
            ((float*)target)[i] = (float)field->initial;
        }
    }
}

static const char* choice_name(const pn_field* field, int32_t choice)
{
    for (int32_t i = 0; field->choices && field->choices[i]; i++) {
        if (pni_first_choice(field) + i == choice) {
            return field->choices[i];
        }
    }
    return NULL;
}

void pni_fields_clamp(const pn_type* type, void* data)
{
    for (const pn_field* field = pni_fields(type); field->name; field++) {
        void* target = (char*)data + field->offset;
        if (field->kind == PN_INT && !choice_name(field, *(int32_t*)target)) {
            *(int32_t*)target = (int32_t)pni_field_clamp(field, *(int32_t*)target);
        }
        for (size_t i = 0; i < pni_float_count(field); i++) {
            float* number = (float*)target + i;
            *number = (float)(isnan(*number) ? field->initial : pni_field_clamp(field, *number));
        }
    }
}

static pni_value text_value(const char* text)
{
    return (pni_value){.kind = PNI_STRING, .string = text ? text : "", .count = text ? strlen(text) : 0};
}

pni_value pni_field_read(const pn_field* field, const void* data, pni_value axes[3])
{
    const void* source = (const char*)data + field->offset;
    const float* floats = source;
    switch (field->kind) {
    case PN_BOOL:
        return (pni_value){.kind = PNI_BOOLEAN, .boolean = *(const bool*)source};
    case PN_INT:
        if (choice_name(field, *(const int32_t*)source)) {
            return text_value(choice_name(field, *(const int32_t*)source));
        }
        return (pni_value){.kind = PNI_INTEGER,
                           .integer = field->flags & PN_FIELD_BITS ? (int64_t) * (const uint32_t*)source
                                                                   : *(const int32_t*)source};
    case PN_FLOAT:
        return (pni_value){.kind = PNI_NUMBER, .number = floats[0]};
    case PN_ENUM:
        return text_value(choice_name(field, *(const int32_t*)source));
    case PN_TEXT:
        return text_value(*(char* const*)source);
    case PN_ROTATION:
        if (floats[0] == 0 && floats[1] == 0) {
            return (pni_value){.kind = PNI_NUMBER, .number = floats[2]};
        }
        break;
    case PN_VEC2:
    case PN_VEC3:
        break;
    case PN_COLOR:
    case PN_ENTITY:
    case PN_LIST:
        return (pni_value){0};
    }
    for (size_t i = 0; i < pni_float_count(field); i++) {
        axes[i] = (pni_value){.kind = PNI_NUMBER, .number = floats[i]};
    }
    return (pni_value){.kind = PNI_LIST, .items = axes, .count = pni_float_count(field)};
}
