// What a test needs of a game beyond the public API.
#pragma once

#include "app/replay.h"
#include "assets/image.h"

/// pn_game_open with empty saves, and clocks that follow the ticks. A recording plays its input unverified.
pn_game* pni_game_open_for_test(const pn_game_def* def);

/// Of such a game. NULL if it could not be opened.
pni_replay* pni_game_replay(const pn_game* game);

/// The last completed frame. The caller frees the pixels.
bool pni_game_picture(pn_game* game, pni_image* picture, pn_error* error);
