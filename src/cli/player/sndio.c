// Stands in for libsndio in an export. OpenAL is linked to that sound server of OpenBSD's, which is linked to
// ALSA. The machine may have no ALSA, and a copy from another would not find its plugins.
#include <stddef.h>

// OpenAL calls none of the others without a handle.
void* sio_open(void)
{
    return NULL;
}

#define SAME_AS_OPEN __attribute__((alias("sio_open")))

void* sio_close(void) SAME_AS_OPEN;
void* sio_getpar(void) SAME_AS_OPEN;
void* sio_initpar(void) SAME_AS_OPEN;
void* sio_read(void) SAME_AS_OPEN;
void* sio_setpar(void) SAME_AS_OPEN;
void* sio_start(void) SAME_AS_OPEN;
void* sio_stop(void) SAME_AS_OPEN;
void* sio_write(void) SAME_AS_OPEN;
