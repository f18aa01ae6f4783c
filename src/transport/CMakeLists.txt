target_sources(pinion PRIVATE handshake.c limits.c link.c password.c pipe.c queue.c sim.c transport.c)
target_sources(pinion PRIVATE datagram.c gate.c lookup.c slot.c socket.c stream.c)
pinion_depend(libenet libsodium)
