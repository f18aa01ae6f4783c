// Between the fields of a struct and the words and bytes of a piece.
#include "base/numbers.h"
#include "ecs/field.h"
#include "net/state.h"
#include "pinion/physics2d.h"
#include "scene/matrix.h"
#include "scene/quaternion.h"

pni_coding pni_coding_of(const pn_field* field)
{
    switch (field->kind) {
    case PN_BOOL:
        return PNI_AS_FLAG;
    case PN_INT:
    case PN_ENUM:
    case PN_COLOR:
        return PNI_AS_WORD;
    case PN_ENTITY:
        return PNI_AS_ACTOR;
    case PN_TEXT:
        return PNI_AS_TEXT;
    case PN_LIST:
        return PNI_AS_LIST;
    default:
        return PNI_AS_FLOATS;
    }
}

// Single values

static uint32_t name_of(const pni_naming* naming, pn_entity actor)
{
    return actor && naming->name ? naming->name(naming->context, actor) : 0;
}

static pn_entity actor_of(const pni_naming* naming, uint32_t name)
{
    return name && naming->find ? naming->find(naming->context, name) : 0;
}

static bool is_choice(const pn_field* field, uint32_t word)
{
    uint32_t count = 0;
    while (count <= word && field->choices[count]) {
        count++;
    }
    return word < count;
}

// A colour's bytes are taken in their order, whatever the machine's.
static uint32_t word_at(const pn_field* field, const void* source)
{
    if (field->kind == PN_COLOR) {
        return pni_read_number(source, sizeof(pn_color));
    }
    uint32_t word = *(const uint32_t*)source;
    return field->kind != PN_ENUM || is_choice(field, word) ? word : 0;
}

static void store_word(const pn_field* field, void* target, uint32_t word)
{
    if (field->kind == PN_COLOR) {
        *(pn_color*)target =
            (pn_color){(uint8_t)word, (uint8_t)(word >> 8), (uint8_t)(word >> 16), (uint8_t)(word >> 24)};
    } else {
        *(uint32_t*)target = word;
    }
}

static uint32_t word_of_float(float number, double steps)
{
    if (steps > 0) {
        double count = number * steps;
        return (uint32_t)pni_truncate(count + (count < 0 ? -0.5 : 0.5));
    }
    uint32_t word = 0;
    if (isfinite(number)) {
        memcpy(&word, &number, sizeof word);
    }
    return word;
}

static float float_of_word(uint32_t word, double steps)
{
    float number;
    memcpy(&number, &word, sizeof number);
    return steps > 0 ? (float)((int32_t)word / steps) : number;
}

// Lists. Their items are sent whole and exactly.

static void put_list(pni_bit_writer* writer, const pn_field* field, const pn_list* list,
                     const pni_naming* naming, int depth);

static void put_field(pni_bit_writer* writer, const pn_field* field, const void* source,
                      const pni_naming* naming, int depth)
{
    switch (pni_coding_of(field)) {
    case PNI_AS_FLAG:
        pni_put(writer, *(const bool*)source, 1);
        break;
    case PNI_AS_WORD:
        pni_put_wide(writer, pni_fold_sign(word_at(field, source)));
        break;
    case PNI_AS_ACTOR:
        pni_put_wide(writer, name_of(naming, *(const pn_entity*)source));
        break;
    case PNI_AS_TEXT:
        pni_put_text(writer, *(char* const*)source);
        break;
    case PNI_AS_LIST:
        put_list(writer, field, source, naming, depth + 1);
        break;
    default:
        for (size_t i = 0; i < pni_field_size(field->kind) / sizeof(float); i++) {
            pni_put(writer, word_of_float(((const float*)source)[i], 0), 32);
        }
    }
}

// Each item starts with a bit, so that even those without fields take room.
static void put_list(pni_bit_writer* writer, const pn_field* field, const pn_list* list,
                     const pni_naming* naming, int depth)
{
    for (size_t i = 0; i < list->count && depth < PNI_MAX_LIST_DEPTH; i++) {
        pni_put(writer, true, 1);
        for (const pn_field* inner = pni_fields(field->element); inner->name; inner++) {
            if (!(inner->flags & PN_FIELD_ALIAS)) {
                put_field(writer, inner, (const char*)list->items + i * field->element->size + inner->offset,
                          naming, depth);
            }
        }
    }
    pni_put(writer, false, 1);
}

static void get_list(pni_bit_reader* reader, const pn_field* field, pn_list* list, const pni_naming* naming,
                     int depth);

static void get_text(pni_bit_reader* reader, char** target)
{
    pni_arena arena = {0};
    pn_text_set(target, pni_get_text(reader, &arena));
    pni_arena_free(&arena);
}

static void get_field(pni_bit_reader* reader, const pn_field* field, void* target, const pni_naming* naming,
                      int depth)
{
    switch (pni_coding_of(field)) {
    case PNI_AS_FLAG:
        *(bool*)target = pni_get(reader, 1);
        break;
    case PNI_AS_WORD:
        store_word(field, target, pni_unfold_sign((uint32_t)pni_get_wide(reader)));
        pni_expect(reader, field->kind != PN_ENUM || is_choice(field, *(uint32_t*)target));
        break;
    case PNI_AS_ACTOR:
        *(pn_entity*)target = actor_of(naming, (uint32_t)pni_get_wide(reader));
        break;
    case PNI_AS_TEXT:
        get_text(reader, target);
        break;
    case PNI_AS_LIST:
        get_list(reader, field, target, naming, depth + 1);
        break;
    default:
        for (size_t i = 0; i < pni_field_size(field->kind) / sizeof(float); i++) {
            ((float*)target)[i] = pni_get_real(reader);
        }
    }
}

static void get_list(pni_bit_reader* reader, const pn_field* field, pn_list* list, const pni_naming* naming,
                     int depth)
{
    while (pni_get(reader, 1) && pni_expect(reader, depth < PNI_MAX_LIST_DEPTH)) {
        char* item = pn_list_add(list, field->element);
        for (const pn_field* inner = pni_fields(field->element); inner->name; inner++) {
            if (!(inner->flags & PN_FIELD_ALIAS)) {
                get_field(reader, inner, item + inner->offset, naming, depth);
            }
        }
        pni_fields_clamp(field->element, item);
    }
}

// An empty one takes no bytes.
static void put_whole_list(pni_bit_writer* writer, const pn_field* field, const pn_list* list,
                           const pni_naming* naming)
{
    if (list->count > 0) {
        put_list(writer, field, list, naming, 0);
        pni_put_padding(writer);
    }
}

static bool get_whole_list(const pni_cell* cell, const pn_field* field, pn_list* list,
                           const pni_naming* naming)
{
    pni_bit_reader reader = pni_bits_of(cell->bytes, cell->size);
    pn_list_clear(list, field->element);
    if (cell->size > 0) {
        get_list(&reader, field, list, naming, 0);
    }
    return pni_read_all(&reader);
}

// From a struct

// Returns false if they were too many.
static bool draft_bytes(pni_draft* draft, const pni_column* column, const void* source,
                        const pni_naming* naming)
{
    size_t start = pni_written(&draft->bytes);
    if (column->coding == PNI_AS_LIST) {
        put_whole_list(&draft->bytes, column->field, source, naming);
    } else if (*(char* const*)source) {
        pni_draft_add_bytes(draft, *(char* const*)source, strlen(*(char* const*)source));
    }
    bool fits = pni_written(&draft->bytes) - start <= PNI_MAX_FIELD_BYTES;
    draft->bytes.bits = fits ? draft->bytes.bits : 8 * start;
    draft->words[column->word] = (uint32_t)(pni_written(&draft->bytes) - start);
    return fits;
}

const char* pni_draft_struct(pni_draft* draft, const void* data, const pni_naming* naming)
{
    const char* too_large = NULL;
    const pni_column* end = draft->kind->columns.items + draft->kind->columns.count;
    for (const pni_column* column = draft->kind->columns.items; column < end; column++) {
        const void* source = (const char*)data + column->offset;
        uint32_t* words = draft->words + column->word;
        if (!column->is_sent[draft->is_exact]) {
            memset(words, 0, column->width * sizeof *words);
        } else if (column->coding == PNI_AS_FLOATS) {
            for (size_t i = 0; i < column->width; i++) {
                words[i] = word_of_float(((const float*)source)[i], draft->is_exact ? 0 : column->steps);
            }
        } else if (column->coding == PNI_AS_FLAG) {
            *words = *(const bool*)source;
        } else if (column->coding == PNI_AS_WORD) {
            // A client's bodies follow their transforms.
            *words = word_at(column->field, source);
            *words = column->is_body_type && *words == PN_BODY_DYNAMIC ? PN_BODY_KINEMATIC : *words;
        } else if (column->coding == PNI_AS_ACTOR) {
            *words = name_of(naming, *(const pn_entity*)source);
        } else if (!draft_bytes(draft, column, source, naming)) {
            too_large = column->name;
        }
    }
    return too_large;
}

void pni_kind_make_blanks(pni_net_kind* kind)
{
    pni_draft draft = {0};
    void* defaults = pni_struct_create(kind->type);
    for (int is_exact = 0; is_exact < 2; is_exact++) {
        pni_draft_begin(&draft, kind, "", is_exact, true);
        if (kind->type) {
            pni_draft_struct(&draft, defaults, &(pni_naming){0});
        }
        kind->blanks[is_exact] = pni_draft_finish(&draft, NULL);
    }
    pni_struct_destroy(kind->type, defaults);
    free(draft.bytes.data);
}

// Checking

static bool is_list(const pni_cell* cell, const pn_field* field)
{
    pn_list list = {0};
    bool is_sound = get_whole_list(cell, field, &list, &(pni_naming){0});
    pn_list_clear(&list, field->element);
    return is_sound;
}

static bool is_value(const pni_cell* cell)
{
    pni_arena arena = {0};
    pni_bit_reader reader = pni_bits_of(cell->bytes, cell->size);
    pni_get_value(&reader, &(pni_naming){0}, &arena);
    pni_arena_free(&arena);
    return pni_read_all(&reader);
}

bool pni_cell_is_sound(const pni_column* column, const pni_cell* cell, bool is_exact)
{
    if (column->coding == PNI_AS_FLOATS) {
        bool is_finite = true;
        for (size_t i = 0; i < column->width; i++) {
            is_finite &= isfinite(float_of_word(cell->words[i], is_exact ? 0 : column->steps));
        }
        return is_finite;
    }
    if (column->coding == PNI_AS_WORD) {
        return column->field->kind != PN_ENUM || is_choice(column->field, *cell->words);
    }
    if (cell->size == 0) {
        return true;
    }
    if (column->coding == PNI_AS_TEXT) {
        return !memchr(cell->bytes, 0, cell->size);
    }
    return column->coding == PNI_AS_LIST ? is_list(cell, column->field) : is_value(cell);
}

// To a struct. Each of these returns whether the field was something else.

static void read_floats(const pni_piece* piece, const pni_column* column, float floats[3])
{
    for (size_t i = 0; i < column->width; i++) {
        floats[i] = float_of_word(piece->words[column->word + i], piece->is_exact ? 0 : column->steps);
    }
}

// Angles go the short way round. Where more than one changes, they may be near a pole, and go by quaternions.
static void blend_angles(float from[3], const float to[3], float blend)
{
    if ((from[0] != to[0]) + (from[1] != to[1]) + (from[2] != to[2]) > 1) {
        pn_vec3 between = pni_quaternion_angles(pni_quaternion_mix(
            pni_quaternion_of(pni_vec3_at(from)), pni_quaternion_of(pni_vec3_at(to)), blend));
        memcpy(from, &between, sizeof between);
        return;
    }
    for (int i = 0; i < 3; i++) {
        from[i] += (pni_angle_near(to[i], from[i]) - from[i]) * blend;
    }
}

static bool write_floats(const pni_source_piece* from, const pni_column* column, float* target)
{
    float floats[3] = {0}, next[3] = {0};
    read_floats(from->piece, column, floats);
    if (from->next && column->is_sent[from->next->is_exact]) {
        read_floats(from->next, column, next);
        if (column->field->kind == PN_ROTATION && from->piece->kind->index == PNI_TRANSFORM_KIND) {
            blend_angles(floats, next, from->blend);
        } else {
            for (size_t i = 0; i < column->width; i++) {
                floats[i] = (float)(floats[i] + ((double)next[i] - floats[i]) * from->blend);
            }
        }
    }
    bool differs = false;
    for (size_t i = 0; i < column->width; i++) {
        differs |= word_of_float(target[i], 0) != word_of_float(floats[i], 0) || !isfinite(target[i]);
        target[i] = floats[i];
    }
    return differs;
}

static bool write_text(const pni_cell* cell, char** target)
{
    const char* text = pni_text_of(*target);
    if (strlen(text) == cell->size && memcmp(text, cell->bytes, cell->size) == 0) {
        return false;
    }
    free(*target);
    *target = cell->size > 0 ? pni_copy_span((const char*)cell->bytes, cell->size) : NULL;
    return true;
}

static bool write_list(const pni_cell* cell, const pn_field* field, pn_list* target, const pni_naming* naming)
{
    pni_bit_writer present = {0};
    put_whole_list(&present, field, target, naming);
    bool differs = pni_written(&present) != cell->size ||
                   (cell->size > 0 && memcmp(present.data, cell->bytes, cell->size) != 0);
    if (differs) {
        get_whole_list(cell, field, target, naming);
    }
    free(present.data);
    return differs;
}

static bool write_cell(const pni_column* column, const pni_cell* cell, void* target, const pni_naming* naming)
{
    bool differs;
    if (column->coding == PNI_AS_FLAG) {
        differs = *(bool*)target != (*cell->words != 0);
        *(bool*)target = *cell->words != 0;
    } else if (column->coding == PNI_AS_WORD) {
        differs = word_at(column->field, target) != *cell->words;
        store_word(column->field, target, *cell->words);
    } else if (column->coding == PNI_AS_ACTOR) {
        pn_entity actor = actor_of(naming, *cell->words);
        differs = *(pn_entity*)target != actor;
        *(pn_entity*)target = actor;
    } else {
        differs = column->coding == PNI_AS_TEXT ? write_text(cell, target)
                                                : write_list(cell, column->field, target, naming);
    }
    return differs;
}

bool pni_piece_write(pni_source_piece from, void* data, const pni_naming* naming)
{
    const pni_net_kind* kind = from.piece->kind;
    const pni_piece* unless = from.unless ? from.unless : from.piece;
    pni_cell cell = pni_cells_of(from.piece), other = pni_cells_of(unless);
    bool has_changed = false;
    for (const pni_column* column = kind->columns.items; column < kind->columns.items + kind->columns.count;
         column++) {
        pni_cell_next(&cell, from.piece, column);
        pni_cell_next(&other, unless, column);
        if (!column->is_sent[from.piece->is_exact] ||
            (from.unless && pni_cells_equal(column, &cell, &other))) {
            continue;
        }
        void* target = (char*)data + column->offset;
        bool differs = column->coding == PNI_AS_FLOATS ? write_floats(&from, column, target)
                                                       : write_cell(column, &cell, target, naming);
        if (differs && kind->type->on_set) {
            kind->type->on_set(data, column->field);
        }
        has_changed |= differs;
    }
    if (has_changed) {
        pni_fields_clamp(kind->type, data);
    }
    return has_changed;
}
