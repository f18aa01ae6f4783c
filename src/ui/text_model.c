#include "ui/text_model.h"

#include "assets/layout.h"

#include <string.h>

#define REPLACEMENT_CHARACTER "\xEF\xBF\xBD"

enum {
    DELETE = 0x7F,
    LAST_CONTROL = 0x9F,
    APOSTROPHE = 0x2019,
    BYTE_ORDER_MARK = 0xFEFF,

    // As in the layout. Otherwise a heap of accents on one letter would get round any limit on the length.
    MAX_GRAPHEME_CHARACTERS = 64,

    // Of text to be cleaned, which may be all control characters.
    MAX_SCANNED_BYTES = 16 * PNI_MAX_EDITED_BYTES,
};

// Cleaning

// NULL for a character that stays.
static const char* substitute_for(int32_t code, bool multiline)
{
    if (code < 0) {
        return REPLACEMENT_CHARACTER;
    }
    if (pni_ends_line(code)) {
        return multiline ? "\n" : " ";
    }
    if (code == '\t') {
        return multiline ? NULL : " ";
    }
    return code < ' ' || (code >= DELETE && code <= LAST_CONTROL) || code == BYTE_ORDER_MARK ? "" : NULL;
}

pni_bytes pni_text_clean(const char* text, size_t size, bool multiline, size_t limit)
{
    pni_buffer clean = {0};
    size_t kept = 0;
    for (size_t at = 0, used = 0; at < size && at < MAX_SCANNED_BYTES; at += used) {
        int32_t code = pni_utf8_next(text + at, size - at, &used);
        used += code == '\r' && at + 1 < size && text[at + 1] == '\n';
        const char* substitute = substitute_for(code, multiline);
        size_t length = substitute ? strlen(substitute) : used;
        if (clean.count + length > limit) {
            break;
        }
        pni_buffer_add(&clean, substitute ? substitute : text + at, length);
        kept = multiline || (length > 0 && !pni_ends_line(code)) ? clean.count : kept;
    }
    clean.count = kept;
    return pni_buffer_finish(&clean);
}

// Graphemes

static void find_stops(pni_text_model* self)
{
    self->stops.count = 0;
    int32_t state = 0, before = 0;
    int characters = 0;
    for (size_t at = 0, used = 0; at < self->size; at += used) {
        int32_t code = pni_utf8_next(self->text + at, self->size - at, &used);
        if (at == 0 || pni_starts_grapheme((uint32_t)before, (uint32_t)code, &state) ||
            characters == MAX_GRAPHEME_CHARACTERS) {
            pni_push(self->stops, (uint32_t)at);
            characters = 0;
        }
        characters++;
        before = code;
    }
    pni_push(self->stops, (uint32_t)self->size);
}

size_t pni_text_index(const pni_text_model* self, size_t offset)
{
    size_t low = 0, high = self->stops.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(self->stops.items[middle] <= offset ? &low : &high) = middle;
    }
    return low;
}

static size_t stop_before(const pni_text_model* self, size_t offset)
{
    return self->stops.items[pni_text_index(self, offset)];
}

static size_t stop_after(const pni_text_model* self, size_t offset)
{
    size_t index = pni_text_index(self, offset);
    return self->stops.items[index + (self->stops.items[index] < offset)];
}

// The selection

pni_text_range pni_text_selection(const pni_text_model* self)
{
    return (pni_text_range){PNI_MIN(self->anchor, self->caret), PNI_MAX(self->anchor, self->caret)};
}

void pni_text_select(pni_text_model* self, size_t anchor, size_t caret)
{
    self->anchor = stop_before(self, anchor);
    self->caret = stop_before(self, caret);
    self->open_kind = PNI_EDIT_ALONE;
}

static int32_t first_character(const pni_text_model* self, size_t index)
{
    size_t at = self->stops.items[index], used = 0;
    return pni_utf8_next(self->text + at, self->size - at, &used);
}

static bool is_in_word(const pni_text_model* self, size_t index)
{
    return index < pni_text_length(self) &&
           pni_class_of((uint32_t)first_character(self, index)) == PNI_CLASS_WORD;
}

static pni_character_class class_at(const pni_text_model* self, size_t index)
{
    int32_t code = first_character(self, index);
    bool joins = (code == '\'' || code == APOSTROPHE) && index > 0 && is_in_word(self, index - 1) &&
                 is_in_word(self, index + 1);
    return joins ? PNI_CLASS_WORD : pni_class_of((uint32_t)code);
}

static size_t skip_class(const pni_text_model* self, size_t index, pni_character_class kind, bool forward)
{
    size_t last = forward ? pni_text_length(self) : 0;
    while (index != last && class_at(self, forward ? index : index - 1) == kind) {
        index = forward ? index + 1 : index - 1;
    }
    return index;
}

static size_t seek_word(const pni_text_model* self, size_t index, bool forward)
{
    index = skip_class(self, index, PNI_CLASS_SPACE, forward);
    if (index == (forward ? pni_text_length(self) : 0)) {
        return index;
    }
    return skip_class(self, index, class_at(self, forward ? index : index - 1), forward);
}

static size_t seek_paragraph(const pni_text_model* self, size_t offset, bool forward)
{
    while (!forward && offset > 0 && self->text[offset - 1] != '\n') {
        offset--;
    }
    return forward ? offset + strcspn(self->text + offset, "\n") : offset;
}

size_t pni_text_seek(const pni_text_model* self, size_t offset, pni_text_unit unit, bool forward)
{
    size_t index = pni_text_index(self, offset);
    if (unit == PNI_UNIT_GRAPHEME) {
        return self->stops.items[forward ? PNI_MIN(index + 1, pni_text_length(self)) : index - (index > 0)];
    }
    if (unit == PNI_UNIT_ALL || self->rules.secret) {
        return forward ? self->size : 0;
    }
    return unit == PNI_UNIT_WORD ? self->stops.items[seek_word(self, index, forward)]
                                 : seek_paragraph(self, self->stops.items[index], forward);
}

pni_text_range pni_text_around(const pni_text_model* self, size_t offset, pni_text_unit unit)
{
    size_t index = pni_text_index(self, offset);
    offset = self->stops.items[index];
    if (unit == PNI_UNIT_GRAPHEME) {
        return (pni_text_range){offset, offset};
    }
    pni_text_range line = {pni_text_seek(self, offset, PNI_UNIT_PARAGRAPH, false),
                           pni_text_seek(self, offset, PNI_UNIT_PARAGRAPH, true)};
    if (unit != PNI_UNIT_WORD || self->rules.secret || line.start == line.end) {
        return unit == PNI_UNIT_ALL ? (pni_text_range){0, self->size} : line;
    }
    index -= offset == line.end;
    pni_character_class kind = class_at(self, index);
    size_t start = self->stops.items[skip_class(self, index, kind, false)];
    size_t end = self->stops.items[skip_class(self, index, kind, true)];
    return (pni_text_range){PNI_MAX(start, line.start), PNI_MIN(end, line.end)};
}

// Changing the text

// A model of only the text and its stops.
static pni_text_model spliced(const pni_text_model* self, pni_text_range range, const char* text, size_t size)
{
    pni_buffer joined = {0};
    pni_buffer_add(&joined, self->text, range.start);
    pni_buffer_add(&joined, text, size);
    pni_buffer_add(&joined, self->text + range.end, self->size - range.end);
    pni_bytes bytes = pni_buffer_finish(&joined);
    pni_text_model result = {.text = bytes.data, .size = bytes.size};
    find_stops(&result);
    return result;
}

static void adopt(pni_text_model* self, pni_text_model result)
{
    free(self->text);
    free(self->stops.items);
    self->text = result.text;
    self->size = result.size;
    self->stops = result.stops;
    self->version++;
}

static void splice(pni_text_model* self, pni_text_range range, const char* text, size_t size)
{
    adopt(self, spliced(self, range, text, size));
    // The graphemes on either side may have become one.
    self->anchor = self->caret = size ? stop_after(self, range.start + size) : stop_before(self, range.start);
}

static void forget_steps(pni_text_model* self, size_t start, size_t end)
{
    for (size_t i = start; i < end; i++) {
        free(self->steps.items[i].removed);
        free(self->steps.items[i].inserted);
    }
    if (start < end) {
        memmove(self->steps.items + start, self->steps.items + end,
                (self->steps.count - end) * sizeof(pni_text_step));
        self->steps.count -= end - start;
    }
}

static void join(char** into, const char* first, const char* second)
{
    char* joined = pni_format("%s%s", first, second);
    free(*into);
    *into = joined;
}

// Typing is undone a word at a time, each with the spaces after it.
static bool extend_step(pni_text_step* last, const pni_text_step* next, pni_edit_kind kind)
{
    size_t typed = strlen(last->inserted);
    if (kind == PNI_EDIT_TYPING && next->at == last->at + typed && typed > 0 &&
        (!strchr(" \n", last->inserted[typed - 1]) || strchr(" \n", next->inserted[0]))) {
        join(&last->inserted, last->inserted, next->inserted);
    } else if (kind == PNI_EDIT_BACKSPACE && next->at + strlen(next->removed) == last->at) {
        join(&last->removed, next->removed, last->removed);
        last->at = next->at;
    } else if (kind == PNI_EDIT_DELETE && next->at == last->at) {
        join(&last->removed, last->removed, next->removed);
    } else {
        return false;
    }
    return true;
}

static void remember(pni_text_model* self, pni_text_step step, pni_edit_kind kind)
{
    forget_steps(self, self->done, self->steps.count);
    if (kind == self->open_kind && self->done > 0 &&
        extend_step(&self->steps.items[self->done - 1], &step, kind)) {
        free(step.removed);
        free(step.inserted);
        return;
    }
    forget_steps(self, 0, self->steps.count == PNI_MAX_UNDO_STEPS);
    pni_push(self->steps, step);
    self->done = self->steps.count;
    self->open_kind = kind;
}

static bool edit(pni_text_model* self, pni_text_range range, const char* text, size_t size,
                 pni_edit_kind kind)
{
    if (size == range.end - range.start && memcmp(self->text + range.start, text, size) == 0) {
        self->anchor = self->caret = range.end;
        return false;
    }
    if (!self->rules.secret) {
        char* removed = pni_copy_span(self->text + range.start, range.end - range.start);
        remember(self,
                 (pni_text_step){range.start, removed, pni_copy_span(text, size), self->anchor, self->caret},
                 kind);
    }
    splice(self, range, text, size);
    return true;
}

static bool fits(const pni_text_model* self, pni_text_range range, const char* text, size_t size)
{
    if (self->size - (range.end - range.start) + size > PNI_MAX_EDITED_BYTES) {
        return false;
    }
    if (self->rules.max_length <= 0) {
        return true;
    }
    pni_text_model trial = spliced(self, range, text, size);
    size_t length = pni_text_length(&trial);
    pni_text_free(&trial);
    return length <= (size_t)self->rules.max_length;
}

// An accent joins the letter before it, so lengths do not simply add up, and each cut has to be tried.
static size_t fitting_size(const pni_text_model* self, pni_text_range range, const pni_text_model* addition)
{
    size_t low = 0, high = addition->stops.count;
    for (size_t count = high - 1; high - low > 1; count = (low + high) / 2) {
        *(fits(self, range, addition->text, addition->stops.items[count]) ? &low : &high) = count;
    }
    return addition->stops.items[low];
}

// A little more than can be held is kept, so that the last grapheme that fits is known to be whole.
static pni_text_model cleaned(const char* text, size_t size, bool multiline)
{
    const size_t margin = sizeof(uint32_t);
    pni_bytes clean = pni_text_clean(text, size, multiline, PNI_MAX_EDITED_BYTES + margin);
    pni_text_model result = {.text = clean.data, .size = clean.size};
    find_stops(&result);
    return result;
}

bool pni_text_insert(pni_text_model* self, const char* text, size_t size, pni_edit_kind kind)
{
    pni_text_model addition = cleaned(text, size, self->rules.multiline);
    pni_text_range range = pni_text_selection(self);
    bool changed =
        addition.size > 0 && edit(self, range, addition.text, fitting_size(self, range, &addition), kind);
    pni_text_free(&addition);
    return changed;
}

bool pni_text_erase(pni_text_model* self, pni_text_unit unit, bool forward)
{
    pni_text_range range = pni_text_selection(self);
    pni_edit_kind kind = PNI_EDIT_ALONE;
    if (range.start == range.end) {
        *(forward ? &range.end : &range.start) = pni_text_seek(self, self->caret, unit, forward);
        kind = unit != PNI_UNIT_GRAPHEME ? PNI_EDIT_ALONE : forward ? PNI_EDIT_DELETE : PNI_EDIT_BACKSPACE;
    }
    return edit(self, range, "", 0, kind);
}

static void exchange(pni_text_model* self, size_t at, const char* present, const char* wanted)
{
    splice(self, (pni_text_range){at, at + strlen(present)}, wanted, strlen(wanted));
    self->open_kind = PNI_EDIT_ALONE;
}

bool pni_text_undo(pni_text_model* self)
{
    if (self->done == 0) {
        return false;
    }
    const pni_text_step* step = &self->steps.items[--self->done];
    exchange(self, step->at, step->inserted, step->removed);
    pni_text_select(self, step->anchor, step->caret);
    return true;
}

bool pni_text_redo(pni_text_model* self)
{
    if (self->done == self->steps.count) {
        return false;
    }
    const pni_text_step* step = &self->steps.items[self->done++];
    exchange(self, step->at, step->removed, step->inserted);
    return true;
}

void pni_text_reset(pni_text_model* self, const char* text)
{
    text = text ? text : "";
    pni_text_model result = cleaned(text, strnlen(text, MAX_SCANNED_BYTES), self->rules.multiline);
    result.stops.count = pni_text_index(&result, PNI_MAX_EDITED_BYTES) + 1;
    result.size = result.stops.items[result.stops.count - 1];
    result.text[result.size] = '\0';
    adopt(self, result);
    pni_text_select(self, self->size, self->size);
    forget_steps(self, 0, self->steps.count);
    self->done = 0;
}

void pni_text_free(pni_text_model* self)
{
    forget_steps(self, 0, self->steps.count);
    free(self->steps.items);
    free(self->stops.items);
    free(self->text);
    *self = (pni_text_model){0};
}
