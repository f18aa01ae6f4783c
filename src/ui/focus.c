// Which control the keys go to, and how that changes.
#include "ui/ui.h"

enum {
    REMEMBERED = 64
};

bool pni_widget_is_focusable(const pni_ui* ui, const pni_widget* widget)
{
    const pni_widget_kind* kind = pni_widget_handler(widget);
    return kind && kind->focusable && !pni_widget_is_disabled(ui, widget, kind);
}

bool pni_widget_can_focus(const pni_ui* ui, const pni_widget* widget)
{
    if (!pni_widget_is_showing(ui, widget) || !pni_widget_is_focusable(ui, widget)) {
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

static void mark_trail(pni_ui* ui)
{
    ui->trail.count = 0;
    const pni_widget* widget = pni_widget_at(ui, ui->focus);
    for (const pni_widget* parent; widget && (parent = pni_widget_parent(ui, widget)); widget = parent) {
        if (parent->is_container) {
            pni_push(ui->trail, ((pni_waypoint){parent->entity, widget->place}));
        }
    }
}

static void hand_over(pni_ui* ui, pni_widget* widget)
{
    pni_widget* before = pni_widget_at(ui, ui->focus);
    ui->focus = widget ? widget->entity : 0;
    mark_trail(ui);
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

void pni_list_controls(const pni_ui* ui, pni_widget* widget, size_t most, pni_widgets* found)
{
    if (!widget->is_shown || !widget->layout.focusable) {
        return;
    }
    if (pni_widget_is_focusable(ui, widget)) {
        pni_push(*found, widget);
    }
    for (size_t i = 0; i < widget->placed.count && found->count < most; i++) {
        pni_list_controls(ui, widget->placed.items[i], most, found);
    }
}

static pni_widget* first_control(const pni_ui* ui, pni_widget* top)
{
    pni_widgets found = {0};
    pni_list_controls(ui, top, 1, &found);
    pni_widget* first = found.count > 0 && pni_widget_can_focus(ui, found.items[0]) ? found.items[0] : NULL;
    free(found.items);
    return first;
}

static void focus_and_reveal(pni_ui* ui, pni_widget* widget)
{
    pni_focus_set(ui, widget);
    if (widget) {
        pni_widget_reveal(ui, widget);
    }
}

// The one that has appeared last is modal.
static void follow_listed(pni_ui* ui)
{
    const pni_widget* modal = NULL;
    for (size_t i = 0; i < ui->listed.count; i++) {
        pni_widget* widget = ui->listed.items[i];
        bool is_showing = (widget->is_modal || widget->layout.autofocus) && pni_widget_is_showing(ui, widget);
        if (is_showing && !widget->shown_since) {
            widget->shown_since = ++ui->appearances;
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
}

// The last widget to have appeared since then that wants the focus, and can have it.
static pni_widget* find_claimant(const pni_ui* ui, uint64_t since)
{
    for (size_t i = ui->listed.count; i-- > 0;) {
        pni_widget* widget = ui->listed.items[i];
        if (widget->layout.autofocus && widget->shown_since > since && first_control(ui, widget)) {
            return widget;
        }
    }
    return NULL;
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

// The first control from that place on, or else the nearest before it.
static pni_widget* control_near(const pni_ui* ui, const pni_widgets* children, size_t place)
{
    pni_widget* found = NULL;
    for (size_t i = place; i < children->count && !found; i++) {
        found = first_control(ui, children->items[i]);
    }
    for (size_t i = PNI_MIN(place, children->count); i-- > 0 && !found;) {
        found = first_control(ui, children->items[i]);
    }
    return found;
}

// A lost focus stays in the nearest Container that it can.
static pni_widget* find_heir(pni_ui* ui)
{
    pni_widget* heir = NULL;
    for (size_t i = 0; i < ui->trail.count && !heir; i++) {
        const pni_widget* home = pni_widget_at(ui, ui->trail.items[i].container);
        if (pni_widget_is_showing(ui, home)) {
            heir = take_former(ui, home);
            heir = heir ? heir : control_near(ui, &home->placed, ui->trail.items[i].place);
        }
    }
    return heir ? heir : take_former(ui, NULL);
}

void pni_focus_settle(pni_ui* ui)
{
    pn_entity former_modal = ui->modal;
    uint64_t appearances = ui->appearances;
    follow_listed(ui);
    pni_widget* claimant = find_claimant(ui, appearances);
    pni_widget* modal = pni_widget_at(ui, ui->modal);
    const pni_widget* focus = pni_widget_at(ui, ui->focus);
    bool is_lost = ui->focus && !pni_widget_can_focus(ui, focus);
    pni_widget* next = NULL;
    if (claimant && is_lost) {
        next = take_former(ui, claimant); // a menu that comes back from another
        next = next ? next : first_control(ui, claimant);
    } else if (claimant && !pni_widget_is_within(ui, focus, claimant->entity)) {
        next = first_control(ui, claimant);
        if (focus) {
            remember(ui, ui->focus);
        }
    } else if (is_lost || (!focus && former_modal != ui->modal)) {
        next = find_heir(ui);
    }
    if (!next && modal && (!focus || is_lost)) {
        next = first_control(ui, modal);
    }
    next || is_lost ? focus_and_reveal(ui, next) : mark_trail(ui);
    pni_popup_settle(ui);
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
