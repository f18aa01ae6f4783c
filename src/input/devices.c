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

static void type_text(pni_view* self, const char* text)
{
    size_t length = strlen(text);
    pni_reserve(self->next_text, self->next_text.count + length + 1);
    memcpy(self->next_text.items + self->next_text.count, text, length + 1);
    self->next_text.count += length;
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
        if (pni_is_key(event->code)) {
            pni_switch_move(&self->keys[event->code], event->kind == PN_INPUT_KEY_DOWN, number);
        }
        break;
    case PN_INPUT_MOUSE_MOVE:
        self->next.mouse = whole_pixels(event->position);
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
        type_text(self, event->text ? event->text : "");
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
    self->latched = (pn_button){.held = self->down || pressed, .pressed = pressed, .released = released};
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

    pni_typing spent = self->text;
    self->text = self->next_text;
    self->next_text = spent;
    self->next_text.count = 0;
}

void pni_view_free(pni_view* self)
{
    free(self->text.items);
    free(self->next_text.items);
}
