#include "input/devices.h"

#include "base/numbers.h"
#include "pinion/matrix.h"

#include <math.h>

// Gathering

static bool will_be_down(const pni_switch* self)
{
    return self->down != (self->unseen % 2 == 1);
}

void pni_switch_move(pni_switch* self, bool down, uint64_t event)
{
    if (down != will_be_down(self)) {
        self->unseen++;
        *(down ? &self->pressed_at : &self->released_at) = event;
    }
}

static void release_all(const pni_view* self, pni_switch* switches, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        pni_switch_move(&switches[i], false, self->events);
    }
}

static pn_vec2 whole_pixels(pn_vec2 position)
{
    return (pn_vec2){(float)pni_truncate(floorf(position.x)), (float)pni_truncate(floorf(position.y))};
}

unsigned pni_view_modifiers(const pni_view* self)
{
    static const struct {
        pn_key left, right;
        unsigned modifier;
    } pairs[] = {
        {PN_KEY_LSHIFT, PN_KEY_RSHIFT, PNI_WITH_SHIFT},
        {PN_KEY_LCTRL, PN_KEY_RCTRL, PNI_WITH_CTRL},
        {PN_KEY_LALT, PN_KEY_RALT, PNI_WITH_ALT},
        {PN_KEY_LGUI, PN_KEY_RGUI, PNI_WITH_GUI},
    };
    unsigned modifiers = 0;
    for (size_t i = 0; i < PNI_COUNT(pairs); i++) {
        if (will_be_down(&self->keys[pairs[i].left]) || will_be_down(&self->keys[pairs[i].right])) {
            modifiers |= pairs[i].modifier;
        }
    }
    return modifiers;
}

static void move_key(pni_view* self, const pn_input_event* event)
{
    if (!pni_is_key(event->code)) {
        return;
    }
    bool down = event->kind == PN_INPUT_KEY_DOWN;
    if (down && !will_be_down(&self->keys[event->code])) {
        pni_typing_add_key(&self->next_typing, event, pni_view_modifiers(self));
    }
    pni_switch_move(&self->keys[event->code], down, self->events);
}

static void move_axis(pni_view* self, const pn_input_event* event)
{
    if (pni_is_pad_axis(event->device, event->code) && !isnan(event->value)) {
        pni_lever* lever = &self->next.axes[event->device - 1][event->code];
        float least = event->code >= PN_AXIS_LEFT_TRIGGER ? 0.0f : -1.0f;
        lever->value = PNI_CLAMP(event->value, least, 1.0f);
        lever->lowest = PNI_MIN(lever->lowest, lever->value);
        lever->highest = PNI_MAX(lever->highest, lever->value);
    }
}

static void lose_pad(pni_view* self, int pad)
{
    if (pni_is_pad(pad)) {
        release_all(self, self->pads[pad - 1], PN_PAD_BUTTON_COUNT);
        memset(self->next.axes[pad - 1], 0, sizeof self->next.axes[0]);
    }
}

static void place_finger(pni_view* self, int number, pn_vec2 position)
{
    pni_finger* finger = &self->next.fingers[number - 1];
    if (will_be_down(&self->fingers[number - 1])) {
        finger->motion = pn_vec2_add(finger->motion, pn_vec2_subtract(position, finger->position));
    }
    finger->position = position;
    if (number == 1) {
        self->next.mouse = position;
        self->next.mouse_placed = false;
        self->next.mouse_jumped = true;
    }
}

static void touch(pni_view* self, const pn_input_event* event)
{
    if (!pni_is_finger(event->device)) {
        return;
    }
    pni_switch* contact = &self->fingers[event->device - 1];
    bool down = event->kind != PN_INPUT_TOUCH_UP;
    if (event->kind == PN_INPUT_TOUCH_MOVE && !will_be_down(contact)) {
        return;
    }
    if (down) {
        place_finger(self, event->device, whole_pixels(event->position));
    }
    pni_switch_move(contact, down, self->events);
    if (event->device == 1) {
        pni_switch_move(&self->mouse[PN_MOUSE_LEFT], down, self->events);
    }
}

void pni_view_gather(pni_view* self, const pn_input_event* event)
{
    uint64_t number = ++self->events;
    switch (event->kind) {
    case PN_INPUT_KEY_DOWN:
    case PN_INPUT_KEY_UP:
        move_key(self, event);
        break;
    case PN_INPUT_MOUSE_MOVE:
        self->next.mouse = whole_pixels(event->position);
        self->next.mouse_jumped |= !self->next.mouse_placed;
        self->next.mouse_placed = true;
        break;
    case PN_INPUT_MOUSE_DELTA:
        self->next.counts_x += pni_truncate(event->position.x);
        self->next.counts_y += pni_truncate(event->position.y);
        break;
    case PN_INPUT_MOUSE_DOWN:
    case PN_INPUT_MOUSE_UP:
        if (pni_is_mouse_button(event->code)) {
            pni_switch_move(&self->mouse[event->code], event->kind == PN_INPUT_MOUSE_DOWN, number);
        }
        break;
    case PN_INPUT_SCROLL:
        self->next.scroll += isfinite(event->value) ? event->value : 0.0f;
        break;
    case PN_INPUT_TEXT:
        pni_typing_add_text(&self->next_typing, event->text ? event->text : "");
        break;
    case PN_INPUT_COMPOSITION:
        pni_typing_compose(&self->next_typing, event->text ? event->text : "", event->code);
        break;
    case PN_INPUT_PAD_DOWN:
    case PN_INPUT_PAD_UP:
        if (pni_is_pad_button(event->device, event->code)) {
            pni_switch_move(&self->pads[event->device - 1][event->code], event->kind == PN_INPUT_PAD_DOWN,
                            number);
        }
        break;
    case PN_INPUT_PAD_AXIS:
        move_axis(self, event);
        break;
    case PN_INPUT_PAD_LOST:
        lose_pad(self, event->device);
        break;
    case PN_INPUT_TOUCH_DOWN:
    case PN_INPUT_TOUCH_MOVE:
    case PN_INPUT_TOUCH_UP:
        touch(self, event);
        break;
    case PN_INPUT_FOCUS_LOST:
        release_all(self, self->keys, PN_KEY_COUNT);
        release_all(self, self->mouse, PN_MOUSE_COUNT);
        release_all(self, self->fingers, PN_MAX_FINGERS);
        pni_typing_compose(&self->next_typing, "", 0);
        self->next.mouse_placed = false;
        break;
    case PN_INPUT_ACTION:
        break;
    }
}

// Latching

void pni_switch_latch(pni_switch* self)
{
    uint32_t changes = PNI_MIN(self->unseen, 2);
    bool pressed = changes == 2 || (changes == 1 && !self->down);
    bool released = changes == 2 || (changes == 1 && self->down);
    self->unseen -= changes;
    self->down = self->down != (changes == 1);
    self->latched =
        (pn_button_state){.held = self->down || pressed, .pressed = pressed, .released = released};
}

static void latch_switches(pni_switch* switches, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        pni_switch_latch(&switches[i]);
    }
}

static void latch_analog(pni_view* self)
{
    self->before = self->latched;
    self->latched = self->next;
    self->next.scroll = 0;
    self->next.counts_x = self->next.counts_y = 0;
    self->next.mouse_jumped = false;
    for (int pad = 0; pad < PN_MAX_PADS; pad++) {
        for (int axis = 0; axis < PN_AXIS_COUNT; axis++) {
            self->next.axes[pad][axis].lowest = self->next.axes[pad][axis].highest = 0;
        }
    }
    for (int finger = 0; finger < PN_MAX_FINGERS; finger++) {
        self->next.fingers[finger].motion = (pn_vec2){0};
    }
}

void pni_view_latch(pni_view* self)
{
    latch_switches(self->keys, PN_KEY_COUNT);
    latch_switches(self->mouse, PN_MOUSE_COUNT);
    latch_switches(self->fingers, PN_MAX_FINGERS);
    for (int pad = 0; pad < PN_MAX_PADS; pad++) {
        latch_switches(self->pads[pad], PN_PAD_BUTTON_COUNT);
    }
    latch_analog(self);
    pni_typing_latch(&self->typing, &self->next_typing);
}

// It goes by the positions at the latches, since a recording keeps no others. A finger that is the mouse has
// its own account of what was a jump.
pn_vec2 pni_view_mouse_delta(const pni_view* self)
{
    const pni_analog* now = &self->latched;
    pn_vec2 moved =
        now->mouse_jumped ? now->fingers[0].motion : pn_vec2_subtract(now->mouse, self->before.mouse);
    return pn_vec2_add(moved, (pn_vec2){(float)now->counts_x, (float)now->counts_y});
}

void pni_view_free(pni_view* self)
{
    pni_typing_free(&self->typing);
    pni_typing_free(&self->next_typing);
}
