// pinion build. A game's C code gets to build its plugins, and no further.
#include "app/config.h"
#include "assets/assets.h"
#include "base/log.h"
#include "cli/describe/workspace.h"
#include "cli/native.h"
#include "ecs/type_file.h"
#include "pinion/input.h"
#include "pinion/script.h"

#include <stdio.h>

// `pinion check` is the one to report the faults of a game's files.
static void print_error(void* context, pn_log_level level, const char* text)
{
    (void)context;
    if (level == PN_LOG_ERROR) {
        fprintf(stderr, "%s\n", text);
    }
}

static pn_world* open_project(void)
{
    pn_world_def def = pn_world_defaults();
    def.log = print_error;
    pn_world* world = pn_world_create(&def);
    pn_plugin_add(world, &pn_input_plugin);
    pn_plugin_add(world, &pn_script_plugin);
    return world;
}

static bool learn_native_types(pn_world* world, pn_error* error)
{
    if (!pni_native_plugins) {
        remove(PNI_TYPE_FILE);
        char* resources = pni_project_resolve(pni_project_of(world), "resources");
        bool is_game = resources != NULL;
        free(resources);
        return is_game ||
               pni_fail(error, "there is neither resources/ nor system/*.c; give the folder of a game");
    }
    pni_config_load(world, false);

    // A type that replaces another takes its place in the order.
    const pn_type* before[PN_MAX_TYPES];
    for (size_t i = 0; i < PN_MAX_TYPES; i++) {
        before[i] = pn_registered(world, i);
    }
    for (size_t i = 0; pni_native_plugins[i]; i++) {
        pn_plugin_add(world, pni_native_plugins[i]);
    }
    const pn_type* own[PN_MAX_TYPES];
    size_t count = 0;
    for (size_t i = 0; i < PN_MAX_TYPES; i++) {
        own[count] = pn_registered(world, i);
        count += own[count] != before[i];
    }
    pni_bytes text = pni_type_file_write(own, count);
    bool is_written = pni_file_replace(PNI_TYPE_FILE, text.data, text.size, error);
    free(text.data);
    return is_written;
}

static bool set_up_vscode(pn_world* world, pn_error* error)
{
    pni_names kept = {0};
    bool is_written = pni_workspace_set_up(world, &kept, error);
    for (size_t i = 0; i < kept.count; i++) {
        printf("Kept your %s. Pinion's version of it is in " PNI_WORKSPACE_SAMPLES ".\n", kept.items[i]);
    }
    pni_names_free(&kept);
    return is_written;
}

static int run(const pni_invocation* invocation)
{
    int status = pni_native_enter(invocation);
    if (status != 0) {
        return status;
    }
    pn_error error;
    pn_world* world = open_project();
    bool is_done = learn_native_types(world, &error) && pni_workspace_describe(world, &error) &&
                   (!invocation->values[0] || set_up_vscode(world, &error));
    pn_world_destroy(world);
    return is_done ? 0 : pni_command_failed(&error);
}

static const pni_option options[] = {
    {"--vscode", NULL, "Also write the settings for VS Code, except those files that the game has."},
    {0},
};

const pni_command pni_build_command = {
    .name = "build",
    .usage = "[DIR] [--vscode]",
    .doc = "Compiles the game's C code, and writes the schemas and types that editors use into .pinion/.",
    .options = options,
    .run = run,
};
