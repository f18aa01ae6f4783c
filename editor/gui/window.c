#include "gui/window.h"

#include "assets/image.h"
#include "base/system.h"
#include "gui/private.h"
#include "platform/pads.h"
#include "render/gl_state.h"

#include <epoxy/gl.h>
#include <math.h>

enum {
    FRAMES_TO_SETTLE = 4, // a click opens a popup, which is measured, placed, and given the focus
    NAP_MILLISECONDS = 100,
    NAPS_WITH_FRAMES = 10, // for a tooltip to appear
};

static struct {
    pni_window* window;
    SDL_Window* handle;
    pni_pads pads;
    float scale;
    bool wants_close;
    pni_names dropped_files;

    uint64_t frame;
    double frame_start;
    int unsettled_frames;
    int naps;
    bool is_woken;

    uint64_t captures_until; // a frame
    bool has_capture;
    pn_input_event capture;
} self;

static float display_scale(void)
{
    float density = 0;
    // Where the system gives a window more pixels than points, it has done the scaling.
    if (!gui_is_seen() || pni_window_size(self.window).width > gui_window_size().width ||
        SDL_GetDisplayDPI(SDL_GetWindowDisplayIndex(self.handle), NULL, &density, NULL) != 0) {
        return 1;
    }
    return PNI_CLAMP(floorf(density / 96 * 4) / 4, 1, 3);
}

bool gui_open(pni_size size, pn_error* error)
{
    pni_window_def def = {"Pinion", size.width ? size.width : 1440, size.height ? size.height : 900,
                          .vsync = true};
    self.window = pni_window_open(&def, error);
    if (!self.window) {
        return false;
    }
    self.handle = SDL_GL_GetCurrentWindow();
    self.scale = display_scale();
    if (!size.width && self.scale > 1) {
        def.width = (int)((float)def.width * self.scale);
        def.height = (int)((float)def.height * self.scale);
        pni_window_change(self.window, &def);
        SDL_SetWindowPosition(self.handle, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
    }
    SDL_SetWindowMinimumSize(self.handle, 640, 400);
    SDL_EnableScreenSaver();
    gui_backend_open(self.handle);
    self.unsettled_frames = FRAMES_TO_SETTLE;
    return true;
}

void gui_close(void)
{
    gui_backend_close();
    pni_pads_stop(&self.pads);
    pni_window_close(self.window);
    pni_names_free(&self.dropped_files);
}

bool gui_is_seen(void)
{
    return pni_window_is_seen(self.window);
}

pni_size gui_window_size(void)
{
    pni_size size;
    SDL_GetWindowSize(self.handle, &size.width, &size.height);
    return size;
}

void gui_set_title(const char* title)
{
    if (strcmp(SDL_GetWindowTitle(self.handle), title) != 0) {
        SDL_SetWindowTitle(self.handle, title);
    }
}

void gui_set_scale(float scale)
{
    self.scale = scale > 0 ? scale : display_scale();
    self.unsettled_frames = FRAMES_TO_SETTLE;
}

void gui_settle(void)
{
    self.unsettled_frames = FRAMES_TO_SETTLE;
}

void gui_wake(void)
{
    self.is_woken = true;
}

bool gui_take_close_request(void)
{
    bool wants_close = self.wants_close;
    self.wants_close = false;
    return wants_close;
}

const char* gui_dropped_file(size_t index)
{
    return index < self.dropped_files.count ? self.dropped_files.items[index] : NULL;
}

bool gui_key_is_down(pn_key key)
{
    return SDL_GetKeyboardState(NULL)[key];
}

bool gui_capture_input(pn_input_event* event)
{
    if (!self.pads.started) {
        pni_pads_start(&self.pads);
    }
    self.captures_until = self.frame + 2;
    *event = self.capture;
    return self.has_capture;
}

static bool is_bindable(const SDL_Event* from, pn_input_event* to)
{
    switch (from->type) {
    case SDL_KEYDOWN:
        *to = (pn_input_event){.kind = PN_INPUT_KEY_DOWN, .code = (int)from->key.keysym.scancode};
        return !from->key.repeat;
    case SDL_MOUSEBUTTONDOWN:
        *to = (pn_input_event){.kind = PN_INPUT_MOUSE_DOWN, .code = from->button.button};
        return true;
    case SDL_MOUSEWHEEL:
        *to = (pn_input_event){.kind = PN_INPUT_SCROLL, .value = from->wheel.preciseY};
        return true;
    default:
        return pni_pads_translate(&self.pads, from, to) &&
               (to->kind == PN_INPUT_PAD_DOWN || (to->kind == PN_INPUT_PAD_AXIS && fabsf(to->value) > 0.5F));
    }
}

static void take_event(const SDL_Event* event)
{
    self.unsettled_frames = FRAMES_TO_SETTLE;
    self.naps = 0;
    self.wants_close = self.wants_close || event->type == SDL_QUIT;
    if (event->type == SDL_DROPFILE) {
        pni_push(self.dropped_files, pni_copy_text(event->drop.file));
    }
    if (event->type == SDL_DROPFILE || event->type == SDL_DROPTEXT) {
        SDL_free(event->drop.file);
    }
    if (event->type == SDL_TEXTEDITING_EXT) {
        SDL_free(event->editExt.text);
    }

    bool is_capturing = self.frame < self.captures_until;
    pn_input_event bindable;
    if (is_bindable(event, &bindable) && is_capturing && !self.has_capture) {
        self.capture = bindable;
        self.has_capture = true;
    }
    if (!is_capturing || (event->type != SDL_KEYDOWN && event->type != SDL_TEXTINPUT)) {
        gui_backend_event(event);
    }
}

// A press with Ctrl gets a frame before the release of Ctrl, however slow the frames are.
static void take_events(void)
{
    if (gui_backend_has_events()) {
        return;
    }
    for (SDL_Event event; SDL_PollEvent(&event);) {
        take_event(&event);
        if (event.type == SDL_KEYDOWN && !event.key.repeat &&
            event.key.keysym.mod & (KMOD_CTRL | KMOD_SHIFT | KMOD_ALT)) {
            return;
        }
    }
}

// A test looks only once all has settled, and software takes long to draw.
static bool is_skipping(void)
{
    return gui_report_is_on() && self.unsettled_frames > 0;
}

static bool is_anything_held(void)
{
    int count = 0;
    const Uint8* keys = SDL_GetKeyboardState(&count);
    return SDL_GetMouseState(NULL, NULL) != 0 || memchr(keys, 1, (size_t)count) != NULL;
}

bool gui_wait(void)
{
    bool is_busy =
        self.unsettled_frames > 0 || self.is_woken || is_anything_held() || gui_backend_has_events();
    // Not every driver waits for the display.
    double early = self.frame_start + 1.0 / pni_window_refresh_rate(self.window) - pni_now() - 0.002;
    if (early > 0 && !is_skipping()) {
        pni_sleep(early);
    }
    if (!is_busy) {
        SDL_WaitEventTimeout(NULL, gui_report_is_on() ? 2 : NAP_MILLISECONDS);
    }
    take_events();
    gui_report_write(self.frame, self.unsettled_frames == 0 && !gui_backend_has_events());
    if (is_busy || self.unsettled_frames > 0) {
        return true;
    }
    // The caret blinks too.
    return !gui_report_is_on() &&
           (self.naps++ < NAPS_WITH_FRAMES || (gui_read_input().is_typing && SDL_GetKeyboardFocus()));
}

void gui_frame_begin(void)
{
    self.frame_start = pni_now();
    self.is_woken = false;
    gui_report_clear();
    gui_backend_begin(self.scale);
}

void gui_frame_end(void)
{
    gui_backend_end();
    self.frame++;
    self.has_capture = false;
    pni_names_free(&self.dropped_files);
    self.unsettled_frames =
        gui_backend_has_events() ? FRAMES_TO_SETTLE : PNI_MAX(self.unsettled_frames - 1, 0);
}

static void draw(void)
{
    // Panels have drawn worlds meanwhile.
    pni_gl_reset();
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    gui_backend_draw();
}

bool gui_screenshot(const char* path, pn_error* error)
{
    draw();
    pni_size size = pni_window_size(self.window);
    size_t width = (size_t)size.width;
    size_t count = width * (size_t)size.height;
    pni_image image = {size.width, size.height, pni_alloc(count * sizeof(pn_color))};
    for (int row = 0; row < size.height; row++) {
        glReadPixels(0, size.height - 1 - row, size.width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     image.pixels + (size_t)row * width);
    }
    for (size_t i = 0; i < count; i++) {
        image.pixels[i].a = UINT8_MAX;
    }
    bool written = pni_image_write_png(&image, path, error);
    free(image.pixels);
    return written;
}

void gui_present(void)
{
    if (!is_skipping()) {
        draw();
        pni_window_present(self.window);
    }
    gui_pictures_collect();
}
