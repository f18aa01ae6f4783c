// pinion run
#include "base/file.h"
#include "base/jobs.h"
#include "cli/native.h"
#include "pinion/app.h"

#include <errno.h>

enum {
    HEADLESS,
    FRAMES,
    SCREENSHOT,
    SCENE,
    SEED,
    THREADS,
    INPUT,
    STRICT,
    STATS,
    OPTION_COUNT,
};

static const pni_option options[OPTION_COUNT + 1] = {
    [HEADLESS] = {"--headless", NULL, "No window and no sound."},
    [FRAMES] = {"--frames", "N", "Stop after N ticks, and never wait for the clock."},
    [SCREENSHOT] = {"--screenshot", "F.png", "Save the last completed frame."},
    [SCENE] = {"--scene", "NAME", "Start in this scene."},
    [SEED] = {"--seed", "N", "The seed of math.random and of particles."},
    [THREADS] = {"--threads", "N", "Threads for parallel queries. By default, or with 0, one for each core."},
    [INPUT] = {"--input", "F", "Play scripted input, with lines such as `10 key_down space`."},
    [STRICT] = {"--strict", NULL, "A script error or a bad field or asset ends the run with status 1."},
    [STATS] = {"--stats", NULL, "Show times and counts, and print them as JSON on stderr at the end."},
};

static bool parse_integer(const char* text, int64_t* value)
{
    char* end;
    errno = 0;
    *value = strtoll(text, &end, 10);
    return errno == 0 && end > text && !*end;
}

// The game runs in its own folder, where its scripts expect to be. Paths among the options do not move.
static int run_in_folder(const char* folder, pn_game_def def)
{
    char* screenshot = def.screenshot ? pni_path_absolute(def.screenshot) : NULL;
    char* input = def.input ? pni_path_absolute(def.input) : NULL;
    def.screenshot = screenshot;
    def.input = input;
    pn_error error;
    int status = !folder || pni_folder_enter(folder, &error) ? pn_run(&def) : pni_command_failed(&error);
    free(screenshot);
    free(input);
    return status;
}

static int run(const pni_invocation* invocation)
{
    const char* const* values = invocation->values;
    pn_game_def def = pn_game_defaults();
    if (values[FRAMES] && (!parse_integer(values[FRAMES], &def.frames) || def.frames < 0)) {
        return pni_usage_error(invocation->command, "--frames takes a whole number from 0 up, not \"%s\"",
                               values[FRAMES]);
    }
    int64_t seed = (int64_t)def.world.seed;
    if (values[SEED] && !parse_integer(values[SEED], &seed)) {
        return pni_usage_error(invocation->command, "--seed takes a whole number of 64 bits, not \"%s\"",
                               values[SEED]);
    }
    int64_t threads = 0;
    if (values[THREADS] &&
        (!parse_integer(values[THREADS], &threads) || threads < 0 || threads > PNI_MAX_THREADS)) {
        return pni_usage_error(invocation->command, "--threads takes a whole number from 0 to %d, not \"%s\"",
                               PNI_MAX_THREADS, values[THREADS]);
    }
    def.world.threads = (int)threads;
    def.world.seed = (uint64_t)seed;
    def.world.strict = values[STRICT] != NULL;
    def.headless = values[HEADLESS] != NULL;
    def.stats = values[STATS] != NULL;
    def.screenshot = values[SCREENSHOT] ? values[SCREENSHOT] : def.screenshot;
    def.scene = values[SCENE];
    def.input = values[INPUT];
    def.argument_count = invocation->rest_count;
    def.arguments = invocation->rest;
    def.plugins = pni_native_plugins;
    int status = pni_native_hand_over(invocation);
    return status ? status : run_in_folder(invocation->folder, def);
}

const pni_command pni_run_command = {
    .name = "run",
    .usage = "[DIR] [options] [-- game arguments]",
    .doc = "Plays the game whose resources/ is in DIR, or in the current folder.",
    .options = options,
    .takes_rest = true,
    .run = run,
};
