// Whether a folder may be used, asked before the work starts so that the message can name it.
#pragma once

#include "pinion/base.h"

/// Whether its files can be listed and opened.
bool pni_folder_check_readable(const char* path, pn_error* error);

/// Makes it, with the folders that lead to it, unless it is there. False if no file can be made in it.
bool pni_folder_make_writable(const char* path, pn_error* error);
