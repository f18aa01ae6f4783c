#include "cli/describe/lua_api.h"
#include "cli/describe/lua_types.h"
#include "pinion/script.h"
#include "support/fixture.h"

typedef struct lock {
    int32_t turns;
    int metal;
    pn_color tint;
    pn_list parts;
} lock;

static void turn(pn_world* world, pn_entity entity, const void* arguments, void* results)
{
    (void)world, (void)entity, (void)arguments, (void)results;
}

static const pn_type turn_arguments = {
    PN_TYPE(lock, "Turn"),
    PN_FIELDS({PN_FIELD(lock, turns, PN_INT)},
              {.name = "until", .kind = PN_COLOR, .offset = offsetof(lock, tint)}),
};

static const pn_method lock_methods[] = {
    {"Turn", "Turns it.", .call = turn, .arguments = &turn_arguments, .results = &pn_float_item,
     .required = 1},
    {0},
};

// The engine has a type of this name too.
static const pn_type lock_type = {
    PN_TYPE(lock, "Color"),
    .doc = "@class Trap\nos.exit(3)",
    .methods = lock_methods,
    PN_FIELDS({PN_FIELD(lock, turns, PN_INT), .doc = "So far.\ros.exit(4)", .unit = "turns"},
              {.name = "made of",
               .kind = PN_ENUM,
               .offset = offsetof(lock, metal),
               .choices = (const char* const[]){"brass", "\"gold\"\n", NULL}},
              {PN_FIELD(lock, tint, PN_COLOR)}, {PN_FIELD(lock, parts, PN_LIST), .element = &turn_arguments}),
};

static char* written(const fixture* self, const char* path)
{
    pn_error error;
    assert_true(pni_lua_types_write(self->world, self->folder, &error));
    return fixture_read(self, path);
}

static void a_games_own_component_is_typed(void** state)
{
    const fixture* self = *state;
    pn_plugin_add(self->world, &pn_script_plugin);
    pn_register(self->world, &lock_type);
    char* text = written(self, ".pinion/lua/pinion.lua");
    assert_contains(text, "\n---\\@class Trap os.exit(3)\n"
                          "---@class Color: NativeComponent\n"
                          "---@field public [\"made of\"] \"brass\"|\"\\034gold\\034\\010\" # \n"
                          "---@field public parts Color.parts[] # \n"
                          "---@field public tint pinion.Color # \n"
                          "---@field public turns integer # So far. os.exit(4) (turns)\n");
    assert_contains(text, "---Turns it.\n"
                          "---@param turns number\n"
                          "---@param value2? pinion.Color\n"
                          "---@return number number\n"
                          "function class:Turn(turns, value2) end\n");
    assert_contains(text, "---@class Color.parts\n---@field public turns? integer");
    assert_contains(text, "---@alias pinion.Color integer[]|string\n");
    assert_true(pn_script_run(self->world, text));
    assert_false(pn_world_stopped(self->world));
    free(text);
}

static void a_script_wins_over_a_type_of_its_name(void** state)
{
    const fixture* self = *state;
    pn_plugin_add(self->world, &pn_script_plugin);
    fixture_write(self, "resources/component_types/Key.lua", "Key = {}");
    fixture_write(self, "resources/component_types/Transform.lua", "Transform = {}");
    char* text = written(self, ".pinion/lua/pinion.lua");
    assert_contains(text, "---@param key pinion.Key\n---@return boolean\nfunction Input.GetKey(key) end\n");
    assert_contains(text, "---@field public transform pinion.Transform #");
    assert_int_equal(
        count_occurrences(text, "---@alias Key ") + count_occurrences(text, "---@class Transform"), 0);
    free(text);
}

static void only_a_script_that_sets_a_global_gets_one(void** state)
{
    const fixture* self = *state;
    pn_plugin_add(self->world, &pn_script_plugin);
    fixture_write(self, "Resources/Component_Types/Hero.lua", "\xEF\xBB\xBFHero = {}\r\n");
    fixture_write(self, "Resources/Component_Types/Imp.LUA", "Imp = {}");
    fixture_write(self, "Resources/Component_Types/Spin.lua", "-- Spin = {}\nlocal Spin = {} return Spin");
    fixture_write(self, "Resources/Component_Types/two words.lua", "return {}");
    fixture_write(self, "Resources/Component_Types/Hero.lua.bak", "");
    char* text = written(self, ".pinion/lua/scripts.lua");
    assert_contains(text, "---@class Hero: Script\nHero = {}\n");
    assert_contains(text, "---@type Actor\nHero.actor = nil\n");
    assert_contains(text, "---@class Imp: Script\nImp = {}\n");
    assert_contains(text, "---@class Spin: Script\n");
    assert_int_equal(count_occurrences(text, "Spin"), 1);
    assert_int_equal(count_occurrences(text, "---@class"), 3);
    free(text);
}

static void a_description_gives_a_name_to_each_of_its_owners(void** state)
{
    (void)state;
    pni_lua_api api = {0};
    pn_error error;
    assert_true(pni_lua_api_parse(&api,
                                  "A|B:Mix(x, y?: Self, done: fun(a: number, b: {c: string}),\n    ...: "
                                  "any): Self\n    -- Two\n  lines.\n",
                                  &error));
    assert_int_equal(api.names.count, 2);
    const pni_lua_name* name = pni_lua_api_find(&api, PNI_LUA_METHOD, "B", "Mix");
    assert_int_equal(name->parameters.count, 4);
    assert_string_equal(name->parameters.items[0].type, "B");
    assert_true(!name->parameters.items[0].optional && name->parameters.items[1].optional);
    assert_string_equal(name->parameters.items[2].type, "fun(a: number, b: {c: string})");
    assert_string_equal(name->results.items[0].type, "B");
    assert_string_equal(name->doc, "Two lines.");
    pni_lua_api_free(&api);
}

static void a_description_without_a_type_or_a_doc_is_refused(void** state)
{
    (void)state;
    static const char* const faulty[] = {
        "A.F()",       "A.F() -- ",    "A.F(x) -- Doc.",  "A.F(x: number -- Doc.", "A.F(): -- Doc.",
        "A.f -- Doc.", "A.() -- Doc.", "alias A -- Doc.", "class  -- Doc.",        "A:f: number -- Doc."};
    for (size_t i = 0; i < PNI_COUNT(faulty); i++) {
        pni_lua_api api = {0};
        pn_error error;
        assert_false(pni_lua_api_parse(&api, faulty[i], &error));
        assert_contains(error.message, faulty[i]);
        pni_lua_api_free(&api);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_games_own_component_is_typed),
        FIXTURE_TEST(a_script_wins_over_a_type_of_its_name),
        FIXTURE_TEST(only_a_script_that_sets_a_global_gets_one),
        cmocka_unit_test(a_description_gives_a_name_to_each_of_its_owners),
        cmocka_unit_test(a_description_without_a_type_or_a_doc_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
