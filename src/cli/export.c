// pinion export. All but the game's own files and C code is copied from the kit that cmake/Export.cmake
// makes.
#include "base/log.h"
#include "base/process.h"
#include "cli/check.h"
#include "cli/export/contents.h"
#include "cli/export/folder.h"
#include "cli/export/omissions.h"
#include "cli/native.h"
#include "cli/player/player.h"
#include "scene/save_slots.h"

#include <string.h>

enum {
    OUT,
    SERVER,
    OPTION_COUNT
};

static const pni_option options[OPTION_COUNT + 1] = {
    [OUT] = {"-o", "OUT", "The folder to write. It is new, empty or an earlier export."},
    [SERVER] = {"--server", NULL, "For a dedicated server: no window, OpenGL or sound."},
};

typedef struct exporter {
    const char* kind; // "game" or "server"
    char* home;
    char* kit;
    char* project; // the name of its folder
    char* program;
    bool is_native;
    pni_contents contents;
    pni_export_folder out;
    pn_error error;
} exporter;

static bool copy_in(exporter* self, const char* name, const char* source)
{
    char* path = pni_export_add(&self->out, name);
    pni_bytes bytes = {0};
    bool copied = pni_file_read(source, SIZE_MAX, &bytes, &self->error) &&
                  pni_file_write(path, bytes.data, bytes.size, &self->error) &&
                  (name != self->program || pni_file_make_runnable(path, &self->error));
    free(bytes.data);
    free(path);
    return copied;
}

static pni_names read_kit_list(const exporter* self, const char* part, const char* extension)
{
    char* path = pni_format("%s/%s.%s", self->kit, part, extension);
    pni_names lines = pni_read_lines(path);
    free(path);
    return lines;
}

static bool has_part(const exporter* self, const char* part)
{
    pni_names names = read_kit_list(self, part, "files");
    bool has_any = names.count > 0;
    pni_names_free(&names);
    return has_any;
}

static bool add_part(exporter* self, const char* part)
{
    pni_names names = read_kit_list(self, part, "files");
    bool added = true;
    for (size_t i = 0; i < names.count && added; i++) {
        char* source = pni_format("%s/%s", self->kit, names.items[i]);
        added = pni_export_has(&self->out, names.items[i]) || copy_in(self, names.items[i], source);
        free(source);
    }
    pni_names_free(&names);
    return added;
}

static bool add_libraries(exporter* self)
{
    if (self->contents.has_physics3d && !has_part(self, "physics3d")) {
        fputs("pinion: warning: the game may use 3D physics, but this engine was built without Jolt\n",
              stderr);
    }
    return add_part(self, self->kind) && (!self->contents.has_sound || add_part(self, "sound")) &&
           (!self->contents.has_physics3d || add_part(self, "physics3d"));
}

// A line of ldd's, such as "\tlibfoo.so.1 => /usr/lib/libfoo.so.1 (0x7f00)".
static bool add_linked_library(exporter* self, char* line, const pni_names* assumed)
{
    char* arrow = strstr(line, " => ");
    if (!arrow) {
        return true;
    }
    *arrow = '\0';
    const char* library = line + strspn(line, "\t ");
    for (size_t i = 0; i < assumed->count; i++) {
        if (strncmp(library, assumed->items[i], strlen(assumed->items[i])) == 0) {
            return true;
        }
    }
    char* path = arrow + strlen(" => ");
    char* address = strrchr(path, '(');
    if (!address) {
        return pni_fail(&self->error, "the game's C code needs %.200s, which is not on LD_LIBRARY_PATH",
                        library);
    }
    address[-1] = '\0';
    char* name = pni_format("lib/%s", library);
    bool is_new = !strchr(library, '/') && !pni_export_has(&self->out, name);
    if (is_new) {
        fprintf(stderr, "pinion: note: the game's C code brings %s along; add its licence to licenses/\n",
                library);
    }
    bool added = !is_new || copy_in(self, name, path);
    free(name);
    return added;
}

static bool add_linked_libraries(exporter* self)
{
    char* program = pni_format("%s/%s", self->out.stage, self->program);
    char* report = pni_format("%s.libraries", self->out.stage);
    const char* words[] = {"sh", "-c", "ldd \"$1\" >\"$2\"", "sh", program, report, NULL};
    bool added = pni_process_run(words, &self->error);
    pni_names lines = pni_read_lines(report);
    pni_names assumed = read_kit_list(self, self->kind, "assumed");
    for (size_t i = 0; i < lines.count && added; i++) {
        added = add_linked_library(self, lines.items[i], &assumed);
    }
    pni_names_free(&assumed);
    pni_names_free(&lines);
    free(report);
    free(program);
    return added;
}

static bool add_program(exporter* self)
{
    char* source = self->is_native ? pni_native_build_player(self->kit, self->kind, &self->error)
                                   : pni_format("%s/%s", self->kit, self->kind);
    bool added =
        source && copy_in(self, self->program, source) && (!self->is_native || add_linked_libraries(self));
    free(source);
    return added;
}

static bool add_archive(exporter* self)
{
    char* path = pni_export_add(&self->out, PNI_ARCHIVE_FILE);
    bool added = pni_contents_pack(&self->contents, self->project, path, &self->error);
    free(path);
    return added;
}

// One that is easy to type, and that nothing else at the top of an export has.
static char* name_program(const char* project)
{
    static const char* const taken[] = {"", "lib", "licenses", "resources", PNI_ARCHIVE_FILE};
    char* name = pni_copy_span(project, pni_utf8_fit(project, 200));
    for (size_t i = 0; name[i]; i++) {
        bool is_plain =
            name[i] & 0x80 || strchr(PNI_IDENTIFIER_CHARACTERS, name[i]) || (i > 0 && strchr(".-", name[i]));
        name[i] = is_plain ? name[i] : '_';
    }
    for (size_t i = 0; i < PNI_COUNT(taken); i++) {
        if (pni_same_word(name, taken[i])) {
            free(name);
            return pni_copy_text("game");
        }
    }
    return name;
}

static bool find_kit(exporter* self)
{
    if (!pni_native_kit) {
        return pni_fail(&self->error, "only `pinion` itself can export");
    }
    self->home = pni_process_home(&self->error);
    if (!self->home) {
        return false;
    }
    const char* archive = pni_native_kit->archives[0];
    const char* slash = strrchr(archive, '/');
    self->kit = pni_format("%s/%.*sexport", self->home, slash ? (int)(slash + 1 - archive) : 0, archive);
    return has_part(self, self->kind) ||
           pni_fail_at(&self->error, self->kit, 0, "there is nothing here to export a %s with; %s",
                       self->kind,
                       has_part(self, "server") ? "this engine was built without rendering, so give --server"
                                                : "run `make`, or install Pinion again");
}

// Only the project's own program knows its C components. This one still has to learn which files are used.
static bool check(exporter* self)
{
    char* program = pni_format("%s/pinion", self->home);
    pni_names used = {0};
    bool is_sound =
        !self->is_native || pni_process_run((const char*[]){program, "check", NULL}, &self->error);
    is_sound = is_sound && pni_check(self->is_native, &used).errors == 0;
    bool passed = is_sound ? pni_contents_find(&used, &self->contents, &self->error)
                           : pni_fail(&self->error, "the game has errors, so nothing was exported");
    if (passed) {
        pni_warn_of_omissions(&self->contents.paths);
    }
    pni_names_free(&used);
    free(program);
    return passed;
}

// The next export would pack this one.
static bool is_clear_of_resources(exporter* self, const char* folder)
{
    pni_project project = {0};
    char* resources = pni_project_resolve(&project, "resources");
    size_t length;
    char* known = pni_path_known_part(folder, &length);
    bool is_inside = false;
    for (char* slash; resources && !is_inside && (slash = strrchr(known, '/')); *slash = '\0') {
        is_inside = pni_same_file(known, resources);
    }
    free(known);
    free(resources);
    pni_project_free(&project);
    return !is_inside || pni_fail_at(&self->error, folder, 0, "an export cannot go into resources/");
}

static void report(const exporter* self, const char* folder)
{
    double size = 0;
    for (size_t i = 0; i < self->out.files.count; i++) {
        char* path = pni_format("%s/%s", self->out.path, self->out.files.items[i]);
        size += (double)pni_file_stamp(path).size;
        free(path);
    }
    char* written = pni_format("%s/resources", self->out.path);
    if (pni_file_stamp(written).kind != PNI_FILE_ABSENT) {
        fprintf(stderr,
                "%s: warning: the game reads these files before its archive; delete them unless they are to "
                "ship\n",
                written);
    }
    free(written);
    printf("Exported %.1f MB. The program is %s%s%s\n", size / 1e6, folder,
           pni_has_suffix(folder, "/") ? "" : "/", self->program);
}

static bool export_project(exporter* self, const char* project, const char* folder)
{
    if (!pni_folder_enter(project ? project : ".", &self->error) || !is_clear_of_resources(self, folder)) {
        return false;
    }
    self->project = pni_project_name(&(pni_project){0});
    self->program = name_program(self->project);
    self->is_native = pni_native_has_code(".");
    return check(self) && pni_export_open(&self->out, folder, &self->error) && add_archive(self) &&
           add_libraries(self) && add_program(self) && pni_export_commit(&self->out, &self->error);
}

static int run(const pni_invocation* invocation)
{
    const char* given = invocation->values[OUT];
    if (!given) {
        return pni_usage_error(invocation->command, "-o OUT is missing: the folder to write");
    }
    exporter self = {.kind = invocation->values[SERVER] ? "server" : "game"};
    char* folder = pni_path_absolute(given);
    bool exported = find_kit(&self) && pni_export_may_take(given, &self.error) &&
                    export_project(&self, invocation->folder, folder);
    if (exported) {
        report(&self, given);
    }
    pni_export_close(&self.out);
    pni_names_free(&self.contents.paths);
    char* texts[] = {folder, self.home, self.kit, self.project, self.program};
    for (size_t i = 0; i < PNI_COUNT(texts); i++) {
        free(texts[i]);
    }
    return exported ? 0 : pni_command_failed(&self.error);
}

const pni_command pni_export_command = {
    .name = "export",
    .usage = "[DIR] -o OUT [--server]",
    .doc = "Checks the game, and writes a folder that plays it on a machine without Pinion.",
    .options = options,
    .run = run,
};
