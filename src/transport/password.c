#include "transport/password.h"

#include <assert.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The cost is part of the protocol and is never sent, so a server cannot choose it for a client.
enum {
    STRETCH_PASSES = 3,
    STRETCH_BYTES = 16 * 1024 * 1024,
};

static_assert(sizeof(pni_key) == crypto_auth_KEYBYTES, "a key is that of crypto_auth");
static_assert(sizeof(pni_key) == crypto_auth_BYTES, "a response is as long as a key");
static_assert(sizeof((pni_challenge){0}.salt) == crypto_pwhash_SALTBYTES, "a salt is that of crypto_pwhash");

pni_key pni_key_of(const char* password, uint64_t game)
{
    if (sodium_init() < 0) {
        fputs("pinion: libsodium cannot start\n", stderr);
        exit(1);
    }
    // With the game in it, a table of guesses that a false server has made for its salt fits only one game.
    uint8_t context[crypto_generichash_KEYBYTES_MIN] = {0};
    for (size_t i = 0; i < sizeof game; i++) {
        context[i] = (uint8_t)(game >> 8 * i);
    }
    pni_key key;
    crypto_generichash(key.bytes, sizeof key, (const uint8_t*)password, strlen(password), context,
                       sizeof context);
    return key;
}

bool pni_key_stretch(pni_key* key, const pni_challenge* challenge)
{
    pni_key quick = *key;
    return crypto_pwhash(key->bytes, sizeof *key, (const char*)quick.bytes, sizeof quick, challenge->salt,
                         STRETCH_PASSES, STRETCH_BYTES, crypto_pwhash_ALG_ARGON2ID13) == 0;
}

void pni_challenge_make(pni_challenge* challenge)
{
    randombytes_buf(challenge, sizeof *challenge);
}

pni_key pni_challenge_answer(const pni_challenge* challenge, const pni_key* key)
{
    pni_key response;
    crypto_auth(response.bytes, challenge->nonce, sizeof challenge->nonce, key->bytes);
    return response;
}

bool pni_challenge_check(const pni_challenge* challenge, const pni_key* key, const pni_key* response)
{
    return crypto_auth_verify(response->bytes, challenge->nonce, sizeof challenge->nonce, key->bytes) == 0;
}
