// A stand-in for Agones' sidecar, on 127.0.0.1.
#pragma once

#include "base/ticker.h"

enum {
    SIDECAR_HANGS = 0, ///< In place of a status: it reads the request and never answers.
};

typedef struct sidecar sidecar;

/// Takes a free port and names it in AGONES_SDK_HTTP_PORT, but refuses connections until `sidecar_answer`.
sidecar* sidecar_reserve(void);

/// Starts it if need be. From now on it answers with this status.
void sidecar_answer(sidecar* self, int status);

void sidecar_free(sidecar* self);

int sidecar_port(const sidecar* self);

/// How often `{}` has been posted as JSON to this path. "" counts every request, however wrong.
int sidecar_count(sidecar* self, const char* path);

/// Fails the test if the count does not come to this.
void sidecar_await(sidecar* self, const char* path, int count);
