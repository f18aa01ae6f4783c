#include "transport/datagram.h"

#include "transport/stream.h"

#include <string.h>

static bool is_within_window(const ENetPeer* sender, const ENetProtocolCommandHeader* header)
{
    if (header->channelID >= sender->channelCount) {
        return false;
    }
    uint16_t ahead = (uint16_t)(ENET_NET_TO_HOST_16(header->reliableSequenceNumber) -
                                sender->channels[header->channelID].incomingReliableSequenceNumber);
    bool is_repeat = ahead > INT16_MAX;
    return ahead <= PNI_STREAM_WINDOW || is_repeat;
}

// With its payload. 0 if it is cut short or unwelcome.
static size_t read_command(const ENetPeer* sender, const uint8_t* bytes, size_t available,
                           ENetProtocol* command)
{
    *command = (ENetProtocol){0};
    memcpy(command, bytes, PNI_MIN(available, sizeof *command));
    size_t size = 0;
    switch (command->header.command & ENET_PROTOCOL_COMMAND_MASK) {
    case ENET_PROTOCOL_COMMAND_CONNECT:
        size = sender ? 0 : sizeof command->connect;
        break;
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
        if (sender && is_within_window(sender, &command->header)) {
            size = sizeof command->sendReliable + ENET_NET_TO_HOST_16(command->sendReliable.dataLength);
        }
        break;
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
        size = sizeof command->sendUnsequenced + ENET_NET_TO_HOST_16(command->sendUnsequenced.dataLength);
        break;
    case ENET_PROTOCOL_COMMAND_ACKNOWLEDGE:
    case ENET_PROTOCOL_COMMAND_VERIFY_CONNECT:
    case ENET_PROTOCOL_COMMAND_DISCONNECT:
    case ENET_PROTOCOL_COMMAND_PING:
    case ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT:
        size = enet_protocol_command_size(command->header.command);
        break;
    default:
        break;
    }
    return size <= available ? size : 0;
}

static bool are_commands_welcome(const ENetPeer* sender, const uint8_t* bytes, size_t available)
{
    for (int count = 0; available > 0; count++) {
        ENetProtocol command;
        size_t size = read_command(sender, bytes, available, &command);
        if (size == 0 || count == ENET_PROTOCOL_MAXIMUM_PACKET_COMMANDS) {
            return false;
        }
        bytes += size;
        available -= size;
    }
    return true;
}

static bool read_request(const uint8_t* bytes, size_t available, pni_datagram* datagram)
{
    ENetProtocol command;
    bool is_whole = read_command(NULL, bytes, available, &command) == available;
    *datagram = (pni_datagram){NULL, command.connect.connectID};
    return is_whole && (command.header.command & ENET_PROTOCOL_COMMAND_MASK) == ENET_PROTOCOL_COMMAND_CONNECT;
}

bool pni_datagram_read(const ENetHost* host, pni_datagram* datagram)
{
    const ENetAddress* from = &host->receivedAddress;
    size_t size = host->receivedDataLength;
    // Sending to port 0 fails, and ENet then skips the peers that were next.
    if (size <= sizeof(ENetProtocolHeader) || size > PNI_MAX_DATAGRAM || from->port == 0) {
        return false;
    }
    unsigned head = (unsigned)host->receivedData[0] << 8 | host->receivedData[1];
    if (head & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED) {
        return false;
    }
    size_t start = head & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME ? sizeof(ENetProtocolHeader)
                                                              : offsetof(ENetProtocolHeader, sentTime);
    size_t slot = head & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    if (slot == ENET_PROTOCOL_MAXIMUM_PEER_ID) {
        return read_request(host->receivedData + start, size - start, datagram);
    }
    if (slot >= host->peerCount) {
        return false;
    }
    ENetPeer* sender = &host->peers[slot];
    *datagram = (pni_datagram){sender};
    return sender->address.host == from->host && sender->address.port == from->port &&
           are_commands_welcome(sender, host->receivedData + start, size - start);
}
