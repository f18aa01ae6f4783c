// A world's Lua state, and what its bindings share.
//
// A Lua error is a long jump. So bindings raise only when they hold nothing, and the engine enters Lua only
// through pni_lua_call and pni_lua_try.
#pragma once

#include "base/numbers.h"
#include "lua/host.h"
#include "render/drawing.h"
#include "scene/stage.h"

#include <lauxlib.h>
#include <lua.h>

enum {
    PNI_IMAGE_CACHE_SLOTS = 256
};

/// See digest.c.
typedef struct pni_hashing {
    lua_State* walker;
    PNI_ARRAY(uint64_t) labels; ///< Of the tables that this round has reached.
    uint32_t notes_used;        ///< By earlier rounds. A table's note is this, and its label's place from 1.
} pni_hashing;

/// See coroutines.h.
typedef struct pni_coroutines {
    PNI_ARRAY(struct pni_coroutine*) list; ///< In the order in which they were started.
    struct pni_coroutine* current;
    pni_map listeners; ///< The first that waits for a signal, by its emitter.
    pni_map owned;     ///< The newest of each actor.
} pni_coroutines;

/// See net_messages.c.
typedef struct pni_net_listeners {
    PNI_ARRAY(struct pni_net_listener*) list; ///< In the order of their ids.
    pni_map by_name;                          ///< The same again, as an array for each name.
    size_t tidy_count;                        ///< Its length when those that had ended were last taken out.
    lua_Integer last_id;
    bool is_calling;
} pni_net_listeners;

/// Each `int` here is a reference into Lua's registry.
typedef struct pni_vm {
    lua_State* lua; ///< The main thread.
    struct pni_heap* heap;
    pn_world* world;
    pni_stage* stage;
    pni_drawing* drawing;

    const struct pni_turn* turn; ///< The innermost callback that is running, for error messages.
    bool overflowed;             ///< The last script error was a stack overflow.

    int publishing_depth; ///< Of the typed event that a script is sending, among nested sends; or 0.

    char* warning; ///< The pieces so far of a call of Lua's `warn`.

    const void* random; ///< The state of math.random.
    size_t random_size;
    uint64_t seeds; ///< A generator for math.randomseed without arguments.
    pni_hashing hashing;
    pni_coroutines coroutines;
    pni_net_listeners net;

    int actor_metatable;
    int actor_key; ///< "actor". Pushing it as a string would give the collector a turn.
    int mode_key;  ///< Likewise "__mode".
    int struct_metatables;
    int vector2_metatable;
    int vector3_metatable;
    int loader;    ///< What loader.lua returned.
    int events;    ///< What events.lua returned.
    int timers;    ///< Their functions, by their alarms.
    int set_aside; ///< The fields of instances during a rewind, by the instances.

    /// Images by the address of the Lua string that last named them. `image_names` keeps those strings alive.
    struct {
        const char* name;
        const pn_image* image;
    } image_cache[PNI_IMAGE_CACHE_SLOTS];
    int image_names;
} pni_vm;

typedef struct pni_turn {
    const char* callback;
    pn_entity actor;
} pni_turn;

static inline pni_vm* pni_vm_of(lua_State* lua)
{
    return *(pni_vm**)lua_getextraspace(lua);
}

static inline pn_world* pni_lua_world(lua_State* lua)
{
    return pni_vm_of(lua)->world;
}

static inline void pni_lua_push_reference(lua_State* lua, int reference)
{
    lua_rawgeti(lua, LUA_REGISTRYINDEX, reference);
}

/// The main thread, with room on its stack. The engine may be called from a coroutine, while that stack is as
/// full as its script left it.
static inline lua_State* pni_lua_enter(void* vm)
{
    lua_State* lua = ((pni_vm*)vm)->lua;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    return lua;
}

/// NULL in a world without scripts.
pni_vm* pni_world_vm(const pn_world* world);

// errors.c

#define PNI_NO_MEMORY_MESSAGE "a script ran out of memory: the machine's, or the 4 GiB for small objects"

/// lua_call, but an error is logged as a script error and leaves no results.
bool pni_lua_call(lua_State* lua, int arguments, int results);

/// lua_call, but an error is returned and leaves no results.
bool pni_lua_try(lua_State* lua, int arguments, int results, pn_error* error);

/// Reads one of Lua's messages, which may start with `file:line: `. `path` is the whole name of a file that
/// the message may have shortened, or NULL.
void pni_lua_parse_error(const char* message, const char* path, pn_error* error);

/// Raises the error. One without a file gets the line of the calling script.
int pni_lua_raise(lua_State* lua, const pn_error* error);

/// The results of a binding that has written or removed a file: true, or else false and the message, which is
/// also a warning. `error` is NULL for success.
int pni_lua_outcome(lua_State* lua, const pn_error* error);

/// The line of the innermost game script that is running. For pni_log.
bool pni_lua_locate(void* vm, pn_error* place);
bool pni_lua_locate_in(lua_State* thread, pn_error* place);

/// A message handler that logs a script error, unless the world has stopped.
int pni_lua_report(lua_State* lua);

/// Once the world has stopped, ends every running script. No pcall or error handler can hold it up.
void pni_lua_leave_if_stopped(lua_State* lua);

// Arguments

/// Never raises: a number becomes text, and anything else "".
static inline const char* pni_lua_text(lua_State* lua, int index)
{
    const char* text = lua_tostring(lua, index);
    return text ? text : "";
}

static inline double pni_lua_number(lua_State* lua, int index)
{
    int is_number;
    double number = lua_tonumberx(lua, index, &is_number);
    return is_number ? number : luaL_checknumber(lua, index);
}

static inline float pni_lua_float(lua_State* lua, int index)
{
    return (float)pni_lua_number(lua, index);
}

static inline int32_t pni_lua_int(lua_State* lua, int index)
{
    return pni_truncate(pni_lua_number(lua, index));
}

/// Each of the engine's userdata starts with the address of its class's name, which is much quicker to test
/// than a metatable. NULL for any other value.
static inline void* pni_lua_object(lua_State* lua, int index, const char* class_name)
{
    const char** object = lua_touserdata(lua, index);
    return object && *object == class_name ? object : NULL;
}

/// Makes a global table of functions.
void pni_lua_namespace(lua_State* lua, const char* name, const luaL_Reg* functions);

/// The same for functions that make objects with these methods. Their upvalue is the metatable of those.
void pni_lua_namespace_of_class(lua_State* lua, const char* name, const luaL_Reg* functions,
                                const luaL_Reg* methods);

/// Replaces a function of the standard library. The original becomes the replacement's upvalue.
void pni_lua_override(lua_State* lua, const char* library, const char* name, lua_CFunction replacement);

/// Runs that original within the same call.
static inline int pni_lua_call_original(lua_State* lua)
{
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

// repeatable.c, and the parts of the standard library that it replaces

void pni_lua_open_standard_library(pni_vm* vm);
void pni_lua_open_clocks(pni_vm* vm);
void pni_lua_open_files(pni_vm* vm);
void pni_lua_open_sort(pni_vm* vm);

// digest.c. Two of these are for the stage's script host, and `context` is the vm.

void pni_lua_open_hashing(pni_vm* vm);
void pni_lua_digest(void* context, pni_digest* digest, bool begins_round);
uint64_t pni_lua_hash_instance(void* context, const pni_part* part);

// vectors.c

void pni_lua_open_vectors(pni_vm* vm);
void pni_lua_push_vec2(lua_State* lua, pn_vec2 vector);
void pni_lua_push_vec3(lua_State* lua, pn_vec3 vector);

/// Pushes a copy of a Vector2 or a Vector3. False, and nothing is pushed, for any other value.
bool pni_lua_copy_vector(lua_State* lua, int index);

/// Reads a Vector2, a Vector3, or a table with x, y and perhaps z or with two or three items. Returns how
/// many axes it has, which is 0 for any other value.
int pni_lua_to_axes(lua_State* lua, int index, float axes[3]);
pn_vec2 pni_lua_vec2(lua_State* lua, int index);
pn_vec3 pni_lua_vec3(lua_State* lua, int index);

// actors.c

void pni_lua_open_actors(pni_vm* vm);

/// The same userdata each time. Nil for an entity that is no actor.
void pni_lua_push_actor(lua_State* lua, pn_entity entity);
void pni_lua_release_actor(void* vm, pn_entity entity);

/// Null once the actor has ended.
pn_entity pni_lua_actor(lua_State* lua, int index);

/// The same, but nil is null too.
pn_entity pni_lua_optional_actor(lua_State* lua, int index);

/// Empty for an entity that is no actor. Good until a part is added.
pni_parts pni_lua_parts(lua_State* lua, pn_entity entity);

/// What `actor.transform` gives.
void pni_lua_push_transform(lua_State* lua, pn_entity entity);
bool pni_lua_has_transform_handle(lua_State* lua, pn_entity entity);

/// An actor, or one of its components.
typedef struct pni_referent {
    pn_entity actor; ///< Null for one that has gone.
    const char* key; ///< NULL for the actor itself.
} pni_referent;

/// False unless the value is an actor, a component or a resource. It allocates nothing.
bool pni_lua_to_referent(lua_State* lua, int index, pni_referent* referent);

/// Call it before anything that makes script instances.
void pni_lua_prepare_to_spawn(lua_State* lua);

// assets.c

/// Sets a field of the table on top to a count that a window may change, and that a recording therefore
/// keeps.
void pni_lua_set_count(lua_State* lua, const char* key, size_t count);

// actions.c

extern const luaL_Reg pni_lua_action_functions[];

// hierarchy.c

extern const luaL_Reg pni_lua_hierarchy_methods[];
extern const luaL_Reg pni_lua_hierarchy_functions[];

// net.c, net_messages.c and net_scripts.c

extern const luaL_Reg pni_lua_owner_methods[];

void pni_lua_open_net(pni_vm* vm);

/// To the table on top.
void pni_lua_add_messages(pni_vm* vm);
void pni_lua_close_messages(pni_vm* vm);

/// Completes the stage's script host.
void pni_lua_host_replication(pni_vm* vm);

// signals.c

extern const luaL_Reg pni_lua_signal_methods[];

// tilemap.c

extern const luaL_Reg pni_lua_tilemap_methods[];

// transform.c

extern const luaL_Reg pni_lua_transform_methods[];

// coroutines.c and waits.c. Two of these are for the stage's script host, and `context` is the vm.

void pni_lua_open_coroutines(pni_vm* vm);
void pni_lua_end_orphans(void* context);
void pni_lua_hear(void* context, pn_entity emitter, const char* signal, pn_entity other);

// tweens.c

void pni_lua_open_tweens(pni_vm* vm);

/// False unless the value is the handle of a tween. One that has `finished` has run to its end.
bool pni_lua_tween_state(lua_State* lua, int index, bool* running, bool* finished);

// fields.c

/// `data` is not read after the first allocation, which may run a finalizer that moves it.
void pni_lua_push_field(lua_State* lua, const pn_field* field, const void* data);

/// A table of all the fields.
void pni_lua_push_fields(lua_State* lua, const pn_type* type, const void* data);

/// The Lua value as the field would meet it in a file, after Lua's own conversions.
/// It borrows from the stack, from `items` and from the arena, which is left empty after an error.
pni_value pni_lua_field_value(lua_State* lua, int index, const pn_field* field, pni_value items[3],
                              pni_arena* arena);

// methods.c

/// Calls a method that has `call` with the arguments from the second on, and pushes its results. If the
/// entity no longer has the component, they are the defaults.
int pni_lua_call_method(lua_State* lua, const pn_type* type, const pn_method* method, pn_entity entity);

/// Sprite's SetUniform, whose value is of more kinds than a field can be.
int pni_lua_set_sprite_uniform(lua_State* lua, pn_entity entity);

// structs.c: handles to built-in components

/// A script's instance, or the one handle of a built-in part.
void pni_lua_push_part(lua_State* lua, pni_part* part);
void pni_lua_push_struct(lua_State* lua, pn_entity entity, const pn_type* type);

/// The entity that holds the struct of the first argument, or null once it has gone.
pn_entity pni_lua_struct_holder(lua_State* lua, const pn_type* type);
bool pni_lua_struct_referent(lua_State* lua, int index, pni_referent* referent);
void pni_lua_open_resources(pni_vm* vm);

/// Has the handle remember what it now reads, because its component is about to go.
void pni_lua_bury_struct(lua_State* lua, int index);
bool pni_lua_is_buried(lua_State* lua, int index);

// scripts.c

void pni_lua_host_scripts(pni_vm* vm);

/// Whether the table has the metatable of a script's instances, even if its component has ended.
bool pni_lua_is_instance(lua_State* lua, int index);

// clones.c

void pni_lua_copy_scripts(void* vm, const pni_clone* clone);

/// Pushes the set of the tables that are component types or modules.
void pni_lua_push_code_tables(lua_State* lua);

// loader.c

void pni_lua_open_loader(pni_vm* vm);

/// What the standalone Lua passes over: a byte-order mark, and a first line that starts with "#".
size_t pni_lua_preamble_length(const pni_bytes* bytes);

/// A lua_CFunction that takes the path of one of the project's files, and returns its chunk.
int pni_lua_compile(lua_State* lua);

/// pni_lua_module_path as a lua_CFunction.
int pni_lua_find_module(lua_State* lua);

/// Pushes the table that the kind's file defines, running the file if need be.
bool pni_lua_load_type(pni_vm* vm, const pni_kind* kind, pn_error* error);

/// For the stage's script host. `context` is the vm.
void pni_lua_warn_of_unsaved(void* context, const pni_kind* kind);

// The rest of the API

void pni_lua_open_application(pni_vm* vm);
void pni_lua_open_assets(pni_vm* vm);
void pni_lua_open_audio(pni_vm* vm);
void pni_lua_open_drawing(pni_vm* vm);
void pni_lua_open_events(pni_vm* vm);
void pni_lua_open_input(pni_vm* vm);
void pni_lua_open_meshes(pni_vm* vm);
void pni_lua_open_physics2d(pni_vm* vm);
void pni_lua_open_physics3d(pni_vm* vm);
void pni_lua_open_saves(pni_vm* vm);
void pni_lua_open_scenes(pni_vm* vm);
void pni_lua_open_sketch(pni_vm* vm);
void pni_lua_open_states(pni_vm* vm);
void pni_lua_open_strings(pni_vm* vm);
void pni_lua_open_time(pni_vm* vm);
void pni_lua_open_ui(pni_vm* vm);
void pni_lua_open_view(pni_vm* vm);
void pni_lua_open_window(pni_vm* vm);

/// Runs one of the engine's own Lua files with the top of the stack as its arguments, and pushes its result.
void pni_lua_run_embedded(lua_State* lua, const char* name, int arguments);

// physics2d.c. Both push a list of what a query has found, and return 1.

/// `push` gets an item that may not be aligned.
int pni_lua_push_finds(lua_State* lua, const void* borrowed, size_t count, size_t item_size,
                       void (*push)(lua_State* lua, const void* item));
int pni_lua_push_found_actors(lua_State* lua, const pn_entity* borrowed, size_t count);
