// What a server cannot do to a client.
#include "base/numbers.h"
#include "net/client.h"
#include "support/rogue.h"

#include <float.h>
#include <math.h>
#include <sys/inotify.h>
#include <unistd.h>

enum {
    SCENE_TICK = 10
};

// The real server only lends its schema.
static pn_world* start_game(lan* self)
{
    lan_script(self, "Bag",
               "Bag = { replicated = { 'item', 'other' } } heard = 0\n"
               "Net.OnDisconnect(function(reason) why = reason end)\n"
               "Net.On('m', function() heard = heard + 1 end)\n"
               "function Bag:OnInput() end");
    lan_template(
        self, "Thing",
        "{'components': {'Bag': {}}, 'children': [{'name': 'a', 'components': {'Replicated': {}}}]}");
    lan_scene(self, "main",
              "{'name': 'hero', 'components': {'Replicated': {'authority': 'client'}, 'Bag': {}}},"
              "{'name': 'a', 'transform': {}, 'components': {'Replicated': {}, 'Bag': {}, 'Label': {}}}");
    lan_host(self, NULL);
    return self->clients[self->count++] = lan_world(self);
}

static void step(pn_world* client, rogue* host, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        pn_world_tick(client);
        rogue_poll(host);
    }
}

static rogue* accept_client(pn_world* client)
{
    rogue* host = rogue_serve(client);
    while (!host->peer) {
        assert_in_range(host->ticks, 0, 10);
        step(client, host, 1);
    }
    return host;
}

typedef struct welcome {
    uint32_t number, slot, interval;
    float precision, angle_precision;
} welcome;

static const welcome usual = {1, 1, 1, 0.002f, 0.1f};

static void write_welcome(rogue* host, welcome terms)
{
    pni_bit_writer* packet = rogue_begin(host, PNI_WELCOME);
    pni_put_number(packet, terms.number, 0);
    pni_put_number(packet, terms.slot, 0);
    pni_put_number(packet, terms.interval, 0);
    pni_put_real(packet, terms.precision);
    pni_put_real(packet, terms.angle_precision);
}

static pni_bit_writer* begin_timed(rogue* host, pni_packet_kind kind, int32_t tick)
{
    pni_put_tick(rogue_begin(host, kind), tick);
    return &host->packet;
}

static void end_entries(rogue* host)
{
    pni_put(&host->packet, 0, 2);
}

static void write_scene(rogue* host, const char* name)
{
    pni_put_text(begin_timed(host, PNI_SCENE, SCENE_TICK), name);
    end_entries(host);
}

static rogue* take_in(pn_world* client, const char* scene)
{
    rogue* host = accept_client(client);
    write_welcome(host, usual);
    rogue_send(host);
    write_scene(host, scene);
    rogue_send(host);
    step(client, host, 1);
    return host;
}

// With an echo, so that the client predicts.
static void begin_snapshot(const lan* self, rogue* host, int32_t tick, uint16_t sequence)
{
    pni_bit_writer* packet = begin_timed(host, PNI_SNAPSHOT, tick);
    pni_put(packet, sequence, PNI_SHORT_BITS);
    pni_put(packet, true, 1);
    pni_put(packet, (uint16_t)(host->ticks - 2), PNI_SHORT_BITS);
    pni_put_number(packet, 0, 0);
    pni_put(packet, 0, 2);
    pni_habits_reset(&host->habits, &pni_net_of(self->server)->schema);
}

// Each starts from the first id again. A delta has an age.
static void put_lead(rogue* host, uint32_t id, pni_entry_form form, uint32_t age)
{
    pni_put(&host->packet, 2, 2);
    pni_put_number(&host->packet, id - 1, 0);
    pni_put(&host->packet, 2 * (uint64_t)form, 3);
    if (form == PNI_DELTA) {
        pni_put_number(&host->packet, age, PNI_AGE_ORDER);
        pni_put_number(&host->packet, 0, 1);
    }
}

static void put_whole(rogue* host, uint32_t id, pni_state* state)
{
    put_lead(host, id, PNI_WHOLE, 0);
    pni_put_state(&host->packet, state, &(pni_base){0}, &host->habits);
    pni_state_release(state);
}

static void assert_ended(const lan* self, pn_world* client, rogue* host, const char* reason)
{
    for (int tick = 0; tick < 80 && pn_net_role_of(client) != PN_NET_OFFLINE; tick++) {
        step(client, host, 1);
    }
    char* check = pni_format("assert(why == '%s', why) why = nil", reason);
    lan_run(self, client, check);
    free(check);
    rogue_free(host);
}

static void assert_refused(const lan* self, pn_world* client, rogue* host)
{
    rogue_send(host);
    assert_ended(self, client, host, "nonsense");
}

// States

static pni_net_kind* kind_named(const lan* self, const char* name)
{
    pni_net_kind** kind = pni_net_of(self->server)->schema.kinds.items;
    while (strcmp((*kind)->name, name) != 0) {
        kind++;
    }
    return *kind;
}

// With the words of its defaults, and no bytes.
static pni_draft* begin_draft(const lan* self, pni_net_kind* kind, bool is_exact)
{
    pni_draft* draft = &pni_net_of(self->server)->draft;
    pni_draft_begin(draft, kind, kind->kind ? kind->name : "", is_exact, true);
    memcpy(draft->words, kind->blanks[is_exact]->words, kind->word_count * sizeof(uint32_t));
    return draft;
}

static pni_state* state_with(const lan* self, pni_piece* piece, size_t copies)
{
    pni_piece* pieces[PNI_MAX_PIECES];
    for (size_t i = 0; i < copies; i++) {
        pieces[i] = i == 0 ? piece : pni_piece_share(piece);
    }
    pieces[copies] = pni_piece_share(kind_named(self, "actor")->blanks[piece->is_exact]);
    return pni_state_make(pieces, copies + 1, NULL);
}

// With `bytes`, the word is their number.
static pni_piece* piece_with(const lan* self, const char* name, const char* field, uint32_t word,
                             const void* bytes)
{
    pni_draft* draft = begin_draft(self, kind_named(self, name), true);
    const pni_column* column = draft->kind->columns.items;
    while (strcmp(column->name, field) != 0) {
        column++;
    }
    draft->words[column->word] = word;
    pni_draft_add_bytes(draft, bytes, bytes ? word : 0);
    return pni_draft_finish(draft, NULL);
}

// Packets

static void write_sound_packet(const lan* self, rogue* host, pni_packet_kind kind)
{
    pni_bit_writer* packet = begin_timed(host, kind, SCENE_TICK + 1);
    pni_habits_reset(&host->habits, &pni_net_of(self->server)->schema);
    if (kind == PNI_WELCOME) {
        write_welcome(host, usual);
    } else if (kind == PNI_JOINED || kind == PNI_LEFT) {
        pni_put_number(packet, 7, 0);
        pni_put_number(packet, 2, 0);
    } else if (kind == PNI_COMBAT) {
        pni_put(packet, 3, 3);
        pni_put_wide(packet, 2);
        pni_put_wide(packet, 0);
        pni_put(packet, 1, 3);
    } else if (kind == PNI_MESSAGE) {
        pni_put_text(packet, "m");
        pni_put(packet, PNI_TAG_YES, PNI_TAG_BITS);
    } else {
        if (kind == PNI_SNAPSHOT) {
            begin_snapshot(self, host, SCENE_TICK + 1, 0);
        } else if (kind == PNI_SCENE) {
            pni_put_text(packet, "main");
        }
        put_whole(host, 1, state_with(self, piece_with(self, "Label", "text", 2, "hi"), 1));
        end_entries(host);
    }
}

static void a_packet_must_have_just_its_length(void** state)
{
    lan* self = *state;
    pn_world* client = start_game(self);
    for (pni_packet_kind kind = PNI_SNAPSHOT; kind <= PNI_MESSAGE; kind++) {
        for (size_t size = 1, whole = 1; size <= whole + 1; size++) {
            rogue* host = kind == PNI_WELCOME ? accept_client(client) : take_in(client, "main");
            write_sound_packet(self, host, kind);
            whole = pni_written(&host->packet);
            pni_put(&host->packet, 0, 16);
            rogue_send_bytes(host, host->packet.data, size);
            if (size == whole) {
                step(client, host, 70);
                pni_transport_drop(host->transport, host->peer, PN_NET_KICKED, NULL);
            }
            assert_ended(self, client, host, size == whole ? "kicked" : "nonsense");
        }
    }
    assert_lua(self, client, "heard == 1");
    assert_string_equal(self->files->log, "");
}

static void a_welcome_comes_first_and_once_and_makes_sense(void** state)
{
    lan* self = *state;
    pn_world* client = start_game(self);
    const welcome bad[] = {
        {0, 1, 1, 1, 1},  {UINT32_MAX, 1, 1, 1, 1},
        {1, 0, 1, 1, 1},  {1, PN_MAX_NET_PLAYERS + 1, 1, 1, 1},
        {1, 1, 0, 1, 1},  {1, 1, PNI_MAX_INTERVAL + 1, 1, 1},
        {1, 1, 1, 0, 1},  {1, 1, 1, NAN, 1},
        {1, 1, 1, 1, -1}, {1, 1, 1, 1, INFINITY},
    };
    for (size_t i = 0; i < PNI_COUNT(bad); i++) {
        rogue* host = accept_client(client);
        write_welcome(host, bad[i]);
        assert_refused(self, client, host);
    }
    rogue* host = accept_client(client);
    write_scene(host, "main");
    assert_refused(self, client, host);
    host = take_in(client, "main");
    write_welcome(host, usual);
    assert_refused(self, client, host);
    for (unsigned kind = PNI_INPUT; kind < 1 << PNI_KIND_BITS; kind++) {
        host = take_in(client, "main");
        begin_timed(host, kind, SCENE_TICK);
        assert_refused(self, client, host);
    }
}

static void an_entry_must_name_one_actor_once(void** state)
{
    lan* self = *state;
    pn_world* client = start_game(self);
    const uint32_t leads[][3] = {
        {PN_MAX_REPLICATED + 1, PNI_GONE}, {UINT32_MAX, PNI_GONE}, {5, PNI_GONE}, {1, PNI_DELTA, 0},
        {1, PNI_DELTA, UINT32_MAX},
    };
    for (size_t i = 0; i < PNI_COUNT(leads); i++) {
        rogue* host = take_in(client, "main");
        begin_snapshot(self, host, SCENE_TICK + 1, 0);
        put_lead(host, 5, PNI_GONE, 0);
        put_lead(host, leads[i][0], leads[i][1], leads[i][2]);
        end_entries(host);
        assert_refused(self, client, host);
    }
}

static void assert_piece_refused(const lan* self, pn_world* client, pni_piece* piece, size_t copies)
{
    rogue* host = take_in(client, "main");
    begin_snapshot(self, host, SCENE_TICK + 1, 0);
    put_whole(host, 1, state_with(self, piece, copies));
    end_entries(host);
    assert_refused(self, client, host);
}

static void a_field_must_be_one_that_an_actor_could_have(void** state)
{
    lan* self = *state;
    pn_world* client = start_game(self);
    const uint32_t nan = 0x7fc00000, infinity = 0x7f800000;
    char* long_text = pni_format("%*s", PNI_MAX_FIELD_BYTES + 1, "");
    pni_piece* bad[] = {
        piece_with(self, pn_transform_type.name, "position", nan, NULL),
        piece_with(self, pn_transform_type.name, "scale", infinity, NULL),
        piece_with(self, "Shape", "kind", 99, NULL),
        piece_with(self, "Label", "text", 3, "a\0b"),
        piece_with(self, "Label", "text", PNI_MAX_FIELD_BYTES + 1, long_text),
        piece_with(self, "Replicated", "ignored", 1, "\xff"),
        piece_with(self, "actor", "owner", 1, NULL), // a second header
    };
    for (size_t i = 0; i < PNI_COUNT(bad); i++) {
        assert_piece_refused(self, client, bad[i], 1);
    }
    assert_piece_refused(self, client, piece_with(self, pn_transform_type.name, "position", 0, NULL), 2);
    for (size_t i = 0; rogue_bad_payloads[i]; i++) {
        pni_bit_writer value = {0};
        rogue_bad_payloads[i](&value);
        assert_piece_refused(self, client,
                             piece_with(self, "Bag", "item", (uint32_t)pni_written(&value), value.data), 1);
        free(value.data);

        rogue* host = take_in(client, "main");
        rogue_bad_payloads[i](rogue_begin_message(host, SCENE_TICK, "m"));
        assert_refused(self, client, host);
    }
    assert_lua(self, client, "heard == 0");
    free(long_text);
}

static void snapshots_are_followed_after_any_gap(void** state)
{
    lan* self = *state;
    pn_world* client = start_game(self);
    rogue* host = take_in(client, "main");
    const uint16_t sequences[] = {0xffff, 0, 0x8000, 0x7fff, 0x7fff, 9};
    for (size_t i = 0; i < PNI_COUNT(sequences); i++) {
        int32_t tick = i + 1 < PNI_COUNT(sequences) ? 100000 * ((int32_t)i + 1) : PNI_LAST_TICK;
        for (int copy = 0; copy < 3; copy++) {
            begin_snapshot(self, host, tick, (uint16_t)(sequences[i] + (copy == 2 ? 0x8000 : 0)));
            end_entries(host);
            rogue_send(host);
        }
        step(client, host, 40);
        assert_int_equal(pn_net_stats_of(client).snapshots, 2 + i);
        assert_in_range(pn_net_tick(client), tick - 30, tick);
    }
    rogue_free(host);
}

// Memory

static void small_deltas_cannot_fill_a_client_s_memory(void** state)
{
    lan* self = *state;
    pn_world* client = start_game(self);
    rogue* host = take_in(client, "main");
    char* text = pni_format("%*s", PNI_MAX_FIELD_BYTES, "");
    pni_piece* label = piece_with(self, "Label", "text", PNI_MAX_FIELD_BYTES, text);
    pni_state* one = state_with(self, pni_piece_share(label), 1);
    pni_state* many = state_with(self, label, 250);
    begin_snapshot(self, host, SCENE_TICK + 1, 0);
    put_whole(host, 1, pni_state_share(one));
    end_entries(host);
    rogue_send(host);
    for (int32_t age = 1; age < 20; age++) {
        begin_snapshot(self, host, SCENE_TICK + 1 + age, (uint16_t)age);
        put_lead(host, 1, PNI_DELTA, (uint32_t)age);
        pni_put_state(&host->packet, many, &(pni_base){one, age}, &host->habits);
        end_entries(host);
        assert_in_range(pni_written(&host->packet), 0, PNI_MAX_UNRELIABLE);
        rogue_send(host);
    }
    assert_ended(self, client, host, "nonsense");
    pni_state_release(one);
    pni_state_release(many);
    free(text);
}

static void nor_can_letters_that_wait(void** state)
{
    lan* self = *state;
    pn_world* client = start_game(self);
    rogue* host = take_in(client, "main");
    pni_put_text(begin_timed(host, PNI_MESSAGE, PNI_LAST_TICK), "m");
    char* bytes = memcpy(pni_alloc(PNI_MAX_FROM_SERVER), host->packet.data, pni_written(&host->packet));
    for (int tick = 0; tick < 20; tick++) {
        rogue_send_bytes(host, bytes, PNI_MAX_FROM_SERVER);
        step(client, host, 1);
    }
    assert_lua(self, client, "why == 'nonsense'");
    rogue_free(host);
    free(bytes);
}

// Files

// The folder that the project links to is a part of it.
static bool has_opened_any(int watcher)
{
    _Alignas(struct inotify_event) char events[4096];
    bool has_any = false;
    for (ssize_t size; (size = read(watcher, events, sizeof events)) > 0;) {
        for (const char* at = events; at < events + size;) {
            const struct inotify_event* event = (const struct inotify_event*)at;
            has_any |= event->len == 0 || strcmp(event->name, "linked") != 0;
            at += sizeof *event + event->len;
        }
    }
    return has_any;
}

// Components and scripts all reach their files by these ways.
static void use_as_every_name(pn_world* world, const char* name)
{
    pn_error error;
    for (pn_asset_kind kind = PN_ASSET_IMAGE; kind <= PNI_LAST_ASSET_KIND; kind++) {
        assert_null(pni_asset_get(world, kind, name)->data);
    }
    assert_false(pn_actor_instantiate(world, name, &error));
    assert_false(pn_scene_add(world, name, 0, &error));
    assert_null(pni_kind_load(pni_stage_of(world), name, &error));
}

static void link_every_shelf(const lan* self, const char* target)
{
    const char* shelves[PNI_LAST_ASSET_KIND + 2] = {"resources/scenes", pni_script_shelf.folder};
    for (pn_asset_kind kind = PN_ASSET_IMAGE; kind <= PNI_LAST_ASSET_KIND; kind++) {
        shelves[kind + 1] = pni_reader_of(kind)->shelf.folder;
    }
    for (size_t i = 0; i < PNI_COUNT(shelves); i++) {
        char* file = pni_format("%s/.keep", shelves[i]);
        char* link = pni_format("%s/%s/link", self->files->folder, shelves[i]);
        fixture_write(self->files, file, "");
        assert_true(access(link, F_OK) == 0 || symlink(target, link) == 0);
        free(file);
        free(link);
    }
}

static void no_name_opens_anything_outside_the_project(void** state)
{
    lan* self = *state;
    pn_world* client = start_game(self);
    fixture* outside;
    fixture_set_up((void**)&outside);
    const char* files[] = {"s",      "s.scene", "s.template", "s.lua",  "s.png", "s.wav", "s.ttf",
                           "s.frag", "s.glb",   "s.svg?1",    "s.json", "s.tmx", "S.TMX"};
    for (size_t i = 0; i + 1 < PNI_COUNT(files); i++) {
        fixture_write(outside, files[i], "{}");
    }
    fixture_write(outside, "linked/.keep", "");
    const char* tail = strrchr(outside->folder, '/');
    char* starts[] = {
        pni_format("%s/", outside->folder),
        pni_format("..%s/", tail),
        pni_format("../..%s/", tail),
        pni_format("../../..%s/", tail),
        pni_format("..\\..\\..\\%s\\", tail + 1),
        pni_format("resources/../..%s/", tail),
        pni_format("link/../"),
        pni_format("resources/scenes/link/../"),
    };
    char* linked = pni_format("%s/linked", outside->folder);
    link_every_shelf(self, linked);
    int watcher = inotify_init1(IN_NONBLOCK);
    assert_true(inotify_add_watch(watcher, outside->folder, IN_OPEN) >= 0);

    for (size_t i = 0; i < PNI_COUNT(starts); i++) {
        for (size_t j = 0; j < PNI_COUNT(files); j++) {
            char* name = pni_format("%s%s", starts[i], files[j]);
            rogue* host = take_in(client, name);
            use_as_every_name(client, name);
            assert_ended(self, client, host, "different_schema");
            free(name);
        }
    }
    // Missing files are looked for again and again, offline too.
    for (int tick = 0; tick < 70 * PNI_POLL_TICKS; tick++) {
        pn_world_tick(client);
    }
    char* map = pni_format("%ss.tmx", starts[0]);
    assert_false(has_opened_any(watcher));
    pni_asset_get(self->server, PN_ASSET_MAP, map);
    assert_true(has_opened_any(watcher));

    for (size_t i = 0; i < PNI_COUNT(starts); i++) {
        free(starts[i]);
    }
    free(map);
    free(linked);
    close(watcher);
    fixture_tear_down((void**)&outside);
}

// States that are well formed, and otherwise wild

#define ANY(list, seed) (list)[pni_random(seed) % PNI_COUNT(list)]

static uint32_t wild_word(const lan* self, const pni_column* column, bool is_exact, uint64_t* seed)
{
    static const float floats[] = {0, 1, -1, 1e-30f, 90, 1e6f, -1e20f, FLT_MAX, -FLT_MAX};
    const pni_cast* cast = &pni_net_of(self->server)->cast;
    uint32_t mark = pni_cast_mark(pni_net_of(self->server), pn_actor_find(self->server, "a"));
    const uint32_t words[] = {0, 1,         1,        2,          4,    6,
                              8, INT32_MAX, 1u << 31, UINT32_MAX, mark, cast->prototypes.items->mark};
    uint32_t word = ANY(words, seed);
    if (column->coding == PNI_AS_FLOATS && (is_exact || column->steps == 0)) {
        memcpy(&word, &ANY(floats, seed), sizeof word);
    }
    size_t choices = 0;
    while (column->field->kind == PN_ENUM && column->field->choices[choices]) {
        choices++;
    }
    choices = column->coding == PNI_AS_FLAG ? 2 : choices;
    return choices ? (uint32_t)(pni_random(seed) % choices) : word;
}

static pni_piece* wild_piece(const lan* self, pni_net_kind* kind, bool is_exact, uint64_t* seed)
{
    static const char* const texts[] = {"",         "a",         "Thing", "\na", "\n\n",
                                        "\xff\xfe", "transform", "r0",    "../x"};
    pni_draft* draft = begin_draft(self, kind, is_exact);
    draft->key = kind->kind && pni_random(seed) % 4 == 0 ? ANY(texts, seed) : draft->key;
    draft->is_enabled = !kind->kind || pni_random(seed) % 4;
    bool is_wild = kind->type && !strstr(kind->name, "Particle"); // a million of which take too long
    for (size_t i = 0; is_wild && i < kind->columns.count; i++) {
        const pni_column* column = &kind->columns.items[i];
        if (column->coding > PNI_AS_TEXT || pni_random(seed) % 3) {
            continue;
        }
        const char* text = column->coding == PNI_AS_TEXT ? ANY(texts, seed) : NULL;
        for (size_t j = 0; j < column->width; j++) {
            draft->words[column->word + j] =
                text ? (uint32_t)strlen(text) : wild_word(self, column, is_exact, seed);
        }
        pni_draft_add_bytes(draft, text, text ? strlen(text) : 0);
    }
    return pni_draft_finish(draft, NULL);
}

// The same seed gives the same parts, so that an actor sometimes keeps them.
static pni_state* wild_state(const lan* self, uint64_t layout, uint64_t* seed)
{
    const pni_schema* schema = &pni_net_of(self->server)->schema;
    const size_t first = PNI_TRANSFORM_KIND + 1;
    pni_piece* pieces[8];
    bool is_exact = pni_random(&layout) % 2;
    size_t count = 0;
    if (pni_random(&layout) % 8) {
        pieces[count++] = wild_piece(self, schema->kinds.items[PNI_TRANSFORM_KIND], is_exact, seed);
    }
    for (uint64_t left = pni_random(&layout) % 6; left > 0; left--) {
        pni_net_kind* kind = schema->kinds.items[first + pni_random(&layout) % (schema->kinds.count - first)];
        pieces[count++] = wild_piece(self, kind, is_exact, seed);
    }
    pieces[count++] = wild_piece(self, schema->kinds.items[PNI_HEADER_KIND], is_exact,
                                 pni_random(seed) % 4 ? &layout : seed);
    return pni_state_make(pieces, count, NULL);
}

// One that the server does not send is the client's own to move.
static void assert_transforms_finite(pn_world* world)
{
    const pni_client* client = pni_net_of(world)->client;
    for (size_t place = 0; place < client->replicas.count; place++) {
        const pni_replica* replica = client->replicas.items[place];
        bool is_sent = replica && (replica->has_pose || replica->history);
        const pn_transform* transform = is_sent ? pn_get(world, replica->actor, &pn_transform_type) : NULL;
        pn_pose pose = transform ? pni_pose_of(transform) : (pn_pose){0};
        const pn_vec3 vectors[] = {pose.position, pose.rotation, pose.scale};
        for (size_t i = 0; i < PNI_COUNT(vectors); i++) {
            assert_true(isfinite(vectors[i].x) && isfinite(vectors[i].y) && isfinite(vectors[i].z));
        }
    }
}

static void send_wild_states(const lan* self, pn_world* client, uint64_t seed)
{
    rogue* host = take_in(client, "main");
    uint64_t layouts[6] = {0};
    for (int32_t tick = SCENE_TICK + 1; tick < 100; tick++) {
        begin_snapshot(self, host, tick, (uint16_t)tick);
        for (uint32_t i = 0; i < PNI_COUNT(layouts); i++) {
            uint64_t roll = pni_random(&seed) % 24;
            layouts[i] = roll == 0 || !layouts[i] ? pni_random(&seed) : layouts[i];
            if (roll == 1) {
                put_lead(host, i + 1, PNI_GONE, 0);
            } else if (roll == 2) {
                put_lead(host, i + 1, PNI_HIDDEN, 0);
                pni_put_wide(&host->packet, 1);
            } else if (roll < 10) {
                put_whole(host, i + 1, wild_state(self, layouts[i], &seed));
            }
        }
        end_entries(host);
        rogue_send(host);
        step(client, host, 1);
        assert_transforms_finite(client);
    }
    pni_transport_drop(host->transport, host->peer, PN_NET_KICKED, NULL);
    assert_ended(self, client, host, "kicked");
    pn_world_tick(client);
}

static void a_client_shows_any_state_without_harm(void** state)
{
    lan* self = *state;
    start_game(self);
    for (long seed = 1; seed <= lan_seeds(10); seed++) {
        pn_world_destroy(self->clients[0]);
        self->clients[0] = lan_world(self);
        send_wild_states(self, self->clients[0], (uint64_t)seed);
        self->files->log[0] = '\0';
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LAN_TEST(a_packet_must_have_just_its_length),
        LAN_TEST(a_welcome_comes_first_and_once_and_makes_sense),
        LAN_TEST(an_entry_must_name_one_actor_once),
        LAN_TEST(a_field_must_be_one_that_an_actor_could_have),
        LAN_TEST(snapshots_are_followed_after_any_gap),
        LAN_TEST(small_deltas_cannot_fill_a_client_s_memory),
        LAN_TEST(nor_can_letters_that_wait),
        LAN_TEST(no_name_opens_anything_outside_the_project),
        LAN_TEST(a_client_shows_any_state_without_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
