// What both sides of the ecs_* rows share. Each row reports nanoseconds, or bytes, an entity.
#pragma once

#include "bench.h"

workload pinion_ecs_create, entt_create;
workload pinion_ecs_iterate, pinion_ecs_iterate_mixed, plain_iterate;
workload pinion_ecs_get, entt_get;
workload pinion_ecs_add_remove, entt_add_remove;
workload pinion_ecs_destroy, entt_destroy;
workload pinion_ecs_memory, entt_memory;

typedef struct position {
    float x, y, z;
} position;

typedef struct velocity {
    float x, y, z;
} velocity;

typedef struct health {
    int32_t points;
} health;

static inline position position_of(int index)
{
    position place = {(float)(index % 1000), 1, 2};
    return place;
}

static inline velocity velocity_of(int index)
{
    velocity speed = {1, (float)(index % 7), 3};
    return speed;
}

/// The same order each time.
void shuffle(void* items, int count, size_t item_size);

/// Gives freed memory back to the system, so that what follows pays for its own pages on either side.
double start_afresh(void);

double nanoseconds_each(double start, int count);

/// After giving back what is free.
double resident_bytes(void);
