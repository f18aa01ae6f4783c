#include "ecs/witness.h"

#include "ecs/storage.h"

void pni_witness_set(pn_world* world, const pni_witness* witness)
{
    world->witness = witness ? *witness : (pni_witness){0};
}

int64_t pni_witness_number(pn_world* world, pni_fact fact, int64_t live)
{
    const pni_witness* witness = &world->witness;
    return witness->number ? witness->number(witness->context, fact, live) : live;
}

int64_t pn_recorded(pn_world* world, int64_t value)
{
    return pni_witness_number(world, PNI_FACT_NUMBER, value);
}

void pni_witness_text(pn_world* world, pni_fact fact, pni_buffer* live)
{
    if (world->witness.text) {
        world->witness.text(world->witness.context, fact, live);
    }
}

bool pni_witness_admits(pn_world* world, const pn_input_event* event)
{
    return !world->witness.admits || world->witness.admits(world->witness.context, event);
}

void pni_witness_file(pn_world* world, pni_file_use use, const char* name, const char* path)
{
    if (world->witness.file) {
        world->witness.file(world->witness.context, use, name, path);
    }
}

bool pni_witness_rehearses(const pn_world* world)
{
    return world->witness.rehearses;
}

// A failure is its file, a zero byte and its message. One without a file is the game's own mistake.
bool pni_witness_outcome(pn_world* world, bool done, pn_error* error)
{
    pni_buffer failure = {0};
    if (!done && error->file[0]) {
        pni_buffer_add(&failure, error->file, strlen(error->file) + 1);
        pni_buffer_add(&failure, error->message, strlen(error->message));
    }
    pni_witness_text(world, PNI_FACT_FAILURE, &failure);
    pni_bytes words = pni_buffer_finish(&failure);
    size_t file_length = strlen(words.data);
    if (file_length < words.size) {
        done = pni_fail_at(error, words.data, done ? 0 : error->line, "%s", words.data + file_length + 1);
    }
    free(words.data);
    return done;
}
