#include "support/display.h"

#include "base/memory.h"
#include "support/fixture.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static pid_t start(const char* command)
{
    char* words = pni_copy_text(command);
    PNI_ARRAY(char*) arguments = {0};
    for (char* word = strtok(words, " "); word; word = strtok(NULL, " ")) {
        pni_push(arguments, word);
    }
    pni_push(arguments, NULL);

    pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
        execvp(words, arguments.items);
        _exit(127);
    }
    free(arguments.items);
    free(words);
    assert_true(child > 0);
    return child;
}

void display_leave_desktop(void)
{
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("XDG_RUNTIME_DIR"); // where Wayland looks when it is not told
    unsetenv("SDL_VIDEODRIVER");
    unsetenv("XMODIFIERS");
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
}

display display_start(void)
{
    display_leave_desktop();

    // The server picks a free number, and writes it to the pipe once it is ready.
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    char* command = pni_format("Xvfb -displayfd %d -screen 0 %dx%dx24 -nolisten tcp -noreset", ends[1],
                               DISPLAY_WIDTH, DISPLAY_HEIGHT);
    display self = {start(command)};
    free(command);
    close(ends[1]);

    char name[16] = ":";
    FILE* answer = fdopen(ends[0], "r");
    bool ready = fgets(name + 1, sizeof name - 1, answer) != NULL;
    fclose(answer);
    if (!ready) {
        fail_msg("Xvfb did not start; it comes in the package xvfb");
    }
    name[strcspn(name, "\n")] = '\0';
    setenv("DISPLAY", name, 1);
    return self;
}

void display_stop(display* self)
{
    if (self->server > 0) {
        kill(self->server, SIGTERM);
        waitpid(self->server, NULL, 0);
    }
    self->server = 0;
    unsetenv("DISPLAY");
}

void display_run(const char* command)
{
    int status = -1;
    waitpid(start(command), &status, 0);
    if (status != 0) {
        fail_msg("\"%s\" failed with status %d", command, WEXITSTATUS(status));
    }
}

void display_xdotool(const char* format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char* words = pni_format_list(format, arguments);
    va_end(arguments);
    char* command = pni_format("xdotool %s", words);
    display_run(command);
    free(command);
    free(words);
}
