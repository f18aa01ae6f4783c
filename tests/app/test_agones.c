#include "app/agones.h"

#include "base/memory.h"
#include "base/system.h"
#include "support/fixture.h"
#include "support/sidecar.h"

#include <dlfcn.h>

#define PERIOD 0.2

static int set_up(void** state)
{
    *state = sidecar_reserve();
    return 0;
}

static int tear_down(void** state)
{
    sidecar_free(*state);
    return 0;
}

#define SIDECAR_TEST(function) cmocka_unit_test_setup_teardown(function, set_up, tear_down)

static void tick_until_healthy(pni_agones* agones, sidecar* stand_in, int count)
{
    for (int posted = sidecar_count(stand_in, "/health"); posted < count; posted++) {
        pni_agones_tick(agones);
        sidecar_await(stand_in, "/health", posted + 1);
    }
}

static void without_a_port_nothing_happens_and_libcurl_stays_unloaded(void** state)
{
    (void)state;
    unsetenv("AGONES_SDK_HTTP_PORT");
    assert_null(pni_agones_open());
    const char* wrong[] = {"", "0", "65536", "-1", "http", "80/x"};
    for (size_t i = 0; i < PNI_COUNT(wrong); i++) {
        setenv("AGONES_SDK_HTTP_PORT", wrong[i], true);
        assert_null(pni_agones_open());
    }
    pni_agones_tick(NULL);
    pni_agones_close(NULL);
    assert_null(dlopen("libcurl.so.4", RTLD_NOW | RTLD_NOLOAD));
}

static void it_is_ready_once_and_healthy_only_while_it_ticks(void** state)
{
    sidecar* stand_in = *state;
    sidecar_answer(stand_in, 200);
    pni_agones* agones = pni_agones_open_paced(PERIOD);
    sidecar_await(stand_in, "/ready", 1);
    tick_until_healthy(agones, stand_in, 1);
    pni_sleep(2 * PERIOD);
    assert_int_equal(sidecar_count(stand_in, "/health"), 1);
    tick_until_healthy(agones, stand_in, 2);
    assert_int_equal(sidecar_count(stand_in, "/shutdown"), 0);
    pni_agones_close(agones);
    assert_int_equal(sidecar_count(stand_in, "/ready"), 1);
    assert_int_equal(sidecar_count(stand_in, "/shutdown"), 1);
    assert_int_equal(sidecar_count(stand_in, ""), 4);
}

static void many_ticks_make_one_post_in_each_period(void** state)
{
    sidecar* stand_in = *state;
    sidecar_answer(stand_in, 200);
    pni_agones* agones = pni_agones_open();
    tick_until_healthy(agones, stand_in, 1);
    double start = pni_now();
    for (int i = 0; i < 20; i++) {
        pni_agones_tick(agones);
        pni_sleep(0.01);
    }
    pni_agones_close(agones);
    assert_in_range(sidecar_count(stand_in, "/health"), 1,
                    1 + (pni_now() - start + 1) / PNI_AGONES_HEALTH_SECONDS);
}

static void it_outlasts_a_sidecar_that_starts_late_fails_and_hangs(void** state)
{
    sidecar* stand_in = *state;
    pni_agones* agones = pni_agones_open_paced(PERIOD);
    pni_agones_tick(agones);
    pni_sleep(PERIOD / 4);
    sidecar_answer(stand_in, 503);
    sidecar_await(stand_in, "/ready", 2);
    sidecar_answer(stand_in, SIDECAR_HANGS);
    sidecar_await(stand_in, "/ready", sidecar_count(stand_in, "/ready") + 2);
    assert_int_equal(sidecar_count(stand_in, "/health"), 0);
    sidecar_answer(stand_in, 200);
    sidecar_await(stand_in, "/health", 1);

    int readied = sidecar_count(stand_in, "/ready");
    sidecar_answer(stand_in, 500);
    tick_until_healthy(agones, stand_in, 3);
    sidecar_answer(stand_in, SIDECAR_HANGS);
    tick_until_healthy(agones, stand_in, 5);
    pni_agones_close(agones);
    sidecar_await(stand_in, "/shutdown", 1);
    assert_int_equal(sidecar_count(stand_in, "/ready"), readied);
}

static void a_proxy_in_the_environment_does_not_divert_it(void** state)
{
    (void)state;
    sidecar* proxy = sidecar_reserve();
    sidecar* stand_in = sidecar_reserve();
    char* url = pni_format("http://127.0.0.1:%d", sidecar_port(proxy));
    setenv("http_proxy", url, true);
    setenv("ALL_PROXY", url, true);
    unsetenv("no_proxy");
    unsetenv("NO_PROXY");
    free(url);
    sidecar_answer(proxy, 200);
    sidecar_answer(stand_in, 200);
    pni_agones_close(pni_agones_open());
    assert_int_equal(sidecar_count(proxy, ""), 0);
    assert_int_equal(sidecar_count(stand_in, "/shutdown"), 1);
    sidecar_free(stand_in);
    sidecar_free(proxy);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_a_port_nothing_happens_and_libcurl_stays_unloaded),
        SIDECAR_TEST(it_is_ready_once_and_healthy_only_while_it_ticks),
        SIDECAR_TEST(many_ticks_make_one_post_in_each_period),
        SIDECAR_TEST(it_outlasts_a_sidecar_that_starts_late_fails_and_hangs),
        cmocka_unit_test(a_proxy_in_the_environment_does_not_divert_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
