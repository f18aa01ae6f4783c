#include "app/pace.h"

enum {
    MAX_TICKS_PER_FRAME = 4
};

// Frames on a display of nearly the tick rate come just before and just after the moment of a tick in turn.
// Running a tick up to this share of a period early, and a second one only when it is late, keeps them even.
#define SLACK 0.25

double pni_pace_wait(const pni_pace* pace, double now)
{
    return pace->next - SLACK * pace->period - now;
}

int pni_pace_take(pni_pace* pace, double now)
{
    if (pni_pace_wait(pace, now) > 0) {
        return 0;
    }
    double late = (now - pace->next) / pace->period;
    if (late >= MAX_TICKS_PER_FRAME) {
        pace->next = now + pace->period;
        return 1;
    }
    int ticks = late > 1 + SLACK ? 1 + (int)(late - SLACK) : 1;
    pace->next += ticks * pace->period;
    return ticks;
}
