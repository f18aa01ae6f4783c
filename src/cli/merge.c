// pinion merge: a merge driver for git.
#include "scene/merge.h"

#include "cli/command.h"
#include "cli/convert/source.h"

#include <stdio.h>

// Markers make text of a BEVE file too: a person has to read it, and no reader may take it for finished.
static bool write_conflicts(const pni_merged* merged, const char* path, pn_error* error)
{
    for (size_t i = 0; i < merged->conflicts.count; i++) {
        fprintf(stderr, "conflict: %s\n", merged->conflicts.items[i]);
    }
    pni_bytes text = pni_json_format(&merged->root);
    bool written = pni_file_replace(path, text.data, text.size, error);
    free(text.data);
    if (written) {
        fputs("Both sides are in the file, between <<<<<<< and >>>>>>>. Keep one of each, and delete the "
              "markers.\n",
              stderr);
    }
    return written;
}

static int write_result(const pni_merged* merged, const pni_source sources[PNI_SIDES])
{
    const pni_source* ours = &sources[PNI_OURS];
    bool is_clean = merged->conflicts.count == 0;
    // A file that gains nothing keeps its comments and its layout.
    if (!is_clean || !pni_value_equal(&merged->root, &ours->document.root)) {
        pn_error error;
        bool written = is_clean ? pni_document_write_as(&merged->root, ours->path, ours->encoding, &error)
                                : write_conflicts(merged, ours->path, &error);
        if (!written) {
            return pni_command_failed(&error);
        }
        pni_source_report_losses(ours, "ours");
    }
    pni_source_report_losses(&sources[PNI_THEIRS], "theirs");
    return is_clean ? 0 : PNI_EXIT_FAILURE;
}

// Git hands over temporary files, whose names do not say whose version they are.
static int give_up(const pni_invocation* invocation, const pn_error* error)
{
    static const char* const owners[PNI_SIDES] = {"the common ancestor", "our version", "their version"};
    int status = pni_command_failed(error);
    for (pni_side side = 0; side < PNI_SIDES; side++) {
        if (strcmp(error->file, invocation->operands[side]) == 0) {
            fprintf(stderr, "That file is %s. ", owners[side]);
        }
    }
    fputs("Nothing was merged: the file holds our side alone.\n", stderr);
    return status;
}

static int run(const pni_invocation* invocation)
{
    pn_error error;
    pni_source sources[PNI_SIDES] = {0};
    const pni_value* roots[PNI_SIDES];
    bool read = true;
    for (pni_side side = 0; read && side < PNI_SIDES; side++) {
        // Git gives an empty base for a file that both sides added.
        read = pni_source_read(&sources[side], invocation->operands[side], side == PNI_BASE, &error);
        roots[side] = &sources[side].document.root;
    }
    int status;
    pni_merged merged;
    if (read && pni_merge(roots, invocation->operands, &merged, &error)) {
        status = write_result(&merged, sources);
        pni_merged_free(&merged);
    } else {
        status = give_up(invocation, &error);
    }
    for (pni_side side = 0; side < PNI_SIDES; side++) {
        pni_document_free(&sources[side].document);
    }
    return status;
}

const pni_command pni_merge_command = {
    .name = "merge",
    .usage = "BASE OURS THEIRS",
    .doc = "Merges two versions of a scene or a template by actor and field, into OURS. A driver for git.",
    .operands = {"BASE", "OURS", "THEIRS"},
    .options = (const pni_option[]){{0}},
    .run = run,
};
