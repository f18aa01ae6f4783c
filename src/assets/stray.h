// The files of a project that are no part of its game.
#pragma once

#include "pinion/base.h"

/// What editors and file managers leave behind, and the working files of art programs, which no game can
/// load.
bool pni_is_stray(const char* name);
