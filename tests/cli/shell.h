// A folder in which to run the command, with no display and no sound device.
#pragma once

#include "base/memory.h"
#include "support/display.h"
#include "support/program.h"

#include <string.h>

typedef struct shell {
    fixture* files;
    program last;
    display screen;
} shell;

/// Runs the command in the folder, and fails the test unless it ends with the status.
#define pinion(self, status, ...) assert_status(status, &(self)->last, (self)->files->folder, __VA_ARGS__)

static inline int shell_set_up(void** state)
{
    display_leave_desktop();
    setenv("ALSOFT_DRIVERS", "null", 1);
    unsetenv("PINION_MAX_FRAMES");
    unsetenv("PINION_SCREENSHOT");
    shell* self = pni_alloc(sizeof *self);
    int failed = fixture_set_up(state);
    self->files = *state;
    *state = self;
    return failed;
}

static inline int shell_tear_down(void** state)
{
    shell* self = *state;
    program_free(&self->last);
    display_stop(&self->screen);
    *state = self->files;
    free(self);
    return fixture_tear_down(state);
}

#define SHELL_TEST(function) cmocka_unit_test_setup_teardown(function, shell_set_up, shell_tear_down)

static inline void shell_write(const shell* self, const char* folder, const char* name, const char* text)
{
    char* path = pni_format("%s/resources/%s", folder, name);
    fixture_write(self->files, path, text);
    free(path);
}

/// A game of 40 x 20 red pixels, with one actor whose component is the table `Main` of `script`.
static inline void shell_write_game(const shell* self, const char* folder, const char* script)
{
    char* text = pni_format("Main = {} %s", script);
    shell_write(self, folder, "component_types/Main.lua", text);
    free(text);
    shell_write(self, folder, "game.config", "{\"game_title\": \"PinionGame\", \"initial_scene\": \"main\"}");
    shell_write(self, folder, "rendering.config",
                "{\"x_resolution\": 40, \"y_resolution\": 20, \"clear_color_g\": 0, \"clear_color_b\": 0}");
    shell_write(self, folder, "scenes/main.scene",
                "{\"actors\": [{\"name\": \"hero\", \"components\": {\"Main\": {}}}]}");
}

/// Puts a program of this name first on the PATH, until the process ends.
static inline void shell_install(const shell* self, const char* name, const char* script)
{
    fixture_write(self->files, name, script);
    char* command = pni_format("chmod +x %s/%s", self->files->folder, name);
    display_run(command);
    char* path = pni_format("%s:%s", self->files->folder, getenv("PATH"));
    setenv("PATH", path, 1);
    free(path);
    free(command);
}
