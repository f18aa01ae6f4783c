#include "scene/units.h"

#include "base/memory.h"

#include <math.h>

typedef struct units {
    const float* pixels_per_meter;
} units;

static const pn_type units_type = {PN_TYPE(units, "Units")};

void pni_units_follow(pn_world* world, const float* pixels_per_meter)
{
    ((units*)pn_resource_add(world, &units_type))->pixels_per_meter = pixels_per_meter;
}

float pni_pixels_per_meter(const pn_world* world)
{
    const units* self = pn_resource(world, &units_type);
    if (!self || isnan(*self->pixels_per_meter)) {
        return PNI_DEFAULT_PIXELS_PER_METER;
    }
    return PNI_CLAMP(*self->pixels_per_meter, PNI_MIN_PIXELS_PER_METER, PNI_MAX_PIXELS_PER_METER);
}
