// Files and folders. Paths are UTF-8 with forward slashes. Errors name the path that was given.
#pragma once

#include "base/text.h"

#include <stdio.h>

#define PNI_MEBIBYTE ((size_t)1024 * 1024)

/// A file's contents, followed by a zero byte that is not counted. Release `data` with free.
typedef struct pni_bytes {
    char* data;
    size_t size;
} pni_bytes;

/// Contents on their way to a file.
typedef PNI_ARRAY(char) pni_buffer;

void pni_buffer_add(pni_buffer* buffer, const char* data, size_t size);
void pni_buffer_print(pni_buffer* buffer, const char* format, ...) PN_PRINTF(2);
pni_bytes pni_buffer_finish(pni_buffer* buffer);

/// Numbers of up to four bytes, the low one first.
void pni_buffer_add_number(pni_buffer* buffer, uint32_t number, size_t size);
uint32_t pni_read_number(const char* bytes, size_t size);

typedef enum pni_file_kind {
    PNI_FILE_ABSENT,
    PNI_FILE_REGULAR,
    PNI_FILE_FOLDER,
    PNI_FILE_SPECIAL, ///< A pipe, a socket or a device.
} pni_file_kind;

/// Changes whenever its file does.
typedef struct pni_stamp {
    pni_file_kind kind;
    int64_t modified; ///< In nanoseconds.
    int64_t size;
} pni_stamp;

pni_stamp pni_file_stamp(const char* path);
bool pni_stamp_equal(pni_stamp a, pni_stamp b);

/// File times move in steps, so a change straight after another may leave the stamp as it was.
bool pni_stamp_is_recent(pni_stamp stamp);

/// For reading. NULL sets errno.
FILE* pni_file_open(const char* path);

/// Refuses a file of more than `limit` bytes.
bool pni_file_read(const char* path, size_t limit, pni_bytes* bytes, pn_error* error);

/// Those that are not empty, of a file of up to 1 MiB. None if it cannot be read.
pni_names pni_read_lines(const char* path);

/// Makes the folders that lead to the file too.
bool pni_file_write(const char* path, const void* data, size_t size, pn_error* error);

/// Likewise, but the file is at all times either the old one or the new one, and is on the disk when this
/// returns. It keeps its permissions, and a symbolic link to it stays a link.
bool pni_file_replace(const char* path, const void* data, size_t size, pn_error* error);

/// Makes the folders that lead to `to`, and replaces a file that is there.
bool pni_file_move(const char* from, const char* to, pn_error* error);

/// Lets whoever may read the file run it. Not on Windows.
bool pni_file_make_runnable(const char* path, pn_error* error);

/// Makes the folders that lead to a file. Whatever goes wrong shows when the file is opened.
void pni_make_parents(const char* path);

/// Whether both paths lead to one file that exists.
bool pni_same_file(const char* a, const char* b);

/// The names in a folder, in byte order. Empty if it cannot be read.
pni_names pni_folder_list(const char* path);

/// Makes an empty folder in $TMPDIR or /tmp. The caller frees its path. NULL on failure.
char* pni_folder_make_temporary(pn_error* error);

/// Removes what is at the path, with all that it holds. Links are not followed.
void pni_folder_remove(const char* path);

/// Makes the folder the process's current one.
bool pni_folder_enter(const char* path, pn_error* error);

bool pni_path_is_absolute(const char* path);

/// What follows its last slash, or all of it.
const char* pni_path_name(const char* path);

/// The longest start of the path that exists, made absolute and with its links resolved; the caller frees it.
/// `length` gets how much of `path` that is.
char* pni_path_known_part(const char* path, size_t* length);

/// The path as seen from the current folder. The caller frees it.
char* pni_path_absolute(const char* path);
