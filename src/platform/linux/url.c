// Not SDL_OpenURL, which lets the browser write to the game's stdout and succeeds without xdg-open.
#include "platform/url.h"

#include "base/log.h"

#include <SDL.h>
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char** environ;

// The opener may last as long as the browser does, so a thread waits for it.
static int reap(void* process)
{
    while (waitpid((pid_t)(intptr_t)process, NULL, 0) < 0 && errno == EINTR) {
    }
    return 0;
}

// Returns 0 or an errno.
static int spawn_quietly(char* const arguments[], pid_t* process)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    }
    int cause = posix_spawnp(process, arguments[0], &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

bool pni_browse(const char* url, pn_error* error)
{
    pid_t process;
    int cause = spawn_quietly((char*[]){"xdg-open", (char*)url, NULL}, &process);
    if (cause != 0) {
        return pni_fail(error, "cannot open \"%.200s\": xdg-open does not start: %s", url, strerror(cause));
    }
    SDL_DetachThread(SDL_CreateThread(reap, "open_url", (void*)(intptr_t)process));
    return true;
}
