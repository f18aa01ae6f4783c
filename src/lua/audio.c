// Audio.
#include "pinion/audio.h"

#include "lua/vm.h"

enum {
    FULL_VOLUME = 128
};

static int play(lua_State* lua)
{
    pn_audio_play(pni_lua_world(lua), pni_lua_int(lua, 1), pni_lua_text(lua, 2), lua_toboolean(lua, 3));
    return 0;
}

static int halt(lua_State* lua)
{
    pn_audio_halt(pni_lua_world(lua), pni_lua_int(lua, 1));
    return 0;
}

static int set_volume(lua_State* lua)
{
    int32_t channel = pni_lua_int(lua, 1);
    int32_t volume = pni_lua_int(lua, 2);
    pn_audio_set_volume(pni_lua_world(lua), channel, (float)PNI_CLAMP(volume, 0, FULL_VOLUME) / FULL_VOLUME);
    return 0;
}

void pni_lua_open_audio(pni_vm* vm)
{
    static const luaL_Reg functions[] = {{"Play", play}, {"Halt", halt}, {"SetVolume", set_volume}, {0}};
    pni_lua_namespace(vm->lua, "Audio", functions);
}
