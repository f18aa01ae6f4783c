// How a sound in 3D reaches the listener. It only presents: the simulation never reads what is found here.
#include "audio/audio.h"
#include "pinion/actor.h"
#include "scene/matrix.h"

static const double speed_of_sound = 343; // metres a second

// It changes whenever the actor or an ancestor is teleported.
static uint16_t jumps_of(const pn_world* world, pn_entity actor)
{
    uint16_t jumps = 0;
    for (; actor; actor = pn_actor_parent(world, actor)) {
        const pn_transform* transform = pn_get(world, actor, &pn_transform_type);
        jumps = (uint16_t)(jumps + (transform ? transform->internal.jumps : 0));
    }
    return jumps;
}

void pni_audio_hear_from(pn_world* world, pn_entity actor, pn_matrix pose)
{
    pni_ears* ears = &pni_audio_of(world)->ears;
    uint16_t jumps = jumps_of(world, actor);
    bool is_cut = actor != ears->actor || jumps != ears->jumps || ears->ticks != pn_world_ticks(world);
    *ears = (pni_ears){
        .position = pose.origin,
        .before = is_cut ? pose.origin : ears->position,
        .right = pn_vec3_normalize(pose.x),
        .actor = actor,
        .jumps = jumps,
        .ticks = pn_world_ticks(world) + 1,
    };
}

static double distance_between(pn_vec3 a, pn_vec3 b)
{
    return pni_vec3_length(pn_vec3_subtract(a, b));
}

// Both curves come down to exactly 0, so nothing is cut off at the end of its range.
static float gain_at(const pn_audio_source* source, double distance)
{
    double near = source->min_distance;
    double far = source->max_distance;
    if (!(distance < far) || distance <= near) {
        return distance < far ? 1 : 0;
    }
    double linear = (far - distance) / (far - near);
    return (float)(source->falloff == PN_FALLOFF_LINEAR ? linear : linear * near / distance);
}

static float pan_of(const pni_ears* ears, pn_vec3 place, double distance)
{
    const double widest = 0.8; // the far ear still hears some
    const double head = 0.5;   // what passes through it does not leap from ear to ear
    return (float)(widest * pn_vec3_dot(pn_vec3_subtract(place, ears->position), ears->right) /
                   fmax(distance, head));
}

// Each speed is away from the other. What outruns sound has been moved, and has not travelled.
static double shift_of(const pni_ears* ears, const pn_audio_source* source, pn_vec3 place, double seconds)
{
    pn_vec3 before = source->internal.place;
    double between = distance_between(before, ears->position);
    double own_speed = (distance_between(place, ears->position) - between) / seconds;
    double ears_speed = (between - distance_between(before, ears->before)) / seconds;
    if (!(fabs(own_speed) < speed_of_sound && fabs(ears_speed) < speed_of_sound)) {
        return source->internal.shift;
    }
    double heard = speed_of_sound - source->doppler * ears_speed;
    double sent = fmax(speed_of_sound + source->doppler * own_speed, 1);
    return PNI_CLAMP(heard / sent, 0.5, 2);
}

static void follow_motion(const pn_world* world, const pni_ears* ears, pni_playing* playing)
{
    const double settling_seconds = 0.05; // uneven steps would warble
    double seconds = 1.0 / pn_world_settings(world)->tick_rate;
    pn_audio_source* source = playing->source;
    pn_entity actor = playing->entity ? pn_actor_of(world, playing->entity) : 0;
    pn_vec3 place = actor ? pn_transform_world_position(world, actor) : source->internal.place;
    uint16_t jumps = jumps_of(world, actor);
    if (source->internal.placed_ticks == 0 || source->internal.placed_ticks != pn_world_ticks(world)) {
        source->internal.shift = 1;
    } else if (jumps == source->internal.jumps) {
        double change = shift_of(ears, source, place, seconds) - source->internal.shift;
        source->internal.shift += (float)(change * seconds / (seconds + settling_seconds));
    }
    source->internal.place = place;
    source->internal.jumps = jumps;
    source->internal.placed_ticks = pn_world_ticks(world) + 1;
    source->internal.lag += playing->waits ? 0 : (float)(seconds * (1 - source->internal.shift));
}

void pni_source_locate(const pn_world* world, const pni_audio* self, pni_playing* playing)
{
    const pn_audio_source* source = playing->source;
    playing->heard = (pni_hearing){.gain = 1, .shift = 1};
    if (!source->spatial) {
        return;
    }
    follow_motion(world, &self->ears, playing);
    double distance = distance_between(source->internal.place, self->ears.position);
    float pan = pan_of(&self->ears, source->internal.place, distance);
    playing->heard =
        (pni_hearing){gain_at(source, distance), isfinite(pan) ? pan : 0, source->internal.shift};
}
