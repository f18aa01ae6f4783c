#define _GNU_SOURCE // for pipe2
#include "base/memory.h"
#include "base/posix/posix.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

// The parent may have threads, so this calls only what a signal's handler may. It returns on failure.
static void become(const char* const* words, bool leads_group, int output, pid_t parent)
{
    static const int inherited[] = {SIGINT, SIGTERM, SIGPIPE, SIGALRM};
    for (size_t i = 0; i < PNI_COUNT(inherited); i++) {
        signal(inherited[i], SIG_DFL);
    }
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (leads_group) {
        setpgid(0, 0);
    }
    int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    if (getppid() == parent && nothing >= 0 && dup2(nothing, STDIN_FILENO) >= 0 &&
        dup2(output, STDOUT_FILENO) >= 0 && dup2(output, STDERR_FILENO) >= 0) {
        execv(words[0], (char* const*)words);
    }
}

// Returns 0 once the program runs, or else an errno.
static int spawn(pni_child* child, const char* const* words, int output)
{
    int verdict[2]; // a successful exec closes it
    if (pipe2(verdict, O_CLOEXEC) != 0) {
        return errno;
    }
    pid_t parent = getpid();
    child->id = fork();
    if (child->id == 0) {
        become(words, child->leads_group, output, parent);
        _exit(write(verdict[1], &(int){errno}, sizeof(int)) < 0);
    }
    int cause = child->id < 0 ? errno : 0;
    close(verdict[1]);
    if (child->id > 0 && TEMP_FAILURE_RETRY(read(verdict[0], &cause, sizeof cause)) > 0) {
        TEMP_FAILURE_RETRY(waitpid(child->id, NULL, 0));
    }
    close(verdict[0]);
    return cause;
}

bool pni_child_start(pni_child* child, const char* const* words, bool leads_group, pn_error* error)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return pni_fail_to_start(words[0], errno, error);
    }
    *child = (pni_child){.output = ends[0], .leads_group = leads_group};
    fcntl(child->output, F_SETFL, O_NONBLOCK);
    int cause = spawn(child, words, ends[1]);
    close(ends[1]);
    if (cause != 0) {
        close(child->output);
        return pni_fail_to_start(words[0], cause, error);
    }
    return true;
}
