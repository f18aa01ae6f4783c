// The widgets that panels are made of. They are called anew in every frame, between gui_frame_begin and
// gui_frame_end.
//
// A widget is known by its `label`, which is shown, or its `name`, which is not. That must be unique under
// the names that have been pushed. Both are plain text, which may hold the icons of gui/icons.h.
//
// Places are in the window, from its top left. Lengths are in its units: gui_points scales a constant to
// them. In a size, 0 means all the room that is left, and a negative number that much less.
#pragma once

#include "gui/icons.h"
#include "pinion/input.h"
#include "pinion/ui.h"

// The look

/// The theme's colours.
typedef enum gui_ink {
    GUI_TEXT,
    GUI_DIM,
    GUI_ACCENT,
    GUI_GOOD,
    GUI_WARNING,
    GUI_ERROR,
    GUI_AXIS_X,
    GUI_AXIS_Y,
    GUI_AXIS_Z,
    GUI_BACKDROP, ///< Between panels.
    GUI_PANEL,
    GUI_FIELD,
    GUI_RAISED,
    GUI_HOVERED,
    GUI_SELECTED,
} gui_ink;

typedef enum gui_font {
    GUI_REGULAR,
    GUI_BOLD,
    GUI_MONO,
} gui_font;

pn_color gui_ink_color(gui_ink ink);
float gui_points(float points);

/// `size` is a multiple of the usual one.
void gui_push_font(gui_font font, float size);
void gui_pop_font(void);

void gui_push_disabled(bool is_disabled);
void gui_pop_disabled(void);

// Names. Tests find a widget by all of them, as in "Inspector/Sprite/color".

void gui_push_name(const char* name);

/// Tells apart things of one name. Tests do not see it.
void gui_push_id(uint64_t id);

/// For either.
void gui_pop_name(void);

/// Shows tests something that is drawn and is no widget, such as the handle of a gizmo.
void gui_mark(const char* name, pn_rect rect);

// Layout. Each widget goes below the last, and a field is as wide as there is room.

void gui_same_line(void);

/// Goes on in the same line, with `width` left of it.
void gui_same_line_right(float width);

void gui_next_width(float width);
void gui_space(pn_vec2 size);
void gui_separator(void);

/// A negative length takes it back.
void gui_indent(float length);

/// Where the next widget goes, and all the room that is left from there.
pn_rect gui_room(void);
void gui_move_to(pn_vec2 position);

/// Of a field, a button or a row, and the side of an icon button.
float gui_row_height(void);
float gui_gap(void);
pn_vec2 gui_text_size(const char* text);

/// What lies between them counts as one widget.
void gui_group_begin(void);
void gui_group_end(void);

typedef enum gui_region_flags {
    GUI_PADDED = 1,
    GUI_SUNKEN = 2,
    GUI_FIXED = 4,    ///< It never scrolls.
    GUI_SIDEWAYS = 8, ///< It scrolls that way too.
} gui_region_flags;

/// A part of the window that scrolls and clips. It always needs its end.
void gui_region_begin(const char* name, pn_vec2 size, unsigned flags);
void gui_region_end(void);

// These are of the innermost region or popup, with all that is in it.

bool gui_has_focus(void);
void gui_take_focus(void);
bool gui_is_under_mouse(void);
bool gui_is_appearing(void);
bool gui_is_scrolled_to_end(void);

/// Scrolls no further than it takes to show this. Only its height and its place down the window count.
void gui_scroll_to(pn_rect rect);

typedef struct gui_range {
    size_t first, end;
} gui_range;

/// For a list of any length: make only the rows in the range, each `height` tall, with no gaps between them.
gui_range gui_list_begin(size_t count, float height);
void gui_list_end(void);

/// Between those two: scrolls to a row.
void gui_list_reveal(size_t index);

// Text

void gui_text(const char* format, ...) PN_PRINTF(1);
void gui_text_in(gui_ink ink, const char* format, ...) PN_PRINTF(2);
void gui_paragraph(gui_ink ink, const char* format, ...) PN_PRINTF(2);

/// Dim and in the middle of the room, as for a panel that has nothing to show.
void gui_placeholder(const char* text);

// Buttons. Each is true when it has been clicked.

bool gui_button(const char* label);
bool gui_button_sized(const char* label, float width, bool is_primary);

/// `tip` is its name too, up to a " (" that starts its shortcut.
bool gui_icon_button(const char* icon, const char* tip);
bool gui_tool_button(const char* icon, const char* tip, bool is_on);

/// These flip the value too.
bool gui_toggle(const char* icon, const char* tip, bool* is_on);
bool gui_checkbox(const char* label, bool* value);
bool gui_check_field(const char* name, bool* value, bool is_mixed);

/// Draws nothing, and is held by any button of the mouse: for views, and widgets of one's own.
bool gui_area(const char* name, pn_vec2 size);

/// Lets later widgets lie over the next one.
void gui_next_is_below(void);

// Fields. Each is true in every frame in which the user changes its value. A *mixed* one stands for several
// values that differ.

typedef struct gui_number_def {
    double min, max; ///< No limits if they are equal. Either may be infinite.
    double speed;    ///< For each point that the mouse is dragged; 0 picks one.
    const char* unit;
    bool is_integer;
    bool is_slider; ///< It needs finite limits, and is typed in after a click with Ctrl.
    unsigned mixed; ///< A bit for each number.
} gui_number_def;

/// It is dragged, or clicked and typed in. `def` may be NULL.
bool gui_number(const char* name, double* value, const gui_number_def* def);
bool gui_float(const char* name, float* value, const gui_number_def* def);
bool gui_int(const char* name, int* value, const gui_number_def* def);

/// Up to four, named x, y, z and w. Returns a bit for each that has changed.
unsigned gui_vector(const char* name, float* values, int count, const gui_number_def* def);

bool gui_color(const char* name, pn_color* color, bool is_mixed);

typedef enum gui_text_flags {
    GUI_MULTILINE = 1,
    GUI_WHEN_DONE = 2, ///< For gui_text_value: it waits for Enter, or for the focus to leave.
} gui_text_flags;

/// `text` is NULL or from malloc, and is replaced as it changes. `hint` shows while it is empty, and may be
/// NULL.
bool gui_text_field(const char* name, char** text, const char* hint, unsigned flags);

/// For text that is kept elsewhere. Returns the new text, which lasts until the next field; or NULL.
const char* gui_text_value(const char* name, const char* text, const char* hint, unsigned flags);

bool gui_search_field(const char* name, char** text);

/// Whether each word of the search is in the text, in any letter case. `search` may be NULL.
bool gui_matches(const char* search, const char* text);

/// The next field gets the keyboard, with its text selected.
void gui_focus_next(void);

/// An index of -1 is mixed.
bool gui_combo(const char* name, int* index, const char* const* choices, int count);

/// A field that opens a list of gui_menu_item. Call the end only if it is open.
bool gui_combo_begin(const char* name, const char* shown);
void gui_combo_end(void);

/// A list with a search field, which opens as a popup does. While it is open, offer every choice and call the
/// end. Up, Down and Enter work in it.
bool gui_picker_begin(const char* name);

/// True if it is chosen. `icon` and `detail` may be NULL.
bool gui_picker_choice(const char* icon, const char* label, const char* detail);
void gui_picker_end(void);

/// A field that shows `shown`, and opens a picker. While that is closed, the field is the last widget.
bool gui_picker_field(const char* name, const char* icon, const char* shown);

// Rows

/// The left column of a row, whose field follows. It is the last widget then, and `tip` may be NULL. With
/// `can_revert` it is marked and has a button, and the result is whether that was clicked.
bool gui_property(const char* label, const char* tip, bool can_revert);

/// The same in any ink. `button` is the tip of its button, or NULL for none.
bool gui_property_in(gui_ink ink, const char* label, const char* tip, const char* button);

/// Folds what follows, and is true while that shows. Buttons may follow with gui_same_line_right.
bool gui_header(const char* icon, const char* label, bool starts_open);

typedef struct gui_row_def {
    const char* label;
    const char* icon;   ///< May be NULL, like the next two.
    const char* detail; ///< Dim, at the right.
    bool* is_expanded;  ///< It has an arrow, which flips this.
    gui_ink ink;
    gui_ink icon_ink;
    int depth; ///< From 1 in a tree, which leaves room for arrows; 0 in a flat list.
    bool is_selected;
    float spare; ///< What its text leaves free at the right, for buttons.
} gui_row_def;

typedef struct gui_row_events {
    bool pressed; ///< With the left button.
    bool clicked; ///< Released again, with no drag.
    bool double_clicked;
    bool toggled;
} gui_row_events;

/// Of a list or a tree. Buttons may follow with gui_same_line_right.
gui_row_events gui_row(const gui_row_def* def);

// The last widget

pn_rect gui_item_rect(void);
bool gui_item_is_hovered(void);

/// It is held by the mouse, or typed in.
bool gui_item_is_active(void);

/// Whether that has begun or ended in this frame. No end comes for a widget that is no longer made.
bool gui_item_began(void);
bool gui_item_ended(void);

/// Enter has been pressed in it.
bool gui_item_entered(void);

/// Shows once the mouse has rested on it. NULL is none.
void gui_tooltip(const char* text);

/// The same for one that holds widgets. Call the end only if it shows.
bool gui_tooltip_begin(void);
void gui_tooltip_end(void);

/// Stands for the widget that is active, or is 0.
uint32_t gui_active_id(void);
void gui_deactivate(void);

// Menus and popups. Call each end only if its begin was true.

bool gui_menu_bar_begin(void);
void gui_menu_bar_end(void);
bool gui_menu_begin(const char* label);
void gui_menu_end(void);

/// `keys` is only shown, and may be NULL.
bool gui_menu_item(const char* label, const char* keys, bool is_enabled);
bool gui_menu_check(const char* label, const char* keys, bool is_checked);

/// Call it under the same names as the begin.
void gui_popup_open(const char* name);

/// The same unless it is open, so it may be called in every frame.
void gui_popup_keep_open(const char* name);

/// In place of where the mouse is. Call it only when a popup's begin follows.
void gui_next_popup_at(pn_vec2 position);

/// A width of 0 fits what is in it.
bool gui_popup_begin(const char* name, float width);

/// Opens on a right click of the last widget; or, for the second, of the region where there is none.
bool gui_context_menu_begin(const char* name);
bool gui_region_menu_begin(const char* name);

/// In the middle of the window, which takes no input meanwhile.
bool gui_modal_begin(const char* title, float width);

/// The buttons at the foot of a modal, ending with NULL. Returns the index of the one chosen, or -1. Escape
/// chooses the last.
int gui_modal_buttons(const char* const* labels);

void gui_popup_close(void);
void gui_popup_end(void);
bool gui_any_popup_is_open(void);

// Drag and drop. A type is a word of up to 31 bytes.

/// Makes the last widget a source, and is true while it is dragged. The data is copied.
bool gui_drag(const char* type, const void* data, size_t size, const char* label);

/// The data that is being dragged anywhere, or NULL.
const void* gui_dragged(const char* type);

/// Makes the last widget a target, which is outlined. Returns the data in the frame of the drop.
const void* gui_drop(const char* type);

/// Has no outline, and returns the data all the while that it is over the widget.
const void* gui_drop_hover(const char* type, bool* is_dropped);

/// One of the files that have been dropped from the desktop in this frame, or NULL past the last.
const char* gui_dropped_file(size_t index);

// Pictures

typedef struct gui_picture {
    unsigned texture; ///< A GL_TEXTURE_2D.
    bool is_flipped;  ///< Its rows are from the bottom, as a framebuffer's.
    bool is_pixelated;
} gui_picture;

/// `pixels` are rows from the top.
gui_picture gui_picture_create(int width, int height, const pn_color* pixels);

/// Makes it an opaque copy of a framebuffer. It starts as all zeros.
void gui_picture_capture(gui_picture* picture, unsigned framebuffer, int width, int height);

/// Its texture lasts until the frame has been drawn.
void gui_picture_free(gui_picture* picture);

void gui_image(gui_picture picture, pn_vec2 size);

/// Pixels of the display to a unit of the window.
float gui_pixel_density(void);

// Drawing, in the innermost region and in the order of the calls. A thickness of 0 fills.

void gui_draw_line(pn_vec2 from, pn_vec2 to, pn_color color, float thickness);
void gui_draw_path(const pn_vec2* points, size_t count, pn_color color, float thickness);
void gui_draw_polygon(const pn_vec2* points, size_t count, pn_color color, float thickness);
void gui_draw_rect(pn_rect rect, pn_color color, float rounding, float thickness);

/// With the corners of a button.
void gui_fill(pn_rect rect, gui_ink ink);

void gui_draw_circle(pn_vec2 center, float radius, pn_color color, float thickness);
void gui_draw_text(pn_vec2 position, pn_color color, const char* text);

/// One line, midway down the box and cut to fit it. `across` is 0 for the left, 0.5 for the middle and 1 for
/// the right.
void gui_draw_label(pn_rect box, float across, pn_color color, const char* text);
void gui_draw_picture(gui_picture picture, pn_rect rect, pn_color tint);

void gui_push_clip(pn_rect rect);
void gui_pop_clip(void);

/// While it is on, drawing goes over everything else.
void gui_draw_on_top(bool is_on);

bool gui_rect_contains(pn_rect rect, pn_vec2 point);

/// A negative margin makes it larger.
pn_rect gui_rect_inset(pn_rect rect, float margin);

/// Each takes a strip off the rectangle, and returns the strip.
pn_rect gui_cut_left(pn_rect* rect, float width);
pn_rect gui_cut_right(pn_rect* rect, float width);
pn_rect gui_cut_top(pn_rect* rect, float height);
pn_rect gui_cut_bottom(pn_rect* rect, float height);

// Input

typedef struct gui_button_state {
    bool is_down, pressed, released, double_clicked;
    bool has_dragged; ///< Since it was pressed, and up to the frame of its release.
    pn_vec2 start;    ///< Where it was pressed.
} gui_button_state;

typedef struct gui_input {
    pn_vec2 mouse, motion;
    float wheel; ///< Positive away from the user.
    gui_button_state left, middle, right;
    bool ctrl, shift, alt;
    bool is_typing;
    float seconds; ///< Since the last frame, and at most a tenth.
} gui_input;

/// Wherever the mouse and the focus are.
gui_input gui_read_input(void);

/// Such as "Ctrl+Shift+S", "F2", "Delete", "Enter", "Escape", "UpArrow" or "Keypad1", by what the key types.
/// It is false under a popup, and for keys that a text field is using. It does not ask who has the focus.
bool gui_shortcut(const char* keys);

/// Even while a field is typed in.
bool gui_key_pressed(const char* name);

/// The same, again and again while the keys are held.
bool gui_shortcut_repeats(const char* keys);

/// By its place on the keyboard, as for flying a camera.
bool gui_key_is_down(pn_key key);

/// Call it in each frame while waiting for something to bind: widgets and shortcuts then get no keys. Gives a
/// key, a button of the mouse or of a pad, the wheel, or an axis that is pushed over halfway.
bool gui_capture_input(pn_input_event* event);

/// Borrowed until the next call, and never NULL.
const char* gui_clipboard(void);
void gui_set_clipboard(const char* text);

typedef enum gui_cursor {
    GUI_CURSOR_HAND,
    GUI_CURSOR_ACROSS,
    GUI_CURSOR_UP_DOWN,
    GUI_CURSOR_FORBIDDEN,
} gui_cursor;

/// For this frame.
void gui_set_cursor(gui_cursor cursor);

/// Frames are drawn only after input. This asks for another, as for an animation or a program's output.
void gui_wake(void);
