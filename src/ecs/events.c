// Typed events: their listeners, and the record of the last tick.
#include "ecs/field.h"
#include "ecs/storage.h"

typedef struct listener {
    pn_listener id;
    pn_listener_fn* hear; // NULL once it has been removed
    void* context;
    bool of_scene;
} listener;

typedef struct batch {
    PNI_ARRAY(char) bytes;
    size_t count;
} batch;

typedef struct pni_channel {
    const pn_type* type;
    PNI_ARRAY(listener) listeners;
    batch this_tick, last_tick;
} pni_channel;

static pni_channel* find_channel(const pn_world* world, const pn_type* type)
{
    for (size_t i = 0; i < world->events.channels.count; i++) {
        if (world->events.channels.items[i]->type == type) {
            return world->events.channels.items[i];
        }
    }
    return NULL;
}

bool pni_event_is_heard(const pn_world* world, const pn_type* type)
{
    const pni_channel* channel = find_channel(world, type);
    return channel && channel->listeners.count > 0;
}

static pni_channel* channel_for(pn_world* world, const pn_type* type)
{
    pni_channel* channel = find_channel(world, type);
    if (!channel) {
        pni_type_check(type);
        channel = pni_alloc(sizeof *channel);
        channel->type = type;
        pni_push(world->events.channels, channel);
    }
    return channel;
}

void pn_event_register(pn_world* world, const pn_type* type)
{
    channel_for(world, type);
}

const pn_type* pni_event_type_at(const pn_world* world, size_t index)
{
    return index < world->events.channels.count ? world->events.channels.items[index]->type : NULL;
}

const pn_type* pni_event_type_named(const pn_world* world, const char* name)
{
    for (size_t i = 0; i < world->events.channels.count; i++) {
        const pn_type* type = world->events.channels.items[i]->type;
        if (type->name && strcmp(type->name, name) == 0) {
            return type;
        }
    }
    return NULL;
}

void pni_events_tap(pn_world* world, pni_event_tap_fn* tap, void* context)
{
    world->events.tap = tap;
    world->events.tap_context = context;
}

pn_listener pn_event_listen(pn_world* world, const pn_type* type, pn_listener_fn* hear, void* context)
{
    pni_channel* channel = channel_for(world, type);
    listener added = {++world->events.newest_listener, hear, context, world->scene_scope};
    pni_push(channel->listeners, added);
    return added.id;
}

// A send walks its list by index, so the lists keep their shape until none is running.
static void close_gaps(pni_event_hub* hub)
{
    if (hub->depth > 0 || !hub->has_gaps) {
        return;
    }
    hub->has_gaps = false;
    for (size_t i = 0; i < hub->channels.count; i++) {
        pni_channel* channel = hub->channels.items[i];
        size_t kept = 0;
        for (size_t j = 0; j < channel->listeners.count; j++) {
            if (channel->listeners.items[j].hear) {
                channel->listeners.items[kept++] = channel->listeners.items[j];
            }
        }
        channel->listeners.count = kept;
    }
}

static void remove_listeners(pni_event_hub* hub, pn_listener id, bool those_of_scene)
{
    for (size_t i = 0; i < hub->channels.count; i++) {
        pni_channel* channel = hub->channels.items[i];
        for (size_t j = 0; j < channel->listeners.count; j++) {
            listener* one = &channel->listeners.items[j];
            if (one->id == id || (those_of_scene && one->of_scene)) {
                one->hear = NULL;
                hub->has_gaps = true;
            }
        }
    }
    close_gaps(hub);
}

void pn_event_unlisten(pn_world* world, pn_listener id)
{
    remove_listeners(&world->events, id, false);
}

void pni_events_end_scene(pn_world* world)
{
    remove_listeners(&world->events, 0, true);
}

// Listeners that each send twice would take 2^32 calls to unwind if only the deepest sends were dropped.
static bool may_send(pn_world* world, const pn_type* type)
{
    pni_event_hub* hub = &world->events;
    if (hub->depth == PN_MAX_EVENT_DEPTH && !hub->overflowed) {
        hub->overflowed = true;
        pn_log(world, PN_LOG_FAULT, "event %s is dropped: listeners are sending events %d deep", type->name,
               PN_MAX_EVENT_DEPTH);
    }
    return !hub->overflowed && !world->stopped;
}

static void deliver(pn_world* world, const pni_channel* channel, const void* event)
{
    pni_event_hub* hub = &world->events;
    hub->depth++;
    size_t count = channel->listeners.count;
    for (size_t i = 0; i < count && !world->stopped; i++) {
        listener one = channel->listeners.items[i];
        if (one.hear) {
            one.hear(world, event, one.context);
        }
    }
    if (hub->tap && !world->stopped) {
        hub->tap(hub->tap_context, channel->type, event);
    }
    hub->overflowed &= --hub->depth > 0;
    close_gaps(hub);
}

// The batch takes over the event's text and lists.
static void keep(batch* events, const void* event, size_t size)
{
    size_t used = events->count++ * size;
    pni_reserve(events->bytes, used + PNI_MAX(size, 1));
    memcpy(events->bytes.items + used, event, size);
}

void pn_event_send(pn_world* world, const pn_type* type, const void* event)
{
    if (!may_send(world, type)) {
        return;
    }
    // Listeners get a copy of their own, since they may move both the original and the batch.
    void* copy = pni_duplicate(type, pni_resize(NULL, type->size), event);
    pni_channel* channel = channel_for(world, type);
    keep(&channel->this_tick, copy, type->size);
    deliver(world, channel, copy);
    free(copy);
}

pn_events pn_events_read(const pn_world* world, const pn_type* type)
{
    const pni_channel* channel = find_channel(world, type);
    return channel ? (pn_events){channel->last_tick.bytes.items, channel->last_tick.count} : (pn_events){0};
}

static void end_tick(pni_channel* channel)
{
    batch spent = channel->last_tick;
    for (size_t i = 0; i < spent.count; i++) {
        pn_struct_release(channel->type, spent.bytes.items + i * channel->type->size);
    }
    spent.count = 0;
    channel->last_tick = channel->this_tick;
    channel->this_tick = spent;
}

void pni_events_end_tick(pn_world* world)
{
    for (size_t i = 0; i < world->events.channels.count; i++) {
        end_tick(world->events.channels.items[i]);
    }
}

void pni_events_free(pn_world* world)
{
    for (size_t i = 0; i < world->events.channels.count; i++) {
        pni_channel* channel = world->events.channels.items[i];
        end_tick(channel); // once for each batch
        end_tick(channel);
        free(channel->this_tick.bytes.items);
        free(channel->last_tick.bytes.items);
        free(channel->listeners.items);
        free(channel);
    }
    free(world->events.channels.items);
}
