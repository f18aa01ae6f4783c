// Keeps from Box2D the numbers that it would assert on.
#include "ecs/field.h"
#include "physics2d/physics.h"

#include <string.h>

// A mass much nearer to zero has no inverse in a float.
static const float least_density = 1e-6f;
static const float least_mass = 1e-6f;

bool pni_physics_accepts(pn_world* world, const char* what, pn_vec2 value, float limit)
{
    if (pni_within(value, limit)) {
        return true;
    }
    if (isfinite(value.x) && isfinite(value.y)) {
        pn_log(world, PN_LOG_WARNING, "%s must lie between -%g and %g; it is ignored", what, limit, limit);
    } else {
        pn_log(world, PN_LOG_WARNING, "%s must be finite, not %s; it is ignored", what,
               isnan(value.x) || isnan(value.y) ? "NaN" : "infinite");
    }
    return false;
}

static void check_choice(pn_world* world, const pn_type* type, const pn_field* field, int32_t* choice)
{
    for (int32_t i = 0; field->choices[i]; i++) {
        if (*choice == i) {
            return;
        }
    }
    pn_log(world, PN_LOG_WARNING, "\"%s\" of %s cannot be %d, so \"%s\" is used instead", field->name,
           type->name, *choice, field->choices[0]);
    *choice = 0;
}

static void warn_of_range(pn_world* world, const pn_type* type, const pn_field* field, const void* used)
{
    const float* numbers = used;
    if (field->kind == PN_VEC2) {
        pn_log(world, PN_LOG_WARNING, "\"%s\" of %s is out of range, so (%g, %g) is used instead",
               field->name, type->name, numbers[0], numbers[1]);
    } else {
        pn_log(world, PN_LOG_WARNING, "\"%s\" of %s is out of range, so %g is used instead", field->name,
               type->name, field->kind == PN_INT ? (double)*(const int32_t*)used : numbers[0]);
    }
}

void pni_physics_bring_into_range(pn_world* world, const pn_type* type, void* data, const void* given)
{
    pni_fields_clamp(type, data);
    for (const pn_field* field = type->fields; field->name; field++) {
        void* used = (char*)data + field->offset;
        if (field->kind == PN_ENUM) {
            check_choice(world, type, field, used);
        } else if (!(field->flags & PN_FIELD_ALIAS) &&
                   memcmp(used, (const char*)given + field->offset, field->size) != 0) {
            warn_of_range(world, type, field, used);
        }
    }
}

void pni_rigidbody_bring_into_range(pn_world* world, pn_rigidbody* rigidbody)
{
    const pn_rigidbody given = *rigidbody;
    if (rigidbody->density > 0 && rigidbody->density < least_density) {
        rigidbody->density = least_density;
    }
    if (rigidbody->mass > 0 && rigidbody->mass < least_mass) {
        rigidbody->mass = least_mass;
    }
    pni_physics_bring_into_range(world, &pn_rigidbody_type, rigidbody, &given);
}
