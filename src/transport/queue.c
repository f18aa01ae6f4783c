#include "transport/queue.h"

#include <string.h>

enum {
    ALIGNMENT = 8,
    KEPT_CAPACITY = 256 * 1024,
};

typedef struct entry {
    pni_wire_kind kind;
    pni_peer_id peer;
    size_t size;
} entry;

static size_t room_for(size_t size)
{
    return sizeof(entry) + (size / ALIGNMENT + 1) * ALIGNMENT;
}

size_t pni_wire_queue_push(pni_wire_queue* queue, const pni_wire_message* message)
{
    size_t room = room_for(message->size);
    pni_reserve(*queue, queue->count + room);
    char* start = queue->items + queue->count;
    memcpy(start, &(entry){message->kind, message->peer, message->size}, sizeof(entry));
    if (message->size > 0) {
        memcpy(start + sizeof(entry), message->data, message->size);
    }
    start[sizeof(entry) + message->size] = '\0';
    queue->count += room;
    return room;
}

bool pni_wire_queue_next(const pni_wire_queue* queue, size_t* place, pni_wire_message* message)
{
    if (*place >= queue->count) {
        return false;
    }
    entry head;
    memcpy(&head, queue->items + *place, sizeof head);
    *message = (pni_wire_message){head.kind, queue->items + *place + sizeof head, head.size, head.peer};
    *place += room_for(head.size);
    return true;
}

void pni_wire_queue_thin(pni_wire_queue* queue, size_t count)
{
    size_t kept = 0;
    pni_wire_message message;
    for (size_t start = 0, end = 0; pni_wire_queue_next(queue, &end, &message); start = end) {
        if (message.kind == PNI_WIRE_UNRELIABLE && count > 0) {
            count--;
        } else {
            memmove(queue->items + kept, queue->items + start, end - start);
            kept += end - start;
        }
    }
    queue->count = kept;
}

void pni_wire_queue_clear(pni_wire_queue* queue)
{
    queue->count = 0;
    if (queue->capacity > KEPT_CAPACITY) {
        free(queue->items);
        *queue = (pni_wire_queue){0};
    }
}
