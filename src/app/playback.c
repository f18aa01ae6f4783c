#include "app/playback.h"

#include "assets/assets.h"
#include "render/settings.h"
#include "scene/save_slots.h"

#include <stdio.h>

#define MILLION INT64_C(1000000)

// Noon on 1 January 2000, in UTC.
#define FIRST_TIME (946728000 * MILLION)

// The witness

// The step's next entry of this fact.
static bool recall(pni_playback* self, pni_fact fact, pni_entry* entry)
{
    pni_entry_reader* reader = &self->facts[fact];
    if (!reader->next) {
        *reader = self->start;
    }
    while (self->is_playing && reader->next < self->reader.next && pni_entry_read(reader, entry)) {
        if (entry->kind == PNI_ENTRY_FACT + (int)fact) {
            return true;
        }
    }
    return false;
}

// It also creeps on at each reading, for a script that waits on it in a loop. A recording may have set it to
// anything, so the sums wrap.
static int64_t read_clock(pni_playback* self, pni_game_clock* clock)
{
    int64_t tick = pn_world_ticks(self->world);
    int rate = pn_world_settings(self->world)->tick_rate;
    int64_t passed = tick > clock->tick ? tick * MILLION / rate - clock->tick * MILLION / rate : 1;
    *clock = (pni_game_clock){(int64_t)((uint64_t)clock->microseconds + (uint64_t)passed), tick};
    return clock->microseconds;
}

static int64_t answer_number(void* context, pni_fact fact, int64_t live)
{
    pni_playback* self = context;
    pni_entry entry;
    bool is_recorded = recall(self, fact, &entry);
    if (fact > PNI_FACT_CLOCK) {
        return is_recorded ? entry.numbers[0] : live;
    }
    int64_t unit = fact == PNI_FACT_TIME ? MILLION : 1;
    if (!is_recorded) {
        return read_clock(self, &self->clocks[fact]) / unit;
    }
    self->clocks[fact] =
        (pni_game_clock){(int64_t)((uint64_t)entry.numbers[0] * (uint64_t)unit), pn_world_ticks(self->world)};
    return entry.numbers[0];
}

static void answer_text(void* self, pni_fact fact, pni_buffer* live)
{
    pni_entry entry;
    if (recall(self, fact, &entry)) {
        live->count = 0;
        pni_buffer_add(live, entry.text, entry.size);
    }
}

static bool admits(void* context, const pn_input_event* event)
{
    (void)event;
    const pni_playback* self = context;
    return !self->is_playing || self->is_feeding;
}

static void note_file(void* context, pni_file_use use, const char* name, const char* path)
{
    (void)path;
    const pni_playback* self = context;
    if (use == PNI_USE_RELOADED && self->is_playing) {
        pn_log_at(self->world, PN_LOG_WARNING, name, 0,
                  "hot reloaded during the replay, which may make it diverge");
    }
}

static void witness(pni_playback* self, bool rehearses)
{
    pni_witness_set(self->world,
                    &(pni_witness){self, rehearses, answer_number, answer_text, admits, note_file});
}

// The steps

static void plant_scene(pn_world* world, const char* name, const char* contents, size_t size)
{
    pni_project* project = pni_project_of(world);
    if (pni_is_saved_scene(name) && pni_project_stamp(project, name).kind != PNI_FILE_SPECIAL) {
        char* path = pni_project_path_to_write(project, name);
        contents ? (void)pni_file_write(path, contents, size, &(pn_error){0}) : (void)remove(path);
        free(path);
    }
}

static void plant_save(pn_world* world, const pni_entry* entry)
{
    size_t name_size = strlen(entry->text) + 1;
    const char* contents = entry->numbers[0] ? entry->text + name_size : NULL;
    (entry->kind == PNI_ENTRY_SLOT ? pni_slot_plant : plant_scene)(world, entry->text, contents,
                                                                   entry->size - name_size);
}

// A program may read clocks and saves between steps, so those are ready as soon as the last step has ended.
void pni_playback_advance(pni_playback* playback)
{
    playback->start = playback->reader;
    for (size_t i = 0; i < PNI_COUNT(playback->facts); i++) {
        playback->facts[i].next = NULL;
    }
    pni_entry* entry = &playback->step;
    while (pni_entry_read(&playback->reader, entry)) {
        if (pni_entry_ends_step(entry)) {
            return;
        }
        if (entry->kind == PNI_ENTRY_PART) {
            pni_push(playback->parts, entry->text);
        } else if (entry->kind == PNI_ENTRY_SLOT || entry->kind == PNI_ENTRY_SAVED_SCENE) {
            plant_save(playback->world, entry);
        }
    }
    *entry = (pni_entry){PNI_ENTRY_START};
}

static void feed_window(const pni_playback* self, const pni_entry* entry)
{
    pn_window_resize size = {(int32_t)entry->numbers[0], (int32_t)entry->numbers[1]};
    if (self->step.kind == PNI_ENTRY_OPENED) {
        pni_window_attach(self->world, size);
    }
    pni_window_report(self->world, size, entry->numbers[2] != 0);
    if (entry->numbers[3] && !self->keeps_open) {
        pn_window_request_close(self->world);
    }
}

static void feed(pni_playback* self)
{
    pni_entry_reader reader = self->start;
    self->is_feeding = true;
    for (pni_entry entry; reader.next < self->reader.next && pni_entry_read(&reader, &entry);) {
        if (entry.kind >= PNI_ENTRY_INPUT) {
            pn_input_event event = pni_entry_event(&entry);
            pn_input_send(self->world, &event);
        } else if (entry.kind == PNI_ENTRY_WINDOW) {
            feed_window(self, &entry);
        }
    }
    self->is_feeding = false;
}

bool pni_playback_begin(pni_playback* playback, pn_world* world, const pni_recording* recording,
                        pn_error* error)
{
    if (!pni_sandbox_open(&pni_project_of(world)->sandbox, error)) {
        return false;
    }
    playback->world = world;
    playback->clocks[PNI_FACT_TIME].microseconds = FIRST_TIME;
    witness(playback, true);
    if (recording) {
        playback->is_playing = true;
        playback->reader = pni_recording_entries(recording);
        pni_playback_advance(playback);
        feed(playback);
    }
    return true;
}

void pni_playback_run(pni_playback* playback)
{
    feed(playback);
    if (playback->step.kind == PNI_ENTRY_TICK) {
        pn_world_tick(playback->world);
    } else if (playback->step.kind == PNI_ENTRY_FRAME) {
        pn_world_frame(playback->world, pni_entry_seconds(&playback->step));
    }
}

void pni_playback_stop(pni_playback* playback, bool rehearses)
{
    playback->is_playing = false;
    witness(playback, rehearses);
    pn_input_send(playback->world, &(pn_input_event){.kind = PN_INPUT_FOCUS_LOST});
    for (int pad = 1; pad <= PN_MAX_PADS; pad++) {
        pn_input_send(playback->world, &(pn_input_event){.kind = PN_INPUT_PAD_LOST, .device = pad});
    }
}

void pni_playback_free(pni_playback* playback)
{
    if (playback->world) {
        pni_witness_set(playback->world, NULL);
    }
    free(playback->parts.items);
}
