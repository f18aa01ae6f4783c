// Between the code that Linux and macOS have in common, and that of each.
#pragma once

#include "base/process.h"

#include <sys/stat.h>
#include <sys/types.h>
#include <time.h>

// In common

/// `cause` is an errno. Returns false.
bool pni_fail_to_start(const char* program, int cause, pn_error* error);

/// $HOME, or else the account's, since a launcher or a service may set no variable. It may be NULL.
const char* pni_home(void);

bool pni_process_wait(pid_t process, const char* name, pni_ending* ending, pn_error* error);

/// In the process that pni_process_isolate has made.
_Noreturn void pni_isolated_work(const pni_isolated* job, void* data);

// Each system's own

struct timespec pni_modified(const struct stat* status);

/// fsync, all the way to the disk.
int pni_sync(int file);

/// A file to write that has no name in its folder yet, or -1 if there can be none.
int pni_unnamed_open(int folder);
bool pni_unnamed_link(int file, int folder, const char* name);
