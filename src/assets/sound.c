#include "assets/sound.h"

#include "assets/sound_file.h"
#include "base/log.h"

enum {
    MAX_FRAMES = 48000 * 60 * 30,
    MAX_RATE = 768000,
    BLOCK_FRAMES = 4096,
};

static void read_whole(pni_sound_file* file, pni_sound* sound)
{
    PNI_ARRAY(int16_t) samples = {0};
    for (size_t count = BLOCK_FRAMES; count == BLOCK_FRAMES && sound->frames <= MAX_FRAMES;) {
        pni_reserve(samples, (sound->frames + BLOCK_FRAMES) * 2);
        count = pni_sound_file_read(file, samples.items + sound->frames * 2, BLOCK_FRAMES);
        sound->frames += count;
    }
    sound->samples = pni_resize(samples.items, sound->frames * 2 * sizeof(int16_t));
}

static void release(void* data)
{
    pni_sound* sound = data;
    free(sound->samples);
    free(sound->path);
    free(sound);
}

// A file that does not tell its length has to be decoded to find it.
static pni_sound* read_sound(pni_sound_file* file, const char* path)
{
    pni_sound* sound = pni_alloc(sizeof *sound);
    sound->rate = file->rate;
    if (file->frames != PNI_UNKNOWN_FRAMES && file->frames > (size_t)file->rate * PNI_MAX_WHOLE_SECONDS) {
        sound->frames = file->frames;
        sound->path = pni_copy_text(path);
    } else if (file->rate <= MAX_RATE) {
        read_whole(file, sound);
    }
    return sound;
}

static void* open_sound(const char* path, pn_error* error)
{
    size_t size_limit = pni_sound_reader.shelf.size_limit;
    if ((size_t)pni_file_stamp(path).size > size_limit) {
        pni_fail(error, "the file is over the limit of %zu MiB", size_limit / PNI_MEBIBYTE);
        return NULL;
    }
    pni_sound_file file;
    if (!pni_sound_file_open(&file, path, error)) {
        return NULL;
    }
    pni_sound* sound = read_sound(&file, path);
    pni_sound_file_close(&file);
    if (sound->rate > MAX_RATE || sound->frames > MAX_FRAMES) {
        pni_fail(error,
                 "the sound is over the limit of %d samples a channel (30 minutes at 48 kHz) or of %d Hz",
                 MAX_FRAMES, MAX_RATE);
        release(sound);
        return NULL;
    }
    if (file.is_cut) {
        pni_fail(error, "the sound is cut off, so only its start plays; export it again");
    }
    return sound;
}

static size_t measure(const void* data)
{
    const pni_sound* sound = data;
    return sound->path ? 0 : sound->frames * 2 * sizeof *sound->samples;
}

const pni_reader pni_sound_reader = {
    .shelf = {"sound",
              "resources/audio",
              {".wav", ".ogg", ".flac", ".mp3"},
              512 * PNI_MEBIBYTE,
              .takes_paths = true},
    .open = open_sound,
    .release = release,
    .measure = measure,
    .flaw_level = PN_LOG_FAULT,
};
