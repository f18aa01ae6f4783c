#include "anim/amount.h"

#include "base/series.h"

#include <math.h>

enum {
    X,
    Y,
    Z,
    W
};

double pni_degrees_near(double degrees, double near)
{
    return degrees + 360 * rint((near - degrees) / 360);
}

static double dot(const pni_amount* a, const pni_amount* b)
{
    double sum = 0;
    for (int i = 0; i < PNI_QUATERNION_AXES; i++) {
        sum += a->numbers[i] * b->numbers[i];
    }
    return sum;
}

static pni_amount weighted_sum(const pni_amount* a, double a_weight, const pni_amount* b, double b_weight)
{
    pni_amount sum = {.count = PNI_QUATERNION_AXES};
    for (int i = 0; i < PNI_QUATERNION_AXES; i++) {
        sum.numbers[i] = a->numbers[i] * a_weight + b->numbers[i] * b_weight;
    }
    return sum;
}

// Of unit length. Euler angles turn about Z, then X, then Y.
static pni_amount quaternion_of(const pni_amount* rotation)
{
    if (rotation->count == PNI_QUATERNION_AXES) {
        double length = sqrt(dot(rotation, rotation));
        return length > 0 ? weighted_sum(rotation, 1 / length, rotation, 0)
                          : (pni_amount){.numbers[W] = 1, .count = PNI_QUATERNION_AXES};
    }
    double sine[PNI_EULER_AXES], cosine[PNI_EULER_AXES];
    for (int i = 0; i < PNI_EULER_AXES; i++) {
        sine[i] = pni_sine(rotation->numbers[i] / 2);
        cosine[i] = pni_cosine(rotation->numbers[i] / 2);
    }
    return (pni_amount){
        .numbers[X] = sine[X] * cosine[Y] * cosine[Z] + cosine[X] * sine[Y] * sine[Z],
        .numbers[Y] = cosine[X] * sine[Y] * cosine[Z] - sine[X] * cosine[Y] * sine[Z],
        .numbers[Z] = cosine[X] * cosine[Y] * sine[Z] - sine[X] * sine[Y] * cosine[Z],
        .numbers[W] = cosine[X] * cosine[Y] * cosine[Z] + sine[X] * sine[Y] * sine[Z],
        .count = PNI_QUATERNION_AXES,
    };
}

pni_amount pni_euler_angles(const pni_amount* quaternion)
{
    pni_amount unit = quaternion_of(quaternion);
    double x = unit.numbers[X], y = unit.numbers[Y], z = unit.numbers[Z], w = unit.numbers[W];
    double back[] = {2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)};
    double level = sqrt(back[X] * back[X] + back[Z] * back[Z]);
    pni_amount angles = {.numbers[X] = pni_direction(level, -back[Y]), .count = PNI_EULER_AXES};

    // Straight up or down, the turns about Y and Z are about one line, and only rounding tells them apart.
    const double least_level = 1e-7;
    if (level < least_level) {
        angles.numbers[Y] = pni_direction(1 - 2 * (y * y + z * z), 2 * (w * y - x * z));
    } else {
        angles.numbers[Y] = pni_direction(back[Z], back[X]);
        angles.numbers[Z] = pni_direction(1 - 2 * (x * x + z * z), 2 * (x * y + w * z));
    }
    return angles;
}

// Along the shorter arc, at an even pace.
static pni_amount turn(const pni_amount* from, const pni_amount* to, double share)
{
    pni_amount start = quaternion_of(from);
    pni_amount end = quaternion_of(to);
    double side = dot(&start, &end) < 0 ? -1 : 1;
    double cosine = side * dot(&start, &end);
    pni_amount across = weighted_sum(&end, side, &start, -cosine);
    double sine = sqrt(dot(&across, &across));
    if (sine == 0) {
        return start;
    }
    double angle = share * pni_direction(cosine, sine);
    return weighted_sum(&start, pni_cosine(angle), &across, pni_sine(angle) / sine);
}

// Between angles that differ in one axis, that axis's way is the shortest, and leaves the others untouched.
static bool turns_about_one_axis(const pni_amount* from, const pni_amount* to)
{
    int differences = 0;
    for (int i = 0; i < to->count; i++) {
        differences += from->numbers[i] != to->numbers[i];
    }
    return from->count == to->count && to->count != PNI_QUATERNION_AXES && differences <= 1;
}

pni_amount pni_amount_mix(const pni_amount* from, const pni_amount* to, double share, bool rotation)
{
    if (share == 0 || share == 1 || to->kind != PNI_NUMBERS || from->kind != PNI_NUMBERS) {
        return share < 0.5 ? *from : *to;
    }
    if (rotation && to->count >= PNI_EULER_AXES && !turns_about_one_axis(from, to)) {
        return turn(from, to, share);
    }
    pni_amount mixed = {.count = to->count};
    for (int i = 0; i < to->count; i++) {
        double end = rotation ? pni_degrees_near(to->numbers[i], from->numbers[i]) : to->numbers[i];
        mixed.numbers[i] = from->numbers[i] + (end - from->numbers[i]) * share;
    }
    return mixed;
}
