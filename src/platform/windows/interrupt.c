#include "platform/interrupt.h"

#include "base/windows/win32.h"

#include <signal.h>
#include <stdatomic.h>

// An interrupt belongs to the process, and comes on a thread of its own.
static atomic_int arrived;
static atomic_bool is_catching;

// False if the process is to end at once.
static bool note(int number)
{
    if (!is_catching || atomic_exchange(&arrived, number) != 0) {
        return false;
    }
    pni_process_end_in(PNI_SECONDS_TO_HEED);
    return true;
}

static BOOL WINAPI answer_console(DWORD event)
{
    bool is_noted = note(event == CTRL_C_EVENT ? SIGINT : SIGTERM);
    if (is_noted && event == CTRL_CLOSE_EVENT) {
        Sleep(INFINITE); // returning would end the process
    }
    return is_noted;
}

static void CALLBACK answer_parent(void* context, BOOLEAN has_timed_out)
{
    (void)context, (void)has_timed_out;
    if (!note(SIGTERM)) {
        TerminateProcess(GetCurrentProcess(), PNI_EXIT_TERMINATED);
    }
}

static bool program_handles(int number)
{
    void (*before)(int) = signal(number, SIG_DFL);
    signal(number, before);
    return before != SIG_DFL;
}

// The handlers are never removed, since that would wait for them to return.
unsigned pni_interrupts_catch(void)
{
    static atomic_bool is_installed;
    if (program_handles(SIGINT) || atomic_exchange(&is_catching, true)) {
        return 0;
    }
    if (!atomic_exchange(&is_installed, true)) {
        SetConsoleCtrlHandler(answer_console, TRUE);
        pni_answer_requests_to_end(answer_parent, NULL);
    }
    return 1;
}

void pni_interrupts_release(unsigned caught)
{
    if (caught) {
        is_catching = false;
    }
    if (caught && atomic_exchange(&arrived, 0)) {
        pni_process_end_in(0);
    }
}

int pni_interrupts_heed(void)
{
    int number = arrived;
    if (number) {
        pni_process_end_in(PNI_SECONDS_TO_END);
    }
    return number;
}
