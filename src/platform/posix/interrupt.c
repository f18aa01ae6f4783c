#include "platform/interrupt.h"

#include "base/memory.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

static const int interrupts[] = {SIGINT, SIGTERM};

// A signal belongs to the process, and its handler has nowhere else to write.
static atomic_int arrived;

static void handle(int number, void (*handler)(int))
{
    sigaction(number, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART}, NULL);
}

static void end_process(int number)
{
    handle(number, SIG_DFL);
    raise(number);
}

static void lose_patience(int number)
{
    (void)number;
    end_process(arrived);
}

static void note(int number)
{
    if (atomic_exchange(&arrived, number) != 0) {
        end_process(number);
    }
    handle(SIGALRM, lose_patience);
    alarm(PNI_SECONDS_TO_HEED);
}

unsigned pni_interrupts_catch(void)
{
    unsigned caught = 0;
    for (size_t i = 0; i < PNI_COUNT(interrupts); i++) {
        struct sigaction before;
        sigaction(interrupts[i], NULL, &before);
        if (before.sa_handler == SIG_DFL) {
            handle(interrupts[i], note);
            caught |= 1u << i;
        }
    }
    return caught;
}

void pni_interrupts_release(unsigned caught)
{
    for (size_t i = 0; i < PNI_COUNT(interrupts); i++) {
        if (caught & 1u << i) {
            handle(interrupts[i], SIG_DFL);
        }
    }
    if (caught && arrived) {
        alarm(0);
        handle(SIGALRM, SIG_DFL);
        arrived = 0;
    }
}

int pni_interrupts_heed(void)
{
    int number = arrived;
    if (number) {
        alarm(PNI_SECONDS_TO_END);
    }
    return number;
}
