// The project's folders and files.
#include "panels/assets/assets.h"

#include "base/system.h"
#include "model/external.h"
#include "model/filing.h"

static const double seconds_between_looks = 0.4;

// It takes `text` over.
static void replace(char** field, char* text)
{
    free(*field);
    *field = text;
}

static bool is_folder(const ed_file* file)
{
    return file->stamp.kind == PNI_FILE_FOLDER;
}

static bool is_selected(const ed_assets* self, const char* path)
{
    return self->marked.count > 0 ? pni_map_get(&self->marked, path) != NULL
                                  : self->selected && strcmp(self->selected, path) == 0;
}

static void select_only(ed_assets* self, const char* path)
{
    replace(&self->selected, pni_copy_text(path));
    pni_map_free(&self->marked, NULL);
}

pni_names ed_assets_selection(const ed_assets* self)
{
    pni_names paths = {0};
    for (size_t i = 0; i < self->listing.count; i++) {
        if (is_selected(self, self->listing.items[i].path)) {
            pni_push(paths, pni_copy_text(self->listing.items[i].path));
        }
    }
    return paths;
}

static void enter(ed_assets* self, const char* folder)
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

static void enter_folder_of(ed_assets* self, const char* path)
{
    char* folder = ed_folder_of(path);
    enter(self, folder);
    free(folder);
}

static void choose(ed_editor* editor, ed_assets* self, const char* path)
{
    select_only(self, path);
    if (pni_project_stamp(&editor->project->files, self->selected).kind == PNI_FILE_REGULAR) {
        ed_editor_ask(editor, (ed_request){ED_PREVIEW_FILE, self->selected});
    }
}

static void reveal(ed_assets* self, const char* path)
{
    select_only(self, path);
    enter_folder_of(self, self->selected);
    self->reveals = true;
    self->next_look = 0;
}

void ed_assets_select(ed_editor* editor, ed_assets* self, const char* path)
{
    reveal(self, path);
    if (!editor->preview) {
        choose(editor, self, self->selected);
    }
}

// Following the disk

static bool exists(const ed_project* project, const char* path)
{
    return pni_project_stamp(&project->files, path).kind != PNI_FILE_ABSENT;
}

// A large project is read less often.
static void look(const ed_project* project, ed_assets* self)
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
        enter_folder_of(self, self->folder);
    }
    if (self->selected && !exists(project, self->selected)) {
        replace(&self->selected, NULL);
    }
}

static bool is_searching(const ed_assets* self)
{
    return self->search && self->search[0];
}

static void filter(ed_assets* self)
{
    self->shown.count = 0;
    size_t length = strlen(self->folder);
    for (size_t i = 0; i < self->listing.count; i++) {
        const char* path = self->listing.items[i].path;
        bool is_here = (size_t)(ed_file_name(path) - path) == length + (length > 0) &&
                       strncmp(path, self->folder, length) == 0;
        if (is_searching(self) ? gui_matches(self->search, ed_file_name(path)) : is_here) {
            pni_push(self->shown, i);
        }
    }
    self->is_stale = false;
}

// Other programs

static void open_externally(ed_editor* editor, ed_assets* self, const char* path, int line)
{
    static const pni_shelf media[] = {{.extensions = {".png", ".jpg", ".jpeg", ".svg"}},
                                      {.extensions = {".wav", ".ogg", ".flac", ".mp3"}},
                                      {.extensions = {".ttf", ".otf", ".glb", ".tmx"}}};
    const char* command = getenv("PINION_EDITOR");
    command = command && command[0] ? command : getenv("VISUAL");
    char* full = pni_project_full_path(&editor->project->files, path);
    for (size_t i = 0; i < PNI_COUNT(media); i++) {
        bool is_text = line > 0 || !pni_shelf_takes(&media[i], path);
        command = is_text && pni_file_stamp(full).kind != PNI_FILE_FOLDER ? command : NULL;
    }
    pni_names words = ed_external_words(command, full, line);
    pn_error error;
    pni_task* program = ed_external_start(&words, &error);
    if (program) {
        pni_push(self->programs, program);
        ed_editor_say(editor, "Opening %s with %s", path, words.items[0]);
    } else {
        ed_editor_alert(editor, &error);
    }
    pni_names_free(&words);
    free(full);
}

static void follow_programs(ed_project* project, ed_assets* self)
{
    for (size_t i = self->programs.count; i-- > 0;) {
        const pn_error* error = pni_task_result(self->programs.items[i]);
        if (error && error->message[0]) {
            ed_log(project, PN_LOG_ERROR, "%s; set PINION_EDITOR to the command of your editor",
                   error->message);
        }
        if (error) {
            pni_task_release(self->programs.items[i]);
            self->programs.items[i] = self->programs.items[--self->programs.count];
        }
    }
}

static void take_dropped_files(ed_editor* editor, ed_assets* self)
{
    if (!gui_dropped_file(0) || editor->is_read_only) {
        return;
    }
    char* folder = pni_copy_text(self->folder);
    ed_begin(editor->project, "Add files");
    for (size_t i = 0; gui_dropped_file(i); i++) {
        pn_error error;
        char* path = ed_file_import(editor->project, gui_dropped_file(i), folder, &error);
        if (path) {
            ed_log(editor->project, PN_LOG_NOTE, "Added %s", path);
            ed_assets_select(editor, self, path);
            ed_editor_show(editor, &ed_assets_panel);
        } else {
            ed_editor_alert(editor, &error);
        }
        free(path);
    }
    ed_end(editor->project);
    free(folder);
}

// Gestures

static size_t place_of(const ed_assets* self, const char* path)
{
    for (size_t i = 0; path && i < self->shown.count; i++) {
        if (strcmp(self->listing.items[self->shown.items[i]].path, path) == 0) {
            return i;
        }
    }
    return self->shown.count;
}

static void mark_range(ed_assets* self, size_t first, size_t end)
{
    pni_map_free(&self->marked, NULL);
    for (size_t i = first; i < end; i++) {
        pni_map_set(&self->marked, self->listing.items[self->shown.items[i]].path, self);
    }
}

// Only what is shown stays selected with it, so that nothing is deleted unseen.
static void toggle(ed_assets* self, const char* path)
{
    size_t place = place_of(self, self->selected);
    if (self->marked.count == 0 && place < self->shown.count) {
        mark_range(self, place, place + 1);
    }
    bool was_marked = pni_map_get(&self->marked, path);
    was_marked ? (void)pni_map_erase(&self->marked, path, strlen(path))
               : (void)pni_map_set(&self->marked, path, self);
    replace(&self->selected, was_marked ? NULL : pni_copy_text(path));
}

static void click(ed_editor* editor, ed_assets* self, const char* path, const gui_input* input)
{
    size_t from = place_of(self, self->selected);
    size_t to = place_of(self, path);
    if (input->shift && from < self->shown.count) {
        mark_range(self, PNI_MIN(from, to), PNI_MAX(from, to) + 1);
    } else if (input->ctrl) {
        toggle(self, path);
    } else {
        choose(editor, self, path);
    }
}

static void select_all(ed_editor* editor, void* state)
{
    (void)editor;
    ed_assets* self = state;
    mark_range(self, 0, self->is_stale ? 0 : self->shown.count);
    gui_wake();
}

static void open_selected(ed_editor* editor, void* state)
{
    ed_assets* self = state;
    if (self->selected &&
        pni_project_stamp(&editor->project->files, self->selected).kind == PNI_FILE_FOLDER) {
        enter(self, self->selected);
    } else if (self->selected) {
        ed_editor_open(editor, self->selected, 0);
    }
}

static void go_up(ed_editor* editor, void* state)
{
    (void)editor;
    enter_folder_of(state, ((ed_assets*)state)->folder);
}

static void find(ed_editor* editor, void* state)
{
    (void)editor;
    ((ed_assets*)state)->focuses_search = true;
    gui_wake();
}

static void rename_selected(ed_editor* editor, void* state)
{
    ed_assets_ask(editor, state, ED_RENAME);
}

static void delete_selected(ed_editor* editor, void* state)
{
    ed_assets_ask(editor, state, ED_DELETE);
}

// Makes the last widget stand for the folder.
static void accept_file(ed_editor* editor, const char* folder)
{
    const char* dragged = gui_dragged(ED_DRAG_FILE);
    if (!dragged || ed_path_after(dragged, folder) || editor->is_read_only) {
        return;
    }
    pni_names paths = {0};
    for (const char* path = gui_drop(ED_DRAG_FILE); path && *path; path += strlen(path) + 1) {
        if (!ed_path_after(path, folder)) {
            pni_push(paths, pni_copy_text(path));
        }
    }
    pn_error error;
    if (paths.count > 0 && !ed_files_move(editor->project, &paths, folder, &error)) {
        ed_editor_alert(editor, &error);
    }
    pni_names_free(&paths);
}

// It comes first, since a field takes no more than one.
static void drag_file(const ed_assets* self, const char* path)
{
    pni_names others = is_selected(self, path) ? ed_assets_selection(self) : (pni_names){0};
    pni_buffer paths = {0};
    pni_buffer_add(&paths, path, strlen(path) + 1);
    for (size_t i = 0; i < others.count; i++) {
        if (strcmp(others.items[i], path) != 0) {
            pni_buffer_add(&paths, others.items[i], strlen(others.items[i]) + 1);
        }
    }
    pni_push(paths, '\0');
    char* label =
        others.count > 1 ? pni_format("%zu files", others.count) : pni_copy_text(ed_file_name(path));
    gui_drag(ED_DRAG_FILE, paths.items, paths.count, label);
    free(label);
    free(paths.items);
    pni_names_free(&others);
}

static void draw_new_items(ed_editor* editor, ed_assets* self)
{
    static const char* const labels[] = {"New Script...", "New Template...", "New Scene...", "New Folder..."};
    for (size_t i = 0; i < PNI_COUNT(labels); i++) {
        if (gui_menu_item(labels[i], NULL, true)) {
            ed_assets_ask(editor, self, (ed_file_question)(ED_NEW_SCRIPT + i));
        }
    }
}

// For the last widget.
static void offer_file(ed_editor* editor, ed_assets* self, const ed_file* file)
{
    if (gui_item_is_active()) {
        drag_file(self, file->path);
    }
    if (is_folder(file)) {
        accept_file(editor, file->path);
    }
    if (!gui_context_menu_begin("menu")) {
        return;
    }
    if (!is_selected(self, file->path)) {
        select_only(self, file->path);
    }
    replace(&self->selected, pni_copy_text(file->path));
    if (gui_menu_item("Open", "Enter", true)) {
        open_selected(editor, self);
    }
    if (gui_menu_item("Open in Another Program", NULL, true)) {
        open_externally(editor, self, file->path, 0);
    }
    if (gui_menu_item("Copy Path", NULL, true)) {
        gui_set_clipboard(file->path);
    }
    gui_separator();
    if (gui_menu_item("Rename...", "F2", true)) {
        rename_selected(editor, self);
    }
    if (gui_menu_item("Delete...", "Delete", true)) {
        delete_selected(editor, self);
    }
    gui_popup_end();
}

// Drawing

static void draw_toolbar(ed_editor* editor, ed_assets* self)
{
    if (gui_icon_button(GUI_ICON_ADD, "New")) {
        gui_popup_open("new");
    }
    if (gui_popup_begin("new", 0)) {
        draw_new_items(editor, self);
        gui_popup_end();
    }
    gui_same_line();
    if (gui_icon_button(GUI_ICON_UP, "Up (Backspace)")) {
        go_up(editor, self);
    }
    char* parent = ed_folder_of(self->folder);
    accept_file(editor, parent);
    free(parent);
    gui_same_line();
    gui_next_width(PNI_MIN(gui_points(220), gui_room().size.x));
    if (self->focuses_search) {
        gui_focus_next();
    }
    self->focuses_search = false;
    if (gui_search_field("search", &self->search)) {
        pni_map_free(&self->marked, NULL);
        self->is_stale = true;
    }
    gui_same_line();
    pn_rect room = gui_room();
    room.size.y = gui_row_height();
    gui_draw_label(room, 0, gui_ink_color(GUI_DIM), is_searching(self) ? "In all folders" : self->folder);
    gui_space((pn_vec2){0, room.size.y});
}

// Returns whether it is unfolded.
static bool draw_branch(ed_editor* editor, ed_assets* self, const ed_file* file, bool has_branches)
{
    bool is_unfolded = pni_map_get(&self->unfolded, file->path);
    gui_push_name(file->path);
    gui_row_events events = gui_row(&(gui_row_def){
        ed_file_name(file->path), GUI_ICON_FOLDER, NULL, has_branches ? &is_unfolded : NULL,
        .icon_ink = GUI_DIM, .depth = file->depth + 1, .is_selected = strcmp(file->path, self->folder) == 0});
    if (events.toggled) {
        pni_map_set(&self->unfolded, file->path, is_unfolded ? self : NULL);
    } else if (events.clicked) {
        enter(self, file->path);
        select_only(self, file->path);
    }
    offer_file(editor, self, file);
    gui_pop_name();
    return is_unfolded;
}

static void draw_tree(ed_editor* editor, ed_assets* self)
{
    gui_region_begin("folders", (pn_vec2){PNI_MIN(gui_points(200), gui_room().size.x / 3), 0}, 0);
    int deepest = 0;
    for (size_t i = 0; i < self->listing.count; i++) {
        const ed_file* file = &self->listing.items[i];
        if (is_folder(file) && file->depth <= deepest) {
            bool has_branches =
                i + 1 < self->listing.count && is_folder(file + 1) && file[1].depth > file->depth;
            deepest = file->depth + draw_branch(editor, self, file, has_branches);
        }
    }
    gui_region_end();
}

static void draw_tile(ed_editor* editor, ed_assets* self, const ed_file* file, pn_vec2 size)
{
    const char* name = ed_file_name(file->path);
    gui_push_id((uint64_t)(file - self->listing.items));
    bool is_clicked = gui_area(name, size);
    bool is_hovered = gui_item_is_hovered();
    pn_rect box = gui_rect_inset(gui_item_rect(), gui_points(1));
    if (is_selected(self, file->path)) {
        gui_fill(box, GUI_SELECTED);
    } else if (is_hovered) {
        gui_fill(box, GUI_HOVERED);
    }
    box = gui_rect_inset(box, gui_points(3));
    gui_draw_label(gui_cut_bottom(&box, gui_row_height()), 0.5F, gui_ink_color(GUI_TEXT), name);
    if (!ed_thumbnail_draw(editor, self, file, box)) {
        gui_push_font(GUI_REGULAR, 2.6F);
        gui_draw_label(box, 0.5F, gui_ink_color(is_folder(file) ? GUI_ACCENT : GUI_DIM),
                       is_folder(file) ? GUI_ICON_FOLDER : ed_file_icon(name));
        gui_pop_font();
    }
    gui_tooltip(file->path);
    gui_input input = gui_read_input();
    if (is_hovered && input.left.double_clicked && !input.ctrl && !input.shift) {
        select_only(self, file->path);
        open_selected(editor, self);
    } else if (is_clicked && !input.left.has_dragged) {
        click(editor, self, file->path, &input);
    }
    offer_file(editor, self, file);
    gui_pop_name();
}

static void follow_arrows(ed_editor* editor, ed_assets* self, size_t columns)
{
    if (editor->focused != &ed_assets_panel || self->shown.count == 0) {
        return;
    }
    long step = gui_shortcut_repeats("RightArrow") - gui_shortcut_repeats("LeftArrow") +
                (gui_shortcut_repeats("DownArrow") - gui_shortcut_repeats("UpArrow")) * (long)columns;
    if (step != 0) {
        long last = (long)self->shown.count - 1;
        long place = (long)place_of(self, self->selected);
        place = place > last ? 0 : PNI_CLAMP(place + step, 0, last);
        choose(editor, self, self->listing.items[self->shown.items[place]].path);
        self->reveals = true;
    }
}

static void draw_tiles(ed_editor* editor, ed_assets* self)
{
    gui_region_begin("files", (pn_vec2){0, 0}, GUI_SUNKEN | GUI_PADDED);
    float room = gui_room().size.x + gui_gap();
    size_t columns = (size_t)PNI_MAX(1, room / gui_points(116));
    pn_vec2 size = {PNI_MAX(1, room / (float)columns - gui_gap()), gui_points(84)};
    follow_arrows(editor, self, columns);
    if (self->shown.count == 0) {
        gui_placeholder(is_searching(self) ? "No file has that name" : "Drop files here from the desktop");
    }
    gui_range range = gui_list_begin((self->shown.count + columns - 1) / columns, size.y);
    for (size_t i = range.first * columns; i < PNI_MIN(range.end * columns, self->shown.count); i++) {
        if (i % columns > 0) {
            gui_same_line();
        }
        draw_tile(editor, self, &self->listing.items[self->shown.items[i]], size);
    }
    if (self->reveals && !self->is_stale) {
        size_t place = place_of(self, self->selected);
        gui_list_reveal(place < self->shown.count ? place / columns : 0);
        self->reveals = false;
    }
    gui_list_end();
    if (gui_region_menu_begin("menu")) {
        draw_new_items(editor, self);
        gui_popup_end();
    }
    gui_region_end();
}

static void draw(ed_editor* editor, void* state)
{
    ed_assets* self = state;
    self->decoding = 0;
    look(editor->project, self);
    draw_toolbar(editor, self);
    draw_tree(editor, self);
    if (self->is_stale) {
        filter(self);
    }
    gui_same_line();
    draw_tiles(editor, self);
    ed_assets_draw_question(editor, self);
}

// The panel

static void start(ed_editor* editor, void* state)
{
    ed_assets* self = state;
    self->folder = pni_project_resolve(&editor->project->files, "resources");
    self->folder = self->folder ? self->folder : pni_copy_text("");
    pni_map_set(&self->unfolded, self->folder, self);
}

static void release(ed_editor* editor, void* state)
{
    (void)editor;
    ed_assets* self = state;
    for (size_t i = 0; i < self->programs.count; i++) {
        pni_task_release(self->programs.items[i]);
    }
    free(self->programs.items);
    ed_thumbnails_free(self);
    ed_listing_free(&self->listing);
    pni_map_free(&self->unfolded, NULL);
    pni_map_free(&self->marked, NULL);
    pni_names_free(&self->doomed);
    free(self->shown.items);
    free(self->folder);
    free(self->search);
    free(self->selected);
    free(self->subject);
    free(self->answer);
}

static void update(ed_editor* editor, void* state)
{
    take_dropped_files(editor, state);
    follow_programs(editor->project, state);
    if (ed_editor_is_showing(editor, &ed_assets_panel)) {
        look(editor->project, state);
    }
}

static void hear(ed_editor* editor, void* state, const ed_request* request)
{
    if (request->kind == ED_OPEN_EXTERNALLY) {
        open_externally(editor, state, request->path, request->line);
    } else if (request->kind == ED_REVEAL_FILE) {
        reveal(state, request->path);
        ed_editor_show(editor, &ed_assets_panel);
    }
}

static const ed_shortcut shortcuts[] = {
    {"Open", "Enter", open_selected},
    {"Up a Folder", "Backspace", go_up},
    {"Find", "Ctrl+F", find},
    {"Rename", "F2", rename_selected},
    {"Delete", "Delete", delete_selected},
    {"Select All", "Ctrl+A", select_all},
    {0},
};

const ed_panel ed_assets_panel = {
    .name = "Assets",
    .icon = GUI_ICON_FOLDER,
    .state_size = sizeof(ed_assets),
    .start = start,
    .release = release,
    .update = update,
    .draw = draw,
    .hear = hear,
    .shortcuts = shortcuts,
};
