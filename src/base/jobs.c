#include "base/jobs.h"

#include "base/memory.h"
#include "base/system.h"
#include "base/thread.h"

#include <stdatomic.h>

struct pni_jobs {
    size_t worker_limit;
    PNI_ARRAY(pthread_t) workers;

    pthread_mutex_t mutex;
    pthread_cond_t work_came, work_ended;
    size_t vacancies; // how many more workers may join the batch
    size_t busy;      // how many have joined it and not yet left
    bool closing;

    // The batch. Only `next` changes while a worker is busy.
    pni_job_fn* job;
    void* context;
    size_t count;
    atomic_size_t next;
};

pni_jobs* pni_jobs_create(int threads)
{
    int wanted = threads > 0 ? threads : pni_core_count();
    pni_jobs* jobs = pni_alloc(sizeof *jobs);
    jobs->worker_limit = (size_t)PNI_CLAMP(wanted, 1, PNI_MAX_THREADS) - 1;
    pthread_mutex_init(&jobs->mutex, NULL);
    pthread_cond_init(&jobs->work_came, NULL);
    pthread_cond_init(&jobs->work_ended, NULL);
    return jobs;
}

void pni_jobs_destroy(pni_jobs* jobs)
{
    if (!jobs) {
        return;
    }
    pthread_mutex_lock(&jobs->mutex);
    jobs->closing = true;
    pthread_cond_broadcast(&jobs->work_came);
    pthread_mutex_unlock(&jobs->mutex);
    for (size_t i = 0; i < jobs->workers.count; i++) {
        pthread_join(jobs->workers.items[i], NULL);
    }
    pthread_cond_destroy(&jobs->work_ended);
    pthread_cond_destroy(&jobs->work_came);
    pthread_mutex_destroy(&jobs->mutex);
    free(jobs->workers.items);
    free(jobs);
}

static void take_jobs(pni_jobs* jobs)
{
    for (size_t index = jobs->next++; index < jobs->count; index = jobs->next++) {
        jobs->job(jobs->context, index);
    }
}

static void* work(void* context)
{
    pni_jobs* jobs = context;
    pthread_mutex_lock(&jobs->mutex);
    while (!jobs->closing) {
        if (jobs->vacancies == 0) {
            pthread_cond_wait(&jobs->work_came, &jobs->mutex);
            continue;
        }
        jobs->vacancies--;
        jobs->busy++;
        pthread_mutex_unlock(&jobs->mutex);
        take_jobs(jobs);
        pthread_mutex_lock(&jobs->mutex);
        if (--jobs->busy == 0) {
            pthread_cond_signal(&jobs->work_ended);
        }
    }
    pthread_mutex_unlock(&jobs->mutex);
    return NULL;
}

// If the system refuses a thread, those that there are do its share.
static void hire(pni_jobs* jobs, size_t wanted)
{
    pthread_t worker;
    while (jobs->workers.count < wanted && pni_thread_start(&worker, work, jobs)) {
        pni_push(jobs->workers, worker);
    }
}

void pni_jobs_run(pni_jobs* jobs, size_t count, pni_job_fn* job, void* context)
{
    size_t helpers = count > 0 ? PNI_MIN(count - 1, jobs->worker_limit) : 0;
    hire(jobs, helpers);

    pthread_mutex_lock(&jobs->mutex);
    jobs->job = job;
    jobs->context = context;
    jobs->count = count;
    jobs->next = 0;
    jobs->vacancies = helpers;
    pthread_mutex_unlock(&jobs->mutex);
    for (size_t i = 0; i < helpers; i++) {
        pthread_cond_signal(&jobs->work_came);
    }

    take_jobs(jobs);

    // A worker that has not woken by now is not waited for.
    pthread_mutex_lock(&jobs->mutex);
    jobs->vacancies = 0;
    while (jobs->busy > 0) {
        pthread_cond_wait(&jobs->work_ended, &jobs->mutex);
    }
    pthread_mutex_unlock(&jobs->mutex);
}
