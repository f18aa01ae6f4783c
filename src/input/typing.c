#include "input/typing.h"

#include <string.h>

enum {
    MAX_COMPOSITION_BYTES = 4096
};

static void append(pni_buffer* buffer, const char* text, size_t length)
{
    pni_reserve(*buffer, buffer->count + length + 1);
    memcpy(buffer->items + buffer->count, text, length);
    buffer->count += length;
    buffer->items[buffer->count] = '\0';
}

static char symbol_of(const pn_input_event* event)
{
    if (event->text && event->text[0] && !(event->text[0] & 0x80)) {
        return event->text[0];
    }
    return (char)(event->code >= PN_KEY_A && event->code <= PN_KEY_Z ? 'a' + event->code - PN_KEY_A : 0);
}

void pni_typing_add_key(pni_typing* self, const pn_input_event* event, unsigned modifiers)
{
    pni_stroke stroke = {(pn_key)event->code, symbol_of(event), modifiers, self->composition.count > 0};
    pni_push(self->strokes, stroke);
}

void pni_typing_add_text(pni_typing* self, const char* text)
{
    pni_stroke stroke = {.start = self->text.count, .length = strlen(text)};
    if (stroke.length > 0) {
        append(&self->text, text, stroke.length);
        pni_push(self->strokes, stroke);
    }
    pni_typing_compose(self, "", 0);
}

void pni_typing_compose(pni_typing* self, const char* text, int characters_after_caret)
{
    self->composition.count = 0;
    self->caret = pni_utf8_fit(text, MAX_COMPOSITION_BYTES);
    if (self->caret > 0) {
        append(&self->composition, text, self->caret);
    }
    for (int i = 0; i < characters_after_caret && self->caret > 0; i++) {
        self->caret = pni_utf8_fit(text, self->caret - 1);
    }
}

void pni_typing_latch(pni_typing* latched, pni_typing* next)
{
    pni_typing spent = *latched;
    *latched = *next;
    *next = spent;
    next->text.count = next->composition.count = next->strokes.count = 0;
    next->caret = latched->caret;
    if (latched->composition.count > 0) {
        append(&next->composition, latched->composition.items, latched->composition.count);
    }
}

void pni_typing_free(pni_typing* self)
{
    free(self->text.items);
    free(self->composition.items);
    free(self->strokes.items);
}
