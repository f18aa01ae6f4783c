// Changes to an input that keep its syntax, so that most runs get past the first parser.
#pragma once

#include "fuzz/fuzz.h"

/// Names that the parser knows.
extern pni_names mutate_words;

void mutate_seed(unsigned seed);

/// From 0 to `count` - 1.
size_t mutate_pick(size_t count);

const char* mutate_pick_word(void);

/// Near an edge of some type's range, or else an ordinary one.
double mutate_pick_number(void);

/// By libFuzzer's own means. The caller frees the result, as it does those below.
pni_bytes mutate_bytes(const char* data, size_t size);

// These take parts from `donor`, which may be the same.

pni_bytes mutate_text(const pni_bytes* text, const pni_bytes* donor);
pni_bytes mutate_records(const pni_bytes* input, const pni_bytes* donor);
void mutate_tree(pni_document* document, const pni_value* donor);
