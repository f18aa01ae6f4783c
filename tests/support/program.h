// Running the pinion command as a user does.
#pragma once

#include "support/fixture.h"

#include <sys/types.h>

/// Starts as all zeros. The texts last until the next run or `program_free`.
typedef struct program {
    pid_t process;
    int status; ///< The exit status, or 128 and the number of the signal that ended it.
    char* out;
    char* err;
    char* folder;
} program;

/// Starts the command in `folder`, where it leaves the files "stdout" and "stderr". `arguments` ends with
/// NULL. The command ends with this process at the latest.
void program_start(program* self, const char* folder, const char* const* arguments);

/// Waits until the running command has printed this, on stdout or stderr.
void program_await(program* self, const char* text);

/// Waits for the command to end, and returns its status.
int program_finish(program* self);

void program_free(program* self);

/// Both steps at once, as in `program_run(&pinion, folder, "run", "--headless")`.
#define program_run(self, folder, ...) \
    (program_start(self, folder, (const char* const[]){__VA_ARGS__, NULL}), program_finish(self))

/// Likewise, and fails the test on another status.
#define assert_status(expected, self, folder, ...)                                            \
    do {                                                                                      \
        if (program_run(self, folder, __VA_ARGS__) != (expected)) {                           \
            fail_msg("the status is %d, not %d:\n%s", (self)->status, expected, (self)->err); \
        }                                                                                     \
    } while (0)
