#include "transport/handshake.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

// Numbers are sent with their lowest byte first.
typedef struct hello {
    uint8_t version[4], game[8], schema[8];
} hello;

typedef struct stretch {
    pni_challenge challenge;
    pni_key key;
    bool has_worked;
} stretch;

static void write_number(uint8_t* bytes, size_t size, uint64_t number)
{
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(number >> 8 * i);
    }
}

static uint64_t read_number(const uint8_t* bytes, size_t size)
{
    uint64_t number = 0;
    while (size > 0) {
        number = number << 8 | bytes[--size];
    }
    return number;
}

static pni_door* door_of(const pni_link* link)
{
    return link->in_process ? &link->transport->pipe_door : &link->transport->socket_door;
}

static void enter(pni_link* link)
{
    link->stage = PNI_LINK_IN;
    link->heard_at = pni_link_clock(link);
    pni_wire_queue_push(&link->inbox, &(pni_wire_message){PNI_WIRE_WELCOME});
}

bool pni_handshake_prepare(pni_transport* transport, const char* password)
{
    transport->has_password = password && *password;
    if (!transport->has_password) {
        return true;
    }
    char* composed = pni_compose(password); // keyboards differ in how they type an accent
    transport->pipe_door.key = transport->socket_door.key = pni_key_of(composed, transport->def.game);
    free(composed);
    pni_challenge_make(&transport->salted);
    bool has_listeners = transport->is_server && !transport->def.in_process;
    return !has_listeners || pni_key_stretch(&transport->socket_door.key, &transport->salted);
}

double pni_stranger_seconds(const pni_transport* transport)
{
    return PNI_MIN(transport->def.timeout, PNI_STRANGER_SECONDS);
}

// The server's side

static bool refuse_if_full(pni_link* link)
{
    const pni_transport* transport = link->transport;
    int playing = 0;
    int housemates = 0;
    for (size_t i = 0; i < transport->peers.count; i++) {
        const pni_link* peer = transport->peers.items[i];
        playing += !peer->has_ended;
        housemates += !peer->has_ended && peer->address == link->address;
    }
    int share = PNI_MAX(PNI_PLACES_PER_ADDRESS, transport->def.max_peers / 4);
    if (playing >= transport->def.max_peers) {
        pni_link_end(link, PN_NET_FULL, NULL);
    } else if (housemates >= share && !pni_is_loopback(link->address)) {
        pni_link_end(link, PN_NET_FULL, "too many players have this address");
    }
    return link->has_ended;
}

// A peer that has left keeps its place until the game has heard so, or the game would count too many.
static void seat(pni_link* link)
{
    link->stage = PNI_LINK_PASSED;
    if (!refuse_if_full(link) && link->transport->peers.count < (size_t)link->transport->def.max_peers) {
        pni_link_make_peer(link);
        enter(link);
        pni_link_send(link, PNI_WIRE_WELCOME, NULL, 0);
    }
}

static void send_challenge(pni_link* link)
{
    pni_challenge_make(&link->challenge);
    memcpy(link->challenge.salt, link->transport->salted.salt, sizeof link->challenge.salt);
    link->stage = PNI_LINK_CHALLENGED;
    pni_link_send(link, PNI_WIRE_CHALLENGE, &link->challenge, sizeof link->challenge);
}

static void refuse_version(pni_link* link, uint64_t version)
{
    char text[PNI_MAX_FAREWELL];
    snprintf(text, sizeof text,
             "the server speaks version %d of Pinion's protocol, and the client version %u",
             PNI_PROTOCOL_VERSION, (unsigned)version);
    pni_link_end(link, PN_NET_DIFFERENT_SCHEMA, text);
}

static bool hear_hello(pni_link* link, const pni_wire_message* message)
{
    const pni_transport* transport = link->transport;
    hello said = {0};
    if (message->size < sizeof said.version) {
        return false;
    }
    memcpy(&said, message->data, PNI_MIN(message->size, sizeof said));
    uint64_t version = read_number(said.version, sizeof said.version);
    if (version != PNI_PROTOCOL_VERSION) {
        refuse_version(link, version);
    } else if (message->size != sizeof said) {
        return false;
    } else if (read_number(said.game, sizeof said.game) != transport->def.game) {
        pni_link_end(link, PN_NET_DIFFERENT_GAME, NULL);
    } else if (read_number(said.schema, sizeof said.schema) != transport->def.schema) {
        pni_link_end(link, PN_NET_DIFFERENT_SCHEMA, NULL);
    } else if (!transport->has_password) {
        seat(link);
    } else if (!refuse_if_full(link)) {
        send_challenge(link);
    }
    return true;
}

// Guesses are counted here and not at the hello, so that it is no help to hold many challenges at once.
static void hear_response(pni_link* link, const pni_key* response)
{
    pni_door* door = door_of(link);
    double now = pni_link_clock(link);
    if (!pni_may_guess(&door->guessers, link->address, now)) {
        pni_link_end(link, PN_NET_TOO_MANY_GUESSES, NULL);
    } else if (!pni_challenge_check(&link->challenge, &door->key, response)) {
        pni_count_wrong_guess(&door->guessers, link->address, now);
        pni_link_end(link, PN_NET_WRONG_PASSWORD, NULL);
    } else {
        seat(link);
    }
}

static bool receive_on_server(pni_link* link, const pni_wire_message* message)
{
    if (link->stage == PNI_LINK_GREETING && message->kind == PNI_WIRE_HELLO) {
        return hear_hello(link, message);
    }
    if (link->stage == PNI_LINK_CHALLENGED && message->kind == PNI_WIRE_RESPONSE &&
        message->size == sizeof(pni_key)) {
        hear_response(link, message->data);
        return true;
    }
    return false;
}

static void advance_on_server(pni_link* link, double now)
{
    bool has_passed = link->stage == PNI_LINK_PASSED;
    if (now - link->opened_at > pni_stranger_seconds(link->transport)) {
        pni_link_end(link, has_passed ? PN_NET_FULL : PN_NET_TIMED_OUT, NULL);
    } else if (has_passed) {
        seat(link);
    }
}

// The client's side

void pni_handshake_greet(pni_link* link)
{
    hello said;
    write_number(said.version, sizeof said.version, PNI_PROTOCOL_VERSION);
    write_number(said.game, sizeof said.game, link->transport->def.game);
    write_number(said.schema, sizeof said.schema, link->transport->def.schema);
    pni_link_send(link, PNI_WIRE_HELLO, &said, sizeof said);
}

static void respond(pni_link* link, const pni_key* key)
{
    pni_key response = pni_challenge_answer(&link->challenge, key);
    link->stage = PNI_LINK_PASSED;
    pni_link_send(link, PNI_WIRE_RESPONSE, &response, sizeof response);
}

static void stretch_key(void* data)
{
    stretch* work = data;
    work->has_worked = pni_key_stretch(&work->key, &work->challenge);
}

static void hear_challenge(pni_link* link, const pni_challenge* challenge)
{
    link->challenge = *challenge;
    link->stage = PNI_LINK_CHALLENGED;
    if (!link->transport->has_password) {
        pni_link_end(link, PN_NET_WRONG_PASSWORD, "the server needs a password");
    } else if (link->in_process) {
        respond(link, &door_of(link)->key);
    } else {
        link->stretching =
            pni_task_start(stretch_key, &(stretch){*challenge, door_of(link)->key}, sizeof(stretch));
    }
}

static bool receive_on_client(pni_link* link, const pni_wire_message* message)
{
    bool is_greeting = link->stage == PNI_LINK_GREETING;
    if (is_greeting && message->kind == PNI_WIRE_CHALLENGE && message->size == sizeof(pni_challenge)) {
        hear_challenge(link, message->data);
        return true;
    }
    if ((is_greeting || link->stage == PNI_LINK_PASSED) && message->kind == PNI_WIRE_WELCOME) {
        enter(link);
        return true;
    }
    return false;
}

static void advance_on_client(pni_link* link, double now)
{
    if (now - link->opened_at > link->transport->def.timeout) {
        pni_link_cut(link, PN_NET_NO_ANSWER, NULL);
    } else if (link->stage == PNI_LINK_CHALLENGED) {
        const stretch* work = link->stretching ? pni_task_result(link->stretching) : &(stretch){0};
        if (work && work->has_worked) {
            respond(link, &work->key);
        } else if (work) {
            pni_link_end(link, PN_NET_NO_ANSWER, "there is too little memory to answer for the password");
        }
    }
}

bool pni_handshake_receive(pni_link* link, const pni_wire_message* message)
{
    return link->transport->is_server ? receive_on_server(link, message) : receive_on_client(link, message);
}

void pni_handshake_advance(pni_link* link, double now)
{
    if (link->stage == PNI_LINK_IN || link->has_ended) {
        return;
    }
    if (link->transport->is_server) {
        advance_on_server(link, now);
    } else {
        advance_on_client(link, now);
    }
}
