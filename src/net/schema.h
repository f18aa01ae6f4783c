// What two peers must agree on: the kinds of component that replicate, their fields, and the actions.
//
// All three are sorted by name, and packets name them by their places, so any two builds of a game agree.
#pragma once

#include "scene/stage.h"

enum {
    PNI_MAX_COLUMNS = 256, ///< Of one kind.
};

/// How a field is held in a piece.
typedef enum pni_coding {
    PNI_AS_FLAG,
    PNI_AS_WORD,   ///< An integer, an enum or a colour.
    PNI_AS_FLOATS, ///< A word each: its bits, or else a count of steps.
    PNI_AS_ACTOR,

    // The word of each of the rest is a number of bytes.
    PNI_AS_TEXT,
    PNI_AS_LIST,
    PNI_AS_VALUE, ///< A script's.
} pni_coding;

/// One field that replicates.
typedef struct pni_column {
    const pn_field* field; ///< NULL for a script's.
    const char* name;
    size_t offset;
    double steps; ///< In one unit, or 0.
    pni_coding coding;
    uint16_t word, width; ///< Its place among the words of a piece, and how many it has.
    bool is_sent[2];      ///< In a coarse piece, and in an exact one.
    bool is_body_type;
} pni_column;

typedef struct pni_net_kind {
    const char* name;
    const pn_type* type;  ///< NULL for a script.
    const pni_kind* kind; ///< NULL for the transform and the header.
    uint32_t index;
    PNI_ARRAY(pni_column) columns;
    pni_names fields; ///< Of a script.
    size_t word_count;
    size_t first_word;           ///< Among those of all kinds.
    struct pni_piece* blanks[2]; ///< Its defaults: coarse, and exact.
    uint64_t bits;               ///< That it has taken in snapshots.
    size_t* piece_bytes;         ///< The schema's.
} pni_net_kind;

/// What a state holds beside components. A reference that a peer cannot follow is null.
typedef struct pni_header {
    int32_t serial; ///< Tells the actors apart that have had one id.

    /// Where a client gets the actor from. If that fails, it tries `template_name`, and then starts from
    /// nothing.
    enum {
        PNI_FROM_TEMPLATE,
        PNI_FROM_SCENE,     ///< The one with this `mark`.
        PNI_FROM_PROTOTYPE, ///< A copy of the one that had it.
        PNI_FROM_PARENT,    ///< The child with it.
    } origin;
    uint32_t mark;
    char* template_name;

    int32_t maker, made_at; ///< The player whose input has made it, and the tick of that input.

    char *name, *tag;
    pn_entity anchor; ///< Its nearest ancestor that peers can name,
    char* path;       ///< and the names from there down to its parent, each after a newline.
    bool disabled, kept;
    int32_t owner;
    int32_t jumps;
} pni_header;

extern const pn_type pni_header_type;

/// Of a header's piece. Nothing is blended across a change of the first two.
enum {
    PNI_JUMPS_WORD,
    PNI_SERIAL_WORD,
};

enum {
    PNI_HEADER_KIND,
    PNI_TRANSFORM_KIND,
};

/// Starts as all zeros.
typedef struct pni_schema {
    PNI_ARRAY(pni_net_kind*) kinds;
    size_t word_count;
    pni_names actions;
    pni_map action_places; ///< Each leads into `actions`.
    uint64_t hash;
    size_t piece_bytes; ///< Of all that there are.
    pni_arena arena;
} pni_schema;

/// Loads every script of the project, to learn its fields.
void pni_schema_build(pni_schema* schema, pn_world* world);
void pni_schema_free(pni_schema* schema);

/// Of transforms, in metres and degrees.
void pni_schema_set_precision(pni_schema* schema, float position, float angle);

/// NULL for a kind that does not replicate.
static inline pni_net_kind* pni_schema_kind(const pni_schema* schema, const pni_kind* kind)
{
    pni_net_kind* found =
        kind->net_kind - 1 < schema->kinds.count ? schema->kinds.items[kind->net_kind - 1] : NULL;
    return found && found->kind == kind ? found : NULL;
}

/// -1 for an unknown name.
int pni_schema_action(const pni_schema* schema, const char* name);
