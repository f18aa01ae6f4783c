// A thread that calls one function again and again, for work that must go on while a frame stalls.
#pragma once

#include "pinion/base.h"

typedef struct pni_ticker pni_ticker;

/// Calls `tick` with the lock held, and rests for `seconds` between calls. NULL if no thread can start.
pni_ticker* pni_ticker_start(void (*tick)(void* context), void* context, double seconds);

// These are harmless on NULL.

void pni_ticker_stop(pni_ticker* ticker);
void pni_ticker_lock(pni_ticker* ticker);
void pni_ticker_unlock(pni_ticker* ticker);
