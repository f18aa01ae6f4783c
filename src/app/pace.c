#include "app/pace.h"

#include <math.h>

enum {
    MAX_TICKS_BEHIND = 4,
    MILLION = 1000000,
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
    if (late >= MAX_TICKS_BEHIND + pace->frame_period / pace->period) {
        pace->next = now + pace->period;
        return 1;
    }
    int ticks = late > 1 + SLACK ? 1 + (int)(late - SLACK) : 1;
    pace->next += ticks * pace->period;
    return ticks;
}

// The next tick may run as soon as this reaches 1.
float pni_pace_blend(const pni_pace* pace, double now)
{
    return (float)(1 - pni_pace_wait(pace, now) / pace->period);
}

float pni_pace_blend_fixed(const pni_pace* pace)
{
    return 1 - (float)pace->lead / MILLION;
}

// A frame that is a little late shortens the wait for the next, which keeps the mean rate exact.
double pni_pace_book_frame(pni_pace* pace, double now)
{
    double due = now > pace->next_frame + pace->frame_period ? now : pace->next_frame;
    pace->next_frame = due + pace->frame_period;
    return due - now;
}

// Counting in integers keeps 1.0f / 60 at exactly one tick a frame for ever.
int pni_pace_take_fixed(pni_pace* pace, double seconds)
{
    pace->lead -= (int64_t)fmax(round(seconds / pace->period * MILLION), 1);
    int64_t ticks = (MILLION - 1 - pace->lead) / MILLION;
    pace->lead += ticks * MILLION;
    return (int)ticks;
}
