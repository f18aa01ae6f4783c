// The project's log. A line is known by its number, which it keeps when older ones are dropped.
#include "app/editor.h"
#include "model/log.h"

#include <math.h>
#include <string.h>

static const struct {
    const char *icon, *name;
    gui_ink ink;
} groups[] = {
    {GUI_ICON_INFO, "Messages", GUI_TEXT},
    {GUI_ICON_WARNING, "Warnings", GUI_WARNING},
    {GUI_ICON_ERROR, "Errors", GUI_ERROR},
};

typedef struct console {
    char* search;
    bool hides[PNI_COUNT(groups)];
    bool stays; // it does not follow the end

    PNI_ARRAY(size_t) rows; // the numbers of the lines that pass the filter
    size_t counts[PNI_COUNT(groups)];
    size_t first, end; // of the lines that `rows` and `counts` are of

    bool has_selection;
    size_t anchor, cursor;

    size_t linked; // one more than the number of the line that `path` and `line` are of
    char* path;
    int line;
} console;

static void release(ed_editor* editor, void* state)
{
    (void)editor;
    console* self = state;
    free(self->search);
    free(self->rows.items);
    free(self->path);
}

static const ed_line* line_at(const ed_project* project, size_t number)
{
    return &project->log.items[number - project->lines_dropped];
}

static size_t group_of(const ed_line* line)
{
    return line->level > PN_LOG_FAULT ? 2 : line->level != PN_LOG_NOTE;
}

// As it is searched and copied. The caller frees it.
static char* whole_text(const ed_line* line)
{
    return line->source[0] ? pni_format("[%s] %s", line->source, line->text) : pni_copy_text(line->text);
}

// The filter

static bool passes(const console* self, const ed_line* line)
{
    if (self->hides[group_of(line)] || !self->search || !self->search[0]) {
        return !self->hides[group_of(line)];
    }
    char* text = whole_text(line);
    bool matches = gui_matches(self->search, text);
    free(text);
    return matches;
}

// It looks only at new lines, unless the filter has changed. True if there were any.
static bool catch_up(console* self, const ed_project* project, bool is_filter_new)
{
    if (is_filter_new) {
        self->rows.count = 0;
        self->end = 0;
    }
    self->end = PNI_MAX(self->end, project->lines_dropped);
    bool has_changed = self->end != ed_log_total(project) || self->first != project->lines_dropped;
    if (!has_changed) {
        return false;
    }
    self->first = project->lines_dropped;
    size_t kept = 0;
    for (size_t i = 0; i < self->rows.count; i++) {
        self->rows.items[kept] = self->rows.items[i];
        kept += self->rows.items[i] >= self->first;
    }
    self->rows.count = kept;
    for (; self->end < ed_log_total(project); self->end++) {
        if (passes(self, line_at(project, self->end))) {
            pni_push(self->rows, self->end);
        }
    }
    memset(self->counts, 0, sizeof self->counts);
    for (size_t i = 0; i < project->log.count; i++) {
        self->counts[group_of(&project->log.items[i])]++;
    }
    return true;
}

// Actions

static bool is_selected(const console* self, size_t number)
{
    return self->has_selection && number >= PNI_MIN(self->anchor, self->cursor) &&
           number <= PNI_MAX(self->anchor, self->cursor);
}

static void copy_rows(ed_editor* editor, console* self, bool takes_all)
{
    catch_up(self, editor->project, false);
    pni_buffer buffer = {0};
    for (size_t i = 0; i < self->rows.count; i++) {
        if (takes_all || is_selected(self, self->rows.items[i])) {
            char* text = whole_text(line_at(editor->project, self->rows.items[i]));
            pni_buffer_print(&buffer, "%s\n", text);
            free(text);
        }
    }
    pni_bytes text = pni_buffer_finish(&buffer);
    if (text.size > 0) {
        gui_set_clipboard(text.data);
    }
    free(text.data);
}

static void copy(ed_editor* editor, void* state)
{
    copy_rows(editor, state, !((console*)state)->has_selection);
}

static void clear(ed_editor* editor, void* state)
{
    console* self = state;
    ed_log_clear(editor->project);
    self->has_selection = self->stays = false;
}

// Looking for it asks the disk, so that is done once for the line under the mouse.
static bool has_link(ed_editor* editor, console* self, size_t number)
{
    if (self->linked != number + 1) {
        self->linked = number + 1;
        free(self->path);
        self->path = ed_place_in(editor->project, line_at(editor->project, number)->text, &self->line);
    }
    return self->path != NULL;
}

static void follow_link(ed_editor* editor, const console* self)
{
    for (size_t i = 0; i < editor->project->scenes.count; i++) {
        const ed_scene* scene = editor->project->scenes.items[i];
        ed_actor* actor =
            strcmp(scene->document->path, self->path) == 0 ? ed_actor_at_line(scene, self->line) : NULL;
        if (actor && !scene->document->error.message[0]) {
            ed_editor_reveal(editor, actor);
            return;
        }
    }
    ed_editor_ask(editor, (ed_request){ED_OPEN_EXTERNALLY, self->path, self->line});
}

// Drawing

// True if the filter has changed.
static bool draw_tools(ed_editor* editor, console* self)
{
    if (gui_icon_button(GUI_ICON_DELETE, "Clear (Ctrl+L)")) {
        clear(editor, self);
    }
    gui_same_line();
    if (gui_icon_button(GUI_ICON_COPY, "Copy All")) {
        copy_rows(editor, self, true);
    }
    gui_same_line();
    self->stays ^= gui_tool_button(GUI_ICON_DOWN, "Follow the End", !self->stays);
    bool has_changed = false;
    for (size_t i = 0; i < PNI_COUNT(groups); i++) {
        gui_same_line();
        bool is_flipped = gui_tool_button(groups[i].icon, groups[i].name, !self->hides[i]);
        self->hides[i] ^= is_flipped;
        has_changed |= is_flipped;
        gui_same_line();
        pn_rect box = {gui_room().position, {gui_text_size("00000").x, gui_row_height()}};
        char* count = pni_format("%zu", self->counts[i]);
        gui_draw_label(box, 0, gui_ink_color(self->counts[i] ? groups[i].ink : GUI_DIM), count);
        gui_space(box.size);
        free(count);
    }
    gui_same_line();
    return gui_search_field("filter", &self->search) || has_changed;
}

// True if its link has been clicked.
static bool draw_row(ed_editor* editor, console* self, size_t number, float height)
{
    const ed_line* line = line_at(editor->project, number);
    char* text = whole_text(line);
    gui_input input = gui_read_input();
    gui_push_id(number);
    bool is_clicked = gui_area(text, (pn_vec2){0, height}) && input.left.released;
    gui_pop_name();
    pn_rect box = gui_item_rect();
    bool is_link = gui_item_is_hovered() && has_link(editor, self, number);
    if (is_clicked) {
        self->anchor = input.shift && self->has_selection ? self->anchor : number;
        self->cursor = number;
        self->has_selection = true;
    }
    if (is_link) {
        gui_set_cursor(GUI_CURSOR_HAND);
    }
    if (is_link || is_selected(self, number)) {
        gui_fill(box, is_selected(self, number) ? GUI_SELECTED : GUI_HOVERED);
    }
    gui_cut_left(&box, gui_points(6));
    if (gui_item_is_hovered() && gui_text_size(text).x > box.size.x) {
        gui_tooltip(text);
    }
    size_t prefix = strlen(text) - strlen(line->text);
    if (prefix > 0) {
        text[prefix] = '\0';
        gui_draw_label(gui_cut_left(&box, gui_text_size("[client 0] ").x + 1), 0, gui_ink_color(GUI_ACCENT),
                       text);
    }
    gui_draw_label(box, 0, gui_ink_color(groups[group_of(line)].ink), line->text);
    free(text);
    return is_clicked && is_link && !input.shift;
}

static void draw(ed_editor* editor, void* state)
{
    console* self = state;
    bool has_changed = catch_up(self, editor->project, draw_tools(editor, self));
    if (has_changed) {
        gui_wake(); // for the counts
    }
    pn_rect room = gui_room();
    gui_region_begin("lines", (pn_vec2){0, 0}, GUI_SUNKEN);
    gui_input input = gui_read_input();
    if ((input.wheel != 0 && gui_is_under_mouse()) ||
        (input.left.is_down && gui_rect_contains(room, input.left.start))) {
        self->stays = !gui_is_scrolled_to_end();
    }
    gui_push_font(GUI_MONO, 0.93F);
    float height = ceilf(gui_text_size("M").y + gui_points(3));
    bool follows_link = false;
    gui_range range = gui_list_begin(self->rows.count, height);
    for (size_t i = range.first; i < range.end; i++) {
        follows_link |= draw_row(editor, self, self->rows.items[i], height);
    }
    if (!self->stays && (has_changed || !gui_is_scrolled_to_end())) {
        gui_list_reveal(self->rows.count);
    }
    gui_list_end();
    gui_pop_font();
    gui_region_end();
    // Not earlier, since it may add to the log.
    if (follows_link && self->path) {
        follow_link(editor, self);
    }
}

const ed_panel ed_console_panel = {
    .name = "Console",
    .icon = GUI_ICON_CONSOLE,
    .state_size = sizeof(console),
    .release = release,
    .draw = draw,
    .shortcuts = (const ed_shortcut[]){{"Copy Lines", "Ctrl+C", copy}, {"Clear", "Ctrl+L", clear}, {0}},
};
