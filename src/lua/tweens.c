// Tween, and the handles that it gives.
#include "anim/tweens.h"

#include "base/easing.h"
#include "base/text.h"
#include "ecs/field.h"
#include "lua/tables.h"

#include <math.h>

static const char tween_class[] = "Tween handle";

// Its user value is the function for its end.
typedef struct tween_handle {
    const char* class_name;
    pn_tween_id id;
    bool finished;
    bool beside; // the next step goes beside the last
} tween_handle;

// The arguments of a step, and what is worked out from them.
enum {
    HANDLE = 1,
    TARGET,
    FIELDS,
    SECONDS,
    EASING,
    OPTIONS,
    STARTS,
    NAMES,
};

typedef enum direction {
    TO,
    FROM,
    BY
} direction;

static tween_handle* check_handle(lua_State* lua)
{
    tween_handle* handle = pni_lua_object(lua, HANDLE, tween_class);
    luaL_argcheck(lua, handle, HANDLE, "a tween expected; call its methods with a colon");
    return handle;
}

// NULL once it has ended.
static pni_tween* tween_of(lua_State* lua)
{
    return pni_tween_find(pni_lua_world(lua), check_handle(lua)->id);
}

static int give_handle(lua_State* lua)
{
    pni_lua_leave_if_stopped(lua);
    lua_settop(lua, HANDLE);
    return 1;
}

// The tween holds the value until it ends.
static int keep(lua_State* lua, pni_tween* tween, int index)
{
    lua_pushvalue(lua, index);
    int reference = luaL_ref(lua, LUA_REGISTRYINDEX);
    pni_push(tween->handles, reference);
    return reference;
}

// What the engine calls. Each context is a reference.

static void* as_context(int reference)
{
    return (void*)(intptr_t)reference; // NOLINT(performance-no-int-to-ptr)
}

static lua_State* push_context(const pn_world* world, void* context)
{
    lua_State* lua = pni_lua_enter(pni_world_vm(world));
    pni_lua_push_reference(lua, (int)(intptr_t)context);
    return lua;
}

static void call_function(pn_world* world, void* context)
{
    pni_lua_call(push_context(world, context), 0, 0);
}

static void note_end(pn_world* world, void* context)
{
    lua_State* lua = push_context(world, context);
    int top = lua_gettop(lua);
    ((tween_handle*)lua_touserdata(lua, top))->finished = true;
    if (lua_getiuservalue(lua, top, 1) == LUA_TFUNCTION) {
        pni_lua_call(lua, 0, 0);
    }
    lua_settop(lua, top - 1);
}

static double call_easing(pn_world* world, double progress, void* context)
{
    lua_State* lua = push_context(world, context);
    lua_pushnumber(lua, progress);
    if (!pni_lua_call(lua, 1, 1)) {
        return progress;
    }
    double share = lua_type(lua, -1) == LUA_TNUMBER ? lua_tonumber(lua, -1) : NAN;
    if (!isfinite(share)) {
        lua_Debug where;
        pni_lua_push_reference(lua, (int)(intptr_t)context);
        lua_getinfo(lua, ">S", &where);
        pn_log_at(world, PN_LOG_SCRIPT, where.source[0] == '@' ? where.source + 1 : NULL, where.linedefined,
                  "an easing function must return a finite number");
    }
    lua_pop(lua, 1);
    return share;
}

// Reading a step

static void check_option_names(lua_State* lua)
{
    static const char* const names[] = {"delay", "easing", "from", "owner", "round", "shortest", "unscaled"};
    for (lua_pushnil(lua); lua_next(lua, OPTIONS); lua_pop(lua, 1)) {
        pni_nearest nearest = {.wanted = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : ""};
        size_t i = 0;
        while (i < PNI_COUNT(names) && strcmp(names[i], nearest.wanted) != 0) {
            i++;
        }
        if (i == PNI_COUNT(names)) {
            for (i = 0; i < PNI_COUNT(names); i++) {
                pni_nearest_offer(&nearest, names[i]);
            }
            luaL_error(lua, "a tween has no option \"%s\"%s", nearest.wanted, nearest.hint);
        }
    }
}

// Pushes the option.
static int push_option(lua_State* lua, const char* name)
{
    if (lua_isnil(lua, OPTIONS)) {
        lua_pushnil(lua);
        return LUA_TNIL;
    }
    return lua_getfield(lua, OPTIONS, name);
}

static bool flag_option(lua_State* lua, const char* name, bool otherwise)
{
    bool flag = push_option(lua, name) == LUA_TNIL ? otherwise : lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return flag;
}

static double seconds_at(lua_State* lua, int index, const char* what)
{
    if (!lua_isnumber(lua, index) || !isfinite(lua_tonumber(lua, index))) {
        luaL_error(lua, "the %s of a tween must be a finite number of seconds", what);
    }
    return lua_tonumber(lua, index);
}

static pn_easing check_easing(lua_State* lua, const char* name)
{
    pn_easing easing = PN_LINEAR;
    pn_error error;
    if (!pni_easing_find(name, &easing, &error)) {
        pni_lua_raise(lua, &error);
    }
    return easing;
}

// Leaves the stack filled up to STARTS.
static pni_move_def read_timing(lua_State* lua)
{
    lua_settop(lua, OPTIONS);
    if (lua_istable(lua, EASING) && lua_isnil(lua, OPTIONS)) {
        lua_rotate(lua, EASING, 1);
    }
    if (!lua_isnil(lua, OPTIONS)) {
        if (!lua_istable(lua, OPTIONS)) {
            luaL_error(lua, "the options of a tween must be a table");
        }
        check_option_names(lua);
    }
    pni_move_def step = {.seconds = seconds_at(lua, SECONDS, "duration")};
    step.delay = push_option(lua, "delay") == LUA_TNIL ? 0 : seconds_at(lua, -1, "delay");
    step.rounded = flag_option(lua, "round", false);
    if (lua_isnil(lua, EASING)) {
        push_option(lua, "easing");
        lua_replace(lua, EASING);
    }
    if (lua_type(lua, EASING) == LUA_TSTRING) {
        step.easing = check_easing(lua, lua_tostring(lua, EASING));
    } else if (!lua_isnil(lua, EASING) && !lua_isfunction(lua, EASING)) {
        luaL_error(lua, "the easing of a tween must be a name or a function");
    }
    lua_settop(lua, OPTIONS);
    if (push_option(lua, "from") != LUA_TNIL && !lua_istable(lua, STARTS)) {
        luaL_error(lua, "the option \"from\" must be a table of fields");
    }
    return step;
}

static pni_subject check_target(lua_State* lua, int index)
{
    pni_subject subject = {0};
    if (!pni_lua_to_subject(lua, index, &subject)) {
        if (!lua_istable(lua, index)) {
            luaL_error(lua, "the target of a tween must be an actor, a component or a table, not %s",
                       luaL_typename(lua, index));
        }
        subject.table = LUA_NOREF; // until a tween keeps it
    }
    return subject;
}

static pni_amount check_amount(lua_State* lua, const char* name)
{
    pni_amount amount = {0};
    pn_color color;
    if (lua_type(lua, -1) == LUA_TSTRING && pni_parse_color(lua_tostring(lua, -1), &color)) {
        amount = (pni_amount){{{color.r, color.g, color.b, color.a}}, sizeof color, .whole = true};
    } else if (!lua_isnil(lua, -1) && !pni_lua_to_amount(lua, -1, &amount)) {
        luaL_error(lua, "the value for \"%s\" must be a number, a vector or a colour", name);
    }
    lua_pop(lua, 1);
    return amount;
}

// Pushes a list of the keys of the fields.
static size_t push_names(lua_State* lua)
{
    if (!lua_istable(lua, FIELDS)) {
        luaL_error(lua, "the fields of a tween must be a table, such as {x = 1}");
    }
    lua_newtable(lua);
    lua_Integer count = 0;
    for (lua_pushnil(lua); lua_next(lua, FIELDS); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING && !(lua_isinteger(lua, -2) && lua_tointeger(lua, -2) >= 0)) {
            luaL_error(lua, "the fields of a tween must have names");
        }
        lua_pushvalue(lua, -2);
        lua_rawseti(lua, NAMES, ++count);
    }
    return (size_t)count;
}

// Its name stays on the stack.
static void read_move(lua_State* lua, direction way, size_t place, pni_move_def* move)
{
    lua_rawgeti(lua, NAMES, (lua_Integer)place + 1);
    int key = lua_gettop(lua);
    const char* name = luaL_tolstring(lua, key, NULL);
    lua_pushvalue(lua, key);
    lua_rawget(lua, FIELDS);
    *(way == FROM ? &move->from : &move->to) = check_amount(lua, name);
    if (way != FROM && lua_istable(lua, STARTS)) {
        lua_pushvalue(lua, key);
        lua_rawget(lua, STARTS);
        move->from = check_amount(lua, name);
    }
    lua_remove(lua, key);
    pni_subject subject = move->port.subject;
    pn_error error;
    bool is_open = pni_port_open(pni_lua_world(lua), &subject, name, &move->port, &error);
    move->relative = way == BY;
    move->rotation = way != BY && flag_option(lua, "shortest", pni_port_is_rotation(&move->port));
    if (!is_open || !pni_move_prepare(move, &error)) {
        pni_lua_raise(lua, &error);
    }
}

// Building

// A handle whose tween has ended starts another.
static pni_tween* start(lua_State* lua, pn_entity owner, double delay)
{
    tween_handle* handle = check_handle(lua);
    pni_tween* tween = pni_tween_create(pni_lua_world(lua), owner, delay);
    *handle = (tween_handle){tween_class, tween->id};
    tween->settings.on_end = note_end;
    tween->settings.context = as_context(keep(lua, tween, HANDLE));
    lua_pushnil(lua);
    lua_setiuservalue(lua, HANDLE, 1);
    return tween;
}

static pni_tween* tween_for_step(lua_State* lua, const pni_subject* target, pni_move_def* step)
{
    pni_referent owner = {target->actor};
    bool has_owner = push_option(lua, "owner") != LUA_TNIL;
    if (has_owner && !pni_lua_to_referent(lua, -1, &owner)) {
        luaL_error(lua, "the owner of a tween must be an actor");
    }
    lua_pop(lua, 1);
    pni_tween* tween = tween_of(lua);
    if (!tween) {
        tween = start(lua, owner.actor, step->delay);
        step->delay = 0;
    }
    tween->owner = has_owner || !tween->owner ? owner.actor : tween->owner;
    tween->ended |= has_owner && !owner.actor;
    tween->settings.unscaled = flag_option(lua, "unscaled", tween->settings.unscaled);
    tween->scaled = !flag_option(lua, "unscaled", !tween->scaled);
    return tween;
}

static bool take_beside(lua_State* lua)
{
    tween_handle* handle = check_handle(lua);
    bool beside = handle->beside;
    handle->beside = false;
    return beside;
}

static int compare_names(const void* left, const void* right)
{
    return strcmp(((const pni_move_def*)left)->port.name, ((const pni_move_def*)right)->port.name);
}

// All are read before any is added, and in the order of their names, so that every run does the same.
static int read_moves(lua_State* lua, direction way, const pni_move_def* step, pni_move_def** moves)
{
    size_t count = push_names(lua);
    *moves = lua_newuserdatauv(lua, count * sizeof **moves, 0);
    for (size_t i = 0; i < count; i++) {
        luaL_checkstack(lua, LUA_MINSTACK, "too many fields");
        (*moves)[i] = *step;
        read_move(lua, way, i, &(*moves)[i]);
    }
    pni_sort(*moves, count, sizeof **moves, compare_names);
    return (int)count;
}

static int add_step(lua_State* lua, direction way)
{
    pn_world* world = pni_lua_world(lua);
    check_handle(lua);
    pni_move_def step = read_timing(lua);
    pni_subject target = check_target(lua, TARGET);
    pni_tween* tween = tween_for_step(lua, &target, &step);
    if (target.table == LUA_NOREF) {
        target.table = keep(lua, tween, TARGET);
    }
    if (lua_isfunction(lua, EASING)) {
        step.custom_easing = call_easing;
        step.context = as_context(keep(lua, tween, EASING));
    }
    if (!pni_subject_alive(world, &target)) {
        // A move on nothing stops the tween when its time comes.
        pni_tween_add(world, tween, &(pni_move_def){.port = {.name = "", .count = 1}, .delay = step.delay},
                      take_beside(lua));
        return give_handle(lua);
    }
    step.port.subject = target;
    step.table = target.type ? NULL : lua_topointer(lua, TARGET);
    pni_move_def* moves;
    int count = read_moves(lua, way, &step, &moves);
    bool beside = take_beside(lua);
    for (int i = 0; i < PNI_MAX(count, 1); i++) {
        pni_tween_add(world, tween, count > 0 ? &moves[i] : &step, beside || i > 0);
    }
    return give_handle(lua);
}

static int then_to(lua_State* lua)
{
    return add_step(lua, TO);
}

static int then_from(lua_State* lua)
{
    return add_step(lua, FROM);
}

static int then_by(lua_State* lua)
{
    return add_step(lua, BY);
}

static int wait(lua_State* lua)
{
    pni_move_def step = {.seconds = fmax(seconds_at(lua, 2, "wait"), 0)};
    pni_tween* tween = tween_of(lua);
    if (tween) {
        pni_tween_add(pni_lua_world(lua), tween, &step, take_beside(lua));
    }
    return give_handle(lua);
}

static int call(lua_State* lua)
{
    pni_tween* tween = tween_of(lua);
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    if (tween) {
        pni_move_def step = {.call = call_function, .context = as_context(keep(lua, tween, 2))};
        pni_tween_add(pni_lua_world(lua), tween, &step, take_beside(lua));
    }
    return give_handle(lua);
}

static int also(lua_State* lua)
{
    check_handle(lua)->beside = true;
    return give_handle(lua);
}

// Steering

static pn_tween_settings* settings_of(lua_State* lua, pn_tween_settings* stand_in)
{
    pni_tween* tween = tween_of(lua);
    return tween ? &tween->settings : stand_in;
}

#define SETTINGS(lua) settings_of(lua, &(pn_tween_settings){0})

static int repeat(lua_State* lua)
{
    bool for_ever = lua_isnoneornil(lua, 2) || pni_lua_number(lua, 2) > INT32_MAX;
    int times = for_ever ? 0 : pni_lua_int(lua, 2);
    luaL_argcheck(lua, for_ever || times > 0, 2, "it must be 1 or more, or left out for ever");
    SETTINGS(lua)->times = times;
    return give_handle(lua);
}

static int yoyo(lua_State* lua)
{
    SETTINGS(lua)->yoyo = true;
    return give_handle(lua);
}

static int on_end(lua_State* lua)
{
    check_handle(lua);
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_settop(lua, 2);
    lua_setiuservalue(lua, HANDLE, 1);
    return give_handle(lua);
}

static int pause(lua_State* lua)
{
    SETTINGS(lua)->paused = true;
    return give_handle(lua);
}

static int resume(lua_State* lua)
{
    SETTINGS(lua)->paused = false;
    return give_handle(lua);
}

static int reverse(lua_State* lua)
{
    SETTINGS(lua)->speed *= -1;
    return give_handle(lua);
}

static int set_speed(lua_State* lua)
{
    float speed = pni_lua_float(lua, 2);
    luaL_argcheck(lua, isfinite(speed), 2, "the number must be finite");
    SETTINGS(lua)->speed = speed;
    return give_handle(lua);
}

static int stop(lua_State* lua)
{
    pn_tween_stop(pni_lua_world(lua), check_handle(lua)->id);
    return give_handle(lua);
}

static int finish(lua_State* lua)
{
    pn_tween_finish(pni_lua_world(lua), check_handle(lua)->id);
    return give_handle(lua);
}

static int is_running(lua_State* lua)
{
    lua_pushboolean(lua, tween_of(lua) != NULL);
    return 1;
}

bool pni_lua_tween_state(lua_State* lua, int index, bool* running, bool* finished)
{
    const tween_handle* handle = pni_lua_object(lua, index, tween_class);
    if (handle) {
        *running = pni_tween_find(pni_lua_world(lua), handle->id) != NULL;
        *finished = handle->finished;
    }
    return handle != NULL;
}

// The namespace. The upvalue of its functions is the metatable of handles.

static int begin_with(lua_State* lua, direction way)
{
    *(tween_handle*)lua_newuserdatauv(lua, sizeof(tween_handle), 1) = (tween_handle){tween_class};
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_setmetatable(lua, -2);
    lua_insert(lua, HANDLE);
    return add_step(lua, way);
}

static int to(lua_State* lua)
{
    return begin_with(lua, TO);
}

static int from(lua_State* lua)
{
    return begin_with(lua, FROM);
}

static int by(lua_State* lua)
{
    return begin_with(lua, BY);
}

static int stop_all(lua_State* lua)
{
    pni_subject target = check_target(lua, 1);
    for (pni_move* move = pni_moves_on(pni_lua_world(lua), &target, lua_topointer(lua, 1)); move;
         move = move->next) {
        move->tween->ended = true;
    }
    return 0;
}

static int ease(lua_State* lua)
{
    lua_pushnumber(lua, pn_ease(check_easing(lua, luaL_checkstring(lua, 1)), pni_lua_number(lua, 2)));
    return 1;
}

void pni_lua_open_tweens(pni_vm* vm)
{
    static const luaL_Reg functions[] = {{"To", to},         {"From", from}, {"By", by},
                                         {"Stop", stop_all}, {"Ease", ease}, {0}};
    static const luaL_Reg methods[] = {
        {"To", then_to},
        {"From", then_from},
        {"By", then_by},
        {"Wait", wait},
        {"Call", call},
        {"Also", also},
        {"Repeat", repeat},
        {"Yoyo", yoyo},
        {"OnEnd", on_end},
        {"Pause", pause},
        {"Resume", resume},
        {"Reverse", reverse},
        {"SetSpeed", set_speed},
        {"Stop", stop},
        {"Finish", finish},
        {"IsRunning", is_running},
        {0},
    };
    pni_lua_open_tables(vm);
    pni_lua_namespace_of_class(vm->lua, "Tween", functions, methods);
}
