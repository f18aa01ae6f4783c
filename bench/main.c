// Runs each workload and its peer in turn, and reports the medians. Arguments: a JSON file to write, and
// perhaps the names of the rows to run.
#include "bench.h"
#include "ecs.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    MAX_ROUNDS = 15
};

typedef struct row {
    const char* name;
    const char* unit;
    const char* peer_name;
    workload* ours;
    workload* peer;
    int size; // 0 for work that has none
    int rounds;
    double target;
    double slack; // by what share the results may differ, where the two sides round differently
} row;

// A child's peak memory starts from its parent's, so that row comes while this program is still small.
static const row rows[] = {
    {"empty_memory", "MiB", "LÖVE", pinion_memory, love_memory, 0, 3, 0.9},
    {"startup", "ms", "LÖVE", pinion_startup, love_startup, 0, 15, 1.0},
    {"lua_sprites", "ms", "LÖVE", pinion_sprites, love_sprites, 100000, 5, 1.0},
    {"lua_actors", "ms", "LÖVE", pinion_actors, love_sprites, 100000, 5, 2.0},
    {"sprites", "ms", "LÖVE", pinion_sprite_components, love_sprites, 100000, 5, 0.25},
    {"record", "ms", "not recording", recorded_walkers, unrecorded_walkers, 10000, 15, 1.1},
    {"particles", "ms", "a plain loop", pinion_particles, plain_particles, 1000000, 5, 2.0},
    {"cubes", "ms", "a plain loop", pinion_cubes, plain_cubes, 200000, 5, 3.0},
    {"physics2d", "ms", "Box2D", pinion_pile, box2d_pile, 5000, 3, 1.15},
#ifdef BENCH_JOLT
    {"physics3d", "ms", "Jolt", pinion_heap, jolt_heap, 5000, 5, 1.15, 1e-4},
    {"net_moving", "B", "Fiedler", pinion_moving_cubes, published_moving_cubes, 901, 1, 1.0},
    {"net_resting", "kbit/s", "Fiedler", pinion_resting_cubes, published_resting_cubes, 901, 1, 0.5},
#endif
    {"net_server", "ms", "a frame at 60 Hz", pinion_server, server_budget, 2000, 1, 0.25},
    {"colliders", "ms", "Box2D", pinion_drifters, box2d_drifters, 10000, 5, 0.5},
    {"ui_list", "ms", "a budget", pinion_list, list_budget, 10000, 5, 1.0},
    {"ui_layout", "ms", "a frame at 60 Hz", pinion_resized_list, resized_list_budget, 10000, 3, 1.0},
#ifdef BENCH_EDITOR
    {"editor_frame", "ms", "a budget", editor_frames, editor_budget, 100000, 3, 1.0},
    {"editor_click", "ms", "a budget", editor_clicks, editor_budget, 100000, 3, 1.0},
    {"editor_drag", "ms", "a budget", editor_drags, editor_budget, 100000, 3, 1.0},
    {"editor_edit", "us", "1,000 actors", editor_edits, small_editor_edits, 100000, 3, 1.5},
#endif
    {"svg_convert", "ms", "a budget", pinion_town, town_budget, 10000, 5, 1.0},
    {"tweens", "ms", "a Lua loop", pinion_tweens, scripted_tweens, 10000, 5, 1.0},
    {"hierarchy", "ns", "plain arrays", pinion_hierarchy, plain_hierarchy, 100000, 9, 1.5},
    {"scene_binary", "ms", "JSON", binary_scene, text_scene, 100000, 7, 0.6},
    {"ecs_iterate", "ns", "plain arrays", pinion_ecs_iterate, plain_iterate, 1000000, 9, 1.15},
    {"ecs_iterate_mixed", "ns", "plain arrays", pinion_ecs_iterate_mixed, plain_iterate, 1000000, 9, 1.25},
#ifdef BENCH_ENTT
    {"ecs_create", "ns", "EnTT", pinion_ecs_create, entt_create, 1000000, 9, 0.6},
    {"ecs_get", "ns", "EnTT", pinion_ecs_get, entt_get, 1000000, 9, 0.7},
    {"ecs_add_remove", "ns", "EnTT", pinion_ecs_add_remove, entt_add_remove, 1000000, 9, 2.0},
    {"ecs_destroy", "ns", "EnTT", pinion_ecs_destroy, entt_destroy, 1000000, 9, 0.5},
    {"ecs_memory", "B", "EnTT", pinion_ecs_memory, entt_memory, 1000000, 3, 1.0},
#endif
};

double milliseconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

void give_up(const char* reason)
{
    fprintf(stderr, "bench: %s\n", reason);
    exit(1);
}

static int compare_doubles(const void* left, const void* right)
{
    double a = *(const double*)left;
    double b = *(const double*)right;
    return (a > b) - (a < b);
}

static double median(double* values, int count)
{
    qsort(values, (size_t)count, sizeof *values, compare_doubles);
    return values[count / 2];
}

typedef struct medians {
    double ours, peer;
} medians;

static medians measure(const row* work, int size)
{
    double ours[MAX_ROUNDS];
    double peer[MAX_ROUNDS];
    for (int round = 0; round < work->rounds; round++) {
        measurement mine = work->ours(size);
        measurement theirs = work->peer(size);
        if (!(fabs(mine.result - theirs.result) <= (1e-9 + work->slack) * fabs(theirs.result))) {
            fprintf(stderr, "%s came to %.17g, and its peer to %.17g\n", work->name, mine.result,
                    theirs.result);
            give_up("the two sides did not do the same work");
        }
        ours[round] = mine.value;
        peer[round] = theirs.value;
    }
    return (medians){median(ours, work->rounds), median(peer, work->rounds)};
}

static bool is_per_item(const row* work)
{
    return strcmp(work->unit, "ns") == 0 || strcmp(work->unit, "B") == 0;
}

static medians report(const row* work)
{
    medians full = measure(work, work->size);
    double ratio = full.ours / full.peer;
    printf("%-17s %8.2f %8.2f %-6s %5.2f %6.2f %-7s", work->name, full.ours, full.peer, work->unit, ratio,
           work->target, ratio <= work->target ? "met" : "missed");
    if (work->size > 0) {
        medians tenth = measure(work, work->size / 10);
        double scale = is_per_item(work) ? 1 : 10;
        printf("%6.2f %6.2f", full.ours / tenth.ours / scale, full.peer / tenth.peer / scale);
    } else {
        printf("%13s", "");
    }
    printf("  %s\n", work->peer_name);
    fflush(stdout);
    return full;
}

int main(int argc, char** argv)
{
    FILE* json = argc > 1 ? fopen(argv[1], "w") : NULL;
    if (!json) {
        give_up("usage: pinion_bench RESULTS.json [ROW...]");
    }
    setenv("SDL_VIDEODRIVER", "offscreen", 1);
    setenv("ALSOFT_DRIVERS", "null", 1);

    puts("Growth is the cost of an item at full size over its cost at a tenth, ours and then the peer's.\n");
    puts("row                   ours     peer        ratio target            growth   peer");
    const char* separator = "";
    fputs("{", json);
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        bool is_wanted = argc < 3;
        for (int word = 2; word < argc; word++) {
            is_wanted |= strcmp(argv[word], rows[i].name) == 0;
        }
        if (is_wanted) {
            medians full = report(&rows[i]);
            fprintf(json, "%s\n  \"%s\": {\"ours\": %.4f, \"peer\": %.4f, \"unit\": \"%s\"}", separator,
                    rows[i].name, full.ours, full.peer, rows[i].unit);
            separator = ",";
        }
    }
    fputs("\n}\n", json);
    return fclose(json) == 0 ? 0 : 1;
}
