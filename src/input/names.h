// The names of keys, pad buttons and axes.
#pragma once

#include "pinion/keys.h"

#include <stddef.h>

typedef struct pni_input_name {
    const char* name;
    int code;
} pni_input_name;

typedef struct pni_input_names {
    const char* noun;            ///< Such as "key", for messages.
    const pni_input_name* items; ///< In byte order of their names.
    size_t count;
} pni_input_names;

extern const pni_input_names pni_key_names;
extern const pni_input_names pni_pad_button_names;
extern const pni_input_names pni_pad_axis_names;
