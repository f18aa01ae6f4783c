// For tests, which ask what has played.
#pragma once

#include "assets/assets.h"

/// `name` is as the game spelled it.
typedef void pni_sound_fn(void* context, const char* name, const pni_asset* clip);

/// Has `heard` called for each clip that starts to play.
void pni_audio_listen(pn_world* world, pni_sound_fn* heard, void* context);
