#include "platform/window.h"

#include "base/log.h"
#include "base/numbers.h"
#include "base/system.h"
#include "platform/fingers.h"
#include "platform/pads.h"

_Static_assert((int)PN_KEY_MENU == SDL_SCANCODE_APPLICATION && (int)PN_KEY_RGUI == SDL_SCANCODE_RGUI,
               "keys have SDL's scancodes");
_Static_assert(PN_MOUSE_RIGHT == SDL_BUTTON_RIGHT && PN_MOUSE_FORWARD == SDL_BUTTON_X2,
               "mouse buttons have SDL's numbers");

struct pni_window {
    SDL_Window* handle;
    SDL_GLContext context;
    SDL_Event event;  // the last one polled, which its text is borrowed from
    char symbol[2];   // likewise
    char* composed;   // what the input method last had under way
    const char* echo; // the part of that which it may yet commit, though it has been cancelled
    pni_pads pads;
    pni_fingers fingers;
    pni_window_def applied; // without its title
    SDL_Point cursor;       // where it last was while it was free
    bool cursor_known;
    bool cursor_locked;
    bool seen;
    bool focus_lost;
    bool closing;
    bool pads_wanted;
    bool presented;
};

static bool start_video(bool hidden, pn_error* error)
{
    // SDL would turn Ctrl-C into an event, which a script that is stuck never polls.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    // Otherwise some desktops turn their effects off for as long as the window is open.
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    // SDL would drop any click that it polls together with the focus.
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    // The input layer makes the first finger a mouse, for scripted touches too.
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    // Otherwise a long composition comes in pieces, and some systems leave its candidates for the game to
    // draw.
    SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
    SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");
    // Otherwise Windows would blur a window of few pixels over a dense display.
    SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1");
    // That driver needs EGL. Other systems get a window that is never shown.
    bool offscreen = hidden && strcmp(SDL_GetPlatform(), "Linux") == 0;
    if (offscreen) {
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    }

    // The kinds of display that are tried and not found complain on their own.
    int saved = pni_stderr_mute();
    bool started = SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
    pni_stderr_restore(saved);
    if (offscreen) {
        SDL_ResetHint(SDL_HINT_VIDEODRIVER);
    }
    return started || pni_fail(error, "cannot use the display: %s", SDL_GetError());
}

static pni_size fit_desktop(pni_size size)
{
    SDL_Rect desktop;
    if (SDL_GetDisplayUsableBounds(0, &desktop) != 0 ||
        (size.width <= desktop.w && size.height <= desktop.h)) {
        return size;
    }
    int64_t height_at_full_width = (int64_t)size.height * desktop.w / size.width;
    if (height_at_full_width <= desktop.h) {
        return (pni_size){desktop.w, (int)height_at_full_width};
    }
    return (pni_size){(int)((int64_t)size.width * desktop.h / size.height), desktop.h};
}

static Uint32 fullscreen_flag(const pni_window_def* def)
{
    return def->fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0;
}

static void remember(pni_window* self, const pni_window_def* def)
{
    self->applied = *def;
    self->applied.title = NULL;
}

static bool create(pni_window* self, const pni_window_def* def)
{
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
#if defined(__APPLE__) // which has no other kind of core context
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
#endif
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0); // the window only receives the finished canvas

    pni_size size = {PNI_MAX(def->width, 1), PNI_MAX(def->height, 1)};
    Uint32 flags = SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN;
    if (self->seen) {
        size = fit_desktop(size);
        flags = SDL_WINDOW_OPENGL | SDL_WINDOW_ALLOW_HIGHDPI | (def->fixed_size ? 0 : SDL_WINDOW_RESIZABLE) |
                fullscreen_flag(def);
    }
    self->handle = SDL_CreateWindow(def->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width,
                                    size.height, flags);
    self->context = self->handle ? SDL_GL_CreateContext(self->handle) : NULL;
    return self->context != NULL;
}

static pni_window* open_window(const pni_window_def* def, pn_error* error)
{
    if (!start_video(def->hidden, error)) {
        return NULL;
    }
    pni_window* self = pni_alloc(sizeof *self);
    self->seen = !def->hidden && strcmp(SDL_GetCurrentVideoDriver(), "offscreen") != 0;
    self->pads_wanted = self->seen;
    if (!create(self, def)) {
        pni_fail(error, "cannot open a window with OpenGL 3.3: %s", SDL_GetError());
        pni_window_close(self);
        return NULL;
    }
    SDL_GL_SetSwapInterval(def->vsync && self->seen);
    remember(self, def);
    return self;
}

// These are NULL unless the program runs under LeakSanitizer, on Linux.
#if defined(__linux__)
__attribute__((weak)) void __lsan_disable(void);
__attribute__((weak)) void __lsan_enable(void);
#else
static void (*__lsan_disable)(void), (*__lsan_enable)(void);
#endif

// Mesa keeps some memory from when it starts, and is unloaded with the window. That would show as a leak
// from an unknown module in every game that is checked for leaks.
pni_window* pni_window_open(const pni_window_def* def, pn_error* error)
{
    if (__lsan_disable) {
        __lsan_disable();
    }
    pni_window* window = open_window(def, error);
    if (__lsan_enable) {
        __lsan_enable();
    }
    return window;
}

static void release_event(pni_window* self)
{
    if (self->event.type == SDL_TEXTEDITING_EXT) {
        SDL_free(self->event.editExt.text);
    }
    self->event.type = SDL_FIRSTEVENT;
}

void pni_window_close(pni_window* window)
{
    if (!window) {
        return;
    }
    release_event(window);
    free(window->composed);
    pni_pads_stop(&window->pads);
    if (window->context) {
        SDL_GL_DeleteContext(window->context);
    }
    if (window->handle) {
        SDL_DestroyWindow(window->handle);
    }
    free(window);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    if (SDL_WasInit(0) == 0) {
        SDL_Quit();
    }
}

void pni_window_use(const pni_window* window)
{
    SDL_GL_MakeCurrent(window->handle, window->context);
}

bool pni_window_is_seen(const pni_window* window)
{
    return window->seen;
}

void pni_window_change(pni_window* window, const pni_window_def* def)
{
    if (!window->seen) {
        return;
    }
    const pni_window_def* old = &window->applied;
    if (strcmp(SDL_GetWindowTitle(window->handle), def->title) != 0) {
        SDL_SetWindowTitle(window->handle, def->title);
    }
    if (def->fullscreen != old->fullscreen) {
        SDL_SetWindowFullscreen(window->handle, fullscreen_flag(def));
    }
    // SDL ignores this for a window that is full screen, so it is repeated on the way out.
    if (def->fixed_size != old->fixed_size || def->fullscreen != old->fullscreen) {
        SDL_SetWindowResizable(window->handle, def->fixed_size ? SDL_FALSE : SDL_TRUE);
    }
    if (def->width != old->width || def->height != old->height) {
        pni_size size = fit_desktop((pni_size){def->width, def->height});
        SDL_SetWindowSize(window->handle, PNI_MAX(size.width, 1), PNI_MAX(size.height, 1));
    }
    if (def->vsync != old->vsync) {
        SDL_GL_SetSwapInterval(def->vsync);
    }
    remember(window, def);
}

void pni_window_set_icon(pni_window* window, pni_size size, const pn_color* pixels)
{
    SDL_Surface* icon = SDL_CreateRGBSurfaceWithFormatFrom(
        (void*)pixels, size.width, size.height, 32, size.width * (int)sizeof *pixels, SDL_PIXELFORMAT_RGBA32);
    SDL_SetWindowIcon(window->handle, icon);
    SDL_FreeSurface(icon);
}

bool pni_window_has_focus(const pni_window* window)
{
    return !window->focus_lost;
}

int pni_window_refresh_rate(const pni_window* window)
{
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->handle), &mode);
    return mode.refresh_rate > 0 ? mode.refresh_rate : 60;
}

pni_size pni_window_size(const pni_window* window)
{
    pni_size size;
    SDL_GL_GetDrawableSize(window->handle, &size.width, &size.height);
    return size;
}

// A dense display has several pixels to each of the points in which the mouse moves.
static pn_vec2 to_surface(const pni_window* self, int x, int y)
{
    pni_size pixels = pni_window_size(self);
    pni_size points;
    SDL_GetWindowSize(self->handle, &points.width, &points.height);
    return (pn_vec2){(float)((double)x * pixels.width / points.width),
                     (float)((double)y * pixels.height / points.height)};
}

static bool translate_motion(pni_window* self, const SDL_MouseMotionEvent* from, pn_input_event* to)
{
    if (self->cursor_locked) {
        *to = (pn_input_event){.kind = PN_INPUT_MOUSE_DELTA,
                               .position = {(float)from->xrel, (float)from->yrel}};
        return !self->focus_lost;
    }
    self->cursor = (SDL_Point){from->x, from->y};
    self->cursor_known = true;
    *to = (pn_input_event){.kind = PN_INPUT_MOUSE_MOVE, .position = to_surface(self, from->x, from->y)};
    return true;
}

// SDL drops the motion that is queued whenever this changes, so none is read in the wrong mode.
static void hold_cursor(const pni_window* self)
{
    SDL_SetRelativeMouseMode(self->cursor_locked && !self->focus_lost ? SDL_TRUE : SDL_FALSE);
}

static bool translate_touch(pni_window* self, const SDL_Event* from, pn_input_event* to)
{
    bool is_finger = pni_fingers_translate(&self->fingers, from, to);
    pni_size pixels = pni_window_size(self);
    to->position = (pn_vec2){to->position.x * (float)pixels.width, to->position.y * (float)pixels.height};
    return is_finger;
}

// Only where it matters to a shortcut: a letter has moved here, or other ASCII has taken a letter's place.
static const char* moved_symbol(pni_window* self, const SDL_Keysym* key)
{
    bool is_letter_key = key->scancode >= SDL_SCANCODE_A && key->scancode <= SDL_SCANCODE_Z;
    bool has_moved = is_letter_key ? key->sym != 'a' + (int)key->scancode - SDL_SCANCODE_A
                                   : key->sym >= 'a' && key->sym <= 'z';
    self->symbol[0] = (char)key->sym;
    return has_moved && key->sym > ' ' && key->sym <= '~' ? self->symbol : NULL;
}

// `caret` counts characters from the start, and is negative where the input method does not say.
static pn_input_event composition(pni_window* self, const char* text, int caret)
{
    if (text[0]) {
        free(self->composed);
        self->composed = pni_copy_text(text);
        self->echo = NULL;
    }
    int after = caret < 0 ? 0 : PNI_MAX((int)SDL_utf8strlen(text) - caret, 0);
    return (pn_input_event){.kind = PN_INPUT_COMPOSITION, .code = after, .text = text};
}

// Some input methods, such as IBus's for Korean, commit what they are told to cancel. It may come in pieces.
static bool is_echo(pni_window* self, const char* text)
{
    size_t length = strlen(text);
    self->echo = self->echo && strncmp(self->echo, text, length) == 0 ? self->echo + length : NULL;
    return self->echo != NULL;
}

static bool translate(pni_window* self, const SDL_Event* from, pn_input_event* to)
{
    switch (from->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        self->echo = from->type == SDL_KEYDOWN ? NULL : self->echo;
        *to = (pn_input_event){.kind = from->type == SDL_KEYDOWN ? PN_INPUT_KEY_DOWN : PN_INPUT_KEY_UP,
                               .code = (int)from->key.keysym.scancode,
                               .text = moved_symbol(self, &from->key.keysym)};
        return !from->key.repeat;
    case SDL_TEXTINPUT:
        *to = (pn_input_event){.kind = PN_INPUT_TEXT, .text = from->text.text};
        return !is_echo(self, from->text.text);
    case SDL_TEXTEDITING:
        *to = composition(self, from->edit.text, from->edit.start);
        return true;
    case SDL_TEXTEDITING_EXT:
        *to = composition(self, from->editExt.text, from->editExt.start);
        return true;
    case SDL_MOUSEMOTION:
        return translate_motion(self, &from->motion, to);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        *to = (pn_input_event){.kind = from->button.state == SDL_PRESSED ? PN_INPUT_MOUSE_DOWN
                                                                         : PN_INPUT_MOUSE_UP,
                               .code = from->button.button};
        return true;
    case SDL_MOUSEWHEEL:
        *to = (pn_input_event){.kind = PN_INPUT_SCROLL, .value = from->wheel.preciseY};
        return true;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
        return translate_touch(self, from, to);
    case SDL_WINDOWEVENT:
        if (from->window.event == SDL_WINDOWEVENT_FOCUS_LOST ||
            from->window.event == SDL_WINDOWEVENT_FOCUS_GAINED) {
            self->focus_lost = from->window.event == SDL_WINDOWEVENT_FOCUS_LOST;
            hold_cursor(self);
        }
        *to = (pn_input_event){.kind = PN_INPUT_FOCUS_LOST};
        return from->window.event == SDL_WINDOWEVENT_FOCUS_LOST;
    case SDL_QUIT:
        self->closing = true;
        return false;
    default:
        return pni_pads_translate(&self->pads, from, to);
    }
}

bool pni_window_poll(pni_window* window, pn_input_event* event)
{
    // Looking for pads opens every input device, which the first frame does not wait for.
    if (window->pads_wanted && window->presented) {
        window->pads_wanted = false;
        pni_pads_start(&window->pads);
    }
    release_event(window);
    while (SDL_PollEvent(&window->event)) {
        if (translate(window, &window->event, event)) {
            return true;
        }
    }
    return false;
}

bool pni_window_closing(const pni_window* window)
{
    return window->closing;
}

void pni_window_keep_open(pni_window* window)
{
    window->closing = false;
}

void pni_window_present(pni_window* window)
{
    SDL_GL_SwapWindow(window->handle);
    window->presented = true;
}

void pni_window_show_cursor(pni_window* window, bool visible)
{
    (void)window;
    SDL_ShowCursor(visible ? SDL_ENABLE : SDL_DISABLE);
}

void pni_window_lock_cursor(pni_window* window, bool locked)
{
    if (!window->seen || locked == window->cursor_locked) {
        return;
    }
    window->cursor_locked = locked;
    hold_cursor(window);
    if (!locked && window->cursor_known && !window->focus_lost) {
        SDL_WarpMouseInWindow(window->handle, window->cursor.x, window->cursor.y);
    }
}

void pni_window_place_composition(pni_window* window, pn_vec2 position, pn_vec2 size)
{
    pn_vec2 density = to_surface(window, 1, 1);
    SDL_SetTextInputRect(&(SDL_Rect){pni_truncate(position.x / density.x),
                                     pni_truncate(position.y / density.y), pni_truncate(size.x / density.x),
                                     pni_truncate(size.y / density.y)});
}

// SDL_ClearComposition does nothing on Linux.
void pni_window_cancel_composition(pni_window* window)
{
    window->echo = window->composed;
    SDL_StopTextInput();
    SDL_StartTextInput();
}
