#include "base/log.h"
#include "base/system.h"
#include "base/underlay.h"
#include "base/windows/win32.h"

#include <errno.h>

// Windows counts steps of 100 ns from 1601.
#define STEPS_BEFORE_1970 116444736000000000u

char* pni_use_slashes(char* path)
{
    for (char* at = strchr(path, '\\'); at; at = strchr(at, '\\')) {
        *at = '/';
    }
    return path;
}

HANDLE pni_open_to_ask(const char* path)
{
    return CreateFileA(path, FILE_READ_ATTRIBUTES, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                       NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

static pni_file_kind ask_about(const char* path, BY_HANDLE_FILE_INFORMATION* facts)
{
    HANDLE file = pni_open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE) {
        return PNI_FILE_ABSENT;
    }
    bool is_on_disk = GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, facts);
    CloseHandle(file);
    if (!is_on_disk) {
        return PNI_FILE_SPECIAL;
    }
    return facts->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? PNI_FILE_FOLDER : PNI_FILE_REGULAR;
}

static uint64_t join_halves(DWORD high, DWORD low)
{
    return (uint64_t)high << 32 | low;
}

// The C library's stat has only whole seconds.
pni_stamp pni_disk_stamp(const char* path)
{
    BY_HANDLE_FILE_INFORMATION facts;
    pni_stamp stamp = {ask_about(path, &facts)};
    if (stamp.kind == PNI_FILE_REGULAR || stamp.kind == PNI_FILE_FOLDER) {
        uint64_t steps =
            join_halves(facts.ftLastWriteTime.dwHighDateTime, facts.ftLastWriteTime.dwLowDateTime);
        stamp.modified = (int64_t)((steps - STEPS_BEFORE_1970) * 100);
        stamp.size = (int64_t)join_halves(facts.nFileSizeHigh, facts.nFileSizeLow);
    }
    return stamp;
}

void pni_disk_make_folder(const char* path)
{
    CreateDirectoryA(path, NULL);
}

bool pni_disk_rename(const char* from, const char* to)
{
    if (MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING)) {
        return true;
    }
    DWORD cause = GetLastError();
    errno = cause == ERROR_FILE_NOT_FOUND || cause == ERROR_PATH_NOT_FOUND ? ENOENT
            : cause == ERROR_NOT_SAME_DEVICE                               ? EXDEV
            : cause == ERROR_SHARING_VIOLATION                             ? EBUSY
            : cause == ERROR_ACCESS_DENIED                                 ? EACCES
                                                                           : EINVAL;
    return false;
}

static bool identify(const char* path, BY_HANDLE_FILE_INFORMATION* facts)
{
    pni_file_kind kind = ask_about(path, facts);
    return kind == PNI_FILE_REGULAR || kind == PNI_FILE_FOLDER;
}

bool pni_same_file(const char* a, const char* b)
{
    BY_HANDLE_FILE_INFORMATION first;
    BY_HANDLE_FILE_INFORMATION second;
    return identify(a, &first) && identify(b, &second) &&
           first.dwVolumeSerialNumber == second.dwVolumeSerialNumber &&
           first.nFileIndexHigh == second.nFileIndexHigh && first.nFileIndexLow == second.nFileIndexLow;
}

static char* temporary_parent(void)
{
    const char* chosen = getenv("TMPDIR");
    if (chosen && pni_path_is_absolute(chosen)) {
        return pni_use_slashes(pni_format("%s/", chosen));
    }
    char usual[MAX_PATH + 1] = {0};
    GetTempPathA(sizeof usual, usual);
    return pni_use_slashes(pni_copy_text(usual));
}

char* pni_folder_make_temporary(pn_error* error)
{
    char* parent = temporary_parent();
    char* path = NULL;
    DWORD cause = ERROR_ALREADY_EXISTS;
    for (uint32_t number = (uint32_t)pni_fresh_seed(); cause == ERROR_ALREADY_EXISTS; number++) {
        free(path);
        path = pni_format("%spinion-%08x", parent, number);
        cause = CreateDirectoryA(path, NULL) ? 0 : GetLastError();
    }
    if (cause) {
        pni_fail_at(error, parent, 0, "cannot take a temporary folder: %s; set TMPDIR",
                    pni_windows_error(cause));
        free(path);
        path = NULL;
    }
    free(parent);
    return path;
}

void pni_folder_remove(const char* path)
{
    DWORD attributes = GetFileAttributesA(path);
    if (attributes & FILE_ATTRIBUTE_READONLY) {
        SetFileAttributesA(path, FILE_ATTRIBUTE_NORMAL);
    }
    if (!(attributes & FILE_ATTRIBUTE_DIRECTORY)) {
        DeleteFileA(path);
        return;
    }
    pni_names names = attributes & FILE_ATTRIBUTE_REPARSE_POINT ? (pni_names){0} : pni_folder_list(path);
    for (size_t i = 0; i < names.count; i++) {
        char* entry = pni_format("%s/%s", path, names.items[i]);
        pni_folder_remove(entry);
        free(entry);
    }
    pni_names_free(&names);
    RemoveDirectoryA(path);
}

static bool is_slash(char character)
{
    return character == '/' || character == '\\';
}

// "C:name" is relative to that drive's own current folder, so it cannot be joined to another either.
size_t pni_path_root_length(const char* path)
{
    if ((path[0] | ' ') >= 'a' && (path[0] | ' ') <= 'z' && path[1] == ':') {
        return strlen("C:") + is_slash(path[2]);
    }
    if (!is_slash(path[0]) || !is_slash(path[1])) {
        return is_slash(path[0]);
    }
    const char* end = path + strlen("//");
    for (int names = 0; names < 2; names++) {
        end += strcspn(end, PNI_SLASHES);
        end += *end != '\0';
    }
    return (size_t)(end - path);
}

// Windows answers with \\?\C:\name or \\?\UNC\server\name.
char* pni_real_path(const char* path)
{
    static const char local[] = "//?/";
    static const char remote[] = "//?/UNC/";
    HANDLE file = pni_open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE) {
        return NULL;
    }
    char real[4 * MAX_PATH];
    DWORD length = GetFinalPathNameByHandleA(file, real, sizeof real, FILE_NAME_NORMALIZED);
    CloseHandle(file);
    if (length == 0 || length >= sizeof real) {
        return pni_path_absolute(path); // as for a device, and on some virtual disks
    }
    pni_use_slashes(real);
    return strncmp(real, remote, strlen(remote)) == 0 ? pni_format("//%s", real + strlen(remote))
                                                      : pni_copy_text(real + strlen(local));
}

char* pni_path_absolute(const char* path)
{
    const char* wanted = path[0] ? path : "./";
    char full[4 * MAX_PATH];
    DWORD length = GetFullPathNameA(wanted, sizeof full, full, NULL);
    return pni_use_slashes(pni_copy_text(length > 0 && length < sizeof full ? full : path));
}
