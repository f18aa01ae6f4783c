// What the engine calls in libsndfile. It is loaded for the first sound, so that a game without any goes
// without it and its codecs.
#include "base/process.h"

#include <sndfile.h>
#include <stdio.h>
#include <threads.h>

static struct {
    SNDFILE* (*open)(SF_VIRTUAL_IO*, int, SF_INFO*, void*);
    int (*close)(SNDFILE*);
    sf_count_t (*read)(SNDFILE*, float*, sf_count_t);
    sf_count_t (*seek)(SNDFILE*, sf_count_t, int);
} real;

static void load(void)
{
    static const char library[] = "libsndfile.so.1";
    pn_error error;
    if (!pni_module_find(library, "sf_close", (void**)&real.close, &error) ||
        !pni_module_find(library, "sf_readf_float", (void**)&real.read, &error) ||
        !pni_module_find(library, "sf_seek", (void**)&real.seek, &error) ||
        !pni_module_find(library, "sf_open_virtual", (void**)&real.open, &error)) {
        fprintf(stderr, "pinion: warning: no sound file can be read: %s\n", error.message);
    }
}

SNDFILE* sf_open_virtual(SF_VIRTUAL_IO* sfvirtual, int mode, SF_INFO* sfinfo, void* user_data)
{
    static once_flag loaded = ONCE_FLAG_INIT;
    call_once(&loaded, load);
    return real.open ? real.open(sfvirtual, mode, sfinfo, user_data) : NULL;
}

int sf_close(SNDFILE* sndfile)
{
    return real.close(sndfile);
}

sf_count_t sf_readf_float(SNDFILE* sndfile, float* ptr, sf_count_t frames)
{
    return real.read(sndfile, ptr, frames);
}

sf_count_t sf_seek(SNDFILE* sndfile, sf_count_t frames, int whence)
{
    return real.seek(sndfile, frames, whence);
}
