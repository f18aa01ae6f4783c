// Ctrl-C, and the polite request to terminate. On Windows that is Ctrl-Break, or the closing of the console.
#pragma once

/// With the signal's number added, the status of a process that it has ended, as shells report it.
#define PNI_SIGNAL_STATUS 128

enum {
    PNI_SECONDS_TO_HEED = 3,
    PNI_SECONDS_TO_END = 10,
};

/// From now on SIGINT and SIGTERM are only noted, unless the program has its own use for them. A second
/// signal ends the process, and so does one that goes unheeded for a few seconds. Returns what to pass on to
/// pni_interrupts_release.
unsigned pni_interrupts_catch(void);
void pni_interrupts_release(unsigned caught);

/// The number of the signal that has come, or 0. It gives the caller some more seconds in which to end.
int pni_interrupts_heed(void);
