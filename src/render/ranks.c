#include "render/ranks.h"

static size_t digit_of(const pni_rank* rank, int shift)
{
    enum {
        SERIAL_BITS = 32
    };
    return (shift < SERIAL_BITS ? rank->serial >> shift : rank->depth >> (shift - SERIAL_BITS)) & 0xff;
}

static void sort_by_digit(const pni_rank* from, pni_rank* to, size_t count, int shift)
{
    size_t starts[257] = {0};
    for (size_t i = 0; i < count; i++) {
        starts[digit_of(&from[i], shift) + 1]++;
    }
    for (size_t digit = 1; digit < 256; digit++) {
        starts[digit] += starts[digit - 1];
    }
    for (size_t i = 0; i < count; i++) {
        to[starts[digit_of(&from[i], shift)]++] = from[i];
    }
}

// The bits in which the ranks differ, of those that are not in order already.
static pni_rank unsorted_bits(const pni_rank* ranks, size_t count)
{
    pni_rank differing = {0};
    bool serials_rise = true;
    bool all_rise = true;
    for (size_t i = 1; i < count; i++) {
        bool serial_rises = ranks[i].serial >= ranks[i - 1].serial;
        serials_rise &= serial_rises;
        all_rise &=
            ranks[i].depth > ranks[i - 1].depth || (ranks[i].depth == ranks[i - 1].depth && serial_rises);
        differing.depth |= ranks[i].depth ^ ranks[0].depth;
        differing.serial |= ranks[i].serial ^ ranks[0].serial;
    }
    return all_rise ? (pni_rank){0} : (pni_rank){differing.depth, serials_rise ? 0 : differing.serial};
}

// A radix sort, over only those bytes that matter.
void pni_ranks_sort(pni_ranks* ranks)
{
    enum {
        KEY_BITS = 96
    };
    size_t count = ranks->count;
    pni_rank unsorted = unsorted_bits(ranks->items, count);
    if (!unsorted.depth && !unsorted.serial) {
        return;
    }
    pni_reserve(*ranks, 2 * count);
    pni_rank* halves[] = {ranks->items, ranks->items + count};
    int current = 0;
    for (int shift = 0; shift < KEY_BITS; shift += 8) {
        if (digit_of(&unsorted, shift) != 0) {
            sort_by_digit(halves[current], halves[!current], count, shift);
            current = !current;
        }
    }
    if (current != 0) {
        memcpy(halves[0], halves[1], count * sizeof(pni_rank));
    }
}
