// Mesh.
#include "ecs/field.h"
#include "lua/vm.h"
#include "pinion/mesh.h"

//: namespace Mesh -- Meshes that a script makes.

typedef struct lists {
    pn_list positions, normals, uvs, colors, indices, submeshes;
} lists;

static const pn_type vec3_item = {
    PN_TYPE(pn_vec3, "a list"),
    PN_FIELDS({.name = "point", .kind = PN_VEC3, .flags = PN_FIELD_BARE}),
};

static const pn_type lists_type = {
    PN_TYPE(lists, "Mesh.Create"),
    PN_FIELDS({PN_FIELD(lists, positions, PN_LIST), .element = &vec3_item},
              {PN_FIELD(lists, normals, PN_LIST), .element = &vec3_item},
              {PN_FIELD(lists, uvs, PN_LIST), .element = &pn_vec2_item},
              {PN_FIELD(lists, colors, PN_LIST), .element = &pn_color_item},
              {PN_FIELD(lists, indices, PN_LIST), .element = &pn_int_item},
              {PN_FIELD(lists, submeshes, PN_LIST), .element = &pn_int_item}),
};

static int free_lists(lua_State* lua)
{
    pn_struct_release(&lists_type, lua_touserdata(lua, 1));
    return 0;
}

//: class MeshLists -- The vertices and triangles of a mesh.
//: MeshLists.positions: Vector[] -- One for each vertex.
//: MeshLists.normals?: Vector[] -- One for each vertex.
//: MeshLists.uvs?: Vector[] -- One for each vertex.
//: MeshLists.colors?: Color[] -- One for each vertex.
//: MeshLists.indices?: integer[] -- Three vertices for each triangle, counted from 1.
//: MeshLists.submeshes?: integer[] -- How many triangles each has, in order.
// They are on Lua's stack, and freed when the call ends, even by an error.
static lists* read_lists(lua_State* lua, int table)
{
    lists* given = memset(lua_newuserdatauv(lua, sizeof *given, 0), 0, sizeof *given);
    lua_createtable(lua, 0, 1);
    lua_pushcfunction(lua, free_lists);
    lua_setfield(lua, -2, "__close");
    lua_setmetatable(lua, -2);
    lua_toclose(lua, -1);
    for (const pn_field* field = lists_type.fields; field->name; field++) {
        if (lua_getfield(lua, table, field->name) != LUA_TNIL) {
            pni_arena arena = {0};
            pni_value value = pni_lua_field_value(lua, lua_gettop(lua), field, (pni_value[3]){{0}}, &arena);
            bool is_read = pni_field_write(pni_lua_world(lua), &lists_type, field, given, &value, NULL);
            pni_arena_free(&arena);
            if (!is_read) {
                luaL_error(lua, "the %s of a mesh must be a list of %ss", field->name,
                           field->element->fields->name);
            }
        }
        lua_pop(lua, 1);
    }
    return given;
}

static void* one_for_each_vertex(lua_State* lua, const lists* given, pn_list list, const char* name)
{
    if (list.count > 0 && list.count != given->positions.count) {
        luaL_error(lua, "a mesh has %I positions but %I %s", (lua_Integer)given->positions.count,
                   (lua_Integer)list.count, name);
    }
    return list.count > 0 ? list.items : NULL;
}

//: Mesh.Create(name: string, lists: MeshLists) -- Makes a mesh, or replaces it in all that uses it.
static int create(lua_State* lua)
{
    const char* name = luaL_checkstring(lua, 1);
    luaL_checktype(lua, 2, LUA_TTABLE);
    lists* given = read_lists(lua, 2);
    luaL_argcheck(lua, given->positions.count > 0, 2, "a mesh needs a list of `positions`");
    uint32_t* indices = given->indices.items;
    for (size_t i = 0; i < given->indices.count; i++) {
        luaL_argcheck(lua, indices[i] != 0, 2, "indices count from 1");
        indices[i]--;
    }
    pn_mesh_def def = {
        .positions = given->positions.items,
        .normals = one_for_each_vertex(lua, given, given->normals, "normals"),
        .uvs = one_for_each_vertex(lua, given, given->uvs, "uvs"),
        .colors = one_for_each_vertex(lua, given, given->colors, "colors"),
        .vertex_count = given->positions.count,
        .indices = indices,
        .index_count = given->indices.count,
        .submeshes = given->submeshes.items,
        .submesh_count = given->submeshes.count,
    };
    pn_error error;
    return pn_mesh_create(pni_lua_world(lua), name, &def, &error) ? 0 : pni_lua_raise(lua, &error);
}

//: Mesh.Destroy(name: string) -- Frees it once its last user has gone.
static int destroy(lua_State* lua)
{
    pn_mesh_destroy(pni_lua_world(lua), luaL_checkstring(lua, 1));
    return 0;
}

//: Mesh.GetStats(): MeshStats -- The counts of the shared meshes.
//: class MeshStats -- What `Mesh.GetStats` gives.
//: MeshStats.live: integer -- The meshes that there are.
//: MeshStats.hits: integer -- Requests for one that was there.
//: MeshStats.misses: integer -- Requests that made one.
static int get_stats(lua_State* lua)
{
    pn_mesh_stats stats = pn_mesh_stats_of(pni_lua_world(lua));
    lua_newtable(lua);
    pni_lua_set_count(lua, "live", stats.live);
    pni_lua_set_count(lua, "hits", stats.hits);
    pni_lua_set_count(lua, "misses", stats.misses);
    return 1;
}

void pni_lua_open_meshes(pni_vm* vm)
{
    static const luaL_Reg functions[] = {
        {"Create", create}, {"Destroy", destroy}, {"GetStats", get_stats}, {0}};
    pni_lua_namespace(vm->lua, "Mesh", functions);
}
