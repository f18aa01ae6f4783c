// The games of one test case: its own, which is 0, and the peers that it starts. They reach each other with
// no socket.
#pragma once

#include "app/game.h"

enum {
    PNI_MOST_TEST_PEERS = 128
};

/// Starts as all zeros.
typedef struct pni_peers {
    struct {
        pn_game* game;
        bool is_cut_off;
    } items[1 + PNI_MOST_TEST_PEERS];
    int count;
    int current; ///< The one whose code runs.
} pni_peers;

/// Opens the next game, with a seed of its own, and makes it the current one.
pn_game* pni_peers_add(pni_peers* peers, pn_game_def def);

/// Makes that game the current one.
pn_game* pni_peers_enter(pni_peers* peers, int number);

/// A tick and a frame of each, in order, until the case's own has failed.
void pni_peers_step(pni_peers* peers);

/// Whether there are clients, and each that is not cut off has what its server has.
bool pni_peers_agree(const pni_peers* peers, pn_error* error);

/// Closes them all, the case's own last.
void pni_peers_close(pni_peers* peers);
