// The values that a game has given the uniforms of its shaders. Nothing here knows OpenGL.
#pragma once

#include "assets/assets.h"
#include "pinion/shader.h"

/// NULL if the list has none of this name.
pn_uniform* pni_uniform_find(const pn_list* uniforms, const char* name);

/// Those that were set for all that the shader draws.
pn_list pni_shared_uniforms(const pn_world* world, const pni_asset* shader);

/// Warns of each that the shader does not declare.
void pni_uniforms_check(pn_world* world, const pni_asset* shader, const pn_list* uniforms);
