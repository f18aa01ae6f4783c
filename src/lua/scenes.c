// Scene.
#include "lua/vm.h"

//: namespace Scene -- Changing, adding and saving scenes.

//: Scene.Load(name: string) -- Changes scene when the next tick begins.
static int load(lua_State* lua)
{
    pn_scene_load(pni_lua_world(lua), pni_lua_text(lua, 1));
    return 0;
}

//: Scene.Add(name: string, parent?: Actor) -- Adds a scene's actors at once.
static int add(lua_State* lua)
{
    const char* name = pni_lua_text(lua, 1);
    pn_entity parent = pni_lua_optional_actor(lua, 2);
    luaL_argcheck(lua, lua_isnoneornil(lua, 2) || pn_actor_alive(pni_lua_world(lua), parent), 2,
                  "the parent has been destroyed");
    pni_lua_prepare_to_spawn(lua);
    pn_error error;
    bool added = pn_scene_add(pni_lua_world(lua), name, parent, &error);
    pni_lua_leave_if_stopped(lua);
    return added ? 0 : pni_lua_raise(lua, &error);
}

//: Scene.GetCurrent(): string -- Its name.
static int get_current(lua_State* lua)
{
    lua_pushstring(lua, pn_scene_current(pni_lua_world(lua)));
    return 1;
}

//: Scene.DontDestroy(actor?: Actor) -- The actor and its subtree live through scene changes.
static int dont_destroy(lua_State* lua)
{
    pn_entity actor = pni_lua_optional_actor(lua, 1);
    if (actor) {
        pn_actor_keep(pni_lua_world(lua), actor);
    }
    return 0;
}

//: Scene.Save(path: string): (done: boolean, why: string?)
//:     -- Writes the world. The path starts at the game's folder.
static int save(lua_State* lua)
{
    const char* path = pni_lua_text(lua, 1);
    pni_lua_prepare_to_spawn(lua);
    pn_error error;
    return pni_lua_outcome(lua, pn_scene_save(pni_lua_world(lua), path, &error) ? NULL : &error);
}

//: Scene.SaveTemplate(actor: Actor, path: string): (done: boolean, why: string?) -- Writes one subtree.
static int save_template(lua_State* lua)
{
    const char* path = pni_lua_text(lua, 2);
    pn_entity actor = pni_lua_actor(lua, 1);
    luaL_argcheck(lua, pn_actor_alive(pni_lua_world(lua), actor), 1, "the actor has been destroyed");
    pni_lua_prepare_to_spawn(lua);
    pn_error error;
    return pni_lua_outcome(lua, pn_template_save(pni_lua_world(lua), actor, path, &error) ? NULL : &error);
}

void pni_lua_open_scenes(pni_vm* vm)
{
    static const luaL_Reg functions[] = {
        {"Load", load},
        {"Add", add},
        {"GetCurrent", get_current},
        {"DontDestroy", dont_destroy},
        {"Save", save},
        {"SaveTemplate", save_template},
        {0},
    };
    pni_lua_namespace(vm->lua, "Scene", functions);
}
