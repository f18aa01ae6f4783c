// pinion edit
#include "cli/edit.h"

#include "base/file.h"
#include "base/log.h"
#include "base/process.h"
#include "base/system_names.h"

enum {
    FRAMES,
    SCREENSHOT,
};

static const pni_option known_options[] = {
    [FRAMES] = {"--frames", "N", "Stop after N frames, and change no file. It needs no display."},
    [SCREENSHOT] = {"--screenshot", "F.png", "Save a picture of the window as it closes."},
    {0},
};

bool pni_edit_read(const pni_invocation* invocation, pni_edit_options* options)
{
    const char* frames = invocation->values[FRAMES];
    *options = (pni_edit_options){invocation->folder, invocation->values[SCREENSHOT]};
    if (frames && (!pni_parse_integer(frames, &options->frames) || options->frames < 1)) {
        pni_usage_error(invocation->command, "--frames takes a whole number from 1 up, not \"%s\"", frames);
        return false;
    }
    return true;
}

static void become_editor(const char* program, const char* const* arguments, pn_error* error)
{
    if (pni_file_stamp(program).kind == PNI_FILE_ABSENT) {
        pni_fail(error,
                 "this build has no editor: %s is missing. To get it, run `make` in Pinion's source with "
                 "micromamba, mamba or conda on the PATH",
                 program);
        return;
    }
    PNI_ARRAY(const char*) words = {0};
    pni_push(words, program);
    do {
        pni_push(words, *arguments);
    } while (*arguments++);
    pni_process_become(words.items, error);
    free(words.items);
}

static int run(const pni_invocation* invocation)
{
    pni_edit_options options;
    if (!pni_edit_read(invocation, &options)) {
        return PNI_EXIT_USAGE;
    }
    pn_error error;
    char* home = pni_process_home(&error);
    if (home) {
        char* program = pni_format("%s/pinion-edit" PNI_PROGRAM_SUFFIX, home);
        become_editor(program, invocation->arguments, &error);
        free(program);
        free(home);
    }
    return pni_command_failed(&error);
}

const pni_command pni_edit_command = {
    .name = "edit",
    .usage = "[DIR] [options]",
    .doc = "Opens the game in the editor; or, where there is none, a gallery of projects.",
    .options = known_options,
    .run = run,
};
