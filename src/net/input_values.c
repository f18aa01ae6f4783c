// The values that a game adds to its player's input, such as an aim.
#include "net/client.h"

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

bool pni_input_values_are_sound(const pni_input_values* values)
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

pni_value pni_net_input_value(pn_world* world, int player, const char* name, pni_arena* arena)
{
    pni_net* net = pni_net_of(world);
    const pni_input* input = pni_input_of(net, player);
    entry found;
    if ((!input && player != net->player) ||
        !find_entry(input ? &input->values : &net->own_values, name, &found)) {
        return (pni_value){0};
    }
    return pni_get_value(&found.value, input ? &net->naming : &(pni_naming){0}, arena);
}

// For C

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
