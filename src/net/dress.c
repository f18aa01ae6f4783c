// From a state to a client's actor.
#include "ecs/field.h"
#include "net/client.h"

#define NO_PART UINT64_MAX

// Parts

pni_part* pni_replica_part(const pni_net* net, const pni_replica* replica, size_t place)
{
    const pni_actor* actor = pni_actor_get(net->world, replica->actor);
    for (size_t i = 0; actor && place < replica->parts.count && i < actor->parts.count; i++) {
        pni_part* part = actor->parts.items[i];
        if (part->serial == replica->parts.items[place]) {
            return part->removed || (part->kind->type && !pn_has(net->world, part->holder, part->kind->type))
                       ? NULL
                       : part;
        }
    }
    return NULL;
}

static bool is_listed(const uint64_t* serials, size_t count, uint64_t serial)
{
    for (size_t i = 0; i < count; i++) {
        if (serials[i] == serial) {
            return true;
        }
    }
    return false;
}

// The keys of parts that scripts add differ from peer to peer, so any of the kind will do where none has the
// key.
static void match_parts(pni_parts parts, const pni_state* state, uint64_t* serials, bool by_key)
{
    for (size_t i = 0; i < state->count; i++) {
        const pni_piece* piece = state->pieces[i];
        for (size_t j = 0; serials[i] == NO_PART && j < parts.count; j++) {
            const pni_part* part = parts.items[j];
            if (part->kind == piece->kind->kind && !part->removed &&
                (!by_key || strcmp(part->key, piece->key) == 0) &&
                !is_listed(serials, state->count, part->serial)) {
                serials[i] = part->serial;
            }
        }
    }
}

// At first, the actor may have more from its file than the server's still has. Later, what the client has
// added by itself is left alone.
static void remove_others(pni_net* net, const pni_replica* replica, const uint64_t* serials, size_t count)
{
    const pn_replicated* replicated = pni_replicated_of(net->world, replica->actor);
    pni_parts parts = pni_actor_get(net->world, replica->actor)->parts;
    bool is_first = replica->parts.count == 0 && !replica->is_merging;
    for (size_t i = 0; i < parts.count; i++) {
        pni_part* part = parts.items[i];
        const pni_net_kind* kind = pni_schema_kind(&net->schema, part->kind);
        if (kind && !part->removed && kind->type != &pn_replicated_type &&
            !is_listed(serials, count, part->serial) &&
            (is_first || is_listed(replica->parts.items, replica->parts.count, part->serial)) &&
            !pni_is_ignored(replicated, kind->name)) {
            part->erased = part->state < PNI_PART_RUNNING;
            pni_part_remove(net->stage, part);
        }
    }
}

// What it ignores must be known before anything is removed.
static void write_settings(pni_net* net, const pni_replica* replica, const pni_state* state)
{
    pn_replicated* replicated = pn_add(net->world, replica->actor, &pn_replicated_type);
    for (size_t i = 0; i < state->count; i++) {
        if (state->pieces[i]->kind->type == &pn_replicated_type) {
            pni_piece_write((pni_source_piece){state->pieces[i]}, replicated, &net->naming);
            break;
        }
    }
    replicated->internal.id = replica->id;
}

static void bind_parts(pni_net* net, pni_replica* replica, const pni_state* state)
{
    uint64_t serials[PNI_MAX_PIECES];
    for (size_t i = 0; i < PNI_MAX_PIECES; i++) {
        serials[i] = NO_PART;
    }
    write_settings(net, replica, state);
    pni_actor_adopt(net->stage, replica->actor);
    match_parts(pni_actor_get(net->world, replica->actor)->parts, state, serials, true);
    match_parts(pni_actor_get(net->world, replica->actor)->parts, state, serials, false);
    remove_others(net, replica, serials, state->count);
    replica->parts.count = 0;
    for (size_t i = 0; i < state->count; i++) {
        const pni_piece* piece = state->pieces[i];
        if (piece->kind->kind && serials[i] == NO_PART) {
            serials[i] = pni_part_create(net->stage, replica->actor, piece->kind->kind, piece->key)->serial;
        }
        pni_push(replica->parts, serials[i]);
    }
    replica->layout = state->layout;
}

static bool has_its_parts(const pni_net* net, const pni_replica* replica, const pni_state* state)
{
    bool has_all = replica->parts.count == state->count && replica->layout == state->layout;
    for (size_t i = 0; has_all && i < state->count; i++) {
        const pni_piece* piece = state->pieces[i];
        pni_part* part = piece->kind->kind ? pni_replica_part(net, replica, i) : NULL;
        has_all = !piece->kind->kind || (part && part->kind == piece->kind->kind);
        if (has_all && part && part->kind->type && part->enabled != piece->is_enabled) {
            pni_part_set_enabled(net->world, part, piece->is_enabled);
            pni_note_edit(net->world, part->holder);
        }
    }
    return has_all;
}

// The actor itself

static void follow_header(pni_net* net, pni_replica* replica)
{
    pn_world* world = net->world;
    const pni_header* header = &replica->header;
    pni_actor* actor = pni_actor_get(world, replica->actor);
    actor->kept = header->kept;
    pni_owner_put(net, actor, header->owner);
    if (strcmp(pni_text_of(actor->tag), pni_text_of(header->tag)) != 0) {
        pn_text_set(&actor->tag, header->tag);
    }
    pn_actor_set_name(world, replica->actor, header->name);
    pn_entity parent;
    if (pni_replica_parent(net, replica, &parent) && parent != actor->parent) {
        pn_actor_set_parent(world, replica->actor, parent, false);
    }
    if (pn_actor_enabled(world, replica->actor) == header->disabled) {
        pn_actor_set_enabled(world, replica->actor, !header->disabled);
    }
    pn_transform* transform = pn_get(world, replica->actor, &pn_transform_type);
    replica->has_jumped |= header->jumps != replica->jumps;
    if (transform && header->jumps != replica->jumps) {
        transform->internal.jumps++;
    }
    replica->jumps = header->jumps;
}

void pni_replica_fit(pni_net* net, pni_replica* replica, const pni_state* state)
{
    if (pni_state_transform(state)) {
        pn_add(net->world, replica->actor, &pn_transform_type);
    }
    if (!has_its_parts(net, replica, state)) {
        bind_parts(net, replica, state);
        has_its_parts(net, replica, state);
    }
    follow_header(net, replica);
}

// Fields

static void write_script(pni_net* net, pni_part* part, pni_source_piece from)
{
    pni_net_kind* kind = from.piece->kind;
    pni_piece* present =
        pni_capture_part(net, part, kind, from.piece->key, from.piece->is_exact, (pni_piece*)from.piece);
    const pni_piece* unless = from.unless ? from.unless : present;
    pni_cell cell = pni_cells_of(from.piece), now = pni_cells_of(present), other = pni_cells_of(unless);
    pni_arena arena = {0};
    for (size_t i = 0; present != from.piece && i < kind->columns.count; i++) {
        const pni_column* column = &kind->columns.items[i];
        pni_cell_next(&cell, from.piece, column);
        pni_cell_next(&now, present, column);
        pni_cell_next(&other, unless, column);
        if (!pni_cells_equal(column, &cell, &now) && !pni_cells_equal(column, &cell, &other)) {
            pni_bit_reader reader = pni_bits_of(cell.bytes, cell.size);
            pni_value member = pni_get_value(&reader, &net->naming, &arena);
            member.key = column->name;
            net->stage->host.assign(net->stage->host.context, part, &member);
        }
    }
    pni_arena_free(&arena);
    pni_piece_release(present);
}

void pni_replica_write(pni_net* net, const pni_replica* replica, size_t place, pni_source_piece from)
{
    const pni_net_kind* kind = from.piece->kind;
    pni_part* part = kind->kind ? pni_replica_part(net, replica, place) : NULL;
    if (part && !kind->type) {
        write_script(net, part, from);
    } else if (part || kind->index == PNI_TRANSFORM_KIND) {
        pn_entity holder = part ? part->holder : replica->actor;
        void* data = pn_get(net->world, holder, kind->type);
        if (data && pni_piece_write(from, data, &net->naming)) {
            pni_note_edit(net->world, holder);
        }
    }
}
