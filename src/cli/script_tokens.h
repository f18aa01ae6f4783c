// The tokens of a Lua script. A number with a point or a sign is several.
#pragma once

#include "pinion/base.h"

typedef enum pni_token_kind {
    PNI_TOKEN_END,
    PNI_TOKEN_WORD,
    PNI_TOKEN_PLAIN_STRING, // in quotes, with no escape
    PNI_TOKEN_OTHER,
} pni_token_kind;

typedef struct pni_token {
    pni_token_kind kind;
    const char* text;
    size_t length;
    int line;
} pni_token;

typedef struct pni_scanner {
    const char* at;
    int line;
} pni_scanner;

/// Passes over comments.
pni_token pni_token_next(pni_scanner* self);

bool pni_token_is(pni_token candidate, const char* text);
bool pni_token_is_one_of(pni_token candidate, const char* symbols);

/// How it changes the depth of blocks.
int pni_token_block_step(pni_token word);
