// Which control the keys go to, and how that changes.
#include "pinion/audio.h"
#include "ui/ui.h"

enum {
    REMEMBERED = 64
};

// In pixels. Neighbours may overlap by this much.
#define TOLERANCE 0.5f

// Being out of line counts so many times as much as being far.
#define SIDEWAYS_WEIGHT 4.0f

static bool is_focusable(const pni_ui* ui, const pni_widget* widget)
{
    const pni_widget_kind* kind = pni_widget_handler(widget);
    return kind && kind->focusable && !pni_widget_is_disabled(ui, widget, kind);
}

bool pni_widget_can_focus(const pni_ui* ui, const pni_widget* widget)
{
    if (!pni_widget_is_showing(ui, widget) || !is_focusable(ui, widget)) {
        return false;
    }
    bool is_barred = ui->modal && !pni_widget_is_within(ui, widget, ui->modal);
    for (; widget && !is_barred; widget = pni_widget_parent(ui, widget)) {
        is_barred = !widget->layout.focusable;
    }
    return !is_barred;
}

static void announce(pni_ui* ui, pni_widget* widget, const char* signal)
{
    const pni_widget_kind* kind = widget ? pni_widget_handler(widget) : NULL;
    pni_control control;
    if (pni_control_of(ui, widget, kind, &control)) {
        if (kind->focus) {
            kind->focus(&control);
        }
        pni_control_raise(&control, signal);
    }
}

static void remember(pni_ui* ui, pn_entity entity)
{
    pni_entities* former = &ui->former_focus;
    size_t kept = 0;
    for (size_t i = former->count == REMEMBERED; i < former->count; i++) {
        former->items[kept] = former->items[i];
        kept += former->items[i] != entity;
    }
    former->count = kept;
    pni_push(*former, entity);
}

static void hand_over(pni_ui* ui, pni_widget* widget)
{
    pni_widget* before = pni_widget_at(ui, ui->focus);
    ui->focus = widget ? widget->entity : 0;
    if (widget != before) {
        ui->popup.owner = 0;
        announce(ui, before, "OnBlur");
        announce(ui, widget, "OnFocus");
    }
}

// Where the focus came from is remembered only if it cannot simply go back, as when a screen has been hidden.
void pni_focus_set(pni_ui* ui, pni_widget* widget)
{
    if (ui->focus && !pni_widget_can_focus(ui, pni_widget_at(ui, ui->focus))) {
        remember(ui, ui->focus);
    }
    hand_over(ui, widget);
}

// In the order of the tree. It may stop once it has found `most`.
static void list_controls(const pni_ui* ui, pni_widget* widget, size_t most, pni_widgets* found)
{
    if (!widget->is_shown || !widget->layout.focusable) {
        return;
    }
    if (is_focusable(ui, widget)) {
        pni_push(*found, widget);
    }
    for (size_t i = 0; i < widget->placed.count && found->count < most; i++) {
        list_controls(ui, widget->placed.items[i], most, found);
    }
}

static pni_widget* first_control(const pni_ui* ui, pni_widget* top)
{
    pni_widgets found = {0};
    list_controls(ui, top, 1, &found);
    pni_widget* first = found.count > 0 && pni_widget_can_focus(ui, found.items[0]) ? found.items[0] : NULL;
    free(found.items);
    return first;
}

// The caller frees the items.
static pni_widgets all_controls(const pni_ui* ui)
{
    pni_widgets found = {0};
    pni_widget* modal = pni_widget_at(ui, ui->modal);
    for (size_t i = 0; i < (modal ? 1 : ui->roots.count); i++) {
        list_controls(ui, modal ? modal : ui->roots.items[i], SIZE_MAX, &found);
    }
    return found;
}

static void focus_and_reveal(pni_ui* ui, pni_widget* widget)
{
    pni_focus_set(ui, widget);
    if (widget) {
        pni_widget_reveal(ui, widget);
    }
}

// The one that has appeared last is modal. Returns the last that wants the focus and has just appeared.
static pni_widget* follow_listed(pni_ui* ui)
{
    pni_widget* appeared = NULL;
    const pni_widget* modal = NULL;
    for (size_t i = 0; i < ui->listed.count; i++) {
        pni_widget* widget = ui->listed.items[i];
        bool is_showing = (widget->is_modal || widget->layout.autofocus) && pni_widget_is_showing(ui, widget);
        if (is_showing && !widget->shown_since) {
            widget->shown_since = ++ui->appearances;
            appeared = widget->layout.autofocus ? widget : appeared;
            if (widget->is_modal) {
                pni_panels_raise(ui, widget);
            }
        }
        widget->shown_since = is_showing ? widget->shown_since : 0;
        modal = is_showing && widget->is_modal && (!modal || widget->shown_since > modal->shown_since)
                    ? widget
                    : modal;
    }
    ui->modal = modal ? modal->entity : 0;
    return appeared;
}

// The last control that had to give the focus up, and can have it again. With `top`, only one below that.
static pni_widget* take_former(pni_ui* ui, const pni_widget* top)
{
    pni_entities* former = &ui->former_focus;
    for (size_t i = former->count; i-- > 0;) {
        pni_widget* widget = pni_widget_at(ui, former->items[i]);
        if (pni_widget_can_focus(ui, widget) && (!top || pni_widget_is_within(ui, widget, top->entity))) {
            memmove(former->items + i, former->items + i + 1, (--former->count - i) * sizeof(pn_entity));
            return widget;
        }
    }
    return NULL;
}

void pni_focus_settle(pni_ui* ui)
{
    pn_entity former_modal = ui->modal;
    pni_widget* appeared = follow_listed(ui);
    pni_widget* modal = pni_widget_at(ui, ui->modal);
    bool is_lost = ui->focus && !pni_widget_can_focus(ui, pni_widget_at(ui, ui->focus));
    bool is_placed =
        appeared && !is_lost && pni_widget_is_within(ui, pni_widget_at(ui, ui->focus), appeared->entity);

    // A menu that comes back from another has its focus where it was left.
    pni_widget* next = appeared && is_lost ? take_former(ui, appeared) : NULL;
    next = next || !appeared || is_placed ? next : first_control(ui, appeared);
    if (!next && (is_lost || (!ui->focus && former_modal != ui->modal))) {
        next = take_former(ui, NULL);
    }
    next = next || !modal || (ui->focus && !is_lost) ? next : first_control(ui, modal);
    if (next || is_lost) {
        focus_and_reveal(ui, next);
    }
}

// Moving

static pni_widget* step_in_order(const pni_widgets* controls, const pni_widget* from, bool backward)
{
    size_t place = 0;
    while (place < controls->count && controls->items[place] != from) {
        place++;
    }
    if (place == controls->count) {
        return controls->items[backward ? place - 1 : 0];
    }
    return controls->items[(place + (backward ? controls->count - 1 : 1)) % controls->count];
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

// The focus goes through all of its own list first, and does not enter another where that is out of sight.
static pni_widget* step_toward(const pni_ui* ui, const pni_widgets* controls, const pni_widget* from,
                               pni_verb verb)
{
    pni_spot spot = pni_spot_of(ui, NULL, from);
    pni_box start = pni_spot_box(&spot, from);
    const pni_widget* own_list = scroller_around(ui, from);
    pni_widget* nearest[2] = {NULL, NULL};
    float distances[2] = {INFINITY, INFINITY};
    const pni_widget* parent = NULL;
    pni_spot above;
    for (size_t i = 0; i < controls->count; i++) {
        pni_widget* other = controls->items[i];
        if (other->parent && (!parent || parent->entity != other->parent)) {
            parent = pni_widget_parent(ui, other);
            above = pni_spot_of(ui, NULL, parent);
        }
        spot = pni_spot_below(ui, NULL, other->parent ? &above : NULL, other);
        pni_box box = pni_spot_box(&spot, other);
        bool is_fellow = own_list && pni_widget_is_within(ui, other, own_list->entity);
        float distance = distance_to(start, box, verb < PNI_GO_UP ? PNI_X : PNI_Y,
                                     verb == PNI_GO_LEFT || verb == PNI_GO_UP);
        if (other != from && distance < distances[is_fellow] &&
            (is_fellow || pni_boxes_overlap(spot.clip, box))) {
            distances[is_fellow] = distance;
            nearest[is_fellow] = other;
        }
    }
    return nearest[true] ? nearest[true] : nearest[false];
}

// Within its list: to an end, or by as many controls as a page holds.
static pni_widget* leap(const pni_ui* ui, const pni_widget* from, pni_verb verb)
{
    const pni_widget* list = scroller_around(ui, from);
    pni_widgets controls = {0};
    if (list) {
        list_controls(ui, (pni_widget*)list, SIZE_MAX, &controls);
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
    pni_widgets controls = verb <= PNI_GO_NEXT ? all_controls(ui) : (pni_widgets){0};
    pni_widget* next = NULL;
    if (controls.count > 0) {
        next = !from || verb == PNI_GO_NEXT ? step_in_order(&controls, from, backward)
                                            : step_toward(ui, &controls, from, verb);
    } else if (from) {
        next = leap(ui, from, verb);
    }
    free(controls.items);
    const char* sound =
        next && next != from ? pni_style_of(ui, next, pni_widget_handler(next)->type).focus_sound : NULL;
    if (sound) {
        pn_audio_play_once(ui->world, sound, 1, 1, 0);
    }
    if (next) {
        focus_and_reveal(ui, next);
    }
    return next != NULL;
}

pn_entity pn_ui_focus(pn_world* world)
{
    pni_ui* ui = pni_ui_refreshed(world, 0);
    return pni_widget_can_focus(ui, pni_widget_at(ui, ui->focus)) ? ui->focus : 0;
}

bool pn_ui_set_focus(pn_world* world, pn_entity entity)
{
    pni_ui* ui = pni_ui_refreshed(world, entity);
    pni_focus_settle(ui);
    pni_widget* widget = pni_widget_at(ui, entity);
    pni_widget* control = pni_widget_is_showing(ui, widget) ? first_control(ui, widget) : NULL;
    if (control || !entity) {
        focus_and_reveal(ui, control);
    }
    return control || !entity;
}
