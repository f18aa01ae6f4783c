#include "platform/pads.h"

#include "base/memory.h"

_Static_assert((int)PN_PAD_TOUCHPAD == SDL_CONTROLLER_BUTTON_TOUCHPAD, "pad buttons have SDL's values");
_Static_assert((int)PN_AXIS_RIGHT_TRIGGER == SDL_CONTROLLER_AXIS_TRIGGERRIGHT, "axes have SDL's values");

void pni_pads_start(pni_pads* pads)
{
    // Buttons go by position, also on the pads that print B where an Xbox pad has A.
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    pads->started = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
}

void pni_pads_stop(pni_pads* pads)
{
    for (int i = 0; i < PN_MAX_PADS; i++) {
        if (pads->open[i]) {
            SDL_GameControllerClose(pads->open[i]);
        }
    }
    if (pads->started) {
        SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    }
}

// From 1, or 0 for a pad that is not open.
static int number_of(const pni_pads* pads, SDL_JoystickID id)
{
    for (int i = 0; i < PN_MAX_PADS; i++) {
        if (pads->open[i] && SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(pads->open[i])) == id) {
            return i + 1;
        }
    }
    return 0;
}

static void plug_in(pni_pads* pads, int device)
{
    if (number_of(pads, SDL_JoystickGetDeviceInstanceID(device)) != 0) {
        return;
    }
    for (int i = 0; i < PN_MAX_PADS; i++) {
        if (!pads->open[i]) {
            pads->open[i] = SDL_GameControllerOpen(device);
            return;
        }
    }
}

static int unplug(pni_pads* pads, SDL_JoystickID id)
{
    int number = number_of(pads, id);
    if (number != 0) {
        SDL_GameControllerClose(pads->open[number - 1]);
        pads->open[number - 1] = NULL;
    }
    return number;
}

bool pni_pads_translate(pni_pads* pads, const SDL_Event* from, pn_input_event* to)
{
    switch (from->type) {
    case SDL_CONTROLLERDEVICEADDED:
        plug_in(pads, from->cdevice.which);
        return false;
    case SDL_CONTROLLERDEVICEREMOVED:
        *to = (pn_input_event){.kind = PN_INPUT_PAD_LOST, .device = unplug(pads, from->cdevice.which)};
        return to->device != 0;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        *to = (pn_input_event){
            .kind = from->cbutton.state == SDL_PRESSED ? PN_INPUT_PAD_DOWN : PN_INPUT_PAD_UP,
            .device = number_of(pads, from->cbutton.which),
            .code = from->cbutton.button,
        };
        return to->device != 0;
    case SDL_CONTROLLERAXISMOTION:
        *to = (pn_input_event){
            .kind = PN_INPUT_PAD_AXIS,
            .device = number_of(pads, from->caxis.which),
            .code = from->caxis.axis,
            .value = PNI_MAX((float)from->caxis.value / SDL_JOYSTICK_AXIS_MAX, -1.0f),
        };
        return to->device != 0;
    default:
        return false;
    }
}
