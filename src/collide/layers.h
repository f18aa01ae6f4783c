// What the named layers come to, in the bits of masks.
#pragma once

#include "pinion/collider.h"

/// For the `choices` of a field whose `max` is the last numbered layer.
extern const char* const pni_layer_names[];

/// A named layer has one of the top six bits.
static inline int32_t pni_layer_bit(int32_t layer)
{
    return layer >= PN_LAYER_ALLY && layer <= PN_LAYER_ENVIRONMENT
               ? layer - (PN_LAYER_ENVIRONMENT - PN_LAYER_ALLY + 1)
               : layer;
}

/// The layers that a named one meets.
uint32_t pni_named_layer_mask(int32_t layer);

/// A numbered layer meets all that its mask allows.
static inline uint32_t pni_layer_mask(int32_t layer, uint32_t mask)
{
    return pni_layer_bit(layer) == layer ? mask : mask & pni_named_layer_mask(layer);
}
