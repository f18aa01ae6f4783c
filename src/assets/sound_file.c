#include "assets/sound_file.h"

#include "base/file.h"
#include "base/log.h"
#include "base/system.h"

#include <errno.h>
#include <math.h>
#include <sndfile.h>
#include <stdio.h>

enum {
    BLOCK_SAMPLES = 8192,
    TAG_SIZE = 4,
};

// libsndfile reads what there is of a cut-off file and reports success, so the containers are asked.

typedef enum extent {
    WHOLE,
    CUT_IN_SOUND,
    CUT_BEFORE_SOUND,
} extent;

static size_t read_at(FILE* file, size_t at, char* bytes, size_t count)
{
    return fseek(file, (long)at, SEEK_SET) == 0 ? fread(bytes, 1, count, file) : 0;
}

static extent wav_extent(FILE* file, size_t size)
{
    enum {
        FIRST_CHUNK = 12,
        CHUNK_HEADER = 8,
        UNKNOWN_LENGTH = 0x7fff0000, // and above: what programs write when their output is a pipe
    };
    char header[CHUNK_HEADER];
    for (size_t at = FIRST_CHUNK; read_at(file, at, header, CHUNK_HEADER) == CHUNK_HEADER;) {
        size_t length = pni_read_number(header + TAG_SIZE, 4);
        if (memcmp(header, "data", TAG_SIZE) == 0) {
            return length < UNKNOWN_LENGTH && at + CHUNK_HEADER + length > size ? CUT_IN_SOUND : WHOLE;
        }
        at += CHUNK_HEADER + length + length % 2;
    }
    return CUT_IN_SOUND;
}

typedef struct ogg_page {
    size_t end; // 0 if no whole page is there
    bool has_sound;
    bool is_last;
} ogg_page;

static ogg_page ogg_page_at(FILE* file, size_t at, size_t size)
{
    enum {
        FLAGS = 5,
        FRAMES_SO_FAR = 6, // 0 on a page of headers, and all ones on a page where no packet ends
        SEGMENT_COUNT = 26,
        PAGE_HEADER = 27,
        LAST_PAGE = 4,
    };
    char header[PAGE_HEADER + UINT8_MAX] = {0};
    read_at(file, at, header, sizeof header);
    size_t segments = (uint8_t)header[SEGMENT_COUNT];
    size_t end = at + PAGE_HEADER + segments;
    for (size_t i = 0; i < segments; i++) {
        end += (uint8_t)header[PAGE_HEADER + i];
    }
    if (memcmp(header, "OggS", TAG_SIZE) != 0 || end > size) {
        return (ogg_page){0};
    }
    uint32_t frames = pni_read_number(header + FRAMES_SO_FAR, 4);
    return (ogg_page){end, frames != 0 && frames != UINT32_MAX, header[FLAGS] & LAST_PAGE};
}

// Saves walking through all the pages of a long file.
static bool ends_with_last_page(FILE* file, size_t size)
{
    enum {
        MAX_PAGE_SIZE = 65307
    };
    char* tail = pni_alloc(MAX_PAGE_SIZE);
    size_t start = size - PNI_MIN(size, MAX_PAGE_SIZE);
    size_t count = read_at(file, start, tail, MAX_PAGE_SIZE);
    bool found = false;
    for (size_t i = count; i >= TAG_SIZE && !found; i--) {
        if (memcmp(tail + i - TAG_SIZE, "OggS", TAG_SIZE) == 0) {
            ogg_page page = ogg_page_at(file, start + i - TAG_SIZE, size);
            found = page.is_last && page.end == size;
        }
    }
    free(tail);
    return found;
}

static extent ogg_extent(FILE* file, size_t size)
{
    if (ends_with_last_page(file, size)) {
        return WHOLE;
    }
    bool has_sound = false;
    bool ended = false;
    for (ogg_page page = ogg_page_at(file, 0, size); page.end; page = ogg_page_at(file, page.end, size)) {
        has_sound |= page.has_sound;
        ended = page.is_last;
    }
    if (ended) {
        return WHOLE;
    }
    return has_sound ? CUT_IN_SOUND : CUT_BEFORE_SOUND;
}

static extent extent_of(FILE* file, size_t size)
{
    char tag[TAG_SIZE] = {0};
    read_at(file, 0, tag, TAG_SIZE);
    if (memcmp(tag, "RIFF", TAG_SIZE) == 0) {
        return wav_extent(file, size);
    }
    return memcmp(tag, "OggS", TAG_SIZE) == 0 ? ogg_extent(file, size) : WHOLE;
}

// libsndfile reads through these, since the file may be in an export's archive.
typedef struct pni_sound_source {
    FILE* file;
    sf_count_t start, size;
} source;

static sf_count_t source_length(void* self)
{
    return ((source*)self)->size - ((source*)self)->start;
}

static sf_count_t source_tell(void* self)
{
    return ftell(((source*)self)->file) - ((source*)self)->start;
}

static sf_count_t source_seek(sf_count_t offset, int origin, void* self)
{
    offset += origin == SEEK_SET ? ((source*)self)->start : 0;
    return fseek(((source*)self)->file, (long)offset, origin) == 0 ? source_tell(self) : -1;
}

static sf_count_t source_read(void* bytes, sf_count_t count, void* self)
{
    return (sf_count_t)fread(bytes, 1, (size_t)count, ((source*)self)->file);
}

static SNDFILE* open_decoder(source* from, SF_INFO* info)
{
    SF_VIRTUAL_IO calls = {source_length, source_seek, source_read, NULL, source_tell};
    source_seek(0, SEEK_SET, from);
    int saved = pni_stderr_mute(); // the MP3 decoder complains on its own
    SNDFILE* decoder = sf_open_virtual(&calls, SFM_READ, info, from);
    pni_stderr_restore(saved);
    return decoder;
}

// Tag editors leave padding before an MP3's first frame, and libsndfile then knows the format only by a name.
static bool skip_to_mpeg_frame(source* from)
{
    enum {
        ID3_HEADER = 10,
        LONGEST_PADDING = 1 << 16,
    };
    char header[ID3_HEADER] = {0};
    read_at(from->file, 0, header, ID3_HEADER);
    long at = 0;
    if (memcmp(header, "ID3", 3) == 0) {
        for (size_t i = ID3_HEADER - 4; i < ID3_HEADER; i++) {
            at = at << 7 | (header[i] & 0x7f);
        }
        at += ID3_HEADER;
    }
    fseek(from->file, at, SEEK_SET);
    for (int i = 0, last = 0, byte; i < LONGEST_PADDING && (byte = fgetc(from->file)) != EOF;
         i++, last = byte) {
        if (last == 0xff && byte != 0xff && (byte & 0xe0) == 0xe0) {
            from->start = at + i - 1;
            return true;
        }
    }
    return false;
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

bool pni_sound_file_open(pni_sound_file* file, const char* path, pn_error* error)
{
    // Opening a pipe would wait for its writer.
    pni_stamp stamp = pni_file_stamp(path);
    if (stamp.kind == PNI_FILE_SPECIAL || stamp.kind == PNI_FILE_FOLDER) {
        return pni_fail(error, "this is not a regular file");
    }
    FILE* stream = pni_file_open(path);
    if (!stream) {
        return pni_fail(error, "cannot be read: %s", strerror(errno));
    }
    source* from = pni_alloc(sizeof *from);
    *from = (source){.file = stream, .size = stamp.size};

    // libsndfile 1.2 leaks a decoder when Vorbis headers end early, so it is not shown such a file.
    extent found = extent_of(stream, (size_t)stamp.size);
    SF_INFO info = {0};
    SNDFILE* decoder = found == CUT_BEFORE_SOUND ? NULL : open_decoder(from, &info);
    if (!decoder && pni_has_suffix(path, ".mp3") && skip_to_mpeg_frame(from)) {
        decoder = open_decoder(from, &info);
    }
    if (!decoder) {
        fclose(stream);
        free(from);
        return pni_fail(
            error,
            "the sound is cut off or damaged, or is not a WAV, Ogg, FLAC or MP3 file; export it again");
    }
    *file = (pni_sound_file){
        .rate = info.samplerate,
        .frames = info.frames == SF_COUNT_MAX ? PNI_UNKNOWN_FRAMES : (size_t)info.frames,
        .is_cut = found != WHOLE,
        .decoder = decoder,
        .source = from,
        .channels = (size_t)info.channels,
        .right_channel = right_channel(&info),
    };
    return true;
}

void pni_sound_file_close(pni_sound_file* file)
{
    sf_close(file->decoder);
    fclose(file->source->file);
    free(file->source);
}

// Read as floats, because libsndfile 1.2 wraps the peaks of a loud Vorbis file when it makes integers.
static int16_t to_sample(float value)
{
    float scaled = value * 32768.0f;
    return (int16_t)(isnan(scaled) ? 0 : PNI_CLAMP(scaled, -32768.0f, 32767.0f));
}

size_t pni_sound_file_read(pni_sound_file* file, int16_t* samples, size_t frames)
{
    float block[BLOCK_SAMPLES];
    size_t done = 0;
    while (done < frames) {
        size_t wanted = PNI_MIN(frames - done, BLOCK_SAMPLES / file->channels);
        sf_count_t count = sf_readf_float(file->decoder, block, (sf_count_t)wanted);
        if (count <= 0) {
            break;
        }
        for (size_t i = 0; i < (size_t)count; i++, done++) {
            samples[done * 2] = to_sample(block[i * file->channels]);
            samples[done * 2 + 1] = to_sample(block[i * file->channels + file->right_channel]);
        }
    }
    return done;
}

bool pni_sound_file_seek(pni_sound_file* file, size_t frame)
{
    return sf_seek(file->decoder, (sf_count_t)frame, SEEK_SET) >= 0;
}
