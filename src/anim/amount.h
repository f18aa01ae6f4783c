// The values that tweens and tracks move between, and the way from one to another.
#pragma once

#include "pinion/base.h"

enum {
    PNI_MAX_AXES = 4,
    PNI_ALL_AXES = (1 << PNI_MAX_AXES) - 1, ///< As bits.
    PNI_EULER_AXES = 3,
    PNI_QUATERNION_AXES = 4, ///< x, y, z and w, as glTF has them.
};

typedef enum pni_amount_kind {
    PNI_NUMBERS,
    PNI_FLAG, ///< The first number is 0 or 1.
    PNI_WORDS,
} pni_amount_kind;

typedef struct pni_amount {
    union {
        double numbers[PNI_MAX_AXES];
        const char* text; ///< Borrowed.
    };
    uint8_t count; ///< Of the numbers.
    uint8_t kind;  ///< A pni_amount_kind.
    bool whole;    ///< A script gets these numbers as integers.
} pni_amount;

/// The amount that lies `share` of the way, which may be beyond either end. Exactly the ends at 0 and 1.
/// As a `rotation` it takes the short way, and is one angle, Euler angles or a quaternion; the result may be
/// a quaternion where the ends are not. Flags and words change half way.
pni_amount pni_amount_mix(const pni_amount* from, const pni_amount* to, double share, bool rotation);

/// The angle with as many whole turns as bring it nearest to `near`.
double pni_degrees_near(double degrees, double near);

/// Of a quaternion of any length. Each lies between -180 and 180.
pni_amount pni_euler_angles(const pni_amount* quaternion);

/// Times this close are one: a float's tenth of a second is not quite six ticks.
static inline double pni_time_slack(double seconds)
{
    return 1e-9 + 2e-7 * seconds;
}
