// Finding the mistakes in a game's field tables that would otherwise corrupt its data without a word.
#include "ecs/field.h"
#include "ecs/world.h"

size_t pni_field_size(pn_field_kind kind)
{
    static const size_t sizes[] = {
        [PN_BOOL] = sizeof(bool),        [PN_INT] = sizeof(int32_t),      [PN_FLOAT] = sizeof(float),
        [PN_ENUM] = sizeof(int32_t),     [PN_TEXT] = sizeof(char*),       [PN_VEC2] = sizeof(pn_vec2),
        [PN_VEC3] = sizeof(pn_vec3),     [PN_ROTATION] = sizeof(pn_vec3), [PN_COLOR] = sizeof(pn_color),
        [PN_ENTITY] = sizeof(pn_entity), [PN_LIST] = sizeof(pn_list),
    };
    return sizes[kind];
}

// The types that lead to a list's element, which may be one of them.
typedef struct outer_type {
    const pn_type* type;
    const struct outer_type* outer;
} outer_type;

static void check(const pn_type* type, const outer_type* outer)
{
    for (const outer_type* link = outer; link; link = link->outer) {
        if (link->type == type) {
            return;
        }
    }
    for (const pn_field* field = pni_fields(type); field->name; field++) {
        if (field->size != 0 && field->size != pni_field_size(field->kind)) {
            pni_die("\"%s\" of %s has %zu bytes, but its kind of field has %zu; see pn_field_kind",
                    field->name, type->name, field->size, pni_field_size(field->kind));
        }
        if ((field->kind == PN_ENUM && !field->choices) || (field->kind == PN_LIST && !field->element)) {
            pni_die("\"%s\" of %s needs its `%s`", field->name, type->name,
                    field->kind == PN_ENUM ? "choices" : "element");
        }
        if (field->kind == PN_LIST) {
            check(field->element, &(outer_type){type, outer});
        }
    }
}

void pni_type_check(const pn_type* type)
{
    check(type, NULL);
}
