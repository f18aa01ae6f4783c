// What the files of gui/ share.
#pragma once

#include "gui/gui.h"

struct SDL_Window;
union SDL_Event;

// backend.cpp

void gui_backend_open(struct SDL_Window* window);
void gui_backend_close(void);
void gui_backend_event(const union SDL_Event* event);

/// ImGui takes a burst of events over several frames.
bool gui_backend_has_events(void);

void gui_backend_begin(float scale);
void gui_backend_end(void);
void gui_backend_draw(void);

// widgets.cpp and canvas.cpp

/// That of the next field, for one that is made of several widgets.
float gui_take_width(void);

/// It is kept from frame to frame, but the pointer only lasts until the next widget.
bool* gui_stored_flag(const char* name, bool initial);

// fields.c

/// The face of a field that opens a list.
void gui_draw_choice(pn_rect box, const char* icon, const char* shown);

// window.c

/// Asks for the few frames that it takes for a change to have all its effects.
void gui_settle(void);

// pictures.c

void gui_pictures_collect(void);

// report.c: where the widgets are, for tests.

bool gui_report_is_on(void);
void gui_report_push(const char* name);
void gui_report_pop(void);
void gui_report_add(const char* name, pn_rect rect);
void gui_report_clear(void);
void gui_report_write(uint64_t frame, bool is_calm);
