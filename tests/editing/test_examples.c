#include "assets/document.h"
#include "editing/desk.h"

static size_t open_shelf(ed_project* project, const pni_shelf* shelf)
{
    pni_names names = pni_project_list(&project->files, shelf);
    for (size_t i = 0; i < names.count; i++) {
        char* path = pni_format("%s/%s", shelf->folder, names.items[i]);
        ed_scene* scene = ed_scene_open(project, path);
        pni_bytes file;
        assert_true(pni_project_read(&project->files, path, PNI_DOCUMENT_LIMIT, &file, &(pn_error){0}));
        pni_bytes text = ed_document_text(scene->document);
        assert_string_equal(text.data, file.data);
        assert_true(pn_actor_first_child(scene->world, 0) != 0);
        assert_true(pn_world_tick(scene->world));
        ed_scene_close(scene);
        free(text.data);
        free(file.data);
        free(path);
    }
    size_t count = names.count;
    pni_names_free(&names);
    return count;
}

static void every_scene_and_template_opens_whole(void** state)
{
    (void)state;
    pni_names examples = pni_folder_list(EXAMPLES);
    size_t opened = 0;
    for (size_t i = 0; i < examples.count; i++) {
        char* folder = pni_format(EXAMPLES "/%s", examples.items[i]);
        ed_project* project = ed_project_open(folder, &(pn_error){0});
        if (project) {
            opened += open_shelf(project, &pni_scene_reader.shelf) +
                      open_shelf(project, &pni_template_reader.shelf);
            // Components in C are unknown until they are built.
            bool is_all_lua = pni_project_stamp(&project->files, "system").kind == PNI_FILE_ABSENT;
            assert_string_equal(is_all_lua && project->log.count > 0 ? project->log.items[0].text : "", "");
            ed_project_close(project);
        }
        free(folder);
    }
    assert_true(opened > 20);
    pni_names_free(&examples);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_scene_and_template_opens_whole)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
