// Showing that one knows a password without sending it.
#pragma once

#include "pinion/base.h"

typedef struct pni_key {
    uint8_t bytes[32];
} pni_key;

typedef struct pni_challenge {
    uint8_t salt[16];  ///< The same for a server's whole life, so that it stretches its key once.
    uint8_t nonce[32]; ///< New for each connection.
} pni_challenge;

/// This is quick, so it serves as it is only where nobody can listen in.
pni_key pni_key_of(const char* password, uint64_t game);

/// Makes each guess at a response that was overheard slow. False if memory is short.
bool pni_key_stretch(pni_key* key, const pni_challenge* challenge);

/// Fills both parts with random bytes.
void pni_challenge_make(pni_challenge* challenge);

pni_key pni_challenge_answer(const pni_challenge* challenge, const pni_key* key);

/// Takes as long for one wrong response as for another.
bool pni_challenge_check(const pni_challenge* challenge, const pni_key* key, const pni_key* response);
