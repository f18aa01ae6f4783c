// The names of keys, pad buttons and axes.
#pragma once

#include "base/text.h"
#include "pinion/keys.h"

typedef struct pni_input_name {
    const char* name;
    int code;
} pni_input_name;

typedef struct pni_input_names {
    const char* noun;            ///< Such as "key", for messages.
    const pni_input_name* items; ///< In byte order of their names.
    size_t count;
} pni_input_names;

/// In any letter case.
bool pni_input_name_match(const pni_input_names* names, const char* word, int* code);
void pni_input_names_offer(const pni_input_names* names, pni_nearest* nearest);

/// The same, with an error that gives the nearest name.
bool pni_input_name_find(const pni_input_names* names, const char* word, int* code, pn_error* error);

/// As scripts' calls take it, in lower case alone.
bool pni_input_name_find_exactly(const pni_input_names* names, const char* word, pn_error* error);

/// NULL for a code that has none.
const char* pni_input_name_of(const pni_input_names* names, int code);

/// Among the names of the mouse's buttons.
enum {
    PNI_WHEEL_UP = PN_MOUSE_COUNT,
    PNI_WHEEL_DOWN,
};

extern const pni_input_names pni_key_names;
extern const pni_input_names pni_mouse_names;
extern const pni_input_names pni_pad_button_names;
extern const pni_input_names pni_pad_axis_names;
