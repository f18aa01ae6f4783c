// Gathers events, and latches them when a tick or a frame begins.
#include "pinion/input.h"

#include "base/numbers.h"
#include "ecs/witness.h"
#include "ecs/world.h"
#include "input/script.h"

#include <math.h>
#include <string.h>

// Presses and releases alternate, so the ones that wait need only be counted.
typedef struct button_state {
    pn_button latched;
    bool down;       // after the changes that ticks have seen
    uint32_t unseen; // changes that wait for a tick
} button_state;

typedef struct analog {
    pn_vec2 mouse;
    float scroll;
    float axes[PN_MAX_PADS][PN_AXIS_COUNT];
} analog;

typedef PNI_ARRAY(char) typing;

// The devices as ticks see them, or as frames do.
typedef struct view {
    button_state keys[PN_KEY_COUNT];
    button_state mouse[PN_MOUSE_COUNT];
    button_state pads[PN_MAX_PADS][PN_PAD_BUTTON_COUNT];
    analog latched, next;
    typing text, next_text; // a zero follows each, unless it is empty
} view;

typedef struct input {
    view ticks, frames;
    int ticks_since_frame;
    pni_input_script script;
    size_t played; // of the script's cues
    bool cursor_hidden;
} input;

static void free_input(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    input* self = data;
    free(self->ticks.text.items);
    free(self->ticks.next_text.items);
    free(self->frames.text.items);
    free(self->frames.next_text.items);
    pni_input_script_free(&self->script);
}

static const pn_type input_type = {.name = "Input", .size = sizeof(input), .on_remove = free_input};

static input* input_of(const pn_world* world)
{
    return pni_plugin_resource(world, &input_type, "pn_input_plugin");
}

static bool is_key(int code)
{
    return code > PN_KEY_NONE && code < PN_KEY_COUNT;
}

static bool is_mouse_button(int code)
{
    return code >= PN_MOUSE_LEFT && code < PN_MOUSE_COUNT;
}

static bool is_pad(int pad)
{
    return pad >= 1 && pad <= PN_MAX_PADS;
}

static bool is_pad_button(int pad, int code)
{
    return is_pad(pad) && code >= 0 && code < PN_PAD_BUTTON_COUNT;
}

static bool is_pad_axis(int pad, int code)
{
    return is_pad(pad) && code >= 0 && code < PN_AXIS_COUNT;
}

// Gathering

// An event that changes nothing, such as an auto-repeat, is dropped.
static void move_button(button_state* self, bool down)
{
    bool will_be_down = self->down != (self->unseen % 2 == 1);
    self->unseen += down != will_be_down;
}

static void release_all(button_state* buttons, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        move_button(&buttons[i], false);
    }
}

static void move_mouse(view* self, pn_vec2 position)
{
    self->next.mouse.x = (float)pni_truncate(floorf(position.x));
    self->next.mouse.y = (float)pni_truncate(floorf(position.y));
}

static void type_text(view* self, const char* text)
{
    size_t length = strlen(text);
    pni_reserve(self->next_text, self->next_text.count + length + 1);
    memcpy(self->next_text.items + self->next_text.count, text, length + 1);
    self->next_text.count += length;
}

static void move_axis(view* self, const pn_input_event* event)
{
    if (is_pad_axis(event->device, event->code) && !isnan(event->value)) {
        float lowest = event->code >= PN_AXIS_LEFT_TRIGGER ? 0.0f : -1.0f;
        self->next.axes[event->device - 1][event->code] = PNI_CLAMP(event->value, lowest, 1.0f);
    }
}

static void lose_pad(view* self, int pad)
{
    if (is_pad(pad)) {
        release_all(self->pads[pad - 1], PN_PAD_BUTTON_COUNT);
        memset(self->next.axes[pad - 1], 0, sizeof self->next.axes[0]);
    }
}

static void touch(view* self, const pn_input_event* event, bool down)
{
    if (event->device != 1) {
        return;
    }
    if (down) {
        move_mouse(self, event->position);
    }
    move_button(&self->mouse[PN_MOUSE_LEFT], down);
}

static void gather(view* self, const pn_input_event* event)
{
    switch (event->kind) {
    case PN_INPUT_KEY_DOWN:
    case PN_INPUT_KEY_UP:
        if (is_key(event->code)) {
            move_button(&self->keys[event->code], event->kind == PN_INPUT_KEY_DOWN);
        }
        break;
    case PN_INPUT_MOUSE_MOVE:
        move_mouse(self, event->position);
        break;
    case PN_INPUT_MOUSE_DOWN:
    case PN_INPUT_MOUSE_UP:
        if (is_mouse_button(event->code)) {
            move_button(&self->mouse[event->code], event->kind == PN_INPUT_MOUSE_DOWN);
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
        if (is_pad_button(event->device, event->code)) {
            move_button(&self->pads[event->device - 1][event->code], event->kind == PN_INPUT_PAD_DOWN);
        }
        break;
    case PN_INPUT_PAD_AXIS:
        move_axis(self, event);
        break;
    case PN_INPUT_PAD_LOST:
        lose_pad(self, event->device);
        break;
    case PN_INPUT_TOUCH_DOWN:
    case PN_INPUT_TOUCH_UP:
        touch(self, event, event->kind == PN_INPUT_TOUCH_DOWN);
        break;
    case PN_INPUT_FOCUS_LOST:
        release_all(self->keys, PN_KEY_COUNT);
        release_all(self->mouse, PN_MOUSE_COUNT);
        break;
    }
}

static void deliver(pn_world* world, const pn_input_event* event, bool from_outside)
{
    if (!from_outside || pni_witness_admits(world, event)) {
        gather(&input_of(world)->ticks, event);
        gather(&input_of(world)->frames, event);
    }
}

// What a tick or a frame sends is the game's own doing, and a replay sends it again.
void pn_input_send(pn_world* world, const pn_input_event* event)
{
    deliver(world, event, pni_world_phase(world) == PN_PHASE_COUNT);
}

bool pn_input_play(pn_world* world, const char* path, pn_error* error)
{
    pni_input_script script;
    pn_error cause;
    if (!pni_outcome(world, pni_input_script_read(path, &script, &cause), &cause, error)) {
        return false;
    }
    input* self = input_of(world);
    pni_input_script_free(&self->script);
    self->script = script;
    self->played = 0;
    return true;
}

// Latching

// A tick can show one press and one release of a button. Any more wait for the next.
static void latch_buttons(button_state* buttons, size_t count)
{
    for (button_state* self = buttons; self < buttons + count; self++) {
        uint32_t changes = PNI_MIN(self->unseen, 2);
        bool pressed = changes == 2 || (changes == 1 && !self->down);
        bool released = changes == 2 || (changes == 1 && self->down);
        self->unseen -= changes;
        self->down = self->down != (changes == 1);
        self->latched = (pn_button){.held = self->down || pressed, .pressed = pressed, .released = released};
    }
}

static void latch(view* self)
{
    latch_buttons(self->keys, PN_KEY_COUNT);
    latch_buttons(self->mouse, PN_MOUSE_COUNT);
    for (int pad = 0; pad < PN_MAX_PADS; pad++) {
        latch_buttons(self->pads[pad], PN_PAD_BUTTON_COUNT);
    }
    self->latched = self->next;
    self->next.scroll = 0;

    typing spent = self->text;
    self->text = self->next_text;
    self->next_text = spent;
    self->next_text.count = 0;
}

static void play_due_cues(pn_world* world, input* self)
{
    const pni_input_script* script = &self->script;
    while (self->played < script->cues.count &&
           script->cues.items[self->played].tick <= pn_world_ticks(world)) {
        deliver(world, &script->cues.items[self->played++].event, true);
    }
}

static void latch_for_tick(pn_world* world, void* context)
{
    input* self = context;
    play_due_cues(world, self);
    latch(&self->ticks);

    // A world that runs no frames must not save up input for them.
    if (self->ticks_since_frame > 2 * pn_world_settings(world)->tick_rate) {
        latch(&self->frames);
    } else {
        self->ticks_since_frame++;
    }
}

static void latch_for_frame(pn_world* world, void* context)
{
    (void)world;
    input* self = context;
    self->ticks_since_frame = 0;
    latch(&self->frames);
}

static void build(pn_world* world)
{
    input* self = pn_resource_add(world, &input_type);
    pn_system_add(world, &(pn_system){"latch_input", PN_PHASE_INPUT, latch_for_tick, self});
    pn_system_add(world, &(pn_system){"latch_frame_input", PN_PHASE_FRAME, latch_for_frame, self});
}

const pn_plugin pn_input_plugin = {"input", build};

// Reading

static const view* view_of(const pn_world* world)
{
    pn_phase phase = pni_world_phase(world);
    const input* self = input_of(world);
    return phase == PN_PHASE_FRAME || phase == PN_PHASE_RENDER ? &self->frames : &self->ticks;
}

pn_button pn_input_key(const pn_world* world, pn_key key)
{
    return is_key((int)key) ? view_of(world)->keys[key].latched : (pn_button){0};
}

pn_button pn_input_mouse(const pn_world* world, pn_mouse_button button)
{
    return is_mouse_button((int)button) ? view_of(world)->mouse[button].latched : (pn_button){0};
}

pn_button pn_input_pad(const pn_world* world, int pad, pn_pad_button button)
{
    return is_pad_button(pad, button) ? view_of(world)->pads[pad - 1][button].latched : (pn_button){0};
}

float pn_input_pad_axis(const pn_world* world, int pad, pn_pad_axis axis)
{
    return is_pad_axis(pad, axis) ? view_of(world)->latched.axes[pad - 1][axis] : 0.0f;
}

pn_vec2 pn_input_mouse_position(const pn_world* world)
{
    return view_of(world)->latched.mouse;
}

float pn_input_scroll(const pn_world* world)
{
    return view_of(world)->latched.scroll;
}

const char* pn_input_text(const pn_world* world)
{
    const view* self = view_of(world);
    return self->text.count > 0 ? self->text.items : "";
}

void pn_cursor_show(pn_world* world, bool visible)
{
    input_of(world)->cursor_hidden = !visible;
}

bool pn_cursor_visible(const pn_world* world)
{
    return !input_of(world)->cursor_hidden;
}
