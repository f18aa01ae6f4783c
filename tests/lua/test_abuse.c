// Gives every Lua function and every field of every component whatever comes to hand, between ticks and drawn
// frames. abuse/calls.lua makes the calls; the sanitizers, the asserts and the caps here judge them.
//
// PINION_SEEDS is the number of games, PINION_FIRST_SEED the first, and PINION_TRACE prints each call.
#include "base/system.h"
#include "ecs/field.h"
#include "ecs/world.h"
#include "lua/testing.h"
#include "lua/vm.h"
#include "pinion/audio.h"
#include "pinion/events.h"
#include "render/renderer.h"
#include "support/canvas.h"
#include "support/lan.h"

#include <fcntl.h>
#include <lualib.h>
#include <netdb.h>
#include <spawn.h>
#include <sys/time.h>
#include <unistd.h>

enum {
    FRAMES = 18,
    SOUND_FRAMES = 256,
    HANG_SECONDS = 60, // of processor time in one frame
};

#define MOST_MEMORY ((size_t)3 << 30)

// The worlds rehearse, as in `pinion test`, so nothing should get as far as these. They stand in for the
// real ones, so that a function that did would reach nobody.

static void forbid(const char* name)
{
    fprintf(stderr, "a call from Lua has reached %s\n", name);
    abort();
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name,readability-non-const-parameter)
int getaddrinfo(const char* name, const char* service, const struct addrinfo* hints, struct addrinfo** found)
{
    (void)name, (void)service, (void)hints, (void)found;
    forbid("getaddrinfo");
    return EAI_FAIL;
}

int posix_spawnp(pid_t* process, const char* file, const posix_spawn_file_actions_t* actions,
                 const posix_spawnattr_t* attributes, char* const arguments[], char* const environment[])
{
    (void)process, (void)file, (void)actions, (void)attributes, (void)arguments, (void)environment;
    forbid("posix_spawnp");
    return -1;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name,readability-non-const-parameter)

int enet_socket_create(int type)
{
    (void)type;
    forbid("a socket");
    return -1;
}

// What Test needs of the program around it

static void do_nothing(void* context)
{
    (void)context;
}

static bool match_picture(void* context, const char* name, double tolerance, double pixels, pn_error* error)
{
    (void)context, (void)name, (void)tolerance, (void)pixels, (void)error;
    return true;
}

static bool refuse_recording(void* context, const char* path, int64_t ticks, pn_error* error)
{
    (void)context, (void)path, (void)ticks;
    return pni_fail(error, "there are no recordings");
}

static void ignore_limit(void* context, int64_t ticks)
{
    (void)context, (void)ticks;
}

static int refuse_peer(void* context, bool joins, pn_error* error)
{
    (void)context, (void)joins;
    return pni_fail(error, "there are no peers");
}

static bool agree(void* context, pn_error* error)
{
    (void)context, (void)error;
    return true;
}

static const pni_test_host test_host = {
    .watch = do_nothing,
    .check_picture = match_picture,
    .play = refuse_recording,
    .take_over = do_nothing,
    .set_limit = ignore_limit,
    .add_peer = refuse_peer,
    .agree = agree,
};

// What the scripts are told

static void set_number(lua_State* lua, const char* key, double number)
{
    lua_pushnumber(lua, number);
    lua_setfield(lua, -2, key);
}

static void set_text(lua_State* lua, const char* key, const char* text)
{
    lua_pushstring(lua, text);
    lua_setfield(lua, -2, key);
}

static void append(lua_State* lua)
{
    lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
}

static void push_type(lua_State* lua, const pn_type* type);

static void push_field(lua_State* lua, const pn_field* field)
{
    static const char* const kinds[] = {
        [PN_BOOL] = "boolean", [PN_INT] = "number",   [PN_FLOAT] = "number", [PN_ENUM] = "word",
        [PN_TEXT] = "text",    [PN_VEC2] = "vector",  [PN_VEC3] = "vector",  [PN_ROTATION] = "vector",
        [PN_COLOR] = "color",  [PN_ENTITY] = "actor", [PN_LIST] = "list",
    };
    lua_newtable(lua);
    set_text(lua, "name", field->name);
    set_text(lua, "kind", kinds[field->kind]);
    set_number(lua, "min", field->min);
    set_number(lua, "max", field->max);
    lua_pushboolean(lua, (field->flags & PN_FIELD_BARE) != 0);
    lua_setfield(lua, -2, "bare");
    for (size_t i = 0; field->choices && field->choices[i]; i++) {
        lua_pushstring(lua, field->choices[i]);
        append(lua);
    }
    if (field->element) {
        push_type(lua, field->element);
        lua_setfield(lua, -2, "element");
    }
}

// A list of its fields, with its `name`, and the `arguments` of its methods as types.
static void push_type(lua_State* lua, const pn_type* type)
{
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    lua_newtable(lua);
    set_text(lua, "name", type->name);
    for (const pn_field* field = pni_fields(type); field->name; field++) {
        push_field(lua, field);
        append(lua);
    }
    lua_newtable(lua);
    for (const pn_method* method = type->methods; method && method->name; method++) {
        if (method->arguments) {
            push_type(lua, method->arguments);
            lua_setfield(lua, -2, method->name);
        }
    }
    lua_setfield(lua, -2, "arguments");
}

static void push_types(lua_State* lua, const pn_world* world)
{
    lua_newtable(lua);
    push_type(lua, &pn_transform_type);
    append(lua);
    for (size_t i = 0; pn_registered(world, i); i++) {
        push_type(lua, pn_registered(world, i));
        append(lua);
    }
    push_type(lua, &pn_window_settings_type);
    lua_setfield(lua, -2, "window");
}

// Adds the C functions of the table on top of `plain`, and of its tables, to the set on top of `lua`.
static void add_functions(lua_State* lua, lua_State* plain, int depth)
{
    for (lua_pushnil(plain); lua_next(plain, -2); lua_pop(plain, 1)) {
        if (lua_iscfunction(plain, -1)) {
            lua_pushboolean(lua, true);
            lua_rawsetp(lua, -2, (void*)(uintptr_t)lua_tocfunction(plain, -1)); // NOLINT
        } else if (lua_istable(plain, -1) && depth > 0) {
            add_functions(lua, plain, depth - 1);
        }
    }
}

static int is_standard(lua_State* lua)
{
    void* address = (void*)(uintptr_t)lua_tocfunction(lua, 1); // NOLINT
    lua_pushboolean(lua, lua_rawgetp(lua, lua_upvalueindex(1), address) != LUA_TNIL);
    return 1;
}

// Lua's own functions, os.execute among them, are not the engine's to answer for.
static void push_is_standard(lua_State* lua)
{
    lua_State* plain = luaL_newstate();
    luaL_openlibs(plain);
    lua_pushglobaltable(plain);
    lua_newtable(lua);
    add_functions(lua, plain, 2);
    lua_close(plain);
    lua_pushcclosure(lua, is_standard, 1);
}

static int write_file(lua_State* lua)
{
    size_t size;
    const char* text = luaL_checklstring(lua, 2, &size);
    fixture_write_bytes(lua_touserdata(lua, lua_upvalueindex(1)), luaL_checkstring(lua, 1), text, size);
    return 0;
}

static void write_project(fixture* project)
{
    lua_State* lua = luaL_newstate();
    luaL_openlibs(lua);
    assert_int_equal(luaL_loadfile(lua, SCRIPTS "/project.lua"), LUA_OK);
    lua_pushlightuserdata(lua, project);
    lua_pushcclosure(lua, write_file, 1);
    lua_pushliteral(lua, EXAMPLES);
    if (lua_pcall(lua, 2, 0, 0) != LUA_OK) {
        fail_msg("%s", lua_tostring(lua, -1));
    }
    lua_close(lua);
}

// A game

static void trace_diagnostic(void* context, pn_log_level level, const char* text)
{
    (void)context, (void)level;
    if (getenv("PINION_TRACE")) {
        fprintf(stderr, "  %.300s\n", text);
    }
}

static void call(lua_State* lua, int arguments)
{
    if (lua_pcall(lua, arguments, 0, 0) != LUA_OK && !pn_world_stopped(pni_lua_world(lua))) {
        fail_msg("%s", lua_tostring(lua, -1));
    }
    lua_settop(lua, 0);
}

static void tell(const pn_world* world, const char* function)
{
    lua_State* lua = pni_world_vm(world)->lua;
    lua_getglobal(lua, "abuse");
    lua_getfield(lua, -1, function);
    call(lua, 0);
}

// A game that does not listen for this ends when it loses its server, and a script's listener may be taken
// away.
static void hear_disconnection(pn_world* world, const void* event, void* context)
{
    (void)world, (void)event, (void)context;
}

static pn_world* open_world(const fixture* project, long seed)
{
    pn_world_def def = pn_world_defaults();
    def.seed = (uint64_t)seed;
    def.log = trace_diagnostic;
    pn_world* world = pn_world_create(&def);
    pni_world_log(world)->forgiving = true;
    pni_witness_set(world, &(pni_witness){.rehearses = true});
    pn_project_set(world, project->folder);
    pn_plugin_add(world, &pn_script_plugin);
    pn_event_listen(world, &pn_disconnected_type, hear_disconnection, NULL);
    assert_true(pni_lua_load_tests(world, NULL, &test_host));

    lua_State* lua = pni_world_vm(world)->lua;
    assert_int_equal(luaL_loadfile(lua, SCRIPTS "/calls.lua"), LUA_OK);
    lua_pushliteral(lua, SCRIPTS);
    lua_pushinteger(lua, seed);
    push_types(lua, world);
    push_is_standard(lua);
    call(lua, 4);
    pn_scene_load(world, "a");
    return world;
}

static void open_outputs(pn_world* world)
{
    pn_window_settings settings = pn_window_defaults();
    settings.width = CANVAS_WIDTH;
    settings.height = CANVAS_HEIGHT;
    pn_window_set(world, &settings);
    assert_true(pni_renderer_open(world, &(pn_error){0}));
    pn_audio_open(world, PN_AUDIO_MEMORY);
}

static pn_world* add_client(const fixture* project, pn_world* server, long seed)
{
    pn_net_def def = lan_def();
    def.dedicated = false;
    assert_true(pn_net_host(server, &def, NULL));
    pn_world* client = open_world(project, -seed);
    assert_true(pn_net_join_world(client, server, &def, NULL));
    for (int i = 0; i < FRAMES && pn_net_role_of(client) != PN_NET_CLIENT; i++) {
        pn_world_tick(server);
        pn_world_tick(client);
    }
    assert_int_equal(pn_net_role_of(client), PN_NET_CLIENT);
    return client;
}

static void play_frame(pn_world* world)
{
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = HANG_SECONDS}, NULL);
    assert_true(pn_world_tick(world));
    pn_world_frame(world, 1.0f / 60);
    pni_digest digest = {0};
    pni_stage_digest(&digest, world, 0, 1);
    pni_digest_free(&digest);
    tell(world, "frame");
    assert_in_range(pni_peak_memory(), 0, MOST_MEMORY);
}

static void close_world(pn_world* world)
{
    tell(world, "finish");
    assert_true(pn_world_stopped(world));
    pn_world_destroy(world);
}

// Every other game has a client, which is abused too, and every third makes its calls from finalizers as
// well.
static void play(fixture* project, long seed)
{
    write_project(project);
    pn_world* world = open_world(project, seed);
    open_outputs(world);
    pn_world* client = seed % 2 == 1 ? add_client(project, world, seed) : NULL;
    if (seed % 3 == 1) {
        tell(world, "start_finalizers");
    }
    for (int frame = 0; frame < FRAMES; frame++) {
        play_frame(world);
        pn_audio_mix(world, (float[2 * SOUND_FRAMES]){0}, SOUND_FRAMES);
        if (client) {
            play_frame(client);
        }
    }
    if (client) {
        close_world(client);
    }
    close_world(world);
}

// The calls print, and some read what is typed.
static int silence(void)
{
    fflush(stdout);
    int saved = dup(STDOUT_FILENO);
    int nothing = open("/dev/null", O_RDWR);
    dup2(nothing, STDIN_FILENO);
    dup2(nothing, STDOUT_FILENO);
    close(nothing);
    return saved;
}

static void any_call_with_any_arguments_is_survived(void** state)
{
    (void)state;
    const char* wanted = getenv("PINION_FIRST_SEED");
    long first = wanted ? strtol(wanted, NULL, 10) : 1;
    int output = silence();
    for (long seed = first; seed < first + lan_seeds(1); seed++) {
        fprintf(stderr, "seed %ld\n", seed);
        fixture* project;
        fixture_set_up((void**)&project);
        char* data_folder = pni_format("%s/data", project->folder);
        setenv("XDG_DATA_HOME", data_folder, 1);
        free(data_folder);
        play(project, seed);
        fixture_tear_down((void**)&project);
    }
    fflush(stdout);
    dup2(output, STDOUT_FILENO);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_call_with_any_arguments_is_survived)};
    return cmocka_run_group_tests(tests, canvas_open_window, canvas_close_window);
}
