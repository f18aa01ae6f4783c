// The part of Net that sends messages, and listens for them and for players.
//
// A listener ends with the actor whose callback has added it. One that a file adds as it loads lasts, and
// takes the place of the last such one of its name, so that a reload does not double it.
#include "lua/values.h"
#include "net/host.h"

typedef struct pni_net_listener {
    const pn_type* event; // or NULL for a message
    char* name;
    pn_entity owner;
    int function; // LUA_NOREF once it has ended
    lua_Integer id;
} listener;

typedef PNI_ARRAY(listener*) namesakes;

// Sending

static int send_with(lua_State* lua, bool unreliable)
{
    const char* name = luaL_checkstring(lua, 1);
    pn_delivery delivery = {pni_truncate(luaL_optnumber(lua, 3, 0)), unreliable};
    lua_settop(lua, 2);
    pni_arena arena = {0};
    pni_value payload;
    pn_error error;
    bool is_sent =
        pni_lua_capture(&(pni_capture){lua, &arena, PNI_FOR_SCENE, 0}, 2, "the payload", &payload, &error) &&
        pni_net_send_value(pni_lua_world(lua), name, &payload, delivery, &error);
    pni_arena_free(&arena);
    return is_sent ? 0 : pni_lua_raise(lua, &error);
}

//: Net.Send(name: string, payload?: any, player?: integer)
//:     -- A client sends to the server, and the server to that player or to all. It comes once, and in order.
static int send(lua_State* lua)
{
    return send_with(lua, false);
}

//: Net.SendUnreliable(name: string, payload?: any, player?: integer)
//:     -- As `Send`, but it may be lost, doubled or overtaken.
static int send_unreliable(lua_State* lua)
{
    return send_with(lua, true);
}

// The list

static void end(pni_vm* vm, listener* self)
{
    luaL_unref(vm->lua, LUA_REGISTRYINDEX, self->function);
    self->function = LUA_NOREF;
}

static bool has_ended(const pni_vm* vm, const listener* self)
{
    return self->function == LUA_NOREF || (self->owner && !pn_actor_alive(vm->world, self->owner));
}

// Those that listen for events share the name "", which no message has.
static namesakes* namesakes_of(pni_net_listeners* all, const char* name)
{
    if (!pni_map_get(&all->by_name, name)) {
        pni_map_set(&all->by_name, name, pni_alloc(sizeof(namesakes)));
    }
    return pni_map_get(&all->by_name, name);
}

static void free_namesakes(void* list)
{
    free(((namesakes*)list)->items);
    free(list);
}

static void index_by_name(pni_net_listeners* all, listener* self)
{
    namesakes* list = namesakes_of(all, self->name);
    pni_push(*list, self);
}

static void tidy(pni_vm* vm)
{
    pni_net_listeners* all = &vm->net;
    size_t kept = 0;
    pni_map_free(&all->by_name, free_namesakes);
    for (size_t i = 0; i < all->list.count; i++) {
        listener* each = all->list.items[i];
        if (has_ended(vm, each)) {
            end(vm, each);
            free(each->name);
            free(each);
        } else {
            all->list.items[kept++] = each;
            index_by_name(all, each);
        }
    }
    all->tidy_count = all->list.count = kept;
}

static int add(lua_State* lua, const pn_type* event, const char* name, int index)
{
    pni_vm* vm = pni_vm_of(lua);
    pni_net_listeners* all = &vm->net;
    luaL_checktype(lua, index, LUA_TFUNCTION);
    lua_settop(lua, index);
    int function = luaL_ref(lua, LUA_REGISTRYINDEX);
    pn_entity owner = vm->turn ? vm->turn->actor : 0;
    const namesakes* others = namesakes_of(all, name);
    for (size_t i = 0; !owner && i < others->count; i++) {
        if (!others->items[i]->owner && others->items[i]->event == event) {
            end(vm, others->items[i]);
        }
    }
    if (!all->is_calling && all->list.count > 2 * all->tidy_count) {
        tidy(vm);
    }
    listener* added = pni_alloc(sizeof *added);
    *added = (listener){event, pni_copy_text(name), owner, function, ++all->last_id};
    pni_push(all->list, added);
    index_by_name(all, added);
    lua_pushinteger(lua, added->id);
    return 1;
}

//: Net.On(name: string, listener: fun(payload: any, player: integer?)): integer
//:     -- Listens for a message, and returns an id for `Off`. `player` is the sender, or nil on a client.
static int on(lua_State* lua)
{
    return add(lua, NULL, luaL_checkstring(lua, 1), 2);
}

//: Net.OnJoin(listener: fun(player: integer)): integer -- On every peer, for each player.
static int on_join(lua_State* lua)
{
    return add(lua, &pn_player_joined_type, "", 1);
}

//: Net.OnLeave(listener: fun(player: integer, reason: NetReason)): integer
//:     -- On every other peer. On the server their actors are still there.
static int on_leave(lua_State* lua)
{
    return add(lua, &pn_player_left_type, "", 1);
}

//: Net.OnDisconnect(listener: fun(reason: NetReason, text: string)): integer
//:     -- On a client that could not get in, or is in no more.
static int on_disconnect(lua_State* lua)
{
    return add(lua, &pn_disconnected_type, "", 1);
}

static int compare_ids(const void* id, const void* item)
{
    lua_Integer a = *(const lua_Integer*)id, b = (*(listener*const*)item)->id;
    return (a > b) - (a < b);
}

//: Net.Off(id?: integer) -- Ends a listener.
static int off(lua_State* lua)
{
    pni_vm* vm = pni_vm_of(lua);
    lua_Integer id = luaL_optinteger(lua, 1, 0);
    size_t count = vm->net.list.count;
    listener** found =
        count > 0 ? bsearch(&id, vm->net.list.items, count, sizeof(listener*), compare_ids) : NULL;
    if (found) {
        end(vm, *found);
    }
    return 0;
}

// Calling

// Each gets a payload of its own. Returns whether there was any listener.
static bool call_all(pni_vm* vm, const pn_type* event, const char* name, const pni_value arguments[2])
{
    pni_net_listeners* all = &vm->net;
    const namesakes* list = pni_map_get(&all->by_name, name);
    const pni_turn* outer = vm->turn;
    bool is_heard = false;
    all->is_calling = true;
    for (size_t i = 0, count = list ? list->count : 0; i < count && !pn_world_stopped(vm->world); i++) {
        const listener* each = list->items[i];
        if (each->event == event && !has_ended(vm, each)) {
            lua_State* lua = pni_lua_enter(vm);
            pni_turn turn = {"a listener of Net", each->owner};
            vm->turn = each->owner ? &turn : NULL;
            pni_lua_push_reference(lua, each->function);
            pni_lua_push_value(lua, &arguments[0]);
            pni_lua_push_value(lua, &arguments[1]);
            pni_lua_call(lua, 2, 0);
            is_heard = true;
        }
    }
    vm->turn = outer;
    all->is_calling = false;
    return is_heard;
}

static pni_value player_value(int player)
{
    return (pni_value){player ? PNI_INTEGER : PNI_NULL, .integer = player};
}

static void hear(void* vm, const char* name, const pni_value* payload, int player)
{
    call_all(vm, NULL, name, (pni_value[]){*payload, player_value(player)});
}

static bool tell(void* vm, const pn_type* type, const void* event)
{
    pni_value arguments[2] = {0};
    if (type == &pn_player_joined_type) {
        arguments[0] = player_value(((const pn_player_joined*)event)->player);
    } else if (type == &pn_player_left_type) {
        const pn_player_left* left = event;
        arguments[0] = player_value(left->player);
        arguments[1] = pni_value_text(pni_net_reasons[left->reason]);
    } else {
        const pn_disconnected* parting = event;
        arguments[0] = pni_value_text(pni_net_reasons[parting->reason]);
        arguments[1] = pni_value_text(parting->text);
    }
    return call_all(vm, type, "", arguments);
}

void pni_lua_add_messages(pni_vm* vm)
{
    static const luaL_Reg functions[] = {
        {"Send", send},        {"SendUnreliable", send_unreliable}, {"On", on},   {"OnJoin", on_join},
        {"OnLeave", on_leave}, {"OnDisconnect", on_disconnect},     {"Off", off}, {0},
    };
    luaL_setfuncs(vm->lua, functions, 0);
    pni_net_host_scripts(vm->world, &(pni_net_scripts){vm, hear, tell});
}

void pni_lua_close_messages(pni_vm* vm)
{
    for (size_t i = 0; i < vm->net.list.count; i++) {
        free(vm->net.list.items[i]->name);
        free(vm->net.list.items[i]);
    }
    free(vm->net.list.items);
    pni_map_free(&vm->net.by_name, free_namesakes);
    pni_net_host_scripts(vm->world, &(pni_net_scripts){0});
}
