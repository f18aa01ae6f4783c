// pinion-edit, which `pinion edit` becomes.
#include "app/gallery.h"
#include "app/workspace.h"
#include "base/log.h"
#include "cli/edit.h"
#include "gui/window.h"
#include "platform/interrupt.h"

typedef struct app {
    pni_edit_options options;
    ed_preferences preferences;
    ed_gallery gallery;
    ed_editor* editor; // NULL in the gallery
    bool is_done;
} app;

static bool is_read_only(const app* self)
{
    return self->options.frames > 0;
}

static bool open_project(app* self, const char* folder, pn_error* error)
{
    self->editor = ed_editor_create(folder, &self->preferences, is_read_only(self), error);
    gui_wake();
    return self->editor != NULL;
}

static void close_project(app* self)
{
    if (self->editor) {
        ed_editor_destroy(self->editor);
    }
    self->editor = NULL;
    gui_wake();
}

static void show_gallery(app* self, bool wants_close)
{
    gui_set_title("Pinion");
    char* folder = ed_gallery_draw(&self->gallery, &self->preferences);
    if (folder) {
        self->gallery.error = (pn_error){0};
        open_project(self, folder, &self->gallery.error);
    }
    free(folder);
    self->is_done = wants_close || gui_shortcut("Ctrl+Q");
}

static void draw_frame(app* self)
{
    bool wants_close = gui_take_close_request();
    gui_frame_begin();
    if (self->editor) {
        ed_editor_frame(self->editor);
        if (wants_close) {
            ed_editor_leave(self->editor, ED_QUITS);
        }
        self->is_done = self->editor->workspace->ending == ED_QUITS;
    } else {
        show_gallery(self, wants_close);
    }
    gui_frame_end();
}

static void remember(app* self)
{
    if (!is_read_only(self)) {
        self->preferences.window = gui_window_size();
        ed_preferences_save(&self->preferences);
    }
}

// Returns the status.
static int loop(app* self)
{
    int interruption = 0;
    for (int64_t frames = 0; !self->is_done;) {
        if (is_read_only(self)) {
            gui_wake();
        }
        bool is_due = gui_wait();
        interruption = pni_interrupts_heed();
        if (self->editor) {
            ed_editor_update(self->editor);
        }
        if (!is_due && !interruption) {
            remember(self);
            continue;
        }
        draw_frame(self);
        self->is_done = self->is_done || interruption || ++frames == self->options.frames;
        pn_error error;
        if (self->is_done && self->options.screenshot && !gui_screenshot(self->options.screenshot, &error)) {
            return pni_command_failed(&error);
        }
        gui_present();
        if (self->editor && self->editor->workspace->ending == ED_TO_GALLERY) {
            close_project(self);
        }
    }
    return interruption ? PNI_SIGNAL_STATUS + interruption : 0;
}

static int use_window(app* self)
{
    pn_error error;
    const char* folder = self->options.folder ? self->options.folder : ed_is_project(".") ? "." : NULL;
    if (folder && !open_project(self, folder, &error)) {
        return pni_command_failed(&error);
    }
    if (!gui_is_seen() && !is_read_only(self)) {
        pni_fail(&error, "there is no display; --frames N --screenshot F.png draws the editor without one");
        return pni_command_failed(&error);
    }
    gui_set_scale(self->preferences.scale);
    unsigned caught = pni_interrupts_catch();
    int status = loop(self);
    remember(self);
    close_project(self);
    pni_interrupts_release(caught);
    return status;
}

static int run(const pni_invocation* invocation)
{
    app self = {0};
    if (!pni_edit_read(invocation, &self.options)) {
        return PNI_EXIT_USAGE;
    }
    self.preferences = ed_preferences_load();
    pn_error error;
    bool is_open = gui_open(self.preferences.window, &error);
    int status = is_open ? use_window(&self) : pni_command_failed(&error);
    close_project(&self);
    if (is_open) {
        gui_close();
    }
    ed_gallery_free(&self.gallery);
    ed_preferences_free(&self.preferences);
    return status;
}

int main(int argc, char** argv)
{
    pni_command command = pni_edit_command;
    command.run = run;
    return pni_command_invoke(&command, argc - 1, (const char* const*)argv + 1);
}
