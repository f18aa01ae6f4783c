// The name of a file, in text that the editor does not rewrite.
#include "model/listing.h"
#include "model/references.h"
#include "scene/stage.h"

#include <ctype.h>

enum {
    MAX_LINES = 50
};

static bool is_of_word(char character)
{
    return isalnum((unsigned char)character) || character == '_';
}

// Any name but a script's stands in quotes, in a path or a module's name, or in an SVG label.
static bool stands_alone(char before, char after, bool is_script)
{
    if (is_script) {
        return !is_of_word(before) && !is_of_word(after);
    }
    const char* ends = before == '=' ? "\" ,;" : before == '.' ? "\"'" : "\"'/.?#";
    return strchr("\"'/.=", before) && after && strchr(ends, after);
}

typedef struct name {
    char* spelling;
    char* folded; // NULL for a script's, whose letter case counts
} name;

typedef struct search {
    ed_project* project;
    PNI_ARRAY(name) names;
    int room; // in lines
} search;

static void log_name(search* self, const char* path, const char* text, const name* wanted)
{
    const char* word = wanted->folded ? wanted->folded : wanted->spelling;
    const char* counted = text;
    int line = 1;
    int logged = 0;
    for (const char* at = strstr(text, word); at && self->room > 0; at = strstr(at + 1, word)) {
        for (; counted < at; counted++) {
            line += *counted == '\n';
        }
        if (line > logged && stands_alone(*(at > text ? at - 1 : " "), at[strlen(word)], !wanted->folded)) {
            ed_log(self->project, PN_LOG_WARNING, "%s:%d: this still mentions \"%s\"", path, line,
                   wanted->spelling);
            logged = line;
            self->room--;
        }
    }
}

// Line by line, so that one that is not UTF-8 spoils no other.
static char* fold_lines(const char* text)
{
    pni_buffer folded = {0};
    for (size_t length; *text; text += length + (text[length] != '\0')) {
        length = strcspn(text, "\n");
        char* line = pni_copy_span(text, length);
        char* lower = pni_fold(line);
        pni_buffer_print(&folded, "%s\n", lower);
        free(lower);
        free(line);
    }
    return pni_buffer_finish(&folded).data;
}

static void log_file(search* self, const char* path)
{
    pni_bytes bytes;
    if (!pni_project_read(&self->project->files, path, 16 * PNI_MEBIBYTE, &bytes, &(pn_error){0})) {
        return;
    }
    char* folded = fold_lines(bytes.data);
    for (const name* wanted = self->names.items; wanted < self->names.items + self->names.count; wanted++) {
        log_name(self, path, wanted->folded ? folded : bytes.data, wanted);
    }
    free(folded);
    free(bytes.data);
}

static void add_name(search* self, const char* path)
{
    const char* file = pni_path_name(path);
    size_t length = strlen(file) - strlen(ed_extension_of(file));
    bool is_script = pni_path_on_shelf(&pni_script_shelf, path) && pni_shelf_takes(&pni_script_shelf, path);
    if (length > 0) {
        char* spelling = pni_copy_span(file, length);
        name added = {spelling, is_script ? NULL : pni_fold(spelling)};
        pni_push(self->names, added);
    }
}

void ed_mentions_log(ed_project* project, const pni_names* paths)
{
    static const char* const texts[] = {".lua", ".c",   ".json", ".anim", ".tmx", ".tmj",
                                        ".tsx", ".tsj", ".gltf", ".svg",  NULL};
    search self = {project, .room = MAX_LINES};
    for (size_t i = 0; i < paths->count; i++) {
        add_name(&self, paths->items[i]);
    }
    ed_listing listing = ed_listing_read(project);
    for (size_t i = 0; i < listing.count && self.names.count > 0 && self.room > 0; i++) {
        if (pni_has_any_suffix(listing.items[i].path, texts)) {
            log_file(&self, listing.items[i].path);
        }
    }
    if (self.room == 0) {
        ed_log(project, PN_LOG_WARNING, "further mentions are not listed");
    }
    ed_listing_free(&listing);
    for (size_t i = 0; i < self.names.count; i++) {
        free(self.names.items[i].spelling);
        free(self.names.items[i].folded);
    }
    free(self.names.items);
}
