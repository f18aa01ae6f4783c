target_sources(pinion PRIVATE
    datagram.c gate.c handshake.c limits.c link.c lookup.c password.c pipe.c queue.c sim.c slot.c socket.c
    stream.c transport.c)
pinion_depend(libenet libsodium)
if(WIN32)
    target_link_libraries(pinion PRIVATE ws2_32 winmm) # for ENet
endif()
