// What an export's program and `pinion export` agree on.
#pragma once

#include <stdbool.h>

#define PNI_ARCHIVE_FILE "resources.zip"

/// Only a server's program has it.
extern const bool pni_is_server_export __attribute__((weak));
