#include "input/script.h"

#include "base/file.h"
#include "base/json.h"
#include "base/log.h"
#include "input/names.h"
#include "pinion/actions.h"

#include <math.h>

#define BLANKS " \t"

enum {
    MAX_MEBIBYTES = 64,
    MAX_DISTANCE = 1000000, // of the mouse in pixels, and of the wheel in notches
};

// What is left of a line, which is cut into words where it lies.
typedef struct parser {
    char* rest;
    const char* example;
    const char* path;
    int line;
    pn_error* error;
} parser;

static bool fail(const parser* self, const char* format, ...) PN_PRINTF(2);

static bool fail(const parser* self, const char* format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    pni_fail_list(self->error, self->path, self->line, format, arguments);
    va_end(arguments);
    return false;
}

static bool has_word(parser* self)
{
    self->rest += strspn(self->rest, BLANKS);
    return *self->rest != '\0' && *self->rest != '#';
}

static const char* read_word(parser* self, const char* noun)
{
    if (!has_word(self)) {
        fail(self, "the %s is missing; a line looks like \"%s\"", noun, self->example);
        return NULL;
    }
    char* word = self->rest;
    self->rest += strcspn(word, BLANKS "#");
    char after = *self->rest;
    *self->rest = '\0';
    self->rest += after != '\0' && after != '#';
    return word;
}

static bool parse_number(const char* word, int lowest, int highest, double* number)
{
    bool has_plus = word[0] == '+' && word[1] != '-';
    return pni_parse_number(word + has_plus, number) && *number >= lowest && *number <= highest;
}

static bool read_whole(parser* self, const char* noun, int lowest, int highest, int* result)
{
    const char* word = read_word(self, noun);
    if (!word) {
        return false;
    }
    double number;
    if (!parse_number(word, lowest, highest, &number) || number != floor(number)) {
        return fail(self,
                    "the %s must be a whole number from %d to %d, not \"%.64s\"; a line looks like \"%s\"",
                    noun, lowest, highest, word, self->example);
    }
    *result = (int)number;
    return true;
}

static bool read_number(parser* self, const char* noun, int lowest, int highest, float* result)
{
    const char* word = read_word(self, noun);
    if (!word) {
        return false;
    }
    double number;
    if (!parse_number(word, lowest, highest, &number)) {
        return fail(self, "the %s must be a number from %d to %d, not \"%.64s\"; a line looks like \"%s\"",
                    noun, lowest, highest, word, self->example);
    }
    *result = (float)number;
    return true;
}

static bool read_name(parser* self, const pni_input_names* names, int* code)
{
    const char* word = read_word(self, names->noun);
    pn_error cause;
    return word && (pni_input_name_find(names, word, code, &cause) || fail(self, "%s", cause.message));
}

// What follows each event's name

static bool read_key(parser* self, pn_input_event* event)
{
    return read_name(self, &pni_key_names, &event->code);
}

static bool read_position(parser* self, pn_input_event* event)
{
    return read_number(self, "x position", -MAX_DISTANCE, MAX_DISTANCE, &event->position.x) &&
           read_number(self, "y position", -MAX_DISTANCE, MAX_DISTANCE, &event->position.y);
}

static bool read_counts(parser* self, pn_input_event* event)
{
    int x = 0;
    int y = 0;
    bool is_read = read_whole(self, "x motion", -MAX_DISTANCE, MAX_DISTANCE, &x) &&
                   read_whole(self, "y motion", -MAX_DISTANCE, MAX_DISTANCE, &y);
    event->position = (pn_vec2){(float)x, (float)y};
    return is_read;
}

static bool read_mouse_button(parser* self, pn_input_event* event)
{
    return read_whole(self, "mouse button", PN_MOUSE_LEFT, PN_MOUSE_COUNT - 1, &event->code);
}

static bool read_scroll(parser* self, pn_input_event* event)
{
    return read_number(self, "amount", -MAX_DISTANCE, MAX_DISTANCE, &event->value);
}

// The text is the rest of the line, # included. Blanks before it only line it up, unless they are all of it.
static bool read_text(parser* self, pn_input_event* event)
{
    size_t length = strlen(self->rest);
    size_t indent = strspn(self->rest, BLANKS);
    if (length == 0) {
        return fail(self, "the text is missing; a line looks like \"%s\"", self->example);
    }
    if (!pni_is_utf8(self->rest, length)) {
        return fail(self, "the text is not UTF-8; save the file as UTF-8");
    }
    event->text = self->rest + (indent < length ? indent : 0);
    self->rest += length;
    return true;
}

// With no text, the composition ends.
static bool read_composition(parser* self, pn_input_event* event)
{
    self->rest += strspn(self->rest, BLANKS);
    return !*self->rest || read_text(self, event);
}

static bool read_pad_button(parser* self, pn_input_event* event)
{
    return read_whole(self, "pad", 1, PN_MAX_PADS, &event->device) &&
           read_name(self, &pni_pad_button_names, &event->code);
}

static bool read_pad_axis(parser* self, pn_input_event* event)
{
    return read_whole(self, "pad", 1, PN_MAX_PADS, &event->device) &&
           read_name(self, &pni_pad_axis_names, &event->code) &&
           read_number(self, "value", event->code >= PN_AXIS_LEFT_TRIGGER ? 0 : -1, 1, &event->value);
}

static bool read_finger(parser* self, pn_input_event* event)
{
    return read_whole(self, "finger", 1, PN_MAX_FINGERS, &event->device);
}

static bool read_touch(parser* self, pn_input_event* event)
{
    return read_finger(self, event) && read_position(self, event);
}

static bool read_action(parser* self, pn_input_event* event)
{
    if (!read_whole(self, "player", 1, PN_MAX_PLAYERS, &event->device)) {
        return false;
    }
    event->text = read_word(self, "name");
    return event->text && read_number(self, "value", -1, 1, &event->value);
}

typedef struct verb {
    const char* name;
    pn_input_kind kind;
    bool (*read)(parser* self, pn_input_event* event);
    const char* example;
} verb;

static const verb verbs[] = {
    {"key_down", PN_INPUT_KEY_DOWN, read_key, "10 key_down space"},
    {"key_up", PN_INPUT_KEY_UP, read_key, "10 key_up space"},
    {"mouse_move", PN_INPUT_MOUSE_MOVE, read_position, "10 mouse_move 320 180"},
    {"mouse_delta", PN_INPUT_MOUSE_DELTA, read_counts, "10 mouse_delta 5 -2"},
    {"mouse_down", PN_INPUT_MOUSE_DOWN, read_mouse_button, "10 mouse_down 1"},
    {"mouse_up", PN_INPUT_MOUSE_UP, read_mouse_button, "10 mouse_up 1"},
    {"scroll", PN_INPUT_SCROLL, read_scroll, "10 scroll -1"},
    {"text", PN_INPUT_TEXT, read_text, "10 text hello"},
    {"compose", PN_INPUT_COMPOSITION, read_composition, "10 compose ni hao"},
    {"pad_down", PN_INPUT_PAD_DOWN, read_pad_button, "10 pad_down 1 a"},
    {"pad_up", PN_INPUT_PAD_UP, read_pad_button, "10 pad_up 1 a"},
    {"pad_axis", PN_INPUT_PAD_AXIS, read_pad_axis, "10 pad_axis 1 leftx -0.5"},
    {"touch_down", PN_INPUT_TOUCH_DOWN, read_touch, "10 touch_down 1 320 180"},
    {"touch_move", PN_INPUT_TOUCH_MOVE, read_touch, "10 touch_move 1 320 180"},
    {"touch_up", PN_INPUT_TOUCH_UP, read_finger, "10 touch_up 1"},
    {"action", PN_INPUT_ACTION, read_action, "10 action 1 jump 1"},
};

static const verb* read_verb(parser* self)
{
    const char* word = read_word(self, "event");
    if (!word) {
        return NULL;
    }
    for (size_t i = 0; i < PNI_COUNT(verbs); i++) {
        if (pni_same_word(word, verbs[i].name)) {
            return &verbs[i];
        }
    }
    pni_nearest nearest = {.wanted = word};
    for (size_t i = 0; i < PNI_COUNT(verbs); i++) {
        pni_nearest_offer(&nearest, verbs[i].name);
    }
    fail(self, "there is no event \"%.64s\"%s", word, nearest.hint);
    return NULL;
}

static bool read_cue(parser* self, pni_input_cue* cue)
{
    self->example = verbs[0].example;
    int tick = 0;
    const verb* found = read_whole(self, "tick", 0, INT32_MAX, &tick) ? read_verb(self) : NULL;
    if (!found) {
        return false;
    }
    self->example = found->example;
    *cue = (pni_input_cue){.tick = tick, .line = self->line, .event.kind = found->kind};
    if (!found->read(self, &cue->event)) {
        return false;
    }
    return !has_word(self) ||
           fail(self, "\"%.64s\" is left over; a line looks like \"%s\"", self->rest, self->example);
}

// Ends the line with a zero, and returns the start of the next.
static char* cut_line(char* line)
{
    char* end = line + strcspn(line, "\r\n");
    char* next = end + (end[0] == '\r');
    next += *next == '\n';
    *end = '\0';
    return next;
}

static bool read_lines(parser* self, const pni_bytes* bytes, pni_input_script* script)
{
    if (pni_is_utf16(bytes->data, bytes->size)) {
        return fail(self, "the file is UTF-16; save it as UTF-8");
    }
    if (strlen(bytes->data) != bytes->size) {
        return fail(self, "the file holds a zero byte, so it is not a text file of input events");
    }
    for (char* next = bytes->data + pni_bom_length(bytes->data, bytes->size); *next;) {
        self->line++;
        self->rest = next;
        next = cut_line(next);
        if (!has_word(self)) {
            continue;
        }
        pni_input_cue cue;
        if (!read_cue(self, &cue)) {
            return false;
        }
        pni_push(script->cues, cue);
    }
    return true;
}

static int compare_cues(const void* first, const void* second)
{
    const pni_input_cue* a = first;
    const pni_input_cue* b = second;
    if (a->tick != b->tick) {
        return a->tick < b->tick ? -1 : 1;
    }
    return a->line - b->line;
}

bool pni_input_script_read(const char* path, pni_input_script* script, pn_error* error)
{
    pni_bytes bytes;
    if (!pni_file_read(path, MAX_MEBIBYTES * PNI_MEBIBYTE, &bytes, error)) {
        return false;
    }
    *script = (pni_input_script){.source = bytes.data};
    if (!read_lines(&(parser){.path = path, .error = error}, &bytes, script)) {
        pni_input_script_free(script);
        return false;
    }
    pni_sort(script->cues.items, script->cues.count, sizeof(pni_input_cue), compare_cues);
    return true;
}

void pni_input_script_free(pni_input_script* script)
{
    free(script->cues.items);
    free(script->source);
    *script = (pni_input_script){0};
}
