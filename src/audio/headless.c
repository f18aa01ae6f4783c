// Stands in for OpenAL in a build without rendering. No mixer opens, so nothing that takes one is ever
// called.
#include "audio/mixer.h"

pni_mixer* pni_mixer_open(pn_audio_output output)
{
    (void)output;
    return NULL;
}

void pni_mixer_close(pni_mixer* mixer)
{
    (void)mixer;
}

void pni_mixer_play(pni_mixer* mixer, int channel, const pni_asset* asset, bool loop)
{
    (void)mixer, (void)channel, (void)asset, (void)loop;
}

void pni_mixer_halt(pni_mixer* mixer, int channel)
{
    (void)mixer, (void)channel;
}

void pni_mixer_set_volume(pni_mixer* mixer, int channel, float volume)
{
    (void)mixer, (void)channel, (void)volume;
}

size_t pni_mixer_trim(pni_mixer* mixer)
{
    (void)mixer;
    return 0;
}

void pni_mixer_render(pni_mixer* mixer, float* samples, size_t frames)
{
    (void)mixer, (void)samples, (void)frames;
}
