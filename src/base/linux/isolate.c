#include "base/posix/posix.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

bool pni_process_isolate(const pni_isolated* job, pni_ending* ending, pn_error* error)
{
    void* shared = mmap(NULL, job->size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED) {
        return pni_fail_to_start("a process", errno, error);
    }
    memcpy(shared, job->data, job->size);
    fflush(NULL);
    pid_t process = fork();
    if (process == 0) {
        pni_isolated_work(job, shared);
    }
    bool ended = process < 0 ? pni_fail_to_start("a process", errno, error)
                             : pni_process_wait(process, "a process", ending, error);
    memcpy(job->data, shared, job->size);
    munmap(shared, job->size);
    return ended;
}
