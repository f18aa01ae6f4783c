// The man page and the shells' completions, made from the tables of the commands.
#pragma once

#include "cli/command.h"

/// Prints the file of that name in manual/, with the commands in place of its line @COMMANDS@. False if there
/// is none.
bool pni_manual_print(const char* name, const pni_command* const* commands, size_t count);
