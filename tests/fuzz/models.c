// Drawings, through to their meshes.
#include "assets/drawing.h"
#include "fuzz/fuzz.h"

#include <math.h>

static bool is_finite(pn_vec3 vector)
{
    return isfinite(vector.x) && isfinite(vector.y) && isfinite(vector.z);
}

static void check_mesh(const pni_mesh* mesh)
{
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        const pni_vertex* vertex = &mesh->vertices.items[i];
        fuzz_expect(is_finite(vertex->position) && is_finite(vertex->normal) && is_finite(vertex->tangent));
        fuzz_expect(isfinite(vertex->uv.x) && isfinite(vertex->uv.y));
    }
    for (size_t i = 0; i < mesh->indices.count; i++) {
        fuzz_expect(mesh->indices.items[i] < mesh->vertices.count);
    }
}

void fuzz_check_model(const pni_model* model)
{
    for (size_t i = 0; i < model->parts.count; i++) {
        check_mesh(&model->parts.items[i].mesh);
    }
}

// The options follow the drawing, as they follow the "?" in the name of an asset.
static void run_svg(const pni_bytes* input)
{
    const char* end = memchr(input->data, FUZZ_SEPARATOR, input->size);
    pni_bytes drawing = {input->data, end ? (size_t)(end - input->data) : input->size};
    drawing.data = pni_copy_span(drawing.data, drawing.size);
    pn_world_def def = fuzz_world_def();
    pn_world* world = pn_world_create(&def);
    pni_model* model =
        pni_model_reader.import_variant(world, "input.svg", end ? end + 1 : "", &drawing, &(pn_error){0});
    if (model) {
        fuzz_check_model(model);
        pni_model_reader.release(model);
    }
    pn_world_destroy(world);
    free(drawing.data);
}

static void seed_svg(fuzz_sow_fn* sow)
{
    fuzz_sow_files("examples", ".svg", sow);
    fuzz_sow_files("tests/cli", ".svg", sow);
}

const fuzz_target fuzz_svg = {"svg", FUZZ_TEXT, run_svg, seed_svg};
