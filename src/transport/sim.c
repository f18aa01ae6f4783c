#include "transport/sim.h"

#include "base/log.h"
#include "base/numbers.h"
#include "base/text.h"

#include <ctype.h>

#define MAX_MILLISECONDS 10000

// A delay of a whole number of ticks must not take one more because of rounding.
#define ROUNDING 1e-7

bool pni_net_sim_is_on(const pn_net_sim* sim)
{
    return sim->latency > 0 || sim->jitter > 0 || sim->loss > 0 || sim->duplicate > 0;
}

static bool happens(pni_delay_line* line, float percent)
{
    return pni_random_between(&line->random, 0, 100) < percent;
}

static double round_trip(pni_delay_line* line, const pn_net_sim* sim)
{
    double milliseconds = sim->latency + pni_random_between(&line->random, -sim->jitter, sim->jitter);
    return milliseconds > 0 ? milliseconds / 1000 : 0;
}

static void hold(pni_delay_line* line, const pni_wire_message* message, double due)
{
    pni_delayed delayed = {due, *message};
    delayed.message.data = memcpy(pni_alloc(message->size), message->data, message->size);
    pni_push(line->held, delayed);
    size_t place = line->held.count - 1;
    for (; place > 0 && line->held.items[place - 1].due > due; place--) {
        line->held.items[place] = line->held.items[place - 1];
    }
    line->held.items[place] = delayed;
}

void pni_delay_line_push(pni_delay_line* line, const pn_net_sim* sim, const pni_wire_message* message,
                         double now)
{
    double due = now + round_trip(line, sim) / 2;
    bool is_lost = happens(line, sim->loss);
    if (message->kind != PNI_WIRE_UNRELIABLE) {
        due += is_lost ? round_trip(line, sim) : 0;
        line->last_reliable_due = PNI_MAX(line->last_reliable_due, due);
        hold(line, message, line->last_reliable_due);
    } else if (!is_lost) {
        hold(line, message, due);
        if (happens(line, sim->duplicate)) {
            hold(line, message, now + round_trip(line, sim) / 2);
        }
    }
}

void pni_delay_line_release(pni_delay_line* line, double now,
                            void (*pass)(void* context, const pni_wire_message* message), void* context)
{
    size_t count = 0;
    for (; count < line->held.count && line->held.items[count].due <= now + ROUNDING; count++) {
        pass(context, &line->held.items[count].message);
        free((void*)line->held.items[count].message.data);
    }
    if (count > 0) {
        line->held.count -= count;
        memmove(line->held.items, line->held.items + count, line->held.count * sizeof(pni_delayed));
    }
}

void pni_delay_line_free(pni_delay_line* line)
{
    for (size_t i = 0; i < line->held.count; i++) {
        free((void*)line->held.items[i].message.data);
    }
    free(line->held.items);
}

static char* trim(char* text)
{
    text += strspn(text, " \t\r\n");
    for (size_t end = strlen(text); end > 0 && isspace((unsigned char)text[end - 1]); end--) {
        text[end - 1] = '\0';
    }
    return text;
}

// Digits with a point, whatever the locale, and then the unit or nothing.
static bool read_amount(char* text, const char* unit, double* amount)
{
    double digits = 0;
    double scale = 1;
    bool has_digit = false;
    for (bool is_fraction = false; isdigit((unsigned char)*text) || (*text == '.' && !is_fraction); text++) {
        if (*text == '.') {
            is_fraction = true;
        } else {
            digits = digits * 10 + (*text - '0');
            scale *= is_fraction ? 10 : 1;
            has_digit = true;
        }
    }
    *amount = digits / scale;
    text = trim(text);
    return has_digit && (!*text || pni_same_word(text, unit));
}

static bool read_setting(char* text, pn_net_sim* sim, pn_error* error)
{
    const struct {
        const char *name, *unit;
        int most;
        float* value;
    } settings[] = {
        {"latency", "ms", MAX_MILLISECONDS, &sim->latency},
        {"jitter", "ms", MAX_MILLISECONDS, &sim->jitter},
        {"loss", "%", 100, &sim->loss},
        {"duplicate", "%", 100, &sim->duplicate},
    };
    char* value = text + strcspn(text, "=");
    if (*value) {
        *value++ = '\0';
    }
    const char* name = trim(text);
    for (size_t i = 0; i < PNI_COUNT(settings); i++) {
        if (pni_same_word(name, settings[i].name)) {
            double amount;
            if (!read_amount(trim(value), settings[i].unit, &amount) || !(amount <= settings[i].most)) {
                return pni_fail(error, "%s must be from 0 to %d %s, as in %s=5, not \"%s\"", settings[i].name,
                                settings[i].most, settings[i].unit, settings[i].name, trim(value));
            }
            *settings[i].value = (float)amount;
            return true;
        }
    }
    return pni_fail(error, "\"%s\" is not latency, jitter, loss or duplicate", name);
}

bool pni_net_sim_parse(const char* text, pn_net_sim* sim, pn_error* error)
{
    pn_net_sim parsed = {0};
    bool is_valid = true;
    while (is_valid && *text) {
        size_t length = strcspn(text, ",");
        char* setting = pni_copy_span(text, length);
        is_valid = !*trim(setting) || read_setting(setting, &parsed, error);
        free(setting);
        text += length + (text[length] == ',');
    }
    if (is_valid) {
        *sim = parsed;
    }
    return is_valid;
}
