// Audio.
#include "pinion/audio.h"

#include "lua/vm.h"

//: namespace Audio -- Sounds and their volumes.

enum {
    FULL_VOLUME = 128
};

//: Audio.Play(channel: integer, clip: string, loop?: boolean)
//:     -- Replaces what the channel was playing. Channels are 0 to 49, and -1 takes the first idle one.
static int play(lua_State* lua)
{
    luaL_argcheck(lua, lua_type(lua, 1) != LUA_TSTRING || lua_isnumber(lua, 1), 1,
                  "a channel comes first; Audio.PlayOnce(clip) needs none");
    pn_audio_play(pni_lua_world(lua), pni_lua_int(lua, 1), pni_lua_text(lua, 2), lua_toboolean(lua, 3));
    return 0;
}

//: Audio.Halt(channel: integer) -- Stops a channel, or all for -1.
static int halt(lua_State* lua)
{
    pn_audio_halt(pni_lua_world(lua), pni_lua_int(lua, 1));
    return 0;
}

//: Audio.SetVolume(channel: integer, volume: number) -- From 0 to 128, of a channel or of all for -1.
static int set_volume(lua_State* lua)
{
    int32_t channel = pni_lua_int(lua, 1);
    int32_t volume = pni_lua_int(lua, 2);
    pn_audio_set_volume(pni_lua_world(lua), channel, (float)PNI_CLAMP(volume, 0, FULL_VOLUME) / FULL_VOLUME);
    return 0;
}

//: Audio.PlayOnce(clip: string, volume?, pitch?, pan?: number)
//:     -- Plays an effect to its end. `volume` is 0 to 1, and `pan` -1 (left) to 1.
static int play_once(lua_State* lua)
{
    float volume = (float)luaL_optnumber(lua, 2, 1);
    float pitch = (float)luaL_optnumber(lua, 3, 1);
    float pan = (float)luaL_optnumber(lua, 4, 0);
    pn_audio_play_once(pni_lua_world(lua), pni_lua_text(lua, 1), volume, pitch, pan);
    return 0;
}

//: Audio.PlayAt(clip: string, position: Vector, volume?, pitch?: number)
//:     -- Plays an effect from a place in 3D.
static int play_at(lua_State* lua)
{
    pn_vec3 place = pni_lua_vec3(lua, 2);
    float volume = (float)luaL_optnumber(lua, 3, 1);
    float pitch = (float)luaL_optnumber(lua, 4, 1);
    pn_audio_play_at(pni_lua_world(lua), pni_lua_text(lua, 1), place, volume, pitch);
    return 0;
}

//: alias Bus = "master"|"music"|"effects" -- A group of sounds with one volume.
static pn_audio_bus check_bus(lua_State* lua)
{
    static const char* const names[] = {
        [PN_BUS_EFFECTS] = "effects", [PN_BUS_MUSIC] = "music", [PN_BUS_MASTER] = "master"};
    const char* name = luaL_checkstring(lua, 1);
    for (size_t i = 0; i < PNI_COUNT(names); i++) {
        if (pni_same_word(name, names[i])) {
            return (pn_audio_bus)i;
        }
    }
    luaL_error(lua, "there is no bus \"%s\"; the buses are \"master\", \"music\" and \"effects\"", name);
    return PN_BUS_MASTER;
}

//: Audio.SetBusVolume(bus: Bus, volume: number) -- From 0 to 1.
static int set_bus_volume(lua_State* lua)
{
    pn_audio_bus bus = check_bus(lua);
    pn_audio_set_bus_volume(pni_lua_world(lua), bus, pni_lua_float(lua, 2));
    return 0;
}

//: Audio.GetBusVolume(bus: Bus): number -- From 0 to 1. It starts at 1.
static int get_bus_volume(lua_State* lua)
{
    lua_pushnumber(lua, pn_audio_bus_volume(pni_lua_world(lua), check_bus(lua)));
    return 1;
}

void pni_lua_open_audio(pni_vm* vm)
{
    static const luaL_Reg functions[] = {
        {"Play", play},
        {"Halt", halt},
        {"SetVolume", set_volume},
        {"PlayAt", play_at},
        {"PlayOnce", play_once},
        {"SetBusVolume", set_bus_volume},
        {"GetBusVolume", get_bus_volume},
        {0},
    };
    pni_lua_namespace(vm->lua, "Audio", functions);
}
