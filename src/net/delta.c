// A state as its difference from one that the client has, or from the defaults. docs/protocol.md has the
// bits.
#include "net/state.h"

enum {
    FIRST_LENGTH = 6, // in bits, that a packet expects of a number before it has seen one
    EIGHTHS = 8,
    HABITS_OF_A_WORD = 3,
    POSE_WORDS = 6, // the first of a transform: its position and rotation
    ONE = 256,      // of a fraction
    KIND_ORDER = 4,
    MAX_PIECE_BYTES = 256 * 1024 * 1024, // of all that a client holds
};

// Numbers

void pni_habits_reset(pni_habits* habits, const pni_schema* schema)
{
    habits->lengths.count = habits->cost_count = 0;
    pni_extend(habits->lengths, HABITS_OF_A_WORD * schema->word_count);
}

static void note_cost(pni_habits* habits, pni_net_kind* kind, size_t bits)
{
    habits->costs[habits->cost_count].kind = kind;
    habits->costs[habits->cost_count++].bits = bits;
}

void pni_habits_charge(pni_habits* habits)
{
    for (size_t i = 0; i < habits->cost_count; i++) {
        habits->costs[i].kind->bits += habits->costs[i].bits;
    }
    habits->cost_count = 0;
}

// A habit is 0 at first, and then one more than the mean length in eighths of a bit.
static int order_of(uint8_t habit)
{
    return habit == 0 ? FIRST_LENGTH - 1 : PNI_MAX((habit - 1 - EIGHTHS / 2) / EIGHTHS, 0);
}

static void learn(uint8_t* habit, uint32_t value)
{
    int length = EIGHTHS * PNI_MIN(pni_bit_length(value), 31);
    *habit = (uint8_t)(1 + (*habit == 0 ? length : (3 * (*habit - 1) + length) / 4));
}

/// What the counted words of one piece are expected to be.
typedef struct guess {
    uint8_t* habits;
    const uint32_t* earlier; ///< Or NULL.
    int64_t reach;           ///< The share of the change since then that is to come again.
} guess;

static guess guess_from(pni_habits* habits, const pni_piece* old, const pni_base* base)
{
    const pni_net_kind* kind = old->kind;
    bool is_new = old == kind->blanks[old->is_exact];
    bool goes_on = !is_new && base->earlier && kind->index == PNI_TRANSFORM_KIND;
    size_t first = HABITS_OF_A_WORD * kind->first_word + (size_t)(!is_new + goes_on) * kind->word_count;
    return (guess){habits->lengths.items + first, goes_on ? base->earlier->words : NULL,
                   goes_on ? PNI_MIN(base->age, PNI_MAX_GAP) * ONE / base->gap : 0};
}

static uint32_t expected_word(const guess* self, size_t word, uint32_t old)
{
    return self->earlier ? old + (uint32_t)((int32_t)(old - self->earlier[word]) * self->reach / ONE) : old;
}

static bool is_counted(const pni_column* column, bool is_exact)
{
    return column->coding == PNI_AS_FLOATS && column->steps > 0 && !is_exact;
}

// Any other number may be anything: a bit for whether it has changed, its length, and its digits but the
// first.
static void put_change(pni_bit_writer* writer, uint32_t change)
{
    int digits = pni_bit_length(change >> 1);
    pni_put(writer, change != 0, 1);
    if (change != 0) {
        pni_put(writer, (uint64_t)digits | (uint64_t)(change ^ 1u << digits) << 5, 5 + digits);
    }
}

static uint32_t get_change(pni_bit_reader* reader)
{
    if (!pni_get(reader, 1)) {
        return 0;
    }
    int digits = (int)pni_get(reader, 5);
    return (uint32_t)pni_get(reader, digits) | 1u << digits;
}

// A few places out of many, in rising order: a bit for whether one follows, and then how many are passed
// over.

static void put_place(pni_bit_writer* writer, size_t place, size_t* next)
{
    if (place == *next) {
        pni_put(writer, 3, 2); // the same two bits at once
    } else {
        pni_put(writer, true, 1);
        pni_put_number(writer, (uint32_t)(place - *next), 0);
    }
    *next = place + 1;
}

// `count` when there are no more.
static size_t get_place(pni_bit_reader* reader, size_t next, size_t count)
{
    if (!pni_get(reader, 1)) {
        return count;
    }
    size_t place = next + pni_get_number(reader, 0);
    return pni_expect(reader, place < count) ? place : count;
}

// Writing

static void put_cell(pni_bit_writer* writer, const pni_column* column, const pni_cell* cell,
                     const pni_cell* old, const guess* counted)
{
    if (column->coding >= PNI_AS_TEXT) {
        pni_put_bytes(writer, cell->bytes, cell->size);
        return;
    }
    for (size_t i = 0; i < column->width && column->coding != PNI_AS_FLAG; i++) {
        size_t word = column->word + i;
        if (counted) {
            uint32_t miss = pni_fold_sign(cell->words[i] - expected_word(counted, word, old->words[i]));
            pni_put_number(writer, miss, order_of(counted->habits[word]));
            learn(&counted->habits[word], miss);
        } else {
            put_change(writer, pni_fold_sign(cell->words[i] - old->words[i]));
        }
    }
}

static void put_piece(pni_bit_writer* writer, const pni_piece* piece, const pni_piece* base, guess expected)
{
    pni_cell cell = pni_cells_of(piece), old = pni_cells_of(base);
    size_t next = 0;
    for (size_t i = 0; i < piece->kind->columns.count; i++) {
        const pni_column* column = &piece->kind->columns.items[i];
        pni_cell_next(&cell, piece, column);
        pni_cell_next(&old, base, column);
        if (!pni_cells_equal(column, &cell, &old)) {
            put_place(writer, i, &next);
            put_cell(writer, column, &cell, &old, is_counted(column, piece->is_exact) ? &expected : NULL);
        }
    }
    pni_put(writer, false, 1);
}

static const char* usual_key(const pni_net_kind* kind)
{
    return kind->kind ? kind->name : "";
}

// The header goes without saying.
static void put_layout(pni_bit_writer* writer, const pni_state* state)
{
    pni_put(writer, pni_state_is_exact(state), 1);
    pni_put_number(writer, state->count - 1, 2);
    for (size_t i = 0; i + 1 < state->count; i++) {
        const pni_piece* piece = state->pieces[i];
        bool has_own_key = strcmp(piece->key, usual_key(piece->kind)) != 0;
        pni_put_number(writer, piece->kind->index, KIND_ORDER);
        pni_put(writer, piece->is_enabled, 1);
        pni_put(writer, has_own_key, 1);
        if (has_own_key) {
            pni_put_text(writer, piece->key);
        }
    }
}

static pni_piece* base_of(const pni_state* base, pni_net_kind* kind, const char* key, bool is_exact,
                          size_t place)
{
    pni_piece* found = pni_state_find(base, kind, key, place);
    return found && found->is_exact == is_exact ? found : kind->blanks[is_exact];
}

// Most news is of an actor that has moved on, and is otherwise as it was.
static bool has_only_moved(const pni_state* state, const pni_state* base)
{
    const pni_piece* now = pni_state_transform(state);
    bool is_alike = now && state->layout == base->layout;
    for (size_t i = 1; is_alike && i < state->count; i++) {
        is_alike = state->pieces[i] == base->pieces[i];
    }
    for (size_t word = POSE_WORDS; is_alike && word < now->kind->word_count; word++) {
        is_alike = now->words[word] == base->pieces[0]->words[word];
    }
    return is_alike;
}

static void put_move(pni_bit_writer* writer, const pni_piece* piece, const pni_base* base, pni_habits* habits)
{
    const pni_piece* old = base->state->pieces[0];
    guess expected = guess_from(habits, old, base);
    uint32_t misses[POSE_WORDS];
    int orders[POSE_WORDS];
    for (size_t word = 0; word < POSE_WORDS; word++) {
        misses[word] = pni_fold_sign(piece->words[word] - expected_word(&expected, word, old->words[word]));
        orders[word] = order_of(expected.habits[word]);
        learn(&expected.habits[word], misses[word]);
    }
    pni_bit_writer local = *writer; // which no store of a byte can change, so it stays in registers
    for (size_t word = 0; word < POSE_WORDS; word++) {
        pni_put_number(&local, misses[word], orders[word]);
    }
    note_cost(habits, piece->kind, local.bits - writer->bits);
    *writer = local;
}

void pni_put_state(pni_bit_writer* writer, const pni_state* state, const pni_base* known, pni_habits* habits)
{
    const pni_state* base = known->state;
    habits->cost_count = 0;
    if (base && known->earlier) {
        bool is_move = has_only_moved(state, base);
        pni_put(writer, is_move, 1);
        if (is_move) {
            put_move(writer, state->pieces[0], known, habits);
            return;
        }
    }
    bool is_alike = base && base->layout == state->layout;
    if (base) {
        pni_put(writer, is_alike, 1);
    }
    if (!is_alike) {
        put_layout(writer, state);
    }
    size_t next = 0;
    for (size_t i = 0; i < state->count; i++) {
        pni_piece* piece = state->pieces[i];
        const pni_piece* old =
            is_alike ? base->pieces[i] : base_of(base, piece->kind, piece->key, piece->is_exact, i);
        if (piece != old && !pni_pieces_equal(piece, old)) {
            size_t start = writer->bits;
            put_place(writer, i, &next);
            put_piece(writer, piece, old, guess_from(habits, old, known));
            note_cost(habits, piece->kind, writer->bits - start);
        }
    }
    pni_put(writer, false, 1);
}

// Reading

// A few bits can ask for a copy of a large piece. False too if the reader has failed already.
static bool has_room(pni_bit_reader* reader, const pni_schema* schema)
{
    return pni_expect(reader, schema->piece_bytes <= MAX_PIECE_BYTES);
}

static void get_cell(pni_bit_reader* reader, const pni_column* column, pni_draft* draft, const guess* counted)
{
    uint32_t* words = draft->words + column->word;
    if (column->coding == PNI_AS_FLAG) {
        *words = !*words;
    } else if (column->coding >= PNI_AS_TEXT) {
        *words = (uint32_t)pni_get_size(reader);
        for (size_t i = 0; i < *words && pni_expect(reader, i < PNI_MAX_FIELD_BYTES); i++) {
            pni_put(&draft->bytes, pni_get(reader, 8), 8);
        }
    } else {
        for (size_t i = 0; i < column->width; i++) {
            size_t word = column->word + i;
            if (counted) {
                uint32_t miss = pni_get_number(reader, order_of(counted->habits[word]));
                words[i] = expected_word(counted, word, words[i]) + pni_unfold_sign(miss);
                learn(&counted->habits[word], miss);
            } else {
                words[i] += pni_unfold_sign(get_change(reader));
            }
        }
    }
}

static void check_last_cell(pni_bit_reader* reader, const pni_column* column, const pni_draft* draft,
                            size_t start)
{
    pni_cell cell = {draft->words + column->word, .size = pni_written(&draft->bytes) - start};
    cell.bytes = cell.size > 0 ? draft->bytes.data + start : NULL;
    pni_expect(reader, !reader->failed && pni_cell_is_sound(column, &cell, draft->is_exact));
}

// The draft has been begun. Without a guess, nothing is read, and it becomes like the base.
static void get_piece(pni_bit_reader* reader, pni_draft* draft, const pni_piece* base, const guess* expected)
{
    size_t count = draft->kind->columns.count;
    size_t changed = expected ? get_place(reader, 0, count) : count;
    pni_cell old = pni_cells_of(base);
    memcpy(draft->words, base->words, draft->kind->word_count * sizeof(uint32_t));
    for (size_t i = 0; i < count; i++) {
        const pni_column* column = &draft->kind->columns.items[i];
        pni_cell_next(&old, base, column);
        if (i != changed) {
            pni_draft_add_bytes(draft, old.bytes, old.size);
            continue;
        }
        size_t start = pni_written(&draft->bytes);
        get_cell(reader, column, draft, is_counted(column, draft->is_exact) ? expected : NULL);
        check_last_cell(reader, column, draft, start);
        changed = get_place(reader, i + 1, count);
    }
}

typedef struct layout {
    size_t count;
    bool is_exact;
    pni_arena keys;
    struct {
        pni_net_kind* kind;
        const char* key;
        bool is_enabled;
    } parts[PNI_MAX_PIECES];
} layout;

static void get_layout(pni_bit_reader* reader, const pni_schema* schema, layout* self)
{
    self->is_exact = pni_get(reader, 1);
    self->count = 1 + pni_get_up_to(reader, 2, PNI_MAX_PIECES - 1);
    for (size_t i = 0; i < self->count; i++) {
        bool is_last = i + 1 == self->count;
        size_t index =
            is_last ? PNI_HEADER_KIND : pni_get_up_to(reader, KIND_ORDER, (uint32_t)schema->kinds.count - 1);
        pni_expect(reader, is_last || index > PNI_TRANSFORM_KIND || (index == PNI_TRANSFORM_KIND && i == 0));
        self->parts[i].kind = schema->kinds.items[index];
        self->parts[i].is_enabled = is_last || pni_get(reader, 1);
        self->parts[i].key = !is_last && pni_get(reader, 1) ? pni_get_text(reader, &self->keys)
                                                            : usual_key(self->parts[i].kind);
    }
}

static void copy_layout(const pni_state* state, layout* self)
{
    self->is_exact = pni_state_is_exact(state);
    self->count = state->count;
    for (size_t i = 0; i < state->count; i++) {
        self->parts[i].kind = state->pieces[i]->kind;
        self->parts[i].key = state->pieces[i]->key;
        self->parts[i].is_enabled = state->pieces[i]->is_enabled;
    }
}

static pni_state* get_move(pni_bit_reader* reader, const pni_base* base, pni_habits* habits, pni_draft* draft)
{
    const pni_piece* old = pni_state_transform(base->state);
    if (!pni_expect(reader, old && !old->is_exact) || !old) {
        return NULL;
    }
    size_t start = reader->bits;
    guess expected = guess_from(habits, old, base);
    pni_draft_begin(draft, old->kind, old->key, false, old->is_enabled);
    memcpy(draft->words, old->words, old->kind->word_count * sizeof(uint32_t));
    for (size_t column = PNI_POSITION_COLUMN; column <= PNI_ROTATION_COLUMN; column++) {
        get_cell(reader, &old->kind->columns.items[column], draft, &expected);
        check_last_cell(reader, &old->kind->columns.items[column], draft, 0);
    }
    if (reader->failed) {
        return NULL;
    }
    note_cost(habits, old->kind, reader->bits - start);
    pni_piece* pieces[PNI_MAX_PIECES];
    pieces[0] = pni_draft_finish(draft, NULL);
    for (size_t i = 1; i < base->state->count; i++) {
        pieces[i] = pni_piece_share(base->state->pieces[i]);
    }
    return pni_state_make(pieces, base->state->count, base->state);
}

pni_state* pni_get_state(pni_bit_reader* reader, const pni_schema* schema, const pni_base* known,
                         pni_habits* habits, pni_draft* draft)
{
    pni_state* base = known->state;
    layout plan;
    plan.keys = (pni_arena){0};
    habits->cost_count = 0;
    if (base && known->earlier && pni_get(reader, 1) && has_room(reader, schema)) {
        return get_move(reader, known, habits, draft);
    }
    bool is_alike = base && pni_get(reader, 1);
    is_alike ? copy_layout(base, &plan) : get_layout(reader, schema, &plan);

    pni_piece* pieces[PNI_MAX_PIECES];
    size_t made = 0;
    for (size_t changed = get_place(reader, 0, plan.count); made < plan.count && !reader->failed; made++) {
        pni_net_kind* kind = plan.parts[made].kind;
        pni_piece* old =
            is_alike ? base->pieces[made] : base_of(base, kind, plan.parts[made].key, plan.is_exact, made);
        if (is_alike && made != changed) {
            pieces[made] = pni_piece_share(old);
            continue;
        }
        size_t start = reader->bits;
        pni_draft_begin(draft, kind, plan.parts[made].key, plan.is_exact, plan.parts[made].is_enabled);
        guess expected = guess_from(habits, old, known);
        get_piece(reader, draft, old, made == changed ? &expected : NULL);
        pieces[made] = has_room(reader, schema) ? pni_draft_finish(draft, NULL) : NULL;
        changed = made == changed ? get_place(reader, made + 1, plan.count) : changed;
        note_cost(habits, kind, reader->bits - start);
    }
    pni_arena_free(&plan.keys);
    while (reader->failed && made > 0) {
        pni_piece_release(pieces[--made]);
    }
    return made > 0 ? pni_state_make(pieces, made, base) : NULL;
}
