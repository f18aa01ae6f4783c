// Save.
#include "base/log.h"
#include "lua/values.h"
#include "scene/save_slots.h"

//: namespace Save -- Tables that are kept between runs, in named slots.

// A name that held a zero byte would reach another slot, so it counts as empty, which is refused.
static const char* slot_argument(lua_State* lua)
{
    const char* name = pni_lua_text(lua, 1);
    return lua_isstring(lua, 1) && strlen(name) == lua_rawlen(lua, 1) ? name : "";
}

//: Save.Write(slot: Printable, data: table): (done: boolean, why: string?)
//:     -- A failure or a kill leaves the old file whole.
static int write_slot(lua_State* lua)
{
    const char* slot = slot_argument(lua);
    luaL_checktype(lua, 2, LUA_TTABLE);
    pni_arena arena = {0};
    pni_value data;
    pn_error error;
    bool written = pni_lua_capture(&(pni_capture){lua, &arena, PNI_FOR_SLOT, 0}, 2,
                                   "nothing is saved, since data", &data, &error) &&
                   pni_slot_write(pni_lua_world(lua), slot, &data, &error);
    pni_arena_free(&arena);
    return pni_lua_outcome(lua, written ? NULL : &error);
}

//: Save.Read(slot: Printable): (data: table?, why: string?) -- Nil alone for an empty slot.
static int read_slot(lua_State* lua)
{
    const char* slot = slot_argument(lua);
    pni_lua_prepare_to_spawn(lua);
    pni_document document;
    pn_error error;
    if (!pni_slot_read(pni_lua_world(lua), slot, &document, &error)) {
        pni_lua_outcome(lua, &error);
        lua_pushnil(lua);
        lua_insert(lua, -2);
        return 2;
    }
    if (document.root.kind == PNI_NULL) {
        lua_pushnil(lua);
    } else {
        pni_lua_push_table(lua, &document.root);
    }
    pni_document_free(&document);
    return 1;
}

//: Save.Delete(slot: Printable): (done: boolean, why: string?) -- Empties the slot.
static int delete_slot(lua_State* lua)
{
    pn_error error;
    return pni_lua_outcome(lua,
                           pn_save_delete(pni_lua_world(lua), slot_argument(lua), &error) ? NULL : &error);
}

//: Save.List(): string[] -- The names of the slots, sorted.
static int list_slots(lua_State* lua)
{
    pni_names names = pni_slot_list(pni_lua_world(lua));
    lua_createtable(lua, (int)names.count, 0);
    for (size_t i = 0; i < names.count; i++) {
        lua_pushstring(lua, names.items[i]);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    pni_names_free(&names);
    return 1;
}

void pni_lua_open_saves(pni_vm* vm)
{
    static const luaL_Reg functions[] = {
        {"Write", write_slot}, {"Read", read_slot}, {"Delete", delete_slot}, {"List", list_slots}, {0},
    };
    pni_lua_namespace(vm->lua, "Save", functions);
}
