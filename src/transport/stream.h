// Reliable messages over ENet, as a stream of bytes that is cut into pieces of one datagram.
//
// ENet's own fragments are not used, since it allocates whatever a fragment claims to need.
#pragma once

#include "transport/queue.h"

#include <enet/enet.h>

enum {
    PNI_STREAM_WINDOW = 64, ///< Pieces, counted from the oldest that is not acknowledged.
    PNI_STREAM_HEADER = 4,  ///< The kind in a byte, and the size in three with the lowest first.
};

/// Starts as all zeros.
typedef struct pni_stream {
    pni_wire_queue unsent, unread;
    size_t unsent_start, unread_start;
    ENetPacket* under_way[PNI_STREAM_WINDOW];
    size_t oldest, under_way_count;
} pni_stream;

void pni_stream_write(pni_stream* stream, const pni_wire_message* message);

/// Hands ENet as much as the window allows.
void pni_stream_pump(pni_stream* stream, ENetPeer* peer);

size_t pni_stream_backlog(const pni_stream* stream);

/// Whether all that was written has been acknowledged, as of the last pump.
bool pni_stream_is_delivered(const pni_stream* stream);

void pni_stream_add_piece(pni_stream* stream, const ENetPacket* piece);

/// The next whole message, good until the next call. One that claims more than `limit` bytes comes at once,
/// without data.
bool pni_stream_read(pni_stream* stream, size_t limit, pni_wire_message* message);

/// After ENet's peer has been reset.
void pni_stream_free(pni_stream* stream);
