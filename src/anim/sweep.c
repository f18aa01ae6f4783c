// Moving one tween through its time.
#include "anim/tweens.h"

#include <math.h>

enum {
    MOST_LEGS_IN_A_TICK = 1000
};

static int64_t leg_count(const pni_tween* tween)
{
    return tween->settings.times > 0 ? (int64_t)tween->settings.times * (1 + tween->settings.yoyo) : 0;
}

// Taking over

// It is driving its field, or will again in another leg.
static bool holds_field(const pni_move* move)
{
    bool comes_again = leg_count(move->tween) != 1 || move->tween->settings.speed < 0;
    return move->begun && move->axes && !move->tween->ended &&
           (move->phase != PNI_MOVE_PASSED || comes_again);
}

static void give_up(pni_move* move, unsigned axes)
{
    pni_tween* tween = move->tween;
    move->axes &= ~axes;
    bool holds_any = false;
    for (size_t i = tween->moves.count; !holds_any && i-- > 0;) {
        holds_any = holds_field(tween->moves.items[i]);
    }
    tween->ended = !holds_any;
}

// An earlier move of the same tween that holds all these axes has already taken them from every older rival.
static bool stands_in_for(const pni_move* earlier, const pni_move* move)
{
    return earlier->tween == move->tween && holds_field(earlier) &&
           (pni_port_overlap(&move->def.port, &earlier->def.port, earlier->axes) & move->axes) == move->axes;
}

// A field that is on its way home is not at home, and a pulse that is started over and over must not creep.
static void take_over(pn_world* world, const pni_move* move, pni_amount* present)
{
    const pni_port* port = &move->def.port;
    for (pni_move *rival = pni_first_kin(world, &move->def, PNI_SAME_FIELD), *next;
         rival && !stands_in_for(rival, move); rival = next) {
        next = rival->next[PNI_SAME_FIELD];
        bool competes = rival->tween != move->tween && holds_field(rival);
        unsigned lost = competes ? pni_port_overlap(&rival->def.port, port, move->axes) & rival->axes : 0;
        if (lost && move->homing && rival->homing && rival->def.to.count == port->count) {
            *present = rival->def.to;
        }
        if (lost) {
            give_up(rival, lost);
        }
        pni_move_list(world, rival, holds_field(rival));
    }
}

// One move

static void begin(pn_world* world, pni_move* move)
{
    pni_move_def* def = &move->def;
    pni_amount present;
    if (!pni_port_read(world, &def->port, &present)) {
        move->tween->ended = true;
        return;
    }
    move->begun = true;
    move->homing = def->to.count == 0;
    take_over(world, move, &present);
    def->from = def->from.count > 0 ? def->from : present;
    def->to = move->homing ? present : def->to;
    for (int i = 0; def->relative && i < def->to.count; i++) {
        def->to.numbers[i] += def->from.numbers[i];
    }
    def->to.whole &= !def->relative || def->from.whole;
}

static double share_at(pn_world* world, const pni_move_def* def, double progress)
{
    if (!def->custom_easing || progress == 0 || progress == 1) {
        return pn_ease(def->easing, progress);
    }
    double share = def->custom_easing(world, progress, def->context);
    return isfinite(share) ? share : progress;
}

static void drive(pn_world* world, pni_move* move, double progress)
{
    const pni_move_def* def = &move->def;
    if (!def->port.name || !move->axes || move->tween->ended) {
        return;
    }
    if (!move->begun) {
        begin(world, move);
    }
    pni_move_list(world, move, true);
    double share = share_at(world, def, progress);
    if (move->tween->ended) {
        return;
    }
    pni_amount amount = pni_amount_mix(&def->from, &def->to, share, def->rotation);
    for (int i = 0; def->rounded && i < amount.count; i++) {
        amount.numbers[i] = round(amount.numbers[i]);
    }
    amount.whole |= def->rounded;
    if (!pni_port_write(world, &def->port, &amount, move->axes)) {
        move->tween->ended = true;
    }
}

static void set_phase(pni_move* move, pni_move_phase phase)
{
    pni_tween* tween = move->tween;
    move->phase = phase;
    tween->passed = phase == PNI_MOVE_PASSED ? tween->passed : PNI_MIN(tween->passed, move->index);
    tween->reached = phase == PNI_MOVE_AHEAD ? tween->reached : PNI_MAX(tween->reached, move->index + 1);
}

static void go_forward(pn_world* world, pni_move* move, double time)
{
    double slack = pni_time_slack(time);
    if (move->phase == PNI_MOVE_PASSED || time + slack < move->start) {
        return;
    }
    bool arrives = time + slack >= move->start + move->def.seconds;
    set_phase(move, arrives ? PNI_MOVE_PASSED : PNI_MOVE_UNDER_WAY);
    if (move->def.call) {
        move->def.call(world, move->def.context);
    }
    drive(world, move, arrives ? 1 : PNI_MAX(time - move->start, 0) / move->def.seconds);
}

static void go_back(pn_world* world, pni_move* move, double time)
{
    double slack = pni_time_slack(move->tween->length);
    if (move->phase == PNI_MOVE_AHEAD || time - slack > move->start + move->def.seconds) {
        return;
    }
    bool arrives = time - slack <= move->start;
    set_phase(move, arrives ? PNI_MOVE_AHEAD : PNI_MOVE_UNDER_WAY);
    drive(world, move, arrives ? 0 : PNI_MIN((time - move->start) / move->def.seconds, 1));
}

static bool is_first_on_field(const pni_move* move)
{
    const pni_move* older = move->tween->moves.count > 1 ? move->next[PNI_SAME_SUBJECT] : NULL;
    for (; older; older = older->next[PNI_SAME_SUBJECT]) {
        if (older->tween == move->tween &&
            pni_port_overlap(&older->def.port, &move->def.port, PNI_ALL_AXES)) {
            return false;
        }
    }
    return true;
}

void pni_move_introduce(pn_world* world, pni_move* move)
{
    pni_tween* tween = move->tween;
    bool follows_call = tween->last_call && tween->last_call->phase != PNI_MOVE_PASSED;
    if (tween->delay == 0 && move->start <= tween->time && !follows_call && !tween->sweeping) {
        go_forward(world, move, tween->time);
    } else if (move->def.to.count == 0 && is_first_on_field(move)) {
        drive(world, move, 0); // or it would be seen at home first
    }
}

// The whole tween

// A sweep looks only at the moves between the last one's time and its own. A call may add moves, which wait
// for the next.
static void sweep_forward(pn_world* world, pni_tween* tween, double time)
{
    size_t count = tween->moves.count;
    while (tween->passed < count && tween->moves.items[tween->passed]->phase == PNI_MOVE_PASSED) {
        tween->passed++;
    }
    double latest = time + pni_time_slack(time);
    for (size_t i = tween->passed; i < count && !tween->ended && tween->moves.items[i]->step_start <= latest;
         i++) {
        go_forward(world, tween->moves.items[i], time);
    }
}

static void sweep_back(pn_world* world, pni_tween* tween, double time)
{
    while (tween->reached > 0 && tween->moves.items[tween->reached - 1]->phase == PNI_MOVE_AHEAD) {
        tween->reached--;
    }
    double earliest = time - pni_time_slack(tween->length);
    for (size_t i = tween->reached; i > 0 && !tween->ended && tween->moves.items[i - 1]->length >= earliest;
         i--) {
        go_back(world, tween->moves.items[i - 1], time);
    }
}

static void sweep(pn_world* world, pni_tween* tween, double time, bool forward)
{
    tween->time = time;
    forward ? sweep_forward(world, tween, time) : sweep_back(world, tween, time);
}

// Jumps to an end, where the next leg starts.
static void wrap(pn_world* world, pni_tween* tween, bool forward)
{
    if (forward) {
        sweep(world, tween, 0, false);
        return;
    }
    tween->time = tween->length;
    for (size_t i = 0, count = tween->moves.count; i < count && !tween->ended; i++) {
        set_phase(tween->moves.items[i], PNI_MOVE_PASSED);
        drive(world, tween->moves.items[i], 1);
    }
}

static bool runs_forward(const pni_tween* tween)
{
    return (tween->settings.yoyo && tween->leg % 2 != 0) == (tween->settings.speed < 0);
}

// Whether the last leg is over.
static bool run_legs(pn_world* world, pni_tween* tween, double seconds)
{
    for (int legs = 0; legs < MOST_LEGS_IN_A_TICK && !tween->ended && !tween->finishing; legs++) {
        bool forward = runs_forward(tween);
        size_t count = tween->moves.count;
        double room = forward ? tween->length - tween->time : tween->time;
        if (seconds < room - pni_time_slack(tween->length)) {
            sweep(world, tween, tween->time + (forward ? seconds : -seconds), forward);
            return false;
        }
        sweep(world, tween, forward ? tween->length : 0, forward);
        seconds = fmax(seconds - room, 0);
        if (tween->moves.count > count || forward != runs_forward(tween)) {
            continue; // a call has made the leg longer, or turned it round
        }
        int64_t next = tween->leg + (tween->settings.speed < 0 ? -1 : 1);
        if (tween->length == 0 || (leg_count(tween) > 0 && (next < 0 || next >= leg_count(tween)))) {
            return true;
        }
        tween->leg = next;
        if (!tween->settings.yoyo) {
            wrap(world, tween, forward);
        }
    }
    return false;
}

static void conclude(pn_world* world, pni_tween* tween)
{
    if (!tween->ended) {
        tween->ended = true;
        if (tween->settings.on_end) {
            tween->settings.on_end(world, tween->settings.context);
        }
    }
}

void pni_tween_advance(pn_world* world, pni_tween* tween, double seconds)
{
    seconds *= isfinite(tween->settings.speed) ? fabs((double)tween->settings.speed) : 0;
    if (tween->delay > 0) {
        double waited = fmin(seconds, tween->delay);
        bool is_over = tween->delay - waited <= pni_time_slack(1);
        tween->delay = is_over ? 0 : tween->delay - waited;
        seconds -= waited;
    }
    if (tween->delay > 0 || (seconds == 0 && tween->time > 0)) {
        return;
    }
    tween->sweeping = true;
    bool is_over = run_legs(world, tween, seconds);
    tween->sweeping = false;
    if (tween->finishing) {
        pni_tween_finish(world, tween);
    } else if (is_over) {
        conclude(world, tween);
    }
}

void pni_tween_finish(pn_world* world, pni_tween* tween)
{
    tween->finishing = true;
    if (tween->sweeping) {
        return;
    }
    tween->sweeping = true;
    if (runs_forward(tween) && tween->settings.speed >= 0) {
        sweep(world, tween, tween->length, true);
    }
    if (tween->settings.yoyo || tween->settings.speed < 0) {
        sweep(world, tween, 0, false);
    }
    conclude(world, tween);
}
