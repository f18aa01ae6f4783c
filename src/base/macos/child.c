#include "base/posix/posix.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <unistd.h>

extern char** environ;

enum {
    NOTHING = -1,
};

typedef struct launch {
    const char* const* words;
    int input, output;
    bool leads_group;
} launch;

// The functions here that return an int return 0, or else an errno.

static int open_pipe(int ends[2])
{
    if (pipe(ends) != 0) {
        return errno;
    }
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    return 0;
}

static void give_stream(posix_spawn_file_actions_t* actions, int file, int stream)
{
    file == NOTHING ? posix_spawn_file_actions_addopen(actions, stream, "/dev/null", O_RDWR, 0)
                    : posix_spawn_file_actions_adddup2(actions, file, stream);
}

static int spawn(launch what, int* id)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    give_stream(&actions, what.input, STDIN_FILENO);
    give_stream(&actions, what.output, STDOUT_FILENO);
    give_stream(&actions, what.output, STDERR_FILENO);

    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t all;
    sigfillset(&all);
    posix_spawnattr_setsigdefault(&attributes, &all);
    int flags = POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_CLOEXEC_DEFAULT;
    posix_spawnattr_setflags(&attributes, (short)(what.leads_group ? flags | POSIX_SPAWN_SETPGROUP : flags));

    int cause = posix_spawn(id, what.words[0], &actions, &attributes, (char* const*)what.words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

// macOS cannot signal a child when its parent dies, so a shell does that once its input ends. In a group of
// its own, Ctrl-C does not reach it.
static int post_guard(pni_child* child)
{
    int ends[2];
    int cause = open_pipe(ends);
    if (cause != 0) {
        return cause;
    }
    char script[64];
    snprintf(script, sizeof script, "read line; kill %d", child->id);
    int guard = 0;
    cause = spawn((launch){(const char*[]){"/bin/sh", "-c", script, NULL}, ends[0], NOTHING, true}, &guard);
    close(ends[0]);
    if (cause != 0) {
        close(ends[1]);
        return cause;
    }
    child->guard = guard;
    child->lifeline = ends[1];
    return 0;
}

bool pni_child_start(pni_child* child, const char* const* words, bool leads_group, pn_error* error)
{
    int ends[2];
    int cause = open_pipe(ends);
    if (cause != 0) {
        return pni_fail_to_start(words[0], cause, error);
    }
    *child = (pni_child){.output = ends[0], .leads_group = leads_group};
    fcntl(child->output, F_SETFL, O_NONBLOCK);
    int id = 0;
    cause = spawn((launch){words, NOTHING, ends[1], leads_group}, &id);
    close(ends[1]);
    if (cause == 0) {
        child->id = id;
        cause = post_guard(child);
    }
    if (cause != 0) {
        pni_child_close(child);
    }
    return cause == 0 || pni_fail_to_start(words[0], cause, error);
}
