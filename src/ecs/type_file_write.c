#include "ecs/field.h"
#include "ecs/type_file.h"

#include <math.h>

const pn_type* const pni_plain_items[PNI_PLAIN_ITEM_COUNT] = {&pn_vec2_item, &pn_vec3_item,  &pn_color_item,
                                                              &pn_int_item,  &pn_float_item, &pn_text_item};

typedef struct writer {
    PNI_ARRAY(const pn_type*) types; // the plain items, and then the file's
    pni_arena arena;
} writer;

static void put_whole(pni_values* members, const char* key, size_t number)
{
    pni_values_put(members, key, (pni_value){.kind = PNI_INTEGER, .integer = (int64_t)number});
}

static void put_number(pni_values* members, const char* key, double number)
{
    if (isinf(number)) {
        pni_values_put(members, key, pni_value_text(number > 0 ? "inf" : "-inf"));
    } else if (number != 0 && !isnan(number)) {
        pni_values_put(members, key, (pni_value){.kind = PNI_NUMBER, .number = number});
    }
}

static void put_text(pni_values* members, const char* key, const char* text)
{
    if (text) {
        pni_values_put(members, key, pni_value_text(text));
    }
}

static size_t index_of(writer* self, const pn_type* element)
{
    for (size_t i = 0; i < self->types.count; i++) {
        if (self->types.items[i] == element) {
            return i;
        }
    }
    pni_push(self->types, element);
    return self->types.count - 1;
}

static pni_value describe_field(writer* self, const pn_field* field)
{
    pni_values members = {0};
    put_text(&members, "name", field->name);
    put_whole(&members, "kind", field->kind);
    put_whole(&members, "offset", field->offset);
    put_number(&members, "initial", field->initial);
    put_number(&members, "min", field->min);
    put_number(&members, "max", field->max);
    put_number(&members, "precision", field->precision);
    put_text(&members, "unit", field->unit);
    put_text(&members, "doc", field->doc);
    put_whole(&members, "asset", field->asset);
    put_whole(&members, "flags", field->flags);
    if (field->kind == PN_LIST) {
        put_whole(&members, "element", index_of(self, field->element));
    }
    if (field->choices) {
        pni_values choices = {0};
        for (const char* const* choice = field->choices; *choice; choice++) {
            pni_push(choices, pni_value_text(*choice));
        }
        pni_values_put(&members, "choices", pni_values_finish(&choices, PNI_LIST, &self->arena));
    }
    return pni_values_finish(&members, PNI_OBJECT, &self->arena);
}

static pni_value describe_type(writer* self, const pn_type* type)
{
    pni_values fields = {0};
    for (const pn_field* field = pni_fields(type); field->name; field++) {
        pni_push(fields, describe_field(self, field));
    }
    pni_values members = {0};
    put_text(&members, "name", type->name ? type->name : "item");
    put_text(&members, "doc", type->doc);
    put_whole(&members, "size", type->size);
    put_whole(&members, "replicated", type->replicated);
    put_text(&members, "makes_image", type->makes_image);
    pni_values_put(&members, "fields", pni_values_finish(&fields, PNI_LIST, &self->arena));
    return pni_values_finish(&members, PNI_OBJECT, &self->arena);
}

pni_bytes pni_type_file_write(const pn_type* const* components, size_t count)
{
    writer self = {0};
    for (size_t i = 0; i < PNI_PLAIN_ITEM_COUNT + count; i++) {
        pni_push(self.types,
                 i < PNI_PLAIN_ITEM_COUNT ? pni_plain_items[i] : components[i - PNI_PLAIN_ITEM_COUNT]);
    }
    pni_values types = {0};
    for (size_t i = PNI_PLAIN_ITEM_COUNT; i < self.types.count; i++) {
        pni_push(types, describe_type(&self, self.types.items[i]));
    }
    pni_values members = {0};
    put_whole(&members, "version", PNI_TYPE_FILE_VERSION);
    put_whole(&members, "components", count);
    pni_values_put(&members, "types", pni_values_finish(&types, PNI_LIST, &self.arena));
    pni_value root = pni_values_finish(&members, PNI_OBJECT, &self.arena);
    pni_bytes text = pni_json_format(&root);
    pni_arena_free(&self.arena);
    free(self.types.items);
    return text;
}
