// The fuzz targets. libFuzzer drives them through fuzzer/main.c, and test_cases.c replays what it has found.
// A target returns whatever its input, and ends the process if the engine breaks a promise.
#pragma once

#include "assets/document.h"
#include "pinion/pinion.h"

#include <stdio.h>
#include <string.h>

/// Between the files of an input that has several.
#define FUZZ_SEPARATOR '\f'

/// What the fuzzer may assume as it changes an input.
typedef enum fuzz_form {
    FUZZ_BYTES,
    FUZZ_TEXT, ///< Files of JSON, XML or plain lines.
    FUZZ_BEVE,
    FUZZ_RECORDS, ///< A row of fuzz_record, each a stream of bits.
} fuzz_form;

/// Takes one input to start from.
typedef void fuzz_sow_fn(const char* data, size_t size);

typedef struct fuzz_target {
    const char* name;
    fuzz_form form;
    void (*run)(const pni_bytes* input);
    void (*seed)(fuzz_sow_fn* sow); ///< Gives those that are not in seeds/NAME.
} fuzz_target;

extern const fuzz_target fuzz_scene, fuzz_beve, fuzz_svg, fuzz_tiled, fuzz_script, fuzz_recording,
    fuzz_server, fuzz_client, fuzz_others;

/// Ends with NULL.
extern const fuzz_target* const fuzz_targets[];

#define fuzz_expect(condition) ((condition) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #condition))
_Noreturn void fuzz_fail(const char* file, int line, const char* condition);

struct pni_model;

/// Holds what mesh.h promises.
void fuzz_check_model(const struct pni_model* model);

/// In an input it is the tag in a byte, the size in two, and the data.
typedef struct fuzz_record {
    uint8_t tag;
    const char* data;
    size_t size;
} fuzz_record;

/// Start `at` at 0.
bool fuzz_record_next(const pni_bytes* input, size_t* at, fuzz_record* record);
void fuzz_record_add(pni_buffer* input, const fuzz_record* record);

// The project: a temporary copy of project/, which lasts as long as the process.

const char* fuzz_folder(void);

/// Good until the next call.
const char* fuzz_path(const char* path);

void fuzz_write(const char* path, const void* data, size_t size);

/// The caller frees it.
pni_bytes fuzz_read(const char* full_path);

/// One thread, and a log that goes to stderr only if PINION_FUZZ_LOG is set.
pn_world_def fuzz_world_def(void);

/// In the project. `plugin` brings those that it needs.
pn_world* fuzz_world(const pn_plugin* plugin);

/// Each is a tick and a frame.
void fuzz_play(pn_world* world, int ticks);

/// Sows each file with this suffix, at any depth below a folder of the repository.
void fuzz_sow_files(const char* folder, const char* suffix, fuzz_sow_fn* sow);
