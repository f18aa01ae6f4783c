// pinion run
#include "app/run_options.h"
#include "base/file.h"
#include "cli/native.h"

// The game runs in its own folder, where its scripts expect to be. Paths among the options do not move.
static int run_in_folder(const char* folder, pn_game_def def)
{
    const char** paths[] = {&def.screenshot, &def.input, &def.record, &def.replay};
    char* moved[PNI_COUNT(paths)] = {0};
    for (size_t i = 0; folder && i < PNI_COUNT(paths); i++) {
        *paths[i] = moved[i] = *paths[i] ? pni_path_absolute(*paths[i]) : NULL;
    }
    pn_error error;
    int status = !folder || pni_folder_enter(folder, &error) ? pn_run(&def) : pni_command_failed(&error);
    for (size_t i = 0; i < PNI_COUNT(paths); i++) {
        free(moved[i]);
    }
    return status;
}

static int run(const pni_invocation* invocation)
{
    pn_game_def def = pn_game_defaults();
    def.plugins = pni_native_plugins;
    pn_net_sim sim = {0};
    int status = pni_run_options_read(invocation, &def, &sim);
    status = status ? status : pni_native_hand_over(invocation);
    if (status == 0 && def.replay) {
        pni_run_options_warn(invocation);
    }
    return status ? status : run_in_folder(invocation->folder, def);
}

const pni_command pni_run_command = {
    .name = "run",
    .usage = "[DIR] [options] [-- game arguments]",
    .doc = "Plays the game whose resources/ is in DIR, or in the current folder.",
    .options = pni_run_options,
    .takes_rest = true,
    .run = run,
};
