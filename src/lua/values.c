// Lua values as plain values, and back. What JSON cannot spell becomes an object whose key starts with "$".
//
// Capturing only reads, and reads raw. So no script or finalizer runs in it, and it never raises.
#include "lua/values.h"

#include "base/file.h"
#include "base/json.h"
#include "base/log.h"

#include <math.h>
#include <stdio.h>

#define BYTES_KEY "$bytes"
#define PAIRS_KEY "$table"

static const char hex_digits[] = "0123456789abcdef";

// From plain values to Lua. An object that only looks like one of the forms is an ordinary table.

static bool to_number(const pni_value* value, double* number)
{
    const pni_value* word = value->count == 1 ? pni_value_member(value, PNI_NUMBER_KEY) : NULL;
    if (!word || word->kind != PNI_STRING) {
        return pni_value_to_number(value, number);
    }
    *number = strcmp(word->string, "inf") == 0 ? HUGE_VAL : NAN;
    *number = strcmp(word->string, "-inf") == 0 ? -HUGE_VAL : *number;
    return !isnan(*number) || strcmp(word->string, "nan") == 0;
}

bool pni_lua_push_axes(lua_State* lua, const pni_value* list)
{
    double axes[3] = {0};
    bool good = list->kind == PNI_LIST && (list->count == 2 || list->count == 3);
    for (size_t i = 0; good && i < list->count; i++) {
        good = to_number(&list->items[i], &axes[i]);
    }
    if (good && list->count == 2) {
        pni_lua_push_vec2(lua, (pn_vec2){(float)axes[0], (float)axes[1]});
    } else if (good) {
        pni_lua_push_vec3(lua, (pn_vec3){(float)axes[0], (float)axes[1], (float)axes[2]});
    }
    return good;
}

static bool push_bytes(lua_State* lua, const pni_value* hex)
{
    if (hex->kind != PNI_STRING || hex->count % 2 != 0 || strspn(hex->string, hex_digits) != hex->count) {
        return false;
    }
    luaL_Buffer buffer;
    char* bytes = luaL_buffinitsize(lua, &buffer, hex->count / 2);
    for (size_t i = 0; i < hex->count / 2; i++) {
        bytes[i] = (char)strtol((char[]){hex->string[2 * i], hex->string[2 * i + 1], 0}, NULL, 16);
    }
    luaL_pushresultsize(&buffer, hex->count / 2);
    return true;
}

static bool holds_pairs(const pni_value* member)
{
    bool good = strcmp(member->key, PAIRS_KEY) == 0 && member->kind == PNI_LIST;
    for (size_t i = 0; good && i < member->count; i++) {
        good = member->items[i].kind == PNI_LIST && member->items[i].count == 2;
    }
    return good;
}

static void set_pair(lua_State* lua, const pni_value pair[2])
{
    pni_lua_push_value(lua, &pair[0]);
    if (lua_isnil(lua, -1) || !lua_rawequal(lua, -1, -1)) {
        lua_pop(lua, 1); // neither nil nor NaN can be a key
    } else {
        pni_lua_push_value(lua, &pair[1]);
        lua_rawset(lua, -3);
    }
}

void pni_lua_set_member(lua_State* lua, const pni_value* member)
{
    if (!holds_pairs(member)) {
        set_pair(lua, (pni_value[]){pni_value_text(member->key), *member});
        return;
    }
    for (size_t i = 0; i < member->count; i++) {
        set_pair(lua, member->items[i].items);
    }
}

static void push_reference(lua_State* lua, const pni_value* reference)
{
    pn_entity entity = pni_value_entity(reference);
    const pni_value* key = pni_value_member(reference, PNI_COMPONENT_KEY);
    if (!key || key->kind != PNI_STRING) {
        pni_lua_push_actor(lua, entity);
        return;
    }
    pni_parts parts = pni_lua_parts(lua, entity);
    for (size_t i = 0; i < parts.count; i++) {
        if (!parts.items[i]->removed && strcmp(parts.items[i]->key, key->string) == 0) {
            pni_lua_push_part(lua, parts.items[i]);
            return;
        }
    }
    pni_lua_push_transform(lua, strcmp(key->string, pn_transform_type.name) == 0 ? entity : 0);
}

static bool push_form(lua_State* lua, const pni_value* object)
{
    double number;
    if (to_number(object, &number)) {
        lua_pushnumber(lua, number);
        return true;
    }
    if (pni_value_member(object, PNI_ACTOR_KEY)) {
        push_reference(lua, object);
        return true;
    }
    const char* key = object->count == 1 ? object->items->key : "";
    return (strcmp(key, PNI_VECTOR_KEY) == 0 && pni_lua_push_axes(lua, object->items)) ||
           (strcmp(key, BYTES_KEY) == 0 && push_bytes(lua, object->items));
}

void pni_lua_push_table(lua_State* lua, const pni_value* value)
{
    bool is_list = value->kind == PNI_LIST;
    lua_createtable(lua, is_list ? (int)value->count : 0, is_list ? 0 : (int)value->count);
    for (size_t i = 0; i < value->count; i++) {
        if (is_list) {
            pni_lua_push_value(lua, &value->items[i]);
            lua_rawseti(lua, -2, (lua_Integer)i + 1);
        } else {
            pni_lua_set_member(lua, &value->items[i]);
        }
    }
}

void pni_lua_push_value(lua_State* lua, const pni_value* value)
{
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    if (value->kind == PNI_NULL) {
        lua_pushnil(lua);
    } else if (value->kind == PNI_BOOLEAN) {
        lua_pushboolean(lua, value->boolean);
    } else if (value->kind == PNI_INTEGER) {
        lua_pushinteger(lua, value->integer);
    } else if (value->kind == PNI_NUMBER) {
        lua_pushnumber(lua, value->number);
    } else if (value->kind == PNI_STRING) {
        lua_pushlstring(lua, value->string, value->count);
    } else if (value->kind == PNI_LIST || !push_form(lua, value)) {
        pni_lua_push_table(lua, value);
    }
}

// From Lua to plain values. Null stands for all that is left out.

enum {
    MAX_DEPTH = 64,    // of lists and objects; with the scene around them, it stays within a file's limit
    PAIRS_DEPTH = 3,   // what a table of pairs takes of that
    BYTES_A_VALUE = 16 // roughly, in a file
};

#define MAX_BYTES (64 * PNI_MEBIBYTE)

typedef struct capturing {
    const pni_capture* how;
    size_t bytes;
    const char* problem;
    char path[96]; // to the problem
} capturing;

// A table that is being captured.
typedef struct nest {
    const void* table;
    int depth;
    const struct nest* outer;
} nest;

static pni_value refuse(capturing* capture, const char* problem)
{
    capture->problem = problem;
    return (pni_value){0};
}

static pni_value form(const capturing* capture, const char* key, pni_value content)
{
    pni_values members = {0};
    pni_values_put(&members, key, content);
    return pni_values_finish(&members, PNI_OBJECT, capture->how->arena);
}

static pni_value capture_float(const capturing* capture, double number)
{
    if (isfinite(number) || capture->how->purpose == PNI_FOR_FIELD) {
        return (pni_value){.kind = PNI_NUMBER, .number = number};
    }
    const char* infinity = number > 0 ? "inf" : "-inf";
    return form(capture, PNI_NUMBER_KEY, pni_value_text(isnan(number) ? "nan" : infinity));
}

static pni_value capture_string(capturing* capture, int index)
{
    size_t size;
    const char* text = lua_tolstring(capture->how->lua, index, &size);
    if (pni_is_utf8(text, size) || capture->how->purpose == PNI_FOR_FIELD) {
        text = pni_arena_text(capture->how->arena, text, size);
        return (pni_value){.kind = PNI_STRING, .string = text, .count = size};
    }
    char* hex = pni_arena_alloc(capture->how->arena, 2 * size + 1);
    for (size_t i = 0; i < size; i++) {
        hex[2 * i] = hex_digits[(unsigned char)text[i] >> 4];
        hex[2 * i + 1] = hex_digits[text[i] & 15];
    }
    return form(capture, BYTES_KEY, pni_value_text(hex));
}

static pni_value capture_vector(const capturing* capture, const float* axes, int count)
{
    pni_values items = {0};
    for (int i = 0; i < count; i++) {
        pni_value whole = {.kind = PNI_INTEGER, .integer = pni_truncate(axes[i])};
        double shortest = isfinite(axes[i]) ? pni_shortest_float(axes[i]) : axes[i];
        pni_push(items, (double)whole.integer == axes[i] ? whole : capture_float(capture, shortest));
    }
    pni_value list = pni_values_finish(&items, PNI_LIST, capture->how->arena);
    return capture->how->purpose == PNI_FOR_FIELD ? list : form(capture, PNI_VECTOR_KEY, list);
}

static pni_value capture_reference(capturing* capture, pni_referent referent)
{
    pni_arena* arena = capture->how->arena;
    if (capture->how->purpose == PNI_FOR_SLOT) {
        return refuse(capture, "is an actor or a component; save its name or its fields instead");
    }
    if (!pn_actor_alive(pni_lua_world(capture->how->lua), referent.actor)) {
        return (pni_value){0};
    }
    pni_values members = {0};
    pni_push(members, pni_value_reference(referent.actor, arena).items[0]);
    if (referent.key) {
        const char* key = pni_arena_text(arena, referent.key, strlen(referent.key));
        pni_values_put(&members, PNI_COMPONENT_KEY, pni_value_text(key));
    }
    return pni_values_finish(&members, PNI_OBJECT, arena);
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

// Some order in which only equal values tie.
static int compare_values(const void* left, const void* right)
{
    const pni_value* a = left;
    const pni_value* b = right;
    int order = a->key && b->key ? strcmp(a->key, b->key) : 0;
    if (order != 0 || a->kind != b->kind) {
        return order != 0 ? order : COMPARE(a->kind, b->kind);
    }
    size_t shared = PNI_MIN(a->count, b->count);
    if (a->kind == PNI_BOOLEAN) {
        order = COMPARE(a->boolean, b->boolean);
    } else if (a->kind == PNI_INTEGER) {
        order = COMPARE(a->integer, b->integer);
    } else if (a->kind == PNI_NUMBER) {
        order = COMPARE(a->number, b->number);
    } else if (a->kind == PNI_STRING) {
        order = memcmp(a->string, b->string, shared);
    }
    for (size_t i = 0; a->kind >= PNI_LIST && order == 0 && i < shared; i++) {
        order = compare_values(&a->items[i], &b->items[i]);
    }
    return order != 0 ? order : COMPARE(a->count, b->count);
}

static pni_value finish_sorted(const capturing* capture, pni_values* items, pni_value_kind kind)
{
    pni_sort(items->items, items->count, sizeof(pni_value), compare_values);
    return pni_values_finish(items, kind, capture->how->arena);
}

// The string at `index` if it can be an object's key, or NULL.
static const char* plain_key(lua_State* lua, int index)
{
    size_t size = 0;
    const char* text = lua_type(lua, index) == LUA_TSTRING ? lua_tolstring(lua, index, &size) : NULL;
    return text && text[0] != '$' && strlen(text) == size && pni_is_utf8(text, size) ? text : NULL;
}

// The path grows at its front as the failure unwinds, so it is the inner keys that fall off.
static void add_to_path(capturing* capture, const char* name, lua_Integer position)
{
    char* path = name ? pni_format(".%s%s", name, capture->path)
                      : pni_format("[" LUA_INTEGER_FMT "]%s", position, capture->path);
    snprintf(capture->path, sizeof capture->path, "%.*s", (int)sizeof capture->path - 1, path);
    free(path);
}

static pni_value capture_value(capturing* capture, int index, const nest* outer);

// Adds the key and the value on top of the stack to `members`, or to `pairs` if `name` is NULL.
static void capture_entry(capturing* capture, const nest* table, const char* name, pni_values* members,
                          pni_values* pairs)
{
    lua_State* lua = capture->how->lua;
    nest inner = *table;
    inner.depth += name ? 1 : PAIRS_DEPTH;
    pni_value key = capture_value(capture, lua_gettop(lua) - 1, &inner);
    pni_value value = key.kind == PNI_NULL ? key : capture_value(capture, lua_gettop(lua), &inner);
    if (capture->problem) {
        const char* label = plain_key(lua, -2) ? plain_key(lua, -2) : "?";
        add_to_path(capture, lua_isinteger(lua, -2) ? NULL : label, lua_tointeger(lua, -2));
    } else if (value.kind != PNI_NULL && name) {
        pni_values_put(members, key.string, value);
    } else if (value.kind != PNI_NULL) {
        pni_values pair = {0};
        pni_push(pair, key);
        pni_push(pair, value);
        pni_push(*pairs, pni_values_finish(&pair, PNI_LIST, capture->how->arena));
    }
}

static pni_value finish_object(const capturing* capture, pni_values* members, pni_values* pairs)
{
    if (pairs->count > 0) {
        pni_values_put(members, PAIRS_KEY, finish_sorted(capture, pairs, PNI_LIST));
    }
    return finish_sorted(capture, members, PNI_OBJECT);
}

static pni_value capture_object(capturing* capture, int index, const nest* table)
{
    lua_State* lua = capture->how->lua;
    pni_values members = {0};
    pni_values pairs = {0};
    int top = lua_gettop(lua);
    for (lua_pushnil(lua); !capture->problem && lua_next(lua, index); lua_pop(lua, 1)) {
        capture_entry(capture, table, plain_key(lua, -2), &members, &pairs);
    }
    lua_settop(lua, top);
    return finish_object(capture, &members, &pairs);
}

// 0 unless the keys are just 1 to some number.
static lua_Integer list_length(lua_State* lua, int index)
{
    lua_Integer count = 0;
    lua_Integer highest = 0;
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1), count++) {
        lua_Integer key = lua_isinteger(lua, -2) ? lua_tointeger(lua, -2) : 0;
        if (key < 1) {
            lua_pop(lua, 2);
            return 0;
        }
        highest = PNI_MAX(highest, key);
    }
    return highest == count ? count : 0;
}

static pni_value capture_list(capturing* capture, int index, nest table, lua_Integer length)
{
    lua_State* lua = capture->how->lua;
    pni_values items = {0};
    table.depth++;
    for (lua_Integer i = 1; i <= length && !capture->problem; i++) {
        lua_rawgeti(lua, index, i);
        pni_value item = capture_value(capture, lua_gettop(lua), &table);
        pni_push(items, item);
        lua_pop(lua, 1);
        if (capture->problem) {
            add_to_path(capture, NULL, i);
        }
    }
    return pni_values_finish(&items, PNI_LIST, capture->how->arena);
}

static bool is_omitted(const pni_capture* how, int index)
{
    if (!how->omitted) {
        return false;
    }
    lua_pushvalue(how->lua, index);
    bool omitted = lua_rawget(how->lua, how->omitted) != LUA_TNIL;
    lua_pop(how->lua, 1);
    return omitted;
}

static pni_value capture_table(capturing* capture, int index, const nest* outer)
{
    lua_State* lua = capture->how->lua;
    nest table = {lua_topointer(lua, index), outer ? outer->depth : 0, outer};
    for (; outer; outer = outer->outer) {
        if (outer->table == table.table) {
            return refuse(capture, "leads back to a table that holds it");
        }
    }
    if (table.depth >= MAX_DEPTH) {
        return refuse(capture, "is nested more than 64 deep");
    }
    lua_Integer length = list_length(lua, index);
    return length > 0 ? capture_list(capture, index, table, length) : capture_object(capture, index, &table);
}

static pni_value capture_value(capturing* capture, int index, const nest* outer)
{
    lua_State* lua = capture->how->lua;
    capture->bytes += BYTES_A_VALUE + (lua_type(lua, index) == LUA_TSTRING ? lua_rawlen(lua, index) : 0);
    if (capture->bytes > MAX_BYTES) {
        return refuse(capture, "takes it past 64 MiB; a table counts once for each place that holds it");
    }
    if (!lua_checkstack(lua, LUA_MINSTACK)) {
        return refuse(capture, "overflows the stack");
    }
    int type = lua_type(lua, index);
    pni_referent referent;
    if (type == LUA_TBOOLEAN) {
        return (pni_value){.kind = PNI_BOOLEAN, .boolean = lua_toboolean(lua, index)};
    }
    if (lua_isinteger(lua, index)) {
        return (pni_value){.kind = PNI_INTEGER, .integer = lua_tointeger(lua, index)};
    }
    if (type == LUA_TNUMBER) {
        return capture_float(capture, lua_tonumber(lua, index));
    }
    if (type == LUA_TSTRING) {
        return capture_string(capture, index);
    }
    if (pni_lua_to_referent(lua, index, &referent)) {
        return capture_reference(capture, referent);
    }
    if (type == LUA_TTABLE) {
        return is_omitted(capture->how, index) ? (pni_value){0} : capture_table(capture, index, outer);
    }
    float axes[3];
    int count = pni_lua_to_axes(lua, index, axes);
    return count > 0 ? capture_vector(capture, axes, count) : (pni_value){0};
}

bool pni_lua_capture(const pni_capture* how, int index, const char* name, pni_value* value, pn_error* error)
{
    capturing capture = {.how = how};
    *value = capture_value(&capture, lua_absindex(how->lua, index), NULL);
    return !capture.problem || pni_fail(error, "%s%s %s", name, capture.path, capture.problem);
}

static bool is_implied(lua_State* lua, const char* name)
{
    return strcmp(name, "key") == 0 || strcmp(name, "actor") == 0 ||
           (strcmp(name, "enabled") == 0 && lua_toboolean(lua, -1));
}

bool pni_lua_capture_instance(const pni_capture* how, const pni_part* part, pni_value* fields,
                              pn_error* error)
{
    capturing capture = {.how = how};
    lua_State* lua = how->lua;
    pni_values members = {0};
    pni_values pairs = {0};
    int top = lua_gettop(lua);
    pni_lua_push_reference(lua, part->handle);
    for (lua_pushnil(lua); !capture.problem && lua_next(lua, -2); lua_pop(lua, 1)) {
        const char* name = plain_key(lua, -2);
        if (!name || !is_implied(lua, name)) {
            // In a component's entry, the member "type" is taken.
            capture_entry(&capture, &(nest){0}, name && strcmp(name, "type") == 0 ? NULL : name, &members,
                          &pairs);
        }
    }
    lua_settop(lua, top);
    *fields = finish_object(&capture, &members, &pairs);
    return !capture.problem ||
           pni_fail(error, "in %s of actor \"%.64s\", self%s %s", part->kind->name,
                    pn_actor_name(pni_lua_world(lua), part->actor), capture.path, capture.problem);
}
