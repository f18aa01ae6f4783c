#include "base/thread.h"

bool pni_thread_start(pthread_t* thread, void* (*run)(void* context), void* context)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
#if defined(__APPLE__) // which would give it 512 KiB
    pthread_attr_setstacksize(&attributes, 8 * 1024 * 1024);
#endif
    bool started = pthread_create(thread, &attributes, run, context) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}
