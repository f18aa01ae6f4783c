// pinion new
#include "cli/new.h"

#include "base/embedded.h"
#include "base/file.h"
#include "base/json.h"
#include "base/log.h"
#include "cli/command.h"
#include "cli/describe/workspace.h"
#include "pinion/scene.h"
#include "pinion/script.h"

#include <stdio.h>

// Each is in the folder of its template.
extern const pni_embedded pni_starter_files[];

const pni_starter pni_starters[] = {
    {"2d", "A platform game", ""},
    {"3d", "A character among things to push and collect", ""},
    {"multiplayer", "Heroes who race for a coin, over a network",
     "For two players, start `pinion run --server` there, and then `pinion run --client`.\n"
     "On another machine, give the client `--host ADDRESS`.\n"},
    {0},
};

static const pni_option options[] = {
    {"--template", "2d|3d|multiplayer", "The kind of game to start from; 2d by default."},
    {0},
};

static bool write_file(const char* folder, const char* name, const void* data, size_t size, pn_error* error)
{
    char* path = pni_format("%s/%s", folder, name);
    // A tests/ of the user's own may be there already.
    bool written = pni_file_stamp(path).kind != PNI_FILE_ABSENT || pni_file_write(path, data, size, error);
    free(path);
    return written;
}

// The folder's own name, as a JSON string.
static char* quoted_title(const char* folder)
{
    char* path = pni_path_absolute(folder);
    size_t length = strlen(path);
    while (length > 1 && (path[length - 1] == '/' || strcmp(path + length - 2, "/.") == 0)) {
        path[--length] = '\0';
    }
    const char* name = pni_path_name(path);
    char* title = pni_json_write(&(pni_value){.kind = PNI_STRING, .string = name, .count = strlen(name)});
    free(path);
    return title;
}

static bool write_game(const char* folder, const char* kind, pn_error* error)
{
    char* title = quoted_title(folder);
    char* config =
        pni_format("{\n  \"version\": 1,\n  \"game_title\": %s,\n  \"initial_scene\": \"main\"\n}\n", title);
    bool written = write_file(folder, "resources/game.config", config, strlen(config), error);
    for (const pni_embedded* file = pni_starter_files; written && file->name; file++) {
        const char* name = strchr(file->name, '/') + 1;
        if (strncmp(file->name, kind, (size_t)(name - 1 - file->name)) == 0) {
            written = write_file(folder, name, file->data, file->size, error);
        }
    }
    free(config);
    free(title);
    return written;
}

static bool is_vacant(const char* folder, pn_error* error)
{
    pni_names names = pni_folder_list(folder);
    bool vacant = true;
    for (size_t i = 0; vacant && i < names.count; i++) {
        vacant = !pni_same_word(names.items[i], "resources");
    }
    pni_names_free(&names);
    return vacant || pni_fail_at(error, folder, 0, "it already has a resources folder; choose another");
}

static bool write_workspace(const char* folder, pn_error* error)
{
    pn_world_def def = pn_world_defaults();
    pn_world* world = pn_world_create(&def);
    pn_project_set(world, folder);
    pn_plugin_add(world, &pn_script_plugin);
    pni_names kept = {0};
    bool is_written = pni_workspace_describe(world, error) && pni_workspace_set_up(world, &kept, error);
    pni_names_free(&kept);
    pn_world_destroy(world);
    return is_written;
}

bool pni_starter_write(const pni_starter* starter, const char* folder, pn_error* error)
{
    return is_vacant(folder, error) && write_game(folder, starter->name, error) &&
           write_workspace(folder, error);
}

static const pni_starter* starter_named(const char* name)
{
    for (size_t i = 0; pni_starters[i].name; i++) {
        if (pni_same_word(name, pni_starters[i].name)) {
            return &pni_starters[i];
        }
    }
    return NULL;
}

static int run(const pni_invocation* invocation)
{
    const char* folder = invocation->folder;
    if (!folder || !folder[0]) {
        return pni_usage_error(invocation->command, "`new` needs a folder for the game: pinion new DIR");
    }
    const pni_starter* kind = invocation->values[0] ? starter_named(invocation->values[0]) : &pni_starters[0];
    if (!kind) {
        return pni_usage_error(invocation->command,
                               "there is no template \"%s\"; the choices are: 2d, 3d, multiplayer",
                               invocation->values[0]);
    }
    pn_error error;
    if (!pni_starter_write(kind, folder, &error)) {
        return pni_command_failed(&error);
    }
    printf("Made a game in %s. Play it with `pinion run` from there.\n%s", folder, kind->hint);
    return 0;
}

const pni_command pni_new_command = {
    .name = "new",
    .usage = "DIR [--template 2d|3d|multiplayer]",
    .doc = "Makes a small game in DIR to build on.",
    .options = options,
    .run = run,
};
