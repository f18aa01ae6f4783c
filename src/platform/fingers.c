#include "platform/fingers.h"

// From 1, or 0 for a finger that is not down.
static int number_of(const pni_fingers* fingers, const SDL_TouchFingerEvent* event)
{
    for (int i = 0; i < PN_MAX_FINGERS; i++) {
        if (fingers->items[i].down && fingers->items[i].screen == event->touchId &&
            fingers->items[i].id == event->fingerId) {
            return i + 1;
        }
    }
    return 0;
}

static void put_down(pni_fingers* fingers, const SDL_TouchFingerEvent* event)
{
    // A trackpad's fingers are nowhere on the canvas.
    if (number_of(fingers, event) != 0 || SDL_GetTouchDeviceType(event->touchId) > SDL_TOUCH_DEVICE_DIRECT) {
        return;
    }
    for (int i = 0; i < PN_MAX_FINGERS; i++) {
        if (!fingers->items[i].down) {
            fingers->items[i].down = true;
            fingers->items[i].screen = event->touchId;
            fingers->items[i].id = event->fingerId;
            return;
        }
    }
}

bool pni_fingers_translate(pni_fingers* fingers, const SDL_Event* from, pn_input_event* to)
{
    const SDL_TouchFingerEvent* event = &from->tfinger;
    if (from->type == SDL_FINGERDOWN) {
        put_down(fingers, event);
    }
    *to = (pn_input_event){
        .kind = from->type == SDL_FINGERDOWN ? PN_INPUT_TOUCH_DOWN : PN_INPUT_TOUCH_MOVE,
        .device = number_of(fingers, event),
        .position = {event->x, event->y},
    };
    if (from->type == SDL_FINGERUP && to->device != 0) {
        to->kind = PN_INPUT_TOUCH_UP;
        fingers->items[to->device - 1].down = false;
    }
    return to->device != 0;
}
