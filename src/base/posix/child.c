#include "base/process.h"

#include <errno.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

size_t pni_child_read(const pni_child* child, char* bytes, size_t room)
{
    ssize_t size = read(child->output, bytes, room);
    return size > 0 ? (size_t)size : 0;
}

// Returns 0 if it is still running.
static pid_t wait_for(pid_t process, int* status, int options)
{
    pid_t result;
    do {
        result = waitpid(process, status, options);
    } while (result < 0 && errno == EINTR);
    return result;
}

// The child's id may soon be another's.
static void dismiss_guard(const pni_child* child)
{
    if (child->guard) {
        kill(child->guard, SIGKILL);
        wait_for(child->guard, NULL, 0);
        close(child->lifeline);
    }
}

static bool reap(pni_child* child, int options)
{
    int status = 0;
    if (child->id && wait_for(child->id, &status, options) != 0) {
        int number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
        child->ending = (pni_ending){number ? 0 : WEXITSTATUS(status), number};
        child->id = 0;
        dismiss_guard(child);
    }
    return child->id == 0;
}

bool pni_child_has_ended(pni_child* child)
{
    return reap(child, WNOHANG);
}

void pni_child_end(const pni_child* child, bool by_force)
{
    if (child->id) {
        kill(child->leads_group ? -child->id : child->id, by_force ? SIGKILL : SIGTERM);
    }
}

void pni_child_close(pni_child* child)
{
    pni_child_end(child, true);
    reap(child, 0);
    close(child->output);
}
