#include "support/fixture.h"

#include "base/map.h"
#include "base/memory.h"
#include "base/numbers.h"

#include <math.h>
#include <stdalign.h>

static void a_map_agrees_with_an_array(void** state)
{
    (void)state;
    enum {
        KEYS = 200
    };
    char values[2];
    void* model[KEYS] = {0};
    pni_map map = {0};
    uint64_t random = 1;
    for (int step = 0; step < 5000; step++) {
        uint64_t key = pni_random(&random) % KEYS;
        uint64_t choice = pni_random(&random) % 4;
        model[key] = choice < 2 ? &values[choice] : NULL;
        if (model[key]) {
            pni_map_insert(&map, &key, sizeof key, model[key]);
        } else {
            pni_map_erase(&map, &key, sizeof key);
        }
        size_t count = 0;
        for (key = 0; key < KEYS; key++) {
            assert_ptr_equal(pni_map_find(&map, &key, sizeof key), model[key]);
            count += model[key] != NULL;
        }
        assert_int_equal(map.count, count);
    }
    pni_map_free(&map, NULL);
}

static void a_map_tells_keys_apart_by_length(void** state)
{
    (void)state;
    pni_map map = {0};
    pni_map_set(&map, "", pni_copy_text("empty"));
    pni_map_insert(&map, "a\0b", 3, pni_copy_text("long"));
    assert_string_equal(pni_map_get(&map, ""), "empty");
    assert_string_equal(pni_map_find(&map, "a\0b", 3), "long");
    assert_null(pni_map_get(&map, "a"));
    pni_map_free(&map, free);
    assert_null(pni_map_get(&map, ""));
}

static void an_arena_gives_zeroed_aligned_memory(void** state)
{
    (void)state;
    static const size_t sizes[] = {0, 1, 1000, 17, 3000000, 5, 1024};
    pni_arena arena = {0};
    const char* first = pni_arena_text(&arena, "kept whole", 4);
    for (size_t i = 0; i < PNI_COUNT(sizes); i++) {
        char* memory = pni_arena_alloc(&arena, sizes[i]);
        assert_non_null(memory);
        assert_int_equal((uintptr_t)memory % alignof(max_align_t), 0);
        assert_true(sizes[i] == 0 || (memory[0] == 0 && memory[sizes[i] - 1] == 0));
        memset(memory, 0xFF, sizes[i]);
    }
    assert_string_equal(first, "kept");
    pni_arena_free(&arena);
}

static void truncation_takes_any_number(void** state)
{
    (void)state;
    assert_int_equal(pni_truncate(2.9), 2);
    assert_int_equal(pni_truncate(-2.9), -2);
    assert_int_equal(pni_truncate(1e300), INT32_MAX);
    assert_int_equal(pni_truncate(-INFINITY), INT32_MIN);
    assert_int_equal(pni_truncate(NAN), 0);
}

// The first outputs of SplitMix64 from a state of zero.
static void the_random_sequence_is_fixed(void** state)
{
    (void)state;
    uint64_t random = 0;
    assert_true(pni_random(&random) == 0xe220a8397b1dcdafu);
    assert_true(pni_random(&random) == 0x6e789e6aa1b965f4u);
    for (int i = 0; i < 1000; i++) {
        float number = pni_random_between(&random, 3, -1);
        assert_true(number >= -1 && number <= 3);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_agrees_with_an_array),
        cmocka_unit_test(a_map_tells_keys_apart_by_length),
        cmocka_unit_test(an_arena_gives_zeroed_aligned_memory),
        cmocka_unit_test(truncation_takes_any_number),
        cmocka_unit_test(the_random_sequence_is_fixed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
