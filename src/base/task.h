// One slow call on a thread of its own, which nobody ever waits for.
#pragma once

#include "pinion/base.h"

typedef struct pni_task pni_task;

/// `work` gets a copy of `data`, and may touch nothing else. NULL if no thread can start.
pni_task* pni_task_start(void (*work)(void* data), const void* data, size_t size);

/// The copy once the work has ended, and NULL until then.
void* pni_task_result(pni_task* task);

/// Work that is under way goes on, and its result is thrown away. Harmless on NULL.
void pni_task_release(pni_task* task);
