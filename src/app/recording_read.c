// All of a recording is checked before any of it is played.
#include "app/recording.h"
#include "base/log.h"

#include <math.h>
#include <zlib.h>

#define DAMAGED "the recording is damaged: "

enum {
    FIRST_BLOCK = PNI_SIGNATURE_SIZE + PNI_WORD,
    MAX_TICK_RATE = 1000000,
    MAX_ARGUMENTS = 100000,
};

static bool check_signature(const pni_bytes* file, pn_error* error)
{
    const size_t before_line_ends = PNI_SIGNATURE_SIZE - 4;
    if (file->size == 0) {
        return pni_fail(error, "the file is empty, so it is no recording");
    }
    if (memcmp(file->data, PNI_RECORDING_SIGNATURE, PNI_MIN(file->size, before_line_ends)) != 0) {
        return pni_fail(error, "this is not a Pinion recording; `pinion run --record F` makes one, and "
                               "scripted input goes to --input");
    }
    if (file->size < FIRST_BLOCK) {
        return pni_fail(error, "the recording was cut off before its start");
    }
    if (memcmp(file->data, PNI_RECORDING_SIGNATURE, PNI_SIGNATURE_SIZE) != 0) {
        return pni_fail(error, DAMAGED "its line ends have been converted, as if it were text");
    }
    uint32_t version = pni_read_number(file->data + PNI_SIGNATURE_SIZE, PNI_WORD);
    return version == PNI_RECORDING_VERSION ||
           pni_fail(error, "the recording has version %lu, and this Pinion reads version %d",
                    (unsigned long)version, PNI_RECORDING_VERSION);
}

static bool unpack(z_stream* unpacker, const char* block, size_t size, pni_buffer* entries, pn_error* error)
{
    unpacker->next_in = (Bytef*)block;
    unpacker->avail_in = (uInt)size;
    do {
        pni_reserve(*entries, entries->count + PNI_MEBIBYTE);
        unpacker->next_out = (Bytef*)entries->items + entries->count;
        unpacker->avail_out = PNI_MEBIBYTE;
        int result = inflate(unpacker, Z_SYNC_FLUSH);
        entries->count += PNI_MEBIBYTE - unpacker->avail_out;
        if (result != Z_OK && result != Z_BUF_ERROR) {
            return pni_fail(error, DAMAGED "it cannot be unpacked");
        }
        if (entries->count > PNI_RECORDING_LIMIT) {
            return pni_fail(error, "the recording unpacks to more than the limit of %zu MiB",
                            PNI_RECORDING_LIMIT / PNI_MEBIBYTE);
        }
    } while (unpacker->avail_out == 0);
    return true;
}

// A machine that loses its power may leave zeros in place of what it had not written yet.
static size_t size_without_zeros(const pni_bytes* file)
{
    size_t size = file->size;
    while (size > FIRST_BLOCK && file->data[size - 1] == 0) {
        size--;
    }
    return size;
}

// A block that goes on past the end of the file is where it was cut. None ends in a zero.
static bool unpack_blocks(z_stream* unpacker, const pni_bytes* file, pni_buffer* entries, pn_error* error)
{
    uLong checksum = 0;
    size_t end = size_without_zeros(file);
    for (size_t at = FIRST_BLOCK; end - at >= PNI_BLOCK_HEAD_SIZE;) {
        const char* head = file->data + at;
        const char* own_checksum = head + PNI_BLOCK_HEAD_SIZE - PNI_WORD;
        size_t size = pni_read_number(head, PNI_WORD);
        bool is_sound = crc32_z(0, (const Bytef*)head, (size_t)(own_checksum - head)) ==
                        pni_read_number(own_checksum, PNI_WORD);
        if (is_sound && size > end - at - PNI_BLOCK_HEAD_SIZE) {
            return true;
        }
        checksum = is_sound ? crc32_z(checksum, (const Bytef*)head + PNI_BLOCK_HEAD_SIZE, size) : 0;
        if (!is_sound || checksum != pni_read_number(head + PNI_WORD, PNI_WORD)) {
            return pni_fail(error, DAMAGED "the block at byte %zu fails its checksum", at);
        }
        if (!unpack(unpacker, head + PNI_BLOCK_HEAD_SIZE, size, entries, error)) {
            return false;
        }
        at += PNI_BLOCK_HEAD_SIZE + size;
    }
    return true;
}

static bool take_start(pni_recording* self, const pni_entry* entry)
{
    self->seed = (uint64_t)entry->numbers[0];
    self->tick_rate = (int)entry->numbers[1];
    self->is_full = entry->numbers[2] != 0;
    self->is_strict = entry->numbers[3] != 0;
    self->build = entry->text;
    return entry->kind == PNI_ENTRY_START && entry->numbers[1] >= 1 && entry->numbers[1] <= MAX_TICK_RATE;
}

// False for an entry that no run could have made.
static bool take_entry(pni_recording* self, const pni_entry* entry)
{
    bool is_step = entry->kind == PNI_ENTRY_TICK || entry->kind == PNI_ENTRY_FRAME;
    self->ticks += entry->kind == PNI_ENTRY_TICK;
    self->quit_tick = is_step && entry->numbers[0] ? self->ticks - 1 : self->quit_tick;
    switch (entry->kind) {
    case PNI_ENTRY_SCENE:
        self->scene = entry->text;
        return true;
    case PNI_ENTRY_ARGUMENT:
        pni_push(self->arguments, entry->text);
        return self->arguments.count <= MAX_ARGUMENTS;
    case PNI_ENTRY_SLOT:
    case PNI_ENTRY_SAVED_SCENE:
        return strlen(entry->text) < entry->size;
    case PNI_ENTRY_FRAME:
        return pni_entry_seconds(entry) >= 0 && isfinite(pni_entry_seconds(entry));
    case PNI_ENTRY_END:
        self->is_cut_short = false;
        return true;
    default:
        return entry->kind != PNI_ENTRY_START;
    }
}

static bool survey(pni_recording* self, pn_error* error)
{
    pni_entry_reader reader = pni_recording_entries(self);
    if (reader.next == reader.end) {
        return pni_fail(error, "the recording was cut off before its start");
    }
    pni_entry entry;
    bool is_sound = pni_entry_read(&reader, &entry) && take_start(self, &entry);
    while (is_sound && self->is_cut_short && reader.next < reader.end) {
        is_sound = pni_entry_read(&reader, &entry) && take_entry(self, &entry);
    }
    return (is_sound && reader.next == reader.end) ||
           pni_fail(error, DAMAGED "what it holds after %lld ticks makes no sense", (long long)self->ticks);
}

bool pni_recording_read(const char* path, pni_recording* recording, pn_error* error)
{
    pni_bytes file;
    if (!pni_file_read(path, PNI_RECORDING_LIMIT, &file, error)) {
        return false;
    }
    z_stream unpacker = {0};
    inflateInit(&unpacker);
    pni_buffer entries = {0};
    pn_error cause;
    bool read = check_signature(&file, &cause) && unpack_blocks(&unpacker, &file, &entries, &cause);
    inflateEnd(&unpacker);
    free(file.data);
    *recording =
        (pni_recording){.entries = pni_buffer_finish(&entries), .quit_tick = -1, .is_cut_short = true};
    if (!read || !survey(recording, &cause)) {
        pni_recording_free(recording);
        return pni_fail_at(error, path, 0, "%s", cause.message);
    }
    return true;
}

void pni_recording_free(pni_recording* recording)
{
    free(recording->entries.data);
    free(recording->arguments.items);
    *recording = (pni_recording){0};
}
