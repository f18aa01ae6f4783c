// The mouse and fingers: which widget they are on, and what they hold.
#include "input/actions.h"
#include "ui/ui.h"

// In pixels.
#define TOUCH_SLOP 8.0f
#define DOUBLE_CLICK_SLOP 4.0f
#define WHEEL_STEP 48.0f

// In pixels a tick.
#define BRAKING_SPEED 2.0f

// In seconds.
#define DOUBLE_CLICK_TIME 0.4f
#define COAST_TIME 0.3f

// A Picture that is disabled is not drawn.
static bool stops_pointer(const pni_ui* ui, const pni_widget* widget)
{
    bool stops = widget->layout.pointer == PN_POINTER_STOP || pni_widget_scrolls(widget);
    for (size_t i = 0; widget->kinds >> i; i++) {
        const pni_widget_kind* kind = pni_widget_kinds[i];
        stops |= widget->kinds >> i & 1 && kind->stops_pointer &&
                 !(kind == &pni_picture_kind && pni_kind_is_disabled(ui, widget, kind));
    }
    return stops;
}

static bool is_on_own_bar(const pni_ui* ui, const pni_widget* widget, pn_vec2 local)
{
    pni_thumb thumb;
    return pni_own_thumb(ui, widget, &thumb) && pni_box_holds(thumb.track, local);
}

static bool is_on_grip(pni_ui* ui, pni_widget* widget, pn_vec2 local)
{
    pni_control panel;
    return pni_control_of(ui, widget, &pni_panel_kind, &panel) && pni_panel_grips(&panel, local);
}

static pni_widget* find_below(pni_ui* ui, pni_widget* widget, const pni_spot* spot, pn_vec2 point)
{
    if (widget->layout.pointer == PN_POINTER_IGNORE || !pni_box_holds(spot->clip, point)) {
        return NULL;
    }
    pn_vec2 local = pni_spot_point(spot, point);
    bool is_on = spot->opacity > 0 && pni_box_holds((pni_box){{0, 0}, widget->size}, local);
    if (is_on && (is_on_grip(ui, widget, local) || is_on_own_bar(ui, widget, local))) {
        return widget;
    }
    pni_widgets children = pni_spot_children(ui, spot, widget);
    for (size_t i = children.count; i-- > 0;) {
        pni_spot inner = pni_spot_below(ui, NULL, spot, children.items[i]);
        pni_widget* found = find_below(ui, children.items[i], &inner, point);
        if (found) {
            return found;
        }
    }
    return is_on && stops_pointer(ui, widget) ? widget : NULL;
}

static pni_widget* find_from(pni_ui* ui, pni_widget* top, pn_vec2 point)
{
    pni_spot spot = pni_spot_of(ui, NULL, top);
    return top->is_shown ? find_below(ui, top, &spot, point) : NULL;
}

static pni_widget* topmost_at(pni_ui* ui, pn_vec2 point)
{
    pni_widget* modal = pni_widget_at(ui, ui->modal);
    if (modal) {
        return find_from(ui, modal, point);
    }
    pni_widget* found = NULL;
    for (size_t i = ui->roots.count; i-- > 0 && !found;) {
        found = find_from(ui, ui->roots.items[i], point);
    }
    return found;
}

// A Picture on a Button is part of the Button.
static pni_widget* control_around(const pni_ui* ui, pni_widget* widget)
{
    while (widget && !pni_widget_handler(widget)) {
        widget = pni_widget_parent(ui, widget);
    }
    return widget;
}

static pn_vec2 local_point(const pni_ui* ui, const pni_widget* widget, pn_vec2 point)
{
    pni_spot spot = pni_spot_of(ui, NULL, widget);
    return pni_spot_point(&spot, point);
}

static pni_pointing pointing_of(const pni_ui* ui, pni_pointer* pointer, const pni_widget* widget,
                                pni_stroke_phase phase)
{
    return (pni_pointing){phase,
                          local_point(ui, widget, pointer->last),
                          pointer->grip,
                          pointer->is_over,
                          pointer->is_touch,
                          !pointer->origin,
                          pointer->clicks,
                          &pointer->memo,
                          &pointer->part};
}

static void tell_captive(pni_ui* ui, pni_pointer* pointer, pni_stroke_phase phase)
{
    pni_widget* widget = pni_widget_at(ui, pointer->captive);
    const pni_widget_kind* kind = widget ? pni_widget_handler(widget) : NULL;
    pni_control control;
    pni_thumb thumb;
    if (pointer->hold == PNI_HOLDS_CONTROL && pni_control_of(ui, widget, kind, &control)) {
        pni_pointing pointing = pointing_of(ui, pointer, widget, phase);
        kind->point(&control, &pointing);
    } else if (pointer->hold == PNI_HOLDS_THUMB && widget && pni_own_thumb(ui, widget, &thumb)) {
        pni_pointing pointing = pointing_of(ui, pointer, widget, phase);
        pn_vec2 scroll = pni_scroll_of(ui, widget);
        *pni_axis_of(&scroll, thumb.axis) =
            pni_thumb_drag(thumb, &pointing) * pni_along(pni_scroll_range(widget), thumb.axis);
        pni_scroll_to(ui, widget, scroll);
    }
}

static void let_go(pni_ui* ui, pni_pointer* pointer, pni_stroke_phase phase)
{
    tell_captive(ui, pointer, phase);
    if (pointer->hold == PNI_HOLDS_CONTENT && phase == PNI_RELEASE) {
        ui->coasting = pointer->captive;
        ui->coast = pointer->memo;
    }
    pointer->hold = PNI_HOLDS_NOTHING;
    pointer->captive = 0;
}

void pni_ui_abandon_pointers(pni_ui* ui)
{
    for (size_t i = 0; i < PNI_COUNT(ui->pointers); i++) {
        let_go(ui, &ui->pointers[i], PNI_ABANDON);
    }
    ui->hovered = ui->hovered_control = 0;
}

static void count_click(const pni_ui* ui, pni_pointer* pointer, pn_vec2 point)
{
    int64_t now = pn_world_ticks(ui->world);
    float seconds = (float)(now - pointer->pressed_at) / (float)pn_world_settings(ui->world)->tick_rate;
    bool follows = seconds < DOUBLE_CLICK_TIME &&
                   pn_vec2_length(pn_vec2_subtract(point, pointer->start)) <= DOUBLE_CLICK_SLOP;
    pointer->clicks = follows ? pointer->clicks + 1 : 1;
    pointer->pressed_at = now;
    pointer->start = point;
}

static pni_widget* scroller_of(const pni_ui* ui, pni_widget* widget, pni_axis axis)
{
    while (widget && !(pni_along(pni_scroll_range(widget), axis) > 0)) {
        widget = pni_widget_parent(ui, widget);
    }
    return widget;
}

static void press(pni_ui* ui, pni_pointer* pointer, pni_widget* topmost)
{
    count_click(ui, pointer, pointer->last);

    // A press that stops a list in flight does not work the row that is passing.
    bool brakes =
        pn_vec2_length(ui->coast) > BRAKING_SPEED && pni_widget_is_within(ui, topmost, ui->coasting);
    pni_widget* control = brakes ? NULL : control_around(ui, topmost);
    ui->coasting = 0;
    if (!topmost) {
        if (!ui->modal && pointer == ui->pointers) {
            pni_focus_set(ui, NULL);
        }
        return;
    }
    pni_panels_raise(ui, topmost);
    pn_vec2 local = local_point(ui, topmost, pointer->last);
    if (is_on_own_bar(ui, topmost, local) && !is_on_grip(ui, topmost, local)) {
        pointer->hold = PNI_HOLDS_THUMB;
    } else if (control && !pni_widget_is_disabled(ui, control, pni_widget_handler(control))) {
        pointer->hold = PNI_HOLDS_CONTROL;
    } else {
        pointer->hold = PNI_HOLDS_SURFACE;
    }
    pni_widget* captive = pointer->hold == PNI_HOLDS_CONTROL ? control : topmost;
    pointer->origin =
        pointer->is_touch && (scroller_of(ui, topmost, PNI_X) || scroller_of(ui, topmost, PNI_Y))
            ? topmost->entity
            : 0;
    pointer->captive = captive->entity;
    pointer->grip = local_point(ui, captive, pointer->last);
    pointer->is_over = true;
    if (pointer->hold == PNI_HOLDS_CONTROL && pni_widget_can_focus(ui, control)) {
        pni_focus_set(ui, control);
    }
    tell_captive(ui, pointer, PNI_PRESS);
}

// A finger that has moved far enough scrolls the nearest Container that can go that way.
static void start_scrolling(pni_ui* ui, pni_pointer* pointer)
{
    pn_vec2 way = pn_vec2_subtract(pointer->last, pointer->start);
    pni_axis axis = fabsf(way.x) > fabsf(way.y) ? PNI_X : PNI_Y;
    if (fabsf(pni_along(way, axis)) < TOUCH_SLOP) {
        return;
    }
    pni_widget* scroller = scroller_of(ui, pni_widget_at(ui, pointer->origin), axis);
    pni_widget* captive = pni_widget_at(ui, pointer->captive);
    const pni_widget_kind* kind = pointer->hold == PNI_HOLDS_CONTROL ? pni_widget_handler(captive) : NULL;
    pni_pointing pointing = pointing_of(ui, pointer, captive, PNI_DRAG);
    pni_control control;
    pointer->origin = 0;
    if (!scroller || (pni_control_of(ui, captive, kind, &control) && kind->drags &&
                      kind->drags(&control, axis, &pointing))) {
        return;
    }
    let_go(ui, pointer, PNI_ABANDON);
    pointer->hold = PNI_HOLDS_CONTENT;
    pointer->captive = scroller->entity;
    pointer->grip = pn_vec2_add(local_point(ui, scroller, pointer->start), pni_scroll_of(ui, scroller));
    pointer->memo = (pn_vec2){0};
}

// The memo is its speed, smoothed over a few ticks.
static void drag_content(pni_ui* ui, pni_pointer* pointer)
{
    const pni_widget* scroller = pni_widget_at(ui, pointer->captive);
    pn_vec2 before = pni_scroll_of(ui, scroller);
    pni_scroll_to(ui, scroller, pn_vec2_subtract(pointer->grip, local_point(ui, scroller, pointer->last)));
    pn_vec2 step = pn_vec2_subtract(pni_scroll_of(ui, scroller), before);
    pointer->memo = pn_vec2_scale(pn_vec2_add(pointer->memo, step), 0.5f);
}

static bool can_hold(const pni_ui* ui, const pni_pointer* pointer)
{
    const pni_widget* widget = pni_widget_at(ui, pointer->captive);
    return pni_widget_is_showing(ui, widget) && (!ui->modal || pni_widget_is_within(ui, widget, ui->modal)) &&
           (pointer->hold != PNI_HOLDS_CONTROL ||
            !pni_widget_is_disabled(ui, widget, pni_widget_handler(widget)));
}

static void drag(pni_ui* ui, pni_pointer* pointer, pni_widget* topmost)
{
    if (!can_hold(ui, pointer)) {
        let_go(ui, pointer, PNI_ABANDON);
        return;
    }
    const pni_widget* control = control_around(ui, topmost);
    pointer->is_over = control && control->entity == pointer->captive;
    if (pointer->origin && pointer->hold != PNI_HOLDS_THUMB) {
        start_scrolling(ui, pointer);
    }
    pointer->hold == PNI_HOLDS_CONTENT ? drag_content(ui, pointer) : tell_captive(ui, pointer, PNI_DRAG);
}

static void turn_wheel(pni_ui* ui, pni_widget* widget, float notches)
{
    ui->coasting = 0;
    for (; widget; widget = widget->entity == ui->modal ? NULL : pni_widget_parent(ui, widget)) {
        const pni_widget_kind* kind = pni_widget_handler(widget);
        pni_control control;
        if (pni_control_of(ui, widget, kind, &control) && !control.disabled && kind->wheel &&
            kind->wheel(&control, notches)) {
            return;
        }
        pn_vec2 scroll = pni_scroll_of(ui, widget);
        *pni_axis_of(&scroll, pni_flow_axis(widget)) -= notches * WHEEL_STEP;
        if (pni_scroll_to(ui, widget, scroll)) {
            return;
        }
    }
}

static void hover(pni_ui* ui, const pni_pointer* pointer, pni_widget* topmost)
{
    const pni_widget* control = pointer->is_touch ? NULL : control_around(ui, topmost);
    pn_entity entity =
        control && (!pointer->captive || pointer->captive == control->entity) ? control->entity : 0;
    if (entity && entity != ui->hovered_control &&
        !pni_widget_is_disabled(ui, control, pni_widget_handler(control))) {
        pni_ui_raise(ui, entity, "OnHover");
    }
    ui->hovered = topmost && !pointer->is_touch ? topmost->entity : 0;
    ui->hovered_control = entity;
}

// A finger that has lifted leaves the mouse where it was, and nothing is hovered until that moves.
static void follow(pni_ui* ui, pni_pointer* pointer, pn_button_state button, pn_vec2 point, bool is_touch)
{
    bool is_mouse = pointer == ui->pointers;
    pointer->has_moved = point.x != pointer->last.x || point.y != pointer->last.y;
    pointer->is_touch = is_touch || (pointer->is_touch && !pointer->has_moved && !button.pressed);
    pointer->last = point;
    pointer->is_known |= pointer->has_moved || button.pressed;
    float notches = is_mouse ? pn_input_scroll(ui->world) : 0;
    if (ui->popup.owner && pointer->captive) {
        let_go(ui, pointer, PNI_ABANDON);
    }
    if (pni_popup_point(ui, pointer, button, notches)) {
        ui->took_pointer = true;
        ui->hovered = ui->hovered_control = 0;
        return;
    }

    bool is_there = pointer->is_known && (!pointer->is_touch || button.held || button.released);
    pni_widget* topmost = is_there ? topmost_at(ui, point) : NULL;
    ui->took_pointer |= topmost || pointer->captive;
    if (button.pressed) {
        let_go(ui, pointer, button.released ? PNI_RELEASE : PNI_ABANDON);
        press(ui, pointer, topmost);
    } else if (pointer->captive) {
        drag(ui, pointer, topmost);
    }
    if (pointer->captive && !button.held) {
        let_go(ui, pointer, PNI_RELEASE);
    }
    if (notches != 0) {
        turn_wheel(ui, topmost, notches);
    }
    if (is_mouse) {
        hover(ui, pointer, topmost);
    }
}

static void coast(pni_ui* ui)
{
    const float slowest = 0.1f;
    const pni_widget* scroller = pni_widget_at(ui, ui->coasting);
    bool moves = scroller && pn_vec2_length(ui->coast) > slowest &&
                 pni_scroll_to(ui, scroller, pn_vec2_add(pni_scroll_of(ui, scroller), ui->coast));
    ui->coasting = moves ? ui->coasting : 0;
    ui->coast =
        pn_vec2_scale(ui->coast, 1 - 1 / (1 + COAST_TIME * (float)pn_world_settings(ui->world)->tick_rate));
}

// A click that is shorter than a tick is over in that tick.
static pn_button_state state_of(const pni_switch* button)
{
    return (pn_button_state){button->down, button->latched.pressed, button->latched.released};
}

pn_vec2 pni_control_mouse(const pni_control* control)
{
    return local_point(control->ui, control->widget, control->ui->pointers[0].last);
}

void pni_ui_point(pni_ui* ui)
{
    const pni_view* devices = pni_view_of(ui->world, PNI_LATCH_TICKS);
    coast(ui);
    for (int finger = 1; finger <= PN_MAX_FINGERS; finger++) {
        pn_button_state touch = state_of(&devices->fingers[finger - 1]);
        if (touch.held || touch.released) {
            follow(ui, &ui->pointers[finger - 1], touch, pn_input_touch(ui->world, finger).position, true);
        } else if (finger == 1 && pn_cursor_locked(ui->world)) {
            let_go(ui, ui->pointers, PNI_ABANDON);
            ui->hovered = ui->hovered_control = 0;
        } else if (finger == 1) {
            follow(ui, ui->pointers, state_of(&devices->mouse[PN_MOUSE_LEFT]),
                   pn_input_mouse_position(ui->world), false);
        }
    }
}
