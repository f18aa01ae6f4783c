// Typing as a text field needs it: in order, with the input method and the clipboard.
#pragma once

#include "base/file.h"
#include "pinion/input.h"

enum {
    PNI_WITH_SHIFT = 1 << 0,
    PNI_WITH_CTRL = 1 << 1,
    PNI_WITH_ALT = 1 << 2,
    PNI_WITH_GUI = 1 << 3,
};

/// The press of a key, or else some text.
typedef struct pni_stroke {
    pn_key key;
    char symbol;          ///< What the key types on the player's layout, if that is ASCII.
    unsigned modifiers;   ///< Those that were held at that moment.
    bool composing;       ///< The key went to the input method.
    size_t start, length; ///< Of the text, within pn_input_text.
} pni_stroke;

typedef struct pni_typing {
    pni_buffer text;        ///< A zero follows it, unless it is empty.
    pni_buffer composition; ///< Likewise.
    size_t caret;           ///< In bytes of the composition.
    PNI_ARRAY(pni_stroke) strokes;
} pni_typing;

void pni_typing_add_key(pni_typing* self, const pn_input_event* event, unsigned modifiers);
void pni_typing_add_text(pni_typing* self, const char* text);
void pni_typing_compose(pni_typing* self, const char* text, int characters_after_caret);

/// Moves what has been gathered in `next` to `latched`. The composition stays in both.
void pni_typing_latch(pni_typing* latched, pni_typing* next);
void pni_typing_free(pni_typing* self);

// input.c

/// Of this tick, or of this frame.
const pni_typing* pni_typing_of(const pn_world* world);

/// Those that are held now.
unsigned pni_modifiers_of(const pn_world* world);

/// Throws away what the input method has under way.
void pni_composition_cancel(pn_world* world);

/// What the game wants of the input method.
typedef struct pni_composer {
    pn_vec2 position, size; ///< See pn_input_set_text_area.
    uint32_t cancels;       ///< Goes up with each pni_composition_cancel that had an effect.
} pni_composer;

pni_composer pni_composer_of(const pn_world* world);

// clipboard.c

extern const pn_type pni_clipboard_type;

/// From now on the clipboard is the desktop's, other than in a replay. The world must have a window.
void pni_clipboard_share(pn_world* world);
