// A private X server, for tests that need a real window with real key and mouse events.
#pragma once

#include "pinion/base.h"

#include <sys/types.h>

enum {
    DISPLAY_WIDTH = 1280,
    DISPLAY_HEIGHT = 800,
};

typedef struct display {
    pid_t server;
} display;

/// Starts Xvfb, and makes it the display of this process and of those it starts. There is no window
/// manager, so a test gives the focus itself. The server ends with this process at the latest.
display display_start(void);
void display_stop(display* self);

/// Hides the desktop of whoever runs the tests from this process and from those it starts.
void display_leave_desktop(void);

/// Runs xdotool, such as with "keydown space" or "search --sync --name Title windowfocus --sync", and
/// fails the test if it fails. Arguments are split at spaces.
void display_xdotool(const char* format, ...) PN_PRINTF(1);

/// Likewise for any program, whose name is the first word. Its stdout is dropped.
void display_run(const char* command);
