#include "app/verifier.h"

#include "app/fingerprints.h"

static bool report_reloads(const pni_verifier* self)
{
    bool found = false;
    int64_t tick = 0;
    pni_entry_reader reader = pni_recording_entries(self->recording);
    for (pni_entry entry; pni_entry_read(&reader, &entry);) {
        tick += entry.kind == PNI_ENTRY_TICK;
        if (entry.kind == PNI_ENTRY_RELOAD) {
            found = true;
            pn_log_at(self->world, PN_LOG_WARNING, self->path, 0,
                      "%.300s was hot reloaded in tick %lld of the recording; the replay has it as it is now "
                      "throughout",
                      entry.text, (long long)tick);
        }
    }
    return found;
}

void pni_verifier_begin(pni_verifier* verifier)
{
    const pni_recording* recording = verifier->recording;
    const char* build = (const char*)pni_build_name->data;
    verifier->checks = strcmp(recording->build, build) == 0;
    if (!verifier->checks) {
        pn_log_at(
            verifier->world, PN_LOG_WARNING, verifier->path, 0,
            "this was recorded by another build of Pinion (%.64s, not %s), so its input is replayed but "
            "its hashes are not checked",
            recording->build, build);
    }
    if (recording->is_cut_short) {
        pn_log_at(verifier->world, PN_LOG_WARNING, verifier->path, 0,
                  "the recording was cut short, as by a crash or a kill; it holds %lld ticks",
                  (long long)recording->ticks);
    }
    verifier->expects_change = pni_report_changed_files(verifier->world, recording, verifier->path);
    verifier->expects_change |= report_reloads(verifier);
}

static void diverge(pni_verifier* self, const char* where, const char* advice)
{
    self->has_diverged = true;
    pn_log_at(self->world, PN_LOG_NOTE, self->path, 0, "the replay diverges at tick %lld%s%s",
              (long long)PNI_MAX(self->ticks - 1, 0), where, advice);
}

static void check_seal(pni_verifier* self, const pni_playback* playback)
{
    const pni_entry* step = &playback->step;
    bool is_full = self->recording->is_full;
    self->has_seen_all = is_full || step->kind == PNI_ENTRY_END;
    pni_seal_make(&self->seal, self->world, self->ticks - 1, self->has_seen_all);
    if (!pni_seal_matches(&self->seal, step)) {
        char* where = pni_seal_difference(&self->seal, self->world, step, &playback->parts);
        diverge(self, where,
                is_full ? ""
                        : "; the cause may be up to a second earlier, and recording with --full finds it");
        free(where);
    }
}

void pni_verifier_check(pni_verifier* verifier, const pni_playback* playback)
{
    const pni_entry* step = &playback->step;
    verifier->ticks += step->kind == PNI_ENTRY_TICK;
    if (!verifier->checks || verifier->has_diverged) {
        return;
    }
    bool has_stopped = pn_world_stopped(verifier->world);
    if (step->kind != PNI_ENTRY_END && has_stopped != (step->numbers[0] != 0)) {
        diverge(verifier, ", where the game ",
                has_stopped ? "ends, and the recording goes on" : "goes on, and the recording ends");
    } else if (step->kind != PNI_ENTRY_FRAME) {
        check_seal(verifier, playback);
    }
}

static const char* verdict(const pni_verifier* self)
{
    if (self->has_diverged) {
        return "and they do not match the recording";
    }
    if (!self->checks || self->ticks == 0) {
        return "without checking them";
    }
    return self->has_seen_all
               ? "and they match the recording"
               : "and they match the recording, though their last second is only partly checked";
}

void pni_verifier_conclude(const pni_verifier* verifier)
{

    pn_log_at(verifier->world, PN_LOG_NOTE, verifier->path, 0, "replayed %lld of %lld ticks, %s",
              (long long)verifier->ticks, (long long)verifier->recording->ticks, verdict(verifier));
}

void pni_verifier_free(pni_verifier* verifier)
{
    pni_seal_free(&verifier->seal);
}
