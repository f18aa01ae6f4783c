// The carrier between processes: UDP, through ENet.
#pragma once

#include "transport/link.h"

typedef struct pni_socket pni_socket;

/// Opens a link for each stranger. NULL on failure.
pni_socket* pni_socket_listen(pni_transport* transport, const char* address, int port, pn_error* error);

/// Tries to give a client's link a carrier until that link ends.
pni_socket* pni_socket_dial(pni_transport* transport, const char* name, int port);

/// Once all its links have ended. Waits for a moment while their last messages go out. Takes NULL.
void pni_socket_close(pni_socket* socket);

int pni_socket_port(const pni_socket* socket);

/// Receives, sends and minds the time.
void pni_socket_serve(pni_socket* socket);

void pni_socket_flush(pni_socket* socket);
