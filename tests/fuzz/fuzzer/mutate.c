#include "fuzz/fuzzer/mutate.h"

#include "base/numbers.h"
#include "net/bits.h"

#include <ctype.h>
#include <math.h>

size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t most); // NOLINT(readability-identifier-naming)

pni_names mutate_words;
static uint64_t state;

void mutate_seed(unsigned seed)
{
    state = seed;
}

size_t mutate_pick(size_t count)
{
    return count ? pni_random(&state) % count : 0;
}

const char* mutate_pick_word(void)
{
    return mutate_words.count ? mutate_words.items[mutate_pick(mutate_words.count)] : "";
}

double mutate_pick_number(void)
{
    static const double edges[] = {0,     1e-320, 1e-300, 1e-44,  1e-38,  1e-20,  1e-9,   1e-6,   1e-3,  0.5,
                                   90,    360,    1e4,    1e6,    1e9,    1e12,   1e19,   1e30,   3e38,  1e39,
                                   1e155, 1e308,  0x1p8,  0x1p15, 0x1p16, 0x1p24, 0x1p31, 0x1p32, 0x1p63};
    double sign = mutate_pick(4) ? 1 : -1;
    switch (mutate_pick(4)) {
    case 0:
        return sign * (double)mutate_pick(10);
    case 1:
        return sign * (double)mutate_pick(400) / 8;
    default:
        return sign * (edges[mutate_pick(PNI_COUNT(edges))] - (mutate_pick(4) == 0));
    }
}

pni_bytes mutate_bytes(const char* data, size_t size)
{
    const size_t room = size + 64;
    char* copy = memcpy(pni_alloc(room + 1), data, size);
    size = LLVMFuzzerMutate((uint8_t*)copy, size, room);
    copy[size] = '\0';
    return (pni_bytes){copy, size};
}

// Text

typedef struct span {
    size_t from, to;
} span;

// From an `open` to the next `close`, with both. Empty if there is none.
static span pick_between(const pni_bytes* text, char open, char close)
{
    size_t at = mutate_pick(text->size);
    const char* from = memchr(text->data + at, open, text->size - at);
    const char* to = from ? memchr(from + 1, close, (size_t)(text->data + text->size - from - 1)) : NULL;
    return to ? (span){(size_t)(from - text->data), (size_t)(to + 1 - text->data)} : (span){at, at};
}

static span pick_run(const pni_bytes* text, int (*belongs)(int))
{
    size_t at = mutate_pick(text->size);
    while (at < text->size && !belongs((uint8_t)text->data[at])) {
        at++;
    }
    span run = {at, at};
    while (run.from > 0 && belongs((uint8_t)text->data[run.from - 1])) {
        run.from--;
    }
    while (run.to < text->size && belongs((uint8_t)text->data[run.to])) {
        run.to++;
    }
    return run;
}

static int is_in_number(int character)
{
    return isdigit(character) || character == '.';
}

static int is_in_word(int character)
{
    return isalpha(character) || character == '_' || character == '-';
}

static int is_in_line(int character)
{
    return character != '\n';
}

static int is_in_value(int character)
{
    return !strchr("\"<>\n", character);
}

// Such as ` x="1"`.
static span pick_attribute(const pni_bytes* text)
{
    span attribute = pick_between(text, '=', ' ');
    const char* quote =
        attribute.to > attribute.from + 2 ? strchr(text->data + attribute.from + 2, '"') : NULL;
    attribute.to = quote ? (size_t)(quote + 1 - text->data) : attribute.from;
    while (attribute.from > 0 && text->data[attribute.from] != ' ') {
        attribute.from--;
    }
    return attribute;
}

static span pick_piece(const pni_bytes* text, size_t kind)
{
    span line = pick_run(text, is_in_line);
    line.to += line.to < text->size;
    return kind == 0 ? pick_attribute(text) : kind == 1 ? pick_between(text, '<', '>') : line;
}

pni_bytes mutate_text(const pni_bytes* text, const pni_bytes* donor)
{
    pni_buffer fresh = {0};
    size_t kind = mutate_pick(3);
    span old = pick_piece(text, kind);
    switch (mutate_pick(9)) {
    case 0:
    case 1:
    case 2:
        old = pick_run(text, is_in_number);
        pni_buffer_print(&fresh, "%.11g", mutate_pick_number());
        break;
    case 3:
        old = pick_run(text, is_in_word);
        pni_buffer_print(&fresh, "%s", mutate_pick_word());
        break;
    case 4:
    case 5: {
        old = pick_run(text, is_in_value);
        pni_bytes value = mutate_bytes(text->data + old.from, old.to - old.from);
        fresh = (pni_buffer){value.data, value.size, value.size};
        break;
    }
    case 6:
        break;
    default: {
        span piece = pick_piece(donor, kind);
        old.from = old.to;
        pni_buffer_add(&fresh, donor->data + piece.from, piece.to - piece.from);
    }
    }
    pni_buffer result = {0};
    pni_buffer_add(&result, text->data, old.from);
    pni_buffer_add(&result, fresh.count ? fresh.items : "", fresh.count);
    pni_buffer_add(&result, text->data + old.to, text->size - old.to);
    free(fresh.items);
    return pni_buffer_finish(&result);
}

// Records

// One that has data, if there is any; or an empty one at the input's start.
static fuzz_record pick_record(const pni_bytes* input, span* place)
{
    fuzz_record picked = {.data = ""};
    *place = (span){0};
    fuzz_record record;
    for (size_t from = 0, at = 0, seen = 0; fuzz_record_next(input, &at, &record); from = at) {
        if (record.size > 0 && mutate_pick(++seen) == 0) {
            picked = record;
            *place = (span){from, at};
        }
    }
    return picked;
}

// A number in a packet changes its length as it changes, and so moves all the bits after it.
static pni_bytes splice_bits(const fuzz_record* record)
{
    pni_bit_reader reader = pni_bits_of(record->data, record->size);
    pni_bit_writer writer = {0};
    for (size_t kept = mutate_pick(8 * record->size); kept > 0; kept--) {
        pni_put(&writer, pni_get(&reader, 1), 1);
    }
    int order = (int)mutate_pick(4);
    uint32_t number = (uint32_t)pni_truncate(mutate_pick_number());
    if (mutate_pick(2)) {
        pni_get_number(&reader, order);
        pni_put_number(&writer, number, order);
    } else {
        int count = (int)mutate_pick(9);
        pni_get(&reader, mutate_pick(2) ? count : (int)mutate_pick(9));
        pni_put(&writer, mutate_pick((size_t)1 << count), count);
    }
    while (!reader.failed && !pni_read_all(&(pni_bit_reader){reader.data, reader.size, reader.bits})) {
        pni_put(&writer, pni_get(&reader, 1), 1);
    }
    return (pni_bytes){(char*)writer.data, pni_written(&writer)};
}

pni_bytes mutate_records(const pni_bytes* input, const pni_bytes* donor)
{
    span old;
    fuzz_record record = pick_record(input, &old);
    pni_bytes changed = {0};
    size_t way = mutate_pick(12);
    if (way == 0) {
        record.tag ^= (uint8_t)(1 << mutate_pick(8));
    } else if (way == 1) {
        record.size = 0;
    } else if (way < 4) {
        record = pick_record(donor, &(span){0});
        old.from = old.to;
    } else {
        changed = way < 7 ? mutate_bytes(record.data, record.size) : splice_bits(&record);
        record = (fuzz_record){record.tag, changed.data, changed.size};
    }
    pni_buffer result = {0};
    pni_buffer_add(&result, input->data, old.from);
    fuzz_record_add(&result, &record);
    pni_buffer_add(&result, input->data + old.to, input->size - old.to);
    free(changed.data);
    return pni_buffer_finish(&result);
}

// Trees

typedef PNI_ARRAY(pni_value*) nodes;

static void gather(const pni_value* value, const pni_value* like, nodes* found)
{
    bool is_alike = !like || (value->kind == like->kind &&
                              strcmp(value->key ? value->key : "", like->key ? like->key : "") == 0);
    if (is_alike) {
        pni_push(*found, (pni_value*)value);
    }
    for (size_t i = 0; value->kind >= PNI_LIST && i < value->count; i++) {
        gather(&value->items[i], like, found);
    }
}

// One of the same kind and key as `like`, if that is given and there is one.
static pni_value* pick_node(const pni_value* root, const pni_value* like)
{
    nodes found = {0};
    gather(root, like, &found);
    pni_value* node = found.count ? found.items[mutate_pick(found.count)] : pick_node(root, NULL);
    free(found.items);
    return node;
}

static pni_value number_value(void)
{
    static const double unreal[] = {NAN, INFINITY, -INFINITY};
    double number = mutate_pick(30) ? mutate_pick_number() : unreal[mutate_pick(PNI_COUNT(unreal))];
    return number == floor(number) && fabs(number) < 0x1p63 && mutate_pick(8)
               ? (pni_value){PNI_INTEGER, .integer = (int64_t)number}
               : (pni_value){PNI_NUMBER, .number = number};
}

static pni_value text_value(const pni_value* old, pni_arena* arena)
{
    if (old->kind != PNI_STRING || mutate_pick(2)) {
        return pni_value_text(mutate_pick_word());
    }
    pni_bytes text = mutate_bytes(old->string, old->count);
    pni_value value = {PNI_STRING, .count = text.size, .string = pni_arena_text(arena, text.data, text.size)};
    free(text.data);
    return value;
}

// Drops one item, or adds one from a container like it.
static pni_value resized(const pni_value* old, const pni_value* donor, pni_arena* arena)
{
    const pni_value* source = pick_node(donor, old);
    bool adds = source->kind >= PNI_LIST && source->count > 0 && mutate_pick(4);
    size_t place = mutate_pick(old->count + adds);
    pni_values items = {0};
    for (size_t i = 0; i <= old->count; i++) {
        if (adds && i == place) {
            pni_value item = pni_value_copy(&source->items[mutate_pick(source->count)], arena);
            item.key = old->kind == PNI_LIST ? NULL : item.key ? item.key : mutate_pick_word();
            pni_push(items, item);
        }
        if (i < old->count && (adds || i != place)) {
            pni_push(items, old->items[i]);
        }
    }
    return pni_values_finish(&items, old->kind, arena);
}

static pni_value changed(const pni_value* old, const pni_value* donor, pni_arena* arena)
{
    if (mutate_pick(6) == 0) {
        return pni_value_copy(pick_node(donor, mutate_pick(2) ? old : NULL), arena);
    }
    switch (mutate_pick(12) ? old->kind : (pni_value_kind)mutate_pick(PNI_STRING + 1)) {
    case PNI_NULL:
        return (pni_value){PNI_NULL};
    case PNI_BOOLEAN:
        return (pni_value){PNI_BOOLEAN, .boolean = old->kind != PNI_BOOLEAN || !old->boolean};
    case PNI_INTEGER:
    case PNI_NUMBER:
        return number_value();
    case PNI_STRING:
        return text_value(old, arena);
    default:
        return resized(old, donor, arena);
    }
}

void mutate_tree(pni_document* document, const pni_value* donor)
{
    // What another input has to give is mostly its members and items.
    pni_value* node = pick_node(&document->root, NULL);
    for (int i = 0; i < 8 && donor != &document->root && node->kind < PNI_LIST; i++) {
        node = pick_node(&document->root, NULL);
    }
    const char* key = node->key;
    if (key && mutate_pick(12) == 0) {
        node->key = mutate_pick_word();
    } else {
        *node = changed(node, donor, &document->arena);
        node->key = key;
    }
}
