// Whole games, Pinion's and LÖVE's, timed from outside by when their lines of output arrive.
#include "bench.h"

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

extern char** environ;

enum {
    TIMED_FRAMES = 100 // from a sprite game's first line to its last
};

typedef struct game_run {
    double first_line, last_line; // in milliseconds from the launch
    double result;                // the number on the last line
    double peak_mebibytes;
} game_run;

static game_run play(const char* const* command)
{
    int ends[2];
    posix_spawn_file_actions_t actions;
    if (pipe(ends) != 0 || posix_spawn_file_actions_init(&actions) != 0) {
        give_up("cannot make a pipe");
    }
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    pid_t child;
    double launch = milliseconds_now();
    if (posix_spawnp(&child, command[0], &actions, NULL, (char* const*)command, environ) != 0) {
        perror(command[0]);
        give_up("cannot start a game");
    }
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);

    game_run run = {0};
    FILE* output = fdopen(ends[0], "r");
    for (char line[256]; fgets(line, sizeof line, output);) {
        run.last_line = milliseconds_now() - launch;
        run.first_line = run.first_line > 0 ? run.first_line : run.last_line;
        run.result = strtod(line, NULL);
    }
    fclose(output);
    int status;
    struct rusage usage;
    if (wait4(child, &status, 0, &usage) != child || status != 0 || run.result == 0) {
        give_up("a game failed");
    }
    run.peak_mebibytes = (double)usage.ru_maxrss / 1024;
    return run;
}

// `option` is one word.
static game_run play_pinion_with(const char* folder, const char* scene, int size, const char* option)
{
    char count[16];
    snprintf(count, sizeof count, "%d", size);
    return play((const char*[]){PINION_PROGRAM, "run", folder, "--scene", scene, "--frames", "1000",
                                "--strict", option, "--", count, NULL});
}

static game_run play_pinion(const char* folder, const char* scene, int size)
{
    return play_pinion_with(folder, scene, size, "--seed=1");
}

static game_run play_love(const char* folder, int size)
{
    char count[16];
    snprintf(count, sizeof count, "%d", size);
    return play((const char*[]){"love", folder, count, NULL});
}

static measurement per_frame(game_run run)
{
    return (measurement){(run.last_line - run.first_line) / TIMED_FRAMES, run.result};
}

measurement pinion_sprites(int size)
{
    setenv("GALLIUM_NOOP", "1", 1);
    return per_frame(play_pinion(BENCH_FOLDER "/games/sprites", "one_script", size));
}

measurement pinion_actors(int size)
{
    setenv("GALLIUM_NOOP", "1", 1);
    return per_frame(play_pinion(BENCH_FOLDER "/games/sprites", "actors", size));
}

measurement recorded_walkers(int size)
{
    setenv("GALLIUM_NOOP", "1", 1);
    return per_frame(play_pinion_with(BENCH_FOLDER "/games/sprites", "walkers", size,
                                      "--record=" BUILD_FOLDER "/walkers.rec"));
}

measurement unrecorded_walkers(int size)
{
    setenv("GALLIUM_NOOP", "1", 1);
    return per_frame(play_pinion(BENCH_FOLDER "/games/sprites", "walkers", size));
}

measurement love_sprites(int size)
{
    setenv("GALLIUM_NOOP", "1", 1);
    return per_frame(play_love(BENCH_FOLDER "/love/sprites", size));
}

measurement pinion_startup(int size)
{
    unsetenv("GALLIUM_NOOP");
    game_run run = play_pinion(BENCH_FOLDER "/games/empty", "main", size);
    return (measurement){run.first_line, run.result};
}

measurement love_startup(int size)
{
    unsetenv("GALLIUM_NOOP");
    game_run run = play_love(BENCH_FOLDER "/love/empty", size);
    return (measurement){run.first_line, run.result};
}

measurement pinion_memory(int size)
{
    unsetenv("GALLIUM_NOOP");
    game_run run = play_pinion(BENCH_FOLDER "/games/empty", "main", size);
    return (measurement){run.peak_mebibytes, run.result};
}

measurement love_memory(int size)
{
    unsetenv("GALLIUM_NOOP");
    game_run run = play_love(BENCH_FOLDER "/love/empty", size);
    return (measurement){run.peak_mebibytes, run.result};
}
