#include "anim/sample.h"

#include "pinion/easing.h"

#include <math.h>

pni_amount pni_track_key(const pni_track* track, size_t key, bool words)
{
    if (words) {
        return (pni_amount){.text = track->texts[key], .count = 1, .kind = PNI_WORDS};
    }
    pni_amount amount = {
        .count = (uint8_t)track->width, .kind = track->flags ? PNI_FLAG : PNI_NUMBERS, .whole = track->whole};
    for (int i = 0; i < track->width; i++) {
        amount.numbers[i] = track->numbers[key * (size_t)track->width + (size_t)i];
    }
    return amount;
}

// How many keys lie at this time or before.
static size_t keys_until(const pni_track* track, double time)
{
    size_t low = 0;
    for (size_t high = track->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (track->times[middle] <= time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// Spells a rotation as near to its neighbour as it can be.
static void align(pni_amount* rotation, const pni_amount* neighbour)
{
    double dot = 0;
    for (int i = 0; i < rotation->count; i++) {
        dot += rotation->numbers[i] * neighbour->numbers[i];
    }
    for (int i = 0; i < rotation->count; i++) {
        double* number = &rotation->numbers[i];
        *number = rotation->count == PNI_QUATERNION_AXES ? copysign(1, dot) * *number
                                                         : pni_degrees_near(*number, neighbour->numbers[i]);
    }
}

// At the middle of three keys. The harmonic mean of the two slopes keeps the curve between its keys, and it
// is level at a peak, beside a jump and at either end of the track.
static double slope_between(const double times[3], const pni_amount values[3], int axis)
{
    if (times[0] == times[1] || times[1] == times[2]) {
        return 0;
    }
    double in = (values[1].numbers[axis] - values[0].numbers[axis]) / (times[1] - times[0]);
    double out = (values[2].numbers[axis] - values[1].numbers[axis]) / (times[2] - times[1]);
    return in * out > 0 ? 2 * in * out / (in + out) : 0;
}

// Hermite's curve from this key to the next.
static pni_amount follow_curve(const pni_track* track, size_t key, double share, bool rotation)
{
    size_t around[] = {key - (key > 0), key, key + 1, PNI_MIN(key + 2, track->count - 1)};
    double times[PNI_COUNT(around)];
    pni_amount values[PNI_COUNT(around)];
    for (size_t i = 0; i < PNI_COUNT(around); i++) {
        times[i] = track->times[around[i]];
        values[i] = pni_track_key(track, around[i], false);
    }
    // Tangents that are given belong to the numbers as they are.
    if (rotation && !track->tangents) {
        align(&values[0], &values[1]);
        align(&values[2], &values[1]);
        align(&values[3], &values[2]);
    }
    const double* given = track->tangents ? track->tangents + (2 * key + 1) * (size_t)track->width : NULL;
    double span = times[2] - times[1];
    double rest = 1 - share;
    pni_amount amount = {.count = (uint8_t)track->width};
    for (int i = 0; i < track->width; i++) {
        double out = given && !isnan(given[i]) ? given[i] : slope_between(times, values, i);
        double in = given && !isnan(given[track->width + i]) ? given[track->width + i]
                                                             : slope_between(times + 1, values + 1, i);
        double way = values[2].numbers[i] - values[1].numbers[i];
        amount.numbers[i] = values[1].numbers[i] + way * share * share * (3 - 2 * share) +
                            span * share * rest * (rest * out - share * in);
    }
    return amount;
}

pni_amount pni_track_sample(const pni_track* track, double time, bool words, bool rotation)
{
    double slack = pni_time_slack(time);
    size_t next = keys_until(track, time + slack);
    size_t key = next - (next > 0);
    pni_amount from = pni_track_key(track, key, words);
    bool holds = next == 0 || next == track->count || time - slack <= track->times[key];
    if (holds || track->interpolation == PNI_STEP || from.kind != PNI_NUMBERS) {
        return from;
    }
    double share = (time - track->times[key]) / (track->times[next] - track->times[key]);
    share = track->easings ? pn_ease((pn_easing)track->easings[next], share) : share;
    if (track->interpolation == PNI_CUBIC) {
        return follow_curve(track, key, share, rotation);
    }
    pni_amount to = pni_track_key(track, next, false);
    return pni_amount_mix(&from, &to, share, rotation);
}
