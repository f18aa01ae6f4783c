// The options of `pinion run`, which an export and a game's own program take too.
#pragma once

#include "app/command.h"
#include "pinion/app.h"

extern const pni_option pni_run_options[];

/// Writes those that were given over `def`, which may then point to `sim`. Returns a status.
int pni_run_options_read(const pni_invocation* invocation, pn_game_def* def, pn_net_sim* sim);

/// Says which of them a replay ignores. They are no error, so that a replay can be started by changing one
/// word of the command that recorded it.
void pni_run_options_warn(const pni_invocation* invocation);

/// A program that takes them, and no folder. `name` may be NULL.
pni_command pni_program_command(const char* name, int (*run)(const pni_invocation* invocation));
