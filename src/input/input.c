// Gathers events, and latches them when a tick or a frame begins.
#include "ecs/witness.h"
#include "ecs/world.h"
#include "input/actions.h"
#include "input/script.h"

typedef struct input {
    pni_view views[PNI_LATCH_COUNT];
    int ticks_since_frame;
    pni_input_script script;
    size_t played; // of the script's cues
    bool cursor_hidden;
    bool cursor_locked;
    pni_composer composer;
} input;

static void free_input(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    input* self = data;
    pni_view_free(&self->views[PNI_LATCH_TICKS]);
    pni_view_free(&self->views[PNI_LATCH_FRAMES]);
    pni_input_script_free(&self->script);
}

static const pn_type input_type = {.name = "Input", .size = sizeof(input), .on_remove = free_input};

static input* input_of(const pn_world* world)
{
    return pni_plugin_resource(world, &input_type, "pn_input_plugin");
}

// Gathering

static void deliver(pn_world* world, const pn_input_event* event, bool from_outside)
{
    if (!from_outside || pni_witness_admits(world, event)) {
        pni_view_gather(&input_of(world)->views[PNI_LATCH_TICKS], event);
        pni_view_gather(&input_of(world)->views[PNI_LATCH_FRAMES], event);
        pni_actions_gather(world, event);
    }
}

// What a tick or a frame sends is the game's own doing, and a replay sends it again.
void pn_input_send(pn_world* world, const pn_input_event* event)
{
    deliver(world, event, pni_world_phase(world) == PNI_PHASE_COUNT);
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

static void latch(pn_world* world, input* self, pni_latch which)
{
    pni_view_latch(&self->views[which]);
    pni_actions_latch(world, which);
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
    pni_actions_refresh(world);
    latch(world, self, PNI_LATCH_TICKS);

    // A world that runs no frames must not save up input for them.
    if (self->ticks_since_frame > 2 * pn_world_settings(world)->tick_rate) {
        latch(world, self, PNI_LATCH_FRAMES);
    } else {
        self->ticks_since_frame++;
    }
}

static void latch_for_frame(pn_world* world, void* context)
{
    input* self = context;
    self->ticks_since_frame = 0;
    pni_choices_load(world);
    latch(world, self, PNI_LATCH_FRAMES);
}

static void build(pn_world* world)
{
    input* self = pn_resource_add(world, &input_type);
    pn_resource_add(world, &pni_action_map_type);
    pn_resource_add(world, &pni_clipboard_type);
    pn_system_add(world, &(pn_system){"latch_input", PN_PHASE_INPUT, latch_for_tick, self});
    pn_system_add(world, &(pn_system){"latch_frame_input", PN_PHASE_FRAME, latch_for_frame, self});
}

const pn_plugin pn_input_plugin = {"input", build};

// Reading

pni_latch pni_latch_now(const pn_world* world)
{
    pn_phase phase = pni_world_phase(world);
    return phase == PN_PHASE_FRAME || phase == PN_PHASE_RENDER ? PNI_LATCH_FRAMES : PNI_LATCH_TICKS;
}

const pni_view* pni_view_of(const pn_world* world, pni_latch latch)
{
    return &input_of(world)->views[latch];
}

static const pni_view* view_of(const pn_world* world)
{
    return pni_view_of(world, pni_latch_now(world));
}

pn_button_state pn_input_key(const pn_world* world, pn_key key)
{
    return pni_is_key((int)key) ? view_of(world)->keys[key].latched : (pn_button_state){0};
}

pn_button_state pn_input_mouse(const pn_world* world, pn_mouse_button button)
{
    return pni_is_mouse_button((int)button) ? view_of(world)->mouse[button].latched : (pn_button_state){0};
}

pn_button_state pn_input_pad(const pn_world* world, int pad, pn_pad_button button)
{
    return pni_is_pad_button(pad, button) ? view_of(world)->pads[pad - 1][button].latched
                                          : (pn_button_state){0};
}

float pn_input_pad_axis(const pn_world* world, int pad, pn_pad_axis axis)
{
    return pni_is_pad_axis(pad, axis) ? view_of(world)->latched.axes[pad - 1][axis].value : 0.0f;
}

pn_touch pn_input_touch(const pn_world* world, int finger)
{
    if (!pni_is_finger(finger)) {
        return (pn_touch){0};
    }
    const pni_view* self = view_of(world);
    const pni_finger* place = &self->latched.fingers[finger - 1];
    return (pn_touch){self->fingers[finger - 1].latched, place->position, place->motion};
}

pn_vec2 pn_input_mouse_position(const pn_world* world)
{
    return view_of(world)->latched.mouse;
}

pn_vec2 pn_input_mouse_delta(const pn_world* world)
{
    return pni_view_mouse_delta(view_of(world));
}

float pn_input_scroll(const pn_world* world)
{
    return view_of(world)->latched.scroll;
}

const pni_typing* pni_typing_of(const pn_world* world)
{
    return &view_of(world)->typing;
}

unsigned pni_modifiers_of(const pn_world* world)
{
    return pni_view_modifiers(view_of(world));
}

const char* pn_input_text(const pn_world* world)
{
    const pni_buffer* text = &pni_typing_of(world)->text;
    return text->count > 0 ? text->items : "";
}

const char* pn_input_composition(const pn_world* world)
{
    const pni_buffer* text = &pni_typing_of(world)->composition;
    return text->count > 0 ? text->items : "";
}

void pn_input_set_text_area(pn_world* world, pn_vec2 position, pn_vec2 size)
{
    pni_composer* composer = &input_of(world)->composer;
    composer->position = position;
    composer->size = size;
}

void pni_composition_cancel(pn_world* world)
{
    input* self = input_of(world);
    self->composer.cancels += self->views[PNI_LATCH_TICKS].next_typing.composition.count > 0;
    for (pni_latch which = 0; which < PNI_LATCH_COUNT; which++) {
        pni_typing_compose(&self->views[which].typing, "", 0);
        pni_typing_compose(&self->views[which].next_typing, "", 0);
    }
}

pni_composer pni_composer_of(const pn_world* world)
{
    return input_of(world)->composer;
}

void pn_cursor_set_visible(pn_world* world, bool visible)
{
    input_of(world)->cursor_hidden = !visible;
}

bool pn_cursor_visible(const pn_world* world)
{
    return !input_of(world)->cursor_hidden;
}

void pn_cursor_set_locked(pn_world* world, bool locked)
{
    input_of(world)->cursor_locked = locked;
}

bool pn_cursor_locked(const pn_world* world)
{
    return input_of(world)->cursor_locked;
}
