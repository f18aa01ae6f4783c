// Plays a game on random input, and watches its memory.
#pragma once

#include "pinion/app.h"

/// In place of pn_run. It prints one row of hours.sh's table on stderr, and fails if the game did not last,
/// was not really played, or has grown. hours.sh says how to play, in the environment.
int play_for_an_hour(const pn_game_def* def);
int play_without_options(const pn_game_def* def, int count, char** arguments);

/// In place of pn_world_stop.
void play_on(pn_world* world, int status);
