// A player's input for one tick: taking it, sending it, and letting the game read it.
#include "input/actions.h"
#include "net/client.h"
#include "net/server.h"

#include <math.h>

enum {
    VALUE_STEPS = 128, // from rest to full tilt
    VALUE_BITS = 9,
    ACTION_ORDER = 2,
    LAG_ORDER = 5,
    MAX_LAG = PNI_LAG_STEPS * PNI_INPUT_RING,
};

// Actions

static bool is_active(pni_active action)
{
    return action.value != 0 || action.button.held || action.button.pressed || action.button.released;
}

static pni_active* find_active(const pni_input* input, int action)
{
    for (size_t i = 0; i < input->active_count; i++) {
        if (input->active[i].action == action) {
            return (pni_active*)&input->active[i];
        }
    }
    return NULL;
}

static void add_active(pni_input* input, pni_active action)
{
    if (is_active(action) && input->active_count < PNI_MAX_ACTIVE) {
        input->active[input->active_count++] = action;
    }
}

void pni_input_sample(pni_net* net, pni_input* input)
{
    input->active_count = input->values.size = 0;
    net->client->is_sampling = true;
    for (size_t i = 0; i < net->schema.actions.count; i++) {
        const char* name = net->schema.actions.items[i];
        int16_t value = (int16_t)roundf(pn_input_axis(net->world, name, 1) * VALUE_STEPS);
        add_active(input, (pni_active){(uint16_t)i, value, pn_input_action(net->world, name, 1)});
    }
    net->client->is_sampling = false;
}

pni_input pni_input_repeat(const pni_input* input, int32_t tick)
{
    pni_input later = {tick, input->lag, .values = input->values};
    for (size_t i = 0; i < input->active_count; i++) {
        pni_active action = input->active[i];
        if (!action.button.released) {
            add_active(&later, (pni_active){action.action, action.value, {action.button.held}});
        }
    }
    return later;
}

void pni_input_merge(pni_input* input, const pni_input* earlier)
{
    for (size_t i = 0; i < earlier->active_count; i++) {
        pni_active edge = earlier->active[i];
        pni_active* present = find_active(input, edge.action);
        edge.button.held = edge.button.pressed;
        if (!edge.button.pressed) {
            edge.value = 0;
        }
        if (present) {
            present->button.held |= edge.button.pressed;
            present->button.pressed |= edge.button.pressed;
            present->button.released |= edge.button.released;
        } else {
            add_active(input, edge);
        }
    }
}

bool pni_input_has_edges(const pni_input* input)
{
    for (size_t i = 0; i < input->active_count; i++) {
        if (input->active[i].button.pressed || input->active[i].button.released) {
            return true;
        }
    }
    return false;
}

static unsigned bits_of(pn_button_state button)
{
    return (unsigned)(button.held | button.pressed << 1 | button.released << 2);
}

bool pni_input_acts_alike(const pni_input* a, const pni_input* b)
{
    bool is_alike = a->active_count == b->active_count;
    for (size_t i = 0; is_alike && i < a->active_count; i++) {
        is_alike = a->active[i].action == b->active[i].action && a->active[i].value == b->active[i].value &&
                   bits_of(a->active[i].button) == bits_of(b->active[i].button);
    }
    return is_alike;
}

// Packets. Each of an input's three parts follows a bit that says whether it differs from the one before.

static bool put_differs(pni_bit_writer* writer, bool differs)
{
    pni_put(writer, differs, 1);
    return differs;
}

void pni_put_input(pni_bit_writer* writer, const pni_input* input, const pni_input* newer)
{
    static const pni_input none;
    newer = newer ? newer : &none;
    if (put_differs(writer, input->lag != newer->lag)) {
        pni_put_number(writer, PNI_MIN(input->lag, MAX_LAG), LAG_ORDER);
    }
    if (put_differs(writer, !pni_input_acts_alike(input, newer))) {
        pni_put_number(writer, (uint32_t)input->active_count, 0);
        for (size_t i = 0; i < input->active_count; i++) {
            pni_put_number(writer, input->active[i].action, ACTION_ORDER);
            pni_put(writer, bits_of(input->active[i].button), 3);
            pni_put(writer, (uint16_t)(input->active[i].value + VALUE_STEPS), VALUE_BITS);
        }
    }
    const pni_input_values* values = &input->values;
    if (put_differs(writer, values->size != newer->values.size ||
                                memcmp(values->bytes, newer->values.bytes, values->size) != 0)) {
        pni_put_bytes(writer, values->bytes, values->size);
    }
}

static void get_actions(pni_bit_reader* reader, const pni_schema* schema, pni_input* input)
{
    input->active_count = pni_get_up_to(reader, 0, PNI_MAX_ACTIVE);
    for (size_t i = 0; i < input->active_count; i++) {
        uint32_t action = pni_get_number(reader, ACTION_ORDER);
        uint64_t bits = pni_get(reader, 3);
        int value = (int)pni_get(reader, VALUE_BITS) - VALUE_STEPS;
        pni_expect(reader, action < schema->actions.count && value <= VALUE_STEPS);
        input->active[i] = (pni_active){(uint16_t)action, (int16_t)value, {bits & 1, bits & 2, bits & 4}};
    }
}

void pni_get_input(pni_bit_reader* reader, const pni_schema* schema, pni_input* input)
{
    if (pni_get(reader, 1)) {
        input->lag = pni_get_up_to(reader, LAG_ORDER, MAX_LAG);
    }
    if (pni_get(reader, 1)) {
        get_actions(reader, schema, input);
    }
    if (pni_get(reader, 1)) {
        size_t size = pni_get_size(reader);
        input->values.size = pni_expect(reader, size <= PN_MAX_INPUT_VALUES) ? size : 0;
        pni_get_bytes(reader, input->values.bytes, input->values.size);
        pni_expect(reader, pni_input_values_are_sound(&input->values));
    }
}

// Lending

const pni_input* pni_input_of(const pni_net* net, int player)
{
    const pni_peer* peer = pni_peer_of(net, player);
    if (net->client && player == net->player && player != 0) {
        return &net->client->input;
    }
    return peer ? &peer->input : NULL;
}

// The first player's devices are this peer's own. A client's menus read them as player 1, whatever its
// number.
static int lend(pn_world* world, const char* name, int player, pni_action_state* state)
{
    const pni_net* net = pni_net_of(world);
    const pni_input* input = pni_input_of(net, player);
    if (net->client && (!input || net->client->is_sampling || pni_latch_now(world) == PNI_LATCH_FRAMES)) {
        return player == 1 || input;
    }
    if (!input) {
        return player == net->player && player != 0;
    }
    const pni_active* action = find_active(input, pni_schema_action(&net->schema, name));
    if (action) {
        *state = (pni_action_state){action->button, .value = (float)action->value / VALUE_STEPS};
    }
    return 0;
}

void pni_inputs_lend(pni_net* net, bool online)
{
    pni_actions_of(net->world)->lend = online ? lend : NULL;
    net->next_values.size = net->own_values.size = 0;
}
