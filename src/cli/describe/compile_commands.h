// The file from which clangd and VS Code's C extension learn where the engine's headers are.
#pragma once

#include "base/text.h"

/// In the project that is the current folder. `sources` are in system/, and lack their ".c".
bool pni_compile_commands_write(const pni_names* sources, const char* headers, pn_error* error);
