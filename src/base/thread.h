// Threads are POSIX's on every system. MinGW-w64 brings them to Windows.
#pragma once

#include <pthread.h>
#include <stdbool.h>

/// Its stack is as large as the main thread's.
bool pni_thread_start(pthread_t* thread, void* (*run)(void* context), void* context);
