#include "app/entries.h"

#include "base/numbers.h"

#include <math.h>

enum {
    HAS_TEXT = 0x80, // in an entry's second byte, whose low bits say which numbers have changed
    MORE = 0x80,     // in each byte of a number but its last

    // A float that is a whole number of these parts takes few bytes, and changes little.
    PARTS_OF_A_SECOND = 1000000,
    PARTS_OF_AN_AXIS = 32767,
};

static void write_number(pni_buffer* stream, uint64_t number)
{
    for (; number >= MORE; number >>= 7) {
        pni_push(*stream, (char)(number | MORE));
    }
    pni_push(*stream, (char)number);
}

static bool read_number(const char** next, const char* end, uint64_t* number)
{
    *number = 0;
    for (int shift = 0; shift < 64 && *next < end; shift += 7) {
        uint8_t byte = (uint8_t) * (*next)++;
        *number |= (uint64_t)(byte & ~MORE) << shift;
        if (!(byte & MORE)) {
            return true;
        }
    }
    return false;
}

void pni_entry_write(pni_buffer* stream, pni_entry_history* history, const pni_entry* entry)
{
    int64_t* last = history->numbers[entry->kind];
    unsigned present = entry->size > 0 ? HAS_TEXT : 0;
    for (unsigned i = 0; i < PNI_ENTRY_NUMBERS; i++) {
        present |= (unsigned)(entry->numbers[i] != last[i]) << i;
    }
    pni_buffer_add_number(stream, (uint32_t)entry->kind | present << 8, 2);
    for (unsigned i = 0; i < PNI_ENTRY_NUMBERS; i++) {
        if (present >> i & 1) {
            uint64_t change = (uint64_t)entry->numbers[i] - (uint64_t)last[i];
            write_number(stream, change << 1 ^ -(change >> 63)); // the sign goes to the lowest bit
            last[i] = entry->numbers[i];
        }
    }
    if (entry->size > 0) {
        write_number(stream, entry->size);
        pni_buffer_add(stream, entry->text, entry->size);
        pni_push(*stream, '\0');
    }
}

bool pni_entry_read(pni_entry_reader* reader, pni_entry* entry)
{
    const char* next = reader->next;
    if (reader->end - next < 2 || (uint8_t)next[0] >= PNI_ENTRY_KINDS) {
        return false;
    }
    *entry = (pni_entry){.kind = (uint8_t)next[0], .text = ""};
    unsigned present = (uint8_t)next[1];
    next += 2;
    int64_t* last = reader->history.numbers[entry->kind];
    for (unsigned i = 0; i < PNI_ENTRY_NUMBERS; i++) {
        uint64_t change = 0;
        if (present >> i & 1 && !read_number(&next, reader->end, &change)) {
            return false;
        }
        entry->numbers[i] = last[i] = (int64_t)((uint64_t)last[i] + (change >> 1 ^ -(change & 1)));
    }
    if (present & HAS_TEXT) {
        uint64_t size;
        if (!read_number(&next, reader->end, &size) || size >= (uint64_t)(reader->end - next) || next[size]) {
            return false;
        }
        entry->text = next;
        entry->size = size;
        next += size + 1;
    }
    reader->next = next;
    return true;
}

pni_entry pni_entry_of_text(pni_entry_kind kind, const char* text)
{
    return (pni_entry){.kind = (int)kind, .text = text, .size = strlen(text)};
}

static uint32_t bits_of(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static float from_parts(int64_t count, int parts)
{
    return (float)((double)count / parts);
}

// An even number counts parts, and an odd one holds the float's bits.
static int64_t pack(float value, int parts)
{
    int64_t count = pni_truncate(round((double)value * parts));
    return bits_of(from_parts(count, parts)) == bits_of(value) ? 2 * count : 2 * (int64_t)bits_of(value) + 1;
}

static float unpack(int64_t number, int parts)
{
    if (number % 2 == 0) {
        return from_parts(number / 2, parts);
    }
    float value;
    memcpy(&value, &(uint32_t){(uint32_t)(number / 2)}, sizeof value);
    return value;
}

// Each axis is a kind of its own, so that it is compared with itself.
pni_entry pni_entry_of_event(const pn_input_event* event)
{
    bool is_axis = event->kind == PN_INPUT_PAD_AXIS && event->code >= 0 && event->code < PN_AXIS_COUNT;
    bool has_text = event->kind == PN_INPUT_TEXT || event->kind == PN_INPUT_ACTION ||
                    event->kind == PN_INPUT_KEY_DOWN || event->kind == PN_INPUT_COMPOSITION;
    const char* text = has_text && event->text ? event->text : "";
    return (pni_entry){
        .kind = is_axis ? PNI_ENTRY_AXIS + event->code : PNI_ENTRY_INPUT + (int)event->kind,
        .numbers = {event->device, event->code, pack(event->value, is_axis ? PARTS_OF_AN_AXIS : 1),
                    pack(event->position.x, 1), pack(event->position.y, 1)},
        .text = text,
        .size = strlen(text),
    };
}

pn_input_event pni_entry_event(const pni_entry* entry)
{
    bool is_axis = entry->kind >= PNI_ENTRY_AXIS;
    return (pn_input_event){
        .kind = is_axis ? PN_INPUT_PAD_AXIS : (pn_input_kind)(entry->kind - PNI_ENTRY_INPUT),
        .device = (int)entry->numbers[0],
        .code = (int)entry->numbers[1],
        .value = unpack(entry->numbers[2], is_axis ? PARTS_OF_AN_AXIS : 1),
        .position = {unpack(entry->numbers[3], 1), unpack(entry->numbers[4], 1)},
        .text = entry->text,
    };
}

pni_entry pni_entry_of_frame(float seconds, bool stopped)
{
    return (pni_entry){PNI_ENTRY_FRAME, {stopped, pack(seconds, PARTS_OF_A_SECOND)}};
}

float pni_entry_seconds(const pni_entry* frame)
{
    return unpack(frame->numbers[1], PARTS_OF_A_SECOND);
}
