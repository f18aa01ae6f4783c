// Merging the order of items. A row's values point into their lists, so their addresses give each side's
// order.
#include "scene/merge_state.h"

bool* pni_merge_rising(const uintptr_t* numbers, size_t count)
{
    size_t* ends = pni_alloc(count * sizeof *ends); // of the best run so far of each length
    size_t* previous = pni_alloc(count * sizeof *previous);
    size_t longest = 0;
    for (size_t i = 0; i < count; i++) {
        size_t low = longest > 0 && numbers[ends[longest - 1]] < numbers[i] ? longest : 0;
        for (size_t high = longest; low < high;) {
            size_t middle = (low + high) / 2;
            if (numbers[ends[middle]] < numbers[i]) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        previous[i] = low > 0 ? ends[low - 1] : 0;
        ends[low] = i;
        longest = PNI_MAX(longest, low + 1);
    }
    bool* rising = pni_alloc(count * sizeof *rising);
    for (size_t i = longest > 0 ? ends[longest - 1] : 0; longest > 0; longest--, i = previous[i]) {
        rising[i] = true;
    }
    free(previous);
    free(ends);
    return rising;
}

static int compare_ranks(const void* left, const void* right)
{
    const uintptr_t* a = ((const merge_row*)left)->rank;
    const uintptr_t* b = ((const merge_row*)right)->rank;
    int part = a[0] == b[0];
    return (a[part] > b[part]) - (a[part] < b[part]);
}

static void sort_by_side(merge_rows* rows, pni_side side)
{
    for (size_t i = 0; i < rows->count; i++) {
        rows->items[i].rank[0] = (uintptr_t)rows->items[i].values[side];
        rows->items[i].rank[1] = (uintptr_t)rows->items[i].values[pni_other_side(side)];
    }
    pni_sort(rows->items, rows->count, sizeof(merge_row), compare_ranks);
}

static bool is_in_all(const merge_row* row)
{
    return row->values[PNI_BASE] && row->values[PNI_OURS] && row->values[PNI_THEIRS];
}

// Where the base has the rows that all three versions have, in the present order of the rows.
static uintptr_t* base_places(const merge_rows* rows, size_t* count)
{
    uintptr_t* places = pni_alloc(rows->count * sizeof *places);
    *count = 0;
    for (size_t i = 0; i < rows->count; i++) {
        if (is_in_all(&rows->items[i])) {
            places[(*count)++] = (uintptr_t)rows->items[i].values[PNI_BASE];
        }
    }
    return places;
}

// A side is taken to have moved as few rows as would explain its order.
static void find_moves(merge_rows* rows, pni_side side)
{
    sort_by_side(rows, side);
    size_t count;
    uintptr_t* places = base_places(rows, &count);
    bool* stayed = pni_merge_rising(places, count);
    for (size_t i = 0, shared = 0; i < rows->count; i++) {
        rows->items[i].moved[side] = is_in_all(&rows->items[i]) && !stayed[shared++];
    }
    free(stayed);
    free(places);
}

// Starts from our order. What they added or moved goes before the next of their rows that nobody moved.
static void arrange(merge_rows* rows, pni_side winner)
{
    sort_by_side(rows, PNI_THEIRS);
    uintptr_t anchor = UINTPTR_MAX;
    for (size_t i = rows->count; i-- > 0;) {
        merge_row* row = &rows->items[i];
        bool theirs = !row->values[PNI_OURS] ||
                      (row->moved[PNI_THEIRS] && (!row->moved[PNI_OURS] || winner == PNI_THEIRS));
        row->rank[0] = theirs ? anchor : (uintptr_t)row->values[PNI_OURS];
        row->rank[1] = theirs ? i : UINTPTR_MAX;
        if (!theirs && !row->moved[PNI_OURS]) {
            anchor = row->rank[0];
        }
    }
    pni_sort(rows->items, rows->count, sizeof(merge_row), compare_ranks);
}

static bool both_moved_any(const merge_rows* rows)
{
    bool any = false;
    for (size_t i = 0; i < rows->count; i++) {
        any |= rows->items[i].moved[PNI_OURS] && rows->items[i].moved[PNI_THEIRS];
    }
    return any;
}

// Two sides that moved a row to one place agree, whatever either of them added around it.
static bool winner_matters(merge_rows* rows)
{
    size_t count;
    arrange(rows, PNI_OURS);
    uintptr_t* ours = base_places(rows, &count);
    arrange(rows, PNI_THEIRS);
    uintptr_t* theirs = base_places(rows, &count);
    bool differ = memcmp(ours, theirs, count * sizeof *ours) != 0;
    free(theirs);
    free(ours);
    return differ;
}

const merge_row* pni_merge_order(merge_rows* rows, pni_side winner)
{
    if (rows->count < 2) {
        return NULL;
    }
    find_moves(rows, PNI_OURS);
    find_moves(rows, PNI_THEIRS);
    bool contested = both_moved_any(rows) && winner_matters(rows);
    arrange(rows, contested ? winner : PNI_OURS);
    for (size_t i = 0; contested && i < rows->count; i++) {
        if (rows->items[i].moved[PNI_OURS] && rows->items[i].moved[PNI_THEIRS]) {
            return &rows->items[i];
        }
    }
    return NULL;
}

// `guess` is right wherever the versions have the same keys, so most objects need no map.
static merge_row* row_for(merge_rows* rows, pni_map* by_key, const char* key, size_t guess)
{
    enum {
        MOST_ROWS_SEARCHED = 16
    };
    if (guess < rows->count && strcmp(rows->items[guess].key, key) == 0) {
        return &rows->items[guess];
    }
    for (size_t i = 0; i < PNI_MIN(rows->count, (size_t)MOST_ROWS_SEARCHED); i++) {
        if (strcmp(rows->items[i].key, key) == 0) {
            return &rows->items[i];
        }
    }
    merge_row* row = pni_map_get(by_key, key);
    if (!row) {
        row = &rows->items[rows->count++];
        *row = (merge_row){.key = key};
    }
    if (rows->count > MOST_ROWS_SEARCHED) {
        pni_map_set(by_key, key, row);
    }
    return row;
}

static merge_rows gather(const pni_value* const containers[PNI_SIDES], pni_value_kind kind)
{
    size_t counts[PNI_SIDES];
    for (pni_side side = 0; side < PNI_SIDES; side++) {
        counts[side] = containers[side] && containers[side]->kind == kind ? containers[side]->count : 0;
    }
    merge_rows rows = {0};
    pni_reserve(rows, counts[PNI_BASE] + counts[PNI_OURS] + counts[PNI_THEIRS]);
    pni_map by_key = {0};
    for (pni_side side = 0; side < PNI_SIDES; side++) {
        for (size_t i = 0; i < counts[side]; i++) {
            const pni_value* item = &containers[side]->items[i];
            row_for(&rows, &by_key, kind == PNI_OBJECT ? item->key : item->string, i)->values[side] = item;
        }
    }
    pni_map_free(&by_key, NULL);
    return rows;
}

merge_rows pni_merge_members(const pni_value* const objects[PNI_SIDES])
{
    merge_rows rows = gather(objects, PNI_OBJECT);
    pni_merge_order(&rows, PNI_OURS);
    return rows;
}

merge_rows pni_merge_strings(const pni_value* const lists[PNI_SIDES])
{
    return gather(lists, PNI_LIST);
}
