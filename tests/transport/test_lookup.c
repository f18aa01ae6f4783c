// Looking a name up on a thread, with a stand-in for the name server.
#include "base/system.h"
#include "support/fixture.h"
#include "transport/lookup.h"

#include <enet/enet.h>
#include <stdatomic.h>
#include <string.h>

static atomic_bool may_answer;
static atomic_int answers;

int enet_address_set_host(ENetAddress* address, const char* name) // NOLINT(readability-inconsistent-*)
{
    while (!may_answer) {
        pni_sleep(0.001);
    }
    address->host = ENET_HOST_TO_NET_32(0x7f000001);
    int status = strcmp(name, "known") == 0 ? 0 : -1;
    answers++;
    return status;
}

static void await_answer(pni_lookup* lookup)
{
    for (; lookup->status == PNI_LOOKUP_PENDING; pni_lookup_check(lookup)) {
        pni_sleep(0.001);
    }
    pni_task_release(lookup->task);
}

static void a_slow_answer_holds_nobody_up_and_may_be_given_up_on(void** state)
{
    (void)state;
    pni_lookup known = pni_lookup_start("known"), unknown = pni_lookup_start("unknown");
    pni_task_release(pni_lookup_start("abandoned").task);
    pni_lookup_check(&known);
    assert_int_equal(known.status, PNI_LOOKUP_PENDING);

    may_answer = true;
    await_answer(&known);
    await_answer(&unknown);
    assert_int_equal(known.status, PNI_LOOKUP_FOUND);
    assert_int_equal(known.address, 0x7f000001);
    assert_int_equal(unknown.status, PNI_LOOKUP_FAILED);
    while (answers < 3) {
        pni_sleep(0.001);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slow_answer_holds_nobody_up_and_may_be_given_up_on)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
