#include "cli/describe/manual.h"

#include "base/embedded.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

#define MARK "@COMMANDS@\n"

extern const pni_embedded pni_manual_files[];

// The man page

// Text in backticks is bold. \& keeps a line that starts with a dot from being a request.
static void print_roff(const char* text)
{
    bool is_code = false;
    fputs("\\&", stdout);
    for (; *text; text++) {
        if (*text == '`') {
            is_code = !is_code;
            fputs(is_code ? "\\fB" : "\\fR", stdout);
        } else if (*text == '-' || *text == '\\' || *text == '\'') {
            fputs(*text == '-' ? "\\-" : *text == '\\' ? "\\e" : "\\(aq", stdout);
        } else {
            putchar(*text);
        }
    }
}

static void print_roff_line(const char* before, const char* text, const char* after)
{
    fputs(before, stdout);
    print_roff(text);
    fputs(after, stdout);
}

static void print_man(const pni_command* command)
{
    printf(".SS pinion %s ", command->name);
    print_roff_line("\\fR", command->usage, "\n");
    print_roff_line("", command->doc, "\n");
    for (const pni_option* option = command->options; option->name; option++) {
        print_roff_line(".TP\n\\fB", option->name, "\\fR");
        if (option->value) {
            print_roff_line(" \\fI", option->value, "\\fR");
        }
        print_roff_line("\n", option->doc, "\n");
    }
}

// Completions

// What may stand where help shows this: "folder", "file", "*.png", "scene", words between bars, or "text" for
// anything. The caller frees it.
static char* kind_of(const char* option, const char* shown)
{
    static const char* const files[] = {"F", "FILE", "IN", "OUT", "BASE", "OURS", "THEIRS"};
    if (strchr(shown, '|')) {
        return pni_copy_text(shown);
    }
    if (strncmp(shown, "F.", strlen("F.")) == 0) {
        return pni_format("*%s", shown + 1);
    }
    for (size_t i = 0; i < PNI_COUNT(files); i++) {
        if (strcmp(shown, files[i]) == 0) {
            return pni_copy_text("file");
        }
    }
    return pni_copy_text(strcmp(shown, "DIR") == 0        ? "folder"
                         : strcmp(option, "--scene") == 0 ? "scene"
                                                          : "text");
}

// A usage starts with its operands. A command that has none takes a folder.
static pni_names operand_kinds(const pni_command* command)
{
    pni_names kinds = {0};
    const char* usage = command->usage;
    for (size_t i = 0; i < PNI_MAX_OPERANDS && command->operands[i]; i++) {
        char* shown = pni_copy_span(usage, strcspn(usage, " "));
        usage += strlen(shown) + (usage[strlen(shown)] == ' ');
        pni_push(kinds, kind_of("", shown));
        free(shown);
    }
    if (kinds.count == 0) {
        pni_push(kinds, pni_copy_text("folder"));
    }
    return kinds;
}

// Within single quotes. Each of `special` gets a backslash.
static void print_quoted(const char* text, const char* special)
{
    for (; *text; text++) {
        if (*text == '\'') {
            fputs("'\\''", stdout);
        } else {
            printf("%s%c", strchr(special, *text) ? "\\" : "", *text);
        }
    }
}

static void print_bash(const pni_command* command)
{
    printf("    commands+=(%s)\n    [[ $command == %s ]] && operands=(", command->name, command->name);
    pni_names kinds = operand_kinds(command);
    for (size_t i = 0; i < kinds.count; i++) {
        printf("%s'%s'", i > 0 ? " " : "", kinds.items[i]);
    }
    pni_names_free(&kinds);
    fputs(") options=(\n", stdout);
    for (const pni_option* option = command->options; option->name; option++) {
        char* kind = option->value ? kind_of(option->name, option->value) : pni_copy_text("");
        printf("        '%s=%s'\n", option->name, kind);
        free(kind);
    }
    fputs("    )\n", stdout);
}

// The end of one of _arguments' specifications. Takes over `kind`.
static void print_zsh_value(const char* shown, char* kind)
{
    fputs(":", stdout);
    print_quoted(shown, ":\\");
    printf(": _pinion_value \"%s\"", kind);
    free(kind);
}

static void print_zsh(const pni_command* command)
{
    printf("commands+=('%s:", command->name);
    print_quoted(command->doc, "\\");
    printf("')\n[[ $command == %s ]] && specifications=(\n", command->name);
    for (const pni_option* option = command->options; option->name; option++) {
        printf("    '%s%s[", option->name, option->value && option->name[1] == '-' ? "=" : "");
        print_quoted(option->doc, "[]:\\");
        fputs("]", stdout);
        if (option->value) {
            print_zsh_value(option->value, kind_of(option->name, option->value));
        }
        fputs("'\n", stdout);
    }
    pni_names kinds = operand_kinds(command);
    for (size_t i = 0; i < kinds.count; i++) {
        printf("    '%zu", i + 1);
        print_zsh_value(command->operands[i] ? command->operands[i] : "DIR", pni_copy_text(kinds.items[i]));
        fputs("'\n", stdout);
    }
    pni_names_free(&kinds);
    fputs(")\n", stdout);
}

bool pni_manual_print(const char* name, const pni_command* const* commands, size_t count)
{
    const pni_embedded* file = pni_manual_files;
    while (file->name && strcmp(file->name, name) != 0) {
        file++;
    }
    if (!file->name) {
        return false;
    }
    void (*print)(const pni_command*) = pni_has_suffix(name, ".bash")  ? print_bash
                                        : pni_has_suffix(name, ".zsh") ? print_zsh
                                                                       : print_man;
    const char* text = (const char*)file->data;
    const char* mark = strstr(text, MARK);
    if (print == print_man) {
        puts(".TH PINION 1 \"\" \"Pinion " PN_VERSION "\" \"Pinion manual\"");
    }
    printf("%.*s", (int)(mark - text), text);
    for (size_t i = 0; i < count; i++) {
        print(commands[i]);
    }
    fputs(mark + strlen(MARK), stdout);
    return true;
}
