// What testing.lua needs from C, and the coroutine in which a case runs.
#include "lua/testing.h"

#include "audio/listener.h"
#include "input/actions.h"
#include "input/names.h"
#include "lua/vm.h"
#include "net/host.h"

enum {
    INSTRUCTIONS_BETWEEN_WATCHES = 10000
};

typedef struct sound {
    char* name;
    const pni_asset* clip;
} sound;

typedef struct testing {
    pni_test_host host;
    int library;       // a reference to what testing.lua returned
    lua_State* thread; // of the case, once it has begun; on a peer, of what the case last ran there
    pni_case_state state;
    bool has_quit;
    bool knows_of_quit;
    PNI_ARRAY(sound) sounds;
} testing;

static void forget_sounds(testing* self)
{
    while (self->sounds.count > 0) {
        free(self->sounds.items[--self->sounds.count].name);
    }
}

static void free_testing(pn_world* world, pn_entity entity, void* data)
{
    (void)entity;
    testing* self = data;
    lua_sethook(pni_world_vm(world)->lua, NULL, 0, 0);
    pni_audio_listen(world, NULL, NULL);
    forget_sounds(self);
    free(self->sounds.items);
}

static const pn_type testing_type = {PN_TYPE(testing, "Testing"), .on_remove = free_testing};

// Finalizers outlast it.
static testing* testing_of(lua_State* lua)
{
    testing* self = pn_resource(pni_lua_world(lua), &testing_type);
    if (!self) {
        luaL_error(lua, "the case is over");
    }
    return self;
}

// Input

static int find_code(lua_State* lua, const pni_input_names* names)
{
    int code;
    pn_error error;
    if (!pni_input_name_find(names, pni_lua_text(lua, 1), &code, &error)) {
        return pni_lua_raise(lua, &error);
    }
    lua_pushinteger(lua, code);
    return 1;
}

static int key_code(lua_State* lua)
{
    return find_code(lua, &pni_key_names);
}

static int button_code(lua_State* lua)
{
    return find_code(lua, &pni_pad_button_names);
}

static int axis_code(lua_State* lua)
{
    return find_code(lua, &pni_pad_axis_names);
}

static int check_action(lua_State* lua)
{
    pn_error error;
    return pni_action_find(pni_lua_world(lua), pni_lua_text(lua, 1), &error) ? 0 : pni_lua_raise(lua, &error);
}

static lua_Number number_in(lua_State* lua, const char* key)
{
    lua_getfield(lua, 2, key);
    return lua_tonumber(lua, -1);
}

// Takes the name of a kind of event, and a table of its members.
static int send(lua_State* lua)
{
    static const char* const kinds[] = {
        [PN_INPUT_KEY_DOWN] = "key_down",
        [PN_INPUT_KEY_UP] = "key_up",
        [PN_INPUT_MOUSE_MOVE] = "mouse_move",
        [PN_INPUT_MOUSE_DOWN] = "mouse_down",
        [PN_INPUT_MOUSE_UP] = "mouse_up",
        [PN_INPUT_SCROLL] = "scroll",
        [PN_INPUT_TEXT] = "text",
        [PN_INPUT_PAD_DOWN] = "pad_down",
        [PN_INPUT_PAD_UP] = "pad_up",
        [PN_INPUT_PAD_AXIS] = "pad_axis",
        [PN_INPUT_PAD_LOST] = "pad_lost",
        [PN_INPUT_TOUCH_DOWN] = "touch_down",
        [PN_INPUT_TOUCH_UP] = "touch_up",
        [PN_INPUT_FOCUS_LOST] = "focus_lost",
        [PN_INPUT_TOUCH_MOVE] = "touch_move",
        [PN_INPUT_ACTION] = "action",
        [PN_INPUT_COMPOSITION] = "compose",
        [PN_INPUT_MOUSE_DELTA] = "mouse_delta",
        NULL,
    };
    pn_input_event event = {.kind = (pn_input_kind)luaL_checkoption(lua, 1, NULL, kinds)};
    event.device = pni_truncate(number_in(lua, "device"));
    event.code = pni_truncate(number_in(lua, "code"));
    event.value = (float)number_in(lua, "value");
    event.position.x = (float)number_in(lua, "x");
    event.position.y = (float)number_in(lua, "y");
    lua_getfield(lua, 2, "text");
    event.text = pni_lua_text(lua, -1);
    const pni_test_host* host = &testing_of(lua)->host;
    host->take_over(host->context);
    pn_input_send(pni_lua_world(lua), &event);
    return 0;
}

// Sounds

static void hear(void* context, const char* name, const pni_asset* clip)
{
    pni_push(((testing*)context)->sounds, ((sound){pni_copy_text(name), clip}));
}

// A mistyped name would never have played, and a case that expects silence would pass.
static int count_plays(lua_State* lua)
{
    pn_world* world = pni_lua_world(lua);
    const pni_asset* clip = pni_asset_find(world, PN_ASSET_SOUND, pni_lua_text(lua, 1));
    if (!clip->path) {
        pn_error error;
        pni_project_missing(pni_project_of(world), &clip->reader->shelf, clip->name, &error);
        return pni_lua_raise(lua, &error);
    }
    const testing* self = testing_of(lua);
    lua_Integer count = 0;
    for (size_t i = 0; i < self->sounds.count; i++) {
        count += self->sounds.items[i].clip == clip;
    }
    lua_pushinteger(lua, count);
    return 1;
}

static int take_sounds(lua_State* lua)
{
    testing* self = testing_of(lua);
    lua_newtable(lua);
    for (size_t i = 0; i < self->sounds.count; i++) {
        lua_pushstring(lua, self->sounds.items[i].name);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    forget_sounds(self);
    return 1;
}

// The rest of what testing.lua is given

static int check_picture(lua_State* lua)
{
    const pni_test_host* host = &testing_of(lua)->host;
    pn_error error;
    bool matches = host->check_picture(host->context, lua_tostring(lua, 1), lua_tonumber(lua, 2),
                                       lua_tonumber(lua, 3), &error);
    return matches ? 0 : pni_lua_raise(lua, &error);
}

static int play(lua_State* lua)
{
    const pni_test_host* host = &testing_of(lua)->host;
    pn_error error;
    if (!host->play(host->context, lua_tostring(lua, 1), lua_tointeger(lua, 2), &error)) {
        return pni_lua_raise(lua, &error);
    }
    pni_lua_leave_if_stopped(lua);
    return 0;
}

static int is_playing(lua_State* lua)
{
    const pni_test_host* host = &testing_of(lua)->host;
    lua_pushboolean(lua, host->is_playing(host->context));
    return 1;
}

static int set_limit(lua_State* lua)
{
    const pni_test_host* host = &testing_of(lua)->host;
    host->set_limit(host->context, lua_tointeger(lua, 1));
    return 0;
}

// With a true argument, it is the case that asks.
static int has_quit(lua_State* lua)
{
    testing* self = testing_of(lua);
    self->knows_of_quit |= self->has_quit && lua_toboolean(lua, 1);
    lua_pushboolean(lua, self->has_quit);
    const char* reason = pni_net_parting(pni_lua_world(lua));
    if (reason) {
        lua_pushstring(lua, reason);
    }
    return reason ? 2 : 1;
}

static int is_in_case(lua_State* lua)
{
    lua_pushboolean(lua, lua == testing_of(lua)->thread);
    return 1;
}

static int load_scene(lua_State* lua)
{
    pni_lua_prepare_to_spawn(lua);
    pn_scene_load(pni_lua_world(lua), lua_tostring(lua, 1));
    pni_scene_change_now(pni_lua_world(lua));
    pni_lua_leave_if_stopped(lua);
    return 0;
}

// The axes of a vector, or of a table that can stand for one; or nothing.
static int push_axes(lua_State* lua)
{
    float axes[3];
    int count = pni_lua_to_axes(lua, 1, axes);
    for (int i = 0; i < count; i++) {
        lua_pushnumber(lua, axes[i]);
    }
    return count;
}

// Takes the name of one of the engine's Lua files, and its arguments.
static int run_embedded(lua_State* lua)
{
    pni_lua_run_embedded(lua, lua_tostring(lua, 1), lua_gettop(lua) - 1);
    return 1;
}

// Peers

static int add_peer(lua_State* lua)
{
    const pni_test_host* host = &testing_of(lua)->host;
    pn_error error;
    int peer = host->add_peer(host->context, lua_toboolean(lua, 1), &error);
    pni_lua_leave_if_stopped(lua);
    lua_pushinteger(lua, peer);
    return peer ? 1 : pni_lua_raise(lua, &error);
}

static void begin_errand(pn_world* world, const char* parcel, size_t size);
static pni_case_state go_on(pn_world* world);

// Takes a peer, and the parcel of a function to begin, or none to go on. Returns that of its results, or else
// whether it waits for a tick.
static int run_on_peer(lua_State* lua)
{
    const pni_test_host* host = &testing_of(lua)->host;
    size_t size;
    const char* parcel = lua_tolstring(lua, 2, &size);
    pn_world* world = host->enter(host->context, (int)lua_tointeger(lua, 1));
    if (parcel) {
        begin_errand(world, parcel, size);
    }
    pni_case_state state = go_on(world);
    host->enter(host->context, 0);
    pni_lua_leave_if_stopped(lua);
    if (state == PNI_CASE_RETURNED) {
        parcel = lua_tolstring(testing_of(pni_world_vm(world)->lua)->thread, -1, &size);
        lua_pushlstring(lua, parcel, size);
    } else {
        lua_pushboolean(lua, state == PNI_CASE_WAITING);
    }
    return 1;
}

static int cut_off(lua_State* lua)
{
    const pni_test_host* host = &testing_of(lua)->host;
    host->cut_off(host->context, (int)lua_tointeger(lua, 1));
    return 0;
}

// Returns the first difference between a client and its server, or nothing.
static int find_disagreement(lua_State* lua)
{
    const pni_test_host* host = &testing_of(lua)->host;
    pn_error error;
    if (host->agree(host->context, &error)) {
        return 0;
    }
    lua_pushstring(lua, error.message);
    return 1;
}

static const luaL_Reg host_functions[] = {
    {"key_code", key_code},
    {"button_code", button_code},
    {"axis_code", axis_code},
    {"check_action", check_action},
    {"send", send},
    {"count_plays", count_plays},
    {"take_sounds", take_sounds},
    {"check_picture", check_picture},
    {"play", play},
    {"is_playing", is_playing},
    {"has_quit", has_quit},
    {"is_in_case", is_in_case},
    {"load_scene", load_scene},
    {"axes", push_axes},
    {"compile", pni_lua_compile},
    {"report", pni_lua_report},
    {"set_limit", set_limit},
    {"module_path", pni_lua_find_module},
    {"add_peer", add_peer},
    {"run_on_peer", run_on_peer},
    {"cut_off", cut_off},
    {"find_disagreement", find_disagreement},
    {"run_embedded", run_embedded},
    {0},
};

// Running

// Coroutines inherit it.
static void watch(lua_State* lua, lua_Debug* frame)
{
    (void)frame;
    const pni_test_host* host = &testing_of(lua)->host;
    host->watch(host->context);
    pni_lua_leave_if_stopped(lua);
}

static void push_library_member(lua_State* lua, const char* name)
{
    pni_lua_push_reference(lua, testing_of(lua)->library);
    lua_getfield(lua, -1, name);
    lua_remove(lua, -2);
}

bool pni_lua_load_tests(pn_world* world, const char* path, const pni_test_host* host)
{
    lua_State* lua = pni_world_vm(world)->lua;
    testing* self = pn_resource_add(world, &testing_type);
    self->host = *host;
    pni_audio_listen(world, hear, self);
    luaL_newlib(lua, host_functions);
    pni_lua_run_embedded(lua, "comparison.lua", 0);
    pni_lua_run_embedded(lua, "testing.lua", 2);
    self->library = luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_sethook(lua, watch, LUA_MASKCOUNT, INSTRUCTIONS_BETWEEN_WATCHES);
    push_library_member(lua, "load");
    lua_pushstring(lua, path);
    return pni_lua_call(lua, 1, 0);
}

// Pushes the case's table, or nil.
static int push_case(lua_State* lua, int index)
{
    push_library_member(lua, "cases");
    int type = lua_rawgeti(lua, -1, index + 1);
    lua_remove(lua, -2);
    return type;
}

bool pni_lua_case(pn_world* world, int index, pni_case* found)
{
    lua_State* lua = pni_world_vm(world)->lua;
    int top = lua_gettop(lua);
    bool exists = push_case(lua, index) == LUA_TTABLE;
    if (exists) {
        lua_getfield(lua, top + 1, "name");
        lua_getfield(lua, top + 1, "line");
        *found = (pni_case){lua_tostring(lua, -2), (int)lua_tointeger(lua, -1)};
    }
    lua_settop(lua, top);
    return exists;
}

// The thread is its argument, which is how errors.c finds the line that is running.
static int resume(lua_State* lua)
{
    testing* self = testing_of(lua);
    int results;
    int status = lua_resume(self->thread, lua, lua_status(self->thread) == LUA_OK, &results);
    self->state =
        status == LUA_OK && lua_toboolean(self->thread, -1) ? PNI_CASE_RETURNED : PNI_CASE_ABANDONED;
    if (status == LUA_YIELD) {
        self->state = PNI_CASE_WAITING;
        lua_pop(self->thread, results);
    }
    return 0;
}

bool pni_lua_note_quit(pn_world* world)
{
    lua_State* lua = pni_world_vm(world)->lua;
    testing* self = testing_of(lua);
    if (pn_world_stopped(world)) {
        self->has_quit = true;
        pni_world_revive(world);
        lua_sethook(lua, watch, LUA_MASKCOUNT, INSTRUCTIONS_BETWEEN_WATCHES);
    }
    return self->has_quit;
}

// Leaves one of the library's functions on a new thread, which takes the place of the last.
static lua_State* begin_thread(pn_world* world, const char* function)
{
    lua_State* lua = pni_world_vm(world)->lua;
    testing* self = testing_of(lua);
    pni_lua_note_quit(world);
    self->thread = lua_newthread(lua);
    lua_setfield(lua, LUA_REGISTRYINDEX, "pinion.case");
    push_library_member(self->thread, function);
    return self->thread;
}

static void begin_errand(pn_world* world, const char* parcel, size_t size)
{
    lua_pushlstring(begin_thread(world, "run_errand"), parcel, size);
}

static pni_case_state go_on(pn_world* world)
{
    lua_State* lua = pni_world_vm(world)->lua;
    testing* self = testing_of(lua);
    pni_lua_note_quit(world);
    self->state = PNI_CASE_ABANDONED;
    lua_pushcfunction(lua, resume);
    lua_pushthread(self->thread);
    lua_xmove(self->thread, lua, 1);
    pni_lua_call(lua, 1, 0);
    return self->state;
}

pni_case_state pni_lua_run_case(pn_world* world, int index)
{
    if (!testing_of(pni_world_vm(world)->lua)->thread) {
        push_case(begin_thread(world, "run"), index);
    }
    return go_on(world);
}

bool pni_lua_missed_quit(const pn_world* world)
{
    const testing* self = pn_resource(world, &testing_type);
    return self->has_quit && !self->knows_of_quit;
}

bool pni_lua_locate_case(pn_world* world, pn_error* place)
{
    const testing* self = pn_resource(world, &testing_type);
    return self && self->thread && pni_lua_locate_in(self->thread, place);
}
