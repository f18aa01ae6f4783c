// Turns keys and every pad's controls into commands for the focus.
#include "input/typing.h"
#include "ui/ui.h"

// In seconds.
#define REPEAT_DELAY 0.4f
#define REPEAT_PERIOD 0.08f

// A stick counts from the first of these, and until it is back within the second.
#define STICK_PRESS 0.6f
#define STICK_RELEASE 0.4f

typedef struct source {
    pn_key keys[3];
    pn_pad_button button;
    pn_pad_axis axis;
    float sign;
} source;

static const source sources[PNI_VERB_COUNT] = {
    [PNI_GO_LEFT] = {{PN_KEY_LEFT}, PN_PAD_LEFT, PN_AXIS_LEFT_X, -1},
    [PNI_GO_RIGHT] = {{PN_KEY_RIGHT}, PN_PAD_RIGHT, PN_AXIS_LEFT_X, 1},
    [PNI_GO_UP] = {{PN_KEY_UP}, PN_PAD_UP, PN_AXIS_LEFT_Y, -1},
    [PNI_GO_DOWN] = {{PN_KEY_DOWN}, PN_PAD_DOWN, PN_AXIS_LEFT_Y, 1},
    [PNI_GO_NEXT] = {{PN_KEY_TAB}, PN_PAD_NONE},
    [PNI_PAGE_UP] = {{PN_KEY_PAGE_UP}, PN_PAD_LEFT_SHOULDER},
    [PNI_PAGE_DOWN] = {{PN_KEY_PAGE_DOWN}, PN_PAD_RIGHT_SHOULDER},
    [PNI_GO_FIRST] = {{PN_KEY_HOME}, PN_PAD_NONE},
    [PNI_GO_LAST] = {{PN_KEY_END}, PN_PAD_NONE},
    [PNI_ACCEPT] = {{PN_KEY_RETURN, PN_KEY_KP_ENTER, PN_KEY_SPACE}, PN_PAD_A},
    [PNI_CANCEL] = {{PN_KEY_ESCAPE}, PN_PAD_B},
};

typedef struct reading {
    bool held, pressed;
    pn_key key;
} reading;

// Of a stick's two axes, the one that is pushed further.
static bool stick_is_held(const pn_world* world, int pad, source from, bool was_held)
{
    float own = pn_input_pad_axis(world, pad, from.axis) * from.sign;
    float other =
        pn_input_pad_axis(world, pad, from.axis == PN_AXIS_LEFT_X ? PN_AXIS_LEFT_Y : PN_AXIS_LEFT_X);
    return own > (was_held ? STICK_RELEASE : STICK_PRESS) && own >= fabsf(other);
}

static reading read_source(const pn_world* world, source from, bool was_held)
{
    reading result = {0};
    for (int pad = 1; pad <= PN_MAX_PADS; pad++) {
        pn_button_state button = pn_input_pad(world, pad, from.button);
        bool is_pushed = stick_is_held(world, pad, from, was_held);
        result.held |= button.held || is_pushed;
        result.pressed |= button.pressed || (is_pushed && !was_held);
    }
    for (size_t i = 0; i < PNI_COUNT(from.keys); i++) {
        pn_button_state key = pn_input_key(world, from.keys[i]);
        result.key = key.pressed || (key.held && !result.pressed) ? from.keys[i] : result.key;
        result.held |= key.held;
        result.pressed |= key.pressed;
    }
    return result;
}

static bool repeats_now(const pn_world* world, int32_t held_for)
{
    float rate = (float)pn_world_settings(world)->tick_rate;
    int32_t delay = (int32_t)roundf(REPEAT_DELAY * rate);
    int32_t period = (int32_t)fmaxf(roundf(REPEAT_PERIOD * rate), 1);
    return held_for > delay && (held_for - 1 - delay) % period == 0;
}

// Each of the widget's kinds is asked, so that a Panel which is a control too still closes.
static bool offer(pni_ui* ui, pni_widget* widget, pni_ui_command command, bool is_first)
{
    bool is_taken = false;
    for (size_t i = 0; widget->kinds >> i && !is_taken; i++) {
        const pni_widget_kind* kind = pni_widget_kinds[i];
        pni_control control;
        is_taken = kind->command && pni_control_of(ui, widget, kind, &control) && !control.disabled &&
                   (is_first || !kind->focusable) && kind->command(&control, command);
    }
    return is_taken;
}

// Text that is too long for its Container has no control to carry the focus through it.
static bool scroll_text(pni_ui* ui, const pni_widget* widget, pni_verb verb)
{
    const float step = 40;
    pn_vec2 scroll = pni_scroll_of(ui, widget);
    bool is_page = verb == PNI_PAGE_UP || verb == PNI_PAGE_DOWN;
    scroll.y += (verb == PNI_GO_UP || verb == PNI_PAGE_UP ? -1.0f : 1.0f) * (is_page ? widget->size.y : step);
    bool moved = pni_scroll_to(ui, widget, scroll);
    for (size_t i = 0; i < widget->placed.count && !moved && !pni_widget_scrolls(widget); i++) {
        moved = scroll_text(ui, widget->placed.items[i], verb);
    }
    return moved;
}

// The control that the keys go to. One that cannot be seen, as before it slides in, keeps the focus but takes
// none.
static pni_widget* listener_of(const pni_ui* ui)
{
    pni_widget* widget = pni_widget_at(ui, ui->popup.owner ? ui->popup.owner : ui->focus);
    return widget && pni_widget_is_in_reach(ui, widget) ? widget : NULL;
}

static bool obey(pni_ui* ui, pni_ui_command command)
{
    pni_widget* top = NULL;
    pni_widget* listener = listener_of(ui);
    pni_widget* widget = listener ? listener : pni_widget_at(ui, ui->modal);
    for (; widget; widget = widget->entity == ui->modal ? NULL : pni_widget_parent(ui, widget)) {
        if (offer(ui, widget, command, widget == listener)) {
            return true;
        }
        top = widget;
    }
    pni_verb verb = command.verb;
    pni_widget* closable = verb == PNI_CANCEL ? pni_front_closable(ui) : NULL;
    if (closable) {
        return offer(ui, closable, command, false);
    }
    bool backward =
        pn_input_key(ui->world, PN_KEY_LSHIFT).held || pn_input_key(ui->world, PN_KEY_RSHIFT).held;
    if (verb < PNI_ACCEPT && pni_focus_move(ui, verb, backward && verb == PNI_GO_NEXT)) {
        return true;
    }
    bool is_vertical =
        verb == PNI_GO_UP || verb == PNI_GO_DOWN || verb == PNI_PAGE_UP || verb == PNI_PAGE_DOWN;
    return (top && is_vertical && scroll_text(ui, top, verb)) || (listener && verb <= PNI_GO_NEXT);
}

static void type_in(pni_ui* ui)
{
    pni_widget* focus = listener_of(ui);
    const pni_widget_kind* kind = focus ? pni_widget_handler(focus) : NULL;
    pni_control control;
    if (kind && kind->type_in && pni_control_of(ui, focus, kind, &control)) {
        kind->type_in(&control);
        ui->took_keys = true;
    }
}

// A password manager may type a name, a Tab and a password within one tick.
static void type_in_after_tab(pni_ui* ui)
{
    const pni_typing* typing = pni_typing_of(ui->world);
    while (ui->first_stroke < typing->strokes.count &&
           typing->strokes.items[ui->first_stroke++].key != PN_KEY_TAB) {
    }
    type_in(ui);
}

static void release_button(pni_ui* ui)
{
    if (ui->key_pressed) {
        pni_ui_raise(ui, ui->key_pressed, "OnRelease");
        ui->key_pressed = 0;
    }
}

// A key that was down before the UI could take it does not repeat there.
void pni_ui_press_keys(pni_ui* ui)
{
    ui->first_stroke = 0;
    if (!ui->blocked) {
        type_in(ui);
    }
    for (pni_verb verb = 0; verb < PNI_VERB_COUNT; verb++) {
        pni_held_key* held = &ui->keys[verb];
        reading now = read_source(ui->world, sources[verb], held->ticks > 0);
        held->ticks = now.pressed ? 1 : (now.held ? held->ticks + 1 : 0);
        bool repeats = held->is_taken && verb < PNI_GO_FIRST && repeats_now(ui->world, held->ticks);
        pn_entity focus = ui->focus;
        if (verb == PNI_ACCEPT && now.pressed) {
            release_button(ui);
        }
        if (now.pressed || repeats) {
            held->is_taken = !ui->blocked && obey(ui, (pni_ui_command){verb, now.key});
        }
        if (verb == PNI_GO_NEXT && now.pressed && held->is_taken && ui->focus != focus) {
            type_in_after_tab(ui);
        }
        ui->took_keys |= now.held && held->is_taken;
        if (verb == PNI_ACCEPT && !now.held) {
            release_button(ui);
        }
    }
}
