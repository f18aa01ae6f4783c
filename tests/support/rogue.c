#include "support/rogue.h"

#include <math.h>

static pni_transport_def def_for(const pn_world* world)
{
    const pni_net* net = pni_net_of(world);
    return (pni_transport_def){
        .in_process = true, .game = net->game, .schema = net->schema.hash, .max_peers = 1, .timeout = 5};
}

rogue* rogue_connect(const pn_world* server)
{
    rogue* self = pni_alloc(sizeof *self);
    pni_transport_def def = def_for(server);
    self->transport = pni_transport_connect(&def, pni_net_of(server)->transport);
    return self;
}

// The world sets out to join nobody, and is then given a transport that leads here.
rogue* rogue_serve(pn_world* client)
{
    pn_net_def settings = pn_net_defaults(client);
    assert_true(pn_net_join_world(client, client, &settings, NULL));
    rogue* self = pni_alloc(sizeof *self);
    pni_transport_def def = def_for(client);
    self->transport = pni_transport_listen(&def, &(pn_error){0});
    pni_transport_close(pni_net_of(client)->transport);
    pni_net_of(client)->transport = pni_transport_connect(&def, self->transport);
    return self;
}

static void forget_packets(rogue* self)
{
    while (self->heard.count > 0) {
        free(self->heard.items[--self->heard.count].data);
    }
}

void rogue_free(rogue* self)
{
    pni_transport_close(self->transport);
    forget_packets(self);
    free(self->heard.items);
    free(self->packet.data);
    free(self->habits.lengths.items);
    free(self);
}

static void hear_packet(rogue* self, const pni_arrival* arrival)
{
    pni_push(self->heard,
             ((pni_bytes){memcpy(pni_alloc(arrival->size), arrival->data, arrival->size), arrival->size}));
    pni_bit_reader reader = pni_bits_of(arrival->data, arrival->size);
    uint64_t kind = pni_get(&reader, PNI_KIND_BITS);
    int32_t tick = pni_get_tick(&reader);
    if (kind == PNI_SCENE) {
        self->scene_tick = tick;
    } else if (kind == PNI_SNAPSHOT) {
        self->sequence = (uint16_t)pni_get(&reader, PNI_SHORT_BITS);
    }
}

static void hear(void* context, const pni_arrival* arrival)
{
    rogue* self = context;
    if (arrival->kind == PNI_ARRIVED_PEER) {
        self->peer = arrival->peer;
    } else if (arrival->kind == PNI_ARRIVED_FAREWELL) {
        self->has_parted = true;
        self->reason = arrival->reason;
    } else {
        hear_packet(self, arrival);
    }
}

void rogue_poll(rogue* self)
{
    forget_packets(self);
    pni_transport_poll(self->transport, (double)self->ticks++ / 60, hear, self);
}

pni_bit_writer* rogue_begin(rogue* self, unsigned kind)
{
    self->packet.bits = 0;
    pni_put(&self->packet, kind, PNI_KIND_BITS);
    return &self->packet;
}

void rogue_send_bytes(rogue* self, const void* data, size_t size)
{
    pni_transport_send(self->transport, self->peer, data, size, true);
}

void rogue_send(rogue* self)
{
    rogue_send_bytes(self, self->packet.data, pni_written(&self->packet));
}

pni_bit_writer* rogue_begin_message(rogue* self, int32_t tick, const char* name)
{
    pni_bit_writer* packet = rogue_begin(self, PNI_MESSAGE);
    if (tick) {
        pni_put_tick(packet, tick);
    }
    pni_put_text(packet, name);
    return packet;
}

// Payloads

static void put_tag(pni_bit_writer* packet, pni_tag tag)
{
    pni_put(packet, tag, PNI_TAG_BITS);
}

static void put_double(pni_bit_writer* packet, double number)
{
    uint64_t word;
    memcpy(&word, &number, sizeof word);
    put_tag(packet, PNI_TAG_DOUBLE);
    pni_put_wide(packet, word);
}

static void put_only_key(pni_bit_writer* packet, const char* key)
{
    put_tag(packet, PNI_TAG_OBJECT);
    pni_put_number(packet, 1, 0);
    pni_put_text(packet, key);
}

static void unknown_tag(pni_bit_writer* packet)
{
    pni_put(packet, 15, PNI_TAG_BITS);
}

static void float_that_is_nan(pni_bit_writer* packet)
{
    put_tag(packet, PNI_TAG_FLOAT);
    pni_put_real(packet, NAN);
}

static void double_that_is_nan(pni_bit_writer* packet)
{
    put_double(packet, NAN);
}

static void vector_with_nan(pni_bit_writer* packet)
{
    put_tag(packet, PNI_TAG_VECTOR);
    pni_put(packet, false, 1);
    pni_put_real(packet, 1);
    pni_put_real(packet, NAN);
}

static void nan_as_a_file_spells_it(pni_bit_writer* packet)
{
    put_only_key(packet, PNI_NUMBER_KEY);
    put_tag(packet, PNI_TAG_TEXT);
    pni_put_text(packet, "nan");
}

static void vector_too_long_for_floats(pni_bit_writer* packet)
{
    put_only_key(packet, PNI_VECTOR_KEY);
    put_tag(packet, PNI_TAG_LIST);
    pni_put_number(packet, 2, 0);
    put_double(packet, 1e300);
    put_double(packet, 0);
}

static void entity_by_its_number(pni_bit_writer* packet)
{
    put_only_key(packet, PNI_ACTOR_KEY);
    put_tag(packet, PNI_TAG_INTEGER);
    pni_put_wide(packet, 2);
}

static void integer_of_127_bits(pni_bit_writer* packet)
{
    put_tag(packet, PNI_TAG_INTEGER);
    pni_put(packet, 127, 7);
    for (int i = 0; i < 127; i++) {
        pni_put(packet, 1, 1);
    }
}

static void list_without_its_items(pni_bit_writer* packet)
{
    put_tag(packet, PNI_TAG_LIST);
    pni_put_number(packet, UINT32_MAX, 0);
}

static void text_without_its_bytes(pni_bit_writer* packet)
{
    put_tag(packet, PNI_TAG_TEXT);
    pni_put_number(packet, UINT32_MAX, 3);
}

static void key_with_a_zero_byte(pni_bit_writer* packet)
{
    put_tag(packet, PNI_TAG_OBJECT);
    pni_put_number(packet, 1, 0);
    pni_put_bytes(packet, "a\0b", 3);
    put_tag(packet, PNI_TAG_YES);
}

static void lists_nested_too_deep(pni_bit_writer* packet)
{
    for (int i = 0; i <= PNI_MAX_NET_DEPTH; i++) {
        put_tag(packet, PNI_TAG_LIST);
        pni_put_number(packet, 1, 0);
    }
    put_tag(packet, PNI_TAG_YES);
}

void (*const rogue_bad_payloads[])(pni_bit_writer* packet) = {
    unknown_tag,
    float_that_is_nan,
    double_that_is_nan,
    vector_with_nan,
    nan_as_a_file_spells_it,
    vector_too_long_for_floats,
    entity_by_its_number,
    integer_of_127_bits,
    list_without_its_items,
    text_without_its_bytes,
    key_with_a_zero_byte,
    lists_nested_too_deep,
    NULL,
};

const char rogue_finite[] = "function Finite(value)\n"
                            "  if type(value) == 'table' and not getmetatable(value) then\n"
                            "    for key, item in pairs(value) do\n"
                            "      if not (Finite(key) and Finite(item)) then return false end\n"
                            "    end\n"
                            "  elseif type(value) == 'userdata' then\n"
                            "    local text = tostring(value):match('^%(.*%)$') or ''\n"
                            "    return not (text:find('nan') or text:find('inf'))\n"
                            "  end\n"
                            "  return type(value) ~= 'number' or value - value == 0\n"
                            "end\n";
