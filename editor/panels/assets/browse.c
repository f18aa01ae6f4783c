// Where the panel stands: its folder, the files that it shows, and those that are selected.
#include "base/system.h"
#include "model/filing.h"
#include "panels/assets/assets.h"

static const double seconds_between_looks = 0.4;

// It takes `text` over.
static void replace(char** field, char* text)
{
    free(*field);
    *field = text;
}

bool ed_assets_is_selected(const ed_assets* self, const char* path)
{
    return self->marked.count > 0 ? pni_map_get(&self->marked, path) != NULL
                                  : self->selected && strcmp(self->selected, path) == 0;
}

void ed_assets_select_only(ed_assets* self, const char* path)
{
    replace(&self->selected, pni_copy_text(path));
    pni_map_free(&self->marked, NULL);
}

pni_names ed_assets_selection(const ed_assets* self)
{
    pni_names paths = {0};
    for (size_t i = 0; i < self->listing.count; i++) {
        if (ed_assets_is_selected(self, self->listing.items[i].path)) {
            pni_push(paths, pni_copy_text(self->listing.items[i].path));
        }
    }
    return paths;
}

void ed_assets_enter(ed_assets* self, const char* folder)
{
    pni_map_free(&self->marked, NULL);
    replace(&self->folder, pni_copy_text(folder));
    replace(&self->search, NULL);
    for (const char* slash = strchr(self->folder, '/'); slash; slash = strchr(slash + 1, '/')) {
        pni_map_insert(&self->unfolded, self->folder, (size_t)(slash - self->folder), self);
    }
    self->is_stale = true;
    gui_wake();
}

void ed_assets_enter_folder_of(ed_assets* self, const char* path)
{
    char* folder = ed_folder_of(path);
    ed_assets_enter(self, folder);
    free(folder);
}

void ed_assets_choose(ed_editor* editor, ed_assets* self, const char* path)
{
    ed_assets_select_only(self, path);
    if (pni_project_stamp(&editor->project->files, self->selected).kind == PNI_FILE_REGULAR) {
        ed_editor_ask(editor, (ed_request){ED_PREVIEW_FILE, self->selected});
    }
}

void ed_assets_reveal(ed_assets* self, const char* path)
{
    ed_assets_select_only(self, path);
    ed_assets_enter_folder_of(self, self->selected);
    self->reveals = true;
    self->next_look = 0;
}

void ed_assets_select(ed_editor* editor, ed_assets* self, const char* path)
{
    ed_assets_reveal(self, path);
    if (!editor->preview) {
        ed_assets_choose(editor, self, self->selected);
    }
}

// Following the disk

static bool exists(const ed_project* project, const char* path)
{
    return pni_project_stamp(&project->files, path).kind != PNI_FILE_ABSENT;
}

// A large project is read less often.
void ed_assets_look(const ed_project* project, ed_assets* self)
{
    uint64_t history = project->history.version + project->history.done;
    bool has_stepped = project->history.depth == 0 && history != self->history_seen;
    double start = pni_now();
    if (start + (has_stepped ? seconds_between_looks : 0) < self->next_look) {
        return;
    }
    self->history_seen = history;
    ed_listing listing = ed_listing_read(project);
    self->next_look = start + PNI_MAX(seconds_between_looks, 100 * (pni_now() - start));
    if (!ed_listing_equal(&listing, &self->listing)) {
        self->is_stale = true;
        gui_wake();
    }
    ed_listing_free(&self->listing);
    self->listing = listing;
    while (self->folder[0] && !exists(project, self->folder)) {
        ed_assets_enter_folder_of(self, self->folder);
    }
    if (self->selected && !exists(project, self->selected)) {
        replace(&self->selected, NULL);
    }
}

bool ed_assets_is_searching(const ed_assets* self)
{
    return self->search && self->search[0];
}

void ed_assets_filter(ed_assets* self)
{
    self->shown.count = 0;
    size_t length = strlen(self->folder);
    for (size_t i = 0; i < self->listing.count; i++) {
        const char* path = self->listing.items[i].path;
        bool is_here = (size_t)(pni_path_name(path) - path) == length + (length > 0) &&
                       strncmp(path, self->folder, length) == 0;
        if (ed_assets_is_searching(self) ? gui_matches(self->search, pni_path_name(path)) : is_here) {
            pni_push(self->shown, i);
        }
    }
    self->is_stale = false;
}

// Selecting several

size_t ed_assets_place_of(const ed_assets* self, const char* path)
{
    for (size_t i = 0; path && i < self->shown.count; i++) {
        if (strcmp(self->listing.items[self->shown.items[i]].path, path) == 0) {
            return i;
        }
    }
    return self->shown.count;
}

void ed_assets_mark_range(ed_assets* self, size_t first, size_t end)
{
    pni_map_free(&self->marked, NULL);
    for (size_t i = first; i < end; i++) {
        pni_map_set(&self->marked, self->listing.items[self->shown.items[i]].path, self);
    }
}

// Only what is shown stays selected with it, so that nothing is deleted unseen.
static void toggle(ed_assets* self, const char* path)
{
    size_t place = ed_assets_place_of(self, self->selected);
    if (self->marked.count == 0 && place < self->shown.count) {
        ed_assets_mark_range(self, place, place + 1);
    }
    bool was_marked = pni_map_get(&self->marked, path);
    was_marked ? (void)pni_map_erase(&self->marked, path, strlen(path))
               : (void)pni_map_set(&self->marked, path, self);
    replace(&self->selected, was_marked ? NULL : pni_copy_text(path));
}

void ed_assets_click(ed_editor* editor, ed_assets* self, const char* path, const gui_input* input)
{
    size_t from = ed_assets_place_of(self, self->selected);
    size_t to = ed_assets_place_of(self, path);
    if (input->shift && from < self->shown.count) {
        ed_assets_mark_range(self, PNI_MIN(from, to), PNI_MAX(from, to) + 1);
    } else if (input->ctrl) {
        toggle(self, path);
    } else {
        ed_assets_choose(editor, self, path);
    }
}
