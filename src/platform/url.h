// Each system's way to its browser.
#pragma once

#include "pinion/base.h"

/// For a URL that pni_open_url has checked.
bool pni_browse(const char* url, pn_error* error);
