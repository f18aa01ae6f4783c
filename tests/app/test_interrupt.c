// Ctrl-C. Each game runs in a child process, and sends itself the signals.
#include "pinion/pinion.h"
#include "support/fixture.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static void interrupt_once(pn_world* world, float seconds)
{
    (void)world, (void)seconds;
    raise(SIGINT);
}

static void terminate_once(pn_world* world, float seconds)
{
    (void)world, (void)seconds;
    raise(SIGTERM);
}

static void interrupt_twice(pn_world* world, float seconds)
{
    interrupt_once(world, seconds);
    interrupt_once(world, seconds);
}

static void interrupt_and_hang(pn_world* world, float seconds)
{
    interrupt_once(world, seconds);
    for (;;) {
        pause();
    }
}

// Returns the child's wait status. It exits with the status of its second game, unless the first differed.
static int run_child(fixture* self, void (*update)(pn_world*, float), void (*disposition)(int))
{
    pid_t child = fork();
    if (child == 0) {
        signal(SIGINT, disposition);
        pn_game_def def = pn_game_defaults();
        def.folder = self->folder;
        def.headless = true;
        def.frames = 3;
        def.update = update;
        int first = pn_run(&def);
        int second = pn_run(&def);
        _exit(first == second && signal(SIGINT, SIG_DFL) == disposition && alarm(0) == 0 ? second : 1);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return status;
}

static void one_signal_ends_the_game_in_order_and_leaves_nothing_behind(void** state)
{
    assert_int_equal(run_child(*state, interrupt_once, SIG_DFL), W_EXITCODE(130, 0));
    assert_int_equal(run_child(*state, terminate_once, SIG_DFL), W_EXITCODE(143, 0));
}

static void a_second_signal_ends_the_process(void** state)
{
    assert_int_equal(run_child(*state, interrupt_twice, SIG_DFL), W_EXITCODE(0, SIGINT));
}

static void a_game_that_hangs_is_ended_by_the_first(void** state)
{
    assert_int_equal(run_child(*state, interrupt_and_hang, SIG_DFL), W_EXITCODE(0, SIGINT));
}

static void a_signal_that_the_program_ignores_stays_ignored(void** state)
{
    assert_int_equal(run_child(*state, interrupt_twice, SIG_IGN), W_EXITCODE(0, 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(one_signal_ends_the_game_in_order_and_leaves_nothing_behind),
        FIXTURE_TEST(a_second_signal_ends_the_process),
        FIXTURE_TEST(a_game_that_hangs_is_ended_by_the_first),
        FIXTURE_TEST(a_signal_that_the_program_ignores_stays_ignored),
    };
    unsetenv("PINION_SCREENSHOT");
    return cmocka_run_group_tests(tests, NULL, NULL);
}
