// Drawings that other people and their programs made.
#include "assets/project.h"
#include "extrude/solids.h"

static void assert_closed_or_explained(pni_project* samples, const char* path)
{
    pni_bytes file;
    pn_error error = {0};
    assert_true(pni_project_read(samples, path, PNI_MEBIBYTE, &file, &error));
    pni_svg svg = {0};
    solids made = {0};
    if (!pni_svg_read(&svg, file.data, file.size, 0, &error) ||
        !pni_extrude(&svg, &(pni_extrude_options){1, false, 30}, measure, &made, &error)) {
        fail_msg("%s:%d: %s", path, error.line, error.message);
    }
    if (made.count == 0 && svg.warnings.count == 0) {
        fail_msg("%s gives nothing, and does not say why", path);
    }
    for (size_t i = 0; i < made.count; i++) {
        if (!(made.items[i].volume > 0)) {
            fail_msg("%s: \"%s\" has a volume of %g", path, made.items[i].id, made.items[i].volume);
        }
    }
    forget(&made);
    pni_svg_free(&svg);
    free(file.data);
}

static void each_sample_gives_closed_meshes_or_says_why_not(void** state)
{
    (void)state;
    const char* folder = getenv("PINION_SAMPLES");
    if (!folder) {
        skip();
    }
    pni_project samples = {.root = pni_copy_text(folder)};
    pni_names names = pni_project_list(&samples, &(pni_shelf){.folder = "svg", .extensions = {".svg"}});
    assert_true(names.count > 0);
    for (size_t i = 0; i < names.count; i++) {
        char* path = pni_format("svg/%s", names.items[i]);
        assert_closed_or_explained(&samples, path);
        free(path);
    }
    pni_names_free(&names);
    pni_project_free(&samples);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_sample_gives_closed_meshes_or_says_why_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
