// How far behind the server a client shows the world, and how far ahead it sends its input.
#include "net/client.h"
#include "pinion/time.h"

#include <math.h>

enum {
    LOSS_MARGIN = 3,     // ticks, so that the next packets can stand in for one that is lost
    LONGEST_DELAY = 24,  // ticks behind the newest snapshot
    LONGEST_STRIDE = 16, // ticks of error that are made up gradually
    SPARE_LEAD = 2,      // ticks that are not worth giving up
    SLOWING_PAUSE = 4,   // ticks from one that is repeated to the next
};

#define NOTICED_LOSS 0.005f

// Peaks

void pni_peak_note(pni_peak* peak, int64_t value)
{
    if (!peak->is_known) {
        *peak = (pni_peak){value, value, .is_known = true};
    } else if (peak->age < 0) {
        *peak = (pni_peak){value, peak->recent, .is_known = true};
    }
    peak->recent = PNI_MAX(peak->recent, value);
}

// It lasts until there is a new value to take its place.
static void age(pni_peak* peak, int32_t span)
{
    peak->age = peak->age < 0 || peak->age >= span ? -1 : peak->age + 1;
}

static int64_t peak_of(const pni_peak* peak)
{
    return PNI_MAX(peak->recent, peak->earlier);
}

static int margin_of(const pni_client* client)
{
    return 1 + (client->loss > NOTICED_LOSS ? LOSS_MARGIN : 0);
}

// What is shown. It never goes back, and changes its pace too little to be seen.

static void advance_shown(pni_client* client)
{
    const double gain = 0.1, most_change = PNI_FASTEST_CLOCK - 1, close_enough = 0.05;
    pni_clock* clock = &client->clock;
    double goal =
        (double)(clock->ticks - peak_of(&clock->delay) - (int64_t)client->interval * margin_of(client));
    goal = fmax(goal, clock->newest - LONGEST_DELAY - client->interval);
    double error = goal - (clock->shown + 1);
    bool jumps = fabs(error) < close_enough || fabs(error) > LONGEST_STRIDE;
    double next = jumps ? goal : clock->shown + 1 + PNI_CLAMP(error * gain, -most_change, most_change);
    clock->shown = fmax(clock->shown, fmin(next, clock->newest));
}

// What is predicted

pni_input pni_client_input(const pni_client* client, int32_t tick)
{
    const pni_input* input = &client->inputs[tick % PNI_INPUT_RING];
    return input->tick == tick ? *input : (pni_input){tick};
}

// The server takes a player whose input is missing to go on as before, and so must the client.
static void skip_to(pni_client* client, int32_t tick)
{
    pni_input last = pni_client_input(client, client->clock.predicted);
    for (int32_t each = PNI_MAX(last.tick + 1, tick - PNI_INPUT_RING / 2); each < tick; each++) {
        client->inputs[each % PNI_INPUT_RING] = pni_input_repeat(&last, each);
    }
    client->clock.predicted = tick;
    client->must_rewind = true;
}

// A tick is run twice only where nothing in it would be seen or heard twice.
static bool may_repeat(const pni_client* client, const pni_input* sample)
{
    const pni_clock* clock = &client->clock;
    const pni_input* last = &client->inputs[clock->predicted % PNI_INPUT_RING];
    size_t count = client->forecasts.count;
    return clock->ticks - clock->slowed_at >= SLOWING_PAUSE && pni_input_acts_alike(last, sample) &&
           !pni_input_has_edges(sample) &&
           !(count > 0 && client->forecasts.items[count - 1].tick == clock->predicted);
}

static void advance_predicted(pni_client* client, const pni_input* sample)
{
    pni_clock* clock = &client->clock;
    int64_t due = clock->ticks + peak_of(&clock->lag) + margin_of(client);
    int32_t goal = (int32_t)PNI_CLAMP(due, 1, PNI_LAST_TICK);
    int32_t next = clock->predicted + 1;
    if (clock->predicted == 0 || next < goal - (margin_of(client) > 1) || next > goal + 2 * LONGEST_STRIDE) {
        skip_to(client, goal);
    } else if (next > goal + SPARE_LEAD && may_repeat(client, sample)) {
        client->is_repeating = client->must_rewind = true;
        clock->slowed_at = clock->ticks;
    } else {
        clock->predicted = next;
    }
}

void pni_clock_advance(pni_net* net)
{
    pni_client* client = net->client;
    pni_clock* clock = &client->clock;
    pni_input sample = {0};
    pni_input_sample(net, &sample);
    age(&clock->delay, pni_ticks_in(net, 1));
    age(&clock->lag, pni_ticks_in(net, 1));
    client->is_repeating = false;
    if (clock->delay.is_known) {
        advance_shown(client);
        pn_time_set_paused(net->world, client->is_paused);
        pn_time_set_scale(net->world, client->time_scale);
    }
    if (clock->lag.is_known) {
        advance_predicted(client, &sample);
    }
    sample.tick = clock->predicted;
    sample.lag = (uint32_t)PNI_CLAMP(round((clock->predicted - clock->shown) * PNI_LAG_STEPS), 0, UINT16_MAX);
    client->input = client->is_repeating ? pni_client_input(client, clock->predicted) : sample;
}
