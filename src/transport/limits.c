#include "transport/limits.h"

bool pni_meter_take(pni_meter* meter, double amount, double rate, double now)
{
    meter->paid_until = PNI_MAX(meter->paid_until, now) + amount / rate;
    return meter->paid_until - now <= PNI_BURST_SECONDS;
}

static pni_guesser* find(const pni_guessers* guessers, uint32_t address)
{
    for (size_t i = 0; i < guessers->count; i++) {
        if (guessers->items[i].address == address) {
            return &guessers->items[i];
        }
    }
    return NULL;
}

bool pni_may_guess(const pni_guessers* guessers, uint32_t address, double now)
{
    const pni_guesser* guesser = find(guessers, address);
    return !guesser || guesser->forgiven_at - now <= (PNI_FREE_GUESSES - 1) * PNI_SECONDS_PER_GUESS;
}

// The one that owes least gives way, so a crowd of single guesses does not clear a heavy guesser.
static pni_guesser* make_room(pni_guessers* guessers)
{
    if (guessers->count < PNI_MAX_GUESSERS) {
        pni_push(*guessers, (pni_guesser){0});
        return &guessers->items[guessers->count - 1];
    }
    pni_guesser* least = guessers->items;
    for (size_t i = 1; i < guessers->count; i++) {
        if (guessers->items[i].forgiven_at < least->forgiven_at) {
            least = &guessers->items[i];
        }
    }
    return least;
}

void pni_count_wrong_guess(pni_guessers* guessers, uint32_t address, double now)
{
    pni_guesser* guesser = find(guessers, address);
    if (!guesser) {
        guesser = make_room(guessers);
        *guesser = (pni_guesser){address, now};
    }
    guesser->forgiven_at = PNI_MAX(guesser->forgiven_at, now) + PNI_SECONDS_PER_GUESS;
}
