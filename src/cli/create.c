// pinion create
#include "cli/create.h"

#include "base/embedded.h"
#include "base/file.h"
#include "base/log.h"
#include "cli/native.h"
#include "pinion/script.h"

#include <ctype.h>
#include <stdio.h>

#define PLACEHOLDER "NAME"

enum {
    LONGEST_NAME = 64
};

/// In the order of `kinds`.
extern const pni_embedded pni_create_files[];

static const pni_option options[] = {
    {"--path", "DIR", "The game's folder, if it is not the current one."},
    {0},
};

// Each of these says why the name will not do, or gives NULL.

static const char* script_objection(const char* name)
{
    static const char* const reserved[] = {
        "and", "break", "do",  "else", "elseif", "end",    "false",  "for",  "function", "goto",  "if",
        "in",  "local", "nil", "not",  "or",     "repeat", "return", "then", "true",     "until", "while",
    };
    for (size_t i = 0; i < PNI_COUNT(reserved); i++) {
        if (strcmp(name, reserved[i]) == 0) {
            return "it is a keyword of Lua";
        }
    }
    return NULL;
}

static const char* system_objection(const char* name)
{
    size_t prefix = strcspn(name, "_");
    bool taken = (prefix == 2 || prefix == 3) && strncmp(name, "pni", prefix) == 0;
    return taken ? "in C, names that start with pn_ or pni_ are the engine's" : NULL;
}

static const char* plugin_objection(const char* name)
{
    pn_world_def def = pn_world_defaults();
    pn_world* world = pn_world_create(&def);
    pn_plugin_add(world, &pn_script_plugin);
    bool taken = false;
    for (size_t i = 0; pn_registered(world, i); i++) {
        taken |= pni_same_word(pn_registered(world, i)->name, name);
    }
    pn_world_destroy(world);
    return taken ? "the engine has a component of that name" : system_objection(name);
}

typedef struct file_kind {
    const char* word;
    const char* folder;
    const char* extension;
    const char* (*objection)(const char* name);
} file_kind;

static const file_kind kinds[] = {
    {"script", "resources/component_types", ".lua", script_objection},
    {"system", "system", ".c", system_objection},
    {"plugin", "system", ".c", plugin_objection},
};

static const char* objection_to(const file_kind* kind, const char* name)
{
    if (strlen(name) > LONGEST_NAME) {
        return "a name has at most 64 characters";
    }
    if (name[strspn(name, PNI_IDENTIFIER_CHARACTERS)] || !isalpha((unsigned char)name[0])) {
        return "a name starts with a letter from A to Z, and has only such letters, digits and underscores";
    }
    return kind->objection(name);
}

// Names match whatever their letter case, so a file that differs only in that is in the way too.
static bool is_vacant(const char* folder, const char* file, pn_error* error)
{
    pni_names names = pni_folder_list(folder);
    bool vacant = true;
    for (size_t i = 0; vacant && i < names.count; i++) {
        if (pni_same_word(names.items[i], file)) {
            vacant = pni_fail_at(error, folder, 0, "it already has %s; choose another NAME", names.items[i]);
        }
    }
    pni_names_free(&names);
    return vacant;
}

static char* fill_in(const char* pattern, const char* name)
{
    PNI_ARRAY(char) text = {0};
    while (*pattern) {
        if (strncmp(pattern, PLACEHOLDER, strlen(PLACEHOLDER)) == 0) {
            for (const char* letter = name; *letter; letter++) {
                pni_push(text, *letter);
            }
            pattern += strlen(PLACEHOLDER);
        } else {
            pni_push(text, *pattern++);
        }
    }
    pni_push(text, '\0');
    return text.items;
}

const char* pni_script_name_objection(const char* name)
{
    return objection_to(&kinds[0], name);
}

char* pni_script_starter(const char* name)
{
    return fill_in((const char*)pni_create_files[0].data, name);
}

static int create(const file_kind* kind, const char* name, const char* project)
{
    char* folder = project ? pni_format("%s/%s", project, kind->folder) : pni_copy_text(kind->folder);
    char* file = pni_format("%s%s", name, kind->extension);
    char* path = pni_format("%s/%s", folder, file);
    char* text = fill_in((const char*)pni_create_files[kind - kinds].data, name);
    pn_error error;
    bool written = is_vacant(folder, file, &error) && pni_file_write(path, text, strlen(text), &error);
    if (written) {
        printf("Made %s\n", path);
    }
    free(text);
    free(path);
    free(file);
    free(folder);
    return written ? 0 : pni_command_failed(&error);
}

static int run(const pni_invocation* invocation)
{
    const char* word = invocation->operands[0];
    const char* name = invocation->operands[1];
    for (const file_kind* kind = kinds; kind < kinds + PNI_COUNT(kinds); kind++) {
        if (strcmp(word, kind->word) == 0) {
            const char* objection = objection_to(kind, name);
            return objection ? pni_usage_error(invocation->command, "\"%s\" cannot name a %s: %s", name, word,
                                               objection)
                             : create(kind, name, invocation->values[0]);
        }
    }
    return pni_usage_error(invocation->command, "`create` makes a script, a system or a plugin, not \"%s\"",
                           word);
}

const pni_command pni_create_command = {
    .name = "create",
    .usage = "script|system|plugin NAME [--path DIR]",
    .doc = "Writes a Lua component, a system in C, or a C component with its system.",
    .operands = {"the kind of file", "NAME"},
    .options = options,
    .run = run,
};
