#include "model/log.h"

#include "base/log.h"

#include <ctype.h>
#include <string.h>

enum {
    LONGEST_PATH = 255,
};

static void drop_lines(ed_project* project, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        free(project->log.items[i].text);
    }
    project->log.count -= count;
    project->lines_dropped += count;
    for (size_t i = 0; i < project->log.count; i++) {
        project->log.items[i] = project->log.items[i + count];
    }
}

void ed_log_clear(ed_project* project)
{
    drop_lines(project, project->log.count);
}

void ed_log_line(ed_project* project, pn_log_level level, const char* source, const char* text, size_t size)
{
    if (project->log.count == ED_MOST_LINES) {
        drop_lines(project, ED_MOST_LINES / 10);
    }
    size -= size > 0 && text[size - 1] == '\r';
    ed_line line = {level, size > ED_LONGEST_LINE
                               ? pni_format("%.*s\u2026", (int)pni_utf8_fit(text, ED_LONGEST_LINE), text)
                               : pni_copy_span(text, size)};
    pni_make_printable(line.text);
    memcpy(line.source, source, PNI_MIN(strlen(source), sizeof line.source - 1));
    pni_push(project->log, line);
}

void ed_log(ed_project* project, pn_log_level level, const char* format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char* text = pni_format_list(format, arguments);
    va_end(arguments);
    const char* rest = text;
    do {
        size_t size = strcspn(rest, "\n");
        ed_log_line(project, level, "", rest, size);
        rest += size + (rest[size] == '\n');
    } while (*rest);
    free(text);
}

void ed_log_error(ed_project* project, const pn_error* error)
{
    char* place = error->file[0] ? pni_place(error->file, error->line) : NULL;
    ed_log(project, PN_LOG_ERROR, "%s%s", place ? place : "", error->message);
    free(place);
}

pn_log_level ed_level_of(const char* text)
{
    if (strstr(text, ": warning: ")) {
        return PN_LOG_WARNING;
    }
    bool is_about_file = strncmp(text, "resources/", strlen("resources/")) == 0 && strstr(text, ": ") &&
                         !strstr(text, ": note: ");
    return is_about_file || strstr(text, " error: ") ? PN_LOG_ERROR : PN_LOG_NOTE;
}

// A name may hold spaces, so each start of a word before the colon is tried, the longest first.
static char* file_before(ed_project* project, const char* text, size_t colon)
{
    for (size_t start = colon - PNI_MIN(colon, LONGEST_PATH); start < colon; start++) {
        if (start > 0 && !strchr(" \t\"'(<[", text[start - 1])) {
            continue;
        }
        char* name = pni_copy_span(text + start, colon - start);
        char* path = pni_project_resolve(&project->files, name);
        free(name);
        if (path && pni_project_stamp(&project->files, path).kind == PNI_FILE_REGULAR) {
            return path;
        }
        free(path);
    }
    return NULL;
}

char* ed_place_in(ed_project* project, const char* text, int* line)
{
    for (const char* colon = text; (colon = strchr(colon, ':')); colon++) {
        long number = isdigit((unsigned char)colon[1]) ? strtol(colon + 1, NULL, 10) : 0;
        char* path = number > 0 ? file_before(project, text, (size_t)(colon - text)) : NULL;
        if (path) {
            *line = (int)PNI_MIN(number, INT32_MAX);
            return path;
        }
    }
    return NULL;
}

// How many of the items start on this line or before it.
static size_t count_up_to(const pni_value* value, int line)
{
    size_t count = 0;
    while (value->kind >= PNI_LIST && count < value->count && value->items[count].line <= line) {
        count++;
    }
    return count;
}

// An entry's own `line` is of the file as it was read, so this goes by the text as it is.
ed_actor* ed_actor_at_line(const ed_scene* scene, int line)
{
    const ed_entry* entry = scene->document->root;
    const pni_value* value = ed_document_value(scene->document);
    while (entry && value && (value->line < line || !entry->parent)) {
        const pni_value* list = pni_value_member(value, ed_entry_list_key(entry));
        size_t members = count_up_to(value, line);
        size_t count = list && members && list == &value->items[members - 1] ? count_up_to(list, line) : 0;
        if (count == 0) {
            break;
        }
        value = &list->items[count - 1];
        entry = entry->first;
        while (entry && --count > 0) {
            entry = entry->next;
        }
    }
    for (size_t i = 0; entry && i < entry->actors.count; i++) {
        if (entry->actors.items[i]->entity && !ed_actor_is_born(entry->actors.items[i])) {
            return entry->actors.items[i];
        }
    }
    return NULL;
}
