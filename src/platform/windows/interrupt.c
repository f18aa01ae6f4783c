#include "platform/interrupt.h"

#include "base/windows/win32.h"

#include <signal.h>
#include <stdatomic.h>

// The console's events belong to the process, and their handler has nowhere else to write.
static atomic_int arrived;
static atomic_bool is_catching;

// It has a thread of its own. FALSE leaves the event to Windows, which ends the process.
static BOOL WINAPI note(DWORD event)
{
    if (!is_catching || atomic_exchange(&arrived, event == CTRL_C_EVENT ? SIGINT : SIGTERM) != 0) {
        return FALSE;
    }
    pni_process_end_in(PNI_SECONDS_TO_HEED);
    if (event == CTRL_CLOSE_EVENT) {
        Sleep(INFINITE); // returning would end the process at once
    }
    return TRUE;
}

static bool program_handles(int number)
{
    void (*before)(int) = signal(number, SIG_DFL);
    signal(number, before);
    return before != SIG_DFL;
}

// The handler is never removed, since that would wait for it to return.
unsigned pni_interrupts_catch(void)
{
    static atomic_bool is_installed;
    if (program_handles(SIGINT) || atomic_exchange(&is_catching, true)) {
        return 0;
    }
    if (!atomic_exchange(&is_installed, true)) {
        SetConsoleCtrlHandler(note, TRUE);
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
