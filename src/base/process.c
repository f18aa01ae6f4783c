#include "base/process.h"

#include "base/log.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

extern char** environ;

static bool fail_to_start(const char* program, int cause, pn_error* error)
{
    return pni_fail(error, "cannot start %.400s: %s", program, strerror(cause));
}

static bool wait_for(pid_t process, const char* name, int* status, pn_error* error)
{
    while (waitpid(process, status, 0) < 0) {
        if (errno != EINTR) {
            return pni_fail(error, "cannot wait for %.400s: %s", name, strerror(errno));
        }
    }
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
        return fail_to_start(words[0], cause, error);
    }

    int status;
    if (!wait_for(process, words[0], &status, error)) {
        return false;
    }
    if (WIFSIGNALED(status)) {
        return pni_fail(error, "%.400s was ended by signal %d", words[0], WTERMSIG(status));
    }
    return status == 0 || pni_fail(error, "%.400s ended with status %d", words[0], WEXITSTATUS(status));
}

bool pni_process_fork(void (*work)(void* context), void* context, pni_ending* ending, pn_error* error)
{
    fflush(NULL);
    pid_t process = fork();
    if (process < 0) {
        return fail_to_start("a process", errno, error);
    }
    if (process == 0) {
        signal(SIGALRM, SIG_DFL);
        signal(SIGINT, SIG_DFL);
        signal(SIGTERM, SIG_DFL);
        work(context);
        exit(0);
    }
    int status;
    if (!wait_for(process, "a process", &status, error)) {
        return false;
    }
    int number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    *ending = (pni_ending){number ? 0 : WEXITSTATUS(status), number, number == SIGALRM};
    return true;
}

void pni_process_end_in(unsigned seconds)
{
    alarm(seconds);
}

void* pni_shared_alloc(size_t size)
{
    void* block = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED) {
        fputs("pinion: out of memory\n", stderr);
        exit(1);
    }
    return block;
}

void pni_shared_free(void* block, size_t size)
{
    munmap(block, size);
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
