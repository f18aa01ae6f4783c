// Stands in for SDL in a build without rendering. No window opens, so nothing that takes one is ever called.
#include "base/log.h"
#include "platform/desktop.h"
#include "platform/window.h"

pni_window* pni_window_open(const pni_window_def* def, pn_error* error)
{
    pni_fail(error, "this engine was built without rendering, so it %s",
             def->hidden ? "cannot take a screenshot" : "has no window; run the game with --headless");
    return NULL;
}

bool pni_open_url(const char* url, pn_error* error)
{
    return pni_fail(error, "cannot open \"%.200s\": this engine was built without rendering", url);
}

void pni_window_use(const pni_window* window)
{
    (void)window;
}

void pni_window_close(pni_window* window)
{
    (void)window;
}

void pni_window_change(pni_window* window, const pni_window_def* def)
{
    (void)window, (void)def;
}

void pni_window_set_icon(pni_window* window, pni_size size, const pn_color* pixels)
{
    (void)window, (void)size, (void)pixels;
}

bool pni_window_is_seen(const pni_window* window)
{
    (void)window;
    return false;
}

bool pni_window_has_focus(const pni_window* window)
{
    (void)window;
    return false;
}

int pni_window_refresh_rate(const pni_window* window)
{
    (void)window;
    return 60;
}

pni_size pni_window_size(const pni_window* window)
{
    (void)window;
    return (pni_size){0};
}

bool pni_window_poll(pni_window* window, pn_input_event* event)
{
    (void)window, (void)event;
    return false;
}

bool pni_window_closing(const pni_window* window)
{
    (void)window;
    return false;
}

void pni_window_keep_open(pni_window* window)
{
    (void)window;
}

void pni_window_present(pni_window* window)
{
    (void)window;
}

void pni_window_show_cursor(pni_window* window, bool visible)
{
    (void)window, (void)visible;
}

void pni_window_lock_cursor(pni_window* window, bool locked)
{
    (void)window, (void)locked;
}

void pni_window_place_composition(pni_window* window, pn_vec2 position, pn_vec2 size)
{
    (void)window, (void)position, (void)size;
}

void pni_window_cancel_composition(pni_window* window)
{
    (void)window;
}

pni_names pni_desktop_languages(void)
{
    return (pni_names){0};
}

char* pni_desktop_paste(size_t limit)
{
    (void)limit;
    return pni_copy_text("");
}

void pni_desktop_copy(const char* text)
{
    (void)text;
}
