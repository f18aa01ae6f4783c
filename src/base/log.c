#include "base/log.h"

#include <stdio.h>

// A message that holds a frame number never repeats to the letter. Past this many different ones from
// one line, the rest are only counted.
enum {
    MESSAGES_PER_PLACE = 20
};

typedef struct pni_log_entry {
    char* text;
    pn_log_level level;
    int64_t count;
} entry;

bool pni_fail_list(pn_error* error, const char* file, int line, const char* format, va_list arguments)
{
    snprintf(error->file, sizeof error->file, "%s", file ? file : "");
    error->line = line;
    vsnprintf(error->message, sizeof error->message, format, arguments);
    return false;
}

bool pni_fail_at(pn_error* error, const char* file, int line, const char* format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    pni_fail_list(error, file, line, format, arguments);
    va_end(arguments);
    return false;
}

bool pni_fail(pn_error* error, const char* format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    pni_fail_list(error, NULL, 0, format, arguments);
    va_end(arguments);
    return false;
}

char* pni_place(const char* file, int line)
{
    if (!file || !file[0]) {
        return pni_copy_text("");
    }
    return line > 0 ? pni_format("%s:%d: ", file, line) : pni_format("%s: ", file);
}

char* pni_make_printable(char* text)
{
    for (char* c = text; *c; c++) {
        if (((unsigned char)*c < ' ' && *c != '\n' && *c != '\t') || *c == '\x7f') {
            *c = '?';
        }
    }
    return text;
}

static void show(const pni_log* log, pn_log_level level, char* text)
{
    pni_make_printable(text);
    if (log->sink) {
        log->sink(log->context, level, text);
    } else {
        fflush(stdout);
        fprintf(stderr, "%s\n", text);
    }
    free(text);
}

static bool place_is_full(pni_log* log, const char* place)
{
    int* count = pni_map_get(&log->by_place, place);
    if (!count) {
        count = pni_alloc(sizeof *count);
        pni_map_set(&log->by_place, place, count);
    }
    if (*count == MESSAGES_PER_PLACE) {
        return true;
    }
    ++*count;
    return false;
}

void pni_log_write(pni_log* log, pn_log_level level, const char* file, int line, const char* message,
                   const char* detail)
{
    bool is_warning = level == PN_LOG_HINT || level == PN_LOG_WARNING || level == PN_LOG_FAULT;
    char* place = file && file[0] ? pni_place(file, line) : pni_copy_text("pinion: ");
    char* text = pni_format("%s%s%s", place, is_warning ? "warning: " : "", message);
    if (level == PN_LOG_NOTE) {
        free(place);
        show(log, level, text);
        return;
    }

    entry* seen = pni_map_get(&log->by_text, text);
    if (!seen && !log->unabridged && level != PN_LOG_ERROR && place_is_full(log, place)) {
        free(text);
        text = pni_format("%sfurther messages from here are not shown", place);
        detail = NULL;
        seen = pni_map_get(&log->by_text, text);
    }
    free(place);
    if (seen) {
        seen->count++;
        free(text);
        return;
    }

    entry* first = pni_alloc(sizeof *first);
    *first = (entry){.text = text, .level = level, .count = 1};
    pni_map_set(&log->by_text, text, first);
    pni_push(log->entries, first);
    show(log, level, detail ? pni_format("%s\n%s", text, detail) : pni_copy_text(text));
}

void pni_log_close(pni_log* log)
{
    for (size_t i = 0; i < log->entries.count; i++) {
        entry* counted = log->entries.items[i];
        if (counted->level == PN_LOG_SCRIPT && counted->count > 1) {
            // The place is enough to find the message above, which is not printed twice.
            const char* place_end = strstr(counted->text, ": ");
            show(log, PN_LOG_NOTE,
                 pni_format("%.*s: this error happened %lld times", (int)(place_end - counted->text),
                            counted->text, (long long)counted->count));
        }
        free(counted->text);
    }
    free(log->entries.items);
    pni_map_free(&log->by_text, free);
    pni_map_free(&log->by_place, free);
}
