#pragma once

#include "cli/describe/lua_api.h"
#include "pinion/script.h"
#include "support/fixture.h"

/// All but the classes of the components.
static inline pni_lua_api read_lua_api(pn_world* world)
{
    pni_lua_api api = {0};
    pn_error error;
    pn_plugin_add(world, &pn_script_plugin);
    if (!pni_lua_api_parse(&api, pni_lua_descriptions(), &error)) {
        fail_msg("%s", error.message);
    }
    pni_lua_api_add_words(&api, world);
    return api;
}
