// A look at each datagram before ENet has it, which turns away what this layer never sends.
//
// ENet's own limits count only the bytes of packets. They miss the 128 KiB that one fragment can claim for
// its bookkeeping, and any number of empty packets that wait for an earlier one.
#pragma once

#include "pinion/base.h"

#include <enet/enet.h>

enum {
    PNI_MAX_DATAGRAM = 1192, ///< Bytes. ENet would cut up a packet within 28 of this.
};

typedef struct pni_datagram {
    ENetPeer* sender;    ///< NULL if it asks to connect.
    uint32_t connect_id; ///< The same each time that request is repeated.
} pni_datagram;

/// Reads the one that `host` has just received. False if it is to be ignored.
bool pni_datagram_read(const ENetHost* host, pni_datagram* datagram);
