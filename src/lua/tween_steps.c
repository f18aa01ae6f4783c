#include "lua/tween_steps.h"

#include "base/easing.h"
#include "base/text.h"
#include "ecs/field.h"

#include <math.h>

//: class TweenOptions -- Those of a step of a tween.
//: TweenOptions.delay?: number -- The step starts this many seconds later.
//: TweenOptions.easing?: Curve -- The same as the argument.
//: TweenOptions.from?: table -- The values at which `To` and `By` start.
//: TweenOptions.owner?: Actor|Component -- The tween waits and stops with this actor.
//: TweenOptions.round?: boolean -- Whole numbers only, as for a score.
//: TweenOptions.shortest?: boolean
//:     -- Whether a value is an angle that takes the short way, as a rotation does.
//: TweenOptions.unscaled?: boolean -- The tween ignores the time scale and the pause.
static void check_option_names(lua_State* lua)
{
    static const char* const names[] = {"delay", "easing", "from", "owner", "round", "shortest", "unscaled"};
    for (lua_pushnil(lua); lua_next(lua, PNI_STEP_OPTIONS); lua_pop(lua, 1)) {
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

int pni_step_push_option(lua_State* lua, const char* name)
{
    if (lua_isnil(lua, PNI_STEP_OPTIONS)) {
        lua_pushnil(lua);
        return LUA_TNIL;
    }
    return lua_getfield(lua, PNI_STEP_OPTIONS, name);
}

bool pni_step_flag(lua_State* lua, const char* name, bool otherwise)
{
    bool flag = pni_step_push_option(lua, name) == LUA_TNIL ? otherwise : lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return flag;
}

double pni_step_seconds(lua_State* lua, int index, const char* what)
{
    if (!lua_isnumber(lua, index) || !isfinite(lua_tonumber(lua, index))) {
        luaL_error(lua, "the %s of a tween must be a finite number of seconds", what);
    }
    return lua_tonumber(lua, index);
}

pn_easing pni_step_easing(lua_State* lua, const char* name)
{
    pn_easing easing = PN_EASE_LINEAR;
    pn_error error;
    if (!pni_easing_find(name, &easing, &error)) {
        pni_lua_raise(lua, &error);
    }
    return easing;
}

//: alias Curve = Easing|fun(progress: number): number -- From the share of the time to the share of the way.
pni_move_def pni_step_read_timing(lua_State* lua)
{
    lua_settop(lua, PNI_STEP_OPTIONS);
    if (lua_istable(lua, PNI_STEP_EASING) && lua_isnil(lua, PNI_STEP_OPTIONS)) {
        lua_rotate(lua, PNI_STEP_EASING, 1);
    }
    if (!lua_isnil(lua, PNI_STEP_OPTIONS)) {
        if (!lua_istable(lua, PNI_STEP_OPTIONS)) {
            luaL_error(lua, "the options of a tween must be a table");
        }
        check_option_names(lua);
    }
    pni_move_def step = {.seconds = pni_step_seconds(lua, PNI_STEP_SECONDS, "duration")};
    step.delay = pni_step_push_option(lua, "delay") == LUA_TNIL ? 0 : pni_step_seconds(lua, -1, "delay");
    step.rounded = pni_step_flag(lua, "round", false);
    if (lua_isnil(lua, PNI_STEP_EASING)) {
        pni_step_push_option(lua, "easing");
        lua_replace(lua, PNI_STEP_EASING);
    }
    if (lua_type(lua, PNI_STEP_EASING) == LUA_TSTRING) {
        step.easing = pni_step_easing(lua, lua_tostring(lua, PNI_STEP_EASING));
    } else if (!lua_isnil(lua, PNI_STEP_EASING) && !lua_isfunction(lua, PNI_STEP_EASING)) {
        luaL_error(lua, "the easing of a tween must be a name or a function");
    }
    lua_settop(lua, PNI_STEP_OPTIONS);
    if (pni_step_push_option(lua, "from") != LUA_TNIL && !lua_istable(lua, PNI_STEP_STARTS)) {
        luaL_error(lua, "the option \"from\" must be a table of fields");
    }
    return step;
}

//: alias Target = Actor|Component|table -- What a tween moves. An actor stands for its transform.
pni_subject pni_step_target(lua_State* lua, int index)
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

static pni_amount check_amount(lua_State* lua, const pni_port* port)
{
    pni_amount amount = {0};
    pn_color color;
    if (lua_type(lua, -1) == LUA_TSTRING && pni_parse_color(lua_tostring(lua, -1), &color)) {
        bool lacks_alpha = !port->field && port->count == sizeof color - 1;
        amount = (pni_amount){
            {{color.r, color.g, color.b, color.a}}, (uint8_t)(sizeof color - lacks_alpha), .whole = true};
    } else if (!lua_isnil(lua, -1) && !pni_lua_to_amount(lua, -1, &amount)) {
        luaL_error(lua, "the value for \"%s\" must be a number, a vector or a colour", port->name);
    }
    lua_pop(lua, 1);
    return amount;
}

// Pushes a list of the keys of the fields.
static size_t push_names(lua_State* lua)
{
    if (!lua_istable(lua, PNI_STEP_FIELDS)) {
        luaL_error(lua, "the fields of a tween must be a table, such as {x = 1}");
    }
    lua_newtable(lua);
    lua_Integer count = 0;
    for (lua_pushnil(lua); lua_next(lua, PNI_STEP_FIELDS); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING && !(lua_isinteger(lua, -2) && lua_tointeger(lua, -2) >= 0)) {
            luaL_error(lua, "the fields of a tween must have names");
        }
        lua_pushvalue(lua, -2);
        lua_rawseti(lua, PNI_STEP_NAMES, ++count);
    }
    return (size_t)count;
}

// Its name stays on the stack.
static void read_move(lua_State* lua, pni_step_kind way, size_t place, pni_move_def* move)
{
    lua_rawgeti(lua, PNI_STEP_NAMES, (lua_Integer)place + 1);
    int key = lua_gettop(lua);
    pni_subject subject = move->port.subject;
    pn_error error;
    if (!pni_port_open(pni_lua_world(lua), &subject, luaL_tolstring(lua, key, NULL), &move->port, &error)) {
        pni_lua_raise(lua, &error);
    }
    lua_pushvalue(lua, key);
    lua_rawget(lua, PNI_STEP_FIELDS);
    *(way == PNI_STEP_FROM ? &move->from : &move->to) = check_amount(lua, &move->port);
    if (way != PNI_STEP_FROM && lua_istable(lua, PNI_STEP_STARTS)) {
        lua_pushvalue(lua, key);
        lua_rawget(lua, PNI_STEP_STARTS);
        move->from = check_amount(lua, &move->port);
    }
    lua_remove(lua, key);
    move->relative = way == PNI_STEP_BY;
    move->rotation = way != PNI_STEP_BY && pni_step_flag(lua, "shortest", pni_port_is_rotation(&move->port));
    if (!pni_move_prepare(move, &error)) {
        pni_lua_raise(lua, &error);
    }
}

static int compare_names(const void* left, const void* right)
{
    return strcmp(((const pni_move_def*)left)->port.name, ((const pni_move_def*)right)->port.name);
}

int pni_step_read_moves(lua_State* lua, pni_step_kind way, const pni_move_def* step, pni_move_def** moves)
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
