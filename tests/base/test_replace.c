#include "base/file.h"
#include "support/fixture.h"

#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static void enter(void** state)
{
    pn_error error;
    assert_true(pni_folder_enter(((fixture*)*state)->folder, &error));
}

static size_t files_here(void)
{
    pni_names names = pni_folder_list(".");
    size_t count = names.count;
    pni_names_free(&names);
    return count;
}

static void links_and_permissions_stay(void** state)
{
    enter(state);
    pn_error error;
    assert_int_equal(symlink("far/away/level", "link"), 0);
    assert_true(pni_file_replace("link", "first", 5, &error));
    assert_int_equal(chmod("far/away/level", 0640), 0);
    assert_true(pni_file_replace("link", "second", 6, &error));
    assert_file_holds(*state, "far/away/level", "second");
    struct stat status;
    assert_true(lstat("link", &status) == 0 && S_ISLNK(status.st_mode));
    assert_true(stat("link", &status) == 0 && (status.st_mode & ALLPERMS) == 0640);
}

static void only_a_regular_file_is_replaced(void** state)
{
    enter(state);
    pn_error error;
    assert_true(mkfifo("pipe", 0600) == 0 && mkdir("folder", 0700) == 0 && symlink("loop", "loop") == 0);
    assert_false(pni_file_replace("pipe", "x", 1, &error));
    assert_contains(error.message, "not a regular file");
    assert_false(pni_file_replace("folder", "x", 1, &error));
    assert_contains(error.message, "it is a folder");
    assert_false(pni_file_replace("loop", "x", 1, &error));
    assert_string_equal(error.file, "loop");
    assert_int_equal(files_here(), 3);
}

// A limit on the size of files fails a write half way, as a full disk does.
static void a_write_that_fails_leaves_the_old_file_and_nothing_else(void** state)
{
    enter(state);
    fixture_write(*state, "level", "old");
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, before.rlim_max});
    pn_error error;
    bool written = pni_file_replace("level", "much longer", 11, &error);
    setrlimit(RLIMIT_FSIZE, &before);
    assert_false(written);
    assert_string_equal(error.message, "cannot be written: File too large");
    assert_file_holds(*state, "level", "old");
    assert_int_equal(files_here(), 1);
}

static void a_kill_leaves_one_whole_version(void** state)
{
    enum {
        SIZE = 1 << 20,
        MOST_WRITES = 5000,
    };
    enter(state);
    char* contents = memset(pni_alloc(SIZE), 'a', SIZE);
    fixture_write_bytes(*state, "level", contents, SIZE);
    for (unsigned round = 0; round < 20; round++) {
        pid_t writer = fork();
        assert_true(writer >= 0);
        if (writer == 0) {
            pn_error error;
            for (int i = 0; i < MOST_WRITES && pni_file_replace("level", contents, SIZE, &error); i++) {
                memset(contents, 'a' + i % 26, SIZE);
            }
            _exit(1);
        }
        usleep(700 * round);
        kill(writer, SIGKILL);
        int status;
        assert_true(waitpid(writer, &status, 0) == writer && WIFSIGNALED(status));
        char* found = fixture_read(*state, "level");
        assert_int_equal(strspn(found, (char[]){found[0], 0}), SIZE);
        free(found);
    }
    free(contents);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(links_and_permissions_stay),
        FIXTURE_TEST(only_a_regular_file_is_replaced),
        FIXTURE_TEST(a_write_that_fails_leaves_the_old_file_and_nothing_else),
        FIXTURE_TEST(a_kill_leaves_one_whole_version),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
