#include "support/fixture.h"

#include "base/blocks.h"

// The sizes pass from the heap to pages, and then grow both within a page and beyond it.
static void a_block_keeps_its_contents_at_every_size(void** state)
{
    (void)state;
    uint32_t* items = NULL;
    size_t count = 0;
    for (size_t larger = 5; larger < 4000000; larger += larger / 4) {
        items = pni_block_grow(items, count * sizeof *items, larger * sizeof *items);
        for (; count < larger; count++) {
            items[count] = (uint32_t)count;
        }
    }
    size_t intact = 0;
    while (intact < count && items[intact] == intact) {
        intact++;
    }
    assert_int_equal(intact, count);
    pni_block_free(items, count * sizeof *items);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_block_keeps_its_contents_at_every_size)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
