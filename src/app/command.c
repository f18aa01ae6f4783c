#include "app/command.h"

#include "base/log.h"
#include "base/text.h"

#include <errno.h>
#include <stdio.h>

static void print(const char* file, int line, const char* message)
{
    pni_log log = {0};
    pni_log_write(&log, PN_LOG_ERROR, file, line, message, NULL);
    pni_log_close(&log);
}

static const char* prefix_of(const pni_command* command)
{
    return command && command->is_program ? "" : "pinion ";
}

int pni_usage_error(const pni_command* command, const char* format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char* message = pni_format_list(format, arguments);
    va_end(arguments);
    print(NULL, 0, message);
    free(message);
    fprintf(stderr, "See `%s%s%s--help`.\n", prefix_of(command), command ? command->name : "",
            command ? " " : "");
    return PNI_EXIT_USAGE;
}

int pni_command_failed(const pn_error* error)
{
    print(error->file, error->line, error->message);
    return PNI_EXIT_FAILURE;
}

bool pni_parse_integer(const char* text, int64_t* value)
{
    char* end;
    errno = 0;
    *value = strtoll(text, &end, 10);
    return errno == 0 && end > text && !*end;
}

bool pni_read_seed(const pni_command* command, const char* text, uint64_t* seed)
{
    int64_t value = (int64_t)*seed;
    if (text && !pni_parse_integer(text, &value)) {
        pni_usage_error(command, "--seed takes a whole number of 64 bits, not \"%s\"", text);
        return false;
    }
    *seed = (uint64_t)value;
    return true;
}

static int show_help(const pni_command* command)
{
    enum {
        NAME_COLUMN = 20
    };
    printf("Usage: %s%s %s\n\n%s\n\n", prefix_of(command), command->name, command->usage, command->doc);
    for (const pni_option* option = command->options; option->name; option++) {
        printf("  %s %-*s %s\n", option->name, NAME_COLUMN - (int)strlen(option->name),
               option->value ? option->value : "", option->doc);
    }
    return 0;
}

static int refuse_option(const pni_command* command, const char* argument)
{
    char* name = pni_copy_span(argument, strcspn(argument, "=")); // the value may be a password
    pni_nearest nearest = {.wanted = name};
    for (const pni_option* option = command->options; option->name; option++) {
        pni_nearest_offer(&nearest, option->name);
    }
    int status = pni_usage_error(command, "`%s` has no option %s%s", command->name, name, nearest.hint);
    free(name);
    return status;
}

// Takes `--name`, `--name value` or `--name=value` from the front of the rest. Returns a status.
static int take_option(pni_invocation* invocation, const char* argument)
{
    const pni_command* command = invocation->command;
    size_t length = strcspn(argument, "=");
    const pni_option* option = command->options;
    while (option->name && (strlen(option->name) != length || strncmp(option->name, argument, length) != 0)) {
        option++;
    }
    if (!option->name) {
        return refuse_option(command, argument);
    }
    const char* value = argument[length] ? argument + length + 1 : NULL;
    if (value && !option->value) {
        return pni_usage_error(command, "%s takes no value", option->name);
    }
    if (!value && option->value && invocation->rest_count > 0 && strncmp(invocation->rest[0], "--", 2) != 0) {
        value = *invocation->rest++;
        invocation->rest_count--;
    }
    if (option->value && (!value || !value[0])) {
        return pni_usage_error(command, "%s needs a value: %s %s", option->name, option->name, option->value);
    }
    invocation->values[option - command->options] = value ? value : "";
    return 0;
}

// The name of the first operand that has not been given yet, or NULL.
static const char* missing_operand(const pni_invocation* invocation, size_t* index)
{
    for (*index = 0; *index < PNI_MAX_OPERANDS; ++*index) {
        if (!invocation->operands[*index]) {
            return invocation->command->operands[*index];
        }
    }
    return NULL;
}

static int take_operand(pni_invocation* invocation, const char* argument)
{
    const pni_command* command = invocation->command;
    size_t index;
    if (missing_operand(invocation, &index)) {
        invocation->operands[index] = argument;
    } else if (command->operands[0]) {
        return pni_usage_error(command, "\"%s\" is one argument too many: pinion %s %s", argument,
                               command->name, command->usage);
    } else if (command->is_program) {
        return pni_usage_error(command, "\"%s\" is no option; the game's own arguments go after --",
                               argument);
    } else if (invocation->folder) {
        return pni_usage_error(command, "`%s` takes one folder, and \"%s\" is a second", command->name,
                               argument);
    } else {
        invocation->folder = argument;
    }
    return 0;
}

static int run(const pni_invocation* invocation)
{
    const pni_command* command = invocation->command;
    size_t index;
    const char* missing = missing_operand(invocation, &index);
    if (missing) {
        return pni_usage_error(command, "%s is missing: pinion %s %s", missing, command->name,
                               command->usage);
    }
    return command->run(invocation);
}

int pni_command_invoke(const pni_command* command, int count, const char* const* arguments)
{
    pni_invocation invocation = {
        .command = command, .arguments = arguments, .rest_count = count, .rest = arguments};
    int status = 0;
    while (invocation.rest_count > 0 && status == 0) {
        const char* argument = *invocation.rest++;
        invocation.rest_count--;
        if (command->takes_rest && strcmp(argument, "--") == 0) {
            break;
        }
        if (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0) {
            return show_help(command);
        }
        status =
            argument[0] == '-' ? take_option(&invocation, argument) : take_operand(&invocation, argument);
    }
    return status ? status : run(&invocation);
}
