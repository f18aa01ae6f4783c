// What libFuzzer calls. It leaves alone the options that start with two dashes:
//
//     fuzzer --target=NAME [--seconds=N] [--sow=FOLDER] [-dict=FILE] ...
//
// --seconds ends it after so much CPU time. --sow writes the target's seeds into the folder, and ends.
#include "base/beve.h"
#include "fuzz/fuzzer/mutate.h"

#include <signal.h>
#include <stdio.h>
#include <sys/time.h>
#include <time.h>

enum {
    MOST_SECONDS = 10 // for one input. They are the CPU's, since a busy machine is no fault.
};

static const fuzz_target* target;
static const char* seed_folder;
static double seconds; // or 0

static const char* option(char** arguments, const char* start)
{
    for (; *arguments; arguments++) {
        if (strncmp(*arguments, start, strlen(start)) == 0) {
            return *arguments + strlen(start);
        }
    }
    return NULL;
}

static void sow(const char* data, size_t size)
{
    static int count;
    char* path = pni_format("%s/seed-%d", seed_folder, ++count);
    fuzz_expect(pni_file_write(path, data, size, &(pn_error){0}));
    free(path);
}

static void sow_all(void)
{
    char* own = pni_format("tests/fuzz/seeds/%s", target->name);
    fuzz_sow_files(own, "", sow);
    free(own);
    target->seed(sow);
}

// A word on each line, in quotes.
static void read_words(const char* path)
{
    pni_bytes file = fuzz_read(path);
    for (char* word = strtok(file.data, "\"\n"); word; word = strtok(NULL, "\"\n")) {
        pni_push(mutate_words, pni_copy_text(word));
    }
    free(file.data);
}

// libFuzzer then keeps the input.
static void time_out(int cause)
{
    (void)cause;
    abort();
}

// Mutation

static pni_bytes copy_of(const void* data, size_t size)
{
    return (pni_bytes){memcpy(pni_alloc(size + 1), data, size), size};
}

// One of the input's files.
static pni_bytes pick_file(const char* data, size_t size, size_t* from)
{
    size_t to = target->form == FUZZ_TEXT ? mutate_pick(size) : size;
    for (*from = target->form == FUZZ_TEXT ? to : 0; *from > 0 && data[*from - 1] != FUZZ_SEPARATOR;) {
        --*from;
    }
    while (to < size && data[to] != FUZZ_SEPARATOR) {
        to++;
    }
    return copy_of(data + *from, to - *from);
}

static bool parse(const pni_bytes* file, pni_document* document)
{
    return (target->form == FUZZ_BEVE ? pni_beve_parse : pni_json_parse)(file->data, file->size, document,
                                                                         &(pn_error){0});
}

static pni_bytes mutate_file(const pni_bytes* file, const pni_bytes* donor)
{
    if (target->form == FUZZ_RECORDS) {
        pni_bytes changed = mutate_records(file, donor);
        while (mutate_pick(3)) {
            pni_bytes earlier = changed;
            changed = mutate_records(&earlier, donor);
            free(earlier.data);
        }
        return changed;
    }
    pni_document document = {0};
    pni_document other = {0};
    if ((target->form == FUZZ_TEXT && mutate_pick(8) == 0) || !parse(file, &document)) {
        return target->form == FUZZ_TEXT ? mutate_text(file, donor) : mutate_bytes(file->data, file->size);
    }
    const pni_value* source = donor != file && parse(donor, &other) ? &other.root : &document.root;
    for (size_t changes = (size_t)1 << mutate_pick(4); changes > 0; changes--) { // each costs less than a run
        mutate_tree(&document, source);
    }
    char* json = target->form == FUZZ_TEXT ? pni_json_write(&document.root) : NULL;
    pni_bytes result = json ? (pni_bytes){json, strlen(json)} : pni_beve_write(&document.root);
    pni_document_free(&other);
    pni_document_free(&document);
    return result;
}

// `other` may be NULL, and `out` may be `data`. Returns 0 for a result that is too large.
static size_t mutate(const char* data, size_t size, const pni_bytes* other, char* out, size_t most)
{
    size_t from;
    pni_bytes file = pick_file(data, size, &from);
    pni_bytes fresh = mutate_file(&file, other ? other : &file);
    size_t rest = size - from - file.size;
    size_t total = from + fresh.size + rest;
    if (total <= most) {
        memmove(out + from + fresh.size, data + from + file.size, rest);
        memcpy(out + from, fresh.data, fresh.size);
        memmove(out, data, from);
    }
    free(fresh.data);
    free(file.data);
    return total <= most ? total : 0;
}

// NOLINTBEGIN(readability-identifier-naming)

size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t most);

int LLVMFuzzerInitialize(const int* count, char*** arguments)
{
    (void)count;
    const char* name = option(*arguments, "--target=");
    for (const fuzz_target* const* each = fuzz_targets; name && *each; each++) {
        target = strcmp((*each)->name, name) == 0 ? *each : target;
    }
    if (!target) {
        fputs("fuzzer: give --target=NAME, with a name from tests/fuzz/fuzz.c\n", stderr);
        exit(2);
    }
    seed_folder = option(*arguments, "--sow=");
    if (seed_folder) {
        sow_all();
        exit(0);
    }
    if (option(*arguments, "-dict=")) {
        read_words(option(*arguments, "-dict="));
    }
    if (option(*arguments, "--seconds=")) {
        fuzz_expect(pni_parse_number(option(*arguments, "--seconds="), &seconds));
    }
    signal(SIGPROF, time_out);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size)
{
    pni_bytes input = copy_of(data, size);
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = MOST_SECONDS}, NULL);
    target->run(&input);
    setitimer(ITIMER_PROF, &(struct itimerval){0}, NULL);
    free(input.data);
    if (seconds > 0 && (double)clock() / CLOCKS_PER_SEC > seconds) {
        raise(SIGUSR1); // libFuzzer ends in order, with its figures
    }
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t most, unsigned seed)
{
    mutate_seed(seed);
    static const size_t blind_one_in[] = {
        [FUZZ_BYTES] = 1, [FUZZ_TEXT] = 5, [FUZZ_BEVE] = 2, [FUZZ_RECORDS] = 20};
    bool is_blind = mutate_pick(blind_one_in[target->form]) == 0;
    return is_blind ? LLVMFuzzerMutate(data, size, most) : mutate((char*)data, size, NULL, (char*)data, most);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t* data, size_t size, const uint8_t* other, size_t other_size,
                                 uint8_t* out, size_t most, unsigned seed)
{
    mutate_seed(seed);
    if (target->form == FUZZ_BYTES || mutate_pick(2)) {
        return 0; // libFuzzer then mutates instead
    }
    pni_bytes donor = pick_file((const char*)other, other_size, &(size_t){0});
    size = mutate((const char*)data, size, &donor, (char*)out, most);
    free(donor.data);
    return size;
}

// NOLINTEND(readability-identifier-naming)
