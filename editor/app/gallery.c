#include "app/gallery.h"

#include "app/editor.h"
#include "base/numbers.h"
#include "cli/new.h"

#include <math.h>
#include <string.h>

static void draw_error(const pn_error* error)
{
    if (error->message[0]) {
        gui_paragraph(GUI_ERROR, "%s%s%s", error->file, error->file[0] ? ": " : "", error->message);
    }
}

static void open_dialog(ed_gallery* self, const char* title)
{
    char* here = pni_path_absolute("");
    ed_browser_go(&self->browser, self->browser.folder ? self->browser.folder : here);
    free(here);
    self->error = (pn_error){0};
    gui_popup_open(title);
}

// Takes the folder over, and gives it back only if the dialog has been accepted.
static char* end_dialog(ed_gallery* self, char* folder, bool is_accepted, bool is_cancelled)
{
    if (is_accepted || is_cancelled) {
        self->error = (pn_error){0};
        gui_popup_close();
    }
    gui_popup_end();
    if (is_accepted) {
        return folder;
    }
    free(folder);
    return NULL;
}

static char* draw_new(ed_gallery* self)
{
    if (!gui_modal_begin("New Project", gui_points(560))) {
        return NULL;
    }
    if (gui_is_appearing()) {
        free(self->name);
        self->name = pni_copy_text("My Game");
        gui_focus_next();
    }
    gui_text_field("name", &self->name, "Name", 0);
    bool is_entered = gui_item_entered();
    gui_region_begin("templates", (pn_vec2){0, 3 * gui_row_height()}, GUI_SUNKEN);
    for (size_t i = 0; pni_starters[i].name; i++) {
        gui_row_def row = {pni_starters[i].name, GUI_ICON_PAD, pni_starters[i].doc,
                           .is_selected = i == self->starter};
        self->starter = gui_row(&row).pressed ? i : self->starter;
        pn_rect box = gui_item_rect();
        gui_move_to((pn_vec2){box.position.x, box.position.y + box.size.y});
    }
    gui_region_end();
    ed_browser_draw(&self->browser);

    char* folder = ed_browser_path(&self->browser, self->name);
    gui_paragraph(GUI_DIM, "%s%s", self->name[0] ? "It will be made in " : "It needs a name.",
                  self->name[0] ? folder : "");
    draw_error(&self->error);
    int answer = gui_modal_buttons((const char* const[]){"Create", "Cancel", NULL});
    bool is_made = (answer == 0 || is_entered) && self->name[0] &&
                   pni_starter_write(&pni_starters[self->starter], folder, &self->error);
    return end_dialog(self, folder, is_made, answer == 1);
}

static char* draw_open(ed_gallery* self)
{
    if (!gui_modal_begin("Open Project", gui_points(560))) {
        return NULL;
    }
    bool is_entered = ed_browser_draw(&self->browser);
    char* folder = ed_browser_path(&self->browser, "");
    bool is_project = ed_is_project(folder);
    gui_paragraph(is_project ? GUI_GOOD : GUI_DIM,
                  is_project ? "This folder is a project." : "Go to a folder that holds resources/.");
    int answer = gui_modal_buttons((const char* const[]){"Open", "Cancel", NULL});
    return end_dialog(self, folder, is_project && (answer == 0 || is_entered), answer == 1);
}

// A letter on a colour, both of which follow from the name.
static void draw_badge(pn_rect box, const char* name, bool is_there)
{
    static const gui_ink inks[] = {GUI_ACCENT, GUI_GOOD, GUI_WARNING, GUI_ERROR};
    size_t length = 0;
    if (name[0]) {
        pni_utf8_next(name, strlen(name), &length);
    }
    char* letter = pni_copy_span(name, length);
    gui_fill(box, is_there ? inks[pni_hash(0, name, strlen(name)) % PNI_COUNT(inks)] : GUI_HOVERED);
    gui_push_font(GUI_BOLD, 1.6F);
    gui_draw_label(box, 0.5F, gui_ink_color(GUI_BACKDROP), letter);
    gui_pop_font();
    free(letter);
}

static bool draw_card(const char* folder, bool* is_forgotten)
{
    const char* name = pni_path_name(folder);
    bool is_there = ed_is_project(folder);
    gui_next_is_below();
    bool clicked = gui_area(name, (pn_vec2){0, gui_points(62)});
    pn_rect card = gui_item_rect();
    gui_fill(card, gui_item_is_hovered() ? GUI_RAISED : GUI_PANEL);

    pn_rect rest = gui_rect_inset(card, gui_points(10));
    draw_badge(gui_cut_left(&rest, rest.size.y), name, is_there);
    gui_cut_left(&rest, gui_points(12));
    pn_rect button = gui_cut_right(&rest, gui_row_height());
    gui_push_font(GUI_BOLD, 1.1F);
    gui_draw_label(gui_cut_top(&rest, rest.size.y / 2), 0, gui_ink_color(is_there ? GUI_TEXT : GUI_DIM),
                   name);
    gui_pop_font();
    if (!is_there) {
        gui_draw_label(gui_cut_right(&rest, gui_points(70)), 0, gui_ink_color(GUI_WARNING), "missing");
    }
    gui_draw_label(rest, 0, gui_ink_color(GUI_DIM), folder);

    gui_push_name(name);
    gui_move_to((pn_vec2){button.position.x, button.position.y + (button.size.y - button.size.x) / 2});
    *is_forgotten = gui_icon_button(GUI_ICON_CLOSE, "Remove from the list");
    gui_pop_name();
    gui_move_to((pn_vec2){card.position.x, card.position.y + card.size.y + gui_gap()});
    return clicked;
}

static char* draw_recent(const ed_gallery* self, ed_preferences* preferences)
{
    char* chosen = NULL;
    gui_region_begin("recent", (pn_vec2){0, 0}, 0);
    if (preferences->recent.count == 0) {
        gui_fill(gui_room(), GUI_FIELD);
        gui_placeholder("The projects that you open are listed here.");
    }
    for (size_t i = 0; i < preferences->recent.count; i++) {
        const char* folder = preferences->recent.items[i];
        bool is_forgotten = false;
        gui_push_id(i);
        if (gui_matches(self->search, folder) && draw_card(folder, &is_forgotten) && !chosen) {
            chosen = pni_copy_text(folder);
        }
        gui_pop_name();
        if (is_forgotten) {
            ed_preferences_forget(preferences, folder);
        }
    }
    gui_region_end();
    return chosen;
}

static void draw_commands(ed_gallery* self)
{
    gui_push_font(GUI_BOLD, 2.2F);
    gui_paragraph(GUI_TEXT, "Pinion");
    gui_pop_font();
    gui_paragraph(GUI_DIM, "Version " PN_VERSION);
    gui_space((pn_vec2){0, gui_points(12)});
    if (gui_button_sized(GUI_ICON_ADD " New", gui_points(96), true) || gui_shortcut("Ctrl+N")) {
        open_dialog(self, "New Project");
    }
    gui_same_line();
    if (gui_button_sized(GUI_ICON_FOLDER_OPEN " Open", gui_points(96), false) || gui_shortcut("Ctrl+O")) {
        open_dialog(self, "Open Project");
    }
    gui_same_line();
    gui_search_field("search", &self->search);
    gui_space((pn_vec2){0, gui_points(4)});
}

char* ed_gallery_draw(ed_gallery* gallery, ed_preferences* preferences)
{
    pn_rect room = gui_rect_inset(gui_room(), gui_points(32));
    float width = fminf(room.size.x, gui_points(760));
    gui_move_to((pn_vec2){floorf(room.position.x + (room.size.x - width) / 2), room.position.y});
    gui_region_begin("gallery", (pn_vec2){width, room.size.y}, GUI_FIXED);
    draw_commands(gallery);
    if (!gui_any_popup_is_open()) {
        draw_error(&gallery->error);
    }
    char* chosen = draw_recent(gallery, preferences);
    chosen = chosen ? chosen : draw_new(gallery);
    chosen = chosen ? chosen : draw_open(gallery);
    gui_region_end();
    return chosen;
}

void ed_gallery_free(ed_gallery* gallery)
{
    free(gallery->search);
    free(gallery->name);
    ed_browser_free(&gallery->browser);
}
