#include "support/fixture.h"

#include "base/json.h"
#include "ecs/field.h"

#include <float.h>
#include <math.h>
#include <string.h>

typedef struct ship {
    bool armed;
    int32_t lives;
    int32_t score;
    float mass;
    int32_t mode;
    char* name;
    pn_vec2 size;
    pn_vec3 scale;
    pn_vec3 turn;
    int writes;
} ship;

static const char* const modes[] = {"docked", "flying", NULL};

static const pn_field ship_fields[] = {
    {PN_FIELD(ship, armed, PN_BOOL), .initial = 1},
    {PN_FIELD(ship, lives, PN_INT), .initial = 3, .max = 9},
    {PN_FIELD(ship, score, PN_INT)},
    {PN_FIELD(ship, mass, PN_FLOAT), .initial = 2, .min = 0.01},
    {PN_FIELD(ship, mode, PN_ENUM), .initial = 1, .choices = modes},
    {PN_FIELD(ship, name, PN_TEXT)},
    {PN_FIELD(ship, size, PN_VEC2), .initial = 4},
    {PN_FIELD(ship, scale, PN_VEC3), .initial = 1},
    {PN_FIELD(ship, turn, PN_ROTATION)},
    {.name = "width", .kind = PN_FLOAT, .offset = offsetof(ship, size.x), .flags = PN_FIELD_ALIAS},
    {0},
};

static void count_write(void* data, const pn_field* field)
{
    (void)field;
    ((ship*)data)->writes++;
}

static const pn_type ship_type = {
    .name = "Ship", .size = sizeof(ship), .fields = ship_fields, .on_set = count_write};

static ship* load_into(pn_world* world, const char* json)
{
    static const char* const other_keys[] = {"type", NULL};
    pni_document document;
    pn_error error;
    assert_true(pni_json_parse(json, strlen(json), &document, &error));
    ship* loaded = pn_add(world, pn_entity_create(world), &ship_type);
    pni_fields_load(world, &ship_type, loaded, &document.root, "a.scene", other_keys);
    pni_document_free(&document);
    return loaded;
}

static void assert_field(const ship* data, const char* name, const char* expected)
{
    pni_value axes[3];
    pni_value value = pni_field_read(pni_field_find(&ship_type, name), data, axes);
    char* text = pni_json_write(&value);
    assert_string_equal(text, expected);
    free(text);
}

static void assert_defaults(const ship* data)
{
    static const char* const expected[] = {
        "true", "3", "0", "2.0", "\"flying\"", "\"\"", "[4.0,4.0]", "[1.0,1.0,1.0]", "0.0", "4.0"};
    for (size_t i = 0; ship_fields[i].name; i++) {
        assert_field(data, ship_fields[i].name, expected[i]);
    }
    assert_int_equal(data->writes, 0);
}

static void a_component_starts_from_its_defaults(void** state)
{
    fixture* test = *state;
    assert_defaults(load_into(test->world, "{}"));
}

static void every_kind_of_field_loads(void** state)
{
    fixture* test = *state;
    const ship* data =
        load_into(test->world, "{\"armed\": false, \"lives\": 7.9, \"score\": -7.9, \"mass\": 5,"
                               "\"mode\": \"Docked\", \"name\": \"Игла\", \"size\": [1, 2.5],"
                               "\"width\": 8, \"scale\": [2, 3], \"turn\": [1, 2, 3]}");
    assert_false(data->armed);
    assert_int_equal(data->lives, 7);
    assert_int_equal(data->score, -7);
    assert_field(data, "mass", "5.0");
    assert_field(data, "mode", "\"docked\"");
    assert_string_equal(data->name, "Игла");
    assert_field(data, "size", "[8.0,2.5]");
    assert_field(data, "scale", "[2.0,3.0,1.0]");
    assert_field(data, "turn", "[1.0,2.0,3.0]");
    assert_int_equal(data->writes, 10);
    assert_field(load_into(test->world, "{\"turn\": [1, 2, 3], \"turn\": 90}"), "turn", "90.0");
    assert_string_equal(test->log, "");
}

static void a_wrong_type_names_the_field_and_keeps_the_default(void** state)
{
    fixture* test = *state;
    assert_defaults(load_into(test->world,
                              "{\"armed\": 1,\n\"lives\": \"3\",\n\"mass\": null,\n\"mode\": 0,\n"
                              "\"name\": 5,\n\"size\": [1, 2, 3],\n\"scale\": [7, true],\n"
                              "\"turn\": [1, 2],\n\"mode\": \"fliing\"}"));
    assert_contains(test->log, "a.scene:1: warning: \"armed\" of Ship must be true or false, not a number");
    assert_contains(test->log, "a.scene:2: warning: \"lives\" of Ship must be a number, not a string");
    assert_contains(test->log, "a.scene:3: warning: \"mass\" of Ship must be a number, not null");
    assert_contains(test->log, "a.scene:4: warning: \"mode\" of Ship must be a string, not a number");
    assert_contains(test->log, "a.scene:5: warning: \"name\" of Ship must be a string, not a number");
    assert_contains(test->log, "a.scene:6: warning: \"size\" of Ship must be two numbers");
    assert_contains(test->log, "a.scene:7: warning: \"scale\" of Ship must be a number, not true or false");
    assert_contains(test->log, "a.scene:8: warning: \"turn\" of Ship must be one number or three");
    assert_contains(test->log, "9: warning: \"mode\" of Ship cannot be \"fliing\"; did you mean \"flying\"?");
    assert_false(pn_world_stopped(test->world));
}

static void numbers_are_clamped_with_a_warning_in_any_locale(void** state)
{
    fixture* test = *state;
    fixture_use_decimal_comma();
    const ship* data =
        load_into(test->world, "{\"lives\": 10, \"mass\": -1, \"score\": -1e30, \"width\": 1e300}");
    assert_int_equal(data->lives, 9);
    assert_int_equal(data->score, INT32_MIN);
    assert_true(data->mass == 0.01f && data->size.x == FLT_MAX);
    assert_contains(test->log, "\"lives\" of Ship must be at most 9, which is used instead");
    assert_contains(test->log, "\"score\" of Ship must be at least -2147483648, which is used instead");
    assert_contains(test->log, "\"mass\" of Ship must be at least 0.01, which is used instead");
}

static void write_mass(fixture* test, ship* data, double mass)
{
    pni_value value = {.kind = PNI_NUMBER, .number = mass};
    pni_field_write(test->world, &ship_type, pni_field_find(&ship_type, "mass"), data, &value, NULL);
}

static void a_limit_read_back_from_a_float_is_in_range(void** state)
{
    fixture* test = *state;
    write_mass(test, load_into(test->world, "{}"), 0.01f);
    assert_string_equal(test->log, "");
}

static void nan_and_infinity_are_refused(void** state)
{
    fixture* test = *state;
    ship* data = load_into(test->world, "{}");
    write_mass(test, data, NAN);
    write_mass(test, data, INFINITY);
    assert_defaults(data);
    assert_contains(test->log, "\"mass\" of Ship must be a finite number");
}

static void values_written_from_c_can_be_brought_into_range(void** state)
{
    (void)state;
    ship data = {.lives = 100, .mass = -1, .size = {NAN, INFINITY}, .mode = 99};
    pni_fields_clamp(&ship_type, &data);
    assert_int_equal(data.lives, 9);
    assert_true(data.mass == 0.01f && data.size.x == 4 && data.size.y == FLT_MAX);
    assert_field(&data, "mode", "\"\"");
}

static void unknown_keys_are_only_hinted_at(void** state)
{
    fixture* test = *state;
    const char* json = "{\"type\": \"Ship\",\n\"livs\": 1}";
    load_into(test->world, json);
    assert_string_equal(test->log, "");

    pn_world_def def = fixture_world_def(test);
    def.hints = true;
    pn_world* checking = pn_world_create(&def);
    load_into(checking, json);
    pn_world_destroy(checking);
    assert_string_equal(test->log, "a.scene:2: warning: Ship has no \"livs\"; did you mean \"lives\"?\n");
}

static void text_may_be_set_from_itself(void** state)
{
    fixture* test = *state;
    ship* data = load_into(test->world, "{\"name\": \"the Needle\"}");
    pn_text_set(&data->name, data->name + 4);
    assert_string_equal(data->name, "Needle");
    pn_text_set(&data->name, "");
    assert_null(data->name);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_component_starts_from_its_defaults),
        FIXTURE_TEST(every_kind_of_field_loads),
        FIXTURE_TEST(a_wrong_type_names_the_field_and_keeps_the_default),
        FIXTURE_TEST(numbers_are_clamped_with_a_warning_in_any_locale),
        FIXTURE_TEST(a_limit_read_back_from_a_float_is_in_range),
        FIXTURE_TEST(nan_and_infinity_are_refused),
        FIXTURE_TEST(values_written_from_c_can_be_brought_into_range),
        FIXTURE_TEST(unknown_keys_are_only_hinted_at),
        FIXTURE_TEST(text_may_be_set_from_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
