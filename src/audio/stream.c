#include "audio/stream.h"

#include "assets/sound_file.h"

enum {
    CHUNKS_PER_SECOND = 8,
    QUEUE_LENGTH = 12,
    FIRST_CHUNKS = 2, // decoded by whoever starts the stream
};

typedef struct chunk {
    ALuint buffers[PNI_SIDES];
    size_t first_frame;
} chunk;

struct pni_stream {
    pni_sound_file file;
    ALuint sources[PNI_SIDES];
    chunk queue[QUEUE_LENGTH]; // a ring
    size_t oldest, queued;
    size_t next_frame;
    bool loop;
    bool is_broken;
    size_t chunk_frames;
    int16_t samples[];
};

void pni_fill_sides(const ALuint buffers[PNI_SIDES], const int16_t* samples, size_t frames, int rate)
{
    size_t count = frames * PNI_SIDES;
    int16_t* one_side = pni_alloc(count * sizeof *one_side);
    for (size_t side = 0; side < PNI_SIDES; side++) {
        for (size_t i = 0; i < count; i++) {
            one_side[i] = (int16_t)(i % PNI_SIDES == side ? samples[i] : 0);
        }
        alBufferData(buffers[side], AL_FORMAT_STEREO16, one_side, (ALsizei)(count * sizeof *one_side), rate);
    }
    free(one_side);
}

ALint pni_source_number(ALuint source, ALenum property)
{
    ALint number = 0;
    alGetSourcei(source, property, &number);
    return number;
}

static chunk* chunk_at(pni_stream* self, size_t index)
{
    return &self->queue[(self->oldest + index) % QUEUE_LENGTH];
}

static void seek(pni_stream* self, size_t frame)
{
    self->next_frame = frame;
    self->is_broken = !pni_sound_file_seek(&self->file, frame);
}

static size_t decode(pni_stream* self)
{
    return self->is_broken ? 0 : pni_sound_file_read(&self->file, self->samples, self->chunk_frames);
}

static void add_chunk(pni_stream* self)
{
    size_t frames = decode(self);
    if (frames == 0 && self->loop && self->next_frame > 0) {
        seek(self, 0);
        frames = decode(self);
    }
    if (frames == 0) {
        return;
    }
    chunk* added = chunk_at(self, self->queued++);
    added->first_frame = self->next_frame;
    self->next_frame += frames;
    pni_fill_sides(added->buffers, self->samples, frames, self->file.rate);
    for (int side = 0; side < PNI_SIDES; side++) {
        alSourceQueueBuffers(self->sources[side], 1, &added->buffers[side]);
    }
}

static void empty_queue(pni_stream* self)
{
    alSourceRewindv(PNI_SIDES, self->sources);
    for (int side = 0; side < PNI_SIDES; side++) {
        alSourcei(self->sources[side], AL_BUFFER, 0);
    }
    self->queued = 0;
}

static void drop_played_chunks(pni_stream* self)
{
    if (pni_source_number(self->sources[0], AL_SOURCE_STATE) == AL_STOPPED) {
        empty_queue(self);
        return;
    }
    ALint left = pni_source_number(self->sources[0], AL_BUFFERS_PROCESSED);
    ALint right = pni_source_number(self->sources[1], AL_BUFFERS_PROCESSED);
    for (ALint played = PNI_MIN(left, right); played > 0; played--) {
        for (int side = 0; side < PNI_SIDES; side++) {
            alSourceUnqueueBuffers(self->sources[side], 1, &(ALuint){0});
        }
        self->oldest++;
        self->queued--;
    }
}

bool pni_stream_feed(pni_stream* stream, bool paused)
{
    drop_played_chunks(stream);
    for (int i = stream->queued == 0 ? FIRST_CHUNKS : 1; i > 0 && stream->queued < QUEUE_LENGTH; i--) {
        add_chunk(stream);
    }
    if (!paused && stream->queued > 0 &&
        pni_source_number(stream->sources[0], AL_SOURCE_STATE) == AL_INITIAL) {
        alSourcePlayv(PNI_SIDES, stream->sources);
    }
    return stream->queued > 0;
}

pni_stream* pni_stream_open(const pni_sound* sound, size_t frame, const ALuint sources[PNI_SIDES], bool loop)
{
    // The cache reports a broken file when it next looks at it.
    pni_sound_file file;
    if (!pni_sound_file_open(&file, sound->path, &(pn_error){0})) {
        return NULL;
    }
    size_t chunk_frames = (size_t)sound->rate / CHUNKS_PER_SECOND + 1;
    pni_stream* self = pni_alloc(sizeof *self + chunk_frames * PNI_SIDES * sizeof(int16_t));
    self->file = file;
    self->loop = loop;
    self->chunk_frames = chunk_frames;
    memcpy(self->sources, sources, sizeof self->sources);
    for (size_t i = 0; i < QUEUE_LENGTH; i++) {
        alGenBuffers(PNI_SIDES, self->queue[i].buffers);
    }
    if (frame > 0) {
        seek(self, frame);
    }
    empty_queue(self);
    pni_stream_feed(self, false);
    return self;
}

void pni_stream_close(pni_stream* stream)
{
    empty_queue(stream);
    for (size_t i = 0; i < QUEUE_LENGTH; i++) {
        alDeleteBuffers(PNI_SIDES, stream->queue[i].buffers);
    }
    pni_sound_file_close(&stream->file);
    free(stream);
}

static bool has_queued_a_repeat(pni_stream* self)
{
    for (size_t i = 1; i < self->queued; i++) {
        if (chunk_at(self, i)->first_frame == 0) {
            return true;
        }
    }
    return false;
}

void pni_stream_set_loop(pni_stream* stream, bool loop)
{
    stream->loop = loop;
    drop_played_chunks(stream);

    // OpenAL takes back no buffer that is yet to play, so the queue starts again from what is being heard.
    if (!loop && has_queued_a_repeat(stream)) {
        size_t heard = (size_t)pni_source_number(stream->sources[0], AL_SAMPLE_OFFSET);
        seek(stream, chunk_at(stream, 0)->first_frame + heard);
        empty_queue(stream);
    }
}
