#include "base/ticker.h"

#include "base/memory.h"
#include "base/system.h"
#include "base/thread.h"

#include <stdatomic.h>

struct pni_ticker {
    void (*tick)(void* context);
    void* context;
    double seconds;
    pthread_t thread;
    pthread_mutex_t mutex;
    atomic_bool stopping;
};

static void* run(void* ticker)
{
    pni_ticker* self = ticker;
    while (!self->stopping) {
        pni_ticker_lock(self);
        self->tick(self->context);
        pni_ticker_unlock(self);
        pni_sleep(self->seconds);
    }
    return NULL;
}

static void release(pni_ticker* self)
{
    pthread_mutex_destroy(&self->mutex);
    free(self);
}

pni_ticker* pni_ticker_start(void (*tick)(void* context), void* context, double seconds)
{
    pni_ticker* self = pni_alloc(sizeof *self);
    self->tick = tick;
    self->context = context;
    self->seconds = seconds;
    pthread_mutex_init(&self->mutex, NULL);
    if (!pni_thread_start(&self->thread, run, self)) {
        release(self);
        return NULL;
    }
    return self;
}

void pni_ticker_stop(pni_ticker* ticker)
{
    if (ticker) {
        ticker->stopping = true;
        pthread_join(ticker->thread, NULL);
        release(ticker);
    }
}

void pni_ticker_lock(pni_ticker* ticker)
{
    if (ticker) {
        pthread_mutex_lock(&ticker->mutex);
    }
}

void pni_ticker_unlock(pni_ticker* ticker)
{
    if (ticker) {
        pthread_mutex_unlock(&ticker->mutex);
    }
}
