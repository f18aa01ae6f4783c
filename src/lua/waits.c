// Wait: what a coroutine can wait for.
#include "base/text.h"
#include "lua/coroutines.h"
#include "pinion/animation.h"

#include <math.h>

//: namespace Wait -- What a coroutine of `Coroutine.Start` can wait for.

typedef enum outcome {
    UNDER_WAY,
    FINISHED,
    STOPPED,
    NO_WORK, // the value is nothing that can be waited for
} outcome;

void pni_lua_hear(void* context, pn_entity emitter, const char* signal, pn_entity other)
{
    const pni_map* listeners = &((pni_vm*)context)->coroutines.listeners;
    if (listeners->count == 0 || !pni_map_find(listeners, &emitter, sizeof emitter)) {
        return;
    }
    // The other actor may end before they run, so its handle is made now.
    lua_State* lua = pni_lua_enter(context);
    pni_lua_push_actor(lua, other);
    for (const pni_coroutine_link* link = pni_map_find(listeners, &emitter, sizeof emitter); link;
         link = link->next) {
        pni_coroutine* one = link->coroutine;
        if (one->signal && pni_same_word(one->signal, signal)) {
            one->signal = NULL;
            pni_lua_push_reference(lua, one->reference);
            lua_pushvalue(lua, -2);
            lua_setiuservalue(lua, -2, PNI_AWAITED_VALUE);
            lua_pop(lua, 1);
        }
    }
    lua_pop(lua, 1);
}

// Whether a wait is over

static outcome outcome_of_component(const pn_world* world, const pni_subject* subject)
{
    if (subject->type && subject->type != &pn_tween_type && subject->type != &pn_animation_type) {
        return NO_WORK;
    }
    const void* data =
        pni_subject_alive(world, subject) ? pn_get(world, subject->holder, subject->type) : NULL;
    if (!data) {
        return STOPPED;
    }
    bool playing = subject->type == &pn_tween_type ? ((const pn_tween*)data)->playing
                                                   : ((const pn_animation*)data)->playing;
    return playing ? UNDER_WAY : FINISHED;
}

static outcome outcome_of(lua_State* lua, int index)
{
    const pni_coroutine* other = pni_lua_to_coroutine(lua, index);
    bool running = other && !other->ended;
    bool finished = other && other->finished;
    if (other || pni_lua_tween_state(lua, index, &running, &finished)) {
        return running ? UNDER_WAY : (finished ? FINISHED : STOPPED);
    }
    pni_subject subject;
    return pni_lua_struct_subject(lua, index, &subject) ? outcome_of_component(pni_lua_world(lua), &subject)
                                                        : NO_WORK;
}

static bool work_is_over(pni_vm* vm, const pni_coroutine* self)
{
    lua_State* lua = pni_lua_enter(vm);
    pni_lua_push_reference(lua, self->reference);
    lua_getiuservalue(lua, -1, PNI_AWAITED_VALUE);
    bool is_over = outcome_of(lua, -1) != UNDER_WAY;
    lua_pop(lua, 2);
    return is_over;
}

// In the tick nearest to its time, as a timer goes off.
static bool seconds_are_over(const pn_world* world, pni_coroutine* self)
{
    double tick = pni_seconds_for(world, self->scaled ? 0 : self->owner.actor, self->unscaled);
    self->remaining -= tick;
    self->early = fmax(self->remaining, -tick / 2);
    return self->remaining <= tick / 2;
}

bool pni_wait_is_over(pni_vm* vm, pni_coroutine* self)
{
    bool is_later = self->last_tick != pn_world_ticks(vm->world);
    switch (self->wait) {
    case PNI_WAIT_TICKS:
        return is_later && --self->remaining <= 0;
    case PNI_WAIT_SECONDS:
        return is_later && seconds_are_over(vm->world, self);
    case PNI_WAIT_SIGNAL:
        return !self->signal || !pni_is_present(vm->world, self->listening.actor);
    case PNI_WAIT_WORK:
        return work_is_over(vm, self);
    default:
        return true;
    }
}

void pni_wait_end(pni_vm* vm, pni_coroutine* self)
{
    if (self->wait == PNI_WAIT_SIGNAL) {
        pni_coroutine_link_remove(&vm->coroutines.listeners, &self->listening);
    }
    self->early = self->wait == PNI_WAIT_SECONDS ? self->early : 0;
    self->wait = PNI_WAIT_TICKS;
    self->remaining = 1;
}

// The bindings

static pni_coroutine* check_current(lua_State* lua)
{
    pni_coroutine* self = pni_vm_of(lua)->coroutines.current;
    if (!self || self->thread != lua) {
        luaL_error(lua, "only a coroutine can wait; start one with Coroutine.Start(self, function)");
    }
    if (!lua_isyieldable(lua)) {
        luaL_error(lua, "a coroutine cannot wait here: a function that C has called must return first");
    }
    return self;
}

//: Wait.Ticks(count?: number) -- Waits for this many, and at least one, in a pause too.
static int wait_ticks(lua_State* lua)
{
    pni_coroutine* self = check_current(lua);
    double ticks = luaL_optnumber(lua, 1, 1);
    luaL_argcheck(lua, !isnan(ticks), 1, "number expected, got NaN");
    self->remaining = ticks;
    return lua_yield(lua, 0);
}

//: Wait.Seconds(seconds: number, options?: {unscaled?: boolean})
//:     -- Of game time. A run of these does not drift.
static int wait_seconds(lua_State* lua)
{
    pni_coroutine* self = check_current(lua);
    double seconds = pni_lua_number(lua, 1);
    luaL_argcheck(lua, !isnan(seconds), 1, "seconds expected, got NaN");
    lua_settop(lua, 2);
    if (!lua_isnil(lua, 2)) {
        luaL_checktype(lua, 2, LUA_TTABLE);
        lua_getfield(lua, 2, "unscaled");
    }
    self->unscaled = lua_toboolean(lua, -1);
    self->scaled = !lua_isnil(lua, -1) && !self->unscaled;
    self->wait = PNI_WAIT_SECONDS;
    self->remaining = seconds + self->early; // so that a loop of waits does not drift
    return lua_yield(lua, 0);
}

// A wait that has an answer keeps its coroutine's handle on top of its arguments.

static int answer_signal(lua_State* lua, int status, lua_KContext handle)
{
    (void)status;
    if (pni_lua_to_coroutine(lua, (int)handle)->signal) {
        lua_pushnil(lua);
        return 1;
    }
    lua_pushvalue(lua, 1);
    lua_getiuservalue(lua, (int)handle, PNI_AWAITED_VALUE);
    return 2;
}

static int await(lua_State* lua, const pni_coroutine* self, int awaited, lua_KFunction answer)
{
    lua_settop(lua, awaited);
    pni_lua_push_reference(lua, self->reference);
    lua_pushvalue(lua, awaited);
    lua_setiuservalue(lua, -2, PNI_AWAITED_VALUE);
    return lua_yieldk(lua, 0, lua_gettop(lua), answer);
}

//: Wait.Signal(actor: Actor, signal: string): (actor, other: Actor?)
//:     -- Until the actor emits it. Both are nil if the actor has gone first.
static int wait_signal(lua_State* lua)
{
    pni_coroutine* self = check_current(lua);
    pn_entity emitter = pni_lua_actor(lua, 1);
    self->signal = luaL_checkstring(lua, 2);
    self->wait = PNI_WAIT_SIGNAL;
    pni_coroutine_link_add(&pni_vm_of(lua)->coroutines.listeners, &self->listening, self, emitter);
    return await(lua, self, 2, answer_signal);
}

static int answer_work(lua_State* lua, int status, lua_KContext handle)
{
    (void)status, (void)handle;
    const pni_coroutine* other = pni_lua_to_coroutine(lua, 1);
    int count = other ? other->result_count : 0;
    luaL_checkstack(lua, count + 2, NULL);
    if (count > 0) {
        lua_getiuservalue(lua, 1, PNI_RESULTS_VALUE);
    }
    int results = lua_gettop(lua);
    lua_pushboolean(lua, outcome_of(lua, 1) == FINISHED);
    for (int i = 1; i <= count; i++) {
        lua_rawgeti(lua, results, i);
    }
    return 1 + count;
}

// Whether the coroutine in the first argument is `self`, or waits for it through any others.
static bool leads_to(lua_State* lua, const pni_coroutine* self)
{
    lua_pushvalue(lua, 1);
    const pni_coroutine* other;
    while ((other = pni_lua_to_coroutine(lua, -1)) && other != self && other->wait == PNI_WAIT_WORK) {
        lua_getiuservalue(lua, -1, PNI_AWAITED_VALUE);
        lua_remove(lua, -2);
    }
    lua_pop(lua, 1);
    return other == self;
}

//: Wait.For(work: TweenHandle|CoroutineHandle|Tween|Animation): (finished: boolean, ...: any)
//:     -- Until it stops playing. A coroutine's results follow.
// What has stopped early still costs a tick, or a loop that tweens something dead would never yield.
static int wait_for(lua_State* lua)
{
    pni_coroutine* self = check_current(lua);
    outcome now = outcome_of(lua, 1);
    luaL_argexpected(lua, now != NO_WORK, 1, "a tween, a coroutine, a Tween or an Animation");
    luaL_argcheck(lua, !leads_to(lua, self), 1,
                  "a coroutine cannot wait for itself, or for one that waits for it");
    bool is_component = pni_lua_struct_subject(lua, 1, &(pni_subject){0});
    if (now == FINISHED && !is_component) {
        return answer_work(lua, LUA_OK, 0);
    }
    self->wait = PNI_WAIT_WORK;
    return await(lua, self, 1, answer_work);
}

static int try_condition(lua_State* lua, int status, lua_KContext context)
{
    (void)status, (void)context;
    pni_coroutine* self = check_current(lua);
    lua_settop(lua, 1);
    lua_pushvalue(lua, 1);
    lua_call(lua, 0, 1);
    if (lua_toboolean(lua, -1)) {
        return 1;
    }
    self->wait = PNI_WAIT_CONDITION;
    return lua_yieldk(lua, 0, 0, try_condition);
}

//: Wait.Until(condition: function): any
//:     -- Calls it now and in each tick, and returns its first result that is neither false nor nil.
static int wait_until(lua_State* lua)
{
    luaL_checktype(lua, 1, LUA_TFUNCTION);
    return try_condition(lua, LUA_OK, 0);
}

void pni_lua_open_waits(pni_vm* vm)
{
    static const luaL_Reg functions[] = {
        {"Ticks", wait_ticks}, {"Seconds", wait_seconds}, {"Signal", wait_signal},
        {"For", wait_for},     {"Until", wait_until},     {0},
    };
    pni_lua_namespace(vm->lua, "Wait", functions);
}
