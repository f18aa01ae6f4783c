// Keeps from Jolt the numbers that it cannot work with, and says whose they were.
#include "ecs/field.h"
#include "physics3d/physics.h"

void pni_physics3d_warn(pn_world* world, pn_entity entity, const pn_type* type, const char* format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char* complaint = pni_format_list(format, arguments);
    va_end(arguments);
    pn_log(world, PN_LOG_WARNING, "the %s of \"%.64s\" %s", type->name,
           pn_actor_name(world, pn_actor_of(world, entity)), complaint);
    free(complaint);
}

static void mend_choice(const pn_field* field, int32_t* choice)
{
    int32_t count = 0;
    while (field->choices[count]) {
        count++;
    }
    *choice = *choice >= 0 && *choice < count ? *choice : 0;
}

void pni_physics3d_take_fields(pn_world* world, pn_entity entity, const pn_type* type, void* data, void* seen)
{
    memcpy(seen, data, type->size);
    pni_fields_clamp(type, data);
    for (const pn_field* field = type->fields; field->name; field++) {
        void* used = (char*)data + field->offset;
        if (field->kind == PN_ENUM) {
            mend_choice(field, used);
        }
        if (memcmp(used, (char*)seen + field->offset, field->size) == 0) {
            continue;
        }
        if (field->min != field->max) {
            pni_physics3d_warn(world, entity, type,
                               "has \"%s\" out of range, so a value from %g to %g is used", field->name,
                               field->min, field->max);
        } else {
            pni_physics3d_warn(world, entity, type, "has \"%s\" out of range, so another value is used",
                               field->name);
        }
    }
    memcpy(seen, data, type->size);
}

bool pni_physics3d_accepts(pn_world* world, pn_entity entity, const char* what, pn_vec3 value)
{
    if (pni_within3d(value, PNI_MAX_AMOUNT3D)) {
        return true;
    }
    if (entity) {
        pn_log(world, PN_LOG_WARNING, "%s for \"%.64s\" must be finite and within %g; it is ignored", what,
               pn_actor_name(world, pn_actor_of(world, entity)), PNI_MAX_AMOUNT3D);
    } else {
        pn_log(world, PN_LOG_WARNING, "%s must be finite and within %g; it is ignored", what,
               PNI_MAX_AMOUNT3D);
    }
    return false;
}
