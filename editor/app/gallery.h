// The window while no project is open: the recent ones, New and Open.
#pragma once

#include "app/browser.h"
#include "app/preferences.h"

/// Starts as all zeros.
typedef struct ed_gallery {
    char* search;
    ed_browser browser;
    char* name;
    size_t starter;
    pn_error error; ///< It shows while it has a message.
} ed_gallery;

/// Returns the folder of a project to open, which the caller frees; or NULL.
char* ed_gallery_draw(ed_gallery* gallery, ed_preferences* preferences);
void ed_gallery_free(ed_gallery* gallery);
