// Opening a file in another program.
#pragma once

#include "base/task.h"
#include "base/text.h"

/// The program and its arguments. `editor` is a command such as `code --wait` or `"my editor" {file}:{line}`;
/// NULL or empty leaves the choice to the desktop. `line` may be 0. The caller frees them.
pni_names ed_external_words(const char* editor, const char* path, int line);

/// Starts the program and does not wait. NULL on failure. The task's result is a pn_error, whose message is
/// empty if the program has ended well.
pni_task* ed_external_start(const pni_names* words, pn_error* error);
