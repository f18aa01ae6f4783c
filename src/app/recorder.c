#include "app/recorder.h"

#include "app/fingerprints.h"
#include "app/seal.h"
#include "assets/assets.h"
#include "base/system.h"
#include "pinion/matrix.h"
#include "render/settings.h"

#include <math.h>

struct pni_recorder {
    pn_world* world;
    pni_recording_writer* writer; // NULL once it has failed
    bool is_full;
    double last_flush;

    pni_seal seal;
    size_t parts_named;
    pni_window_condition window;       // as a replay will have it
    pni_map files;                     // by the OS's path, a pni_fingerprint of what a replay will find there
    PNI_ARRAY(pn_input_event) motions; // that no other entry has followed yet
};

static void write_motions(pni_recorder* self)
{
    for (size_t i = 0; self->writer && i < self->motions.count; i++) {
        pni_entry entry = pni_entry_of_event(&self->motions.items[i]);
        pni_recording_add(self->writer, &entry);
    }
    self->motions.count = 0;
}

static void add(pni_recorder* self, pni_entry entry)
{
    write_motions(self);
    if (self->writer) {
        pni_recording_add(self->writer, &entry);
    }
}

// A full disk is no reason to end someone's game.
static void flush(pni_recorder* self)
{
    pn_error error;
    self->last_flush = pni_now();
    if (self->writer && !pni_recording_flush(self->writer, &error)) {
        pn_log_at(self->world, PN_LOG_WARNING, error.file, 0, "%s; the rest of the run is not recorded",
                  error.message);
        pni_recording_close(self->writer);
        self->writer = NULL;
    }
}

// The witness

static int64_t note_number(void* self, pni_fact fact, int64_t live)
{
    add(self, (pni_entry){PNI_ENTRY_FACT + (int)fact, {live}});
    return live;
}

static void note_text(void* self, pni_fact fact, pni_buffer* live)
{
    add(self, (pni_entry){PNI_ENTRY_FACT + (int)fact, .text = live->items, .size = live->count});
}

// The last motion of the same mouse or axis among the first `count`, or NULL.
static pn_input_event* motion_like(const pni_recorder* self, const pn_input_event* event, size_t count)
{
    while (count-- > 0) {
        pn_input_event* earlier = &self->motions.items[count];
        bool is_same_axis = earlier->device == event->device && earlier->code == event->code;
        if (earlier->kind == event->kind && (event->kind != PN_INPUT_PAD_AXIS || is_same_axis)) {
            return earlier;
        }
    }
    return NULL;
}

static bool is_turning_point(const pni_recorder* self, const pn_input_event* motion, float next)
{
    const pn_input_event* before = motion_like(self, motion, (size_t)(motion - self->motions.items));
    float last = before ? before->value : 0;
    return motion->value > PNI_MAX(last, next) || motion->value < PNI_MIN(last, next);
}

// A mouse may report a thousand times a second, and only its last place before a latch counts. Of a stick or
// a trigger, how far it went counts too.
static void note_motion(pni_recorder* self, const pn_input_event* event)
{
    pn_input_event* earlier = motion_like(self, event, self->motions.count);
    if (earlier && (event->kind == PN_INPUT_MOUSE_MOVE || !is_turning_point(self, earlier, event->value))) {
        *earlier = *event;
    } else {
        pni_push(self->motions, *event);
    }
}

// A locked mouse reports as often, and only the sum counts. Small whole numbers add up exactly.
static void note_counts(pni_recorder* self, pn_input_event event)
{
    const float small = 1e6f;
    event.position = (pn_vec2){truncf(event.position.x), truncf(event.position.y)};
    pn_input_event* earlier = motion_like(self, &event, self->motions.count);
    if (earlier && pn_vec2_length(earlier->position) + pn_vec2_length(event.position) < small) {
        earlier->position = pn_vec2_add(earlier->position, event.position);
    } else {
        pni_push(self->motions, event);
    }
}

static bool note_input(void* self, const pn_input_event* event)
{
    if (event->kind == PN_INPUT_MOUSE_DELTA) {
        note_counts(self, *event);
    } else if (event->kind == PN_INPUT_MOUSE_MOVE ||
               (event->kind == PN_INPUT_PAD_AXIS && !isnan(event->value))) {
        note_motion(self, event);
    } else if ((unsigned)event->kind < PNI_ENTRY_AXIS - PNI_ENTRY_INPUT) {
        add(self, pni_entry_of_event(event));
    }
    return true;
}

static void add_save(pni_recorder* self, pni_entry_kind kind, const char* name, const pni_bytes* contents)
{
    pni_buffer text = {0};
    pni_buffer_add(&text, name, strlen(name) + 1);
    pni_buffer_add(&text, contents->data ? contents->data : "", contents->size);
    add(self, (pni_entry){(int)kind, {contents->data != NULL}, text.items, text.count});
    free(text.items);
}

// A save's contents go into the recording whenever a replay could not know them. Of any other file, the
// recording keeps only enough to tell that it has changed.
static void note_file(void* context, pni_file_use use, const char* name, const char* path)
{
    pni_recorder* self = context;
    if (use == PNI_USE_RELOADED) {
        add(self, pni_entry_of_text(PNI_ENTRY_RELOAD, name));
        return;
    }
    pni_fingerprint* known = pni_map_get(&self->files, path);
    if (use == PNI_USE_READ && (known || pni_path_is_absolute(name))) {
        return;
    }
    pni_bytes contents = {0};
    pni_fingerprint now = use == PNI_USE_CLAIMED ? (pni_fingerprint){0} : pni_fingerprint_of(path, &contents);
    if (use == PNI_USE_READ) {
        add(self, (pni_entry){PNI_ENTRY_FILE, {now.size, now.checksum}, name, strlen(name)});
    } else if ((use == PNI_USE_SLOT || use == PNI_USE_SCENE) &&
               !(known && pni_fingerprints_match(*known, now))) {
        add_save(self, use == PNI_USE_SLOT ? PNI_ENTRY_SLOT : PNI_ENTRY_SAVED_SCENE, name, &contents);
    }
    if (!known) {
        known = pni_alloc(sizeof *known);
        pni_map_set(&self->files, path, known);
    }
    *known = now;
    free(contents.data);
}

// The steps

static void note_window(pni_recorder* self)
{
    pni_window_condition now = pni_window_reported(self->world);
    pni_window_condition* known = &self->window;
    if (now.size.width != known->size.width || now.size.height != known->size.height ||
        now.focused != known->focused || now.closing != known->closing) {
        add(self, (pni_entry){PNI_ENTRY_WINDOW, {now.size.width, now.size.height, now.focused, now.closing}});
    }
}

static void end_step(pni_recorder* self, pni_entry entry)
{
    add(self, entry);
    self->window = pni_window_reported(self->world);
}

static void end_step_with_seal(pni_recorder* self, pni_entry entry, int64_t tick, bool whole)
{
    if (!self->writer) {
        return;
    }
    pni_seal_make(&self->seal, self->world, tick, whole);
    while (whole && self->parts_named < self->seal.digest.parts.count) {
        add(self,
            pni_entry_of_text(PNI_ENTRY_PART, self->seal.digest.parts.items[self->parts_named++]->name));
    }
    entry.text = self->seal.bytes.items;
    entry.size = self->seal.bytes.count;
    end_step(self, entry);
}

static void write_head(pni_recorder* self, const pn_game_def* def)
{
    const pn_world_def* world = pn_world_settings(self->world);
    add(self, (pni_entry){PNI_ENTRY_START,
                          {(int64_t)world->seed, world->tick_rate, def->record_full, world->strict},
                          (const char*)pni_build_name->data,
                          pni_build_name->size});
    if (def->scene) {
        add(self, pni_entry_of_text(PNI_ENTRY_SCENE, def->scene));
    }
    for (int i = 0; i < def->argument_count; i++) {
        add(self, pni_entry_of_text(PNI_ENTRY_ARGUMENT, def->arguments[i]));
    }
    pni_names paths = pni_project_files(self->world, def->record);
    for (size_t i = 0; i < paths.count; i++) {
        pni_project_witness(self->world, PNI_USE_READ, paths.items[i]);
    }
    pni_names_free(&paths);
}

pni_recorder* pni_recorder_open(pn_world* world, const pn_game_def* def, pn_error* error)
{
    pni_recording_writer* writer = pni_recording_create(def->record, error);
    if (!writer) {
        return NULL;
    }
    pni_recorder* self = pni_alloc(sizeof *self);
    *self =
        (pni_recorder){.world = world, .writer = writer, .is_full = def->record_full, .window.focused = true};
    pni_witness_set(world, &(pni_witness){self, false, note_number, note_text, note_input, note_file});
    write_head(self, def);
    note_window(self);
    return self;
}

void pni_recorder_opened(pni_recorder* recorder)
{
    end_step(recorder, (pni_entry){PNI_ENTRY_OPENED});
    flush(recorder);
}

void pni_recorder_tick(pni_recorder* recorder)
{
    pn_world* world = recorder->world;
    int64_t tick = pn_world_ticks(world);
    note_window(recorder);
    bool goes_on = pn_world_tick(world);
    end_step_with_seal(recorder, (pni_entry){PNI_ENTRY_TICK, {!goes_on}}, tick, recorder->is_full);

    // A second of the game's, or of the player's if the game is slow.
    if ((tick + 1) % pn_world_settings(world)->tick_rate == 0 || pni_now() - recorder->last_flush > 1.1) {
        flush(recorder);
    }
}

void pni_recorder_frame(pni_recorder* recorder, float seconds)
{
    note_window(recorder);
    pn_world_frame(recorder->world, seconds);
    end_step(recorder, pni_entry_of_frame(seconds, pn_world_stopped(recorder->world)));
}

void pni_recorder_close(pni_recorder* recorder)
{
    pni_witness_set(recorder->world, NULL);
    end_step_with_seal(recorder, (pni_entry){PNI_ENTRY_END}, 0, true);
    flush(recorder);
    if (recorder->writer) {
        pni_recording_close(recorder->writer);
    } else {
        pn_world_stop(recorder->world, 1);
    }
    pni_seal_free(&recorder->seal);
    pni_map_free(&recorder->files, free);
    free(recorder->motions.items);
    free(recorder);
}
