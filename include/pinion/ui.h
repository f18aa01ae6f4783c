// Widgets. An actor with a Layout is one, and any component of widgets.h gives its actor a Layout. Lengths
// are pixels of the canvas. A widget's transform moves, turns and scales it after it has been laid out.
//
// The system "ui_input" runs before the updates. The UI ignores the time scale and the pause.
#pragma once

#include "pinion/world.h"

PN_BEGIN_C

/// Registers the components here, in widgets.h and in text_edit.h.
extern const pn_plugin pn_ui_plugin;

/// Widgets that lie deeper than this are left out, with a warning.
#define PN_MAX_UI_DEPTH 64

/// The usual anchors, by name.
typedef enum pn_preset {
    PN_PRESET_CUSTOM, ///< The anchors count.
    PN_PRESET_TOP_LEFT,
    PN_PRESET_TOP,
    PN_PRESET_TOP_RIGHT,
    PN_PRESET_LEFT,
    PN_PRESET_CENTER,
    PN_PRESET_RIGHT,
    PN_PRESET_BOTTOM_LEFT,
    PN_PRESET_BOTTOM,
    PN_PRESET_BOTTOM_RIGHT,
    PN_PRESET_TOP_WIDE,
    PN_PRESET_BOTTOM_WIDE,
    PN_PRESET_LEFT_WIDE,
    PN_PRESET_RIGHT_WIDE,
    PN_PRESET_FILL,
} pn_preset;

/// Whether a widget keeps the mouse and fingers from what lies behind it.
typedef enum pn_pointer_rule {
    PN_POINTER_AUTO, ///< It stops the pointer if it is a control, a Panel or a Picture, or scrolls.
    PN_POINTER_STOP,
    PN_POINTER_IGNORE, ///< Nor does anything below it.
} pn_pointer_rule;

/// Each edge is at its anchor's share of the parent, plus its offset. On an axis where both edges fall
/// together the widget has its `size`, and grows from there as the anchor says: from 0 to the right, from 1
/// to the left. In a Container only `size` and `expand` count.
typedef struct pn_layout {
    pn_preset preset;
    pn_vec2 anchor_min, anchor_max;
    pn_vec2 offset_min, offset_max;
    pn_vec2 margin; ///< Moves it inward from the parent's edges to which it is anchored.
    pn_vec2 size;   ///< A zero is the size of its contents.
    float expand;   ///< Its share of the room that its Container has left.
    pn_vec2 pivot;  ///< Of its transform; (0.5, 0.5).
    bool clip;
    bool focusable; ///< True. When false, nothing below it is either.
    bool autofocus; ///< It, or the first control below it, takes the focus when it appears.
    pn_pointer_rule pointer;
    int32_t sorting_order; ///< Of a top-level widget, among all else on the screen.

    struct {
        bool disabled;
    } internal;
} pn_layout;

/// The component "Layout".
extern const pn_type pn_layout_type;

/// How a Container's children follow one another.
typedef enum pn_container_kind {
    PN_CONTAINER_COLUMN,
    PN_CONTAINER_ROW,
    PN_CONTAINER_COLUMN_WRAP,
    PN_CONTAINER_ROW_WRAP,
} pn_container_kind;

/// Where children go when there is room to spare.
typedef enum pn_packing {
    PN_PACK_START,
    PN_PACK_CENTER,
    PN_PACK_END,
    PN_PACK_FILL, ///< Across, children without a size stretch. Along, the gaps do.
} pn_packing;

/// Places its children one after another. Those that are hidden take no room.
typedef struct pn_container {
    pn_container_kind kind;
    float spacing;      ///< -1, the style's.
    pn_vec2 padding;    ///< At the left and right, and at the top and bottom.
    pn_packing align;   ///< Across; PN_PACK_FILL.
    pn_packing justify; ///< Along; PN_PACK_START.
    bool scrollable;    ///< It clips its children, and scrolls to those that do not fit.
    pn_vec2 scroll;

    struct {
        bool disabled;
    } internal;
} pn_container;

/// The component "Container".
extern const pn_type pn_container_type;

/// Overrides the theme for a widget and all below it. Empty text, a negative number and the colour (0, 0, 0,
/// 0) override nothing. These are also the keys of resources/theme.json.
typedef struct pn_style {
    char*
        class_name; ///< "class" in files and scripts: one of the theme's "classes", which the rest override.
    char* font;
    pn_list fallback_fonts; ///< Of pn_text_item.
    int32_t font_size;
    pn_vec2 padding;
    float spacing;
    pn_vec2 panel_padding;

    float radius;
    float border;
    pn_color text_color, faint_text_color;
    pn_color color, hover_color, pressed_color,
        disabled_color; ///< The last three follow `color` unless given.
    pn_color accent_color, field_color, panel_color, title_color;
    pn_color border_color, focus_color, shade_color;

    char *image, *hover_image, *pressed_image, *disabled_image; ///< In place of a button's box.
    char *field_image, *panel_image;
    float patch; ///< The width of those images' edges, which are not stretched.

    char *click_sound, *focus_sound;

    struct {
        bool disabled;
    } internal;
} pn_style;

/// The component "Style".
extern const pn_type pn_style_type;

/// In pixels of the canvas.
typedef struct pn_rect {
    pn_vec2 position; ///< Of the top left.
    pn_vec2 size;
} pn_rect;

/// Where the widget is on the canvas, as things are now. Zero for one that is hidden.
pn_rect pn_ui_rect(pn_world* world, pn_entity widget);

/// Call it after writing to the struct of a widget that is out of sight, so that it is laid out again at
/// once. Otherwise that may take a tick for each 256 widgets. Those in sight, and what Lua and tweens write,
/// need no call.
void pn_ui_changed(pn_world* world, pn_entity widget);

/// Scrolls its containers until it is in view.
void pn_ui_reveal(pn_world* world, pn_entity widget);

/// The control that has the focus, or null.
pn_entity pn_ui_focus(pn_world* world);

/// Gives it to the widget, or to the first control below it; or with null to nobody. False if none can have
/// it.
bool pn_ui_set_focus(pn_world* world, pn_entity widget);

/// The topmost widget that stops the mouse, or null.
pn_entity pn_ui_hovered(const pn_world* world);

/// In this tick the mouse or a finger is on a widget or holds one, or a modal Panel is open.
bool pn_ui_took_pointer(const pn_world* world);

/// In this tick a widget has used a key or a pad's button, a TextEdit has the focus, or a modal Panel is
/// open.
bool pn_ui_took_keys(const pn_world* world);

/// While it is blocked the UI takes no input, as when a menu waits for a key to bind. A scene change ends
/// that.
void pn_ui_set_blocked(pn_world* world, bool blocked);

/// The C form of a widget's signals.
typedef struct pn_ui_event {
    pn_entity widget;
    char* signal; ///< Such as "OnClick".
} pn_ui_event;

/// The event "WidgetSignal".
extern const pn_type pn_ui_event_type;

PN_END_C
