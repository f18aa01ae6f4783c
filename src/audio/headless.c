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

void pni_mixer_play(pni_mixer* mixer, int voice, const pni_asset* asset, size_t frame,
                    pni_voice_settings settings)
{
    (void)mixer, (void)voice, (void)asset, (void)frame, (void)settings;
}

void pni_mixer_adjust(pni_mixer* mixer, int voice, pni_voice_settings settings)
{
    (void)mixer, (void)voice, (void)settings;
}

void pni_mixer_halt(pni_mixer* mixer, int voice)
{
    (void)mixer, (void)voice;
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
