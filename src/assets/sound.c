#include "assets/sound.h"

#include "base/log.h"

#include <math.h>
#include <sndfile.h>

enum {
    MAX_FRAMES = 48000 * 60 * 30,
    MAX_RATE = 768000,
    BLOCK_SAMPLES = 8192,
};

typedef struct cursor {
    const pni_bytes* bytes;
    sf_count_t at;
} cursor;

static sf_count_t cursor_length(void* context)
{
    return (sf_count_t)((cursor*)context)->bytes->size;
}

static sf_count_t cursor_tell(void* context)
{
    return ((cursor*)context)->at;
}

static sf_count_t cursor_seek(sf_count_t offset, int whence, void* context)
{
    cursor* self = context;
    sf_count_t length = cursor_length(self);
    sf_count_t from = whence == SEEK_END ? length : 0;
    from = whence == SEEK_CUR ? self->at : from;
    self->at = from + PNI_CLAMP(offset, -from, length - from);
    return self->at;
}

static sf_count_t cursor_read(void* target, sf_count_t count, void* context)
{
    cursor* self = context;
    count = PNI_CLAMP(count, 0, cursor_length(self) - self->at);
    memcpy(target, self->bytes->data + self->at, (size_t)count);
    self->at += count;
    return count;
}

// libsndfile reads what there is of a cut-off file and reports success, so the containers are asked.

typedef enum extent {
    WHOLE,
    CUT_IN_SOUND,
    CUT_BEFORE_SOUND,
} extent;

static size_t read_32_bits(const uint8_t* data)
{
    return data[0] | (size_t)data[1] << 8 | (size_t)data[2] << 16 | (size_t)data[3] << 24;
}

static extent wav_extent(const uint8_t* data, size_t size)
{
    enum {
        FIRST_CHUNK = 12,
        CHUNK_HEADER = 8,
        UNKNOWN_LENGTH = 0x7fff0000, // and above: what programs write when their output is a pipe
    };
    for (size_t at = FIRST_CHUNK; at + CHUNK_HEADER <= size;) {
        size_t length = read_32_bits(data + at + 4);
        if (memcmp(data + at, "data", 4) == 0) {
            return length < UNKNOWN_LENGTH && length > size - at - CHUNK_HEADER ? CUT_IN_SOUND : WHOLE;
        }
        at += CHUNK_HEADER + length + length % 2;
    }
    return CUT_IN_SOUND;
}

static extent ogg_extent(const uint8_t* data, size_t size)
{
    enum {
        FLAGS = 5,
        FRAMES_SO_FAR = 6, // 0 on a page of headers, and all ones on a page where no packet ends
        SEGMENT_COUNT = 26,
        PAGE_HEADER = 27,
        LAST_PAGE = 4,
    };
    bool has_sound = false;
    bool ended = false;
    size_t at = 0;
    while (at + PAGE_HEADER <= size && memcmp(data + at, "OggS", 4) == 0) {
        size_t table_end = at + PAGE_HEADER + data[at + SEGMENT_COUNT];
        size_t page_end = table_end;
        for (size_t segment = at + PAGE_HEADER; segment < table_end && segment < size; segment++) {
            page_end += data[segment];
        }
        size_t frames = read_32_bits(data + at + FRAMES_SO_FAR);
        has_sound |= page_end <= size && frames != 0 && frames != UINT32_MAX;
        ended = page_end <= size && (data[at + FLAGS] & LAST_PAGE);
        at = page_end;
    }
    if (ended) {
        return WHOLE;
    }
    return has_sound ? CUT_IN_SOUND : CUT_BEFORE_SOUND;
}

static extent extent_of(const pni_bytes* bytes)
{
    const uint8_t* data = (const uint8_t*)bytes->data;
    if (strncmp(bytes->data, "RIFF", 4) == 0) {
        return wav_extent(data, bytes->size);
    }
    return strncmp(bytes->data, "OggS", 4) == 0 ? ogg_extent(data, bytes->size) : WHOLE;
}

// Read as floats, because libsndfile 1.2 wraps the peaks of a loud Vorbis file when it makes integers.
static int16_t to_sample(float value)
{
    float scaled = value * 32768.0f;
    return (int16_t)(isnan(scaled) ? 0 : PNI_CLAMP(scaled, -32768.0f, 32767.0f));
}

// An Ogg file that has a centre channel keeps it between left and right. WAV puts it after them.
static size_t right_channel(const SF_INFO* info)
{
    bool has_centre = info->channels == 3 || info->channels > 4;
    if (has_centre && (info->format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG) {
        return 2;
    }
    return info->channels > 1;
}

static void read_frames(SNDFILE* file, const SF_INFO* info, pni_sound* sound)
{
    size_t channels = (size_t)info->channels;
    size_t right = right_channel(info);
    PNI_ARRAY(int16_t) samples = {0};
    float block[BLOCK_SAMPLES];
    while (samples.count / 2 <= MAX_FRAMES) {
        sf_count_t frames = sf_readf_float(file, block, (sf_count_t)(BLOCK_SAMPLES / channels));
        if (frames <= 0) {
            break;
        }
        pni_reserve(samples, samples.count + (size_t)frames * 2);
        for (size_t i = 0; i < (size_t)frames; i++) {
            samples.items[samples.count++] = to_sample(block[i * channels]);
            samples.items[samples.count++] = to_sample(block[i * channels + right]);
        }
    }
    sound->frames = samples.count / 2;
    sound->samples = pni_resize(samples.items, samples.count * sizeof(int16_t));
}

static void release(void* data)
{
    pni_sound* sound = data;
    free(sound->samples);
    free(sound);
}

static void* decode(pni_bytes* bytes, pn_error* error)
{
    SF_VIRTUAL_IO io = {
        .get_filelen = cursor_length, .seek = cursor_seek, .read = cursor_read, .tell = cursor_tell};
    cursor position = {.bytes = bytes};
    SF_INFO info = {0};

    // libsndfile 1.2 leaks a decoder when Vorbis headers end early, so it is not shown such a file.
    extent found = extent_of(bytes);
    SNDFILE* file = found == CUT_BEFORE_SOUND ? NULL : sf_open_virtual(&io, SFM_READ, &info, &position);
    if (!file) {
        pni_fail(error, "the sound is cut off or damaged, or is not a WAV or Ogg file; export it again");
        return NULL;
    }

    pni_sound* sound = pni_alloc(sizeof *sound);
    sound->rate = info.samplerate;
    bool refused = info.samplerate > MAX_RATE || (info.frames > MAX_FRAMES && info.frames != SF_COUNT_MAX);
    if (!refused) {
        read_frames(file, &info, sound);
    }
    sf_close(file);
    if (refused || sound->frames > MAX_FRAMES) {
        pni_fail(error,
                 "the sound is over the limit of %d samples a channel (30 minutes at 48 kHz) or of %d Hz",
                 MAX_FRAMES, MAX_RATE);
        release(sound);
        return NULL;
    }
    if (found != WHOLE) {
        pni_fail(error, "the sound is cut off, so only its start plays; export it again");
    }
    return sound;
}

static size_t measure(const void* data)
{
    const pni_sound* sound = data;
    return sound->frames * 2 * sizeof *sound->samples;
}

const pni_reader pni_sound_reader = {
    .shelf = {"sound", "resources/audio", {".wav", ".ogg"}, 512 * PNI_MEBIBYTE},
    .decode = decode,
    .release = release,
    .measure = measure,
    .flaw_level = PN_LOG_FAULT,
};
