#include "base/system.h"

#include "base/log.h"
#include "base/windows/win32.h"

#include <fcntl.h>
#include <io.h>
#include <locale.h>
#include <psapi.h>
#include <time.h>

#if !defined(CREATE_WAITABLE_TIMER_HIGH_RESOLUTION) // as before MinGW-w64 11
#define CREATE_WAITABLE_TIMER_HIGH_RESOLUTION 2
#endif

static UINT outer_code_page;

static void restore_console(void)
{
    fflush(NULL);
    SetConsoleOutputCP(outer_code_page);
}

// A game writes the same bytes on every system, so no stream or file may turn "\n" into "\r\n".
__attribute__((constructor)) static void prepare_streams(void)
{
    _set_fmode(_O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    outer_code_page = GetConsoleOutputCP();
    if (outer_code_page != CP_UTF8 && SetConsoleOutputCP(CP_UTF8)) {
        atexit(restore_console);
    }
}

const char* pni_windows_error(DWORD code)
{
    static _Thread_local char text[256];
    DWORD flags = FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
    DWORD length = FormatMessageA(flags, NULL, code, 0, text, sizeof text, NULL);
    while (length > 0 && strchr(". \r\n", text[length - 1])) {
        text[--length] = '\0';
    }
    if (length == 0) {
        snprintf(text, sizeof text, "error %lu of Windows", code);
    }
    return text;
}

double pni_now(void)
{
    LARGE_INTEGER count;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return (double)count.QuadPart / (double)frequency.QuadPart;
}

// Sleep would round up to a step of 15.6 ms, which is most of a frame.
void pni_sleep(double seconds)
{
    if (!(seconds > 0)) {
        return;
    }
    HANDLE timer =
        CreateWaitableTimerExW(NULL, NULL, CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, TIMER_ALL_ACCESS);
    LARGE_INTEGER from_now = {.QuadPart = -(LONGLONG)(seconds * 1e7)};
    if (SetWaitableTimer(timer, &from_now, 0, NULL, NULL, FALSE)) {
        WaitForSingleObject(timer, INFINITE);
    }
    CloseHandle(timer);
}

size_t pni_peak_memory(void)
{
    PROCESS_MEMORY_COUNTERS counters = {0};
    GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
    return counters.PeakWorkingSetSize;
}

int pni_core_count(void)
{
    return (int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

// _isatty says so of NUL too.
bool pni_is_terminal(FILE* stream)
{
    return GetConsoleMode((HANDLE)_get_osfhandle(_fileno(stream)), &(DWORD){0});
}

// Only the low 32 bits of a handle matter.
void pni_keep_from_children(int socket)
{
    SetHandleInformation((HANDLE)(intptr_t)socket, HANDLE_FLAG_INHERIT, 0);
}

const char* pni_socket_failure(void)
{
    return pni_windows_error(GetLastError());
}

void pni_environment_set(const char* name, const char* value)
{
    _putenv_s(name, value);
    _tzset(); // the C library reads TZ only once by itself
}

typedef struct outer_locale {
    int scope; // whether the thread had one of its own
    char* name;
} outer_locale;

// A change is slow here, and few programs need it.
void* pni_locale_use_c(void)
{
    const char* name = setlocale(LC_ALL, NULL);
    if (strcmp(name, "C") == 0) {
        return NULL;
    }
    outer_locale* outer = pni_alloc(sizeof *outer);
    outer->name = pni_copy_text(name);
    outer->scope = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    setlocale(LC_ALL, "C");
    return outer;
}

void pni_locale_restore(void* saved)
{
    outer_locale* outer = saved;
    if (outer) {
        setlocale(LC_ALL, outer->name);
        _configthreadlocale(outer->scope);
        free(outer->name);
        free(outer);
    }
}

char* pni_user_folder(pni_user_folder_kind kind, pn_error* error)
{
    static const char* const variables[] = {
        [PNI_USER_HOME] = "USERPROFILE",
        [PNI_USER_DATA] = "APPDATA",
        [PNI_USER_SETTINGS] = "APPDATA",
        [PNI_USER_STATE] = "LOCALAPPDATA",
    };
    const char* folder = getenv(variables[kind]);
    if (!folder || !pni_path_is_absolute(folder)) {
        pni_fail(error, "%s is not an absolute path", variables[kind]);
        return NULL;
    }
    return pni_use_slashes(pni_copy_text(folder));
}

int pni_stderr_mute(void)
{
    fflush(stderr);
    int saved = _dup(_fileno(stderr));
    int nowhere = _open("NUL", _O_WRONLY | _O_NOINHERIT);
    if (saved >= 0 && nowhere >= 0) {
        _dup2(nowhere, _fileno(stderr));
    }
    if (nowhere >= 0) {
        _close(nowhere);
    }
    return saved;
}

void pni_stderr_restore(int saved)
{
    if (saved >= 0) {
        fflush(stderr);
        _dup2(saved, _fileno(stderr));
        _close(saved);
    }
}

// A reservation cannot be trimmed, so it keeps the addresses around the part that is aligned.
void* pni_addresses_reserve(size_t size)
{
    char* usual = VirtualAlloc((void*)((uintptr_t)1 << 45), size, MEM_RESERVE, PAGE_NOACCESS);
    char* wide = usual ? usual : VirtualAlloc(NULL, 2 * size, MEM_RESERVE, PAGE_NOACCESS);
    if (!wide) {
        fprintf(stderr, "pinion: cannot reserve %zu MiB of addresses\n", 2 * size >> 20);
        exit(1);
    }
    return wide + -(uintptr_t)wide % size;
}

bool pni_addresses_commit(void* start, size_t size)
{
    return VirtualAlloc(start, size, MEM_COMMIT, PAGE_READWRITE) != NULL;
}

void pni_addresses_release(void* start, size_t size)
{
    (void)size;
    MEMORY_BASIC_INFORMATION region;
    VirtualQuery(start, &region, sizeof region);
    VirtualFree(region.AllocationBase, 0, MEM_RELEASE);
}
