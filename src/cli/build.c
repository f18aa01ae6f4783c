// pinion build. A game's C code gets to build its plugins, and no further.
#include "app/config.h"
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

static bool write_tables(pn_error* error)
{
    pn_world_def def = pn_world_defaults();
    def.log = print_error;
    pn_world* world = pn_world_create(&def);
    pn_plugin_add(world, &pn_input_plugin);
    pn_plugin_add(world, &pn_script_plugin);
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
    pn_world_destroy(world);
    return is_written;
}

static int run(const pni_invocation* invocation)
{
    int status = pni_native_enter(invocation);
    if (status != 0) {
        return status;
    }
    pn_error error;
    if (!pni_native_plugins) {
        remove(PNI_TYPE_FILE);
        puts("There is no C code in system/, so there is nothing to build.");
        return 0;
    }
    return write_tables(&error) ? 0 : pni_command_failed(&error);
}

const pni_command pni_build_command = {
    .name = "build",
    .usage = "[DIR]",
    .doc = "Compiles the game's C code, and describes its components for the editor.",
    .options = (const pni_option[]){{0}},
    .run = run,
};
