// Runs the cases of a test that is written in Lua, each in a world and a project of its own. See spec.lua.
#include "input/script.h"
#include "lua/vm.h"
#include "support/fixture.h"

#include <lualib.h>
#include <stdio.h>

typedef struct spec_case {
    const char* library;
    const char* file;
    char* name;
    void* fixture;
} spec_case;

static fixture* fixture_of(lua_State* lua)
{
    return lua_touserdata(lua, lua_upvalueindex(1));
}

static int write_file(lua_State* lua)
{
    size_t size;
    const char* text = luaL_checklstring(lua, 2, &size);
    fixture_write_bytes(fixture_of(lua), luaL_checkstring(lua, 1), text, size);
    return 0;
}

static int take_log(lua_State* lua)
{
    lua_pushstring(lua, fixture_of(lua)->log);
    fixture_of(lua)->log[0] = '\0';
    return 1;
}

static int play_input(lua_State* lua)
{
    fixture_write(fixture_of(lua), "input.txt", luaL_checkstring(lua, 1));
    pn_error error;
    const char* path = lua_pushfstring(lua, "%s/input.txt", fixture_of(lua)->folder);
    return pn_input_play(fixture_of(lua)->world, path, &error) ? 0 : luaL_error(lua, "%s", error.message);
}

// Leaves the table of cases on the stack, and the list of their names above it.
static void load_cases(lua_State* lua, const spec_case* spec, fixture* project)
{
    static const luaL_Reg host[] = {{"write", write_file}, {"log", take_log}, {"input", play_input}, {0}};
    bool loaded = luaL_loadfile(lua, spec->library) == LUA_OK;
    if (loaded) {
        lua_newtable(lua);
        lua_pushlightuserdata(lua, project);
        luaL_setfuncs(lua, host, 1);
        lua_pushstring(lua, spec->file);
        loaded = lua_pcall(lua, 2, 2, 0) == LUA_OK;
    }
    if (!loaded) {
        fail_msg("%s", lua_tostring(lua, -1));
    }
}

static void run_case(void** state)
{
    const spec_case* spec = *state;
    fixture* project = spec->fixture;
    char* data_folder = pni_format("%s/data", project->folder);
    setenv("XDG_DATA_HOME", data_folder, 1);
    free(data_folder);
    pn_plugin_add(project->world, &pn_script_plugin);
    lua_State* lua = ((pni_vm*)pni_stage_of(project->world)->host.context)->lua;
    load_cases(lua, spec, project);
    lua_getfield(lua, -2, spec->name);
    int resume = luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_pop(lua, 2);

    for (lua_Integer ticks = 1; ticks > 0; fixture_tick(project, (int)ticks)) {
        pni_lua_push_reference(lua, resume);
        if (lua_pcall(lua, 0, 1, 0) != LUA_OK) {
            fail_msg("%s\n%s", lua_tostring(lua, -1), project->log);
        }
        ticks = lua_tointeger(lua, -1);
        lua_pop(lua, 1);
        assert_int_equal(lua_gettop(lua), 0);
    }
    assert_string_equal(project->log, "");
}

static int set_up(void** state)
{
    return fixture_set_up(&((spec_case*)*state)->fixture);
}

static int tear_down(void** state)
{
    return fixture_tear_down(&((spec_case*)*state)->fixture);
}

int main(int argc, char** argv)
{
    if (argc != 3) {
        fputs("usage: lua_specs spec.lua specs/NAME.lua\n", stderr);
        return 2;
    }
    const spec_case common = {.library = argv[1], .file = argv[2]};
    lua_State* lua = luaL_newstate();
    luaL_openlibs(lua);
    load_cases(lua, &common, NULL);

    size_t count = lua_rawlen(lua, -1);
    spec_case* cases = pni_alloc(count * sizeof *cases);
    struct CMUnitTest* tests = pni_alloc(count * sizeof *tests);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(lua, -1, (lua_Integer)i + 1);
        cases[i] = common;
        cases[i].name = pni_copy_text(lua_tostring(lua, -1));
        tests[i] = (struct CMUnitTest){cases[i].name, run_case, set_up, tear_down, &cases[i]};
        lua_pop(lua, 1);
    }
    lua_close(lua);

    int failures = _cmocka_run_group_tests(common.file, tests, count, NULL, NULL);
    for (size_t i = 0; i < count; i++) {
        free(cases[i].name);
    }
    free(cases);
    free(tests);
    return failures > 0 || count == 0;
}
