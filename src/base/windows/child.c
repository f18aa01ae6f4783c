#include "base/log.h"
#include "base/windows/win32.h"

#include <fcntl.h>
#include <io.h>

enum {
    PIPE_SIZE = 64 * 1024,
};

bool pni_child_start(pni_child* child, const char* const* words, bool leads_group, pn_error* error)
{
    int ends[2];
    if (_pipe(ends, PIPE_SIZE, _O_BINARY | _O_NOINHERIT) != 0) {
        return pni_fail(error, "cannot start %.400s: %s", words[0], strerror(errno));
    }
    *child = (pni_child){.output = ends[0], .leads_group = leads_group};
    HANDLE output = (HANDLE)_get_osfhandle(ends[1]);
    pni_launch launch = {.output = output,
                         .errors = output,
                         .flags = leads_group ? CREATE_NEW_PROCESS_GROUP : 0,
                         .tie = leads_group ? PNI_TIE_FAMILY : PNI_TIE_PROGRAM};
    bool started = pni_launch_words(words, &launch, child, error);
    _close(ends[1]);
    if (!started) {
        _close(child->output);
    }
    return started;
}

size_t pni_child_read(const pni_child* child, char* bytes, size_t room)
{
    HANDLE output = (HANDLE)_get_osfhandle(child->output);
    DWORD waiting = 0;
    DWORD size = 0;
    if (PeekNamedPipe(output, NULL, 0, NULL, &waiting, NULL) && waiting > 0) {
        ReadFile(output, bytes, (DWORD)PNI_MIN(waiting, room), &size, NULL);
    }
    return size;
}

bool pni_child_has_ended(pni_child* child)
{
    if (child->id && WaitForSingleObject(child->process, 0) != WAIT_TIMEOUT) {
        child->ending = pni_ending_of(pni_launch_finish(child));
    }
    return child->id == 0;
}

// Windows has no SIGTERM. A process that would answer one has an event of this name.
static char* name_of_request(DWORD process)
{
    return pni_format("pinion-end-%lu", process);
}

void pni_answer_requests_to_end(WAITORTIMERCALLBACK answer, void* context)
{
    char* name = name_of_request(GetCurrentProcessId());
    HANDLE request = CreateEventA(NULL, FALSE, FALSE, name);
    RegisterWaitForSingleObject(&(HANDLE){0}, request, answer, context, INFINITE, WT_EXECUTEDEFAULT);
    free(name);
}

static bool ask_to_end(DWORD process)
{
    char* name = name_of_request(process);
    HANDLE request = OpenEventA(EVENT_MODIFY_STATE, FALSE, name);
    free(name);
    return request && SetEvent(request) && CloseHandle(request);
}

// Closing its job ends the rest of its family.
void pni_child_end(const pni_child* child, bool by_force)
{
    if (child->id && (by_force || !ask_to_end((DWORD)child->id))) {
        TerminateProcess(child->process, by_force ? PNI_EXIT_KILLED : PNI_EXIT_TERMINATED);
    }
}

void pni_child_close(pni_child* child)
{
    pni_child_end(child, true);
    if (child->id) {
        child->ending = pni_ending_of(pni_launch_finish(child));
    }
    _close(child->output);
}
