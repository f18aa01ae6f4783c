// Net: going online, players, and replicated actors.
#include "ecs/field.h"
#include "lua/values.h"
#include "net/host.h"

//: namespace Net -- Multiplayer. Offline, a game is its own server.

static int player_at(lua_State* lua, int index)
{
    return pni_truncate(luaL_optnumber(lua, index, 0));
}

static int push_unless_zero(lua_State* lua, int number)
{
    number ? lua_pushinteger(lua, number) : lua_pushnil(lua);
    return 1;
}

// Connections

static bool check_options(const pni_value* options, pn_error* error)
{
    for (size_t i = 0; i < options->count; i++) {
        pni_nearest nearest = {.wanted = options->kind == PNI_OBJECT ? options->items[i].key : ""};
        for (const pn_field* field = pni_net_def_type.fields; field->name; field++) {
            pni_nearest_offer(&nearest, field->name);
        }
        if (!pni_field_find(&pni_net_def_type, nearest.wanted)) {
            return pni_fail(error, "there is no network option \"%.64s\"%s", nearest.wanted, nearest.hint);
        }
    }
    return pni_net_check_guards(options, error);
}

// Going online loads every type, which one that is half loaded would miss.
static void refuse_while_loading(lua_State* lua)
{
    const char* folder = pni_script_shelf.folder;
    lua_Debug frame;
    for (int level = 1; lua_getstack(lua, level, &frame) && lua_getinfo(lua, "S", &frame); level++) {
        if (strcmp(frame.what, "main") == 0 && frame.source[0] == '@' &&
            strncmp(frame.source + 1, folder, strlen(folder)) == 0) {
            luaL_error(
                lua, "the game cannot go online while a component type's file is loading; do it in OnStart");
        }
    }
}

static int go_online(lua_State* lua, bool (*start)(pn_world* world, const pn_net_def* def, pn_error* error))
{
    pn_world* world = pni_lua_world(lua);
    luaL_argexpected(lua, lua_istable(lua, 1) || lua_isnoneornil(lua, 1), 1, "table of options");
    lua_settop(lua, 1);
    refuse_while_loading(lua);
    pni_lua_prepare_to_spawn(lua);
    pni_arena arena = {0};
    pni_value options;
    pn_error error;
    if (!pni_lua_capture(&(pni_capture){lua, &arena, PNI_FOR_FIELD, 0}, 1, "the options", &options, &error) ||
        !check_options(&options, &error)) {
        pni_arena_free(&arena);
        return pni_lua_raise(lua, &error);
    }
    pn_net_def defaults = pn_net_defaults(world), def = {0};
    pni_fields_copy(&pni_net_def_type, &def, &defaults);
    pni_fields_load(world, &pni_net_def_type, &def, &options, NULL, (const char* const[]){NULL});
    bool has_started = start(world, &def, &error);
    pn_struct_release(&pni_net_def_type, &def);
    pni_arena_free(&arena);
    return pni_lua_outcome(lua, has_started ? NULL : &error);
}

//: Net.Host(options?: NetOptions): (done: boolean, why: string?) -- Makes the running game a server.
static int host(lua_State* lua)
{
    return go_online(lua, pn_net_host);
}

//: Net.Join(options?: NetOptions): (done: boolean, why: string?)
//:     -- Makes it a client. It stays in its scene until the server answers.
static int join(lua_State* lua)
{
    return go_online(lua, pn_net_join);
}

//: Net.Leave() -- Goes offline when the tick ends.
static int leave(lua_State* lua)
{
    pn_net_leave(pni_lua_world(lua));
    return 0;
}

//: Net.GetRole(): "offline"|"server"|"joining"|"client" -- What this peer is.
static int get_role(lua_State* lua)
{
    static const char* const roles[] = {"offline", "server", "joining", "client"};
    lua_pushstring(lua, roles[pn_net_role_of(pni_lua_world(lua))]);
    return 1;
}

//: Net.IsServer(): boolean -- True offline too.
static int is_server(lua_State* lua)
{
    lua_pushboolean(lua, pn_net_is_server(pni_lua_world(lua)));
    return 1;
}

//: Net.GetPort(): integer? -- The one that this server listens on.
static int get_port(lua_State* lua)
{
    return push_unless_zero(lua, pn_net_port(pni_lua_world(lua)));
}

//: Net.GetTick(): integer -- The server's tick; on a client, the one that it shows.
static int get_tick(lua_State* lua)
{
    lua_pushinteger(lua, pn_net_tick(pni_lua_world(lua)));
    return 1;
}

//: Net.GetStats(): NetStats -- This peer's counts.
//: class NetStats -- What `Net.GetStats` gives.
//: NetStats.bytes_sent: integer -- In all.
//: NetStats.bytes_received: integer -- In all.
//: NetStats.snapshots: integer -- Packets of them, sent or received.
//: NetStats.updates: integer -- The actors in those snapshots.
//: NetStats.rewinds: integer -- How often a client has run ticks again.
//: NetStats.corrections: integer -- The rewinds that moved an actor.
//: NetStats.largest_correction: number -- The farthest that one moved it, in metres.
static int get_stats(lua_State* lua)
{
    pn_net_stats stats = pn_net_stats_of(pni_lua_world(lua));
    const struct {
        const char* name;
        uint64_t count;
    } counts[] = {
        {"bytes_sent", stats.bytes_sent}, {"bytes_received", stats.bytes_received},
        {"snapshots", stats.snapshots},   {"updates", stats.updates},
        {"rewinds", stats.rewinds},       {"corrections", stats.corrections},
    };
    lua_newtable(lua);
    for (size_t i = 0; i < PNI_COUNT(counts); i++) {
        lua_pushinteger(lua, (lua_Integer)counts[i].count);
        lua_setfield(lua, -2, counts[i].name);
    }
    lua_pushnumber(lua, stats.largest_correction);
    lua_setfield(lua, -2, "largest_correction");
    return 1;
}

// Players

//: Net.GetPlayer(): integer? -- This peer's player. Nil on a dedicated server, and while joining.
static int get_player(lua_State* lua)
{
    return push_unless_zero(lua, pn_net_player(pni_lua_world(lua)));
}

//: Net.GetPlayers(): integer[] -- All their numbers, in order.
static int get_players(lua_State* lua)
{
    lua_newtable(lua);
    for (size_t i = 0; pn_net_player_at(pni_lua_world(lua), i); i++) {
        lua_pushinteger(lua, pn_net_player_at(pni_lua_world(lua), i));
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int player_or_own(lua_State* lua)
{
    return lua_isnone(lua, 1) ? pn_net_player(pni_lua_world(lua)) : player_at(lua, 1);
}

//: Net.GetSlot(player?: integer): integer?
//:     -- The lowest number that was free when they came, from 1. Without an argument, this peer's player's.
static int get_slot(lua_State* lua)
{
    return push_unless_zero(lua, pn_net_player_info(pni_lua_world(lua), player_or_own(lua)).slot);
}

//: Net.GetRoundTrip(player?: integer): number -- In seconds. A client knows only its own.
static int get_round_trip(lua_State* lua)
{
    lua_pushnumber(lua, pn_net_player_info(pni_lua_world(lua), player_or_own(lua)).round_trip);
    return 1;
}

//: Net.GetLoss(player?: integer): number -- The share of snapshots that are lost, from 0 to 1.
static int get_loss(lua_State* lua)
{
    lua_pushnumber(lua, pn_net_player_info(pni_lua_world(lua), player_or_own(lua)).loss);
    return 1;
}

//: Net.Kick(player: integer, text?: string): boolean
//:     -- On the server: disconnects them. False unless that was a client.
static int kick(lua_State* lua)
{
    lua_pushboolean(lua, pn_net_kick(pni_lua_world(lua), pni_lua_int(lua, 1), luaL_optstring(lua, 2, NULL)));
    return 1;
}

// Actors

//: Net.Replicate(actor: Actor, owner?: integer): Actor -- Adds `Replicated`, and returns the actor.
static int replicate(lua_State* lua)
{
    pn_net_replicate(pni_lua_world(lua), pni_lua_actor(lua, 1), player_at(lua, 2));
    lua_settop(lua, 1);
    return 1;
}

//: Net.GetActor(player?: integer): Actor
//:     -- The oldest actor that they own, or nil. Without an argument, this peer's player's.
static int get_actor(lua_State* lua)
{
    pni_lua_push_actor(lua, pn_net_actor(pni_lua_world(lua), player_or_own(lua)));
    return 1;
}

//: Net.Respawn(player: integer): Actor?
//:     -- On the server: gives them each of the scene's "client" actors that they lack, and returns the
//:        first.
static int respawn(lua_State* lua)
{
    int player = pni_lua_int(lua, 1);
    pni_lua_prepare_to_spawn(lua);
    pni_lua_push_actor(lua, pn_net_respawn(pni_lua_world(lua), player));
    return 1;
}

//: Net.SetInterest(radius?: number) -- On the server: sends each client only what lies this near its actors.
static int set_interest(lua_State* lua)
{
    pn_net_set_interest(pni_lua_world(lua), (float)PNI_CLAMP(luaL_optnumber(lua, 1, 0), 0, 1e9));
    return 0;
}

//: Actor:GetOwner(): integer? -- The player that it, or its nearest owned ancestor, belongs to.
static int get_owner(lua_State* lua)
{
    return push_unless_zero(lua, pn_net_owner(pni_lua_world(lua), pni_lua_actor(lua, 1)));
}

//: Actor:SetOwner(player?: integer) -- On the server. With nil it is nobody's.
static int set_owner(lua_State* lua)
{
    pn_net_set_owner(pni_lua_world(lua), pni_lua_actor(lua, 1), player_at(lua, 2));
    return 0;
}

const luaL_Reg pni_lua_owner_methods[] = {{"GetOwner", get_owner}, {"SetOwner", set_owner}, {0}};

// Prediction

//: Net.SetInput(name: string, value: any)
//:     -- Adds a value, such as an aim, to this tick's input. Call it from `OnUpdate`.
static int set_input(lua_State* lua)
{
    const char* name = luaL_checkstring(lua, 1);
    lua_settop(lua, 2);
    pni_arena arena = {0};
    pni_value value;
    pn_error error;
    bool is_set =
        pni_lua_capture(&(pni_capture){lua, &arena, PNI_FOR_SCENE, 0}, 2, "the input", &value, &error) &&
        pni_net_set_input_value(pni_lua_world(lua), name, &value, &error);
    pni_arena_free(&arena);
    return is_set ? 0 : pni_lua_raise(lua, &error);
}

//: Net.IsRewinding(): boolean -- Whether this tick has been run before.
static int is_rewinding(lua_State* lua)
{
    lua_pushboolean(lua, pn_net_is_rewinding(pni_lua_world(lua)));
    return 1;
}

typedef struct test {
    lua_State* lua;
    int status;
} test;

static void call_test(pn_world* world, void* context)
{
    (void)world;
    test* self = context;
    self->status = lua_pcall(self->lua, lua_gettop(self->lua) - 2, LUA_MULTRET, 0);
}

//: Net.AsSeenBy(player: integer?, test: function, ...: any): (...: any)
//:     -- Calls `test(...)` with the actors put back where that player saw them, and returns its results.
// An error is raised again once the actors are back in the present.
static int as_seen_by(lua_State* lua)
{
    int player = player_at(lua, 1);
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    test self = {lua};
    pn_net_as_seen_by(pni_lua_world(lua), player, call_test, &self);
    return self.status == LUA_OK ? lua_gettop(lua) - 1 : lua_error(lua);
}

void pni_lua_open_net(pni_vm* vm)
{
    static const luaL_Reg functions[] = {
        {"Host", host},
        {"Join", join},
        {"Leave", leave},
        {"GetRole", get_role},
        {"IsServer", is_server},
        {"GetPort", get_port},
        {"GetTick", get_tick},
        {"GetStats", get_stats},
        {"GetPlayer", get_player},
        {"GetPlayers", get_players},
        {"GetSlot", get_slot},
        {"GetRoundTrip", get_round_trip},
        {"GetLoss", get_loss},
        {"Kick", kick},
        {"Replicate", replicate},
        {"GetActor", get_actor},
        {"Respawn", respawn},
        {"SetInterest", set_interest},
        {"SetInput", set_input},
        {"IsRewinding", is_rewinding},
        {"AsSeenBy", as_seen_by},
        {0},
    };
    lua_newtable(vm->lua);
    luaL_setfuncs(vm->lua, functions, 0);
    pni_lua_add_messages(vm);
    lua_setglobal(vm->lua, "Net");
    pni_lua_host_replication(vm);
}
