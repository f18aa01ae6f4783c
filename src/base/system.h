// What the process can learn about its machine. None of it may reach the simulation.
#pragma once

#include "pinion/base.h"

/// Seconds on a clock that never goes back.
double pni_now(void);

void pni_sleep(double seconds);

/// Differs from run to run.
uint64_t pni_fresh_seed(void);

/// The most memory that the process has had resident, in bytes.
size_t pni_peak_memory(void);

bool pni_cpu_has_avx2(void);

/// Hides what a library writes to stderr. Pass the result to pni_stderr_restore.
int pni_stderr_mute(void);
void pni_stderr_restore(int saved);
