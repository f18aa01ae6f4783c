// A player's input for one tick: taking it, sending it, and letting the game read it.
#include "base/numbers.h"
#include "input/actions.h"
#include "net/client.h"
#include "net/server.h"

#include <math.h>

enum {
    VALUE_STEPS = 128, // from rest to full tilt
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

static unsigned bits_of(pn_button button)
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

// Values

typedef struct entry {
    size_t start, end;
    const uint8_t* name;
    size_t name_size;
    pni_bit_reader value;
} entry;

// Start with all zeros. False at the end, and at bytes that are no entry.
static bool next_entry(const pni_input_values* values, entry* self)
{
    size_t start = self->end;
    size_t value = start < values->size ? start + 1 + values->bytes[start] : values->size;
    if (value >= values->size || value + 1 + values->bytes[value] > values->size) {
        return false;
    }
    *self = (entry){start, value + 1 + values->bytes[value], values->bytes + start + 1, values->bytes[start],
                    pni_bits_of(values->bytes + value + 1, values->bytes[value])};
    return true;
}

static bool find_entry(const pni_input_values* values, const char* name, entry* found)
{
    *found = (entry){0};
    while (next_entry(values, found)) {
        if (found->name_size == strlen(name) && memcmp(found->name, name, found->name_size) == 0) {
            return true;
        }
    }
    return false;
}

static bool are_sound(const pni_input_values* values)
{
    pni_arena arena = {0};
    entry each = {0};
    bool is_sound = true;
    while (is_sound && next_entry(values, &each)) {
        pni_get_value(&each.value, &(pni_naming){.finite_only = true}, &arena);
        is_sound = pni_read_all(&each.value);
    }
    pni_arena_free(&arena);
    return is_sound && each.end == values->size;
}

static void append(pni_input_values* values, const void* data, size_t size)
{
    values->bytes[values->size++] = (uint8_t)size;
    memcpy(values->bytes + values->size, data, size);
    values->size += size;
}

bool pni_net_set_input_value(pn_world* world, const char* name, const pni_value* value, pn_error* error)
{
    pni_net* net = pni_net_of(world);
    pni_input_values* values = &net->next_values;
    pni_naming naming = net->client ? net->naming : (pni_naming){0};
    naming.finite_only = true;
    net->bytes.bits = 0;
    if (!pni_put_value(&net->bytes, value, &naming)) {
        return pni_fail(error, "the input \"%.64s\" holds a number that is not finite, or is nested too deep",
                        name);
    }
    if (pni_world_is_rewinding(world)) {
        return true;
    }
    entry old;
    if (find_entry(values, name, &old)) {
        memmove(values->bytes + old.start, values->bytes + old.end, values->size - old.end);
        values->size -= old.end - old.start;
    }
    if (values->size + 2 + strlen(name) + pni_written(&net->bytes) > PN_MAX_INPUT_VALUES) {
        return pni_fail(error, "with \"%.64s\", the values of this tick's input take more than %d bytes",
                        name, PN_MAX_INPUT_VALUES);
    }
    append(values, name, strlen(name));
    append(values, net->bytes.data, pni_written(&net->bytes));
    return true;
}

// NULL for a player of whom this peer has no input, or reads the devices.
static const pni_input* input_of(const pni_net* net, int player)
{
    const pni_peer* peer = pni_peer_of(net, player);
    if (net->client && player == net->player && player != 0) {
        return &net->client->input;
    }
    return peer ? &peer->input : NULL;
}

pni_value pni_net_input_value(pn_world* world, int player, const char* name, pni_arena* arena)
{
    pni_net* net = pni_net_of(world);
    const pni_input* input = input_of(net, player);
    entry found;
    if ((!input && player != net->player) ||
        !find_entry(input ? &input->values : &net->own_values, name, &found)) {
        return (pni_value){0};
    }
    return pni_get_value(&found.value, input ? &net->naming : &(pni_naming){0}, arena);
}

static pni_value plain_of(const pn_script_value* value, pni_arena* arena)
{
    switch (value->kind) {
    case PN_SCRIPT_BOOL:
        return (pni_value){PNI_BOOLEAN, .boolean = value->boolean};
    case PN_SCRIPT_INTEGER:
        return (pni_value){PNI_INTEGER, .integer = value->integer};
    case PN_SCRIPT_NUMBER:
        return (pni_value){PNI_NUMBER, .number = value->number};
    case PN_SCRIPT_TEXT:
        return pni_value_text(value->text ? value->text : "");
    case PN_SCRIPT_VEC2:
    case PN_SCRIPT_VEC3:
        return pni_value_vector((float[]){value->vector.x, value->vector.y, value->vector.z},
                                value->kind == PN_SCRIPT_VEC2 ? 2 : 3, arena);
    case PN_SCRIPT_ACTOR:
        return pni_value_reference(value->actor, arena);
    default:
        return (pni_value){0};
    }
}

void pn_net_set_input(pn_world* world, const char* name, pn_script_value value)
{
    pni_arena arena = {0};
    pni_value plain = plain_of(&value, &arena);
    pn_error error;
    pni_outcome(world, pni_net_set_input_value(world, name, &plain, &error), &error, NULL);
    pni_arena_free(&arena);
}

pn_script_value pn_net_input(pn_world* world, int player, const char* name)
{
    pni_arena* answer = &pni_net_of(world)->answer;
    pni_arena_free(answer);
    pni_value value = pni_net_input_value(world, player, name, answer);
    const pni_value* axes = pni_value_axes(&value);
    pn_script_value result = {PN_SCRIPT_OTHER, .boolean = value.kind != PNI_NULL};
    if (value.kind == PNI_NULL) {
        result.kind = PN_SCRIPT_NIL;
    } else if (value.kind == PNI_BOOLEAN) {
        result = (pn_script_value){PN_SCRIPT_BOOL, value.boolean};
    } else if (value.kind == PNI_STRING) {
        result = (pn_script_value){PN_SCRIPT_TEXT, true, .text = value.string};
    } else if (pni_value_to_number(&value, &result.number)) {
        result.kind = value.kind == PNI_INTEGER ? PN_SCRIPT_INTEGER : PN_SCRIPT_NUMBER;
        result.integer = value.kind == PNI_INTEGER ? value.integer : 0;
    } else if (pni_value_entity(&value)) {
        result = (pn_script_value){PN_SCRIPT_ACTOR, true, .actor = pni_value_entity(&value)};
    } else if (axes) {
        double numbers[3] = {0};
        for (size_t i = 0; i < axes->count; i++) {
            pni_value_to_number(&axes->items[i], &numbers[i]);
        }
        result.kind = axes->count == 2 ? PN_SCRIPT_VEC2 : PN_SCRIPT_VEC3;
        result.vector = (pn_vec3){(float)numbers[0], (float)numbers[1], (float)numbers[2]};
    }
    return result;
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
            pni_put(writer, (uint64_t)(input->active[i].value + VALUE_STEPS),
                    pni_bit_length(2 * (uint64_t)VALUE_STEPS));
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
        int value = (int)pni_get(reader, pni_bit_length(2 * (uint64_t)VALUE_STEPS)) - VALUE_STEPS;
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
        pni_expect(reader, are_sound(&input->values));
    }
}

// Lending

// The first player's devices are this peer's own. A client's menus read them as player 1, whatever its
// number.
static int lend(pn_world* world, const char* name, int player, pni_action_state* state)
{
    const pni_net* net = pni_net_of(world);
    const pni_input* input = input_of(net, player);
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
