#include "base/embedded.h"
#include "base/system_names.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/describe/manual.h"

#include <stdio.h>
#include <string.h>

extern const pni_embedded pni_font_license[];

static const pni_command* const commands[] = {
    &pni_new_command,    &pni_run_command,    &pni_edit_command,    &pni_build_command, &pni_check_command,
    &pni_test_command,   &pni_create_command, &pni_convert_command, &pni_merge_command,
#if PNI_CAN_EXPORT
    &pni_export_command,
#endif
};

static void show_help(FILE* stream)
{
    fputs("Pinion is a game engine. A game is a folder of JSON scenes, Lua scripts and assets.\n\n", stream);
    for (size_t i = 0; i < PNI_COUNT(commands); i++) {
        fprintf(stream, "  pinion %s %s\n      %s\n", commands[i]->name, commands[i]->usage,
                commands[i]->doc);
    }
    fputs("\n  pinion COMMAND --help   The command's options.\n"
          "  pinion --version\n"
          "  pinion --man            The man page, for `man -l -`.\n"
          "  pinion --completions S  The completions for a shell: bash or zsh.\n"
          "  pinion --licenses       The licence of the built-in font.\n",
          stream);
}

static int show_completions(const char* shell)
{
    char* name = pni_format("pinion.%s", shell);
    bool is_known = pni_has_suffix(name, "sh") && pni_manual_print(name, commands, PNI_COUNT(commands));
    free(name);
    return is_known ? 0 : pni_usage_error(NULL, "--completions takes bash or zsh");
}

int main(int argc, char** argv)
{
    if (argc < 2) {
        show_help(stderr);
        return PNI_EXIT_USAGE;
    }
    const char* name = argv[1];
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        show_help(stdout);
        return 0;
    }
    if (strcmp(name, "--version") == 0) {
        puts("pinion " PN_VERSION);
        return 0;
    }
    if (strcmp(name, "--licenses") == 0) {
        fputs((const char*)pni_font_license->data, stdout);
        return 0;
    }
    if (strcmp(name, "--man") == 0) {
        pni_manual_print("pinion.1", commands, PNI_COUNT(commands));
        return 0;
    }
    if (strcmp(name, "--completions") == 0) {
        return show_completions(argc == 3 ? argv[2] : "");
    }

    pni_nearest nearest = {.wanted = name};
    for (size_t i = 0; i < PNI_COUNT(commands); i++) {
        if (strcmp(name, commands[i]->name) == 0) {
            return pni_command_invoke(commands[i], argc - 2, (const char* const*)argv + 2);
        }
        pni_nearest_offer(&nearest, commands[i]->name);
    }
    return pni_usage_error(NULL, "there is no command \"%s\"%s", name, nearest.hint);
}
