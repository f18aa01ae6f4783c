// A pool of threads that shares out numbered jobs.
#pragma once

#include "pinion/base.h"

enum {
    PNI_MAX_THREADS = 256
};

typedef struct pni_jobs pni_jobs;

typedef void pni_job_fn(void* context, size_t index);

/// `threads` counts the caller's; 0 is one for each core. None starts before there is work to share.
pni_jobs* pni_jobs_create(int threads);

/// Harmless on NULL.
void pni_jobs_destroy(pni_jobs* jobs);

/// Runs `job` once for each index below `count`, in any order, and returns when all have ended. The caller
/// takes its share. A job must not call this on its own pool.
void pni_jobs_run(pni_jobs* jobs, size_t count, pni_job_fn* job, void* context);
