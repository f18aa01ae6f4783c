// Bindings as input.json, the user's slot and scripts write them.
#pragma once

#include "base/value.h"
#include "pinion/actions.h"

/// For a binding that C has filled in. The errors here have a line, if the value has one, and no file.
bool pni_binding_check(const pn_binding* binding, pn_error* error);

bool pni_binding_parse(const pni_value* value, pn_binding* binding, pn_error* error);
pni_value pni_binding_value(const pn_binding* binding, pni_arena* arena);
pni_value pni_bindings_value(const pn_binding* bindings, size_t count, pni_arena* arena);

/// A list as it is, or one binding as a list of one. False if it is too long.
bool pni_bindings_items(const pni_value* value, pni_value* list, pn_error* error);

/// Fails at the first fault.
bool pni_bindings_parse(const pni_value* value, pn_binding bindings[PN_MAX_BINDINGS], size_t* count,
                        pn_error* error);

bool pni_controls_equal(const pn_control* a, const pn_control* b);

/// How many compose keys it has.
static inline int pni_binding_rank(const pn_binding* binding)
{
    int count = 0;
    while (count < PN_MAX_COMPOSE_KEYS && binding->with[count].kind != PN_CONTROL_NONE) {
        count++;
    }
    return count;
}
