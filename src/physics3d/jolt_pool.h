// Jolt's pool of threads. TSan cannot see how Jolt's own code hands work to them and back, so it is told.
#pragma once

#include "physics3d/jolt_types.h"

#include <Jolt/Core/JobSystemThreadPool.h>

#ifndef __SANITIZE_THREAD__
using pni_jolt_pool = JPH::JobSystemThreadPool;
#else
#include <sanitizer/tsan_interface.h>

// A job follows its creation and the jobs that have ended, and a wait follows its jobs. Jobs that run side by
// side are still checked against each other, and so are the callbacks in them.
struct pni_jolt_pool final : JPH::JobSystem {
    JPH::JobSystemThreadPool pool;

    pni_jolt_pool(JPH::uint jobs, JPH::uint barriers, int threads) : pool(jobs, barriers, threads)
    {
    }

    JobHandle CreateJob(const char* name, JPH::ColorArg color, const JobFunction& work,
                        JPH::uint32 waits) override
    {
        auto* kept = new JobFunction(work);
        __tsan_release(this);
        return pool.CreateJob(
            name, color, [ this, kept ]() __attribute__((no_sanitize_thread)) { run(this, kept); }, waits);
    }

    static void run(void* order, const JobFunction* work)
    {
        __tsan_acquire(order);
        (*work)();
        delete work;
        __tsan_release(order);
    }

    void WaitForJobs(Barrier* barrier) override
    {
        pool.WaitForJobs(barrier);
        __tsan_acquire(this);
    }

    int GetMaxConcurrency() const override
    {
        return pool.GetMaxConcurrency();
    }
    Barrier* CreateBarrier() override
    {
        return pool.CreateBarrier();
    }
    void DestroyBarrier(Barrier* barrier) override
    {
        pool.DestroyBarrier(barrier);
    }

    // A job turns to the pool that made it for these.
    void QueueJob(Job*) override
    {
    }
    void QueueJobs(Job**, JPH::uint) override
    {
    }
    void FreeJob(Job*) override
    {
    }
};
#endif
