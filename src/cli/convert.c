// pinion convert: a scene from JSON to BEVE, or back.
#include "cli/command.h"
#include "cli/convert_source.h"

static bool is_scene(const char* path)
{
    return pni_has_suffix(path, ".scene") || pni_has_suffix(path, ".bscene");
}

static int run(const pni_invocation* invocation)
{
    const char* in = invocation->operands[0];
    const char* out = invocation->operands[1];
    if (!is_scene(in) || !is_scene(out)) {
        return pni_usage_error(invocation->command, "\"%s\" ends in neither .scene nor .bscene",
                               is_scene(in) ? out : in);
    }
    if (pni_same_file(in, out)) {
        return pni_usage_error(invocation->command, "IN and OUT are one file, \"%s\"; give OUT another name",
                               in);
    }
    pn_error error;
    pni_source source;
    bool converted =
        pni_source_read(&source, in, false, &error) && pni_document_write(&source.document.root, out, &error);
    if (converted) {
        pni_source_report_losses(&source, in);
    }
    pni_document_free(&source.document);
    return converted ? 0 : pni_command_failed(&error);
}

const pni_command pni_convert_command = {
    .name = "convert",
    .usage = "IN OUT",
    .doc = "Writes a scene as JSON (.scene) or as BEVE (.bscene).",
    .operands = {"IN", "OUT"},
    .options = (const pni_option[]){{0}},
    .run = run,
};
