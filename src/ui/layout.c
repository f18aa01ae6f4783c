// The Layout and Container components.
#include "ui/ui.h"

#define LENGTH .max = 1e8, .unit = "pixels"

static void get_rect(pn_world* world, pn_entity entity, const void* arguments, void* rect)
{
    (void)arguments;
    *(pn_rect*)rect = pn_ui_rect(world, entity);
}

static void focus(pn_world* world, pn_entity entity)
{
    pn_ui_set_focus(world, entity);
}

static const pn_type rect_type = {
    PN_TYPE(pn_rect, "a rectangle"),
    PN_FIELDS({PN_FIELD(pn_rect, position, PN_VEC2)}, {PN_FIELD(pn_rect, size, PN_VEC2)}),
};

static const pn_method layout_methods[] = {
    {"GetRect", "Its top left and its size on the canvas, as things are now.", .call = get_rect,
     .results = &rect_type},
    {"Focus", "Gives the focus to it, or to the first control below it.", .act = focus},
    {"Reveal", "Scrolls its containers until it is in view.", .act = pn_ui_reveal},
    {0},
};

static const char* const presets[] = {
    "custom", "top_left",     "top",      "top_right",   "left",      "center",     "right", "bottom_left",
    "bottom", "bottom_right", "top_wide", "bottom_wide", "left_wide", "right_wide", "fill",  NULL,
};

#define LAYOUT(member, kind) PN_FIELD(pn_layout, member, kind)

static const pn_field layout_fields[] = {
    {LAYOUT(preset, PN_ENUM), .choices = presets, .doc = "In place of the anchors."},
    {LAYOUT(anchor_min, PN_VEC2), .doc = "Of its left and top edges, from 0 to 1 across its parent."},
    {LAYOUT(anchor_max, PN_VEC2), .doc = "Of its right and bottom edges."},
    {LAYOUT(offset_min, PN_VEC2), .unit = "pixels", .doc = "From their anchors to its left and top edges."},
    {LAYOUT(offset_max, PN_VEC2), .unit = "pixels", .doc = "Likewise to its right and bottom edges."},
    {LAYOUT(margin, PN_VEC2), .unit = "pixels",
     .doc = "Moves it inward from the edges to which it is anchored."},
    {LAYOUT(size, PN_VEC2), LENGTH,
     .doc = "Where its edges fall together, or in a Container. A zero fits its contents."},
    {LAYOUT(expand, PN_FLOAT), .max = 1e6, .doc = "Its share of the room that its Container has left."},
    {LAYOUT(pivot, PN_VEC2), .initial = 0.5, .doc = "About which its transform turns and scales it."},
    {LAYOUT(clip, PN_BOOL), .doc = "Nothing below it shows, or takes the pointer, outside it."},
    {LAYOUT(focusable, PN_BOOL), .initial = true,
     .doc = "When false, neither it nor anything below it takes the focus."},
    {LAYOUT(autofocus, PN_BOOL),
     .doc = "It, or the first control below it, takes the focus when it appears."},
    {LAYOUT(pointer, PN_ENUM), .choices = (const char* const[]){"auto", "stop", "ignore", NULL},
     .doc = "Whether it stops the pointer. To ignore it holds for all below it too."},
    {LAYOUT(sorting_order, PN_INT), .doc = "Of a top-level widget, among all else on the screen."},
    {0},
};

const pn_type pn_layout_type = {
    PNI_WIDGET_TYPE(pn_layout, "Layout"),
    .doc = "Makes its actor a widget, and places it within its parent or the canvas.",
    .fields = layout_fields,
    .methods = layout_methods,
};

static pn_vec2 get_scroll_range(pn_world* world, pn_entity entity)
{
    const pni_widget* widget = pni_widget_at(pni_ui_refreshed(world, entity), entity);
    return widget ? pni_scroll_range(widget) : (pn_vec2){0};
}

static const char* const packings[] = {"start", "center", "end", "fill", NULL};

#define CONTAINER(member, kind) PN_FIELD(pn_container, member, kind)

static const pn_field container_fields[] = {
    {CONTAINER(kind, PN_ENUM),
     .choices = (const char* const[]){"column", "row", "column_wrap", "row_wrap", NULL},
     .doc = "How its children follow one another."},
    {CONTAINER(spacing, PN_FLOAT), .initial = -1, .min = -1, LENGTH,
     .doc = "Between them; -1 is the style's."},
    {CONTAINER(padding, PN_VEC2), LENGTH, .doc = "At its left and right, and at its top and bottom."},
    {CONTAINER(align, PN_ENUM), .choices = packings, .initial = PN_PACK_FILL,
     .doc = "Across the line. With fill, children without a size stretch, and others are centred."},
    {CONTAINER(justify, PN_ENUM), .choices = packings, .doc = "Along the line. With fill, the gaps stretch."},
    {CONTAINER(scrollable, PN_BOOL), .doc = "It clips its children, and scrolls to those that do not fit."},
    {CONTAINER(scroll, PN_VEC2), .unit = "pixels", .doc = "How far it has scrolled."},
    {0},
};

const pn_type pn_container_type = {
    PNI_WIDGET_TYPE(pn_container, "Container"),
    .doc = "Places its children one after another. Those that are hidden take no room.",
    .fields = container_fields,
    .methods =
        (const pn_method[]){
            {"GetScrollRange", "The furthest that it can scroll.", .get_vec2 = get_scroll_range}, {0}},
};
