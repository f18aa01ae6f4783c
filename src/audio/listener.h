// Who hears: the camera, and tests that ask what has played.
#pragma once

#include "assets/assets.h"
#include "pinion/matrix.h"

/// Whether the world has audio, and has a device or may yet open one.
bool pni_audio_is_heard(const pn_world* world);

/// Places the listener for this tick, before the system "audio_sources". `actor`, which may be null, tells a
/// cut from a move. Until then the listener is at the origin, and faces -Z.
void pni_audio_hear_from(pn_world* world, pn_entity actor, pn_matrix pose);

/// `name` is as the game spelled it.
typedef void pni_sound_fn(void* context, const char* name, const pni_asset* clip);

/// Has `heard` called for each clip that starts to play.
void pni_audio_listen(pn_world* world, pni_sound_fn* heard, void* context);
