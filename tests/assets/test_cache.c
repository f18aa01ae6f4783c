#include "support/fixture.h"

#include "assets/document.h"

#include <stdio.h>

#define PATH "resources/actor_templates/Ship.template"

static const pni_asset* use(const fixture* test, const char* name)
{
    return pni_asset_use(test->world, PN_ASSET_TEMPLATE, name);
}

static int64_t speed_of(const pni_asset* asset)
{
    assert_non_null(asset->data);
    return pni_value_member(&((const pni_document*)asset->data)->root, "speed")->integer;
}

static void every_spelling_shares_one_asset(void** state)
{
    fixture* test = *state;
    fixture_write(test, PATH, "{}");
    const pni_asset* ship = use(test, "Ship");
    assert_ptr_equal(use(test, "SHIP"), ship);
    assert_ptr_equal(use(test, "ship.template"), ship);
    assert_int_equal(ship->index, 0);
    assert_int_equal(pni_asset_get(test->world, PN_ASSET_IMAGE, "Ship")->index, 1);
    assert_string_equal(test->log, "");
}

static void a_changed_file_is_read_again(void** state)
{
    fixture* test = *state;
    fixture_write(test, PATH, "{\"speed\": 1}");
    const pni_asset* ship = use(test, "Ship");
    fixture_tick(test, PNI_POLL_TICKS);
    assert_int_equal(ship->version, 1);
    fixture_write(test, PATH, "{\"speed\": 2}");
    fixture_tick(test, PNI_POLL_TICKS);
    assert_int_equal(speed_of(ship), 2);
    assert_int_equal(ship->version, 2);
}

static void a_bad_save_is_reported_and_keeps_the_old_data(void** state)
{
    fixture* test = *state;
    fixture_write(test, PATH, "{\"speed\": 1}");
    const pni_asset* ship = use(test, "Ship");
    fixture_write(test, PATH, "{\n\"speed\" 2}");
    fixture_tick(test, 3 * PNI_POLL_TICKS);
    assert_int_equal(speed_of(ship), 1);
    assert_string_equal(test->log, PATH ":2: warning: expected ':' after the key\n");

    fixture_write(test, PATH, "{\"speed\": 3}");
    fixture_tick(test, PNI_POLL_TICKS);
    assert_int_equal(speed_of(ship), 3);
}

static void a_file_may_vanish_and_return(void** state)
{
    fixture* test = *state;
    fixture_write(test, PATH, "{\"speed\": 1}");
    const pni_asset* ship = use(test, "Ship");
    char* path = pni_format("%s/" PATH, test->folder);
    assert_int_equal(remove(path), 0);
    free(path);
    fixture_tick(test, PNI_POLL_TICKS);
    assert_int_equal(speed_of(ship), 1);

    fixture_write(test, PATH, "{\"speed\": 2}");
    fixture_tick(test, PNI_POLL_TICKS);
    assert_int_equal(speed_of(ship), 2);
    assert_string_equal(test->log, "");
}

static void a_missing_file_is_picked_up_among_many(void** state)
{
    fixture* test = *state;
    for (int i = 0; i < 40; i++) {
        char* name = pni_format("absent%d", i);
        pni_asset_get(test->world, PN_ASSET_TEMPLATE, name);
        free(name);
    }
    const pni_asset* ship = use(test, "ship");
    assert_null(ship->data);
    fixture_write(test, PATH, "{\"speed\": 1}");
    fixture_tick(test, 3 * PNI_POLL_TICKS);
    assert_int_equal(speed_of(ship), 1);
    assert_ptr_equal(use(test, "Ship"), ship);
    assert_int_equal(count_occurrences(test->log, "there is no template"), 1);
}

static void a_document_is_an_object_of_a_known_version(void** state)
{
    fixture* test = *state;
    fixture_write(test, "resources/actor_templates/List.template", "\n[]");
    fixture_write(test, "resources/actor_templates/Newer.template", "{\n\n\"version\": 2}");
    fixture_write(test, "resources/actor_templates/Foreign.template", "{\"version\": \"2.1\"}");
    fixture_write(test, "resources/actor_templates/Latin.template", "{\"name\": \"caf\xE9\"}");
    assert_null(use(test, "List")->data);
    assert_null(use(test, "Newer")->data);
    assert_non_null(use(test, "Foreign")->data);
    assert_non_null(use(test, "Latin")->data);
    assert_contains(test->log, "List.template:2: warning: the file must hold an object in { }, not a list");
    assert_contains(test->log, "Newer.template:3: warning: the file has \"version\" 2");
    assert_contains(test->log, "Latin.template:1: warning: this text is not UTF-8");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(every_spelling_shares_one_asset),
        FIXTURE_TEST(a_changed_file_is_read_again),
        FIXTURE_TEST(a_bad_save_is_reported_and_keeps_the_old_data),
        FIXTURE_TEST(a_file_may_vanish_and_return),
        FIXTURE_TEST(a_missing_file_is_picked_up_among_many),
        FIXTURE_TEST(a_document_is_an_object_of_a_known_version),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
