// Reading and writing any struct through its field table.
#pragma once

#include "base/value.h"
#include "pinion/world.h"

/// Never NULL: a type without fields gives an empty table.
const pn_field* pni_fields(const pn_type* type);

const pn_field* pni_field_find(const pn_type* type, const char* name);

size_t pni_field_size(pn_field_kind kind);

static inline bool pni_is_bare(const pn_type* element)
{
    return pni_fields(element)->flags & PN_FIELD_BARE;
}

/// The text of a PN_TEXT field.
static inline const char* pni_text_of(const char* field)
{
    return field ? field : "";
}

/// What a field's first word stands for. An integer's words stand for the numbers that follow its range.
static inline int32_t pni_first_choice(const pn_field* field)
{
    return field->kind == PN_INT ? (int32_t)field->max + 1 : 0;
}

/// How many floats the member is.
static inline size_t pni_float_count(const pn_field* field)
{
    switch (field->kind) {
    case PN_FLOAT:
        return 1;
    case PN_VEC2:
        return 2;
    case PN_VEC3:
    case PN_ROTATION:
        return 3;
    default:
        return 0;
    }
}

/// Writes a PN_INT or a PN_ENUM. `number` has been clamped.
static inline void pni_put_integer(void* target, double number)
{
    *(uint32_t*)target = (uint32_t)(int64_t)number;
}

/// How many bytes of a struct, from its start, may pass to another instance.
static inline size_t pni_copied_size(const pn_type* type)
{
    return type->internal_offset ? type->internal_offset : type->size;
}

/// Ends the process, with the cause, if the field table does not fit its struct.
void pni_type_check(const pn_type* type);

/// Fills zeroed memory with the type's defaults.
void pni_fields_init(const pn_type* type, void* data);

/// A struct of the type's defaults on the heap. NULL for a NULL type.
void* pni_struct_create(const pn_type* type);
void pni_struct_destroy(const pn_type* type, void* data);

/// Copies the fields into a struct that has been initialised.
void pni_fields_copy(const pn_type* type, void* to, const void* from);

/// Replaces each entity in the fields.
void pni_fields_remap(const pn_type* type, void* data, pn_entity (*map)(void* context, pn_entity entity),
                      void* context);

/// The value borrows from `data`, and a vector from `axes`. A colour, an entity or a list gives null.
pni_value pni_field_read(const pn_field* field, const void* data, pni_value axes[3]);

/// Any field as a file would have it, but for references, which stay in their live form. Floats have their
/// shortest digits, and whole ones are integers.
pni_value pni_field_capture(const pn_field* field, const void* data, pni_arena* arena);

/// Stores a value that came from `file`, or from the running script if that is NULL. A value of the wrong
/// type is a fault, changes nothing and gives false; one out of range is clamped, with a warning. With a NULL
/// `world`, nothing is said.
bool pni_field_write(pn_world* world, const pn_type* type, const pn_field* field, void* data,
                     const pni_value* value, const char* file);

/// Writes each member of an object to its field. Keys that are neither fields nor among `other_keys`,
/// which ends with NULL, get a hint.
void pni_fields_load(pn_world* world, const pn_type* type, void* data, const pni_value* object,
                     const char* file, const char* const* other_keys);

/// Reads "#rrggbb", with or without alpha. False, and `color` is left alone, for any other text.
bool pni_parse_color(const char* text, pn_color* color);

/// The nearest number that the field can hold.
double pni_field_clamp(const pn_field* field, double number);

/// Brings numbers that C code wrote directly back into their ranges. NaN becomes the default.
void pni_fields_clamp(const pn_type* type, void* data);
