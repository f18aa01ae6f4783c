#include "base/process.h"

#include "base/log.h"
#include "base/posix/posix.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <unistd.h>

extern char** environ;

bool pni_fail_to_start(const char* program, int cause, pn_error* error)
{
    return pni_fail(error, "cannot start %.400s: %s", program, strerror(cause));
}

bool pni_process_wait(pid_t process, const char* name, pni_ending* ending, pn_error* error)
{
    int status;
    while (waitpid(process, &status, 0) < 0) {
        if (errno != EINTR) {
            return pni_fail(error, "cannot wait for %.400s: %s", name, strerror(errno));
        }
    }
    int number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    *ending = (pni_ending){number ? 0 : WEXITSTATUS(status), number, number == SIGALRM};
    return true;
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
        return pni_fail_to_start(words[0], cause, error);
    }

    pni_ending ending = {0};
    if (!pni_process_wait(process, words[0], &ending, error)) {
        return false;
    }
    if (ending.signal) {
        return pni_fail(error, "%.400s was ended by signal %d", words[0], ending.signal);
    }
    return ending.status == 0 || pni_fail(error, "%.400s ended with status %d", words[0], ending.status);
}

const char* pni_signal_name(int number)
{
    return strsignal(number);
}

void pni_isolated_work(const pni_isolated* job, void* data)
{
    signal(SIGALRM, SIG_DFL);
    signal(SIGINT, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
    job->work(data, job->context);
    exit(0);
}

void pni_process_end_in(unsigned seconds)
{
    alarm(seconds);
}

void pni_process_become(const char* const* words, pn_error* error)
{
    fflush(NULL);
    execvp(words[0], (char* const*)words);
    pni_fail_to_start(words[0], errno, error);
}

bool pni_module_find(const char* file, const char* name, void** symbol, pn_error* error)
{
    char* home = pni_process_home(error);
    char* beside = pni_format("%s/%s", home ? home : "", file);
    void* module = dlopen(access(beside, F_OK) == 0 ? beside : file, RTLD_NOW | RTLD_LOCAL);
    free(beside);
    free(home);
    *symbol = module ? dlsym(module, name) : NULL;
    return *symbol || pni_fail(error, "%s", dlerror());
}

bool pni_process_lock(const char* path, pn_error* error)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    return (file >= 0 && flock(file, LOCK_EX) == 0) ||
           pni_fail_at(error, path, 0, "cannot be locked: %s", strerror(errno));
}
