#include "transport/stream.h"

#include <string.h>

static void append(pni_wire_queue* bytes, const void* data, size_t size)
{
    if (size > 0) {
        pni_reserve(*bytes, bytes->count + size);
        memcpy(bytes->items + bytes->count, data, size);
        bytes->count += size;
    }
}

// Waiting until half is spent keeps the cost of the moves in proportion.
static void forget_spent(pni_wire_queue* bytes, size_t* start)
{
    if (*start == bytes->count) {
        pni_wire_queue_clear(bytes);
        *start = 0;
    } else if (*start > bytes->count / 2) {
        bytes->count -= *start;
        memmove(bytes->items, bytes->items + *start, bytes->count);
        *start = 0;
    }
}

void pni_stream_write(pni_stream* stream, const pni_wire_message* message)
{
    size_t size = message->size;
    uint8_t header[PNI_STREAM_HEADER] = {(uint8_t)message->kind, (uint8_t)size, (uint8_t)(size >> 8),
                                         (uint8_t)(size >> 16)};
    append(&stream->unsent, header, sizeof header);
    append(&stream->unsent, message->data, size);
}

static void forget_oldest(pni_stream* stream)
{
    enet_packet_destroy(stream->under_way[stream->oldest]);
    stream->oldest = (stream->oldest + 1) % PNI_STREAM_WINDOW;
    stream->under_way_count--;
}

static bool send_piece(pni_stream* stream, ENetPeer* peer)
{
    size_t size = PNI_MIN(pni_stream_backlog(stream), PNI_MAX_UNRELIABLE);
    ENetPacket* piece =
        enet_packet_create(stream->unsent.items + stream->unsent_start, size, ENET_PACKET_FLAG_RELIABLE);
    if (!piece || enet_peer_send(peer, 0, piece) < 0) {
        enet_packet_destroy(piece);
        return false;
    }
    // ENet gives up its reference when the piece is acknowledged, and this one is there to see that.
    piece->referenceCount++;
    stream->under_way[(stream->oldest + stream->under_way_count++) % PNI_STREAM_WINDOW] = piece;
    stream->unsent_start += size;
    return true;
}

void pni_stream_pump(pni_stream* stream, ENetPeer* peer)
{
    while (stream->under_way_count > 0 && stream->under_way[stream->oldest]->referenceCount == 1) {
        forget_oldest(stream);
    }
    while (pni_stream_backlog(stream) > 0 && stream->under_way_count < PNI_STREAM_WINDOW &&
           send_piece(stream, peer)) {
    }
    forget_spent(&stream->unsent, &stream->unsent_start);
}

size_t pni_stream_backlog(const pni_stream* stream)
{
    return stream->unsent.count - stream->unsent_start;
}

bool pni_stream_is_delivered(const pni_stream* stream)
{
    return stream->under_way_count == 0 && pni_stream_backlog(stream) == 0;
}

void pni_stream_add_piece(pni_stream* stream, const ENetPacket* piece)
{
    append(&stream->unread, piece->data, piece->dataLength);
}

bool pni_stream_read(pni_stream* stream, size_t limit, pni_wire_message* message)
{
    forget_spent(&stream->unread, &stream->unread_start);
    size_t available = stream->unread.count - stream->unread_start;
    if (available < PNI_STREAM_HEADER) {
        return false;
    }
    const uint8_t* header = (const uint8_t*)stream->unread.items + stream->unread_start;
    *message =
        (pni_wire_message){header[0], NULL, header[1] | (size_t)header[2] << 8 | (size_t)header[3] << 16};
    if (message->size > limit) {
        return true;
    }
    if (available - PNI_STREAM_HEADER < message->size) {
        return false;
    }
    message->data = header + PNI_STREAM_HEADER;
    stream->unread_start += PNI_STREAM_HEADER + message->size;
    return true;
}

void pni_stream_free(pni_stream* stream)
{
    while (stream->under_way_count > 0) {
        forget_oldest(stream);
    }
    free(stream->unsent.items);
    free(stream->unread.items);
}
