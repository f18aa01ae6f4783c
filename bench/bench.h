// Each workload runs on Pinion and on its peer, which must come to the same result.
#pragma once

#include "pinion/base.h"

typedef struct measurement {
    double value;  ///< Lower is better.
    double result; ///< What the work came to.
} measurement;

typedef measurement workload(int size);

workload pinion_sprites, pinion_actors, pinion_sprite_components, love_sprites;
workload recorded_walkers, unrecorded_walkers;
workload pinion_startup, love_startup;
workload pinion_memory, love_memory;
workload pinion_particles, plain_particles;
workload pinion_cubes, plain_cubes;
workload pinion_pile, box2d_pile;
workload pinion_heap, jolt_heap;
workload pinion_drifters, box2d_drifters;
workload pinion_hierarchy, plain_hierarchy;
workload binary_scene, text_scene;
workload pinion_tweens, scripted_tweens;
workload pinion_town, town_budget;
workload pinion_moving_cubes, published_moving_cubes;
workload pinion_resting_cubes, published_resting_cubes;
workload pinion_server, server_budget;
workload editor_frames, editor_clicks, editor_drags, editor_budget;
workload editor_edits, small_editor_edits;
workload pinion_list, list_budget;
workload pinion_resized_list, resized_list_budget;

double milliseconds_now(void);

/// Ends the program with status 1.
void give_up(const char* reason);

// The pile: rows of boxes that drop into a bin.

enum {
    PILE_COLUMNS = 100,
    PILE_SETTLING_TICKS = 60,
    PILE_TIMED_TICKS = 60,
    PILE_WALLS = 3,
};

typedef struct pile_box {
    pn_vec2 position;
    pn_vec2 size;
} pile_box;

/// The first PILE_WALLS are static.
pile_box pile_box_at(int index);

// The heap: ten levels of cubes and balls that drop into a bin. It has the pile's ticks.

enum {
    HEAP_WALLS = 5
};

typedef struct heap_body {
    pn_vec3 position;
    pn_vec3 size;
    bool round;
} heap_body;

/// The first HEAP_WALLS are static, and `count` more follow.
heap_body heap_body_at(int index, int count);
