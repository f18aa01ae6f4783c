#include "model/history.h"

#include "model/scene.h"

#define SWAP(type, a, b) \
    do {                 \
        type held = (a); \
        (a) = (b);       \
        (b) = held;      \
    } while (0)

static void note_version(ed_document* document)
{
    document->has_steps = true;
    document->project->template_version += document->kind == ED_TEMPLATE;
}

static bool swap(ed_change* change, pn_error* error)
{
    if (!change->swap(change, error)) {
        return false;
    }
    if (change->document) {
        SWAP(uint64_t, change->version, change->document->version);
        note_version(change->document);
    }
    return true;
}

static void release(ed_change* change)
{
    if (change->release) {
        change->release(change);
    }
}

static void free_step(ed_step* step)
{
    for (size_t i = 0; i < step->changes.count; i++) {
        release(&step->changes.items[i]);
    }
    free(step->changes.items);
    free(step->selections[0].items);
    free(step->selections[1].items);
    free(step->label);
    *step = (ed_step){0};
}

static ed_actors copy_selection(const ed_project* project)
{
    ed_actors copy = {0};
    for (size_t i = 0; i < project->selection.count; i++) {
        pni_push(copy, project->selection.items[i]);
    }
    return copy;
}

static void restore_selection(ed_project* project, const ed_actors* selection)
{
    ed_select_none(project);
    for (size_t i = 0; i < selection->count; i++) {
        ed_select(selection->items[i], true);
    }
}

// Steps

void ed_begin(ed_project* project, const char* label)
{
    ed_history* history = &project->history;
    if (history->depth++ == 0) {
        history->serial++;
        history->open = (ed_step){pni_copy_text(label), .selections = {copy_selection(project)}};
    }
}

void ed_end(ed_project* project)
{
    ed_history* history = &project->history;
    if (--history->depth > 0) {
        return;
    }
    ed_project_sync(project);
    if (history->open.changes.count == 0) {
        free_step(&history->open);
        return;
    }
    while (history->steps.count > history->done) {
        free_step(&history->steps.items[--history->steps.count]);
    }
    history->open.selections[1] = copy_selection(project);
    pni_push(history->steps, history->open);
    history->open = (ed_step){0};
    history->done++;
}

void ed_finish(ed_project* project)
{
    ed_project_sync(project);
    ed_end(project);
}

bool ed_perform(ed_project* project, ed_change change, pn_error* error)
{
    ed_begin(project, "Edit");
    change.version = ++project->history.version;
    bool done = swap(&change, error);
    if (done) {
        pni_push(project->history.open.changes, change);
    } else {
        release(&change);
    }
    ed_end(project);
    return done;
}

static ed_change* change_in_turn(ed_step* step, size_t turn, bool forward)
{
    return &step->changes.items[forward ? turn : step->changes.count - 1 - turn];
}

static bool replay(ed_project* project, ed_step* step, bool forward)
{
    pn_error error;
    size_t turn = 0;
    while (turn < step->changes.count && swap(change_in_turn(step, turn, forward), &error)) {
        turn++;
    }
    bool done = turn == step->changes.count;
    if (!done) {
        ed_log_error(project, &error);
        while (turn-- > 0) {
            swap(change_in_turn(step, turn, forward), &error);
        }
    }
    ed_project_sync(project);
    if (done) {
        restore_selection(project, &step->selections[forward]);
    }
    return done;
}

void ed_cancel(ed_project* project)
{
    ed_history* history = &project->history;
    if (replay(project, &history->open, false)) {
        free_step(&history->open);
    }
    ed_end(project);
}

const ed_step* ed_next_undo(const ed_project* project)
{
    const ed_history* history = &project->history;
    return history->done > 0 ? &history->steps.items[history->done - 1] : NULL;
}

const ed_step* ed_next_redo(const ed_project* project)
{
    const ed_history* history = &project->history;
    return history->done < history->steps.count ? &history->steps.items[history->done] : NULL;
}

bool ed_undo(ed_project* project)
{
    ed_history* history = &project->history;
    bool done = history->depth == 0 && ed_next_undo(project) &&
                replay(project, &history->steps.items[history->done - 1], false);
    history->done -= done;
    return done;
}

bool ed_redo(ed_project* project)
{
    ed_history* history = &project->history;
    bool done = history->depth == 0 && ed_next_redo(project) &&
                replay(project, &history->steps.items[history->done], true);
    history->done += done;
    return done;
}

void ed_history_free(ed_history* history)
{
    for (size_t i = 0; i < history->steps.count; i++) {
        free_step(&history->steps.items[i]);
    }
    free(history->steps.items);
    free_step(&history->open);
}

// A document's changes

static bool swap_text(ed_change* change, pn_error* error)
{
    (void)error;
    SWAP(ed_text, change->text.text, change->text.entry->text);
    ed_entry_note_change(change->text.entry);
    ed_entry_note_mentions(change->text.entry);
    return true;
}

static void release_text(ed_change* change)
{
    ed_text_free(&change->text.text);
}

// A step keeps only the first text of an entry, so a drag takes no more room for being long.
void ed_change_text(ed_entry* entry, ed_text text)
{
    ed_document* document = entry->document;
    ed_history* history = &document->project->history;
    ed_change change = {swap_text, release_text, document, .text = {entry, text}};
    if (history->depth > 0 && entry->noted_in == history->serial) {
        change.version = ++history->version;
        swap(&change, NULL);
        release(&change);
    } else {
        ed_perform(document->project, change, NULL);
        entry->noted_in = history->serial;
    }
}

static bool swap_place(ed_change* change, pn_error* error)
{
    (void)error;
    ed_entry* entry = change->place.entry;
    ed_entry* parent = entry->parent;
    ed_entry* next = entry->next;
    ed_entry_link(entry, change->place.parent, change->place.next);
    change->place.parent = parent;
    change->place.next = next;
    entry->is_moved = true;
    ed_entry_note_change(entry);
    return true;
}

void ed_change_place(ed_entry* entry, ed_entry* parent, ed_entry* next)
{
    ed_perform(entry->document->project,
               (ed_change){swap_place, NULL, entry->document, .place = {entry, parent, next}}, NULL);
}

static bool swap_root(ed_change* change, pn_error* error)
{
    (void)error;
    SWAP(ed_entry*, change->root, change->document->root);
    return true;
}

void ed_change_root(ed_document* document, ed_entry* root)
{
    ed_perform(document->project, (ed_change){swap_root, NULL, document, .root = root}, NULL);
}
