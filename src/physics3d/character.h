// What a CharacterController's files share.
//
// A character moves after the step, through a world that stands still. For the world, a dynamic body stands
// in for it: that is what rays and triggers find, what bodies bounce off, and what weighs on its ground.
#pragma once

#include "physics3d/mover.h"
#include "physics3d/physics.h"
#include "pinion/character.h"

#define PNI_MAX_CHARACTER_SPEED 500.0f

typedef struct pni_character {
    pni_physics3d* physics;
    pn_entity holder;
    size_t index; ///< Among the world's characters.
    pni_node* node;

    bool move_lasts; ///< It was given in a frame,
    bool move_used;  ///< and a tick has come since.

    pni_jolt_body* stand_in; ///< NULL while the character is left out.
    pni_shape3d* shape;
    pni_jolt_piece piece;
    pni_jolt_traits traits;
    float bearable_mass; ///< By its ground. Zero unless that is dynamic.
} pni_character;

// character_body.c

pni_character* pni_character_create(pn_world* world, pn_entity holder);
void pni_character_destroy(pni_character* character);

/// Brings the stand-in into line with the fields and the transform. NULL if the character is left out.
pn_character* pni_character_refresh(pni_character* character);

/// The capsule, where the transform has it.
pni_jolt_probe pni_character_probe(const pni_character* character, const pn_character* fields);

void pni_characters_before_step(pni_physics3d* physics);

/// `seconds` is zero in a pause.
void pni_characters_after_step(pni_physics3d* physics, float seconds);

/// A system, for the start of a frame.
void pni_characters_forget_moves(pn_world* world, void* physics);

// character_step.c

/// Takes one character through one tick, with the move that its fields hold. The outcome depends on nothing
/// but those, its transform and where the bodies are; so a tick can be run again, and then it need not
/// `push` what it has pushed before.
void pni_character_step(pni_character* character, float seconds, bool push);
