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

static bool has_name(const char* line, const char* name, bool is_script)
{
    for (const char* at = strstr(line, name); at; at = strstr(at + 1, name)) {
        if (stands_alone(*(at > line ? at - 1 : " "), at[strlen(name)], is_script)) {
            return true;
        }
    }
    return false;
}

// Returns how many lines have it.
static int log_file(ed_project* project, const char* path, const char* name, bool is_script, int room)
{
    pni_bytes bytes;
    if (!pni_project_read(&project->files, path, 16 * PNI_MEBIBYTE, &bytes, &(pn_error){0})) {
        return 0;
    }
    char* wanted = is_script ? pni_copy_text(name) : pni_fold(name);
    int count = 0;
    char* line = bytes.data;
    for (int number = 1; line && count < room; number++) {
        char* end = strchr(line, '\n');
        if (end) {
            *end++ = '\0';
        }
        char* text = is_script ? pni_copy_text(line) : pni_fold(line);
        if (has_name(text, wanted, is_script)) {
            ed_log(project, PN_LOG_WARNING, "%s:%d: this still mentions \"%s\"", path, number, name);
            count++;
        }
        free(text);
        line = end;
    }
    free(wanted);
    free(bytes.data);
    return count;
}

void ed_mentions_log(ed_project* project, const char* path)
{
    static const pni_shelf texts[] = {{.extensions = {".lua", ".c", ".json", ".anim"}},
                                      {.extensions = {".tmx", ".tmj", ".tsx", ".tsj"}},
                                      {.extensions = {".gltf", ".svg"}}};
    const char* start = pni_path_name(path);
    char* name = pni_copy_span(start, strlen(start) - strlen(ed_extension_of(start)));
    bool is_script = pni_path_on_shelf(&pni_script_shelf, path) && pni_shelf_takes(&pni_script_shelf, path);
    ed_listing listing = ed_listing_read(project);
    int room = MAX_LINES;
    for (size_t i = 0; i < listing.count && name[0]; i++) {
        for (size_t j = 0; j < PNI_COUNT(texts); j++) {
            if (room > 0 && pni_shelf_takes(&texts[j], listing.items[i].path)) {
                room -= log_file(project, listing.items[i].path, name, is_script, room);
            }
        }
    }
    if (room == 0) {
        ed_log(project, PN_LOG_WARNING, "further mentions of \"%s\" are not listed", name);
    }
    ed_listing_free(&listing);
    free(name);
}
