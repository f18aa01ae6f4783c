// The UI of a world: its trees of widgets, the pointers and the focus.
#pragma once

#include "render/placement.h"
#include "ui/theme.h"
#include "ui/widget.h"

/// A mouse or a finger.
typedef struct pni_pointer {
    pn_entity captive; ///< The widget on which it came down.
    enum {
        PNI_HOLDS_NOTHING,
        PNI_HOLDS_SURFACE, ///< Something that does nothing with it.
        PNI_HOLDS_CONTROL,
        PNI_HOLDS_THUMB,   ///< Of a Container's own bar.
        PNI_HOLDS_CONTENT, ///< A finger scrolls a Container.
        PNI_HOLDS_POPUP,
    } hold;
    pn_vec2 start;    ///< On the canvas.
    pn_vec2 grip;     ///< The same in the captive's pixels.
    pn_vec2 last;     ///< On the canvas.
    pn_entity origin; ///< What it came down on, while a Container there may yet take it for scrolling.
    pn_vec2 memo;
    unsigned part;
    bool is_known; ///< It has been somewhere.
    bool has_moved;
    bool is_touch;
    bool is_over;
    int clicks;
    int64_t pressed_at; ///< A tick.
} pni_pointer;

/// The open list of a Dropdown.
typedef struct pni_popup {
    pn_entity owner;
    int32_t highlighted; ///< From 0.
    int32_t first;       ///< The option in its top row.
} pni_popup;

typedef struct pni_held_key {
    int32_t ticks;
    bool is_taken;
} pni_held_key;

typedef struct pni_ui_signal {
    pn_entity widget;
    const char* name;
} pni_ui_signal;

/// A Container around the focus, and which of its placed children leads there.
typedef struct pni_waypoint {
    pn_entity container;
    size_t place;
} pni_waypoint;

typedef struct pni_ui {
    pn_world* world;
    pni_theme theme;

    pni_widgets by_index; ///< Of their entities.
    size_t count;
    pni_widgets roots;  ///< From the back.
    pni_widgets noted;  ///< To be examined.
    pni_widgets listed; ///< Those that are modal or take the focus.
    size_t next_polled;
    uint64_t epoch; ///< A hash of what every layout depends on.
    size_t layouts; ///< How often a widget has been laid out along an axis.

    pni_pointer pointers[PN_MAX_FINGERS]; ///< The mouse and the first finger are one.
    pn_entity hovered, hovered_control;
    pn_entity coasting; ///< A Container that a finger has flung.
    pn_vec2 coast;      ///< Pixels a tick.
    pni_popup popup;

    pn_entity focus;
    pni_entities former_focus;
    PNI_ARRAY(pni_waypoint) trail; ///< From the focus outward.
    pn_entity modal;
    uint64_t appearances; ///< Of listed widgets.
    pni_held_key keys[PNI_VERB_COUNT];
    size_t first_stroke;   ///< Of this tick's typing that is for the focus.
    pn_entity key_pressed; ///< The control that a held key has pressed.

    bool took_pointer, took_keys, blocked;
    PNI_ARRAY(pni_ui_signal) signals;
    pni_entities closed; ///< Panels to hide once those have been raised.
} pni_ui;

pni_ui* pni_ui_of(const pn_world* world);

/// The same, laid out as things are now, and with a fresh look at `changed`, which may be null.
pni_ui* pni_ui_refreshed(pn_world* world, pn_entity changed);

// tree.c

/// NULL unless the entity is a widget.
static inline pni_widget* pni_widget_at(const pni_ui* ui, pn_entity entity)
{
    pni_widget* widget = (uint32_t)entity < ui->by_index.count ? ui->by_index.items[(uint32_t)entity] : NULL;
    return widget && widget->entity == entity ? widget : NULL;
}

static inline pni_widget* pni_widget_parent(const pni_ui* ui, const pni_widget* widget)
{
    return pni_widget_at(ui, widget->parent);
}

/// Has the entity examined in the next refresh, and makes it a widget if it is none.
void pni_widget_enrol(pni_ui* ui, pn_entity entity);

/// Examines what has been noted, and lays out what has changed.
void pni_ui_refresh(pni_ui* ui);

/// Notes the widgets that are in sight, and a share of the rest, since C may have written to them.
void pni_ui_poll(pni_ui* ui);

void pni_ui_free_widgets(pni_ui* ui);

/// Whether it and all its ancestors are shown.
bool pni_widget_is_showing(const pni_ui* ui, const pni_widget* widget);

/// Whether it is `ancestor`, or lies below it.
bool pni_widget_is_within(const pni_ui* ui, const pni_widget* widget, pn_entity ancestor);

// control.c

/// False if the widget lacks this kind.
bool pni_control_of(pni_ui* ui, pni_widget* widget, const pni_widget_kind* kind, pni_control* control);

/// The widget's kind that takes input: its first that is focusable, or else that a pointer works. May be
/// NULL.
const pni_widget_kind* pni_widget_handler(const pni_widget* widget);

/// Whether its component of this kind is.
bool pni_kind_is_disabled(const pni_ui* ui, const pni_widget* widget, const pni_widget_kind* kind);

/// Whether that is, or the Layout of it or of an ancestor. `kind` may be NULL.
bool pni_widget_is_disabled(const pni_ui* ui, const pni_widget* widget, const pni_widget_kind* kind);

void pni_ui_raise(pni_ui* ui, pn_entity widget, const char* signal);
void pni_ui_send_signals(pni_ui* ui);

// arrange.c

void pni_widget_lay_out(pni_ui* ui, pni_widget* root);

/// Whether both edges fall together on this axis, and at which anchor.
bool pni_layout_is_pinned(const pn_layout* layout, pni_axis axis, float* anchor);

/// What a Panel's frame and a Container's padding leave for the children.
typedef struct pni_insets {
    pn_vec2 min, max;
} pni_insets;

// spot.c

/// Where a widget is.
typedef struct pni_spot {
    pni_affine frame; ///< From its own pixels to the canvas.
    pni_box clip;     ///< That its ancestors make.
    float opacity, inherited_opacity;
} pni_spot;

/// `placer` is NULL but in a frame that is being painted. `above` is NULL for a root.
pni_spot pni_spot_below(const pni_ui* ui, const pni_placer* placer, const pni_spot* above,
                        const pni_widget* widget);
pni_spot pni_spot_of(const pni_ui* ui, const pni_placer* placer, const pni_widget* widget);

/// On the canvas.
pni_box pni_spot_box(const pni_spot* spot, const pni_widget* widget);
pn_vec2 pni_spot_point(const pni_spot* spot, pn_vec2 on_canvas);

/// The part of the canvas in which its children can be seen.
pni_box pni_spot_window(const pni_spot* spot, const pni_widget* widget);

/// Those of its placed children that may be in sight. They are borrowed.
pni_widgets pni_spot_children(const pni_ui* ui, const pni_spot* spot, const pni_widget* widget);

/// Likewise, in a box on the canvas.
pni_widgets pni_spot_children_in(const pni_ui* ui, const pni_spot* spot, const pni_widget* widget,
                                 pni_box window);

/// Whether any of a showing widget can be seen, or could be by scrolling.
bool pni_widget_is_in_reach(const pni_ui* ui, const pni_widget* widget);

// scroll.c

static inline bool pni_widget_scrolls(const pni_widget* widget)
{
    return widget->is_container && widget->container.scrollable;
}

/// The direction in which a Container's children, or its lines, follow one another.
static inline pni_axis pni_flow_axis(const pni_widget* widget)
{
    pn_container_kind kind = widget->container.kind;
    return kind == PN_CONTAINER_ROW || kind == PN_CONTAINER_COLUMN_WRAP ? PNI_X : PNI_Y;
}

/// The box in which its children show, in its own pixels.
pni_box pni_widget_view(const pni_widget* widget);

pn_vec2 pni_scroll_range(const pni_widget* widget);

/// The share of its contents that is in view.
float pni_scroll_page(const pni_widget* widget, pni_axis axis);

/// Within its range.
pn_vec2 pni_scroll_of(const pni_ui* ui, const pni_widget* widget);

/// False if it stays where it is.
bool pni_scroll_to(pni_ui* ui, const pni_widget* widget, pn_vec2 scroll);

void pni_widget_reveal(pni_ui* ui, const pni_widget* widget);

/// A thumb on a track, along an axis.
typedef struct pni_thumb {
    pni_box track;
    pni_axis axis;
    float page; ///< Its share of the track.
    float value;
    bool is_knob; ///< It may be as small as `page` says.
} pni_thumb;

pni_box pni_thumb_box(pni_thumb thumb);

/// The value at which a pointer holds the thumb. A press beside it takes it by its middle.
float pni_thumb_drag(pni_thumb thumb, const pni_pointing* pointing);

/// The bar that a Container draws for itself. False if it needs none, or a Scrollbar serves it.
bool pni_own_thumb(const pni_ui* ui, const pni_widget* widget, pni_thumb* thumb);

#define PNI_OWN_BAR_WIDTH 10.0f

// bars.c

/// Keeps Scrollbars and their targets in step, and raises the changes of both kinds of bar.
void pni_bars_update(pni_ui* ui);

bool pni_has_scrollbar(pn_world* world, pn_entity container);

// text_edit.c

/// Has each TextEdit take in what was written to it, and follow its caret.
void pni_text_edits_update(pni_ui* ui);

// panel.c

pni_insets pni_panel_insets(const pni_control* panel);

/// Whether the point is on a part that moves, resizes or closes it.
bool pni_panel_grips(const pni_control* panel, pn_vec2 point);

/// Brings each Panel from the widget up to the front.
void pni_panels_raise(pni_ui* ui, pni_widget* widget);

/// The closable Panel that is painted last, within the modal one if there is one. May be NULL.
pni_widget* pni_front_closable(const pni_ui* ui);

// dropdown.c

/// False unless a list is open, which then takes the pointer. A press beside it closes it.
bool pni_popup_point(pni_ui* ui, pni_pointer* pointer, pn_button_state button, float notches);

/// Closes a list whose Dropdown can no longer be used.
void pni_popup_settle(pni_ui* ui);
void pni_popup_paint(pni_ui* ui, struct pni_scenery* scenery);

// pointer.c

void pni_ui_point(pni_ui* ui);

/// Lets go of all that the pointers hold.
void pni_ui_abandon_pointers(pni_ui* ui);

// focus.c

/// Follows modal panels and widgets that appear, and moves the focus from where it cannot stay.
void pni_focus_settle(pni_ui* ui);

/// It has a control that takes the focus, and is not disabled.
bool pni_widget_is_focusable(const pni_ui* ui, const pni_widget* widget);

/// And nothing around it forbids that.
bool pni_widget_can_focus(const pni_ui* ui, const pni_widget* widget);

/// Appends those from the widget down, in the order of the tree. It may stop once it has found `most`.
void pni_list_controls(const pni_ui* ui, pni_widget* widget, size_t most, pni_widgets* found);

/// `widget` may be NULL.
void pni_focus_set(pni_ui* ui, pni_widget* widget);

// steps.c

/// False if there is nowhere to go.
bool pni_focus_move(pni_ui* ui, pni_verb verb, bool backward);

// keys.c

void pni_ui_press_keys(pni_ui* ui);

// paint.c

extern const struct pni_widget_host pni_ui_host;
