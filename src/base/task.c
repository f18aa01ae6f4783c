#include "base/task.h"

#include "base/memory.h"
#include "base/thread.h"

#include <stdatomic.h>
#include <string.h>

struct pni_task {
    void (*work)(void* data);
    atomic_int holders; ///< The thread and its starter.
    max_align_t data[];
};

static void* run(void* task)
{
    pni_task* self = task;
    self->work(self->data);
    pni_task_release(self);
    return NULL;
}

pni_task* pni_task_start(void (*work)(void* data), const void* data, size_t size)
{
    pni_task* self = pni_alloc(sizeof *self + size);
    self->work = work;
    self->holders = 2;
    memcpy(self->data, data, size);
    pthread_t thread;
    if (!pni_thread_start(&thread, run, self)) {
        free(self);
        return NULL;
    }
    pthread_detach(thread);
    return self;
}

void* pni_task_result(pni_task* task)
{
    return task->holders == 1 ? task->data : NULL;
}

void pni_task_release(pni_task* task)
{
    if (task && atomic_fetch_sub(&task->holders, 1) == 1) {
        free(task);
    }
}
