// Robert Penner's easings. Each family is its "in" curve; the other two forms mirror that.
#include "base/easing.h"

#include "base/log.h"
#include "base/series.h"
#include "base/text.h"

#include <ctype.h>
#include <math.h>

#define FORMS(family) "in_" family, "out_" family, "in_out_" family

const char* const pni_easing_names[] = {
    "linear",      FORMS("sine"), FORMS("quad"), FORMS("cubic"),   FORMS("quart"),  FORMS("quint"),
    FORMS("expo"), FORMS("circ"), FORMS("back"), FORMS("elastic"), FORMS("bounce"), NULL,
};

enum {
    IN,
    OUT,
    IN_OUT,
    FORM_COUNT
};

// Expo and elastic double this often on their way.
static const double doublings = 10;

static double back(double t, bool is_half)
{
    // Both overshoot by a tenth of the whole way.
    double pull = is_half ? 1.70158 * 1.525 : 1.70158;
    return t * t * ((pull + 1) * t - pull);
}

static double elastic(double t, bool is_half)
{
    double period = is_half ? 0.45 : 0.3;
    return pni_power_of_two(doublings * (t - 1)) * pni_cosine(360 * (t - 1) / period);
}

// A ball that keeps half its speed at each bounce. Time is counted in lengths of its first fall.
static double bounce(double t)
{
    static const struct {
        double end, peak, depth;
    } arcs[] = {{1, 0, 1}, {2, 1.5, 1.0 / 4}, {2.5, 2.25, 1.0 / 16}, {2.75, 2.625, 1.0 / 64}};
    double time = (1 - t) * arcs[PNI_COUNT(arcs) - 1].end;
    size_t arc = 0;
    while (time > arcs[arc].end) {
        arc++;
    }
    return arcs[arc].depth - (time - arcs[arc].peak) * (time - arcs[arc].peak);
}

static double ease_in(pn_easing family, double t, bool is_half)
{
    switch (family) {
    case PN_EASE_IN_SINE:
        return 1 - pni_cosine(90 * t);
    case PN_EASE_IN_QUAD:
        return t * t;
    case PN_EASE_IN_CUBIC:
        return t * t * t;
    case PN_EASE_IN_QUART:
        return t * t * t * t;
    case PN_EASE_IN_QUINT:
        return t * t * t * t * t;
    case PN_EASE_IN_EXPO:
        return pni_power_of_two(doublings * (t - 1));
    case PN_EASE_IN_CIRC:
        return 1 - sqrt(1 - t * t);
    case PN_EASE_IN_BACK:
        return back(t, is_half);
    case PN_EASE_IN_ELASTIC:
        return elastic(t, is_half);
    default:
        return bounce(t);
    }
}

double pn_ease(pn_easing easing, double progress)
{
    if (!(progress > 0) || progress >= 1) {
        return progress >= 1;
    }
    if (easing <= PN_EASE_LINEAR || easing > PN_EASE_IN_OUT_BOUNCE) {
        return progress;
    }
    int form = ((int)easing - PN_EASE_IN_SINE) % FORM_COUNT;
    pn_easing family = (pn_easing)((int)easing - form);
    if (form != IN_OUT) {
        return form == IN ? ease_in(family, progress, false) : 1 - ease_in(family, 1 - progress, false);
    }
    return progress < 0.5 ? ease_in(family, 2 * progress, true) / 2
                          : 1 - ease_in(family, 2 - 2 * progress, true) / 2;
}

// What is left of `text` after the letters of `start`, or NULL if it does not begin with them.
static const char* after_letters(const char* text, const char* start)
{
    for (; *start; start++) {
        text += strspn(text, "_- ");
        if (*start != '_' && tolower((unsigned char)*text++) != *start) {
            return NULL;
        }
    }
    return text;
}

bool pni_easing_find(const char* name, pn_easing* easing, pn_error* error)
{
    const char* bare = after_letters(name, "ease") ? after_letters(name, "ease") : name;
    for (int i = 0; pni_easing_names[i]; i++) {
        const char* rest = after_letters(bare, pni_easing_names[i]);
        if (rest && !rest[0]) {
            *easing = (pn_easing)i;
            return true;
        }
    }
    pni_nearest nearest = {.wanted = name};
    for (int i = 0; pni_easing_names[i]; i++) {
        pni_nearest_offer(&nearest, pni_easing_names[i]);
    }
    return pni_fail(error, "there is no easing \"%.64s\"%s", name,
                    nearest.distance <= 2
                        ? nearest.hint
                        : "; one is \"linear\", or like \"in_quad\", \"out_back\" or \"in_out_sine\"");
}
