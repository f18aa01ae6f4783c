// Uses the editor as a person does: in a real window on a private display, with real mouse and key events.
//
// A widget is found by a *name* such as "Inspector/Sprite/color". Its last part is the widget's own, and the
// others are any of those around it, in order; a leading slash asks for all of them. Of several that match,
// it is the last. Each action returns once the editor has dealt with it. A failure prints the names that
// there are.
#pragma once

#include "pinion/ui.h"
#include "support/display.h"
#include "support/program.h"

typedef struct driver {
    fixture* files; ///< Its folder is the current one for the editor, and has the user's home in .home/.
    display screen;
    program editor;
    char* report;
    pn_vec2 origin; ///< Of the window, on the display.
} driver;

int driver_set_up(void** state);
int driver_tear_down(void** state);

/// An entry for a list of cmocka tests. The test finds its driver in `*state`.
#define DRIVER_TEST(function) cmocka_unit_test_setup_teardown(function, driver_set_up, driver_tear_down)

/// Makes the fixture's folder a project, whose first scene is resources/scenes/main.scene with this text.
void driver_write_project(driver* self, const char* scene);

/// Runs `pinion edit`, with the folder unless it is NULL.
void driver_start(driver* self, const char* folder);

/// Runs a function that opens a window of gui/ in place of the editor.
void driver_start_own(driver* self, void (*run)(void));

/// As the button in its title bar does. It does not wait, since the editor may end.
void driver_close_window(driver* self);

/// Closes the window, and requires that the editor ends well.
void driver_quit(driver* self);

// Looking

/// Waits until there is such a widget, and gives the part of it that shows.
pn_rect driver_find(driver* self, const char* name);
pn_vec2 driver_center(driver* self, const char* name);

/// A point of it, from (0, 0) at its top left to (1, 1).
pn_vec2 driver_point(driver* self, const char* name, float across, float down);

/// Now, without waiting.
bool driver_has(driver* self, const char* name);
void driver_await_gone(driver* self, const char* name);

/// Waits until any name, such as that of a line of text, has this in it.
void driver_await_text(driver* self, const char* part);

/// Waits until a file under the fixture's folder has this in it.
void driver_await_file(driver* self, const char* path, const char* part);

/// How many the editor has drawn.
long driver_frames(driver* self);

/// Waits until it has looked for events twice more, and has dealt with all that came.
void driver_settle(driver* self);

void assert_title(const char* title);
pn_color driver_pixel(pn_vec2 point);

/// For a look at what a test does.
void driver_screenshot(const char* path);

// Acting

void driver_click(driver* self, const char* name);
void driver_right_click(driver* self, const char* name);
void driver_double_click(driver* self, const char* name);

/// Clicks without waiting, for what ends the editor, and gives its status.
int driver_click_last(driver* self, const char* name);

void driver_move(driver* self, pn_vec2 point);

/// With the left button, in a few moves.
void driver_drag(driver* self, pn_vec2 from, pn_vec2 to);

/// As xdotool names them: "ctrl+s", or "Down Down Return".
void driver_keys(driver* self, const char* keys);
void driver_type(driver* self, const char* text);

/// Clicks a field, types over what it has, and presses Enter.
void driver_fill(driver* self, const char* name, const char* text);

/// To the selection, by a search in the Inspector.
void driver_add_component(driver* self, const char* search);

/// Any other, such as "mousedown 2" or "keydown ctrl".
void driver_xdotool(driver* self, const char* command);
