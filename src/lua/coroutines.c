// Coroutine: starting, resuming and ending them. What they wait for is in waits.c.
#include "lua/coroutines.h"

//: namespace Coroutine -- Sequences that are written as straight code, and wait with `Wait`.
//: class CoroutineHandle -- What `Coroutine.Start` gives.

static const char coroutine_class[] = "Coroutine";

// The bottom of a coroutine's stack.
enum {
    HANDLE = 1,
    HANDLER,
    BODY
};

pni_coroutine* pni_lua_to_coroutine(lua_State* lua, int index)
{
    return pni_lua_object(lua, index, coroutine_class);
}

void pni_coroutine_link_add(pni_map* lists, pni_coroutine_link* link, pni_coroutine* coroutine,
                            pn_entity actor)
{
    *link = (pni_coroutine_link){coroutine, actor, .next = pni_map_find(lists, &actor, sizeof actor)};
    if (link->next) {
        link->next->previous = link;
    }
    pni_map_insert(lists, &actor, sizeof actor, link);
}

void pni_coroutine_link_remove(pni_map* lists, const pni_coroutine_link* link)
{
    if (link->next) {
        link->next->previous = link->previous;
    }
    if (link->previous) {
        link->previous->next = link->next;
    } else if (link->next) {
        pni_map_insert(lists, &link->actor, sizeof link->actor, link->next);
    } else {
        pni_map_erase(lists, &link->actor, sizeof link->actor);
    }
}

// On its own thread

// The upvalue is the coroutine.
static int report(lua_State* lua)
{
    pni_lua_to_coroutine(lua, lua_upvalueindex(1))->reported = true;
    return pni_lua_report(lua);
}

static int keep_results(lua_State* lua, int status, lua_KContext context)
{
    (void)context;
    pni_coroutine* self = pni_lua_to_coroutine(lua, HANDLE);
    self->finished = (status == LUA_OK || status == LUA_YIELD) && !self->ended;
    self->result_count = self->finished ? lua_gettop(lua) - HANDLER : 0;
    if (status == LUA_ERRMEM && !pn_world_stopped(pni_lua_world(lua))) {
        pn_log(pni_lua_world(lua), PN_LOG_SCRIPT, PNI_NO_MEMORY_MESSAGE);
    }
    if (self->result_count > 0) {
        luaL_checkstack(lua, 1, NULL);
        lua_createtable(lua, self->result_count, 0);
        lua_insert(lua, BODY);
        for (int i = self->result_count; i > 0; i--) {
            lua_rawseti(lua, BODY, i);
        }
        lua_setiuservalue(lua, HANDLE, PNI_RESULTS_VALUE);
    }
    return 0;
}

// Catching errors here lets the handler see the frames that raised them, and closes their variables.
static int run_body(lua_State* lua)
{
    return keep_results(lua, lua_pcallk(lua, lua_gettop(lua) - BODY, LUA_MULTRET, HANDLER, 0, keep_results),
                        0);
}

// From outside. The thread is the first argument, which is how errors.c finds the line that is running.

static int resume_thread(lua_State* lua)
{
    pni_coroutine* self = pni_lua_to_coroutine(lua, 2);
    int arguments = (int)lua_tointeger(lua, 3);
    int results = 0;
    int status = lua_resume(self->thread, lua, arguments, &results);
    self->ended |= status != LUA_YIELD;
    if (status == LUA_YIELD) {
        lua_pop(self->thread, results);
    } else if (status != LUA_OK) {
        lua_xmove(self->thread, lua, 1);
        return lua_error(lua);
    }
    return 0;
}

static int close_thread(lua_State* lua)
{
    pni_coroutine* self = pni_lua_to_coroutine(lua, 2);
    self->reported = false;
    if (lua_resetthread(self->thread) != LUA_OK && !self->reported) {
        lua_xmove(self->thread, lua, 1);
        return lua_error(lua);
    }
    return 0;
}

static void enter(lua_State* lua, pni_coroutine* self, lua_CFunction function, int arguments)
{
    pni_vm* vm = pni_vm_of(lua);
    pni_turn turn = {"a coroutine", self->owner.actor};
    const pni_turn* outer_turn = vm->turn;
    pni_coroutine* outer = vm->coroutines.current;
    vm->turn = &turn;
    vm->coroutines.current = self;
    self->running = true;
    lua_pushcfunction(lua, function);
    pni_lua_push_reference(lua, self->reference);
    lua_getiuservalue(lua, -1, PNI_THREAD_VALUE);
    lua_insert(lua, -2);
    lua_pushinteger(lua, arguments);
    self->ended |= !pni_lua_call(lua, 3, 0);
    self->running = false;
    vm->coroutines.current = outer;
    vm->turn = outer_turn;
}

// One that is running goes on until it next waits.
static void end(lua_State* lua, pni_coroutine* self)
{
    self->ended = true;
    if (!self->running && !self->closed && !pn_world_stopped(pni_lua_world(lua))) {
        self->closed = true;
        pni_wait_end(pni_vm_of(lua), self);
        if (lua_status(self->thread) == LUA_YIELD) {
            enter(lua, self, close_thread, 0);
        }
    }
}

static void resume(lua_State* lua, pni_coroutine* self, int arguments)
{
    self->last_tick = pn_world_ticks(pni_lua_world(lua));
    pni_wait_end(pni_vm_of(lua), self);
    enter(lua, self, resume_thread, arguments);
    if (self->ended || !pni_subject_alive(pni_lua_world(lua), &self->owner)) {
        end(lua, self);
    }
}

// The system

static bool may_run(lua_State* lua, const pni_coroutine* self)
{
    const pni_part* part = self->owner.part ? pni_subject_part(pni_lua_world(lua), &self->owner) : NULL;
    if (!pn_actor_active(pni_lua_world(lua), self->owner.actor)) {
        return false;
    }
    if (!part || part->kind->type) {
        return !part || part->enabled;
    }
    pni_lua_push_reference(lua, part->handle);
    lua_pushliteral(lua, "enabled");
    lua_rawget(lua, -2);
    bool enabled = lua_toboolean(lua, -1);
    lua_pop(lua, 2);
    return enabled;
}

// Whether it has ended just now.
static bool take_turn(lua_State* lua, pni_coroutine* self)
{
    if (self->ended || self->running) {
        return false;
    }
    if (!pni_subject_alive(pni_lua_world(lua), &self->owner)) {
        end(lua, self);
    } else if (may_run(lua, self) && pni_wait_is_over(pni_vm_of(lua), self) && !self->ended) {
        resume(lua, self, 0);
    }
    return self->ended;
}

static void run(pn_world* world, void* context)
{
    pni_vm* vm = context;
    pni_coroutines* all = &vm->coroutines;
    lua_State* lua = pni_lua_enter(vm);
    size_t count = all->list.count;
    bool any_ended = false;
    for (size_t i = 0; i < count && !pn_world_stopped(world); i++) {
        any_ended |= take_turn(lua, all->list.items[i]);
    }
    // One that waits for a younger one goes on in the tick in which that ends.
    while (any_ended) {
        any_ended = false;
        for (size_t i = 0; i < count && !pn_world_stopped(world); i++) {
            pni_coroutine* one = all->list.items[i];
            any_ended |=
                one->wait == PNI_WAIT_WORK && one->last_tick != pn_world_ticks(world) && take_turn(lua, one);
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < all->list.count; i++) {
        if (all->list.items[i]->closed) {
            pni_coroutine_link_remove(&all->owned, &all->list.items[i]->owned);
            luaL_unref(lua, LUA_REGISTRYINDEX, all->list.items[i]->reference);
        } else {
            all->list.items[kept++] = all->list.items[i];
        }
    }
    all->list.count = kept;
}

void pni_lua_end_orphans(void* context)
{
    pni_vm* vm = context;
    for (size_t i = 0; i < vm->coroutines.list.count; i++) {
        pni_coroutine* one = vm->coroutines.list.items[i];
        if (!one->ended && !pni_subject_alive(vm->world, &one->owner)) {
            end(pni_lua_enter(vm), one);
        }
    }
}

// The bindings

static pni_subject check_owner(lua_State* lua)
{
    pni_subject owner;
    bool is_owner = pni_lua_to_subject(lua, 1, &owner) && (owner.actor || !owner.type);
    luaL_argexpected(lua, is_owner, 1, "a component, such as self, or an actor");
    return owner;
}

//: Coroutine.Start(owner: Component|Actor, body: function, ...: any): CoroutineHandle
//:     -- Runs `body(owner, ...)` up to its first wait. It ends with its owner.
// The upvalue is the metatable of coroutines.
static int start(lua_State* lua)
{
    pni_vm* vm = pni_vm_of(lua);
    pni_subject owner = check_owner(lua);
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    int given = lua_gettop(lua);
    pni_coroutine* self = lua_newuserdatauv(lua, sizeof *self, PNI_COROUTINE_VALUES);
    *self = (pni_coroutine){coroutine_class, .owner = owner};
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_setmetatable(lua, -2);
    lua_insert(lua, HANDLE);
    self->thread = lua_newthread(lua);
    lua_setiuservalue(lua, HANDLE, PNI_THREAD_VALUE);
    if (!pni_subject_alive(vm->world, &owner)) {
        self->ended = self->closed = true;
        lua_settop(lua, HANDLE);
        return 1;
    }
    luaL_argcheck(lua, lua_checkstack(self->thread, given + BODY), 2, "it is given too many arguments");

    // From the handle, the owner, the function and the rest, to what run_body takes.
    lua_pushcfunction(self->thread, run_body);
    lua_pushvalue(lua, HANDLE);
    lua_pushvalue(lua, HANDLE);
    lua_pushcclosure(lua, report, 1);
    lua_pushvalue(lua, BODY);
    lua_xmove(lua, self->thread, BODY);
    lua_remove(lua, BODY);
    lua_xmove(lua, self->thread, given - 1);

    lua_pushvalue(lua, HANDLE);
    self->reference = luaL_ref(lua, LUA_REGISTRYINDEX);
    pni_push(vm->coroutines.list, self);
    pni_coroutine_link_add(&vm->coroutines.owned, &self->owned, self, owner.actor);
    resume(lua, self, given - 1 + BODY);
    pni_lua_leave_if_stopped(lua);
    return 1;
}

//: Coroutine.Stop(owner: Component|Actor) -- Stops all of a component's, or of an actor and its components.
// An actor stands for all its components too.
static int stop_all(lua_State* lua)
{
    const pni_coroutines* all = &pni_vm_of(lua)->coroutines;
    pni_subject owner = check_owner(lua);
    for (const pni_coroutine_link* link = pni_map_find(&all->owned, &owner.actor, sizeof owner.actor); link;
         link = link->next) {
        if (!owner.part || link->coroutine->owner.part == owner.part) {
            end(lua, link->coroutine);
        }
    }
    pni_lua_leave_if_stopped(lua);
    return 0;
}

static pni_coroutine* check_self(lua_State* lua)
{
    pni_coroutine* self = pni_lua_to_coroutine(lua, 1);
    luaL_argcheck(lua, self, 1, "a coroutine expected; call its methods with a colon");
    return self;
}

//: CoroutineHandle:Stop() -- Ends it. One that is running goes on until it next waits.
static int stop(lua_State* lua)
{
    end(lua, check_self(lua));
    pni_lua_leave_if_stopped(lua);
    return 0;
}

//: CoroutineHandle:IsRunning(): boolean -- True until it has returned or been stopped.
static int is_running(lua_State* lua)
{
    const pni_coroutine* self = check_self(lua);
    lua_pushboolean(lua, !self->ended && pni_subject_alive(pni_lua_world(lua), &self->owner));
    return 1;
}

void pni_lua_open_coroutines(pni_vm* vm)
{
    static const luaL_Reg functions[] = {{"Start", start}, {"Stop", stop_all}, {0}};
    static const luaL_Reg methods[] = {{"Stop", stop}, {"IsRunning", is_running}, {0}};
    pni_lua_namespace_of_class(vm->lua, coroutine_class, functions, methods);
    pni_lua_open_waits(vm);
    pn_system_add(vm->world, &(pn_system){"coroutines", PN_PHASE_LATE, run, vm, .before = {"late_update"},
                                          .after = {"tweens"}});
}
