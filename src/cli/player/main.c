// An export's program: `pinion run`, on the archive beside it.
#include "base/archive.h"
#include "base/process.h"
#include "cli/command.h"
#include "cli/player/player.h"

#include <string.h>

static const char** value_of(pni_invocation* invocation, const char* name)
{
    size_t i = 0;
    while (strcmp(invocation->command->options[i].name, name) != 0) {
        i++;
    }
    return &invocation->values[i];
}

// A run that ends by itself is a trial, and needs no port.
static void assume_server(pni_invocation* invocation)
{
    *value_of(invocation, "--headless") = "";
    if (!*value_of(invocation, "--client") && !*value_of(invocation, "--replay") &&
        !*value_of(invocation, "--frames")) {
        *value_of(invocation, "--server") = "";
    }
}

static int play(const pni_invocation* given)
{
    if (given->folder) {
        return pni_usage_error(given->command, "\"%s\" is no option; the game's own arguments go after --",
                               given->folder);
    }
    pni_invocation invocation = *given;
    if (&pni_is_server_export) {
        assume_server(&invocation);
    }

    pn_error error;
    char* folder = pni_process_home(&error);
    char* archive = pni_format("%s/" PNI_ARCHIVE_FILE, folder ? folder : "");
    invocation.folder = folder;
    int status = folder && pni_archive_mount(archive, &error) ? pni_run_command.run(&invocation)
                                                              : pni_command_failed(&error);
    free(archive);
    free(folder);
    return status;
}

int main(int argc, char** argv)
{
    pni_command command = pni_run_command;
    command.name = argc > 0 ? argv[0] : "game";
    command.is_program = true;
    command.usage = "[options] [-- game arguments]";
    command.doc = &pni_is_server_export ? "Serves the game. It was made with Pinion " PN_VERSION "."
                                        : "Plays the game. It was made with Pinion " PN_VERSION ".";
    command.run = play;
    return pni_command_invoke(&command, PNI_MAX(argc - 1, 0), (const char* const*)argv + 1);
}
