// The list of a program's render hooks. Nothing here knows OpenGL.
#pragma once

#include "pinion/render.h"

/// Calls the hooks of a pass, each after `prepare`. Returns whether there were any.
bool pni_hooks_run(pn_world* world, pn_render_pass pass, const pn_render_view* view,
                   void (*prepare)(void* context), void* context);

bool pni_hooks_exist(const pn_world* world, pn_render_pass pass);
