// A game's fragment shaders. Each decodes to its text, which only a renderer can compile.
#pragma once

#include "assets/assets.h"

extern const pni_reader pni_shader_reader;
