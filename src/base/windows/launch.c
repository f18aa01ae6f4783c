// Starting a program. Windows gives it one line, which its C library splits into arguments again.
#include "base/log.h"
#include "base/windows/win32.h"

enum {
    STREAM_COUNT = 3,
};

// Backslashes are themselves, unless a quote follows them. The quotes also keep a "*" from being expanded.
static void add_word(pni_buffer* line, const char* word)
{
    pni_buffer_print(line, "%s\"", line->count > 0 ? " " : "");
    for (const char* at = word; *at; at++) {
        char after = at[strspn(at, "\\")];
        if (*at == '"' || (*at == '\\' && (after == '"' || after == '\0'))) {
            pni_push(*line, '\\');
        }
        pni_push(*line, *at);
    }
    pni_push(*line, '"');
}

// CreateProcess would also look in the current folder, and would have a shell read the words of a batch file.
static bool find_program(const char* name, char path[MAX_PATH], pn_error* error)
{
    if (pni_has_suffix(name, ".bat") || pni_has_suffix(name, ".cmd")) {
        return pni_fail(error, "cannot start %.400s: it is a batch file; name the .exe that it starts", name);
    }
    char* file = pni_format("%s%s", name, pni_has_suffix(name, ".exe") ? "" : ".exe");
    const char* folders = getenv("PATH");
    DWORD length = strpbrk(file, "/\\:") ? GetFullPathNameA(file, MAX_PATH, path, NULL)
                   : folders             ? SearchPathA(folders, file, NULL, MAX_PATH, path, NULL)
                                         : 0;
    free(file);
    return (length > 0 && length < MAX_PATH) ||
           pni_fail(error, "cannot start %.400s: %s", name,
                    pni_windows_error(length ? ERROR_FILENAME_EXCED_RANGE : ERROR_FILE_NOT_FOUND));
}

static HANDLE inheritable(HANDLE stream)
{
    HANDLE self = GetCurrentProcess();
    HANDLE copy;
    if (stream && stream != INVALID_HANDLE_VALUE &&
        DuplicateHandle(self, stream, self, &copy, 0, TRUE, DUPLICATE_SAME_ACCESS)) {
        return copy;
    }
    return CreateFileA("NUL", GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                       &(SECURITY_ATTRIBUTES){sizeof(SECURITY_ATTRIBUTES), NULL, TRUE}, OPEN_EXISTING, 0,
                       NULL);
}

// It inherits its streams and nothing else. Returns 0, or else the cause.
static DWORD create_suspended(const char* program, char* line, const pni_launch* launch,
                              PROCESS_INFORMATION* created)
{
    HANDLE streams[STREAM_COUNT] = {inheritable(launch->input), inheritable(launch->output),
                                    inheritable(launch->errors)};
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    STARTUPINFOEXA start = {{.cb = sizeof start,
                             .dwFlags = STARTF_USESTDHANDLES,
                             .hStdInput = streams[0],
                             .hStdOutput = streams[1],
                             .hStdError = streams[2]},
                            pni_alloc(size)};
    InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size);
    UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, streams,
                              sizeof streams, NULL, NULL);
    DWORD flags = launch->flags | CREATE_SUSPENDED | EXTENDED_STARTUPINFO_PRESENT;
    DWORD cause = CreateProcessA(program, line, NULL, NULL, TRUE, flags, NULL, launch->folder,
                                 &start.StartupInfo, created)
                      ? 0
                      : GetLastError();
    DeleteProcThreadAttributeList(start.lpAttributeList);
    free(start.lpAttributeList);
    for (int i = 0; i < STREAM_COUNT; i++) {
        CloseHandle(streams[i]);
    }
    return cause;
}

// However this process ends, Windows closes the job's handle.
static HANDLE tie_to_this_process(HANDLE process, pni_tie tie)
{
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {0};
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
        (tie == PNI_TIE_FAMILY ? 0 : JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK);
    HANDLE job = CreateJobObjectA(NULL, NULL);
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, process);
    return job;
}

pni_launch pni_launch_defaults(pni_tie tie)
{
    return (pni_launch){GetStdHandle(STD_INPUT_HANDLE), GetStdHandle(STD_OUTPUT_HANDLE),
                        GetStdHandle(STD_ERROR_HANDLE), .tie = tie};
}

bool pni_launch_line(const char* program, const char* line, const pni_launch* launch, pni_child* child,
                     pn_error* error)
{
    char* copy = pni_copy_text(line);
    PROCESS_INFORMATION created;
    DWORD cause = create_suspended(program, copy, launch, &created);
    free(copy);
    if (cause) {
        return pni_fail(error, "cannot start %.400s: %s", program, pni_windows_error(cause));
    }
    child->id = (int)created.dwProcessId;
    child->process = created.hProcess;
    child->job = launch->tie == PNI_TIE_NONE ? NULL : tie_to_this_process(created.hProcess, launch->tie);
    ResumeThread(created.hThread);
    CloseHandle(created.hThread);
    return true;
}

bool pni_launch_words(const char* const* words, const pni_launch* launch, pni_child* child, pn_error* error)
{
    char program[MAX_PATH];
    if (!find_program(words[0], program, error)) {
        return false;
    }
    pni_buffer line = {0};
    for (const char* const* word = words; *word; word++) {
        add_word(&line, word == words ? program : *word);
    }
    bool started = pni_launch_line(program, pni_buffer_finish(&line).data, launch, child, error);
    free(line.items);
    return started;
}

DWORD pni_launch_finish(pni_child* child)
{
    DWORD code = 0;
    WaitForSingleObject(child->process, INFINITE);
    GetExitCodeProcess(child->process, &code);
    CloseHandle(child->process);
    if (child->job) {
        CloseHandle(child->job);
    }
    child->id = 0;
    return code;
}
