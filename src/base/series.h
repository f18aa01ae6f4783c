// Functions whose last digits differ from one C library to the next, summed here so that machines agree.
// Each is good to about 1e-13. Angles are degrees.
#pragma once

double pni_sine(double degrees);
double pni_cosine(double degrees);

/// The angle from +X toward +Y, between -180 and 180.
double pni_direction(double x, double y);

/// For exponents between -1000 and 1000.
double pni_power_of_two(double exponent);
