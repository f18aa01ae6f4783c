#include "app/pace.h"
#include "base/numbers.h"
#include "support/fixture.h"

#include <math.h>

#define PERIOD (1.0 / 60)
#define START 1000.0

typedef struct tally {
    int ticks;
    int uneven_frames; // those that did not run exactly one tick
} tally;

// A minute of the loop, in which a frame lasts until the display's next refresh, and a little longer.
static tally play_a_minute(double refresh_rate, float jitter)
{
    pni_pace pace = {.period = PERIOD};
    tally result = {0};
    uint64_t random = 1;
    for (double now = START; now < START + 60;) {
        now += fmax(pni_pace_wait(&pace, now), 0) + 1e-6;
        int ticks = pni_pace_take(&pace, now);
        result.ticks += ticks;
        result.uneven_frames += ticks != 1;
        now = ceil(now * refresh_rate) / refresh_rate + pni_random_between(&random, 0, jitter);
    }
    return result;
}

static void the_tick_rate_holds_on_any_display(void** state)
{
    (void)state;
    const double rates[] = {20, 30, 50, 59.94, 60, 75, 144, 240, 1e6};
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        assert_in_range(play_a_minute(rates[i], 0.001f).ticks, 3597, 3603);
    }
}

static void jitter_on_a_display_of_the_tick_rate_doubles_no_tick(void** state)
{
    (void)state;
    assert_int_equal(play_a_minute(60, 0.003f).uneven_frames, 0);
    assert_in_range(play_a_minute(59.94, 0.003f).uneven_frames, 3, 4);
}

static void the_first_tick_is_due_at_once_and_the_next_is_not(void** state)
{
    (void)state;
    pni_pace pace = {.period = PERIOD};
    assert_true(pni_pace_wait(&pace, START) <= 0);
    assert_int_equal(pni_pace_take(&pace, START), 1);
    assert_true(pni_pace_wait(&pace, START) > PERIOD / 2);
    assert_int_equal(pni_pace_take(&pace, START + PERIOD / 2), 0);
    assert_int_equal(pni_pace_take(&pace, START + PERIOD), 1);
}

static void a_short_stall_is_caught_up_and_a_long_one_dropped(void** state)
{
    (void)state;
    pni_pace pace = {.period = PERIOD};
    pni_pace_take(&pace, START);
    assert_int_equal(pni_pace_take(&pace, START + 3.5 * PERIOD), 3);
    assert_int_equal(pni_pace_take(&pace, START + 5), 1);
    assert_int_equal(pni_pace_take(&pace, START + 5), 0);
    assert_int_equal(pni_pace_take(&pace, START + 5 + PERIOD), 1);
}

static void a_frame_cap_holds_its_rate_and_the_ticks_theirs(void** state)
{
    (void)state;
    const int caps[] = {1, 7, 30, 60, 144, 1000};
    for (size_t i = 0; i < sizeof caps / sizeof *caps; i++) {
        pni_pace pace = {.period = PERIOD, .frame_period = 1.0 / caps[i]};
        uint64_t random = 1;
        double now = START;
        int ticks = 0;
        for (int frame = 0; frame <= 60 * caps[i]; frame++) {
            now += fmax(pni_pace_book_frame(&pace, now), 0) + pni_random_between(&random, 0, 0.0005f);
            ticks += pni_pace_take(&pace, now);
        }
        assert_true(fabs(now - START - 60) < 0.01);
        assert_in_range(ticks, 3598, 3602);
    }
}

static void a_fixed_frame_of_one_tick_never_drifts(void** state)
{
    (void)state;
    pni_pace pace = {.period = PERIOD};
    for (int frame = 0; frame < 1000000; frame++) {
        assert_int_equal(pni_pace_take_fixed(&pace, 1.0f / 60), 1);
    }
}

static void what_frames_show_keeps_step_with_the_clock(void** state)
{
    (void)state;
    const double rates[] = {75, 144, 240};
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        pni_pace pace = {.period = PERIOD};
        int ticks = 0;
        for (int frame = 0; frame < 1000; frame++) {
            double now = START + frame / rates[i];
            ticks += pni_pace_take(&pace, now);
            float blend = pni_pace_blend(&pace, now);
            assert_true(blend > -1e-6f && blend <= 1);
            assert_true(fabs(ticks + (double)blend - (now - START) / PERIOD - 1.25) < 1e-3);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tick_rate_holds_on_any_display),
        cmocka_unit_test(what_frames_show_keeps_step_with_the_clock),
        cmocka_unit_test(jitter_on_a_display_of_the_tick_rate_doubles_no_tick),
        cmocka_unit_test(the_first_tick_is_due_at_once_and_the_next_is_not),
        cmocka_unit_test(a_short_stall_is_caught_up_and_a_long_one_dropped),
        cmocka_unit_test(a_frame_cap_holds_its_rate_and_the_ticks_theirs),
        cmocka_unit_test(a_fixed_frame_of_one_tick_never_drifts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
