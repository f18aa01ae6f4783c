// The action map: each name's bindings, and what each player's actions did in a latch.
#pragma once

#include "base/file.h"
#include "base/map.h"
#include "input/bindings.h"
#include "input/devices.h"

typedef struct pni_bindings {
    pn_binding* items;
    size_t count;
    bool given; ///< An empty list that is given still takes the place of those behind it.
} pni_bindings;

enum {
    PNI_ENDS = 2
};

/// What a binding remembers from one latch to the next.
typedef struct pni_binding_memory {
    bool down[PNI_ENDS];  ///< Its control, and its negative one.
    bool muted[PNI_ENDS]; ///< That press belongs to a binding with more compose keys.
    bool with_down[PN_MAX_COMPOSE_KEYS];
} pni_binding_memory;

typedef struct pni_wire {
    pn_binding binding;
    pni_binding_memory memory[PNI_LATCH_COUNT];
} pni_wire;

typedef struct pni_action_state {
    pn_button_state button;
    bool down;
    float value;

    /// What PN_INPUT_ACTION drives, and its last value other than 0.
    pni_switch fed;
    float fed_value;
} pni_action_state;

/// One player's share of an action.
typedef struct pni_seat {
    PNI_ARRAY(pni_wire) wires;
    pni_action_state states[PNI_LATCH_COUNT];
} pni_seat;

/// A player's bindings are the first that is given of: their choice, the choice for all, the file's, C's.
typedef struct pni_action {
    char* name;
    pni_bindings chosen[1 + PN_MAX_PLAYERS];
    pni_bindings filed, coded;
    bool filed_as_axis, coded_as_axis;
    pni_seat seats[PN_MAX_PLAYERS];
} pni_action;

typedef PNI_ARRAY(pni_action*) pni_actions;

/// Gives the player whose devices are to be read for `player`; or else 0, and fills in `state` unless that is
/// at rest.
typedef int pni_lend_fn(pn_world* world, const char* name, int player, pni_action_state* state);

typedef struct pni_action_map {
    pni_actions all; ///< Those too that have left the file, or that only the user's slot has.
    pni_map by_name;
    pni_actions filed, coded; ///< In the order of their definitions.
    pni_actions known;        ///< Those of the file, and then the rest of C's.
    pni_map warned;

    pni_lend_fn* lend; ///< Set while the game is online.

    bool has_read_file, has_read_choices;
    char* path; ///< Of the file, once there is one.
    pni_stamp stamp;

    bool claimed[PNI_LATCH_COUNT][PN_MAX_FINGERS]; ///< See pni_desk.
    PNI_ARRAY(const pn_binding*) chords;           ///< Scratch for a latch.
} pni_action_map;

extern const pn_type pni_action_map_type;

static inline bool pni_action_is_axis(const pni_action* action)
{
    return action->filed.given ? action->filed_as_axis : action->coded_as_axis;
}

// action_map.c

/// The first call reads input.json.
pni_action_map* pni_actions_of(pn_world* world);

/// Before a tick's latch: takes in the user's choices, and changes to the file.
void pni_actions_refresh(pn_world* world);

bool pni_action_exists(pn_world* world, const char* name);

/// NULL for an unknown name. The error gives the nearest known one.
pni_action* pni_action_find(pn_world* world, const char* name, pn_error* error);

/// The same, but it warns, once for each name.
pni_action* pni_action_use(pn_world* world, const char* name);

/// Finds or makes the name's entry, which is unknown until it has been defined.
pni_action* pni_action_entry(pni_action_map* map, const char* name);

/// The list that counts for the player, who may be 0. It may hold bindings for others.
const pni_bindings* pni_action_bindings(const pni_action* action, int player);

void pni_bindings_assign(pni_bindings* list, const pn_binding* bindings, size_t count);
void pni_bindings_clear(pni_bindings* list);

/// Of a list from C.
bool pni_bindings_check(const pn_binding* bindings, size_t count, pn_error* error);

// choices.c

/// Reads the user's slot once, as soon as there are actions.
void pni_choices_load(pn_world* world);

// actions.c

/// Puts the action's present bindings to work. What is down already makes no press.
void pni_action_rewire(pn_world* world, pni_action* action);

void pni_actions_gather(pn_world* world, const pn_input_event* event);
void pni_actions_latch(pn_world* world, pni_latch latch);
