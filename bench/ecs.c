// The ecs_* rows in Pinion, and the plain arrays that iteration is held against.
#include "ecs.h"
#include "pinion/world.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    PASSES = 50,
    EXTRA_TYPES = 6, // which make 64 combinations
};

static const pn_type position_type = {PN_TYPE(position, "Position")};
static const pn_type velocity_type = {PN_TYPE(velocity, "Velocity")};
static const pn_type health_type = {PN_TYPE(health, "Health")};

static const pn_type extra_types[EXTRA_TYPES] = {
    {PN_TYPE(health, "A")}, {PN_TYPE(health, "B")}, {PN_TYPE(health, "C")},
    {PN_TYPE(health, "D")}, {PN_TYPE(health, "E")}, {PN_TYPE(health, "F")},
};

void shuffle(void* items, int count, size_t item_size)
{
    uint64_t random = 1;
    for (size_t left = (size_t)count; left > 1; left--) {
        random = random * 6364136223846793005u + 1442695040888963407u;
        char* last = (char*)items + (left - 1) * item_size;
        char* chosen = (char*)items + (random >> 33) % left * item_size;
        for (size_t i = 0; i < item_size; i++) {
            char kept = last[i];
            last[i] = chosen[i];
            chosen[i] = kept;
        }
    }
}

double start_afresh(void)
{
    malloc_trim(0);
    return milliseconds_now();
}

double nanoseconds_each(double start, int count)
{
    return (milliseconds_now() - start) * 1e6 / count;
}

double resident_bytes(void)
{
    malloc_trim(0);
    char line[256];
    FILE* file = fopen("/proc/self/statm", "r");
    if (!file || !fgets(line, sizeof line, file)) {
        give_up("cannot read /proc/self/statm");
    }
    fclose(file);
    return strtod(strchr(line, ' '), NULL) * (double)sysconf(_SC_PAGESIZE);
}

typedef struct crowd {
    pn_world* world;
    pn_entity* entities;
} crowd;

static crowd open_crowd(int size)
{
    pn_world_def def = pn_world_defaults();
    size_t bytes = (size_t)size * sizeof(pn_entity);
    return (crowd){pn_world_create(&def), memset(malloc(bytes), 0xff, bytes)}; // resident from the start
}

static crowd fill(crowd self, int size)
{
    for (int i = 0; i < size; i++) {
        position place = position_of(i);
        velocity speed = velocity_of(i);
        self.entities[i] = pn_entity_create(self.world);
        pn_set(self.world, self.entities[i], &position_type, &place);
        pn_set(self.world, self.entities[i], &velocity_type, &speed);
    }
    return self;
}

static double checksum(const position* place, const velocity* speed)
{
    return (double)place->x + place->y + place->z + speed->y;
}

// The result is a sum over the entities that are left.
static measurement close_crowd(crowd self, double value, double result)
{
    PN_FOR_EACH (it, self.world, .with = {&position_type, &velocity_type}, .without = {&health_type}) {
        result += checksum(it.components[0], it.components[1]);
    }
    pn_world_destroy(self.world);
    free(self.entities);
    return (measurement){value, result};
}

measurement pinion_ecs_create(int size)
{
    crowd self = open_crowd(size);
    double start = start_afresh();
    fill(self, size);
    return close_crowd(self, nanoseconds_each(start, size), 0);
}

measurement pinion_ecs_memory(int size)
{
    crowd self = open_crowd(size);
    double before = resident_bytes();
    fill(self, size);
    return close_crowd(self, (resident_bytes() - before) / size, 0);
}

measurement pinion_ecs_get(int size)
{
    crowd self = fill(open_crowd(size), size);
    shuffle(self.entities, size, sizeof *self.entities);
    int64_t sum = 0;
    double start = start_afresh();
    for (int i = 0; i < size; i++) {
        sum += (int64_t)((const position*)pn_get(self.world, self.entities[i], &position_type))->x;
    }
    return close_crowd(self, nanoseconds_each(start, size), (double)sum);
}

static void count_chunk(pn_world* world, const pn_chunk* chunk, void* count)
{
    (void)world;
    *(size_t*)count += chunk->count;
}

measurement pinion_ecs_add_remove(int size)
{
    crowd self = fill(open_crowd(size), size);
    double start = start_afresh();
    for (int i = 0; i < size; i++) {
        pn_set(self.world, self.entities[i], &health_type, &(health){i});
    }
    size_t added = 0;
    pn_each(self.world, &(pn_query){.with = {&health_type}}, count_chunk, &added);
    for (int i = 0; i < size; i++) {
        pn_remove(self.world, self.entities[i], &health_type);
    }
    return close_crowd(self, nanoseconds_each(start, size), (double)added);
}

measurement pinion_ecs_destroy(int size)
{
    crowd self = fill(open_crowd(size), size);
    double start = start_afresh();
    for (int i = 0; i < size; i++) {
        pn_entity_destroy(self.world, self.entities[i]);
    }
    return close_crowd(self, nanoseconds_each(start, size), 0);
}

static void advance(position* places, const velocity* speeds, size_t count)
{
    const float seconds = 1.0f / 64;
    for (size_t i = 0; i < count; i++) {
        places[i].x += speeds[i].x * seconds;
        places[i].y += speeds[i].y * seconds;
        places[i].z += speeds[i].z * seconds;
    }
}

static void advance_chunk(pn_world* world, const pn_chunk* chunk, void* context)
{
    (void)world, (void)context;
    advance(chunk->columns[0], chunk->columns[1], chunk->count);
}

static measurement iterate(crowd self, int size)
{
    double start = start_afresh();
    for (int pass = 0; pass < PASSES; pass++) {
        pn_each(self.world, &(pn_query){.with = {&position_type, &velocity_type}}, advance_chunk, NULL);
    }
    return close_crowd(self, nanoseconds_each(start, size) / PASSES, 0);
}

measurement pinion_ecs_iterate(int size)
{
    return iterate(fill(open_crowd(size), size), size);
}

measurement pinion_ecs_iterate_mixed(int size)
{
    crowd self = fill(open_crowd(size), size);
    for (int i = 0; i < size; i++) {
        for (int extra = 0; extra < EXTRA_TYPES; extra++) {
            if (i >> extra & 1) {
                pn_add(self.world, self.entities[i], &extra_types[extra]);
            }
        }
    }
    return iterate(self, size);
}

measurement plain_iterate(int size)
{
    position* places = malloc((size_t)size * sizeof *places);
    velocity* speeds = malloc((size_t)size * sizeof *speeds);
    for (int i = 0; i < size; i++) {
        places[i] = position_of(i);
        speeds[i] = velocity_of(i);
    }

    // Seeing the call, the compiler could merge passes, as it cannot across the frames of a game.
    void (*volatile run)(position*, const velocity*, size_t) = advance;
    double start = start_afresh();
    for (int pass = 0; pass < PASSES; pass++) {
        run(places, speeds, (size_t)size);
    }
    measurement outcome = {nanoseconds_each(start, size) / PASSES, 0};
    for (int i = 0; i < size; i++) {
        outcome.result += checksum(&places[i], &speeds[i]);
    }
    free(places);
    free(speeds);
    return outcome;
}
