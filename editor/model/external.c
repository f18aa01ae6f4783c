#include "model/external.h"

#include "base/file.h"
#include "base/log.h"
#include "base/process.h"
#include "base/system_names.h"

#include <string.h>

enum {
    MAX_WORDS = 64
};

// What follows the command of a program that is known to take a line.
static const char* arguments_for(const char* program)
{
    static const struct {
        const char* arguments;
        const char* programs[12];
    } manners[] = {
        {"--goto {file}:{line}", {"code", "code-insiders", "codium", "cursor"}},
        {"{file}:{line}", {"subl", "sublime_text", "zed", "hx"}},
        {"--line {line} {file}", {"kate", "kwrite", "idea", "clion"}},
        {"+{line} {file}",
         {"vi", "vim", "gvim", "nvim", "nano", "micro", "emacs", "emacsclient", "gedit", "geany"}},
    };
    const char* name = pni_path_name(program);
    for (size_t i = 0; i < PNI_COUNT(manners); i++) {
        for (const char* const* known = manners[i].programs; *known; known++) {
            if (strcmp(name, *known) == 0) {
                return manners[i].arguments;
            }
        }
    }
    return "{file}";
}

// Spaces part the words, except between quotes.
static void add_words(pni_names* words, const char* text, const char* path, int line)
{
    for (text += strspn(text, " "); *text; text += strspn(text, " ")) {
        pni_buffer word = {0};
        for (const char* quote = NULL; *text && (quote || *text != ' '); text++) {
            if (quote ? *text == *quote : *text == '"' || *text == '\'') {
                quote = quote ? NULL : text;
            } else if (strncmp(text, "{file}", strlen("{file}")) == 0) {
                pni_buffer_print(&word, "%s", path);
                text = strchr(text, '}');
            } else if (strncmp(text, "{line}", strlen("{line}")) == 0) {
                pni_buffer_print(&word, "%d", PNI_MAX(line, 1));
                text = strchr(text, '}');
            } else {
                pni_buffer_add(&word, text, 1);
            }
        }
        pni_push(*words, pni_buffer_finish(&word).data);
    }
}

pni_names ed_external_words(const char* editor, const char* path, int line)
{
    pni_names words = {0};
    add_words(&words, editor ? editor : "", path, line);
    if (words.count == 0) {
        add_words(&words, PNI_OPENER " {file}", path, line);
    } else if (editor && !strstr(editor, "{file}")) {
        add_words(&words, line > 0 ? arguments_for(words.items[0]) : "{file}", path, line);
    }
    return words;
}

typedef struct launch {
    pn_error error; ///< First, since it is the task's result.
    size_t count;
    char words[8192]; ///< Each with its zero byte.
} launch;

static void run(void* data)
{
    launch* self = data;
    const char* words[MAX_WORDS + 1] = {0};
    const char* word = self->words;
    for (size_t i = 0; i < self->count; i++, word += strlen(word) + 1) {
        words[i] = word;
    }
    pni_process_run(words, &self->error);
}

pni_task* ed_external_start(const pni_names* words, pn_error* error)
{
    launch self = {.count = words->count};
    size_t used = 0;
    for (size_t i = 0; i < words->count; i++) {
        size_t size = strlen(words->items[i]) + 1;
        if (i == MAX_WORDS || size > sizeof self.words - used) {
            pni_fail(error, "the command that opens the file is too long");
            return NULL;
        }
        memcpy(self.words + used, words->items[i], size);
        used += size;
    }
    pni_task* task = pni_task_start(run, &self, sizeof self);
    if (!task) {
        pni_fail(error, "cannot start a thread to wait for %.400s", words->items[0]);
    }
    return task;
}
