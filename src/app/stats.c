#include "app/stats.h"

#include "base/json.h"
#include "base/system.h"
#include "ecs/world.h"
#include "lua/host.h"
#include "net/host.h"
#include "pinion/assets.h"
#include "render/renderer.h"

#include <math.h>
#include <stdio.h>

// The systems of all phases in their order, then NULL.
static const pni_timed_system* nth_system(const pn_world* world, size_t wanted)
{
    for (int phase = 0; phase < PNI_PHASE_COUNT; phase++) {
        for (size_t i = 0; pni_world_system(world, (pn_phase)phase, i); i++) {
            if (wanted-- == 0) {
                return pni_world_system(world, (pn_phase)phase, i);
            }
        }
    }
    return NULL;
}

static double mean_milliseconds(double seconds, int64_t frames)
{
    return round(seconds * 1e7 / (double)PNI_MAX(frames, 1)) / 1e4;
}

PN_PRINTF(2) static void append(pni_stats* stats, const char* format, ...)
{
    size_t used = strlen(stats->overlay);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(stats->overlay + used, sizeof stats->overlay - used, format, arguments);
    va_end(arguments);
}

static void append_systems(pni_stats* stats, const pn_world* world, int64_t frames)
{
    for (size_t i = 0; i < PNI_COUNT(stats->overlay_system_seconds) && nth_system(world, i); i++) {
        const pni_timed_system* timed = nth_system(world, i);
        double milliseconds = mean_milliseconds(timed->seconds - stats->overlay_system_seconds[i], frames);
        stats->overlay_system_seconds[i] = timed->seconds;
        if (milliseconds >= 0.005) {
            append(stats, "%.2f ms  %s\n", milliseconds, timed->system.name);
        }
    }
}

// The means since the game went online.
static void append_network(pni_stats* stats, const pn_world* world)
{
    const size_t most_lines = 6;
    double seconds = 0;
    const pni_net_costs* costs = pni_net_costs_of(world, &seconds);
    if (pn_net_role_of(world) == PN_NET_OFFLINE || seconds == 0) {
        return;
    }
    pn_net_stats counts = pn_net_stats_of(world);
    pn_player_info own = pn_net_player_info(world, pn_net_player(world));
    append(stats, "%.0f B/s out, %.0f in\n", (double)counts.bytes_sent / seconds,
           (double)counts.bytes_received / seconds);
    if (!pn_net_is_server(world)) {
        append(stats, "%.0f ms round trip, %.0f%% lost\n", own.round_trip * 1000, own.loss * 100);
    }
    for (size_t i = 0; i < PNI_MIN(costs->count, most_lines) && (double)costs->items[i].bytes >= seconds;
         i++) {
        append(stats, "%.0f B/s  %s\n", (double)costs->items[i].bytes / seconds, costs->items[i].name);
    }
}

const char* pni_stats_overlay(pni_stats* stats, const pn_world* world)
{
    double now = pni_now();
    if (now - stats->overlay_time < 0.5) {
        return stats->overlay;
    }
    int64_t frames = stats->frames - stats->overlay_frames;
    pn_render_stats counts = pn_render_stats_of(world);
    pn_asset_stats assets = pn_asset_stats_of(world);
    snprintf(stats->overlay, sizeof stats->overlay,
             "%.0f frames a second, %.2f ms\n%zu draw calls, %zu for shadows\n%zu instances, %zu culled\n%zu "
             "entities\n"
             "%zu MiB at peak, Lua %zu KiB\n%zu assets, %zu MiB\n%zu hits, %zu misses\n",
             (double)frames / (now - stats->overlay_time),
             mean_milliseconds(stats->busy_seconds - stats->overlay_busy_seconds, frames), counts.draw_calls,
             counts.shadow_draw_calls, counts.instances, counts.culled, pn_entity_count(world),
             pni_peak_memory() / PNI_MEBIBYTE, pni_lua_memory(world) / 1024, assets.live,
             assets.bytes / PNI_MEBIBYTE, assets.hits, assets.misses);
    append_network(stats, world);
    append_systems(stats, world, frames);
    stats->overlay_time = now;
    stats->overlay_frames = stats->frames;
    stats->overlay_busy_seconds = stats->busy_seconds;
    return stats->overlay;
}

static pni_value count_member(const char* key, size_t count)
{
    return (pni_value){.kind = PNI_INTEGER, .key = key, .integer = (int64_t)count};
}

static pni_value time_member(const char* key, double seconds, int64_t frames)
{
    return (pni_value){.kind = PNI_NUMBER, .key = key, .number = mean_milliseconds(seconds, frames)};
}

// Null for a game that has never been online.
static pni_value network_member(const pn_world* world, pni_arena* arena)
{
    double seconds = 0;
    const pni_net_costs* costs = pni_net_costs_of(world, &seconds);
    pn_net_stats counts = pn_net_stats_of(world);
    pni_values components = {0};
    for (size_t i = 0; i < costs->count; i++) {
        pni_push(components, count_member(costs->items[i].name, costs->items[i].bytes));
    }
    pni_value by_component = pni_values_finish(&components, PNI_OBJECT, arena);
    by_component.key = "bytes_by_component";
    const pni_value members[] = {
        {.kind = PNI_NUMBER, .key = "seconds", .number = round(seconds * 1000) / 1000},
        count_member("bytes_sent", counts.bytes_sent),
        count_member("bytes_received", counts.bytes_received),
        by_component,
        count_member("rewinds", counts.rewinds),
        count_member("corrections", counts.corrections),
    };
    pni_value network = {seconds > 0 ? PNI_OBJECT : PNI_NULL, .items = members,
                         .count = seconds > 0 ? PNI_COUNT(members) : 0};
    network = pni_value_copy(&network, arena);
    network.key = "network";
    return network;
}

void pni_stats_print(const pni_stats* stats, const pn_world* world)
{
    pni_arena arena = {0};
    PNI_ARRAY(pni_value) systems = {0};
    for (size_t i = 0; nth_system(world, i); i++) {
        const pni_timed_system* timed = nth_system(world, i);
        pni_push(systems, time_member(timed->system.name, timed->seconds, stats->frames));
    }
    pn_render_stats counts = pn_render_stats_of(world);
    pn_asset_stats cache = pn_asset_stats_of(world);
    const pni_value assets[] = {
        count_member("live", cache.live),   count_member("bytes", cache.bytes),
        count_member("hits", cache.hits),   count_member("misses", cache.misses),
        count_member("freed", cache.freed),
    };
    const pni_value members[] = {
        count_member("ticks", (size_t)pn_world_ticks(world)),
        count_member("frames", (size_t)stats->frames),
        time_member("frame_ms", stats->busy_seconds, stats->frames),
        {.kind = PNI_OBJECT, .key = "systems_ms", .items = systems.items, .count = systems.count},
        count_member("draw_calls", counts.draw_calls),
        count_member("shadow_draw_calls", counts.shadow_draw_calls),
        count_member("instances", counts.instances),
        count_member("culled", counts.culled),
        count_member("texture_bytes", counts.texture_bytes),
        {.kind = PNI_OBJECT, .key = "assets", .items = assets, .count = PNI_COUNT(assets)},
        count_member("entities", pn_entity_count(world)),
        count_member("peak_memory_bytes", pni_peak_memory()),
        count_member("lua_memory_bytes", pni_lua_memory(world)),
        network_member(world, &arena),
    };
    char* line =
        pni_json_write(&(pni_value){.kind = PNI_OBJECT, .items = members, .count = PNI_COUNT(members)});
    fprintf(stderr, "%s\n", line);
    free(line);
    free(systems.items);
    pni_arena_free(&arena);
}
