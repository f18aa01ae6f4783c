#include "base/process.h"

#include "base/log.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <unistd.h>

extern char** environ;

static bool fail_to_start(const char* program, int cause, pn_error* error)
{
    return pni_fail(error, "cannot start %.400s: %s", program, strerror(cause));
}

bool pni_process_run(const char* const* words, pn_error* error)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    pid_t process;
    int cause = posix_spawnp(&process, words[0], &actions, NULL, (char* const*)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (cause != 0) {
        return fail_to_start(words[0], cause, error);
    }

    int status;
    while (waitpid(process, &status, 0) < 0) {
        if (errno != EINTR) {
            return pni_fail(error, "cannot wait for %.400s: %s", words[0], strerror(errno));
        }
    }
    if (WIFSIGNALED(status)) {
        return pni_fail(error, "%.400s was ended by signal %d", words[0], WTERMSIG(status));
    }
    return status == 0 || pni_fail(error, "%.400s ended with status %d", words[0], WEXITSTATUS(status));
}

void pni_process_become(const char* const* words, pn_error* error)
{
    fflush(NULL);
    execvp(words[0], (char* const*)words);
    fail_to_start(words[0], errno, error);
}

char* pni_process_home(pn_error* error)
{
    char* path = realpath("/proc/self/exe", NULL);
    if (!path) {
        pni_fail(error, "cannot tell where this program is: /proc/self/exe: %s", strerror(errno));
        return NULL;
    }
    *strrchr(path, '/') = '\0';
    return path;
}

bool pni_process_lock(const char* path, pn_error* error)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    return (file >= 0 && flock(file, LOCK_EX) == 0) ||
           pni_fail_at(error, path, 0, "cannot be locked: %s", strerror(errno));
}
