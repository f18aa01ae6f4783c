// Windows cannot fork. So the program starts again, and the two share memory that has a name.
#include "base/log.h"
#include "base/windows/win32.h"

#include <signal.h>
#include <stdio.h>

#define SHARED_MEMORY "PINION_ISOLATED" // its name

// Relative paths among the arguments start here.
static char first_folder[MAX_PATH];

__attribute__((constructor)) static void note_first_folder(void)
{
    GetCurrentDirectoryA(sizeof first_folder, first_folder);
}

static bool fail_to_share(pn_error* error)
{
    return pni_fail(error, "cannot share memory with a process: %s", pni_windows_error(GetLastError()));
}

// The newest handler is the first to be asked.
static BOOL WINAPI end_at_once(DWORD event)
{
    (void)event;
    return TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
}

// The C library would end with 3, as a game may by itself.
static void end_as_aborted(int number)
{
    (void)number;
    TerminateProcess(GetCurrentProcess(), STATUS_STACK_BUFFER_OVERRUN);
}

// Windows would wait for someone to close its report.
static LONG WINAPI end_as_crashed(EXCEPTION_POINTERS* crash)
{
    return TerminateProcess(GetCurrentProcess(), crash->ExceptionRecord->ExceptionCode);
}

static bool work_on(const char* name, const pni_isolated* job, pn_error* error)
{
    void* shared =
        MapViewOfFile(OpenFileMappingA(FILE_MAP_WRITE, FALSE, name), FILE_MAP_WRITE, 0, 0, job->size);
    if (!shared) {
        return fail_to_share(error);
    }
    _putenv_s(SHARED_MEMORY, "");
    SetConsoleCtrlHandler(end_at_once, TRUE);
    SetUnhandledExceptionFilter(end_as_crashed);
    signal(SIGABRT, end_as_aborted);
    job->work(shared, job->context);
    exit(0);
}

static bool run_again(const char* name, pni_ending* ending, pn_error* error)
{
    char* program = pni_program_path(error);
    pni_launch launch = pni_launch_defaults(PNI_TIE_PROGRAM);
    launch.folder = first_folder;
    pni_child child;
    fflush(NULL);
    SetEnvironmentVariableA(SHARED_MEMORY, name);
    bool started = program && pni_launch_line(program, GetCommandLineA(), &launch, &child, error);
    SetEnvironmentVariableA(SHARED_MEMORY, NULL);
    free(program);
    if (started) {
        *ending = pni_ending_of(pni_launch_finish(&child));
    }
    return started;
}

bool pni_process_isolate(const pni_isolated* job, pni_ending* ending, pn_error* error)
{
    const char* inherited = getenv(SHARED_MEMORY);
    if (inherited) {
        return work_on(inherited, job, error);
    }
    char name[32];
    snprintf(name, sizeof name, "pinion-isolated-%lu", GetCurrentProcessId());
    HANDLE memory = CreateFileMappingA(INVALID_HANDLE_VALUE, NULL, PAGE_READWRITE, 0, (DWORD)job->size, name);
    if (!memory) {
        return fail_to_share(error);
    }
    void* shared = MapViewOfFile(memory, FILE_MAP_WRITE, 0, 0, job->size);
    bool ended = shared || fail_to_share(error);
    if (shared) {
        memcpy(shared, job->data, job->size);
        ended = run_again(name, ending, error);
        memcpy(job->data, shared, job->size);
        UnmapViewOfFile(shared);
    }
    CloseHandle(memory);
    return ended;
}
