// Measures widgets from the leaves up, and places them from the top down: first all widths, and then all
// heights, since text that wraps needs its width. What has not changed, and keeps its size, is passed over.
#include "pinion/window.h"
#include "ui/ui.h"

/// One widget's turn.
typedef struct task {
    pni_ui* ui;
    pni_widget* widget;
    int depth;
    pni_insets insets;
    float spacing;
} task;

/// The anchors of both edges on one axis.
typedef struct anchors {
    float min, max;
} anchors;

static float measure(pni_ui* ui, pni_widget* widget, pni_axis axis, int depth);
static void resize(pni_ui* ui, pni_widget* widget, pni_axis axis, float size, int depth);

// What C has written may be anything.
static float length_of(float number)
{
    const float longest = 1e8f;
    return number > 0 ? fminf(number, longest) : 0;
}

static float given_size(const pni_widget* widget, pni_axis axis)
{
    return length_of(pni_along(widget->layout.size, axis));
}

static anchors anchors_of(const pn_layout* layout, pni_axis axis)
{
    static const anchors presets[][2] = {
        [PN_PRESET_TOP_LEFT] = {{0, 0}, {0, 0}},           [PN_PRESET_TOP] = {{0.5f, 0.5f}, {0, 0}},
        [PN_PRESET_TOP_RIGHT] = {{1, 1}, {0, 0}},          [PN_PRESET_LEFT] = {{0, 0}, {0.5f, 0.5f}},
        [PN_PRESET_CENTER] = {{0.5f, 0.5f}, {0.5f, 0.5f}}, [PN_PRESET_RIGHT] = {{1, 1}, {0.5f, 0.5f}},
        [PN_PRESET_BOTTOM_LEFT] = {{0, 0}, {1, 1}},        [PN_PRESET_BOTTOM] = {{0.5f, 0.5f}, {1, 1}},
        [PN_PRESET_BOTTOM_RIGHT] = {{1, 1}, {1, 1}},       [PN_PRESET_TOP_WIDE] = {{0, 1}, {0, 0}},
        [PN_PRESET_BOTTOM_WIDE] = {{0, 1}, {1, 1}},        [PN_PRESET_LEFT_WIDE] = {{0, 0}, {0, 1}},
        [PN_PRESET_RIGHT_WIDE] = {{1, 1}, {0, 1}},         [PN_PRESET_FILL] = {{0, 1}, {0, 1}},
    };
    if (layout->preset > PN_PRESET_CUSTOM && layout->preset <= PN_PRESET_FILL) {
        return presets[layout->preset][axis];
    }
    return (anchors){pni_along(layout->anchor_min, axis), pni_along(layout->anchor_max, axis)};
}

bool pni_layout_is_pinned(const pn_layout* layout, pni_axis axis, float* anchor)
{
    anchors both = anchors_of(layout, axis);
    *anchor = both.min;
    float from = pni_along(layout->offset_min, axis);
    float to = pni_along(layout->offset_max, axis);
    return both.min == both.max && (from == to || (from > 0 && to == 0));
}

// A child of a Button that says nothing of its place is what the Button shows.
static bool is_face_of(const pni_widget* widget, const pni_widget* child)
{
    const pn_layout* layout = &child->layout;
    const pn_vec2 places[] = {layout->anchor_min, layout->anchor_max, layout->offset_min, layout->offset_max,
                              layout->margin};
    bool is_face = widget && pni_widget_has(widget, &pni_button_kind) && layout->preset == PN_PRESET_CUSTOM;
    for (size_t i = 0; i < PNI_COUNT(places) && is_face; i++) {
        is_face = places[i].x == 0 && places[i].y == 0;
    }
    return is_face;
}

static task task_of(pni_ui* ui, pni_widget* widget, int depth)
{
    task self = {ui, widget, depth};
    pni_control panel;
    widget->header = 0;
    if (pni_control_of(ui, widget, &pni_panel_kind, &panel)) {
        self.insets = pni_panel_insets(&panel);
        widget->header = self.insets.min.y - panel.style.panel_padding.y;
    }
    if (widget->is_container) {
        const pn_container* container = &widget->container;
        pn_vec2 padding = {length_of(container->padding.x), length_of(container->padding.y)};
        self.insets =
            (pni_insets){pn_vec2_add(self.insets.min, padding), pn_vec2_add(self.insets.max, padding)};
        self.spacing =
            length_of(container->spacing >= 0 ? container->spacing
                                              : pni_style_of(ui, widget, &pn_container_type).spacing);
    }
    if (pni_widget_scrolls(widget) && !widget->has_scrollbar) {
        *pni_axis_of(&self.insets.max, pni_across(pni_flow_axis(widget))) += PNI_OWN_BAR_WIDTH;
    }
    return self;
}

static float inset_of(const task* self, pni_axis axis)
{
    return pni_along(self->insets.min, axis) + pni_along(self->insets.max, axis);
}

static float room_of(const task* self, pni_axis axis)
{
    return length_of(pni_along(self->widget->size, axis) - inset_of(self, axis));
}

static float wanted(const task* self, pni_widget* child, pni_axis axis)
{
    return measure(self->ui, child, axis, self->depth + 1);
}

static bool wraps(const pni_widget* widget)
{
    return widget->container.kind == PN_CONTAINER_ROW_WRAP ||
           widget->container.kind == PN_CONTAINER_COLUMN_WRAP;
}

static pni_axis main_axis(const pni_widget* widget)
{
    return wraps(widget) ? pni_across(pni_flow_axis(widget)) : pni_flow_axis(widget);
}

// Of the room that is left over, how much comes first.
static float share_before(pn_packing packing)
{
    return packing == PN_PACK_END ? 1 : (packing == PN_PACK_CENTER ? 0.5f : 0);
}

// Lines

/// Children that follow one another.
typedef struct line {
    size_t first, end;
    double length; ///< With the spacing between them.
    float thickness;
} line;

static line next_line(const task* self, size_t first, float room)
{
    const float tolerance = 0.01f;
    const pni_widgets* children = &self->widget->placed;
    pni_axis axis = main_axis(self->widget);
    line found = {first, first, -self->spacing};
    for (; found.end < children->count; found.end++) {
        pni_widget* child = children->items[found.end];
        pn_vec2 size = {child->size.x, wanted(self, child, PNI_Y)};
        double length = found.length + self->spacing + pni_along(size, axis);
        if (found.end > first && length > room + tolerance) {
            break;
        }
        found.length = length;
        found.thickness = fmaxf(found.thickness, pni_along(size, pni_across(axis)));
    }
    return found;
}

// Its children have their sizes.
static void place_line(const task* self, line row)
{
    const pn_packing justify = self->widget->container.justify;
    pni_axis axis = main_axis(self->widget);
    double spare = fmax(room_of(self, axis) - row.length, 0);
    double gap = self->spacing;
    gap += justify == PN_PACK_FILL && row.end - row.first > 1 ? spare / (double)(row.end - row.first - 1) : 0;
    double next = pni_along(self->insets.min, axis) + spare * share_before(justify);
    for (size_t i = row.first; i < row.end; i++) {
        pni_widget* child = self->widget->placed.items[i];
        child->lead = *pni_axis_of(&child->position, axis) = (float)next;
        child->trail = child->lead + pni_along(child->size, axis);
        next += pni_along(child->size, axis) + gap;
    }
}

// The children have their widths. Returns the thickness of all the lines.
static float flow(const task* self, float room, bool places)
{
    pni_axis across = pni_flow_axis(self->widget);
    double next = 0;
    for (line row = {0}; row.end < self->widget->placed.count;) {
        row = next_line(self, row.end, room);
        if (places) {
            place_line(self, row);
        }
        for (size_t i = row.first; places && i < row.end; i++) {
            pni_widget* child = self->widget->placed.items[i];
            child->lead = (float)next + pni_along(self->insets.min, across);
            child->trail = child->lead + row.thickness;
            float spare = row.thickness - pni_along(child->size, across);
            *pni_axis_of(&child->position, across) =
                child->lead + spare * share_before(self->widget->container.align);
        }
        next += row.thickness + self->spacing;
    }
    return length_of((float)next - self->spacing);
}

// Measuring

// Long enough for each expanding child's share to hold it.
static float measure_line(const task* self, pni_axis axis)
{
    double length = -self->spacing;
    float weights = 0;
    float most_per_weight = 0;
    for (size_t i = 0; i < self->widget->placed.count; i++) {
        pni_widget* child = self->widget->placed.items[i];
        float weight = wraps(self->widget) ? 0 : length_of(child->layout.expand);
        length += self->spacing + (weight > 0 ? 0 : wanted(self, child, axis));
        weights += weight;
        most_per_weight = fmaxf(most_per_weight, weight > 0 ? wanted(self, child, axis) / weight : 0);
    }
    return length_of((float)length + weights * most_per_weight);
}

static float measure_wrapped(const task* self, pni_axis axis)
{
    pni_widget* widget = self->widget;
    if (axis == PNI_Y) {
        return flow(self, room_of(self, PNI_X), false);
    }
    for (size_t i = 0; i < widget->placed.count; i++) {
        pni_widget* child = widget->placed.items[i];
        resize(self->ui, child, PNI_X, wanted(self, child, PNI_X), self->depth + 1);
    }
    float height = given_size(widget, PNI_Y);
    return flow(self, height > 0 ? height - inset_of(self, PNI_Y) : INFINITY, false);
}

// The room that holds a child outside a Container. What it hangs beyond its own anchor's edge does not count.
static float room_for(const task* self, pni_widget* child, pni_axis axis)
{
    const pn_layout* layout = &child->layout;
    anchors anchor = anchors_of(layout, axis);
    float from = pni_along(layout->offset_min, axis);
    float to = pni_along(layout->offset_max, axis);
    float size = wanted(self, child, axis);
    if (anchor.max > anchor.min) {
        return size + from - to + 2 * pni_along(layout->margin, axis);
    }
    if (pni_layout_is_pinned(layout, axis, &anchor.min)) {
        from -= anchor.min * size;
        to = from + size;
    }
    return fmaxf(anchor.min > 0 ? -from / anchor.min : 0, anchor.max < 1 ? to / (1 - anchor.max) : 0) +
           2 * pni_along(layout->margin, axis);
}

// A widget that shows something of its own does not grow for a badge or a tip that is pinned to it.
static float measure_children(const task* self, pni_axis axis)
{
    const pni_widget* widget = self->widget;
    if (widget->is_container && axis == main_axis(widget)) {
        return measure_line(self, axis);
    }
    if (widget->is_container && wraps(widget)) {
        return measure_wrapped(self, axis);
    }
    bool is_frame = widget->kinds == 0 || pni_widget_has(widget, &pni_panel_kind);
    float most = 0;
    for (size_t i = 0; i < widget->placed.count; i++) {
        pni_widget* child = widget->placed.items[i];
        anchors anchor = anchors_of(&child->layout, axis);
        if (widget->is_container) {
            most = fmaxf(most, wanted(self, child, axis));
        } else if (is_face_of(widget, child)) {
            pn_vec2 padding = pni_style_of(self->ui, widget, &pn_button_type).padding;
            most = fmaxf(most, wanted(self, child, axis) + 2 * pni_along(padding, axis));
        } else if ((is_frame && anchor.min == anchor.max) || (anchor.min == 0 && anchor.max == 1)) {
            most = fmaxf(most, room_for(self, child, axis));
        }
    }
    return most;
}

static void list_placed(pni_ui* ui, pni_widget* widget, int depth)
{
    widget->placed.count = 0;
    if (depth + 1 == PN_MAX_UI_DEPTH && widget->children.count > 0) {
        pn_log(ui->world, PN_LOG_WARNING,
               "widgets may be %d deep, so those below actor \"%.64s\" are left out", PN_MAX_UI_DEPTH,
               pn_actor_name(ui->world, widget->entity));
        return;
    }
    for (size_t i = 0; i < widget->children.count; i++) {
        if (widget->children.items[i]->is_shown) {
            widget->children.items[i]->place = widget->placed.count;
            pni_push(widget->placed, widget->children.items[i]);
        }
    }
}

static float measure_contents(pni_ui* ui, pni_widget* widget, pni_axis axis, int depth)
{
    task self = task_of(ui, widget, depth);
    float size = measure_children(&self, axis);

    // What scrolls does not push its neighbours off the canvas.
    if (pni_widget_scrolls(widget) && axis == pni_flow_axis(widget)) {
        size = widget->layout.expand > 0
                   ? 0
                   : fminf(size, pni_along(pn_canvas_size(ui->world), axis) - inset_of(&self, axis));
    }
    size += inset_of(&self, axis);
    for (size_t i = 0; pni_widget_kinds[i]; i++) {
        pni_control control;
        if (widget->kinds >> i & 1 && pni_widget_kinds[i]->measure &&
            pni_control_of(ui, widget, pni_widget_kinds[i], &control)) {
            size = fmaxf(size, ceilf(pni_widget_kinds[i]->measure(&control, axis)));
        }
    }
    return length_of(size);
}

static float measure(pni_ui* ui, pni_widget* widget, pni_axis axis, int depth)
{
    if (widget->unmeasured[axis]) {
        widget->unmeasured[axis] = false;
        if (axis == PNI_X) {
            list_placed(ui, widget, depth);
        }
        float given = given_size(widget, axis);
        *pni_axis_of(&widget->wanted, axis) = given > 0 ? given : measure_contents(ui, widget, axis, depth);
    }
    return pni_along(widget->wanted, axis);
}

// Placing

static void anchor_child(const task* self, pni_widget* child, pni_axis axis, float room)
{
    const pn_layout* layout = &child->layout;
    anchors anchor = anchors_of(layout, axis);
    float margin = pni_along(layout->margin, axis);
    float from = anchor.min * room + pni_along(layout->offset_min, axis) + margin * (1 - 2 * anchor.min);
    float to = anchor.max * room + pni_along(layout->offset_max, axis) + margin * (1 - 2 * anchor.max);
    float size = wanted(self, child, axis);
    bool is_pinned = pni_layout_is_pinned(layout, axis, &anchor.min);
    if (!is_pinned) {
        size = length_of(to - from);
    } else if (axis == PNI_X && given_size(child, axis) == 0 && room > 0) {
        size = fminf(size, length_of(room - 2 * margin)); // so that its text wraps
    }
    from -= is_pinned ? anchor.min * size : 0;
    from += is_face_of(self->widget, child) ? (room - size) / 2 : 0;
    *pni_axis_of(&child->position, axis) = pni_along(self->insets.min, axis) + (isfinite(from) ? from : 0);
    resize(self->ui, child, axis, size, self->depth + 1);
}

// Returns the length of the line.
static float place_along(const task* self, pni_axis axis)
{
    const pni_widgets* children = &self->widget->placed;
    double fixed = -self->spacing;
    float weights = 0;
    for (size_t i = 0; i < children->count; i++) {
        float weight = length_of(children->items[i]->layout.expand);
        float size = wanted(self, children->items[i], axis);
        fixed += self->spacing + (weight > 0 ? 0 : size);
        weights += weight;
    }
    float rest = weights > 0 ? length_of(room_of(self, axis) - (float)fixed) : 0;
    for (size_t i = 0; i < children->count; i++) {
        pni_widget* child = children->items[i];
        float weight = length_of(child->layout.expand);
        resize(self->ui, child, axis, weight > 0 ? rest * weight / weights : pni_along(child->wanted, axis),
               self->depth + 1);
    }
    place_line(self, (line){0, children->count, fixed + rest});
    return length_of((float)fixed + rest);
}

// Returns the thickness of the line.
static float place_across(const task* self, pni_axis axis)
{
    pn_packing align = self->widget->container.align;
    float room = room_of(self, axis);
    float thickness = 0;
    for (size_t i = 0; i < self->widget->placed.count; i++) {
        pni_widget* child = self->widget->placed.items[i];
        float size = wanted(self, child, axis);
        if (given_size(child, axis) == 0) {
            size = align == PN_PACK_FILL ? room : fminf(size, room);
        }
        float before = align == PN_PACK_FILL ? 0.5f : share_before(align);
        *pni_axis_of(&child->position, axis) =
            pni_along(self->insets.min, axis) + length_of(room - size) * before;
        resize(self->ui, child, axis, size, self->depth + 1);
        thickness = fmaxf(thickness, size);
    }
    return thickness;
}

// Lines can be broken only once the children have both their sizes.
static void place_wrapped(const task* self, pni_axis axis)
{
    pni_widget* widget = self->widget;
    for (size_t i = 0; i < widget->placed.count; i++) {
        pni_widget* child = widget->placed.items[i];
        float size = wanted(self, child, axis);
        bool shrinks = axis == PNI_X && main_axis(widget) == PNI_X && given_size(child, axis) == 0;
        resize(self->ui, child, axis, shrinks ? fminf(size, room_of(self, axis)) : size, self->depth + 1);
    }
    if (axis == PNI_Y) {
        pni_axis across = pni_flow_axis(widget);
        widget->content = (pn_vec2){0};
        *pni_axis_of(&widget->content, across) =
            flow(self, room_of(self, main_axis(widget)), true) + inset_of(self, across);
    }
}

static void resize(pni_ui* ui, pni_widget* widget, pni_axis axis, float size, int depth)
{
    if (!widget->unplaced[axis] && pni_along(widget->size, axis) == size) {
        return;
    }
    ui->layouts++;
    *pni_axis_of(&widget->size, axis) = size;
    widget->unplaced[axis] = false;
    if (axis == PNI_X) {
        widget->unmeasured[PNI_Y] = widget->unplaced[PNI_Y] = true;
    }
    if (widget->placed.count == 0) {
        widget->content = (pn_vec2){0};
        return;
    }
    task self = task_of(ui, widget, depth);
    if (!widget->is_container) {
        for (size_t i = 0; i < widget->placed.count; i++) {
            anchor_child(&self, widget->placed.items[i], axis, room_of(&self, axis));
        }
    } else if (wraps(widget)) {
        place_wrapped(&self, axis);
    } else {
        float content = axis == main_axis(widget) ? place_along(&self, axis) : place_across(&self, axis);
        *pni_axis_of(&widget->content, axis) = content + inset_of(&self, axis);
    }
}

void pni_widget_lay_out(pni_ui* ui, pni_widget* root)
{
    task canvas = {ui, .depth = -1};
    anchor_child(&canvas, root, PNI_X, pn_canvas_size(ui->world).x);
    anchor_child(&canvas, root, PNI_Y, pn_canvas_size(ui->world).y);
}
