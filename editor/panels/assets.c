// The project's folders and files.
#include "panels/assets/assets.h"

#include "model/filing.h"

static bool is_folder(const ed_file* file)
{
    return file->stamp.kind == PNI_FILE_FOLDER;
}

// Gestures

static void select_all(ed_editor* editor, void* state)
{
    (void)editor;
    ed_assets* self = state;
    ed_assets_mark_range(self, 0, self->is_stale ? 0 : self->shown.count);
    gui_wake();
}

static void open_selected(ed_editor* editor, void* state)
{
    ed_assets* self = state;
    if (self->selected &&
        pni_project_stamp(&editor->project->files, self->selected).kind == PNI_FILE_FOLDER) {
        ed_assets_enter(self, self->selected);
    } else if (self->selected) {
        ed_editor_open(editor, self->selected, 0);
    }
}

static void go_up(ed_editor* editor, void* state)
{
    (void)editor;
    ed_assets_enter_folder_of(state, ((ed_assets*)state)->folder);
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
    pni_names others = ed_assets_is_selected(self, path) ? ed_assets_selection(self) : (pni_names){0};
    pni_buffer paths = {0};
    pni_buffer_add(&paths, path, strlen(path) + 1);
    for (size_t i = 0; i < others.count; i++) {
        if (strcmp(others.items[i], path) != 0) {
            pni_buffer_add(&paths, others.items[i], strlen(others.items[i]) + 1);
        }
    }
    pni_push(paths, '\0');
    char* label =
        others.count > 1 ? pni_format("%zu files", others.count) : pni_copy_text(pni_path_name(path));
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
    if (!ed_assets_is_selected(self, file->path)) {
        ed_assets_select_only(self, file->path);
    }
    pn_text_set(&self->selected, file->path);
    if (gui_menu_item("Open", "Enter", true)) {
        open_selected(editor, self);
    }
    if (gui_menu_item("Open in Another Program", NULL, true)) {
        ed_assets_open_externally(editor, self, file->path, 0);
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
    gui_draw_label(room, 0, gui_ink_color(GUI_DIM),
                   ed_assets_is_searching(self) ? "In all folders" : self->folder);
    gui_space((pn_vec2){0, room.size.y});
}

// Returns whether it is unfolded.
static bool draw_branch(ed_editor* editor, ed_assets* self, const ed_file* file, bool has_branches)
{
    bool is_unfolded = pni_map_get(&self->unfolded, file->path);
    gui_push_name(file->path);
    gui_row_events events = gui_row(&(gui_row_def){
        pni_path_name(file->path), GUI_ICON_FOLDER, NULL, has_branches ? &is_unfolded : NULL,
        .icon_ink = GUI_DIM, .depth = file->depth + 1, .is_selected = strcmp(file->path, self->folder) == 0});
    if (events.toggled) {
        pni_map_set(&self->unfolded, file->path, is_unfolded ? self : NULL);
    } else if (events.clicked) {
        ed_assets_enter(self, file->path);
        ed_assets_select_only(self, file->path);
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
    const char* name = pni_path_name(file->path);
    gui_push_id((uint64_t)(file - self->listing.items));
    bool is_clicked = gui_area(name, size);
    bool is_hovered = gui_item_is_hovered();
    pn_rect box = gui_rect_inset(gui_item_rect(), gui_points(1));
    if (ed_assets_is_selected(self, file->path)) {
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
        ed_assets_select_only(self, file->path);
        open_selected(editor, self);
    } else if (is_clicked && !input.left.has_dragged) {
        ed_assets_click(editor, self, file->path, &input);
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
        long place = (long)ed_assets_place_of(self, self->selected);
        place = place > last ? 0 : PNI_CLAMP(place + step, 0, last);
        ed_assets_choose(editor, self, self->listing.items[self->shown.items[place]].path);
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
        gui_placeholder(ed_assets_is_searching(self) ? "No file has that name"
                                                     : "Drop files here from the desktop");
    }
    gui_range range = gui_list_begin((self->shown.count + columns - 1) / columns, size.y);
    for (size_t i = range.first * columns; i < PNI_MIN(range.end * columns, self->shown.count); i++) {
        if (i % columns > 0) {
            gui_same_line();
        }
        draw_tile(editor, self, &self->listing.items[self->shown.items[i]], size);
    }
    if (self->reveals && !self->is_stale) {
        size_t place = ed_assets_place_of(self, self->selected);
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
    ed_assets_look(editor->project, self);
    draw_toolbar(editor, self);
    draw_tree(editor, self);
    if (self->is_stale) {
        ed_assets_filter(self);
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

static void update(ed_editor* editor, void* state)
{
    take_dropped_files(editor, state);
    ed_assets_follow_programs(editor->project, state);
    if (ed_editor_is_showing(editor, &ed_assets_panel)) {
        ed_assets_look(editor->project, state);
    }
}

static void hear(ed_editor* editor, void* state, const ed_request* request)
{
    if (request->kind == ED_OPEN_EXTERNALLY) {
        ed_assets_open_externally(editor, state, request->path, request->line);
    } else if (request->kind == ED_REVEAL_FILE) {
        ed_assets_reveal(state, request->path);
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
