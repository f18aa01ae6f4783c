// A widget as the UI keeps it, and what each kind of widget provides.
#pragma once

#include "pinion/input.h"
#include "pinion/widgets.h"
#include "render/brush.h"
#include "render/label.h"

/// For what is alike in both directions.
typedef enum pni_axis {
    PNI_X,
    PNI_Y,
} pni_axis;

static inline float pni_along(pn_vec2 vector, pni_axis axis)
{
    return axis == PNI_X ? vector.x : vector.y;
}

static inline float* pni_axis_of(pn_vec2* vector, pni_axis axis)
{
    return axis == PNI_X ? &vector->x : &vector->y;
}

static inline pni_axis pni_across(pni_axis axis)
{
    return axis == PNI_X ? PNI_Y : PNI_X;
}

typedef PNI_ARRAY(struct pni_widget*) pni_widgets;

/// It is good until the UI is next refreshed.
typedef struct pni_widget {
    pn_entity entity;
    pn_entity parent;     ///< Null at the top level.
    pni_widgets children; ///< Hidden ones too.
    pni_widgets placed;   ///< Those that were shown when it was last laid out.
    size_t place;         ///< Among those of its parent.
    uint32_t serial;      ///< Orders the top level.

    // Its components, as they were when it was last examined.

    pn_layout layout;
    pn_container container;
    unsigned kinds; ///< A bit for each of pni_widget_kinds.
    bool is_container;
    bool is_shown; ///< But for its ancestors among the widgets.
    bool is_modal;
    bool has_scrollbar; ///< A Scrollbar has it as its target.
    uint64_t signature, style_signature;
    uint32_t children_version;

    // Its layout. Each pair of flags is by axis.

    pn_vec2 wanted;
    pn_vec2 position; ///< From the top left of its parent, before that has scrolled.
    pn_vec2 size;
    pn_vec2 content;   ///< The size of all that it scrolls over.
    float lead, trail; ///< Of its line in its Container, along the direction in which that scrolls.
    float header;      ///< The height of its title bar.
    float text_width;  ///< Of its Label, unwrapped.
    bool unmeasured[2], unplaced[2];

    bool is_noted, lacks_children, is_listed, is_gone, is_root;
    uint64_t shown_since; ///< Of a listed one: which appearance its own was; or 0.
    PNI_ARRAY(struct pni_lettering*) letterings;
} pni_widget;

/// A widget's component of one kind, for the length of one call. No script runs meanwhile.
typedef struct pni_control {
    pn_world* world;
    struct pni_ui* ui;
    pni_widget* widget;
    void* data;
    pn_style style; ///< Borrowed, with every colour and number filled in.

    bool hovered, pressed, focused, disabled;
} pni_control;

typedef enum pni_stroke_phase {
    PNI_PRESS,
    PNI_DRAG, ///< In each tick while it is held, wherever the pointer is.
    PNI_RELEASE,
    PNI_ABANDON, ///< Something else has taken the pointer.
} pni_stroke_phase;

/// What a pointer does to the control on which it came down. Points are in the widget's own pixels.
typedef struct pni_pointing {
    pni_stroke_phase phase;
    pn_vec2 point;
    pn_vec2 start; ///< Where it was pressed.
    bool is_over;  ///< The widget is still the topmost there.
    bool is_touch;
    bool is_sure; ///< No Container can take it for scrolling any more.
    int clicks;   ///< 2 for the second press of a double click, and so on.

    // For the kind, from the press until the release.
    pn_vec2* memo;
    unsigned* part;
} pni_pointing;

typedef enum pni_verb {
    PNI_GO_LEFT,
    PNI_GO_RIGHT,
    PNI_GO_UP,
    PNI_GO_DOWN,
    PNI_GO_NEXT, ///< Or with Shift, the previous.
    PNI_PAGE_UP,
    PNI_PAGE_DOWN,
    PNI_GO_FIRST,
    PNI_GO_LAST,
    PNI_ACCEPT,
    PNI_CANCEL,
    PNI_VERB_COUNT,
} pni_verb;

/// A key or a pad's control, when it is pressed and whenever it repeats.
typedef struct pni_ui_command {
    pni_verb verb;
    pn_key key; ///< PN_KEY_NONE from a pad.
} pni_ui_command;

/// Any function may be NULL.
typedef struct pni_widget_kind {
    const pn_type* type;
    size_t measured_fields; ///< So many of its first fields bear on its size, colours aside.
    bool focusable;
    bool stops_pointer;

    /// The size of its contents. The width is known when the height is asked for.
    float (*measure)(const pni_control* control, pni_axis axis);

    /// From (0, 0) to its size. It must change nothing that the simulation can see.
    void (*paint)(const pni_control* control, const pni_brush* brush);

    void (*point)(const pni_control* control, const pni_pointing* pointing);

    /// A finger that drags it along this axis does not scroll its Container instead.
    bool (*drags)(const pni_control* control, pni_axis axis, const pni_pointing* pointing);

    /// For the control that has the focus, and then its ancestors. False passes it on.
    bool (*command)(const pni_control* control, pni_ui_command command);

    /// Notches of the wheel, where up is positive. False passes them on.
    bool (*wheel)(const pni_control* control, float notches);

    /// In each tick in which it has the focus, before any command. The UI has then taken the keys.
    void (*type_in)(const pni_control* control);

    /// It has gained or lost the focus; `focused` says which.
    void (*focus)(const pni_control* control);
} pni_widget_kind;

/// In the order in which one actor's are painted, and then NULL.
extern const pni_widget_kind* const pni_widget_kinds[];

extern const pni_widget_kind pni_panel_kind, pni_picture_kind, pni_button_kind, pni_checkbox_kind,
    pni_slider_kind, pni_dropdown_kind, pni_scrollbar_kind, pni_progressbar_kind, pni_text_edit_kind,
    pni_caption_kind;

bool pni_widget_has(const pni_widget* widget, const pni_widget_kind* kind);

extern const char* const pni_direction_names[];

/// The on_add and on_remove hooks of each kind's type.
void pni_widget_added(pn_world* world, pn_entity entity, void* data);
void pni_widget_removed(pn_world* world, pn_entity entity, void* data);

/// Starts the pn_type of a kind whose struct ends in a pni_widget_state.
#define PNI_WIDGET_TYPE(structure, type_name)                                                   \
    PN_TYPE(structure, type_name), .on_add = pni_widget_added, .on_remove = pni_widget_removed, \
                                   .internal_offset = offsetof(structure, internal),            \
                                   .disabled_offset = offsetof(structure, internal.disabled), .yields = true

/// The signal is raised once the UI has dealt with the tick's input. Its name must last.
void pni_control_raise(const pni_control* control, const char* signal);

/// Likewise, with the style's click.
void pni_control_click(const pni_control* control, const char* signal);

/// Where the mouse is, in the widget's own pixels.
pn_vec2 pni_control_mouse(const pni_control* control);

// look.c: what the kinds share

static inline pni_box pni_control_box(const pni_control* control)
{
    return (pni_box){{0, 0}, control->widget->size};
}

/// The style's font and size.
pni_text_look pni_control_text_look(const pni_control* control, const char* text);

/// Each of a widget's texts is kept laid out under a number of its own.
const pni_layout* pni_control_letter(const pni_control* control, size_t number, pni_text_look look);

/// Of one line in the style's font.
float pni_control_line_height(const pni_control* control);

/// Of a line of text with the style's padding, as a button has.
float pni_control_height(const pni_control* control);

/// Of `text` once it is translated. Its number is as for pni_control_letter.
pn_vec2 pni_control_text_size(const pni_control* control, size_t number, const char* text);

/// As pni_brush_text, but legible on a bare canvas of any colour.
void pni_control_paint_layout(const pni_control* control, const pni_brush* brush, const pni_layout* layout,
                              int32_t size, pn_vec2 corner, pn_color color);

/// Paints that, halfway down the box. What does not fit is clipped.
void pni_control_paint_text(const pni_control* control, const pni_brush* brush, size_t number,
                            const char* text, pni_box box, pn_align align);

/// One of the style's images, as a nine-patch.
void pni_control_paint_image(const pni_control* control, const pni_brush* brush, pni_box box,
                             const char* image, pn_color tint);

/// The box of a button, in the control's state.
void pni_control_paint_face(const pni_control* control, const pni_brush* brush, pni_box box);

/// The sunken box of a text field or a track.
void pni_control_paint_field(const pni_control* control, const pni_brush* brush, pni_box box, float radius);

/// The accent or the text's colour, in the control's state.
pn_color pni_control_accent(const pni_control* control);
pn_color pni_control_ink(const pni_control* control);

/// Light or dark, whichever shows on the accent.
pn_color pni_control_ink_on_accent(const pni_control* control);

pn_color pni_mix_colors(pn_color from, pn_color to, float share);

/// From 0 to 255, as the eye weighs the channels.
int pni_lightness(pn_color color);

/// The lightness above which a colour is nearly white.
#define PNI_PALE 200

#define PNI_BUILT_IN_INK   \
    {                      \
        236, 239, 244, 255 \
    }

/// Numbers for pni_control_letter. A kind with several texts counts up from the last.
enum {
    PNI_TEXT_OF_CAPTION,
    PNI_TEXT_OF_PANEL,
    PNI_TEXT_OF_CONTROL,
};
