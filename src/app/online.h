// A game's part in a network, as its command line and its config give it.
#pragma once

#include "app/config.h"
#include "pinion/app.h"

/// Sets what Net.Host and Net.Join start from.
void pni_online_configure(pn_world* world, const pn_game_def* def, const pni_game_config* config);

/// Hosts or joins, if the game is to open so. A failure stops the world.
void pni_online_start(pn_world* world, const pn_game_def* def);
