// A recording's file: what goes in comes out, and nothing else does.
#include "app/recording.h"
#include "base/numbers.h"
#include "support/fixture.h"

#include <math.h>
#include <stdio.h>

enum {
    BLOCKS = 4,
    TICKS_A_BLOCK = 5,
};

static const pni_entry start = {PNI_ENTRY_START, {7, 60}, "build", 5};

static const char* path_in(const fixture* self)
{
    static char path[300];
    snprintf(path, sizeof path, "%s/run.rec", self->folder);
    return path;
}

static pni_recording_writer* begin(const fixture* self)
{
    pn_error error;
    pni_recording_writer* writer = pni_recording_create(path_in(self), &error);
    assert_non_null(writer);
    pni_recording_add(writer, &start);
    return writer;
}

static void finish(pni_recording_writer* writer)
{
    assert_true(pni_recording_flush(writer, &(pn_error){0}));
    pni_recording_close(writer);
}

// Also gives the size of the file after each block.
static pni_bytes write_sample(const fixture* self, size_t ends[BLOCKS])
{
    pni_recording_writer* writer = begin(self);
    for (int block = 0; block < BLOCKS; block++) {
        for (int tick = 0; tick < TICKS_A_BLOCK; tick++) {
            pni_recording_add(writer, &(pni_entry){PNI_ENTRY_TICK, {0}, "seal", 4});
        }
        if (block == BLOCKS - 1) {
            pni_recording_add(writer, &(pni_entry){PNI_ENTRY_END});
        }
        assert_true(pni_recording_flush(writer, &(pn_error){0}));
        ends[block] = (size_t)pni_file_stamp(path_in(self)).size;
    }
    pni_recording_close(writer);
    pni_bytes bytes;
    assert_true(pni_file_read(path_in(self), PNI_MEBIBYTE, &bytes, &(pn_error){0}));
    return bytes;
}

static void assert_refused(const fixture* self, const char* cause)
{
    pni_recording recording;
    pn_error error;
    assert_false(pni_recording_read(path_in(self), &recording, &error));
    assert_string_equal(error.file, path_in(self));
    assert_contains(error.message, cause);
}

static float random_float(uint64_t* random)
{
    const float special[] = {0, -0.0f, 1, -1, NAN, INFINITY, 3e38f, 1e-40f, 100.0f / 32767, 0.016667f};
    uint64_t choice = pni_random(random) % (2 * PNI_COUNT(special));
    return choice < PNI_COUNT(special) ? special[choice] : pni_random_between(random, -2, 2000);
}

static pn_input_event random_event(uint64_t* random)
{
    pn_input_event event = {.kind = (pn_input_kind)(pni_random(random) % (PN_INPUT_FOCUS_LOST + 1))};
    event.device = (int)pni_random(random);
    event.code = (int)(pni_random(random) % 12) - 2;
    event.value = random_float(random);
    event.position.x = random_float(random);
    event.position.y = random_float(random);
    event.text = event.kind == PN_INPUT_TEXT ? "héllo" : "";
    return event;
}

static void events_and_frame_lengths_come_back_bit_for_bit(void** state)
{
    (void)state;
    pni_buffer stream = {0};
    pni_entry_history history = {0};
    uint64_t random = 1;
    for (int i = 0; i < 5000; i++) {
        pn_input_event event = random_event(&random);
        pni_entry entries[] = {pni_entry_of_event(&event), pni_entry_of_frame(event.value, false)};
        pni_entry_write(&stream, &history, &entries[0]);
        pni_entry_write(&stream, &history, &entries[1]);
    }
    pni_entry_reader reader = {stream.items, stream.items + stream.count};
    random = 1;
    for (pni_entry entry; pni_entry_read(&reader, &entry);) {
        pn_input_event sent = random_event(&random);
        pn_input_event read = pni_entry_event(&entry);
        assert_memory_equal(&read, &sent, offsetof(pn_input_event, text));
        assert_string_equal(read.text, sent.text);
        assert_true(pni_entry_read(&reader, &entry));
        assert_memory_equal(&(float){pni_entry_seconds(&entry)}, &sent.value, sizeof(float));
    }
    assert_ptr_equal(reader.next, reader.end);
    free(stream.items);
}

static void a_file_cut_anywhere_holds_its_whole_blocks(void** state)
{
    size_t ends[BLOCKS];
    pni_bytes whole = write_sample(*state, ends);
    char* padded = pni_alloc(whole.size);
    for (size_t size = 0, blocks = 0; size <= whole.size; size++) {
        blocks += size == ends[blocks];
        fixture_write_bytes(*state, "run.rec", whole.data, size);
        if (blocks == 0) {
            assert_refused(*state, size == 0 ? "empty" : "cut off before its start");
            continue;
        }
        // The second time, with zeros where the rest was to go.
        for (int again = 0; again < 2; again++) {
            pni_recording recording;
            assert_true(pni_recording_read(path_in(*state), &recording, &(pn_error){0}));
            assert_int_equal(recording.ticks, blocks * TICKS_A_BLOCK);
            assert_int_equal(recording.is_cut_short, blocks < BLOCKS);
            pni_recording_free(&recording);
            fixture_write_bytes(*state, "run.rec", memcpy(padded, whole.data, size), whole.size);
        }
    }
    free(padded);
    free(whole.data);
}

static void a_change_to_any_byte_is_refused(void** state)
{
    size_t ends[BLOCKS];
    pni_bytes bytes = write_sample(*state, ends);
    for (size_t at = 0; at < bytes.size; at++) {
        bytes.data[at] ^= 0x10;
        fixture_write_bytes(*state, "run.rec", bytes.data, bytes.size);
        bool is_version = at >= PNI_SIGNATURE_SIZE && at < PNI_SIGNATURE_SIZE + PNI_WORD;
        assert_refused(*state, at < PNI_SIGNATURE_SIZE - 4 ? "not a Pinion recording"
                               : is_version                ? "and this Pinion reads version 1"
                                                           : "damaged");
        bytes.data[at] ^= 0x10;
    }
    memmove(bytes.data + ends[0], bytes.data + ends[1], bytes.size - ends[1]);
    fixture_write_bytes(*state, "run.rec", bytes.data, bytes.size - (ends[1] - ends[0]));
    assert_refused(*state, "damaged");
    free(bytes.data);
}

static void entries_that_no_run_could_make_are_refused(void** state)
{
    const pni_entry senseless[] = {
        start,
        pni_entry_of_frame(NAN, false),
        pni_entry_of_frame(-1, false),
        {PNI_ENTRY_SLOT, {1}, "no zero", 7},
    };
    for (size_t i = 0; i < PNI_COUNT(senseless); i++) {
        pni_recording_writer* writer = begin(*state);
        pni_recording_add(writer, &senseless[i]);
        finish(writer);
        assert_refused(*state, "makes no sense");
    }
}

static void random_bytes_are_never_read_past_their_end(void** state)
{
    (void)state;
    uint64_t random = 2;
    size_t entries = 0;
    for (int round = 0; round < 20000; round++) {
        size_t size = 1 + pni_random(&random) % 24;
        char* bytes = pni_alloc(size);
        for (size_t i = 0; i < size; i++) {
            bytes[i] = (char)(pni_random(&random) & (pni_random(&random) % 2 ? 0xff : 0x83));
        }
        pni_entry_reader reader = {bytes, bytes + size};
        for (pni_entry entry; pni_entry_read(&reader, &entry); entries++) {
            assert_true(reader.next <= reader.end);
            assert_int_equal(entry.text[entry.size], 0);
        }
        free(bytes);
    }
    assert_true(entries > 1000);
}

static void only_a_recording_is_replaced(void** state)
{
    finish(begin(*state));
    finish(begin(*state));
    fixture_write(*state, "run.rec", "Player = {}");
    pn_error error;
    assert_null(pni_recording_create(path_in(*state), &error));
    assert_contains(error.message, "left alone");
    assert_file_holds(*state, "run.rec", "Player = {}");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_and_frame_lengths_come_back_bit_for_bit),
        FIXTURE_TEST(a_file_cut_anywhere_holds_its_whole_blocks),
        FIXTURE_TEST(a_change_to_any_byte_is_refused),
        FIXTURE_TEST(entries_that_no_run_could_make_are_refused),
        cmocka_unit_test(random_bytes_are_never_read_past_their_end),
        FIXTURE_TEST(only_a_recording_is_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
