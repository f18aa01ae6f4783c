// A forked process may not use Apple's frameworks, which a test needs for a screenshot. So the program starts
// again, and the two share a temporary file.
#include "base/posix/posix.h"

#include <crt_externs.h>
#include <errno.h>
#include <limits.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#define SHARED_FILE "PINION_ISOLATED" // its descriptor

extern char** environ;

// Relative paths among the arguments start here.
static char first_folder[PATH_MAX];

__attribute__((constructor)) static void note_first_folder(void)
{
    if (!getcwd(first_folder, sizeof first_folder)) {
        first_folder[0] = '/';
    }
}

static bool work_on(int file, const pni_isolated* job, pn_error* error)
{
    unsetenv(SHARED_FILE);
    void* shared = mmap(NULL, job->size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (shared == MAP_FAILED) {
        return pni_fail_to_start("a process", errno, error);
    }
    close(file);
    pni_isolated_work(job, shared);
}

static bool run_again(const char* program, int file, pni_ending* ending, pn_error* error)
{
    char number[16];
    snprintf(number, sizeof number, "%d", file);
    setenv(SHARED_FILE, number, 1);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, first_folder);
    pid_t process;
    int cause = posix_spawn(&process, program, &actions, NULL, *_NSGetArgv(), environ);
    posix_spawn_file_actions_destroy(&actions);
    unsetenv(SHARED_FILE);
    return cause ? pni_fail_to_start(program, cause, error)
                 : pni_process_wait(process, program, ending, error);
}

static bool share_with(const char* program, const pni_isolated* job, pni_ending* ending, pn_error* error)
{
    FILE* shared = tmpfile();
    if (!shared) {
        return pni_fail_to_start(program, errno, error);
    }
    int file = dup(fileno(shared)); // which a child inherits, whatever the first does
    bool ended = pwrite(file, job->data, job->size, 0) == (ssize_t)job->size
                     ? run_again(program, file, ending, error)
                     : pni_fail_to_start(program, errno, error);
    ended = ended && (pread(file, job->data, job->size, 0) >= 0 || pni_fail_to_start(program, errno, error));
    close(file);
    fclose(shared);
    return ended;
}

bool pni_process_isolate(const pni_isolated* job, pni_ending* ending, pn_error* error)
{
    const char* inherited = getenv(SHARED_FILE);
    if (inherited) {
        return work_on((int)strtol(inherited, NULL, 10), job, error);
    }
    fflush(NULL);
    char* program = pni_program_path(error);
    bool ended = program && share_with(program, job, ending, error);
    free(program);
    return ended;
}
