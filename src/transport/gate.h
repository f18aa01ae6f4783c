// Which datagrams reach ENet, and so which strangers get a slot.
#pragma once

#include <enet/enet.h>

/// For `ENetHost.intercept`.
int pni_gate_intercept(ENetHost* host, ENetEvent* event);
