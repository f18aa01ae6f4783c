// Beside each output lies a receipt: the command, and the time and size of every file concerned. Any
// difference counts as a change, since a file that is restored from a backup is older than its output.
#include "cli/native_step.h"

#include "base/file.h"
#include "base/process.h"

#include <inttypes.h>
#include <string.h>

#define BLANKS " \t\r\n"

void pni_step_add(pni_step* step, const char* word)
{
    pni_push(step->words, pni_copy_text(word));
}

void pni_step_add_all(pni_step* step, const char* words)
{
    while (words && *words) {
        size_t length = strcspn(words, BLANKS);
        if (length > 0) {
            pni_push(step->words, pni_copy_span(words, length));
        }
        words += PNI_MAX(length, 1);
    }
}

void pni_step_add_input(pni_step* step, const char* path)
{
    pni_step_add(step, path);
    pni_push(step->inputs, pni_copy_text(path));
}

// Empty if there is no such file.
static char* read_beside(const pni_step* step, const char* extension)
{
    char* path = pni_format("%s%s", step->output, extension);
    pni_bytes bytes;
    pn_error ignored;
    bool exists = pni_file_read(path, 16 * PNI_MEBIBYTE, &bytes, &ignored);
    free(path);
    return exists ? bytes.data : pni_copy_text("");
}

// Takes one path from a rule for make, which writes a blank as "\ ", a hash as "\#" and a dollar as "$$".
static char* take_path(const char** rule)
{
    PNI_ARRAY(char) path = {0};
    const char* at = *rule;
    for (; *at && !strchr(BLANKS, *at); at++) {
        at += (at[0] == '\\' && at[1] && strchr(" \t#", at[1])) || (at[0] == '$' && at[1] == '$');
        pni_push(path, *at);
    }
    pni_push(path, '\0');
    *rule = at + strspn(at, BLANKS);
    return path.items;
}

static pni_names list_inputs(const pni_step* step)
{
    pni_names inputs = {0};
    for (size_t i = 0; i < step->inputs.count; i++) {
        pni_push(inputs, pni_copy_text(step->inputs.items[i]));
    }
    // The rule's target and the backslashes that join its lines come too, as files that never exist.
    char* rule = read_beside(step, ".d");
    for (const char* rest = rule; *rest;) {
        pni_push(inputs, take_path(&rest));
    }
    free(rule);
    return inputs;
}

static char* add_line(char* text, const char* line)
{
    char* longer = pni_format("%s%s\n", text, line);
    free(text);
    return longer;
}

static char* add_stamp(char* text, const char* path)
{
    pni_stamp stamp = pni_file_stamp(path);
    char* line = pni_format("%" PRId64 " %" PRId64 " %s", stamp.modified, stamp.size, path);
    text = add_line(text, line);
    free(line);
    return text;
}

static char* make_receipt(const pni_step* step)
{
    char* text = add_stamp(pni_copy_text(""), step->output);
    for (size_t i = 0; i < step->words.count; i++) {
        text = add_line(text, step->words.items[i]);
    }
    pni_names inputs = list_inputs(step);
    for (size_t i = 0; i < inputs.count; i++) {
        text = add_stamp(text, inputs.items[i]);
    }
    pni_names_free(&inputs);
    return text;
}

static bool is_current(const pni_step* step)
{
    char* was = read_beside(step, ".receipt");
    char* now = make_receipt(step);
    bool same = strcmp(was, now) == 0;
    free(was);
    free(now);
    return same;
}

// The compiler may have read such a file before it was saved.
static bool input_changed_meanwhile(const pni_step* step, int64_t began)
{
    int64_t ended = pni_file_stamp(step->output).modified;
    pni_names inputs = list_inputs(step);
    bool changed = false;
    for (size_t i = 0; i < inputs.count; i++) {
        int64_t modified = pni_file_stamp(inputs.items[i]).modified;
        changed |= modified > began && modified <= ended;
    }
    pni_names_free(&inputs);
    return changed;
}

static bool run_command(const pni_step* step, pn_error* error)
{
    char* rule = pni_format("%s.d", step->output);
    const char* ending[] = {"-o", step->output, step->lists_includes ? "-MMD" : NULL, "-MF", rule, NULL};
    const char** words = pni_alloc(step->words.count * sizeof *words + sizeof ending);
    memcpy(words, step->words.items, step->words.count * sizeof *words);
    memcpy(words + step->words.count, ending, sizeof ending);
    bool succeeded = pni_process_run(words, error);
    free(words);
    free(rule);
    return succeeded;
}

static bool renew(const pni_step* step, pn_error* error)
{
    char* path = pni_format("%s.receipt", step->output);
    bool succeeded = pni_file_write(path, "", 0, error);
    int64_t began = pni_file_stamp(path).modified;
    succeeded = succeeded && run_command(step, error);
    if (succeeded && !input_changed_meanwhile(step, began)) {
        char* receipt = make_receipt(step);
        succeeded = pni_file_write(path, receipt, strlen(receipt), error);
        free(receipt);
    }
    free(path);
    return succeeded;
}

bool pni_step_finish(pni_step* step, pn_error* error)
{
    bool succeeded = is_current(step) || renew(step, error);
    pni_names_free(&step->words);
    pni_names_free(&step->inputs);
    return succeeded;
}
