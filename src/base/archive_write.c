#include "base/archive.h"
#include "base/log.h"

#include <errno.h>
#include <minizip/zip.h>

struct pni_archive_writer {
    zipFile zip;
    char* path;
};

static bool fail_to_write(const char* path, pn_error* error)
{
    return pni_fail_at(error, path, 0, "cannot be written: %s", strerror(errno));
}

pni_archive_writer* pni_archive_create(const char* path, pn_error* error)
{
    zipFile zip = zipOpen64(path, APPEND_STATUS_CREATE);
    if (!zip) {
        fail_to_write(path, error);
        return NULL;
    }
    pni_archive_writer* archive = pni_alloc(sizeof *archive);
    *archive = (pni_archive_writer){zip, pni_copy_text(path)};
    return archive;
}

static bool begin_member(pni_archive_writer* archive, const char* name)
{
    enum {
        STORED = 0,
        MADE_ON_UNIX = 3 << 8,
        NAME_IS_UTF8 = 1 << 11,
    };
    uLong mode = pni_has_suffix(name, "/") ? 040755 : 0100644;
    zip_fileinfo info = {.tmz_date = {.tm_mday = 1, .tm_year = 1980}, .external_fa = mode << 16};
    return zipOpenNewFileInZip4_64(archive->zip, name, &info, NULL, 0, NULL, 0, NULL, STORED, 0, false,
                                   -MAX_WBITS, DEF_MEM_LEVEL, Z_DEFAULT_STRATEGY, NULL, 0, MADE_ON_UNIX,
                                   NAME_IS_UTF8, false) == ZIP_OK;
}

bool pni_archive_add_text(pni_archive_writer* archive, const char* name, const char* text, pn_error* error)
{
    return (begin_member(archive, name) &&
            zipWriteInFileInZip(archive->zip, text, (unsigned)strlen(text)) == ZIP_OK &&
            zipCloseFileInZip(archive->zip) == ZIP_OK) ||
           fail_to_write(archive->path, error);
}

static bool copy_member(pni_archive_writer* archive, FILE* file)
{
    char block[BUFSIZ];
    for (size_t size; (size = fread(block, 1, sizeof block, file)) > 0;) {
        if (zipWriteInFileInZip(archive->zip, block, (unsigned)size) != ZIP_OK) {
            return false;
        }
    }
    return !ferror(file) && zipCloseFileInZip(archive->zip) == ZIP_OK;
}

bool pni_archive_add(pni_archive_writer* archive, const char* name, const char* path, pn_error* error)
{
    if (pni_has_suffix(name, "/")) {
        return pni_archive_add_text(archive, name, "", error);
    }
    FILE* file = pni_file_open(path);
    bool added = file && begin_member(archive, name) && copy_member(archive, file);
    if (!file || ferror(file)) {
        pni_fail_at(error, path, 0, "cannot be read: %s", strerror(errno));
    } else if (!added) {
        fail_to_write(archive->path, error);
    }
    if (file) {
        fclose(file);
    }
    return added;
}

bool pni_archive_finish(pni_archive_writer* archive, pn_error* error)
{
    bool closed = zipClose(archive->zip, NULL) == ZIP_OK;
    if (!closed && error) {
        fail_to_write(archive->path, error);
    }
    free(archive->path);
    free(archive);
    return closed && error;
}
