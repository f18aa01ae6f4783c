// Fields and dialogs that are made of other widgets.
#include "base/json.h"
#include "base/text.h"
#include "gui/private.h"

#include <limits.h>
#include <math.h>
#include <string.h>

bool gui_float(const char* name, float* value, const gui_number_def* def)
{
    double number = *value;
    bool changed = gui_number(name, &number, def);
    *value = (float)number;
    return changed;
}

bool gui_int(const char* name, int* value, const gui_number_def* def)
{
    gui_number_def whole = def ? *def : (gui_number_def){0};
    whole.is_integer = true;
    double number = *value;
    bool changed = gui_number(name, &number, &whole);
    *value = (int)PNI_CLAMP(number, INT_MIN, INT_MAX);
    return changed;
}

unsigned gui_vector(const char* name, float* values, int count, const gui_number_def* def)
{
    static const char* const names[] = {"x", "y", "z", "w"};
    static const gui_ink inks[] = {GUI_AXIS_X, GUI_AXIS_Y, GUI_AXIS_Z, GUI_DIM};
    float gap = gui_points(3);
    float stride = (gui_take_width() + gap) / (float)count;
    pn_vec2 start = gui_room().position;
    unsigned changed = 0;
    gui_push_name(name);
    gui_group_begin();
    for (int i = 0; i < count; i++) {
        gui_number_def part = def ? *def : (gui_number_def){0};
        part.mixed >>= i;
        gui_move_to((pn_vec2){floorf(start.x + stride * (float)i), start.y});
        gui_next_width(fmaxf(stride - gap, 1));
        changed |= (unsigned)gui_float(names[i], &values[i], &part) << i;
        pn_rect field = gui_item_rect();
        gui_fill(gui_cut_left(&field, gui_points(2)), inks[i]);
    }
    gui_group_end();
    gui_pop_name();
    return changed;
}

bool gui_text_field(const char* name, char** text, const char* hint, unsigned flags)
{
    const char* typed = gui_text_value(name, *text, hint, flags);
    if (typed) {
        free(*text);
        *text = pni_copy_text(typed);
    }
    return typed != NULL;
}

bool gui_search_field(const char* name, char** text)
{
    return gui_text_field(name, text, GUI_ICON_SEARCH " Search", 0);
}

static bool is_ascii(const char* text)
{
    while (*text > 0 && *text <= '~') {
        text++;
    }
    return !*text;
}

static char lower(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? (char)(letter - 'A' + 'a') : letter;
}

static bool has_word(const char* text, const char* word, size_t length)
{
    for (; *text; text++) {
        size_t same = 0;
        while (same < length && lower(text[same]) == lower(word[same])) {
            same++;
        }
        if (same == length) {
            return true;
        }
    }
    return false;
}

static bool has_words(const char* text, const char* words)
{
    for (size_t length = 0; *(words += strspn(words, " ")); words += length) {
        length = strcspn(words, " ");
        if (!has_word(text, words, length)) {
            return false;
        }
    }
    return true;
}

bool gui_matches(const char* search, const char* text)
{
    if (!search || !search[0]) {
        return true;
    }
    // Folding is slow, and a search may go over every actor.
    if (is_ascii(search) && is_ascii(text)) {
        return has_words(text, search);
    }
    char* folded_search = pni_fold(search);
    char* folded_text = pni_fold(text);
    bool matches = has_words(folded_text, folded_search);
    free(folded_search);
    free(folded_text);
    return matches;
}

bool gui_combo(const char* name, int* index, const char* const* choices, int count)
{
    int before = *index;
    if (gui_combo_begin(name, before >= 0 && before < count ? choices[before] : "\u2014")) {
        for (int i = 0; i < count; i++) {
            *index = gui_menu_check(choices[i], NULL, i == before) ? i : *index;
        }
        gui_combo_end();
    }
    return *index != before;
}

enum {
    MAX_CHOICES = 300
};

// One is open at a time.
static struct {
    char* search;
    int marked; // among the choices that match
    int count;
    bool has_moved;
    bool seeks_exact; ///< The search has changed, and a choice that is just that takes the mark.
    bool is_entered;
} picker;

bool gui_picker_begin(const char* name)
{
    if (!gui_popup_begin(name, gui_points(340))) {
        return false;
    }
    if (gui_is_appearing()) {
        free(picker.search);
        picker.search = NULL;
        picker.marked = 0;
        gui_focus_next();
    }
    bool has_changed = gui_search_field("search", &picker.search);
    picker.is_entered = gui_item_entered();
    int step = gui_key_pressed("DownArrow") - gui_key_pressed("UpArrow");
    picker.marked = has_changed ? 0 : PNI_MAX(PNI_MIN(picker.marked + step, picker.count - 1), 0);
    picker.has_moved = has_changed || step != 0;
    picker.seeks_exact = has_changed && picker.search;
    picker.count = 0;
    if (gui_key_pressed("Escape")) {
        gui_popup_close();
    }
    gui_region_begin("choices", (pn_vec2){0, 12 * gui_row_height()}, 0);
    return true;
}

bool gui_picker_choice(const char* icon, const char* label, const char* detail)
{
    if (picker.count == MAX_CHOICES || !gui_matches(picker.search, label)) {
        return false;
    }
    if (picker.seeks_exact && pni_same_word(picker.search, label)) {
        picker.seeks_exact = false;
        picker.marked = picker.count;
        gui_wake();
    }
    bool is_marked = picker.count++ == picker.marked;
    gui_push_id((uint64_t)picker.count);
    bool chosen =
        gui_row(&(gui_row_def){label, icon, detail, .icon_ink = GUI_ACCENT, .is_selected = is_marked})
            .clicked;
    gui_pop_name();
    gui_tooltip(detail);
    pn_rect row = gui_item_rect();
    gui_move_to((pn_vec2){row.position.x, row.position.y + row.size.y});
    if (is_marked && picker.has_moved) {
        gui_scroll_to(row);
    }
    chosen = chosen || (is_marked && picker.is_entered);
    if (chosen) {
        gui_popup_close();
    }
    return chosen;
}

void gui_picker_end(void)
{
    if (picker.count == 0) {
        gui_placeholder("Nothing matches");
    } else if (picker.count == MAX_CHOICES) {
        gui_text_in(GUI_DIM, "Search to see others");
    }
    gui_region_end();
    gui_popup_end();
}

void gui_draw_choice(pn_rect box, const char* icon, const char* shown)
{
    gui_draw_label(gui_cut_right(&box, box.size.y), 0.5F, gui_ink_color(GUI_DIM), GUI_ICON_EXPANDED);
    gui_draw_label(gui_cut_left(&box, icon ? box.size.y : gui_points(7)), 0.5F, gui_ink_color(GUI_ACCENT),
                   icon ? icon : "");
    gui_draw_label(box, 0, gui_ink_color(GUI_TEXT), shown);
}

bool gui_picker_field(const char* name, const char* icon, const char* shown)
{
    if (gui_area(name, (pn_vec2){gui_take_width(), gui_row_height()})) {
        gui_popup_open(name);
    }
    gui_fill(gui_item_rect(), gui_item_is_hovered() ? GUI_RAISED : GUI_FIELD);
    gui_draw_choice(gui_item_rect(), icon, shown);
    return gui_picker_begin(name);
}

static float button_width(const char* label)
{
    return fmaxf(gui_text_size(label).x + gui_points(24), gui_points(84));
}

int gui_modal_buttons(const char* const* labels)
{
    int count = 0;
    float width = -gui_gap();
    for (; labels[count]; count++) {
        width += button_width(labels[count]) + gui_gap();
    }
    gui_space((pn_vec2){0, gui_points(2)});
    gui_space((pn_vec2){0, 0});
    gui_same_line_right(width);
    int chosen = gui_key_pressed("Escape") ? count - 1 : -1;
    for (int i = 0; i < count; i++) {
        if (i > 0) {
            gui_same_line();
        }
        chosen = gui_button_sized(labels[i], button_width(labels[i]), i == 0) ? i : chosen;
    }
    return chosen;
}
