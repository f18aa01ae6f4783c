// pinion convert: a scene or a template from JSON to BEVE or back, and a drawing to a model.
#include "assets/drawing.h"
#include "base/log.h"
#include "cli/command.h"
#include "cli/convert/source.h"
#include "cli/convert/write_model.h"

#include <stdio.h>

static const pni_option options[] = {
    {"--scale", "METRES", "The length of one unit of the drawing; 1. Heights are metres already."},
    {"--center", NULL, "Put the middle of the drawing at the origin."},
    {"--smooth-angle", "DEG", "Walls look smooth across edges that bend by less; 30."},
    {"--tolerance", "UNITS", "How far a flattened curve may stray; 0 chooses for each shape."},
    {0},
};

static int convert_actors(const pni_invocation* invocation)
{
    const char* in = invocation->operands[0];
    const char* out = invocation->operands[1];
    bool is_scene = pni_shelf_takes(&pni_scene_reader.shelf, in);
    const pni_shelf* shelf = is_scene ? &pni_scene_reader.shelf : &pni_template_reader.shelf;
    if (!pni_shelf_takes(shelf, in)) {
        return pni_usage_error(invocation->command,
                               "\"%s\" ends in none of .scene, .bscene, .template, .btemplate and .svg", in);
    }
    if (!pni_shelf_takes(shelf, out)) {
        return pni_usage_error(invocation->command, "\"%s\" ends in neither .%s nor .b%s", out, shelf->noun,
                               shelf->noun);
    }
    for (size_t i = 0; options[i].name; i++) {
        if (invocation->values[i]) {
            return pni_usage_error(invocation->command, "%s is for a drawing, not a %s", options[i].name,
                                   shelf->noun);
        }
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

static bool shows_something(const pni_model* model)
{
    bool shows = false;
    for (size_t i = 0; i < model->nodes.count; i++) {
        shows |= model->nodes.items[i].part != PNI_NO_INDEX;
    }
    return shows;
}

static bool read_drawing(const char* path, const pni_extrude_options* chosen, pni_drawing_space space,
                         pni_model* model, pn_error* error)
{
    pni_bytes bytes;
    if (!pni_file_read(path, pni_model_reader.shelf.size_limit, &bytes, error)) {
        return false;
    }
    bool is_read = pni_drawing_read(&bytes, chosen, space, model, error);
    snprintf(error->file, sizeof error->file, "%s", path);
    free(bytes.data);
    if (is_read && space == PNI_IN_PLACE && !shows_something(model)) {
        pni_model_warn(model, PN_LOG_WARNING, 0,
                       "it has only triggers and templates, which an OBJ leaves out");
    }
    pni_log log = {.unabridged = true};
    for (size_t i = 0; i < model->warnings.count; i++) {
        const pni_model_warning* warning = &model->warnings.items[i];
        pni_log_write(&log, warning->level, path, warning->line, warning->text, NULL);
    }
    pni_log_close(&log);
    return is_read;
}

static int convert_drawing(const pni_invocation* invocation)
{
    const char* out = invocation->operands[1];
    bool is_obj = pni_has_suffix(out, ".obj");
    if (!is_obj && !pni_has_suffix(out, ".glb")) {
        return pni_usage_error(invocation->command, "\"%s\" ends in neither .obj nor .glb", out);
    }
    pn_error error;
    pni_extrude_options chosen = PNI_DRAWING_DEFAULTS;
    for (size_t i = 0; options[i].name; i++) {
        const char* value = invocation->values[i];
        if (value && !pni_drawing_set_option(&chosen, options[i].name + strlen("--"), value, &error)) {
            return pni_usage_error(invocation->command, "--%s", error.message);
        }
    }
    pni_model* model = pni_alloc(sizeof *model);
    bool converted = read_drawing(invocation->operands[0], &chosen, is_obj ? PNI_IN_PLACE : PNI_ABOUT_CENTERS,
                                  model, &error);
    if (converted) {
        pni_buffer file = is_obj ? pni_write_obj(model) : pni_write_glb(model);
        converted = pni_file_replace(out, file.items, file.count, &error);
        free(file.items);
    }
    pni_model_reader.release(model);
    return converted ? 0 : pni_command_failed(&error);
}

static int run(const pni_invocation* invocation)
{
    const char* in = invocation->operands[0];
    const char* out = invocation->operands[1];
    if (pni_same_file(in, out)) {
        return pni_usage_error(invocation->command, "IN and OUT are one file, \"%s\"; give OUT another name",
                               in);
    }
    return pni_is_drawing(in) ? convert_drawing(invocation) : convert_actors(invocation);
}

const pni_command pni_convert_command = {
    .name = "convert",
    .usage = "IN OUT [options]",
    .doc = "Writes a scene or a template as JSON or as BEVE (.bscene, .btemplate), or a drawing (.svg) as a "
           "model (.obj or .glb).",
    .operands = {"IN", "OUT"},
    .options = options,
    .run = run,
};
