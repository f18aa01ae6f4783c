// The editor's window, and its frames. A process has one.
#pragma once

#include "gui/gui.h"
#include "platform/window.h"

/// With no display it succeeds too, but is not seen. A size of zero picks one.
bool gui_open(pni_size size, pn_error* error);
void gui_close(void);

bool gui_is_seen(void);
pni_size gui_window_size(void);
void gui_set_title(const char* title);

/// From the next frame on. 0 follows the display.
void gui_set_scale(float scale);

/// Takes in events, and waits up to a tenth of a second for one. True if a frame is due.
bool gui_wait(void);

/// True once for each time that the user has asked to close the window.
bool gui_take_close_request(void);

void gui_frame_begin(void);
void gui_frame_end(void);

/// Of the frame that has ended, before it is presented.
bool gui_screenshot(const char* path, pn_error* error);
void gui_present(void);
