// Choosing a folder.
#pragma once

#include "base/text.h"

/// Starts as all zeros.
typedef struct ed_browser {
    char* folder; ///< As it has been typed.
    pni_names folders;
    PNI_ARRAY(bool) are_projects;
} ed_browser;

void ed_browser_go(ed_browser* browser, const char* folder);
void ed_browser_free(ed_browser* browser);

/// A path that can be typed, over a list of the folders there. True when Enter is pressed in the path.
bool ed_browser_draw(ed_browser* browser);

/// `name` in its folder, as an absolute path that the caller frees. A leading ~ is the user's home.
char* ed_browser_path(const ed_browser* browser, const char* name);

bool ed_is_project(const char* folder);
