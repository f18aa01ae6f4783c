// What a peer may cost. The sizes of packets are in transport.h.
#pragma once

#include "base/memory.h"

enum {
    // A client that sends more than this is dropped with PN_NET_FLOODED.
    PNI_MAX_PACKET_RATE = 2500,                   ///< A second.
    PNI_MAX_BYTE_RATE = 1536 * 1024,              ///< A second.
    PNI_MAX_DATAGRAM_RATE = 5000,                 ///< A second, with those that hold no packet.
    PNI_BURST_SECONDS = 4,                        ///< So many seconds' worth may come at once.
    PNI_MAX_UNREAD_FROM_CLIENT = 2 * 1024 * 1024, ///< Bytes of reliable packets between two polls.

    // A side that falls further behind than this is dropped with PN_NET_TIMED_OUT.
    PNI_MAX_BACKLOG = 8 * 1024 * 1024,             ///< Bytes of reliable packets that it has yet to take.
    PNI_MAX_UNREAD_FROM_SERVER = 16 * 1024 * 1024, ///< Bytes of reliable packets between two polls.

    /// Packets from one peer between two polls. At that many, the older half is lost.
    PNI_MAX_UNREAD_UNRELIABLE = 512,

    // A stranger is connected, but has no place.
    PNI_MAX_STRANGERS = 64, ///< A further one ousts the oldest.
    PNI_MAX_STRANGERS_PER_ADDRESS = 8,
    PNI_MAX_FROM_STRANGER = 256, ///< Bytes in a message.
    PNI_STRANGER_SECONDS = 5,    ///< Or the timeout, if that is shorter.

    /// Or a quarter of the places, if that is more. This machine may take them all.
    PNI_PLACES_PER_ADDRESS = 8,

    PNI_FREE_GUESSES = 5,       ///< Wrong passwords from one address, before it must wait.
    PNI_SECONDS_PER_GUESS = 10, ///< From then on.
    PNI_MAX_GUESSERS = 1024,    ///< Addresses that are remembered.
};

/// Holds a flow to a rate. Starts as all zeros.
typedef struct pni_meter {
    double paid_until;
} pni_meter;

/// False when the flow is more than PNI_BURST_SECONDS ahead of `rate`.
bool pni_meter_take(pni_meter* meter, double amount, double rate, double now);

typedef struct pni_guesser {
    uint32_t address;
    double forgiven_at;
} pni_guesser;

/// Starts as all zeros.
typedef PNI_ARRAY(pni_guesser) pni_guessers;

bool pni_may_guess(const pni_guessers* guessers, uint32_t address, double now);
void pni_count_wrong_guess(pni_guessers* guessers, uint32_t address, double now);
