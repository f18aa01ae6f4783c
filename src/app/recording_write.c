#include "app/recording.h"
#include "base/log.h"
#include "base/system_names.h"

#include <errno.h>
#include <stdio.h>
#include <zlib.h>

struct pni_recording_writer {
    char* path;
    FILE* file;
    z_stream packer;
    uLong checksum;
    pni_entry_history history;
    pni_buffer entries; // since the last block
    bool is_over_limit;
};

// `--record` in front of the wrong name must not cost anyone a script.
static bool may_replace(const char* path)
{
    pni_stamp stamp = pni_file_stamp(path);
    FILE* file = stamp.kind == PNI_FILE_REGULAR ? fopen(path, "rb") : NULL;
    if (!file) {
        return true;
    }
    char start[PNI_SIGNATURE_SIZE];
    size_t size = fread(start, 1, sizeof start, file);
    fclose(file);
    return memcmp(start, PNI_RECORDING_SIGNATURE, size) == 0;
}

static bool fail_to_write(const char* path, pn_error* error)
{
    return pni_fail_at(error, path, 0, "cannot be written: %s", strerror(errno));
}

pni_recording_writer* pni_recording_create(const char* path, pn_error* error)
{
    if (!may_replace(path)) {
        pni_fail_at(error, path, 0, "this file is no recording, so it is left alone; record to another");
        return NULL;
    }
    pni_make_parents(path);
    FILE* file = fopen(path, "wb" PNI_NOT_INHERITED);
    if (!file) {
        fail_to_write(path, error);
        return NULL;
    }
    pni_recording_writer* self = pni_alloc(sizeof *self);
    self->path = pni_copy_text(path);
    self->file = file;
    deflateInit(&self->packer, Z_DEFAULT_COMPRESSION);

    pni_buffer start = {0};
    pni_buffer_add(&start, PNI_RECORDING_SIGNATURE, PNI_SIGNATURE_SIZE);
    pni_buffer_add_number(&start, PNI_RECORDING_VERSION, PNI_WORD);
    fwrite(start.items, 1, start.count, file); // a failure shows in the first flush
    free(start.items);
    return self;
}

void pni_recording_add(pni_recording_writer* writer, const pni_entry* entry)
{
    const size_t spare = PNI_MEBIBYTE; // for an entry's numbers, and for what packing may add
    writer->is_over_limit |=
        writer->packer.total_in + writer->entries.count + entry->size > PNI_RECORDING_LIMIT - spare;
    if (!writer->is_over_limit) {
        pni_entry_write(&writer->entries, &writer->history, entry);
    }
}

static pni_buffer pack(pni_recording_writer* self)
{
    pni_buffer packed = {0};
    self->packer.next_in = (Bytef*)self->entries.items;
    self->packer.avail_in = (uInt)self->entries.count;
    do {
        pni_reserve(packed, packed.count + self->entries.count / 2 + BUFSIZ);
        self->packer.next_out = (Bytef*)packed.items + packed.count;
        self->packer.avail_out = (uInt)(packed.capacity - packed.count);
        deflate(&self->packer, Z_SYNC_FLUSH);
        packed.count = packed.capacity - self->packer.avail_out;
    } while (self->packer.avail_out == 0);
    self->entries.count = 0;
    return packed;
}

bool pni_recording_flush(pni_recording_writer* writer, pn_error* error)
{
    if (writer->is_over_limit) {
        return pni_fail_at(error, writer->path, 0, "the recording has reached its limit of %zu MiB unpacked",
                           PNI_RECORDING_LIMIT / PNI_MEBIBYTE);
    }
    pni_buffer packed = pack(writer);
    writer->checksum = crc32_z(writer->checksum, (const Bytef*)packed.items, packed.count);
    pni_buffer head = {0};
    pni_buffer_add_number(&head, (uint32_t)packed.count, PNI_WORD);
    pni_buffer_add_number(&head, (uint32_t)writer->checksum, PNI_WORD);
    pni_buffer_add_number(&head, (uint32_t)crc32_z(0, (const Bytef*)head.items, head.count), PNI_WORD);
    fwrite(head.items, 1, head.count, writer->file);
    fwrite(packed.items, 1, packed.count, writer->file);
    bool written = (fflush(writer->file) == 0 && !ferror(writer->file)) || fail_to_write(writer->path, error);
    free(head.items);
    free(packed.items);
    return written;
}

void pni_recording_close(pni_recording_writer* writer)
{
    fclose(writer->file);
    deflateEnd(&writer->packer);
    free(writer->entries.items);
    free(writer->path);
    free(writer);
}
