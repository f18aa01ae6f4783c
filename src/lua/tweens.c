// Tween, and the handles that it gives.
#include "lua/tween_steps.h"

#include <math.h>

//: namespace Tween -- Moving fields to other values over time. Options may stand in place of the easing.
//: class TweenHandle -- What `Tween.To`, `From` and `By` give. Its methods can be chained.

static const char tween_class[] = "Tween handle";

// Its user value is the function for its end.
typedef struct tween_handle {
    const char* class_name;
    pn_tween_id id;
    bool finished;
    bool beside; // the next step goes beside the last
} tween_handle;

static tween_handle* check_handle(lua_State* lua)
{
    tween_handle* handle = pni_lua_object(lua, PNI_STEP_HANDLE, tween_class);
    luaL_argcheck(lua, handle, PNI_STEP_HANDLE, "a tween expected; call its methods with a colon");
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
    lua_settop(lua, PNI_STEP_HANDLE);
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

// Building

// A handle whose tween has ended starts another.
static pni_tween* start(lua_State* lua, pn_entity owner, double delay)
{
    tween_handle* handle = check_handle(lua);
    pni_tween* tween = pni_tween_create(pni_lua_world(lua), owner, delay);
    *handle = (tween_handle){tween_class, tween->id};
    tween->settings.on_end = note_end;
    tween->settings.context = as_context(keep(lua, tween, PNI_STEP_HANDLE));
    lua_pushnil(lua);
    lua_setiuservalue(lua, PNI_STEP_HANDLE, 1);
    return tween;
}

static pni_tween* tween_for_step(lua_State* lua, const pni_subject* target, pni_move_def* step)
{
    pni_referent owner = {target->actor};
    bool has_owner = pni_step_push_option(lua, "owner") != LUA_TNIL;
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
    tween->settings.unscaled = pni_step_flag(lua, "unscaled", tween->settings.unscaled);
    tween->scaled = !pni_step_flag(lua, "unscaled", !tween->scaled);
    return tween;
}

static bool take_beside(lua_State* lua)
{
    tween_handle* handle = check_handle(lua);
    bool beside = handle->beside;
    handle->beside = false;
    return beside;
}

static int add_step(lua_State* lua, pni_step_kind way)
{
    pn_world* world = pni_lua_world(lua);
    check_handle(lua);
    pni_move_def step = pni_step_read_timing(lua);
    pni_subject target = pni_step_target(lua, PNI_STEP_TARGET);
    pni_tween* tween = tween_for_step(lua, &target, &step);
    if (target.table == LUA_NOREF) {
        target.table = keep(lua, tween, PNI_STEP_TARGET);
    }
    if (lua_isfunction(lua, PNI_STEP_EASING)) {
        step.custom_easing = call_easing;
        step.context = as_context(keep(lua, tween, PNI_STEP_EASING));
    }
    if (!pni_subject_alive(world, &target)) {
        // A move on nothing stops the tween when its time comes.
        pni_tween_add(world, tween, &(pni_move_def){.port = {.name = "", .count = 1}, .delay = step.delay},
                      take_beside(lua));
        return give_handle(lua);
    }
    step.port.subject = target;
    step.table = target.type ? NULL : lua_topointer(lua, PNI_STEP_TARGET);
    pni_move_def* moves;
    int count = pni_step_read_moves(lua, way, &step, &moves);
    bool beside = take_beside(lua);
    for (int i = 0; i < PNI_MAX(count, 1); i++) {
        pni_tween_add(world, tween, count > 0 ? &moves[i] : &step, beside || i > 0);
    }
    return give_handle(lua);
}

//: TweenHandle:To(target: Target, fields: table, seconds: number, easing?: Curve|TweenOptions,
//:     options?: TweenOptions): TweenHandle -- Adds a step, as `Tween.To`.
static int then_to(lua_State* lua)
{
    return add_step(lua, PNI_STEP_TO);
}

//: TweenHandle:From(target: Target, fields: table, seconds: number, easing?: Curve|TweenOptions,
//:     options?: TweenOptions): TweenHandle -- Adds a step, as `Tween.From`.
static int then_from(lua_State* lua)
{
    return add_step(lua, PNI_STEP_FROM);
}

//: TweenHandle:By(target: Target, fields: table, seconds: number, easing?: Curve|TweenOptions,
//:     options?: TweenOptions): TweenHandle -- Adds a step, as `Tween.By`.
static int then_by(lua_State* lua)
{
    return add_step(lua, PNI_STEP_BY);
}

//: TweenHandle:Wait(seconds: number): TweenHandle -- Adds a pause.
static int add_wait(lua_State* lua)
{
    pni_move_def step = {.seconds = fmax(pni_step_seconds(lua, 2, "wait"), 0)};
    pni_tween* tween = tween_of(lua);
    if (tween) {
        pni_tween_add(pni_lua_world(lua), tween, &step, take_beside(lua));
    }
    return give_handle(lua);
}

//: TweenHandle:Call(callback: function): TweenHandle -- Adds a call, which is not made on the way back.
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

//: TweenHandle:Also(): TweenHandle -- The next step starts together with the last one.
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

//: TweenHandle:Repeat(times?: number): TweenHandle -- Plays the whole tween this often, or for ever.
static int repeat(lua_State* lua)
{
    bool for_ever = lua_isnoneornil(lua, 2) || pni_lua_number(lua, 2) > INT32_MAX;
    int times = for_ever ? 0 : pni_lua_int(lua, 2);
    luaL_argcheck(lua, for_ever || times > 0, 2, "it must be 1 or more, or left out for ever");
    SETTINGS(lua)->times = times;
    return give_handle(lua);
}

//: TweenHandle:Yoyo(): TweenHandle -- Each time is there and back.
static int yoyo(lua_State* lua)
{
    SETTINGS(lua)->yoyo = true;
    return give_handle(lua);
}

//: TweenHandle:OnEnd(callback: function): TweenHandle -- Sets what is called when it has run to its end.
static int on_end(lua_State* lua)
{
    check_handle(lua);
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_settop(lua, 2);
    lua_setiuservalue(lua, PNI_STEP_HANDLE, 1);
    return give_handle(lua);
}

//: TweenHandle:Pause(): TweenHandle -- Holds it where it is.
static int pause(lua_State* lua)
{
    SETTINGS(lua)->paused = true;
    return give_handle(lua);
}

//: TweenHandle:Resume(): TweenHandle -- Goes on after `Pause`.
static int resume(lua_State* lua)
{
    SETTINGS(lua)->paused = false;
    return give_handle(lua);
}

//: TweenHandle:Reverse(): TweenHandle -- Turns round, and ends at the start.
static int reverse(lua_State* lua)
{
    SETTINGS(lua)->speed *= -1;
    return give_handle(lua);
}

//: TweenHandle:SetSpeed(speed: number): TweenHandle -- How fast it plays; 1 at first.
static int set_speed(lua_State* lua)
{
    float speed = pni_lua_float(lua, 2);
    luaL_argcheck(lua, isfinite(speed), 2, "the number must be finite");
    SETTINGS(lua)->speed = speed;
    return give_handle(lua);
}

//: TweenHandle:Stop(): TweenHandle -- Ends it, and leaves the fields where they are.
static int stop(lua_State* lua)
{
    pn_tween_stop(pni_lua_world(lua), check_handle(lua)->id);
    return give_handle(lua);
}

//: TweenHandle:Finish(): TweenHandle -- Sets the last values, and makes the calls that are left.
static int finish(lua_State* lua)
{
    pn_tween_finish(pni_lua_world(lua), check_handle(lua)->id);
    return give_handle(lua);
}

//: TweenHandle:IsRunning(): boolean -- True until it has ended or stopped, even while it is paused.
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

static int begin_with(lua_State* lua, pni_step_kind way)
{
    *(tween_handle*)lua_newuserdatauv(lua, sizeof(tween_handle), 1) = (tween_handle){tween_class};
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_setmetatable(lua, -2);
    lua_insert(lua, PNI_STEP_HANDLE);
    return add_step(lua, way);
}

//: Tween.To(target: Target, fields: table, seconds: number, easing?: Curve|TweenOptions,
//:     options?: TweenOptions): TweenHandle -- Moves the fields to these values.
static int to(lua_State* lua)
{
    return begin_with(lua, PNI_STEP_TO);
}

//: Tween.From(target: Target, fields: table, seconds: number, easing?: Curve|TweenOptions,
//:     options?: TweenOptions): TweenHandle -- Shows these values at once, and moves back.
static int from(lua_State* lua)
{
    return begin_with(lua, PNI_STEP_FROM);
}

//: Tween.By(target: Target, fields: table, seconds: number, easing?: Curve|TweenOptions,
//:     options?: TweenOptions): TweenHandle -- Adds these values.
static int by(lua_State* lua)
{
    return begin_with(lua, PNI_STEP_BY);
}

//: Tween.Stop(target: Target) -- Stops every tween that has a step on the target.
static int stop_all(lua_State* lua)
{
    pni_move_def any = {.port.subject = pni_step_target(lua, 1), .table = lua_topointer(lua, 1)};
    for (pni_move* move = pni_first_kin(pni_lua_world(lua), &any, PNI_SAME_SUBJECT); move;
         move = move->next[PNI_SAME_SUBJECT]) {
        move->tween->ended = true;
    }
    return 0;
}

//: Tween.Ease(easing: Easing, progress: number): number -- Its value at a progress from 0 to 1.
static int ease(lua_State* lua)
{
    lua_pushnumber(lua, pn_ease(pni_step_easing(lua, luaL_checkstring(lua, 1)), pni_lua_number(lua, 2)));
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
        {"Wait", add_wait},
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
