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
    // Only a group of its own can be sent a Ctrl-Break.
    pni_launch launch = {.output = output,
                         .errors = output,
                         .flags = CREATE_NEW_PROCESS_GROUP,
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

// Closing its job ends the rest of its family.
void pni_child_end(const pni_child* child, bool by_force)
{
    if (child->id) {
        by_force ? TerminateProcess(child->process, PNI_EXIT_KILLED)
                 : GenerateConsoleCtrlEvent(CTRL_BREAK_EVENT, (DWORD)child->id);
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
