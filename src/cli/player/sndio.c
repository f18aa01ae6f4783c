// Stands in for libsndio in an export. OpenAL is linked to that sound server of OpenBSD's, which is linked to
// ALSA. The machine may have no ALSA, and a copy from another would not find its plugins.
#include <stddef.h>

// OpenAL calls none of the others without a handle.
void* sio_open(void)
{
    return NULL;
}

#define NEVER_CALLED(name) void* name(void) __attribute__((alias("sio_open")))

NEVER_CALLED(sio_close);
NEVER_CALLED(sio_getpar);
NEVER_CALLED(sio_initpar);
NEVER_CALLED(sio_read);
NEVER_CALLED(sio_setpar);
NEVER_CALLED(sio_start);
NEVER_CALLED(sio_stop);
NEVER_CALLED(sio_write);
