#include "support/fixture.h"

#include "base/jobs.h"
#include "base/memory.h"
#include "base/system.h"

#include <pthread.h>
#include <stdatomic.h>

enum {
    MOST_JOBS = 100,
    THREADS = 4,
};

static void count_run(void* runs, size_t index)
{
    ((int*)runs)[index]++;
}

static void every_job_runs_once_in_batch_after_batch(void** state)
{
    (void)state;
    const int thread_counts[] = {-1, 0, 1, 2, 7, 100000};
    for (size_t i = 0; i < PNI_COUNT(thread_counts); i++) {
        pni_jobs* jobs = pni_jobs_create(thread_counts[i]);
        for (size_t count = 0; count < MOST_JOBS; count++) {
            int runs[MOST_JOBS] = {0};
            pni_jobs_run(jobs, count, count_run, runs);
            for (size_t index = 0; index < MOST_JOBS; index++) {
                assert_int_equal(runs[index], index < count);
            }
        }
        pni_jobs_destroy(jobs);
    }
}

typedef struct meeting {
    pthread_barrier_t barrier;
    pthread_t threads[THREADS];
} meeting;

static void meet(void* context, size_t index)
{
    meeting* self = context;
    self->threads[index] = pthread_self();
    pthread_barrier_wait(&self->barrier);
}

static void jobs_run_side_by_side_and_the_caller_takes_one(void** state)
{
    (void)state;
    meeting self;
    pthread_barrier_init(&self.barrier, NULL, THREADS);
    pni_jobs* jobs = pni_jobs_create(THREADS);
    for (int batch = 0; batch < 20; batch++) {
        pni_jobs_run(jobs, THREADS, meet, &self);
        int on_caller = 0;
        for (int i = 0; i < THREADS; i++) {
            on_caller += pthread_equal(self.threads[i], pthread_self()) != 0;
        }
        assert_int_equal(on_caller, 1);
    }
    pni_jobs_destroy(jobs);
    pthread_barrier_destroy(&self.barrier);
}

static void note_thread(void* threads, size_t index)
{
    ((pthread_t*)threads)[index] = pthread_self();
}

static void a_pool_of_one_stays_on_the_callers_thread(void** state)
{
    (void)state;
    pthread_t threads[MOST_JOBS];
    pni_jobs* jobs = pni_jobs_create(1);
    pni_jobs_run(jobs, MOST_JOBS, note_thread, threads);
    for (int i = 0; i < MOST_JOBS; i++) {
        assert_true(pthread_equal(threads[i], pthread_self()));
    }
    pni_jobs_destroy(jobs);
}

// Each job is on a thread of its own until all that the pool has are taken.
static void wait_for_all(void* threads, size_t index)
{
    static atomic_size_t arrived;
    note_thread(threads, index);
    for (arrived++; arrived < PNI_MAX_THREADS;) {
        pni_sleep(0.01);
    }
    pni_sleep(0.01);
}

static void more_threads_than_the_limit_are_not_started(void** state)
{
    (void)state;
    pthread_t threads[PNI_MAX_THREADS + 1];
    pni_jobs* jobs = pni_jobs_create(PNI_MAX_THREADS + 1);
    pni_jobs_run(jobs, PNI_COUNT(threads), wait_for_all, threads);
    int shared = 0;
    for (int i = 0; i < PNI_MAX_THREADS; i++) {
        shared += pthread_equal(threads[i], threads[PNI_MAX_THREADS]) != 0;
    }
    assert_int_equal(shared, 1);
    pni_jobs_destroy(jobs);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_job_runs_once_in_batch_after_batch),
        cmocka_unit_test(jobs_run_side_by_side_and_the_caller_takes_one),
        cmocka_unit_test(more_threads_than_the_limit_are_not_started),
        cmocka_unit_test(a_pool_of_one_stays_on_the_callers_thread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
