// The script plugin: opening and closing the Lua state.
#include "lua/vm.h"

#include "base/embedded.h"
#include "ecs/events.h"
#include "ecs/world.h"
#include "lua/heap.h"
#include "pinion/arcade.h"
#include "pinion/audio.h"
#include "pinion/camera3d.h"
#include "pinion/collider.h"
#include "pinion/effects3d.h"
#include "pinion/input.h"
#include "pinion/model.h"
#include "pinion/net.h"
#include "pinion/particles.h"
#include "pinion/physics3d.h"
#include "pinion/sprite.h"
#include "pinion/tilemap.h"
#include "pinion/tween.h"
#include "pinion/ui.h"

extern const pni_embedded pni_lua_sources[];

static void close_vm(pn_world* world, pn_entity entity, void* data)
{
    (void)entity;
    pni_vm* vm = data;
    // Finalizers still run, and must find that nothing can be spawned any more.
    pn_world_stop(world, 0);
    lua_close(vm->lua);
    pni_heap_destroy(vm->heap);
    pni_lua_close_messages(vm);
    free(vm->hashing.labels.items);
    free(vm->coroutines.list.items);
    pni_map_free(&vm->coroutines.listeners, NULL);
    pni_map_free(&vm->coroutines.owned, NULL);
    pni_world_log(world)->locate = NULL;
    pni_events_tap(world, NULL, NULL);
    vm->stage->host = (pni_script_host){0};
}

static const pn_type vm_type = {.name = "Lua", .size = sizeof(pni_vm), .on_remove = close_vm};

pni_vm* pni_world_vm(const pn_world* world)
{
    return pn_resource(world, &vm_type);
}

void pni_lua_namespace(lua_State* lua, const char* name, const luaL_Reg* functions)
{
    lua_newtable(lua);
    luaL_setfuncs(lua, functions, 0);
    lua_setglobal(lua, name);
}

void pni_lua_namespace_of_class(lua_State* lua, const char* name, const luaL_Reg* functions,
                                const luaL_Reg* methods)
{
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushstring(lua, name);
    lua_setfield(lua, -2, "__name");
    lua_newtable(lua);
    luaL_setfuncs(lua, methods, 0);
    lua_setfield(lua, -2, "__index");
    luaL_setfuncs(lua, functions, 1);
    lua_setglobal(lua, name);
}

void pni_lua_override(lua_State* lua, const char* library, const char* name, lua_CFunction replacement)
{
    lua_getglobal(lua, library);
    lua_getfield(lua, -1, name);
    lua_pushcclosure(lua, replacement, 1);
    lua_setfield(lua, -2, name);
    lua_pop(lua, 1);
}

void pni_lua_run_embedded(lua_State* lua, const char* name, int arguments)
{
    const pni_embedded* file = pni_lua_sources;
    while (strcmp(file->name, name) != 0) {
        file++;
    }
    if (luaL_loadbuffer(lua, (const char*)file->data, file->size, "=pinion") != LUA_OK) {
        lua_error(lua);
    }
    lua_insert(lua, -1 - arguments);
    lua_call(lua, arguments, 1);
}

// Outside a protected call only running out of memory can raise an error.
static int panic(lua_State* lua)
{
    pn_log(pni_lua_world(lua), PN_LOG_ERROR, "Lua cannot go on: %s", pni_lua_text(lua, -1));
    exit(1);
}

// Lua's `warn`, and errors in finalizers. A message comes in pieces, and one that starts with "@" is a
// switch.
static void warn(void* context, const char* piece, int more)
{
    pni_vm* vm = context;
    char* message = pni_format("%s%s", vm->warning ? vm->warning : "", piece);
    free(vm->warning);
    vm->warning = more ? message : NULL;
    if (!more) {
        if (message[0] != '@' && !pn_world_stopped(vm->world)) {
            pn_log(vm->world, PN_LOG_WARNING, "%s", message);
        }
        free(message);
    }
}

static void build(pn_world* world)
{
    pn_plugin_add(world, &pn_scene_plugin);
    pn_plugin_add(world, &pn_input_plugin);
    pn_plugin_add(world, &pn_physics2d_plugin);
    pn_plugin_add(world, &pn_physics3d_plugin);
    pn_plugin_add(world, &pn_audio_plugin);
    pn_plugin_add(world, &pn_particles_plugin);
    pn_plugin_add(world, &pn_sprite_plugin);
    pn_plugin_add(world, &pn_tilemap_plugin);
    pn_plugin_add(world, &pn_collider_plugin);
    pn_plugin_add(world, &pn_arcade_plugin);
    pn_plugin_add(world, &pn_anim_plugin);
    pn_plugin_add(world, &pn_ui_plugin);
    pn_plugin_add(world, &pn_effects3d_plugin);
    pn_plugin_add(world, &pn_render3d_plugin);
    pn_plugin_add(world, &pn_model_plugin);
    pn_plugin_add(world, &pn_net_plugin);

    pni_vm* vm = pn_resource_add(world, &vm_type);
    vm->world = world;
    vm->stage = pni_stage_of(world);
    vm->drawing = pni_drawing_of(world);
    vm->heap = pni_heap_create();
    vm->lua = lua_newstate(pni_heap_resize, vm->heap);
    lua_atpanic(vm->lua, panic);
    lua_setwarnf(vm->lua, warn, vm);
    *(pni_vm**)lua_getextraspace(vm->lua) = vm;
    pni_world_log(world)->locate = pni_lua_locate;
    pni_world_log(world)->locate_context = vm;

    pni_lua_open_standard_library(vm);
    pni_lua_open_hashing(vm);
    pni_lua_open_loader(vm);
    pni_lua_open_vectors(vm);
    pni_lua_open_actors(vm);
    pni_lua_open_scenes(vm);
    pni_lua_open_saves(vm);
    pni_lua_open_resources(vm);
    pni_lua_open_events(vm);
    pni_lua_open_states(vm);
    pni_lua_open_application(vm);
    pni_lua_open_sketch(vm);
    pni_lua_open_input(vm);
    pni_lua_open_drawing(vm);
    pni_lua_open_audio(vm);
    pni_lua_open_assets(vm);
    pni_lua_open_meshes(vm);
    pni_lua_open_strings(vm);
    pni_lua_open_window(vm);
    pni_lua_open_time(vm);
    pni_lua_open_tweens(vm);
    pni_lua_open_coroutines(vm);
    pni_lua_open_view(vm);
    pni_lua_open_ui(vm);
    pni_lua_open_physics2d(vm);
    pni_lua_open_physics3d(vm);
    pni_lua_host_scripts(vm);
    pni_lua_open_net(vm);
    pn_script_arguments(world, 0, NULL);
}

const pn_plugin pn_script_plugin = {"script", build};

//: arg: string[] -- The arguments after `--` on the command line.
void pn_script_arguments(pn_world* world, int count, const char* const* arguments)
{
    lua_State* lua = pni_world_vm(world)->lua;
    lua_pushglobaltable(lua);
    lua_pushliteral(lua, "arg");
    lua_createtable(lua, count, 0);
    for (int i = 0; i < count; i++) {
        lua_pushstring(lua, arguments[i]);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
}

static int run_text(lua_State* lua)
{
    const char* text = lua_touserdata(lua, 1);
    if (luaL_loadbufferx(lua, text, strlen(text), "@script", "t") != LUA_OK) {
        return lua_error(lua);
    }
    lua_call(lua, 0, 0);
    return 0;
}

bool pn_script_run(pn_world* world, const char* text)
{
    lua_State* lua = pni_world_vm(world)->lua;
    lua_pushcfunction(lua, run_text);
    lua_pushlightuserdata(lua, (void*)text);
    return pni_lua_call(lua, 1, 0);
}

size_t pni_lua_memory(const pn_world* world)
{
    const pni_vm* vm = pni_world_vm(world);
    return vm ? (size_t)lua_gc(vm->lua, LUA_GCCOUNT) * 1024 : 0;
}
