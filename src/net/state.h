// An actor as it was in one tick, in the form in which peers compare and send it.
//
// A *piece* is one component, and a *state* is a list of them: the transform if there is one, the others, and
// the header. Neither changes once it is made, so the states of an actor share the pieces that have not. An
// *exact* one is for the client that predicts the actor. In a *coarse* one, floats are rounded to their
// precision.
#pragma once

#include "net/schema.h"
#include "net/values.h"

enum {
    PNI_MAX_PIECES = 256,
    PNI_MAX_FIELD_BYTES = 64 * 1024,
    PNI_MAX_LIST_DEPTH = 8,
    PNI_MAX_GAP = UINT8_MAX, ///< Ticks; see pni_base.
};

typedef struct pni_piece {
    uint32_t users;
    uint32_t size; ///< Of the bytes that follow the words: those of each column that has any, in turn.
    pni_net_kind* kind;
    const char* key; ///< Of its part; "" for none. It follows the bytes.
    bool is_exact;
    bool is_enabled; ///< Always true of a script.
    uint32_t words[];
} pni_piece;

typedef struct pni_state {
    uint32_t users;
    uint32_t count;
    uint64_t layout; ///< A hash of all but the fields of its pieces.
    pni_piece* pieces[];
} pni_state;

/// A piece in the making. Starts as all zeros, and is used again.
typedef struct pni_draft {
    pni_net_kind* kind;
    const char* key;
    bool is_exact, is_enabled;
    uint32_t words[3 * PNI_MAX_COLUMNS];
    pni_bit_writer bytes;
} pni_draft;

static inline const uint8_t* pni_piece_bytes(const pni_piece* piece)
{
    return (const uint8_t*)(piece->words + piece->kind->word_count);
}

/// One column of a piece. Start with `bytes` at the piece's, and pass each column in turn to pni_cell_next.
typedef struct pni_cell {
    const uint32_t* words;
    const uint8_t* bytes;
    size_t size;
} pni_cell;

static inline pni_cell pni_cells_of(const pni_piece* piece)
{
    return (pni_cell){.bytes = pni_piece_bytes(piece)};
}

static inline void pni_cell_next(pni_cell* cell, const pni_piece* piece, const pni_column* column)
{
    cell->words = piece->words + column->word;
    cell->bytes += cell->size;
    cell->size = column->coding >= PNI_AS_TEXT ? *cell->words : 0;
}

static inline bool pni_cells_equal(const pni_column* column, const pni_cell* a, const pni_cell* b)
{
    for (size_t i = 0; i < column->width; i++) {
        if (a->words[i] != b->words[i]) {
            return false;
        }
    }
    return a->size == 0 || memcmp(a->bytes, b->bytes, a->size) == 0;
}

static inline pni_piece* pni_state_header(const pni_state* state)
{
    return state->pieces[state->count - 1];
}

static inline bool pni_state_is_exact(const pni_state* state)
{
    return pni_state_header(state)->is_exact;
}

/// Whether there is a way from the one to the other. Either may be NULL.
static inline bool pni_states_can_blend(const pni_state* a, const pni_state* b)
{
    return a && b && a != b &&
           pni_state_header(a)->words[PNI_JUMPS_WORD] == pni_state_header(b)->words[PNI_JUMPS_WORD] &&
           pni_state_header(a)->words[PNI_SERIAL_WORD] == pni_state_header(b)->words[PNI_SERIAL_WORD];
}

/// Or NULL.
static inline pni_piece* pni_state_transform(const pni_state* state)
{
    return state->pieces[0]->kind->index == PNI_TRANSFORM_KIND ? state->pieces[0] : NULL;
}

// state.c. Whoever is given a piece or a state is one of its users, and releases it. All of these take NULL.

void pni_draft_begin(pni_draft* draft, pni_net_kind* kind, const char* key, bool is_exact, bool is_enabled);
void pni_draft_add_bytes(pni_draft* draft, const void* data, size_t size);

/// `similar` itself, if that is the same.
pni_piece* pni_draft_finish(pni_draft* draft, pni_piece* similar);

pni_piece* pni_piece_share(pni_piece* piece);
void pni_piece_release(pni_piece* piece);
bool pni_pieces_equal(const pni_piece* a, const pni_piece* b);

/// It takes the pieces over. The result is `similar` itself, if that has the very same.
pni_state* pni_state_make(pni_piece* const* pieces, size_t count, pni_state* similar);
pni_state* pni_state_share(pni_state* state);
void pni_state_release(pni_state* state);

/// The piece of this kind and key, or NULL. It is likely to be at `place`.
pni_piece* pni_state_find(const pni_state* state, const pni_net_kind* kind, const char* key, size_t place);

/// What an actor was from one tick on.
typedef struct pni_moment {
    int32_t tick;
    int32_t until;    ///< On a server, the last tick in which it still was.
    pni_state* state; ///< On a client, NULL while it is gone,
    bool is_hidden;   ///< or only out of sight.
} pni_moment;

/// From the oldest.
typedef PNI_ARRAY(pni_moment) pni_moments;

/// The last moment at or before the tick, or NULL.
pni_moment* pni_moments_at(const pni_moments* timeline, int32_t tick);

/// Takes the state over. A tick that is there already stays as it is.
void pni_moments_insert(pni_moments* timeline, pni_moment moment);

void pni_moments_drop(pni_moments* timeline, size_t oldest);
void pni_moments_free(pni_moments* timeline);

// fields.c: between structs and pieces

enum {
    PNI_POSITION_COLUMN,
    PNI_ROTATION_COLUMN,
};

pni_coding pni_coding_of(const pn_field* field);
void pni_kind_make_blanks(pni_net_kind* kind);

/// Fills in a draft that has been begun. Returns the name of a field that was too large and is left empty, or
/// NULL.
const char* pni_draft_struct(pni_draft* draft, const void* data, const pni_naming* naming);

/// Whether a struct or a script could have given this.
bool pni_cell_is_sound(const pni_column* column, const pni_cell* cell, bool is_exact);

/// Which fields to write to a struct, and what to write.
typedef struct pni_source_piece {
    const pni_piece* piece;
    const pni_piece* next; ///< If set, floats are taken `blend` of the way there.
    float blend;
    const pni_piece* unless; ///< If set, the fields that it has alike are left alone.
} pni_source_piece;

/// Returns whether that has changed the struct.
bool pni_piece_write(pni_source_piece from, void* data, const pni_naming* naming);

// delta.c

/// What the numbers of one packet have been like so far, so that the next may be short. Starts as all zeros.
typedef struct pni_habits {
    PNI_ARRAY(uint8_t) lengths; ///< By word: for new values, changes, and changes of course.

    /// The bits that each piece of the last state has taken.
    size_t cost_count;
    struct {
        pni_net_kind* kind;
        size_t bits;
    } costs[PNI_MAX_PIECES];
} pni_habits;

void pni_habits_reset(pni_habits* habits, const pni_schema* schema);

/// Adds those costs to their kinds, once the state is sure to stay in its packet.
void pni_habits_charge(pni_habits* habits);

/// What a client has of an actor, against which the next state is written.
typedef struct pni_base {
    pni_state* state; ///< Or NULL. It is exact if the next is.
    int32_t age;      ///< In ticks.

    /// If set, the transform as it was `gap` ticks before that. The actor is expected to have gone on
    /// likewise.
    const pni_piece* earlier;
    int32_t gap;
} pni_base;

void pni_put_state(pni_bit_writer* writer, const pni_state* state, const pni_base* base, pni_habits* habits);

/// NULL if the reader fails.
pni_state* pni_get_state(pni_bit_reader* reader, const pni_schema* schema, const pni_base* base,
                         pni_habits* habits, pni_draft* draft);
