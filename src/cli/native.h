// A project's C code. It is linked with every command into a program of the project's own, and `pinion`
// hands its arguments over to that.
#pragma once

#include "cli/command.h"
#include "pinion/world.h"

#define PNI_IDENTIFIER_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

/// What a project's program is built with. Paths start at the folder that holds `pinion`.
typedef struct pni_kit {
    const char* headers;
    const char* archives[2];
    const char* compile_flags; ///< Separated by spaces.
    const char* link_flags;
} pni_kit;

// Each program defines both of these, and one of them as NULL: `pinion` in native_kit.c.in, and a project's
// program in a file that native.c writes.

extern const pni_kit* const pni_native_kit;
extern const pn_plugin* const* const pni_native_plugins;

/// If the invocation's project has C code that this program lacks, brings the project's program up to date
/// and becomes that. Otherwise it returns: 0 when the command is to go on here, or the status of a failure.
int pni_native_hand_over(const pni_invocation* invocation);

/// The same, and then makes the project's folder the current one.
int pni_native_enter(const pni_invocation* invocation);

bool pni_native_has_code(const char* project);

/// Builds an export's program for the project in the current folder, from the files of this `kind` in the
/// export `kit`. Returns its path, which the caller frees, or NULL.
char* pni_native_build_player(const char* kit, const char* kind, pn_error* error);
