#include "support/fixture.h"

#include "assets/image.h"

#include <sys/stat.h>
#include <unistd.h>

static void add_image(const fixture* test, const char* name)
{
    char* path = pni_format("resources/images/%s", name);
    fixture_write(test, path, "");
    free(path);
}

// `expected` is NULL when nothing should be found.
static void assert_finds(const fixture* test, const char* name, const char* expected)
{
    char* path = pni_project_find(pni_project_of(test->world), &pni_image_reader.shelf, name);
    assert_string_equal(path ? path + strlen("resources/images/") : "nothing",
                        expected ? expected : "nothing");
    free(path);
}

static void names_match_in_any_case(void** state)
{
    fixture* test = *state;
    add_image(test, "UI/Start.PNG");
    assert_finds(test, "ui/start", "UI/Start.PNG");
    assert_finds(test, "ui\\START", "UI/Start.PNG");
    assert_finds(test, "./ui//start.png", "UI/Start.PNG");
    assert_finds(test, "start", NULL);
    assert_finds(test, "ui", NULL);
}

static void an_exact_match_comes_first(void** state)
{
    fixture* test = *state;
    add_image(test, "Hero.png");
    add_image(test, "hero.png");
    add_image(test, "Tree.png");
    add_image(test, "tree.jpg");
    assert_finds(test, "hero", "hero.png");
    assert_finds(test, "Hero", "Hero.png");
    assert_finds(test, "HERO", "Hero.png");
    assert_finds(test, "tree", "tree.jpg");
    assert_finds(test, "TREE", "Tree.png");
}

static void names_and_folders_need_not_be_ascii(void** state)
{
    fixture* test = *state;
    fixture_write(test, "Игры/mon jeu é/Resources/IMAGES/Герой.png", "");
    fixture_write(test, "Игры/mon jeu é/Resources/IMAGES/Cafe\xCC\x81.png", ""); // as macOS spells it
    char* root = pni_format("%s/Игры/mon jeu é", test->folder);
    pn_project_set(test->world, root);
    free(root);
    assert_finds(test, "герой", "Герой.png");
    assert_finds(test, "CAFÉ", "Cafe\xCC\x81.png");
}

static void a_bare_name_cannot_leave_its_folder(void** state)
{
    fixture* test = *state;
    add_image(test, "inside.png");
    fixture_write(test, "resources/outside.png", "");
    char* absolute = pni_format("%s/resources/outside", test->folder);
    assert_finds(test, "../outside", NULL);
    assert_finds(test, "..\\outside", NULL);
    assert_finds(test, absolute, NULL);
    free(absolute);
}

static void a_name_with_its_extension_may_be_a_path(void** state)
{
    fixture* test = *state;
    fixture_write(test, "art/Logo.png", "");
    fixture_write(test, "resources/knight/knight.png", "");
    fixture_write(test, "hero.png", "");
    add_image(test, "hero.png");
    char* absolute = pni_format("%s/art/Logo.png", test->folder);
    const char* const cases[][2] = {
        {"ART\\logo.png", "art/Logo.png"},
        {"knight/knight.png", "resources/knight/knight.png"},
        {"resources/knight/knight.png", "resources/knight/knight.png"},
        {"hero.png", "resources/images/hero.png"},
        {absolute, absolute},
    };
    pni_project* project = pni_project_of(test->world);
    for (size_t i = 0; i < PNI_COUNT(cases); i++) {
        char* path = pni_project_find(project, &pni_image_reader.shelf, cases[i][0]);
        assert_string_equal(path, cases[i][1]);
        free(path);
    }
    assert_finds(test, "knight/knight", NULL);
    project->is_confined = true;
    assert_finds(test, absolute, NULL);
    free(absolute);
}

static void c_reads_a_file_of_the_project(void** state)
{
    fixture* test = *state;
    fixture_write_bytes(test, "resources/Levels.dat", "a\0b", 3);
    size_t size;
    char* bytes = pn_project_read(test->world, "Resources\\levels.dat", &size, NULL);
    assert_int_equal(size, 3);
    assert_memory_equal(bytes, "a\0b", 4);
    free(bytes);

    pn_error error;
    assert_null(pn_project_read(test->world, "resources/absent.dat", NULL, &error));
    assert_string_equal(error.file, "resources/absent.dat");
    assert_null(pn_project_read(test->world, "resources", NULL, &error));
}

static void a_file_added_a_moment_ago_is_found(void** state)
{
    fixture* test = *state;
    for (int i = 0; i < 20; i++) {
        char* name = pni_format("new%d", i);
        char* file = pni_format("NEW%d.png", i);
        assert_finds(test, name, NULL);
        add_image(test, file);
        assert_finds(test, name, file);
        free(name);
        free(file);
    }
}

static void a_listing_passes_over_stray_files(void** state)
{
    fixture* test = *state;
    static const char* const files[] = {"a.png", "._a.png", "Thumbs.db", ".git/b.png", "odd.png/c.JPG"};
    for (size_t i = 0; i < PNI_COUNT(files); i++) {
        add_image(test, files[i]);
    }
    pni_names names = pni_project_list(pni_project_of(test->world), &pni_image_reader.shelf);
    assert_int_equal(names.count, 2);
    assert_string_equal(names.items[0], "a.png");
    assert_string_equal(names.items[1], "odd.png/c.JPG");
    pni_names_free(&names);
    assert_finds(test, "odd", NULL);
}

static void a_missing_name_gets_the_nearest_despite_a_loop_of_links(void** state)
{
    fixture* test = *state;
    assert_null(pni_asset_use(test->world, PN_ASSET_IMAGE, "early")->data);
    assert_string_equal(test->log, "pinion: warning: there is no image \"early\" in resources/images\n");

    add_image(test, "hero.png");
    add_image(test, "wall.png");
    char* link = pni_format("%s/resources/images/loop", test->folder);
    assert_int_equal(symlink(".", link), 0);
    free(link);
    assert_null(pni_asset_use(test->world, PN_ASSET_IMAGE, "wal")->data);
    assert_contains(test->log, "there is no image \"wal\" in resources/images; did you mean \"wall\"?");
}

static void a_pipe_is_refused_without_waiting(void** state)
{
    fixture* test = *state;
    add_image(test, "other.png");
    char* path = pni_format("%s/resources/images/pipe.png", test->folder);
    assert_int_equal(mkfifo(path, 0600), 0);
    free(path);
    assert_null(pni_asset_use(test->world, PN_ASSET_IMAGE, "pipe")->data);
    assert_string_equal(test->log, "resources/images/pipe.png: warning: this is not a regular file\n");
}

static void a_huge_file_is_refused_without_being_read(void** state)
{
    fixture* test = *state;
    add_image(test, "huge.png");
    char* path = pni_format("%s/resources/images/huge.png", test->folder);
    assert_int_equal(truncate(path, (off_t)(256 * PNI_MEBIBYTE + 1)), 0);
    free(path);
    assert_null(pni_asset_use(test->world, PN_ASSET_IMAGE, "huge")->data);
    assert_contains(test->log, "resources/images/huge.png: warning: the file is over the limit of 256 MiB");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(names_match_in_any_case),
        FIXTURE_TEST(an_exact_match_comes_first),
        FIXTURE_TEST(names_and_folders_need_not_be_ascii),
        FIXTURE_TEST(a_bare_name_cannot_leave_its_folder),
        FIXTURE_TEST(a_name_with_its_extension_may_be_a_path),
        FIXTURE_TEST(c_reads_a_file_of_the_project),
        FIXTURE_TEST(a_file_added_a_moment_ago_is_found),
        FIXTURE_TEST(a_listing_passes_over_stray_files),
        FIXTURE_TEST(a_missing_name_gets_the_nearest_despite_a_loop_of_links),
        FIXTURE_TEST(a_pipe_is_refused_without_waiting),
        FIXTURE_TEST(a_huge_file_is_refused_without_being_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
