// Only operations that IEEE 754 defines to the last bit are used.
#include "base/series.h"

#include "base/memory.h"

#include <math.h>

static double polynomial(const double* factors, size_t count, double x)
{
    double sum = 0;
    while (count > 0) {
        sum = sum * x + factors[--count];
    }
    return sum;
}

double pni_sine(double degrees)
{
    static const double taylor[] = {
        1,
        -1.0 / 6,
        1.0 / 120,
        -1.0 / 5040,
        1.0 / 362880,
        -1.0 / 39916800,
        1.0 / 6227020800,
        -1.0 / 1307674368000,
        1.0 / 355687428096000,
    };
    double half_turns = rint(degrees / 180);
    double x = (degrees - 180 * half_turns) * (M_PI / 180);
    double sine = x * polynomial(taylor, PNI_COUNT(taylor), x * x);
    return half_turns == 2 * rint(half_turns / 2) ? sine : -sine;
}

double pni_cosine(double degrees)
{
    return pni_sine(degrees + 90);
}

// Of a direction between 0 and 45 degrees. From the nearest slope that is known, the series is short.
static double angle_of_slope(double run, double rise)
{
    static const double of_quarters[] = {0, 14.036243467926479, 26.56505117707799, 36.86989764584402, 45};
    static const double taylor[] = {1, -1.0 / 3, 1.0 / 5, -1.0 / 7, 1.0 / 9, -1.0 / 11, 1.0 / 13};
    int quarters = (rise > run / 8) + (rise > run * 0.375) + (rise > run * 0.625) + (rise > run * 0.875);
    double known = quarters / 4.0;
    double rest = (rise - known * run) / (run + known * rise);
    return of_quarters[quarters] + rest * polynomial(taylor, PNI_COUNT(taylor), rest * rest) * (180 / M_PI);
}

double pni_direction(double x, double y)
{
    if (y == 0) {
        return x < 0 ? 180 : 0;
    }
    double acute =
        fabs(y) <= fabs(x) ? angle_of_slope(fabs(x), fabs(y)) : 90 - angle_of_slope(fabs(y), fabs(x));
    return copysign(x < 0 ? 180 - acute : acute, y);
}

double pni_power_of_two(double exponent)
{
    static const double taylor[] = {
        1,         1,          1.0 / 2,     1.0 / 6,      1.0 / 24,      1.0 / 120,
        1.0 / 720, 1.0 / 5040, 1.0 / 40320, 1.0 / 362880, 1.0 / 3628800, 1.0 / 39916800,
    };
    double whole = rint(exponent);
    return ldexp(polynomial(taylor, PNI_COUNT(taylor), (exponent - whole) * M_LN2), (int)whole);
}
