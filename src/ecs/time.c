// The scale of game time.
#include "pinion/time.h"

#include "ecs/storage.h"

void pn_time_set_scale(pn_world* world, float scale)
{
    if (scale >= 0 && scale <= PN_MAX_TIME_SCALE) {
        world->time.next_scale = scale;
    } else {
        pn_log(world, PN_LOG_WARNING, "a time scale must be from 0 to %d; it is ignored", PN_MAX_TIME_SCALE);
    }
}

float pn_time_scale(const pn_world* world)
{
    return world->time.next_scale;
}

void pn_time_set_paused(pn_world* world, bool paused)
{
    world->time.paused = paused;
}

bool pn_time_paused(const pn_world* world)
{
    return world->time.paused;
}

float pn_time_unscaled_delta(const pn_world* world)
{
    bool in_frame = world->phase == PN_PHASE_FRAME || world->phase == PN_PHASE_RENDER;
    return in_frame ? world->frame_seconds : 1.0f / (float)world->settings.tick_rate;
}

float pn_world_delta(const pn_world* world)
{
    return pn_time_unscaled_delta(world) * world->time.scale;
}

double pni_world_tick_seconds(const pn_world* world)
{
    return (double)world->time.scale / world->settings.tick_rate;
}

double pn_time_elapsed(const pn_world* world)
{
    return world->time.elapsed;
}

float pni_world_blend(const pn_world* world)
{
    return world->time.blend;
}

void pni_world_set_blend(pn_world* world, float blend)
{
    world->time.blend = PNI_CLAMP(blend, 0, 1);
}

bool pni_world_is_rewinding(const pn_world* world)
{
    return world->time.is_rewinding;
}

void pni_world_set_rewinding(pn_world* world, bool on)
{
    world->time.is_rewinding = on;
}
