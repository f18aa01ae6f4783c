// Where a key sends the focus.
#include "pinion/audio.h"
#include "pinion/window.h"
#include "ui/ui.h"

// In pixels. Neighbours may overlap by this much.
#define TOLERANCE 0.5f

// Being out of line counts so many times as much as being far.
#define SIDEWAYS_WEIGHT 4.0f

// In pixels.
#define FAR_AWAY 1e9f

static pni_widget* step_in_order(const pni_ui* ui, const pni_widget* from, bool backward)
{
    pni_widgets controls = {0};
    pni_widget* modal = pni_widget_at(ui, ui->modal);
    for (size_t i = 0; i < (modal ? 1 : ui->roots.count); i++) {
        pni_list_controls(ui, modal ? modal : ui->roots.items[i], SIZE_MAX, &controls);
    }
    size_t place = backward ? 0 : controls.count - 1;
    for (size_t i = 0; i < controls.count; i++) {
        place = controls.items[i] == from ? i : place;
    }
    pni_widget* found = NULL;
    for (size_t i = 0; i < controls.count && !found; i++) {
        place = (place + (backward ? controls.count - 1 : 1)) % controls.count;
        found = pni_widget_is_in_reach(ui, controls.items[place]) ? controls.items[place] : NULL;
    }
    free(controls.items);
    return found;
}

// Infinite for a box that does not lie that way.
static float distance_to(pni_box from, pni_box to, pni_axis axis, bool backward)
{
    float ahead = backward ? pni_along(from.min, axis) - pni_along(to.max, axis)
                           : pni_along(to.min, axis) - pni_along(from.max, axis);
    pni_axis side = pni_across(axis);
    float gap = fmaxf(pni_along(to.min, side) - pni_along(from.max, side),
                      pni_along(from.min, side) - pni_along(to.max, side));

    // Of several that are in line and equally near, the one whose start is nearest.
    const float tie_weight = 0.01f;
    float offset = fabsf(pni_along(to.min, side) - pni_along(from.min, side));
    bool is_aside = gap > -TOLERANCE;
    if (ahead < -TOLERANCE || (is_aside && axis == PNI_X && gap > ahead)) {
        return INFINITY;
    }
    return ahead + (is_aside ? SIDEWAYS_WEIGHT * (gap + 1) : 0) + tie_weight * offset;
}

static const pni_widget* scroller_around(const pni_ui* ui, const pni_widget* widget)
{
    do {
        widget = pni_widget_parent(ui, widget);
    } while (widget && !pni_widget_scrolls(widget));
    return widget;
}

/// For the nearest control in a direction.
typedef struct search {
    const pni_ui* ui;
    const pni_widget* from;
    pni_box start;
    pni_axis axis;
    bool backward;
    pni_box region; ///< Of the canvas, in which the lists around the focus are searched.

    pni_widget* nearest;
    float distance;
    int shared_lists; ///< How many of those it is in.
} search;

// The focus goes through all of its own list first, and does not enter another where that is out of sight.
static void look_below(search* self, pni_widget* widget, const pni_spot* spot, int shared_lists)
{
    const pni_ui* ui = self->ui;
    if (!widget->is_shown || !widget->layout.focusable) {
        return;
    }
    pni_box box = pni_spot_box(spot, widget);
    float distance = distance_to(self->start, box, self->axis, self->backward);
    bool is_better = shared_lists == self->shared_lists
                         ? distance < self->distance
                         : shared_lists > self->shared_lists && distance < INFINITY;
    if (is_better && widget != self->from && spot->opacity > 0 &&
        pni_box_has_area(pni_box_intersect(spot->clip, box)) && pni_widget_is_focusable(ui, widget)) {
        self->nearest = widget;
        self->distance = distance;
        self->shared_lists = shared_lists;
    }
    bool is_shared = pni_widget_scrolls(widget) && pni_widget_is_within(ui, self->from, widget->entity);
    pni_box window = is_shared ? self->region : pni_spot_window(spot, widget);
    pni_widgets children = pni_spot_children_in(ui, spot, widget, window);
    for (size_t i = 0; i < children.count; i++) {
        pni_spot inner = pni_spot_below(ui, NULL, spot, children.items[i]);
        inner.clip = window;
        look_below(self, children.items[i], &inner, shared_lists + is_shared);
    }
}

static void look_everywhere(search* self)
{
    const pni_ui* ui = self->ui;
    pni_widget* modal = pni_widget_at(ui, ui->modal);
    for (size_t i = 0; i < (modal ? 1 : ui->roots.count); i++) {
        pni_widget* top = modal ? modal : ui->roots.items[i];
        pni_spot spot = pni_spot_of(ui, NULL, top);
        look_below(self, top, &spot, 0);
    }
}

// A long list is searched to its end only if it has no control nearby.
static pni_widget* step_toward(const pni_ui* ui, const pni_widget* from, pni_verb verb)
{
    pni_spot spot = pni_spot_of(ui, NULL, from);
    search self = {ui,
                   from,
                   pni_spot_box(&spot, from),
                   verb < PNI_GO_UP ? PNI_X : PNI_Y,
                   verb == PNI_GO_LEFT || verb == PNI_GO_UP,
                   .distance = INFINITY};
    self.region = pni_box_grow(self.start, pn_vec2_length(pn_canvas_size(ui->world)));
    look_everywhere(&self);
    if (self.shared_lists == 0) {
        *pni_axis_of(self.backward ? &self.region.min : &self.region.max, self.axis) =
            self.backward ? -FAR_AWAY : FAR_AWAY;
        look_everywhere(&self);
    }
    return self.nearest;
}

// Within its list: to an end, or by as many controls as a page holds.
static pni_widget* leap(const pni_ui* ui, const pni_widget* from, pni_verb verb)
{
    const pni_widget* list = scroller_around(ui, from);
    pni_widgets controls = {0};
    if (list) {
        pni_list_controls(ui, (pni_widget*)list, SIZE_MAX, &controls);
    }
    size_t place = 0;
    while (place < controls.count && controls.items[place] != from) {
        place++;
    }
    pni_widget* found = NULL;
    if (place < controls.count) {
        bool is_page = verb == PNI_PAGE_UP || verb == PNI_PAGE_DOWN;
        size_t count =
            (size_t)((float)controls.count * (is_page ? pni_scroll_page(list, pni_flow_axis(list)) : 1));
        count = PNI_MAX(count, 1);
        bool backward = verb == PNI_PAGE_UP || verb == PNI_GO_FIRST;
        found =
            controls
                .items[backward ? place - PNI_MIN(count, place) : PNI_MIN(place + count, controls.count - 1)];
    }
    free(controls.items);
    return found;
}

bool pni_focus_move(pni_ui* ui, pni_verb verb, bool backward)
{
    const pni_widget* from = pni_widget_at(ui, ui->focus);
    pni_widget* next = NULL;
    if (verb > PNI_GO_NEXT) {
        next = from ? leap(ui, from, verb) : NULL;
    } else if (verb == PNI_GO_NEXT || !from || !pni_widget_is_in_reach(ui, from)) {
        next = step_in_order(ui, from, backward);
    } else {
        next = step_toward(ui, from, verb);
    }
    const char* sound =
        next && next != from ? pni_style_of(ui, next, pni_widget_handler(next)->type).focus_sound : NULL;
    if (sound) {
        pn_audio_play_once(ui->world, sound, 1, 1, 0);
    }
    if (next) {
        pni_focus_set(ui, next);
        pni_widget_reveal(ui, next);
    }
    return next != NULL;
}
