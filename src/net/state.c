#include "net/state.h"

#include "base/numbers.h"

// Pieces

void pni_draft_begin(pni_draft* draft, pni_net_kind* kind, const char* key, bool is_exact, bool is_enabled)
{
    draft->kind = kind;
    draft->key = key;
    draft->is_exact = is_exact;
    draft->is_enabled = is_enabled;
    draft->bytes.bits = 0;
}

void pni_draft_add_bytes(pni_draft* draft, const void* data, size_t size)
{
    pni_bit_writer* bytes = &draft->bytes;
    size_t used = pni_written(bytes);
    if (size == 0) {
        return;
    }
    if (used + size > bytes->capacity) {
        bytes->data = pni_grow(bytes->data, &bytes->capacity, used + size, 1);
    }
    memcpy(bytes->data + used, data, size);
    bytes->bits = 8 * (used + size);
}

static bool is_drafted(const pni_draft* draft, const pni_piece* piece)
{
    return piece->kind == draft->kind && piece->is_exact == draft->is_exact &&
           piece->is_enabled == draft->is_enabled &&
           memcmp(piece->words, draft->words, draft->kind->word_count * sizeof(uint32_t)) == 0 &&
           (piece->size == 0 || memcmp(pni_piece_bytes(piece), draft->bytes.data, piece->size) == 0) &&
           strcmp(piece->key, draft->key) == 0;
}

static size_t size_of(const pni_piece* piece)
{
    return (size_t)(piece->key - (const char*)piece) + strlen(piece->key) + 1;
}

pni_piece* pni_draft_finish(pni_draft* draft, pni_piece* similar)
{
    if (similar && is_drafted(draft, similar)) {
        return pni_piece_share(similar);
    }
    size_t word_bytes = draft->kind->word_count * sizeof(uint32_t);
    size_t size = pni_written(&draft->bytes);
    size_t key_size = strlen(draft->key) + 1;
    pni_piece* piece = pni_resize(NULL, sizeof *piece + word_bytes + size + key_size);
    char* bytes = (char*)piece->words + word_bytes;
    *piece = (pni_piece){1, (uint32_t)size, draft->kind, bytes + size, draft->is_exact, draft->is_enabled};
    memcpy(piece->words, draft->words, word_bytes);
    if (size > 0) {
        memcpy(bytes, draft->bytes.data, size);
    }
    memcpy(bytes + size, draft->key, key_size);
    *piece->kind->piece_bytes += size_of(piece);
    return piece;
}

pni_piece* pni_piece_share(pni_piece* piece)
{
    if (piece) {
        piece->users++;
    }
    return piece;
}

void pni_piece_release(pni_piece* piece)
{
    if (piece && --piece->users == 0) {
        *piece->kind->piece_bytes -= size_of(piece);
        free(piece);
    }
}

bool pni_pieces_equal(const pni_piece* a, const pni_piece* b)
{
    return a == b || (a && b && a->kind == b->kind && a->size == b->size &&
                      memcmp(a->words, b->words, a->kind->word_count * sizeof(uint32_t) + a->size) == 0);
}

// States

static bool is_laid_out_alike(const pni_piece* a, const pni_piece* b)
{
    return a == b || (a->kind == b->kind && a->is_enabled == b->is_enabled && a->is_exact == b->is_exact &&
                      strcmp(a->key, b->key) == 0);
}

static uint64_t layout_of(pni_piece* const* pieces, size_t count)
{
    uint64_t hash = pieces[0]->is_exact;
    for (size_t i = 0; i < count; i++) {
        hash = pni_mix_text(pni_mix(hash, 2 * (uint64_t)pieces[i]->kind->index + pieces[i]->is_enabled),
                            pieces[i]->key);
    }
    return hash;
}

pni_state* pni_state_make(pni_piece* const* pieces, size_t count, pni_state* similar)
{
    bool is_alike = similar && similar->count == count;
    bool is_same = is_alike;
    for (size_t i = 0; is_alike && i < count; i++) {
        is_same &= pieces[i] == similar->pieces[i];
        is_alike = is_laid_out_alike(pieces[i], similar->pieces[i]);
    }
    if (is_same) {
        for (size_t i = 0; i < count; i++) {
            pni_piece_release(pieces[i]);
        }
        return pni_state_share(similar);
    }
    pni_state* state = pni_resize(NULL, sizeof *state + count * sizeof(pni_piece*));
    *state = (pni_state){1, (uint32_t)count, is_alike ? similar->layout : layout_of(pieces, count)};
    memcpy(state->pieces, pieces, count * sizeof(pni_piece*));
    return state;
}

pni_state* pni_state_share(pni_state* state)
{
    if (state) {
        state->users++;
    }
    return state;
}

void pni_state_release(pni_state* state)
{
    if (state && --state->users == 0) {
        for (size_t i = 0; i < state->count; i++) {
            pni_piece_release(state->pieces[i]);
        }
        free(state);
    }
}

pni_piece* pni_state_find(const pni_state* state, const pni_net_kind* kind, const char* key, size_t place)
{
    for (size_t tried = 0; state && tried < state->count; tried++, place++) {
        place = place < state->count ? place : 0;
        if (state->pieces[place]->kind == kind && strcmp(state->pieces[place]->key, key) == 0) {
            return state->pieces[place];
        }
    }
    return NULL;
}

// Timelines

// No two moments share a tick, which tells how far back it can be.
static size_t count_up_to(const pni_moments* timeline, int32_t tick)
{
    size_t high = timeline->count;
    int64_t age = high > 0 ? (int64_t)timeline->items[high - 1].tick - tick : 0;
    size_t low = age > 0 ? high - PNI_MIN(high, (size_t)age) : high;
    if (low < high && timeline->items[low].tick > tick) {
        return low;
    }
    while (low < high) {
        size_t middle = (low + high) / 2;
        *(timeline->items[middle].tick <= tick ? &low : &high) =
            middle + (timeline->items[middle].tick <= tick);
    }
    return low;
}

pni_moment* pni_moments_at(const pni_moments* timeline, int32_t tick)
{
    size_t count = count_up_to(timeline, tick);
    return count > 0 ? &timeline->items[count - 1] : NULL;
}

void pni_moments_insert(pni_moments* timeline, pni_moment moment)
{
    size_t place = count_up_to(timeline, moment.tick);
    if (place > 0 && timeline->items[place - 1].tick == moment.tick) {
        pni_state_release(moment.state);
        return;
    }
    pni_push(*timeline, moment);
    memmove(timeline->items + place + 1, timeline->items + place,
            (timeline->count - 1 - place) * sizeof moment);
    timeline->items[place] = moment;
}

void pni_moments_drop(pni_moments* timeline, size_t oldest)
{
    if (oldest == 0) {
        return;
    }
    for (size_t i = 0; i < oldest; i++) {
        pni_state_release(timeline->items[i].state);
    }
    timeline->count -= oldest;
    memmove(timeline->items, timeline->items + oldest, timeline->count * sizeof(pni_moment));
}

void pni_moments_free(pni_moments* timeline)
{
    pni_moments_drop(timeline, timeline->count);
    free(timeline->items);
    *timeline = (pni_moments){0};
}
