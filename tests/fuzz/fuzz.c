#include "fuzz/fuzz.h"

#include "render/drawing.h"

const fuzz_target* const fuzz_targets[] = {
    &fuzz_scene,     &fuzz_beve,   &fuzz_svg,    &fuzz_tiled,  &fuzz_script,
    &fuzz_recording, &fuzz_server, &fuzz_client, &fuzz_others, NULL};

void fuzz_fail(const char* file, int line, const char* condition)
{
    fprintf(stderr, "%s:%d: expected %s\n", file, line, condition);
    abort();
}

// Records

enum {
    SIZE_BYTES = 2
};

bool fuzz_record_next(const pni_bytes* input, size_t* at, fuzz_record* record)
{
    if (input->size - *at < 1 + SIZE_BYTES) {
        return false;
    }
    const char* head = input->data + *at;
    *at += 1 + SIZE_BYTES;
    *record = (fuzz_record){(uint8_t)head[0], input->data + *at,
                            PNI_MIN(pni_read_number(head + 1, SIZE_BYTES), input->size - *at)};
    *at += record->size;
    return true;
}

void fuzz_record_add(pni_buffer* input, const fuzz_record* record)
{
    pni_buffer_add_number(input, record->tag, 1);
    pni_buffer_add_number(input, (uint32_t)record->size, SIZE_BYTES);
    pni_buffer_add(input, record->data, record->size);
}

// Files

pni_bytes fuzz_read(const char* full_path)
{
    pni_bytes bytes;
    fuzz_expect(pni_file_read(full_path, 64 * PNI_MEBIBYTE, &bytes, &(pn_error){0}));
    return bytes;
}

static void list_files(const char* path, pni_names* files)
{
    if (pni_file_stamp(path).kind == PNI_FILE_REGULAR) {
        pni_push(*files, pni_copy_text(path));
        return;
    }
    pni_names names = pni_folder_list(path);
    for (size_t i = 0; i < names.count; i++) {
        char* inner = pni_format("%s/%s", path, names.items[i]);
        list_files(inner, files);
        free(inner);
    }
    pni_names_free(&names);
}

void fuzz_sow_files(const char* folder, const char* suffix, fuzz_sow_fn* sow)
{
    char* path = pni_format(FUZZ_REPOSITORY "/%s", folder);
    pni_names files = {0};
    list_files(path, &files);
    for (size_t i = 0; i < files.count; i++) {
        if (pni_has_suffix(files.items[i], suffix)) {
            pni_bytes bytes = fuzz_read(files.items[i]);
            sow(bytes.data, bytes.size);
            free(bytes.data);
        }
    }
    pni_names_free(&files);
    free(path);
}

// The project

static char* project;

static void remove_project(void)
{
    pni_folder_remove(project);
    free(project);
}

static void copy_in(const char* full_path, const char* path)
{
    pni_bytes bytes = fuzz_read(full_path);
    fuzz_write(path, bytes.data, bytes.size);
    free(bytes.data);
}

static void fill_project(void)
{
    const char source[] = FUZZ_REPOSITORY "/tests/fuzz/project";
    pni_names files = {0};
    list_files(source, &files);
    for (size_t i = 0; i < files.count; i++) {
        copy_in(files.items[i], files.items[i] + sizeof source);
    }
    copy_in(FUZZ_REPOSITORY "/examples/platformer/resources/images/tiles.png", "resources/images/tiles.png");
    copy_in(FUZZ_REPOSITORY "/examples/menus/resources/audio/step.wav", "resources/audio/step.wav");
    pni_names_free(&files);
}

const char* fuzz_folder(void)
{
    if (!project) {
        project = pni_folder_make_temporary(&(pn_error){0});
        fuzz_expect(project);
        atexit(remove_project);
        setenv("XDG_DATA_HOME", project, 1);
        fill_project();
    }
    return project;
}

const char* fuzz_path(const char* path)
{
    static char full_path[4096];
    snprintf(full_path, sizeof full_path, "%s/%s", fuzz_folder(), path);
    return full_path;
}

void fuzz_write(const char* path, const void* data, size_t size)
{
    fuzz_expect(pni_file_write(fuzz_path(path), data, size, &(pn_error){0}));
}

// Worlds

static void ignore(void* context, pn_log_level level, const char* text)
{
    (void)context, (void)level, (void)text;
}

pn_world_def fuzz_world_def(void)
{
    pn_world_def def = pn_world_defaults();
    def.log = getenv("PINION_FUZZ_LOG") ? NULL : ignore;
    def.hints = true;
    def.threads = 1;
    return def;
}

pn_world* fuzz_world(const pn_plugin* plugin)
{
    pn_world_def def = fuzz_world_def();
    pn_world* world = pn_world_create(&def);
    pn_project_set(world, fuzz_folder());
    pn_plugin_add(world, plugin);
    if (plugin == &pn_script_plugin) {
        const size_t room = 200; // the millions that a file may ask for would take a minute
        pni_drawing_of(world)->particle_count = PN_MAX_PARTICLES - room;
    }
    return world;
}

void fuzz_play(pn_world* world, int ticks)
{
    for (int i = 0; i < ticks && pn_world_tick(world); i++) {
        pn_world_frame(world, pn_world_delta(world));
    }
}
