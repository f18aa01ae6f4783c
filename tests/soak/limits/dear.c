// The limits that only C can go past, and that take too long for CI. limits.sh names one case in each run.
#include "app/recording.h"
#include "base/file.h"
#include "editing/desk.h"
#include "model/filing.h"
#include "model/listing.h"
#include "pinion/pinion.h"
#include "scene/stage.h"

#include <sys/wait.h>
#include <unistd.h>
#include <zlib.h>

static const char* enter(const fixture* self, const char* name)
{
    assert_int_equal(chdir(self->folder), 0);
    return name;
}

static void a_recording_ends_at_its_limit(void** state)
{
    pn_error error;
    pni_recording_writer* writer = pni_recording_create(enter(*state, "run.rec"), &error);
    char* text = pni_alloc(PNI_MEBIBYTE);
    int written = 0;
    do {
        pni_recording_add(writer, &(pni_entry){PNI_ENTRY_ARGUMENT, .text = text, .size = PNI_MEBIBYTE});
    } while (pni_recording_flush(writer, &error) && ++written < 300);
    assert_in_range(written, 254, 255);
    assert_contains(error.message, "limit of 256 MiB");
    pni_recording_close(writer);
    free(text);
}

// One block of zeros, which passes the limit before it ends.
static void write_bomb(const fixture* self)
{
    size_t size = PNI_RECORDING_LIMIT + 2 * PNI_MEBIBYTE;
    uLongf packed_size = 2 * PNI_MEBIBYTE;
    Bytef *zeros = calloc(size, 1), *packed = pni_alloc(packed_size);
    assert_int_equal(compress2(packed, &packed_size, zeros, size, Z_BEST_SPEED), Z_OK);
    pni_buffer file = {0};
    pni_buffer_add(&file, PNI_RECORDING_SIGNATURE, PNI_SIGNATURE_SIZE);
    pni_buffer_add_number(&file, PNI_RECORDING_VERSION, PNI_WORD);
    size_t head = file.count;
    pni_buffer_add_number(&file, (uint32_t)packed_size, PNI_WORD);
    pni_buffer_add_number(&file, (uint32_t)crc32_z(0, packed, packed_size), PNI_WORD);
    pni_buffer_add_number(&file, (uint32_t)crc32_z(0, (Bytef*)file.items + head, file.count - head),
                          PNI_WORD);
    pni_buffer_add(&file, (const char*)packed, packed_size);
    fixture_write_bytes(self, "run.rec", file.items, file.count);
    free(file.items);
    free(packed);
    free(zeros);
}

static void a_recording_that_is_or_unpacks_too_large_is_refused(void** state)
{
    write_bomb(*state);
    pni_recording recording;
    pn_error error;
    assert_false(pni_recording_read(enter(*state, "run.rec"), &recording, &error));
    assert_contains(error.message, "unpacks to more than the limit of 256 MiB");
    assert_int_equal(truncate("run.rec", PNI_RECORDING_LIMIT + 1), 0);
    assert_false(pni_recording_read("run.rec", &recording, &error));
    assert_contains(error.message, "over the limit of 256 MiB");
}

static uint32_t hash_after(pn_world* world, const char* text)
{
    assert_true(pn_script_run(world, text));
    pni_digest digest = {0};
    pni_stage_digest(&digest, world, 0, 1);
    uint32_t total = digest.total;
    pni_digest_free(&digest);
    return total;
}

static void tables_past_a_million_are_not_hashed(void** state)
{
    const fixture* self = *state;
    fixture_write(self, "resources/component_types/Thing.lua", "Thing = {}");
    pn_plugin_add(self->world, &pn_script_plugin);
    uint32_t before = hash_after(self->world, "all = {} for i = 1, 1000001 do all[i] = {0} end\n"
                                              "Actor.Create('a'):AddComponent('Thing').all = all");
    assert_int_equal(hash_after(self->world, "all[1000001][1] = 1"), before);
    assert_int_not_equal(hash_after(self->world, "all[990000][1] = 1"), before);
}

// Entities that count in binary, with a type for each digit.
static void make_every_combination(pn_world* world)
{
    static pn_type digits[17];
    for (size_t i = 0; i < PNI_COUNT(digits); i++) {
        digits[i] = (pn_type){.name = "Digit"};
    }
    pn_entity entity = pn_entity_create(world);
    for (unsigned step = 1; step <= 1u << 16; step++) {
        const pn_type* digit = &digits[__builtin_ctz(step)];
        pn_has(world, entity, digit) ? pn_remove(world, entity, digit) : (void)pn_add(world, entity, digit);
    }
}

static void a_combination_too_many_ends_the_process(void** state)
{
    const char* path = enter(*state, "stderr");
    fflush(NULL);
    pid_t child = fork();
    if (child == 0 && freopen(path, "w", stderr)) {
        pn_world_def def = pn_world_defaults();
        make_every_combination(pn_world_create(&def));
        _exit(0);
    }
    int status;
    assert_true(waitpid(child, &status, 0) == child && WIFEXITED(status) && WEXITSTATUS(status) != 0);
    char* said = fixture_read(*state, path);
    assert_contains(said, "a world holds 65536");
    free(said);
}

static void the_editor_lists_only_so_many_files(void** state)
{
    const desk* self = *state;
    fixture_write(self->files, "0/1/2/3/4/5/6/7/8/9/10/11/12/too_deep", "");
    fixture_write(self->files, "0/1/2/3/4/5/6/7/8/9/10/11/file", "");
    for (int i = 0; i < 50001; i++) {
        char* name = pni_format("%d", i + 1);
        assert_int_equal(link(enter(self->files, "resources/game.config"), name), 0);
        free(name);
    }
    ed_listing listing = ed_listing_read(self->project);
    assert_int_equal(listing.count, 50000);
    assert_string_equal(listing.items[13].path, "0/1/2/3/4/5/6/7/8/9/10/11/file");
    ed_listing_free(&listing);
}

static void the_editor_takes_no_file_past_its_limit(void** state)
{
    const desk* self = *state;
    fixture* elsewhere;
    fixture_set_up((void**)&elsewhere);
    fixture_write(elsewhere, "large.png", "");
    char* path = pni_format("%s/large.png", elsewhere->folder);
    assert_int_equal(truncate(path, 512 * PNI_MEBIBYTE + 1), 0);
    pn_error error;
    assert_null(ed_file_import(self->project, path, "resources/images", &error));
    assert_contains(error.message, "limit of 512 MiB");
    free(path);
    fixture_tear_down((void**)&elsewhere);
}

int main(int count, char** arguments)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_recording_ends_at_its_limit),
        FIXTURE_TEST(a_recording_that_is_or_unpacks_too_large_is_refused),
        FIXTURE_TEST(tables_past_a_million_are_not_hashed),
        FIXTURE_TEST(a_combination_too_many_ends_the_process),
        DESK_TEST(the_editor_lists_only_so_many_files),
        DESK_TEST(the_editor_takes_no_file_past_its_limit),
    };
    cmocka_set_test_filter(count > 1 ? arguments[1] : "*");
    return cmocka_run_group_tests(tests, NULL, NULL);
}
