// Replacing a file so that it is at all times either the old one or the new one.
#include "base/log.h"
#include "base/system.h"
#include "base/windows/win32.h"

enum {
    LARGEST_WRITE = 1 << 30,
    MOVE_ATTEMPTS = 20,
    MILLISECONDS_BETWEEN = 25,
};

// The functions here that return a DWORD return 0, or else the cause.

// Who may use the file. NULL for a new one, which gets its folder's.
static void* permissions_of(const char* path)
{
    DWORD size = 0;
    GetFileSecurityA(path, DACL_SECURITY_INFORMATION, NULL, 0, &size);
    void* permissions = pni_alloc(size);
    if (!GetFileSecurityA(path, DACL_SECURITY_INFORMATION, permissions, size, &size)) {
        free(permissions);
        return NULL;
    }
    return permissions;
}

static DWORD fill(HANDLE file, const char* data, size_t size)
{
    for (DWORD written = 0; size > 0; data += written, size -= written) {
        if (!WriteFile(file, data, (DWORD)PNI_MIN(size, LARGEST_WRITE), &written, NULL)) {
            return GetLastError();
        }
    }
    return FlushFileBuffers(file) ? 0 : GetLastError();
}

static DWORD write_draft(const char* draft, const char* target, const char* data, size_t size)
{
    SECURITY_ATTRIBUTES security = {sizeof security, permissions_of(target), FALSE};
    HANDLE file = CreateFileA(draft, GENERIC_WRITE, 0, &security, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, NULL);
    DWORD cause = file == INVALID_HANDLE_VALUE ? GetLastError() : fill(file, data, size);
    CloseHandle(file);
    free(security.lpSecurityDescriptor);
    return cause;
}

// A file cannot be replaced while another program reads it, such as a running game or a virus scanner.
static DWORD move_patiently(const char* draft, const char* target)
{
    for (int attempt = 1; !MoveFileExA(draft, target, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
         attempt++) {
        DWORD cause = GetLastError();
        if (attempt == MOVE_ATTEMPTS || (cause != ERROR_ACCESS_DENIED && cause != ERROR_SHARING_VIOLATION)) {
            return cause;
        }
        Sleep(MILLISECONDS_BETWEEN);
    }
    return 0;
}

static DWORD replace(const char* target, const char* data, size_t size)
{
    DWORD attributes = GetFileAttributesA(target);
    if (attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_READONLY) {
        return ERROR_ACCESS_DENIED;
    }
    pni_make_parents(target);
    const char* slash = strrchr(target, '/');
    char* draft = pni_format("%.*s.pinion-%lu-%llx", slash ? (int)(slash - target) + 1 : 0, target,
                             GetCurrentThreadId(), (unsigned long long)pni_fresh_seed());
    DWORD cause = write_draft(draft, target, data, size);
    cause = cause ? cause : move_patiently(draft, target);
    if (cause) {
        DeleteFileA(draft);
    }
    free(draft);
    return cause;
}

bool pni_file_replace(const char* path, const void* data, size_t size, pn_error* error)
{
    pni_file_kind kind = pni_file_stamp(path).kind;
    if (kind == PNI_FILE_FOLDER || kind == PNI_FILE_SPECIAL) {
        return pni_fail_at(error, path, 0, "cannot be written: it is %s",
                           kind == PNI_FILE_FOLDER ? "a folder" : "not a regular file");
    }
    char* target = pni_real_path(path);
    target = target ? target : pni_path_absolute(path);
    DWORD cause = replace(target, data, size);
    free(target);
    return !cause || pni_fail_at(error, path, 0, "cannot be written: %s", pni_windows_error(cause));
}
