// The names of keys, pad buttons and axes.
#pragma once

#include "pinion/base.h"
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

/// In any letter case. The error gives the nearest name.
bool pni_input_name_find(const pni_input_names* names, const char* word, int* code, pn_error* error);

extern const pni_input_names pni_key_names;
extern const pni_input_names pni_pad_button_names;
extern const pni_input_names pni_pad_axis_names;
