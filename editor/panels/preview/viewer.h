// What shows one kind of file in the Preview.
#pragma once

#include "app/editor.h"

typedef struct ed_viewer {
    size_t state_size; ///< It starts as all zeros.
    bool (*open)(ed_project* project, const char* path, void* state, pn_error* error);
    void (*draw)(void* state);
    void (*release)(void* state); ///< Even if it could not be opened.
} ed_viewer;

extern const ed_viewer ed_image_viewer, ed_font_viewer, ed_sound_viewer, ed_world_viewer, ed_text_viewer;
