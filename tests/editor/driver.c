#include "editor/driver.h"

#include "assets/image.h"
#include "base/file.h"
#include "base/system.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static const double patience = 60; // seconds, which only a failure uses up

static void set_path(const driver* self, const char* variable, const char* name)
{
    char* path = pni_format("%s/%s", self->files->folder, name);
    setenv(variable, path, 1);
    free(path);
}

int driver_set_up(void** state)
{
    driver* self = pni_alloc(sizeof *self);
    fixture_set_up(state);
    self->files = *state;
    *state = self;
    display_leave_desktop();
    unsetenv("XDG_CONFIG_HOME");
    unsetenv("XDG_STATE_HOME");
    unsetenv("XDG_DATA_HOME");
    set_path(self, "HOME", ".home");
    return 0;
}

int driver_tear_down(void** state)
{
    driver* self = *state;
    program_free(&self->editor);
    display_stop(&self->screen);
    unsetenv("PINION_EDIT_REPORT");
    *state = self->files;
    free(self->report);
    free(self);
    return fixture_tear_down(state);
}

void driver_write_project(driver* self, const char* scene)
{
    fixture_write(self->files, "resources/game.config", "{\"initial_scene\": \"main\"}\n");
    fixture_write(self->files, "resources/scenes/main.scene", scene);
}

// The report, which gui/report.c describes

typedef struct progress {
    long pass, frame, is_calm;
} progress;

static progress read_report(driver* self)
{
    pni_bytes bytes;
    free(self->report);
    self->report = pni_file_read(getenv("PINION_EDIT_REPORT"), 64 * PNI_MEBIBYTE, &bytes, &(pn_error){0})
                       ? bytes.data
                       : pni_copy_text("0 0 0\n");
    char* at = self->report;
    progress now;
    now.pass = strtol(at, &at, 10);
    now.frame = strtol(at, &at, 10);
    now.is_calm = strtol(at, &at, 10);
    return now;
}

static void wait_a_moment(driver* self, double start, const char* what)
{
    siginfo_t ending = {0};
    waitid(P_PID, (id_t)self->editor.process, &ending, WEXITED | WNOHANG | WNOWAIT);
    if (ending.si_pid != 0) {
        int status = program_finish(&self->editor);
        fail_msg("the editor ended with status %d, in a wait for \"%s\":\n%s", status, what,
                 self->editor.err);
    }
    if (pni_now() > start + patience) {
        fputs(self->report, stderr);
        fail_msg("waited in vain for \"%s\"", what);
    }
    pni_sleep(0.002);
}

void driver_settle(driver* self)
{
    long first = read_report(self).pass;
    double start = pni_now();
    for (progress now = {0}; now.pass < first + 2 || !now.is_calm; now = read_report(self)) {
        wait_a_moment(self, start, "calm");
    }
}

long driver_frames(driver* self)
{
    return read_report(self).frame;
}

// `path` is such as "/a/b", and ends at a newline.
static bool matches(const char* path, const char* name)
{
    bool is_whole = name[0] == '/';
    name += is_whole;
    while (*path == '/') {
        size_t length = strcspn(++path, "/\n");
        if (strncmp(path, name, length) == 0 && name[length] == '/') {
            name += length + 1;
        } else if (path[length] == '\n') {
            return strncmp(path, name, length) == 0 && !name[length];
        } else if (is_whole) {
            return false;
        }
        path += length;
    }
    return false;
}

static bool look_up(driver* self, const char* name, pn_rect* rect)
{
    read_report(self);
    bool is_found = false;
    for (char* at = strchr(self->report, '\n'); at[1]; at = strchr(at, '\n')) {
        float numbers[4];
        for (size_t i = 0; i < PNI_COUNT(numbers); i++) {
            numbers[i] = (float)strtol(at, &at, 10);
        }
        if (matches(at + 1, name)) {
            *rect = (pn_rect){{numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
            is_found = true;
        }
    }
    return is_found;
}

bool driver_has(driver* self, const char* name)
{
    return look_up(self, name, &(pn_rect){0});
}

pn_rect driver_find(driver* self, const char* name)
{
    pn_rect rect = {0};
    for (double start = pni_now();
         !look_up(self, name, &rect) || !read_report(self).is_calm || !look_up(self, name, &rect);) {
        wait_a_moment(self, start, name);
    }
    return rect;
}

pn_vec2 driver_point(driver* self, const char* name, float across, float down)
{
    pn_rect rect = driver_find(self, name);
    return (pn_vec2){rect.position.x + rect.size.x * across, rect.position.y + rect.size.y * down};
}

pn_vec2 driver_center(driver* self, const char* name)
{
    return driver_point(self, name, 0.5F, 0.5F);
}

void driver_await_gone(driver* self, const char* name)
{
    for (double start = pni_now(); driver_has(self, name);) {
        wait_a_moment(self, start, name);
    }
}

void driver_await_text(driver* self, const char* part)
{
    for (double start = pni_now(); read_report(self), !strstr(self->report, part);) {
        wait_a_moment(self, start, part);
    }
}

static bool file_has(const driver* self, const char* path, const char* part)
{
    char* full = pni_format("%s/%s", self->files->folder, path);
    pni_bytes bytes = {0};
    bool has = pni_file_read(full, 64 * PNI_MEBIBYTE, &bytes, &(pn_error){0}) && strstr(bytes.data, part);
    free(bytes.data);
    free(full);
    return has;
}

void driver_await_file(driver* self, const char* path, const char* part)
{
    for (double start = pni_now(); !file_has(self, path, part);) {
        wait_a_moment(self, start, part);
    }
}

// The window

static Window focused_window(Display* connection)
{
    Window window;
    int unused;
    XGetInputFocus(connection, &window, &unused);
    return window;
}

static void prepare(driver* self)
{
    if (!self->screen.server) {
        self->screen = display_start();
    }
    program_free(&self->editor);
    set_path(self, "PINION_EDIT_REPORT", ".home/report");
    remove(getenv("PINION_EDIT_REPORT"));
}

static void focus(driver* self)
{
    driver_settle(self);
    display_xdotool("search --sync --onlyvisible --name Pinion windowfocus --sync");
    Display* connection = XOpenDisplay(NULL);
    XWindowAttributes place;
    XGetWindowAttributes(connection, focused_window(connection), &place);
    self->origin = (pn_vec2){(float)place.x, (float)place.y};
    XCloseDisplay(connection);
    driver_settle(self);
}

void driver_start(driver* self, const char* folder)
{
    prepare(self);
    program_start(&self->editor, self->files->folder, (const char* const[]){"edit", folder, NULL});
    focus(self);
}

void driver_start_own(driver* self, void (*run)(void))
{
    prepare(self);
    fixture_write(self->files, "stdout", "");
    fixture_write(self->files, "stderr", "");
    self->editor = (program){.process = fork()};
    if (self->editor.process == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        const int faults[] = {SIGSEGV, SIGILL, SIGFPE, SIGBUS}; // cmocka would go on with its tests
        for (size_t i = 0; i < PNI_COUNT(faults); i++) {
            signal(faults[i], SIG_DFL);
        }
        run();
        _exit(0);
    }
    self->editor.folder = pni_copy_text(self->files->folder);
    focus(self);
}

void driver_close_window(driver* self)
{
    assert_true(self->editor.process > 0);
    Display* connection = XOpenDisplay(NULL);
    XEvent request = {.xclient = {
                          .type = ClientMessage,
                          .window = focused_window(connection),
                          .message_type = XInternAtom(connection, "WM_PROTOCOLS", False),
                          .format = 32,
                          .data.l = {(long)XInternAtom(connection, "WM_DELETE_WINDOW", False)},
                      }};
    XSendEvent(connection, request.xclient.window, False, NoEventMask, &request);
    XCloseDisplay(connection);
}

// An editor that asks a question instead would be waited for forever.
static int finish(driver* self)
{
    siginfo_t ending = {0};
    for (double start = pni_now(); ending.si_pid == 0; pni_sleep(0.002)) {
        waitid(P_PID, (id_t)self->editor.process, &ending, WEXITED | WNOHANG | WNOWAIT);
        if (pni_now() > start + patience) {
            read_report(self);
            wait_a_moment(self, start, "its end");
        }
    }
    return program_finish(&self->editor);
}

void driver_quit(driver* self)
{
    driver_close_window(self);
    if (finish(self) != 0) {
        fail_msg("the editor ended with status %d:\n%s", self->editor.status, self->editor.err);
    }
}

void assert_title(const char* title)
{
    Display* connection = XOpenDisplay(NULL);
    char* name = NULL;
    XFetchName(connection, focused_window(connection), &name);
    XCloseDisplay(connection);
    assert_non_null(name);
    assert_string_equal(name, title);
    XFree(name);
}

static pni_image read_window(void)
{
    Display* connection = XOpenDisplay(NULL);
    XWindowAttributes place;
    XGetWindowAttributes(connection, focused_window(connection), &place);
    XImage* shot = XGetImage(connection, focused_window(connection), 0, 0, (unsigned)place.width,
                             (unsigned)place.height, AllPlanes, ZPixmap);
    pni_image image = {place.width, place.height,
                       pni_alloc((size_t)place.width * (size_t)place.height * sizeof(pn_color))};
    for (int i = 0; i < place.width * place.height; i++) {
        unsigned long rgb = XGetPixel(shot, i % place.width, i / place.width);
        image.pixels[i] = (pn_color){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, UINT8_MAX};
    }
    XDestroyImage(shot);
    XCloseDisplay(connection);
    return image;
}

pn_color driver_pixel(pn_vec2 point)
{
    pni_image image = read_window();
    assert_in_range((int)point.x, 0, image.width - 1);
    assert_in_range((int)point.y, 0, image.height - 1);
    pn_color color = image.pixels[(int)point.y * image.width + (int)point.x];
    free(image.pixels);
    return color;
}

void driver_screenshot(const char* path)
{
    pni_image image = read_window();
    assert_true(pni_image_write_png(&image, path, NULL));
    free(image.pixels);
}

// Acting

void driver_xdotool(driver* self, const char* command)
{
    display_xdotool("%s", command);
    driver_settle(self);
}

void driver_move(driver* self, pn_vec2 point)
{
    display_xdotool("mousemove %d %d", (int)(self->origin.x + point.x), (int)(self->origin.y + point.y));
    driver_settle(self);
}

// `click` would pause afterwards.
#define CLICK(button) "mousedown " #button " mouseup " #button

void driver_click(driver* self, const char* name)
{
    driver_move(self, driver_center(self, name));
    driver_xdotool(self, CLICK(1));
}

void driver_right_click(driver* self, const char* name)
{
    driver_move(self, driver_center(self, name));
    driver_xdotool(self, CLICK(3));
}

void driver_double_click(driver* self, const char* name)
{
    driver_move(self, driver_center(self, name));
    // So that both clicks reach it together, however busy the machine is.
    kill(self->editor.process, SIGSTOP);
    display_xdotool(CLICK(1) " " CLICK(1));
    kill(self->editor.process, SIGCONT);
    driver_settle(self);
}

int driver_click_last(driver* self, const char* name)
{
    driver_move(self, driver_center(self, name));
    display_xdotool(CLICK(1));
    return finish(self);
}

void driver_drag(driver* self, pn_vec2 from, pn_vec2 to)
{
    driver_move(self, from);
    driver_xdotool(self, "mousedown 1");
    driver_move(self, (pn_vec2){(from.x + to.x) / 2, (from.y + to.y) / 2});
    driver_move(self, to);
    driver_xdotool(self, "mouseup 1");
}

// One at a time, since SDL takes a key that comes again within two milliseconds to have been held.
void driver_keys(driver* self, const char* keys)
{
    while (*(keys += strspn(keys, " "))) {
        size_t length = strcspn(keys, " ");
        display_xdotool("key --delay 0 %.*s", (int)length, keys);
        driver_settle(self);
        keys += length;
    }
}

void driver_type(driver* self, const char* text)
{
    while (*text) {
        size_t length = strcspn(text, " ");
        if (length == 0) {
            display_xdotool("key --delay 0 space");
        } else {
            display_xdotool("type --delay 0 -- %.*s", (int)length, text);
        }
        text += PNI_MAX(length, 1);
    }
    driver_settle(self);
}

void driver_fill(driver* self, const char* name, const char* text)
{
    driver_click(self, name);
    driver_keys(self, "ctrl+a");
    driver_type(self, text);
    driver_keys(self, "Return");
}

void driver_add_component(driver* self, const char* search)
{
    driver_click(self, "Inspector/Add Component");
    driver_find(self, "types/search");
    driver_type(self, search);
    driver_keys(self, "Return");
    driver_await_gone(self, "types/search");
}
