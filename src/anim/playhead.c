// A step passes the events after its start and up to its end, and one from the very start of a pass those
// there too. Times are compared as the floats that a save holds, so a loaded game neither misses nor repeats.
#include "anim/playhead.h"

#include "anim/amount.h"

#include <math.h>

enum {
    MOST_PASSES_IN_A_TICK = 1000
};

double pni_playhead_span(const pni_playhead* head)
{
    return head->timeline->length * (1 + head->yoyo);
}

double pni_playhead_place(const pni_playhead* head)
{
    return head->time > head->timeline->length ? pni_playhead_span(head) - head->time : head->time;
}

// The events of a pass are numbered in order, those of the way back after the others.
static const pni_cue* cue_at(const pni_playhead* head, size_t index, float* time)
{
    const pni_timeline* timeline = head->timeline;
    bool is_back = index >= timeline->cue_count;
    const pni_cue* cue = &timeline->cues[is_back ? 2 * timeline->cue_count - 1 - index : index];
    *time = (float)(is_back ? pni_playhead_span(head) - cue->time : cue->time);
    bool is_at_turn = is_back && (cue->time == 0 || cue->time == timeline->length);
    return is_at_turn ? NULL : cue;
}

static size_t cues_before(const pni_playhead* head, float time, bool or_at)
{
    size_t low = 0;
    for (size_t high = head->timeline->cue_count * (1 + (size_t)head->yoyo); low < high;) {
        size_t middle = low + (high - low) / 2;
        float own;
        cue_at(head, middle, &own);
        if (own < time || (or_at && own == time)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void go_to(pni_playhead* head, double time, pn_entity entity, pni_notices* due)
{
    float from = (float)head->time;
    float to = (float)time;
    head->time = time;
    if (!due || from == to) {
        return;
    }
    bool forward = to > from;
    size_t first = forward ? cues_before(head, from, from > 0) : cues_before(head, to, false);
    size_t end = forward ? cues_before(head, to, true)
                         : cues_before(head, from, from >= (float)pni_playhead_span(head));
    for (size_t i = first; i < end; i++) {
        float unused;
        const pni_cue* cue = cue_at(head, forward ? i : first + end - 1 - i, &unused);
        if (cue) {
            pni_push(*due, ((pni_notice){entity, cue->signal}));
        }
    }
}

bool pni_playhead_move(pni_playhead* head, double seconds, pn_entity entity, pni_notices* due)
{
    double span = pni_playhead_span(head);
    double slack = pni_time_slack(span);
    bool forward = seconds > 0;
    double left = fabs(seconds);
    if (span <= slack) {
        return left > 0;
    }
    for (int passes = 0; left > 0 && passes < MOST_PASSES_IN_A_TICK; passes++) {
        double room = forward ? span - head->time : head->time;
        if (left < room - slack) {
            go_to(head, head->time + (forward ? left : -left), entity, due);
            return false;
        }
        go_to(head, forward ? span : 0, entity, due);
        if (!head->loop) {
            return true;
        }
        left = left - room > slack ? left - room : 0;
        head->time = forward ? 0 : span;
        if (due) {
            pni_push(*due, ((pni_notice){entity, "OnAnimationLoop"}));
        }
    }
    return false;
}

void pni_playhead_raise_all(const pni_playhead* head, pn_entity entity, pni_notices* due)
{
    for (size_t i = 0; i < head->timeline->cue_count; i++) {
        pni_push(*due, ((pni_notice){entity, head->timeline->cues[i].signal}));
    }
}
