// From the latched devices to each player's actions. The game reads only the states that this leaves, so it
// cannot tell a device from a PN_INPUT_ACTION.
#include "input/actions.h"

#include "input/controls.h"

#include <math.h>

static const pni_sensitivity as_a_button = {PNI_ACTION_DEAD_ZONE, true};

// One player in one latch.
typedef struct turn {
    pni_action_map* map;
    pni_latch latch;
    pni_desk desk;
} turn;

static turn turn_of(pn_world* world, pni_latch latch, int player)
{
    pni_action_map* map = pni_actions_of(world);
    return (turn){map, latch, {pni_view_of(world, latch), player, map->claimed[latch]}};
}

static pni_seat* seat_of(const turn* self, pni_action* action)
{
    return &action->seats[self->desk.pad - 1];
}

static const pn_control* end_of(const pn_binding* binding, int end)
{
    return end == 0 ? &binding->control : &binding->negative;
}

static pni_reading read_end(const turn* self, const pni_action* action, const pni_wire* wire, int end)
{
    bool is_axis = pni_action_is_axis(action);
    float usual = is_axis ? PNI_AXIS_DEAD_ZONE : PNI_ACTION_DEAD_ZONE;
    float dead_zone = wire->binding.dead_zone == 0 ? usual : PNI_MAX(wire->binding.dead_zone, 0);
    return pni_control_read(&self->desk, end_of(&wire->binding, end), (pni_sensitivity){dead_zone, !is_axis},
                            wire->memory[self->latch].down[end]);
}

static pni_reading read_compose_key(const turn* self, const pni_wire* wire, int index)
{
    return pni_control_read(&self->desk, &wire->binding.with[index], as_a_button,
                            wire->memory[self->latch].with_down[index]);
}

static pni_reading compose(const turn* self, const pni_wire* wire, pni_reading reading)
{
    for (int i = 0; reading.held && i < pni_binding_rank(&wire->binding); i++) {
        pni_reading key = read_compose_key(self, wire, i);
        bool was_in_time = reading.pressed_at > 0 && key.released_at > reading.pressed_at;
        reading.held = key.held || was_in_time;
        reading.down &= key.down;
        reading.pressed |= key.pressed;
    }
    return reading.held ? reading : (pni_reading){0};
}

// Who gets a press

// A finger that comes down on an on-screen button is neither a plain touch nor a click.
static void claim_finger(pni_action_map* map, const pni_view* view, int finger, bool* claimed)
{
    *claimed = false;
    for (size_t i = 0; i < map->known.count; i++) {
        for (int player = 0; player < PN_MAX_PLAYERS; player++) {
            const pni_seat* seat = &map->known.items[i]->seats[player];
            for (size_t wire = 0; wire < seat->wires.count; wire++) {
                const pn_binding* binding = &seat->wires.items[wire].binding;
                *claimed |= pni_control_covers(&binding->control, view, finger) ||
                            pni_control_covers(&binding->negative, view, finger);
            }
        }
    }
}

static bool is_pressed_chord(const turn* self, const pni_action* action, const pni_wire* wire)
{
    return wire->binding.with[0].kind && (compose(self, wire, read_end(self, action, wire, 0)).pressed ||
                                          compose(self, wire, read_end(self, action, wire, 1)).pressed);
}

static void list_pressed_chords(const turn* self)
{
    pni_action_map* map = self->map;
    map->chords.count = 0;
    for (size_t i = 0; i < map->known.count; i++) {
        const pni_seat* seat = seat_of(self, map->known.items[i]);
        for (size_t wire = 0; wire < seat->wires.count; wire++) {
            if (is_pressed_chord(self, map->known.items[i], &seat->wires.items[wire])) {
                pni_push(map->chords, &seat->wires.items[wire].binding);
            }
        }
    }
}

static bool is_outranked(const turn* self, const pn_binding* binding, const pn_control* control)
{
    for (size_t i = 0; i < self->map->chords.count; i++) {
        const pn_binding* chord = self->map->chords.items[i];
        if (pni_binding_rank(chord) > pni_binding_rank(binding) &&
            (pni_controls_equal(&chord->control, control) || pni_controls_equal(&chord->negative, control))) {
            return true;
        }
    }
    return false;
}

// Latching

// All that drives one action. Each way counts its strongest pull, so two keys are no faster than one.
typedef struct blend {
    pni_reading reading;
    float lowest, highest;
} blend;

static void mix(blend* sum, pni_reading reading, float value)
{
    sum->reading = pni_reading_either(sum->reading, reading);
    sum->lowest = PNI_MIN(sum->lowest, value);
    sum->highest = PNI_MAX(sum->highest, value);
}

static void mix_wire(const turn* self, const pni_action* action, pni_wire* wire, blend* sum)
{
    pni_binding_memory* memory = &wire->memory[self->latch];
    for (int end = 0; end < PNI_ENDS; end++) {
        const pn_control* control = end_of(&wire->binding, end);
        if (!control->kind) {
            continue;
        }
        pni_reading reading = read_end(self, action, wire, end);
        memory->down[end] = reading.down;
        if (reading.pressed) {
            memory->muted[end] = is_outranked(self, &wire->binding, control);
        }
        if (reading.held && !memory->muted[end]) {
            reading = compose(self, wire, reading);
            mix(sum, reading, (end == 1) != wire->binding.invert ? -reading.value : reading.value);
        }
    }
    for (int i = 0; i < pni_binding_rank(&wire->binding); i++) {
        memory->with_down[i] = read_compose_key(self, wire, i).down;
    }
}

static void latch_action(const turn* self, pni_action* action)
{
    pni_seat* seat = seat_of(self, action);
    pni_action_state* state = &seat->states[self->latch];
    blend sum = {0};
    pni_switch_latch(&state->fed);
    if (state->fed.latched.held) {
        mix(&sum, pni_reading_of(&state->fed), state->fed_value);
    }
    for (size_t i = 0; i < seat->wires.count; i++) {
        mix_wire(self, action, &seat->wires.items[i], &sum);
    }
    pni_reading now = sum.reading;
    bool released = (state->down || now.pressed) && (!now.down || (state->down && now.pressed));
    state->button = (pn_button_state){now.held, now.pressed, released};
    state->down = now.down;
    state->value =
        pni_action_is_axis(action) ? sum.lowest + sum.highest : PNI_MAX(sum.highest, 0 - sum.lowest);
}

void pni_actions_latch(pn_world* world, pni_latch latch)
{
    turn self = turn_of(world, latch, 1);
    pni_action_map* map = self.map;
    for (int finger = 1; finger <= PN_MAX_FINGERS; finger++) {
        if (self.desk.view->fingers[finger - 1].latched.pressed) {
            claim_finger(map, self.desk.view, finger, &map->claimed[latch][finger - 1]);
        }
    }
    for (; self.desk.pad <= PN_MAX_PLAYERS; self.desk.pad++) {
        list_pressed_chords(&self);
        for (size_t i = 0; i < map->known.count; i++) {
            latch_action(&self, map->known.items[i]);
        }
    }
}

// Wiring

static void remember_present(const turn* self, const pni_action* action, pni_wire* wire)
{
    for (int end = 0; end < PNI_ENDS; end++) {
        wire->memory[self->latch].down[end] = read_end(self, action, wire, end).down;
    }
    for (int i = 0; i < pni_binding_rank(&wire->binding); i++) {
        wire->memory[self->latch].with_down[i] = read_compose_key(self, wire, i).down;
    }
}

void pni_action_rewire(pn_world* world, pni_action* action)
{
    for (int player = 1; player <= PN_MAX_PLAYERS; player++) {
        const pni_bindings* bindings = pni_action_bindings(action, player);
        turn ticks = turn_of(world, PNI_LATCH_TICKS, player);
        turn frames = turn_of(world, PNI_LATCH_FRAMES, player);
        pni_seat* seat = seat_of(&ticks, action);
        seat->wires.count = 0;
        for (size_t i = 0; i < bindings->count; i++) {
            pni_wire wire = {bindings->items[i]};
            if (wire.binding.player == 0 || wire.binding.player == player) {
                remember_present(&ticks, action, &wire);
                remember_present(&frames, action, &wire);
                pni_push(seat->wires, wire);
            }
        }
    }
}

// Feeding

static bool is_player(int player)
{
    return player >= 1 && player <= PN_MAX_PLAYERS;
}

static void feed(pni_seat* seat, float value)
{
    for (pni_action_state* state = seat->states; state < seat->states + PNI_LATCH_COUNT; state++) {
        pni_switch_move(&state->fed, value != 0, 0);
        state->fed_value = value != 0 ? PNI_CLAMP(value, -1, 1) : state->fed_value;
    }
}

void pni_actions_gather(pn_world* world, const pn_input_event* event)
{
    if (event->kind == PN_INPUT_ACTION) {
        pni_action* action = pni_action_use(world, event->text ? event->text : "");
        if (action && is_player(event->device) && !isnan(event->value)) {
            feed(&action->seats[event->device - 1], event->value);
        }
    } else if (event->kind == PN_INPUT_FOCUS_LOST) {
        const pni_action_map* map = pn_resource(world, &pni_action_map_type);
        for (size_t i = 0; i < map->all.count * PN_MAX_PLAYERS; i++) {
            feed(&map->all.items[i / PN_MAX_PLAYERS]->seats[i % PN_MAX_PLAYERS], 0);
        }
    }
}

// Reading

static pni_action_state state_of(pn_world* world, const char* name, int player)
{
    pni_action_state state = {0};
    const pni_action* action = pni_action_use(world, name ? name : "");
    pni_lend_fn* lend = pni_actions_of(world)->lend;
    player = action && lend ? lend(world, action->name, player, &state) : player;
    return action && is_player(player) ? action->seats[player - 1].states[pni_latch_now(world)] : state;
}

pn_button_state pn_input_action(pn_world* world, const char* name, int player)
{
    return state_of(world, name, player).button;
}

float pn_input_axis(pn_world* world, const char* name, int player)
{
    return state_of(world, name, player).value;
}
