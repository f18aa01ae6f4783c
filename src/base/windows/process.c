#include "base/log.h"
#include "base/windows/win32.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>

#define SIGKILL 9
#define SIGALRM 14

// A crash ends a process with the code of its exception.
static const struct {
    DWORD exit_code;
    int signal;
    const char* name;
} causes[] = {
    {STATUS_ACCESS_VIOLATION, SIGSEGV, "Access violation or stack overflow"},
    {STATUS_STACK_OVERFLOW, SIGSEGV},
    {STATUS_IN_PAGE_ERROR, SIGSEGV},
    {STATUS_ILLEGAL_INSTRUCTION, SIGILL, "Illegal instruction"},
    {STATUS_PRIVILEGED_INSTRUCTION, SIGILL},
    {STATUS_BREAKPOINT, SIGILL},
    {STATUS_INTEGER_DIVIDE_BY_ZERO, SIGFPE, "Arithmetic error"},
    {STATUS_INTEGER_OVERFLOW, SIGFPE},
    {STATUS_STACK_BUFFER_OVERRUN, SIGABRT, "Aborted"}, // as abort reports it
    {STATUS_CONTROL_C_EXIT, SIGINT, "Interrupted"},
    {PNI_EXIT_KILLED, SIGKILL, "Killed"},
    {PNI_EXIT_TERMINATED, SIGTERM, "Terminated"},
    {PNI_EXIT_LATE, SIGALRM, "Out of time"},
};

static HANDLE held_lock;
static PTP_TIMER last_moment;

pni_ending pni_ending_of(DWORD exit_code)
{
    for (size_t i = 0; i < PNI_COUNT(causes); i++) {
        if (causes[i].exit_code == exit_code) {
            return (pni_ending){0, causes[i].signal, exit_code == PNI_EXIT_LATE};
        }
    }
    return (pni_ending){(int)exit_code};
}

const char* pni_signal_name(int number)
{
    for (size_t i = 0; i < PNI_COUNT(causes); i++) {
        if (causes[i].signal == number) {
            return causes[i].name;
        }
    }
    return "Unknown signal";
}

bool pni_process_run(const char* const* words, pn_error* error)
{
    pni_launch launch = pni_launch_defaults(PNI_TIE_NONE);
    launch.output = launch.errors;
    pni_child child;
    if (!pni_launch_words(words, &launch, &child, error)) {
        return false;
    }
    pni_ending ending = pni_ending_of(pni_launch_finish(&child));
    if (ending.signal) {
        return pni_fail(error, "%.400s was ended: %s", words[0], pni_signal_name(ending.signal));
    }
    return ending.status == 0 || pni_fail(error, "%.400s ended with status %d", words[0], ending.status);
}

static void CALLBACK end_late(PTP_CALLBACK_INSTANCE instance, void* context, PTP_TIMER timer)
{
    (void)instance, (void)context, (void)timer;
    TerminateProcess(GetCurrentProcess(), PNI_EXIT_LATE);
}

static void create_timer(void)
{
    last_moment = CreateThreadpoolTimer(end_late, NULL, NULL);
}

void pni_process_end_in(unsigned seconds)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_timer);
    LARGE_INTEGER from_now = {.QuadPart = seconds * -10000000LL};
    FILETIME due = {from_now.LowPart, (DWORD)from_now.HighPart};
    SetThreadpoolTimer(last_moment, seconds > 0 ? &due : NULL, 0, 0);
}

// The program gets each of the console's events too, and decides.
static BOOL WINAPI leave_to_program(DWORD event)
{
    if (event == CTRL_CLOSE_EVENT) {
        Sleep(INFINITE); // returning would end this process, and with it the program
    }
    return TRUE;
}

static void CALLBACK pass_request_on(void* child, BOOLEAN has_timed_out)
{
    (void)has_timed_out;
    pni_child_end(child, false);
}

// Windows has no run paths, so this is how a project's own program finds the engine's modules.
static void put_home_on_path(void)
{
    char* home = pni_process_home(&(pn_error){0});
    const char* before = getenv("PATH");
    if (home) {
        char* folders = pni_format("%s;%s", home, before ? before : "");
        _putenv_s("PATH", folders);
        free(folders);
    }
    free(home);
}

void pni_process_become(const char* const* words, pn_error* error)
{
    fflush(NULL);
    put_home_on_path();
    pni_launch launch = pni_launch_defaults(PNI_TIE_PROGRAM);
    pni_child child;
    if (pni_launch_words(words, &launch, &child, error)) {
        SetConsoleCtrlHandler(leave_to_program, TRUE);
        pni_answer_requests_to_end(pass_request_on, &child);
        if (held_lock) {
            ReleaseMutex(held_lock);
        }
        exit((int)pni_launch_finish(&child));
    }
}

char* pni_program_path(pn_error* error)
{
    char started_as[MAX_PATH];
    DWORD length = GetModuleFileNameA(NULL, started_as, sizeof started_as);
    char* path = length > 0 && length < sizeof started_as ? pni_real_path(started_as) : NULL;
    if (!path) {
        pni_fail(error, "cannot tell where this program is: %s", pni_windows_error(GetLastError()));
    }
    return path;
}

// Windows looks beside the program first. An empty folder takes the current one out of the search.
bool pni_module_find(const char* file, const char* name, void** symbol, pn_error* error)
{
    SetDllDirectoryA("");
    HMODULE module = LoadLibraryA(file);
    *symbol = module ? (void*)GetProcAddress(module, name) : NULL;
    return *symbol || pni_fail(error, "%s: %s", file, pni_windows_error(GetLastError()));
}

// A folder cannot be locked, so a mutex is named after it.
bool pni_process_lock(const char* path, pn_error* error)
{
    HANDLE file = pni_open_to_ask(path);
    BY_HANDLE_FILE_INFORMATION facts;
    if (file != INVALID_HANDLE_VALUE && GetFileInformationByHandle(file, &facts)) {
        char name[64];
        snprintf(name, sizeof name, "pinion-%lx-%lx-%lx", facts.dwVolumeSerialNumber, facts.nFileIndexHigh,
                 facts.nFileIndexLow);
        held_lock = CreateMutexA(NULL, FALSE, name);
    }
    bool locked = (held_lock && WaitForSingleObject(held_lock, INFINITE) != WAIT_FAILED) ||
                  pni_fail_at(error, path, 0, "cannot be locked: %s", pni_windows_error(GetLastError()));
    CloseHandle(file);
    return locked;
}
