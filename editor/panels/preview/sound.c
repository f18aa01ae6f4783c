#include "assets/sound_file.h"
#include "base/system.h"
#include "panels/preview/viewer.h"
#include "pinion/assets.h"
#include "pinion/audio.h"

enum {
    PEAKS = 4096,
    UNKNOWN_SPAN = 1024,
};

static const double seconds_a_frame = 0.004;

typedef struct peak {
    int16_t low, high;
} peak;

typedef struct sound_state {
    ed_project* project;
    char* path;
    pni_sound_file file;
    bool is_reading;
    size_t frames; ///< That have been read.
    size_t span;   ///< Frames to a peak.
    PNI_ARRAY(peak) peaks;

    pn_world* player; ///< While it plays.
    double started;
} sound_state;

static bool open_sound(ed_project* project, const char* path, void* state, pn_error* error)
{
    sound_state* self = state;
    self->project = project;
    self->path = pni_project_full_path(&project->files, path);
    self->is_reading = pni_sound_file_open(&self->file, self->path, error);
    self->span = self->file.frames == PNI_UNKNOWN_FRAMES ? UNKNOWN_SPAN : self->file.frames / PEAKS + 1;
    return self->is_reading;
}

// A long one takes many frames.
static void read_on(sound_state* self)
{
    int16_t samples[2 * 1024];
    for (double end = pni_now() + seconds_a_frame; self->is_reading && pni_now() < end;) {
        size_t count = pni_sound_file_read(&self->file, samples, PNI_COUNT(samples) / 2);
        for (size_t i = 0; i < 2 * count; i++) {
            size_t index = (self->frames + i / 2) / self->span;
            pni_extend(self->peaks, index + 1);
            peak* at = &self->peaks.items[index];
            *at = (peak){(int16_t)PNI_MIN(at->low, samples[i]), (int16_t)PNI_MAX(at->high, samples[i])};
        }
        self->frames += count;
        if (count == 0) {
            pni_sound_file_close(&self->file);
            self->is_reading = false;
        }
    }
}

static void stop(sound_state* self)
{
    if (self->player) {
        pn_world_destroy(self->player);
    }
    self->player = NULL;
}

static void play(sound_state* self)
{
    self->player = ed_world_create(self->project);
    pn_asset_file(self->player, PN_ASSET_SOUND, "preview", self->path);
    pn_audio_open(self->player, PN_AUDIO_SPEAKERS);
    pn_audio_play(self->player, 0, "preview", false);
    self->started = pni_now();
}

static void draw_wave(const sound_state* self, pn_rect box, size_t frames)
{
    gui_fill(box, GUI_FIELD);
    size_t columns = (size_t)PNI_MAX(box.size.x, 1);
    size_t total = frames / self->span + 1;
    float middle = box.position.y + box.size.y / 2;
    float scale = box.size.y / 2 / INT16_MAX;
    for (size_t x = 0; x < columns; x++) {
        size_t first = x * total / columns;
        size_t end = PNI_MIN(PNI_MAX(first + 1, (x + 1) * total / columns), self->peaks.count);
        int low = 0;
        int high = 0;
        for (size_t i = first; i < end; i++) {
            low = PNI_MIN(low, self->peaks.items[i].low);
            high = PNI_MAX(high, self->peaks.items[i].high);
        }
        pn_rect bar = {{box.position.x + (float)x, middle - (float)high * scale},
                       {1, (float)(high - low) * scale + 1}};
        gui_draw_rect(bar, gui_ink_color(GUI_ACCENT), 0, 0);
    }
}

static void draw_sound(void* state)
{
    sound_state* self = state;
    read_on(self);
    int rate = self->file.rate;
    size_t frames =
        self->is_reading && self->file.frames != PNI_UNKNOWN_FRAMES ? self->file.frames : self->frames;
    double seconds = (double)frames / rate;
    if (gui_button(self->player ? GUI_ICON_STOP " Stop" : GUI_ICON_PLAY " Play")) {
        (self->player ? stop : play)(self);
    }
    gui_same_line();
    gui_text_in(GUI_DIM, "%.2f seconds, at %d Hz", seconds, rate);
    pn_rect box = gui_room();
    box.size.y = PNI_MIN(box.size.y, gui_points(240));
    draw_wave(self, box, frames);
    if (self->player || self->is_reading) {
        gui_wake();
    }
    double played = pni_now() - self->started;
    if (self->player && played < seconds) {
        float x = box.position.x + box.size.x * (float)(played / seconds);
        gui_draw_line((pn_vec2){x, box.position.y}, (pn_vec2){x, box.position.y + box.size.y},
                      gui_ink_color(GUI_TEXT), gui_points(1));
    } else if (played > seconds + 0.2) { // the device lags a little
        stop(self);
    }
}

static void release_sound(void* state)
{
    sound_state* self = state;
    stop(self);
    if (self->is_reading) {
        pni_sound_file_close(&self->file);
    }
    free(self->peaks.items);
    free(self->path);
}

const ed_viewer ed_sound_viewer = {sizeof(sound_state), open_sound, draw_sound, release_sound};
