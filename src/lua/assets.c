// Assets.
#include "lua/vm.h"

//: namespace Assets -- When files are decoded and freed.

//: alias AssetKind = "image"|"sound"|"font"|"template"|"sheet"|"shader"|"map"|"animation"|"model"
//:     -- What an asset is.
static pn_asset_kind kind_argument(lua_State* lua)
{
    static const char* const words[] = {"image",  "sound", "font",      "template", "sheet",
                                        "shader", "map",   "animation", "model",    NULL};
    static const pn_asset_kind kinds[] = {PN_ASSET_IMAGE,    PN_ASSET_SOUND,     PN_ASSET_FONT,
                                          PN_ASSET_TEMPLATE, PN_ASSET_SHEET,     PN_ASSET_SHADER,
                                          PN_ASSET_MAP,      PN_ASSET_ANIMATION, PN_ASSET_MODEL};
    return kinds[luaL_checkoption(lua, 1, NULL, words)];
}

//: Assets.Alias(kind: AssetKind, alias, name: string) -- Makes `alias` another name for the asset.
static int alias(lua_State* lua)
{
    pn_asset_kind kind = kind_argument(lua);
    const char* new_name = luaL_checkstring(lua, 2);
    pn_asset_alias(pni_lua_world(lua), kind, new_name, luaL_checkstring(lua, 3));
    return 0;
}

//: Assets.Preload(kind: AssetKind, name: string): boolean
//:     -- Decodes it now. False if it is missing or broken.
static int preload(lua_State* lua)
{
    pn_asset_kind kind = kind_argument(lua);
    lua_pushboolean(lua, pn_asset_preload(pni_lua_world(lua), kind, luaL_checkstring(lua, 2)));
    return 1;
}

//: Assets.Hold(kind: AssetKind, name: string): boolean
//:     -- Preloads it, and keeps it until each hold is released.
static int hold(lua_State* lua)
{
    pn_asset_kind kind = kind_argument(lua);
    lua_pushboolean(lua, pn_asset_hold(pni_lua_world(lua), kind, luaL_checkstring(lua, 2)));
    return 1;
}

//: Assets.Release(kind: AssetKind, name: string) -- Ends one hold.
static int release(lua_State* lua)
{
    pn_asset_kind kind = kind_argument(lua);
    pn_asset_release(pni_lua_world(lua), kind, luaL_checkstring(lua, 2));
    return 0;
}

// A window uses assets too, so these are not the same without one.
static void push_count(lua_State* lua, size_t count)
{
    lua_pushinteger(lua, pn_recorded(pni_lua_world(lua), (int64_t)count));
}

//: Assets.Collect(): integer -- Frees what is not in use, and returns how many assets that was.
static int collect(lua_State* lua)
{
    push_count(lua, pn_assets_collect(pni_lua_world(lua)));
    return 1;
}

//: Assets.SetBudget(bytes: number) -- How much of what is unused may outlast a scene change.
static int set_budget(lua_State* lua)
{
    double bytes = luaL_checknumber(lua, 1);
    luaL_argcheck(lua, bytes >= 0, 1, "a budget is a number of bytes from 0 up");
    pn_assets_set_budget(pni_lua_world(lua), bytes < (double)SIZE_MAX ? (size_t)bytes : SIZE_MAX);
    return 0;
}

void pni_lua_set_count(lua_State* lua, const char* key, size_t count)
{
    push_count(lua, count);
    lua_setfield(lua, -2, key);
}

//: Assets.GetStats(): AssetStats -- The counts of the cache.
//: class AssetStats -- What `Assets.GetStats` gives.
//: AssetStats.live: integer -- The assets that are decoded.
//: AssetStats.bytes: integer -- Of the images, sounds and fonts among them.
//: AssetStats.hits: integer -- Requests for one that was there.
//: AssetStats.misses: integer -- Requests that read a file.
//: AssetStats.freed: integer -- The assets that have been freed.
static int get_stats(lua_State* lua)
{
    pn_asset_stats stats = pn_asset_stats_of(pni_lua_world(lua));
    lua_newtable(lua);
    pni_lua_set_count(lua, "live", stats.live);
    pni_lua_set_count(lua, "bytes", stats.bytes);
    pni_lua_set_count(lua, "hits", stats.hits);
    pni_lua_set_count(lua, "misses", stats.misses);
    pni_lua_set_count(lua, "freed", stats.freed);
    return 1;
}

void pni_lua_open_assets(pni_vm* vm)
{
    static const luaL_Reg functions[] = {
        {"Alias", alias},     {"Preload", preload},      {"Hold", hold},          {"Release", release},
        {"Collect", collect}, {"SetBudget", set_budget}, {"GetStats", get_stats}, {0},
    };
    pni_lua_namespace(vm->lua, "Assets", functions);
}
