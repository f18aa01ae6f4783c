// Building a project's program. The compiler runs in the project's folder, so its messages name files as the
// engine's do, and the project can be moved without a rebuild.
#include "cli/native.h"

#include "base/file.h"
#include "base/log.h"
#include "base/process.h"
#include "base/system_names.h"
#include "cli/describe/compile_commands.h"
#include "cli/describe/refresh.h"
#include "cli/native_step.h"

#include <stdio.h>

#define SOURCES "system"
#define OUTPUTS ".pinion"
#define PLUGIN_LIST OUTPUTS "/plugins.c"
#define PROGRAM OUTPUTS "/game" PNI_PROGRAM_SUFFIX

#define SOURCE_LIMIT (256 * PNI_MEBIBYTE)

typedef struct builder {
    char* home;        // where the kit's paths start
    pni_names sources; // without the folder and the ".c"
    pni_names objects;
    pn_error error;
} builder;

static pni_names list_sources(const char* project)
{
    char* folder = pni_format("%s/" SOURCES, project);
    pni_names files = pni_folder_list(folder);
    pni_names sources = {0};
    for (size_t i = 0; i < files.count; i++) {
        const char* name = files.items[i];
        const char* extension = strrchr(name, '.');
        // Editors and archivers leave hidden files, such as .#player.c.
        if (name[0] != '.' && extension && strcmp(extension, ".c") == 0) {
            pni_push(sources, pni_copy_span(name, (size_t)(extension - name)));
        }
    }
    pni_names_free(&files);
    free(folder);
    return sources;
}

static pni_step compiler_step(const char* output)
{
    pni_step step = {.output = output};
    pni_step_add_all(&step, getenv("CC"));
    if (step.words.count == 0) {
        pni_step_add(&step, "cc");
    }
    return step;
}

static bool compile(builder* self, const char* source, char* object)
{
    pni_push(self->objects, object);
    char* headers = pni_format("-I%s/%s", self->home, pni_native_kit->headers);
    pni_step step = compiler_step(object);
    step.lists_includes = true;
    // A call of an undeclared function would otherwise link, and lose half of the pointer that it returns.
    pni_step_add_all(&step, "-c -O2 -g -Wall -Werror=implicit-function-declaration");
    pni_step_add_all(&step, pni_native_kit->compile_flags);
    pni_step_add(&step, headers);
    pni_step_add_all(&step, getenv("CFLAGS"));
    pni_step_add_input(&step, source);
    free(headers);
    return pni_step_finish(&step, &self->error);
}

// Goes on after a failure, so that one run shows the faults of every file.
static bool compile_sources(builder* self)
{
    char* headers = pni_format("%s/%s", self->home, pni_native_kit->headers);
    bool succeeded = pni_compile_commands_write(&self->sources, headers, &self->error);
    free(headers);
    for (size_t i = 0; i < self->sources.count; i++) {
        char* source = pni_format(SOURCES "/%s.c", self->sources.items[i]);
        succeeded &= compile(self, source, pni_format(OUTPUTS "/" SOURCES "/%s.o", self->sources.items[i]));
        free(source);
    }
    return succeeded;
}

static bool has_identifier(const char* text, const char* identifier)
{
    while (*text) {
        size_t length = strspn(text, PNI_IDENTIFIER_CHARACTERS);
        if (length == strlen(identifier) && memcmp(text, identifier, length) == 0) {
            return true;
        }
        text += PNI_MAX(length, 1);
    }
    return false;
}

// A file that has no plugin of its name is a helper of the others.
static bool has_plugin(const char* name)
{
    char* path = pni_format(SOURCES "/%s.c", name);
    char* symbol = pni_format("%s_plugin", name);
    pni_bytes source = {0};
    pn_error ignored; // the compiler has just read it
    bool read = pni_file_read(path, SOURCE_LIMIT, &source, &ignored);
    bool found = read && has_identifier(source.data, symbol);
    if (read && !found && has_identifier(source.data, "pn_plugin")) {
        fprintf(stderr, "%s: note: it has no `const pn_plugin %s`, so no plugin is added for it\n", path,
                symbol);
    }
    free(source.data);
    free(symbol);
    free(path);
    return found;
}

static bool write_plugin_list(builder* self)
{
    char* declarations = pni_copy_text("");
    char* addresses = pni_copy_text("");
    for (size_t i = 0; i < self->sources.count; i++) {
        const char* name = self->sources.items[i];
        if (has_plugin(name)) {
            char* more_declarations = pni_format("%sextern const pn_plugin %s_plugin;\n", declarations, name);
            char* more_addresses = pni_format("%s&%s_plugin, ", addresses, name);
            free(declarations);
            free(addresses);
            declarations = more_declarations;
            addresses = more_addresses;
        }
    }
    char* text = pni_format("#include <pinion/world.h>\n%s"
                            "static const pn_plugin* const plugins[] = {%sNULL};\n"
                            "const pn_plugin* const* const pni_native_plugins = plugins;\n"
                            "const struct pni_kit* const pni_native_kit = NULL;\n",
                            declarations, addresses);
    bool written = pni_file_refresh(PLUGIN_LIST, text, &self->error);
    free(text);
    free(declarations);
    free(addresses);
    return written;
}

static void add_input_in(pni_step* step, const char* folder, const char* name)
{
    char* path = pni_format("%s/%s", folder, name);
    pni_step_add_input(step, path);
    free(path);
}

// The engine's modules, and the libraries that were installed with it, lie beside the archive of the
// commands.
static void add_module_folder(const builder* self, pni_step* step)
{
    char* folder = pni_format("%s/%s", self->home, pni_native_kit->archives[0]);
    *strrchr(folder, '/') = '\0';
    pni_step_add(step, "-L");
    pni_step_add(step, folder);
#if defined(_WIN32) // which has no run paths, and has the manifest there too
    add_input_in(step, folder, "pinion_manifest.o");
#else
    pni_step_add_all(step, "-Xlinker -rpath -Xlinker");
    pni_step_add(step, folder);
#endif
    free(folder);
}

static pni_step begin_link(const builder* self, const char* program)
{
    pni_step step = compiler_step(program);
    pni_step_add_all(&step, getenv("CFLAGS"));
    for (size_t i = 0; i < self->objects.count; i++) {
        pni_step_add_input(&step, self->objects.items[i]);
    }
    return step;
}

static void add_engine(const builder* self, pni_step* step)
{
    for (size_t i = 0; i < PNI_COUNT(pni_native_kit->archives); i++) {
        add_input_in(step, self->home, pni_native_kit->archives[i]);
    }
    pni_step_add_all(step, getenv("LDLIBS"));
}

static bool link_program(builder* self)
{
    pni_step step = begin_link(self, PROGRAM);
    add_engine(self, &step);
    add_module_folder(self, &step);
    pni_step_add_all(&step, pni_native_kit->link_flags);
    return pni_step_finish(&step, &self->error);
}

// As cmake/Export.cmake links those for games without C.
static bool link_player(builder* self, const char* program, const char* kit, const char* kind)
{
    pni_step step = begin_link(self, program);
    pni_step_add(&step, "-Wl,--whole-archive");
    add_input_in(&step, kit, "libpinion_player.a");
    if (strcmp(kind, "server") == 0) {
        add_input_in(&step, kit, "libpinion_headless.a");
    }
    pni_step_add(&step, "-Wl,--no-whole-archive");
    add_engine(self, &step);
    char* words[] = {pni_format("-L%s", kit),
                     pni_format("-L%s/..", kit),
                     pni_format("-L%s/lib", kit),
                     pni_copy_text("-Xlinker"),
                     pni_format("-rpath-link=%s/lib", kit),
                     pni_format("@%s/%s.flags", kit, kind)};
    for (size_t i = 0; i < PNI_COUNT(words); i++) {
        pni_push(step.words, words[i]);
    }
    return pni_step_finish(&step, &self->error);
}

// The lock is for two runs that start together, such as a server and its client.
static bool build_objects(builder* self)
{
    self->home = pni_process_home(&self->error);
    return self->home && pni_process_lock(SOURCES, &self->error) &&
           pni_file_refresh(OUTPUTS "/.gitignore", "*\n", &self->error) && compile_sources(self) &&
           write_plugin_list(self) && compile(self, PLUGIN_LIST, pni_copy_text(OUTPUTS "/plugins.o"));
}

static void release(builder* self)
{
    free(self->home);
    pni_names_free(&self->sources);
    pni_names_free(&self->objects);
}

bool pni_native_has_code(const char* project)
{
    pni_names sources = list_sources(project);
    bool has_any = sources.count > 0;
    pni_names_free(&sources);
    return has_any;
}

char* pni_native_build_player(const char* kit, const char* kind, pn_error* error)
{
    builder self = {.sources = list_sources(".")};
    char* program = pni_format(OUTPUTS "/exported_%s", kind);
    if (!build_objects(&self) || !link_player(&self, program, kit, kind)) {
        pni_fail(error, "the game's C code was not built: %.400s", self.error.message);
        free(program);
        program = NULL;
    }
    release(&self);
    return program;
}

static void become_program(const char* project, const pni_invocation* invocation, pn_error* error)
{
    char* program = pni_format("%s/" PROGRAM, project);
    PNI_ARRAY(const char*) words = {0};
    pni_push(words, program);
    pni_push(words, invocation->command->name);
    for (const char* const* argument = invocation->arguments; *argument; argument++) {
        pni_push(words, *argument);
    }
    pni_push(words, NULL);
    pni_process_become(words.items, error);
    free(words.items);
    free(program);
}

int pni_native_hand_over(const pni_invocation* invocation)
{
    const char* project = invocation->folder ? invocation->folder : ".";
    builder self = {.sources = pni_native_kit ? list_sources(project) : (pni_names){0}};
    if (self.sources.count == 0) {
        return 0;
    }
    char* origin = pni_path_absolute(".");
    if (pni_folder_enter(project, &self.error) && build_objects(&self) && link_program(&self) &&
        pni_folder_enter(origin, &self.error)) {
        become_program(project, invocation, &self.error);
    }
    free(origin);
    release(&self);

    char* cause = pni_copy_text(self.error.message);
    snprintf(self.error.message, sizeof self.error.message, "the game's C code was not built: %s", cause);
    free(cause);
    return pni_command_failed(&self.error);
}

int pni_native_enter(const pni_invocation* invocation)
{
    int status = pni_native_hand_over(invocation);
    pn_error error;
    if (status == 0 && invocation->folder && !pni_folder_enter(invocation->folder, &error)) {
        return pni_command_failed(&error);
    }
    return status;
}
