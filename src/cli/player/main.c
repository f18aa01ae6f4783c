// An export's program: `pinion run`, on the archive beside it.
#include "app/run_options.h"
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
    pni_command command = pni_program_command(argv[0], play);
    if (&pni_is_server_export) {
        command.doc = "Serves the game. It was made with Pinion " PN_VERSION ".";
    }
    return pni_command_invoke(&command, PNI_MAX(argc - 1, 0), (const char* const*)argv + 1);
}
