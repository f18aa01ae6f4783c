// What the process can learn about its machine. None of it may reach the simulation.
#pragma once

#include "pinion/base.h"

#include <stdio.h>

/// Seconds on a clock that never goes back.
double pni_now(void);

void pni_sleep(double seconds);

/// Differs from run to run.
uint64_t pni_fresh_seed(void);

/// The most memory that the process has had resident, in bytes.
size_t pni_peak_memory(void);

int pni_core_count(void);

bool pni_cpu_has_avx2(void);

/// Starts a function that is compiled for such a CPU, with all that it calls.
#if defined(__x86_64__) && defined(__GNUC__)
#define PNI_WITH_AVX2 __attribute__((target("avx2"), flatten))
#else
#define PNI_WITH_AVX2
#endif

bool pni_is_terminal(FILE* stream);

/// For a socket that a library has opened: programs that this one starts do not inherit it.
void pni_keep_from_children(int socket);

/// Why this thread's last call on a socket failed.
const char* pni_socket_failure(void);

void pni_environment_set(const char* name, const char* value);

/// Gives this thread the "C" locale. Pass the result to pni_locale_restore.
void* pni_locale_use_c(void);
void pni_locale_restore(void* saved);

typedef enum pni_user_folder_kind {
    PNI_USER_HOME,
    PNI_USER_DATA,
    PNI_USER_SETTINGS,
    PNI_USER_STATE,
} pni_user_folder_kind;

/// Where this system has programs keep such files. The caller frees it. NULL on failure, whose message is the
/// cause alone.
char* pni_user_folder(pni_user_folder_kind kind, pn_error* error);

/// Hides what a library writes to stderr. Pass the result to pni_stderr_restore.
int pni_stderr_mute(void);
void pni_stderr_restore(int saved);

/// Addresses with no memory behind them yet. They start at a multiple of `size`, which is a power of two.
/// A process's first are the same in every run, since games use `tostring(table)` as a name. Failure ends the
/// process with a message.
void* pni_addresses_reserve(size_t size);

/// Puts zeroed memory behind whole pages of a reservation.
bool pni_addresses_commit(void* start, size_t size);
void pni_addresses_release(void* start, size_t size);
