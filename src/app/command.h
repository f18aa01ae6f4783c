// A command of `pinion` or of a game's own program, and the reading of its options.
#pragma once

#include "pinion/base.h"

enum {
    PNI_EXIT_FAILURE = 1,
    PNI_EXIT_USAGE = 2,
    PNI_MAX_OPTIONS = 32,
    PNI_MAX_OPERANDS = 3,
};

typedef struct pni_option {
    const char* name;  ///< With its dashes.
    const char* value; ///< What it takes, as help shows it; NULL for a switch.
    const char* doc;
} pni_option;

typedef struct pni_invocation {
    const struct pni_command* command;
    const char* folder;                     ///< NULL if none was given.
    const char* operands[PNI_MAX_OPERANDS]; ///< One for each that the command names.
    const char*
        values[PNI_MAX_OPTIONS];  ///< In the order of the options. NULL if absent, and "" for a switch.
    const char* const* arguments; ///< All that follows the command's name, then NULL.
    int rest_count;
    const char* const* rest; ///< What follows "--".
} pni_invocation;

typedef struct pni_command {
    const char* name;
    const char* usage; ///< What follows the name.
    const char* doc;

    /// The arguments that it must be given, such as "IN". A command that names none may be given a folder.
    const char* operands[PNI_MAX_OPERANDS];
    const pni_option* options; ///< Ends with {0}.
    bool takes_rest;
    bool is_program; ///< It is typed without `pinion`, and takes no folder.
    int (*run)(const pni_invocation* invocation);
} pni_command;

/// Reads the arguments that follow the command's name, and runs it or shows its help. Returns the status.
int pni_command_invoke(const pni_command* command, int count, const char* const* arguments);

bool pni_parse_integer(const char* text, int64_t* value);

/// The value of --seed, unless that is NULL. False after a usage error.
bool pni_read_seed(const pni_command* command, const char* text, uint64_t* seed);

/// Both print the message, and return the status that goes with it.
int pni_usage_error(const pni_command* command, const char* format, ...) PN_PRINTF(2);
int pni_command_failed(const pn_error* error);
