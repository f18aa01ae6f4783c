// What a widget shows and does; see ui.h. Their texts may be keys of the string tables.
//
// A control that is disabled, as pn_behaviour_set_enabled does, looks so and takes no input. So does each
// below a Layout that is disabled. Every control raises "OnFocus", "OnBlur" and "OnHover".
#pragma once

#include "pinion/label.h"
#include "pinion/sprite.h"
#include "pinion/ui.h"

PN_BEGIN_C

/// The engine's own part of each struct here.
typedef struct pni_widget_state {
    bool disabled;
    bool has_announced;
    float announced;
} pni_widget_state;

/// An image, whose edges may be kept from stretching.
typedef struct pn_picture {
    char* image;                  ///< Empty for a plain rectangle.
    pn_vec2 patch_min, patch_max; ///< The edges that are not stretched: left and top, right and bottom.
    bool keep_aspect;
    pn_color color; ///< White.
    pn_image_filter filter;
    pni_widget_state internal;
} pn_picture;

/// Raises "OnPress" and "OnRelease", and "OnClick" if it is released where it was pressed.
typedef struct pn_button {
    char* text;
    char* icon;
    pn_align align; ///< PN_ALIGN_CENTER.
    pni_widget_state internal;
} pn_button;

// These three raise "OnChange" when the player changes them.

/// On or off.
typedef struct pn_checkbox {
    char* text;
    bool checked;
    pni_widget_state internal;
} pn_checkbox;

/// Along which a widget moves or fills.
typedef enum pn_direction {
    PN_HORIZONTAL,
    PN_VERTICAL,
} pn_direction;

/// A number between two others.
typedef struct pn_slider {
    pn_direction direction; ///< A vertical one has its `max` at the top.
    float value;
    float min, max; ///< 0 and 1.
    float step;     ///< 0 for any value; a key then moves it by a twentieth.
    pni_widget_state internal;
} pn_slider;

/// One of a list, which opens when it is pressed.
typedef struct pn_dropdown {
    pn_list options;  ///< Of pn_text_item.
    int32_t selected; ///< From 1, or 0 for none; 1.
    pni_widget_state internal;
} pn_dropdown;

// These two raise "OnChange" whoever changes them.

/// A place along something that is longer than its view.
typedef struct pn_scrollbar {
    pn_direction direction; ///< PN_VERTICAL.
    float value;            ///< From 0 to 1.
    float page;             ///< The thumb's share of the track; 0.25.
    pn_entity target;       ///< A Container that it scrolls, which then sets `page`.
    pni_widget_state internal;
} pn_scrollbar;

/// A share of a whole.
typedef struct pn_progressbar {
    pn_direction direction; ///< A vertical one fills from the bottom.
    char* text;
    float value; ///< From 0 to 1.
    pni_widget_state internal;
} pn_progressbar;

/// A window. Moving it changes its transform, and resizing it its Layout. A press brings it to the front.
typedef struct pn_panel {
    char* title; ///< Without one, it has no title bar unless it is closable or movable.
    bool movable;
    bool closable; ///< By a button, Escape or a pad's B. That raises "OnClose".
    bool resizable;
    bool hide_on_close; ///< True: its actor is then disabled.
    bool modal;         ///< While it is shown, nothing else takes input or the focus.
    pni_widget_state internal;
} pn_panel;

/// The components "Picture", "Button", "Checkbox" and so on.
extern const pn_type pn_picture_type, pn_button_type, pn_checkbox_type, pn_slider_type, pn_dropdown_type,
    pn_scrollbar_type, pn_progressbar_type, pn_panel_type;

PN_END_C
