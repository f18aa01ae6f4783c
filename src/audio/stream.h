// Keeps a voice's sources supplied from a file. All of it needs the mixer's context to be current.
#pragma once

#include "assets/sound.h"
#include "audio/mixer.h"

#include <AL/al.h>

typedef struct pni_stream pni_stream;

/// OpenAL cannot pan what goes straight to the speakers, so each side has a source of its own, whose buffer
/// is silent on the other.
void pni_fill_sides(const ALuint buffers[PNI_SIDES], const int16_t* samples, size_t frames, int rate);

ALint pni_source_number(ALuint source, ALenum property);

/// Starts to play. NULL if the file has gone or broken since it was loaded.
pni_stream* pni_stream_open(const pni_sound* sound, size_t frame, const ALuint sources[PNI_SIDES], bool loop);
void pni_stream_close(pni_stream* stream);

/// Decodes an eighth of a second if there is room for it, and starts the sources unless they are to be
/// paused. False once all has been played.
bool pni_stream_feed(pni_stream* stream, bool paused);

void pni_stream_set_loop(pni_stream* stream, bool loop);
