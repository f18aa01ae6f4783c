// Replays cases/TARGET, where an input that showed a fault belongs. A target aborts if it finds one.
#include "fuzz/fuzz.h"
#include "support/fixture.h"

static const fuzz_target* target;
static size_t replayed;

static void replay(const char* data, size_t size)
{
    target->run(&(pni_bytes){(char*)data, size});
    replayed++;
}

static void replay_folder(const char* kind)
{
    char* folder = pni_format("tests/fuzz/%s/%s", kind, target->name);
    fuzz_sow_files(folder, "", replay);
    free(folder);
}

static void replay_some(const char* data, size_t size)
{
    static size_t offered;
    char* copy = memcpy(pni_alloc(size + 1), data, size);
    if (offered++ % 8 == 0 || replayed == 0) {
        replay(copy, size);
    }
    free(copy);
}

// The seeds too, so that a change to the engine cannot leave a target broken until the next soak.
static void each_target_runs_its_cases_and_seeds(void** state)
{
    (void)state;
    for (size_t i = 0; fuzz_targets[i]; i++) {
        target = fuzz_targets[i];
        replay_folder("cases");
        replayed = 0;
        replay_folder("seeds");
        target->seed(replay_some);
        assert_true(replayed > 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_target_runs_its_cases_and_seeds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
