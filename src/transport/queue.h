// The messages that two transports exchange, and a queue that holds them end to end in one block.
#pragma once

#include "base/memory.h"
#include "transport/transport.h"

/// These numbers are sent. The first two messages must stay as they are in every version of the protocol.
typedef enum pni_wire_kind {
    PNI_WIRE_HELLO,     ///< The version in 4 bytes, then what that version needs.
    PNI_WIRE_FAREWELL,  ///< The reason in a byte, then text.
    PNI_WIRE_CHALLENGE, ///< A pni_challenge.
    PNI_WIRE_RESPONSE,  ///< A pni_key.
    PNI_WIRE_WELCOME,
    PNI_WIRE_RELIABLE,
    PNI_WIRE_UNRELIABLE, ///< The only one that may be lost.
} pni_wire_kind;

typedef struct pni_wire_message {
    pni_wire_kind kind;
    const void* data;
    size_t size;
    pni_peer_id peer; ///< Only on its way to the game.
} pni_wire_message;

/// Starts as all zeros.
typedef PNI_ARRAY(char) pni_wire_queue;

/// Returns the bytes that it takes there.
size_t pni_wire_queue_push(pni_wire_queue* queue, const pni_wire_message* message);

/// Start `place` at 0. The data is borrowed, and a zero follows it.
bool pni_wire_queue_next(const pni_wire_queue* queue, size_t* place, pni_wire_message* message);

/// Removes the oldest `count` of the unreliable messages.
void pni_wire_queue_thin(pni_wire_queue* queue, size_t count);

/// Keeps its memory, unless that is a lot.
void pni_wire_queue_clear(pni_wire_queue* queue);
