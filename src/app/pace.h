// When ticks are due.
#pragma once

/// Starts as all zeros but for the period.
typedef struct pni_pace {
    double period;
    double next; ///< When the next tick is due.
} pni_pace;

/// Seconds until a tick is due; 0 or less if one is.
double pni_pace_wait(const pni_pace* pace, double now);

/// How many ticks to run now. A long stall is dropped, not caught up.
int pni_pace_take(pni_pace* pace, double now);
