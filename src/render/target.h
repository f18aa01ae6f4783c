// The framebuffers behind the canvas.
#pragma once

#include "platform/window.h"

/// Starts as all zeros.
typedef struct pni_target {
    pni_size size;
    bool is_3d;  ///< Set it first, for a depth buffer and sRGB colour.
    int samples; ///< As asked for. Above 1, drawing goes to `sampled`.
    unsigned texture;
    unsigned framebuffer; ///< Of the texture.
    unsigned sample_buffer;
    unsigned depth_buffer;
    unsigned sampled;
    unsigned copy; ///< 0 until it is needed.
} pni_target;

/// Makes the storage, unless it is as asked already. The card may give another number of samples.
void pni_target_fit(pni_target* target, pni_size size, int samples);
void pni_target_free(pni_target* target);

static inline unsigned pni_target_drawn_to(const pni_target* target)
{
    return target->sampled ? target->sampled : target->framebuffer;
}

/// Completes the texture, and binds its framebuffer.
void pni_target_resolve(const pni_target* target);

/// An array texture of one page, with what the resolved texture holds now.
unsigned pni_target_copy(pni_target* target);
