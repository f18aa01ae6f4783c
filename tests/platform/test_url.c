// The PATH holds only the test's own folder, so no browser is ever started.
#include "base/file.h"
#include "base/system.h"
#include "platform/window.h"
#include "support/fixture.h"

#include <errno.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static void install_opener(const fixture* self)
{
    fixture_write(self, "xdg-open",
                  "#!/bin/sh\n"
                  "[ /dev/stdout -ef /dev/null ] && output=dropped\n"
                  "printf '%s, %s: %s' \"$output\" \"$#\" \"$1\" > \"$PATH/opened\"\n");
    char* opener = pni_format("%s/xdg-open", self->folder);
    assert_int_equal(chmod(opener, 0700), 0);
    free(opener);
    setenv("PATH", self->folder, 1);
}

// Running or ended. It collects none of them.
static bool has_children(void)
{
    siginfo_t info;
    return waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) == 0 || errno != ECHILD;
}

static void a_url_arrives_whole_as_one_argument_and_leaves_no_zombie(void** state)
{
    fixture* self = *state;
    install_opener(self);
    const char* url = "http://127.0.0.1/a b?é=$HOME&c='d';\"*\"";
    pn_error error;
    assert_true(pni_open_url(url, &error));
    for (int patience = 6000; has_children(); patience--) {
        assert_true(patience > 0);
        pni_sleep(0.01);
    }

    char* path = pni_format("%s/opened", self->folder);
    char* expected = pni_format("dropped, 1: %s", url);
    pni_bytes opened;
    assert_true(pni_file_read(path, PNI_MEBIBYTE, &opened, &error));
    assert_string_equal(opened.data, expected);
    free(opened.data);
    free(expected);
    free(path);
}

static void an_option_or_nothing_is_refused(void** state)
{
    install_opener(*state);
    pn_error error;
    assert_false(pni_open_url("--manual", &error));
    assert_contains(error.message, "read as an option");
    assert_false(pni_open_url("", &error));
    assert_contains(error.message, "empty URL");
    assert_false(has_children());
}

static void a_missing_opener_is_named(void** state)
{
    fixture* self = *state;
    setenv("PATH", self->folder, 1);
    pn_error error;
    assert_false(pni_open_url("http://127.0.0.1/", &error));
    assert_contains(error.message, "xdg-open does not start: No such file");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_url_arrives_whole_as_one_argument_and_leaves_no_zombie),
        FIXTURE_TEST(an_option_or_nothing_is_refused),
        FIXTURE_TEST(a_missing_opener_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
